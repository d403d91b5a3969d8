//! Claude Code's tools: their canonical calls, and how a use of one ended.

use agentltl_coding::harness::{Outcome, Status, ToolCall, payload};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use crate::output;

pub(crate) fn is_shell(tool: &str) -> bool {
    matches!(tool, "Bash" | "PowerShell")
}

pub(crate) fn calls(name: String, input: Value) -> Vec<ToolCall> {
    let call = ToolCall::with_input(name, input);
    match call.tool.as_str() {
        "Task" => vec![ToolCall { tool: "Agent".into(), ..call }],
        "MultiEdit" => {
            let joined = |argument: &str| {
                let edits = call.input.get("edits").and_then(Value::as_array).into_iter().flatten();
                edits.filter_map(|edit| edit[argument].as_str()).collect::<Vec<_>>().join("\n")
            };
            let file = call.text("file_path").unwrap_or_default().to_owned();
            vec![ToolCall::edit(file, joined("old_string"), joined("new_string"))]
        }
        _ => call.with_notebook_as_file(),
    }
}

/// The parts of a tool's result that say that it is not the plain success that it is reported as.
#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Caveats {
    interrupted: Option<bool>,
    background_task_id: Option<IgnoredAny>,
    task_id: Option<IgnoredAny>,
    timeout_ms: Option<IgnoredAny>,
    is_async: Option<bool>,
    /// Set when `grep`, `diff` or the like exits with 1.
    return_code_interpretation: Option<IgnoredAny>,
}

impl Caveats {
    pub fn status(&self) -> Status {
        let monitors = self.task_id.is_some() && self.timeout_ms.is_some();
        if self.interrupted == Some(true) {
            Status::Interrupted
        } else if self.background_task_id.is_some() || self.is_async == Some(true) || monitors {
            Status::Running
        } else if self.return_code_interpretation.is_some() {
            Status::Failed
        } else {
            Status::Succeeded
        }
    }
}

/// The outcome of a use that Claude Code reports as a success.
pub(crate) fn outcome(calls: &[ToolCall], response: Value) -> Outcome {
    let tool = calls.first().map_or("", |call| call.tool.as_str());
    let in_background = |call: &ToolCall| call.input.get("run_in_background") == Some(&true.into());
    let status = if tool == "Monitor" || calls.iter().any(in_background) {
        Status::Running
    } else if response.is_object() && !tool.starts_with("mcp__") {
        Caveats::deserialize(&response).unwrap_or_default().status()
    } else {
        Status::Succeeded
    };
    let output = match tool {
        // The result holds the whole file, which the model is not shown.
        "Edit" | "Write" => String::new(),
        _ if is_shell(tool) && response.is_object() => output::of_result(response),
        _ => payload::all_text(response),
    };
    Outcome { status, output }
}

/// The status of a use that ended with this error.
pub(crate) fn failure(error: &str) -> Status {
    let cut_short = ["Command timed out", "[Request interrupted by user"];
    let mut opening = error.lines().take(2);
    if opening.any(|line| cut_short.iter().any(|sign| line.starts_with(sign))) {
        Status::Interrupted
    } else {
        Status::Failed
    }
}
