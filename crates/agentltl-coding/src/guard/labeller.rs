//! Labels the calls of a line for one rule.
//!
//! A rule's monitor never sees a call, only labels: "this is the trigger", "this is the `first`,
//! if it succeeds". Labels depend on no history, so they are worked out once and stored.

use agentltl_core::Label;
use cli_to_tools::{Call, Line, ToolKind};

use super::confined::{Confines, Standing};
use super::record::{CallLabel, Labelling, Phase};
use super::working_tree::WorkingTree;
use crate::matching::{Fit, Found, Situation, Subject, Target, wrappers};
use crate::rules::{Kind, Rule, Since, role};
use crate::secrets::LineMasker;

pub(super) struct Labeller<'a> {
    pub line: &'a Line,
    pub situation: &'a Situation<'a>,
    pub masker: &'a LineMasker,
    subjects: Vec<Subject<'a>>,
}

/// The labels of one rule as they are gathered.
#[derive(Default)]
pub(super) struct Labels {
    pub all: Vec<CallLabel>,
    /// For each call that triggers the rule, the path or name by which it does.
    pub objects: Vec<(usize, String)>,
}

/// What the selectors of a target find that ask for no outcome, for success, and for failure.
#[derive(Default)]
struct ByOutcome {
    always: Found,
    succeeded: Found,
    failed: Found,
}

/// Labels one call for one rule.
struct CallLabeller<'l, 'a, 's> {
    line: &'l Labeller<'a>,
    rule: &'l Rule,
    index: usize,
    subject: &'l Subject<'s>,
    standing: Standing,
    labels: &'l mut Labels,
}

impl<'a> Labeller<'a> {
    pub fn new(line: &'a Line, masker: &'a LineMasker, situation: &'a Situation<'a>) -> Self {
        let subject = |(index, call)| Subject::on_line(call, &line.calls, index, situation);
        let subjects = line.calls.iter().enumerate().map(subject).collect();
        Self { line, situation, masker, subjects }
    }

    pub fn label(&self, rule: &Rule) -> (Labelling, Vec<(usize, String)>) {
        let mut labels = Labels::default();
        let mut label = |index, subject: &Subject, standing| {
            CallLabeller { line: self, rule, index, subject, standing, labels: &mut labels }
                .label();
        };
        if rule.reach.is_everywhere() {
            self.subjects
                .iter()
                .zip(0..)
                .for_each(|(own, index)| label(index, own, Standing::FULL));
        } else {
            let confines = Confines::new(rule, self.line, self.situation);
            let situation = confines.situation();
            for index in 0..self.subjects.len() {
                let (call, standing) = confines.view(index);
                label(
                    index,
                    &Subject::on_line(&call, &self.line.calls, index, &situation),
                    standing,
                );
            }
        }
        if let Some(files) = rule.kind.files() {
            self.label_changes(rule, files, &mut labels.all);
            labels.all.extend(self.label_writes(rule, files));
            labels.all.sort_by_key(|label| label.call);
        }
        (Labelling::new(rule, labels.all), labels.objects)
    }

    pub fn tree_of(&self, call: &'a Call) -> WorkingTree<'a> {
        WorkingTree::of(call.cwd.as_deref().unwrap_or(self.situation.cwd), self.situation)
    }
}

impl<'a> CallLabeller<'_, 'a, '_> {
    fn label(&mut self) {
        let kind = &self.rule.kind;
        let Standing { is_judged, can_satisfy, works_there } = self.standing;
        if let (Kind::Formula { atoms, .. }, true) = (kind, is_judged) {
            return self.label_atoms(atoms);
        }
        if let Some(target) = kind.trigger().filter(|_| is_judged) {
            self.label_trigger(target);
        }
        if let Some(Since::Calls(target)) = kind.since().filter(|_| is_judged) {
            self.label_since(target);
        }
        if works_there && self.rule.is_owed_after_work() {
            let work = Found { fit: Fit::Yes, keys: vec![String::new()], ..Found::default() };
            self.add(Phase::Start, role::OWES, &work, None);
        }
        // A run in a folder that is not known speaks for no tree.
        let is_placed = self.call().cwd.is_some() || self.call().remote || kind.files().is_none();
        if let Some(target) = kind.first().filter(|_| is_placed && can_satisfy) {
            self.label_first(target);
        }
    }

