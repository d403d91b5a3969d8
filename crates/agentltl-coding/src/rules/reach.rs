//! The part of a project in which a rule holds.
//!
//! Folders are named from the project's root, so a rule is the same in every worktree.

use camino::{Utf8Path, Utf8PathBuf};
use cli_to_tools::Child;
use serde::{Deserialize, Serialize};

use crate::facts::FileFilter;

/// The folder of a rule file that lies below the root of its project.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Folder {
    /// Its path from the root.
    pub path: Utf8PathBuf,
    /// The start of that path, if it is a submodule or another repository.
    pub repository: Option<Utf8PathBuf>,
}

/// The default is everywhere.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Reach {
    /// The folder of its file, if that is a nested one.
    pub folder: Option<Folder>,
    /// The folders whose trusted files have replaced or disabled it.
    pub waived_in: Vec<Utf8PathBuf>,
    /// What its `since: changes` said before it was limited to these.
    pub written_files: Option<FileFilter>,
}

impl Folder {
    /// Its path from the top of the working tree that holds it.
    pub(crate) fn in_its_tree(&self) -> &Utf8Path {
        let below = |top| self.path.strip_prefix(top).ok();
        self.repository.as_ref().and_then(below).unwrap_or(&self.path)
    }

    /// Where it is in each of the project's worktrees.
    pub(crate) fn under(&self, roots: &[Utf8PathBuf]) -> Vec<Utf8PathBuf> {
        roots.iter().map(|root| root.child(&self.path)).collect()
    }
}

impl Reach {
    pub fn is_everywhere(&self) -> bool {
        self.folder.is_none() && self.waived_in.is_empty()
    }

    /// Whether the rule comes from a file above `inner`, and still holds there.
    pub fn comes_down_to(&self, inner: &Folder) -> bool {
        let is_above = |own: &Folder| own.path != inner.path && inner.path.starts_with(&own.path);
        self.folder.as_ref().is_none_or(is_above)
            && !self.waived_in.iter().any(|waived| inner.path.starts_with(waived))
    }
}
