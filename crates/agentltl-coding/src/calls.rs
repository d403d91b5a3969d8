//! A tool use as a line of calls, which is all that rules ever see of it.
//!
//! A shell command is translated, and one more call stands for the line as a whole. Any other tool
//! is one call with the same arguments and effects that a program would have, so that one rule
//! covers `Edit` and `sed -i`.

mod mcp;
pub(crate) mod places;
pub(crate) mod pushes;
pub(crate) mod tools;

use camino::Utf8Path;
use cli_to_tools::{
    Access, Arg, Call, Effect, FileTool, Flow, Line, Opaque, Place, Specs, ToolKind, TreeChange,
    Value, ValueKind,
};
use serde_json::Value as Json;

use crate::harness::{ToolCall, ToolUse};
use tools::Purpose;

const PATH_KEYS: [&str; 6] = ["file_path", "notebook_path", "path", "paths", "file", "files"];

impl ToolUse {
    /// A use of the shell tool.
    pub fn shell(command: &str) -> Self {
        Self::of(ToolCall::new("Bash", [("command", command.to_owned())]))
    }

    /// A use that is one call.
    pub fn of(call: ToolCall) -> Self {
        Self { calls: vec![call], ..Self::default() }
    }
}

/// `agent` is where the agent works; the tool use may name another folder.
pub(crate) fn translate(tool_use: &ToolUse, specs: &Specs, agent: &Place) -> Line {
    let cwd = tool_use.cwd.as_ref().map(|cwd| agent.path(cwd.as_str()).text);
    let place = Place { cwd: cwd.as_deref().map_or(agent.cwd, Utf8Path::new), ..*agent };
    if let [call] = &tool_use.calls[..]
        && tools::is_shell(&call.tool)
    {
        return shell_line(call, specs, &place);
    }
    if let [call] = &tool_use.calls[..]
        && let Some(given) = mcp::ShellLine::of(call)
    {
        let mut line = given.translate(specs, &place);
        line.flow = Flow::Wrap(line.calls.len(), Box::new(line.flow));
        line.calls.push(agent_call(call, &place));
        return with_whole(line, &ToolCall::new("Bash", [("command", given.text)]), &place);
    }
    let (mut calls, mut steps) = (Vec::new(), Vec::new());
    for given in &tool_use.calls {
        let (index, call) = (calls.len(), agent_call(given, &place));
        let push = pushes::made_by(&call);
        steps.push(
            push.as_ref()
                .map_or(Flow::Call(index), |_| Flow::Wrap(index, Flow::Call(index + 1).into())),
        );
        calls.extend([call].into_iter().chain(push));
    }
    let flow = if steps.len() == 1 { steps.remove(0) } else { Flow::And(steps) };
    Line { calls, flow, opaque: Vec::new() }
}

/// A line without the call that stands for all of it.
pub(crate) fn commands_only(mut line: Line) -> Line {
    let whole = line.calls.pop_if(|call| call.kind == ToolKind::ShellLine);
    if let (Some(_), Flow::Wrap(_, inner)) = (whole, &mut line.flow) {
        line.flow = std::mem::take(inner);
    }
    line
}

/// The text of a shell line, if the call stands for one and the text is at hand.
pub(crate) fn line_text(call: &Call) -> Option<&str> {
    let command = call.arg("command").filter(|_| call.kind == ToolKind::ShellLine)?;
    Some(&command.values().first().filter(|value| value.is_known())?.text)
}

/// The tool use as text, without what a model words anew each time, such as a description.
pub(crate) fn identifying_text(tool_use: &ToolUse) -> String {
    let mut text = String::new();
    for call in &tool_use.calls {
        let matters = |(key, _): &(&String, _)| !tools::is_shell(&call.tool) || *key == "command";
        let input: std::collections::BTreeMap<_, _> = call.input.iter().filter(matters).collect();
        text += &call.tool;
        text += &serde_json::to_string(&input).unwrap_or_default();
    }
    text
}

