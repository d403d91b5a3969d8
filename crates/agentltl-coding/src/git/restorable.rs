//! Which paths git could bring back as they are.

use std::collections::BTreeSet;

use camino::Utf8Path;
use cli_to_tools::Child;

use super::process::{Git, GitError};
use super::work;
use crate::facts::{Status, from_top};

/// The endings of files that nobody misses.
const LITTER: [&str; 2] = [".pyc", ".DS_Store"];

/// Those of `paths` that hold something committed, and nothing else.
pub(super) fn among<'a>(git: Git, paths: &[&'a Utf8Path]) -> Result<BTreeSet<&'a str>, GitError> {
    let work = work::read(git, &paths.iter().map(|path| from_top(git.root, path)).collect())?;
    let is_harmless = |(path, status): (&str, &Status)| {
        *status != Status::Submodule && is_litter(&git.root.child(path), git)
    };
    let is_restorable = |path: &&'a Utf8Path| {
        let path = from_top(git.root, path);
        work.tracks(&path) && work.at_or_below(&path).all(is_harmless)
    };
    Ok(paths.iter().copied().filter(is_restorable).map(Utf8Path::as_str).collect())
}

/// Whether nothing but litter is at a path. It stops at the first other file, so a huge untracked
/// folder costs nothing.
fn is_litter(path: &Utf8Path, git: Git) -> bool {
    if !path.symlink_metadata().is_ok_and(|found| found.is_dir()) {
        return LITTER.iter().any(|ending| path.as_str().ends_with(ending));
    }
    let all_are = |mut entries: camino::ReadDirUtf8| {
        entries.all(|entry| entry.is_ok_and(|entry| is_litter(entry.path(), git)))
    };
    !git.deadline.has_passed() && path.read_dir_utf8().is_ok_and(all_are)
}
