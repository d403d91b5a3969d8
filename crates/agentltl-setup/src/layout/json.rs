//! Hook files in JSON.
//!
//! People paste a second `"hooks"` below the first. Agents then take the last, and so do we.

use std::collections::HashSet;

use jsonc_parser::ParseOptions;
use jsonc_parser::cst::{CstArray, CstInputValue, CstNode, CstObject, CstObjectProp, CstRootNode};
use serde_json::{Value, json};

use super::{Entry, Layout, ListedHook, narrowed_by};

/// Comments and trailing commas pass, since some agents allow them. No agent allows the rest.
pub(crate) fn options() -> ParseOptions {
    ParseOptions {
        allow_loose_object_property_names: false,
        allow_missing_commas: false,
        allow_single_quoted_strings: false,
        ..ParseOptions::default()
    }
}

pub(crate) fn parse(text: &str) -> Result<CstRootNode, String> {
    CstRootNode::parse(text, &options()).map_err(|error| error.to_string())
}

pub(super) fn list(layout: Layout, text: &str) -> Result<Vec<ListedHook>, String> {
    Ok(entries(layout, &parse(text)?).into_iter().map(|(listed, _)| listed).collect())
}

pub(super) fn add(layout: Layout, text: &str, entries: &[Entry]) -> Result<String, String> {
    let root = parse(if text.trim().is_empty() { "{}\n" } else { text })?;
    let settings = root.object_value_or_create().ok_or("it is not a JSON object")?;
    if layout == Layout::Lists && settings.get("version").is_none() {
        settings.append("version", 1.into());
    }
    let hooks = match layout {
        Layout::BareGroups => settings,
        _ => object_or_new(&settings, "hooks")?,
    };
    for (event, entry) in entries {
        let list = list_or_new(&hooks, event).ok_or(format!("`hooks.{event}` is not a list"))?;
        list.append(input(&if layout == Layout::Lists {
            entry.clone()
        } else {
            json!({"hooks": [entry]})
        }));
    }
    Ok(root.to_string())
}

pub(super) fn remove(
    layout: Layout,
    text: &str,
    unwanted: &[ListedHook],
) -> Result<String, String> {
    let root = parse(text)?;
    let entries = entries(layout, &root).into_iter().filter(|(hook, _)| unwanted.contains(hook));
    Ok(without(layout, &root, entries.map(|(_, node)| node)))
}

/// Sets the setting at `path` unless the file does, or without a value takes out what that set.
pub(crate) fn pin(text: &str, path: &[&str], value: Option<bool>) -> Result<String, String> {
    /// It tells our pin from one that the administrator wrote, which stays.
    const MARK: &str = "/* for the AgentLTL hook */";
    let root = parse(text)?;
    let (Some(top), Some((name, above))) = (root.object_value(), path.split_last()) else {
        return Ok(text.into());
    };
    let holder =
        above.iter().try_fold(top.clone(), |object, name| last(&object, name)?.object_value());
    match (holder.and_then(|holder| last(&holder, name)), value) {
        (None, Some(value)) => {
            let holder = above.iter().try_fold(top, |object, name| object_or_new(&object, name));
            holder?.append(name, CstInputValue::Number(format!("{MARK} {value}")));
            Ok(root.to_string())
        }
        (Some(pin), None) if pin.to_string().contains(MARK) => {
            Ok(without(Layout::Groups, &root, [pin.into()]))
        }
        _ => Ok(text.into()),
    }
}

/// The text once these nodes are gone, with whatever held nothing else.
fn without(layout: Layout, root: &CstRootNode, nodes: impl IntoIterator<Item = CstNode>) -> String {
    for mut node in nodes {
        while let Some(holder) = holder_of_only(&node) {
            node = holder;
        }
        node.remove();
    }
    let text = root.to_string();
    let left: String = text.split_whitespace().collect();
    let nothing_left = left == "{}" || layout == Layout::Lists && left == r#"{"version":1}"#;
    if nothing_left { String::new() } else { text }
}

/// The list, group or property below the file's own object that holds nothing but `node`.
fn holder_of_only(node: &CstNode) -> Option<CstNode> {
    let parent = node.parent()?;
    let has_comment = parent.children().iter().any(CstNode::is_comment);
    let only = parent.is_object_prop() || parent.children_exclude_trivia_and_tokens().len() == 1;
    let is_group = node.as_object_prop().is_some() && parent.parent()?.is_array();
    let removable = is_group || only && !has_comment && !parent.parent()?.is_root();
    removable.then(|| parent.into())
}

fn name_of(property: &CstObjectProp) -> String {
    property.name().and_then(|name| name.decoded_value().ok()).unwrap_or_default()
}

