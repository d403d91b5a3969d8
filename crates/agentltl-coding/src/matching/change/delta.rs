//! What the agent has done to one file.
//!
//! A file is taken as a bag of lines, so one that moves or is indented anew is no change, and
//! changes can be added and subtracted. If nobody else has committed to the file, the agent's share
//! is all that differs from the first sight. Otherwise it is what the session's commits and the
//! uncommitted edits do, less what the user had done before.

use foldhash::{HashMap, HashSet};

use crate::facts::{Body, FileState, Revision, Version};
use crate::secrets::Masker;

/// Stands for the file's being there, among the digests of its lines.
const EXISTS: u64 = 0;

/// For the digest of each line, how many more of it there are.
type Counts = HashMap<u64, i64>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Added,
    Modified,
    Deleted,
}

#[derive(Clone, Debug)]
pub(crate) struct Delta {
    /// From the top of the tree.
    pub path: String,
    pub status: Status,
    pub added: Vec<ChangedLine>,
    pub removed: Vec<ChangedLine>,
    pub old: Version,
    pub new: Version,
    /// Where a deleted file has gone, or where an added one has come from.
    pub renamed: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct ChangedLine {
    /// From one, in the version that has it.
    pub number: usize,
    pub text: String,
    /// It has only gone to another file, or come from one.
    pub has_moved: bool,
}

/// The versions that decide about one file.
pub(super) struct Work<'a> {
    first: &'a Version,
    fork: &'a Version,
    /// With each run of revisions that follow each other made into one.
    revisions: Vec<Revision>,
    end: &'a Version,
    /// Nobody else has committed to the file.
    is_undisturbed: bool,
}

impl<'a> Work<'a> {
    /// The way from the first sight to `end`.
    pub fn of(file: &'a FileState, end: &'a Version, has_diverged: bool) -> Self {
        let mut revisions: Vec<Revision> = Vec::new();
        for next in file.commits.iter().cloned().chain([file.revision(end)]) {
            match revisions.last_mut() {
                Some(last) if next.parents == [last.result.clone()] => last.result = next.result,
                _ => revisions.push(next),
            }
        }
        let is_undisturbed = !has_diverged
            && matches!(&revisions[..], [only] if only.parents == [file.fork.clone()]);
        Self { first: &file.first, fork: &file.fork, revisions, end, is_undisturbed }
    }

    /// All that one commit does, whoever wrote it.
    pub fn of_commit(revision: &'a Revision) -> Option<Self> {
        let (first, end) = (revision.parents.first()?, &revision.result);
        let is_undisturbed = revision.parents.len() == 1;
        Some(Self { first, fork: first, revisions: vec![revision.clone()], end, is_undisturbed })
    }

    /// A quick test, which reads no line.
    fn may_be_changed(&self) -> bool {
        let is_the_users = self.first == self.end && self.first != self.fork;
        let is_lost = self.is_undisturbed && self.first.exists() && !self.end.exists();
        is_lost || !is_the_users && !self.revisions.iter().all(Revision::is_empty)
    }

    pub fn is_changed(&self, masker: &Masker) -> bool {
        self.may_be_changed() && (self.is_undisturbed || self.delta("", masker).is_some())
    }

    pub fn delta(&self, path: &str, masker: &Masker) -> Option<Delta> {
        if !self.may_be_changed() {
            return None;
        }
        let mut share = self.share(masker);
        let status = match (self.end.exists(), share.remove(&EXISTS).unwrap_or(0)) {
            (false, ..0) => Status::Deleted,
            (false, _) => return None,
            (true, 1..) => Status::Added,
            (true, _) => Status::Modified,
        };
        // The user's edit was set aside for a pull, and has been put back.
        let is_carried_over = !self.is_undisturbed && self.first != self.fork;
        if is_carried_over
            && status == Status::Modified
            && share.is_empty()
            && self.end.text().is_some()
        {
            return None;
        }
        let parents = || self.revisions.iter().flat_map(|revision| &revision.parents);
        let old = parents().next().filter(|_| !self.is_undisturbed).unwrap_or(self.first);
        let mut earlier = Vec::from_iter([self.first].into_iter().chain(parents()));
        earlier.dedup_by_key(|own| (own.id, own.text().is_some()));
        let added = pick(&mut share, 1, self.end, &earlier, masker);
        let removed =
            earlier.iter().flat_map(|own| pick(&mut share, -1, own, &[self.end], masker)).collect();
        let (old, new) = (old.clone(), self.end.clone());
        Some(Delta { path: path.into(), status, added, removed, old, new, renamed: None })
    }

