//! The content of a working tree: tracked files, and untracked ones that git does not ignore.
//!
//! Files are hashed from their own bytes, since git's ids depend on line-ending filters. A cache of
//! sizes and times spares reading them again, and a log of changes lets a refusal name them.

use std::collections::BTreeMap;
use std::fs::{File, Metadata};
use std::io::Read;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::UNIX_EPOCH;

use agentltl_core::Stamp;
use camino::Utf8Path;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{Xxh3, xxh3_64, xxh3_64_with_seed};

use crate::digest::name_of;
use crate::rules::rule::Files;
use crate::store::{now, read_sealed, write_sealed};

/// Files larger than this count by size and time alone.
const MAX_HASHED: u64 = 64 << 20;

/// A file that changed this recently, in milliseconds, may change again within the same tick.
const RACY: u64 = 2000;

/// How many changes are remembered by name.
const MAX_LOG: usize = 2000;

/// Below this many files a second thread costs more than it saves.
const BATCH: usize = 512;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Fingerprint {
    /// The paths in order, each ended by a zero byte.
    paths: String,
    /// For each path, a digest of its metadata (zero if not to be trusted) and one of its content.
    files: Vec<[u8; 16]>,
    log: Vec<Change>,
    /// When the latest change was noticed, in microseconds, and always rising.
    serial: u64,
}

#[derive(Serialize, Deserialize)]
struct Change {
    serial: u64,
    path: String,
    /// The digest of the content before; zero for no file.
    was: u64,
    time: u64,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Digests {
    metadata: u64,
    content: u64,
}

impl From<[u8; 16]> for Digests {
    fn from(bytes: [u8; 16]) -> Self {
        let both = u128::from_le_bytes(bytes);
        Self { metadata: (both >> 64) as u64, content: both as u64 }
    }
}

impl From<Digests> for [u8; 16] {
    fn from(digests: Digests) -> Self {
        (u128::from(digests.metadata) << 64 | u128::from(digests.content)).to_le_bytes()
    }
}

impl Fingerprint {
    pub fn take(root: &Utf8Path, cache: &Utf8Path) -> Result<Self, String> {
        let file = cache.join(name_of(root.as_str().as_bytes()));
        let started = now();
        // The known files are looked at while git lists the tree.
        let (listing, old, current) = std::thread::scope(|scope| {
            let listing = scope.spawn(|| list(root, 0));
            let old: Self =
                read_sealed(&file).and_then(|b| postcard::from_bytes(&b).ok()).unwrap_or_default();
            let current = examine_all(root, &old.entries().collect::<Vec<_>>(), started);
            (listing.join(), old, current)
        });
        let listing = listing.map_err(|_| "listing the files failed")??;
        let mut paths: Vec<&str> = listing.split_terminator('\0').collect();
        paths.sort();
        paths.dedup();
        let same_paths = paths.iter().copied().eq(old.entries().map(|(path, _)| path));
        if same_paths && old.entries().map(|(_, digests)| digests).eq(current.iter().copied()) {
            return Ok(old);
        }
        let mut files: BTreeMap<&str, Digests> =
            old.entries().map(|(path, _)| path).zip(current).collect();
        if !same_paths {
            files.retain(|path, _| paths.binary_search(path).is_ok());
            let unseen = paths.iter().filter(|path| !files.contains_key(**path));
            let unseen: Vec<_> = unseen.map(|path| (*path, Digests::default())).collect();
            files.extend(
                unseen.iter().map(|(path, _)| *path).zip(examine_all(root, &unseen, started)),
            );
        }
        let mut new = Self {
            paths: files.keys().flat_map(|path| [*path, "\0"]).collect(),
            files: files.values().map(|digests| (*digests).into()).collect(),
            log: Vec::new(),
            serial: (old.serial + 1).max(started * 1000),
        };
        let changes = old.changes_to(&files, root, new.serial);
        new.log = old.log.into_iter().chain(changes).collect();
        new.log.drain(..new.log.len().saturating_sub(MAX_LOG));
        // Without the cache the answer is the same, only slower.
        let _ = postcard::to_stdvec(&new).map(|bytes| write_sealed(&file, bytes));
        Ok(new)
    }

    fn entries(&self) -> impl Iterator<Item = (&str, Digests)> {
        self.paths.split_terminator('\0').zip(self.files.iter().map(|bytes| Digests::from(*bytes)))
    }

    fn changes_to(
        &self,
        files: &BTreeMap<&str, Digests>,
        root: &Utf8Path,
        serial: u64,
    ) -> Vec<Change> {
        if self.serial == 0 {
            return Vec::new();
        }
        let old: Vec<(&str, Digests)> = self.entries().collect();
        let is_new = |path: &&&str| old.binary_search_by_key(*path, |(path, _)| path).is_err();
        let added = files.keys().filter(is_new).map(|path| (*path, 0));
        let before = old.iter().map(|(path, digests)| (*path, digests.content)).chain(added);
        let differs =
            |(path, was): &(&str, u64)| files.get(path).map_or(0, |now| now.content) != *was;
        let change = |(path, was): (&str, u64)| {
            let time = root.join(path).symlink_metadata().map_or_else(|_| now(), |m| modified(&m));
            Change { serial, path: path.to_owned(), was, time }
        };
        before.filter(differs).take(MAX_LOG).map(change).collect()
    }

    pub fn stamp(&self, files: &Files) -> Stamp {
        let all = *files == Files::default();
        let present =
            self.entries().filter(|(path, d)| d.content != 0 && (all || files.include(path)));
        let each =
            present.map(|(path, digests)| xxh3_64_with_seed(path.as_bytes(), digests.content));
        Stamp { digest: each.fold(1, u64::wrapping_add), serial: self.serial }
    }

