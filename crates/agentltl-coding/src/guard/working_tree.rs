//! The working tree that a call runs in. Each counts for itself, so it is one more bound value.

use agentltl_core::Stamp;
use camino::Utf8Path;
use cli_to_tools::{Child, git_root};

use crate::facts::Fingerprint;
use crate::matching::Situation;
use crate::rules::Rule;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct WorkingTree<'a> {
    pub root: &'a Utf8Path,
    /// It has a fingerprint. Otherwise known writes count as its changes.
    pub is_watched: bool,
}

impl<'a> WorkingTree<'a> {
    pub fn of(folder: &'a Utf8Path, situation: &Situation<'a>) -> Self {
        let is_watched =
            situation.facts.watches_trees() && git_root(situation.host, folder).is_some();
        Self { root: situation.tree_at(folder), is_watched }
    }

    /// The key for a rule's other bound `values` in this tree.
    pub fn key(self, values: &str) -> String {
        format!("{}\n{values}", self.root)
    }

    /// The root and the other values in a key.
    pub fn split(key: &str) -> (Option<&Utf8Path>, &str) {
        key.rsplit_once('\n').map_or((None, key), |(root, values)| (Some(root.into()), values))
    }
}

pub(super) fn is_linked_worktree(root: &Utf8Path, situation: &Situation) -> bool {
    situation.host.read(&root.child(".git")).is_some_and(|link| link.contains("/worktrees/"))
}

impl<'a> super::Guard<'a> {
    /// The fingerprint of the tree in a key, or why it is missing. `None` if that has none.
    pub(super) fn fingerprint(&self, key: &str) -> Option<Result<&'a Fingerprint, String>> {
        let tree = WorkingTree::of(WorkingTree::split(key).0?, self.situation);
        let fingerprint = || self.situation.facts.tree(tree.root).map_err(|why| why.to_string());
        tree.is_watched.then(fingerprint)
    }

    /// Whether the rule has an earlier state of some tree to compare with. A push with no run
    /// before it is refused whatever the tree holds, so git is spared.
    pub(super) fn compares_trees(&self, rule: &Rule) -> bool {
        rule.kind.files().is_some()
            && self.memory.history(rule.scope).state_of(rule, None).entries() > 0
    }

    /// Notes that the fingerprint of the tree in a key will be needed.
    pub(super) fn ask_for_tree(&self, key: &str) {
        self.fingerprint(key);
    }

    /// The state of the rule's files in the tree of a key.
    pub(super) fn stamp(&self, rule: &Rule, key: &str) -> Stamp {
        match rule.kind.files().and_then(|files| Some((files, self.fingerprint(key)?))) {
            None => Stamp::default(),
            Some((files, Ok(fingerprint))) => fingerprint.stamp(files),
            // A tree that cannot be read equals no earlier one.
            Some((_, Err(_))) => Stamp { digest: self.now, serial: 0 },
        }
    }
}
