//! Commands as people write them: `cargo publish`, `gh pr create --label`, `uv run pytest`.
//!
//! A pattern is read by the same specs as a call, once, when its rule loads. So both sides know
//! which words are subcommands, options and values, and `-l bug` fits `--label=bug`. A pattern names
//! some of a command's words, and the command may have more.

mod fit;
mod program_path;
mod read;
mod recalled;
mod synonyms;

use serde::{Deserialize, Serialize};

use super::globs::Globs;
pub(crate) use fit::wrappers;
pub(super) use read::Latitude;
pub(super) use recalled::has_long_name;

/// A command, and what must stand around it on its line.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CommandPattern {
    /// As the rule writes it.
    pub text: String,
    command: Simple,
    /// The commands that must run it, the outermost first.
    wrappers: Vec<Simple>,
    /// The commands that must come before it, the first one first.
    earlier: Vec<Simple>,
    /// The last of those must be piped into it.
    is_piped: bool,
    /// It may have no other words or options.
    is_exact: bool,
}

/// One program with its words.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Simple {
    /// The names that its calls may have.
    tools: Globs,
    words: Vec<WordPattern>,
    /// How many of them are subcommands.
    named_words: usize,
    options: Vec<OptionPattern>,
    /// Variables that the line must set for it.
    variables: Vec<(String, Globs)>,
    /// It has an option such as `--dry-run`, so calls that do no work are meant.
    is_inert: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
enum WordPattern {
    /// `*`
    AnyWords,
    One(ValuePattern),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct ValuePattern {
    /// The first is as written.
    globs: Globs,
    /// It has a slash or a dot, or stands where its program takes a path.
    may_be_path: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct OptionPattern {
    flags: Globs,
    /// The argument that shows it too, as `force` does in `git push origin +main`.
    argument: Option<String>,
    values: Vec<ValuePattern>,
    /// For an undeclared option, the place of the word that may be meant as its value.
    next_word: Option<usize>,
    passed_on: bool,
}

impl CommandPattern {
    /// The names that the calls which fit may have.
    pub(super) fn tools(&self) -> &Globs {
        &self.command.tools
    }

    /// For each word that a call must have, the globs of which it must fit one.
    pub(super) fn needed_words(&self) -> impl Iterator<Item = &Globs> {
        let Simple { words, options, .. } = &self.command;
        let may_be_value = |at| options.iter().any(|option| option.next_word == Some(at));
        words.iter().enumerate().filter_map(move |(at, word)| match word {
            WordPattern::One(value) if !may_be_value(at) => Some(&value.globs),
            WordPattern::One(_) | WordPattern::AnyWords => None,
        })
    }

    pub(super) fn asks_for_inert(&self) -> bool {
        self.command.is_inert
    }

    /// Whether it asks for nothing around its command, and does not name this option.
    pub(super) fn is_silent_on(&self, flag: &str) -> bool {
        let Simple { options, variables, .. } = &self.command;
        self.wrappers.is_empty()
            && variables.is_empty()
            && !options.iter().any(|option| option.flags.lists(flag))
    }

    /// Whether it asks for more than words.
    fn asks_more(&self) -> bool {
        let Simple { options, variables, .. } = &self.command;
        !(options.is_empty() && variables.is_empty() && self.wrappers.is_empty())
    }

    /// Whether it is what a `require` adds options or wrappers to, to give `required`.
    pub(super) fn is_plain_form_of(&self, required: &Self) -> bool {
        self.text == required.text && required.asks_more() && !self.asks_more()
    }

    /// The commands of which a `require` speaks: these without their wrappers and options, or
    /// else without their last word. `None` if nothing can be left out.
    pub(super) fn general_form(&self) -> Option<Self> {
        let Simple { tools, words, options, .. } = &self.command;
        let before_values = options.iter().filter_map(|option| option.next_word).min();
        let asks_more = self.asks_more();
        let kept = match asks_more {
            true => before_values.unwrap_or(words.len()),
            false => words.len().checked_sub(1)?,
        };
        if !asks_more && self.command.named_words == words.len() {
            return None;
        }
        let command =
            Simple { tools: tools.clone(), words: words[..kept].to_vec(), ..Simple::default() };
        let mut general = Self { command, wrappers: Vec::new(), is_exact: false, ..self.clone() };
        // What starts `rake` says nothing of how `rails` is to be started.
        if kept == 0 || !self.wrappers.is_empty() {
            general.drop_similar_programs();
        }
        Some(general)
    }
}
