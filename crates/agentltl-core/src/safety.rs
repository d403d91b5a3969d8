//! Whether a formula can be enforced call by call.

use crate::normal::normalise;
use crate::{Call, Cmp, Formula, Summary, Truth, plain};

/// Why a formula is of no use for judging single calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unenforceable {
    /// It only says that something will happen.
    #[error("no single call can break this formula: what it asks for can always come later")]
    NeverBroken,
    /// It is broken until some call is made.
    #[error("this formula is unmet from the start, so it would refuse an unrelated first call")]
    UnmetAtStart,
}

impl Formula {
    /// Checks that some call can break the formula, and that not just any first call does.
    pub fn check_enforceable(&self) -> Result<(), Unenforceable> {
        if plain::value(self, &[Call::default()]) == Truth::NotYet {
            Err(Unenforceable::UnmetAtStart)
        } else if can_break(&normalise(self, true)) {
            Ok(())
        } else {
            Err(Unenforceable::NeverBroken)
        }
    }
}

fn can_break(formula: &Formula) -> bool {
    match formula {
        Formula::Const(holds) => !holds,
        Formula::Eventually(_) => false,
        Formula::Summary(
            Summary::InOrder(_) | Summary::Branch(_, None) | Summary::Count(_, Cmp::AtLeast, 0),
        ) => false,
        Formula::Or(..) | Formula::WeakUntil(..) => formula.operands().all(can_break),
        Formula::Release(_, kept) => can_break(kept),
        Formula::And(..) | Formula::Next(_) | Formula::Globally(_) | Formula::ForAll(_) => {
            formula.operands().any(can_break)
        }
        _ => true,
    }
}
