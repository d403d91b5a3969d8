//! Where a line runs, and how a word becomes a path there.

use camino::{Utf8Path, Utf8PathBuf};

use crate::repository::Repository;
use crate::{Access, Effect, Host, Value, ValueKind};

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
        named(normalise(joined.as_str()), [text, self.host.resolve(&joined).as_str()])
    }

    /// The effect of a native tool on the path `text`.
    pub fn effect(&self, access: Access, text: &str) -> Effect {
        let joined = self.join(text);
        let real = touched(access, &joined, |path| self.host.resolve(path));
        Effect::new(access, named(real.into_string(), [&normalise(joined.as_str()), text]))
    }

    /// The branch that is checked out here.
    pub fn branch(&self) -> Option<String> {
        Repository::find(self.host, self.cwd)?.branch(self.host)
    }

    fn join(&self, text: &str) -> Utf8PathBuf {
        match (text.strip_prefix('~'), self.home) {
            (Some(rest), Some(home)) if rest.is_empty() || rest.starts_with('/') => {
                format!("{home}{rest}").into()
            }
            _ => self.cwd.join(text),
        }
    }
}

impl Effect {
    pub(crate) fn new(access: Access, path: Value) -> Self {
        Self { access, path, recursive: false, guessed: false, like: None, content: None }
    }
}

/// The file that an access reaches: deleting a link leaves its target alone.
pub(crate) fn touched(
    access: Access,
    path: &Utf8Path,
    mut resolve: impl FnMut(&Utf8Path) -> Utf8PathBuf,
) -> Utf8PathBuf {
    match (access, path.parent(), path.file_name()) {
        (Access::Delete, Some(folder), Some(name)) if path.as_str().ends_with(name) => {
            resolve(folder).join(name)
        }
        _ => resolve(path),
    }
}

/// A known path with its other names.
pub(crate) fn named<const N: usize>(text: String, others: [&str; N]) -> Value {
    let mut value = Value::known(text, ValueKind::Path);
    others.into_iter().for_each(|name| value.alias(name));
    value
}

impl Value {
    pub(crate) fn alias(&mut self, name: &str) {
        if name != self.text && !self.aliases.iter().any(|alias| alias == name) {
            self.aliases.push(name.to_owned());
        }
    }
}

/// Removes `.`, `..` and spare slashes, by the text alone.
pub(crate) fn normalise(path: &str) -> String {
    let mut clean = String::with_capacity(path.len());
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." => clean.truncate(clean.rfind('/').unwrap_or(0)),
            _ => {
                if !clean.is_empty() || path.starts_with('/') {
                    clean.push('/');
                }
                clean.push_str(part);
            }
        }
    }
    if clean.is_empty() {
        clean.push(if path.starts_with('/') { '/' } else { '.' });
    }
    clean
}

/// The last part of a path.
pub(crate) fn base_name(path: &str) -> &str {
    path.trim_end_matches('/').rsplit('/').next().unwrap_or(path)
}
