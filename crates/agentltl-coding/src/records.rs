//! The stored sessions, as a person at a terminal sees and steers them.

use std::collections::HashMap;
use std::io;

use agentltl_core::Action;
use camino::{Utf8Path, Utf8PathBuf};
use cli_to_tools::{Call, Ending};
use serde::Serialize;

use crate::guard::{Control, Record, Stage, What, is_envelope};
use crate::harness::files::entries;
use crate::store::{Header, Journal, Ledger, millis, now, write_whole};
use crate::{Installation, StoreError, Verdict};

const DAY: u64 = 86_400_000;

/// How many days an idle session, and a cache file, are kept.
const KEPT_DAYS: u64 = 90;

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

/// One line of a session's story.
#[derive(Clone, Debug, Serialize)]
pub struct Happening {
    /// When, in milliseconds since 1970; zero if that is not known.
    pub time: u64,
    /// What, with secrets masked and without file contents.
    pub text: String,
    /// The calls, if it is a tool use.
    #[serde(skip)]
    pub calls: Vec<Call>,
    /// What the guard said.
    pub verdict: Verdict,
    /// How it ended: "succeeded", "failed", "not run".
    pub outcome: &'static str,
}

impl Happening {
    pub(crate) const PROMPT: &str = "The user wrote.";
    pub(crate) const FINISH: &str = "The agent tried to end its turn.";

    pub(crate) fn note(time: u64, text: impl Into<String>, verdict: Verdict) -> Self {
        Self { time, text: text.into(), calls: Vec::new(), verdict, outcome: "" }
    }

    /// `calls` must be fit for storing.
    pub(crate) fn of_calls(time: u64, calls: &[Call], verdict: Verdict) -> Self {
        let calls: Vec<Call> = calls.iter().filter(|call| !is_envelope(call)).cloned().collect();
        let mut shown: Vec<&str> = Vec::new();
        for call in calls.iter().filter(|call| call.origin == cli_to_tools::Origin::Line) {
            // A wrapper's words hold those of its command.
            if shown.last().is_none_or(|outer| !outer.contains(&call.source)) {
                shown.push(&call.source);
            }
        }
        shown.extend(verdict.opaque.iter().map(|opaque| opaque.source.as_str()));
        // The operators are not stored, and any shell sign here would claim one.
        let text = crate::secrets::shorten(&shown.join(" · "), 600).into_owned();
        Self { time, text, calls, verdict, outcome: "" }
    }
}

impl Installation {
    /// The stored sessions, the latest first. With a project, only those that began in it.
    pub fn sessions(&self, project: Option<&Utf8Path>) -> Vec<Stored> {
        let all = entries(&self.state.join("sessions")).into_iter().filter_map(Stored::at);
        let related =
            |own: &Utf8Path| project.is_none_or(|project| own == "" || own.starts_with(project));
        let mut sessions: Vec<Stored> = all.filter(|stored| related(&stored.project)).collect();
        sessions.sort_by_key(|stored| std::cmp::Reverse(stored.last_event));
        sessions
    }

    /// What is remembered of a project across its sessions.
    pub fn project_memory(&self, root: &Utf8Path) -> Option<Stored> {
        Stored::at(self.project_folder(root))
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
        let (mut story, mut open) = (Vec::<Happening>::new(), HashMap::new());
        Journal::create(&self.folder)?.read(0, |Record { time, what, .. }| match what {
            What::Call(attempt) => {
                let verdict = attempt.ruling.map(|ruling| ruling.verdict).unwrap_or_default();
                let outcome =
                    if attempt.stage == Stage::Refused { "not run" } else { "not reported" };
                // A second registration of the hook reports each call again.
                if attempt.stage == Stage::Refused
                    || attempt.anonymous
                    || !open.contains_key(&attempt.id)
                {
                    open.extend(
                        (attempt.stage != Stage::Refused).then_some((attempt.id, story.len())),
                    );
                    story.push(Happening {
                        outcome,
                        ..Happening::of_calls(time, &attempt.line.calls, verdict)
                    });
                }
            }
            What::End { id, ending, .. } => {
                if let Some(place) = open.remove(&id) {
                    story[place].outcome = match ending {
                        None => "not run",
                        Some(Ending::Open) => "left running",
                        Some(Ending::Interrupted) => "interrupted",
                        Some(Ending::Ended { succeeded: Some(true), .. }) => "succeeded",
                        Some(Ending::Ended { succeeded: Some(false), .. }) => "failed",
                        Some(Ending::Ended { succeeded: None, .. }) => "ended",
                    };
                }
            }
            What::Turn => story.push(Happening::note(time, Happening::PROMPT, Verdict::default())),
            What::Approved { code, .. } => story.push(Happening::note(
                time,
                format!("The user approved {code}."),
                Verdict::default(),
            )),
            What::SentBack(verdict) => {
                story.push(Happening::note(time, Happening::FINISH, verdict))
            }
            What::Baseline { .. } | What::Modes(_) | What::Files(_) | What::Held(_) => {}
        })?;
        Ok(story)
    }

