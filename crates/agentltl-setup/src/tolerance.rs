//! What an agent puts up with in a JSON file of hooks.
//!
//! We read more than any agent does, so that we can edit it. But an agent drops a whole file, and
//! our entries with it, for a comment or for someone else's misshapen hook.

use camino::Utf8Path;
use jsonc_parser::ParseOptions;
use jsonc_parser::cst::CstRootNode;
use serde_json::Value;

use crate::layout::json;
use crate::{Layout, files};

/// What leaves the hooks of a JSON file working in one agent.
#[derive(Clone, Copy, Debug)]
pub struct Tolerance {
    /// A byte order mark. Where it does not, `install` takes it out.
    pub byte_order_mark: bool,
    /// Comments.
    pub comments: bool,
    /// A comma after the last item.
    pub trailing_commas: bool,
    /// A key that stands twice, of which the last then counts.
    pub repeated_keys: bool,
    /// The keys that may stand at the top, if not any.
    pub keys: Option<&'static [&'static str]>,
    /// The events whose groups must all be well formed.
    pub checked_events: &'static [&'static str],
    /// In those, a group without its list of `hooks`.
    pub groups_without_hooks: bool,
    /// In those, the types that an entry may have, if the entries are checked.
    pub entry_types: Option<&'static [&'static str]>,
}

impl Tolerance {
    /// For an agent of which nothing is known.
    pub const ANY: Self = Self {
        byte_order_mark: true,
        comments: true,
        trailing_commas: true,
        repeated_keys: true,
        keys: None,
        checked_events: &[],
        groups_without_hooks: true,
        entry_types: None,
    };

    /// What `JSON.parse` takes.
    pub const PLAIN_JSON: Self =
        Self { byte_order_mark: false, comments: false, trailing_commas: false, ..Self::ANY };

    /// Why the agent drops a file, if it does. Only one of JSON is looked at.
    pub fn fault_in(&self, file: &Utf8Path, layout: Layout) -> Option<String> {
        if matches!(layout, Layout::Tables | Layout::Shim(_)) {
            return None;
        }
        let text = files::read(file).ok()??;
        if text.starts_with(files::BOM) && !self.byte_order_mark {
            return Some("it begins with a byte order mark".into());
        }
        let options = ParseOptions {
            allow_comments: self.comments,
            allow_trailing_commas: self.trailing_commas,
            ..json::options()
        };
        match CstRootNode::parse(&files::plain(&text), &options) {
            Ok(root) => self.fault_in_content(&root, layout),
            Err(error) => Some(error.to_string()),
        }
    }

    fn fault_in_content(&self, root: &CstRootNode, layout: Layout) -> Option<String> {
        if let Some(key) = json::repeated_key(layout, root).filter(|_| !self.repeated_keys) {
            return Some(format!("`{key}` stands twice"));
        }
        let settings = root.to_serde_value()?;
        let is_stray = |key: &&String| self.keys.is_some_and(|keys| !keys.contains(&key.as_str()));
        if let Some(key) = settings.as_object()?.keys().find(is_stray) {
            return Some(format!("it has the key `{key}`"));
        }
        let events = if layout == Layout::BareGroups { &settings } else { &settings["hooks"] };
        self.checked_events.iter().find_map(|event| {
            let Some(groups) = events.get(event)?.as_array() else {
                return Some(format!("`{event}` is not a list"));
            };
            groups.iter().zip(1..).find_map(|(group, place)| {
                Some(format!("item {place} of `{event}` {}", self.fault_in_group(group)?))
            })
        })
    }

    fn fault_in_group(&self, group: &Value) -> Option<String> {
        if !is_absent_or(&group["matcher"], Value::is_string) {
            return Some("has a `matcher` that is not a text".into());
        }
        let Some(entries) = group["hooks"].as_array() else {
            return (!self.groups_without_hooks).then(|| "has no list of `hooks`".into());
        };
        let types = self.entry_types?;
        entries.iter().find_map(|entry| match entry["type"].as_str() {
            Some("command") if !entry["command"].is_string() => {
                Some("has a hook without a `command`".into())
            }
            Some(own) if types.contains(&own) => {
                (!is_absent_or(&entry["timeout"], Value::is_number))
                    .then(|| "has a `timeout` that is not a number".into())
            }
            _ => Some(format!("has a hook whose `type` is not {}", types.join(" or "))),
        })
    }
}

fn is_absent_or(field: &Value, is_fit: fn(&Value) -> bool) -> bool {
    field.is_null() || is_fit(field)
}
