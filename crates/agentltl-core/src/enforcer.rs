//! Formulas, monitors and modes put together, for a tool loop that has its own calls.

use crate::{
    Action, Broken, Call, Escalation, Formula, Mode, Monitor, NoArchive, Pattern, Retries, State,
};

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
    watches: Vec<Watch>,
    escalation: Escalation,
    /// When [`Mode::Retry`] asks the user.
    pub retries: Retries,
}

#[derive(Clone, Debug)]
struct Watch {
    constraint: Constraint,
    monitor: Monitor,
    state: State,
    /// The tools that the formula names, if it looks at nothing else.
    tools: Option<Vec<String>>,
    /// A call of any other tool would break nothing and leave the state as it is.
    at_rest: bool,
}

impl Watch {
    fn new(constraint: Constraint) -> Self {
        let monitor = Monitor::new(&constraint.formula);
        let keyed = constraint
            .formula
            .contains(&|part| matches!(part, Formula::Backed(_) | Formula::Quota(_)));
        let mut tools = (monitor.is_incremental() && !keyed).then(Vec::new);
        constraint.formula.clone().visit_patterns(&mut |pattern| match (pattern, &mut tools) {
            (Pattern::Call { tool, .. }, Some(tools)) if !tool.is_empty() => {
                tools.push(tool.clone())
            }
            _ => tools = None,
        });
        let mut watch = Self { state: monitor.start(), constraint, monitor, tools, at_rest: false };
        watch.look_ahead();
        watch
    }

    fn look_ahead(&mut self) {
        self.at_rest = self.tools.is_some() && {
            let mut next = self.state.clone();
            self.monitor.step(&mut next, &Call::default(), &NoArchive).is_none()
                && next == self.state
        };
    }

    fn ignores(&self, call: &Call) -> bool {
        self.at_rest && self.tools.as_ref().is_some_and(|tools| !tools.contains(&call.tool))
    }

    fn is_broken_by(&self, call: &Call) -> bool {
        !self.ignores(call)
            && self.monitor.step(&mut self.state.clone(), call, &NoArchive).is_some()
    }
}

impl Enforcer {
    /// An enforcer with an empty history.
    pub fn new(constraints: Vec<Constraint>) -> Self {
        let watches = constraints.into_iter().map(Watch::new).collect();
        Self { watches, escalation: Escalation::default(), retries: Retries::default() }
    }

    /// Decides on a call before it runs. The history is unchanged until [`Self::record`].
    pub fn check(&mut self, call: &Call) -> Ruling {
        let broken: Vec<Broken> = (self.watches.iter())
            .filter(|watch| watch.is_broken_by(call))
            .map(|Watch { constraint: rule, .. }| Broken {
                rule: &rule.name,
                mode: rule.mode,
                certain: true,
            })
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
        for watch in self.watches.iter_mut().filter(|watch| !watch.ignores(call)) {
            watch.monitor.step(&mut watch.state, call, &NoArchive);
            watch.look_ahead();
        }
    }

    /// Lifts a stop, once the user has answered.
    pub fn resume(&mut self) {
        self.escalation.resume();
    }
}
