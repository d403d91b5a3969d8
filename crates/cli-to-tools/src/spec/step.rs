//! The steps of a spec, in the form in which they are carried out.
//!
//! A step is written as a short sentence (`edit $paths if in_place`) and stored as these types, so
//! that a mistake shows when the spec loads and a call reads no text. Verbs are grouped by the part
//! of the translator that carries them out. The build script shares this file.

use serde::{Deserialize, Serialize};

/// One thing that a command does.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Step<'a> {
    #[serde(borrow)]
    pub verb: Verb<'a>,
    pub operands: Vec<Operand<'a>>,
    /// The step is taken only if all of these hold.
    pub conditions: Vec<Condition<'a>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verb<'a> {
    Tree(Tree),
    Is(Property),
    /// Changes the argument of this name.
    Change(Change, &'a str),
    /// Gathers inline code into the argument `code`.
    Code,
    File(FileVerb),
    Git(GitVerb),
    Print(Printed),
    /// Says how the commands of later steps run.
    Mode(Mode),
    /// Runs other commands, through the launcher of this name.
    Launch(&'a str),
}

/// What a command may do to the working tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tree {
    Readonly,
    Untouched,
    Rewrites,
    Unknown,
}

/// Something that is true of a call as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Property {
    /// It runs a project's tests.
    Tests,
    /// It cannot fail.
    Succeeds,
    /// It adds nothing of its own to what it prints, so a redirection writes the agent's text.
    Verbatim,
    /// It shows chosen parts of its input.
    Selects,
    /// It does not show its input.
    Hides,
    /// It shows its input, although it also acts on it.
    Forwards,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Change {
    Set,
    Unset,
    /// Sets the flag, and names it as the reason why the call does no work.
    Inert,
    Secret,
    /// Adds the text of the operands' files, and of trailers.
    Message,
    /// Adds the text of the operands' files, and of the standard input.
    Sql,
    /// Matches wildcards, and takes paths from the standard input, as a cmdlet does.
    Items,
}

/// An effect on files. `docs/shell.md` describes each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FileVerb {
    Read,
    Load,
    Write,
    Output,
    Edit,
    Delete,
    Touch,
    Create,
    Mkdir,
    Alter,
    Fill,
    Handed,
    Within,
    Deep,
    Guess,
    Link,
    Copy,
    Move,
    Upload,
    Download,
    Patch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum GitVerb {
    Push,
    Checkout,
    Switch,
    Revisions,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mode {
    Remote,
    Background,
    SameShell,
}

/// What a command prints. `docs/shell.md` describes each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Printed {
    Echo,
    Printf,
    Lines(LineFilter),
    Setup,
    Nothing,
    Files,
    Names,
    Children,
    Paths,
    Joined,
    Numbers,
    Number,
    Hash,
    Pwd,
    Absolute,
    Dirname,
    Basename,
    Which,
    Temporary,
    Date,
    Root,
    Branch,
}

/// The way in which a command passes on the lines that it reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LineFilter {
    Cat,
    Tee,
    Head,
    Tail,
    Grep,
    Sed,
    /// All of them, in any order.
    Reordered,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Operand<'a> {
    Literal(&'a str),
    /// `$name`
    Values(Values<'a>),
    /// `$_program`
    Program,
    /// `$_subcommand`: the last one that was given.
    Subcommand,
}

/// Some of a call's words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Values<'a> {
    Argument(&'a str),
    /// `argv`: all of them.
    All,
    /// `_tail`: those after the subcommand.
    Tail,
    /// `words`: those that are not options.
    Words,
    /// `subcommand`: the first that is not an option.
    FirstWord,
}

/// Holds if one of its tests does, or, when it is negated, if none does.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Condition<'a> {
    pub negated: bool,
    #[serde(borrow)]
    pub tests: Vec<Test<'a>>,
}

/// Holds if one of the values fits one of the globs, or, without globs, if it is present.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Test<'a> {
    #[serde(borrow)]
    pub subject: Values<'a>,
    pub globs: Vec<&'a str>,
}
