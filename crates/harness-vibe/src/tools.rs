//! Vibe's tools under their canonical names, and how a use of one ended.

use agentltl_coding::harness::output::with_gaps;
use agentltl_coding::harness::{Outcome, Status, ToolCall, ToolUse, payload};
use camino::Utf8Path;
use serde_json::Value;

pub(crate) fn tool_use(id: Option<String>, name: &str, input: Value, cwd: &Utf8Path) -> ToolUse {
    const PATH: &[(&str, &str)] = &[("path", "file_path")];
    let built_in = name.strip_prefix("file_system.").or(name.strip_prefix("vibe."));
    let (tool, renamed): (&str, &[_]) = match built_in.unwrap_or(name) {
        "bash" | "git_bash" | "process.start" => ("Bash", &[]),
        "powershell" => ("PowerShell", &[]),
        "read_file" => ("Read", PATH),
        "write_file" => ("Write", PATH),
        "edit" => ("Edit", PATH),
        "grep" => ("Grep", &[]),
        "web_fetch" => ("WebFetch", &[]),
        "web_search" => ("WebSearch", &[]),
        "ask_user_question" => ("AskUserQuestion", &[]),
        "skill.read" => ("Skill", &[("name", "skill")]),
        "agents.spawn" => (
            "Agent",
            &[("message", "prompt"), ("task", "prompt"), ("config_name", "subagent_type")],
        ),
        other => (other, &[]),
    };
    let mcp = tool.strip_prefix("mcp_").and_then(|rest| rest.split_once('.'));
    let tool = mcp.map_or_else(|| tool.into(), |(server, tool)| format!("mcp__{server}__{tool}"));
    let call = ToolCall::with_input(tool, input).renaming(renamed);
    let cwd = call.text("cwd").filter(|_| call.tool == "Bash").map(|folder| cwd.join(folder));
    ToolUse { id, calls: vec![call], cwd }
}

/// The status of a use that Vibe reports as a success, which it does whatever the exit status.
pub(crate) fn status(used: &ToolUse, result: &Value) -> Status {
    let is_command = used
        .calls
        .iter()
        .any(|call| call.text("command").is_some() && !call.tool.starts_with("mcp__"));
    match result["returncode"].as_i64() {
        _ if result["timed_out"] == true => Status::Interrupted,
        // A saved session may have lost a long result, exit status and all.
        None if is_command => Status::Unknown,
        None | Some(0) => Status::Succeeded,
        Some(_) => Status::Failed,
    }
}

/// What a command printed. Vibe's own text for it also repeats the command.
pub(crate) fn streams(result: &mut Value) -> Option<String> {
    let stdout = result.get_mut("stdout")?.take();
    let shown = payload::all_text(Value::Array(vec![stdout, result["stderr"].take()]));
    if result["was_truncated"] != true {
        return Some(shown);
    }
    let output = with_gaps(shown, &["[... # of # bytes of *"]);
    // Without a mark, the cut could be anywhere.
    Some(if output.contains(Outcome::GAP) { output } else { output + Outcome::GAP })
}
