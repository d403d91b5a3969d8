//! The formulas.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Bindings, Call, Pattern, Term, Truth};

/// A statement about a trace of calls, seen from one position in it.
///
/// Text parses into one with [`str::parse`], and the structured form with [`Formula::from_json`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Formula {
    /// `true` or `false`.
    Const(bool),
    /// The call here fits the pattern; the flag says whether a possible fit counts.
    Now(Pattern, bool),
    /// A statement about the whole trace, the same at every position.
    Summary(Summary),
    /// `!a`
    Not(Box<Formula>),
    /// `a & b`
    And(Box<Formula>, Box<Formula>),
    /// `a | b`
    Or(Box<Formula>, Box<Formula>),
    /// `a -> b`
    Implies(Box<Formula>, Box<Formula>),
    /// `X a`: at the next call.
    Next(Box<Formula>),
    /// `G a`: from here on.
    Globally(Box<Formula>),
    /// `F a`: here or later.
    Eventually(Box<Formula>),
    /// `a U b`: `a` until `b`, which must come.
    Until(Box<Formula>, Box<Formula>),
    /// `a W b`: `a` until `b`, which need not come.
    WeakUntil(Box<Formula>, Box<Formula>),
    /// `a R b`: `b` up to and including the first `a`.
    Release(Box<Formula>, Box<Formula>),
    /// `Y a`: at the previous call.
    Previous(Box<Formula>),
    /// `O a`: here or earlier.
    Once(Box<Formula>),
    /// `H a`: here and at every earlier call.
    Historically(Box<Formula>),
    /// `a S b`: `b` held once, and `a` ever since.
    Since(Box<Formula>, Box<Formula>),
    /// The number of earlier calls at which it held compares so.
    CountBefore(Box<Formula>, Cmp, u64),
    /// It holds at this position, counted from zero.
    At(usize, Box<Formula>),
    /// For every value, an earlier call with that value still stands.
    Backed(Backed),
    /// For every value, few enough earlier calls had it.
    Quota(Quota),
    /// It holds for every value.
    ForAll(Box<Quantified>),
    /// It holds for some value.
    Exists(Box<Quantified>),
    /// A function of the caller's. It cannot be serialised.
    #[serde(skip)]
    Predicate(Predicate),
}

/// A statement about a whole trace.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Summary {
    /// The number of such calls compares so: `called`, `called_with`, `called_n`.
    Count(Pattern, Cmp, u64),
    /// Such a call returned this; of an object, only the given keys are compared.
    Returned(Pattern, Term),
    /// The nth of the first kind came before the mth of the second: `before`, `instance_before`.
    Before((Pattern, u64), (Pattern, u64)),
    /// The first of the one kind came after the first of the other.
    After(Pattern, Pattern),
    /// Each of these came before the first of the last kind.
    AllBefore(Vec<Pattern>, Pattern),
    /// The one was called, and never the other.
    Branch(Pattern, Option<Pattern>),
    /// These were called in this order, with any calls between.
    InOrder(Vec<Pattern>),
    /// The second kind came at most this many calls after the first of the first kind.
    Within(Pattern, Pattern, u64),
}

/// `trigger -> for all x: Y(!unless(x) S first(x))`, over [`Label`](crate::Label) numbers.
///
/// Doubt counts against the caller: a label that is not sure triggers and cancels, but backs
/// nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Backed {
    /// The calls that need backing, for each value that they bind.
    pub trigger: u16,
    /// The calls that give it.
    pub first: u16,
    /// The calls that cancel it.
    pub unless: Option<u16>,
    /// If set, the values are all that this label has bound so far, not the trigger's.
    pub over: Option<u16>,
    /// How long backing lasts, in milliseconds.
    pub within: Option<u64>,
    /// The backing call and the trigger must have the same [`Stamp`](crate::Stamp).
    pub same_stamp: bool,
}

/// `of -> for all x: count_before(of(x), < limit)`, over [`Label`](crate::Label) numbers.
/// A label that is not sure counts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Quota {
    /// The calls that are counted, for each value that they bind.
    pub of: u16,
    /// How many are allowed.
    pub limit: u64,
    /// The calls that restart the count.
    pub reset: Option<u16>,
    /// Calls at least this many milliseconds old are not counted.
    pub window: Option<u64>,
}

/// The parts of a quantifier.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Quantified {
    /// The name by which [`Term::Var`] refers to the value.
    pub var: String,
    /// The values.
    pub domain: Domain,
    /// What is said of each.
    pub body: Formula,
}

/// The values that a quantifier ranges over.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Domain {
    /// These values.
    Values(Vec<Value>),
    /// The values of this argument in all such calls of the trace; a list gives its items.
    Argument(Pattern, String),
    /// The same, of the call here only.
    ArgumentHere(Pattern, String),
}

type Test = dyn Fn(&[Call], usize, &Bindings) -> bool + Send + Sync;

/// A test of the caller's own on the trace, the position and the bound variables.
#[derive(Clone)]
pub struct Predicate {
    pub(crate) description: String,
    pub(crate) test: Arc<Test>,
}

impl std::fmt::Debug for Predicate {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.description)
    }
}

impl PartialEq for Predicate {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.test, &other.test)
    }
}

/// A comparison of a count with a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Cmp {
    Less,
    AtMost,
    Exactly,
    AtLeast,
    More,
}

impl Cmp {
    /// Longer symbols come first, so that a lexer can take the first that fits.
    pub(crate) const SYMBOLS: [(&str, Self); 5] = [
        ("<=", Self::AtMost),
        (">=", Self::AtLeast),
        ("==", Self::Exactly),
        ("<", Self::Less),
        (">", Self::More),
    ];

