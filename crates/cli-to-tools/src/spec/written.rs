//! A spec as it is written in YAML. The build script shares this file.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::node::{Role, Style, Takes, identifier};
use super::selection::Selecting;
use super::step::Tree;
use super::summary::Summary;
use super::usage::read_item;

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
    "shell",
    "versioned",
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
    "summary",
    "lines",
    "line",
    "says",
    "part",
    "failures",
    "frame",
    "labels",
    "passed",
    "failed",
    "others",
    "several",
    "without_first",
    "starts_after",
    "failure_examples",
    "fails_early",
    "fails_early_with",
    "ends_at_result",
    "last_stage",
    "starts",
    "skipped_by",
    "stops_at_failure",
    "not_started",
    "overall",
    "prefixes",
    "selection",
    "runner",
    "operands",
    "default",
    "neutral",
    "filters",
    "packages",
    "paths",
    "excludes",
    "adds",
    "adds_all",
    "suites",
    "folder",
    "tasks",
    "variables",
    "lacks",
    "manifest",
];

/// The description of a command: an entry of `tools:` in a rule file.
#[derive(Clone, Debug, Default)]
pub struct Spec(pub(crate) Fields);

/// A spec that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the spec of `{command}`: {problem}")]
pub struct SpecError {
    /// The program and subcommands whose spec is wrong.
    pub command: String,
    /// What is wrong with it.
    pub problem: String,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Fields {
    pub tool: Option<String>,
    pub posix: Option<bool>,
    pub aliases: Vec<String>,
    pub options: Vec<OptionFields>,
    pub positionals: Vec<PositionalFields>,
    pub subcommands: BTreeMap<String, Spec>,
    pub after_dashdash: Option<String>,
    pub key_value: Option<bool>,
    pub extend: Option<bool>,
    #[serde(rename = "help")]
    _help: IgnoredAny,
    pub usage: String,
    pub globals: String,
    pub does: Vec<String>,
    pub style: Option<Style>,
    pub tree: Option<Tree>,
    pub words: Option<bool>,
    pub same_as: Option<String>,
    pub argv: Option<bool>,
    pub shell: Option<bool>,
    pub versioned: Option<bool>,
    pub summary: Option<Summary<String>>,
    pub selection: Option<Selecting<String>>,
    other_options: Vec<String>,
    other_global_options: Vec<String>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct OptionFields {
    flags: Vec<String>,
    #[serde(rename = "type")]
    takes: Takes,
    dest: Option<String>,
    global: bool,
    extra: bool,
    path: bool,
    role: Option<Role>,
    #[serde(rename = "help")]
    _help: IgnoredAny,
    #[serde(rename = "choices")]
    _choices: IgnoredAny,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct PositionalFields {
    name: String,
    nargs: Option<Count>,
    unless: Option<Names>,
    path: bool,
    role: Option<Role>,
    #[serde(rename = "help")]
    _help: IgnoredAny,
    #[serde(rename = "choices")]
    _choices: IgnoredAny,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "a number, or one of ?, *, + and ...")]
enum Count {
    Exactly(u8),
    Sign(String),
}

#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "a name or a list of names")]
enum Names {
    One(String),
    Many(Vec<String>),
}

impl<'de> Deserialize<'de> for Spec {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Forms;
        impl<'de> Visitor<'de> for Forms {
            type Value = Fields;

            fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str("a command's spec: a mapping, or a usage line")
            }

            fn visit_unit<E>(self) -> Result<Fields, E> {
                Ok(Fields::default())
            }

            fn visit_str<E>(self, usage: &str) -> Result<Fields, E> {
                Ok(Fields { usage: usage.to_owned(), ..Fields::default() })
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Fields, A::Error> {
                Fields::deserialize(MapAccessDeserializer::new(map))
            }
        }
        deserializer.deserialize_any(Forms).map(Spec)
    }
}

/// An option or positional, whichever way it was written.
pub(crate) struct Declared {
    pub name: String,
    /// The spellings of an option, or the names in a positional's `unless`, between `|`.
    pub flags: String,
    pub takes: Takes,
    pub role: Role,
    pub global: bool,
    pub positional: bool,
    pub extra: bool,
}

impl Fields {
    pub fn params(&self) -> Result<Vec<Declared>, String> {
        let usage = self.usage.split(';').next().unwrap_or_default();
        let options = self.options.iter().map(OptionFields::declared);
        let positionals = self.positionals.iter().map(PositionalFields::declared);
        let local = usage.split_whitespace().map(|item| read_item(item, false));
        let global = self.globals.split_whitespace().map(|item| read_item(item, true));
        let others = [(&self.other_options, false), (&self.other_global_options, true)];
        let others = others.into_iter().flat_map(|(all, global)| OptionFields::others(all, global));
        let others = others.map(|option| option.declared());
        options.chain(positionals).chain(local).chain(global).chain(others).collect()
    }

