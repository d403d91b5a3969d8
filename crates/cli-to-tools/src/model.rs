//! What a shell line is translated into.
//!
//! These types are also a stored format: the guard's journals hold them as JSON. So a default is
//! left out when they are written, and a name in that JSON never changes.

mod invocation;

use std::collections::BTreeSet;

use camino::Utf8PathBuf;
use serde::{Deserialize, Serialize};

use crate::flow::Flow;
use crate::glob::Glob;
use crate::selection::Selection;
pub use invocation::{GivenOption, Invocation, Word, WordPart};

/// A translated shell line.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Line {
    /// Every call that the line can make, in the order in which they would start.
    pub calls: Vec<Call>,
    /// How the calls depend on each other; it refers to them by index.
    pub flow: Flow,
    /// The commands whose program cannot be known.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub opaque: Vec<Opaque>,
}

/// A part of a line that cannot be read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Opaque {
    /// The part, as written.
    pub source: String,
    /// Why it cannot be read, as a clause: "the program is only known at run time".
    pub reason: String,
}

/// One run of one program.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Call {
    /// The normalised name of the program and its subcommands: `git_push`.
    pub tool: String,
    /// What `tool` names. The translator only gives programs.
    #[serde(skip_serializing_if = "is_default")]
    pub kind: ToolKind,
    /// The arguments that are present. An absent flag or an empty list has no entry.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub args: Vec<(String, Arg)>,
    /// The path by which the program is started, if that is not by its name alone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub program_path: Option<Value>,
    /// For an interpreter, the tool that its script would be if started by itself: `deploy_py`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub script_tool: Option<String>,
    /// For a task runner, the tasks that it runs: those that its words name, and those they need.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub tasks: BTreeSet<String>,
    /// The command as written, without the bodies of its heredocs.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub source: String,
    /// The folder on this machine that it works in (after `cd`, `git -C`), when that is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cwd: Option<Utf8PathBuf>,
    /// The variables that the line exports to it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub env: Vec<(String, Value)>,
    /// The git branch, when an earlier call of the line has switched it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub branch: Option<Value>,
    /// What it does to files of this machine.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub effects: Vec<Effect>,
    /// What it may do to the working tree, apart from `effects`.
    #[serde(skip_serializing_if = "is_default")]
    pub tree: TreeChange,
    /// Where the command is written.
    #[serde(skip_serializing_if = "is_default")]
    pub origin: Origin,
    /// It runs in a container or on another host, so its paths are not this machine's.
    #[serde(skip_serializing_if = "is_default")]
    pub remote: bool,
    /// Nothing runs it: it stands for what its wrapper does, as the `git_push` of `jj git push`.
    #[serde(skip_serializing_if = "is_default")]
    pub stand_in: bool,
    /// The argument that keeps it from doing its work: `help`, `dry_run`, `collect_only`.
    /// The wrappers of such a call have it too. Only its redirections have effects.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub inert: Option<String>,
    /// It runs a project's tests.
    #[serde(skip_serializing_if = "is_default")]
    pub runs_tests: bool,
    /// Which tests. Of a wrapper and the runs inside it, only the innermost have this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub selection: Option<Selection>,
    /// Its output goes to a file, a variable or a program that does not show it.
    #[serde(skip_serializing_if = "is_default")]
    pub captured: bool,
    /// Its output passes through a program that picks parts of it, such as `grep` or `jq`.
    #[serde(skip_serializing_if = "is_default")]
    pub filtered: bool,
    /// For a test run, what its output passes through before the agent sees it.
    #[serde(rename = "sieves", skip_serializing_if = "Vec::is_empty")]
    pub output_filters: Vec<OutputFilter>,
    /// For a test run, the pipes and redirections that take its output. See [`Line::hidden_by`].
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub detours: Vec<Detour>,
    /// For a program, its words as typed. A call that has been stored has none.
    #[serde(skip)]
    pub invocation: Option<Invocation>,
}

/// A place to which a test run's output is sent instead of to the agent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Detour {
    /// A pipe into the call with this index.
    Pipe(usize),
    /// A redirection, as written: `> /dev/null`.
    Redirection(String),
}

impl Line {
    /// The pipes and redirections between a test run and the agent, as written: `| tail -5`.
    pub fn hidden_by(&self, call: usize) -> Option<String> {
        let written = |detour: &Detour| match detour {
            Detour::Pipe(reader) => Some(format!("| {}", self.calls.get(*reader)?.source)),
            Detour::Redirection(text) => Some(text.clone()),
        };
        let parts: Vec<String> = self.calls.get(call)?.detours.iter().filter_map(written).collect();
        (!parts.is_empty()).then(|| parts.join(" "))
    }
}

/// What the name of a call stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ToolKind {
    /// A command on a shell line: `git_push`.
    #[default]
    Program,
    /// One of an agent's own tools, or an MCP server's: `Edit`.
    Agent,
    /// A whole shell line, around the commands on it: `Bash`.
    ShellLine,
}

/// Something between a test run and the output of its line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OutputFilter {
    /// The output is not shown, or is changed in an unknown way.
    Hidden,
    /// Another command may print something that looks like a summary.
    Mixed,
    /// Only this many of the first lines are shown.
    Head(usize),
    /// Only this many of the last lines are shown; 0 if the number is not known.
    Tail(usize),
    /// Only lines that fit one of these patterns are shown.
    Keep(Vec<Glob>),
    /// Lines that fit one of these patterns are dropped.
    Drop(Vec<Glob>),
}

