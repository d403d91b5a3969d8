//! The files of a working tree that `since: changes` looks at.

use cli_to_tools::Glob;
use serde::{Deserialize, Serialize};

/// Some files of a working tree. The default is all of them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FileFilter {
    pub(crate) only: Vec<Glob>,
    pub(crate) except: Vec<Glob>,
}

impl FileFilter {
    /// `path` is relative to the top of the tree.
    pub(crate) fn includes(&self, path: &str) -> bool {
        let fits = |glob: &Glob| {
            let text = glob.as_str();
            let is_inside = path.strip_prefix(text).is_some_and(|rest| rest.starts_with('/'));
            let name = path.rsplit('/').next().unwrap_or(path);
            is_inside
                || glob.matches(path)
                || text.strip_prefix("**/").is_some_and(|rest| Glob::borrowed(rest).matches(path))
                || !text.contains('/') && glob.matches(name)
        };
        (self.only.is_empty() || self.only.iter().any(fits)) && !self.except.iter().any(fits)
    }
}
