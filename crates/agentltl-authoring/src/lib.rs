//! Tools for the people who write rules: trying them, checking them, and making them from other
//! sources.
//!
//! None of this runs in a hook. It uses the guard as any embedding program would, so whatever it
//! says of a rule is what a hook would do.

pub mod analysis;
pub mod constraints;
pub mod edit;
pub mod memory;
pub mod replay;
pub mod schema;
pub mod stats;
pub mod steps;
pub mod watches;
mod witness;
