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

mod conversation;
mod digest;
mod git;
mod guard;
pub mod harness;
mod installation;
pub mod log;
pub mod memory;
mod records;
mod reminders;
pub mod replay;
pub mod rules;
mod secrets;
mod session;
pub mod steps;
mod store;
mod target;
pub mod watches;

pub use agentltl_core::{Action, Mode};
pub use conversation::{Conversation, Workspace};
pub use guard::{Evidence, Verdict, Violation};
pub use installation::{Installation, Project};
pub use records::{Happening, Stored};
pub use rules::Rules;
pub use secrets::credential_kinds;
pub use session::Session;
pub use store::StoreError;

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
