//! Reads the records that a snapshot lacks, for as long as there is time.
//!
//! Most records of a long journal are calls that mean nothing to the reader, so each is skimmed
//! before it is parsed.

use std::collections::HashMap;
use std::ops::ControlFlow;

use super::error::StoreError;
use super::journal::Journal;
use super::skim::{Skimmed, Skimmer};
use crate::clock::Deadline;
use crate::guard::{History, SessionState};
use crate::matching::Situation;
use crate::rules::{Rule, Rules, Scope};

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
    let lagging = history.lagging();
    let Some(from) = lagging.values().copied().min() else { return Ok(()) };
    let lags = |rule: &Rule| rule.scope == scope && lagging.contains_key(&rule.signature);
    let is_wanted = |topic: &str| rules.about([topic]).into_iter().any(lags);
    let mut skimmer = Skimmer::new();
    skimmer.look_for(is_wanted);
    // Other specs make other calls of a line than those that are stored.
    let can_skim = rules.spec_sets().len() == 1;
    let mut wanted_tools = HashMap::<String, bool>::new();
    let mut is_wanted_tool = |tool: &str| match wanted_tools.get(tool) {
        Some(wanted) => *wanted,
        None => *wanted_tools.entry(tool.to_owned()).or_insert(is_wanted(tool)),
    };
    let reached = journal.scan(from, |raw| {
        let may_matter = match skimmer.kind(raw.json) {
            Skimmed::Call => !can_skim || skimmer.concerns(raw.json, &mut is_wanted_tool),
            Skimmed::End => history.awaits_reports(),
            Skimmed::Other => true,
        };
        if may_matter {
            let mut record = raw.parse()?;
            record.label_for_newcomers(rules, lags, situation);
            history.catch_up(&record, raw.bytes.start, rules, scope);
        }
        Ok(while_in_time(deadline))
    })?;
    history.caught_up(reached, journal.len());
    Ok(())
}

pub(super) fn while_in_time(deadline: Deadline) -> ControlFlow<()> {
    if deadline.has_passed() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}
