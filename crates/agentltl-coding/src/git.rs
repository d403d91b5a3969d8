//! Answers the guard's questions about git repositories.
//!
//! All the questions of an event come together, so each repository costs a fixed number of
//! processes however many paths there are. None of them starts code of the project: no filter, no
//! hook and no file system monitor. What is not known by the deadline stays unknown.

mod hashing;
mod process;
mod restorable;
mod tree;

use std::collections::{BTreeMap, BTreeSet};

use camino::{Utf8Path, Utf8PathBuf};
use cli_to_tools::{Host, git_root};

use crate::clock::Deadline;
use crate::facts::{Answers, Cause, Questions};
use process::{Failure, Git};

/// `fingerprints` is the folder in which they are kept from one event to the next.
pub(crate) fn answer(
    questions: Questions,
    host: &dyn Host,
    fingerprints: Option<&Utf8Path>,
    deadline: Deadline,
) -> Answers {
    let mut answers = Answers::default();
    // The quick questions go first, so that a first fingerprint cannot use up their time.
    for (root, paths) in questions.ignored {
        let ignored = ignored_among(Git { root: &root, deadline }, &paths);
        answers.ignored.insert(root, ignored);
    }
    for (root, paths) in by_repository(&questions.restorable, host) {
        let found = root.map(|root| restorable::among(Git { root, deadline }, &paths));
        let answer = |path: &Utf8Path| match &found {
            Some(Ok(restorable)) => Ok(restorable.contains(path)),
            Some(Err(late @ Failure::Late)) => Err(Cause::from(late.to_string())),
            // What git cannot read, it cannot restore.
            Some(Err(_)) | None => Ok(false),
        };
        answers.restorable.extend(paths.iter().map(|path| (path.to_path_buf(), answer(path))));
    }
    for root in questions.trees {
        let tree = tree::fingerprint(Git { root: &root, deadline }, fingerprints);
        answers.trees.insert(root, tree.map_err(|failure| failure.to_string().into()));
    }
    answers
}

/// A repository cannot restore itself, so its own root belongs to none.
fn by_repository<'a>(
    paths: &'a BTreeSet<Utf8PathBuf>,
    host: &dyn Host,
) -> BTreeMap<Option<&'a Utf8Path>, Vec<&'a Utf8Path>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for path in paths {
        let root = git_root(host, path).filter(|root| root != path);
        groups.entry(root).or_default().push(path.as_path());
    }
    groups
}

fn ignored_among(git: Git, paths: &BTreeSet<Utf8PathBuf>) -> BTreeSet<Utf8PathBuf> {
    // With a slash, a folder that does not exist yet fits a pattern like `build/`.
    let input: String = paths.iter().map(|path| format!("{path}\0{path}/\0")).collect();
    // It exits with 1 if none is ignored, and stops at a path in a submodule. What it has
    // printed by then holds.
    let ended = git.start(&["check-ignore", "-z", "--stdin"], input).and_then(|git| git.wait());
    let printed = ended.map(|ended| ended.stdout).unwrap_or_default();
    String::from_utf8_lossy(&printed).split_terminator('\0').map(Utf8PathBuf::from).collect()
}