fn shell_line(call: &ToolCall, specs: &Specs, place: &Place) -> Line {
    let line = match (call.text("command"), tools::purpose(&call.tool)) {
        (Some(text), Some(Purpose::PowerShell)) => {
            cli_to_tools::translate_powershell(text, specs, place)
        }
        (Some(text), _) => cli_to_tools::translate(text, specs, place),
        (None, Some(Purpose::Monitor)) => Line::default(),
        (None, _) => {
            let opaque =
                Opaque { source: call.tool.clone(), reason: "it has no command text".into() };
            Line { opaque: vec![opaque], flow: Flow::Unknown, ..Line::default() }
        }
    };
    with_whole(line, call, place)
}

/// Adds the call that stands for the whole line.
fn with_whole(mut line: Line, call: &ToolCall, place: &Place) -> Line {
    line.flow = Flow::Wrap(line.calls.len(), Box::new(Flow::Scope(Box::new(line.flow))));
    let mut whole =
        Call { kind: ToolKind::ShellLine, tree: TreeChange::ReadOnly, ..agent_call(call, place) };
    let unread: Vec<Value> =
        line.opaque.iter().map(|part| Value::known(&part.source, ValueKind::Text)).collect();
    whole.args.extend((!unread.is_empty()).then(|| ("opaque".into(), Arg::Many(unread))));
    line.calls.push(whole);
    line
}

fn agent_call(given: &ToolCall, place: &Place) -> Call {
    let tool = tools::canonical(&given.tool);
    let purpose = tools::purpose(tool);
    let path = PATH_KEYS.into_iter().find_map(|key| given.text(key));
    let effect = match purpose {
        Some(Purpose::File(like)) => path.map(|path| file_effect(like, given, path, place)),
        Some(Purpose::Delete) => path.map(|path| place.effect(Access::Delete, path)),
        Some(Purpose::Search) => Some(search_effect(given, place)),
        _ => None,
    };
    let tree = match purpose {
        Some(Purpose::Look | Purpose::Search | Purpose::File(FileTool::Read)) => {
            TreeChange::ReadOnly
        }
        Some(Purpose::File(_) | Purpose::Delete | Purpose::Delegate) => TreeChange::Untouched,
        _ => TreeChange::Unknown,
    };
    let argument = |(key, json): (&String, &Json)| Some((key.clone(), argument(key, json, place)?));
    let mut args: Vec<(String, Arg)> = given.input.iter().filter_map(argument).collect();
    if given.input.get("sql").is_none() {
        args.extend(mcp::sql(given).map(|sql| ("sql".into(), sql)));
    }
    Call {
        tool: tool.to_owned(),
        kind: ToolKind::Agent,
        args,
        source: path.map_or_else(|| tool.to_owned(), |path| format!("{tool} {path}")),
        cwd: Some(place.cwd.to_owned()),
        effects: effect.into_iter().chain(mcp::effects(given, place)).collect(),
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

fn file_effect(like: FileTool, given: &ToolCall, path: &str, place: &Place) -> Effect {
    let (access, content) = match like {
        FileTool::Read => (Access::Read, None),
        FileTool::Write => (Access::Write, given.text("content").map(str::to_owned)),
        FileTool::Edit => (Access::Write, Some(new_text(given))),
    };
    Effect { like: Some(like), content, ..place.effect(access, path) }
}

fn new_text(edit: &ToolCall) -> String {
    let several = edit.input.get("edits").and_then(Json::as_array).into_iter().flatten();
    let several = several.filter_map(|edit| edit["new_string"].as_str());
    let texts: Vec<&str> =
        edit.text("new_string").or(edit.text("new_source")).into_iter().chain(several).collect();
    texts.join("\n")
}

/// A search reads its file or folder, or the file that its filter names.
fn search_effect(grep: &ToolCall, place: &Place) -> Effect {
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
