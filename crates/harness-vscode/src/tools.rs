//! VS Code's tools under their canonical names.

use agentltl_coding::harness::{ToolCall, ToolTable, patch};
use serde_json::Value;

/// The second name is the one in VS Code's documentation, as are the others in camel case below.
pub(crate) const RUN_IN_TERMINAL: [&str; 2] = ["run_in_terminal", "runTerminalCommand"];

const OF_FILE: &[(&str, &str)] = &[
    ("path", "file_path"),
    ("filePath", "file_path"),
    ("oldString", "old_string"),
    ("newString", "new_string"),
    ("code", "new_string"),
    ("newCode", "new_string"),
];

const TOOLS: ToolTable = ToolTable(&[
    (RUN_IN_TERMINAL[0], ToolCall::SYSTEM_SHELL, &[]),
    (RUN_IN_TERMINAL[1], ToolCall::SYSTEM_SHELL, &[]),
    ("read_file", "Read", OF_FILE),
    ("view_image", "Read", OF_FILE),
    ("create_file", "Write", OF_FILE),
    ("createFile", "Write", OF_FILE),
    ("replace_string_in_file", "Edit", OF_FILE),
    ("insert_edit_into_file", "Edit", OF_FILE),
    ("edit_notebook_file", "Edit", OF_FILE),
    ("deleteFile", "Delete", OF_FILE),
    ("grep_search", "Grep", &[("query", "pattern"), ("includePattern", "glob")]),
    ("file_search", "Glob", &[("query", "pattern")]),
    ("runSubagent", "Agent", &[("agentName", "subagent_type")]),
    ("vscode_askQuestions", "AskUserQuestion", &[]),
    ("skill", "Skill", &[]),
]);

pub(crate) fn calls(name: &str, input: Value) -> Vec<ToolCall> {
    let each = |list: &str| input[list].as_array().into_iter().flatten();
    let with_each = |tool, list, argument| {
        let items = each(list).filter_map(Value::as_str);
        items.map(|item| ToolCall::new(tool, [(argument, item.to_owned())])).collect()
    };
    let calls: Vec<ToolCall> = match name {
        "apply_patch" => patch::calls(input["input"].as_str().unwrap_or_default()),
        "multi_replace_string_in_file" => {
            let call = |edit: &Value| TOOLS.call("replace_string_in_file", edit.clone());
            each("replacements").map(call).collect()
        }
        "editFiles" => with_each("Edit", "files", "file_path"),
        "fetch_webpage" => with_each("WebFetch", "urls", "url"),
        "create_and_run_task" => task(&input["task"]).into_iter().collect(),
        "send_to_terminal" if input["command"].is_string() => {
            return vec![ToolCall::with_input(ToolCall::SYSTEM_SHELL, input)];
        }
        _ => Vec::new(),
    };
    if !calls.is_empty() {
        return calls;
    }
    vec![TOOLS.call(mcp_name(name).as_deref().unwrap_or(name), input)]
}

/// A task's command is a shell line, and each of its `args` one word.
fn task(task: &Value) -> Option<ToolCall> {
    let words = task["args"].as_array().into_iter().flatten().filter_map(Value::as_str);
    let quoted = words.map(|word| match word.contains(' ') && !word.contains('"') {
        true => format!(" \"{word}\""),
        false => format!(" {word}"),
    });
    let line = task["command"].as_str()?.to_owned() + &quoted.collect::<String>();
    Some(ToolCall::new(ToolCall::SYSTEM_SHELL, [("command", line)]))
}

/// The name is `mcp_SERVER_TOOL`, and nothing says which underscore divides it.
fn mcp_name(name: &str) -> Option<String> {
    let (server, tool) = name.strip_prefix("mcp_")?.split_once('_')?;
    (!server.is_empty()).then(|| format!("mcp__{server}__{tool}"))
}
