//! Questions about a flow that come up while it is built.

use super::Flow;

/// The statuses with which a flow can end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Statuses {
    pub success: bool,
    pub failure: bool,
}

impl Statuses {
    /// It leaves its scope instead.
    const NEITHER: Self = Self { success: false, failure: false };
    pub const SUCCESS: Self = Self { success: true, failure: false };
    pub const BOTH: Self = Self { success: true, failure: true };

    /// Whether it succeeds, if that is certain.
    pub fn certain(self) -> Option<bool> {
        (self.success != self.failure).then_some(self.success)
    }

    fn flipped(self) -> Self {
        Self { success: self.failure, failure: self.success }
    }

    fn or(self, other: Self) -> Self {
        Self { success: self.success || other.success, failure: self.failure || other.failure }
    }

    /// Those of `self && next`.
    fn and_then(self, next: Self) -> Self {
        if self.success { Self { success: false, ..self }.or(next) } else { self }
    }
}

impl Flow {
    pub(crate) fn seq(mut steps: Vec<Flow>) -> Self {
        match steps.len() {
            0 => Self::Succeed,
            1 => steps.remove(0),
            _ => Self::Seq(steps),
        }
    }

    /// How it can end. It may overstate that.
    pub(crate) fn statuses(&self) -> Statuses {
        match self {
            Self::Succeed | Self::Background(_) => Statuses::SUCCESS,
            Self::Fail => Statuses::SUCCESS.flipped(),
            Self::Leave(..) => Statuses::NEITHER,
            Self::Unknown | Self::Call(_) | Self::Pipefail(_) | Self::While(_) | Self::Scope(_) => {
                Statuses::BOTH
            }
            Self::Wrap(_, inner) => inner.statuses(),
            Self::Seq(steps) => steps.last().map_or(Statuses::SUCCESS, Flow::statuses),
            Self::And(steps) => {
                steps.iter().map(Flow::statuses).fold(Statuses::SUCCESS, Statuses::and_then)
            }
            // `a || b` is `!(!a && !b)`.
            Self::Or(steps) => {
                let flipped = steps.iter().map(|step| step.statuses().flipped());
                flipped.fold(Statuses::SUCCESS, Statuses::and_then).flipped()
            }
            Self::Either(branches) => {
                branches.iter().map(Flow::statuses).fold(Statuses::NEITHER, Statuses::or)
            }
            Self::Not(inner) => inner.statuses().flipped(),
            Self::If(parts) => {
                let [condition, then, otherwise] = &**parts;
                let tested = condition.statuses();
                let of = |branch: &Flow, taken| {
                    if taken { branch.statuses() } else { Statuses::NEITHER }
                };
                of(then, tested.success).or(of(otherwise, tested.failure))
            }
        }
    }

    /// A flow that may run never or often, and whose status is lost.
    pub(crate) fn any_number_of(flow: Flow) -> Self {
        Self::Seq(vec![Self::While(Box::new([Self::Unknown, flow])), Self::Unknown])
    }

    /// Whether what comes after it can be reached.
    pub(crate) fn can_end(&self) -> bool {
        self.statuses() != Statuses::NEITHER
    }

    /// Whether something inside leaves the scope around it.
    pub(crate) fn leaves(&self) -> bool {
        self.leaves_beyond(0)
    }

    fn leaves_beyond(&self, scopes: usize) -> bool {
        match self {
            Self::Background(_) => false,
            Self::Leave(more, _) => *more >= scopes,
            Self::Scope(inner) => inner.leaves_beyond(scopes + 1),
            _ => self.parts().iter().any(|part| part.leaves_beyond(scopes)),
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
