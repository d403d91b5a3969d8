//! Follows one uncommitted file through the calls of a line: where its content is by then, and
//! whether git has it. As in rules on a change, every earlier call is taken to have run.

use std::collections::BTreeSet;
use std::ops::Bound;

use camino::{Utf8Path, Utf8PathBuf};
use cli_to_tools::{Access, Call, git_root};

use super::transfers::{Act, acts, carried, path_of};
use crate::facts::{Changes, Status};
use crate::matching::Situation;
use crate::matching::change::{COMMIT, Pathspecs};

pub(super) struct Trail {
    pub places: Vec<Utf8PathBuf>,
    pub status: Status,
    /// A commit, a patch or an archive has it.
    is_kept: bool,
    is_stashed: bool,
    stashed_from: Vec<Utf8PathBuf>,
}

impl Trail {
    pub fn of(file: &Utf8Path, status: &Status, calls: &[Call], situation: &Situation) -> Self {
        let (places, status) = (vec![file.to_owned()], status.clone());
        let mut trail =
            Self { places, status, is_kept: false, is_stashed: false, stashed_from: Vec::new() };
        for call in calls.iter().filter(|call| call.inert.is_none() && !call.remote) {
            if call.tool.starts_with("git_") && call.tool != "git_mv" {
                trail.follow_git(call, situation);
            } else {
                acts(call).for_each(|act| trail.follow(act, call));
            }
        }
        trail
    }

    pub fn is_safe(&self) -> bool {
        self.is_kept || self.is_stashed
    }

    /// Whether the line has put it in the stash, and nowhere else.
    pub fn is_only_stashed(&self) -> bool {
        self.is_stashed && !self.is_kept && self.places.is_empty()
    }

    fn follow(&mut self, act: Act, call: &Call) {
        let holds =
            |effect, place: &Utf8Path| path_of(effect).is_some_and(|top| place.starts_with(top));
        match act {
            Act::Carry { from, to } => {
                let (Some(source), Some(destination)) = (path_of(from), path_of(to)) else {
                    // A backup's name often holds the date.
                    return self.is_kept |= self.places.iter().any(|place| holds(from, place));
                };
                let copies = self.places.iter().filter_map(|own| carried(own, source, destination));
                let copies: Vec<Utf8PathBuf> = copies.collect();
                let is_move = from.access == Access::Delete;
                self.places.retain(|own| own != destination && !(is_move && holds(from, own)));
                if is_move && call.tool != "git_mv" && !copies.is_empty() {
                    self.unstage();
                }
                self.places.extend(copies);
                self.places.sort();
                self.places.dedup();
            }
            Act::Keep(effect) => self.is_kept |= self.places.iter().any(|own| holds(effect, own)),
            Act::Delete(effect) => self.places.retain(|own| !holds(effect, own)),
            // What is written there may be this very content, edited.
            Act::Replace(_) => {}
        }
    }

