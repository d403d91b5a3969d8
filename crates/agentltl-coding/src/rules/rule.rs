//! One rule.

use std::fmt;

use agentltl_core::{Mode, Monitor};
use serde::{Deserialize, Serialize};

use super::Owner;
use super::kind::{Kind, Since};
use super::pack::BroughtBy;
use super::reach::Reach;
use super::span::Span;
use crate::digest::digest_of;
use crate::matching::{Condition, Target};
use crate::yaml::Position;

/// A rule, ready to judge calls. `Display` says in one line what it checks.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rule {
    /// Its name.
    pub id: String,
    /// Why the team wants it.
    pub why: String,
    /// What to do instead.
    pub fix: String,
    /// Where to read more.
    pub reference: String,
    /// How it answers a call that breaks it.
    pub mode: Mode,
    /// The mode that it is written with, whatever `use` or `extends` has made of that.
    #[serde(skip)]
    pub(crate) written_mode: Mode,
    /// Whoever lets a call through it agrees that the model sees the credentials in its output.
    pub shows_secrets: bool,
    /// Which history it reads.
    pub scope: Scope,
    /// Where it is written.
    pub source: Source,
    /// Whose rule file has it or switches it on, itself or through a pack.
    pub owner: Option<Owner>,
    /// The address of the pack that has it, or switches its entry on.
    pub pack: Option<String>,
    /// How that pack has come into the rule file.
    #[serde(skip)]
    pub brought_by: Option<BroughtBy>,
    /// The rule file or pack that has it, or switches its entry on. Rules from the cache have none.
    #[serde(skip)]
    pub file: String,
    /// The written statements that it enforces.
    pub from: Vec<Citation>,
    /// Its examples. Rules that come from the cache have none.
    #[serde(skip)]
    pub examples: Vec<Example>,
    /// Its place in that file, or the place of that item of `use`.
    #[serde(skip)]
    pub at: Position,
    /// What it asks.
    pub kind: Kind,
    /// The part of `when` that is not already in the targets.
    pub when: Vec<Condition>,
    /// What its file has added as `except`, which is in the targets too.
    #[serde(skip)]
    pub(crate) exceptions: Target,
    pub(crate) reach: Reach,
    pub(crate) monitor: Monitor,
    /// Equal for rules that make the same of every history, whatever their words and mode.
    pub signature: u64,
    /// Which of the sets of command specs reads the lines for it.
    pub(crate) spec_set: usize,
    /// Its place among the rules in force.
    pub(crate) number: usize,
}

/// Which history a rule reads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scope {
    /// That of one session, through compaction and resume.
    #[default]
    Session,
    /// That of all sessions in the project.
    Project,
}

impl Scope {
    pub(crate) const BOTH: [Self; 2] = [Self::Session, Self::Project];
}

/// Where a rule is written.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    /// In this rule file.
    File(String),
    /// In this library entry.
    Library(String),
    /// As a guard tag in this instruction file.
    Tag(String),
    /// In the guard itself.
    BuiltIn,
}

/// A written statement that a rule enforces.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Citation {
    /// Its id, as `agentltl memory scan` gives it.
    pub id: Option<String>,
    /// The file that holds it.
    pub file: Option<String>,
    /// Its line.
    pub line: Option<u32>,
    /// Its text.
    pub text: Option<String>,
}

/// A short session with the verdicts that it should get.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Example {
    /// The steps, as `agentltl check` takes them.
    pub steps: Vec<String>,
    /// Files with their text. With any, the example runs in a scratch folder that holds just them.
    pub files: Vec<(String, String)>,
}

impl Rule {
    pub(crate) fn is_finally(&self) -> bool {
        matches!(self.kind, Kind::Finally { .. })
    }

    pub(crate) fn is_formula(&self) -> bool {
        matches!(self.kind, Kind::Formula { .. })
    }

    /// Whether its verdicts depend on earlier calls.
    pub fn needs_history(&self) -> bool {
        !matches!(self.kind, Kind::Never(_) | Kind::Require(_) | Kind::Together { .. })
    }

    /// Whether a rule file has it or switches it on, and so can give it exceptions.
    pub fn is_in_a_rule_file(&self) -> bool {
        matches!(self.source, Source::File(_) | Source::Library(_))
    }

    /// Whether only the administrator can loosen it.
    pub fn is_firm(&self) -> bool {
        self.owner == Some(Owner::Administrator) && is_firm_mode(self.mode)
    }

    /// Whether the two differ in nothing but their words and modes.
    pub(super) fn is_twin_of(&self, other: &Self) -> bool {
        (self.signature, self.scope, &self.id) == (other.signature, other.scope, &other.id)
            && digest_of(&self.when) == digest_of(&other.when)
            && (self.spec_set, &self.reach) == (other.spec_set, &other.reach)
    }

    /// The rule as it will be once its trial is over. Its examples speak of that.
    pub fn out_of_shadow(mut self) -> Self {
        let modes = [self.mode, self.written_mode];
        self.mode = modes.into_iter().find(|mode| *mode != Mode::Shadow).unwrap_or_default();
        self
    }

    /// Whether a command that cannot be known might break it, and anyone is to hear of that.
    pub(crate) fn opaque_could_break(&self) -> bool {
        self.is_in_a_rule_file()
            && self.mode != Mode::Shadow
            && (self.is_formula() || self.kind.trigger().is_some_and(Target::may_be_any_command))
    }
}

/// A rule that asks or warns leaves the last word to the user, even if it is the administrator's.
pub(crate) fn is_firm_mode(mode: Mode) -> bool {
    !matches!(mode, Mode::Ask | Mode::Warn)
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.kind {
            Kind::Never(target) => write!(f, "never {target}")?,
            Kind::Require(target) => write!(f, "require {}", target.exceptions())?,
            Kind::Before { first, then, within, .. } => {
                write!(f, "{first} before {then}")?;
                within.map_or(Ok(()), |limit| write!(f, ", within {}", Span(limit)))?;
            }
            Kind::AtMost { call, times, per } => {
                write!(f, "at most {times} x {call}")?;
                per.map_or(Ok(()), |per| write!(f, " per {per}"))?;
            }
            Kind::Finally { call, .. } => write!(f, "{call} before finishing")?,
            Kind::Together { changed, needs, .. } => write!(f, "{needs} changes with {changed}")?,
            Kind::Formula { text, .. } => f.write_str(text)?,
        }
        match self.kind.since() {
            Some(Since::Calls(target)) => write!(f, ", after the last {target}"),
            Some(Since::Changes(_)) => f.write_str(", after the last change to the files"),
            None => Ok(()),
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(name) => write!(f, "file {name}"),
            Self::Library(name) => write!(f, "library:{name}"),
            Self::Tag(name) => write!(f, "guard tag in {name}"),
            Self::BuiltIn => f.write_str("built-in"),
        }
    }
}
