//! Rule files: reading them, merging them, and indexing their rules.
//!
//! This works on texts, and knows nothing of where they come from. Files are layers: a later one
//! overrides an earlier one as far as its [`Owner`] may.

mod builtin;
mod bundles;
mod change;
mod extends;
mod file;
mod index;
mod kind;
mod library;
mod limits;
mod lint;
mod listing;
mod lists;
mod merge;
mod nested;
mod pack;
mod problem;
mod reach;
mod read;
mod reminders;
mod rule;
mod saved;
mod set;
mod settings;
mod span;
mod tag;

use camino::Utf8PathBuf;
use serde::{Deserialize, Serialize};

pub use crate::yaml::Position;
pub(crate) use builtin::PROTECT_RULES;
pub(crate) use extends::extended_by;
pub use extends::{Address, with_upgrade_hint, without_login};
pub(crate) use kind::role;
pub use kind::{Kind, Per, Since};
pub use library::Entry;
pub use lists::Lists;
pub(crate) use merge::Merged;
pub use pack::{BroughtBy, COPIES, LOCK_NAME, Pack, Packs};
pub use problem::{Problem, Problems};
pub use reach::Folder;
pub use read::read_structure;
pub(crate) use reminders::{ReminderSettings, Selection};
pub(crate) use rule::is_firm_mode;
pub use rule::{Citation, Example, Rule, Scope, Source};
pub use set::Rules;
pub use settings::Settings;
pub use span::Span;
pub use tag::Tag;

/// The keys that a rule file may have, for tools that describe one.
pub mod keys {
    pub use super::extends::KEYS as EXTENDS;
    pub use super::file::KEYS as FILE;
    pub use super::library::USE_KEYS as USE;
    pub use super::read::{KEYS as RULE, KINDS};
    pub use super::reminders::KEYS as REMINDERS;
    pub use super::settings::KEYS as SETTINGS;
}

/// The name of a rule file.
pub const FILE_NAME: &str = "AGENTLTL.yaml";

/// The text of a rule file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct RuleText {
    /// Its path, or whatever else messages should call it.
    pub name: String,
    /// Its content.
    pub text: String,
    /// Whose it is.
    pub owner: Owner,
    /// The folder that its rules hold in, if it lies below the root of its project.
    pub folder: Option<Folder>,
    /// The agent works in that folder, so the file's settings count.
    pub is_current: bool,
    /// The files that it extends; see [`Installation::with_packs`](crate::Installation::with_packs).
    pub packs: Packs,
}

impl RuleText {
    /// A file whose rules hold everywhere.
    pub fn new(name: impl Into<String>, text: impl Into<String>, owner: Owner) -> Self {
        let (name, text) = (name.into(), text.into());
        Self { name, text, owner, folder: None, is_current: true, packs: Packs::default() }
    }

    /// A fault in this file, or in its pack of that name.
    fn problem(&self, name: &str, fault: crate::yaml::Fault) -> Problem {
        Problem::new(name, self.text_of(name).unwrap_or_default(), fault)
    }
}

/// Whether a text holds nothing but comments.
pub(crate) fn is_blank(text: &str) -> bool {
    text.lines()
        .map(str::trim)
        .all(|line| line.is_empty() || line.starts_with('#') || line == "---")
}

/// Whose a rule file is, which decides what it may override.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Owner {
    /// That of the machine's administrator. No other loosens its [firm](Rule::is_firm) rules.
    Administrator,
    /// The user's own.
    User,
    /// A project's, which may override the user's.
    TrustedProject,
    /// A project's, which may only add to the files above it and to `protect-rules`.
    UntrustedProject,
}

impl Owner {
    /// Its name for people, whatever the trust.
    pub fn layer(self) -> &'static str {
        match self {
            Self::Administrator => "administrator",
            Self::User => "user",
            Self::TrustedProject | Self::UntrustedProject => "project",
        }
    }
}

/// What rules depend on apart from their files.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Surroundings {
    /// The name of the agent's harness.
    pub agent: String,
    /// The guard's own files and folders, for `protect-rules`.
    pub own_paths: Vec<Utf8PathBuf>,
    /// Globs for the files that register the hook, for `protect-rules`.
    pub hook_files: Vec<String>,
    /// Globs for the agent's memory files, for `memory-first`.
    pub memory_files: Vec<String>,
}
