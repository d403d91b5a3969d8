//! Takes one rule's monitor along every way through a line.

use std::rc::Rc;

use agentltl_core::{Archive, Call as Step, Label, Shortfall, State};
use cli_to_tools::{Ending, Flow, Tracker};

use super::record::{CallLabel, Labelling, Phase};
use crate::rules::{Rule, role};

/// The first call of a line that breaks a rule, or the first that does so for certain.
pub(super) struct FirstBreach {
    pub call: usize,
    pub certain: bool,
    pub shortfalls: Vec<(String, Shortfall)>,
}

/// A line that has started, as one rule sees it.
pub(super) struct StartedLine<'a> {
    pub flow: &'a Flow,
    pub labelling: &'a Labelling,
    pub ending: &'a Ending,
    /// When it started, and when it ended.
    pub times: (u64, u64),
}

struct Follower<'a> {
    rule: &'a Rule,
    archive: &'a dyn Archive,
    labels: &'a [CallLabel],
    times: (u64, u64),
    /// The line has not run, so what it is expected to do counts, and how it ends does not.
    is_ahead: bool,
    breach: Option<FirstBreach>,
}

/// What a line would break if it ran at `now`.
pub(super) fn judge(
    rule: &Rule,
    archive: &dyn Archive,
    state: Rc<State>,
    (flow, labels): (&Flow, &[CallLabel]),
    now: u64,
) -> Option<FirstBreach> {
    let mut follower =
        Follower { rule, archive, labels, times: (now, now), is_ahead: true, breach: None };
    flow.explore(&mut follower, state);
    follower.breach
}

impl StartedLine<'_> {
    /// The state that holds after the line, on all the ways that fit its ending.
    pub fn advance(&self, rule: &Rule, archive: &dyn Archive, state: Rc<State>) -> Rc<State> {
        let (labels, times) = (&self.labelling.labels[..], self.times);
        let mut follower = Follower { rule, archive, labels, times, is_ahead: false, breach: None };
        match (&self.labelling.flow, self.ending) {
            // The proofs speak of the calls of the main flow.
            (Some(flow), Ending::Ended { succeeded, .. }) => {
                let ending = Ending::Ended { succeeded: *succeeded, proofs: Vec::new() };
                flow.settle(&mut follower, state, &ending)
            }
            (own, ending) => own.as_ref().unwrap_or(self.flow).settle(&mut follower, state, ending),
        }
    }
}

impl Follower<'_> {
    fn step(
        &mut self,
        state: &mut Rc<State>,
        call: usize,
        time: u64,
        applies: impl Fn(&CallLabel) -> bool,
    ) {
        let from = self.labels.partition_point(|own| own.call < call);
        let own = self.labels[from..].iter().take_while(|own| own.call == call);
        let labels: Vec<Label> =
            own.filter(|own| applies(own)).map(|own| own.label.clone()).collect();
        if labels.is_empty() {
            return;
        }
        let (monitor, is_formula) = (&self.rule.monitor, self.rule.is_formula());
        let certain = labels.iter().all(|own| own.sure || !is_formula && own.id != role::TRIGGER);
        let mut step = Step { labels, time, ..Step::default() };
        // A formula does not say which way doubt should fall, so both possibilities go on.
        let other = (is_formula && !certain).then(|| State::clone(state));
        let mut breach = monitor.step(Rc::make_mut(state), &step, self.archive);
        if let Some(mut other) = other {
            step.labels.iter_mut().for_each(|label| label.sure = true);
            breach = breach.or(monitor.step(&mut other, &step, self.archive));
            monitor.join(Rc::make_mut(state), other, self.archive);
        }
        let is_news = self.breach.as_ref().is_none_or(|first| certain && !first.certain);
        if let Some(breach) = breach.filter(|_| is_news) {
            self.breach = Some(FirstBreach { call, certain, shortfalls: breach.shortfalls });
        }
    }
}

impl Tracker for Follower<'_> {
    /// Shared, since most calls of a line mean nothing to a rule.
    type State = Rc<State>;

    fn start(&mut self, state: &mut Rc<State>, call: usize) {
        let is_ahead = self.is_ahead;
        self.step(state, call, self.times.0, |own| {
            own.phase == Phase::Start || is_ahead && own.phase == Phase::Foreseen
        });
    }

    fn end(&mut self, state: &mut Rc<State>, call: usize, succeeded: bool) {
        let (is_ahead, outcome) =
            (self.is_ahead, if succeeded { Phase::Succeeded } else { Phase::Failed });
        self.step(state, call, self.times.1, |own| {
            [Phase::Ended, outcome].contains(&own.phase) && !(is_ahead && own.is(role::TRIGGER))
        });
    }

    fn join(&mut self, state: &mut Rc<State>, other: Rc<State>) {
        if !Rc::ptr_eq(state, &other) {
            self.rule.monitor.join(Rc::make_mut(state), Rc::unwrap_or_clone(other), self.archive);
        }
    }
}
