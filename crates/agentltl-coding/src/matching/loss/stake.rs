//! A place at which a call destroys files, and which of those exist nowhere else.

use std::cell::Cell;
use std::ops::ControlFlow::{Break, Continue};

use camino::Utf8Path;
use cli_to_tools::{Child, Glob, git_root};

use super::survey::{Depth, Finding, Survey};
use super::toll::{Doubt, Kind, Loss, Tolls};
use super::trail::{Moves, Trail};
use super::transfers::{carried, content_id};
use super::worth::Worth;
use crate::facts::{Origin, Release, Released, Status, from_top};
use crate::matching::change::Pathspecs;
use crate::matching::subject::Subject;

/// How many files are counted for one call.
const MAX_COUNTED: usize = 200;

pub(super) struct Stake<'a> {
    /// The path of the effect that it comes from, or nothing.
    pub object: &'a str,
    pub top: &'a Utf8Path,
    pub pick: Pick<'a>,
    pub tracked: Tracked,
    pub depth: Depth,
}

/// Which files at a stake go.
pub(super) enum Pick<'a> {
    All,
    /// Those that fit a shape or, if it is recursive, lie in a folder that does.
    Shapes {
        shapes: &'a [Glob],
        is_recursive: bool,
    },
    Pathspecs(Pathspecs),
    /// Those that differ from their counterpart at `source`. In a mirror also those without one.
    Replaced {
        source: &'a Utf8Path,
        is_mirror: bool,
        spared: Vec<&'a str>,
    },
    /// Those in the submodules that these name.
    Submodules(Pathspecs),
    /// Those that `git clean` takes in the tree at `root`.
    Cleaned {
        root: &'a Utf8Path,
        enters_folders: bool,
        spared: Vec<&'a str>,
    },
    /// Those that the line has stashed.
    Stashed,
}

/// Which changes to tracked files go.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tracked {
    None,
    Unstaged,
    All,
}

impl Stake<'_> {
    fn takes(&self, place: &Utf8Path, subject: &Subject) -> bool {
        place.starts_with(self.top)
            && match &self.pick {
                Pick::All => true,
                Pick::Shapes { shapes, is_recursive } => {
                    let paths = place.ancestors().take(if *is_recursive { usize::MAX } else { 1 });
                    let fits =
                        |path: &Utf8Path| shapes.iter().any(|own| own.matches(path.as_str()));
                    paths.into_iter().any(fits)
                }
                Pick::Pathspecs(specs) => specs.fit(place.as_str()),
                Pick::Replaced { source, is_mirror, spared } => {
                    let new = carried(place, self.top, source).unwrap_or_default();
                    let is_there = place == self.top || subject.situation.host.exists(&new);
                    (is_there || *is_mirror) && !is_spared(place, self.top, spared)
                }
                Pick::Submodules(specs) => {
                    specs.fit(place.as_str())
                        && git_root(subject.situation.host, place) != Some(self.top)
                        && place.file_name() != Some(".git")
                }
                Pick::Cleaned { root, enters_folders, spared } => {
                    let folder = place.parent().unwrap_or(place);
                    let is_tracked = || {
                        let work = subject.situation.facts.work(root, &from_top(root, self.top));
                        work.is_ok_and(|work| work.tracks(&from_top(root, folder)))
                    };
                    (*enters_folders || folder == self.top || is_tracked())
                        && place != root.child(".git")
                        && !is_spared(place, self.top, spared)
                }
                Pick::Stashed => false,
            }
    }

    /// Taking back a whole tree is no small step, whoever has written it.
    fn is_by_name(&self, subject: &Subject) -> bool {
        !self.object.is_empty()
            && !subject.cwd().starts_with(self.object)
            && subject.situation.trees.iter().all(|root| !root.starts_with(self.object))
    }
}

fn is_spared(place: &Utf8Path, top: &Utf8Path, patterns: &[&str]) -> bool {
    let rest = place.strip_prefix(top).unwrap_or(place);
    patterns.iter().map(|own| Glob::borrowed(own.trim_matches('/'))).any(|glob| {
        rest.ancestors().any(|own| glob.matches(own.as_str()))
            || rest.iter().any(|own| glob.matches(own))
    })
}

/// Notes what is lost at each of a call's stakes.
pub(super) fn settle(stakes: &[Stake], subject: &Subject, worth: &Worth, tolls: &mut Tolls) {
    let (names_seen, mut counted) = (Cell::new(0), 0);
    let Subject { situation, earlier, .. } = *subject;
    if stakes.is_empty() {
        return;
    }
    let moves = Moves::of(earlier);
    // An earlier `git add` makes untracked files tracked ones.
    let stages = earlier.iter().any(|call| call.tool == "git_add");
    for stake in stakes {
        let judge = Judge { stake, stakes, subject };
        let mut found = |finding: Finding| {
            let losses = match finding {
                Finding::File(file, status, root) => {
                    judge.file(file, status, root).map(Vec::from_iter)
                }
                Finding::Repository(root) => judge.repository(root),
            };
            let is_lost = losses.as_ref().is_ok_and(|losses| !losses.is_empty());
            tolls.note(stake.object, losses);
            counted += usize::from(is_lost);
            if is_lost && counted >= MAX_COUNTED {
                tolls.note(
                    stake.object,
                    Ok(vec![Loss { kind: Kind::Uncounted, name: String::new() }]),
                );
                return Break(None);
            }
            Continue(())
        };
        let depth = Depth { untracked: stake.depth.untracked || stages, ..stake.depth };
        let mut survey =
            Survey { situation, worth, depth, names_seen: &names_seen, found: &mut found };
        let mut doubts = Vec::new();
        for source in moves.sources(stake.top) {
            if !judge.is_own_new_file(&source)
                && let Break(doubt) = survey.of(&source)
            {
                doubts.extend(doubt);
            }
        }
        doubts.into_iter().for_each(|doubt| tolls.note(stake.object, Err(doubt)));
    }
}

