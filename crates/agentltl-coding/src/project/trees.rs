//! Working trees, from git's own files: which one is the project, and which belong together.

use camino::{Utf8Path, Utf8PathBuf};
use cli_to_tools::{Child, Host, git_root};

use crate::rules::FILE_NAME;

/// How many linked worktrees of one repository are known.
const MAX_WORKTREES: usize = 1000;

/// The root of the project for an agent at `cwd`. `origins` are where its session may have begun.
pub(super) fn root_for<'a>(
    cwd: &'a Utf8Path,
    origins: [Option<&'a Utf8Path>; 2],
    is_there: &dyn Fn(&Utf8Path) -> bool,
    host: &dyn Host,
) -> &'a Utf8Path {
    let has_file = |folder: &&Utf8Path| is_there(&folder.child(FILE_NAME));
    let guarded_root = |from: &'a Utf8Path| match top_of(from, host) {
        Some(top) => {
            let mut folders = from.ancestors().take_while(|own| own.starts_with(top));
            let main = || identity(top, host);
            (folders.any(|own| has_file(&own)) || has_file(&&*main())).then_some(top)
        }
        None => from.ancestors().filter(has_file).last(),
    };
    let (tree, origin) = (top_of(cwd, host), origins.into_iter().flatten().find_map(guarded_root));
    match (tree, origin) {
        (Some(tree), Some(origin))
            if tree == origin || identity(tree, host) == identity(origin, host) =>
        {
            tree
        }
        // Stepping into a clone within the project does not leave the project.
        (_, Some(origin)) if cwd.starts_with(origin) => origin,
        _ => guarded_root(cwd).or(origin).or(tree).or(origins[0]).unwrap_or(cwd),
    }
}

/// The top of the working tree that holds a folder. A submodule is part of the tree around it.
pub(super) fn top_of<'a>(folder: &'a Utf8Path, host: &dyn Host) -> Option<&'a Utf8Path> {
    let top = git_root(host, folder)?;
    let is_submodule = git_folder(top, host).is_some_and(|git| {
        git.iter().any(|name| name == "modules") && common(&git, host).is_none()
    });
    top.parent().filter(|_| is_submodule).and_then(|above| top_of(above, host)).or(Some(top))
}

/// The same for all worktrees of a repository: the root of the main one, or the bare repository.
pub(super) fn identity(root: &Utf8Path, host: &dyn Host) -> Utf8PathBuf {
    // Git points back to each worktree, so a copied or made-up `.git` file borrows no trust.
    let is_registered = |git: &Utf8PathBuf| worktree_of(git, host).is_some_and(|own| own == root);
    let shared = git_folder(root, host).filter(is_registered).and_then(|git| common(&git, host));
    match shared {
        Some(shared) if shared.file_name() == Some(".git") => {
            shared.parent().unwrap_or(&shared).to_owned()
        }
        shared => shared.unwrap_or_else(|| root.to_owned()),
    }
}

pub(super) fn linked_worktrees(identity: &Utf8Path, host: &dyn Host) -> Vec<Utf8PathBuf> {
    let shared = Some(identity.child(".git")).filter(|git| host.is_dir(git));
    let list = shared.as_deref().unwrap_or(identity).child("worktrees");
    let mut names = host.list(&list, MAX_WORKTREES);
    names.sort();
    names.iter().filter_map(|name| worktree_of(&list.child(name), host)).collect()
}

/// Where the `.git` of a tree leads, if it is a file.
fn git_folder(root: &Utf8Path, host: &dyn Host) -> Option<Utf8PathBuf> {
    let pointer = host.read(&root.child(".git"))?;
    Some(host.resolve(&root.child(pointer.strip_prefix("gitdir:")?.trim())))
}

fn common(git: &Utf8Path, host: &dyn Host) -> Option<Utf8PathBuf> {
    Some(host.resolve(&git.child(host.read(&git.child("commondir"))?.trim())))
}

fn worktree_of(git: &Utf8Path, host: &dyn Host) -> Option<Utf8PathBuf> {
    Some(host.resolve(git.child(host.read(&git.child("gitdir"))?.trim()).parent()?))
}
