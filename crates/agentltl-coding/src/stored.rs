//! The stored sessions, as a person at a terminal sees and steers them.

use std::io;

use agentltl_core::Action;
use camino::{Utf8Path, Utf8PathBuf};
use cli_to_tools::{Host, System};

use crate::clock::{Deadline, now};
use crate::disk::write_whole;
use crate::guard::{Record, SessionState, What};
use crate::harness::files::entries;
use crate::installation::Installation;
use crate::project::Project;
use crate::store::{Header, Journal, StoreError, StoredHistory, remove_snapshots};
use crate::story::{Happening, Storyteller};

/// A session, or a project's memory, in the store.
#[derive(Clone, Debug)]
pub struct Stored {
    /// The agent's harness.
    pub agent: String,
    /// The session's id.
    pub session: String,
    /// The project that it began in.
    pub project: Utf8PathBuf,
    /// When it was last written, in milliseconds since 1970.
    pub last_event: u64,
    folder: Utf8PathBuf,
}

impl Installation {
    /// The stored sessions, the latest first. With a project, only those that began in it.
    pub fn sessions(&self, project: Option<&Project>) -> Vec<Stored> {
        let all = entries(&self.state.join("sessions")).into_iter().filter_map(Stored::at);
        let trees = project.map(|project| project.worktrees(&System));
        let related = |own: &Utf8Path| {
            let is_in = |trees: &Vec<_>| {
                let real = System.resolve(own);
                trees.iter().any(|tree| real.starts_with(tree))
            };
            own == "" || trees.as_ref().is_none_or(is_in)
        };
        let mut sessions: Vec<Stored> = all.filter(|stored| related(&stored.project)).collect();
        sessions.sort_by_key(|stored| std::cmp::Reverse(stored.last_event));
        sessions
    }

    /// What is remembered of a project across its sessions.
    pub fn project_memory(&self, project: &Project) -> Option<Stored> {
        Stored::at(self.project_state(project))
    }

    /// Checks that the store can be written.
    pub fn probe(&self) -> Result<(), StoreError> {
        let path = self.state.join("sessions/probe");
        let written = write_whole(&path, &[0; 4096]).and_then(|()| std::fs::remove_file(&path));
        written.map_err(|error| StoreError::Io(self.state.clone(), error))
    }
}

impl Stored {
    fn at(folder: Utf8PathBuf) -> Option<Self> {
        let (Header { agent, session, project, .. }, last_event) = Journal::peek(&folder)?;
        Some(Self { agent, session, project, last_event, folder })
    }

    /// Everything in its journal, oldest first.
    pub fn story(&self) -> Result<Vec<Happening>, StoreError> {
        let mut teller = Storyteller::default();
        self.lock()?.read(|record| teller.tell(record))?;
        Ok(teller.story)
    }

    /// Reads it as a hook would and in full, to see whether it is sound.
    pub fn check(&self) -> Result<(), StoreError> {
        self.open()?.0.read(drop)
    }

    /// The rule that has stopped it, and the codes of the latest refusals, oldest first.
    pub fn standing(&self) -> Result<(Option<String>, Vec<String>), StoreError> {
        let (_, state) = self.open()?;
        let refused = state.interventions.iter().filter(|past| past.action >= Action::Ask);
        Ok((
            state.escalation.stopped_by().map(str::to_owned),
            refused.map(|past| past.code.clone()).collect(),
        ))
    }

    /// Lets the call that was refused under `code` through once, in the next ten minutes.
    pub fn approve(&self, code: &str) -> Result<(), StoreError> {
        self.add(|_| What::Approved { code: code.to_owned(), in_terminal: true })
    }

    /// Lifts a stop.
    pub fn resume(&self) -> Result<(), StoreError> {
        self.add(|mut state| {
            state.escalation.resume();
            What::Modes(state.escalation)
        })
    }

    /// Deletes its history.
    pub fn forget(&self) -> io::Result<()> {
        // The snapshot goes first: one without its journal would be reported as damage.
        remove_snapshots(&self.folder)?;
        let is_history = |path: &Utf8PathBuf| {
            path.file_stem().is_some_and(|name| {
                name == "journal" || name.starts_with(crate::git::Sights::PREFIX)
            })
        };
        entries(&self.folder).into_iter().filter(is_history).try_for_each(std::fs::remove_file)
    }

    fn lock(&self) -> Result<Journal, StoreError> {
        Journal::create(&self.folder, Deadline::after(Deadline::USUAL))
    }

    fn open(&self) -> Result<(Journal, SessionState), StoreError> {
        // No agent is waiting, so this may take as long as it needs.
        let deadline = Deadline::after(std::time::Duration::from_hours(1));
        let (stored, state, _) = StoredHistory::load(self.lock()?, deadline)?;
        Ok((stored.into_journal(), state))
    }

    fn add(&self, what: impl FnOnce(SessionState) -> What) -> Result<(), StoreError> {
        let (mut journal, state) = self.open()?;
        let record = Record { time: now(), session: 0, what: what(state) };
        let line = serde_json::to_string(&record).unwrap_or_default() + "\n";
        journal.append(&Header::default, line.as_bytes())
    }
}
