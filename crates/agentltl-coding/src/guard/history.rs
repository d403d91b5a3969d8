//! The history of a session or a project, as the states of the rules' monitors.
//!
//! A line that has not been reported yet waits in a queue and is laid over the states as a maybe.
//! Later lines wait behind it, so that it keeps its place in time.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use agentltl_core::{Archive, Breach, Entry, Label, State};
use cli_to_tools::{Access, Ending, Flow, Line, Tracker, TreeChange};
use serde::{Deserialize, Serialize};

use super::record::{Attempt, Phase, Reading, Record, Stage, What};
use crate::rules::rule::{Kind, Per, role};
use crate::rules::{Rule, Rules, Scope};
use crate::store::Shelf;
use crate::target::topic;

/// How many lines wait in the queue before the oldest is taken as a maybe for good.
const MAX_WAITING: usize = 12;
/// How many unreported lines are remembered in full, and how many by id.
const MAX_QUEUE: usize = 48;
const MAX_OPEN: usize = 256;
const MAX_ENDED: usize = 16;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct History {
    states: BTreeMap<u64, State>,
    queue: Vec<Queued>,
    /// The lines that have not been reported, and whether each may change files.
    open: VecDeque<(u64, bool)>,
    ended: VecDeque<u64>,
    /// The rules and trees whose state at the start of this turn is known.
    pub(super) baselines: Vec<(u64, String)>,
    #[serde(skip)]
    pub shelf: Shelf,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Queued {
    id: u64,
    session: u64,
    asked: bool,
    /// When it started, and when it ended.
    times: (u64, u64),
    flow: Flow,
    pub readings: Vec<Reading>,
    ending: Option<Ending>,
    /// Its start is already part of the states.
    counted: bool,
    /// Another call may have changed files while it ran.
    pub disturbed: bool,
    /// The line as JSON, if its output or its changes will have to be looked at.
    pub line: Option<String>,
}

impl History {
    pub(super) fn pending(&self, id: u64) -> Option<&Queued> {
        self.queue.iter().find(|line| line.id == id && line.ending.is_none())
    }

    pub(super) fn is_open(&self, id: u64) -> bool {
        self.open.iter().any(|(open, _)| *open == id)
    }

    pub(super) fn has_ended(&self, id: u64) -> bool {
        self.ended.contains(&id)
    }

    /// A follower of `rule`, and its state now. The line `without` is left out.
    pub(super) fn follow<'a>(
        &'a self,
        rule: &'a Rule,
        without: Option<u64>,
    ) -> (Follower<'a>, Rc<State>) {
        let settled = self.states.get(&rule.signature).cloned();
        let mut state = Rc::new(settled.unwrap_or_else(|| rule.monitor.start()));
        let counts =
            |line: &&Queued| !line.counted && (line.ending.is_some() || Some(line.id) != without);
        for line in self.queue.iter().filter(counts) {
            if let Some(reading) =
                line.readings.iter().find(|reading| reading.rule == rule.signature)
            {
                state = line.pass(reading, rule, &self.shelf, state);
            }
        }
        (Follower::new(rule, &self.shelf), state)
    }

    pub fn apply(
        &mut self,
        record: &Record,
        rules: &Rules,
        scope: Scope,
        storable: &dyn Fn(&Line) -> String,
    ) {
        match &record.what {
            What::Call(attempt) if attempt.stage != Stage::Refused => {
                self.start(record, attempt, rules, scope, storable);
            }
            What::End { id, ending, revised } => {
                self.end(*id, ending.as_ref(), revised, record.time)
            }
            What::Turn => {
                // The user has answered every question by now: these were declined.
                let declined = |line: &Queued| {
                    line.asked && line.ending.is_none() && line.session == record.session
                };
                for line in self.queue.extract_if(.., |line| declined(line)) {
                    self.open.retain(|(id, _)| *id != line.id);
                }
                self.baselines.clear();
                let restarts =
                    |rule: &&Rule| matches!(rule.kind, Kind::AtMost { per: Some(Per::Turn), .. });
                let restarting = rules.about([topic::TURN]).into_iter().filter(restarts);
                let signatures =
                    restarting.filter(|rule| rule.scope == scope).map(|rule| rule.signature);
                self.mark(record, signatures.map(|rule| (rule, Label::new(role::TURN))));
                return self.fold(rules, scope, 0);
            }
            What::Baseline { rule, label } if rules.signed(*rule, scope).is_some() => {
                self.baselines.extend(label.keys.iter().map(|key| (*rule, key.clone())));
                self.mark(record, [(*rule, label.clone())]);
            }
            _ => return,
        }
        self.fold(rules, scope, MAX_WAITING);
    }

    fn start(
        &mut self,
        record: &Record,
        attempt: &Attempt,
        rules: &Rules,
        scope: Scope,
        storable: &dyn Fn(&Line) -> String,
    ) {
        let id = attempt.id;
        self.ended.retain(|ended| *ended != id);
        // A second registration of the hook reports each call again.
        if !attempt.anonymous && self.is_open(id) {
            return;
        }
        let changes = attempt.line.calls.iter().any(|call| {
            matches!(call.tree, TreeChange::Unknown | TreeChange::Rewrites) && !call.runs_tests
                || call.effects.iter().any(|effect| effect.access != Access::Read)
        });
        self.disturb(changes);
        if self.open.len() == MAX_OPEN {
            self.open.pop_front();
        }
        self.open.push_back((id, changes));
        let ours = |reading: &&Reading| {
            !reading.labels.is_empty() && rules.signed(reading.rule, scope).is_some()
        };
        let readings: Vec<Reading> = attempt.readings.iter().filter(ours).cloned().collect();
        let needs_line = |reading: &Reading| {
            attempt.line.calls.iter().any(|call| call.runs_tests)
                || reading.labels.iter().any(|(_, phase, _)| *phase == Phase::Suspected)
        };
        if !readings.is_empty() {
            let ends = |(_, phase, _): &(usize, Phase, Label)| {
                !matches!(phase, Phase::Start | Phase::Foreseen)
            };
            let waits = |reading: &Reading| reading.labels.iter().any(ends) && needs_line(reading);
            self.queue.push(Queued {
                asked: attempt.stage == Stage::Asked,
                line: readings.iter().any(waits).then(|| storable(&attempt.line)),
                ..Queued::new(record, id, attempt.line.flow.clone(), readings)
            });
        }
    }

    fn end(&mut self, id: u64, ending: Option<&Ending>, revised: &[Reading], time: u64) {
        let place = self.queue.iter().position(|line| line.id == id && line.ending.is_none());
        let line = place.map(|place| self.queue.remove(place));
        let place = self.open.iter().position(|(open, _)| *open == id);
        let changes =
            place.and_then(|place| self.open.remove(place)).is_some_and(|(_, changes)| changes);
        if self.ended.len() == MAX_ENDED {
            self.ended.pop_front();
        }
        self.ended.push_back(id);
        self.disturb(changes && ending.is_some());
        let (Some(mut line), Some(ending)) = (line, ending) else { return };
        for reading in &mut line.readings {
            if let Some(newer) = revised.iter().find(|newer| newer.rule == reading.rule) {
                reading.clone_from(newer);
            }
            self.overtake(reading);
            if line.counted {
                reading
                    .labels
                    .retain(|(_, phase, label)| *phase != Phase::Start || label.id == role::UNLESS);
            }
        }
        line.times.1 = time;
        self.queue.push(Queued {
            ending: Some(ending.clone()),
            counted: false,
            line: None,
            ..line
        });
    }

    fn disturb(&mut self, changes: bool) {
        self.queue.iter_mut().for_each(|line| line.disturbed |= changes);
    }

    /// A run that was under way when a `since` call came proves nothing of what is after that call.
    fn overtake(&mut self, ended: &Reading) {
        let cancels = |(_, phase, label): &&(usize, Phase, Label)| {
            *phase == Phase::Start && label.id == role::UNLESS
        };
        for (.., cancel) in ended.labels.iter().filter(cancels) {
            let running = self.queue.iter_mut().filter(|line| line.ending.is_none());
            let readings =
                running.flat_map(|line| &mut line.readings).filter(|r| r.rule == ended.rule);
            for (.., first) in readings.flat_map(|reading| &mut reading.labels) {
                if first.id == role::FIRST {
                    first.keys.retain(|key| !cancel.any_key && !cancel.keys.contains(key));
                }
            }
        }
    }

    /// Queues an event that is no call.
    fn mark(&mut self, record: &Record, labels: impl IntoIterator<Item = (u64, Label)>) {
        let reading =
            |(rule, label)| Reading { rule, labels: vec![(0, Phase::Start, label)], flow: None };
        let ending = Some(Ending::Ended { succeeded: None, proofs: Vec::new() });
        let readings = labels.into_iter().map(reading).collect();
        self.queue.push(Queued { ending, ..Queued::new(record, 0, Flow::Call(0), readings) });
    }

    /// Moves lines from the queue into the states, until at most `patience` wait behind an open one.
    fn fold(&mut self, rules: &Rules, scope: Scope, patience: usize) {
        while let Some(place) = self.queue.iter().position(|line| !line.counted) {
            let is_open = self.queue[place].ending.is_none();
            if is_open && self.queue.len() - place <= patience {
                break;
            }
            let line = &self.queue[place];
            for reading in &line.readings {
                let Some(rule) = rules.signed(reading.rule, scope) else { continue };
                let state =
                    self.states.remove(&reading.rule).unwrap_or_else(|| rule.monitor.start());
                let mut state =
                    Rc::unwrap_or_clone(line.pass(reading, rule, &self.shelf, Rc::new(state)));
                if state.entries() > self.shelf.patience() && rule.kind.files().is_none() {
                    state.spill(|slot, key, entry| self.shelf.put(reading.rule, slot, &key, entry));
                }
                self.states.insert(reading.rule, state);
            }
            let mut labels = line.readings.iter().flat_map(|reading| &reading.labels);
            if is_open
                && labels.any(|(_, phase, _)| !matches!(phase, Phase::Start | Phase::Foreseen))
            {
                self.queue[place].counted = true;
            } else {
                self.queue.remove(place);
            }
        }
        self.queue.drain(..self.queue.len().saturating_sub(MAX_QUEUE));
    }
}