    fn share(&self, masker: &Masker) -> Counts {
        // Without the lines of the first sight, those of the commit are the best guess.
        let first = if matches!(self.first.body, Body::Unknown) && self.fork.exists() {
            self.fork
        } else {
            self.first
        };
        let since_first = difference(&[first], self.end, masker);
        if self.is_undisturbed {
            return since_first;
        }
        let by_user = difference(&[self.fork], first, masker);
        let mut made_here = Counts::default();
        for Revision { parents, result, .. } in &self.revisions {
            for (line, more) in difference(&Vec::from_iter(parents), result, masker) {
                *made_here.entry(line).or_default() += more;
            }
        }
        made_here.retain(|line, more| {
            let along =
                |counts: &Counts| counts.get(line).map_or(0, |own| (own * more.signum()).max(0));
            let own = along(&since_first).min(more.abs()).max(more.abs() - along(&by_user));
            *more = own * more.signum();
            own > 0
        });
        made_here
    }
}

/// The lines that `new` has more of than every parent, or fewer.
fn difference(parents: &[&Version], new: &Version, masker: &Masker) -> Counts {
    let bag = |version: &Version| {
        let lines =
            version.lines(masker).filter(|_| !matches!(new.body, Body::Unknown | Body::Huge));
        let mut counts = Counts::from_iter([(EXISTS, version.exists().into())]);
        lines
            .iter()
            .flat_map(|all| all.iter())
            .for_each(|line| *counts.entry(*line).or_default() += 1);
        counts
    };
    let (new, parents) = (bag(new), Vec::from_iter(parents.iter().map(|own| bag(own))));
    let change = |line: &u64| {
        let count = |counts: &Counts| counts.get(line).copied().unwrap_or(0);
        let (least, most) = (parents.iter().map(count).min()?, parents.iter().map(count).max()?);
        let more = count(&new) - count(&new).clamp(least, most);
        (more != 0).then_some((*line, more))
    };
    new.keys().chain(parents.iter().take(1).flat_map(Counts::keys)).filter_map(change).collect()
}

/// Takes the lines of one `sign` out of `counts`, as far as `from` has their text. Of equal lines,
/// those go first that have other neighbours than in the `others`.
fn pick(
    counts: &mut Counts,
    sign: i64,
    from: &Version,
    others: &[&Version],
    masker: &Masker,
) -> Vec<ChangedLine> {
    let is_wanted = counts.values().any(|more| more * sign > 0);
    let Some(text) = from.text().filter(|_| is_wanted) else { return Vec::new() };
    let lines = from.lines(masker).unwrap_or_default();
    let others = Vec::from_iter(others.iter().filter_map(|other| other.lines(masker)));
    let pairs: HashSet<&[u64]> = others.iter().flat_map(|other| other.windows(2)).collect();
    let is_old_pair =
        |start: usize| lines.get(start..start + 2).is_some_and(|pair| pairs.contains(pair));
    let old_neighbours =
        |at: usize| u8::from(is_old_pair(at)) * 2 + u8::from(at > 0 && is_old_pair(at - 1));
    let mut candidates: Vec<(usize, &str)> =
        text.lines().enumerate().filter(|(at, _)| counts.contains_key(&lines[*at])).collect();
    candidates.sort_by_cached_key(|(at, _)| (old_neighbours(*at), std::cmp::Reverse(*at)));
    candidates.retain(|(at, _)| {
        counts
            .get_mut(&lines[*at])
            .filter(|more| **more * sign > 0)
            .map(|more| *more -= sign)
            .is_some()
    });
    candidates.sort_unstable();
    let line = |(at, text): (usize, &str)| ChangedLine {
        number: at + 1,
        text: text.into(),
        has_moved: false,
    };
    candidates.into_iter().map(line).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn sorted<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
        let mut lines: Vec<&str> = lines.map(str::trim).collect();
        lines.sort_unstable();
        lines
    }

    proptest! {
        #![proptest_config(crate::seeded(500))]

        #[test]
        fn the_old_lines_with_the_change_are_the_new_ones(
            old in "( ?[abc]?\r?\n){0,8}",
            new in "( ?[abc]?\n){0,8}",
        ) {
            let masker = Masker::default();
            let file = FileState::between(Version::of_text(&old, &masker), Version::of_text(&new, &masker));
            let delta = Work::of(&file, &file.now, false).delta("a", &masker);
            let (added, removed) = delta.map(|own| (own.added, own.removed)).unwrap_or_default();
            prop_assert_eq!(
                sorted(old.lines().chain(added.iter().map(|line| &*line.text))),
                sorted(new.lines().chain(removed.iter().map(|line| &*line.text)))
            );
            for line in &added {
                prop_assert_eq!(new.lines().nth(line.number - 1), Some(&*line.text));
                prop_assert!(removed.iter().all(|other| other.text.trim() != line.text.trim()));
            }
        }
    }
}
