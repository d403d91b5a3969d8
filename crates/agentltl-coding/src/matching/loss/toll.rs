//! The answer: what is lost through each operand of a call, or why that cannot be told.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::facts::Cause;
use crate::matching::focus::Focus;

/// One thing that would be lost.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Loss {
    pub kind: Kind,
    /// A path, or the subject of a commit.
    pub name: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Changed,
    Untracked,
    Ignored,
    /// A file outside any repository.
    Loose,
    Commit,
    Stash,
    /// There are more files than were counted.
    Uncounted,
}

/// Why the answer is open.
#[derive(Clone, Debug)]
pub(super) enum Doubt {
    /// It depends on something that is only known at run time.
    RunTime,
    Missing(Cause),
}

/// What is lost through one operand.
#[derive(Debug, Default)]
pub(super) struct Toll {
    pub losses: Vec<Loss>,
    pub doubt: Option<Doubt>,
}

#[derive(Debug, Default)]
pub(crate) struct Tolls {
    /// By the path of an effect. An empty one stands for the call as a whole.
    by_object: BTreeMap<String, Toll>,
    /// Why some fact is missing.
    pub(super) gap: Option<Cause>,
}

impl From<Cause> for Doubt {
    fn from(cause: Cause) -> Self {
        Self::Missing(cause)
    }
}

impl Tolls {
    pub(super) fn note(&mut self, object: &str, found: Result<Vec<Loss>, Doubt>) {
        if found.as_ref().is_ok_and(Vec::is_empty) {
            return;
        }
        if let Err(Doubt::Missing(cause)) = &found {
            self.gap = Some(Rc::clone(cause));
        }
        let toll = self.by_object.entry(object.into()).or_default();
        match found {
            Ok(losses) => toll.losses.extend(losses),
            Err(_) if matches!(toll.doubt, Some(Doubt::Missing(_))) => {}
            Err(doubt) => toll.doubt = Some(doubt),
        }
    }

    pub(super) fn in_focus(&self, focus: Focus) -> Vec<&Toll> {
        let of = |name: &str| self.by_object.get(name);
        match focus {
            Focus::Call => self.by_object.values().collect(),
            Focus::Rest => of("").into_iter().collect(),
            Focus::Picked(object) if object.effect().is_some() => {
                of(&object.value.text).into_iter().collect()
            }
            Focus::Picked(object) | Focus::Implied(object) => {
                object.names().chain([""]).filter_map(of).collect()
            }
        }
    }
}

impl Loss {
    pub(super) fn all(kind: Kind, names: &[String]) -> Vec<Self> {
        names.iter().map(|name| Self { kind, name: name.clone() }).collect()
    }
}
