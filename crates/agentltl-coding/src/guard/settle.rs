//! After a call: what its status, its output and the tree say of how it went.

use agentltl_core::Action;
use cli_to_tools::{Access, Ending, Line, NoHost, Proof};

use super::history::Queued;
use super::reading::{Reader, Tree, candidates};
use super::record::{Phase, Reading, Stage};
use super::{Guard, Record, Scene, What};
use crate::git::NoGit;
use crate::harness::{Outcome, Status, ToolUse};
use crate::rules::rule::role;
use crate::rules::{Rule, Rules, Scope};

impl Guard<'_> {
    /// For a call that the guard did not see start, the record of that start. Apply it before
    /// [`Self::after`].
    pub fn unannounced(&self, tool_use: &ToolUse, outcome: &Outcome) -> Option<Record> {
        let (id, history) = (self.id_of(tool_use), &self.memory.session);
        let last = self.memory.control.rulings.iter().rfind(|ruled| ruled.id == id);
        let refused = last.is_some_and(|ruled| ruled.action > Action::Ask);
        let known = history.is_open(id) || history.has_ended(id) || refused;
        (!known && outcome.status != Status::NotRun && !tool_use.calls.is_empty()).then(|| {
            let examined = self.examine(tool_use, None);
            self.attempt(tool_use, Stage::Started, examined.line, examined.readings, None)
        })
    }

    pub fn after(&self, tool_use: &ToolUse, outcome: &Outcome) -> Option<Record> {
        let id = self.id_of(tool_use);
        if !self.memory.session.is_open(id) {
            return None;
        }
        let scopes = [Scope::Session, Scope::Project].into_iter();
        let pending: Vec<(Scope, &Queued)> = scopes
            .filter_map(|scope| Some((scope, self.memory.history(scope).pending(id)?)))
            .collect();
        let line = pending.iter().find_map(|(_, queued)| queued.line.as_deref());
        let line: Line = line.and_then(|json| serde_json::from_str(json).ok()).unwrap_or_default();
        let ended =
            |succeeded| Some(Ending::Ended { succeeded, proofs: line.proofs(&outcome.output) });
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
            for (scope, queued) in &pending {
                for reading in queued.readings.iter().filter(|reading| reading.has(role::FIRST)) {
                    let rule = self.rules.signed(reading.rule, *scope);
                    let mut newer = rule
                        .and_then(|rule| self.revise(rule, reading, queued.disturbed, &line))
                        .unwrap_or_else(|| reading.clone());
                    newer.let_failures_stand(proofs, &line);
                    revised.extend((newer != *reading).then_some(newer));
                }
            }
        }
        Some(self.scene.record(What::End { id, ending, revised }))
    }

    /// If the tree has changed during the line, a run stands for the new tree only if nothing can
    /// have changed it after or beside that run.
    fn revise(
        &self,
        rule: &Rule,
        reading: &Reading,
        disturbed: bool,
        line: &Line,
    ) -> Option<Reading> {
        let files = rule.kind.files()?;
        let mut revised = reading.clone();
        // A change before a run and one after it may cancel out: `git stash; pytest; git stash pop`.
        let places = |wanted: &dyn Fn(Phase, u16) -> bool| -> Vec<usize> {
            reading
                .labels
                .iter()
                .filter(|(_, phase, label)| wanted(*phase, label.id))
                .map(|(index, ..)| *index)
                .collect()
        };
        let known = places(&|phase, id| phase == Phase::Foreseen && id == role::UNLESS);
        let is_enclosed = |run: &usize| {
            known.first().is_some_and(|first| first < run)
                && known.last().is_some_and(|last| last > run)
        };
        let (mut changed, mut unexplained) =
            (places(&|_, id| id == role::FIRST).iter().any(is_enclosed), false);
        for (index, _, label) in
            revised.labels.iter_mut().filter(|(.., label)| label.id == role::FIRST)
        {
            let Some(key) = label.keys.first() else { continue };
            let (before, after) = (label.stamp, self.stamp_of(rule, key));
            if before.digest == after.digest {
                continue;
            }
            changed = true;
            let root = Tree::split(key).0?;
            let effects = line.calls.iter().take(*index + 1).flat_map(|call| &call.effects);
            let written: Vec<_> = effects.filter(|effect| effect.access != Access::Read).collect();
            let names = self.scene.git.changed(root, files, before);
            let explained =
                |name: &String| written.iter().any(|e| root.join(name).starts_with(&e.path.text));
            unexplained |= names.is_empty() || !names.iter().all(|(name, _)| explained(name));
            if !disturbed {
                label.stamp = after;
            }
        }
        for (_, phase, label) in &mut revised.labels {
            if label.id == role::UNLESS
                && (*phase == Phase::Foreseen || *phase == Phase::Suspected && unexplained)
            {
                *phase = Phase::Start;
            }
        }
        changed.then_some(revised)
    }
}

impl Reading {
    /// On one line, only a rerun of the same command makes up for a failure: `pytest; npm test`
    /// has not passed because its second half has.
    fn let_failures_stand(&mut self, proofs: &[(usize, Proof)], line: &Line) {
        let same = |a: usize, b: usize| {
            line.calls
                .get(a)
                .zip(line.calls.get(b))
                .is_some_and(|(a, b)| (&a.args, &a.cwd, &a.tool) == (&b.args, &b.cwd, &b.tool))
        };
        let stands = |(failed, proof): &&(usize, Proof)| {
            *proof == Proof::Failed
                && !proofs.iter().any(|(later, proof)| {
                    later > failed && *proof == Proof::Passed && same(*failed, *later)
                })
        };
        for (failed, _) in proofs.iter().filter(stands).filter(|_| self.flow.is_none()) {
            let cancels = self.labels.iter().filter(|(index, phase, label)| {
                (index, *phase, label.id) == (failed, Phase::Failed, role::UNLESS)
            });
            let keys: Vec<String> = cancels.flat_map(|(.., label)| label.keys.clone()).collect();
            for (_, phase, label) in
                self.labels.iter_mut().filter(|(.., label)| label.id == role::FIRST)
            {
                label.keys.retain(|key| *phase != Phase::Succeeded || !keys.contains(key));
            }
        }
    }
}

impl Record {
    /// Adds to a stored call what rules that came later make of it.
    pub fn reread(&mut self, rules: &Rules, scope: Scope, scene: &Scene) {
        let What::Call(attempt) = &mut self.what else { return };
        if attempt.stage == Stage::Refused {
            return;
        }
        let scene = Scene { cwd: &attempt.cwd, host: &NoHost, git: &NoGit, live: false, ..*scene };
        let masker = scene.masker.for_line(&attempt.line);
        let reader = Reader { line: &attempt.line, scene: &scene, masker: &masker };
        for rule in candidates(rules, &attempt.line)
            .into_iter()
            .filter(|rule| rule.needs_history() && rule.scope == scope)
        {
            if attempt.readings.iter().all(|reading| reading.rule != rule.signature) {
                attempt.readings.push(reader.read(rule));
            }
        }
    }
}
