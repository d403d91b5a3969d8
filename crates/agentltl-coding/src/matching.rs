//! Targets, and whether a call fits one.
//!
//! A [`Target`] is plain data, read once from a rule file. Much of a call is only known when it
//! runs, so the answer is no yes or no but a `Fit`, and whoever asks decides which way doubt falls.
//! A call that acts on several things is judged for each of them in turn, so that an exception for
//! one file does not excuse the others.

pub mod change;
mod check;
pub(crate) mod clue;
mod command;
mod compare;
mod derived;
mod exception;
mod excerpt;
mod fit;
mod focus;
mod folders;
mod globs;
mod key;
pub(crate) mod loss;
mod masked;
mod naming;
mod operand;
mod path_glob;
mod permission;
mod read;
mod regex;
mod selection;
mod shorthand;
mod situation;
mod spelling;
mod subject;
mod target;
pub mod topic;
mod when;
mod whole_line;

pub use crate::calls::tools::kind_of_name;
pub use command::CommandPattern;
pub(crate) use command::wrappers;
pub use exception::LastDay;
pub(crate) use fit::{Fit, Found};
pub(crate) use folders::{FolderContents, VENDORED};
pub use globs::Globs;
pub use key::{Derived, Key};
pub use loss::Worth;
pub use read::KEYS;
pub(crate) use read::{Vocabulary, read_globs};
pub use regex::Regex;
pub(crate) use situation::{Situation, Tense};
pub(crate) use subject::Subject;
pub use target::{Certainty, Check, Selector, Target};
pub use when::Condition;
