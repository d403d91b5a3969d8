//! Text to a syntax tree.
//!
//! brush-parser supplies the grammar of lists and compound commands. Its tokenizer and word parser
//! misread heredocs inside `$(...)`, take exponential time on unclosed brackets, recurse without
//! limit and keep a global cache. So a scanner reads words, heredocs and simple commands in one
//! linear pass, bounds the nesting, and hands the grammar a placeholder for each.

mod escapes;
mod grammar;
pub mod powershell;
mod scan;
mod simple;
mod split;
mod statements;
mod words;

use std::cell::OnceCell;
use std::rc::Rc;

pub use escapes::unescape;
pub use split::{split_at_blanks, split_words};
pub use statements::parse;

pub type List = Vec<Statement>;

/// Pipelines joined by `&&` and `||`.
pub struct Statement {
    pub first: Pipeline,
    /// Each with whether it runs after a success.
    pub rest: Vec<(bool, Pipeline)>,
    pub background: bool,
}

pub struct Pipeline {
    pub timed: bool,
    pub negated: bool,
    pub stages: Vec<Command>,
}

pub enum Command {
    Simple(Simple),
    /// The second part holds its redirections.
    Compound(Box<Compound>, Option<Simple>),
    Function(String, Rc<Command>),
    Unreadable {
        source: String,
        reason: &'static str,
    },
}

pub enum Compound {
    Group(List),
    Subshell(List),
    If { branches: Vec<(List, List)>, otherwise: List },
    While { condition: List, body: List, until: bool },
    For { name: String, words: Option<Vec<Word>>, body: List },
    Case { subject: Word, arms: Vec<Arm> },
}

pub struct Arm {
    pub patterns: Vec<Word>,
    pub body: List,
    /// It ends in `;&` or `;;&`, so later arms may run too.
    pub goes_on: bool,
}

#[derive(Default)]
pub struct Simple {
    pub assignments: Vec<Word>,
    pub words: Vec<Word>,
    pub redirects: Vec<Redirect>,
    pub source: String,
}

pub struct Redirect {
    pub descriptor: Option<u32>,
    pub target: Target,
}

pub enum Target {
    Read(Word),
    Overwrite(Word),
    Append(Word),
    /// `>&2`, or a file for both outputs.
    Duplicate(Word),
    HereString(Word),
    /// The body follows on later lines, so it is filled in afterwards.
    Heredoc(Rc<OnceCell<Word>>),
}

#[derive(Default)]
pub struct Word {
    pub parts: Vec<Part>,
    /// It starts with `name=`.
    pub assigns: bool,
}

pub enum Part {
    Bare(String),
    Quoted(String),
    Expansion {
        kind: Box<Expansion>,
        source: String,
        quoted: bool,
    },
    /// The `(a b)` of an array assignment.
    Array(Vec<Word>),
}

pub enum Expansion {
    Parameter {
        name: String,
        index: Option<Word>,
        operation: Operation,
    },
    Command(List),
    /// `<(...)`, or `>(...)` when it is not `readable`.
    Process {
        list: List,
        readable: bool,
    },
    Arithmetic(Word),
    /// An extended glob.
    Pattern,
}

pub enum Operation {
    None,
    Length,
    Default {
        or_empty: bool,
        assign: bool,
        word: Word,
    },
    Alternative {
        or_empty: bool,
        word: Word,
    },
    Trim {
        suffix: bool,
        longest: bool,
        pattern: Word,
    },
    Replace {
        all: bool,
        pattern: Word,
        with: Word,
    },
    /// One that is not worked out; its word may still run commands.
    Other(Word),
}

impl Statement {
    pub fn of(command: Command) -> Self {
        let first = Pipeline { timed: false, negated: false, stages: vec![command] };
        Self { first, rest: Vec::new(), background: false }
    }

    /// Adds a command after `|`, `&&` or `||`.
    fn link(&mut self, operator: &str, command: Command) {
        match operator {
            "|" => self
                .rest
                .last_mut()
                .map_or(&mut self.first, |link| &mut link.1)
                .stages
                .push(command),
            _ => self.rest.push((
                operator == "&&",
                Pipeline { timed: false, negated: false, stages: vec![command] },
            )),
        }
    }

    /// The simple command that it starts with, looking into a condition.
    pub fn leading(&self) -> Option<&Simple> {
        match self.first.stages.first()? {
            Command::Simple(simple) => Some(simple),
            Command::Compound(compound, _) => match &**compound {
                Compound::If { branches, .. } => branches.first()?.0.first()?.leading(),
                _ => None,
            },
            _ => None,
        }
    }
}

impl Word {
    pub fn bare(text: &str) -> Self {
        Self { parts: vec![Part::Bare(text.to_owned())], assigns: false }
    }

    /// The text of a word without quotes or expansions.
    pub fn as_bare(&self) -> Option<&str> {
        match &self.parts[..] {
            [Part::Bare(text)] => Some(text),
            _ => None,
        }
    }

    fn push_text(&mut self, text: &str, quoted: bool) {
        match (self.parts.last_mut(), quoted) {
            (Some(Part::Quoted(own)), true) | (Some(Part::Bare(own)), false) => own.push_str(text),
            (_, true) => self.parts.push(Part::Quoted(text.to_owned())),
            (_, false) => self.parts.push(Part::Bare(text.to_owned())),
        }
    }
}

impl Part {
    /// Its text without quotes. An expansion stays as it is written.
    pub fn written(&self) -> &str {
        match self {
            Self::Bare(text) | Self::Quoted(text) | Self::Expansion { source: text, .. } => text,
            Self::Array(_) => "",
        }
    }
}

/// The length of the variable name that `text` starts with.
pub fn name_length(text: &str) -> usize {
    if text.starts_with(|c: char| c.is_ascii_digit()) {
        return 0;
    }
    text.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_').count()
}
