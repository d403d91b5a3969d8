//! What a repository holds that is not safely stored: uncommitted files, and commits on one ref.

use std::collections::BTreeMap;
use std::ops::Bound;

use camino::{Utf8Path, Utf8PathBuf};
use cli_to_tools::TextPath;

/// Some parts of a working tree. Paths are from its top, which is the empty path.
#[derive(Debug, Default)]
pub(crate) struct Work {
    /// The parts that were looked at.
    pub parts: Vec<String>,
    /// Sorted.
    pub tracked: Vec<Box<str>>,
    /// All that is not as it is committed. An untracked or ignored folder is one entry.
    pub uncommitted: BTreeMap<String, Status>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Status {
    Changed(Changes),
    /// Git has been told not to look at it. This is the id of what is staged.
    Unchecked(String),
    Submodule,
    Untracked,
    Ignored,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Changes {
    pub is_staged: bool,
    pub is_unstaged: bool,
    /// The ids of the committed and the staged content; empty where there is none.
    pub head: String,
    pub index: String,
}

/// Some commits that a call would let go of.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Release {
    pub root: Utf8PathBuf,
    pub what: Released,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Released {
    /// What `tips` lead to, once the `dropped` branches are gone. `kept` are revisions that stay.
    Commits { tips: Vec<String>, dropped: Vec<String>, kept: Vec<String> },
    /// One entry of the stash, or all.
    Stash(Option<String>),
    /// All the commits that no remote has.
    Repository,
}

/// Commits, or entries of the stash, whose content no other commit has.
#[derive(Debug, Default)]
pub(crate) struct Orphans {
    /// The newest first.
    pub subjects: Vec<String>,
    /// The paths and ids of that content.
    pub files: Vec<(String, String)>,
}

impl Work {
    pub fn covers(&self, path: &str) -> bool {
        self.parts.iter().any(|part| lies_in(path, part))
    }

    /// Whether a tracked file is at the path or below it.
    pub fn tracks(&self, path: &str) -> bool {
        let first_from = |start: &str| {
            self.tracked.get(self.tracked.partition_point(|tracked| **tracked < *start))
        };
        let starts = [path, &format!("{path}/")];
        starts.into_iter().filter_map(first_from).any(|tracked| lies_in(tracked, path))
    }

    pub fn ignores(&self, path: &str) -> bool {
        let folders = path.match_indices('/').map(|(end, _)| &path[..end]);
        folders.chain([path]).any(|own| self.uncommitted.get(own) == Some(&Status::Ignored))
    }

    pub fn at_or_below<'w>(&'w self, top: &'w str) -> impl Iterator<Item = (&'w str, &'w Status)> {
        let from = self.uncommitted.range::<str, _>((Bound::Included(top), Bound::Unbounded));
        let entries = from.map(|(path, status)| (path.as_str(), status));
        let near = entries.take_while(move |(path, _)| path.starts_with(top));
        near.filter(move |(path, _)| lies_in(path, top))
    }
}

/// A path in the tree at `root`, as git writes it.
pub(crate) fn from_top(root: &Utf8Path, path: &Utf8Path) -> String {
    let rest = TextPath::new(path).relative_to(root).unwrap_or(path.as_str());
    rest.replace(std::path::MAIN_SEPARATOR, "/")
}

fn lies_in(path: &str, top: &str) -> bool {
    top.is_empty()
        || path.strip_prefix(top).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}
