//! Everything that the guard remembers, built up from records.

use std::collections::BTreeSet;

use agentltl_core::{Action, Escalation};
use camino::Utf8PathBuf;
use serde::{Deserialize, Serialize};

use super::History;
use super::Verdict;
use super::record::{Attempt, Intervention, Record, What};
use crate::facts::Authorship;
use crate::rules::{PROTECT_RULES, Rules, Scope};
use crate::whereabouts::Whereabouts;

/// How many interventions can still be approved or repeated.
const MAX_INTERVENTIONS: usize = 24;

/// How long an approval lasts, in milliseconds.
const APPROVAL_LASTS: u64 = 10 * 60_000;

#[derive(Clone, Debug, Default)]
pub(crate) struct Memory {
    pub state: SessionState,
    pub session: History,
    pub project: History,
}

/// What is remembered of a session whatever its rules are.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct SessionState {
    pub escalation: Escalation,
    pub interventions: Vec<PastIntervention>,
    /// How often the agent was sent back in this turn.
    pub sent_back: u32,
    pub files: Vec<KnownRuleFile>,
    pub held: String,
    /// The roots of the working trees that it has a first sight of.
    pub seen: Vec<Utf8PathBuf>,
    /// The marks of the changes that were let through, with consent or after a warning.
    pub excused: BTreeSet<u64>,
    /// Those of the changes that the agent was told of at a finish.
    pub told: BTreeSet<u64>,
    pub authorship: Authorship,
    pub whereabouts: Option<Whereabouts>,
}

/// A call that a rule objected to.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct PastIntervention {
    pub id: u64,
    pub identity: u64,
    pub time: u64,
    pub action: Action,
    pub code: String,
    /// A digest of what it broke.
    pub grounds: u64,
    /// The ids of the rules that it broke.
    pub rules: Vec<String>,
    pub edits_rules: bool,
    pub shows_secrets: bool,
    /// When it was approved, and whether in a terminal.
    pub approved: Option<(u64, bool)>,
    /// The marks of the changes that are excused if it runs.
    marks: Vec<u64>,
    /// The rules that it broke, if others were not judged.
    partial_grounds: Option<Vec<String>>,
}

impl PastIntervention {
    /// A message approves the question that was asked; a terminal approves the call whatever it
    /// breaks, unless the user could not know of a rule that was not judged.
    pub fn lets_through(&self, identity: u64, verdict: &Verdict, now: u64) -> bool {
        let names_all = |named: &Vec<_>| verdict.broken.iter().all(|own| named.contains(&own.rule));
        self.approved.is_some_and(|(time, in_terminal)| {
            self.identity == identity
                && now.abs_diff(time) <= APPROVAL_LASTS
                && (in_terminal || self.grounds == verdict.grounds())
                && self.partial_grounds.as_ref().is_none_or(names_all)
        })
    }
}

/// What a session knows of one rule file. Versions are named by the digests of their texts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct KnownRuleFile {
    pub path: Utf8PathBuf,
    /// The last version that loaded.
    pub good: Option<String>,
    /// Earlier versions that still apply, each with when it was found replaced.
    pub lapsing: Vec<(String, u64)>,
    /// The trouble that has been reported.
    pub told: Option<String>,
}

impl Memory {
    pub fn history(&self, scope: Scope) -> &History {
        match scope {
            Scope::Session => &self.session,
            Scope::Project => &self.project,
        }
    }

    pub fn history_mut(&mut self, scope: Scope) -> &mut History {
        match scope {
            Scope::Session => &mut self.session,
            Scope::Project => &mut self.project,
        }
    }

    pub fn apply(&mut self, record: &Record, rules: &Rules) {
        self.state.apply(record);
        self.session.apply(record, rules, Scope::Session);
        if !rules.reading(Scope::Project).is_empty() {
            self.project.apply(record, rules, Scope::Project);
        }
    }
}

impl SessionState {
    pub fn apply(&mut self, record: &Record) {
        self.note_authorship(record);
        match &record.what {
            What::Call(attempt) => {
                if let Attempt { id, intervention: Some(intervention), .. } = &**attempt {
                    self.note(*id, intervention, record.time);
                }
            }
            What::Approved { code, in_terminal } => {
                let past = self.interventions.iter_mut().rfind(|past| past.code == *code);
                past.into_iter().for_each(|past| past.approved = Some((record.time, *in_terminal)));
            }
            What::Turn => self.sent_back = 0,
            What::SentBack(_) => self.sent_back += 1,
            What::Modes(escalation) => self.escalation.clone_from(escalation),
            What::Files(files) => self.files.clone_from(files),
            What::Held(text) => self.held.clone_from(text),
            What::Seen(root) => self.seen.push(root.clone()),
            What::Told(marks) => self.told.extend(marks),
            What::Whereabouts(found) => self.whereabouts = Some(found.clone()),
            What::End(report) if report.ending.is_some() => {
                let past = self.interventions.iter_mut().rfind(|past| past.id == report.id);
                self.excused
                    .extend(past.map(|past| std::mem::take(&mut past.marks)).unwrap_or_default());
            }
            What::End(_) | What::Baseline { .. } => {}
        }
    }

    fn note_authorship(&mut self, record: &Record) {
        match &record.what {
            What::Call(attempt) => {
                let authoring = attempt.authoring.iter();
                authoring.for_each(|own| self.authorship.start(attempt.id, own, record.time));
            }
            What::End(end) => self.authorship.end(end.id, end.ending.is_some(), record.time),
            What::Turn => self.authorship.next_turn(),
            _ => {}
        }
    }

    fn note(&mut self, id: u64, intervention: &Intervention, time: u64) {
        let verdict = &intervention.verdict;
        self.interventions.retain(|past| Some(&past.code) != intervention.approval.as_ref());
        if self.interventions.len() == MAX_INTERVENTIONS {
            let oldest = self.interventions.iter().position(|past| past.approved.is_none());
            self.interventions.remove(oldest.unwrap_or(0));
        }
        self.interventions.push(PastIntervention {
            id,
            identity: intervention.identity,
            time,
            action: verdict.action,
            code: verdict.code.clone(),
            grounds: verdict.grounds(),
            rules: verdict.rule_ids(),
            edits_rules: verdict.broken.iter().any(|broken| broken.rule == PROTECT_RULES),
            shows_secrets: verdict.broken.iter().any(|broken| broken.shows_secrets),
            approved: None,
            marks: intervention.marks.clone(),
            partial_grounds: (intervention.is_foregone)
                .then(|| verdict.broken.iter().map(|broken| broken.rule.clone()).collect()),
        });
    }
}