impl Queued {
    fn new(record: &Record, id: u64, flow: Flow, readings: Vec<Reading>) -> Self {
        Self {
            id,
            session: record.session,
            asked: false,
            times: (record.time, record.time),
            flow,
            readings,
            ending: None,
            counted: false,
            disturbed: false,
            line: None,
        }
    }

    fn pass(&self, reading: &Reading, rule: &Rule, shelf: &Shelf, state: Rc<State>) -> Rc<State> {
        let mut follower =
            Follower { labels: &reading.labels, times: self.times, ..Follower::new(rule, shelf) };
        match (&reading.flow, self.ending.as_ref().unwrap_or(&Ending::Open)) {
            // The proofs speak of the calls of the main flow.
            (Some(flow), Ending::Ended { succeeded, .. }) => flow.settle(
                &mut follower,
                state,
                &Ending::Ended { succeeded: *succeeded, proofs: Vec::new() },
            ),
            (flow, ending) => {
                flow.as_ref().unwrap_or(&self.flow).settle(&mut follower, state, ending)
            }
        }
    }
}

/// Takes one rule's monitor along a line.
pub(super) struct Follower<'a> {
    rule: &'a Rule,
    shelf: &'a Shelf,
    labels: &'a [(usize, Phase, Label)],
    times: (u64, u64),
    judging: bool,
    /// The first call that breaks the rule, or the first that does so for certain.
    pub breach: Option<Broken>,
}

