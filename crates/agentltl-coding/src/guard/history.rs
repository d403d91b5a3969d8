//! The history of a session or a project, as one track for each rule that reads it.
//!
//! Tracks do not depend on each other. So when the rules change, only the new ones have to read the
//! old records, and the others go on deciding meanwhile.

use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;

use agentltl_core::State;
use cli_to_tools::Flow;
use serde::{Deserialize, Serialize};

use super::failures::Failures;
use super::follower::{self, FirstBreach};
use super::open_calls::OpenCalls;
use super::record::{CallLabel, Labelling, Record, Stage, What};
use super::spilt::{SpiltValues, TrackValues};
use super::track::Track;
use crate::rules::{Rule, Rules, Scope};

/// How many rules that are no longer in force keep their tracks, in case they come back.
const MAX_IDLE: usize = 8;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct History {
    pub calls: OpenCalls,
    /// By signature. A rule that has met nothing of its own has none.
    tracks: BTreeMap<u64, Track>,
    tracks_begun: u64,
    /// The signatures of the rules in force, sorted.
    in_force: Vec<u64>,
    /// The rules that have not seen every record, each with the position of the first that it lacks.
    behind: BTreeMap<u64, u64>,
    #[serde(skip)]
    pub values: SpiltValues,
    /// Why it cannot be read or kept at all.
    #[serde(skip)]
    pub trouble: Option<Trouble>,
}

/// Why a rule cannot use its history. Each reads as the end of a sentence.
#[derive(Clone, Debug)]
pub(crate) enum Trouble {
    Unusable(String),
    Behind,
}

impl History {
    pub fn unavailable(trouble: Trouble) -> Self {
        Self { trouble: Some(trouble), ..Self::default() }
    }

    pub(super) fn trouble_for(&self, rule: &Rule) -> Option<Trouble> {
        let unreadable = || self.values.failure().map(|cause| Trouble::Unusable(cause.to_owned()));
        let behind = || self.behind.contains_key(&rule.signature).then_some(Trouble::Behind);
        rule.needs_history().then(|| self.trouble.clone().or_else(unreadable).or_else(behind))?
    }

    /// The labels of a line that has not been reported, for each rule that has any.
    pub(super) fn awaiting(&self, id: u64) -> impl Iterator<Item = &Labelling> {
        self.tracks.values().filter_map(move |track| track.awaiting(id))
    }

    pub(super) fn failures(&self, rule: &Rule) -> Failures {
        self.tracks.get(&rule.signature).map(|track| track.failures.clone()).unwrap_or_default()
    }

    pub(super) fn has_writes(&self, rule: &Rule) -> bool {
        self.tracks.get(&rule.signature).is_some_and(|track| !track.written.is_empty())
    }

    pub(super) fn has_written(&self, rule: &Rule, path: &str) -> bool {
        self.tracks.get(&rule.signature).is_some_and(|track| track.written.contains(path))
    }

    pub(super) fn baselines(&self, rule: &Rule) -> &[String] {
        self.tracks.get(&rule.signature).map_or(&[], |track| &track.baselines)
    }

    /// The state of a rule's monitor now. The unreported line `without` is left out.
    pub(super) fn state_of(&self, rule: &Rule, without: Option<u64>) -> Rc<State> {
        match self.tracks.get(&rule.signature) {
            Some(track) => track.state(rule, &self.values, without),
            None => Rc::new(rule.monitor.start()),
        }
    }

    /// What a line would break if it ran at `now`. `own` is its id, if it may have been seen.
    pub(super) fn judge(
        &self,
        rule: &Rule,
        flow: &Flow,
        labels: &[CallLabel],
        own: Option<u64>,
        now: u64,
    ) -> Option<FirstBreach> {
        let state = self.state_of(rule, own);
        // The numbers of tracks start at one, so a rule without a track finds no values.
        let track = self.tracks.get(&rule.signature).map_or(0, |track| track.number);
        follower::judge(
            rule,
            &TrackValues { values: &self.values, track },
            state,
            (flow, labels),
            now,
        )
    }

    /// Takes in a record that has just been made.
    pub fn apply(&mut self, record: &Record, rules: &Rules, scope: Scope) {
        self.calls.apply(record);
        self.advance(record, rules, scope, |lacks_from| lacks_from.is_none());
    }

