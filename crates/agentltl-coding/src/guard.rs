//! The guard: rules, memory, facts and an event give a verdict and the records to keep.
//!
//! It changes nothing itself. [`Session`](crate::Session) keeps its records on disk, and
//! [`Conversation`](crate::Conversation) in memory.

mod act;
mod finish;
mod history;
mod judge;
mod memory;
mod message;
mod reading;
mod record;
mod settle;
mod verdict;

use camino::{Utf8Path, Utf8PathBuf};
use cli_to_tools::{Host, Place};

use crate::git::Git;
use crate::harness::Abilities;
use crate::rules::Rules;
use crate::secrets::Masker;
pub(crate) use act::{is_envelope, translate};
pub(crate) use history::History;
pub(crate) use memory::{Control, FileMemory, Memory};
pub(crate) use record::{Record, Stage, What};
pub use verdict::{Evidence, Verdict, Violation};

/// Where and when an event happens, and the ways to learn more.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub cwd: &'a Utf8Path,
    pub home: Option<&'a Utf8Path>,
    /// The folders that a rule's relative paths start from. The first is the project.
    pub roots: &'a [Utf8PathBuf],
    pub host: &'a dyn Host,
    pub git: &'a dyn Git,
    pub masker: &'a Masker,
    pub abilities: Abilities,
    /// Milliseconds since 1970.
    pub now: u64,
    /// A digest of the session's id.
    pub session: u64,
    /// False for a stored call, of which the content and the disk of that time are not known.
    pub live: bool,
}

impl<'a> Scene<'a> {
    pub fn place<'b>(&self, cwd: &'b Utf8Path) -> Place<'b>
    where
        'a: 'b,
    {
        Place { cwd, home: self.home, host: self.host }
    }

    pub fn record(&self, what: What) -> Record {
        Record { time: self.now, session: self.session, what }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Guard<'a> {
    pub rules: &'a Rules,
    pub memory: &'a Memory,
    pub scene: &'a Scene<'a>,
    /// Rule files that have never loaded in this session.
    pub broken: Option<&'a BrokenFiles>,
    /// The calls are of the past: they ran whatever the verdict.
    pub in_hindsight: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct BrokenFiles {
    pub paths: Vec<Utf8PathBuf>,
    pub errors: String,
}
