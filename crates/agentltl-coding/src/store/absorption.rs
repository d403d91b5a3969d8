//! Makes one journal of two, when two projects turn out to be one.

use std::collections::HashSet;
use std::ops::ControlFlow;

use camino::Utf8Path;
use serde::Deserialize;

use super::error::StoreError;
use super::journal::{Header, Journal};
use super::snapshot::remove_snapshots;
use crate::clock::Deadline;

#[derive(Deserialize)]
struct Timed {
    time: u64,
}

/// Moves the records in the folder `other` into the journal of `project`, in the order of time.
///
/// The other journal goes last, and a record that is there already is not added. So after a crash
/// at any point, nothing is lost and a second try counts nothing twice.
pub(crate) fn absorb(
    folder: &Utf8Path,
    project: &Utf8Path,
    other: &Utf8Path,
    deadline: Deadline,
) -> Result<(), StoreError> {
    if Journal::peek(other).is_none() {
        return Ok(());
    }
    let mut own = Journal::create(folder, deadline)?;
    let Some(mut theirs) = Journal::open(other, deadline)? else { return Ok(()) };
    let added = match timed_lines(&mut theirs) {
        // What this version cannot read is left alone, and must not block the project for ever.
        Err(StoreError::Newer(..) | StoreError::Damaged(..)) => return Ok(()),
        lines => lines?,
    };
    let kept = timed_lines(&mut own)?;
    let known: HashSet<&[u8]> = kept.iter().map(|(_, line)| &line[..]).collect();
    let added = added.iter().filter(|(_, line)| !known.contains(&line[..]));
    let mut all: Vec<&(u64, Vec<u8>)> = kept.iter().chain(added).collect();
    all.sort_by_key(|(time, _)| *time);
    let lines: Vec<u8> = all.into_iter().flat_map(|(_, line)| line).copied().collect();
    let header = Header { project: project.to_owned(), ..own.header().unwrap_or_default() };
    remove_snapshots(folder)
        .and_then(|()| own.replace_lines(header, &lines))
        .and_then(|()| remove_snapshots(other))
        .and_then(|()| std::fs::remove_file(theirs.path()))
        .map_err(|error| StoreError::Io(folder.to_owned(), error))
}

/// Times never fall here, so that each journal keeps its own order even if the clock has jumped.
fn timed_lines(journal: &mut Journal) -> Result<Vec<(u64, Vec<u8>)>, StoreError> {
    let (mut lines, mut latest) = (Vec::new(), 0);
    journal.scan(0, |raw| {
        latest = serde_json::from_slice(raw.json).map_or(latest, |Timed { time }| time.max(latest));
        lines.push((latest, raw.json.to_vec()));
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(lines)
}
