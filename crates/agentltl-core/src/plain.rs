//! The evaluator that follows the definitions, over a whole trace.

mod keyed;
mod summary;

use std::collections::BTreeMap;

use serde_json::Value;

use crate::normal::{Split, counts, normalise, split};
use crate::{Bindings, Call, Domain, Formula, Quantified, Summary, Truth};

/// Whether a finished trace satisfies `formula`.
pub fn holds(formula: &Formula, trace: &[Call]) -> bool {
    View { trace, finished: true }.value(formula, 0, &Bindings::new()) == Truth::True
}

/// The value of `formula` on a trace that may still grow.
pub fn value(formula: &Formula, trace: &[Call]) -> Truth {
    View { trace, finished: false }.value(formula, 0, &Bindings::new())
}

/// Whether the last call of `trace` breaks something that was not broken before it.
pub fn newly_broken(formula: &Formula, trace: &[Call]) -> bool {
    let Some((last, earlier)) = trace.split_last() else { return false };
    let formula = normalise(formula, true);
    let (now, before) = (View { trace, finished: false }, View { trace: earlier, finished: false });
    let known = before.broken(&formula);
    now.broken(&formula).into_iter().any(|(id, (obligation, bound))| {
        let raised = |(count, sign): (&Summary, bool)| {
            matches!(count, Summary::Count(of, ..) if of.fits(last, &bound, false))
                && summary::value(count, now, &bound).signed(sign) == Truth::False
        };
        !known.contains_key(&id) || counts(obligation).into_iter().any(raised)
    })
}

#[derive(Clone, Copy)]
struct View<'a> {
    trace: &'a [Call],
    finished: bool,
}

/// Obligations by their place in the formula, their position and their bindings.
type Obligations<'f> = BTreeMap<(*const Formula, usize, String), (&'f Formula, Bindings)>;

