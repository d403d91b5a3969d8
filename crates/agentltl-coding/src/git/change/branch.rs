//! What a branch changes, whoever wrote it and whenever.

use super::commits::{Step, steps};
use super::files::Reader;
use super::objects::Objects;
use crate::facts::{Commits, Detail, FileState, TreeState};
use crate::git::names::decode;
use crate::git::process::{Git, GitError};
use crate::git::status::without_filters;
use crate::secrets::Masker;

/// The branches that others start from.
#[rustfmt::skip]
const MAIN_BRANCHES: [&str; 9] = [
    "refs/remotes/*/HEAD", "refs/remotes/*/main", "refs/remotes/*/master", "refs/remotes/*/develop",
    "refs/remotes/*/trunk", "refs/heads/main", "refs/heads/master", "refs/heads/develop",
    "refs/heads/trunk",
];

pub(in crate::git) fn touched_by(git: Git, commits: &Commits) -> Result<Vec<String>, GitError> {
    let mut args = vec!["diff-tree", "-r", "-z", "--name-only", "--no-renames", "--no-commit-id"];
    let start = match commits {
        Commits::Last(_) => "--root".to_owned(),
        Commits::Branch(_) => start_of_branch(git)?,
    };
    args.extend([&start, "HEAD", "--"]);
    Ok(decode(git.output(&args)?).split_terminator('\0').map(str::to_owned).collect())
}

fn start_of_branch(git: Git) -> Result<String, GitError> {
    let args = [&["for-each-ref", "--format=%(HEAD)%(objectname)"][..], &MAIN_BRANCHES].concat();
    let listed = decode(git.output(&args)?);
    // The one that is checked out has a star. With no other, git fails and nothing is touched.
    let others = listed.lines().filter_map(|line| line.strip_prefix(' '));
    let args = Vec::from_iter(["merge-base", "HEAD"].into_iter().chain(others));
    Ok(decode(git.output(&args)?).trim().to_owned())
}

/// What `tip` has changed since it left `base`; without one, what the tracked files on the disk have.
pub(in crate::git) fn between(
    git: Git,
    base: &str,
    tip: Option<&str>,
    masker: &Masker,
) -> Result<TreeState, GitError> {
    let (base_id, tip_id) = (commit(git, base)?, commit(git, tip.unwrap_or("HEAD"))?);
    let fork = git.start(&["merge-base", &base_id, &tip_id], String::new())?.wait()?.stdout;
    let fork = decode(fork).trim().to_owned();
    if fork.is_empty() {
        return Err(GitError::Unrelated(base.into()));
    }
    let options = without_filters(git)?;
    let compare = match tip {
        Some(_) => ["diff-tree", "-r", "-z", "--no-renames", &fork, &tip_id],
        None => ["diff-index", "-r", "-z", "--no-renames", &fork, "--"],
    };
    let args = Vec::from_iter(options.iter().map(String::as_str).chain(compare));
    let steps = steps(&decode(git.output(&args)?), |_| false);
    let mut objects = Objects::default();
    for step in &steps {
        step.parents.iter().chain([&step.result]).for_each(|id| objects.want(id, &step.path));
    }
    let objects = objects.load(git)?.finish(masker)?;
    let (mut reader, mut state) = (Reader::new(git, masker), TreeState::default());
    for Step { path, parents, result, .. } in steps {
        // Git gives no id for a file that is only on the disk.
        let new = match !result.is_empty() && result.bytes().all(|digit| digit == b'0') {
            true => reader.read_again(&path, None, Detail::All)?,
            false => objects.get(&result),
        };
        let old = parents.first().map(|id| objects.get(id)).unwrap_or_default();
        let mut file = FileState::between(old, new);
        file.commits.push(file.revision(&file.now));
        file.head = file.now.clone();
        state.files.insert(path, file);
    }
    Ok(state)
}

fn commit(git: Git, name: &str) -> Result<String, GitError> {
    let [id] = crate::git::push::commits(git, [name])?;
    id.ok_or_else(|| GitError::NoCommit(name.into()))
}
