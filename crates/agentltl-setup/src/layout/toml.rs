//! Hook files in TOML.

use serde_json::Value;
use toml_edit::{ArrayOfTables, DocumentMut, Item};

use super::{Entry, ListedHook, narrowed_by};

pub(super) fn list(text: &str) -> Result<Vec<ListedHook>, String> {
    let settings: Value = toml_edit::de::from_str(text).map_err(|error| error.to_string())?;
    let listed = |(index, entry): (usize, &Value)| {
        let event = entry["type"].as_str().unwrap_or_default().into();
        let narrowed_by = narrowed_by(entry);
        ListedHook { event, index, entry: entry.clone(), narrowed_by, ..ListedHook::default() }
    };
    Ok(settings["hooks"].as_array().into_iter().flatten().enumerate().map(listed).collect())
}

pub(super) fn add(text: &str, entries: &[Entry]) -> Result<String, String> {
    let mut document = parse(text)?;
    let hooks = document.entry("hooks").or_insert(Item::ArrayOfTables(ArrayOfTables::new()));
    for (_, entry) in entries {
        let table =
            toml_edit::ser::to_document(entry).map_err(|error| error.to_string())?.into_table();
        match hooks {
            Item::ArrayOfTables(tables) => tables.push(table),
            Item::Value(toml_edit::Value::Array(list)) => list.push(table.into_inline_table()),
            _ => return Err("`hooks` is not a list".into()),
        }
    }
    Ok(document.to_string())
}

pub(super) fn remove(text: &str, unwanted: &[ListedHook]) -> Result<String, String> {
    let mut document = parse(text)?;
    // To the parser, a comment belongs to the table that follows it.
    let mut comments = String::new();
    for hook in unwanted.iter().rev() {
        match document.get_mut("hooks") {
            Some(Item::ArrayOfTables(tables)) => {
                let table = tables.remove(hook.index);
                let above = table.decor().prefix().and_then(|prefix| prefix.as_str());
                comments.insert_str(0, above.filter(|text| text.contains('#')).unwrap_or_default());
            }
            Some(Item::Value(toml_edit::Value::Array(list))) => drop(list.remove(hook.index)),
            _ => {}
        }
    }
    document.set_trailing(comments + document.trailing().as_str().unwrap_or_default());
    Ok(document.to_string())
}

fn parse(text: &str) -> Result<DocumentMut, String> {
    text.parse().map_err(|error| format!("{error}"))
}
