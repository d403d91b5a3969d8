//! A session's first sight of a working tree: its commit, and the files that differed from that.
//!
//! Of those files only keyed digests are kept, one for each line. That is enough to tell which
//! lines are new later on, and git has the rest.

use std::cell::RefCell;
use std::collections::BTreeMap;

use camino::Utf8Path;
use serde::{Deserialize, Serialize};

use super::commits::{self, LogEntry};
use super::files::{self, Reader, Seen};
use crate::clock::now;
use crate::digest::name_of;
use crate::disk;
use crate::git::Machine;
use crate::git::process::{Git, GitError};
use crate::git::status::{self, Listed};

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Sight {
    pub time: u64,
    /// False while git has not answered. A later event then goes by the files' times.
    is_taken: bool,
    pub head: Option<String>,
    /// The reflog's latest entry.
    pub log_end: Option<LogEntry>,
    pub files: BTreeMap<String, Seen>,
    /// The folder is no repository, and has too many files to look at.
    pub is_partial: bool,
}

/// Where first sights are kept.
#[derive(Clone, Copy)]
pub(crate) enum Sights<'a> {
    Folder(&'a Utf8Path),
    Memory(&'a RefCell<BTreeMap<String, Vec<u8>>>),
}

impl Sights<'_> {
    /// How the names of their files begin. The number is that of the layout.
    pub const PREFIX: &'static str = "sight-1-";

    fn name(root: &Utf8Path) -> String {
        format!("{}{}", Self::PREFIX, name_of(root.as_str().as_bytes()))
    }

    fn read(self, root: &Utf8Path) -> Option<Sight> {
        match self {
            Self::Folder(folder) => {
                postcard::from_bytes(&std::fs::read(folder.join(Self::name(root))).ok()?).ok()
            }
            Self::Memory(all) => postcard::from_bytes(all.borrow().get(root.as_str())?).ok(),
        }
    }

    fn write(self, root: &Utf8Path, sight: &Sight) -> Result<(), GitError> {
        let bytes = postcard::to_stdvec(sight).map_err(std::io::Error::other)?;
        match self {
            Self::Folder(folder) => {
                disk::write_whole(&folder.join(Self::name(root)), &bytes).map_err(GitError::Unkept)
            }
            Self::Memory(all) => Ok(_ = all.borrow_mut().insert(root.to_string(), bytes)),
        }
    }
}

/// A failure is reported when a rule needs the sight.
pub(in crate::git) fn take_first_sight(git: Git, machine: Machine) {
    let _ = first_sight(git, machine);
}

/// The sight, and git's list of uncommitted files if it has only now been taken.
pub(super) fn first_sight(git: Git, machine: Machine) -> Result<(Sight, Option<Listed>), GitError> {
    let attempted = match machine.sights.read(git.root) {
        Some(sight) if sight.is_taken => return Ok((sight, None)),
        attempted => attempted.map(|sight| sight.time),
    };
    let mut sight = Sight { time: attempted.unwrap_or_else(now), ..Sight::default() };
    match look(git, machine, &mut sight, attempted) {
        Ok(listed) => machine.sights.write(git.root, &sight).map(|()| (sight, listed)),
        Err(error) => {
            // Another hook may have had more luck meanwhile.
            if machine.sights.read(git.root).is_none() {
                machine.sights.write(git.root, &Sight { time: sight.time, ..Sight::default() })?;
            }
            Err(error)
        }
    }
}

/// Files that were written after the first `attempt` are not the user's.
fn look(
    git: Git,
    machine: Machine,
    sight: &mut Sight,
    attempt: Option<u64>,
) -> Result<Option<Listed>, GitError> {
    let (paths, listed) = if machine.is_repository(git.root) {
        let log = commits::start_log(git, 1)?;
        let listed = status::list(git, machine.own_paths)?;
        sight.log_end = commits::read_log(log)?.into_iter().next();
        sight.head.clone_from(&listed.head);
        (listed.entries.iter().map(|entry| entry.path.clone()).collect(), Some(listed))
    } else {
        let paths = files::walk(git, machine.own_paths);
        sight.is_partial = paths.is_none();
        (paths.unwrap_or_default(), None)
    };
    let mut reader = Reader::new(git, machine.masker);
    for path in paths {
        if attempt.is_none_or(|time| !reader.is_newer(&path, time)) {
            sight.files.insert(path.clone(), reader.remember(&path));
        }
    }
    sight.is_taken = true;
    Ok(listed)
}
