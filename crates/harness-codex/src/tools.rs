//! Codex's tools under their canonical names. Hooks and transcripts name them differently.

use agentltl_coding::harness::output::with_gaps;
use agentltl_coding::harness::{ToolCall, ToolTable, patch};
use serde_json::Value;

const OF_SHELL: &[(&str, &str)] = &[("cmd", "command")];

const TOOLS: ToolTable = ToolTable(&[
    // Codex tells its hooks `Bash` on Windows too, where it runs PowerShell.
    ("Bash", ToolCall::SYSTEM_SHELL, OF_SHELL),
    ("exec_command", ToolCall::SYSTEM_SHELL, OF_SHELL),
    ("shell_command", ToolCall::SYSTEM_SHELL, OF_SHELL),
    ("shell", ToolCall::SYSTEM_SHELL, OF_SHELL),
    ("view_image", "Read", &[("path", "file_path")]),
    ("spawn_agent", "Agent", &[("message", "prompt"), ("agent_type", "subagent_type")]),
    ("web_search", "WebSearch", &[]),
]);

pub(crate) fn calls(name: &str, input: Value) -> Vec<ToolCall> {
    let mut call = TOOLS.call(name, input);
    if name == "apply_patch" {
        return patch::calls(call.text("command").or(call.text("input")).unwrap_or_default());
    }
    if call.tool == ToolCall::SYSTEM_SHELL
        && let Some(command) = call.input.get_mut("command")
        && let Some(words) = command.as_array()
    {
        *command = command_line(words).into();
    }
    vec![call]
}

/// What a command printed. Codex keeps the two ends of a long output, and saves the rest nowhere.
pub(crate) fn output(shown: String) -> String {
    const MARKS: &[&str] = &[
        "…# tokens truncated…",
        "…# chars truncated…",
        "... # bytes omitted ...",
        "... command output truncated for persistence ...",
    ];
    // Its heading may repeat a mark, though nothing is missing there.
    let below_heading =
        shown.strip_prefix("Warning: truncated output (").and_then(|rest| rest.split_once("\n\n"));
    let below_heading = below_heading.map(|(_, text)| text.to_owned());
    with_gaps(below_heading.unwrap_or(shown), MARKS)
}

/// A command that is given as words, usually `bash -lc LINE`.
fn command_line(words: &[Value]) -> String {
    match words.iter().filter_map(Value::as_str).collect::<Vec<_>>().as_slice() {
        [_, "-c" | "-lc", line] => (*line).into(),
        words => words.iter().map(|word| agentltl_setup::quote(word)).collect::<Vec<_>>().join(" "),
    }
}
