//! Lists the tools and their arguments, for those who write and check rules.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use super::flags::long_name;
use super::node::{Node, Param, Takes};
use super::step::{Change, FileVerb, GitVerb, Printed, Verb};
use super::{Specs, possible_programs};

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
    ("whole", ArgType::Flag),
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
    /// Every tool that has a spec, by name.
    pub fn tools(&self) -> Vec<ToolInfo> {
        self.describe(self.keys())
    }

    /// The tool of that name, if it has a spec.
    pub fn tool(&self, name: &str) -> Option<ToolInfo> {
        self.describe(self.keys_of_tool(name)).pop()
    }

    /// Whether the name is that of a program with a spec, or starts with one that has subcommands.
    pub fn has_program(&self, tool: &str) -> bool {
        possible_programs(tool).any(|program| {
            self.entry(program).is_some_and(|node| program == tool || node.has_subcommands)
        })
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
                if param.is_shown_by_flag() && !node.argv {
                    let is_flag = param.arg_type() == ArgType::Flag;
                    let kind = if is_flag { ArgType::Flag } else { ArgType::List };
                    param.meanings().filter_map(long_name).for_each(|name| add(&name, kind));
                }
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
    let steps = node.steps.iter().filter_map(|step| match step.verb {
        Verb::Change(Change::Set | Change::Inert, name) => Some((name, ArgType::Flag)),
        Verb::Code => Some(("code", ArgType::Text)),
        Verb::File(FileVerb::Download) => Some(("output", ArgType::Paths)),
        Verb::Git(GitVerb::Push) => Some(("branches", ArgType::List)),
        Verb::Print(Printed::Echo | Printed::Printf) => Some(("variables", ArgType::List)),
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
    fn arg_type(&self) -> ArgType {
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
