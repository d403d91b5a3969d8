//! Which tests a run covers, so that a small pass is not taken to make up for a wide failure.

use camino::Utf8PathBuf;
use serde::{Deserialize, Serialize};

use crate::path::TextPath;

/// The tests that one run of a runner picks. It is stored in journals.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(default)]
pub struct Selection {
    /// The runner or task, with the options that give it another suite, such as a configuration
    /// file. Different ones never cover each other.
    pub runner: String,
    /// The folder whose tests it finds.
    pub folder: Utf8PathBuf,
    /// The files, folders, packages or tests that it names; none for all. Paths are absolute.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub names: Vec<String>,
    /// What it runs without naming it, where that is less than all in `folder`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub implied: Vec<String>,
    /// The paths or packages that it leaves out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub excluded: Vec<String>,
    /// What narrows it further, such as a pattern for the names of tests. Each narrows the others.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub filters: Vec<String>,
    /// What adds tests that a plain run leaves out, such as a build tag. One that ends in `*`
    /// stands for all that start like it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub additions: Vec<String>,
    /// The filters whose tests it never runs, although others of its family do.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub lacks: Vec<String>,
}

impl Selection {
    /// Whether it names no file, package or test.
    pub fn is_whole(&self) -> bool {
        self.names.is_empty() && self.filters.is_empty() && self.excluded.is_empty()
    }

    /// Whether it runs every test that `other` runs.
    pub fn includes(&self, other: &Selection) -> bool {
        self.runner == other.runner
            && self.filters.iter().all(|filter| other.filters.contains(filter))
            && !self.lacks.iter().any(|filter| other.filters.contains(filter))
            && other.additions.iter().all(|addition| self.adds(addition))
            && self.excluded.iter().all(|name| other.avoids(name))
            && other.targets().iter().all(|target| self.reaches(target, other))
    }

    fn adds(&self, addition: &str) -> bool {
        self.additions.iter().any(|own| {
            own == addition || own.strip_suffix('*').is_some_and(|it| addition.starts_with(it))
        })
    }

    /// Where its tests are: paths, and names that have a meaning in `folder`.
    fn targets(&self) -> Vec<&str> {
        let named = if self.names.is_empty() { &self.implied } else { &self.names };
        if named.is_empty() {
            return vec![self.folder.as_str()];
        }
        named.iter().map(String::as_str).collect()
    }

    /// Whether one of its targets holds this target of `other`.
    fn reaches(&self, target: &str, other: &Selection) -> bool {
        self.targets().into_iter().any(|own| match (is_path(own), is_path(target)) {
            (true, true) => holds(own, target),
            (true, false) => holds(own, other.folder.as_str()),
            (false, _) => self.folder == other.folder && (own == self.folder || holds(own, target)),
        })
    }

    /// Whether it runs no test of this path or package.
    fn avoids(&self, name: &str) -> bool {
        let is_apart = |own: &&str| {
            is_path(own) == is_path(name)
                && !(own.to_string() + name).contains(['*', '?', '$'])
                && !holds(own, name)
                && !holds(name, own)
        };
        self.excluded.iter().any(|own| holds(own, name)) || self.targets().iter().all(is_apart)
    }
}

fn is_path(name: &str) -> bool {
    TextPath::new(name).is_absolute()
}

/// A folder holds its files, a file its tests (`a.py::t`, `a.rb:12`), and a test its cases (`t[1]`).
fn holds(outer: &str, inner: &str) -> bool {
    let goes_on = |rest: &str| rest.is_empty() || is_path(outer) && rest.starts_with([':', '[']);
    inner.strip_prefix(outer).is_some_and(goes_on)
        || is_path(outer) && TextPath::new(inner).is_inside(outer)
}
