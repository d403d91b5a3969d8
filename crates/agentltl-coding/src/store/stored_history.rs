//! A locked journal with its caches: loads the history that they hold, and keeps what is added.

use std::io;
use std::sync::Arc;

use super::catch_up::{read_events, read_for_rules};
use super::error::StoreError;
use super::journal::{Header, Journal};
use super::snapshot::{Coverage, SnapshotFile};
use super::values::ValueFile;
use crate::clock::Deadline;
use crate::guard::{History, SessionState, Trouble};
use crate::matching::Situation;
use crate::rules::{Rules, Scope};

pub(crate) struct StoredHistory {
    journal: Journal,
    /// Without them, records are only appended.
    caches: Option<Caches>,
}

struct Caches {
    snapshot: SnapshotFile,
    values: Arc<ValueFile>,
    coverage: Coverage,
    /// Where the records begin that the snapshot's rules have not seen.
    unseen: u64,
    is_outdated: bool,
}

impl StoredHistory {
    /// For a history that nobody reads now.
    pub fn append_only(journal: Journal) -> Self {
        Self { journal, caches: None }
    }

    /// Loads all that depends on no rule. If there is no time for that, the progress is kept, and
    /// the history says that it is behind.
    pub fn load(
        mut journal: Journal,
        deadline: Deadline,
    ) -> Result<(Self, SessionState, History), StoreError> {
        let (mut caches, mut state, mut history) = Caches::open(&journal)?;
        if !caches.is_outdated {
            journal.vouch();
            return Ok((Self { journal, caches: Some(caches) }, state, history));
        }
        let reached =
            read_events(&mut journal, caches.unseen, (&mut state, &mut history), deadline)?;
        caches.coverage.journal_len = reached;
        if reached < journal.len() {
            history.fall_behind(caches.unseen);
            let _ = caches.save(&state, &history);
            let behind = History::unavailable(Trouble::Behind);
            return Ok((Self::append_only(journal), SessionState::default(), behind));
        }
        Ok((Self { journal, caches: Some(caches) }, state, history))
    }

    /// Brings the history up to date for these rules, as far as there is time.
    pub fn catch_up(
        &mut self,
        history: &mut History,
        (rules, scope): (&Rules, Scope),
        situation: &Situation,
        deadline: Deadline,
    ) -> Result<(), StoreError> {
        let Some(caches) = &mut self.caches else { return Ok(()) };
        if caches.unseen < self.journal.len() {
            history.fall_behind(caches.unseen);
        }
        caches.is_outdated |= history.put_in_force(rules.reading(scope), self.journal.len());
        if !history.lagging().is_empty() {
            caches.is_outdated = true;
            read_for_rules(&mut self.journal, history, (rules, scope), situation, deadline)?;
        }
        Ok(())
    }

    pub fn append(&mut self, header: &dyn Fn() -> Header, lines: &[u8]) -> Result<(), StoreError> {
        if lines.is_empty() {
            return Ok(());
        }
        let last_append = self.journal.len();
        self.journal.append(header, lines)?;
        if let Some(caches) = &mut self.caches {
            caches.coverage =
                Coverage { journal_len: self.journal.len(), last_append, ..caches.coverage };
            caches.is_outdated = true;
        }
        Ok(())
    }

    /// Writes the caches for a memory that has taken in all that was appended. A failure loses
    /// nothing: the next event reads the journal.
    pub fn save(self, state: &SessionState, history: &History) -> Journal {
        if let Some(caches) = self.caches {
            let _ = caches.save(state, history);
        }
        self.journal
    }

    pub fn into_journal(self) -> Journal {
        self.journal
    }
}

impl Caches {
    fn open(journal: &Journal) -> Result<(Self, SessionState, History), StoreError> {
        let (snapshot, content) = SnapshotFile::open(journal.folder());
        let has_shrunk = |coverage: &Coverage| {
            journal.len() < coverage.last_append || journal.len() == 0 && coverage.journal_len > 0
        };
        if content.as_ref().is_some_and(|(coverage, ..)| has_shrunk(coverage)) {
            return Err(journal.damaged("it is shorter than it was"));
        }
        let fits = |(coverage, ..): &(Coverage, _, _)| coverage.journal_len <= journal.len();
        let (coverage, state, mut history) = content.filter(fits).unwrap_or_default();
        let values =
            Arc::new(ValueFile::open(journal.folder(), coverage.values_len).unwrap_or_else(|| {
                history.forget_tracks();
                ValueFile::empty(journal.folder())
            }));
        history.values.stored = Some(values.clone());
        let unseen = coverage.journal_len;
        Ok((
            Self { snapshot, values, coverage, unseen, is_outdated: unseen != journal.len() },
            state,
            history,
        ))
    }

    fn save(mut self, state: &SessionState, history: &History) -> io::Result<()> {
        if history.values.failure().is_some() {
            return self.snapshot.void();
        }
        if !self.is_outdated {
            return Ok(());
        }
        if !history.values.unwritten.is_empty() {
            // Until both files are written, neither may be believed.
            self.snapshot.void()?;
        }
        let values_len = self.values.add(&history.values.unwritten)?;
        self.snapshot.write((Coverage { values_len, ..self.coverage }, state, history))
    }
}
