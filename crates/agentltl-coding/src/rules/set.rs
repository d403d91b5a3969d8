//! The rules in force, indexed by topic.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

use agentltl_core::Mode;
use camino::Utf8Path;
use cli_to_tools::{Call, Specs};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::index::Index;
use super::lint::lint;
use super::listing::listing;
use super::merge::Merged;
use super::saved::{Part, Saved};
use super::{
    Entry, Folder, Owner, Problem, Problems, Rule, RuleText, Scope, Settings, Source, Surroundings,
    Tag,
};
use crate::cache::Parts;
use crate::digest::digest_of;
use crate::matching::Tense;

/// The rules in force, with their settings and command specs.
#[derive(Debug)]
pub struct Rules {
    head: Head,
    rules: Vec<OnceLock<Box<Rule>>>,
    notes: OnceLock<Notes>,
    /// For rules from the cache: where those are that have not been needed yet.
    saved: Option<Saved>,
}

/// What is said about the rules, and no verdict needs.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Notes {
    used: Vec<String>,
    disabled: Vec<String>,
    warnings: Vec<Problem>,
    /// Only saved, so that telling it does not load every rule.
    listing: Option<String>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Head {
    settings: Settings,
    spec_sets: Vec<Specs>,
    current_spec_set: usize,
    index: Index,
    /// The strongest mode of a rule that an unknown command might break.
    opaque_mode: Option<Mode>,
    /// For each scope, the signatures of the rules that read its history, sorted.
    reading: [Vec<u64>; 2],
}