struct Judge<'j, 'a> {
    stake: &'j Stake<'j>,
    stakes: &'j [Stake<'j>],
    subject: &'j Subject<'a>,
}

impl Judge<'_, '_> {
    fn file(
        &self,
        file: &Utf8Path,
        status: &Status,
        root: Option<&Utf8Path>,
    ) -> Result<Option<Loss>, Doubt> {
        let trail = Trail::of(file, status, self.subject.earlier, self.subject.situation);
        let is_lost = match self.stake.pick {
            Pick::Stashed => trail.is_only_stashed(),
            _ => !trail.is_safe() && self.takes_kind(&trail.status, root) && self.takes_all(&trail),
        };
        if !is_lost || self.has_twin(file, &trail) || self.is_nothing_new(file, status, root)? {
            return Ok(None);
        }
        let kind = match status {
            Status::Untracked if root.is_none() => Kind::Loose,
            Status::Untracked => Kind::Untracked,
            Status::Ignored => Kind::Ignored,
            _ => Kind::Changed,
        };
        Ok(Some(Loss { kind, name: file.to_string() }))
    }

    fn repository(&self, root: &Utf8Path) -> Result<Vec<Loss>, Doubt> {
        let (situation, store) = (self.subject.situation, root.child(".git"));
        let trail = Trail::of(&store, &Status::Untracked, self.subject.earlier, situation);
        let is_own = situation.authorship.origin(&store, situation.host) == Origin::Nothing;
        if trail.is_safe()
            || !self.takes_all(&trail)
            || is_own && self.stake.is_by_name(self.subject)
        {
            return Ok(Vec::new());
        }
        let orphans =
            situation.facts.orphans(&Release { root: root.into(), what: Released::Repository })?;
        Ok(Loss::all(Kind::Commit, &orphans.subjects))
    }

    fn takes_kind(&self, status: &Status, root: Option<&Utf8Path>) -> bool {
        let Stake { tracked, depth, top, .. } = self.stake;
        let takes_index = || depth.repositories && root.is_some_and(|root| root.starts_with(top));
        match status {
            Status::Changed(changes) => match tracked {
                Tracked::None => false,
                Tracked::Unstaged => changes.is_unstaged || takes_index(),
                Tracked::All => true,
            },
            Status::Unchecked(_) | Status::Submodule => *tracked != Tracked::None,
            Status::Untracked => depth.untracked,
            Status::Ignored => depth.ignored,
        }
    }

    /// Whether this stake takes a copy of the content, and the call leaves no other.
    fn takes_all(&self, trail: &Trail) -> bool {
        let takes = |stake: &Stake, place| stake.takes(place, self.subject);
        let goes =
            |place| takes(self.stake, place) || self.stakes.iter().any(|own| takes(own, place));
        trail.places.iter().any(|place| takes(self.stake, place))
            && trail.places.iter().all(|place| goes(place))
    }

    /// Whether the file is replaced by the same content, or by what it held before the agent's edits.
    fn has_twin(&self, file: &Utf8Path, trail: &Trail) -> bool {
        let Pick::Replaced { source, .. } = self.stake.pick else { return false };
        let situation = self.subject.situation;
        let new = trail.places.iter().find_map(|place| carried(place, self.stake.top, source));
        new.and_then(|new| content_id(&new, situation)).is_some_and(|id| {
            content_id(file, situation) == Some(id)
                || situation.authorship.origin(file, situation.host) == Origin::Content(id)
        })
    }

    /// This needs no git.
    fn is_own_new_file(&self, file: &Utf8Path) -> bool {
        let situation = self.subject.situation;
        situation.authorship.has_created(file)
            && self.stake.is_by_name(self.subject)
            && situation.host.is_file(file)
            && situation.authorship.origin(file, situation.host) == Origin::Nothing
    }

    /// Whether the file holds only what git has, and what the agent may take back.
    fn is_nothing_new(
        &self,
        file: &Utf8Path,
        status: &Status,
        root: Option<&Utf8Path>,
    ) -> Result<bool, Doubt> {
        let situation = self.subject.situation;
        let is_stored = |content: u64, blob: &str| match root.filter(|_| !blob.is_empty()) {
            Some(root) => Ok(situation.facts.blob(root, blob)? == content),
            None => Ok(false),
        };
        let origin = match self.stake.is_by_name(self.subject) {
            true => situation.authorship.origin(file, situation.host),
            false => Origin::Foreign,
        };
        match (status, origin) {
            (Status::Unchecked(blob), _) => {
                content_id(file, situation).map_or(Ok(false), |content| is_stored(content, blob))
            }
            // A program may have replaced a tracked file by a new one, which then looks young.
            (Status::Changed(changes), Origin::Nothing) => {
                Ok(changes.head.is_empty() || situation.authorship.has_created(file))
            }
            (Status::Changed(changes), Origin::Content(before)) => {
                let stays =
                    if self.stake.tracked == Tracked::All { &changes.head } else { &changes.index };
                let (stayed, committed) =
                    (is_stored(before, stays), is_stored(before, &changes.head));
                Ok(stayed? || committed?)
            }
            (_, origin) => Ok(origin == Origin::Nothing),
        }
    }
}
