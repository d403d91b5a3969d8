//! `git status`, which reads only the files whose size or time has changed. It would run the
//! project's filters on those, so each filter is switched off.

use std::collections::BTreeSet;

use camino::Utf8PathBuf;
use cli_to_tools::Child;

use super::names::decode;
use super::process::{Git, GitError};

#[rustfmt::skip]
const STATUS: [&str; 7] = [
    "-c", "core.fileMode=false", "status", "--porcelain", "-z", "--no-renames",
    "--ignore-submodules=all",
];

/// The uncommitted files of a tree.
pub(super) struct Listed {
    /// The commit that is checked out, if there is one yet.
    pub head: Option<String>,
    pub entries: Vec<Entry>,
}

/// An id is empty where there is no file.
#[derive(Default)]
pub(super) struct Entry {
    pub path: String,
    pub head: String,
    pub staged: String,
    pub is_untracked: bool,
    /// The file on the disk is not as it is staged.
    pub is_unstaged: bool,
    /// There is none on the disk.
    pub is_gone: bool,
}

pub(super) fn run(git: Git, args: &[&str]) -> Result<String, GitError> {
    let options = without_filters(git)?;
    let all = options.iter().map(String::as_str).chain(STATUS).chain(args.iter().copied());
    Ok(decode(git.output(&Vec::from_iter(all))?))
}

/// Other repositories inside the tree are left out, and so are the untracked files at `own_paths`.
pub(super) fn list(git: Git, own_paths: &[Utf8PathBuf]) -> Result<Listed, GitError> {
    let untracked = if git.is_home { "--untracked-files=no" } else { "--untracked-files=all" };
    let listed = run(git, &["--porcelain=v2", "--branch", "--no-ahead-behind", untracked])?;
    let lines = || listed.split_terminator('\0');
    let head = lines().find_map(|line| line.strip_prefix("# branch.oid "));
    let is_foreign = |entry: &Entry| {
        let is_own = |own: &Utf8PathBuf| {
            own.starts_with(git.root) && git.root.child(&entry.path).starts_with(own)
        };
        entry.is_untracked && (entry.path.ends_with('/') || own_paths.iter().any(is_own))
    };
    Ok(Listed {
        head: head.filter(|id| *id != "(initial)").map(str::to_owned),
        entries: lines().filter_map(entry).filter(|entry| !is_foreign(entry)).collect(),
    })
}

pub(super) fn entry(line: &str) -> Option<Entry> {
    let (kind, rest) = line.split_once(' ')?;
    // The places of the two ids and of the path. In a conflict, our side stands for both ids.
    let (head, staged, path) = match kind {
        "?" => {
            return Some(Entry {
                path: rest.into(),
                is_untracked: true,
                is_unstaged: true,
                ..Entry::default()
            });
        }
        "1" => (5, 6, 7),
        "u" => (7, 7, 9),
        _ => return None,
    };
    let fields: Vec<&str> = rest.splitn(path + 1, ' ').collect();
    let id =
        |place: usize| Some(*fields.get(place)?).filter(|id| id.bytes().any(|digit| digit != b'0'));
    Some(Entry {
        path: (*fields.get(path)?).into(),
        head: id(head).unwrap_or_default().into(),
        staged: id(staged).unwrap_or_default().into(),
        is_untracked: false,
        is_unstaged: !fields[0].ends_with('.'),
        is_gone: kind == "1" && fields[0].ends_with('D'),
    })
}

/// The options that switch off every filter that is configured.
pub(super) fn without_filters(git: Git) -> Result<Vec<String>, GitError> {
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
