//! A tool use with all that can be said of it without the history.

use std::sync::Arc;

use cli_to_tools::Line;

use super::change::Finding;
use super::labeller::Labeller;
use super::record::{Attempt, Intervention, Labelling, Stage};
use super::{Guard, Keeping, Record, What};
use crate::calls;
use crate::facts::{Authoring, Cause};
use crate::harness::ToolUse;
use crate::matching::{loss, topic};
use crate::rules::{Rule, role};
use crate::secrets::LineMasker;

/// A tool use as a line, and what each rule that may care makes of it.
pub(crate) struct LabelledLine {
    /// One for each of the rules' sets of specs. The first is the one that is recorded.
    pub(super) translations: Vec<Translation>,
    pub(super) findings: Vec<RuleLabels>,
    /// What the files that it writes, commits or pushes would break.
    pub(super) in_files: Vec<Finding>,
    /// Those were found without some fact.
    lacks_facts: bool,
    /// It is refused anyway, so the rules that wait for facts have been dropped.
    pub(super) is_foregone: bool,
}

pub(super) struct Translation {
    pub line: Arc<Line>,
    pub masker: LineMasker,
}

/// What one rule makes of the line.
pub(super) struct RuleLabels {
    /// The rule's number.
    pub rule: usize,
    pub labelling: Labelling,
    /// For each call that triggers the rule, the path or name by which it does.
    pub objects: Vec<(usize, String)>,
    /// Why a fact that the labels depend on is missing.
    pub gap: Option<Cause>,
}

impl LabelledLine {
    pub fn line(&self) -> &Line {
        &self.translations[0].line
    }

    /// The line as the specs of a rule's own file read it.
    pub(super) fn line_of(&self, rule: &Rule) -> &Line {
        &self.translations[rule.spec_set].line
    }

    /// The line without secrets and written content.
    pub fn storable(&self) -> Line {
        self.translations[0].masker.storable(self.line())
    }
}

impl<'a> Guard<'a> {
    /// Translates and labels. What a label would need from git is noted as a question.
    pub fn label(&self, tool_use: &ToolUse) -> LabelledLine {
        let place = self.situation.place(self.situation.cwd);
        let (mut translations, mut findings) = (Vec::new(), Vec::new());
        for (spec_set, specs) in self.rules.spec_sets().iter().enumerate() {
            let line = calls::translate(tool_use, specs, &place);
            let masker = LineMasker::new(self.situation.masker, &line);
            let labeller = Labeller::new(&line, &masker, self.situation);
            let concerned = self.rules.concerning(&line.calls, self.situation.tense);
            let own = concerned.into_iter().filter(|rule| rule.spec_set == spec_set);
            findings.extend(own.map(|rule| self.find(rule, &labeller)));
            drop(labeller);
            translations.push(Translation { line: Arc::new(line), masker });
        }
        let mut labelled = LabelledLine {
            translations,
            findings,
            in_files: Vec::new(),
            lacks_facts: true,
            is_foregone: false,
        };
        self.look_at_files(&mut labelled);
        labelled
    }

    /// Labels again for the rules that were waiting for facts.
    pub fn complete(&self, labelled: &mut LabelledLine) {
        for finding in labelled.findings.iter_mut().filter(|finding| finding.gap.is_some()) {
            let Some(rule) = self.rules.get(finding.rule) else { continue };
            let Translation { line, masker } = &labelled.translations[rule.spec_set];
            *finding = self.find(rule, &Labeller::new(line, masker, self.situation));
        }
        self.look_at_files(labelled);
    }

    fn look_at_files(&self, labelled: &mut LabelledLine) {
        if labelled.lacks_facts {
            let Translation { line, masker } = &labelled.translations[0];
            labelled.in_files = self.findings_on_line(line, masker);
            labelled.lacks_facts = self.situation.facts.has_questions();
        }
    }

    fn find(&self, rule: &Rule, labeller: &Labeller) -> RuleLabels {
        let ((labelling, objects), gap) = self.situation.facts.watch(|| labeller.label(rule));
        RuleLabels { rule: rule.number, labelling, objects, gap }
    }

    /// Each finding with its rule.
    pub(super) fn findings<'l>(
        &self,
        labelled: &'l LabelledLine,
    ) -> impl Iterator<Item = (&'a Rule, &'l RuleLabels)> {
        let rules = self.rules;
        labelled.findings.iter().filter_map(move |own| Some((rules.get(own.rule)?, own)))
    }

    /// Notes the fingerprints that the labels of a line will need.
    pub(super) fn ask_for_stamps(&self, labelled: &LabelledLine) {
        for (rule, finding) in self.findings(labelled) {
            if self.needs_stamps(rule, &finding.labelling) {
                self.ask_for_push_stamps(rule, labelled.line_of(rule), &finding.labelling);
                let stamped = finding.labelling.labels.iter().filter(|own| own.takes_stamp());
                stamped
                    .flat_map(|own| own.label.keys.first())
                    .for_each(|key| self.ask_for_tree(key));
            }
        }
    }

    pub(super) fn needs_stamps(&self, rule: &Rule, labelling: &Labelling) -> bool {
        labelling.has(role::FIRST) && rule.kind.files().is_some()
            || labelling.has(role::TRIGGER) && self.compares_trees(rule)
    }

    /// The labels of a finding, with the state of their tree if anything depends on it.
    pub(super) fn stamped(
        &self,
        labelled: &LabelledLine,
        rule: &Rule,
        finding: &RuleLabels,
    ) -> Labelling {
        let mut labelling = finding.labelling.clone();
        if self.needs_stamps(rule, &labelling) {
            for own in labelling.labels.iter_mut().filter(|own| own.takes_stamp()) {
                let stamp = own.label.keys.first().map(|key| self.stamp(rule, key));
                own.label.stamp = stamp.unwrap_or_default();
            }
        }
        self.account_for_pushes(rule, labelled.line_of(rule), &mut labelling);
        labelling
    }

    /// The record of a tool use. `labellings` are the stamped ones of all its findings.
    pub(super) fn attempt(
        &self,
        tool_use: &ToolUse,
        labelled: &LabelledLine,
        stage: Stage,
        labellings: Vec<(&Rule, Labelling)>,
        intervention: Option<Intervention>,
    ) -> Record {
        let mut kept: Vec<Labelling> = Vec::new();
        for (rule, mut labelling) in labellings {
            let is_new = kept.iter().all(|known| known.rule != labelling.rule);
            if stage != Stage::Refused && rule.needs_history() && is_new {
                let own = &labelled.line_of(rule).flow;
                labelling.flow =
                    (rule.spec_set > 0 && *own != labelled.line().flow).then(|| own.clone());
                kept.push(labelling);
            }
        }
        let notes_work = stage != Stage::Refused && self.rules.has_any(topic::LOSS);
        let authoring = notes_work.then(|| loss::authoring(&labelled.line().calls, self.situation));
        let mut attempt = Attempt {
            authoring: authoring.filter(|own| *own != Authoring::default()),
            id: self.id_of(tool_use),
            anonymous: tool_use.id.is_none(),
            stage,
            cwd: self.situation.cwd.to_owned(),
            line: Arc::clone(&labelled.translations[0].line),
            labellings: kept,
            intervention,
        };
        if self.keeping == Keeping::OnDisk || attempt.is_needed_at_its_end() {
            attempt.line = Arc::new(labelled.storable());
        }
        self.record(What::Call(Box::new(attempt)))
    }
}
