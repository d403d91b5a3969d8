//! What is remembered for each bound value.
//!
//! A call that cancels every value only starts a new epoch, so no step visits all the entries and
//! most of them can live in an [`Archive`].

use std::collections::{BTreeMap, BTreeSet};

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Backed, Call, Label, Quota, Stamp};

/// Holds the entries that [`State::spill`](crate::State::spill) has handed over.
pub trait Archive {
    /// The latest entry that was spilt under this slot and key.
    fn get(&self, slot: usize, key: &str) -> Option<Entry>;
}

/// The archive of a state that never spills.
#[derive(Clone, Copy, Debug)]
pub struct NoArchive;

impl Archive for NoArchive {
    fn get(&self, _: usize, _: &str) -> Option<Entry> {
        None
    }
}

/// An earlier call, as evidence.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mark {
    /// When it was made, in milliseconds.
    pub time: u64,
    /// The state of the world that it saw.
    pub stamp: Stamp,
    /// The note of its label.
    pub note: String,
}

/// Why a bound value does not pass.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shortfall {
    /// The value is not known, so nothing can back it.
    Unknown,
    /// No earlier call backs it.
    Missing,
    /// This call cancelled what there was.
    Cancelled(Mark),
    /// The backing call is too old.
    Expired(Mark),
    /// The world has changed since the backing call.
    Stale(Mark),
    /// This many calls have used up the quota.
    Spent(u64),
}

/// What is remembered for one bound value.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    epoch: u64,
    /// For backing: the latest call that gave or cancelled it.
    mark: Mark,
    stands: bool,
    uses: Uses,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Uses {
    count: u64,
    /// With a window: the times of the latest calls, oldest first.
    times: Vec<u64>,
}

impl Uses {
    fn counted(&self, quota: &Quota, now: u64) -> u64 {
        let recent = |window| self.times.iter().filter(|t| now.abs_diff(**t) < window).count();
        quota.window.map_or(self.count, |window| recent(window) as u64)
    }

    fn add(&mut self, quota: &Quota, now: u64) {
        self.count += 1;
        if quota.window.is_some() {
            self.times.push(now);
            if self.times.len() as u64 > quota.limit {
                self.times.remove(0);
            }
        }
    }

