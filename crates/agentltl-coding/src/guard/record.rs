//! What the guard remembers, one record an event. As JSON, these are the lines of the journal.

use std::sync::Arc;

use agentltl_core::{Escalation, Label};
use camino::Utf8PathBuf;
use cli_to_tools::{Ending, Flow, Line};
use serde::{Deserialize, Serialize};

use super::{FileMemory, Verdict};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Record {
    pub time: u64,
    pub session: u64,
    pub what: What,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum What {
    /// A tool use was judged.
    Call(Box<Attempt>),
    /// It was reported. No ending means that it never started.
    End {
        id: u64,
        ending: Option<Ending>,
        /// These replace the readings of the same rules.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        revised: Vec<Reading>,
    },
    /// The user wrote.
    Turn,
    /// A working tree was first seen in this turn.
    Baseline {
        rule: u64,
        label: Label,
    },
    /// The agent was sent back from its finish.
    SentBack(Verdict),
    /// The user approved a refused call, in a terminal or by a message.
    Approved {
        code: String,
        in_terminal: bool,
    },
    Modes(Escalation),
    Files(Vec<FileMemory>),
    /// Text for the model that could not be delivered yet; empty once it has been.
    Held(String),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Attempt {
    pub id: u64,
    /// The agent gave no id, so equal calls share one.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub anonymous: bool,
    pub stage: Stage,
    pub cwd: Utf8PathBuf,
    pub line: Arc<Line>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub readings: Vec<Reading>,
    /// Present if any rule had something to say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ruling: Option<Ruling>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Stage {
    Refused,
    Asked,
    Started,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Ruling {
    /// A keyed digest of the call and its folder.
    pub identity: u64,
    pub verdict: Verdict,
    /// The code of the approval that it used up.
    pub approval: Option<String>,
}

/// What the targets of one rule made of a line when it was judged.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Reading {
    /// The rule's signature.
    pub rule: u64,
    /// By call, in order.
    pub labels: Vec<(usize, Phase, Label)>,
    /// The flow that they refer to, if the rule reads lines with other specs.
    pub flow: Option<Flow>,
}

/// When a label applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Phase {
    /// When the call starts.
    Start,
    /// The same, but only while its own line is judged: afterwards the facts are known.
    Foreseen,
    /// The same, but only if the tree turns out to have changed without another explanation.
    Suspected,
    /// When it ends, in any way.
    Ended,
    Succeeded,
    Failed,
}

impl Reading {
    pub fn has(&self, role: u16) -> bool {
        self.labels.iter().any(|(_, _, label)| label.id == role)
    }
}

impl What {
    /// Whether the project's history needs it too.
    pub fn concerns_project(&self) -> bool {
        match self {
            Self::Call(attempt) => attempt.stage != Stage::Refused,
            Self::End { .. } | Self::Turn | Self::Baseline { .. } => true,
            _ => false,
        }
    }
}
