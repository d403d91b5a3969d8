//! The definitions of the statements about a whole trace.

use serde_json::Value;

use super::View;
use crate::call::same;
use crate::{Bindings, Call, Pattern, Summary, Truth};

pub(super) fn value(summary: &Summary, view: View, bound: &Bindings) -> Truth {
    let so_far = so_far(summary, view.trace, bound);
    if view.finished { (so_far > Truth::Pending).into() } else { so_far }
}

fn so_far(summary: &Summary, trace: &[Call], bound: &Bindings) -> Truth {
    let places = |of: &Pattern| -> Vec<usize> {
        (0..trace.len()).filter(|i| of.fits(&trace[*i], bound, false)).collect()
    };
    let nth = |of, n: u64| places(of).get(usize::try_from(n.checked_sub(1)?).ok()?).copied();
    let first = |of| nth(of, 1);
    let precedes =
        |a: usize, b: usize| a < b && trace[a].step.zip(trace[b].step).is_none_or(|(a, b)| a < b);
    match summary {
        Summary::Count(of, cmp, n) => cmp.so_far(places(of).len() as u64, *n),
        Summary::Returned(of, expected) => {
            let verdict = |i: usize| match (&trace[i].result, expected.resolve(bound)) {
                (None, _) => Truth::Pending,
                (Some(actual), Some(expected)) if includes(actual, expected) => Truth::True,
                _ => Truth::NotYet,
            };
            places(of).into_iter().map(verdict).fold(Truth::NotYet, Ord::max)
        }
        Summary::Before((a, n), (b, m)) => match nth(b, *m) {
            None => Truth::Pending,
            Some(b) => nth(a, *n).is_some_and(|a| precedes(a, b)).into(),
        },
        Summary::After(a, b) => match first(a) {
            None => Truth::NotYet,
            Some(a) => first(b).is_some_and(|b| b < a).into(),
        },
        Summary::AllBefore(all, last) => match first(last) {
            None => Truth::Pending,
            Some(last) => all.iter().all(|a| first(a).is_some_and(|a| a < last)).into(),
        },
        Summary::Branch(right, wrong) => match (first(right), wrong) {
            (_, Some(wrong)) if first(wrong).is_some() => Truth::False,
            (None, _) => Truth::Pending,
            (Some(_), Some(_)) => Truth::SoFar,
            (Some(_), None) => Truth::True,
        },
        Summary::InOrder(all) => {
            let mut last = None;
            let mut find = |of| {
                last = places(of).into_iter().find(|i| last.is_none_or(|last| precedes(last, *i)));
                last.is_some()
            };
            if all.iter().all(&mut find) { Truth::True } else { Truth::Pending }
        }
        Summary::Within(a, b, n) => match first(a) {
            None => Truth::Pending,
            Some(a) => match places(b).into_iter().find(|b| *b >= a) {
                Some(b) => ((b - a) as u64 <= *n).into(),
                None if (trace.len() - a) as u64 <= *n => Truth::Pending,
                None => Truth::False,
            },
        },
    }
}

fn includes(actual: &Value, expected: &Value) -> bool {
    match (actual, expected) {
        (Value::Object(_), Value::Object(keys)) => {
            keys.iter().all(|(key, value)| same(&actual[key], value))
        }
        _ => same(actual, expected),
    }
}
