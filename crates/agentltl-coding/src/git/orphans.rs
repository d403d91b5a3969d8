//! The commits that only one ref leads to.
//!
//! A branch that was squashed or rebased into another has such commits, and yet nothing is lost with
//! it. So their files are looked for in the latest commits that stay. A trial merge would be exact,
//! but it writes to the repository and runs its merge drivers.

use std::collections::{BTreeMap, BTreeSet};

use super::names::decode;
use super::process::{Git, GitError};
use crate::facts::{Orphans, Released};

/// How many commits are read on either side.
const MAX_COMMITS: &str = "--max-count=500";

#[rustfmt::skip]
const LOG: [&str; 10] = [
    "log", "-z", "--raw", "--root", "--no-abbrev", "--no-renames", "--no-relative",
    "--no-show-signature", "--format=%x01%P %s", MAX_COMMITS,
];

const STASH: &str = "refs/stash";

#[derive(Default)]
struct Commit {
    parents: Vec<String>,
    subject: String,
    /// Paths with their new ids. That of a deleted file is `-` and its old one.
    files: Vec<(String, String)>,
}

pub(super) fn of(git: Git, released: &Released) -> Result<Orphans, GitError> {
    match released {
        Released::Commits { tips, dropped, kept } => of_branches(git, tips, dropped, kept),
        Released::Stash(entry) => of_stash(git, entry.as_deref()),
        Released::Repository => {
            let commits = log(git, &["--no-patch", "--all", "--not", "--remotes"])?;
            Ok(Orphans { subjects: subjects(&commits), files: Vec::new() })
        }
    }
}

fn of_branches(
    git: Git,
    tips: &[String],
    dropped: &[String],
    kept: &[String],
) -> Result<Orphans, GitError> {
    let excluded = Vec::from_iter(dropped.iter().map(|name| format!("--exclude={name}")));
    let others = texts(&excluded).chain(["--branches", "--tags", "--remotes"]).chain(texts(kept));
    let (tips, others) = (Vec::from_iter(texts(tips)), Vec::from_iter(others));
    // A branch that is not there cannot be lost, but where a reset leads must be known.
    let lenient: &[&str] = if tips == ["HEAD"] { &[] } else { &["--ignore-missing"] };
    let commits = log(git, &[lenient, &tips, &["--not"], &others].concat());
    // Git's own words would repeat the revision, which may be any text.
    let commits = commits.map_err(|failure| match failure {
        GitError::Refused(_) => GitError::Refused("it does not know the revision".into()),
        other => other,
    })?;
    // The newest version of each file comes last, and stays.
    let files: BTreeMap<_, _> = commits.iter().rev().flat_map(|own| own.files.clone()).collect();
    let mut orphans = Orphans { subjects: subjects(&commits), files: files.into_iter().collect() };
    if !orphans.files.is_empty() {
        orphans.drop_files_in(&log(git, &[lenient, &others, &["--not"], &tips].concat())?);
    }
    Ok(orphans)
}

fn of_stash(git: Git, entry: Option<&str>) -> Result<Orphans, GitError> {
    let entries: &[&str] = match entry {
        Some(entry) => &["--no-walk", entry],
        None => &["--walk-reflogs", STASH],
    };
    let stashes = log(git, &[&["--ignore-missing", "-m", "--first-parent"], entries].concat())?;
    let mut orphans = Orphans { subjects: subjects(&stashes), files: Vec::new() };
    let Some(base) = stashes.last().and_then(|oldest| oldest.parents.first()) else {
        return Ok(orphans);
    };
    // The third parent of an entry holds its untracked files.
    let third = stashes.iter().filter_map(|own| Some(own.parents.get(2)?.as_str()));
    let third = Vec::from_iter(["--no-walk"].into_iter().chain(third));
    let untracked = if third.len() > 1 { log(git, &third)? } else { Vec::new() };
    orphans.files = stashes.iter().chain(&untracked).flat_map(|own| own.files.clone()).collect();
    orphans.drop_files_in(&log(git, &["HEAD", "--branches", "--remotes", "--not", base])?);
    Ok(orphans)
}

impl Orphans {
    fn drop_files_in(&mut self, commits: &[Commit]) {
        let kept: BTreeSet<_> = commits.iter().flat_map(|commit| &commit.files).collect();
        self.files.retain(|file| !kept.contains(file));
        if self.files.is_empty() {
            self.subjects.clear();
        }
    }
}

fn log(git: Git, revisions: &[&str]) -> Result<Vec<Commit>, GitError> {
    let printed = decode(git.output(&[&LOG, revisions, &["--"]].concat())?);
    let (mut commits, mut fields) = (Vec::<Commit>::new(), printed.split('\0'));
    while let Some(field) = fields.next().map(|field| field.trim_start_matches('\n')) {
        if let Some(mut rest) = field.strip_prefix('\x01') {
            let mut parents = Vec::new();
            while let Some((id, after)) = rest.split_once(' ').filter(|(word, _)| is_id(word)) {
                parents.push(id.to_owned());
                rest = after;
            }
            commits.push(Commit { parents, subject: rest.trim().into(), files: Vec::new() });
        } else if let [_, _, old, new, kind] = Vec::from_iter(field.split(' '))[..]
            && let (Some(commit), Some(path)) = (commits.last_mut(), fields.next())
        {
            commit
                .files
                .push((path.into(), if kind == "D" { format!("-{old}") } else { new.into() }));
        }
    }
    Ok(commits)
}

fn is_id(word: &str) -> bool {
    word.len() >= 40 && word.bytes().all(|digit| digit.is_ascii_hexdigit())
}

fn subjects(commits: &[Commit]) -> Vec<String> {
    commits.iter().map(|commit| commit.subject.clone()).collect()
}

fn texts(words: &[String]) -> impl Iterator<Item = &str> {
    words.iter().map(String::as_str)
}
