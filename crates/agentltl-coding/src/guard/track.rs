//! The history as one rule sees it: the state of its monitor, and the lines that are not in it yet.
//!
//! A line that has not been reported waits in a queue, and is laid over the state as a maybe. Later
//! lines wait behind it, so that it keeps its place in time.

use std::rc::Rc;

use agentltl_core::{Label, State};
use cli_to_tools::{Ending, Flow};
use serde::{Deserialize, Serialize};

use super::failures::Failures;
use super::follower::StartedLine;
use super::record::{Attempt, CallLabel, Labelling, Phase, Record, Report, Stage};
use super::spilt::{SpiltValues, TrackValues};
use super::written::WrittenFiles;
use crate::rules::{Kind, Per, Rule, role};

/// How many lines wait in the queue before the oldest is taken as a maybe for good.
const MAX_WAITING: usize = 12;

/// How many lines are kept for a report that may still come.
const MAX_QUEUE: usize = 48;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Track {
    /// Tells its spilt values from those of every other track, past ones too.
    pub number: u64,
    /// `None` until a line has been folded into it.
    settled: Option<State>,
    queue: Vec<Queued>,
    /// The keys of the trees whose state at the start of this turn is known.
    pub baselines: Vec<String>,
    pub failures: Failures,
    pub written: WrittenFiles,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Queued {
    id: u64,
    /// The session whose user was asked about it.
    asked_in: Option<u64>,
    /// When it started, and when it ended.
    times: (u64, u64),
    flow: Flow,
    labelling: Labelling,
    ending: Option<Ending>,
    /// Its start is already part of the state.
    is_counted: bool,
}

impl Track {
    pub fn new(number: u64) -> Self {
        Self {
            number,
            settled: None,
            queue: Vec::new(),
            baselines: Vec::new(),
            failures: Failures::default(),
            written: WrittenFiles::default(),
        }
    }

    /// The labels of a line that has not been reported.
    pub fn awaiting(&self, id: u64) -> Option<&Labelling> {
        self.queue.iter().find(|line| line.awaits(id)).map(|line| &line.labelling)
    }

    /// The state now. The unreported line `without` is left out.
    pub fn state(&self, rule: &Rule, values: &SpiltValues, without: Option<u64>) -> Rc<State> {
        let archive = TrackValues { values, track: self.number };
        let settled = Rc::new(self.settled.clone().unwrap_or_else(|| rule.monitor.start()));
        (self.queue.iter())
            .filter(|line| !line.is_counted && without.is_none_or(|id| !line.awaits(id)))
            .fold(settled, |state, line| line.as_started().advance(rule, &archive, state))
    }

    pub fn start(&mut self, record: &Record, attempt: &Attempt, labelling: &Labelling) {
        let mut labelling = labelling.clone();
        self.written.take_from(&mut labelling.labels);
        // A second registration of the hook reports each call again.
        let is_new = attempt.anonymous || self.awaiting(attempt.id).is_none();
        if is_new && !labelling.labels.is_empty() {
            self.queue.push(Queued {
                id: attempt.id,
                asked_in: (attempt.stage == Stage::Asked).then_some(record.session),
                times: (record.time, record.time),
                flow: attempt.line.flow.clone(),
                labelling,
                ending: None,
                is_counted: false,
            });
        }
    }

    /// A line that has ended moves to the back of the queue. One that never ran leaves it.
    pub fn end(&mut self, report: &Report, time: u64) {
        let Some(place) = self.queue.iter().position(|line| line.awaits(report.id)) else { return };
        if report.job.is_some() {
            // It is running, so the user has agreed to it.
            return self.queue[place].asked_in = None;
        }
        let (mut line, Some(ending)) = (self.queue.remove(place), &report.ending) else { return };
        if let Some(newer) = report.revised.iter().find(|newer| newer.rule == line.labelling.rule) {
            line.labelling.clone_from(newer);
        }
        // The results speak of the calls of the main flow.
        if line.labelling.flow.is_none() {
            self.failures.settle(&report.tests, &mut line.labelling.labels);
        }
        self.void_runs_under_way(&line.labelling);
        if line.is_counted {
            // Cancelling twice does no harm; counting twice does.
            line.labelling.labels.retain(|own| own.phase != Phase::Start || own.is(role::UNLESS));
        }
        line.times.1 = time;
        self.queue.push(Queued { ending: Some(ending.clone()), is_counted: false, ..line });
    }

    /// A run that was under way when a `since` call came proves nothing of what is after that call.
    fn void_runs_under_way(&mut self, ended: &Labelling) {
        let cancels = |own: &&CallLabel| own.phase == Phase::Start && own.is(role::UNLESS);
        for CallLabel { label: cancel, .. } in ended.labels.iter().filter(cancels) {
            let running = self.queue.iter_mut().filter(|line| line.ending.is_none());
            let labels = running.flat_map(|line| &mut line.labelling.labels);
            for run in labels.filter(|own| own.is(role::FIRST)) {
                run.label.keys.retain(|key| !cancel.any_key && !cancel.keys.contains(key));
            }
        }
    }

    /// The user has written. Every question is answered by now, so the open ones were declined.
    pub fn begin_turn(&mut self, rule: &Rule, record: &Record, values: &mut SpiltValues) {
        self.queue.retain(|line| line.ending.is_some() || line.asked_in != Some(record.session));
        self.baselines.clear();
        if let Kind::AtMost { per: Some(Per::Turn), .. } = rule.kind {
            self.queue_mark(rule, record, Label::new(role::TURN));
        }
        self.fold_beyond(0, rule, values);
    }

    pub fn note_baseline(&mut self, rule: &Rule, record: &Record, label: &Label) {
        self.baselines.extend_from_slice(&label.keys);
        self.queue_mark(rule, record, label.clone());
    }

    /// Queues an event that is no call.
    fn queue_mark(&mut self, rule: &Rule, record: &Record, label: Label) {
        self.queue.push(Queued {
            id: 0,
            asked_in: None,
            times: (record.time, record.time),
            flow: Flow::Call(0),
            labelling: Labelling::new(
                rule,
                vec![CallLabel { call: 0, phase: Phase::Start, label }],
            ),
            ending: Some(Ending::Ended { succeeded: None, proofs: Vec::new() }),
            is_counted: false,
        });
    }

    /// Moves the lines that need not wait from the queue into the state.
    pub fn fold(&mut self, rule: &Rule, values: &mut SpiltValues) {
        self.fold_beyond(MAX_WAITING, rule, values);
    }

    /// An unreported line stops this, unless more than `waiting` lines are queued from it on.
    fn fold_beyond(&mut self, waiting: usize, rule: &Rule, values: &mut SpiltValues) {
        while let Some(place) = self.queue.iter().position(|line| !line.is_counted) {
            let line = &self.queue[place];
            let is_open = line.ending.is_none();
            if is_open && self.queue.len() - place <= waiting {
                break;
            }
            let before = Rc::new(self.settled.take().unwrap_or_else(|| rule.monitor.start()));
            let archive = TrackValues { values, track: self.number };
            let mut state = Rc::unwrap_or_clone(line.as_started().advance(rule, &archive, before));
            // A rule that watches trees has few values, and is asked whether it has any.
            if rule.kind.files().is_none() {
                values.take_from(&mut state, self.number);
            }
            self.settled = Some(state);
            if is_open && line.labelling.labels.iter().any(CallLabel::awaits_end) {
                self.queue[place].is_counted = true;
            } else {
                self.queue.remove(place);
            }
        }
        self.queue.drain(..self.queue.len().saturating_sub(MAX_QUEUE));
    }
}

impl Queued {
    fn awaits(&self, id: u64) -> bool {
        self.id == id && self.ending.is_none()
    }

    fn as_started(&self) -> StartedLine<'_> {
        let ending = self.ending.as_ref().unwrap_or(&Ending::Open);
        StartedLine { flow: &self.flow, labelling: &self.labelling, ending, times: self.times }
    }
}
