//! Which files the agent alone has written in this turn.
//!
//! An edit must not wait for git, so this keeps only what costs nothing to learn: when the agent's
//! calls ran, and a digest of what a file held before its first edit. A file's times, and git, are
//! looked at when something would be lost. All of it is saved at every event, so it is bounded,
//! and what is forgotten counts as the user's.

mod spans;

use camino::Utf8Path;
use cli_to_tools::Host;
use serde::{Deserialize, Serialize};

use crate::digest::digest;
pub(crate) use spans::Acts;
use spans::{Span, Spans};

const MAX_FILES: usize = 400;
const MAX_OPEN: usize = 16;

/// The clock of file times may lag by this many milliseconds.
const TICK: u64 = 10;

/// The digest of a path.
pub(crate) type FileName = u32;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Authorship {
    /// The calls that have not been reported, by their ids.
    open: Vec<(u64, Span)>,
    spans: Spans,
    origins: Vec<(FileName, Origin)>,
    /// The files that the agent has read or written in the whole session.
    #[serde(with = "serde_bytes")]
    known: Vec<u8>,
}

/// What was at a path before the agent first wrote there in this turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Origin {
    Nothing,
    /// Content with this keyed digest.
    Content(u64),
    /// Something that cannot be told, or that was moved there.
    Foreign,
}

/// What one tool use adds. It is a part of the journal.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Authoring {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub acts: Option<Acts>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub origins: Vec<(FileName, Origin)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub known: Vec<FileName>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub commits: bool,
}

pub(crate) fn file_name(path: &Utf8Path) -> FileName {
    digest(path.as_str().as_bytes()) as FileName
}

impl Authorship {
    /// That of a session in which nothing has happened.
    pub const NONE: &Self =
        &Self { open: Vec::new(), spans: Spans::NONE, origins: Vec::new(), known: Vec::new() };

    pub fn start(&mut self, id: u64, authoring: &Authoring, time: u64) {
        self.open.extend(authoring.acts.map(|acts| (id, Span { start: time, length: 0, acts })));
        for (name, origin) in &authoring.origins {
            self.origins.retain(|(own, _)| own != name);
            self.origins.push((*name, *origin));
        }
        // The next edit of a file starts from what has been committed.
        if authoring.commits {
            self.origins.retain(|(_, origin)| !matches!(origin, Origin::Content(_)));
        }
        self.known.extend(authoring.known.iter().flat_map(|name| name.to_le_bytes()));
        // Without its origin, a file that was moved or replaced would pass for a new one.
        if self.origins.len() > MAX_FILES {
            self.origins.drain(..self.origins.len() - MAX_FILES / 2);
            self.spans.disown();
            self.open.iter_mut().for_each(|(_, span)| span.acts = Acts::Restoring);
        }
        keep_last(&mut self.open, MAX_OPEN);
        keep_last(&mut self.known, MAX_FILES * size_of::<FileName>());
    }

    pub fn end(&mut self, id: u64, has_run: bool, time: u64) {
        let ended = self.open.extract_if(.., |(own, _)| *own == id).last().filter(|_| has_run);
        let closed =
            |(_, span): (_, Span)| Span { length: time.saturating_sub(span.start), ..span };
        ended.map(closed).into_iter().for_each(|span| self.spans.push(span));
    }

    /// The user has seen the work, and so it is theirs too.
    pub fn next_turn(&mut self) {
        *self = Self { known: std::mem::take(&mut self.known), ..Self::default() };
    }

    pub fn knows(&self, path: &Utf8Path) -> bool {
        self.known.as_chunks().0.contains(&file_name(path).to_le_bytes())
    }

    /// What was at the path when the turn began, if only the agent has written there since.
    pub fn origin(&self, path: &Utf8Path, host: &dyn Host) -> Origin {
        if self.spans.is_empty() {
            return Origin::Foreign;
        }
        let is_moved_in = |folder| self.noted(folder) == Some(Origin::Foreign);
        let times = host.times(path);
        let is_unchanged = times.is_none_or(|times| self.is_own_time(times.modified, TICK));
        match self.noted(path) {
            _ if !is_unchanged => Origin::Foreign,
            Some(origin) => origin,
            None if path.ancestors().any(is_moved_in) => Origin::Foreign,
            None => {
                // A folder that is made for a file of the agent's is as quick as that file.
                let lag = if host.is_dir(path) { TICK } else { 0 };
                let birth = times.and_then(|times| times.created);
                let is_new = birth.is_some_and(|time| self.is_own_time(time, lag));
                if is_new { Origin::Nothing } else { Origin::Foreign }
            }
        }
    }

    /// Whether a known write of this turn has created the file, which no time of birth proves.
    pub fn has_created(&self, path: &Utf8Path) -> bool {
        self.noted(path) == Some(Origin::Nothing)
    }

    pub fn noted(&self, path: &Utf8Path) -> Option<Origin> {
        let name = file_name(path);
        self.origins.iter().find(|(own, _)| *own == name).map(|(_, origin)| *origin)
    }

    fn is_own_time(&self, time: u64, lag: u64) -> bool {
        let holds = |span: &Span| span.start <= time + lag && time <= span.start + span.length;
        let mut spans = self.spans.iter().filter(holds).peekable();
        spans.peek().is_some() && spans.all(|span| span.acts == Acts::Creating)
    }
}

fn keep_last<T>(items: &mut Vec<T>, count: usize) {
    items.drain(..items.len().saturating_sub(count));
}
