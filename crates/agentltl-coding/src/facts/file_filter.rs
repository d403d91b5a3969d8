//! The files of a working tree that `since: changes` looks at.

use cli_to_tools::{Glob, TextPath};
use serde::{Deserialize, Serialize};

/// Some files of a working tree. The default is all of them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FileFilter {
    pub(crate) only: Vec<Glob>,
    pub(crate) except: Vec<Glob>,
}

impl FileFilter {
    /// The globs of the files that it looks at; none for all.
    pub fn globs(&self) -> impl Iterator<Item = &str> {
        self.only.iter().map(Glob::as_str)
    }

    /// `path` is relative to the top of the tree.
    pub(crate) fn includes(&self, path: &str) -> bool {
        let fits = |glob: &Glob| {
            let text = glob.as_str();
            glob.matches(path)
                || !text.is_empty() && TextPath::new(path).is_inside(text)
                || text.strip_prefix("**/").is_some_and(|rest| Glob::borrowed(rest).matches(path))
                || !text.contains('/') && glob.matches(TextPath::new(path).file_name())
        };
        (self.only.is_empty() || self.only.iter().any(fits)) && !self.except.iter().any(fits)
    }
}
