//! Takes the fingerprint of a working tree: tracked files, and untracked ones that git does not
//! ignore.
//!
//! Files are hashed from their own bytes, since git's ids depend on line-ending filters. The last
//! fingerprint spares reading those whose size and times are the same, and so does one that the
//! deadline has cut short.

use std::collections::BTreeMap;

use camino::{Utf8Path, Utf8PathBuf};
use cli_to_tools::{Child, Glob, TextPath};

use super::hashing::{examine_all, modified};
use super::names::{decode, on_disk};
use super::process::{Git, GitError, Running};
use crate::cache;
use crate::clock::now;
use crate::digest::name_of;
use crate::facts::{Change, FileDigests, Fingerprint};

/// How many changes are remembered by name.
const MAX_LOG: usize = 2000;

/// How deep submodules may nest.
const MAX_DEPTH: usize = 4;

type Files<'a> = Vec<(&'a str, FileDigests)>;

pub(super) fn fingerprint(
    git: Git,
    folder: Option<&Utf8Path>,
    own_paths: &[Utf8PathBuf],
) -> Result<Fingerprint, GitError> {
    let file = folder.map(|folder| folder.child(name_of(git.root.as_str().as_bytes())));
    let started = now();
    // The known files are looked at while git lists the tree.
    let listing = start_listing(git, own_paths)?;
    let saved = file.as_deref().and_then(cache::read);
    let mut old: Fingerprint =
        saved.and_then(|bytes| postcard::from_bytes(&bytes).ok()).unwrap_or_default();
    let mut log = std::mem::take(&mut old.log);
    let before: Files = old.files().collect();
    let mut files = before.clone();
    let mut is_complete = examine_all(git.root, &mut files, git.deadline);

    let listing = decode(listing.output()?);
    if files.is_empty() {
        // Else every path would have to be tried for a submodule.
        is_complete &= take_in(git, &mut files, listing.split_terminator('\0').collect());
    }
    let inner = in_submodules(git, &listing, &|path| content_in(&files, path) != 0, 0)?;
    let paths = [&listing, &inner].into_iter().flat_map(|all| all.split_terminator('\0'));
    is_complete &= take_in(git, &mut files, paths.collect());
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
    if is_complete { Ok(new) } else { Err(GitError::Unfinished) }
}

/// Makes `files` those at `paths`, and says whether there was time to read the new ones.
fn take_in<'a>(git: Git, files: &mut Files<'a>, mut paths: Vec<&'a str>) -> bool {
    paths.sort();
    paths.dedup();
    if paths.iter().eq(files.iter().map(|(path, _)| path)) {
        return true;
    }
    let is_known = |path: &&str| files.binary_search_by_key(path, |(own, _)| own).is_ok();
    let unseen = paths.iter().copied().filter(|path| !is_known(path));
    let mut unseen: Files = unseen.map(|path| (path, FileDigests::default())).collect();
    let is_complete = examine_all(git.root, &mut unseen, git.deadline);
    files.retain(|(path, _)| paths.binary_search(path).is_ok());
    files.append(&mut unseen);
    files.sort_by_key(|(path, _)| *path);
    is_complete
}

fn content_in(files: &Files, path: &str) -> u64 {
    let place = files.binary_search_by_key(&path, |(own, _)| own);
    place.map_or(0, |place| files[place].1.content)
}

fn changes(root: &Utf8Path, before: &Files, after: &Files, serial: u64) -> Vec<Change> {
    let mut differing = BTreeMap::new();
    for (files, others) in [(before, after), (after, before)] {
        let differs = files.iter().filter(|(path, file)| file.content != content_in(others, path));
        differing.extend(differs.take(MAX_LOG).map(|(path, _)| (*path, content_in(before, path))));
    }
    let change = |(path, was): (&str, u64)| {
        let time = on_disk(root, path).symlink_metadata().map_or_else(|_| now(), |m| modified(&m));
        Change { serial, path: path.to_owned(), was, time }
    };
    differing.into_iter().map(change).collect()
}

/// The command that lists a tree, without the untracked files at `own_paths`.
fn list_command(git: Git, own_paths: &[Utf8PathBuf]) -> Vec<String> {
    let others = if git.is_home { &[][..] } else { &["--others", "--exclude-standard"] };
    let inside = own_paths.iter().filter_map(|path| TextPath::new(path).relative_to(git.root));
    let excluded = inside.map(|path| format!("--exclude=/{}", Glob::literal(path).as_str()));
    ["ls-files", "-z", "--cached"]
        .iter()
        .chain(others)
        .map(|arg| (*arg).into())
        .chain(excluded)
        .collect()
}

fn start_listing(git: Git, own_paths: &[Utf8PathBuf]) -> Result<Running, GitError> {
    git.start(
        &Vec::from_iter(list_command(git, own_paths).iter().map(String::as_str)),
        String::new(),
    )
}

/// The paths in the submodules among those that git has listed. Each ends in a zero byte.
///
/// Not every submodule is in `.gitmodules`, so each path that is not known to be a file is tried.
/// A repository that is not tracked ends in a slash, and is no part of the tree.
fn in_submodules(
    git: Git,
    listed: &str,
    is_file: &dyn Fn(&str) -> bool,
    depth: usize,
) -> Result<String, GitError> {
    let mut inner_paths = String::new();
    let unknown =
        listed.split_terminator('\0').filter(|path| !path.ends_with('/') && !is_file(path));
    for module in
        unknown.filter(|path| depth < MAX_DEPTH && git.root.child(path).child(".git").exists())
    {
        let git = Git { root: &git.root.child(module), is_home: false, ..git };
        let inner = match start_listing(git, &[])?.output() {
            Err(GitError::Refused(_)) => continue,
            inner => decode(inner?),
        };
        let deeper =
            in_submodules(git, &inner, &|path| is_file(&format!("{module}/{path}")), depth + 1)?;
        let inner = inner + &deeper;
        inner_paths.extend(inner.split_terminator('\0').flat_map(|path| [module, "/", path, "\0"]));
    }
    Ok(inner_paths)
}
