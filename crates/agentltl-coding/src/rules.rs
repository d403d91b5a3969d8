//! Rule files: reading them, merging them, and checking them before they are trusted.

mod analysis;
mod book;
pub(crate) mod builtin;
mod constraints;
pub mod edit;
mod file;
mod library;
mod lint;
mod listing;
pub(crate) mod merge;
mod problem;
pub(crate) mod read;
pub(crate) mod rule;
mod schema;
mod settings;
pub(crate) mod yaml;

use camino::Utf8PathBuf;
use serde::Serialize;

pub use analysis::{Finding, analyse};
pub use book::Rules;
pub use constraints::constraints;
pub use library::Entry;

pub use problem::{Problem, Problems};
pub use rule::{Citation, Example, Rule, Scope, Source, Span};
pub use schema::schema;
pub use settings::Settings;
pub use yaml::Position;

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
}

/// Whose a rule file is, which decides what it may override.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Owner {
    /// The user's own.
    User,
    /// A project's, which may override the user's.
    TrustedProject,
    /// A project's, which may only add to the user's rules and to `protect-rules`.
    UntrustedProject,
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
