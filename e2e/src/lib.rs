//! Tools for testing a hook or plugin inside a real coding agent, with no account and no network.
//!
//! The agent is pointed at a [`Model`] that plays a [`Script`]. Every request that the agent sends
//! is kept in a [`Trace`], which answers the question that matters: what was the model told?

mod agents;
mod conversation;
mod model;
mod script;
mod trace;

pub use agents::{AGENTS, carrier, describe};
pub use model::Model;
pub use script::{Script, Step, Turn};
pub use trace::Trace;
