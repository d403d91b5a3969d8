//! How well a finished trace kept its constraints.

use serde::Serialize;

use crate::{Call, Constraint, plain};

/// The weighted compliance of a finished trace.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Score {
    /// The weight of the constraints that hold, as a share of all weight, to six decimals.
    /// Without any weight it is zero.
    pub share: f64,
    /// The share in a word.
    pub compliance: Compliance,
    /// Whether each constraint holds, in their order.
    pub passed: Vec<bool>,
}

/// A [`Score`] in a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Compliance {
    /// The share is one.
    Full,
    /// It is between zero and one.
    Partial,
    /// It is zero.
    Violation,
}

/// Scores a finished trace.
pub fn score(constraints: &[Constraint], trace: &[Call]) -> Score {
    let passed: Vec<bool> = constraints.iter().map(|c| plain::holds(&c.formula, trace)).collect();
    let total: f64 = constraints.iter().map(|c| c.weight).sum();
    let kept = constraints.iter().zip(&passed).filter(|(_, passed)| **passed);
    let kept = kept.fold(0.0, |sum, (constraint, _)| sum + constraint.weight);
    let share = if total > 0.0 { (kept / total * 1e6).round() / 1e6 } else { 0.0 };
    let compliance = match share {
        1.0.. => Compliance::Full,
        ..=0.0 => Compliance::Violation,
        _ => Compliance::Partial,
    };
    Score { share, compliance, passed }
}
