//! The change to a working tree, as rules see it.
//!
//! Git says how the tree is now. A line is judged before it runs, so its writes and its git
//! commands are played on a copy of that: an `Outlook`. Each changed file then becomes a call
//! with arguments, which targets fit like any other.

mod arguments;
mod delta;
mod moves;
mod outlook;
mod staging;
mod substitute;
mod writes;

pub use arguments::ARGUMENTS;
pub(super) use arguments::{FILES, committed_files, fit_changed};
pub(crate) use arguments::{Shown, as_call, as_write, looks_at};
pub(crate) use delta::{ChangedLine, Delta};
pub(crate) use outlook::{Outlook, Side};
pub(crate) use staging::COMMIT;
pub(super) use staging::Pathspecs;
pub(super) use substitute::{Script, posix_pattern};
