//! A working tree as it would be at some point of a line.
//!
//! Every earlier call is taken to have run. What a program of unknown effect writes is not foreseen;
//! git shows it at the next commit, push or finish.

use std::cell::RefCell;
use std::collections::BTreeSet;

use camino::Utf8Path;
use cli_to_tools::{Call, Child, GitRoots, TextPath, TreeChange};

use super::delta::{Delta, Work};
use super::moves::find_moves;
use crate::facts::{Cause, Detail, FileState, SNIFFED, TreeState, Version, is_binary};
use crate::matching::Situation;

pub(crate) struct Outlook<'a> {
    pub root: &'a Utf8Path,
    pub state: TreeState,
    /// The files whose new content the calls so far spell out, or that they delete.
    pub written: BTreeSet<String>,
    /// The files that the last call has committed.
    pub committed: Vec<String>,
    pub(super) situation: &'a Situation<'a>,
    /// Files may have changed without its knowing.
    pub(super) is_blind: bool,
    /// What the file that was deleted last has held.
    pub(super) last_deleted: Version,
    /// Whether new files are checked against the ignore rules, which takes git.
    heeds_ignore_rules: bool,
    git_roots: GitRoots,
    /// The last question to [`Self::relative`] and its answer: each step on a file asks again.
    last_relative: RefCell<(String, Option<String>)>,
}

/// Which versions of the files are meant.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Side {
    Disk,
    LastCommit,
}

impl<'a> Outlook<'a> {
    /// The tree as it is now.
    pub fn of(
        root: &'a Utf8Path,
        detail: Detail,
        situation: &'a Situation<'a>,
    ) -> Result<Self, Cause> {
        let state = situation.facts.change(root, detail)?.clone();
        Ok(Self { state, heeds_ignore_rules: true, ..Self::unchanged(root, situation) })
    }

    /// The tree as if it had always been as it is now. This needs no git.
    pub fn unchanged(root: &'a Utf8Path, situation: &'a Situation<'a>) -> Self {
        let known = situation.facts.foretold(root).into_iter().flat_map(|state| &state.files);
        let files = known.map(|(path, file)| (path.clone(), FileState::settled(file.now.clone())));
        Self {
            root,
            state: TreeState { files: files.collect(), ..TreeState::default() },
            written: BTreeSet::new(),
            committed: Vec::new(),
            situation,
            is_blind: situation.facts.foretold(root).is_some(),
            last_deleted: Version::default(),
            heeds_ignore_rules: false,
            git_roots: GitRoots::default(),
            last_relative: RefCell::default(),
        }
    }

    pub fn after(mut self, calls: &[Call]) -> Self {
        calls.iter().for_each(|call| self.play(call));
        self
    }

    pub fn play(&mut self, call: &Call) {
        self.committed.clear();
        self.play_writes(call);
        self.play_git(call);
        self.is_blind |= matches!(call.tree, TreeChange::Unknown | TreeChange::Rewrites);
    }

    /// What the agent has changed.
    pub fn deltas(&self, side: Side) -> Vec<Delta> {
        let masker = self.situation.masker;
        with_moves(self.work(side).filter_map(|(path, work)| work.delta(path, masker)))
    }

    /// The same, as paths alone.
    pub fn paths(&self, side: Side) -> Vec<&str> {
        let changed = self.work(side).filter(|(_, work)| work.is_changed(self.situation.masker));
        changed.map(|(path, _)| path).collect()
    }

    /// All that the last call has committed, whoever wrote it.
    pub fn just_committed(&self) -> Vec<Delta> {
        with_moves(self.committed.iter().filter_map(|path| {
            Work::of_commit(self.state.files.get(path)?.commits.last()?)?
                .delta(path, self.situation.masker)
        }))
    }

    /// The same for each of the session's commits that no remote has.
    pub fn unpushed(&self) -> Vec<Delta> {
        with_moves(self.state.files.iter().flat_map(|(path, file)| {
            let unpushed = file.commits.iter().filter(|revision| !revision.is_pushed);
            unpushed.filter_map(|revision| {
                Work::of_commit(revision)?.delta(path, self.situation.masker)
            })
        }))
    }

    fn work(&self, side: Side) -> impl Iterator<Item = (&str, Work<'_>)> {
        let files = self.state.files.iter();
        let files = files.filter(move |(_, file)| side == Side::Disk || !file.commits.is_empty());
        files.map(move |(path, file)| {
            let end = if side == Side::Disk { &file.now } else { &file.head };
            (path.as_str(), Work::of(file, end, self.state.has_diverged))
        })
    }

    pub(super) fn is_here(&self, call: &Call) -> bool {
        let cwd = call.cwd.as_deref().unwrap_or(self.situation.cwd);
        !call.remote && self.holds(cwd)
    }

    /// A repository inside it is a tree of its own.
    fn holds(&self, path: &Utf8Path) -> bool {
        let inner = self.git_roots.of(self.situation.host, path);
        TextPath::new(path).is_inside(self.root)
            && inner
                .is_none_or(|own| own.as_str() == self.root.as_str() || self.root.starts_with(own))
    }

    /// An absolute path from the top of the tree, as git writes it.
    pub(super) fn relative(&self, path: &str) -> Option<String> {
        let mut last = self.last_relative.borrow_mut();
        if last.0 != path {
            *last = (path.to_owned(), self.find_relative(path));
        }
        last.1.clone()
    }

    fn find_relative(&self, path: &str) -> Option<String> {
        let inside =
            TextPath::new(path).relative_to(self.root).filter(|_| self.holds(path.into()))?;
        let names: Vec<&str> = TextPath::new(inside).names().collect();
        (names.first() != Some(&".git")).then(|| names.join("/"))
    }

    /// The file on the disk, or as the calls so far have left it.
    pub(super) fn current(&self, path: &Utf8Path) -> Version {
        let Situation { host, masker, .. } = self.situation;
        let listed = self.relative(path.as_str()).and_then(|path| self.state.files.get(&path));
        let on_disk = || host.read(path).map(|text| Version::of_bytes(text.as_bytes(), masker));
        let unread = || match host.peek(path, SNIFFED) {
            Some((size, start)) if is_binary(&start) => Version::huge(size, true),
            peeked => Version {
                size: peeked.map_or(0, |(size, _)| size),
                ..Version::unknown(path.as_str())
            },
        };
        match listed.map(|file| &file.now) {
            // The text of a file that only the user has changed may not have been asked for.
            Some(now) if now.exists() && now.text().is_none() => {
                on_disk().filter(|read| read == now).unwrap_or_else(|| now.clone())
            }
            Some(now) => now.clone(),
            None if host.is_file(path) => on_disk().unwrap_or_else(unread),
            None => Version::default(),
        }
    }

    /// The state of a file that is about to change; `None` if git ignores it.
    pub(super) fn file(&mut self, path: &str) -> Option<&mut FileState> {
        let whole = self.root.child(path);
        let is_new = !self.state.files.contains_key(path);
        if is_new && self.heeds_ignore_rules && self.situation.facts.ignores(self.root, &whole) {
            return None;
        }
        let now = self.current(&whole);
        let file =
            self.state.files.entry(path.into()).or_insert_with(|| FileState::settled(now.clone()));
        if file.first == now {
            file.first = now;
        }
        Some(file)
    }
}

fn with_moves(deltas: impl Iterator<Item = Delta>) -> Vec<Delta> {
    let mut deltas: Vec<Delta> = deltas.collect();
    find_moves(&mut deltas);
    deltas
}