    fn label_atoms(&mut self, atoms: &[Target]) {
        // The line as a whole is no step of a formula's trace.
        if self.call().kind == ToolKind::ShellLine {
            return;
        }
        let step = Label::new(role::ANY_CALL);
        self.labels.all.push(CallLabel { call: self.index, phase: Phase::Start, label: step });
        for (atom, id) in atoms.iter().zip(role::FIRST_ATOM..) {
            self.add(Phase::Start, id, &atom.find(self.subject), None);
        }
    }

    /// `npm test` and the jest that it starts are one run to a limit.
    fn is_counted_already(&self, target: &Target) -> bool {
        let kind = &self.rule.kind;
        let fits =
            |earlier: &[Call]| target.find(&self.line.subjects[earlier.len()]).fit == Fit::Yes;
        matches!(kind, Kind::AtMost { .. })
            && self.call().runs_tests
            && !kind.binds()
            && wrappers(self.call(), self.subject.earlier)
                .any(|(wrapper, earlier)| wrapper.runs_tests && fits(earlier))
    }

    fn label_trigger(&mut self, target: &Target) {
        if self.is_counted_already(target) {
            return;
        }
        let ByOutcome { always, succeeded, failed } = self.find(target);
        for (phase, found) in [(Phase::Succeeded, &succeeded), (Phase::Failed, &failed)] {
            // Before the call runs, either outcome may come.
            let possible = Found { fit: found.fit.min(Fit::Maybe), ..found.clone() };
            self.add(Phase::Foreseen, role::TRIGGER, &possible, None);
            self.add(phase, role::TRIGGER, found, None);
        }
        self.add(Phase::Start, role::TRIGGER, &always, None);
        let object = always.object.or(succeeded.object).or(failed.object);
        self.labels.objects.extend(object.map(|object| (self.index, object)));
    }

    fn label_since(&mut self, target: &Target) {
        let ByOutcome { always, succeeded, failed } = self.find(target);
        let phases = [Phase::Start, Phase::Succeeded, Phase::Failed];
        for (phase, mut found) in phases.into_iter().zip([always, succeeded, failed]) {
            if self.rule.is_finally() {
                self.add(phase, role::OWES, &found, None);
            }
            // A `since` that binds nothing, in a rule that does, cancels every value.
            found.any_key |= found.keys.iter().any(String::is_empty) && self.rule.kind.binds();
            self.add(phase, role::UNLESS, &found, Some(("none has run since ", "")));
        }
    }

    fn label_first(&mut self, target: &Target) {
        let ByOutcome { always, succeeded, failed } = self.find(target);
        if succeeded.fit == Fit::Yes {
            let words = ("", " failed, or its result did not show");
            self.add(Phase::Failed, role::UNLESS, &succeeded, Some(words));
        }
        self.add(Phase::Ended, role::FIRST, &always, Some(("", " ran")));
        self.add(Phase::Succeeded, role::FIRST, &succeeded, Some(("", " passed")));
        self.add(Phase::Failed, role::FIRST, &failed, Some(("", " failed")));
    }

    fn call(&self) -> &'a Call {
        &self.line.line.calls[self.index]
    }

    fn find(&self, target: &Target) -> ByOutcome {
        let mut found = ByOutcome::default();
        for selector in &target.0 {
            let outcome = match selector.succeeded {
                None => &mut found.always,
                Some(true) => &mut found.succeeded,
                Some(false) => &mut found.failed,
            };
            outcome.add(selector.find(self.subject));
        }
        found
    }

    /// `words` go around the call's name, for when it is cited as evidence.
    fn add(&mut self, phase: Phase, id: u16, found: &Found, words: Option<(&str, &str)>) {
        if found.fit == Fit::No {
            return;
        }
        let (call, masker) = (self.call(), self.line.masker);
        let mut keys: Vec<String> = found.keys.iter().map(|key| masker.key(key.clone())).collect();
        keys.sort_unstable();
        keys.dedup();
        if self.rule.kind.files().is_some() {
            let tree = self.line.tree_of(call);
            keys.iter_mut().for_each(|key| *key = tree.key(key));
        }
        let note = words.map(|(before, after)| format!("{before}`{}`{after}", masker.name(call)));
        let label = Label {
            id,
            sure: found.fit == Fit::Yes,
            keys,
            any_key: found.any_key,
            note: note.unwrap_or_default(),
            ..Label::default()
        };
        self.labels.all.push(CallLabel { call: self.index, phase, label });
    }
}
