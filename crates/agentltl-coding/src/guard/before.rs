//! Before a call: what objects to it, and what the modes and the user's approvals make of that.

use std::collections::BTreeSet;

use agentltl_core::{Action, Broken, Escalation, Mode};
use camino::Utf8Path;
use cli_to_tools::{Access, Call, Effect, Line, Opaque, TreeChange};

use super::change::violations;
use super::labelled::{LabelledLine, Translation};
use super::memory::PastIntervention;
use super::record::{Intervention, Labelling, Stage};
use super::{BrokenFiles, Guard, Keeping, Record, Verdict, Violation, What};
use crate::calls::identifying_text;
use crate::digest::digest_of;
use crate::harness::ToolUse;
use crate::matching::{Condition, Subject};
use crate::rules::Rule;

/// A second registration of the hook repeats an event within this many milliseconds.
const ECHO: u64 = 5000;

/// How many parts of a line that cannot be read are named.
const MAX_OPAQUE: usize = 8;

impl Guard<'_> {
    /// Notes the fingerprints that [`Self::before`] will need.
    pub fn ask_ahead_of_call(&self, labelled: &LabelledLine) {
        self.ask_for_stamps(labelled);
        self.ask_for_baselines(&labelled.line().calls);
        // A formula's `when` is only tried on the call that breaks it.
        let formulas = self.findings(labelled).filter(|(rule, _)| rule.is_formula());
        for (rule, _) in formulas.filter(|(rule, _)| rule.when.iter().any(Condition::is_on_change))
        {
            for (place, call) in labelled.line_of(rule).calls.iter().enumerate() {
                let earlier = &labelled.line_of(rule).calls[..place];
                Condition::fit_all(&rule.when, &Subject::new(call, earlier, self.situation));
            }
        }
    }

    /// A push that sends none of a rule's files is no matter for it. It takes three runs of git to
    /// tell, so this says whether the answer hangs on that, and only then notes the questions.
    pub fn hangs_on_what_is_pushed(&self, tool_use: &ToolUse, labelled: &LabelledLine) -> bool {
        let pushes = || self.watched_pushes(labelled);
        if pushes().next().is_none() {
            return false;
        }
        let verdict = self.objections(tool_use, labelled, &self.labellings(labelled));
        let mut broken = verdict.broken.iter().chain(&verdict.shadowed);
        if !broken.any(|own| pushes().any(|(rule, _)| rule.id == own.rule)) {
            return false;
        }
        pushes().for_each(|(rule, found)| {
            self.ask_what_is_sent(rule, labelled.line_of(rule), &found.labelling)
        });
        true
    }

    pub fn before(&self, tool_use: &ToolUse, labelled: &LabelledLine) -> (Verdict, Vec<Record>) {
        let labellings = self.labellings(labelled);
        let mut verdict = self.objections(tool_use, labelled, &labellings);
        let mut records = match labelled.is_foregone {
            true => Vec::new(),
            false => self.baselines(&labelled.line().calls),
        };
        let mut escalation = self.memory.state.escalation.clone();
        let mut intervention = None;
        if verdict.is_silent() {
            // The modes take note of an allowed call too: it ends the chance to insist.
            self.apply_modes(&mut verdict, &mut escalation, 0);
        } else {
            let identity = self.identity_of(tool_use);
            self.apply_modes(&mut verdict, &mut escalation, identity);
            verdict.code = self.new_code(tool_use, identity);
            let approval = self.approval_of(&verdict, identity);
            if approval.is_some() {
                verdict.action = Action::Allow;
                escalation.clone_from(&self.memory.state.escalation);
            } else if let Some(first) = self.echoed(tool_use, identity) {
                (verdict.action, verdict.code) = (first.action, first.code.clone());
                return (verdict, records);
            }
            let told =
                labelled.in_files.iter().filter(|own| own.file.violation.mode != Mode::Shadow);
            let marks = told.flat_map(|finding| finding.marks.clone());
            let marks = marks.filter(|_| verdict.action <= Action::Ask).collect();
            let (verdict, is_foregone) = (verdict.clone(), labelled.is_foregone);
            intervention = Some(Intervention { identity, verdict, approval, marks, is_foregone });
        }
        if escalation != self.memory.state.escalation {
            records.push(self.record(What::Modes(escalation)));
        }
        let stage = self.stage_after(verdict.action);
        records.push(self.attempt(tool_use, labelled, stage, labellings, intervention));
        (verdict, records)
    }

    /// Whether this very call has been let through by another registration of the hook.
    pub fn has_started(&self, tool_use: &ToolUse) -> bool {
        let open = || self.memory.session.calls.open(self.id_of(tool_use));
        tool_use.id.is_some() && open().is_some_and(|call| call.asked_in.is_none())
    }

    fn labellings(&self, labelled: &LabelledLine) -> Vec<(&Rule, Labelling)> {
        let findings = self.findings(labelled);
        findings.map(|(rule, found)| (rule, self.stamped(labelled, rule, found))).collect()
    }

    /// All that speaks against the line. The action is only that of what is no rule.
    fn objections(
        &self,
        tool_use: &ToolUse,
        labelled: &LabelledLine,
        labellings: &[(&Rule, Labelling)],
    ) -> Verdict {
        let violation = |((rule, finding), (_, labelling)): ((&Rule, _), &(_, Labelling))| {
            self.violation(rule, tool_use, labelled, finding, labelling)
        };
        let mut broken: Vec<Violation> =
            self.findings(labelled).zip(labellings).filter_map(violation).collect();
        let excused = &self.memory.state.excused;
        broken.extend(violations(&labelled.in_files, |own| {
            own.is_among(|mark| excused.contains(&mark))
        }));
        broken.sort_by_key(|own| std::cmp::Reverse((own.mode, own.certain, own.is_firm())));
        let firm_rule = broken.iter().find(|own| own.is_firm()).map(|own| own.mode);
        // While a rule file changes, two versions of a rule may both object.
        let mut named = BTreeSet::new();
        broken.retain(|broken| named.insert((broken.rule.clone(), broken.mode == Mode::Shadow)));

        let (for_opaque, opaque) = self.opaque_parts(labelled);
        let for_files = self.broken_files.map_or(Action::Allow, |own| own.answer(labelled.line()));
        let files = self.broken_files.filter(|_| for_files != Action::Allow);
        let is_held_firmly = for_files == Action::Deny && files.is_some_and(|own| own.is_firm)
            || for_opaque == Action::Deny && self.rules.settings().denies_unparseable_firmly;
        Verdict {
            firm: firm_rule.max(is_held_firmly.then_some(Mode::Block)),
            action: for_opaque.max(for_files),
            opaque,
            stopped_by: self.memory.state.escalation.stopped_by().map(str::to_owned),
            file_errors: files.map(|files| files.errors.clone()),
            ..Verdict::listing(broken)
        }
    }

    /// The answer to the parts of the line that cannot be read, and those parts if it matters.
    fn opaque_parts(&self, labelled: &LabelledLine) -> (Action, Vec<Opaque>) {
        let settings = self.rules.settings();
        let setting = match self.abilities.unattended {
            true => settings.unparseable_unattended,
            false => settings.unparseable,
        };
        let action = match self.rules.opaque_mode() {
            None => Action::Allow,
            Some(Mode::Log) => setting.min(Action::Note),
            Some(_) => setting,
        };
        let unread = labelled.translations.iter().find(|own| !own.line.opaque.is_empty());
        let Some(Translation { line, masker }) = unread.filter(|_| action > Action::Allow) else {
            return (Action::Allow, Vec::new());
        };
        let quoted = |opaque: &Opaque| Opaque {
            source: masker.command(&opaque.source),
            reason: masker.quote(&opaque.reason),
        };
        (action, line.opaque.iter().take(MAX_OPAQUE).map(quoted).collect())
    }

    fn apply_modes(&self, verdict: &mut Verdict, escalation: &mut Escalation, identity: u64) {
        let broken: Vec<Broken> = (verdict.broken.iter())
            .map(|own| Broken { rule: &own.rule, mode: own.mode, certain: own.certain })
            .collect();
        let retries = self.rules.settings().retries;
        let by_modes = escalation.decide(&format!("{identity:x}"), &broken, retries);
        verdict.action = verdict.action.max(by_modes);
    }

    /// Equal for the same call in the same folder.
    fn identity_of(&self, tool_use: &ToolUse) -> u64 {
        let cwd = tool_use.cwd.as_deref().unwrap_or(self.situation.cwd);
        self.situation.masker.digest(&format!("{cwd}\0{}", identifying_text(tool_use)))
    }

    /// Six characters that are hard to mistake for each other.
    fn new_code(&self, tool_use: &ToolUse, identity: u64) -> String {
        const LETTERS: &[u8; 32] = b"23456789abcdefghijkmnpqrstuvwxyz";
        let previous = self.memory.state.interventions.last().map(|past| &past.code);
        let digest = digest_of(&(identity, self.id_of(tool_use), self.now, previous));
        (0..6).map(|place| char::from(LETTERS[(digest >> (5 * place)) as usize % 32])).collect()
    }

    /// The code under which the user has approved this call, if it needs that.
    fn approval_of(&self, verdict: &Verdict, identity: u64) -> Option<String> {
        let mut past = self.memory.state.interventions.iter();
        let approved = past.rfind(|past| {
            past.lets_through(identity, verdict, self.now)
                && verdict.yields_to_answer_on(past.action)
        });
        approved.filter(|_| !verdict.action.lets_run()).map(|past| past.code.clone())
    }

    /// The answer that this very event has just been given through another registration.
    fn echoed(&self, tool_use: &ToolUse, identity: u64) -> Option<&PastIntervention> {
        let id = tool_use.id.is_some().then(|| self.id_of(tool_use))?;
        self.memory.state.interventions.iter().rfind(|past| {
            (past.id, past.identity) == (id, identity) && self.now.abs_diff(past.time) < ECHO
        })
    }

    fn stage_after(&self, action: Action) -> Stage {
        match action {
            _ if self.keeping == Keeping::InHindsight => Stage::Started,
            Action::Allow | Action::Note => Stage::Started,
            Action::Ask if self.abilities.ask => Stage::Asked,
            Action::Ask | Action::Deny | Action::Stop => Stage::Refused,
        }
    }
}

impl BrokenFiles {
    /// Reading passes, a repair goes to the user, and all else waits.
    fn answer(&self, line: &Line) -> Action {
        let unread = if line.opaque.is_empty() { Action::Allow } else { Action::Deny };
        line.calls.iter().map(|call| self.answer_call(call)).fold(unread, Ord::max)
    }

    fn answer_call(&self, call: &Call) -> Action {
        let is_ours = |name: &String| self.paths.iter().any(|path| path == Utf8Path::new(name));
        let repairs = |effect: &&Effect| {
            is_ours(&effect.path.text) || effect.path.aliases.iter().any(is_ours)
        };
        let changes: Vec<&Effect> =
            call.effects.iter().filter(|effect| effect.access != Access::Read).collect();
        match changes[..] {
            [] if call.tree == TreeChange::ReadOnly || call.inert.is_some() => Action::Allow,
            [_, ..] if changes.iter().all(repairs) => Action::Ask,
            _ => Action::Deny,
        }
    }
}
