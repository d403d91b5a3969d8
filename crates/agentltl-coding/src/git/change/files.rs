//! Reads the files of a working tree, within a budget, and not those that cannot have changed.

use std::collections::BTreeSet;
use std::fs::{File, Metadata};
use std::io::Read;
use std::path::Path;

use camino::Utf8PathBuf;
use serde::{Deserialize, Serialize};

use crate::clock::now;
use crate::facts::{Body, Detail, MAX_READ, SNIFFED, Version, is_binary};
use crate::git::hashing::{RACY, describe, modified};
use crate::git::names::{decode, on_disk};
use crate::git::process::{Git, GitError};
use crate::secrets::Masker;

/// How many bytes of files one look reads. Past that each counts as too large.
pub(super) const BUDGET: u64 = 256 << 20;

/// A folder outside git with more names than this is not watched.
const MAX_WALKED: usize = 20_000;

/// What stands in for ignore rules outside git.
#[rustfmt::skip]
const GENERATED: [&str; 13] = [
    ".git", ".hg", ".jj", ".svn", "node_modules", "target", "build", "dist", ".venv", "venv",
    ".tox", "__pycache__", ".cache",
];

/// A file at the first sight.
#[derive(Serialize, Deserialize)]
pub(super) struct Seen {
    /// A digest of its size and times; zero if they may not show the next change.
    stamp: u64,
    pub version: Version,
}

pub(super) struct Reader<'a> {
    git: Git<'a>,
    masker: &'a Masker,
    left: u64,
}

impl<'a> Reader<'a> {
    pub fn new(git: Git<'a>, masker: &'a Masker) -> Self {
        Self { git, masker, left: BUDGET }
    }

    pub fn is_newer(&self, path: &str, time: u64) -> bool {
        self.metadata(path).is_some_and(|meta| modified(&meta) > time)
    }

    /// Once time is up, a file is known by its size and times alone.
    pub fn remember(&mut self, path: &str) -> Seen {
        let Some(meta) = self.metadata(path) else {
            return Seen { stamp: 0, version: Version::default() };
        };
        let (stamp, touched, _) = describe(&meta);
        if self.git.deadline.has_passed() || meta.len() > self.left {
            return Seen { stamp, version: Version::unknown(&stamp.to_string()) };
        }
        let version = self.content(path, &meta).without_text(self.masker);
        Seen { stamp: if now().abs_diff(touched) < RACY { 0 } else { stamp }, version }
    }

    pub fn read_again(
        &mut self,
        path: &str,
        seen: Option<&Seen>,
        detail: Detail,
    ) -> Result<Version, GitError> {
        if self.git.deadline.has_passed() {
            return Err(GitError::Late);
        }
        let Some(meta) = self.metadata(path) else { return Ok(Version::default()) };
        Ok(match seen.filter(|seen| seen.stamp == describe(&meta).0) {
            Some(seen) if detail < Detail::All || matches!(seen.version.body, Body::NoLines) => {
                seen.version.clone()
            }
            Some(seen) => Version { id: seen.version.id, ..self.content(path, &meta) },
            None => self.content(path, &meta),
        })
    }

    /// A folder here is a repository of its own, and opening a pipe would wait.
    fn metadata(&self, path: &str) -> Option<Metadata> {
        let meta = on_disk(self.git.root, path).symlink_metadata().ok();
        meta.filter(|meta| meta.is_file() || meta.is_symlink())
    }

    fn content(&mut self, path: &str, meta: &Metadata) -> Version {
        let file = on_disk(self.git.root, path);
        if meta.len() > MAX_READ.min(self.left) {
            return Version::huge(meta.len(), starts_binary(&file));
        }
        self.left -= meta.len();
        let bytes = match meta.is_symlink() {
            true => std::fs::read_link(file).map(|to| to.into_os_string().into_encoded_bytes()),
            false => std::fs::read(file),
        };
        match bytes {
            Ok(bytes) => Version::of_bytes(&bytes, self.masker),
            Err(_) => Version::unknown(&describe(meta).0.to_string()),
        }
    }
}

pub(super) fn starts_binary(path: &Path) -> bool {
    let mut start = Vec::new();
    let read = |file: File| file.take(SNIFFED as u64).read_to_end(&mut start);
    path.is_file() && File::open(path).and_then(read).is_ok() && is_binary(&start)
}

/// The files of a folder that is no repository; `None` if it is too large for a project.
pub(super) fn walk(git: Git, own_paths: &[Utf8PathBuf]) -> Option<BTreeSet<String>> {
    let (mut files, mut folders, mut names) = (BTreeSet::new(), vec![String::new()], 0);
    while let Some(folder) = folders.pop() {
        for entry in on_disk(git.root, &folder).read_dir().into_iter().flatten().flatten() {
            names += 1;
            if names > MAX_WALKED || git.is_home {
                return None;
            }
            let name = decode(entry.file_name().into_encoded_bytes());
            if own_paths.iter().any(|own| *own == entry.path()) {
                continue;
            }
            if !entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                files.insert(format!("{folder}{name}"));
            } else if !GENERATED.contains(&&*name) && !name.ends_with("_cache") {
                folders.push(format!("{folder}{name}/"));
            }
        }
    }
    Some(files)
}
