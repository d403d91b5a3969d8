//! Command specs: the bundled ones, compiled into the binary, and the user's additions.

mod compile;
pub(crate) mod node;
mod schema;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::{Deserialize, Serialize};

use compile::{Compiler, Table};
pub use node::tool_name;
use node::{Node, Param, Role, Takes, Verb};
pub use schema::{Spec, SpecError};

/// Every key that a [`Spec`] may have, at any level.
pub const SPEC_KEYS: &[&str] = &[
    "tool",
    "posix",
    "aliases",
    "options",
    "positionals",
    "subcommands",
    "after_dashdash",
    "key_value",
    "extend",
    "usage",
    "globals",
    "does",
    "style",
    "tree",
    "words",
    "same_as",
    "argv",
    "other_options",
    "other_global_options",
    "extra",
    "flags",
    "type",
    "dest",
    "help",
    "choices",
    "global",
    "path",
    "role",
    "name",
    "nargs",
    "unless",
];

static KEYS: &str = include_str!(concat!(env!("OUT_DIR"), "/keys.txt"));
static NODES: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/nodes.bin"));
/// Where each key and node starts; the next entry says where it ends.
static INDEX: &[(u32, u32)] = include!(concat!(env!("OUT_DIR"), "/index.rs"));

/// The commands that are known. The default has the bundled ones; only additions are serialised.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Specs {
    /// An empty entry hides a bundled node.
    added: Table,
}

/// A tool that rules can name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ToolInfo {
    /// Its name: `git_push`.
    pub name: String,
    /// Its own arguments. Those of [`COMMON_ARGUMENTS`] come on top.
    pub arguments: Vec<(String, ArgType)>,
}

/// The arguments that any call of a shell line may have.
pub const COMMON_ARGUMENTS: &[(&str, ArgType)] = &[
    ("extra_args", ArgType::List),
    ("redirect_to", ArgType::Paths),
    ("overwrite_to", ArgType::Paths),
    ("redirect_from", ArgType::Paths),
    ("stdin", ArgType::Text),
    ("piped_from", ArgType::List),
    ("help", ArgType::Flag),
    ("version", ArgType::Flag),
];

/// The type of an argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArgType {
    /// Present or absent.
    Flag,
    /// A whole number.
    Number,
    /// One value.
    Text,
    /// Several values.
    List,
    /// One path.
    Path,
    /// Several paths.
    Paths,
}

impl fmt::Display for ArgType {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            Self::Flag => "flag",
            Self::Number => "number",
            Self::Text => "text",
            Self::List => "list",
            Self::Path => "path",
            Self::Paths => "paths",
        })
    }
}

impl Specs {
    /// Adds the spec of a program. It extends the one that is there, unless it says otherwise.
    pub fn add(&mut self, program: &str, spec: Spec) -> Result<(), SpecError> {
        if program.split_whitespace().count() != 1 {
            let problem = "a program's name is one word; put the rest under `subcommands`".into();
            return Err(SpecError { command: program.to_owned(), problem });
        }
        let mut next = self.clone();
        if spec.0.extend == Some(false) {
            let name = tool_name(program);
            let replaced = self.keys().into_iter().filter(|key| program_of(key) == name);
            next.added.extend(replaced.map(|key| (key.to_owned(), Vec::new())));
        }
        let existing = |key: &str| next.entry(key);
        let mut compiler = Compiler { existing: &existing, table: Table::new() };
        compiler.add(None, program, &spec)?;
        let table = compiler.table;
        next.added.extend(table);
        *self = next;
        Ok(())
    }

    /// Every tool that has a spec, by name.
    pub fn tools(&self) -> Vec<ToolInfo> {
        self.describe(self.keys())
    }

    /// The tool of that name, if it has a spec.
    pub fn tool(&self, name: &str) -> Option<ToolInfo> {
        let mut keys: BTreeSet<&str> = self.added.keys().map(String::as_str).collect();
        for program in prefixes(name) {
            let from = (first_not_before(program)..INDEX.len() - 1).map(bundled_key);
            keys.extend(from.take_while(|key| program_of(key) == program));
        }
        keys.retain(|key| self.added.contains_key(*key) || name.starts_with(program_of(key)));
        keys.retain(|key| self.entry(key).is_some_and(|node| node.tool == name));
        self.describe(keys).pop()
    }

    /// Whether the name is that of a program with a spec, or starts with one that has subcommands.
    pub fn has_program(&self, tool: &str) -> bool {
        prefixes(tool).any(|program| {
            self.entry(program).is_some_and(|node| program == tool || node.has_subcommands)
        })
    }

    pub(crate) fn is_added(&self, key: &str) -> bool {
        self.added.contains_key(key)
    }

