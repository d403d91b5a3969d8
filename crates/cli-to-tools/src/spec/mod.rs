//! Specs: what is known of each program, as data.
//!
//! The bundled specs (`specs/*.yaml`) and a user's additions have one format and one compiler. Each
//! command and subcommand becomes a [`Node`] of its own, so that a call decodes only what it uses.
//! The cost is a build script that shares this module's files.

mod bundled;
mod compile;
mod describe;
pub(crate) mod flags;
mod names;
pub(crate) mod node;
pub(crate) mod selection;
mod sentence;
pub(crate) mod step;
pub(crate) mod summary;
mod synonyms;
mod synopsis;
mod usage;
mod written;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::path::TextPath;
use compile::{Compiler, Table};
pub use describe::{ArgType, COMMON_ARGUMENTS, ToolInfo};
use node::{Node, identifier};
pub(crate) use synonyms::usual_program;
pub use synonyms::{is_mere_starter, similar_programs, spellings_of_word};
pub use synopsis::{OptionSynopsis, Synopsis};
pub use written::{SPEC_KEYS, Spec, SpecError};

/// The commands that are known. The default has the bundled ones; only additions are serialised.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Specs {
    /// An empty entry hides a bundled node.
    added: Table,
}

impl Specs {
    /// A digest of the bundled specs as compiled. Whatever is cached from a translation, and a
    /// serialised `Specs` too, is valid only while this stays the same.
    pub const fn bundled_digest() -> u64 {
        bundled::DIGEST
    }

    /// Adds a spec whose steps may use these launchers. After an error nothing has changed.
    pub(crate) fn compile(
        &mut self,
        program: &str,
        spec: &Spec,
        launchers: &[&str],
    ) -> Result<(), SpecError> {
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
        let mut compiler = Compiler {
            existing: &existing,
            program_key: tool_name,
            launchers,
            table: Table::new(),
        };
        compiler.add(program, spec)?;
        let table = compiler.table;
        next.added.extend(table);
        *self = next;
        Ok(())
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

    /// Whether the program reads its scripts as bash does.
    pub(crate) fn is_shell(&self, program: &str) -> bool {
        self.node(&tool_name(program)).is_some_and(|(node, _)| node.shell)
    }

    /// Every summary that a spec gives, encoded, and each only once.
    pub(crate) fn summaries(&self) -> Vec<&[u8]> {
        let bundled = bundled::summaries().filter(|(key, _)| !self.is_added(key));
        let added = self.added.keys().filter_map(|key| Some(self.entry(key)?.summary));
        let mut summaries: Vec<&[u8]> = bundled.map(|(_, summary)| summary).collect();
        summaries.extend(added.filter(|summary| !summary.is_empty()));
        summaries.sort_unstable();
        summaries.dedup();
        summaries
    }

    /// The encoded summary for a call: that of its last subcommand which has one. A stored call
    /// does not name its spec, so that is found again from its tool and its `words`.
    pub(crate) fn summary_of<'w>(
        &self,
        tool: &str,
        words: impl Iterator<Item = &'w str>,
    ) -> Option<&[u8]> {
        let mut key = match self.entry(tool) {
            Some(node) if node.tool == tool => tool.to_owned(),
            _ => self.keys_of_tool(tool).pop_first()?.to_owned(),
        };
        for word in words {
            let child = format!("{key} {word}");
            let Some((_, alias_of)) = self.node(&child) else { break };
            key = alias_of.map_or(child, str::to_owned);
        }
        let mut commands =
            [key.len()].into_iter().chain(key.rmatch_indices(' ').map(|(end, _)| end));
        commands.find_map(|end| Some(self.entry(&key[..end])?.summary).filter(|it| !it.is_empty()))
    }

    fn entry(&self, key: &str) -> Option<Node<'_>> {
        let bytes = self.added.get(key).map(Vec::as_slice).or_else(|| bundled::get(key))?;
        postcard::from_bytes(bytes).ok()
    }

    fn keys(&self) -> BTreeSet<&str> {
        bundled::keys_from("").chain(self.added.keys().map(String::as_str)).collect()
    }

    /// The keys of the commands whose calls go by this name.
    fn keys_of_tool(&self, tool: &str) -> BTreeSet<&str> {
        let mut keys: BTreeSet<&str> = self.added.keys().map(String::as_str).collect();
        for program in possible_programs(tool) {
            keys.extend(bundled::keys_from(program).take_while(|key| program_of(key) == program));
        }
        keys.retain(|key| self.entry(key).is_some_and(|node| node.tool == tool));
        keys
    }
}

/// The name of a program in rules: no folder, `_` for all punctuation, and no version if its
/// bundled spec says `versioned`.
pub fn tool_name(program: &str) -> String {
    let name = TextPath::new(program).program_name();
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    let versioned =
        stem.len() < name.len() && Specs::default().entry(stem).is_some_and(|node| node.versioned);
    identifier(if versioned { stem } else { name })
}

/// The programs that a tool's name could start with.
fn possible_programs(tool: &str) -> impl Iterator<Item = &str> {
    tool.match_indices('_').map(|(end, _)| &tool[..end]).chain([tool])
}

fn program_of(key: &str) -> &str {
    key.split(' ').next().unwrap_or(key)
}