impl Rules {
    /// The rules of one file's text, for a program that has no files to protect.
    pub fn parse(text: &str) -> Result<Self, Problems> {
        let text = RuleText::new(super::FILE_NAME, text, Owner::User);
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
        let Merged { mut rules, settings, spec_sets, current_spec_set, used, disabled, warnings } =
            merged;
        for (number, rule) in rules.iter_mut().enumerate() {
            rule.number = number;
            // Other specs make other calls of a line, and so another history.
            if rule.spec_set > 0 {
                rule.signature = digest_of(&(rule.signature, &spec_sets[rule.spec_set]));
            }
        }
        let index = Index::of(&rules);
        let reading = Scope::BOTH.map(|scope| {
            let own = rules.iter().filter(|rule| rule.scope == scope && rule.needs_history());
            Vec::from_iter(BTreeSet::from_iter(own.map(|rule| rule.signature)))
        });
        let opaque_mode = rules.iter().filter(|r| r.opaque_could_break()).map(|r| r.mode).max();
        let head = Head { settings, spec_sets, current_spec_set, index, opaque_mode, reading };
        let rules = rules.into_iter().map(|rule| Box::new(rule).into()).collect();
        let notes = Notes { used, disabled, warnings, listing: None }.into();
        Self { head, rules, notes, saved: None }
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

    /// The specs by which one of the rules reads a line.
    pub fn specs_of(&self, rule: &Rule) -> &Specs {
        &self.head.spec_sets[rule.spec_set]
    }

    /// The same, with those of the nested files in whose folders the agent works.
    pub fn current_specs(&self) -> &Specs {
        &self.head.spec_sets[self.head.current_spec_set]
    }

    /// The rules for the whole project, and then those of each nested file as if that file were
    /// the only one and at the root. Rules of different folders do not judge the same calls.
    pub fn by_folder(&self) -> Vec<(Option<Folder>, Self)> {
        let nested = self.iter().filter_map(Rule::folder).map(|own| (&own.path, own));
        let folders = BTreeMap::from_iter(nested).into_values().map(Some);
        let part = |folder: Option<&Folder>| {
            let rules = self.iter().filter(|rule| rule.folder() == folder);
            let warnings = self.warnings().to_vec();
            (folder.cloned(), Self::new(Merged { warnings, ..self.on_their_own(rules.collect()) }))
        };
        [None].into_iter().chain(folders).map(part).collect()
    }

    /// `rules` are all of one folder.
    fn on_their_own(&self, rules: Vec<&Rule>) -> Merged {
        let nested = rules.first().filter(|rule| rule.folder().is_some());
        let (mut spec_sets, settings) = (self.head.spec_sets.clone(), self.head.settings.clone());
        let mut rules: Vec<Rule> = rules.iter().map(|rule| rule.on_its_own()).collect();
        if let Some(nested) = nested {
            spec_sets = vec![spec_sets.swap_remove(nested.spec_set)];
            rules.iter_mut().for_each(|rule| rule.spec_set = 0);
        }
        Merged { rules, settings, spec_sets, ..Merged::default() }
    }

    /// The library entries that the files name.
    pub fn used(&self) -> &[String] {
        &self.notes().used
    }

    /// The ids of the rules that the files switch off, everywhere or in a folder.
    pub fn disabled(&self) -> &[String] {
        &self.notes().disabled
    }

    /// The rules that the examples of `rule` are played against: that one alone, so that they do
    /// not depend on what else is on. A library rule is taken as packaged, whatever mode or tests
    /// the file gives it. `None` if it has no examples.
    pub fn for_examples_of(&self, rule: &Rule) -> Option<Self> {
        let packaged =
            |entry: &str| Entry::named(entry).ok()?.rules.into_iter().find(|own| own.id == rule.id);
        rule.examples.first()?;
        Some(match &rule.source {
            Source::Library(entry) => {
                Self::new(Merged { rules: vec![packaged(entry)?], ..Merged::default() })
            }
            _ if rule.pack.is_some() => {
                let written = Rule { mode: rule.written_mode, ..rule.clone() };
                Self::new(self.on_their_own(vec![&written.out_of_shadow()]))
            }
            _ => Self::new(self.on_their_own(vec![&rule.clone().out_of_shadow()])),
        })
    }

    /// What the files say that can have no effect.
    pub fn warnings(&self) -> &[Problem] {
        &self.notes().warnings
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
    pub fn about<'a>(&self, topics: impl IntoIterator<Item = &'a str>) -> Vec<&Rule> {
        let mut numbers = Vec::new();
        topics.into_iter().for_each(|topic| self.head.index.about(topic, &mut numbers));
        self.numbered(numbers)
    }

    /// Whether any rule has a topic. None is loaded to tell.
    pub(crate) fn has_any(&self, topic: &str) -> bool {
        self.head.index.has_any(topic)
    }

    /// The rules that may care about any of these calls, each once.
    pub(crate) fn concerning(&self, calls: &[Call], tense: Tense) -> Vec<&Rule> {
        let mut numbers = Vec::new();
        calls.iter().for_each(|call| self.head.index.concerning(call, tense, &mut numbers));
        self.numbered(numbers)
    }

    /// A rule that reads this scope's history under this signature.
    pub(crate) fn signed(&self, signature: u64, scope: Scope) -> Option<&Rule> {
        let mut rules = self.head.index.signed(signature).filter_map(|number| self.get(number));
        rules.find(|rule| rule.signature == signature && rule.scope == scope)
    }

    fn numbered(&self, mut numbers: Vec<usize>) -> Vec<&Rule> {
        numbers.sort_unstable();
        numbers.dedup();
        numbers.into_iter().filter_map(|number| self.get(number)).collect()
    }

    pub(crate) fn get(&self, number: usize) -> Option<&Rule> {
        Some(self.rules.get(number)?.get_or_init(|| self.decode(Part::Rule(number))))
    }

    /// The rules in a few lines, for the agent.
    pub(crate) fn listing(&self) -> String {
        self.notes().listing.clone().unwrap_or_else(|| listing(self.iter()))
    }

    fn notes(&self) -> &Notes {
        self.notes.get_or_init(|| self.decode(Part::Notes))
    }

    /// The rules that `compile` makes, from `file` if they have been made before, and then without
    /// their examples.
    pub(crate) fn cached(
        file: &Utf8Path,
        compile: impl Fn() -> Result<Self, Problems> + Send + Sync + 'static,
    ) -> Result<Self, Problems> {
        let compile = Arc::new(compile);
        let again = Arc::clone(&compile);
        let saved = Saved::open(file, Box::new(move || again().ok()?.to_parts().ok()));
        if let Some(rules) = saved.and_then(Self::from_saved) {
            return Ok(rules);
        }
        let rules = compile()?;
        rules.to_parts().into_iter().for_each(|parts| Parts::write(file, parts));
        Ok(rules)
    }

    /// In the order of [`Part`].
    fn to_parts(&self) -> postcard::Result<Vec<Vec<u8>>> {
        let notes = Notes { listing: Some(self.listing()), ..self.notes().clone() };
        let [rows, clues] =
            [&self.head.index.rows, &self.head.index.clues].map(|own| Ok(own.clone()));
        let shared = [postcard::to_stdvec(&self.head), rows, clues, postcard::to_stdvec(&notes)];
        shared.into_iter().chain(self.iter().map(postcard::to_stdvec)).collect()
    }

    fn from_saved(saved: Saved) -> Option<Self> {
        let mut head: Head = postcard::from_bytes(&saved.read(Part::Head)?).ok()?;
        head.index.rows = saved.read(Part::IndexRows)?;
        head.index.clues = saved.read(Part::IndexClues)?;
        let rules = (0..saved.rule_count()).map(|_| OnceLock::new()).collect();
        Some(Self { head, rules, notes: OnceLock::new(), saved: Some(saved) })
    }

    /// This fails only if the cache is damaged and the kept text of a broken file is gone too.
    #[expect(clippy::expect_used, reason = "a hook must refuse, not judge without a rule")]
    fn decode<T: DeserializeOwned>(&self, part: Part) -> T {
        let bytes = self.saved.as_ref().and_then(|saved| saved.read(part));
        let decoded = bytes.and_then(|bytes| postcard::from_bytes(&bytes).ok());
        decoded.expect("rules that were cached can be compiled again")
    }
}

#[cfg(test)]
mod tests;
