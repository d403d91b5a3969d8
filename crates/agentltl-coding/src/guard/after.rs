//! After a call: what its status, its output and the tree say of how it went.

use agentltl_core::Action;
use cli_to_tools::{Access, Ending, Line, Proof};

use super::labelled::LabelledLine;
use super::record::{CallLabel, Labelling, Phase, Stage};
use super::working_tree::WorkingTree;
use super::{Guard, Record, What};
use crate::harness::{Outcome, Status, ToolUse};
use crate::rules::{Rule, Scope, role};

/// How the tree has changed while a line ran.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum TreeDrift {
    None,
    /// By what the line is known to write, up to its run.
    Explained,
    Unexplained,
}

impl<'a> Guard<'a> {
    /// Notes the fingerprints that [`Self::after`] will need. If the guard did not see the call
    /// start, it is labelled now, for [`Self::late_start`].
    pub fn ask_ahead_of_report(
        &self,
        tool_use: &ToolUse,
        outcome: &Outcome,
    ) -> Option<LabelledLine> {
        if self.is_unannounced(tool_use, outcome) {
            let labelled = self.label(tool_use);
            self.ask_for_stamps(&labelled);
            return Some(labelled);
        }
        let has_ended =
            matches!(outcome.status, Status::Succeeded | Status::Failed | Status::Unknown);
        for (rule, labelling) in self.runs_awaiting(self.id_of(tool_use)) {
            let runs = labelling.labels.iter().filter(|own| own.is(role::FIRST));
            let keys = runs.flat_map(|run| run.label.keys.first());
            keys.filter(|_| has_ended && rule.kind.files().is_some())
                .for_each(|key| self.ask_for_tree(key));
        }
        None
    }

    fn is_unannounced(&self, tool_use: &ToolUse, outcome: &Outcome) -> bool {
        let (id, calls) = (self.id_of(tool_use), &self.memory.session.calls);
        let last = self.memory.state.interventions.iter().rfind(|past| past.id == id);
        let was_refused = last.is_some_and(|past| past.action > Action::Ask);
        let is_known = calls.open(id).is_some() || calls.has_ended(id) || was_refused;
        !is_known && outcome.status != Status::NotRun && !tool_use.calls.is_empty()
    }

    /// The record of a start that the guard did not see. Apply it before [`Self::after`].
    pub fn late_start(
        &self,
        tool_use: &ToolUse,
        outcome: &Outcome,
        line: &LabelledLine,
    ) -> Option<Record> {
        self.is_unannounced(tool_use, outcome).then(|| {
            let stamped = self.findings(line).map(|(rule, own)| (rule, self.stamped(rule, own)));
            self.attempt(tool_use, line, Stage::Started, stamped.collect(), None)
        })
    }

    pub fn after(&self, tool_use: &ToolUse, outcome: &Outcome) -> Option<Record> {
        let id = self.id_of(tool_use);
        let line = self.memory.session.calls.open(id)?.line();
        let ended = |succeeded| {
            Some(Ending::Ended {
                succeeded,
                proofs: line.proofs_with(self.rules.specs(), &outcome.output),
            })
        };
        let ending = match outcome.status {
            Status::Succeeded => ended(Some(true)),
            Status::Failed => ended(Some(false)),
            Status::Unknown => ended(None),
            Status::Interrupted => Some(Ending::Interrupted),
            Status::Running => Some(Ending::Open),
            Status::NotRun => None,
        };
        let mut revised = Vec::new();
        if let Some(Ending::Ended { proofs, .. }) = &ending {
            for (rule, labelling) in self.runs_awaiting(id) {
                let mut newer = labelling.clone();
                self.account_for_changes(rule, id, &line, &mut newer);
                let_failures_stand(&mut newer, proofs, &line);
                revised.extend((newer != *labelling).then_some(newer));
            }
        }
        Some(self.record(What::End { id, ending, revised }))
    }

