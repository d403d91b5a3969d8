//! A journal with its snapshot. The snapshot is only a cache: it spares an event the replay, so
//! that its cost does not grow with the history.

use std::fs::{File, OpenOptions};
use std::io;

use camino::{Utf8Path, Utf8PathBuf};
use serde::{Deserialize, Serialize};

use super::{Header, Journal, Shelf, StoreError, open_private, read_at, seal, unseal, write_at};
use crate::guard::{Control, History, Record};

/// Snapshots are padded to a multiple of this, so that rewriting one rarely changes its size.
const PAGE: usize = 2048;

pub(crate) struct Ledger {
    pub journal: Journal,
    snapshot: Option<File>,
    path: Utf8PathBuf,
    /// What the snapshot held, if it was good, and its size.
    saved: Option<(Mark, History)>,
    size: usize,
    /// Where the latest append began.
    last_append: u64,
    /// The snapshot is behind.
    stale: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Mark {
    /// How much of the journal it covers.
    len: u64,
    last_append: u64,
    /// The rules whose states it holds.
    readers: Option<u64>,
    shelf_len: u64,
}

impl Ledger {
    /// A session's ledger, with the control state as of now.
    pub fn of_session(journal: Journal, folder: &Utf8Path) -> Result<(Self, Control), StoreError> {
        let (mut ledger, mut control) = Self::open(journal, folder.join("snapshot"))?;
        let from = ledger.saved.as_ref().map_or(0, |(mark, _)| mark.len);
        ledger.journal.read(from, |record| control.apply(&record))?;
        Ok((ledger, control))
    }

    /// A project's ledger. Its sessions may have different rules, so each set has its own snapshot.
    pub fn of_project(folder: &Utf8Path, readers: u64) -> Result<Self, StoreError> {
        let path = folder.join(format!("snapshot-{readers:016x}"));
        Ok(Self::open(Journal::create(folder)?, path)?.0)
    }

    fn open(mut journal: Journal, path: Utf8PathBuf) -> Result<(Self, Control), StoreError> {
        let snapshot = OpenOptions::new().read(true).write(true).open(&path).ok();
        let bytes = snapshot.as_ref().and_then(|file| {
            let mut bytes = vec![0; usize::try_from(file.metadata().ok()?.len()).ok()?];
            read_at(file, 0, &mut bytes).ok().and_then(|()| unseal(bytes))
        });
        let size = bytes.as_ref().map_or(usize::MAX, Vec::len);
        let saved =
            bytes.and_then(|bytes| postcard::from_bytes::<(Mark, Control, History)>(&bytes).ok());
        if saved.as_ref().is_some_and(|(mark, ..)| {
            journal.len() < mark.last_append || journal.len() == 0 && mark.len > 0
        }) {
            return Err(journal.damaged("it is shorter than it was"));
        }
        let (saved, control) = match saved.filter(|(mark, ..)| mark.len <= journal.len()) {
            Some((mark, control, history)) => (Some((mark, history)), control),
            None => (None, Control::default()),
        };
        let (from, last_append) =
            saved.as_ref().map_or((0, 0), |(mark, _)| (mark.len, mark.last_append));
        let stale = from != journal.len();
        if !stale {
            journal.vouch();
        }
        Ok((Self { journal, snapshot, path, saved, size, last_append, stale }, control))
    }

    /// The history for the rules `readers`. What the snapshot lacks is replayed through `apply`.
    pub fn history(
        &mut self,
        readers: Option<u64>,
        mut apply: impl FnMut(&mut History, Record),
    ) -> Result<History, StoreError> {
        let shelf_path = self.path.with_extension("values");
        let saved = self.saved.take().filter(|(mark, _)| mark.readers == readers).and_then(
            |(mark, mut history)| {
                history.shelf = Shelf::open(shelf_path.clone(), mark.shelf_len)?;
                Some((mark.len, history))
            },
        );
        self.stale |= saved.is_none();
        let (from, mut history) = saved.unwrap_or_else(|| {
            let mut history = History::default();
            history.shelf = Shelf::open(shelf_path, 0).unwrap_or_default();
            (0, history)
        });
        self.journal.read(from, |record| apply(&mut history, record))?;
        Ok(history)
    }

    pub fn append(&mut self, header: &dyn Fn() -> Header, lines: &[u8]) -> Result<(), StoreError> {
        if !lines.is_empty() {
            let start = self.journal.len();
            self.journal.append(header, lines)?;
            (self.last_append, self.stale) = (start, true);
        }
        Ok(())
    }

    /// A failure here loses nothing: the next event replays the journal.
    pub fn save(&mut self, control: &Control, history: &mut History, readers: Option<u64>) {
        if self.stale {
            let _ = self.write(control, history, readers);
        }
    }

    fn write(
        &mut self,
        control: &Control,
        history: &mut History,
        readers: Option<u64>,
    ) -> io::Result<()> {
        let file = self
            .snapshot
            .take()
            .map_or_else(|| open_private(&self.path, OpenOptions::new().write(true)), Ok)?;
        if history.shelf.has_news() {
            // Until both are written, neither may be believed.
            file.set_len(0)?;
        }
        let shelf_len = history.shelf.flush()?;
        let mark =
            Mark { len: self.journal.len(), last_append: self.last_append, readers, shelf_len };
        let mut bytes =
            postcard::to_stdvec(&(mark, control, &*history)).map_err(io::Error::other)?;
        bytes.resize(bytes.len().next_multiple_of(PAGE), 0);
        let shrinks = bytes.len() < self.size;
        let bytes = seal(bytes);
        // In place, since the lock keeps readers out and the checksum shows a torn write.
        write_at(&file, 0, &bytes)?;
        if shrinks { file.set_len(bytes.len() as u64) } else { Ok(()) }
    }
}
