//! A first, coarse test of a call, by which most rules for its tool need not even be loaded.
//!
//! `cargo build` has nothing to fear from a rule on `cargo publish`. So a selector names clues, one
//! of which any call that fits must show, and the index of rules holds them as numbers.

use cli_to_tools::{Arg, Call, ToolKind, ValueKind};

use super::excerpt::{self, Excerpt, Texts};
use super::key::{Derived, Key};
use super::situation::Tense;
use super::target::{Check, Selector};
use super::topic;
use crate::digest::digest;

/// Something that a call has. An odd one stands for an argument, an effect, a first word or its kind,
/// and an even one is an [`Excerpt`] of its text.
pub(crate) type Clue = u64;

/// What every call shows.
pub(crate) const ANY: Clue = 0;

/// What a program's call shows, and the agent's own tools do not.
const PROGRAM: Clue = 1;

const SUBCOMMAND: &str = "subcommand";

/// The arguments that a call may have as a file tool or a commit, without having them itself.
const OF_EFFECTS: [&str; 4] = ["file_path", "content", "new_string", "files"];

fn has(name: &str) -> Clue {
    digest(name.as_bytes()) | 1
}

fn begins_with(word: &str) -> Clue {
    has(word).rotate_left(16) | 1
}

/// Tells whether a call may show a clue.
pub(crate) fn shown_by(call: &Call, tense: Tense) -> impl Fn(Clue) -> bool {
    let (digests, texts) = (digests_of(call), Texts::of(call));
    move |clue| match Excerpt::from_clue(clue) {
        // The text of a stored call is not what was written.
        Some(excerpt) => tense == Tense::Past || texts.may_hold(excerpt),
        None => digests.as_ref().is_none_or(|shown| shown.contains(&clue)),
    }
}

/// `None` if too little is known to rule anything out.
fn digests_of(call: &Call) -> Option<Vec<Clue>> {
    let values = |name| call.arg(name).map(Arg::values);
    let words = values("words").or_else(|| values("argv")).unwrap_or_default();
    let first_of_phrase = words.iter().find(|word| !word.text.starts_with('-'));
    let mut clues = vec![ANY];
    for first in values(SUBCOMMAND).unwrap_or_default().iter().chain(first_of_phrase) {
        let is_plain = first.is_known() && first.aliases.is_empty() && !first.text.is_empty();
        if !is_plain || first.kind == ValueKind::Path || call.remote {
            return None;
        }
        clues.extend(first.text.split(' ').next().map(begins_with));
    }
    if call.kind != ToolKind::Program
        && [SUBCOMMAND, "phrase"].iter().any(|own| call.arg(own).is_some())
    {
        return None;
    }
    clues.extend(call.args.iter().map(|(name, _)| has(name)));
    clues.extend(call.effects.iter().map(|effect| has(topic::of_access(effect.access))));
    clues.extend(call.remote.then(|| has(Derived::Via.name())));
    clues.extend((call.kind == ToolKind::Program).then_some(PROGRAM));
    clues.dedup();
    Some(clues)
}

impl Selector {
    /// A call can only fit if it shows one of these.
    pub(crate) fn clues(&self) -> Vec<Clue> {
        let by_word = self.checks.iter().find_map(|(key, check)| first_words(key, check));
        let by_presence = || self.checks.iter().find_map(|(key, check)| presence(key, check));
        let by_text = || self.checks.iter().find_map(|(key, check)| excerpt::clues(key, check));
        let by_kind = || self.checks.iter().any(needs_program).then(|| vec![PROGRAM]);
        by_word.or_else(by_text).or_else(by_kind).or_else(by_presence).unwrap_or_else(|| vec![ANY])
    }
}

/// The words with which a subcommand or a phrase must begin, if they are spelt out.
fn first_words(key: &Key, check: &Check) -> Option<Vec<Clue>> {
    let first_word = |pattern: &str| {
        let word = pattern.split(' ').next()?;
        let is_plain = word.starts_with(char::is_alphabetic) && !word.contains(['*', '?', '[']);
        is_plain.then(|| begins_with(word))
    };
    match check {
        _ if key.name() != SUBCOMMAND && *key != Key::Derived(Derived::Phrase) => None,
        Check::Globs(globs) => globs.texts().map(first_word).collect(),
        Check::Equals(text) if needs_value(check) => Some(vec![first_word(text)?]),
        _ => None,
    }
}

fn needs_program(check: &(Key, Check)) -> bool {
    matches!(check, (Key::Derived(Derived::Native), Check::Present(false)))
}

fn presence(key: &Key, check: &Check) -> Option<Vec<Clue>> {
    match key {
        _ if !needs_value(check) => None,
        Key::Given(name) => (!OF_EFFECTS.contains(&name.as_str())).then(|| vec![has(name)]),
        Key::Derived(Derived::Effects(access)) => {
            Some(topic::of_effects(*access).map(has).collect())
        }
        Key::Derived(Derived::Via) => Some(vec![has(Derived::Via.name())]),
        Key::Derived(_) => None,
    }
}

/// Whether the check fails when there is nothing under its key.
pub(super) fn needs_value(check: &Check) -> bool {
    match check {
        Check::Present(wanted) => *wanted,
        Check::Equals(text) => text != "0" && crate::yaml::spelt_bool(text) != Some(false),
        Check::List(texts) => !texts.is_empty(),
        Check::Binds(_) | Check::Globs(_) | Check::Matches(_) => true,
        Check::Spells(_) | Check::Command(_) | Check::Until(_) | Check::Loses(..) => false,
    }
}
