//! The compiled form of one command or subcommand. It borrows from its encoding, so that looking
//! one up copies no text. The build script shares this file.

use serde::{Deserialize, Serialize};

use super::step::{Step, Tree};

/// One command or subcommand, stored under its key: `git stash drop`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Node<'a> {
    /// For an alias, the key of the real node.
    pub alias_of: &'a str,
    pub tool: &'a str,
    #[serde(borrow)]
    pub options: Vec<Param<'a>>,
    pub positionals: Vec<Param<'a>>,
    pub steps: Vec<Step<'a>>,
    /// Its encoded summary, or nothing. It stays encoded until an output is read.
    pub summary: &'a [u8],
    /// Its encoded `selection`, or nothing. It stays encoded unless the call runs tests.
    pub selection: &'a [u8],
    /// The argument that takes the words after `--`.
    pub after_dashdash: &'a str,
    pub style: Style,
    /// What it does to the tree unless a step says otherwise.
    pub tree: Option<Tree>,
    /// Options end at the first operand.
    pub posix: bool,
    /// A word `a=b` is the argument `a`.
    pub key_value: bool,
    /// Calls carry all their words in `argv`.
    pub argv: bool,
    /// Calls carry `words` and `subcommand`.
    pub words: bool,
    /// It reads scripts as bash does, so a script whose `#!` line names it is followed.
    pub shell: bool,
    /// A number at the end of the program's name is a version: `python3.11`.
    pub versioned: bool,
    pub has_subcommands: bool,
    /// An undeclared subcommand extends the tool's name.
    pub names_subcommands: bool,
}

/// An option or a positional.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Param<'a> {
    /// The argument that it fills. A name that starts with `_` is only for the spec's steps.
    pub name: &'a str,
    /// The spellings of an option, or the options that rule a positional out, between `|`.
    pub flags: &'a str,
    pub takes: Takes,
    pub role: Role,
    pub global: bool,
    /// The option shows in `extra_args` too.
    pub extra: bool,
}

/// How many words a parameter takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Takes {
    #[default]
    Str,
    Bool,
    Count,
    List,
    Int,
    /// A flag with an optional suffix: `-i.bak`.
    Attached,
    /// A value only after `=`: `--dry-run=client`.
    Optional,
    /// Two words: `--arg name value`.
    Pair,
    /// Every word up to the next option.
    Greedy,
    /// A value after which no option is the program's own: `python -m`.
    Last,
    /// Every remaining word, options included.
    Rest,
}

/// What a value is to the program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    #[default]
    Word,
    Text,
    Secret,
    Path,
    /// A path, unless it is `host:path`.
    Location,
    /// A file that is shown. This and the next five act like the verbs of the same name.
    Read,
    Load,
    Write,
    Output,
    Edit,
    Delete,
    /// The folder that the program works in.
    Cwd,
    /// The option keeps the program from doing its work.
    Inert,
    /// A command that the program runs.
    Command,
    /// `NAME=value` for the command that the program runs.
    Env,
    /// The option stands for the subcommand of its name, as in `vitest --run`.
    Subcommand,
}

impl Role {
    pub fn is_path(self) -> bool {
        !matches!(
            self,
            Self::Word
                | Self::Text
                | Self::Secret
                | Self::Inert
                | Self::Command
                | Self::Env
                | Self::Subcommand
        )
    }
}

/// How a program reads its options.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Style {
    /// `-abc` is three options; long ones are spelt out.
    #[default]
    Plain,
    /// Long options may be abbreviated too.
    Gnu,
    /// `-name` is one option, the same as `--name`.
    Go,
    /// A word that is no declared option is an operand: `echo`, `chmod -x`.
    Literal,
    /// The first word is a cluster of options even without a dash.
    Tar,
    /// Like `go`, with abbreviations and in any case.
    Powershell,
    /// `/s` or `/log:file`, in any case. A spec writes them with a dash.
    Windows,
}

/// `--dry-run` as `dry_run`.
pub fn identifier(text: &str) -> String {
    let mut name = String::with_capacity(text.len());
    for part in text.split(|c: char| !c.is_alphanumeric()).filter(|part| !part.is_empty()) {
        if !name.is_empty() {
            name.push('_');
        }
        name.push_str(part);
    }
    name.make_ascii_lowercase();
    name
}
