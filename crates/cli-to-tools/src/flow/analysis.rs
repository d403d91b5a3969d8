//! Questions about a flow that come up while it is built.

use super::Flow;

impl Flow {
    pub(crate) fn seq(mut steps: Vec<Flow>) -> Self {
        match steps.len() {
            0 => Self::Succeed,
            1 => steps.remove(0),
            _ => Self::Seq(steps),
        }
    }

    /// Whether it can end in success, and whether in failure. It may overstate both.
    pub(crate) fn exits(&self) -> (bool, bool) {
        let chain = |steps: &[Flow], on_success: bool| {
            let (mut goes_on, mut stops) = (true, false);
            for step in steps {
                if goes_on {
                    let (ok, failed) = step.exits();
                    (goes_on, stops) =
                        if on_success { (ok, stops || failed) } else { (failed, stops || ok) };
                }
            }
            if on_success { (goes_on, stops) } else { (stops, goes_on) }
        };
        let unite = |a: (bool, bool), b: (bool, bool)| (a.0 || b.0, a.1 || b.1);
        match self {
            Self::Succeed | Self::Background(_) => (true, false),
            Self::Fail => (false, true),
            Self::Leave(..) => (false, false),
            Self::Unknown | Self::Call(_) | Self::Pipefail(_) | Self::While(_) | Self::Scope(_) => {
                (true, true)
            }
            Self::Wrap(_, inner) => inner.exits(),
            Self::Seq(steps) => steps.last().map_or((true, false), Flow::exits),
            Self::And(steps) => chain(steps, true),
            Self::Or(steps) => chain(steps, false),
            Self::Either(branches) => branches.iter().map(Flow::exits).fold((false, false), unite),
            Self::Not(inner) => {
                let (ok, failed) = inner.exits();
                (failed, ok)
            }
            Self::If(parts) => {
                let (ok, failed) = parts[0].exits();
                let exits = |taken: bool, branch: &Flow| {
                    if taken { branch.exits() } else { (false, false) }
                };
                unite(exits(ok, &parts[1]), exits(failed, &parts[2]))
            }
        }
    }

    /// A flow that may run never or often, and whose status is lost.
    pub(crate) fn any_number_of(flow: Flow) -> Self {
        Self::Seq(vec![Self::While(Box::new([Self::Unknown, flow])), Self::Unknown])
    }

    /// Whether what comes after it can be reached.
    pub(crate) fn can_end(&self) -> bool {
        self.exits() != (false, false)
    }

    /// Whether something inside leaves the scope around it.
    pub(crate) fn leaves(&self) -> bool {
        self.leaves_beyond(0)
    }

    fn leaves_beyond(&self, scopes: usize) -> bool {
        let any = |flows: &[Flow]| flows.iter().any(|flow| flow.leaves_beyond(scopes));
        match self {
            Self::Succeed | Self::Fail | Self::Unknown | Self::Call(_) | Self::Background(_) => {
                false
            }
            Self::Leave(more, _) => *more >= scopes,
            Self::Scope(inner) => inner.leaves_beyond(scopes + 1),
            Self::Wrap(_, inner) | Self::Not(inner) => inner.leaves_beyond(scopes),
            Self::Seq(flows)
            | Self::And(flows)
            | Self::Or(flows)
            | Self::Pipefail(flows)
            | Self::Either(flows) => any(flows),
            Self::If(parts) => any(&parts[..]),
            Self::While(parts) => any(&parts[..]),
        }
    }

    /// A bound on the steps of a walk, which visits loops and the stages of a pipe several times.
    pub(crate) fn walk_cost(&self, loops: usize) -> usize {
        let sum = |flows: &[Flow], loops| {
            flows.iter().fold(1, |sum: usize, flow| sum.saturating_add(flow.walk_cost(loops)))
        };
        match self {
            Self::Succeed | Self::Fail | Self::Unknown | Self::Call(_) => 1,
            Self::Wrap(_, inner)
            | Self::Not(inner)
            | Self::Background(inner)
            | Self::Scope(inner)
            | Self::Leave(_, inner) => inner.walk_cost(loops).saturating_add(1),
            Self::Seq(flows) | Self::And(flows) | Self::Or(flows) | Self::Either(flows) => {
                sum(flows, loops)
            }
            Self::If(parts) => sum(&parts[..], loops),
            Self::Pipefail(stages) => sum(stages, loops).saturating_mul(2),
            Self::While(parts) => {
                sum(&parts[..], loops + 1).saturating_mul(if loops == 0 { 9 } else { 3 })
            }
        }
    }
}
