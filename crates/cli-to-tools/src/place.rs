//! Where a line runs, and how a word becomes a path there.

use camino::{Utf8Path, Utf8PathBuf};

use crate::host::{Host, as_stored};
use crate::model::{Access, Effect, Value};
use crate::path::TextPath;
use crate::repository::Repository;

/// Where a line starts to run.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    /// The absolute working directory.
    pub cwd: &'a Utf8Path,
    /// The user's home folder.
    pub home: Option<&'a Utf8Path>,
    /// The machine.
    pub host: &'a dyn Host,
}

impl Place<'_> {
    /// The path that a native tool means by `text`. As written and resolved, it is an alias.
    pub fn path(&self, text: &str) -> Value {
        let joined = self.join(text);
        let real = self.host.resolve(joined.as_ref());
        let plain = as_stored(self.host, TextPath::new(&joined).normalise(), self.cwd);
        Value::path(plain, [text, real.as_str()])
    }

    /// The effect of a native tool on the path `text`.
    pub fn effect(&self, access: Access, text: &str) -> Effect {
        let joined = self.join(text);
        let real = touched(access, &joined, |path| self.host.resolve(path.into()));
        let real = as_stored(self.host, real, self.cwd);
        Effect::new(access, Value::path(real, [&TextPath::new(&joined).normalise(), text]))
    }

    /// The branch that is checked out here.
    pub fn branch(&self) -> Option<String> {
        Repository::find(self.host, self.cwd)?.branch(self.host)
    }

    fn join(&self, text: &str) -> String {
        let at_home = self.home.and_then(|home| TextPath::new(text).expand_home(home.as_str()));
        at_home.unwrap_or_else(|| TextPath::new(self.cwd).join(text))
    }
}

/// The file that an access reaches. Deleting a link leaves its target alone, unless it is written
/// as a folder.
pub(crate) fn touched(access: Access, path: &str, resolve: impl Fn(&str) -> Utf8PathBuf) -> String {
    let whole = TextPath::new(path);
    let is_entry = !whole.ends_with_separator() && !matches!(whole.file_name(), "." | "..");
    match whole.parent() {
        Some(folder) if access == Access::Delete && is_entry => {
            TextPath::new(&resolve(folder.as_str())).join(whole.file_name())
        }
        _ => resolve(path).into(),
    }
}
