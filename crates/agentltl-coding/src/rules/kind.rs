//! The kinds of rule, and the formula that each stands for. So one engine serves them all.
//!
//! A rule's signature is a digest of its `Kind` as it is saved, and journals know a rule by that.

use std::fmt;

use agentltl_core::{Backed, Formula, Pattern, Quota};
use serde::{Deserialize, Serialize};

use super::span::Span;
use crate::calls::pushes::PUSH;
use crate::facts::FileFilter;
use crate::matching::{Globs, Target};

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
    /// A file that the agent writes, which a push must not leave out. No monitor looks at it.
    pub const WROTE: u16 = u16::MAX - 1;
    /// Makes a formula's monitor step over a call that fits none of its atoms.
    pub const ANY_CALL: u16 = u16::MAX;
}

/// What a rule asks.
#[allow(missing_docs, reason = "each is named as in a rule file")]
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Kind {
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
    Together {
        changed: Globs,
        needs: Globs,
        except: Target,
    },
}

/// What cancels a rule's `first`.
#[allow(missing_docs, reason = "each is named as in a rule file")]
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Since {
    Calls(Target),
    Changes(FileFilter),
}

/// Over which time an `at_most` counts.
#[allow(missing_docs, reason = "each is named as in a rule file")]
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Per {
    Turn,
    Millis(u64),
}

impl Kind {
    pub(crate) fn formula(&self) -> Formula {
        let backed = Backed {
            trigger: role::TRIGGER,
            first: role::FIRST,
            unless: Some(role::UNLESS),
            same_stamp: self.files().is_some(),
            ..Backed::default()
        };
        let body = match self {
            Self::Never(_) | Self::Require(_) | Self::Together { .. } => {
                !Formula::Now(Pattern::Label(role::TRIGGER), true)
            }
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

    pub(crate) fn since(&self) -> Option<&Since> {
        match self {
            Self::Before { since, .. } | Self::Finally { since, .. } => since.as_ref(),
            _ => None,
        }
    }

    /// The files whose changes it watches.
    pub fn files(&self) -> Option<&FileFilter> {
        if let Some(Since::Changes(files)) = self.since() { Some(files) } else { None }
    }

    /// The calls that it judges.
    pub fn trigger(&self) -> Option<&Target> {
        match self {
            Self::Never(target) | Self::Require(target) => Some(target),
            Self::Before { then: target, .. } | Self::AtMost { call: target, .. } => Some(target),
            Self::Finally { .. } | Self::Formula { .. } | Self::Together { .. } => None,
        }
    }

    /// The call that satisfies it.
    pub fn first(&self) -> Option<&Target> {
        match self {
            Self::Before { first: target, .. } | Self::Finally { call: target, .. } => Some(target),
            _ => None,
        }
    }

    /// Whether it compares what a push sends with an earlier working tree.
    pub(crate) fn watches_pushes(&self) -> bool {
        let names_push = |then: &Target| then.0.iter().any(|selector| selector.tools.matches(PUSH));
        self.files().is_some() && self.trigger().is_some_and(names_push)
    }

    /// Whether it ties calls together by variables.
    pub(crate) fn binds(&self) -> bool {
        self.targets().any(Target::binds)
    }

    /// All its targets.
    pub fn targets(&self) -> impl Iterator<Item = &Target> {
        let since = if let Some(Since::Calls(target)) = self.since() { Some(target) } else { None };
        let atoms = if let Self::Formula { atoms, .. } = self { &atoms[..] } else { &[] };
        self.first().into_iter().chain(self.trigger()).chain(since).chain(atoms)
    }

    /// The same, to be changed.
    pub fn targets_mut(&mut self) -> impl Iterator<Item = &mut Target> {
        let (targets, since) = match self {
            Self::Never(call) | Self::Require(call) | Self::AtMost { call, .. } => {
                (vec![call], None)
            }
            Self::Before { first, then, since, .. } => (vec![first, then], since.as_mut()),
            Self::Finally { call, since } => (vec![call], since.as_mut()),
            Self::Formula { atoms, .. } => (atoms.iter_mut().collect(), None),
            Self::Together { .. } => (Vec::new(), None),
        };
        let since = if let Some(Since::Calls(target)) = since { Some(target) } else { None };
        targets.into_iter().chain(since)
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
