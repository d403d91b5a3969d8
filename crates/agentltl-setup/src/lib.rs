//! Puts AgentLTL's hook into coding agents, takes it out again, and proves that it is alive.
//!
//! An agent describes itself through [`Setup`]. The settings files belong to the user, so
//! [`install`] changes only our entries, writes nothing unless every file could be read, and
//! [`uninstall`] gives back the bytes that were there.

mod absence;
mod agent;
mod command;
mod doctor;
mod entries;
mod files;
mod install;
mod launcher;
mod layout;
mod places;
mod plan;
pub mod plugin;
mod program;
mod receipt;
mod replace;
mod report;
mod request;
mod self_test;
mod settings;
mod survey;
mod tolerance;

pub use absence::Absence;
pub use agent::{HookFileChange, Setup, TIMEOUT_SECONDS};
pub use command::{CommandLine, quote, windows_spelling};
pub use doctor::{AgentFacts, doctor};
pub use files::Files;
pub use install::{install, uninstall};
pub use layout::json::with_listed;
pub use layout::{Layout, ListedHook, SHIM_EVENTS};
pub use places::{Locations, ManagedFolders, Scope};
pub use program::installed;
pub use replace::replace_file;
pub use report::{Problem, Report, SetupError};
pub use request::Request;
pub use settings::{
    is_trusted_in, json_settings, last_switch, levels_above, managed_only, switched_off, texts,
    toml_settings,
};
pub use survey::guarded;
pub use tolerance::Tolerance;
