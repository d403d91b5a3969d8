//! What is uncommitted in some parts of a tree. One `git status` answers for any number of them.

use std::collections::BTreeSet;

use cli_to_tools::is_stand_in;

use super::names::{decode, on_disk};
use super::process::{Git, GitError};
use super::status::{Entry, entry, run};
use crate::facts::{Changes, Status, Work};

/// Git tries each pathspec on each file, so more paths than this are asked about by their folder.
const MAX_PATHSPECS: usize = 16;

const LIST_INDEX: [&str; 5] = ["ls-files", "-z", "-v", "--stage", "--"];

const LIST_OTHERS: [&str; 4] =
    ["--porcelain=v2", "--untracked-files=normal", "--ignored=matching", "--"];

/// `paths` are from the top of the tree.
pub(super) fn read(git: Git, paths: &BTreeSet<String>) -> Result<Work, GitError> {
    let mut work = Work { parts: parts(paths), ..Work::default() };
    let named = work.parts.iter().filter(|_| !work.covers(""));
    let pathspecs = Vec::from_iter(named.map(|part| format!(":(literal){part}")));
    let pathspecs = Vec::from_iter(pathspecs.iter().map(String::as_str));
    let index = git.start(&[&LIST_INDEX, &pathspecs[..]].concat(), String::new())?;
    let listed = run(git, &[&LIST_OTHERS, &pathspecs[..]].concat())?;
    read_index(git, &decode(index.output()?), &mut work);

    let lines = || listed.split_terminator('\0');
    let mut add = |path: &str, status| {
        work.uncommitted.insert(path.trim_end_matches('/').into(), status);
    };
    lines().filter_map(|line| line.strip_prefix("! ")).for_each(|path| add(path, Status::Ignored));
    let entries: Vec<Entry> = lines().filter_map(entry).collect();
    // A file that was only renamed has nothing new in it.
    let committed: BTreeSet<&str> = entries.iter().map(|entry| entry.head.as_str()).collect();
    for entry in &entries {
        let changes = Changes {
            is_staged: !entry.staged.is_empty() && !committed.contains(entry.staged.as_str()),
            is_unstaged: entry.is_unstaged && !entry.is_gone,
            head: entry.head.clone(),
            index: entry.staged.clone(),
        };
        if entry.is_untracked {
            add(&entry.path, Status::Untracked);
        } else if changes.is_staged || changes.is_unstaged {
            add(&entry.path, Status::Changed(changes));
        }
    }
    Ok(work)
}

fn parts(paths: &BTreeSet<String>) -> Vec<String> {
    // A name that is not UTF-8 cannot be passed on as text.
    let nameable = |path: &String| match path.find(is_stand_in) {
        Some(odd) => folder_of(&path[..odd]).to_owned(),
        None => path.clone(),
    };
    let mut parts: Vec<String> = paths.iter().map(nameable).collect();
    if parts.len() > MAX_PATHSPECS {
        let mut folder = parts[0].as_str();
        while !folder.is_empty() && !parts.iter().all(|own| own.starts_with(&format!("{folder}/")))
        {
            folder = folder_of(folder);
        }
        parts = vec![folder.to_owned()];
    }
    parts
}

fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// Notes the tracked paths, and those among them of which `git status` says nothing.
fn read_index(git: Git, index: &str, work: &mut Work) {
    for (about, path) in index.split_terminator('\0').filter_map(|entry| entry.split_once('\t')) {
        work.tracked.push(path.into());
        let status = match about.split_at_checked(2) {
            Some((_, rest)) if rest.starts_with("160000") => Status::Submodule,
            Some(("H " | "M ", _)) | None => continue,
            Some((_, rest)) => Status::Unchecked(rest.split(' ').nth(1).unwrap_or_default().into()),
        };
        if on_disk(git.root, path).symlink_metadata().is_ok() {
            work.uncommitted.insert(path.into(), status);
        }
    }
}
