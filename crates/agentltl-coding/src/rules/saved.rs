//! Rules in the cache. A hook needs a handful of what may be a thousand, so each is a part of its
//! own, which is only read when a line concerns it.

use std::sync::OnceLock;

use camino::{Utf8Path, Utf8PathBuf};

use crate::cache::Parts;

/// What the cache holds of a set of rules.
#[derive(Clone, Copy)]
pub(super) enum Part {
    Head,
    IndexRows,
    IndexClues,
    Notes,
    Rule(usize),
}

/// Compiles the rules again, and gives their parts.
type Remake = Box<dyn Fn() -> Option<Vec<Vec<u8>>> + Send + Sync>;

pub(super) struct Saved {
    path: Utf8PathBuf,
    parts: Parts,
    remake: Remake,
    remade: OnceLock<Option<Vec<Vec<u8>>>>,
}

impl Part {
    fn number(self) -> usize {
        match self {
            Self::Head => 0,
            Self::IndexRows => 1,
            Self::IndexClues => 2,
            Self::Notes => 3,
            Self::Rule(number) => 4 + number,
        }
    }
}

impl Saved {
    pub fn open(path: &Utf8Path, remake: Remake) -> Option<Self> {
        let (parts, remade) = (Parts::open(path)?, OnceLock::new());
        Some(Self { path: path.to_owned(), parts, remake, remade })
    }

    pub fn rule_count(&self) -> usize {
        self.parts.count().saturating_sub(Part::Rule(0).number())
    }

    /// Damage shows in the middle of an event, where a missing rule would be silently off. So the
    /// rules are then compiled again, and the next event starts without this file.
    pub fn read(&self, part: Part) -> Option<Vec<u8>> {
        self.parts.read(part.number()).or_else(|| {
            let remade = self.remade.get_or_init(|| {
                let _ = std::fs::remove_file(&self.path);
                (self.remake)().filter(|parts| parts.len() == self.parts.count())
            });
            remade.as_ref()?.get(part.number()).cloned()
        })
    }
}

impl std::fmt::Debug for Saved {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Saved").field(&self.path).finish()
    }
}
