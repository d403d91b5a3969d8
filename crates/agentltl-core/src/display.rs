//! Formulas as text. What the text syntax can express parses back to the same formula.

use std::fmt::{Display, Formatter, Result};

use crate::{Cmp, Formula, Pattern, Summary, Term};

impl Display for Formula {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let mut binary = |a: &Formula, symbol: &str, b: &Formula| {
            write!(f, "{} {symbol} {}", Operand(a), Operand(b))
        };
        match self {
            Self::And(a, b) => binary(a, "&", b),
            Self::Or(a, b) => binary(a, "|", b),
            Self::Implies(a, b) => binary(a, "->", b),
            Self::Until(a, b) => binary(a, "U", b),
            Self::WeakUntil(a, b) => binary(a, "W", b),
            Self::Release(a, b) => binary(a, "R", b),
            Self::Since(a, b) => binary(a, "S", b),
            Self::Const(holds) => write!(f, "{holds}"),
            Self::Now(pattern, _) => write!(f, "now({pattern})"),
            Self::Summary(summary) => summary.fmt(f),
            Self::Not(a) => write!(f, "!{}", Operand(a)),
            Self::Next(a) => write!(f, "X({a})"),
            Self::Globally(a) => write!(f, "G({a})"),
            Self::Eventually(a) => write!(f, "F({a})"),
            Self::Previous(a) => write!(f, "Y({a})"),
            Self::Once(a) => write!(f, "O({a})"),
            Self::Historically(a) => write!(f, "H({a})"),
            Self::CountBefore(a, cmp, n) => write!(f, "count_before({a}, {cmp} {n})"),
            Self::At(index, a) => write!(f, "at({index}, {a})"),
            Self::Backed(backed) => write!(f, "backed(#{}, #{})", backed.trigger, backed.first),
            Self::Quota(quota) => write!(f, "quota(#{}, {})", quota.of, quota.limit),
            Self::ForAll(inner) => write!(f, "for_all({}, {})", inner.var, inner.body),
            Self::Exists(inner) => write!(f, "exists({}, {})", inner.var, inner.body),
            Self::Predicate(predicate) => write!(f, "predicate({:?})", predicate.description),
        }
    }
}

/// A formula in brackets, unless it is an atom.
struct Operand<'a>(&'a Formula);

impl Display for Operand<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self.0.operands().next() {
            Some(_) => write!(f, "({})", self.0),
            None => self.0.fmt(f),
        }
    }
}

impl Display for Summary {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let list =
            |all: &[Pattern]| all.iter().map(Pattern::to_string).collect::<Vec<_>>().join(", ");
        match self {
            Self::Count(of @ Pattern::Call { args, .. }, Cmp::AtLeast, 1) if !args.is_empty() => {
                write!(f, "called_with({of})")
            }
            Self::Count(of, Cmp::AtLeast, 1) => write!(f, "called({of})"),
            Self::Count(of, cmp, n) => write!(f, "called_n({of}, {cmp} {n})"),
            Self::Returned(of, result) => write!(f, "returned({of}, {result})"),
            Self::Before((a, 1), (b, 1)) => write!(f, "before({a}, {b})"),
            Self::Before((a, n), (b, m)) => write!(f, "instance_before({a}[{n}], {b}[{m}])"),
            Self::After(a, b) => write!(f, "after({a}, {b})"),
            Self::AllBefore(all, last) => write!(f, "all_before([{}], {last})", list(all)),
            Self::Branch(right, None) => write!(f, "branch_called({right})"),
            Self::Branch(right, Some(wrong)) => write!(f, "branch_called({right}, {wrong})"),
            Self::InOrder(all) => write!(f, "in_order([{}])", list(all)),
            Self::Within(a, b, n) => write!(f, "within_steps({a}, {b}, {n})"),
        }
    }
}

impl Display for Pattern {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Label(id) => write!(f, "#{id}"),
            Self::Call { tool, args } => {
                write!(f, "\"{tool}\"")?;
                args.iter().try_for_each(|(name, term)| write!(f, ", {name}={term}"))
            }
        }
    }
}

impl Display for Term {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Value(serde_json::Value::String(text)) => write!(f, "\"{text}\""),
            Self::Value(value) => write!(f, "{value}"),
            Self::Var(name) => write!(f, "${name}"),
        }
    }
}

impl Display for Cmp {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let symbol = Self::SYMBOLS.iter().find(|(_, cmp)| cmp == self);
        f.write_str(symbol.map_or("", |(symbol, _)| symbol))
    }
}
