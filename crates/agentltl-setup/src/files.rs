//! Changes to the user's files, held back until all of them are known to be possible.

use std::collections::BTreeMap;
use std::fs;
use std::io;

use camino::{Utf8Component, Utf8Path, Utf8PathBuf};

use crate::{SetupError, replace};

pub(crate) const BOM: &str = "\u{feff}";

/// Files as they will be. `None` is a file that does not exist.
#[derive(Clone, Debug, Default)]
pub struct Files {
    pub(crate) pending: BTreeMap<Utf8PathBuf, Option<String>>,
}

impl Files {
    /// Changes a file. `change` sees it without its byte-order mark and carriage returns, which
    /// are put back afterwards, and returns the new text or what is broken.
    ///
    /// A missing file is an empty one, and one that is left empty is removed.
    pub fn edit(
        &mut self,
        path: &Utf8Path,
        change: impl FnOnce(&str) -> Result<String, String>,
    ) -> Result<(), SetupError> {
        let old = self.get(path)?;
        let before = plain(old.as_deref().unwrap_or_default());
        let after =
            change(&before).map_err(|cause| SetupError::Broken { path: path.into(), cause })?;
        let new = if after == before {
            old
        } else {
            let old = old.unwrap_or_default();
            let mark = if old.starts_with(BOM) { BOM } else { "" };
            let newline = if uses_crlf(&old) { "\r\n" } else { "\n" };
            (!after.trim().is_empty()).then(|| format!("{mark}{}", after.replace('\n', newline)))
        };
        self.pending.insert(path.into(), new);
        Ok(())
    }

    /// A file as it will be, or `None` if there will be none.
    pub fn get(&self, path: &Utf8Path) -> Result<Option<String>, SetupError> {
        self.pending.get(path).map_or_else(|| read(path), |text| Ok(text.clone()))
    }

    /// For a file that has been through [`Files::edit`].
    pub(crate) fn drop_byte_order_mark(&mut self, path: &Utf8Path) {
        if let Some(Some(text)) = self.pending.get_mut(path) {
            *text = text.trim_start_matches(BOM).into();
        }
    }

    /// Fails if a file that has to change is read-only, as those are that Nix manages.
    pub(crate) fn check_writable(&self) -> Result<(), SetupError> {
        match self.changed()?.into_iter().find(|(path, _)| replace::is_read_only(path)) {
            Some((path, _)) => Err(SetupError::ReadOnly { path: path.into() }),
            None => Ok(()),
        }
    }

    /// Writes what differs from the disk, and returns those files. With `for_all`, every user can
    /// read a new one.
    pub(crate) fn save(&self, for_all: bool) -> Result<Vec<Utf8PathBuf>, SetupError> {
        let save = |(path, text): (&Utf8Path, Option<&str>)| {
            let written = match text {
                Some(text) if for_all && !path.exists() => {
                    replace::write_for_all(path, text.as_bytes(), 0o644)
                }
                Some(text) => replace::replace_file(path, text),
                None => replace::remove_file(path),
            };
            written.map_err(|cause| SetupError::Io {
                action: "write",
                path: path.into(),
                cause,
            })?;
            Ok(path.to_owned())
        };
        self.changed()?.into_iter().map(save).collect()
    }

    fn changed(&self) -> Result<Vec<(&Utf8Path, Option<&str>)>, SetupError> {
        let mut changed = Vec::new();
        for (path, text) in &self.pending {
            if read(path)? != *text {
                changed.push((path.as_path(), text.as_deref()));
            }
        }
        Ok(changed)
    }
}

pub(crate) fn read(path: &Utf8Path) -> Result<Option<String>, SetupError> {
    let text = path.metadata().and_then(|metadata| match metadata.is_file() {
        true => fs::read_to_string(path),
        false => Err(io::Error::other("it is not a plain file")),
    });
    match text {
        Ok(text) => Ok(Some(text)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) if error.kind() == io::ErrorKind::InvalidData => {
            let cause = "it is not UTF-8 text; save it as UTF-8".into();
            Err(SetupError::Broken { path: path.into(), cause })
        }
        Err(cause) => Err(SetupError::Io { action: "read", path: path.into(), cause }),
    }
}

pub(crate) fn plain(text: &str) -> String {
    let text = text.trim_start_matches(BOM);
    if uses_crlf(text) { text.replace("\r\n", "\n") } else { text.into() }
}

fn uses_crlf(text: &str) -> bool {
    text.contains('\n') && text.matches('\n').count() == text.matches("\r\n").count()
}

/// An absolute path of the machine whose files are below `root`. An empty `root` is this machine.
pub(crate) fn under(root: &Utf8Path, path: &Utf8Path) -> Utf8PathBuf {
    let names = path.components().filter(|part| matches!(part, Utf8Component::Normal(_)));
    if root.as_str().is_empty() { path.into() } else { root.components().chain(names).collect() }
}
