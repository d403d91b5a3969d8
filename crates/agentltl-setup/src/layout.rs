//! The shapes of hook files, edited so that everything else in them stays as it is.

pub(crate) mod json;
pub(crate) mod shim;
mod toml;

use agentltl_coding::harness::Moment;
use serde_json::Value;

/// The events of an agent whose layout is [`Layout::Shim`].
pub const SHIM_EVENTS: &[(&str, Moment)] = &[(shim::EVENT, Moment::Before)];

/// The shape of a hook file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// JSON: `{"hooks": {EVENT: [{"hooks": [ENTRY]}]}}`.
    Groups,
    /// JSON: the same without the outer `hooks`.
    BareGroups,
    /// JSON: `{"version": 1, "hooks": {EVENT: [ENTRY]}}`.
    Lists,
    /// TOML: one `[[hooks]]` table for each entry, with the event as its `type`.
    Tables,
    /// A script of ours that the agent loads, of which this is the agent's own part. It speaks
    /// [`shim`](agentltl_coding::harness::shim)'s protocol through the `carry` that it imports.
    Shim(&'static str),
}

/// An entry of a hook file, and its position there.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ListedHook {
    /// The agent's name for the event.
    pub event: String,
    /// Which of the event's groups it is in, where there are groups.
    pub group: usize,
    /// Its place in the group or list.
    pub index: usize,
    /// The entry.
    pub entry: Value,
    /// The field, of the entry or its group, that keeps it from deciding on some events.
    pub narrowed_by: Option<&'static str>,
    /// A key above it stands again later in the file, so the agent does not see it.
    pub is_hidden: bool,
}

fn narrowed_by(entry_or_group: &Value) -> Option<&'static str> {
    let narrows = |value: &Value| match value.as_str() {
        Some(pattern) => !["", "*", ".*"].contains(&pattern),
        None => *value == true,
    };
    ["matcher", "match", "if", "async", "commandRegex"]
        .into_iter()
        .find(|field| narrows(&entry_or_group[field]))
}

/// An entry to add, after its event.
pub(crate) type Entry = (&'static str, Value);

impl Layout {
    pub(crate) fn list(self, text: &str) -> Result<Vec<ListedHook>, String> {
        match self {
            Self::Tables => toml::list(text),
            Self::Shim(source) => Ok(shim::list(source, text)),
            _ => json::list(self, text),
        }
    }

    pub(crate) fn add(self, text: &str, entries: &[Entry]) -> Result<String, String> {
        match self {
            _ if entries.is_empty() => Ok(text.into()),
            Self::Tables => toml::add(text, entries),
            Self::Shim(source) => shim::add(source, text, &entries[0]),
            _ => json::add(self, text, entries),
        }
    }

    /// Takes entries out, with whatever held nothing else.
    pub(crate) fn remove(self, text: &str, unwanted: &[ListedHook]) -> Result<String, String> {
        match self {
            _ if unwanted.is_empty() => Ok(text.into()),
            Self::Tables => toml::remove(text, unwanted),
            Self::Shim(_) => Ok(String::new()),
            _ => json::remove(self, text, unwanted),
        }
    }
}
