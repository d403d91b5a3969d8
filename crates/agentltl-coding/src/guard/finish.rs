//! The start and the end of a turn, and what is owed in between.

use std::collections::BTreeSet;

use agentltl_core::{Action, Label, Mode, Shortfall};
use camino::Utf8Path;
use cli_to_tools::{Access, Call, Flow, TreeChange};

use super::reading::Tree;
use super::record::Phase;
use super::{Guard, Record, Verdict, Violation, What};
use crate::rules::Rule;
use crate::rules::rule::{Kind, role};
use crate::target::{Fit, Subject, topic};

impl Guard<'_> {
    /// A person has written. Returns the records, and the code if the message approves a call.
    pub fn prompt(&self, text: &str) -> (Vec<Record>, Option<String>) {
        let control = &self.memory.control;
        let mut records = Vec::new();
        if control.escalation.stopped_by().is_some() {
            let mut escalation = control.escalation.clone();
            escalation.resume();
            records.push(self.scene.record(What::Modes(escalation)));
        }
        let words: Vec<&str> =
            text.trim().trim_matches(['`', '"', '.']).split_whitespace().take(3).collect();
        let asked = control.rulings.iter().rfind(|ruled| match words[..] {
            [verb, code] => {
                verb.eq_ignore_ascii_case("approve") && code.eq_ignore_ascii_case(&ruled.code)
            }
            _ => false,
        });
        let code =
            asked.filter(|ruled| ruled.action == Action::Ask).map(|ruled| ruled.code.clone());
        // An approval goes on with the turn that asked for it, and with what that turn owes.
        records.push(self.scene.record(match code.clone() {
            Some(code) => What::Approved { code, in_terminal: false },
            None => What::Turn,
        }));
        (records, code)
    }

    /// Notes the state of the working tree for the rules that compare with the start of the turn,
    /// and that of any linked worktree in which `calls` may change files.
    pub fn baselines(&self, calls: &[Call]) -> Vec<Record> {
        let rules = self.rules.about([topic::BASELINE]);
        if rules.is_empty() {
            return Vec::new();
        }
        let acting = calls.iter().filter(|call| call.tree != TreeChange::ReadOnly);
        let written = calls
            .iter()
            .flat_map(|call| &call.effects)
            .filter(|effect| effect.access != Access::Read);
        let folders = written.filter_map(|effect| Utf8Path::new(&effect.path.text).parent());
        let mut folders: Vec<&Utf8Path> =
            folders.chain(acting.filter_map(|call| call.cwd.as_deref())).collect();
        folders.retain(|folder| *folder != self.scene.cwd);
        folders.dedup();
        let is_linked = |tree: &Tree| {
            self.scene
                .host
                .read(&tree.root.join(".git"))
                .is_some_and(|link| link.contains("/worktrees/"))
        };
        let linked =
            folders.into_iter().map(|folder| Tree::of(folder, self.scene)).filter(is_linked);
        let keys: BTreeSet<String> =
            linked.chain([self.home_tree()]).map(|tree| tree.key("")).collect();
        let baseline = |(rule, key): (&Rule, &String)| {
            let known = &self.memory.history(rule.scope).baselines;
            let is_new = known.iter().all(|(own, tree)| *own != rule.signature || tree != key);
            (is_new && self.memory.trouble[rule.scope as usize].is_none()).then(|| {
                let label = Label {
                    keys: vec![key.clone()],
                    stamp: self.stamp_of(rule, key),
                    ..Label::new(role::TURN)
                };
                self.scene.record(What::Baseline { rule: rule.signature, label })
            })
        };
        rules
            .into_iter()
            .flat_map(|rule| keys.iter().map(move |key| (rule, key)))
            .filter_map(baseline)
            .collect()
    }

    /// The tree that the agent works in; from a scratch folder, the project's.
    fn home_tree(&self) -> Tree<'_> {
        let scene = self.scene;
        let project = scene.roots.first().map_or(scene.cwd, |root| root);
        match Tree::of(scene.cwd, scene) {
            tree if tree.watched || scene.cwd.starts_with(project) => tree,
            _ => Tree::of(project, scene),
        }
    }

    pub fn finish(&self) -> (Verdict, Vec<Record>) {
        let mut broken: Vec<Violation> = self
            .rules
            .about([topic::FINISH])
            .into_iter()
            .filter_map(|rule| self.unmet(rule))
            .collect();
        broken.sort_by_key(|broken| std::cmp::Reverse(broken.mode));
        let may_send_back = self.memory.control.sent_back < self.rules.settings().finish_retries;
        let action = match broken.first() {
            None => Action::Allow,
            Some(first) if first.mode > Mode::Log && may_send_back => Action::Deny,
            Some(_) => Action::Note,
        };
        let verdict = Verdict { action, broken, ..Verdict::default() };
        let record =
            (action == Action::Deny).then(|| self.scene.record(What::SentBack(verdict.clone())));
        (verdict, record.into_iter().collect())
    }

    /// What would be refused now, or would send the agent back.
    pub fn owed(&self) -> Vec<Violation> {
        self.rules
            .about([topic::FINISH, topic::OWED])
            .into_iter()
            .filter_map(|rule| self.unmet(rule))
            .collect()
    }

    /// Tries a rule on a call that is not there: the end of the turn, or the rule's `then`.
    fn unmet(&self, rule: &Rule) -> Option<Violation> {
        let history = self.memory.history(rule.scope);
        let here = Call { cwd: Some(self.scene.cwd.to_owned()), ..Call::default() };
        let here = Subject { call: &here, earlier: &[], scene: self.scene, effect: None };
        let applies = Fit::all(rule.when.iter().map(|condition| condition.fit(&here))) > Fit::No;
        if !applies || self.memory.trouble[rule.scope as usize].is_some() {
            return None;
        }
        let (subject, keys) = match &rule.kind {
            Kind::Before { then, .. } if then.variables().any(|bound| !bound.is_empty()) => {
                return None;
            }
            Kind::Before { then, .. } if rule.kind.files().is_some() => {
                (then.to_string(), vec![self.home_tree().key("")])
            }
            Kind::Before { then, .. } => (then.to_string(), vec![String::new()]),
            _ if rule.kind.files().is_some() => {
                let own =
                    history.baselines.iter().filter(|(signature, _)| *signature == rule.signature);
                // A worktree that has been removed owes nothing.
                let exists = |key: &String| {
                    Tree::split(key).0.is_some_and(|root| {
                        !self.scene.git.watches_trees() || self.scene.host.exists(root)
                    })
                };
                ("finishing".to_owned(), own.map(|(_, key)| key.clone()).filter(exists).collect())
            }
            _ => ("finishing".to_owned(), vec![String::new()]),
        };
        keys.into_iter().find_map(|key| {
            let (follower, state) = history.follow(rule, None);
            let stamp =
                if state.entries() > 0 { self.stamp_of(rule, &key) } else { Default::default() };
            let labels =
                [(0, Phase::Start, Label { keys: vec![key], stamp, ..Label::new(role::TRIGGER) })];
            let mut shortfalls =
                follower.judge(&Flow::Call(0), &labels, state, self.scene.now)?.breach.shortfalls;
            // Of the start of the turn and the last run, the later one is the one to compare with.
            if let [(_, Shortfall::Stale(start)), (_, Shortfall::Stale(run))] = &shortfalls[..] {
                shortfalls.remove(usize::from(start.time > run.time));
            }
            let (problem, evidence) = self.explain(rule, &subject, &shortfalls);
            Some(Violation { evidence, ..Violation::of(rule, String::new(), problem) })
        })
    }
}