impl View<'_> {
    /// The value of something that only a later call could decide.
    fn open(self, if_none_comes: bool) -> Truth {
        if self.finished { if_none_comes.into() } else { Truth::Pending }
    }

    fn value(self, formula: &Formula, at: usize, bound: &Bindings) -> Truth {
        use Formula as F;
        let end = self.trace.len();
        let value = |operand: &Formula, at| self.value(operand, at, bound);
        let until = |a: &Formula, b: &Formula, positive, weak| {
            (at..end).rev().fold(self.open(weak), |later, i| {
                value(b, i).signed(positive).max(value(a, i).signed(positive).min(later))
            })
        };
        match formula {
            F::Const(holds) => (*holds).into(),
            F::Summary(atom) => summary::value(atom, self, bound),
            F::Not(a) => !value(a, at),
            F::And(a, b) => value(a, at).min(value(b, at)),
            F::Or(a, b) => value(a, at).max(value(b, at)),
            F::Implies(a, b) => (!value(a, at)).max(value(b, at)),
            F::Next(a) if at + 1 < end => value(a, at + 1),
            F::Next(_) => self.open(false),
            F::Globally(a) => (at..end).map(|i| value(a, i)).fold(self.open(true), Ord::min),
            F::Eventually(a) => (at..end).map(|i| value(a, i)).fold(self.open(false), Ord::max),
            F::Until(a, b) => until(a, b, true, false),
            F::WeakUntil(a, b) => until(a, b, true, true),
            F::Release(a, b) => !until(a, b, false, false),
            F::At(index, a) if *index < end => value(a, *index),
            F::At(..) => self.open(false),
            F::ForAll(inner) => self.instances(inner, at, bound).fold(self.open(true), Ord::min),
            F::Exists(inner) => {
                let none = if self.finished { Truth::False } else { Truth::NotYet };
                self.instances(inner, at, bound).fold(none, Ord::max)
            }
            F::Predicate(predicate) => match (predicate.test)(self.trace, at, bound) {
                holds if self.finished => holds.into(),
                true => Truth::SoFar,
                false => Truth::NotYet,
            },
            F::Previous(_) if at == 0 => Truth::False,
            F::Previous(a) => value(a, at - 1),
            F::Historically(_) | F::Backed(_) | F::Quota(_) if at >= end => self.open(true),
            F::CountBefore(_, cmp, n) if at >= end => self.open(cmp.holds(0, *n)),
            F::Now(..) | F::Once(_) | F::Since(..) if at >= end => self.open(false),
            F::Now(pattern, maybe) => pattern.fits(&self.trace[at], bound, *maybe).into(),
            F::Once(a) => (0..=at).map(|i| value(a, i)).fold(Truth::False, Ord::max),
            F::Historically(a) => (0..=at).map(|i| value(a, i)).fold(Truth::True, Ord::min),
            F::Since(a, b) => {
                (0..=at).fold(Truth::False, |earlier, i| value(b, i).max(value(a, i).min(earlier)))
            }
            F::CountBefore(a, cmp, n) => {
                let count = (0..at).filter(|i| value(a, *i) > Truth::Pending).count();
                cmp.holds(count as u64, *n).into()
            }
            F::Backed(backed) => keyed::backed(backed, &self.trace[..at], &self.trace[at]).into(),
            F::Quota(quota) => keyed::quota(quota, &self.trace[..at], &self.trace[at]).into(),
        }
    }

    fn instances(
        self,
        inner: &Quantified,
        at: usize,
        bound: &Bindings,
    ) -> impl Iterator<Item = Truth> {
        let all = self.bindings(inner, at, bound);
        all.into_iter().map(move |bound| self.value(&inner.body, at, &bound))
    }

    fn bindings(self, inner: &Quantified, at: usize, bound: &Bindings) -> Vec<Bindings> {
        let argument = |calls: &[Call], of: &crate::Pattern, name: &String| -> Vec<Value> {
            let calls = calls.iter().filter(|call| of.fits(call, bound, false));
            calls
                .filter_map(|call| call.args.get(name))
                .flat_map(|value| value.as_array().cloned().unwrap_or_else(|| vec![value.clone()]))
                .collect()
        };
        let values = match &inner.domain {
            Domain::Values(values) => values.clone(),
            Domain::Argument(of, name) => argument(self.trace, of, name),
            Domain::ArgumentHere(of, name) => {
                argument(self.trace.get(at..=at).unwrap_or_default(), of, name)
            }
        };
        let bind = |value| bound.clone().into_iter().chain([(inner.var.clone(), value)]).collect();
        values.into_iter().map(bind).collect()
    }

    fn broken(self, formula: &Formula) -> Obligations<'_> {
        let mut found = Obligations::new();
        let mut due = vec![(formula, 0, Bindings::new())];
        while let Some((formula, at, bound)) = due.pop() {
            if at >= self.trace.len() {
                continue;
            }
            if let Formula::ForAll(inner) = formula {
                let each = self.bindings(inner, at, &bound).into_iter();
                due.extend(each.map(|bound| (&inner.body, at, bound)));
                continue;
            }
            let operands: Vec<&Formula> = formula.operands().collect();
            let fails = |operand| self.value(operand, at, &bound).is_broken();
            let asked = match split(formula) {
                Split::Whole => {
                    if fails(formula) {
                        let id = (std::ptr::from_ref(formula), at, format!("{bound:?}"));
                        found.insert(id, (formula, bound));
                    }
                    continue;
                }
                Split::Each => operands.iter().map(|operand| (*operand, at)).collect(),
                Split::Later => vec![(operands[0], at + 1)],
                Split::Always => vec![(operands[0], at), (formula, at + 1)],
                Split::Unless(side) if fails(operands[side]) => vec![(operands[1 - side], at)],
                Split::Until if fails(operands[1]) => vec![(operands[0], at), (formula, at + 1)],
                Split::Release if fails(operands[0]) => vec![(operands[1], at), (formula, at + 1)],
                Split::Release => vec![(operands[1], at)],
                Split::Unless(_) | Split::Until => Vec::new(),
            };
            due.extend(asked.into_iter().map(|(formula, at)| (formula, at, bound.clone())));
        }
        found
    }
}
