//! A spec as it is written, in full or in the one-line notation. The build script shares this file.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::value::{MapAccessDeserializer, StrDeserializer};
use serde::de::{self, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::node::{Role, Style, Takes, Verb, identifier};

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
    pub tree: Option<Verb>,
    pub words: Option<bool>,
    pub same_as: Option<String>,
    pub argv: Option<bool>,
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
        let local = usage.split_whitespace().map(|item| item_of(item, false));
        let global = self.globals.split_whitespace().map(|item| item_of(item, true));
        let others = [(&self.other_options, false), (&self.other_global_options, true)];
        let others =
            others.into_iter().filter(|(flags, _)| !flags.is_empty()).map(|(flags, global)| {
                let dest = Some("_".to_owned());
                OptionFields {
                    flags: flags.clone(),
                    dest,
                    global,
                    extra: true,
                    ..Default::default()
                }
                .declared()
            });
        options.chain(positionals).chain(local).chain(global).chain(others).collect()
    }

    /// Each step's verb, operands and conditions.
    pub fn steps(&self) -> Result<Vec<(Verb, &str, &str)>, String> {
        let steps = self.usage.split(';').skip(1).chain(self.does.iter().map(String::as_str));
        steps
            .map(|step| {
                let (action, conditions) = step.split_once(" if ").unwrap_or((step, ""));
                let (verb, operands) = action.trim().split_once(' ').unwrap_or((action.trim(), ""));
                Ok((keyword(verb)?, operands.trim(), conditions.trim()))
            })
            .collect()
    }
}

impl OptionFields {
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

/// Reads `name:-f|--flag=*/role` or `name*/role!unless`.
fn item_of(item: &str, global: bool) -> Result<Declared, String> {
    const OPTIONS: [(&str, Takes); 9] = [
        ("=*", Takes::List),
        ("=+", Takes::Greedy),
        ("=#", Takes::Int),
        ("=?", Takes::Optional),
        ("=.", Takes::Last),
        ("==", Takes::Pair),
        ("=", Takes::Str),
        ("#", Takes::Count),
        ("~", Takes::Attached),
    ];
    const POSITIONALS: [(&str, Takes); 2] = [("*", Takes::List), ("...", Takes::Rest)];

    let (body, unless) = item.split_once('!').unwrap_or((item, ""));
    let (body, role) = body.split_once('/').unwrap_or((body, "word"));
    let (name, body) = body.split_once(':').unwrap_or(("", body));
    let positional = !body.starts_with(['-', '+']);
    let (suffixes, bare) =
        if positional { (&POSITIONALS[..], Takes::Str) } else { (&OPTIONS[..], Takes::Bool) };
    let (body, takes) = suffixes
        .iter()
        .find_map(|(suffix, takes)| Some((body.strip_suffix(suffix)?, *takes)))
        .unwrap_or((body, bare));
    let (name, flags) = match (positional, name) {
        (true, _) => (body.to_owned(), unless),
        (false, "") => (default_name(body), body),
        (false, _) => (name.to_owned(), body),
    };
    if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || c == '_') {
        return Err(format!("`{item}` is neither an option nor a positional"));
    }
    Ok(Declared {
        name,
        flags: flags.to_owned(),
        takes,
        role: keyword(role)?,
        global,
        positional,
        extra: false,
    })
}

fn default_name(flags: &str) -> String {
    let mut flags = flags.split('|');
    identifier(flags.clone().find(|flag| flag.len() > 2).or(flags.next()).unwrap_or_default())
}

/// Some names mean a path without saying so.
fn default_role(name: &str, path: bool) -> Role {
    let usual = ["path", "paths", "file", "files", "file_path", "sources", "destination"];
    if path || usual.contains(&name) { Role::Path } else { Role::Word }
}

fn keyword<'a, T: Deserialize<'a>>(word: &'a str) -> Result<T, String> {
    T::deserialize(StrDeserializer::<de::value::Error>::new(word)).map_err(|e| e.to_string())
}