pub(super) struct Broken {
    pub call: usize,
    pub certain: bool,
    pub breach: Breach,
}

impl<'a> Follower<'a> {
    fn new(rule: &'a Rule, shelf: &'a Shelf) -> Self {
        Self { rule, shelf, labels: &[], times: (0, 0), judging: false, breach: None }
    }

    /// What a line would break if it ran at `now`.
    pub fn judge(
        self,
        flow: &Flow,
        labels: &[(usize, Phase, Label)],
        state: Rc<State>,
        now: u64,
    ) -> Option<Broken> {
        let mut follower = Follower { labels, times: (now, now), judging: true, ..self };
        flow.explore(&mut follower, state);
        follower.breach
    }

    fn step(
        &mut self,
        state: &mut Rc<State>,
        call: usize,
        time: u64,
        applies: impl Fn(Phase, &Label) -> bool,
    ) {
        let from = self.labels.partition_point(|(index, ..)| *index < call);
        let own = self.labels[from..].iter().take_while(|(index, ..)| *index == call);
        let labels: Vec<Label> =
            own.filter(|(_, phase, l)| applies(*phase, l)).map(|(.., l)| l.clone()).collect();
        if labels.is_empty() {
            return;
        }
        let monitor = &self.rule.monitor;
        let mut step = agentltl_core::Call { labels, time, ..Default::default() };
        let doubtful =
            |label: &Label| !label.sure && (self.rule.is_formula() || label.id == role::TRIGGER);
        let certain = !step.labels.iter().any(doubtful);
        // A formula does not say which way doubt should fall, so both readings go on.
        let other = (self.rule.is_formula() && !certain).then(|| State::clone(state));
        let mut breach = monitor.step(Rc::make_mut(state), &step, self);
        if let Some(mut other) = other {
            step.labels.iter_mut().for_each(|label| label.sure = true);
            breach = breach.or(monitor.step(&mut other, &step, self));
            monitor.join(Rc::make_mut(state), other, self);
        }
        if let Some(breach) =
            breach.filter(|_| self.breach.as_ref().is_none_or(|b| certain && !b.certain))
        {
            self.breach = Some(Broken { call, certain, breach });
        }
    }
}

impl Archive for Follower<'_> {
    fn get(&self, slot: usize, key: &str) -> Option<Entry> {
        self.shelf.get(self.rule.signature, slot, key)
    }
}

impl Tracker for Follower<'_> {
    /// Shared, since most calls of a line mean nothing to a rule.
    type State = Rc<State>;

    fn start(&mut self, state: &mut Rc<State>, call: usize) {
        let judging = self.judging;
        self.step(state, call, self.times.0, |phase, _| {
            phase == Phase::Start || judging && phase == Phase::Foreseen
        });
    }

    fn end(&mut self, state: &mut Rc<State>, call: usize, succeeded: bool) {
        let (judging, outcome) =
            (self.judging, if succeeded { Phase::Succeeded } else { Phase::Failed });
        self.step(state, call, self.times.1, |phase, label| {
            (phase == Phase::Ended || phase == outcome) && !(judging && label.id == role::TRIGGER)
        });
    }

    fn join(&mut self, state: &mut Rc<State>, other: Rc<State>) {
        if !Rc::ptr_eq(state, &other) {
            self.rule.monitor.join(Rc::make_mut(state), Rc::unwrap_or_clone(other), self);
        }
    }
}
