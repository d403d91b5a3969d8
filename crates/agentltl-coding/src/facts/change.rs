//! What a session has done to a working tree: each file that it may have changed, in every version
//! that tells the agent's work from the user's and from other people's commits.

use std::collections::BTreeMap;

use camino::Utf8PathBuf;

use super::version::Version;

/// How much has to be known of a tree. Each includes those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Detail {
    /// Which files are uncommitted, and which of them staged.
    Names,
    /// The lines of the files that have changed since the session's first sight of the tree.
    Changed,
    /// Also those of the files that the user had left uncommitted.
    #[default]
    All,
}

/// A file that is not listed is committed as it is, and the session has not touched it.
#[derive(Clone, Debug, Default)]
pub(crate) struct TreeState {
    pub detail: Detail,
    /// By path from the top of the tree.
    pub files: BTreeMap<String, FileState>,
    /// Some commit of the first sight is no longer part of what is checked out.
    pub has_diverged: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct FileState {
    /// At the session's first sight.
    pub first: Version,
    /// In the last commit that the first sight shares with what is checked out.
    pub fork: Version,
    /// What the session's own commits have done to it, oldest first.
    pub commits: Vec<Revision>,
    /// In the commit that is checked out.
    pub head: Version,
    /// In the commit that is being merged or picked.
    pub merging: Option<Version>,
    pub staged: Version,
    /// On the disk.
    pub now: Version,
    pub is_untracked: bool,
}

/// What one commit does to one file.
#[derive(Clone, Debug)]
pub(crate) struct Revision {
    pub parents: Vec<Version>,
    pub result: Version,
    pub is_pushed: bool,
}

/// Some commits of a working tree, for the files that they touch.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Commits {
    /// The one that is checked out.
    Last(Utf8PathBuf),
    /// Those of its branch, which the main branch lacks.
    Branch(Utf8PathBuf),
}

impl FileState {
    /// A file that has always been so.
    pub fn settled(version: Version) -> Self {
        Self::between(version.clone(), version)
    }

    /// A committed file with one staged change.
    pub fn between(old: Version, new: Version) -> Self {
        Self {
            is_untracked: !old.exists() && !new.exists(),
            first: old.clone(),
            fork: old.clone(),
            head: old,
            staged: new.clone(),
            now: new,
            ..Self::default()
        }
    }

    /// What committing this version would do.
    pub fn revision(&self, result: &Version) -> Revision {
        let parents = [&self.head].into_iter().chain(&self.merging).cloned().collect();
        Revision { parents, result: result.clone(), is_pushed: false }
    }
}

impl Revision {
    /// A merge that takes one side as it is does nothing of its own.
    pub fn is_empty(&self) -> bool {
        self.parents.contains(&self.result)
    }
}
