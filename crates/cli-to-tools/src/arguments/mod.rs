//! The words of one command, matched against its spec.
//!
//! Matching never fails: a word that the spec does not explain is kept in `extra` or `argv`, since
//! a spec covers only part of what a program takes. The cost is that the value of an undeclared
//! option is taken for an operand.

mod bsd;
mod invocation;
mod options;
mod parse;
mod publish;
mod search;

use std::borrow::Cow;
use std::ops::RangeInclusive;

use crate::field::Field;
use crate::glob::Glob;
use crate::spec::node::{Node, Param, Role, Takes};
use crate::spec::step::{Condition, Operand, Step, Test, Values};

/// Only `key=value` words can make many names, and the newest are enough to look at.
const MAX_SEARCHED_SLOTS: usize = 256;
const MAX_CONCEALED: usize = 64;

/// The values of one argument.
pub struct Slot<'s> {
    pub name: Cow<'s, str>,
    pub takes: Takes,
    pub role: Role,
    pub values: Vec<Field>,
    /// How often its option was given.
    pub count: i64,
}

/// One use of an option.
struct Given<'s> {
    /// The place of its word.
    at: usize,
    /// Its flag; the whole word if it is undeclared.
    flag: Field,
    param: Option<Param<'s>>,
    values: Vec<Field>,
    /// It stands where the program reads no more options of its own.
    passed_on: bool,
}

pub struct Arguments<'s> {
    pub tool: String,
    /// The key of `node`: the program and the subcommands that it declares.
    key: String,
    /// The spec of the last subcommand that it declares.
    pub node: Node<'s>,
    /// All words but the program.
    pub words: Vec<Field>,
    /// What each word is to the program.
    pub roles: Vec<Role>,
    /// The places of the words that are neither options nor their values.
    operands: Vec<usize>,
    /// The positionals, each with the places from its first word to its last.
    filled: Vec<(Param<'s>, RangeInclusive<usize>)>,
    given: Vec<Given<'s>>,
    slots: Vec<Slot<'s>>,
    /// The words for `extra_args`.
    pub extra: Vec<Field>,
    /// Where the words after the last subcommand start.
    tail: usize,
    /// The place of a subcommand that the spec does not declare, or that is not known.
    pub undeclared: Option<usize>,
}

impl<'s> Arguments<'s> {
    /// Whether the program has a spec at all.
    pub fn has_spec(&self) -> bool {
        !self.node.tool.is_empty()
    }

    pub fn has(&self, name: &str) -> bool {
        self.slots.iter().any(|slot| slot.name == name)
    }

    pub fn has_any(&self, names: &[&str]) -> bool {
        names.iter().any(|name| self.has(name))
    }

    pub fn values(&self, name: &str) -> &[Field] {
        self.slots.iter().find(|slot| slot.name == name).map_or(&[], |slot| &slot.values)
    }

    pub fn last(&self, name: &str) -> Option<&Field> {
        self.values(name).last()
    }

    /// The arguments that are present, in the order in which they were first given.
    pub fn slots(&self) -> &[Slot<'s>] {
        &self.slots
    }

    pub fn with_role(&self, role: Role) -> impl Iterator<Item = &Field> {
        self.slots.iter().filter(move |slot| slot.role == role).flat_map(|slot| &slot.values)
    }

    /// The words after the last subcommand.
    pub fn tail(&self) -> &[Field] {
        &self.words[self.tail.min(self.words.len())..]
    }

    /// Whether the word at this place is neither an option nor an option's value.
    pub fn is_operand(&self, at: usize) -> bool {
        self.operands.binary_search(&at).is_ok()
    }

    pub fn is_subcommand(&self, at: usize) -> bool {
        at < self.tail && self.is_operand(at)
    }

    /// The option that keeps the program from doing its work, if one is given.
    pub fn inert_option(&self) -> Option<&str> {
        let is_on = |slot: &Slot| slot.values.last().is_none_or(|value| !is_off(value, slot.role));
        self.slots
            .iter()
            .find(|slot| slot.role == Role::Inert && is_on(slot))
            .map(|slot| &*slot.name)
    }

