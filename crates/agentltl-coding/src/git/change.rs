//! Finds what a session has done to a working tree.
//!
//! `git status` names the uncommitted files, and the reflog the commits that were made here. Only
//! those files are read. The number of processes is fixed, however many files and commits.

mod branch;
mod commits;
mod files;
mod objects;
mod sight;

use std::collections::BTreeMap;

use camino::{Utf8Path, Utf8PathBuf};
use cli_to_tools::Host;

use super::Machine;
use super::names::decode;
use super::process::{Git, GitError};
use super::status::{self, Entry, Listed};
use crate::facts::{Detail, FileState, Revision, TreeState, Version};
pub(super) use branch::{between, touched_by};
use commits::Since;
use files::Reader;
pub(super) use objects::Objects;
use sight::Sight;
pub(crate) use sight::Sights;
pub(super) use sight::take_first_sight;

pub(super) fn state(git: Git, machine: Machine, detail: Detail) -> Result<TreeState, GitError> {
    let is_repository = machine.is_repository(git.root);
    if detail == Detail::Names {
        return if is_repository { names(git, machine.host) } else { Ok(TreeState::default()) };
    }
    let (sight, just_listed) = sight::first_sight(git, machine)?;
    if !is_repository {
        return outside_git(git, machine, &sight);
    }
    let (listed, since) = match just_listed {
        Some(listed) => (listed, None),
        None => list_beside_commits(git, machine.own_paths, &sight)?,
    };
    let since = since.map_or_else(|| commits::since(git, &sight, listed.head.as_deref()), Ok)?;
    let mut sources = Sources::of(listed.entries, &since, &sight);
    let merging = merging(git.root, machine.host);
    let mut reader = Reader::new(git, machine.masker);
    let mut objects = Objects::default();
    let mut on_disk = BTreeMap::new();
    for (path, source) in &mut sources {
        source.name_versions(path, &sight, &since, merging, &listed.head);
        source.names().for_each(|name| objects.want(name, path));
    }
    let loading = objects.load(git)?;
    for path in sources.keys() {
        on_disk.insert(path, reader.read_again(path, sight.files.get(path), detail)?);
    }
    let objects = loading.finish(machine.masker)?;
    let state = |(path, source): (&String, &Sources)| {
        let seen = sight.files.get(path).map(|seen| &seen.version);
        (path.clone(), source.state(seen, on_disk.remove(path).unwrap_or_default(), &objects))
    };
    let files = sources.iter().map(state).collect();
    Ok(TreeState { detail, files, has_diverged: since.fork != sight.head })
}

/// `git status` is slow enough to read the session's commits meanwhile. Those are left out if they
/// end at another commit than it has seen.
fn list_beside_commits(
    git: Git,
    own_paths: &[Utf8PathBuf],
    sight: &Sight,
) -> Result<(Listed, Option<Since>), GitError> {
    std::thread::scope(|threads| {
        let commits = threads.spawn(|| {
            let head = decode(git.output(&["rev-parse", "--verify", "HEAD"]).ok()?);
            Some((commits::since(git, sight, Some(head.trim())).ok()?, head))
        });
        let listed = status::list(git, own_paths)?;
        let is_current = |(_, head): &(Since, String)| listed.head.as_deref() == Some(head.trim());
        let since = commits.join().ok().flatten().filter(is_current).map(|(since, _)| since);
        Ok((listed, since))
    })
}

/// Git's names for the versions of one file. An empty name stands for no file.
#[derive(Default)]
struct Sources {
    entry: Option<Entry>,
    first: String,
    fork: String,
    head: String,
    merging: Option<String>,
    commits: Vec<commits::Step>,
}

impl Sources {
    fn of(entries: Vec<Entry>, since: &Since, sight: &Sight) -> BTreeMap<String, Self> {
        let mut all: BTreeMap<String, Self> = BTreeMap::new();
        for entry in entries {
            let sources = all.entry(entry.path.clone()).or_default();
            // After `git rm --cached` a file is listed twice: as deleted, and as untracked.
            match &mut sources.entry {
                Some(first) => (first.is_untracked, first.is_unstaged) = (true, true),
                none => *none = Some(entry),
            }
        }
        for step in &since.steps {
            all.entry(step.path.clone()).or_default().commits.push(step.clone());
        }
        sight.files.keys().for_each(|path| _ = all.entry(path.clone()).or_default());
        all
    }

