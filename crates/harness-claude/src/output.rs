//! What a command printed. Claude Code shows only the start of a long output, and saves the whole
//! only if the command succeeded.

use agentltl_coding::harness::output::{saved, with_gaps};
use agentltl_coding::harness::{Outcome, payload};
use camino::Utf8Path;
use serde_json::Value;

const MARKS: &[&str] = &["... [# characters truncated] ...", "... [# lines truncated] ..."];

/// The output in the result of a shell tool.
pub(crate) fn of_result(mut result: Value) -> String {
    let [stdout, stderr] = ["stdout", "stderr"].map(|name| result.get_mut(name).map(Value::take));
    let [stdout, stderr] = [stdout, stderr].map(|text| payload::all_text(text.unwrap_or_default()));
    let stdout = match result["persistedOutputPath"].as_str() {
        Some(path) => whole(path.into(), result["persistedOutputSize"].as_u64())
            .unwrap_or_else(|| stdout + Outcome::GAP),
        None => with_gaps(stdout, MARKS),
    };
    payload::all_text(Value::Array(vec![stdout.into(), with_gaps(stderr, MARKS).into()]))
}

/// The saved file itself stops at 64 MiB.
fn whole(path: &Utf8Path, printed: Option<u64>) -> Option<String> {
    let is_cut = Some(path.metadata().ok()?.len()) < printed;
    Some(saved(path)? + if is_cut { Outcome::GAP } else { "" })
}

/// The output in the text that the model is shown, which is all that there is of a failure.
pub(crate) fn of_text(text: String) -> String {
    // An error keeps 10,000 characters, from the two ends of the first 30,000.
    const MOST_LEFT_OUT: usize = 20_000;
    let left_out = text
        .split_once(" characters truncated] ...")
        .and_then(|(before, _)| before.rsplit_once("... [")?.1.parse::<usize>().ok());
    let lacks_end = left_out >= Some(MOST_LEFT_OUT) || text.starts_with("<persisted-output>");
    with_gaps(text, MARKS) + if lacks_end { Outcome::GAP } else { "" }
}
