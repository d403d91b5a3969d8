//! Writing a file that is someone else's.
//!
//! It is replaced in one step, since a running agent may read it at any time. All else about it
//! stays: its links, since dotfiles are often kept in a repository, its owner and its permissions.

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::Path;

use camino::{Utf8Path, Utf8PathBuf};
use tempfile::NamedTempFile;

/// Gives a file this text, and creates it and its folders if need be. One that is read-only stays.
pub fn replace_file(path: &Utf8Path, text: &str) -> io::Result<()> {
    let target = behind_links(path);
    fs::create_dir_all(target.parent().unwrap_or(&target))?;
    let Ok(old) = target.metadata() else { return fs::write(target, text) };
    if old.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    if has_other_names(&old) {
        return fs::write(target, text);
    }
    let inherit = |new: &NamedTempFile| {
        keep_owner(new.as_file(), &old);
        fs::set_permissions(new.path(), old.permissions())
    };
    match swap_in(&target, text.as_bytes(), inherit) {
        // A file that is mounted by itself, as into a container, can only be written in place.
        Err(error) if error.kind() == io::ErrorKind::ResourceBusy => fs::write(target, text),
        swapped => swapped,
    }
}

pub(crate) fn remove_file(path: &Utf8Path) -> io::Result<()> {
    fs::remove_file(behind_links(path))
}

pub(crate) fn is_read_only(path: &Utf8Path) -> bool {
    path.metadata().is_ok_and(|metadata| metadata.permissions().readonly())
}

/// Writes a file with this `mode`, in folders that all can enter, whatever the umask. An agent
/// passes over managed settings that its user cannot read, or that a group can write.
pub(crate) fn write_for_all(path: &Utf8Path, bytes: &[u8], mode: u32) -> io::Result<()> {
    let missing = Vec::from_iter(path.ancestors().skip(1).take_while(|folder| !folder.exists()));
    for folder in missing.into_iter().rev() {
        fs::create_dir(folder)?;
        set_mode(folder.as_ref(), 0o755)?;
    }
    swap_in(path, bytes, |new| set_mode(new.path(), mode))
}

/// The file that a path leads to, though that may not exist yet.
fn behind_links(path: &Utf8Path) -> Utf8PathBuf {
    let dangling = |_| path.read_link_utf8().map(|target| path.with_file_name("").join(target));
    path.canonicalize_utf8().or_else(dangling).unwrap_or_else(|_| path.into())
}

fn swap_in(
    path: &Utf8Path,
    bytes: &[u8],
    permit: impl FnOnce(&NamedTempFile) -> io::Result<()>,
) -> io::Result<()> {
    let mut draft = NamedTempFile::new_in(path.parent().unwrap_or(path))?;
    draft.write_all(bytes)?;
    permit(&draft)?;
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|failed| failed.error)
}

#[cfg(unix)]
fn has_other_names(file: &Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(file) > 1
}

/// A private file that root has rewritten must still be its user's.
#[cfg(unix)]
fn keep_owner(new: &File, old: &Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    let _only_root_can_give_it_away = fchown(new, Some(old.uid()), Some(old.gid()));
}

#[cfg(unix)]
fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(mode))
}

#[cfg(not(unix))]
fn has_other_names(_file: &Metadata) -> bool {
    false
}

#[cfg(not(unix))]
fn keep_owner(_new: &File, _old: &Metadata) {}

/// Elsewhere a file inherits its folder's permissions.
#[cfg(not(unix))]
fn set_mode(_path: &Path, _mode: u32) -> io::Result<()> {
    Ok(())
}
