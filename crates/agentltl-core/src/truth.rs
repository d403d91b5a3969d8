//! What a formula can be on a trace that is still growing.

use serde::{Deserialize, Serialize};

/// The value of a formula on the calls so far, from worst to best.
///
/// "And" takes the lower of two values, "or" the higher, and "not" mirrors the order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Truth {
    /// Broken, and no later call can repair it.
    False,
    /// Not met yet, but a later call can meet it.
    NotYet,
    /// Not triggered, or not decided.
    Pending,
    /// Met, but a later call can break it.
    SoFar,
    /// Met for good.
    True,
}

impl Truth {
    pub(crate) const ALL: [Self; 5] =
        [Self::False, Self::NotYet, Self::Pending, Self::SoFar, Self::True];

    /// Whether a call that leads to this value is refused.
    pub fn is_broken(self) -> bool {
        self < Self::Pending
    }

    pub(crate) fn signed(self, positive: bool) -> Self {
        if positive { self } else { !self }
    }
}

impl From<bool> for Truth {
    fn from(holds: bool) -> Self {
        if holds { Self::True } else { Self::False }
    }
}

impl std::ops::Not for Truth {
    type Output = Self;

    fn not(self) -> Self {
        Self::ALL[Self::True as usize - self as usize]
    }
}
