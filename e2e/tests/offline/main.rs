//! What all adapters must do, tested without the agents.

#![allow(clippy::unwrap_used, clippy::panic, reason = "a helper fails its test")]

mod abilities;
mod cloud;
mod embedder;
mod failing;
mod fixtures;
mod folders;
mod forms;
mod hiding;
mod model;
mod output;
#[cfg(unix)]
mod pasted;
mod plugins;
mod replies;
mod scratch;
mod setup;
mod shims;
mod tools;
mod untold;
mod windows;