    pub(crate) fn holds(self, count: u64, n: u64) -> bool {
        match self {
            Self::Less => count < n,
            Self::AtMost => count <= n,
            Self::Exactly => count == n,
            Self::AtLeast => count >= n,
            Self::More => count > n,
        }
    }

    /// The value of the comparison while the count can still rise.
    pub(crate) fn so_far(self, count: u64, n: u64) -> Truth {
        match (self, self.holds(count, n)) {
            (Self::AtLeast | Self::More, true) => Truth::True,
            (_, true) => Truth::SoFar,
            (Self::AtLeast | Self::More, false) => Truth::NotYet,
            (Self::Exactly, false) if count < n => Truth::NotYet,
            (_, false) => Truth::False,
        }
    }
}

impl Formula {
    /// `G self`
    pub fn always(self) -> Self {
        Self::Globally(Box::new(self))
    }

    /// `self -> then`
    pub fn implies(self, then: Self) -> Self {
        Self::Implies(Box::new(self), Box::new(then))
    }

    /// `self | other`
    pub fn or(self, other: Self) -> Self {
        Self::Or(Box::new(self), Box::new(other))
    }

    /// `self & other`
    pub fn and(self, other: Self) -> Self {
        Self::And(Box::new(self), Box::new(other))
    }

    /// An atom that holds where `test` says so.
    pub fn predicate(
        description: impl Into<String>,
        test: impl Fn(&[Call], usize, &Bindings) -> bool + Send + Sync + 'static,
    ) -> Self {
        Self::Predicate(Predicate { description: description.into(), test: Arc::new(test) })
    }

    /// Calls `visit` on each pattern, in order, so that it can be read or replaced.
    pub fn visit_patterns(&mut self, visit: &mut dyn FnMut(&mut Pattern)) {
        match self {
            Self::Now(pattern, _) => visit(pattern),
            Self::Summary(summary) => summary.patterns_mut().into_iter().for_each(visit),
            Self::ForAll(inner) | Self::Exists(inner) => inner.body.visit_patterns(visit),
            Self::Not(a)
            | Self::Next(a)
            | Self::Globally(a)
            | Self::Eventually(a)
            | Self::Previous(a)
            | Self::Once(a)
            | Self::Historically(a)
            | Self::CountBefore(a, ..)
            | Self::At(_, a) => a.visit_patterns(visit),
            Self::And(a, b)
            | Self::Or(a, b)
            | Self::Implies(a, b)
            | Self::Until(a, b)
            | Self::WeakUntil(a, b)
            | Self::Release(a, b)
            | Self::Since(a, b) => {
                a.visit_patterns(visit);
                b.visit_patterns(visit);
            }
            Self::Const(_) | Self::Backed(_) | Self::Quota(_) | Self::Predicate(_) => {}
        }
    }

    /// Whether this formula or a part of it passes `test`.
    pub fn contains(&self, test: &dyn Fn(&Formula) -> bool) -> bool {
        test(self) || self.operands().any(|operand| operand.contains(test))
    }

    pub(crate) fn operands(&self) -> impl Iterator<Item = &Formula> {
        let (a, b): (Option<&Formula>, Option<&Formula>) = match self {
            Self::ForAll(inner) | Self::Exists(inner) => (Some(&inner.body), None),
            Self::Not(a)
            | Self::Next(a)
            | Self::Globally(a)
            | Self::Eventually(a)
            | Self::Previous(a)
            | Self::Once(a)
            | Self::Historically(a)
            | Self::CountBefore(a, ..)
            | Self::At(_, a) => (Some(a), None),
            Self::And(a, b)
            | Self::Or(a, b)
            | Self::Implies(a, b)
            | Self::Until(a, b)
            | Self::WeakUntil(a, b)
            | Self::Release(a, b)
            | Self::Since(a, b) => (Some(a), Some(b)),
            Self::Const(_)
            | Self::Now(..)
            | Self::Summary(_)
            | Self::Backed(_)
            | Self::Quota(_)
            | Self::Predicate(_) => (None, None),
        };
        a.into_iter().chain(b)
    }

    /// Its value at a position is settled once the call there is made.
    pub(crate) fn is_past(&self) -> bool {
        let settled = matches!(
            self,
            Self::Const(_)
                | Self::Now(..)
                | Self::Not(_)
                | Self::And(..)
                | Self::Or(..)
                | Self::Implies(..)
                | Self::Previous(_)
                | Self::Once(_)
                | Self::Historically(_)
                | Self::Since(..)
                | Self::CountBefore(..)
                | Self::Backed(_)
                | Self::Quota(_)
        );
        settled && self.operands().all(Self::is_past)
    }

    /// Its value is the same at every position.
    pub(crate) fn is_global(&self) -> bool {
        match self {
            Self::Summary(_) => true,
            Self::Not(_) | Self::And(..) | Self::Or(..) | Self::Implies(..) => {
                self.operands().all(Self::is_global)
            }
            _ => false,
        }
    }
}

impl std::ops::Not for Formula {
    type Output = Self;

    fn not(self) -> Self {
        Self::Not(Box::new(self))
    }
}

impl Summary {
    fn patterns_mut(&mut self) -> Vec<&mut Pattern> {
        match self {
            Self::Count(a, ..) | Self::Returned(a, _) => vec![a],
            Self::Before((a, _), (b, _)) | Self::After(a, b) | Self::Within(a, b, _) => vec![a, b],
            Self::AllBefore(all, last) => all.iter_mut().chain([last]).collect(),
            Self::Branch(right, wrong) => std::iter::once(right).chain(wrong).collect(),
            Self::InOrder(all) => all.iter_mut().collect(),
        }
    }
}
