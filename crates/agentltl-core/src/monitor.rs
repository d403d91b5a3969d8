//! The evaluator that carries a small state from call to call.
//!
//! Past operators follow their recurrences, future ones are progressed with each obligation kept
//! apart, and bound values live in ledgers. A formula without a small state (quantifiers,
//! predicates, results, fixed positions, the past of the future) keeps its trace and is handed to
//! [`plain`].

mod ledger;
mod past;
mod program;
mod residual;
mod tally;

use serde::{Deserialize, Serialize};

use crate::normal::normalise;
use crate::{Call, Formula, plain};
pub use ledger::{Archive, Entry, Mark, NoArchive, Shortfall};
use ledger::{Keyed, Ledger};
use program::{Program, Progress};

/// How many different histories a [`State`] keeps apart. Past that, middle ones are dropped.
const MAX_WAYS: usize = 64;

/// A formula, prepared for judging calls one by one. It holds no history itself.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Monitor(Engine);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Engine {
    Incremental(Program),
    Plain(Formula),
}

/// What a [`Monitor`] remembers of one history, or of several that cannot be told apart.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    ways: Vec<Way>,
    ledgers: Vec<Ledger>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Way {
    Progress(Progress),
    Trace(Vec<Call>),
}

/// A call has newly broken a formula.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Breach {
    /// The bound values that fell short, and why.
    pub shortfalls: Vec<(String, Shortfall)>,
}

impl Monitor {
    /// Prepares `formula`.
    pub fn new(formula: &Formula) -> Self {
        Self(match Program::compile(&normalise(formula, true)) {
            Some(program) => Engine::Incremental(program),
            None => Engine::Plain(formula.clone()),
        })
    }

    /// Whether its state stays small. If not, it keeps the whole trace.
    pub fn is_incremental(&self) -> bool {
        matches!(self.0, Engine::Incremental(_))
    }

    /// The state before any call.
    pub fn start(&self) -> State {
        let way = match &self.0 {
            Engine::Incremental(program) => Way::Progress(program.start()),
            Engine::Plain(_) => Way::Trace(Vec::new()),
        };
        State { ways: vec![way], ledgers: vec![Ledger::default(); self.keyed().len()] }
    }

    /// Moves `state` past `call`, and says what the call newly breaks in any of its histories.
    pub fn step(&self, state: &mut State, call: &Call, archive: &dyn Archive) -> Option<Breach> {
        let mut breach = Breach::default();
        let keyed: Vec<bool> = (self.keyed().iter().zip(&mut state.ledgers).enumerate())
            .map(|(slot, (keyed, ledger))| {
                let known = breach.shortfalls.len();
                ledger.step(keyed, call, &|key| archive.get(slot, key), &mut breach.shortfalls);
                breach.shortfalls.len() == known
            })
            .collect();
        let mut broken = false;
        for way in &mut state.ways {
            broken |= match (&self.0, way) {
                (Engine::Incremental(program), Way::Progress(progress)) => {
                    program.step(progress, call, &keyed)
                }
                (Engine::Plain(formula), Way::Trace(trace)) => {
                    trace.push(call.clone());
                    plain::newly_broken(formula, trace)
                }
                // The state of another monitor: refuse rather than guess.
                _ => true,
            };
        }
        if state.ways.len() > 1 {
            std::mem::take(&mut state.ways).into_iter().for_each(|way| state.add_way(way));
        }
        broken.then_some(breach)
    }

    /// Makes `state` stand for the histories of `other` too. Both must stem from one state.
    pub fn join(&self, state: &mut State, other: State, archive: &dyn Archive) {
        other.ways.into_iter().for_each(|way| state.add_way(way));
        let ledgers = self.keyed().iter().zip(&mut state.ledgers).zip(other.ledgers);
        for (slot, ((keyed, own), theirs)) in ledgers.enumerate() {
            own.join(keyed, theirs, &|key| archive.get(slot, key));
        }
    }

    fn keyed(&self) -> &[Keyed] {
        match &self.0 {
            Engine::Incremental(program) => &program.keyed,
            Engine::Plain(_) => &[],
        }
    }
}

impl State {
    /// How many bound values it holds.
    pub fn entries(&self) -> usize {
        self.ledgers.iter().map(Ledger::len).sum()
    }

    /// Hands over the bound values, which the [`Archive`] must give back from now on. This keeps
    /// a state cheap to copy and to save.
    pub fn spill(&mut self, mut keep: impl FnMut(usize, String, Entry)) {
        for (slot, ledger) in self.ledgers.iter_mut().enumerate() {
            ledger.drain().for_each(|(key, entry)| keep(slot, key, entry));
        }
    }

    fn add_way(&mut self, way: Way) {
        if self.ways.contains(&way) {
            return;
        }
        if self.ways.len() == MAX_WAYS {
            self.ways.remove(MAX_WAYS / 2);
        }
        self.ways.push(way);
    }
}
