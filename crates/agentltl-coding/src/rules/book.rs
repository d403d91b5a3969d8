//! Rules indexed by tool, in a form that can be saved and opened without reading every rule.

use std::sync::OnceLock;

use agentltl_core::Mode;
use camino::{Utf8Path, Utf8PathBuf};
use cli_to_tools::{Glob, Specs};
use serde::{Deserialize, Serialize};

use super::lint::lint;
use super::listing::listing;
use super::merge::Merged;
use super::rule::{Kind, Per};
use super::{
    Entry, Owner, Problem, Problems, Rule, RuleText, Scope, Settings, Source, Surroundings,
};
use crate::digest::{digest, digest_of};
use crate::reminders::Tag;
use crate::store::Parts;
use crate::target::topic;

/// The rules in force, with their settings and command specs.
#[derive(Debug)]
pub struct Rules {
    head: Head,
    /// Pairs of a topic's digest and a rule's number, as big-endian bytes, sorted.
    topics: Vec<u8>,
    rules: Vec<OnceLock<Option<Box<Rule>>>>,
    /// For rules from the cache: where those that have not been read yet are.
    cache: Option<Parts>,
}

/// The parts of a cache file. The rules follow.
const HEAD: usize = 0;
const TOPICS: usize = 1;
const LISTING: usize = 2;
const FIRST_RULE: usize = 3;

#[derive(Debug, Serialize, Deserialize)]
struct Head {
    count: usize,
    used: Vec<String>,
    warnings: Vec<Problem>,
    settings: Settings,
    dialects: Vec<Specs>,
    tool_globs: Vec<(Glob, u32)>,
    /// The strongest mode of a rule that an unknown command might break.
    opaque_mode: Option<Mode>,
    /// For each scope, a digest of the rules that read its history, if any do.
    readers: [Option<u64>; 2],
}

impl Rules {
    /// The rules of one file's text, for a program that has no files to protect.
    pub fn parse(text: &str) -> Result<Self, Problems> {
        let text =
            RuleText { name: super::FILE_NAME.into(), text: text.into(), owner: Owner::User };
        Self::load(&[text], &Surroundings::default())
    }

    /// The rules of several files, of which later ones override earlier ones.
    pub fn load(texts: &[RuleText], around: &Surroundings) -> Result<Self, Problems> {
        Self::with_tags(texts, around, &[])
    }

    pub(crate) fn with_tags(
        texts: &[RuleText],
        around: &Surroundings,
        tags: &[Tag],
    ) -> Result<Self, Problems> {
        let mut merged = Merged::of(texts, around)?;
        merged.warnings = lint(&merged, texts);
        merged.rules.extend(tags.iter().map(Tag::rule));
        Ok(Self::new(merged))
    }

    pub(crate) fn new(merged: Merged) -> Self {
        let Merged { mut rules, settings, dialects, used, warnings } = merged;
        let (mut topics, mut tool_globs) = (Vec::new(), Vec::new());
        for (rule, number) in rules.iter_mut().zip(0..) {
            // Other specs make other calls of a line, and so another history.
            if rule.dialect > 0 {
                rule.signature = digest_of(&(rule.signature, &dialects[rule.dialect]));
            }
            for name in topics_of(rule) {
                match name.contains(['*', '?', '[']) {
                    true => tool_globs.push((Glob::new(name), number)),
                    false => topics.push((digest(name.as_bytes()) as u32, number)),
                }
            }
            if rule.needs_history() {
                topics.push((digest(&rule.signature.to_le_bytes()) as u32, number));
            }
        }
        topics.sort_unstable();
        topics.dedup();
        tool_globs.dedup();
        let readers = [Scope::Session, Scope::Project].map(|scope| {
            let readers = rules.iter().filter(|rule| rule.scope == scope && rule.needs_history());
            let signatures: std::collections::BTreeSet<u64> =
                readers.map(|r| r.signature).collect();
            (!signatures.is_empty()).then(|| digest_of(&signatures))
        });
        let opaque_mode = rules.iter().filter(|r| r.opaque_could_break()).map(|r| r.mode).max();
        Self {
            head: Head {
                count: rules.len(),
                settings,
                dialects,
                tool_globs,
                opaque_mode,
                readers,
                used,
                warnings,
            },
            topics: topics
                .into_iter()
                .flat_map(|(topic, number)| [topic, number])
                .flat_map(u32::to_be_bytes)
                .collect(),
            rules: rules.into_iter().map(|rule| Some(Box::new(rule)).into()).collect(),
            cache: None,
        }
    }

    /// The rules, in the order of their files.
    pub fn iter(&self) -> impl Iterator<Item = &Rule> {
        (0..self.rules.len()).filter_map(|number| self.get(number))
    }

    /// The settings.
    pub fn settings(&self) -> &Settings {
        &self.head.settings
    }

    /// The command specs, with those that the files add.
    pub fn specs(&self) -> &Specs {
        &self.head.dialects[0]
    }

    /// The library entries that the files name.
    pub fn used(&self) -> &[String] {
        &self.head.used
    }

