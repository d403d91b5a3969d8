//! The values that a check looks at.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use cli_to_tools::{Effect, Glob, Value, ValueKind};

use super::fit::Fit;
use crate::digest::digest;

/// Past this many values, looking through all of them for each one costs more than an index.
pub(super) const FEW: usize = 8;

/// One value of a call.
#[derive(Clone, Debug)]
pub(super) struct Operand<'a> {
    pub value: Cow<'a, Value>,
    pub usage: Usage<'a>,
}

/// What a value is to its call.
#[derive(Clone, Copy, Debug)]
pub(super) enum Usage<'a> {
    /// An option's value, or a text.
    Plain,
    /// A word of a program without a spec, which may be a path.
    RawWord,
    /// Something that the call acts on: a path, a branch, a package. With it, the effect by which
    /// the call reaches into it, if it is a folder.
    Object(Option<&'a Effect>),
    /// A word of a command on another machine that the call acts on, and that may be a path there.
    RemoteObject,
    /// The path of this effect.
    Effect(&'a Effect),
}

pub(super) fn unknown(kind: ValueKind) -> Value {
    Value { shapes: vec![Glob::new("*")], kind, ..Value::default() }
}

impl<'a> Operand<'a> {
    pub fn plain(value: Value) -> Self {
        Self { value: Cow::Owned(value), usage: Usage::Plain }
    }

    pub fn of_effect(effect: &'a Effect) -> Self {
        Self { value: Cow::Borrowed(&effect.path), usage: Usage::Effect(effect) }
    }

    pub fn is_object(&self) -> bool {
        !matches!(self.usage, Usage::Plain | Usage::RawWord)
    }

    pub fn may_be_path(&self) -> bool {
        matches!(self.usage, Usage::RawWord | Usage::RemoteObject)
    }

    pub fn effect(&self) -> Option<&'a Effect> {
        match self.usage {
            Usage::Effect(effect) => Some(effect),
            Usage::Object(effect) => effect,
            Usage::Plain | Usage::RawWord | Usage::RemoteObject => None,
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.value.text).chain(&self.value.aliases).map(String::as_str)
    }

    /// Whether both stand for the same thing.
    pub fn is(&self, other: &Operand) -> bool {
        let through_link = |a: &Operand, b: &Operand| a.value.aliases.contains(&b.value.text);
        self.value.text == other.value.text
            || self.value.kind == ValueKind::Path
                && (through_link(self, other) || through_link(other, self))
    }
}

/// All the values of a call under one key.
///
/// Each object of a call is judged in turn, so whatever is asked of a long list for each of its
/// items must not go through the whole list.
#[derive(Clone)]
pub(super) enum Operands<'a> {
    Few(Vec<Operand<'a>>),
    Many(Rc<IndexedOperands<'a>>),
}

pub(super) struct IndexedOperands<'a> {
    all: Vec<Operand<'a>>,
    by_text: Places,
    by_alias: Places,
    fits: RefCell<HashMap<QuestionId, Fit>>,
}

/// The digests of some names, each with the place of its operand; sorted.
struct Places(Vec<(u64, usize)>);

/// Tells apart the questions that are put to a whole list: a check's address, and a variant.
pub(super) type QuestionId = (usize, u8);

impl<'a> From<Vec<Operand<'a>>> for Operands<'a> {
    fn from(all: Vec<Operand<'a>>) -> Self {
        if all.len() <= FEW {
            return Self::Few(all);
        }
        let by_text = Places::of(&all, |value| std::slice::from_ref(&value.text));
        let by_alias = Places::of(&all, |value| &value.aliases);
        Self::Many(Rc::new(IndexedOperands { all, by_text, by_alias, fits: RefCell::default() }))
    }
}

impl<'a> Operands<'a> {
    pub fn all(&self) -> &[Operand<'a>] {
        match self {
            Self::Few(all) => all,
            Self::Many(indexed) => &indexed.all,
        }
    }

    /// Those that stand for the same thing as `object`, in order.
    pub fn same_as(&self, object: &Operand) -> Vec<&Operand<'a>> {
        let Self::Many(indexed) = self else {
            return self.all().iter().filter(|operand| operand.is(object)).collect();
        };
        // Not alias against alias: all the matches of a glob have its pattern as one.
        let by_text = object.names().flat_map(|name| indexed.by_text.named(name));
        let mut places: Vec<usize> =
            by_text.chain(indexed.by_alias.named(&object.value.text)).collect();
        places.sort_unstable();
        places.dedup();
        places.into_iter().map(|place| &indexed.all[place]).filter(|own| own.is(object)).collect()
    }

    /// The answer to a question about the whole list. For a long one it is worked out once.
    pub fn answer(&self, question: QuestionId, work_out: impl FnOnce() -> Fit) -> Fit {
        let Self::Many(indexed) = self else { return work_out() };
        *indexed.fits.borrow_mut().entry(question).or_insert_with(work_out)
    }
}

impl Places {
    fn of(operands: &[Operand], names: fn(&Value) -> &[String]) -> Self {
        let mut places = Vec::with_capacity(operands.len());
        for (place, operand) in operands.iter().enumerate() {
            places
                .extend(names(&operand.value).iter().map(|name| (digest(name.as_bytes()), place)));
        }
        places.sort_unstable();
        Self(places)
    }

    fn named(&self, name: &str) -> impl Iterator<Item = usize> + use<'_> {
        let wanted = digest(name.as_bytes());
        let from = self.0.partition_point(|(own, _)| *own < wanted);
        self.0[from..].iter().take_while(move |(own, _)| *own == wanted).map(|(_, place)| *place)
    }
}