    /// The worse of two: the higher count, and rank by rank the later time.
    fn join(&mut self, mut other: Uses) {
        self.count = self.count.max(other.count);
        if other.times.len() > self.times.len() {
            std::mem::swap(&mut self.times, &mut other.times);
        }
        let pairs = self.times.iter_mut().rev().zip(other.times.into_iter().rev());
        pairs.for_each(|(own, theirs)| *own = theirs.max(*own));
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Keyed {
    Backed(Backed),
    Quota(Quota),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Ledger {
    epoch: u64,
    /// The call that began this epoch.
    cancelled_by: Option<Mark>,
    /// Shared, since each way through a line has its own copy of the ledger.
    entries: BTreeMap<Arc<str>, Arc<Entry>>,
    /// The values that `Backed::over` has bound.
    seen: BTreeSet<String>,
    /// The counted calls of any value, and those whose value is not known.
    all: Uses,
    unknown: Uses,
}

type Lookup<'a> = &'a dyn Fn(&str) -> Option<Entry>;

impl Ledger {
    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(super) fn drain(&mut self) -> impl Iterator<Item = (String, Entry)> {
        std::mem::take(&mut self.entries)
            .into_iter()
            .map(|(key, entry)| (key.to_string(), Arc::unwrap_or_clone(entry)))
    }

    /// Judges `call` on the earlier calls, then remembers it.
    pub(super) fn step(
        &mut self,
        keyed: &Keyed,
        call: &Call,
        archive: Lookup,
        short: &mut Vec<(String, Shortfall)>,
    ) {
        match keyed {
            Keyed::Backed(backed) => {
                if let Some(trigger) = call.label(backed.trigger) {
                    self.judge_backing(backed, trigger, call.time, archive, short);
                }
                self.note_backing(backed, call);
            }
            Keyed::Quota(quota) => {
                let label = call.label(quota.of);
                if let Some(label) = label {
                    self.judge_use(quota, label, call.time, archive, short);
                }
                if quota.reset.and_then(|id| call.label(id)).is_some() {
                    *self = Self { epoch: self.epoch + 1, ..Self::default() };
                }
                if let Some(label) = label {
                    self.note_use(quota, label, call.time, archive);
                }
            }
        }
    }

    fn entry(&self, key: &str, archive: Lookup) -> Option<Entry> {
        let entry = self.entries.get(key).map(|entry| Entry::clone(entry)).or_else(|| archive(key));
        entry.filter(|entry| entry.epoch == self.epoch)
    }

    fn judge_backing(
        &self,
        backed: &Backed,
        trigger: &Label,
        now: u64,
        archive: Lookup,
        short: &mut Vec<(String, Shortfall)>,
    ) {
        let shortfall = |key: &String| {
            let shortfall = match self.entry(key, archive) {
                None => self.cancelled_by.clone().map_or(Shortfall::Missing, Shortfall::Cancelled),
                Some(Entry { stands: false, mark, .. }) => Shortfall::Cancelled(mark),
                Some(Entry { mark, .. }) => {
                    if backed.within.is_some_and(|limit| now.abs_diff(mark.time) > limit) {
                        Shortfall::Expired(mark)
                    } else if backed.same_stamp && mark.stamp.digest != trigger.stamp.digest {
                        Shortfall::Stale(mark)
                    } else {
                        return None;
                    }
                }
            };
            Some((key.clone(), shortfall))
        };
        if backed.over.is_some() {
            short.extend(self.seen.iter().filter_map(shortfall));
        } else {
            short.extend(trigger.keys.iter().filter_map(shortfall));
            short.extend(trigger.any_key.then(|| (String::new(), Shortfall::Unknown)));
        }
    }

    fn note_backing(&mut self, backed: &Backed, call: &Call) {
        let mark = |l: &Label| Mark { time: call.time, stamp: l.stamp, note: l.note.clone() };
        if let Some(label) = backed.over.and_then(|id| call.label(id)) {
            self.seen.extend(label.keys.iter().cloned());
        }
        let unless = backed.unless.and_then(|id| call.label(id));
        if let Some(label) = unless.filter(|label| label.any_key) {
            self.epoch += 1;
            self.entries.clear();
            self.cancelled_by = Some(mark(label));
        }
        let first = call.label(backed.first).filter(|label| label.sure);
        for (label, stands) in [(unless, false), (first, true)] {
            let Some(label) = label else { continue };
            let entry = Entry { epoch: self.epoch, mark: mark(label), stands, ..Entry::default() };
            let entry = Arc::new(entry);
            self.entries
                .extend(label.keys.iter().map(|key| (key.as_str().into(), Arc::clone(&entry))));
        }
    }

    fn judge_use(
        &self,
        quota: &Quota,
        label: &Label,
        now: u64,
        archive: Lookup,
        short: &mut Vec<(String, Shortfall)>,
    ) {
        let unknown = self.unknown.counted(quota, now);
        let own = |key: &str| self.entry(key, archive).map_or(0, |e| e.uses.counted(quota, now));
        let counts = label.keys.iter().map(|key| (key.as_str(), own(key) + unknown));
        let counts = counts.chain(label.any_key.then(|| ("", self.all.counted(quota, now))));
        let spent = counts.filter(|(_, count)| *count >= quota.limit);
        short.extend(spent.map(|(key, count)| (key.to_owned(), Shortfall::Spent(count))));
    }

    fn note_use(&mut self, quota: &Quota, label: &Label, now: u64, archive: Lookup) {
        self.all.add(quota, now);
        if label.any_key {
            return self.unknown.add(quota, now);
        }
        for key in label.keys.iter().collect::<BTreeSet<_>>() {
            let mut entry = self.entry(key, archive).unwrap_or_default();
            entry.epoch = self.epoch;
            entry.uses.add(quota, now);
            self.entries.insert(key.as_str().into(), entry.into());
        }
    }

    /// Keeps for each value the worse of the two ledgers.
    pub(super) fn join(&mut self, keyed: &Keyed, mut other: Ledger, archive: Lookup) {
        if *self == other {
            return;
        }
        let epoch = self.epoch.max(other.epoch);
        let same_epoch = self.epoch == other.epoch;
        let own = self
            .entries
            .iter()
            .filter(|(key, entry)| !same_epoch || other.entries.get(*key) != Some(entry));
        // Backing that only they have gained changes nothing here.
        let theirs = other.entries.iter().filter(|(_, entry)| !same_epoch || !entry.stands);
        let keys = own.chain(theirs).map(|(key, _)| key);
        let joined: Vec<_> = keys
            .map(|key| {
                let entry = worse(keyed, self.entry(key, archive), other.entry(key, archive));
                (key.clone(), entry.map(|entry| Entry { epoch, ..entry }))
            })
            .collect();
        for (key, entry) in joined {
            match entry {
                Some(entry) => self.entries.insert(key, entry.into()),
                None => self.entries.remove(&key),
            };
        }
        if other.epoch > self.epoch {
            self.cancelled_by = other.cancelled_by;
        }
        self.epoch = epoch;
        self.seen.append(&mut other.seen);
        self.all.join(other.all);
        self.unknown.join(other.unknown);
    }
}

fn worse(keyed: &Keyed, a: Option<Entry>, b: Option<Entry>) -> Option<Entry> {
    match (keyed, a, b) {
        (Keyed::Quota(_), Some(mut a), Some(b)) => {
            a.uses.join(b.uses);
            Some(a)
        }
        (Keyed::Quota(_), a, b) => a.or(b),
        (Keyed::Backed(_), Some(a), Some(b)) => {
            Some(std::cmp::min_by_key(a, b, |entry| (entry.stands, entry.mark.time)))
        }
        (Keyed::Backed(_), a, b) => a.or(b).filter(|entry| !entry.stands),
    }
}
