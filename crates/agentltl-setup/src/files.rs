//! Changes to the user's files, held back until all of them are known to be possible.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};

use camino::{Utf8Path, Utf8PathBuf};

use crate::SetupError;

const BOM: &str = "\u{feff}";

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

    pub(crate) fn get(&self, path: &Utf8Path) -> Result<Option<String>, SetupError> {
        self.pending.get(path).map_or_else(|| read(path), |text| Ok(text.clone()))
    }

    /// Writes what differs from the disk, and returns those files.
    pub(crate) fn save(&self) -> Result<Vec<Utf8PathBuf>, SetupError> {
        let mut saved = Vec::new();
        for (path, text) in &self.pending {
            if read(path)? != *text {
                let failed = |cause| SetupError::Io { action: "write", path: path.clone(), cause };
                write(path, text.as_deref()).map_err(failed)?;
                saved.push(path.clone());
            }
        }
        Ok(saved)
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

/// Replaces a file in one step, since a running agent may read it at any time. A link stays a
/// link: dotfiles are often kept in a repository.
fn write(path: &Utf8Path, text: Option<&str>) -> io::Result<()> {
    let target = path
        .canonicalize_utf8()
        .or_else(|_| path.read_link_utf8().map(|dangling| path.with_file_name("").join(dangling)));
    let target = target.unwrap_or_else(|_| path.into());
    let Some(text) = text else { return fs::remove_file(target) };
    let folder = target.parent().unwrap_or(&target);
    fs::create_dir_all(folder)?;
    let Ok(permissions) = target.metadata().map(|metadata| metadata.permissions()) else {
        return fs::write(target, text);
    };
    if permissions.readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(text.as_bytes())?;
    file.as_file().set_permissions(permissions)?;
    file.as_file().sync_all()?;
    file.persist(&target).map(drop).map_err(|failed| failed.error)
}
