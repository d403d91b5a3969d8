//! Branches and revisions, and how git tells them from files.

use std::rc::Rc;

use crate::arguments::Arguments;
use crate::field::Field;
use crate::files::{Effects, Files};
use crate::model::{Access, TreeChange};
use crate::path::TextPath;
use crate::shell::Shell;
use crate::spec::node::{Role, Takes};
use crate::state::Switch;

/// Makes `target` the branch of the later commands in this working tree.
pub fn switch(shell: &mut Shell, call: usize, args: &Arguments, target: Option<&Field>) {
    let Some(target) = target.filter(|target| !target.is("HEAD")) else { return };
    let (root, previous) = (shell.files().worktree().to_owned(), shell.files().current_branch());
    let earlier = shell.state.branch.as_ref().filter(|switch| switch.root == root);
    let creates = args.has_any(&["new_branch", "reset_branch", "create", "force_create", "orphan"]);
    let current = match target.split_once("/") {
        _ if target.is("-") => earlier.map_or_else(|| Field::any("-"), |it| it.previous.clone()),
        Some((_remote, branch)) if args.has("track") && !creates => branch,
        _ => target.clone(),
    };
    if current.as_known().is_some_and(|name| previous.is(name)) && !creates && !args.has("force") {
        shell.record.calls[call].tree = TreeChange::Untouched;
    }
    let original = earlier.map_or(&previous, |switch| &switch.original).clone();
    shell.state.branch = Some(Rc::new(Switch { root, original, previous, current }));
}

/// Copies the `targets` that are files to `paths`, as git reads them when there is no `--`.
pub fn find_paths(files: Files, args: &mut Arguments) {
    let Some(first) = args.values("targets").first() else { return };
    if args.has_any(&["paths", "new_branch", "reset_branch", "orphan"]) {
        return;
    }
    let first_is_path = args.has_any(&["ours", "theirs"]) || is_pathspec(files, first);
    let paths = args.values("targets")[usize::from(!first_is_path)..].to_vec();
    if !paths.is_empty() {
        args.slot("paths", Takes::List, Role::Path).values = paths;
    }
}

fn is_pathspec(files: Files, word: &Field) -> bool {
    let Some(text) = word.as_known() else { return word.head().starts_with("./") };
    let path = TextPath::new(text);
    if text.starts_with(['.', ':'])
        || text.contains('*')
        || path.is_absolute()
        || path.ends_with_separator()
    {
        return true;
    }
    // A deleted file is not on disk, but its extension gives it away. `1.x` is a branch.
    let named_like_file = path.extension().is_some_and(|extension| {
        (1..=5).contains(&extension.len())
            && extension != "x"
            && extension.bytes().all(|byte| byte.is_ascii_lowercase())
    });
    (named_like_file || files.on_disk(word, |host, path| host.exists(path)))
        && !files.repository().is_some_and(|repository| repository.has_branch(files.host(), text))
}

/// Reads the files among revisions: `HEAD:path`, or a path without `--` before it.
pub fn read_revisions(effects: &mut Effects, words: &[Field]) {
    for word in words {
        let files = effects.files();
        let path = match word.split_once(":") {
            Some((_, path)) if path.text.starts_with("./") => path,
            Some((_, path)) => match files.repository() {
                Some(repository) => Field::known(repository.root).child(&path),
                None => path,
            },
            None if files.on_disk(word, |host, path| host.is_file(path)) => word.clone(),
            None => continue,
        };
        effects.add(Access::Read, &path, None);
    }
}
