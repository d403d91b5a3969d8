//! Everything that the guard remembers, built up from records.

use agentltl_core::{Action, Escalation};
use camino::Utf8PathBuf;
use cli_to_tools::Line;
use serde::{Deserialize, Serialize};

use super::History;
use super::record::{Attempt, Record, Ruling, What};
use crate::rules::builtin::PROTECT_RULES;
use crate::rules::{Rules, Scope};
use crate::secrets::Masker;

/// How many rulings can still be approved or repeated.
const MAX_RULINGS: usize = 24;

/// How long an approval lasts, in milliseconds.
const APPROVAL_LASTS: u64 = 10 * 60_000;

#[derive(Clone, Debug, Default)]
pub(crate) struct Memory {
    pub control: Control,
    pub session: History,
    pub project: History,
    /// For each scope, why its history cannot be read or kept.
    pub trouble: [Option<String>; 2],
}

/// What is remembered of a session whatever its rules are.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Control {
    pub escalation: Escalation,
    pub rulings: Vec<Ruled>,
    /// How often the agent was sent back in this turn.
    pub sent_back: u32,
    pub files: Vec<FileMemory>,
    pub held: String,
}

/// A call that a rule objected to.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Ruled {
    pub id: u64,
    pub identity: u64,
    pub time: u64,
    pub action: Action,
    pub code: String,
    /// A digest of what it broke.
    pub grounds: u64,
    pub edits_rules: bool,
    /// When it was approved, and whether in a terminal.
    pub approved: Option<(u64, bool)>,
}

impl Ruled {
    /// A message approves the question that was asked; a terminal approves the call whatever it breaks.
    pub fn lets_through(&self, identity: u64, grounds: u64, now: u64) -> bool {
        self.approved.is_some_and(|(time, in_terminal)| {
            self.identity == identity
                && now.abs_diff(time) <= APPROVAL_LASTS
                && (in_terminal || self.grounds == grounds)
        })
    }
}

/// What a session knows of one rule file. Versions are named by the digests of their texts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct FileMemory {
    pub path: Utf8PathBuf,
    /// The last version that loaded.
    pub good: Option<String>,
    /// Earlier versions that still apply, each with when it was found replaced.
    pub lapsing: Vec<(String, u64)>,
    /// The trouble that has been reported.
    pub told: Option<String>,
    /// When the session first met the file.
    #[serde(default)]
    pub met: u64,
}

impl Memory {
    pub fn history(&self, scope: Scope) -> &History {
        match scope {
            Scope::Session => &self.session,
            Scope::Project => &self.project,
        }
    }

    pub fn history_mut(&mut self, scope: Scope) -> &mut History {
        match scope {
            Scope::Session => &mut self.session,
            Scope::Project => &mut self.project,
        }
    }

    pub fn apply(&mut self, record: &Record, rules: &Rules, masker: &Masker) {
        self.control.apply(record);
        self.session.apply(record, rules, Scope::Session, &|line| stored(line, masker));
        if rules.readers(Scope::Project).is_some() {
            self.project.apply(record, rules, Scope::Project, &|line| stored(line, masker));
        }
    }
}

fn stored(line: &Line, masker: &Masker) -> String {
    serde_json::to_string(&masker.for_line(line).storable(line)).unwrap_or_default()
}

impl Control {
    pub fn apply(&mut self, record: &Record) {
        match &record.what {
            What::Call(attempt) => {
                if let Attempt { id, ruling: Some(ruling), .. } = &**attempt {
                    self.note(*id, ruling, record.time);
                }
            }
            What::Approved { code, in_terminal } => {
                let ruled = self.rulings.iter_mut().rfind(|ruled| ruled.code == *code);
                ruled
                    .into_iter()
                    .for_each(|ruled| ruled.approved = Some((record.time, *in_terminal)));
            }
            What::Turn => self.sent_back = 0,
            What::SentBack(_) => self.sent_back += 1,
            What::Modes(escalation) => self.escalation.clone_from(escalation),
            What::Files(files) => self.files.clone_from(files),
            What::Held(text) => self.held.clone_from(text),
            What::End { .. } | What::Baseline { .. } => {}
        }
    }

    fn note(&mut self, id: u64, ruling: &Ruling, time: u64) {
        let verdict = &ruling.verdict;
        self.rulings.retain(|ruled| Some(&ruled.code) != ruling.approval.as_ref());
        if self.rulings.len() == MAX_RULINGS {
            let oldest = self.rulings.iter().position(|ruled| ruled.approved.is_none());
            self.rulings.remove(oldest.unwrap_or(0));
        }
        self.rulings.push(Ruled {
            id,
            identity: ruling.identity,
            time,
            action: verdict.action,
            code: verdict.code.clone(),
            grounds: verdict.grounds(),
            edits_rules: verdict.broken.iter().any(|broken| broken.rule == PROTECT_RULES),
            approved: None,
        });
    }
}
