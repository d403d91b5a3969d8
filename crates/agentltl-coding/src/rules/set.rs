//! The rules in force, indexed by topic.
//!
//! A hook needs a handful of what may be a thousand rules. So the saved form has each rule as bytes
//! of its own, and a rule is only decoded when a line concerns it.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use agentltl_core::Mode;
use cli_to_tools::{Access, Glob, Specs};
use serde::{Deserialize, Serialize};

use super::lint::lint;
use super::listing::listing;
use super::merge::Merged;
use super::{
    Entry, Kind, Owner, Problem, Problems, Rule, RuleText, Scope, Settings, Source, Surroundings,
    Tag,
};
use crate::digest::{digest, digest_of};
use crate::matching::topic;

/// The rules in force, with their settings and command specs.
#[derive(Debug)]
pub struct Rules {
    head: Head,
    rules: Vec<OnceLock<Option<Box<Rule>>>>,
    /// For rules that were saved: the bytes of those that are not decoded yet.
    saved: Option<Saved>,
}

/// The listing and then each rule, one after the other.
#[derive(Debug)]
struct Saved {
    bytes: Vec<u8>,
    /// Where each of them begins, and where the last one ends.
    bounds: Vec<usize>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Head {
    used: Vec<String>,
    warnings: Vec<Problem>,
    settings: Settings,
    spec_sets: Vec<Specs>,
    /// Pairs of a topic's digest and a rule's number, sorted.
    topics: Vec<(u32, u32)>,
    tool_globs: Vec<(Glob, u32)>,
    /// The strongest mode of a rule that an unknown command might break.
    opaque_mode: Option<Mode>,
    /// For each scope, the signatures of the rules that read its history, sorted.
    reading: [Vec<u64>; 2],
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

    /// Just these rules, with the default settings.
    pub fn of(mut rules: Vec<Rule>, specs: Specs) -> Self {
        rules.iter_mut().for_each(|rule| rule.spec_set = 0);
        Self::new(Merged { rules, spec_sets: vec![specs], ..Merged::default() })
    }

    pub(crate) fn new(merged: Merged) -> Self {
        let Merged { mut rules, settings, spec_sets, used, warnings } = merged;
        let (mut topics, mut tool_globs) = (Vec::new(), Vec::new());
        for (rule, number) in rules.iter_mut().zip(0..) {
            rule.number = number as usize;
            // Other specs make other calls of a line, and so another history.
            if rule.spec_set > 0 {
                rule.signature = digest_of(&(rule.signature, &spec_sets[rule.spec_set]));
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
        let reading = Scope::BOTH.map(|scope| {
            let readers = rules.iter().filter(|rule| rule.scope == scope && rule.needs_history());
            Vec::from_iter(BTreeSet::from_iter(readers.map(|rule| rule.signature)))
        });
        let opaque_mode = rules.iter().filter(|r| r.opaque_could_break()).map(|r| r.mode).max();
        let head =
            Head { used, warnings, settings, spec_sets, topics, tool_globs, opaque_mode, reading };
        let rules = rules.into_iter().map(|rule| Some(Box::new(rule)).into()).collect();
        Self { head, rules, saved: None }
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
        &self.head.spec_sets[0]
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
                spec_sets: self.head.spec_sets.clone(),
                ..Merged::default()
            },
        }))
    }

    /// What the files say that can have no effect.
    pub fn warnings(&self) -> &[Problem] {
        &self.head.warnings
    }

    pub(crate) fn spec_sets(&self) -> &[Specs] {
        &self.head.spec_sets
    }

    pub(crate) fn opaque_mode(&self) -> Option<Mode> {
        self.head.opaque_mode
    }

    /// The signatures of the rules that read a scope's history, sorted.
    pub(crate) fn reading(&self, scope: Scope) -> &[u64] {
        &self.head.reading[scope as usize]
    }

    /// The rules that may care about any of these tool names or other topics, each once.
    pub fn about<'a>(&self, names: impl IntoIterator<Item = &'a str>) -> Vec<&Rule> {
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

    fn listed(&self, topic: &[u8]) -> impl Iterator<Item = usize> + use<'_> {
        let (wanted, topics) = (digest(topic) as u32, &self.head.topics);
        let from = topics.partition_point(|(own, _)| *own < wanted);
        topics[from..].iter().take_while(move |(own, _)| *own == wanted).map(|(_, n)| *n as usize)
    }

    pub(crate) fn get(&self, number: usize) -> Option<&Rule> {
        let decode = || postcard::from_bytes(self.saved.as_ref()?.part(number + 1)?).ok();
        self.rules.get(number)?.get_or_init(decode).as_deref()
    }

    /// The rules in a few lines, for the agent.
    pub(crate) fn listing(&self) -> String {
        let saved = self.saved.as_ref().and_then(|saved| str::from_utf8(saved.part(0)?).ok());
        saved.map_or_else(|| listing(self.iter()), str::to_owned)
    }

    /// The form that [`Self::from_bytes`] reads, in this build only. Examples are left out.
    pub(crate) fn to_bytes(&self) -> postcard::Result<Vec<u8>> {
        let rules = self.iter().map(postcard::to_stdvec);
        let parts: Vec<Vec<u8>> =
            [Ok(self.listing().into_bytes())].into_iter().chain(rules).collect::<Result<_, _>>()?;
        let lengths: Vec<usize> = parts.iter().map(Vec::len).collect();
        Ok([postcard::to_stdvec(&(&self.head, lengths))?, parts.concat()].concat())
    }

    pub(crate) fn from_bytes(bytes: Vec<u8>) -> Option<Self> {
        let ((head, lengths), parts): ((Head, Vec<usize>), _) =
            postcard::take_from_bytes(&bytes).ok()?;
        let mut bounds = vec![bytes.len() - parts.len()];
        lengths.iter().for_each(|length| bounds.push(bounds[bounds.len() - 1] + length));
        let rules = lengths.iter().skip(1).map(|_| OnceLock::new()).collect();
        Some(Self { head, rules, saved: Some(Saved { bytes, bounds }) })
    }
}

impl Saved {
    fn part(&self, number: usize) -> Option<&[u8]> {
        self.bytes.get(*self.bounds.get(number)?..*self.bounds.get(number + 1)?)
    }
}

fn topics_of(rule: &Rule) -> Vec<&str> {
    let mut names: Vec<&str> = rule.kind.targets().flat_map(|target| target.topics()).collect();
    if rule.kind.files().is_some() {
        names.extend([Access::Write, Access::Delete].map(topic::of_access));
        names.push(topic::REWRITES);
    }
    match rule.kind {
        Kind::Formula { .. } => names.push(topic::EVERY_CALL),
        Kind::Finally { .. } => names.push(topic::FINISH),
        Kind::Before { .. } => names.push(topic::OWED),
        _ => {}
    }
    if rule.is_finally() && rule.kind.files().is_some() {
        names.push(topic::BASELINE);
    }
    names
}
