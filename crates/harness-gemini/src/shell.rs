//! How a command ended. Gemini says so only in the text that it shows the model.

use agentltl_coding::harness::output::with_gaps;
use agentltl_coding::harness::{Outcome, Status, ToolUse};

const MARKS: &[&str] =
    &["[GEMINI_CLI_WARNING: Output truncated*", "... [# characters omitted] ..."];

/// What a result opens with if its command has not simply run to its end.
const OPENINGS: [(&str, Status); 6] = [
    ("Command moved to background (PID: ", Status::Running),
    ("Command is running in background. PID: ", Status::Running),
    ("Command was cancelled by user before it could start", Status::NotRun),
    ("Command injection detected", Status::NotRun),
    ("Command was cancelled", Status::Interrupted),
    ("Command was automatically cancelled", Status::Interrupted),
];

/// The outcome of any tool that reports no error.
pub(crate) fn outcome(used: &ToolUse, shown: String) -> Outcome {
    if !used.is_command() {
        return Outcome { status: Status::Succeeded, output: shown };
    }
    let wrapped = shown.strip_prefix("<untrusted_context>\n");
    let inner = wrapped.and_then(|rest| rest.rsplit_once("\n</untrusted_context>"));
    let text = inner.map_or(shown.as_str(), |(inner, _)| inner);
    let Some(mut output) = after_heading(text, used) else {
        let known = OPENINGS.iter().find(|(opening, _)| text.starts_with(opening));
        return Outcome::cut_short(known.map_or(Status::Unknown, |(_, status)| *status), text);
    };
    // Each of these lines is left out if it has nothing to say, or in older releases says so.
    let mut last_line = |label: &str| {
        let (before, line) = output.rsplit_once('\n')?;
        line.strip_prefix(label).inspect(|_| output = before)
    };
    let [_, _, signal, code] =
        ["Process Group PGID: ", "Background PIDs: ", "Signal: ", "Exit Code: "]
            .map(&mut last_line);
    let status = match (code, signal.filter(|signal| !["(none)", "0"].contains(signal))) {
        (_, Some(_)) => Status::Interrupted,
        (None | Some("0"), None) => Status::Succeeded,
        (Some(_), None) => Status::Failed,
    };
    Outcome { status, output: with_gaps(output.into(), MARKS) }
}

/// What follows the label of the output. Older releases first repeat the command and its folder.
fn after_heading<'a>(text: &'a str, used: &ToolUse) -> Option<&'a str> {
    let after_command = || {
        let command = used.calls.first()?.text("command")?;
        let rest = text.strip_prefix("Command: ")?.strip_prefix(command)?;
        let (_folder, rest) = rest.strip_prefix("\nDirectory: ")?.split_once('\n')?;
        rest.strip_prefix("Output: ").or(rest.strip_prefix("Stdout: "))
    };
    text.strip_prefix("Output: ").or_else(after_command)
}

/// The process id in the output of a command that goes on in the background.
pub(crate) fn job(output: &str) -> Option<&str> {
    let (_, rest) = output.split_once("PID: ")?;
    rest.split(|letter: char| !letter.is_ascii_digit()).next()
}
