//! Sees when the shell could not find a run's program, so that no test ran.

use crate::model::Call;
use crate::spec::tool_name;

/// A longer output shows that something did run.
const MAX_OUTPUT: usize = 2048;

pub fn was_not_found(call: &Call, output: &str) -> bool {
    let first_word = call.source.split_whitespace().next();
    let is_own = |program: &str| tool_name(program) == call.tool || Some(program) == first_word;
    output.len() <= MAX_OUTPUT && output.lines().filter_map(missing_program).any(is_own)
}

/// The program in a complaint of bash, sh or zsh.
fn missing_program(line: &str) -> Option<&str> {
    let mut parts = line.trim_end().rsplit(": ");
    match (parts.next()?, parts.next()?) {
        ("command not found" | "not found" | "No such file or directory", program)
        | (program, "command not found" | "no such file or directory") => Some(program),
        _ => None,
    }
}
