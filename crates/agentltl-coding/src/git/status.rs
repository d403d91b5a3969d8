//! `git status`, which reads only the files whose size or time has changed. It would run the
//! project's filters on those, so each filter is switched off.

use std::collections::BTreeSet;

use super::names::decode;
use super::process::{Git, GitError};
use crate::facts::Uncommitted;

#[rustfmt::skip]
const STATUS: [&str; 7] = [
    "-c", "core.fileMode=false", "status", "--porcelain", "-z", "--no-renames",
    "--ignore-submodules=all",
];

/// The files that differ from the last commit, each after its two letters. `args` say which to look at.
pub(super) fn status(git: Git, args: &[&str]) -> Result<Vec<(String, String)>, GitError> {
    let options = without_filters(git)?;
    let all = options.iter().map(String::as_str).chain(STATUS).chain(args.iter().copied());
    let listed = decode(git.output(&Vec::from_iter(all))?);
    let entries = listed.split_terminator('\0').filter_map(|entry| entry.split_at_checked(3));
    Ok(entries.map(|(state, path)| (state.chars().take(2).collect(), path.into())).collect())
}

pub(super) fn uncommitted(git: Git) -> Result<Vec<Uncommitted>, GitError> {
    let file = |(state, path): (String, String)| Uncommitted {
        path,
        is_tracked: state != "??",
        is_staged: !state.starts_with([' ', '?']),
        is_unstaged: !state.ends_with(' '),
    };
    let untracked = if git.is_home { "--untracked-files=no" } else { "--untracked-files=all" };
    Ok(status(git, &[untracked])?.into_iter().map(file).collect())
}

/// The options that switch off every filter that is configured.
fn without_filters(git: Git) -> Result<Vec<String>, GitError> {
    let names = git.output(&["config", "-z", "--name-only", "--list"])?;
    let names = String::from_utf8(names).map_err(|_| unnameable_filter())?;
    let filters: BTreeSet<&str> = (names.split_terminator('\0'))
        .filter_map(|name| Some(name.strip_prefix("filter.")?.rsplit_once('.')?.0))
        .collect();
    if filters.iter().any(|filter| filter.contains('=')) {
        return Err(unnameable_filter());
    }
    let off =
        |filter| ["clean=", "process=", "required=false"].map(|to| format!("filter.{filter}.{to}"));
    Ok(filters.into_iter().flat_map(off).flat_map(|setting| ["-c".into(), setting]).collect())
}

fn unnameable_filter() -> GitError {
    GitError::Refused("a filter in its configuration cannot be switched off".into())
}