    /// The rules for which an unreported line holds a `first`, each with its labels.
    fn runs_awaiting(&self, id: u64) -> impl Iterator<Item = (&'a Rule, &'a Labelling)> {
        let (rules, memory) = (self.rules, self.memory);
        Scope::BOTH.into_iter().flat_map(move |scope| {
            let runs = memory.history(scope).awaiting(id).filter(|own| own.has(role::FIRST));
            runs.filter_map(move |own| Some((rules.signed(own.rule, scope)?, own)))
        })
    }

    /// If the tree has changed during the line, a run stands for the new tree only if nothing can
    /// have changed it after or beside that run.
    fn account_for_changes(&self, rule: &Rule, id: u64, line: &Line, labelling: &mut Labelling) {
        if rule.kind.files().is_none() {
            return;
        }
        let open = self.memory.history(rule.scope).calls.open(id);
        let ran_alone = open.is_some_and(|call| !call.is_disturbed);
        // A change before a run and one after it may cancel out: `git stash; pytest; git stash pop`.
        let mut drift =
            if encloses_run(labelling) { TreeDrift::Explained } else { TreeDrift::None };
        for run in labelling.labels.iter_mut().filter(|own| own.is(role::FIRST)) {
            let Some(key) = run.label.keys.first() else { continue };
            let now = self.stamp(rule, key);
            if now.digest != run.label.stamp.digest {
                drift = drift.max(self.drift_during(rule, key, run, line));
                run.label.stamp = if ran_alone { now } else { run.label.stamp };
            }
        }
        for change in labelling.labels.iter_mut().filter(|own| own.is(role::UNLESS)) {
            let took_place = match change.phase {
                Phase::Foreseen => drift >= TreeDrift::Explained,
                Phase::Suspected => drift == TreeDrift::Unexplained,
                _ => false,
            };
            change.phase = if took_place { Phase::Start } else { change.phase };
        }
    }

    fn drift_during(&self, rule: &Rule, key: &str, run: &CallLabel, line: &Line) -> TreeDrift {
        let changed = match (self.fingerprint(key), rule.kind.files()) {
            (Some(Ok(fingerprint)), Some(files)) => fingerprint.changed(files, run.label.stamp),
            _ => Vec::new(),
        };
        let effects = line.calls.iter().take(run.call + 1).flat_map(|call| &call.effects);
        let written: Vec<_> = effects.filter(|effect| effect.access != Access::Read).collect();
        let root = WorkingTree::split(key).0.unwrap_or("".into());
        let is_written = |(name, _): &(String, u64)| {
            written.iter().any(|effect| root.join(name).starts_with(&effect.path.text))
        };
        match !changed.is_empty() && changed.iter().all(is_written) {
            true => TreeDrift::Explained,
            false => TreeDrift::Unexplained,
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

/// On one line, only a rerun of the same command makes up for a failure: `pytest; npm test` has
/// not passed because its second half has.
fn let_failures_stand(labelling: &mut Labelling, proofs: &[(usize, Proof)], line: &Line) {
    // The proofs speak of the calls of the main flow.
    if labelling.flow.is_some() {
        return;
    }
    let command = |index: usize| line.calls.get(index).map(|own| (&own.tool, &own.args, &own.cwd));
    let is_made_up_for = |failed: usize| {
        let reruns =
            proofs.iter().filter(|(at, _)| *at > failed && command(*at) == command(failed));
        reruns.into_iter().any(|(_, proof)| *proof == Proof::Passed)
    };
    let failures =
        proofs.iter().filter(|(at, proof)| *proof == Proof::Failed && !is_made_up_for(*at));
    for (failed, _) in failures {
        let cancels = (labelling.labels.iter()).filter(|own| {
            own.call == *failed && own.phase == Phase::Failed && own.is(role::UNLESS)
        });
        let keys: Vec<String> = cancels.flat_map(|own| own.label.keys.clone()).collect();
        let passes = (labelling.labels.iter_mut())
            .filter(|own| own.phase == Phase::Succeeded && own.is(role::FIRST));
        passes.for_each(|pass| pass.label.keys.retain(|key| !keys.contains(key)));
    }
}
