//! Statements about the whole trace, as small automata.

use serde::{Deserialize, Serialize};

use crate::{Bindings, Call, Pattern, Summary, Truth};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Tally {
    decided: Option<bool>,
    /// Calls of the first and of the second kind, or progress through a list.
    first: u64,
    second: u64,
    seen: Vec<bool>,
    /// The model's turn of the call that the next one must follow.
    step: Option<u64>,
}

impl Tally {
    pub(super) fn step(&mut self, summary: &Summary, call: &Call) {
        if self.decided.is_some() {
            return;
        }
        let is = |pattern: &Pattern| pattern.fits(call, &Bindings::new(), false);
        let later_turn = self.step.zip(call.step).is_none_or(|(earlier, now)| earlier < now);
        match summary {
            Summary::Count(of, _, n) => self.first += u64::from(is(of) && self.first <= *n),
            Summary::Before((a, n), (b, m)) => {
                self.second += u64::from(is(b));
                if is(b) && self.second == *m {
                    self.decided = Some(*n > 0 && self.first == *n && later_turn);
                } else if is(a) && self.first < *n {
                    self.first += 1;
                    self.step = call.step;
                }
            }
            Summary::After(a, _) if is(a) => self.decided = Some(self.second > 0),
            Summary::After(_, b) => self.second |= u64::from(is(b)),
            Summary::AllBefore(all, last) => {
                self.seen.resize(all.len(), false);
                if is(last) {
                    self.decided = Some(self.seen.iter().all(|seen| *seen));
                }
                self.seen.iter_mut().zip(all).for_each(|(seen, a)| *seen |= is(a));
            }
            Summary::Branch(_, Some(wrong)) if is(wrong) => self.decided = Some(false),
            Summary::Branch(right, _) => self.first |= u64::from(is(right)),
            Summary::InOrder(all) => {
                if all.get(self.first as usize).is_some_and(is) && later_turn {
                    self.first += 1;
                    self.step = call.step;
                }
            }
            Summary::Within(a, b, n) if self.first > 0 || is(a) => {
                self.first += 1;
                if is(b) || self.first > *n {
                    self.decided = Some(is(b));
                }
            }
            Summary::Within(..) | Summary::Returned(..) => {}
        }
    }

    pub(super) fn value(&self, summary: &Summary) -> Truth {
        if let Some(holds) = self.decided {
            return holds.into();
        }
        match summary {
            Summary::Count(_, cmp, n) => cmp.so_far(self.first, *n),
            Summary::After(..) => Truth::NotYet,
            Summary::Branch(_, Some(_)) if self.first > 0 => Truth::SoFar,
            Summary::Branch(_, None) if self.first > 0 => Truth::True,
            Summary::InOrder(all) if self.first == all.len() as u64 => Truth::True,
            _ => Truth::Pending,
        }
    }
}
