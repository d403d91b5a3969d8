//! Rule files, the guard and its memory, for coding agents.
//!
//! [`Rules`] are read from `AGENTLTL.yaml` text. A [`Conversation`] judges calls against them in
//! memory; a [`Session`] does the same for hooks, with its history on disk. Both go through one
//! guard, and what differs between agents is a [`Harness`](harness::Harness).
//!
//! ```
//! use std::sync::Arc;
//!
//! use agentltl_coding::harness::ToolUse;
//! use agentltl_coding::{Action, Conversation, Rules, Workspace};
//!
//! let rules = Rules::parse("rules: [{id: plan-first, before: [terraform_plan, terraform_apply]}]")?;
//! let mut conversation = Conversation::new(Arc::new(rules), Workspace::detached("/project"));
//! let verdict = conversation.before(&ToolUse::shell("cd infra && terraform apply"));
//! assert_eq!(verdict.action, Action::Deny);
//! assert_eq!(verdict.broken[0].part, "terraform apply");
//! # Ok::<(), agentltl_coding::rules::Problems>(())
//! ```

// No module uses one of a later group. First, the plumbing.
mod cache;
mod clock;
mod digest;
pub mod disk;
mod sha256;
mod text;
pub mod yaml;

// What an agent does, and what is known of it.
mod calls;
mod facts;
pub mod harness;
pub mod secrets;
mod whereabouts;

// How it is judged. These touch no file and run no program.
mod guard;
pub mod matching;
pub mod rules;

// What the judging needs from outside, and leaves there.
mod git;
mod installation;
pub mod log;
pub mod packs;
mod project;
pub mod reminders;
mod store;
mod stored;
mod story;
mod tidy;

// The two ways in.
mod conversation;
mod session;

pub use agentltl_core::{Action, Mode};
pub use conversation::{Conversation, Workspace};
pub use guard::{ChangedFile, Evidence, Verdict, Violation};
pub use installation::{DECLINED, Installation};
pub use project::Project;
pub use rules::Rules;
pub use secrets::{credential_kinds, has_hidden_secret};
pub use session::Session;
pub use sha256::sha256;
pub use store::StoreError;
pub use stored::Stored;
pub use story::Happening;
pub use text::inert;

#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(7);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