    /// The text of each step.
    pub fn steps(&self) -> impl Iterator<Item = &str> {
        self.usage.split(';').skip(1).chain(self.does.iter().map(String::as_str))
    }
}

impl OptionFields {
    /// Options that are declared only so that their values are not taken for operands. Most share
    /// one entry, which keeps a node small; `-l|--selector` needs its own to stay a pair.
    fn others(items: &[String], global: bool) -> Vec<Self> {
        let option = |flags: Vec<String>, name: String| Self {
            flags,
            dest: Some(format!("_{name}")),
            global,
            extra: true,
            ..Self::default()
        };
        let (pairs, single): (Vec<_>, Vec<_>) =
            items.iter().cloned().partition(|item| item.contains('|'));
        let pairs = pairs.into_iter().map(|pair| option(vec![pair.clone()], default_name(&pair)));
        pairs.chain((!single.is_empty()).then(|| option(single, String::new()))).collect()
    }

    fn declared(&self) -> Result<Declared, String> {
        let flags = self.flags.join("|");
        if !flags.split('|').all(|flag| flag.len() > 1 && flag.starts_with(['-', '+'])) {
            return Err(format!("`flags: [{}]` must list spellings such as -f and --force", flags));
        }
        let name = self.dest.clone().unwrap_or_else(|| default_name(&flags));
        let role = self.role.unwrap_or_else(|| default_role(&name, self.path));
        Ok(Declared {
            name,
            flags,
            takes: self.takes,
            role,
            global: self.global,
            positional: false,
            extra: self.extra,
        })
    }
}

impl PositionalFields {
    fn declared(&self) -> Result<Declared, String> {
        if self.name.is_empty() {
            return Err("a positional needs a `name`".into());
        }
        let takes = match &self.nargs {
            None | Some(Count::Exactly(1)) => Takes::Str,
            Some(Count::Exactly(2)) => Takes::Pair,
            Some(Count::Exactly(_)) => Takes::List,
            Some(Count::Sign(sign)) => match sign.as_str() {
                "?" | "1" => Takes::Str,
                "*" | "+" => Takes::List,
                "..." | "REMAINDER" | "remainder" => Takes::Rest,
                _ => return Err(format!("`nargs: {sign}` must be a number, ?, *, + or ...")),
            },
        };
        let flags = match &self.unless {
            None => String::new(),
            Some(Names::One(name)) => name.clone(),
            Some(Names::Many(names)) => names.join("|"),
        };
        let role = self.role.unwrap_or_else(|| default_role(&self.name, self.path));
        Ok(Declared {
            name: self.name.clone(),
            flags,
            takes,
            role,
            global: false,
            positional: true,
            extra: false,
        })
    }
}

/// The first long flag names an option, or else its first flag.
pub fn default_name(flags: &str) -> String {
    let mut flags = flags.split('|');
    identifier(flags.clone().find(|flag| flag.len() > 2).or(flags.next()).unwrap_or_default())
}

/// Some names mean a path without saying so.
fn default_role(name: &str, path: bool) -> Role {
    let usual = ["path", "paths", "file", "files", "file_path", "sources", "destination"];
    if path || usual.contains(&name) { Role::Path } else { Role::Word }
}
