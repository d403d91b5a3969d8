//! Which working trees a session has seen. The change of each starts at its first sight.

use std::collections::BTreeSet;

use camino::{Utf8Path, Utf8PathBuf};
use cli_to_tools::{Access, Call};

use crate::facts::{Detail, TreeState};
use crate::guard::{Guard, Record, What};
use crate::matching::change::Outlook;
use crate::matching::topic;

impl<'a> Guard<'a> {
    /// Notes the trees that must be looked at before `calls` may change them.
    pub(in crate::guard) fn ask_for_sights(&self, calls: &[Call]) {
        self.unseen_trees(calls).iter().for_each(|root| self.situation.facts.look_at(root));
    }

    pub(in crate::guard) fn sightings(&self, calls: &[Call]) -> Vec<Record> {
        self.unseen_trees(calls).into_iter().map(|root| self.record(What::Seen(root))).collect()
    }

    fn unseen_trees(&self, calls: &[Call]) -> BTreeSet<Utf8PathBuf> {
        if !self.rules.has_any(topic::SIGHT) {
            return BTreeSet::new();
        }
        let roots = self.own_trees(calls).into_iter();
        roots
            .filter(|root| self.memory.state.seen.iter().all(|seen| seen != root))
            .map(Into::into)
            .collect()
    }

    /// The agent's tree, and the linked worktrees in which `calls` act.
    fn own_trees<'c>(&'c self, calls: &'c [Call]) -> BTreeSet<&'c Utf8Path> {
        let linked = self.linked_worktrees(calls).into_iter().map(|tree| tree.root);
        linked.chain([self.home_tree().root]).collect()
    }

    pub(super) fn trees_written_by<'c>(&'c self, calls: &'c [Call]) -> BTreeSet<&'c Utf8Path> {
        let writes = |call: &Call| call.effects.iter().any(|effect| effect.access != Access::Read);
        if calls.iter().any(writes) { self.own_trees(calls) } else { BTreeSet::new() }
    }

    /// A worktree that has been removed owes nothing.
    pub(super) fn trees_to_finish(&self) -> BTreeSet<&'a Utf8Path> {
        if !self.rules.has_any(topic::SIGHT) {
            return BTreeSet::new();
        }
        let seen = self.memory.state.seen.iter().filter(|root| self.situation.host.exists(root));
        seen.map(Utf8PathBuf::as_path).chain([self.home_tree().root]).collect()
    }

    /// The agent's tree as `calls` would leave it, if any rule looks at it.
    pub fn foretell(&self, calls: &[Call]) -> Option<(Utf8PathBuf, TreeState)> {
        let root = self.rules.has_any(topic::TREE).then(|| self.home_tree().root)?;
        let outlook = Outlook::of(root, Detail::All, self.situation).ok()?;
        Some((root.to_owned(), outlook.after(calls).state))
    }
}
