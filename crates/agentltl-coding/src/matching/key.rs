//! The names under which a target asks about a call.

use std::fmt;

use cli_to_tools::Access;
use serde::{Deserialize, Serialize};

/// Written before a name, this always means the call's own argument.
const GIVEN_PREFIX: &str = "input.";

/// What a check looks at.
///
/// It is saved as its name, since a rule's signature is a digest of its saved form, and journals
/// know a rule by its signature.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub enum Key {
    /// An argument of the call: `force`, `file_path`.
    Given(String),
    /// Something that is worked out from the call.
    Derived(Derived),
}

/// What can be worked out from any call. The rule reference describes each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is named as in a rule file")]
pub enum Derived {
    /// `"*"`
    Everything,
    /// `reads`, `writes` or `deletes`; without an access, `touches`.
    Effects(Option<Access>),
    Phrase,
    Added,
    Resulting,
    Written,
    Printed,
    Filtered,
    Via,
    Native,
    Earlier,
    Normalised,
    Compound,
    IsInProjectTree,
    IsEphemeralScratch,
    IsRecoverable,
    Masked,
}

const NAMES: [(&str, Derived); 20] = [
    ("*", Derived::Everything),
    ("reads", Derived::Effects(Some(Access::Read))),
    ("writes", Derived::Effects(Some(Access::Write))),
    ("deletes", Derived::Effects(Some(Access::Delete))),
    ("touches", Derived::Effects(None)),
    ("phrase", Derived::Phrase),
    ("added", Derived::Added),
    ("resulting", Derived::Resulting),
    ("written", Derived::Written),
    ("printed", Derived::Printed),
    ("filtered", Derived::Filtered),
    ("masked", Derived::Masked),
    ("via", Derived::Via),
    ("native", Derived::Native),
    ("earlier", Derived::Earlier),
    ("normalised", Derived::Normalised),
    ("compound", Derived::Compound),
    ("is_in_project_tree", Derived::IsInProjectTree),
    ("is_ephemeral_scratch", Derived::IsEphemeralScratch),
    ("is_recoverable", Derived::IsRecoverable),
];

impl Derived {
    fn named(name: &str) -> Option<Self> {
        NAMES.iter().find(|(own, _)| *own == name).map(|(_, derived)| *derived)
    }

    pub(super) fn name(self) -> &'static str {
        NAMES.iter().find(|(_, own)| *own == self).map_or("", |(name, _)| name)
    }

    /// Whether it means something for every kind of tool. The others describe a shell command or
    /// a file tool, so on any other tool their names are free for its own arguments.
    pub(super) fn is_universal(self) -> bool {
        matches!(self, Self::Everything | Self::Effects(_))
    }
}

impl Key {
    /// The name of the argument, or of what is derived.
    pub fn name(&self) -> &str {
        match self {
            Self::Given(name) => name,
            Self::Derived(derived) => derived.name(),
        }
    }

    pub(super) fn is_everything(&self) -> bool {
        *self == Self::Derived(Derived::Everything)
    }

    pub(super) fn is_effects(&self) -> bool {
        matches!(self, Self::Derived(Derived::Effects(_)))
    }

    pub(super) fn is_redirection(&self) -> bool {
        matches!(self, Self::Given(name) if is_redirection(name))
    }
}

pub(super) fn is_redirection(argument: &str) -> bool {
    argument.starts_with("redirect_") || argument == "overwrite_to"
}

impl From<String> for Key {
    fn from(name: String) -> Self {
        let collides = |own: &&str| Derived::named(own).is_some();
        match (Derived::named(&name), name.strip_prefix(GIVEN_PREFIX).filter(collides)) {
            (Some(derived), _) => Self::Derived(derived),
            (None, Some(own)) => Self::Given(own.to_owned()),
            (None, None) => Self::Given(name),
        }
    }
}

impl From<Key> for String {
    fn from(key: Key) -> Self {
        match key {
            Key::Given(name) if Derived::named(&name).is_some() => format!("{GIVEN_PREFIX}{name}"),
            key => key.name().to_owned(),
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
