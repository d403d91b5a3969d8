//! The guard's history on disk: a journal for each session and project.
//!
//! The journal is the truth, in a format that every later release reads. Beside it lie a snapshot
//! of the monitors and the values that they have spilt. Those two are caches, which spare an event
//! reading the journal, so that its cost does not grow with the history.

mod absorption;
mod catch_up;
mod compaction;
mod error;
mod in_order;
mod journal;
mod skim;
mod snapshot;
mod stored_history;
mod values;

pub(crate) use absorption::absorb;
pub(crate) use compaction::compact_if_due;
pub use error::StoreError;
pub(crate) use journal::{Header, Journal};
pub(crate) use snapshot::{remove_snapshots, snapshots};
pub(crate) use stored_history::StoredHistory;
