//! How the calls of a tool are typed, for those who make one up or look for a slip in one.

use super::Specs;
use super::bundled;
use super::flags::long_name;
use super::node::{Param, Takes};

/// One command, as far as its spec tells.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Synopsis {
    /// The program and its subcommands: `git stash drop`.
    pub command: String,
    /// Its own options and those of the commands above it.
    pub options: Vec<OptionSynopsis>,
    /// The names of its positionals, in order.
    pub positionals: Vec<String>,
}

/// One option of a [`Synopsis`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OptionSynopsis {
    /// The argument that it fills.
    pub argument: String,
    /// Its longest flag.
    pub flag: String,
    /// It takes a value.
    pub takes_value: bool,
    /// That value is a path.
    pub is_path: bool,
}

impl Specs {
    /// The commands whose calls go by this tool's name.
    pub fn synopses(&self, tool: &str) -> Vec<Synopsis> {
        self.keys_of_tool(tool).into_iter().filter_map(|key| self.synopsis(key)).collect()
    }

    /// The same for one command, such as `npm install`.
    pub fn synopsis(&self, command: &str) -> Option<Synopsis> {
        let node = self.entry(command)?;
        let above = command.match_indices(' ').filter_map(|(end, _)| self.entry(&command[..end]));
        let inherited = above.flat_map(|parent| parent.options);
        let options = node.options.iter().copied().chain(inherited);
        Some(Synopsis {
            command: command.to_owned(),
            options: options.flat_map(Param::synopses).collect(),
            positionals: node.positionals.iter().map(|param| param.name.to_owned()).collect(),
        })
    }

    /// The subcommands that a command's spec declares, under all their names.
    pub fn subcommands(&self, command: &str) -> Vec<&str> {
        let start = format!("{command} ");
        let bundled = bundled::keys_from(&start).take_while(|key| key.starts_with(&start));
        let keys = bundled.chain(self.added.keys().map(String::as_str));
        keys.filter_map(|key| key.strip_prefix(&start)).filter(|name| !name.contains(' ')).collect()
    }
}

impl Param<'_> {
    fn synopses(self) -> impl Iterator<Item = OptionSynopsis> {
        self.meanings().map(move |flags| OptionSynopsis {
            argument: (long_name(flags).filter(|_| self.is_private()))
                .unwrap_or_else(|| self.name.to_owned()),
            flag: flags.split('|').rev().max_by_key(|flag| flag.len()).unwrap_or(flags).to_owned(),
            takes_value: !matches!(self.takes, Takes::Bool | Takes::Count | Takes::Attached),
            is_path: self.role.is_path(),
        })
    }
}
