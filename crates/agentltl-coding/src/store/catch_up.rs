//! Reads the records that a snapshot lacks, for as long as there is time.
//!
//! Most records of a long journal are calls that mean nothing to the reader, so each is skimmed
//! before it is parsed.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Arc;

use camino::Utf8Path;
use memchr::memmem::Finder;

use super::error::StoreError;
use super::in_order::InOrder;
use super::journal::{Journal, RawRecord, parse};
use super::skim::{Skimmed, Skimmer};
use crate::clock::Deadline;
use crate::guard::{History, Newcomers, Record, SessionState, What};
use crate::matching::Situation;
use crate::rules::{Rule, Rules, Scope};

/// How much text a thread parses at a time.
const BATCH: usize = 1 << 18;

/// For more rules than this, searching a call for their labels takes longer than parsing it.
const MAX_SEARCHED: usize = 16;

/// A call that began more bytes than this before the journal's end is taken to be over.
const RECENT: u64 = 1 << 20;

/// Brings what depends on no rule up to date. Returns how far it has come.
pub(super) fn read_events(
    journal: &mut Journal,
    from: u64,
    (state, history): (&mut SessionState, &mut History),
    deadline: Deadline,
) -> Result<u64, StoreError> {
    let (skimmer, recent_from) = (Skimmer::new(), journal.len().saturating_sub(RECENT));
    if from < recent_from {
        history.calls = Default::default();
    }
    journal.scan(from, |raw| {
        if raw.bytes.end > recent_from {
            let record = raw.parse()?;
            state.apply(&record);
            history.calls.apply(&record);
            return Ok(ControlFlow::Continue(()));
        }
        match skimmer.kind(raw.json) {
            Skimmed::End => {}
            Skimmed::Call if !skimmer.has_intervention(raw.json) => {}
            Skimmed::Call | Skimmed::Other => state.apply(&raw.parse()?),
        }
        Ok(while_in_time(deadline))
    })
}

/// Shows the rules in force the records that they lack.
pub(super) fn read_for_rules(
    journal: &mut Journal,
    history: &mut History,
    (rules, scope): (&Rules, Scope),
    situation: &Situation,
    deadline: Deadline,
) -> Result<(), StoreError> {
    // After a change of rules, those that stay are marked as behind too, at the very end.
    history.caught_up(0, journal.len());
    let lagging = history.lagging();
    let Some(from) = lagging.values().copied().min() else { return Ok(()) };
    let lags = |rule: &Rule| rule.scope == scope && lagging.contains_key(&rule.signature);
    let (path, newcomers) = (journal.path().to_owned(), Newcomers::new(rules, &lags, situation));
    let mut picker = Picker::new(rules, &lags, &lagging);
    let mut show = |records: Result<Vec<(u64, Record)>, StoreError>| {
        records?
            .iter()
            .for_each(|(position, record)| history.catch_up(record, *position, rules, scope));
        Ok(())
    };
    let read = &|batch: Batch| batch.read(&path, newcomers);
    let reached = std::thread::scope(|threads| {
        let (mut batch, mut batches) = (Batch::default(), InOrder::new(threads));
        let reached = journal.scan(from, |raw| {
            picker.pick(&raw, &mut batch);
            if batch.json.len() >= BATCH {
                let full = std::mem::take(&mut batch);
                batches.push(move || read(full)).map_or(Ok(()), &mut show)?;
            }
            Ok(while_in_time(deadline))
        })?;
        let last = read(batch);
        batches.chain([last]).try_for_each(&mut show).map(|()| reached)
    })?;
    history.caught_up(reached, journal.len());
    Ok(())
}

/// Picks the records that may matter to the rules that lag, and of each the part that may.
struct Picker<'a> {
    rules: &'a Rules,
    lags: &'a dyn Fn(&Rule) -> bool,
    skimmer: Skimmer,
    /// Their signatures, as a record has them.
    signatures: Vec<Finder<'static>>,
    wanted_tools: BTreeMap<String, bool>,
}

impl<'a> Picker<'a> {
    fn new(
        rules: &'a Rules,
        lags: &'a dyn Fn(&Rule) -> bool,
        lagging: &BTreeMap<u64, u64>,
    ) -> Self {
        let mut skimmer = Skimmer::new();
        skimmer.look_for(|topic| rules.about([topic]).into_iter().any(lags));
        let signatures =
            lagging.keys().map(|signature| Finder::new(&signature.to_string()).into_owned());
        Self {
            rules,
            lags,
            skimmer,
            signatures: signatures.collect(),
            wanted_tools: BTreeMap::new(),
        }
    }

    fn pick(&mut self, raw: &RawRecord, batch: &mut Batch) {
        let parts: [&[u8]; 2] = match self.skimmer.kind(raw.json) {
            Skimmed::Call if !self.may_matter(raw.json) => return,
            Skimmed::Call => match self.skimmer.split_at_labels(raw.json) {
                // The labels of other rules are half of a call's text.
                Some((line, labels)) if !self.has_own(labels) => [line, b"}}}"],
                _ => [raw.json, b""],
            },
            Skimmed::End | Skimmed::Other => [raw.json, b""],
        };
        parts.iter().for_each(|part| batch.json.extend_from_slice(part));
        batch.ends.push((raw.bytes.start, batch.json.len()));
    }

    fn may_matter(&mut self, call: &[u8]) -> bool {
        let Self { rules, lags, skimmer, wanted_tools, .. } = self;
        let is_wanted = |tool: &str| match wanted_tools.get(tool) {
            Some(wanted) => *wanted,
            None => *wanted_tools
                .entry(tool.into())
                .or_insert(rules.about([tool]).into_iter().any(*lags)),
        };
        // Other specs make other calls of a line than those that are stored.
        rules.spec_sets().len() > 1 || skimmer.concerns(call, is_wanted)
    }

    fn has_own(&self, labels: &[u8]) -> bool {
        self.signatures.len() > MAX_SEARCHED
            || self.signatures.iter().any(|own| own.find(labels).is_some())
    }
}

/// The texts of some records.
#[derive(Default)]
struct Batch {
    json: Vec<u8>,
    /// For each, its position in the journal and where its text ends.
    ends: Vec<(u64, usize)>,
}

impl Batch {
    fn read(
        self,
        journal: &Utf8Path,
        newcomers: Newcomers,
    ) -> Result<Vec<(u64, Record)>, StoreError> {
        let mut start = 0;
        let read = |(position, end): (u64, usize)| {
            let mut record =
                parse(&self.json[std::mem::replace(&mut start, end)..end], position, journal)?;
            newcomers.label(&mut record);
            // Tracks need only the flow, and memory is quickest freed by the thread that took it.
            if let What::Call(attempt) = &mut record.what {
                Arc::make_mut(&mut attempt.line).calls = Vec::new();
            }
            Ok((position, record))
        };
        self.ends.into_iter().map(read).collect()
    }
}

pub(super) fn while_in_time(deadline: Deadline) -> ControlFlow<()> {
    if deadline.has_passed() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}
