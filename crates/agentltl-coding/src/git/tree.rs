//! Takes the fingerprint of a working tree: tracked files, and untracked ones that git does not
//! ignore.
//!
//! Files are hashed from their own bytes, since git's ids depend on line-ending filters. The last
//! fingerprint spares reading those whose size and times are the same, and so does one that the
//! deadline has cut short.

use std::collections::BTreeMap;

use camino::Utf8Path;
use cli_to_tools::{Host, System};

use super::hashing::{examine_all, modified};
use super::process::{Failure, Git};
use crate::cache;
use crate::clock::now;
use crate::digest::name_of;
use crate::facts::{Change, FileDigests, Fingerprint};

/// How many changes are remembered by name.
const MAX_LOG: usize = 2000;

/// How deep submodules may nest.
const MAX_DEPTH: usize = 4;

const LIST: [&str; 5] = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];

type Files<'a> = Vec<(&'a str, FileDigests)>;

pub(super) fn fingerprint(git: Git, folder: Option<&Utf8Path>) -> Result<Fingerprint, Failure> {
    let file = folder.map(|folder| folder.join(name_of(git.root.as_str().as_bytes())));
    let started = now();
    // The known files are looked at while git lists the tree.
    let listing = git.start(&LIST, String::new())?;
    let saved = file.as_deref().and_then(cache::read);
    let mut old: Fingerprint =
        saved.and_then(|bytes| postcard::from_bytes(&bytes).ok()).unwrap_or_default();
    let mut log = std::mem::take(&mut old.log);
    let before: Files = old.files().collect();
    let mut files = before.clone();
    let mut is_complete = examine_all(git.root, &mut files, git.deadline);

    let listing = with_submodules(git, listing.output()?, 0)?;
    let mut paths: Vec<&str> = listing.split_terminator('\0').collect();
    paths.sort();
    paths.dedup();
    if !paths.iter().eq(files.iter().map(|(path, _)| path)) {
        let is_known = |path: &&str| before.binary_search_by_key(path, |(own, _)| own).is_ok();
        let unseen = paths.iter().copied().filter(|path| !is_known(path));
        let mut unseen: Files = unseen.map(|path| (path, FileDigests::default())).collect();
        is_complete &= examine_all(git.root, &mut unseen, git.deadline);
        files.retain(|(path, _)| paths.binary_search(path).is_ok());
        files.append(&mut unseen);
        files.sort_by_key(|(path, _)| *path);
    }
    if is_complete && old.serial > 0 && files == before {
        old.log = log;
        return Ok(old);
    }

    let has_baseline = old.serial > 0;
    let serial = if has_baseline || is_complete { (old.serial + 1).max(started * 1000) } else { 0 };
    if has_baseline {
        log.extend(changes(git.root, &before, &files, serial));
        log.drain(..log.len().saturating_sub(MAX_LOG));
    }
    let new = Fingerprint::of(&files, log, serial);
    if let Some((file, bytes)) = file.zip(postcard::to_stdvec(&new).ok()) {
        cache::write(&file, bytes);
    }
    if is_complete { Ok(new) } else { Err(Failure::Unfinished) }
}

fn changes(root: &Utf8Path, before: &Files, after: &Files, serial: u64) -> Vec<Change> {
    let content_in = |files: &Files, path: &str| {
        let place = files.binary_search_by_key(&path, |(own, _)| own);
        place.map_or(0, |place| files[place].1.content)
    };
    let mut differing = BTreeMap::new();
    for (files, others) in [(before, after), (after, before)] {
        let differs = files.iter().filter(|(path, file)| file.content != content_in(others, path));
        differing.extend(differs.take(MAX_LOG).map(|(path, _)| (*path, content_in(before, path))));
    }
    let change = |(path, was): (&str, u64)| {
        let time = root.join(path).symlink_metadata().map_or_else(|_| now(), |m| modified(&m));
        Change { serial, path: path.to_owned(), was, time }
    };
    differing.into_iter().map(change).collect()
}

/// The paths that git has listed and those in its submodules, each ended by a zero byte.
fn with_submodules(git: Git, listed: Vec<u8>, depth: usize) -> Result<String, Failure> {
    let mut paths = String::from_utf8(listed)
        .unwrap_or_else(|odd| String::from_utf8_lossy(odd.as_bytes()).into_owned());
    let declared = System.read(&git.root.join(".gitmodules")).unwrap_or_default();
    let modules = (declared.lines())
        .filter_map(|line| line.trim().strip_prefix("path")?.trim().strip_prefix('='))
        .map(str::trim)
        .filter(|module| depth < MAX_DEPTH && !module.contains(".."));
    for module in modules.filter(|module| git.root.join(module).join(".git").exists()) {
        let git = Git { root: &git.root.join(module), ..git };
        let inner = match git.output(&LIST) {
            Ok(listed) => with_submodules(git, listed, depth + 1)?,
            Err(Failure::Refused(_)) => continue,
            Err(failure) => return Err(failure),
        };
        paths.extend(inner.split_terminator('\0').flat_map(|path| [module, "/", path, "\0"]));
    }
    Ok(paths)
}
