//! Text to a syntax tree.
//!
//! brush-parser supplies the grammar of lists and compound commands. Its tokenizer and word parser
//! misread heredocs inside `$(...)`, take exponential time on unclosed brackets, recurse without
//! limit and keep a global cache. So a scanner reads words, heredocs and simple commands in one
//! linear pass, bounds the nesting, and hands the grammar a placeholder for each.

pub mod cmd;
mod escapes;
mod grammar;
pub mod powershell;
mod scan;
mod simple;
mod split;
mod statements;
mod windows;
mod words;
pub mod zsh;

use std::cell::OnceCell;
use std::rc::Rc;

pub use escapes::unescape;
pub use split::{split_at_blanks, split_words};
pub use statements::parse;

/// Starts the name of a variable that is a script's own, and so cannot be the environment's.
pub const OWN_VARIABLE: &str = "__own_";
/// The variable for the folder of the script that is running.
pub const SCRIPT_FOLDER: &str = "__own_psscriptroot";

pub type List = Vec<Statement>;

/// Pipelines joined by `&&` and `||`.
pub struct Statement {
    pub first: Pipeline,
    /// Each with whether it runs after a success.
    pub rest: Vec<(bool, Pipeline)>,
    pub background: bool,
}

#[derive(Default)]
pub struct Pipeline {
    pub timed: bool,
    pub negated: bool,
    pub stages: Vec<Command>,
    /// What the stages assign lasts, as in PowerShell.
    pub same_shell: bool,
    /// As with `pipefail`.
    pub fails_with_any: bool,
}

pub enum Command {
    Simple(Simple),
    /// The second part holds its redirections.
    Compound(Box<Compound>, Option<Simple>),
    Function(String, Rc<Command>),
    /// Leaves the nearest `try` that has a handler, or else the shell.
    Throw,
    Unreadable {
        source: String,
        reason: &'static str,
    },
}

pub enum Compound {
    Group(List),
    Subshell(List),
    If {
        branches: Vec<(List, List)>,
        otherwise: List,
    },
    While {
        condition: List,
        body: List,
        until: bool,
    },
    For {
        name: String,
        words: Option<Vec<Word>>,
        body: List,
    },
    Case {
        subject: Word,
        arms: Vec<Arm>,
    },
    /// `ForEach-Object`, or `Where-Object` with globs for the names that it may let through.
    EachItem {
        name: String,
        body: List,
        keeps: Option<Vec<String>>,
    },
    /// A body that `return` leaves, with the variables that are its own.
    Script {
        parameters: Vec<Parameter>,
        locals: Vec<String>,
        body: List,
    },
    Try {
        body: List,
        handlers: Vec<List>,
        finally: List,
    },
}

/// A named parameter of a script.
pub struct Parameter {
    /// In lower case.
    pub name: String,
    pub variable: String,
    pub is_switch: bool,
    pub default: Vec<Word>,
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
    /// The `(a b)` of an array assignment, or as a whole word a list that is one argument.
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
    /// What commands of this same shell give: each line as a word, if it is `separate`.
    Output {
        list: List,
        separate: bool,
    },
    /// A value that is not worked out from its parts. With `shows`, it may hold their text.
    Computed {
        parts: Vec<Word>,
        shows: bool,
    },
    /// An extended glob.
    Pattern,
    Zsh(zsh::Changed),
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

impl Pipeline {
    fn of(command: Command) -> Self {
        Self { stages: vec![command], ..Self::default() }
    }
}

impl Command {
    /// Succeeds if the word is `text`, and makes no call.
    fn equals(subject: Word, text: &str) -> Self {
        let arm = |pattern, body| Arm { patterns: vec![Word::bare(pattern)], body, goes_on: false };
        let arms =
            vec![arm(text, Vec::new()), arm("*", vec![Statement::of(Self::constant(false))])];
        Self::Compound(Compound::Case { subject, arms }.into(), None)
    }

    /// Runs the commands in the words, and may end either way.
    fn undecided(parts: Vec<Word>) -> Self {
        Self::equals(Word::expansion(Expansion::Computed { parts, shows: false }, "$_"), "0")
    }

    /// Only succeeds, or only fails.
    fn constant(succeeds: bool) -> Self {
        let nothing = Self::group(Vec::new());
        if succeeds { nothing } else { nothing.negated() }
    }

    fn negated(self) -> Self {
        let mut statement = Statement::of(self);
        statement.first.negated = true;
        Self::group(vec![statement])
    }

    fn group(list: List) -> Self {
        Self::Compound(Compound::Group(list).into(), None)
    }
}

impl Statement {
    pub fn of(command: Command) -> Self {
        Self { first: Pipeline::of(command), rest: Vec::new(), background: false }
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
            _ => self.rest.push((operator == "&&", Pipeline::of(command))),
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

    fn quoted(text: &str) -> Self {
        Self { parts: vec![Part::Quoted(text.to_owned())], assigns: false }
    }

    /// An expansion whose values are not split or matched against files.
    fn expansion(kind: Expansion, source: &str) -> Self {
        let part = Part::Expansion { kind: kind.into(), source: source.into(), quoted: true };
        Self { parts: vec![part], assigns: false }
    }

    fn variable(name: &str, source: &str) -> Self {
        let (name, operation) = (name.into(), Operation::None);
        Self::expansion(Expansion::Parameter { name, index: None, operation }, source)
    }

    fn list(items: Vec<Word>) -> Self {
        Self { parts: vec![Part::Array(items)], assigns: false }
    }

    fn assignment(name: &str, items: Vec<Word>) -> Self {
        Self { parts: vec![Part::Bare(format!("{name}=")), Part::Array(items)], assigns: true }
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