    /// The argument of that name, which is added if it is absent.
    pub fn slot(
        &mut self,
        name: impl Into<Cow<'s, str>>,
        takes: Takes,
        role: Role,
    ) -> &mut Slot<'s> {
        let name = name.into();
        let back =
            self.slots.iter().rev().take(MAX_SEARCHED_SLOTS).position(|slot| slot.name == name);
        if back.is_none() {
            self.slots.push(Slot { name, takes, role, values: Vec::new(), count: 0 });
        }
        let index = self.slots.len() - 1 - back.unwrap_or(0);
        &mut self.slots[index]
    }

    pub fn set(&mut self, name: &'s str) {
        self.slot(name, Takes::Bool, Role::Word);
    }

    pub fn unset(&mut self, name: &str) {
        self.slots.retain(|slot| slot.name != name);
    }

    /// Takes back `--help` and the like, for a program that need not know them.
    pub fn unset_inert(&mut self) {
        self.slots.retain(|slot| slot.role != Role::Inert);
    }

    /// Keeps only the first values of an argument.
    pub fn truncate(&mut self, name: &str, count: usize) {
        if let Some(slot) = self.slots.iter_mut().find(|slot| slot.name == name) {
            slot.values.truncate(count);
        }
    }

    /// Takes the values of an argument for credentials.
    pub fn conceal(&mut self, name: &str) {
        let Some(slot) = self.slots.iter_mut().find(|slot| slot.name == name) else { return };
        slot.role = Role::Secret;
        for (word, role) in self.words.iter().zip(&mut self.roles) {
            if slot.values.iter().take(MAX_CONCEALED).any(|value| value.text == word.text) {
                *role = Role::Secret;
            }
        }
    }

    /// The values of a step's operands.
    pub fn operands(&self, step: &Step) -> Vec<Field> {
        let mut fields = Vec::new();
        for operand in &step.operands {
            match operand {
                Operand::Literal(text) => fields.push(Field::known(*text)),
                Operand::Values(values) => fields.extend(self.select(*values).cloned()),
                Operand::Program => fields.extend(self.tool.split('_').next().map(Field::known)),
                Operand::Subcommand => fields.extend(self.words[..self.tail].last().cloned()),
            }
        }
        fields
    }

    /// Whether a step is to be taken.
    pub fn allow(&self, step: &Step) -> bool {
        let holds = |it: &Condition| it.tests.iter().any(|test| self.passes(test)) != it.negated;
        step.conditions.iter().all(holds)
    }

    /// The values that fit a test's globs.
    pub fn fitting(&self, test: &Test) -> impl Iterator<Item = &Field> {
        let fits =
            |value: &&Field| test.globs.iter().any(|it| Glob::borrowed(it).matches(&value.text));
        self.select(test.subject).filter(fits)
    }

    fn passes(&self, test: &Test) -> bool {
        match test.subject {
            _ if !test.globs.is_empty() => self.fitting(test).next().is_some(),
            Values::Argument(name) => self.has(name),
            subject => self.select(subject).next().is_some(),
        }
    }

    fn select(&self, values: Values) -> impl Iterator<Item = &Field> {
        let (fields, places): (&[Field], &[usize]) = match values {
            Values::Argument(name) => (self.values(name), &[]),
            Values::All => (&self.words, &[]),
            Values::Tail => (self.tail(), &[]),
            Values::Words => (&[], &self.operands),
            Values::FirstWord => (&[], self.operands.get(..1).unwrap_or_default()),
        };
        fields.iter().chain(places.iter().map(|at| &self.words[*at]))
    }
}

/// Whether `--flag=value` switches the flag off. An unknown value makes no dry run.
fn is_off(value: &Field, role: Role) -> bool {
    value.as_known().map_or(role == Role::Inert, |text| matches!(text, "false" | "0" | "none"))
}