    /// Reads it as a hook would and in full, to see whether it is sound.
    pub fn check(&self) -> Result<(), StoreError> {
        self.open()?.0.journal.read(0, drop)
    }

    /// The rule that has stopped it, and the codes of the latest refusals, oldest first.
    pub fn standing(&self) -> Result<(Option<String>, Vec<String>), StoreError> {
        let (_, control) = self.open()?;
        let refused = control.rulings.iter().filter(|ruled| ruled.action >= Action::Ask);
        Ok((
            control.escalation.stopped_by().map(str::to_owned),
            refused.map(|ruled| ruled.code.clone()).collect(),
        ))
    }

    /// Lets the call that was refused under `code` through once, in the next ten minutes.
    pub fn approve(&self, code: &str) -> Result<(), StoreError> {
        self.add(|_| What::Approved { code: code.to_owned(), in_terminal: true })
    }

    /// Lifts a stop.
    pub fn resume(&self) -> Result<(), StoreError> {
        self.add(|mut control| {
            control.escalation.resume();
            What::Modes(control.escalation)
        })
    }

    /// Deletes its history.
    pub fn forget(&self) -> io::Result<()> {
        let is_history = |path: &Utf8PathBuf| {
            path.file_name()
                .is_some_and(|name| name.starts_with("snapshot") || name.starts_with("journal"))
        };
        // The snapshots go first: one without its journal would be reported as damage.
        entries(&self.folder)
            .into_iter()
            .rev()
            .filter(is_history)
            .try_for_each(std::fs::remove_file)
    }

    fn open(&self) -> Result<(Ledger, Control), StoreError> {
        Ledger::of_session(Journal::create(&self.folder)?, &self.folder)
    }

    fn add(&self, what: impl FnOnce(Control) -> What) -> Result<(), StoreError> {
        let (mut ledger, control) = self.open()?;
        let line = serde_json::to_string(&Record { time: now(), session: 0, what: what(control) })
            .unwrap_or_default();
        ledger.append(&Header::default, (line + "\n").as_bytes())
    }
}

/// Once a day, removes idle sessions and old caches. Nothing depends on it succeeding.
pub(crate) fn tidy(installation: &Installation, now: u64) {
    let age = |path: &Utf8Path| {
        path.metadata()
            .and_then(|meta| meta.modified())
            .map(|time| now.saturating_sub(millis(time)))
    };
    let marker = installation.state.join("tidied");
    if age(&marker).is_ok_and(|age| age < DAY)
        || !installation.state.exists()
        || write_whole(&marker, b"").is_err()
    {
        return;
    }
    let is_old = |path: &Utf8Path| age(path).is_ok_and(|age| age > KEPT_DAYS * DAY);
    for folder in entries(&installation.state.join("sessions")) {
        let is_newer = Journal::peek(&folder).is_some_and(|(header, _)| header.is_newer());
        if !is_newer && entries(&folder).iter().all(|file| is_old(file)) {
            let _ = std::fs::remove_dir_all(folder);
        }
    }
    for file in
        ["cache", "trees"].into_iter().flat_map(|name| entries(&installation.state.join(name)))
    {
        if is_old(&file) {
            let _ = std::fs::remove_file(file);
        }
    }
    installation.log.iter().for_each(|log| crate::log::rotate(log));
}