    fn follow_git(&mut self, call: &Call, situation: &Situation) {
        let Some(root) = call.cwd.as_deref().and_then(|cwd| git_root(situation.host, cwd)) else {
            return;
        };
        let has = |flag| call.arg(flag).is_some();
        let argument = if call.tool == "git_stash_push" { "extra_args" } else { "paths" };
        let specs = Pathspecs::of(call, argument, root, situation);
        let is_named = |place: &Utf8PathBuf| place.starts_with(root) && specs.fit(place.as_str());
        let is_tracked = matches!(self.status, Status::Changed(_));
        let is_staged = matches!(&self.status, Status::Changed(own) if !own.is_unstaged);
        let is_untracked = self.status == Status::Untracked;
        match call.tool.as_str() {
            "git_stash_pop" | "git_stash_apply" if self.is_stashed => {
                self.is_stashed = call.tool == "git_stash_apply";
                self.places.append(&mut self.stashed_from);
                self.unstage();
            }
            "git_stash_drop" | "git_stash_clear" => self.is_stashed = false,
            _ if !self.places.iter().any(is_named) => {}
            "git_add" | "git_stage" => {
                let is_added = is_tracked || !has("update") && (is_untracked || has("force"));
                if is_added && (has("paths") || has("all") || has("update")) {
                    self.stage();
                }
            }
            COMMIT => self.is_kept |= is_staged || is_tracked && (has("all") || has("paths")),
            "git_diff" if has("redirect_to") && !has("stat") && !has("name_only") => {
                self.is_kept |= is_tracked && (has("targets") || has("staged") == is_staged);
            }
            "git_stash" | "git_stash_push" | "git_stash_save" => {
                let is_taken = match () {
                    () if has("staged") => is_staged,
                    () => is_tracked || has("all") || is_untracked && has("include_untracked"),
                };
                if is_taken {
                    self.is_stashed = true;
                    self.stashed_from = self.places.extract_if(.., |own| is_named(own)).collect();
                }
            }
            "git_reset" if !has("soft") && !has("hard") => self.unstage(),
            "git_restore" if has("staged") && !has("worktree") => self.unstage(),
            _ => {}
        }
    }

    fn stage(&mut self) {
        let old =
            if let Status::Changed(own) = &self.status { own.clone() } else { Changes::default() };
        self.status = Status::Changed(Changes { is_staged: true, is_unstaged: false, ..old });
    }

    fn unstage(&mut self) {
        match &mut self.status {
            Status::Changed(own) if own.head.is_empty() => self.status = Status::Untracked,
            Status::Changed(own) => (own.is_staged, own.is_unstaged) = (false, true),
            _ => {}
        }
    }
}

/// Where some calls take content without leaving it behind, the last first.
pub(super) struct Moves<'c>(Vec<(&'c Utf8Path, &'c Utf8Path)>);

impl<'c> Moves<'c> {
    /// Moves to and fro could double the sources again and again.
    const MAX_SOURCES: usize = 20_000;

    pub fn of(calls: &'c [Call]) -> Self {
        let (mut moves, mut deleted) = (Vec::new(), BTreeSet::new());
        for act in calls.iter().rev().flat_map(acts) {
            match act {
                Act::Delete(effect) => deleted.extend(path_of(effect).map(Utf8Path::to_owned)),
                Act::Carry { from, to } => {
                    // A copy matters only once its original is gone.
                    let is_gone = |source: &&Utf8Path| {
                        from.access == Access::Delete
                            || lies_in_any(source, &deleted)
                            || inside(source, &deleted).next().is_some()
                    };
                    moves.extend(path_of(from).filter(is_gone).zip(path_of(to)));
                }
                Act::Keep(_) | Act::Replace(_) => {}
            }
        }
        Self(moves)
    }

    /// The paths on the disk whose content is at `top` once the calls have run.
    pub fn sources(&self, top: &Utf8Path) -> BTreeSet<Utf8PathBuf> {
        let mut sources = BTreeSet::from([top.to_owned()]);
        for (source, destination) in &self.0 {
            let parts =
                inside(destination, &sources).filter_map(|own| carried(own, destination, source));
            let whole = lies_in_any(destination, &sources).then(|| source.to_path_buf());
            let room = Self::MAX_SOURCES.saturating_sub(sources.len());
            sources.extend(Vec::from_iter(whole.into_iter().chain(parts).take(room)));
        }
        sources
    }
}

fn lies_in_any(path: &Utf8Path, folders: &BTreeSet<Utf8PathBuf>) -> bool {
    path.ancestors().any(|folder| folders.contains(folder))
}

fn inside<'p>(
    folder: &'p Utf8Path,
    paths: &'p BTreeSet<Utf8PathBuf>,
) -> impl Iterator<Item = &'p Utf8PathBuf> {
    let from_here = paths.range::<Utf8Path, _>((Bound::Included(folder), Bound::Unbounded));
    from_here.take_while(move |path| path.starts_with(folder))
}
