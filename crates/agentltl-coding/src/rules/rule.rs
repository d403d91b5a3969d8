//! One rule, and the formula that it stands for.

use std::fmt;

use agentltl_core::{Backed, Formula, Mode, Monitor, Pattern, Quota};
use cli_to_tools::Glob;
use serde::{Deserialize, Serialize};

use super::Position;
use crate::target::{Condition, Target};

/// The numbers under which a rule's targets label calls for its formula.
pub(crate) mod role {
    /// The call that is judged or counted; in `finally`, the end of the turn.
    pub const TRIGGER: u16 = 0;
    /// The call that must come first.
    pub const FIRST: u16 = 1;
    /// What cancels it: a `since` call, a failure, a change.
    pub const UNLESS: u16 = 2;
    /// The start of a turn.
    pub const TURN: u16 = 3;
    /// A call after which a `finally` rule is owed.
    pub const OWES: u16 = 4;
    /// The atoms of a formula are numbered from here.
    pub const FIRST_ATOM: u16 = 5;
}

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
    /// Which history it reads.
    pub scope: Scope,
    /// Where it is written.
    pub source: Source,
    /// The written statements that it enforces.
    pub from: Vec<Citation>,
    /// Its examples. Rules that come from the cache have none.
    #[serde(skip)]
    pub examples: Vec<Example>,
    #[serde(skip)]
    pub(crate) at: Position,
    pub(crate) kind: Kind,
    /// The part of `when` that is not already in the targets.
    pub(crate) when: Vec<Condition>,
    pub(crate) monitor: Monitor,
    /// Equal for rules that make the same of every history, whatever their words and mode.
    pub(crate) signature: u64,
    /// Which command specs read the lines for it.
    pub(crate) dialect: usize,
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

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Kind {
    Never(Target),
    /// Holds the calls that break the rule: those of its tools, except the ones that it requires.
    Require(Target),
    Before {
        first: Target,
        then: Target,
        since: Option<Since>,
        within: Option<u64>,
    },
    AtMost {
        call: Target,
        times: u32,
        per: Option<Per>,
    },
    Finally {
        call: Target,
        since: Option<Since>,
    },
    /// The formula's labels stand for the atoms, in order.
    Formula {
        text: String,
        formula: Formula,
        atoms: Vec<Target>,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Since {
    Calls(Target),
    Changes(Files),
}

/// The files of a working tree that `since: changes` looks at.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Files {
    pub only: Vec<Glob>,
    pub except: Vec<Glob>,
}

impl Files {
    /// `path` is relative to the top of the tree.
    pub fn include(&self, path: &str) -> bool {
        let name = path.rsplit('/').next().unwrap_or(path);
        let fits = |glob: &Glob| match glob.as_str().strip_prefix("**/") {
            Some(rest) if Glob::new(rest).matches(path) => true,
            _ if path.strip_prefix(glob.as_str()).is_some_and(|rest| rest.starts_with('/')) => true,
            _ => glob.matches(path) || !glob.as_str().contains('/') && glob.matches(name),
        };
        (self.only.is_empty() || self.only.iter().any(fits)) && !self.except.iter().any(fits)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Per {
    Turn,
    Millis(u64),
}

impl Kind {
    pub fn formula(&self) -> Formula {
        let backed = Backed {
            trigger: role::TRIGGER,
            first: role::FIRST,
            unless: Some(role::UNLESS),
            same_stamp: self.files().is_some(),
            ..Backed::default()
        };
        let body = match self {
            Self::Never(_) | Self::Require(_) => !Formula::Now(Pattern::Label(role::TRIGGER), true),
            Self::Before { within, .. } => Formula::Backed(Backed { within: *within, ..backed }),
            Self::AtMost { times, per, .. } => Formula::Quota(Quota {
                of: role::TRIGGER,
                limit: (*times).into(),
                reset: (*per == Some(Per::Turn)).then_some(role::TURN),
                window: if let Some(Per::Millis(window)) = per { Some(*window) } else { None },
            }),
            Self::Finally { since: None, .. } => Formula::Backed(backed),
            Self::Finally { since: Some(Since::Calls(_)), .. } => {
                Formula::Backed(Backed { over: Some(role::OWES), ..backed })
            }
            Self::Finally { since: Some(Since::Changes(_)), .. } => {
                // Outside git there are no stamps, and a known write is what makes the turn owe.
                let untouched = Backed { first: role::TURN, unless: Some(role::OWES), ..backed };
                Formula::Backed(untouched).or(Formula::Backed(backed))
            }
            Self::Formula { formula, .. } => return formula.clone(),
        };
        body.always()
    }

    pub fn since(&self) -> Option<&Since> {
        match self {
            Self::Before { since, .. } | Self::Finally { since, .. } => since.as_ref(),
            _ => None,
        }
    }

    /// The files whose changes it watches.
    pub fn files(&self) -> Option<&Files> {
        if let Some(Since::Changes(files)) = self.since() { Some(files) } else { None }
    }

    /// The calls that it judges.
    pub fn trigger(&self) -> Option<&Target> {
        match self {
            Self::Never(target) | Self::Require(target) => Some(target),
            Self::Before { then: target, .. } | Self::AtMost { call: target, .. } => Some(target),
            Self::Finally { .. } | Self::Formula { .. } => None,
        }
    }

    /// The call that satisfies it.
    pub fn first(&self) -> Option<&Target> {
        match self {
            Self::Before { first: target, .. } | Self::Finally { call: target, .. } => Some(target),
            _ => None,
        }
    }

    pub fn targets(&self) -> impl Iterator<Item = &Target> {
        let since = if let Some(Since::Calls(target)) = self.since() { Some(target) } else { None };
        let atoms = if let Self::Formula { atoms, .. } = self { &atoms[..] } else { &[] };
        self.first().into_iter().chain(self.trigger()).chain(since).chain(atoms)
    }
}

impl Rule {
    pub(crate) fn is_finally(&self) -> bool {
        matches!(self.kind, Kind::Finally { .. })
    }

    pub(crate) fn is_formula(&self) -> bool {
        matches!(self.kind, Kind::Formula { .. })
    }

    pub(crate) fn needs_history(&self) -> bool {
        !matches!(self.kind, Kind::Never(_) | Kind::Require(_))
    }

    /// Whether a command that cannot be known might break it.
    pub(crate) fn opaque_could_break(&self) -> bool {
        let written = matches!(self.source, Source::File(_) | Source::Library(_));
        written
            && (self.is_formula() || self.kind.trigger().is_some_and(Target::may_be_any_command))
    }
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

impl fmt::Display for Per {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Turn => f.write_str("turn"),
            Self::Millis(window) => Span(*window).fmt(f),
        }
    }
}

/// A length of time in milliseconds, written like `30m`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span(pub u64);

impl Span {
    const UNITS: [(char, u64); 4] =
        [('d', 86_400_000), ('h', 3_600_000), ('m', 60_000), ('s', 1000)];
}

impl std::str::FromStr for Span {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let part = |part: &str| {
            let (unit, millis) = Self::UNITS.into_iter().find(|(unit, _)| part.ends_with(*unit))?;
            part.strip_suffix(unit)?.trim().parse::<u64>().ok()?.checked_mul(millis)
        };
        let mut parts = text.trim().split_inclusive(char::is_alphabetic);
        let total = parts.try_fold(0u64, |total, text| total.checked_add(part(text)?));
        let total = total.filter(|total| *total > 0).map(Self);
        total.ok_or_else(|| "expected a length of time such as 45s, 30m, 1h30m or 2d".into())
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fits = Self::UNITS.into_iter().find(|(_, millis)| self.0.is_multiple_of(*millis));
        let (unit, millis) = fits.unwrap_or(('s', 1000));
        write!(f, "{}{unit}", self.0 / millis)
    }
}
