//! Carries the holes of a field through the parser.
//!
//! When text with holes is read as code (`sh -c "rm $x"`), each hole travels as one character of a
//! private plane of Unicode, so that no quoting in that code can make it look known.

use std::borrow::Cow;

use crate::budget::Budget;
use crate::field::Field;

const FIRST: u32 = 0xF_0000;
const LAST: u32 = 0xF_FFFD;

#[derive(Default)]
pub struct Placeholders {
    holes: Vec<Field>,
}

impl Placeholders {
    pub fn is_empty(&self) -> bool {
        self.holes.is_empty()
    }

    /// The field as code to parse, with a placeholder for each hole.
    pub fn insert_into(&mut self, field: &Field, budget: &Budget) -> String {
        let mut code = String::with_capacity(field.text.len());
        let mut holes = field.holes.iter();
        for (_, text) in field.stretches() {
            code.push_str(text);
            let Some(hole) = holes.next() else { break };
            match char::from_u32(FIRST + self.holes.len() as u32).filter(|c| *c as u32 <= LAST) {
                Some(placeholder) => {
                    self.holes.push(field.slice(hole.range.clone()));
                    code.push(placeholder);
                }
                None => budget.spend(usize::MAX),
            }
        }
        code
    }

    /// The hole that the character stands for, if it is a placeholder.
    pub fn hole(&self, c: char) -> Option<&Field> {
        self.holes.get((c as u32).checked_sub(FIRST)? as usize)
    }

    /// Code with its holes as they were written.
    pub fn as_written<'t>(&self, code: &'t str) -> Cow<'t, str> {
        if self.is_empty() || code.is_ascii() {
            return code.into();
        }
        let mut text = String::new();
        for c in code.chars() {
            match self.hole(c) {
                Some(hole) => text.push_str(&hole.text),
                None => text.push(c),
            }
        }
        text.into()
    }
}
