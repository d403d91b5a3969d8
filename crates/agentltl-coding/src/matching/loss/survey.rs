//! Finds the files of some worth at a path that git does not have.
//!
//! Git lists an untracked or ignored folder as one entry. Such a folder is walked here, and only
//! until the caller has seen enough, so its size costs nothing.

use std::cell::Cell;
use std::collections::VecDeque;
use std::ops::ControlFlow::{self, Break, Continue};

use camino::{Utf8Path, Utf8PathBuf};
use cli_to_tools::{Child, git_root};

use super::toll::Doubt;
use super::worth::{self, Rank, Worth, inner_ancestors};
use crate::facts::{Status, Work, from_top};
use crate::matching::Situation;

/// How many names are looked at for one call.
const MAX_NAMES: usize = 50_000;

/// Which kinds of file are looked for, beside the changed ones.
#[derive(Clone, Copy, Default)]
pub(super) struct Depth {
    pub untracked: bool,
    pub ignored: bool,
    /// What the repositories at the path or below it hold.
    pub repositories: bool,
}

pub(super) enum Finding<'f> {
    /// With the top of its tree, if it has one.
    File(&'f Utf8Path, &'f Status, Option<&'f Utf8Path>),
    /// The top of a tree that holds its own commits.
    Repository(&'f Utf8Path),
}

/// A survey breaks off without a doubt when the caller has seen enough.
pub(super) type Going = ControlFlow<Option<Doubt>>;

pub(super) struct Survey<'s> {
    pub situation: &'s Situation<'s>,
    pub worth: &'s Worth,
    pub depth: Depth,
    pub names_seen: &'s Cell<usize>,
    pub found: &'s mut dyn FnMut(Finding) -> Going,
}

/// A tree with what git has said of it.
type Tree<'t> = (&'t Utf8Path, &'t Work);

/// A path that git does not track.
struct Spot {
    path: Utf8PathBuf,
    is_folder: bool,
    rank: Rank,
    is_ignored: bool,
    /// A folder above it is ignored as a whole.
    is_swept: bool,
}

impl Depth {
    pub const ALL: Self = Self { untracked: true, ignored: true, repositories: true };
}

