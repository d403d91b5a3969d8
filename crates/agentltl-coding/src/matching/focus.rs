//! Which of a call's values are in view while it is judged for one of the things that it acts on.

use super::key::Key;
use super::operand::{Operand, Operands};

/// How much of a value must fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Strictness {
    /// For what a rule forbids: one item of a list is enough, and so is one file in a folder.
    AnyPart,
    /// For an exception: every object of a list must fit, and a folder as a whole.
    Whole,
}

#[derive(Clone, Copy)]
pub(super) enum Focus<'o> {
    /// All the values.
    Call,
    /// The values that are no objects, once each object has its own turn.
    Rest,
    /// An object that the selector's own checks have picked. Its exceptions speak of the effects
    /// on this object alone.
    Picked(&'o Operand<'o>),
    /// An object that only a question to the disk, or an exception, is about.
    Implied(&'o Operand<'o>),
}

impl<'o> Focus<'o> {
    pub fn object(self) -> Option<&'o Operand<'o>> {
        match self {
            Self::Picked(object) | Self::Implied(object) => Some(object),
            Self::Call | Self::Rest => None,
        }
    }

    /// The operands that are in view, or `None` if all are.
    pub fn narrow<'l, 'a>(
        self,
        key: &Key,
        operands: &'l Operands<'a>,
        strictness: Strictness,
    ) -> Option<Vec<&'l Operand<'a>>> {
        match self {
            Self::Picked(object) if strictness == Strictness::Whole && key.is_effects() => {
                Some(operands.same_as(object))
            }
            // A list that does not hold the object is about something else, and stays whole.
            Self::Picked(object) | Self::Implied(object) => {
                Some(operands.same_as(object)).filter(|same| !same.is_empty())
            }
            Self::Rest if key.is_everything() => {
                Some(operands.all().iter().filter(|operand| !operand.is_object()).collect())
            }
            Self::Rest | Self::Call => None,
        }
    }
}
