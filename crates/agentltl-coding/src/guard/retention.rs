//! Which old records a project's journal has to keep, so that its rules decide as they would have.
//!
//! Records are kept rather than the monitors' states, since a record still means something to a
//! later release and to a rule that has been edited. A line is dropped if later lines repeat all
//! that it does to each rule: only the last run and the last failure matter to a `before`, and only
//! so many calls as its limit to an `at_most`.

use std::collections::{HashMap, VecDeque};
use std::ops::Range;
use std::rc::Rc;

use agentltl_core::{NoArchive, Stamp, State};
use cli_to_tools::{Ending, Flow};

use super::follower::StartedLine;
use super::open_calls::MAX_OPEN;
use super::record::{Attempt, Labelling, Record, Report, Stage, TestResult, What};
use crate::digest::digest_of;
use crate::rules::{Kind, Rule, Rules, Scope};

/// How many calls are kept for each value of an `at_most`, at least, in case its limit is raised.
const COUNTED_CALLS: u32 = 64;

/// How many calls of each tool and outcome are kept for rules that are not written yet.
const CALLS_OF_A_TOOL: u32 = 8;

/// Reads records in order, and then says which of them to keep.
pub(crate) struct Retention<'r> {
    rules: &'r Rules,
    open: VecDeque<OpenLine>,
    /// In the order in which they took effect.
    settled: Vec<Settled>,
}

struct OpenLine {
    bytes: Range<u64>,
    session: u64,
    attempt: Box<Attempt>,
}

/// A line with its report, or a record that is no call.
#[derive(Default)]
struct Settled {
    bytes: Vec<Range<u64>>,
    /// A digest of each thing that it does, and how many of the latest such are kept.
    effects: Vec<(u64, u32)>,
    /// What formulas make of it. They can tell any two calls apart, so they have no such list.
    for_formulas: Option<(Flow, Ending, Vec<Labelling>)>,
    is_kept: bool,
}

impl<'r> Retention<'r> {
    pub fn new(rules: &'r Rules) -> Self {
        Self { rules, open: VecDeque::new(), settled: Vec::new() }
    }

    /// `bytes` is where the record is. A call must have its labels for the project's rules.
    pub fn see(&mut self, record: Record, bytes: Range<u64>) {
        match record.what {
            What::Call(attempt) => self.start(OpenLine { bytes, session: record.session, attempt }),
            What::End(Report { id, job: Some(_), .. }) => {
                // It is running, so the user has agreed to it.
                let line = self.open.iter_mut().find(|line| line.attempt.id == id);
                line.into_iter().for_each(|line| line.attempt.stage = Stage::Started);
            }
            What::End(Report { id, ending, revised, tests, .. }) => {
                let place = self.open.iter().position(|line| line.attempt.id == id);
                let line = place.and_then(|place| self.open.remove(place));
                if let Some((line, ending)) = line.zip(ending) {
                    let settled = self.settle(line, ending, &revised);
                    settled.bytes.push(bytes);
                    let result = |run: &TestResult| {
                        (digest_of(&(format!("{:?}", run.selection), run.passed)), 1)
                    };
                    settled.effects.extend(tests.iter().map(result));
                }
            }
            What::Turn => {
                let is_declined = |line: &OpenLine| {
                    line.attempt.stage == Stage::Asked && line.session == record.session
                };
                self.open.retain(|line| !is_declined(line));
                self.keep_latest(bytes, digest_of(&"turn"));
            }
            What::Baseline { rule, label } => {
                self.keep_latest(bytes, digest_of(&("baseline", rule, label.keys)));
            }
            _ => {}
        }
    }

    /// Where the records are that must stay, in order.
    pub fn finish(mut self) -> Vec<Range<u64>> {
        let mut later = HashMap::<u64, u32>::new();
        for line in self.settled.iter_mut().rev() {
            for (effect, kept) in &line.effects {
                let count = later.entry(*effect).or_default();
                line.is_kept |= *count < *kept;
                *count = count.saturating_add(1);
            }
        }
        self.keep_for_formulas();
        let kept = self.settled.into_iter().filter(|line| line.is_kept).flat_map(|line| line.bytes);
        // The reports of the open ones may come later.
        let mut kept: Vec<_> = kept.chain(self.open.into_iter().map(|line| line.bytes)).collect();
        kept.sort_by_key(|bytes| bytes.start);
        kept
    }