impl Survey<'_> {
    pub fn of(&mut self, top: &Utf8Path) -> Going {
        let situation = self.situation;
        let Situation { host, facts, .. } = *situation;
        if worth::is_temporary(top, situation) {
            return Continue(());
        }
        // Single files of git's own are the matter of other rules.
        if let Some(store) = top.ancestors().find(|own| own.file_name() == Some(".git")) {
            let root = store.parent().filter(|root| store == top && self.is_repository(root));
            let root = root.filter(|_| host.is_dir(store));
            return root.map_or(Continue(()), |root| (self.found)(Finding::Repository(root)));
        }
        if !host.exists(top) && self.depth.untracked {
            return Continue(());
        }
        let root = git_root(host, top).filter(|_| facts.asks_git());
        if root.is_some_and(|root| !facts.is_consulted(root)) && self.needs_no_git(top) {
            return Continue(());
        }
        let Some(root) = root else { return self.walk(top, None) };
        let path = from_top(root, top);
        let work =
            facts.work(root, &path).map_or_else(|cause| Break(Some(cause.into())), Continue)?;
        if root != top && !work.tracks(&path) {
            return self.walk(top, Some((root, work)));
        }
        for (path, status) in work.at_or_below(&path) {
            self.visit(&root.child(path), status, (root, work))?;
        }
        if root == top && self.depth.repositories && host.is_dir(&root.child(".git")) {
            (self.found)(Finding::Repository(root))?;
        }
        Continue(())
    }

    fn needs_no_git(&self, top: &Utf8Path) -> bool {
        let rank = self.rank(top, None);
        rank == Rank::Worthless || rank == Rank::Output && self.is_marked(top)
    }

    fn visit(&mut self, path: &Utf8Path, status: &Status, tree: Tree) -> Going {
        match status {
            Status::Untracked | Status::Ignored => self.walk(path, Some(tree)),
            Status::Submodule if self.depth.repositories && self.is_repository(path) => {
                self.of(path)
            }
            Status::Submodule => Continue(()),
            Status::Unchecked(_) if !self.depth.ignored => Continue(()),
            _ if self.rank(path, None) == Rank::Worthless => Continue(()),
            _ => (self.found)(Finding::File(path, status, Some(tree.0))),
        }
    }

    fn walk(&mut self, top: &Utf8Path, tree: Option<Tree>) -> Going {
        let situation = self.situation;
        let is_ignored =
            |path: &Utf8Path| tree.is_some_and(|(root, work)| work.ignores(&from_top(root, path)));
        let is_folder = situation.host.is_dir(top) && !worth::is_link(top, situation);
        let is_swept = top.parent().is_some_and(is_ignored);
        let (rank, path) = (self.rank(top, tree), top.to_owned());
        let first = Spot { path, is_folder, rank, is_ignored: is_ignored(top), is_swept };
        if !self.wants(&first) || top.parent().is_some_and(|above| self.is_marked(above)) {
            return Continue(());
        }
        let mut spots = VecDeque::from([first]);
        while let Some(spot) = spots.pop_front() {
            if !spot.is_folder {
                self.offer(&spot, top, tree)?;
            } else if self.is_repository(&spot.path) {
                if self.depth.repositories {
                    self.of(&spot.path)?;
                }
            } else if !worth::is_marked(&spot.path, situation) {
                let room = MAX_NAMES.saturating_sub(self.names_seen.get());
                let mut names = situation.host.list_with_folders(&spot.path, room);
                self.names_seen.set(self.names_seen.get() + names.len());
                let is_cut = names.len() == room;
                names.sort_unstable();
                let below = names.into_iter().map(|(name, is_folder)| {
                    let path = spot.path.child(name);
                    let rank = spot.rank.max(self.worth.rank(&path, situation));
                    let is_ignored = spot.is_ignored || is_ignored(&path);
                    Spot { path, is_folder, rank, is_ignored, is_swept: spot.is_ignored }
                });
                spots.extend(below.filter(|spot| self.wants(spot)));
                if is_cut {
                    let mut files = spots.iter().filter(|spot| !spot.is_folder);
                    files.try_for_each(|spot| self.offer(spot, top, tree))?;
                    let cause = format!("more than {MAX_NAMES} names would have to be looked at");
                    return Break(Some(Doubt::Missing(cause.into())));
                }
            }
        }
        Continue(())
    }

    fn wants(&self, spot: &Spot) -> bool {
        match spot.rank {
            Rank::Scratch | Rank::Worthless => false,
            Rank::Output if spot.is_ignored => false,
            _ if spot.is_ignored => self.depth.ignored,
            // An untracked folder may hold ignored files.
            _ => self.depth.untracked || spot.is_folder && self.depth.ignored,
        }
    }

    fn offer(&mut self, spot: &Spot, top: &Utf8Path, tree: Option<Tree>) -> Going {
        let (file, situation) = (&spot.path, self.situation);
        let is_missed = match spot.rank {
            _ if spot.is_ignored => {
                worth::is_handmade(file)
                    || !spot.is_swept && worth::is_settings(file)
                    || self.worth.is_data(file, situation)
            }
            Rank::Output => worth::is_handmade(file),
            _ => true,
        };
        if !is_missed || worth::holds_nothing(file, file == top, situation) {
            return Continue(());
        }
        let status = if spot.is_ignored { Status::Ignored } else { Status::Untracked };
        let root = tree.map(|(root, _)| root);
        (self.found)(Finding::File(file, &status, root))
    }

    /// With a tree, a folder that holds tracked files or lies in `src` is no build output.
    fn rank(&self, path: &Utf8Path, tree: Option<Tree>) -> Rank {
        let is_source = |folder: &Utf8Path| {
            tree.is_some_and(|(root, work)| {
                let name = from_top(root, folder);
                let is_in_src = folder.parent().and_then(Utf8Path::file_name) == Some("src");
                !folder.starts_with(root)
                    || (work.tracks(&name) || is_in_src) && !work.ignores(&name)
            })
        };
        let rank = |folder| match self.worth.rank(folder, self.situation) {
            Rank::Output if is_source(folder) => Rank::Plain,
            rank => rank,
        };
        inner_ancestors(path, self.situation).map(rank).max().unwrap_or(Rank::Plain)
    }

    fn is_marked(&self, path: &Utf8Path) -> bool {
        let folders = inner_ancestors(path, self.situation);
        let mut inside = folders.take_while(|folder| !self.is_repository(folder));
        inside.any(|folder| worth::is_marked(folder, self.situation))
    }

    fn is_repository(&self, folder: &Utf8Path) -> bool {
        self.situation.facts.asks_git() && self.situation.host.exists(&folder.child(".git"))
    }
}
