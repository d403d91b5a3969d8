//! The files that the agent has written since its last push. Any other uncommitted file is the
//! user's, and holds no push up.

use serde::{Deserialize, Serialize};

use super::record::CallLabel;
use crate::digest::digest;
use crate::rules::role;

/// How many are remembered. They are saved at every event, so each is only a short digest.
const MAX_FILES: usize = 1024;

type Name = [u8; 4];

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct WrittenFiles(#[serde(with = "serde_bytes")] Vec<u8>);

impl WrittenFiles {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn contains(&self, path: &str) -> bool {
        self.0.as_chunks().0.contains(&name(path))
    }

    /// Takes in the labels of a line that starts, and removes those that are only for this.
    pub fn take_from(&mut self, labels: &mut Vec<CallLabel>) {
        if labels.iter().any(|own| own.is(role::TRIGGER)) {
            self.0.clear();
        }
        for wrote in labels.extract_if(.., |own| own.is(role::WROTE)) {
            for path in wrote.label.keys.iter().take(MAX_FILES) {
                if !self.contains(path) {
                    self.0.extend(name(path));
                }
            }
        }
        self.0.drain(..self.0.len().saturating_sub(MAX_FILES * size_of::<Name>()));
    }
}

fn name(path: &str) -> Name {
    (digest(path.as_bytes()) as u32).to_le_bytes()
}
