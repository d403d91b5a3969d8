//! The start of a turn: the user's message, and the state of the working trees.

use std::collections::BTreeSet;

use agentltl_core::{Action, Label};
use camino::Utf8Path;
use cli_to_tools::{Access, Call, Child, TreeChange};

use super::working_tree::{WorkingTree, is_linked_worktree};
use super::{Guard, Record, What};
use crate::matching::topic;
use crate::rules::{Rule, role};

impl<'a> Guard<'a> {
    /// Notes the fingerprint that [`Self::baselines`] will need once a new turn has begun.
    pub fn ask_ahead_of_turn(&self) {
        self.ask_for_sights(&[]);
        if !self.rules.about([topic::BASELINE]).is_empty() {
            self.ask_for_tree(&self.home_tree().key(""));
            let rules = self.rules.about([topic::BASELINE]);
            rules
                .iter()
                .flat_map(|rule| self.submodule_of(rule))
                .for_each(|key| self.ask_for_tree(&key));
        }
    }

    /// A person has written. Returns the code if the message approves a call.
    pub fn prompt(&self, text: &str) -> (Option<String>, Vec<Record>) {
        let mut records = Vec::new();
        if self.memory.state.escalation.stopped_by().is_some() {
            let mut escalation = self.memory.state.escalation.clone();
            escalation.resume();
            records.push(self.record(What::Modes(escalation)));
        }
        let code = self.question_approved_by(text);
        // An approval goes on with the turn that asked for it, and with what that turn owes.
        records.push(self.record(match code.clone() {
            Some(code) => What::Approved { code, in_terminal: false },
            None => What::Turn,
        }));
        (code, records)
    }

    fn question_approved_by(&self, message: &str) -> Option<String> {
        let mut words = message.trim().trim_matches(['`', '"', '.']).split_whitespace();
        let (Some(verb), Some(code), None) = (words.next(), words.next(), words.next()) else {
            return None;
        };
        let mut past = self.memory.state.interventions.iter();
        let named = past.rfind(|past| past.code.eq_ignore_ascii_case(code))?;
        (verb.eq_ignore_ascii_case("approve") && named.action == Action::Ask)
            .then(|| named.code.clone())
    }

    pub(super) fn ask_for_baselines(&self, calls: &[Call]) {
        self.ask_for_sights(calls);
        self.missing_baselines(calls).iter().for_each(|(_, key)| self.ask_for_tree(key));
    }

    /// Notes the state of the working tree for the rules that compare with the start of the turn,
    /// and that of any linked worktree in which `calls` may change files.
    pub fn baselines(&self, calls: &[Call]) -> Vec<Record> {
        let baseline = |(rule, key): (&Rule, String)| {
            let label =
                Label { stamp: self.stamp(rule, &key), keys: vec![key], ..Label::new(role::TURN) };
            self.record(What::Baseline { rule: rule.signature, label })
        };
        self.missing_baselines(calls)
            .into_iter()
            .map(baseline)
            .chain(self.sightings(calls))
            .collect()
    }

    /// The rules and the keys of the trees whose state in this turn is not known yet.
    fn missing_baselines(&self, calls: &[Call]) -> Vec<(&'a Rule, String)> {
        let rules = self.rules.about([topic::BASELINE]);
        if rules.is_empty() {
            return Vec::new();
        }
        let trees = self.linked_worktrees(calls).into_iter().chain([self.home_tree()]);
        let keys: BTreeSet<String> = trees.map(|tree| tree.key("")).collect();
        let mut missing = Vec::new();
        for rule in rules {
            let history = self.memory.history(rule.scope);
            if history.trouble_for(rule).is_none() {
                let own = self.submodule_of(rule).map(|key| BTreeSet::from([key]));
                let unseen = own
                    .as_ref()
                    .unwrap_or(&keys)
                    .iter()
                    .filter(|key| !history.baselines(rule).contains(key));
                missing.extend(unseen.map(|key| (rule, key.clone())));
            }
        }
        missing
    }

    /// The key of the submodule that a rule's file lies in. Its files are in no other tree.
    fn submodule_of(&self, rule: &Rule) -> Option<String> {
        let root = self.situation.roots.first()?.child(rule.folder()?.repository.as_ref()?);
        Some(WorkingTree::of(&root, self.situation).key(""))
    }

    pub(super) fn linked_worktrees<'c>(&'c self, calls: &'c [Call]) -> Vec<WorkingTree<'c>> {
        let effects = calls.iter().flat_map(|call| &call.effects);
        let written = effects.filter(|effect| effect.access != Access::Read);
        let mut written: Vec<&str> = written.map(|effect| effect.path.text.as_str()).collect();
        // One file stands for its neighbours, which spares taking thousands of paths apart.
        written.dedup_by_key(|path| path.rsplit_once('/').map_or(*path, |(folder, _)| folder));
        let acting = calls.iter().filter(|call| call.tree != TreeChange::ReadOnly);
        let folders: BTreeSet<&Utf8Path> = (written.into_iter())
            .filter_map(|path| Utf8Path::new(path).parent())
            .chain(acting.filter_map(|call| call.cwd.as_deref()))
            .filter(|folder| *folder != self.situation.cwd)
            .collect();
        let is_linked = |tree: &WorkingTree| is_linked_worktree(tree.root, self.situation);
        let trees = folders.into_iter().map(|folder| WorkingTree::of(folder, self.situation));
        trees.filter(is_linked).collect()
    }

    /// The tree that the agent works in; from a scratch folder, the project's.
    pub(super) fn home_tree(&self) -> WorkingTree<'a> {
        let situation = self.situation;
        let project = situation.roots.first().map_or(situation.cwd, |root| root);
        match WorkingTree::of(situation.cwd, situation) {
            tree if tree.is_watched || situation.cwd.starts_with(project) => tree,
            _ => WorkingTree::of(project, situation),
        }
    }
}
