//! A tool use as a line of calls: a shell command is translated, any other tool is one call.

use camino::Utf8Path;
use cli_to_tools::{
    Access, Arg, Call, Effect, FileTool, Flow, Line, Opaque, Place, Specs, TreeChange, Value,
    ValueKind,
};
use serde_json::Value as Json;

use super::Scene;
use crate::harness::{ToolCall, ToolUse};

/// The agents' tools that change nothing.
#[rustfmt::skip]
const READ_ONLY: [&str; 20] = [
    "Read", "Grep", "Glob", "LS", "LSP", "NotebookRead", "WebFetch", "WebSearch", "ToolSearch",
    "TodoWrite", "TaskCreate", "TaskUpdate", "TaskList", "TaskGet", "TaskOutput", "BashOutput",
    "AskUserQuestion", "EnterPlanMode", "ExitPlanMode", "Skill",
];

const PATH_KEYS: [&str; 6] = ["file_path", "notebook_path", "path", "paths", "file", "files"];

/// Whether the call stands for a whole shell line, around the commands on it.
pub(crate) fn is_envelope(call: &Call) -> bool {
    is_shell(&call.tool)
}

pub(super) fn is_shell(tool: &str) -> bool {
    matches!(tool, "Bash" | "Monitor" | "PowerShell")
}

pub(crate) fn translate(tool_use: &ToolUse, specs: &Specs, scene: &Scene) -> Line {
    let cwd = tool_use.cwd.as_ref().map(|cwd| scene.place(scene.cwd).path(cwd.as_str()).text);
    let place = scene.place(cwd.as_deref().map_or(scene.cwd, Utf8Path::new));
    if let [call] = &tool_use.calls[..]
        && is_shell(&call.tool)
    {
        return shell_line(call, specs, &place);
    }
    let calls: Vec<Call> = tool_use.calls.iter().map(|call| native(call, &place)).collect();
    let flow = match calls.len() {
        1 => Flow::Call(0),
        count => Flow::And((0..count).map(Flow::Call).collect()),
    };
    Line { calls, flow, opaque: Vec::new() }
}

fn shell_line(call: &ToolCall, specs: &Specs, place: &Place) -> Line {
    let mut line = match call.text("command") {
        Some(text) if call.tool == "PowerShell" => {
            cli_to_tools::translate_powershell(text, specs, place)
        }
        Some(text) => cli_to_tools::translate(text, specs, place),
        // A monitor may watch a socket instead of a command.
        None if call.tool == "Monitor" => Line::default(),
        None => {
            let opaque =
                Opaque { source: call.tool.clone(), reason: "it has no command text".into() };
            Line { opaque: vec![opaque], flow: Flow::Unknown, ..Line::default() }
        }
    };
    line.flow = Flow::Wrap(line.calls.len(), Box::new(Flow::Scope(Box::new(line.flow))));
    let mut envelope = Call { tree: TreeChange::ReadOnly, ..native(call, place) };
    let unread: Vec<Value> =
        line.opaque.iter().map(|part| Value::known(&part.source, ValueKind::Text)).collect();
    envelope.args.extend((!unread.is_empty()).then(|| ("opaque".into(), Arg::Many(unread))));
    line.calls.push(envelope);
    line
}

fn native(given: &ToolCall, place: &Place) -> Call {
    let tool = match given.tool.as_str() {
        "MultiEdit" => "Edit",
        "Task" => "Agent",
        tool => tool,
    };
    let argument = |(key, json): (&String, &Json)| Some((key.clone(), argument(key, json, place)?));
    let path = PATH_KEYS.into_iter().find_map(|key| given.text(key));
    let effect = |access, like, content: Option<&str>| {
        let effect = place.effect(access, path?);
        Some(Effect { like, content: content.map(str::to_owned), ..effect })
    };
    let effect = match tool {
        "Read" | "NotebookRead" => effect(Access::Read, Some(FileTool::Read), None),
        "Write" => effect(Access::Write, Some(FileTool::Write), given.text("content")),
        "Edit" | "NotebookEdit" => {
            effect(Access::Write, Some(FileTool::Edit), Some(&new_text(given)))
        }
        "Delete" => effect(Access::Delete, None, None),
        "Grep" => Some(search(given, place)),
        _ => mcp_access(tool)
            .and_then(|access| effect(access, None, None))
            .map(|e| Effect { guessed: true, ..e }),
    };
    let tree = match tool {
        _ if READ_ONLY.contains(&tool) => TreeChange::ReadOnly,
        "Write" | "Edit" | "NotebookEdit" | "Delete" | "Agent" => TreeChange::Untouched,
        _ => TreeChange::Unknown,
    };
    Call {
        tool: tool.to_owned(),
        args: given.input.iter().filter_map(argument).collect(),
        source: path.map_or_else(|| tool.to_owned(), |path| format!("{tool} {path}")),
        cwd: Some(place.cwd.to_owned()),
        effects: effect.into_iter().collect(),
        tree,
        ..Call::default()
    }
}

fn argument(key: &str, json: &Json, place: &Place) -> Option<Arg> {
    let value = |json: &Json| match json.as_str() {
        Some(text) if PATH_KEYS.contains(&key) && !text.contains("://") => place.path(text),
        Some(text) => Value::known(text, ValueKind::Text),
        None => Value::known(json.to_string(), ValueKind::Text),
    };
    match json {
        Json::Null | Json::Bool(false) => None,
        Json::Bool(true) => Some(Arg::Flag),
        Json::Array(items) => {
            (!items.is_empty()).then(|| Arg::Many(items.iter().map(value).collect()))
        }
        _ => Some(json.as_i64().map_or_else(|| Arg::One(value(json)), Arg::Number)),
    }
}

fn new_text(edit: &ToolCall) -> String {
    let several = edit.input.get("edits").and_then(Json::as_array).into_iter().flatten();
    let several = several.filter_map(|edit| edit["new_string"].as_str());
    let texts: Vec<&str> =
        edit.text("new_string").or(edit.text("new_source")).into_iter().chain(several).collect();
    texts.join("\n")
}

/// A search reads its file or folder, or the file that its filter names.
fn search(grep: &ToolCall, place: &Place) -> Effect {
    let path = grep.text("path").filter(|path| !path.is_empty()).unwrap_or(".");
    let effect = Effect { like: Some(FileTool::Read), ..place.effect(Access::Read, path) };
    let is_folder = place.host.is_dir(Utf8Path::new(&effect.path.text)) || path == ".";
    let named = grep.text("glob").map(|glob| glob.trim_start_matches("**/").trim_end_matches('*'));
    match named
        .filter(|name| is_folder && !name.is_empty() && !name.contains(['*', '?', '[', '{', '!']))
    {
        Some(name) => {
            let file = place.effect(Access::Read, &format!("{path}/{name}"));
            Effect { like: effect.like, recursive: name.ends_with('/'), ..file }
        }
        None => Effect { recursive: is_folder, ..effect },
    }
}

/// What an MCP tool probably does to the path that it is given, going by its name.
fn mcp_access(tool: &str) -> Option<Access> {
    let name = tool.strip_prefix("mcp__")?.rsplit("__").next()?.to_ascii_lowercase();
    let says = |verbs: &[&str]| verbs.iter().any(|verb| name.contains(verb));
    [
        (&["delete", "remove"][..], Access::Delete),
        (&["write", "edit", "create", "update", "append", "replace", "insert"], Access::Write),
        (&["read", "get_file_content", "view", "upload"], Access::Read),
    ]
    .into_iter()
    .find_map(|(verbs, access)| says(verbs).then_some(access))
}
