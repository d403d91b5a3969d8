//! Copilot's tools under their canonical names.

use agentltl_coding::harness::{ToolCall, patch};
use serde_json::Value;

const ARGUMENTS: &[(&str, &str)] = &[
    ("path", "file_path"),
    ("file_text", "content"),
    ("old_str", "old_string"),
    ("new_str", "new_string"),
];

pub(crate) fn calls(
    name: &str,
    arguments: Value,
    servers: &dyn Fn() -> Vec<String>,
) -> Vec<ToolCall> {
    // Some releases send the arguments as a string of JSON.
    let decoded = arguments.as_str().and_then(|text| serde_json::from_str(text).ok());
    let mut call =
        ToolCall::with_input(name, decoded.filter(Value::is_object).unwrap_or(arguments));
    let action =
        if name == "str_replace_editor" { call.input.shift_remove("command") } else { None };
    let (tool, renamed): (&str, &[_]) = match action
        .as_ref()
        .and_then(Value::as_str)
        .unwrap_or(name)
    {
        "apply_patch" => {
            return patch::calls(call.text("input").or(call.text("patch")).unwrap_or_default());
        }
        "grep" | "rg" => return for_each_path("Grep", call),
        "glob" => return for_each_path("Glob", call),
        "bash" => ("Bash", &[]),
        "powershell" => ("PowerShell", &[]),
        "view" => ("Read", ARGUMENTS),
        "create" => ("Write", ARGUMENTS),
        "edit" | "str_replace" | "insert" => ("Edit", ARGUMENTS),
        "task" => ("Agent", &[("agent_type", "subagent_type")]),
        "web_fetch" => ("WebFetch", &[]),
        "web_search" => ("WebSearch", &[]),
        "ask_user" => ("AskUserQuestion", &[]),
        "skill" => ("Skill", &[]),
        _ => return vec![ToolCall { tool: mcp_name(name, servers).unwrap_or(call.tool), ..call }],
    };
    vec![ToolCall { tool: tool.into(), ..call }.renaming(renamed)]
}

fn for_each_path(tool: &str, call: ToolCall) -> Vec<ToolCall> {
    let call = ToolCall { tool: tool.into(), ..call }.renaming(&[("paths", "path")]);
    let Some(paths) = call.input.get("path").and_then(Value::as_array).filter(|p| !p.is_empty())
    else {
        return vec![call];
    };
    let with_path = |path: &Value| {
        let mut call = call.clone();
        call.input.insert("path".into(), path.clone());
        call
    };
    paths.iter().map(with_path).collect()
}

/// Copilot joins a server's name and its tool's with a hyphen, and either may hold more.
fn mcp_name(name: &str, servers: &dyn Fn() -> Vec<String>) -> Option<String> {
    let (before, last) = name.rsplit_once('-')?;
    let known = if before.contains('-') { servers() } else { Vec::new() };
    let divided = known.iter().filter_map(|server| {
        Some((server.as_str(), name.strip_prefix(server)?.strip_prefix('-')?))
    });
    let (server, tool) = divided.max().unwrap_or((before, last));
    Some(format!("mcp__{server}__{tool}"))
}
