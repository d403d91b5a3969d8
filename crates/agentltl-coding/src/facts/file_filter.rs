//! The files of a working tree that `since: changes` looks at.

use camino::Utf8Path;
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

    /// Makes its globs start at a folder of the tree, and leaves out all that is elsewhere.
    pub(crate) fn move_into(&mut self, folder: &Utf8Path) {
        if folder == "" {
            return;
        }
        let start = start_of(folder);
        let moved = |glob: &Glob| {
            let text = glob.as_str().trim_start_matches('/');
            let is_by_name = !glob.as_str().contains('/');
            let anywhere = text.strip_prefix("**/").or(is_by_name.then_some(text));
            let deeper = anywhere.map(|rest| format!("{start}*/{rest}"));
            let own = format!("{start}{}", anywhere.unwrap_or(text));
            [format!("{own}/*"), own].into_iter().chain(deeper).map(Glob::new)
        };
        self.except = self.except.iter().flat_map(moved).collect();
        self.only = match self.only.is_empty() {
            true => vec![Glob::new(format!("{start}*"))],
            false => self.only.iter().flat_map(moved).collect(),
        };
    }

    pub(crate) fn leave_out(&mut self, folder: &Utf8Path) {
        self.except.push(Glob::new(format!("{}*", start_of(folder))));
    }

    /// `path` is relative to the top of the tree.
    pub(crate) fn includes(&self, path: &str) -> bool {
        let name = TextPath::new(path).file_name();
        let fits = |glob: &Glob| {
            let text = glob.as_str();
            glob.matches(path)
                || !text.is_empty() && !text.contains('*') && TextPath::new(path).is_inside(text)
                || text.strip_prefix("**/").is_some_and(|rest| Glob::borrowed(rest).matches(path))
                || !text.contains('/') && glob.matches(name)
        };
        (self.only.is_empty() || self.only.iter().any(fits)) && !self.except.iter().any(fits)
    }
}

/// The start of a glob for what is in a folder, as git spells paths.
fn start_of(folder: &Utf8Path) -> String {
    folder.iter().map(|name| format!("{}/", Glob::literal(name).as_str())).collect()
}