impl OutputFilter {
    /// Whether it drops a line for what that says.
    pub(crate) fn rejects(&self, line: &str) -> bool {
        let fits = |globs: &[Glob]| globs.iter().any(|glob| glob.matches(line));
        match self {
            Self::Keep(globs) => !fits(globs),
            Self::Drop(globs) => fits(globs),
            Self::Hidden | Self::Mixed | Self::Head(_) | Self::Tail(_) => false,
        }
    }
}

impl Call {
    /// The argument of that name, if it is present.
    pub fn arg(&self, name: &str) -> Option<&Arg> {
        self.args.iter().find(|(key, _)| key == name).map(|(_, arg)| arg)
    }

    /// The values of the argument of that name; none if it is absent.
    pub fn values(&self, name: &str) -> &[Value] {
        self.arg(name).map(Arg::values).unwrap_or_default()
    }

    /// Adds an argument, or replaces the one of that name.
    pub(crate) fn put(&mut self, name: &str, arg: Arg) {
        match self.args.iter_mut().find(|(own, _)| own == name) {
            Some((_, own)) => *own = arg,
            None => self.args.push((name.to_owned(), arg)),
        }
    }
}

/// The value of one named argument.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Arg {
    /// A flag that is set.
    Flag,
    /// A number, or how often a flag was given.
    Number(i64),
    /// A single value.
    One(Value),
    /// A list of values.
    Many(Vec<Value>),
}

impl Arg {
    /// The values, of which a flag and a number have none.
    pub fn values(&self) -> &[Value] {
        match self {
            Self::Flag | Self::Number(_) => &[],
            Self::One(value) => std::slice::from_ref(value),
            Self::Many(values) => values,
        }
    }

    pub(crate) fn values_mut(&mut self) -> &mut [Value] {
        match self {
            Self::Flag | Self::Number(_) => &mut [],
            Self::One(value) => std::slice::from_mut(value),
            Self::Many(values) => values,
        }
    }

    pub(crate) fn names(names: &[String]) -> Self {
        Self::Many(names.iter().map(|name| Value::known(name, ValueKind::Word)).collect())
    }
}

/// A word, as far as it can be known before the line runs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Value {
    /// The value, with unknown parts as written (`$DIR/x.log`). A path is absolute and normalised.
    pub text: String,
    /// Other names for the same thing: a path as written and with links resolved, the branch
    /// where a refspec lands.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub aliases: Vec<String>,
    /// Empty when the value is known. Otherwise it fits one of these (`*/x.log`); the shape of
    /// a path describes the absolute path. Free text has none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub shapes: Vec<Glob>,
    /// What the program takes it for.
    #[serde(skip_serializing_if = "is_default")]
    pub kind: ValueKind,
}

impl Value {
    /// A value that is fully known.
    pub fn known(text: impl Into<String>, kind: ValueKind) -> Self {
        Self { text: text.into(), kind, ..Self::default() }
    }

    /// Whether the value is fully known.
    pub fn is_known(&self) -> bool {
        self.shapes.is_empty()
    }

    /// A known path with its other names.
    pub(crate) fn path(text: String, others: [&str; 2]) -> Self {
        let mut value = Self::known(text, ValueKind::Path);
        others.into_iter().for_each(|name| value.alias(name));
        value
    }

    pub(crate) fn alias(&mut self, name: &str) {
        if name != self.text && !self.aliases.iter().any(|alias| alias == name) {
            self.aliases.push(name.to_owned());
        }
    }
}

/// What a program takes a value for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ValueKind {
    /// A name, or a word of a program without a spec, which may be a path.
    #[default]
    Word,
    /// A path on this machine.
    Path,
    /// A message, header, pattern or piece of code: never a path, and matched as written.
    Text,
    /// A password or token. It is matched like text and must not be stored.
    Secret,
}

/// Something that a call does to a file or folder.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Effect {
    /// What is done.
    pub access: Access,
    /// The absolute path, with links resolved as the program would; other names are aliases.
    pub path: Value,
    /// The path is a folder, and what is inside it is touched too.
    #[serde(default, skip_serializing_if = "is_default")]
    pub recursive: bool,
    /// The effect is a guess, as for a path that inline code names.
    #[serde(default, skip_serializing_if = "is_default")]
    pub guessed: bool,
    /// The path stands for all that a search has listed, as in `find … | xargs rm`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub listed: bool,
    /// The agent's file tool that would do the same. Captured output and recipes have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub like: Option<FileTool>,
    /// The text that is written, when the line gives it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub content: Option<String>,
}

impl Effect {
    pub(crate) fn new(access: Access, path: Value) -> Self {
        Self {
            access,
            path,
            recursive: false,
            guessed: false,
            listed: false,
            like: None,
            content: None,
        }
    }
}

/// The kind of an [`Effect`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Access {
    /// The content is read.
    Read,
    /// The file is created or its content changes.
    Write,
    /// The file is removed or moved away.
    Delete,
}

/// The file tools that every coding agent has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FileTool {
    /// Shows a file.
    Read,
    /// Appends to a file or changes it in place.
    Edit,
    /// Creates or replaces a file.
    Write,
}

/// What a call may do to the working tree, apart from its listed effects.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TreeChange {
    /// Nothing is known of the program.
    #[default]
    Unknown,
    /// It changes nothing anywhere: `cat`, `git status`, `cd`.
    ReadOnly,
    /// It acts, but not on the tree: `git commit`, `git push`, a wrapper that was seen through.
    Untouched,
    /// It is meant to change files: a formatter, a generator, `git pull`.
    Rewrites,
}

/// Where a command is written.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    /// On the line itself.
    #[default]
    Line,
    /// In a shell script that the line runs.
    Script(Utf8PathBuf),
    /// In a Makefile or a package's scripts.
    Recipe(Utf8PathBuf),
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
