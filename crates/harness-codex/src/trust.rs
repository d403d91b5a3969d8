//! Hook trust. Codex silently skips a hook unless the user's `config.toml` holds its digest, under
//! a key made of the hook's position in its file.

use agentltl_coding::sha256;
use agentltl_setup::{HookFileChange, ListedHook, levels_above, plugin, windows_spelling};
use camino::Utf8Path;
use serde_json::{Value, json};
use toml_edit::{DocumentMut, Item, Table, TableLike};

/// The field of an entry that takes the place of `command` on Windows.
pub(crate) const WINDOWS_FIELD: &str = "commandWindows";

/// Trusts our new hooks and forgets our old ones. Other hooks that moved keep their trust.
pub(crate) fn follow(config: &str, change: &HookFileChange) -> Result<String, String> {
    let mut document: DocumentMut = config.parse().map_err(|error| format!("{error}"))?;
    let hooks = table(document.as_table_mut(), "hooks")?;
    let state = table(hooks, "state")?;
    let mut changed = false;
    for file in spellings(&change.file) {
        for hook in &change.removed {
            changed |= state.remove(&key(&file, hook)).is_some();
        }
        for (from, to) in &change.moved {
            if let Some(record) = state.remove(&key(&file, from)) {
                state.insert(&key(&file, to), record);
                changed = true;
            }
        }
        for hook in &change.present {
            let (key, digest) = (key(&file, hook), identity(hook));
            let record = table(state, &key)?;
            changed |= record.remove("enabled").is_some();
            if record.get("trusted_hash").and_then(Item::as_str) != Some(&digest) {
                record.insert("trusted_hash", toml_edit::value(digest));
                changed = true;
            }
        }
    }
    if state.is_empty() {
        hooks.remove("state");
    }
    if hooks.is_empty() {
        document.remove("hooks");
    }
    Ok(if changed { document.to_string() } else { config.into() })
}

pub(crate) fn is_trusted(config: &Value, file: &Utf8Path, hook: &ListedHook) -> bool {
    spellings(file).iter().any(|file| {
        let record = &config["hooks"]["state"][key(file, hook)];
        record["trusted_hash"] == identity(hook) && record["enabled"] != false
    })
}

pub(crate) fn trusts_folder(config: &Value, folder: &Utf8Path) -> bool {
    let projects = config["projects"].as_object().into_iter().flatten();
    let trusted = projects.filter(|(_, project)| project["trust_level"] == "trusted");
    levels_above(folder, trusted.map(|(path, _)| path.as_str())).is_some()
}

/// A plugin's digests also cover its files, in a way that only Codex knows.
pub(crate) fn plugin_was_reviewed(config: &Value) -> bool {
    let mut records = config["hooks"]["state"].as_object().into_iter().flatten();
    records.any(|(key, record)| {
        plugin::is_ours(key) && key.contains(":pre_tool_use:") && record["enabled"] != false
    })
}

pub(crate) fn table<'a>(
    parent: &'a mut dyn TableLike,
    name: &str,
) -> Result<&'a mut dyn TableLike, String> {
    let mut unwritten = Table::new();
    unwritten.set_implicit(true);
    if !parent.contains_key(name) {
        parent.insert(name, Item::Table(unwritten));
    }
    let table = parent.get_mut(name).and_then(Item::as_table_like_mut);
    table.ok_or_else(|| format!("`{name}` is not a table"))
}

/// Whether Codex resolves links in the folder's path depends on how it found the folder.
fn spellings(file: &Utf8Path) -> Vec<String> {
    let real = file.parent().and_then(|folder| folder.canonicalize_utf8().ok());
    let real = real.zip(file.file_name()).map(|(folder, name)| folder.join(name));
    let mut spellings: Vec<_> = [Some(file), real.as_deref()].into_iter().flatten().collect();
    spellings.dedup();
    spellings
        .iter()
        .map(|path| windows_spelling(path.as_str()).unwrap_or_else(|| path.to_string()))
        .collect()
}

fn key(file: &str, hook: &ListedHook) -> String {
    format!("{file}:{}:{}:{}", snake_case(&hook.event), hook.group, hook.index)
}

/// The digest of the hook with Codex's defaults filled in and its keys in order.
fn identity(hook: &ListedHook) -> String {
    let entry = &hook.entry;
    let command = entry.get(WINDOWS_FIELD).filter(|_| cfg!(windows)).unwrap_or(&entry["command"]);
    let mut handler = json!({"async": false, "command": command});
    if let Some(on_failure) = entry.get("onFailure") {
        handler["onFailure"] = on_failure.clone();
    }
    handler["timeout"] = entry["timeout"].as_u64().unwrap_or(600).into();
    handler["type"] = "command".into();
    let identity = json!({"event_name": snake_case(&hook.event), "hooks": [handler]});
    format!("sha256:{}", sha256(&identity.to_string()))
}

fn snake_case(event: &str) -> String {
    let words = event.chars().flat_map(|letter| {
        letter.is_uppercase().then_some('_').into_iter().chain(letter.to_lowercase())
    });
    words.skip_while(|letter| *letter == '_').collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_of_windows_is_trusted_in_any_spelling() {
        let trusted = json!({"trust_level": "trusted"});
        let config = json!({"projects": {r"\\?\c:\my proj": trusted, "/proj": trusted}});
        let folders = ["C:/My Proj", r"D:\my proj", "/proj", "/Proj"];
        assert_eq!(folders.map(|it| trusts_folder(&config, it.into())), [true, false, true, false]);
    }

    #[test]
    fn a_key_has_the_separators_of_its_system() {
        assert_eq!(spellings(r"C:/proj\.codex\hooks.json".into()), [r"C:\proj\.codex\hooks.json"]);
    }
}
