//! What is left of an obligation after some calls.
//!
//! It is kept as an "or" of "and"s without redundancy. A formula has finitely many of those, so
//! the state does not grow with the trace.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::Truth;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Literal {
    /// This node holds at the next call.
    Later(usize),
    /// This statement about the whole trace holds, or does not.
    Summary(usize, bool),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Residual(BTreeSet<BTreeSet<Literal>>);

impl From<bool> for Residual {
    fn from(holds: bool) -> Self {
        Self(holds.then(BTreeSet::new).into_iter().collect())
    }
}

impl From<Literal> for Residual {
    fn from(literal: Literal) -> Self {
        Self([[literal].into()].into())
    }
}

impl Residual {
    pub(super) fn or(mut self, other: Self) -> Self {
        other.0.into_iter().for_each(|way| self.add(way));
        self
    }

    pub(super) fn and(self, other: Self) -> Self {
        let mut both = Self::from(false);
        for a in &self.0 {
            other.0.iter().for_each(|b| both.add(a | b));
        }
        both
    }

    fn add(&mut self, way: BTreeSet<Literal>) {
        if !self.0.iter().any(|own| own.is_subset(&way)) {
            self.0.retain(|own| !way.is_subset(own));
            self.0.insert(way);
        }
    }

    /// Replaces each "at the next call" by what that call leaves of it.
    pub(super) fn advance(&self, progress: impl Fn(usize) -> Self) -> Self {
        let replace = |literal: &Literal| match literal {
            Literal::Later(node) => progress(*node),
            Literal::Summary(..) => (*literal).into(),
        };
        let all = |way: &BTreeSet<Literal>| way.iter().map(replace).fold(true.into(), Self::and);
        self.0.iter().map(all).fold(false.into(), Self::or)
    }

    pub(super) fn value(&self, summaries: &[Truth]) -> Truth {
        let value = |literal: &Literal| match literal {
            Literal::Later(_) => Truth::Pending,
            Literal::Summary(index, sign) => summaries[*index].signed(*sign),
        };
        let all = |way: &BTreeSet<Literal>| way.iter().map(value).fold(Truth::True, Ord::min);
        self.0.iter().map(all).fold(Truth::False, Ord::max)
    }

    /// The value, if no call can change it.
    pub(super) fn settled(&self) -> Option<bool> {
        self.0.first().map_or(Some(false), |way| way.is_empty().then_some(true))
    }
}