    fn start(&mut self, line: OpenLine) {
        let Attempt { id, anonymous, .. } = *line.attempt;
        if anonymous || self.open.iter().all(|open| open.attempt.id != id) {
            self.open.push_back(line);
        }
        if let Some(oldest) = (self.open.len() > MAX_OPEN).then(|| self.open.pop_front()).flatten()
        {
            // Its place in time is its start, not now.
            let start = oldest.bytes.start;
            self.settle(oldest, Ending::Open, &[]);
            let took_effect = |line: &Settled| line.bytes.last().map_or(0, |bytes| bytes.start);
            let last = self.settled.len() - 1;
            let place = self.settled[..last].partition_point(|line| took_effect(line) < start);
            self.settled[place..].rotate_right(1);
        }
    }

    fn keep_latest(&mut self, bytes: Range<u64>, effect: u64) {
        let (bytes, effects) = (Vec::from([bytes]), vec![(effect, 1)]);
        self.settled.push(Settled { bytes, effects, ..Settled::default() });
    }

    fn settle(&mut self, line: OpenLine, ending: Ending, revised: &[Labelling]) -> &mut Settled {
        let Attempt { line: calls, labellings, .. } = *line.attempt;
        let succeeded = if let Ending::Ended { succeeded, .. } = ending { succeeded } else { None };
        let of_tool =
            |call: &cli_to_tools::Call| (digest_of(&(&call.tool, succeeded)), CALLS_OF_A_TOOL);
        let mut effects: Vec<_> = calls.calls.iter().map(of_tool).collect();
        let (mut of_formulas, mut is_kept) = (Vec::new(), false);
        for own in labellings.into_iter().filter(|own| !own.labels.is_empty()) {
            let labelling =
                revised.iter().find(|newer| newer.rule == own.rule).cloned().unwrap_or(own);
            match self.rules.signed(labelling.rule, Scope::Project) {
                Some(rule) if !rule.is_formula() => {
                    effects.extend(effects_on(rule, &calls.flow, labelling, &ending));
                }
                Some(rule) if rule.monitor.is_incremental() => of_formulas.push(labelling),
                Some(_) => is_kept = true,
                // Only a session that has the rule can tell what it needs.
                None => is_kept |= labelling.for_project,
            }
        }
        effects.sort_unstable();
        effects.dedup();
        let for_formulas =
            (!of_formulas.is_empty()).then(|| (calls.flow.clone(), ending, of_formulas));
        self.settled.push_mut(Settled {
            bytes: Vec::from([line.bytes]),
            effects,
            for_formulas,
            is_kept,
        })
    }

    /// Lines that only lead the formulas back to a state that they were in can go. Formulas have
    /// few states, so few lines are left between any two that are kept anyway.
    fn keep_for_formulas(&mut self) {
        let mut states = std::collections::BTreeMap::<u64, Rc<State>>::new();
        // The lines since the last that was kept anyway, each with the states before it.
        let mut path: Vec<(usize, u64)> = Vec::new();
        let mut needed = Vec::new();
        for (index, line) in self.settled.iter().enumerate() {
            let Some((flow, ending, labellings)) = &line.for_formulas else { continue };
            path.push((index, digest_of(&states)));
            for labelling in labellings {
                let Some(rule) = self.rules.signed(labelling.rule, Scope::Project) else {
                    continue;
                };
                let before =
                    states.remove(&labelling.rule).unwrap_or_else(|| rule.monitor.start().into());
                let line = StartedLine { flow, labelling, ending, times: (0, 0) };
                states.insert(labelling.rule, line.advance(rule, &NoArchive, before));
            }
            let reached = digest_of(&states);
            if line.is_kept {
                needed.append(&mut path);
            } else if let Some(start) = path.iter().position(|(_, before)| *before == reached) {
                path.truncate(start);
            }
        }
        needed.iter().chain(&path).for_each(|(index, _)| self.settled[*index].is_kept = true);
    }
}

/// What a line does to a rule that has seen nothing else: to each of its values, and to all.
fn effects_on(
    rule: &Rule,
    flow: &Flow,
    mut labelling: Labelling,
    ending: &Ending,
) -> Vec<(u64, u32)> {
    // When it was and how it was worded make no difference to which line is the latest.
    for own in &mut labelling.labels {
        (own.label.stamp, own.label.note) = (Stamp::default(), String::new());
    }
    let line = StartedLine { flow, labelling: &labelling, ending, times: (0, 0) };
    let mut state =
        Rc::unwrap_or_clone(line.advance(rule, &NoArchive, rule.monitor.start().into()));
    let kept =
        if let Kind::AtMost { times, .. } = rule.kind { times.max(COUNTED_CALLS) } else { 1 };
    let mut effects = Vec::new();
    state.spill(|slot, key, entry| {
        effects.push((digest_of(&(rule.signature, slot, key, entry)), kept))
    });
    effects.push((digest_of(&(rule.signature, state)), kept));
    effects
}

#[cfg(test)]
mod tests;
