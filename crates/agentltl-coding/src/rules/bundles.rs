//! What the items of one `use` switch on together, since bundles share entries.
//!
//! The order of the list must not weaken a rule. So all ways to an entry are gathered first:
//!
//! - an item that names the entry gives it its mode and scope;
//! - else each bundle has its version, and one that another covers is dropped;
//! - the exceptions of all its bundles hold, and the `when` of any one of them is enough.

use std::collections::VecDeque;

use super::Rule;
use super::library::{Entry, Use};
use super::limits::Limits;
use super::settings::Defaults;
use crate::yaml::Parsed;

/// The entries that are on so far. Each is read once, which is most of a file's loading time.
#[derive(Default)]
pub(super) struct Used(Vec<UsedEntry>);

struct UsedEntry {
    entry: Entry,
    named_by: Option<Use>,
    /// The items that reach it as part of a bundle, with the limits that are set on the way.
    bundled_by: Vec<(Use, Limits)>,
}

/// One way in which an entry's rules hold.
struct Version<'a> {
    item: &'a Use,
    of_bundle: Limits,
}

impl Used {
    pub fn add(&mut self, item: &Use, defaults: &Defaults, agent: &str) -> Parsed<()> {
        let mut open = VecDeque::from([(item.name.clone(), item.limits.clone())]);
        let (mut met, mut watches_files) = (vec![item.name.clone()], false);
        while let Some((name, limits)) = open.pop_front() {
            let used = self.find_or_read(&name, item, defaults)?;
            if !used.entry.is_for(agent) {
                continue;
            }
            for (included, own_limits) in used.entry.include.iter().zip(&used.entry.limits) {
                if !met.contains(included) {
                    met.push(included.clone());
                    open.push_back((included.clone(), limits.and(own_limits)));
                }
            }
            watches_files |= used.entry.rules.iter().any(|rule| rule.kind.files().is_some());
            if name == item.name {
                used.named_by = Some(item.clone());
            } else {
                used.bundled_by.push((item.clone(), limits));
            }
        }
        if item.changes.is_some() && !watches_files {
            let message = format!("`{}` has no rule with `since: changes`", item.name);
            return Err(item.at.fault(message));
        }
        Ok(())
    }

    /// An entry stands where it is named, or else where a bundle first brings it.
    fn find_or_read(
        &mut self,
        name: &str,
        item: &Use,
        defaults: &Defaults,
    ) -> Parsed<&mut UsedEntry> {
        let used = match self.0.iter().position(|own| own.entry.name == name) {
            Some(place) if name != item.name => return Ok(&mut self.0[place]),
            Some(place) => self.0.remove(place),
            None => {
                let entry = Entry::read(name, item.at, defaults)?;
                UsedEntry { entry, named_by: None, bundled_by: Vec::new() }
            }
        };
        Ok(self.0.push_mut(used))
    }

    pub fn into_rules(self) -> Vec<Rule> {
        self.0.iter().flat_map(UsedEntry::rules).collect()
    }
}

impl UsedEntry {
    fn rules(&self) -> Vec<Rule> {
        let (versions, mut rules) = (self.versions(), Vec::new());
        for packaged in &self.entry.rules {
            for Version { item, of_bundle } in uncovered(&versions, packaged) {
                let mut rule = item.adapted(packaged.clone());
                self.named_by.iter().for_each(|named| named.limits.apply_to(&mut rule));
                of_bundle.apply_to(&mut rule);
                rules.push(rule);
            }
        }
        rules
    }

    fn versions(&self) -> Vec<Version<'_>> {
        if self.bundled_by.is_empty() {
            let alone = |item| Version { item, of_bundle: Limits::default() };
            return self.named_by.iter().map(alone).collect();
        }
        let all = self.bundled_by.iter().map(|(_, limits)| limits);
        let all = all.fold(Limits::default(), |all, own| all.and(own));
        let versions = self.bundled_by.iter().map(|(bundle, limits)| Version {
            item: self.named_by.as_ref().unwrap_or(bundle),
            of_bundle: limits.with_exceptions_of(&all),
        });
        versions.collect()
    }
}

/// The versions that add something to the others. Of equal ones that is the first.
fn uncovered<'a>(versions: &'a [Version<'a>], rule: &Rule) -> Vec<&'a Version<'a>> {
    let covers = |one: &Version, other: &Version| {
        one.item.is_as_strict_as(other.item, rule) && one.of_bundle.holds_wherever(&other.of_bundle)
    };
    let mut kept: Vec<&Version> = Vec::new();
    for version in versions {
        if !kept.iter().any(|known| covers(known, version)) {
            kept.retain(|known| !covers(version, known));
            kept.push(version);
        }
    }
    kept
}
