//! Which tests a run covers, so that a small pass is not taken to make up for a wide failure.

use camino::Utf8PathBuf;
use serde::{Deserialize, Serialize};

use crate::path::TextPath;

/// The tests that one run of a runner picks. It is stored in journals.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(default)]
pub struct Selection {
    /// The runner or task. Different ones never cover each other.
    pub runner: String,
    /// The folder whose tests it finds.
    pub folder: Utf8PathBuf,
    /// The files, folders, packages or tests that it names; none for all.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub names: Vec<String>,
    /// What narrows it further, such as a pattern for the names of tests.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub filters: Vec<String>,
}

impl Selection {
    /// Whether it names no file, package or test.
    pub fn is_whole(&self) -> bool {
        self.names.is_empty() && self.filters.is_empty()
    }

    /// Whether it runs every test that `other` runs.
    pub fn includes(&self, other: &Selection) -> bool {
        let covers_all = self.is_whole() && TextPath::new(&other.folder).is_inside(&self.folder);
        self == other || self.runner == other.runner && covers_all
    }
}
