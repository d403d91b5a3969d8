//! Cursor's own tools: their canonical calls, and how a use of one ended.

use agentltl_coding::disk::read_text;
use agentltl_coding::harness::{Outcome, Status, ToolCall, ToolTable, ToolUse, patch, payload};
use camino::{Utf8Path, Utf8PathBuf};
use serde_json::Value;

const OF_FILE: &[(&str, &str)] = &[("path", "file_path"), ("contents", "content")];

const TOOLS: ToolTable = ToolTable(&[
    ("Shell", ToolCall::SYSTEM_SHELL, &[]),
    ("Task", "Agent", &[]),
    ("Grep", "Grep", &[("file_path", "path")]),
    ("StrReplace", "Edit", OF_FILE),
    ("Read", "Read", OF_FILE),
    ("Write", "Write", OF_FILE),
    ("Edit", "Edit", OF_FILE),
    ("Delete", "Delete", OF_FILE),
]);

/// On Windows, Cursor may write a drive as in a URL: `/c:/work`.
pub(crate) fn path(written: &str) -> Utf8PathBuf {
    match written.as_bytes() {
        [b'/', drive, b':', ..] if drive.is_ascii_alphabetic() => written[1..].into(),
        _ => written.into(),
    }
}

/// Results, and some inputs, come as a text that holds JSON.
pub(crate) fn unwrapped(value: Value) -> Value {
    let inner = value.as_str().and_then(|text| serde_json::from_str(text).ok());
    inner.filter(Value::is_object).unwrap_or(value)
}

/// `None` if the input is malformed.
pub(crate) fn tool_use(name: String, input: Value, cwd: &Utf8Path) -> Option<ToolUse> {
    if let ("ApplyPatch", Some(text)) = (name.as_str(), input.as_str().or(input["patch"].as_str()))
    {
        return Some(ToolUse { calls: patch::calls(text), ..ToolUse::default() });
    }
    let mut call = input.is_object().then(|| TOOLS.call(&name, input))?;
    let folder = ["cwd", "working_directory"].into_iter().filter_map(|name| call.text(name));
    let folder = folder.filter(|own| !own.is_empty()).map(|own| cwd.join(path(own))).next();
    let cwd = folder.filter(|_| name == "Shell");
    // A search for names comes as one for no text.
    if call.tool == "Grep" && call.text("pattern") == Some("") {
        call = ToolCall { tool: "Glob".into(), ..call }.renaming(&[("glob", "pattern")]);
    }
    if let Some(file) = call.text("file_path").map(path) {
        call.input.insert("file_path".into(), file.as_str().into());
    }
    Some(ToolUse { id: None, calls: vec![call], cwd })
}

/// An edit comes as a `Write` of the whole file as it will be. Rules on what is written must not
/// see the lines that were there before, so it becomes an `Edit` of those that differ.
pub(crate) fn with_edits_told_apart(mut used: ToolUse, cwd: &Utf8Path) -> ToolUse {
    let as_edit = |call: &ToolCall| {
        let (file, new) = (call.text("file_path")?, call.text("content")?);
        let (old, new) = differing_lines(&read_text(&cwd.join(file)).ok()?, new)?;
        Some(ToolCall::edit(file.to_owned(), old, new))
    };
    if let [call] = &mut used.calls[..]
        && call.tool == "Write"
        && let Some(edit) = as_edit(call)
    {
        *call = edit;
    }
    used
}

/// Both texts without the lines that they begin and end with alike, unless there are none.
fn differing_lines(old: &str, new: &str) -> Option<(String, String)> {
    let [old, new] = [old, new].map(|text| Vec::from_iter(text.split_inclusive('\n')));
    let is_same = |(one, other): &(&&str, &&str)| one.trim_end() == other.trim_end();
    let head = old.iter().zip(&new).take_while(is_same).count();
    let (old, new) = (&old[head..], &new[head..]);
    let tail = old.iter().rev().zip(new.iter().rev()).take_while(is_same).count();
    (head + tail > 0).then(|| (old[..old.len() - tail].concat(), new[..new.len() - tail].concat()))
}

/// The outcome of a use that Cursor reports as a success, after so many milliseconds.
pub(crate) fn outcome(used: &ToolUse, result: Value, duration: Option<f64>) -> Outcome {
    let result = unwrapped(result);
    let Some(shell) = used.calls.first().filter(|call| call.tool == ToolCall::SYSTEM_SHELL) else {
        return Outcome { status: Status::Succeeded, output: payload::all_text(result) };
    };
    // A command that outlasts its timeout goes on in the background, and no event tells of its end.
    let timeout = shell.input.get("timeout").and_then(Value::as_f64);
    let is_late = duration.zip(timeout).is_some_and(|(took, timeout)| took >= timeout);
    let status = match result["exitCode"].as_i64() {
        Some(1.. | ..0) => Status::Failed,
        _ if is_late || shell.input.get("is_background") == Some(&true.into()) => Status::Running,
        Some(0) => Status::Succeeded,
        None => Status::Unknown,
    };
    Outcome { status, output: payload::all_text(result) }
}
