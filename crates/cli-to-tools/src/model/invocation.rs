//! A command's words, each with what it is to its program.
//!
//! A call's arguments say what it means, and only for the options that its spec names. This says
//! how it was typed, for every word, so that it can be compared with another command as a person
//! would compare them: `-l bug` is `--label=bug`, and `npm i` is `npm install`. It is not stored,
//! since any word may be a secret.

use super::Value;
use crate::glob::Glob;

/// How a program was called.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Invocation {
    /// The program's name as its spec has it: `pip` for `pip3`.
    pub program: String,
    /// A spec says what its words are.
    pub has_spec: bool,
    /// The subcommands and operands, in order.
    pub words: Vec<Word>,
    /// The options, in order.
    pub options: Vec<GivenOption>,
    /// A further word would be a subcommand, and extend the tool's name.
    pub takes_subcommand: bool,
    /// The place on the line of the call that runs this one.
    pub wrapper: Option<usize>,
    /// The places of the first calls through which its output is piped, in order.
    pub readers: Vec<usize>,
}

/// A word that is neither an option nor known to be an option's value.
#[derive(Clone, Debug, PartialEq)]
pub struct Word {
    /// The word after expansion. A path stays as it is written.
    pub value: Value,
    /// What it is to the program.
    pub part: WordPart,
    /// The program takes it for a path.
    pub is_path: bool,
}

/// What a [`Word`] is to its program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WordPart {
    /// It extends the tool's name, or is declared as a subcommand.
    Subcommand,
    /// The command means the same with it and without: the `run` of `pnpm run lint`.
    Filler,
    /// It may choose what the program does, as a subcommand or the name of a script does.
    Choice,
    /// It is a single thing that the program works with, or follows an undeclared option and may
    /// be its value.
    Detail,
    /// It is one of a list of things that the program acts on.
    Item,
}

/// One use of an option.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GivenOption {
    /// All the flags that mean it, between `|`: `-l|--label`.
    pub flags: String,
    /// The argument of the call that holds it, if there is one.
    pub argument: Option<String>,
    /// Its values.
    pub values: Vec<Value>,
    /// For an undeclared option, the place among the words of the one that follows it directly.
    pub next_word: Option<usize>,
    /// It comes after the program's own options, and is meant for what the program runs.
    pub passed_on: bool,
}

impl GivenOption {
    /// The options in a word that no spec explains: `--name=value`, `-j8`, `-rf`, `-verbose`.
    pub fn undeclared(word: &Value) -> Vec<Self> {
        /// A longer run of letters is taken for a name.
        const MAX_BUNDLED: usize = 4;
        let option = |flag: &str, value: Option<&str>| Self::part_of(word, flag.to_owned(), value);
        let text = &word.text;
        let letters = text.get(1..).unwrap_or_default();
        let after_first = letters.get(1..).filter(|_| letters.starts_with(char::is_alphabetic));
        match (text.split_once('='), after_first) {
            (Some((flag, value)), _) => vec![option(flag, Some(value))],
            (None, Some(rest)) if rest.starts_with(|c: char| !c.is_alphabetic()) => {
                vec![option(&text[..2], Some(rest))]
            }
            (None, Some(_))
                if letters.len() <= MAX_BUNDLED && letters.chars().all(char::is_alphabetic) =>
            {
                letters.chars().map(|letter| option(&format!("-{letter}"), None)).collect()
            }
            _ => vec![option(text, None)],
        }
    }

    /// The same for a program to which `-race` is one option, and the same as `--race`.
    pub(crate) fn undeclared_with_either_dash(word: &Value) -> Self {
        let (flag, value) = word.text.split_once('=').unzip();
        let flags = match flag.unwrap_or(&word.text).trim_start_matches('-') {
            "" => word.text.clone(),
            name => format!("-{name}|--{name}"),
        };
        Self::part_of(word, flags, value)
    }

    fn part_of(word: &Value, flags: String, value: Option<&str>) -> Self {
        let value = value.map(|text| Value {
            text: text.to_owned(),
            shapes: Vec::from_iter((!word.is_known()).then(|| Glob::new("*"))),
            ..Value::default()
        });
        Self { flags, values: Vec::from_iter(value), ..Self::default() }
    }
}
