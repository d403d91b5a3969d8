//! Formulas, monitors and modes put together, for a tool loop that has its own calls.

use crate::{Action, Broken, Call, Escalation, Formula, Mode, Monitor, NoArchive, Retries, State};

/// A formula with a name.
#[derive(Clone, Debug, PartialEq)]
pub struct Constraint {
    /// The name in rulings and scores.
    pub name: String,
    /// What must hold.
    pub formula: Formula,
    /// What an [`Enforcer`] does with a call that breaks it.
    pub mode: Mode,
    /// Its share of a [`score`](crate::score).
    pub weight: f64,
}

impl Constraint {
    /// A constraint that blocks, with weight one.
    pub fn new(name: impl Into<String>, formula: Formula) -> Self {
        Self { name: name.into(), formula, mode: Mode::Block, weight: 1.0 }
    }
}

/// The answer to one call.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ruling {
    /// What to do with it.
    pub action: Action,
    /// The constraints that it breaks.
    pub broken: Vec<String>,
}

/// Judges the calls of one session.
#[derive(Clone, Debug)]
pub struct Enforcer {
    watches: Vec<(Constraint, Monitor, State)>,
    escalation: Escalation,
    /// When [`Mode::Retry`] asks the user.
    pub retries: Retries,
}

impl Enforcer {
    /// An enforcer with an empty history.
    pub fn new(constraints: Vec<Constraint>) -> Self {
        let watch = |constraint: Constraint| {
            let monitor = Monitor::new(&constraint.formula);
            let state = monitor.start();
            (constraint, monitor, state)
        };
        let watches = constraints.into_iter().map(watch).collect();
        Self { watches, escalation: Escalation::default(), retries: Retries::default() }
    }

    /// Decides on a call before it runs. The history is unchanged until [`Self::record`].
    pub fn check(&mut self, call: &Call) -> Ruling {
        let broken: Vec<Broken> = (self.watches.iter())
            .filter(|(_, monitor, state)| {
                monitor.step(&mut state.clone(), call, &NoArchive).is_some()
            })
            .map(|(rule, ..)| Broken { rule: &rule.name, mode: rule.mode, certain: true })
            .collect();
        let identity = if broken.is_empty() {
            String::new()
        } else {
            format!("{} {:?}", call.tool, call.args)
        };
        let action = self.escalation.decide(&identity, &broken, self.retries);
        Ruling { action, broken: broken.iter().map(|rule| rule.rule.to_owned()).collect() }
    }

    /// Adds a call that has run to the history.
    pub fn record(&mut self, call: &Call) {
        for (_, monitor, state) in &mut self.watches {
            monitor.step(state, call, &NoArchive);
        }
    }

    /// Lifts a stop, once the user has answered.
    pub fn resume(&mut self) {
        self.escalation.resume();
    }
}
