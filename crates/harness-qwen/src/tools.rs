//! Qwen's tools under their canonical names.

use agentltl_coding::harness::{ToolCall, ToolTable, payload};
use serde_json::Value;

/// The argument that names a command's folder.
pub(crate) const FOLDER: &str = "directory";

const TOOLS: ToolTable = ToolTable(&[
    ("run_shell_command", "Bash", &[]),
    ("monitor", "Monitor", &[]),
    ("read_file", "Read", &[("absolute_path", "file_path")]),
    ("zoom_image", "Read", &[]),
    ("write_file", "Write", &[]),
    ("edit", "Edit", &[]),
    ("notebook_edit", "NotebookEdit", &[]),
    ("grep_search", "Grep", &[]),
    ("glob", "Glob", &[]),
    ("list_directory", "LS", &[]),
    ("lsp", "LSP", &[]),
    ("web_fetch", "WebFetch", &[]),
    ("web_search", "WebSearch", &[]),
    ("agent", "Agent", &[]),
    ("skill", "Skill", &[]),
    ("tool_search", "ToolSearch", &[]),
    ("todo_write", "TodoWrite", &[]),
    ("task_stop", "TaskStop", &[]),
    ("cron_create", "CronCreate", &[]),
    ("ask_user_question", "AskUserQuestion", &[]),
    ("enter_plan_mode", "EnterPlanMode", &[]),
    ("exit_plan_mode", "ExitPlanMode", &[]),
]);

pub(crate) fn calls(name: &str, input: Value) -> Vec<ToolCall> {
    // Hooks are told the tool behind this one, and the transcript is not.
    let inner = input["name"].as_str().filter(|_| name == "tool_call");
    let call = match inner {
        Some(inner) => TOOLS.call(inner, input["arguments"].clone()),
        None => TOOLS.call(name, input),
    };
    call.with_notebook_as_file()
}

/// What the model is shown of a result.
pub(crate) fn shown(mut result: Value) -> String {
    payload::all_text(result.get_mut("llmContent").map(Value::take).unwrap_or_default())
}
