//! Finds the command among the words of a program without a spec.
//!
//! Such a program may as well talk about a command as run it, and `rm` may be its own subcommand.
//! So a command counts only where a wrapper would have it, and only if its program has a spec.

use super::Request;
use crate::field::Field;
use crate::flow::Flow;
use crate::shell::Shell;
use crate::spec::{Specs, tool_name};

/// Options that take a shell line.
const LINE_OPTIONS: [&str; 6] = ["-c", "--command", "--cmd", "--run", "--exec", "--shell"];

/// A program with one of these in its name explains, records or passes on its words.
#[rustfmt::skip]
const TALKERS: [&str; 26] = [
    "man", "info", "help", "tldr", "cheat", "whatis", "apropos", "explain", "how", "howdoi", "notify",
    "notifier", "say", "cowsay", "figlet", "log", "logger", "wall", "echo", "print", "claude",
    "codex", "gemini", "copilot", "llm", "complete",
];

/// Subcommands that a command may follow, perhaps after the name of a place.
const RUNNING: [&str; 3] = ["run", "exec", "shell"];

/// How far into the words a command may start without a `--` before it.
const MAX_OWN_WORDS: usize = 16;

pub fn find_command(shell: &mut Shell, request: &Request) -> Option<Flow> {
    let (specs, words) = (request.specs, &request.args.words[..]);
    if words.len() < 2 || request.args.tool.split('_').any(|part| TALKERS.contains(&part)) {
        return None;
    }
    let is_line = |pair: &&[Field]| {
        LINE_OPTIONS.iter().any(|option| pair[0].is(option)) && is_command_line(specs, &pair[1])
    };
    let outer = shell.state.clone();
    let flow = match after_dashes(specs, words).or_else(|| first_operand(specs, words)) {
        Some([line]) if line.head().contains(' ') => read_line(shell, line),
        Some(command) => shell.nested(|shell| shell.run(command.to_vec())),
        None => read_line(shell, &words.windows(2).find(is_line)?[1]),
    };
    shell.state.go_back_to(outer);
    // The program may do more than that, or not run the command at all.
    shell.record.unread += 1;
    Some(Flow::Seq(vec![Flow::Either(vec![Flow::Succeed, flow]), Flow::Unknown]))
}

/// Whether a text is several words, of which the first is a known program.
pub fn is_command_line(specs: &Specs, text: &Field) -> bool {
    let mut words = text.head().split_whitespace().skip_while(|word| word.contains('='));
    text.head().contains(' ') && words.next().is_some_and(|it| specs.node(&tool_name(it)).is_some())
}

/// Reads text that is probably a shell line. If it turns out not to be, that is no fault.
pub fn read_line(shell: &mut Shell, line: &Field) -> Flow {
    shell.without_opaque_parts(|shell| shell.new_shell(|shell| shell.code(line)))
}

fn after_dashes<'w>(specs: &Specs, words: &'w [Field]) -> Option<&'w [Field]> {
    let command = &words[words.iter().position(|word| word.is("--"))? + 1..];
    let program = command.first()?;
    let has_spec = || program.as_known().is_some_and(|it| specs.node(&tool_name(it)).is_some());
    let is_line = command.len() == 1 && is_command_line(specs, program);
    (is_line || !program.head().starts_with('-') && has_spec()).then_some(command)
}

/// `wrapper --option value git push`, also after one of `RUNNING`. Only words that can be little
/// else count here: a program with one of its subcommands, or an interpreter with its code.
fn first_operand<'w>(specs: &Specs, words: &'w [Field]) -> Option<&'w [Field]> {
    let mut may_be_value = false;
    for (at, pair) in words.windows(2).enumerate().take(MAX_OWN_WORDS) {
        let word = pair[0].head();
        let is_option = word.starts_with('-');
        if !is_option && is_unmistakable(specs, pair) {
            return Some(&words[at..]);
        }
        if !(is_option || may_be_value || word.contains('=') || RUNNING.contains(&word)) {
            return None;
        }
        may_be_value = is_option && !word.contains('=') || RUNNING.contains(&word);
    }
    None
}

fn is_unmistakable(specs: &Specs, pair: &[Field]) -> bool {
    let (Some(program), Some(next)) = (pair[0].as_known(), pair[1].as_known()) else {
        return false;
    };
    let name = tool_name(program);
    if specs.node(&name).is_none() {
        return false;
    }
    match next {
        "-c" | "-lc" => specs.is_shell(program) || name.starts_with("python"),
        "-rf" | "-fr" => name == "rm",
        _ => specs.node(&format!("{name} {next}")).is_some(),
    }
}