    fn name_versions(
        &mut self,
        path: &str,
        sight: &Sight,
        since: &Since,
        merging: Option<&str>,
        head: &Option<String>,
    ) {
        let in_commit = |commit: &Option<String>| match (&self.entry, commit) {
            (Some(entry), _) if commit == head => entry.head.clone(),
            (_, Some(commit)) => format!("{commit}:{path}"),
            (_, None) => String::new(),
        };
        (self.first, self.fork, self.head) =
            (in_commit(&sight.head), in_commit(&since.fork), in_commit(head));
        self.merging = merging.map(|commit| format!("{commit}:{path}"));
    }

    fn names(&self) -> impl Iterator<Item = &String> {
        let of_commits =
            self.commits.iter().flat_map(|own| own.parents.iter().chain([&own.result]));
        [&self.first, &self.fork, &self.head]
            .into_iter()
            .chain(&self.merging)
            .chain(self.entry.iter().map(|entry| &entry.staged))
            .chain(of_commits)
    }

    fn state(
        &self,
        seen: Option<&Version>,
        on_disk: Version,
        objects: &objects::Loaded,
    ) -> FileState {
        let revision = |step: &commits::Step| Revision {
            parents: step.parents.iter().map(|name| objects.get(name)).collect(),
            result: objects.get(&step.result),
            is_pushed: step.is_pushed,
        };
        let head = objects.get(&self.head);
        let staged = self.entry.as_ref().map_or(head.clone(), |entry| objects.get(&entry.staged));
        // What git calls unchanged is so, whatever a filter has made of it on the disk.
        let is_as_staged = self.entry.as_ref().is_none_or(|entry| !entry.is_unstaged);
        let is_ignored_now = is_as_staged && !staged.exists() && on_disk.exists();
        let first = match seen {
            Some(seen) if *seen != on_disk && !is_ignored_now => seen.clone(),
            Some(_) if is_as_staged => staged.clone(),
            Some(_) => on_disk.clone(),
            None => objects.get(&self.first),
        };
        FileState {
            first,
            fork: objects.get(&self.fork),
            commits: self.commits.iter().map(revision).collect(),
            merging: self.merging.as_ref().map(|name| objects.get(name)),
            is_untracked: self.entry.as_ref().map_or(!head.exists(), |entry| entry.is_untracked),
            now: if is_as_staged { staged.clone() } else { on_disk },
            head,
            staged,
        }
    }
}

/// The versions are told apart by git's ids, and none is read.
fn names(git: Git, host: &dyn Host) -> Result<TreeState, GitError> {
    let named = |id: &str| if id.is_empty() { Version::default() } else { Version::unknown(id) };
    let entries = status::list(git, &[])?.entries;
    let sources = Sources::of(entries, &Since::default(), &Sight::default());
    let incoming = commits::incoming(git, merging(git.root, host))?;
    let state = |entry: Entry| {
        let mut file = FileState::between(named(&entry.head), named(&entry.staged));
        if entry.is_unstaged {
            file.now = if entry.is_gone { Version::default() } else { Version::unknown("") };
        }
        file.is_untracked = entry.is_untracked;
        file.merging = incoming.get(&entry.path).map(|id| named(id));
        (entry.path, file)
    };
    let files = sources.into_values().filter_map(|own| own.entry).map(state).collect();
    Ok(TreeState { detail: Detail::Names, files, has_diverged: false })
}

/// Without git the first sight has every file, and stands for the last commit.
fn outside_git(git: Git, machine: Machine, sight: &Sight) -> Result<TreeState, GitError> {
    let mut state = TreeState::default();
    let Some(paths) = files::walk(git, machine.own_paths).filter(|_| !sight.is_partial) else {
        return Ok(state);
    };
    let mut reader = Reader::new(git, machine.masker);
    let known = sight.files.keys().filter(|path| !paths.contains(*path));
    for path in paths.iter().chain(known) {
        let seen = sight.files.get(path);
        let now = reader.read_again(path, seen, Detail::Changed)?;
        let first = seen.map(|seen| seen.version.clone()).unwrap_or_default();
        if now != first {
            state.files.insert(path.clone(), FileState { now, ..FileState::settled(first) });
        }
    }
    Ok(state)
}

/// The name of the commit that an unfinished merge, pick or rebase is bringing in.
fn merging(root: &Utf8Path, host: &dyn Host) -> Option<&'static str> {
    let folder = cli_to_tools::git_folder(host, root)?;
    let signs = [
        ("MERGE_HEAD", "MERGE_HEAD"),
        ("CHERRY_PICK_HEAD", "CHERRY_PICK_HEAD"),
        ("rebase-merge/stopped-sha", "REBASE_HEAD"),
        ("rebase-apply/original-commit", "REBASE_HEAD"),
    ];
    signs.into_iter().find(|(sign, _)| host.exists(&folder.join(sign))).map(|(_, name)| name)
}
