//! Which paths git could bring back as they are. One `git status` answers for any number of them.

use std::collections::BTreeSet;
use std::ops::Bound;

use camino::Utf8Path;
use cli_to_tools::TextPath;

use super::names::decode;
use super::process::{Git, GitError};
use super::status::status;

/// Git tries each pathspec on each file, so more paths than this are asked about by their folder.
const MAX_PATHSPECS: usize = 16;

/// The endings of files that nobody misses.
const LITTER: [&str; 2] = [".pyc", ".DS_Store"];

const LIST_INDEX: [&str; 5] = ["ls-files", "-z", "-v", "--stage", "--"];

const LIST_OTHERS: [&str; 3] = ["--untracked-files=normal", "--ignored=matching", "--"];

/// Those of `paths` that hold something committed, and nothing else.
pub(super) fn among<'a>(git: Git, paths: &[&'a Utf8Path]) -> Result<BTreeSet<&'a str>, GitError> {
    let relative =
        |path: &'a Utf8Path| TextPath::new(path).relative_to(git.root).map_or(path, Utf8Path::new);
    let pathspecs = pathspecs(&Vec::from_iter(paths.iter().copied().map(relative)));
    let pathspecs = Vec::from_iter(pathspecs.iter().map(String::as_str));
    let index = git.start(&[&LIST_INDEX, &pathspecs[..]].concat(), String::new())?;
    let changes = status(git, &[&LIST_OTHERS, &pathspecs[..]].concat())?;
    let index = decode(index.output()?);

    let (tracked, mut at_risk) = read_index(git.root, &index);
    // What is deleted already cannot be lost.
    let changes = changes.iter().filter(|(state, _)| !matches!(state.as_str(), " D" | "D "));
    at_risk.extend(changes.map(|(_, path)| path.as_str()));
    let is_restorable = |path: &&'a Utf8Path| {
        let path = relative(path);
        at_or_below(&tracked, path).next().is_some()
            && at_or_below(&at_risk, path).all(|risky| is_litter(&git.root.join(risky), git))
    };
    Ok(paths.iter().copied().filter(is_restorable).map(Utf8Path::as_str).collect())
}

fn pathspecs(paths: &[&Utf8Path]) -> Vec<String> {
    let literal = |path: &Utf8Path| format!(":(literal){path}");
    if paths.len() <= MAX_PATHSPECS {
        return paths.iter().copied().map(literal).collect();
    }
    let holds_all =
        |folder: &&Utf8Path| paths.iter().all(|path| TextPath::new(path).is_inside(folder));
    let folder = paths[0].ancestors().find(holds_all).filter(|folder| *folder != "");
    folder.map(literal).into_iter().collect()
}

/// The tracked paths, and those among them of which `git status` says nothing: submodules, and
/// files that git has been told not to look at.
fn read_index<'a>(root: &Utf8Path, index: &'a str) -> (BTreeSet<&'a str>, BTreeSet<&'a str>) {
    let (mut tracked, mut unchecked) = (Vec::new(), BTreeSet::new());
    for (about, path) in index.split_terminator('\0').filter_map(|entry| entry.split_once('\t')) {
        tracked.push(path);
        let is_checked = about.starts_with("H ") && !about.starts_with("H 160000");
        if !is_checked && root.join(path).symlink_metadata().is_ok() {
            unchecked.insert(path);
        }
    }
    (tracked.into_iter().collect(), unchecked)
}

fn at_or_below<'a>(paths: &BTreeSet<&'a str>, top: &Utf8Path) -> impl Iterator<Item = &'a str> {
    let top = top.as_str().replace(std::path::MAIN_SEPARATOR, "/");
    let folder = format!("{top}/");
    let below = paths.range::<str, _>((Bound::Included(folder.as_str()), Bound::Unbounded));
    let below = below.take_while(move |path| path.starts_with(&folder));
    paths.get(top.as_str()).into_iter().chain(below).copied()
}

/// Whether nothing but litter is at a path that git has listed; a folder's ends in a slash. It
/// stops at the first other file, so a huge untracked folder costs nothing.
fn is_litter(path: &Utf8Path, git: Git) -> bool {
    if !path.as_str().ends_with('/') {
        return LITTER.iter().any(|ending| path.as_str().ends_with(ending));
    }
    let is_litter_too = |entry: camino::Utf8DirEntry| {
        let slash = if entry.file_type().is_ok_and(|kind| kind.is_dir()) { "/" } else { "" };
        is_litter(Utf8Path::new(&format!("{}{slash}", entry.path())), git)
    };
    let all_are = |mut entries: camino::ReadDirUtf8| entries.all(|e| e.is_ok_and(is_litter_too));
    !git.deadline.has_passed() && path.read_dir_utf8().is_ok_and(all_are)
}
