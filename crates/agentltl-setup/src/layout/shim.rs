//! Hook files that are scripts of ours, from the first line to the last.
//!
//! An agent loads one file, so its own part and the carrier, which starts the program, are joined.

use serde_json::{Value, json};

use super::{Entry, ListedHook};

const CARRIER: &str = include_str!("carrier.js");

/// A comment, so that the file is still known after a formatter has been through it.
const OPENING: &str = "// `agentltl install` wrote this file, and replaces it. It runs: ";

/// The one event of a shim, which stands for all that it listens to.
pub(crate) const EVENT: &str = "every event";

/// The entry of a shim that is as this version writes it.
pub(crate) fn entry(program: &str, agent: &str) -> Value {
    json!({"command": program, "args": ["hook", agent]})
}

/// Whether a shim was edited, or written by another version.
pub(crate) fn is_changed(hook: &ListedHook) -> bool {
    hook.entry["is_changed"] == true
}

pub(super) fn list(source: &str, text: &str) -> Vec<ListedHook> {
    let listed = |command: &str| {
        let [program, _, agent]: [String; 3] = serde_json::from_str(command).ok()?;
        let mut entry = entry(&program, &agent);
        if written(source, &entry) != text {
            entry["is_changed"] = true.into();
        }
        Some(ListedHook { event: EVENT.into(), entry, ..ListedHook::default() })
    };
    text.lines().find_map(|line| listed(line.strip_prefix(OPENING)?)).into_iter().collect()
}

pub(super) fn add(source: &str, text: &str, (_, entry): &Entry) -> Result<String, String> {
    match text.trim() {
        "" => Ok(written(source, entry)),
        _ => Err("AgentLTL did not write it, so move it away".into()),
    }
}

fn written(source: &str, entry: &Value) -> String {
    let command = json!([entry["command"], entry["args"][0], entry["args"][1]]).to_string();
    // To JavaScript, these end a comment.
    let command = command.replace('\u{2028}', r"\u2028").replace('\u{2029}', r"\u2029");
    let line = |line: &str| match line {
        _ if line.starts_with("const HOOK = ") => format!("const HOOK = {command};\n"),
        _ if line.contains(" { carry }") => String::new(),
        _ => format!("{line}\n"),
    };
    format!(
        "{OPENING}{command}\n{}",
        String::from_iter(CARRIER.lines().chain(source.lines()).map(line))
    )
}
