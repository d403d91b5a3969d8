//! What the guard remembers, one record an event.
//!
//! As JSON these are the lines of a journal, which every later release must read: a field may be
//! added with a default, but none may change its name or meaning.

use std::sync::Arc;

use agentltl_core::{Escalation, Label};
use camino::Utf8PathBuf;
use cli_to_tools::{Access, Ending, Flow, Line, Selection, ToolKind, TreeChange};
use serde::{Deserialize, Deserializer, Serialize};

use super::{KnownRuleFile, Verdict};
use crate::calls::tools::kind_of_name;
use crate::facts::Authoring;
use crate::rules::{Rule, Scope, role};
use crate::whereabouts::Whereabouts;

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
    /// It was reported.
    End(Report),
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
    Files(Vec<KnownRuleFile>),
    /// Text for the model that could not be delivered yet; empty once it has been.
    Held(String),
    /// The working tree with this root was first seen.
    Seen(Utf8PathBuf),
    /// The changes with these marks were objected to at a finish, and are not again.
    Told(Vec<u64>),
    Whereabouts(Whereabouts),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Attempt {
    pub id: u64,
    /// The agent gave no id, so equal calls share one.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub anonymous: bool,
    pub stage: Stage,
    pub cwd: Utf8PathBuf,
    #[serde(deserialize_with = "line_with_kinds")]
    pub line: Arc<Line>,
    /// One for each rule with a history that looked at the line, even if it found nothing.
    #[serde(rename = "readings", default, skip_serializing_if = "Vec::is_empty")]
    pub labellings: Vec<Labelling>,
    #[serde(rename = "ruling", default, skip_serializing_if = "Option::is_none")]
    pub intervention: Option<Intervention>,
    /// Only noted while some rule asks what a call would lose.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub authoring: Option<Authoring>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Report {
    pub id: u64,
    /// `None` if it never started.
    pub ending: Option<Ending>,
    /// These replace the labellings for the same rules.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub revised: Vec<Labelling>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tests: Vec<TestResult>,
    /// It goes on in the background under a name with this digest, and another report will come.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub job: Option<u64>,
}

/// How one run of a test runner has ended.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct TestResult {
    /// The places on the line of the run and of the calls around it.
    pub calls: Vec<usize>,
    pub selection: Selection,
    /// What the agent would type to run it again.
    pub command: String,
    pub passed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Stage {
    Refused,
    Asked,
    Started,
}

/// What the guard said to a call, if it had anything to say.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Intervention {
    /// A keyed digest of the call and its folder.
    pub identity: u64,
    pub verdict: Verdict,
    /// The code of the approval that it used up.
    pub approval: Option<String>,
    /// The marks of the changes that are excused if the call runs.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub marks: Vec<u64>,
    /// The verdict leaves out the rules that were waiting for facts.
    #[serde(default, rename = "is_cut_short", skip_serializing_if = "std::ops::Not::not")]
    pub is_foregone: bool,
}

/// What the targets of one rule made of a line when it was judged.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Labelling {
    /// The rule's signature.
    pub rule: u64,
    /// By call, in order.
    pub labels: Vec<CallLabel>,
    /// The flow that they refer to, if the rule reads lines with other specs.
    pub flow: Option<Flow>,
    /// The rule reads the project's history, so a session without it must keep the line too.
    #[serde(default)]
    pub for_project: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "(usize, Phase, Label)", into = "(usize, Phase, Label)")]
pub(crate) struct CallLabel {
    /// The call's place on its line.
    pub call: usize,
    pub phase: Phase,
    pub label: Label,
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

/// The first release stored no kinds, and took them from the names.
fn line_with_kinds<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Arc<Line>, D::Error> {
    let mut line = Line::deserialize(deserializer)?;
    for call in line.calls.iter_mut().filter(|call| call.kind == ToolKind::Program) {
        call.kind = kind_of_name(&call.tool);
    }
    Ok(Arc::new(line))
}

impl What {
    /// Whether the project's history needs it too.
    pub fn concerns_project(&self) -> bool {
        match self {
            Self::Call(attempt) => attempt.stage != Stage::Refused,
            Self::End(_) | Self::Turn | Self::Baseline { .. } => true,
            _ => false,
        }
    }
}

impl Attempt {
    /// Whether some rule will look at the line's output or changes when it is reported.
    pub fn is_needed_at_its_end(&self) -> bool {
        let runs_tests = self.line.calls.iter().any(|call| call.runs_tests);
        let mut labels = self.labellings.iter().flat_map(|labelling| &labelling.labels);
        labels.any(|own| own.phase == Phase::Suspected || runs_tests && own.awaits_end())
    }

    /// Tests are taken to leave the files alone.
    pub fn may_change_files(&self) -> bool {
        self.line.calls.iter().any(|call| {
            matches!(call.tree, TreeChange::Unknown | TreeChange::Rewrites) && !call.runs_tests
                || call.effects.iter().any(|effect| effect.access != Access::Read)
        })
    }
}

impl Labelling {
    pub fn new(rule: &Rule, labels: Vec<CallLabel>) -> Self {
        Self { rule: rule.signature, labels, flow: None, for_project: rule.scope == Scope::Project }
    }

    pub fn has(&self, role: u16) -> bool {
        self.labels.iter().any(|own| own.is(role))
    }
}

impl CallLabel {
    pub fn is(&self, role: u16) -> bool {
        self.label.id == role
    }

    /// Whether the rule may object to the call because of it.
    pub fn is_judged(&self) -> bool {
        self.is(role::TRIGGER) || (role::FIRST_ATOM..role::WROTE).contains(&self.label.id)
    }

    /// A run and the call that needs it must have seen the same tree.
    pub fn takes_stamp(&self) -> bool {
        self.is(role::TRIGGER) || self.is(role::FIRST)
    }

    /// Whether it depends on how the line ends.
    pub fn awaits_end(&self) -> bool {
        !matches!(self.phase, Phase::Start | Phase::Foreseen)
    }
}

impl From<(usize, Phase, Label)> for CallLabel {
    fn from((call, phase, label): (usize, Phase, Label)) -> Self {
        Self { call, phase, label }
    }
}

impl From<CallLabel> for (usize, Phase, Label) {
    fn from(CallLabel { call, phase, label }: CallLabel) -> Self {
        (call, phase, label)
    }
}