    /// The rules that the examples of `rule` are played against: that one alone, so that they do
    /// not depend on what else is on. A library rule is taken as packaged, whatever mode or tests
    /// the file gives it. `None` if it has no examples.
    pub fn for_examples_of(&self, rule: &Rule) -> Option<Self> {
        let packaged =
            |entry: &str| Entry::named(entry).ok()?.rules.into_iter().find(|own| own.id == rule.id);
        rule.examples.first()?;
        Some(Self::new(match &rule.source {
            Source::Library(entry) => Merged { rules: vec![packaged(entry)?], ..Merged::default() },
            _ => Merged {
                rules: vec![rule.clone()],
                settings: self.head.settings.clone(),
                dialects: self.head.dialects.clone(),
                ..Merged::default()
            },
        }))
    }

    /// What the files say that can have no effect.
    pub fn warnings(&self) -> &[Problem] {
        &self.head.warnings
    }

    pub(crate) fn dialects(&self) -> &[Specs] {
        &self.head.dialects
    }

    pub(crate) fn opaque_mode(&self) -> Option<Mode> {
        self.head.opaque_mode
    }

    pub(crate) fn readers(&self, scope: Scope) -> Option<u64> {
        self.head.readers[scope as usize]
    }

    /// The rules that may care about any of these tool names or other topics, each once.
    pub(crate) fn about<'a>(&self, names: impl IntoIterator<Item = &'a str>) -> Vec<&Rule> {
        let mut names: Vec<&str> = names.into_iter().collect();
        names.sort_unstable();
        names.dedup();
        let mut numbers = Vec::new();
        for name in names {
            numbers.extend(self.listed(name.as_bytes()));
            let globs = self.head.tool_globs.iter().filter(|_| !name.starts_with('@'));
            numbers.extend(globs.filter(|(glob, _)| glob.matches(name)).map(|(_, n)| *n as usize));
        }
        numbers.sort_unstable();
        numbers.dedup();
        numbers.into_iter().filter_map(|number| self.get(number)).collect()
    }

    /// A rule that reads this scope's history under this signature.
    pub(crate) fn signed(&self, signature: u64, scope: Scope) -> Option<&Rule> {
        let mut rules = self.listed(&signature.to_le_bytes()).filter_map(|number| self.get(number));
        rules.find(|rule| rule.signature == signature && rule.scope == scope)
    }

    fn listed(&self, name: &[u8]) -> impl Iterator<Item = usize> + use<'_> {
        let (wanted, (pairs, _)) =
            ((digest(name) as u32).to_be_bytes(), self.topics.as_chunks::<8>());
        let from = pairs.partition_point(|pair| pair[..4] < wanted[..]);
        let listed = pairs[from..].iter().take_while(move |pair| pair.starts_with(&wanted));
        listed.map(|pair| u64::from_be_bytes(*pair) as u32 as usize)
    }

    fn get(&self, number: usize) -> Option<&Rule> {
        let read = || postcard::from_bytes(&self.cache.as_ref()?.get(FIRST_RULE + number)?).ok();
        self.rules.get(number)?.get_or_init(read).as_deref()
    }

    /// The rules in a few lines, for the agent.
    pub(crate) fn listing(&self) -> String {
        let cached =
            self.cache.as_ref().and_then(|cache| String::from_utf8(cache.get(LISTING)?).ok());
        cached.unwrap_or_else(|| listing(self.iter()))
    }

    pub(crate) fn save(&self, path: &Utf8Path) -> std::io::Result<()> {
        let tables = [
            postcard::to_stdvec(&self.head),
            Ok(self.topics.clone()),
            Ok(self.listing().into_bytes()),
        ];
        let parts: Result<_, _> =
            tables.into_iter().chain(self.iter().map(postcard::to_stdvec)).collect();
        Parts::write(path, parts.map_err(std::io::Error::other)?)
    }

    /// Rules are read as they are needed, so check [`Self::is_damaged`] before trusting a verdict.
    pub(crate) fn open(path: Utf8PathBuf) -> Option<Self> {
        let cache = Parts::open(path)?;
        let (head, topics): (Head, _) =
            (postcard::from_bytes(&cache.get(HEAD)?).ok()?, cache.get(TOPICS)?);
        let rules = (0..head.count).map(|_| OnceLock::new()).collect();
        Some(Self { head, topics, rules, cache: Some(cache) })
    }

    pub(crate) fn is_damaged(&self) -> bool {
        self.cache.as_ref().is_some_and(Parts::failed)
    }
}

fn topics_of(rule: &Rule) -> Vec<&str> {
    let mut names: Vec<&str> = rule.kind.targets().flat_map(|target| target.topics()).collect();
    if rule.kind.files().is_some() {
        names.extend([topic::WRITES, topic::DELETES, topic::REWRITES]);
    }
    match rule.kind {
        Kind::Formula { .. } => names.push(topic::EVERY_CALL),
        Kind::Finally { .. } => names.push(topic::FINISH),
        Kind::Before { .. } => names.push(topic::OWED),
        Kind::AtMost { per: Some(Per::Turn), .. } => names.push(topic::TURN),
        _ => {}
    }
    if rule.is_finally() && rule.kind.files().is_some() {
        names.push(topic::BASELINE);
    }
    names
}
