//! Packs: the files that a rule file extends, and how their rules come together.
//!
//! A file and its packs are one layer, with the file's owner. A file overrides only what it
//! extends. Where two of its packs disagree on an id, both versions hold, so that no pack is
//! weakened by the order of a list or by a second way to it.

use agentltl_core::Mode;
use serde::{Deserialize, Serialize};

use super::extends::Adaptation;
use super::file::RuleFile;
use super::{Rule, RuleText};
use crate::yaml::Position;

/// The name of the file that pins the packs of an `AGENTLTL.yaml`.
pub const LOCK_NAME: &str = "AGENTLTL.lock";

/// The folder that holds the copies of the pinned packs.
pub const COPIES: &str = ".agentltl";

/// All that a rule file extends, directly or not.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Packs {
    /// Each pack once, after those that it extends.
    pub all: Vec<Pack>,
    /// For each item of the rule file's `extends`, the place of its pack.
    pub named: Vec<usize>,
    /// The files that decide what the packs are, whether they exist or not.
    pub paths: Vec<String>,
}

/// One file that is extended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pack {
    /// The path that it was read from.
    pub name: String,
    /// Where it is published.
    pub address: String,
    /// Its content.
    pub text: String,
    /// For each item of its `extends`, the place of that pack.
    pub named: Vec<usize>,
}

/// A rule file, or one of its packs.
#[derive(Clone, Copy)]
pub(super) struct Part<'a> {
    pub name: &'a str,
    pub text: &'a str,
    pub named: &'a [usize],
    /// `None` for the rule file itself.
    pub address: Option<&'a str>,
}

impl RuleText {
    /// Its packs, and last itself.
    pub(super) fn parts(&self) -> impl Iterator<Item = Part<'_>> {
        let packs = self.packs.all.iter().map(|Pack { name, address, text, named }| Part {
            name,
            text,
            named,
            address: Some(address),
        });
        let Self { name, text, packs: Packs { named, .. }, .. } = self;
        packs.chain([Part { name, text, named, address: None }])
    }

    /// The content of the file of that name, if it is this one or one of its packs.
    pub(crate) fn text_of(&self, name: &str) -> Option<&str> {
        self.parts().find(|part| part.name == name).map(|part| part.text)
    }
}

impl RuleFile {
    /// Puts the packs that it names beneath its own rules. Each has taken in its own already.
    pub(super) fn extend(&mut self, name: &str, packs: &[(Adaptation, &RuleFile)]) {
        let mut inherited: Vec<Rule> = Vec::new();
        let has_own = |id: &str| self.rules.iter().any(|rule| rule.id == id);
        let is_disabled = |id: &str| self.disabled.iter().any(|own| own.id == id);
        let mut doubts = Vec::new();
        for (item, (adaptation, pack)) in packs.iter().enumerate() {
            for rule in pack.rules.iter().filter(|rule| !has_own(&rule.id)) {
                let rule = adaptation.applied_to(rule, name, item);
                let doubt = disagreement(&inherited, &rule).filter(|_| !is_disabled(&rule.id));
                doubts.extend(doubt.map(|text| (name.to_owned(), adaptation.at.fault(text))));
                inherit(&mut inherited, rule);
            }
        }
        let disabled = packs.iter().flat_map(|(_, pack)| &pack.disabled);
        // A pack's `disable` is for the files above. It takes nothing from its neighbours.
        let is_brought = |id: &str| has_own(id) || inherited.iter().any(|rule| rule.id == id);
        let disabled: Vec<_> = disabled.filter(|own| !is_brought(&own.id)).cloned().collect();
        for own in disabled {
            self.disabled.extend((!self.disabled.contains(&own)).then_some(own));
        }
        self.doubts.append(&mut doubts);
        self.rules.splice(..0, inherited);
    }

    /// A pack's `disable` ends in the pack if it finds its rule there.
    pub(super) fn settle_disabled(&mut self) {
        let (rules, disabled) = (&mut self.rules, &mut self.disabled);
        disabled.retain(|own| rules.extract_if(.., |rule| rule.id == own.id).count() == 0);
    }
}

impl Adaptation {
    fn applied_to(&self, rule: &Rule, file: &str, item: usize) -> Rule {
        let mut rule = rule.clone();
        self.limits.apply_to(&mut rule);
        rule.mode = self.mode.unwrap_or(rule.mode);
        rule.brought_by = Some(BroughtBy { file: file.to_owned(), at: self.at, items: vec![item] });
        rule
    }
}

/// The items of a file's `extends` through which a rule has come.
#[derive(Clone, Debug)]
pub struct BroughtBy {
    /// That file.
    pub file: String,
    /// The place of the first of them.
    pub at: Position,
    /// Their places in the list.
    pub items: Vec<usize>,
}

/// Of two rules that ask the same, the stronger one is kept.
fn inherit(rules: &mut Vec<Rule>, mut rule: Rule) {
    let Some(twin) = rules.iter_mut().find(|old| old.is_twin_of(&rule)) else {
        return rules.push(rule);
    };
    if rule.mode > twin.mode {
        std::mem::swap(twin, &mut rule);
    }
    if let (Some(kept), Some(other)) = (&mut twin.brought_by, rule.brought_by) {
        kept.items.extend(other.items);
    }
}

/// A pack on trial is meant to differ from one in force.
fn disagreement(inherited: &[Rule], rule: &Rule) -> Option<String> {
    let item = |rule: &Rule| rule.brought_by.as_ref().map(|own| own.at);
    let other = inherited.iter().find(|old| {
        old.id == rule.id
            && item(old) != item(rule)
            && old.mode.min(rule.mode) > Mode::Shadow
            && (old.mode != rule.mode || !old.is_twin_of(rule))
    })?;
    Some(format!(
        "this pack and the one on line {} have different versions of `{}`, so both hold; to choose, \
         give this file its own",
        item(other)?.line,
        rule.id
    ))
}