    /// The node under `key`, and its own key if `key` is an alias.
    pub(crate) fn node(&self, key: &str) -> Option<(Node<'_>, Option<&str>)> {
        let node = self.entry(key)?;
        if node.alias_of.is_empty() {
            return Some((node, None));
        }
        Some((self.entry(node.alias_of)?, Some(node.alias_of)))
    }

    fn entry(&self, key: &str) -> Option<Node<'_>> {
        let bytes = self.added.get(key).map(Vec::as_slice).or_else(|| {
            let at = first_not_before(key);
            let end = INDEX.get(at + 1)?.1 as usize;
            (bundled_key(at) == key).then(|| &NODES[INDEX[at].1 as usize..end])
        })?;
        postcard::from_bytes(bytes).ok()
    }

    fn keys(&self) -> BTreeSet<&str> {
        let bundled = (0..INDEX.len() - 1).map(bundled_key);
        bundled.chain(self.added.keys().map(String::as_str)).collect()
    }

    fn describe(&self, keys: BTreeSet<&str>) -> Vec<ToolInfo> {
        let mut tools: BTreeMap<&str, Vec<(String, ArgType)>> = BTreeMap::new();
        for key in keys {
            let Some(node) = self.entry(key).filter(|node| node.alias_of.is_empty()) else {
                continue;
            };
            let parents = key.match_indices(' ').filter_map(|(end, _)| self.entry(&key[..end]));
            let inherited = parents.flat_map(|parent| parent.options);
            let own = node.options.iter().chain(&node.positionals).copied();
            let arguments = tools.entry(node.tool).or_default();
            let mut add = |name: &str, kind| {
                if !name.starts_with('_') && arguments.iter().all(|(own, _)| own != name) {
                    arguments.push((name.to_owned(), kind));
                }
            };
            for param in own.chain(inherited) {
                add(param.name, param.arg_type());
                if param.takes == Takes::Attached {
                    add(&format!("{}_suffix", param.name), ArgType::Text);
                }
            }
            for (name, kind) in derived(&node) {
                add(name, kind);
            }
        }
        tools
            .into_iter()
            .map(|(name, arguments)| ToolInfo { name: name.into(), arguments })
            .collect()
    }
}

/// The arguments that no option or positional fills.
fn derived<'a>(node: &Node<'a>) -> Vec<(&'a str, ArgType)> {
    let steps = node.steps.iter().filter_map(|step| match (step.verb, step.operands) {
        (Verb::Set | Verb::Inert, name) => Some((name, ArgType::Flag)),
        (Verb::Code, _) => Some(("code", ArgType::Text)),
        (Verb::Push, _) => Some(("branches", ArgType::List)),
        (Verb::Print, "echo" | "printf") => Some(("variables", ArgType::List)),
        _ => None,
    });
    let dashed = if node.after_dashdash == "paths" { ArgType::Paths } else { ArgType::List };
    let marked = [
        (node.argv, ("argv", ArgType::List)),
        (node.words, ("words", ArgType::List)),
        (node.words, ("subcommand", ArgType::Text)),
        (!node.after_dashdash.is_empty(), (node.after_dashdash, dashed)),
    ];
    steps.chain(marked.into_iter().filter_map(|(has, argument)| has.then_some(argument))).collect()
}

impl Param<'_> {
    pub(crate) fn arg_type(&self) -> ArgType {
        match (self.takes, self.role.is_path()) {
            (Takes::Bool | Takes::Attached, _) => ArgType::Flag,
            (Takes::Count | Takes::Int, _) => ArgType::Number,
            (Takes::Str | Takes::Optional | Takes::Last, false) => ArgType::Text,
            (Takes::Str | Takes::Optional | Takes::Last, true) => ArgType::Path,
            (_, false) => ArgType::List,
            (_, true) => ArgType::Paths,
        }
    }
}

impl Role {
    pub(crate) fn is_path(self) -> bool {
        !matches!(
            self,
            Self::Word | Self::Text | Self::Secret | Self::Inert | Self::Command | Self::Env
        )
    }
}

/// The programs that a tool's name could start with.
fn prefixes(tool: &str) -> impl Iterator<Item = &str> {
    tool.match_indices('_').map(|(end, _)| &tool[..end]).chain([tool])
}

fn program_of(key: &str) -> &str {
    key.split(' ').next().unwrap_or(key)
}

fn bundled_key<'a>(at: usize) -> &'a str {
    &KEYS[INDEX[at].0 as usize..INDEX[at + 1].0 as usize]
}

fn first_not_before(key: &str) -> usize {
    let (mut low, mut high) = (0, INDEX.len() - 1);
    while low < high {
        let middle = low.midpoint(high);
        if bundled_key(middle) < key { low = middle + 1 } else { high = middle }
    }
    low
}
