//! A refusal that nothing git could say would change.
//!
//! Git takes longer than the rest of a hook. A forced push is refused whatever it sends, so the
//! rules that wait for git are left out of that verdict. An approval of it covers only the rules
//! that it names, and the approved call is judged in full.

use agentltl_core::Mode;

use super::labelled::{LabelledLine, RuleLabels};
use super::{Guard, Violation};
use crate::harness::ToolUse;
use crate::matching::Condition;
use crate::rules::{Rule, role};

impl Guard<'_> {
    /// If the line is refused whatever the facts are, drops the rules that wait for them.
    pub fn settle_if_foregone(&self, tool_use: &ToolUse, labelled: &mut LabelledLine) -> bool {
        let may_refuse = |(rule, found): (&Rule, &RuleLabels)| {
            rule.mode >= Mode::Block
                && found.labelling.labels.iter().any(|label| label.is_judged())
                && self.is_settled(rule, found)
        };
        let saves_git =
            self.situation.facts.has_questions() || self.watched_pushes(labelled).next().is_some();
        let awaits_retry = self.memory.state.interventions.iter().any(|own| own.approved.is_some());
        if !saves_git || awaits_retry || !self.findings(labelled).any(may_refuse) {
            return false;
        }
        let Some(mode) = self.settled_refusal(tool_use, labelled) else { return false };
        let of_calls = self.findings(labelled).filter(|(rule, own)| !self.is_settled(rule, own));
        let of_files = labelled.in_files.iter().map(|own| own.file.violation.mode);
        if of_calls.map(|(rule, _)| rule.mode).chain(of_files).any(|other| other > mode) {
            return false;
        }
        labelled.in_files.retain(|own| own.file.violation.missing_fact.is_none());
        labelled.findings.retain(|found| {
            self.rules.get(found.rule).is_some_and(|rule| !self.waits_for_facts(rule, found))
        });
        labelled.is_foregone = true;
        true
    }

    /// The strongest mode among the rules that refuse the line for certain, without any fact.
    fn settled_refusal(&self, tool_use: &ToolUse, labelled: &LabelledLine) -> Option<Mode> {
        let settled = self.findings(labelled).filter(|(rule, own)| self.is_settled(rule, own));
        let violations = settled.filter_map(|(rule, found)| {
            self.violation(rule, tool_use, labelled, found, &found.labelling)
        });
        let refuses = |own: &Violation| own.certain && own.mode >= Mode::Block;
        violations.filter(refuses).map(|own| own.mode).max()
    }

    /// Whether a rule's objection would stand. One to a push falls if that sends none of its files.
    fn is_settled(&self, rule: &Rule, found: &RuleLabels) -> bool {
        !self.waits_for_facts(rule, found) && !is_watched_push(rule, found)
    }

    fn waits_for_facts(&self, rule: &Rule, found: &RuleLabels) -> bool {
        found.gap.is_some()
            || self.needs_stamps(rule, &found.labelling)
            || rule.when.iter().any(Condition::is_on_change)
    }

    /// The rules that a push on the line triggers, if it sends any of their files.
    pub(super) fn watched_pushes<'l>(
        &self,
        labelled: &'l LabelledLine,
    ) -> impl Iterator<Item = (&Rule, &'l RuleLabels)> {
        self.findings(labelled).filter(|(rule, found)| is_watched_push(rule, found))
    }
}

fn is_watched_push(rule: &Rule, found: &RuleLabels) -> bool {
    found.labelling.has(role::TRIGGER) && rule.kind.watches_pushes()
}
