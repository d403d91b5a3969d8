//! Splits a formula into obligations, so that overriding one leaves the others in force.
//!
//! Both evaluators take the split from here and differ only in how they follow it.

use crate::{Formula, Quantified, Summary};

/// `formula`, or its negation, with `!` pushed inwards. On a growing trace the value is the same.
pub(crate) fn normalise(formula: &Formula, positive: bool) -> Formula {
    use Formula as F;
    let same = |operand: &Formula| Box::new(normalise(operand, positive));
    let quantified = |inner: &Quantified| {
        Box::new(Quantified { body: normalise(&inner.body, true), ..inner.clone() })
    };
    match (formula, positive) {
        (F::Not(a), _) => normalise(a, !positive),
        (F::And(a, b), true) | (F::Or(a, b), false) => F::And(same(a), same(b)),
        (F::And(a, b), false) | (F::Or(a, b), true) => F::Or(same(a), same(b)),
        (F::Implies(a, b), true) => F::Or(Box::new(normalise(a, false)), same(b)),
        (F::Implies(a, b), false) => F::And(Box::new(normalise(a, true)), same(b)),
        (F::Next(a), _) => F::Next(same(a)),
        (F::Globally(a), true) | (F::Eventually(a), false) => F::Globally(same(a)),
        (F::Globally(a), false) | (F::Eventually(a), true) => F::Eventually(same(a)),
        (F::Until(a, b) | F::WeakUntil(a, b), true) | (F::Release(a, b), false) => {
            F::WeakUntil(same(a), same(b))
        }
        (F::Until(a, b) | F::WeakUntil(a, b), false) | (F::Release(a, b), true) => {
            F::Release(same(a), same(b))
        }
        (F::ForAll(inner), true) => F::ForAll(quantified(inner)),
        (_, true) => formula.clone(),
        (_, false) => !formula.clone(),
    }
}

/// What a normalised formula asks for at one position, in terms of its operands (0 or 1).
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Split {
    /// It is one obligation.
    Whole,
    /// Each operand, here.
    Each,
    /// The operand, at the next call.
    Later,
    /// The operand here, and the formula again at the next call.
    Always,
    /// The other operand, unless this one holds here.
    Unless(usize),
    /// The left operand here and the formula again, unless the right one holds here.
    Until,
    /// The right operand here, and the formula again unless the left one holds here.
    Release,
}

pub(crate) fn split(formula: &Formula) -> Split {
    match formula {
        _ if formula.is_past() => Split::Whole,
        Formula::And(..) => Split::Each,
        Formula::Globally(a) if a.is_global() => Split::Each,
        Formula::Globally(_) => Split::Always,
        Formula::Next(_) => Split::Later,
        Formula::Or(a, _) if a.is_past() => Split::Unless(0),
        Formula::Or(_, b) if b.is_past() => Split::Unless(1),
        Formula::WeakUntil(_, b) if b.is_past() => Split::Until,
        Formula::Release(a, _) if a.is_past() => Split::Release,
        _ => Split::Whole,
    }
}

/// The counts in a normalised formula, each with its sign. A call that raises one that is already
/// too high breaks the formula anew.
pub(crate) fn counts(formula: &Formula) -> Vec<(&Summary, bool)> {
    match formula {
        Formula::Summary(count @ Summary::Count(..)) => vec![(count, true)],
        Formula::Not(a) => counts(a).into_iter().map(|(count, sign)| (count, !sign)).collect(),
        _ => formula.operands().flat_map(counts).collect(),
    }
}