    /// The rules that it knows of lack the records from this position on, if no earlier ones.
    pub fn fall_behind(&mut self, position: u64) {
        for signature in &self.in_force {
            self.behind.entry(*signature).or_insert(position);
        }
    }

    /// Says which rules are in force from the `end` of the records on. Returns whether that is news.
    pub fn put_in_force(&mut self, signatures: &[u64], end: u64) -> bool {
        if self.in_force == signatures {
            return false;
        }
        self.fall_behind(end);
        self.in_force = signatures.to_vec();
        self.fall_behind(0);
        self.forget_idle_rules();
        true
    }

    fn forget_idle_rules(&mut self) {
        let idle = self.behind.iter().filter(|(signature, _)| !self.is_in_force(**signature));
        let mut idle: Vec<(u64, u64)> = idle.map(|(signature, at)| (*at, *signature)).collect();
        idle.sort_unstable();
        for (_, signature) in idle.into_iter().rev().skip(MAX_IDLE) {
            self.behind.remove(&signature);
            self.tracks.remove(&signature);
        }
    }

    fn is_in_force(&self, signature: u64) -> bool {
        self.in_force.binary_search(&signature).is_ok()
    }

    /// The rules in force that lack records, each with the position of the first.
    pub fn lagging(&self) -> BTreeMap<u64, u64> {
        let lagging = self.behind.iter().filter(|(signature, _)| self.is_in_force(**signature));
        lagging.map(|(signature, position)| (*signature, *position)).collect()
    }

    /// Shows a stored record to the rules that lack it.
    pub fn catch_up(&mut self, record: &Record, position: u64, rules: &Rules, scope: Scope) {
        self.advance(record, rules, scope, |lacks_from| {
            lacks_from.is_some_and(|at| at <= position)
        });
    }

    /// The rules in force have seen every record before `position`, which may be the `end`.
    pub fn caught_up(&mut self, position: u64, end: u64) {
        for (signature, lacks_from) in self.lagging() {
            match lacks_from.max(position) {
                reached if reached >= end => self.behind.remove(&signature),
                reached => self.behind.insert(signature, reached),
            };
        }
    }

    /// Forgets all that rules have seen, so that they read the records again.
    pub fn forget_tracks(&mut self) {
        *self = Self { calls: std::mem::take(&mut self.calls), ..Self::default() };
    }

    /// `is_due` is told from where a rule lacks records, and says whether it takes this one.
    fn advance(
        &mut self,
        record: &Record,
        rules: &Rules,
        scope: Scope,
        is_due: impl Fn(Option<u64>) -> bool,
    ) {
        let Self { tracks, tracks_begun, behind, values, .. } = self;
        let due = |signature: u64| {
            is_due(behind.get(&signature).copied()).then(|| rules.signed(signature, scope))?
        };
        let mut begin = || {
            *tracks_begun += 1;
            Track::new(*tracks_begun)
        };
        match &record.what {
            What::Call(attempt) if attempt.stage != Stage::Refused => {
                for labelling in attempt.labellings.iter().filter(|own| !own.labels.is_empty()) {
                    let Some(rule) = due(labelling.rule) else { continue };
                    let track = tracks.entry(rule.signature).or_insert_with(&mut begin);
                    track.start(record, attempt, labelling);
                    track.fold(rule, values);
                }
            }
            What::End(report) => {
                for (signature, track) in tracks.iter_mut() {
                    let Some(rule) = track.awaiting(report.id).and_then(|_| due(*signature)) else {
                        continue;
                    };
                    track.end(report, record.time);
                    track.fold(rule, values);
                }
            }
            What::Turn => {
                for (signature, track) in tracks.iter_mut() {
                    due(*signature).inspect(|rule| track.begin_turn(rule, record, values));
                }
            }
            What::Baseline { rule, label } => {
                let Some(rule) = due(*rule) else { return };
                let track = tracks.entry(rule.signature).or_insert_with(begin);
                track.note_baseline(rule, record, label);
                track.fold(rule, values);
            }
            _ => {}
        }
    }
}

impl fmt::Display for Trouble {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unusable(cause) => f.write_str(cause),
            Self::Behind => f.write_str("there has not been time to read all of it again"),
        }
    }
}
