//! What becomes of a run when the working tree has changed while its line ran.
//!
//! Tests write caches and snapshots, and that must not void them. So a run stands for the new tree
//! if nothing else can have changed it after or beside the run.

use cli_to_tools::{Access, Child, Line};

use super::Guard;
use super::record::{CallLabel, Labelling, Phase};
use super::working_tree::WorkingTree;
use crate::rules::{Rule, Scope, role};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Drift {
    None,
    /// By what the line is known to write, up to its run.
    Explained,
    Unexplained,
}

impl Guard<'_> {
    /// Whether a tree has changed under some run of an unreported line.
    pub(super) fn has_drifted(&self, id: u64) -> bool {
        self.runs_awaiting(id).any(|(rule, labelling)| {
            let mut runs = labelling.labels.iter().filter(|own| own.is(role::FIRST));
            runs.any(|run| {
                let now = run.label.keys.first().map(|key| self.stamp(rule, key));
                now.is_some_and(|now| now.digest != run.label.stamp.digest)
            })
        })
    }

    pub(super) fn account_for_drift(
        &self,
        rule: &Rule,
        id: u64,
        line: &Line,
        labelling: &mut Labelling,
    ) {
        if rule.kind.files().is_none() {
            return;
        }
        // A change before a run and one after it may cancel out: `git stash; pytest; git stash pop`.
        let mut drift = if encloses_run(labelling) { Drift::Explained } else { Drift::None };
        for run in labelling.labels.iter_mut().filter(|own| own.is(role::FIRST)) {
            let Some(key) = run.label.keys.first() else { continue };
            let now = self.stamp(rule, key);
            if now.digest != run.label.stamp.digest {
                drift = drift.max(self.drift_under(rule, key, run, line));
                if self.is_own_doing(rule, key, run, id) {
                    run.label.stamp = now;
                }
            }
        }
        for change in labelling.labels.iter_mut().filter(|own| own.is(role::UNLESS)) {
            let took_place = match change.phase {
                Phase::Foreseen => drift >= Drift::Explained,
                Phase::Suspected => drift == Drift::Unexplained,
                _ => false,
            };
            change.phase = if took_place { Phase::Start } else { change.phase };
        }
    }

    /// Whether the changes can be put down to the line itself.
    fn is_own_doing(&self, rule: &Rule, key: &str, run: &CallLabel, id: u64) -> bool {
        let open = Scope::BOTH.map(|scope| self.memory.history(scope).calls.open(id));
        let only_adds_files = || {
            let tree = self.fingerprint(key).and_then(Result::ok).zip(rule.kind.files());
            tree.is_some_and(|(tree, files)| {
                tree.changed(files, run.label.stamp).iter().all(|own| own.is_new)
            })
        };
        // While a run goes on in the background, the user goes on editing too.
        open.iter()
            .flatten()
            .all(|call| !call.is_disturbed && (call.job.is_none() || only_adds_files()))
    }

    fn drift_under(&self, rule: &Rule, key: &str, run: &CallLabel, line: &Line) -> Drift {
        let changed = match (self.fingerprint(key), rule.kind.files()) {
            (Some(Ok(fingerprint)), Some(files)) => fingerprint.changed(files, run.label.stamp),
            _ => Vec::new(),
        };
        let effects = line.calls.iter().take(run.call + 1).flat_map(|call| &call.effects);
        let written: Vec<_> = effects.filter(|effect| effect.access != Access::Read).collect();
        let root = WorkingTree::split(key).0.unwrap_or("".into());
        let is_written = |path: &str| {
            written.iter().any(|effect| root.child(path).starts_with(&effect.path.text))
        };
        match !changed.is_empty() && changed.iter().all(|file| is_written(file.path)) {
            true => Drift::Explained,
            false => Drift::Unexplained,
        }
    }
}

/// Whether a run has known changes on both sides of it.
fn encloses_run(labelling: &Labelling) -> bool {
    let labels = labelling.labels.iter();
    let changes = labels.clone().filter(|own| own.phase == Phase::Foreseen && own.is(role::UNLESS));
    let (Some(first), Some(last)) = (changes.clone().next(), changes.clone().next_back()) else {
        return false;
    };
    labels
        .filter(|own| own.is(role::FIRST))
        .any(|run| first.call < run.call && run.call < last.call)
}