fn last(object: &CstObject, name: &str) -> Option<CstObjectProp> {
    object.properties().into_iter().rfind(|property| name_of(property) == name)
}

fn object_or_new(object: &CstObject, name: &str) -> Result<CstObject, String> {
    let found = last(object, name);
    let inner = found.map_or_else(|| object.object_value_or_create(name), |it| it.object_value());
    inner.ok_or_else(|| format!("`{name}` is not an object"))
}

fn list_or_new(object: &CstObject, name: &str) -> Option<CstArray> {
    last(object, name).map_or_else(|| object.array_value_or_create(name), |it| it.array_value())
}

/// An object's properties, each with whether a later one of its name hides it.
fn properties(object: &CstObject) -> Vec<(CstObjectProp, bool)> {
    let mut later = HashSet::new();
    let marked = |property| {
        let is_hidden = !later.insert(name_of(&property));
        (property, is_hidden)
    };
    let mut all = Vec::from_iter(object.properties().into_iter().rev().map(marked));
    all.reverse();
    all
}

/// The properties that stand for events, each with whether it is hidden.
fn events(layout: Layout, root: &CstRootNode) -> Vec<(CstObjectProp, bool)> {
    let top = root.object_value().map(|settings| properties(&settings)).unwrap_or_default();
    if layout == Layout::BareGroups {
        return top;
    }
    let mut events = Vec::new();
    for (hooks, hides_all) in top.iter().filter(|(property, _)| name_of(property) == "hooks") {
        let own = hooks.object_value().map(|hooks| properties(&hooks)).unwrap_or_default();
        events.extend(own.into_iter().map(|(event, is_hidden)| (event, is_hidden || *hides_all)));
    }
    events
}

/// A key at the top, or an event, that stands twice.
pub(crate) fn repeated_key(layout: Layout, root: &CstRootNode) -> Option<String> {
    let mut all = properties(&root.object_value()?).into_iter().chain(events(layout, root));
    all.find(|(_, is_hidden)| *is_hidden).map(|(property, _)| name_of(&property))
}

fn entries(layout: Layout, root: &CstRootNode) -> Vec<(ListedHook, CstNode)> {
    let mut found = Vec::new();
    for (property, is_hidden) in events(layout, root) {
        let items = property.array_value().map(|list| list.elements()).unwrap_or_default();
        let members = |group: &CstNode| Some(group.as_object()?.array_value("hooks")?.elements());
        let groups = match layout {
            Layout::Lists => vec![items.clone()],
            _ => items.iter().map(|group| members(group).unwrap_or_default()).collect(),
        };
        for (group, nodes) in groups.into_iter().enumerate() {
            let holder = items.get(group).filter(|_| layout != Layout::Lists);
            let of_group = holder.and_then(|holder| narrowed_by(&holder.to_serde_value()?));
            found.extend(nodes.into_iter().enumerate().map(|(index, node)| {
                let (event, entry) =
                    (name_of(&property), node.to_serde_value().unwrap_or_default());
                let narrowed_by = of_group.or_else(|| narrowed_by(&entry));
                (ListedHook { event, group, index, entry, narrowed_by, is_hidden }, node)
            }));
        }
    }
    found
}

fn input(value: &Value) -> CstInputValue {
    match value {
        Value::Null => CstInputValue::Null,
        Value::Bool(value) => (*value).into(),
        Value::Number(number) => CstInputValue::Number(number.to_string()),
        Value::String(text) => text.into(),
        Value::Array(items) => CstInputValue::Array(items.iter().map(input).collect()),
        Value::Object(fields) => CstInputValue::Object(
            fields.iter().map(|(name, value)| (name.clone(), input(value))).collect(),
        ),
    }
}

/// The settings with `item` in their list `key`, or without it and a list that held nothing else.
pub fn with_listed(text: &str, key: &str, item: &str, is_wanted: bool) -> Result<String, String> {
    let root = parse(if text.trim().is_empty() { "{}\n" } else { text })?;
    let settings = root.object_value_or_create().ok_or("it is not a JSON object")?;
    let items = last(&settings, key).and_then(|list| list.array_value());
    let items = items.map(|list| list.elements()).unwrap_or_default();
    match (items.into_iter().find(|it| it.to_serde_value() == Some(item.into())), is_wanted) {
        (Some(_), true) | (None, false) => Ok(text.into()),
        (None, true) => {
            let list = list_or_new(&settings, key);
            list.ok_or(format!("`{key}` is not a list"))?.append(item.into());
            Ok(root.to_string())
        }
        (listed, false) => Ok(without(Layout::Groups, &root, listed)),
    }
}
