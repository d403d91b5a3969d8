//! Keeps a project's journal from growing for ever. A session's goes with the session.

use std::ops::{ControlFlow, Range};

use super::catch_up::while_in_time;
use super::journal::{Header, Journal};
use super::snapshot::remove_snapshots;
use crate::clock::Deadline;
use crate::guard::{Newcomers, Retention};
use crate::matching::Situation;
use crate::rules::{Rule, Rules, Scope};

/// This much of the journal's end always stays whole, for rules that are written later.
const WHOLE: u64 = 8 << 20;

/// Drops the old records that no verdict depends on, once the journal has doubled. A failure
/// leaves it as it was.
pub(crate) fn compact_if_due(
    mut journal: Journal,
    rules: &Rules,
    situation: &Situation,
    deadline: Deadline,
) {
    let len = journal.len();
    let header = (len >= 2 * WHOLE).then(|| journal.header()).flatten();
    let is_due =
        |header: &Header| !header.is_newer() && len >= 2 * header.compacted_to.unwrap_or(0);
    let Some(header) = header.filter(is_due) else { return };

    let reads_project = |rule: &Rule| rule.scope == Scope::Project && rule.needs_history();
    let newcomers = Newcomers::new(rules, &reads_project, situation);
    let (mut retention, mut seen) = (Retention::new(rules), None);
    // A damaged line ends the scan as the deadline does, and stays with all that follows it.
    let _ = journal.scan(0, |raw| {
        let mut record = raw.parse()?;
        newcomers.label(&mut record);
        seen = Some(raw.bytes.end);
        retention.see(record, raw.bytes.clone());
        Ok(if raw.bytes.end < len - WHOLE {
            while_in_time(deadline)
        } else {
            ControlFlow::Break(())
        })
    });
    let Some(seen) = seen else { return };
    let mut parts = retention.finish();
    let kept: u64 = parts.iter().map(|part| part.end - part.start).sum();
    // After a pass that was cut short but gained much, the next event goes on.
    let compacted_to = kept + if kept < seen / 2 { WHOLE } else { journal.len() - seen };
    parts.push(seen..journal.len());
    // The snapshot goes first, since its positions are those of the old journal.
    let _ = remove_snapshots(journal.folder()).and_then(|()| {
        journal.replace(Header { compacted_to: Some(compacted_to), ..header }, &joined(parts))
    });
}

fn joined(mut parts: Vec<Range<u64>>) -> Vec<Range<u64>> {
    parts.dedup_by(|next, part| {
        let touches = part.end == next.start;
        part.end = if touches { next.end } else { part.end };
        touches
    });
    parts
}
