//! The content of a working tree: a digest of each file, and a log of the latest changes, by which
//! a refusal can name them.

use std::collections::BTreeMap;

use agentltl_core::Stamp;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::file_filter::FileFilter;

/// A tree has tens of thousands of files, so they are kept in two flat lists that load at once.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Fingerprint {
    /// The paths in order, each ended by a zero byte.
    paths: String,
    digests: Vec<[u8; 16]>,
    pub log: Vec<Change>,
    /// When the latest change was noticed, in microseconds, and always rising. It is zero until
    /// the whole tree has been read once.
    pub serial: u64,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Change {
    pub serial: u64,
    pub path: String,
    /// The digest of the content before; zero for no file.
    pub was: u64,
    pub time: u64,
}

pub(crate) struct ChangedFile<'a> {
    pub path: &'a str,
    /// When it last changed.
    pub time: u64,
    pub is_new: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct FileDigests {
    /// Of the size and times that went with the content; zero if the file must be read again.
    pub metadata: u64,
    /// Zero for no file.
    pub content: u64,
}

impl Fingerprint {
    /// `files` must be sorted by path.
    pub fn of(files: &[(&str, FileDigests)], log: Vec<Change>, serial: u64) -> Self {
        let pack = |(_, file): &(&str, FileDigests)| {
            (u128::from(file.metadata) << 64 | u128::from(file.content)).to_le_bytes()
        };
        let paths = files.iter().flat_map(|(path, _)| [*path, "\0"]).collect();
        Self { paths, digests: files.iter().map(pack).collect(), log, serial }
    }

    pub fn files(&self) -> impl Iterator<Item = (&str, FileDigests)> {
        let unpack = |bytes: &[u8; 16]| {
            let both = u128::from_le_bytes(*bytes);
            FileDigests { metadata: (both >> 64) as u64, content: both as u64 }
        };
        self.paths.split_terminator('\0').zip(self.digests.iter().map(unpack))
    }

    fn present(&self, filter: &FileFilter) -> impl Iterator<Item = (&str, u64)> {
        let files = self.files().map(|(path, file)| (path, file.content));
        files.filter(|(path, content)| *content != 0 && filter.includes(path))
    }

    /// One digest for the content of some of the files.
    pub fn stamp(&self, filter: &FileFilter) -> Stamp {
        Stamp { digest: digest_of(self.present(filter)), serial: self.serial }
    }

    /// The digest that the stamp would have if some files had other content, or with zero, none.
    pub fn digest_with(&self, filter: &FileFilter, others: &[(String, u64)]) -> u64 {
        let others: BTreeMap<&str, u64> =
            others.iter().map(|(path, content)| (&**path, *content)).collect();
        let kept = self.present(filter).filter(|(path, _)| !others.contains_key(path));
        let replaced =
            others.iter().filter(|(path, content)| **content != 0 && filter.includes(path));
        digest_of(kept.chain(replaced.map(|(path, content)| (*path, *content))))
    }

    /// The paths of some of the files, in order.
    pub fn paths(&self, filter: &FileFilter) -> Vec<&str> {
        self.present(filter).map(|(path, _)| path).collect()
    }

    /// The files that differ from what they were at `since`.
    pub fn changed(&self, filter: &FileFilter, since: Stamp) -> Vec<ChangedFile<'_>> {
        let later = self.log.iter().filter(|change| change.serial > since.serial);
        // For each path, the content before its first change and the time of its last.
        let mut changes: BTreeMap<&str, (u64, u64)> = BTreeMap::new();
        for change in later.filter(|change| filter.includes(&change.path)) {
            changes.entry(&change.path).or_insert((change.was, 0)).1 = change.time;
        }
        let now: BTreeMap<_, _> =
            self.files().filter(|(path, _)| changes.contains_key(path)).collect();
        changes.retain(|path, (was, _)| now.get(path).map_or(0, |now| now.content) != *was);
        changes
            .into_iter()
            .map(|(path, (was, time))| ChangedFile { path, time, is_new: was == 0 })
            .collect()
    }
}

/// A sum, so that the order of the files does not matter.
fn digest_of<'a>(files: impl Iterator<Item = (&'a str, u64)>) -> u64 {
    files
        .map(|(path, content)| xxh3_64_with_seed(path.as_bytes(), content))
        .fold(1, u64::wrapping_add)
}
