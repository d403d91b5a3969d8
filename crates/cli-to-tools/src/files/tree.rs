//! The working tree in which a command runs, and its branch.

use super::Files;
use crate::field::Field;
use crate::repository::{Repository, git_root};

impl<'s> Files<'s> {
    pub fn repository(self) -> Option<Repository> {
        Repository::find(self.host(), self.local_cwd()?)
    }

    /// The root of the working tree, or else the working directory as far as it is known.
    pub fn worktree(self) -> &'s str {
        let root = self.local_cwd().and_then(|cwd| git_root(self.host(), cwd));
        root.map_or(&self.state.cwd.text, |root| root.as_str())
    }

    /// The branch that the line has checked out in this working tree.
    pub fn switched_branch(self) -> Option<&'s Field> {
        let switch = self.state.branch.as_ref()?;
        (switch.root == self.state.cwd.text || switch.root == self.worktree())
            .then_some(&switch.current)
    }

    pub fn current_branch(self) -> Field {
        let on_disk = || self.repository()?.branch(self.host()).map(Field::known);
        self.switched_branch().cloned().or_else(on_disk).unwrap_or_else(|| Field::any("HEAD"))
    }
}