    pub fn holds(&self, files: &Files, folder: &Utf8Path) -> bool {
        let inside = |path: &str| {
            path.starts_with(folder.as_str()) && Utf8Path::new(path).starts_with(folder)
        };
        self.entries()
            .any(|(path, digests)| digests.content != 0 && inside(path) && files.include(path))
    }

    pub fn changed(&self, files: &Files, since: Stamp) -> Vec<(String, u64)> {
        let mut first_seen: BTreeMap<&str, (u64, u64)> = BTreeMap::new();
        for change in self.log.iter().filter(|c| c.serial > since.serial && files.include(&c.path))
        {
            first_seen.entry(&change.path).or_insert((change.was, 0)).1 = change.time;
        }
        let now: BTreeMap<_, _> =
            self.entries().filter(|(path, _)| first_seen.contains_key(path)).collect();
        first_seen.retain(|path, (was, _)| now.get(path).map_or(0, |now| now.content) != *was);
        first_seen.into_iter().map(|(path, (_, time))| (path.to_owned(), time)).collect()
    }
}

/// The paths of a tree and of its submodules, each ended by a zero byte.
fn list(root: &Utf8Path, depth: usize) -> Result<String, String> {
    let listed =
        super::run(root, &["ls-files", "-z", "--cached", "--others", "--exclude-standard"], &[])?;
    let mut paths = String::from_utf8(listed)
        .unwrap_or_else(|odd| String::from_utf8_lossy(odd.as_bytes()).into_owned());
    let modules = cli_to_tools::Host::read(&cli_to_tools::System, &root.join(".gitmodules"))
        .unwrap_or_default();
    let modules = modules
        .lines()
        .filter_map(|line| line.trim().strip_prefix("path")?.trim().strip_prefix('='));
    for module in modules
        .map(str::trim)
        .filter(|m| depth < 4 && !m.contains("..") && root.join(m).join(".git").exists())
    {
        let inner = list(&root.join(module), depth + 1).unwrap_or_default();
        paths.extend(inner.split_terminator('\0').flat_map(|path| [module, "/", path, "\0"]));
    }
    Ok(paths)
}

fn examine_all(root: &Utf8Path, files: &[(&str, Digests)], now: u64) -> Vec<Digests> {
    let next = AtomicUsize::new(0);
    let work = || {
        let batches = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        let batches = batches.map_while(|index| Some((index, files.chunks(BATCH).nth(index)?)));
        let examine_batch = |batch: &[(&str, Digests)]| -> Vec<Digests> {
            batch.iter().map(|(path, known)| examine(&root.join(path), *known, now)).collect()
        };
        batches.map(|(index, batch)| (index, examine_batch(batch))).collect::<Vec<_>>()
    };
    let cores = || std::thread::available_parallelism().map_or(1, usize::from).min(8);
    let helpers = if files.len() > BATCH { cores() - 1 } else { 0 };
    let mut batches = std::thread::scope(|scope| {
        let helpers: Vec<_> = (0..helpers).map(|_| scope.spawn(work)).collect();
        let own = work();
        let theirs =
            helpers.into_iter().map(|h| h.join().unwrap_or_else(|p| std::panic::resume_unwind(p)));
        theirs.flatten().chain(own).collect::<Vec<_>>()
    });
    batches.sort_unstable_by_key(|(index, _)| *index);
    batches.into_iter().flat_map(|(_, digests)| digests).collect()
}

fn examine(path: &Utf8Path, known: Digests, now: u64) -> Digests {
    // A folder here is a repository of its own.
    let Some(meta) = path.symlink_metadata().ok().filter(|meta| !meta.is_dir()) else {
        return Digests::default();
    };
    let (metadata, touched, executable) = describe(&meta);
    if metadata == known.metadata {
        return known;
    }
    let content = if meta.is_symlink() {
        std::fs::read_link(path).ok().map(|to| !xxh3_64(to.as_os_str().as_encoded_bytes()))
    } else {
        (meta.is_file() && meta.len() <= MAX_HASHED).then(|| hash_file(path).ok()).flatten()
    };
    let content = content.map_or(metadata, |digest| digest ^ u64::from(executable) << 1) | 1;
    Digests { metadata: if now.abs_diff(touched) < RACY { 0 } else { metadata }, content }
}

fn hash_file(path: &Utf8Path) -> std::io::Result<u64> {
    let (mut file, mut hasher, mut buffer) = (File::open(path)?, Xxh3::new(), [0; 16 << 10]);
    loop {
        match file.read(&mut buffer)? {
            0 => return Ok(hasher.digest()),
            length => hasher.update(&buffer[..length]),
        }
    }
}

fn modified(meta: &Metadata) -> u64 {
    let since_epoch = meta.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
    since_epoch.map_or(0, |time| time.as_millis() as u64)
}

/// A digest of what changes with a file, when it last did, and whether it is executable.
#[cfg(unix)]
fn describe(meta: &Metadata) -> (u64, u64, bool) {
    use std::os::unix::fs::MetadataExt;
    let times =
        [meta.mtime(), meta.mtime_nsec(), meta.ctime(), meta.ctime_nsec()].map(|t| t as u64);
    let fields = [times, [meta.len(), meta.ino(), meta.mode().into(), 0]];
    let digest =
        xxh3_64(fields.map(|group| group.map(u64::to_le_bytes)).as_flattened().as_flattened());
    (digest | 1, times[2].saturating_mul(1000) + times[3] / 1_000_000, meta.mode() & 0o100 != 0)
}

#[cfg(not(unix))]
fn describe(meta: &Metadata) -> (u64, u64, bool) {
    let digest = xxh3_64([meta.len(), modified(meta)].map(u64::to_le_bytes).as_flattened());
    (digest | 1, modified(meta), false)
}
