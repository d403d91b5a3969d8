//! How far a call reaches, where that depends on what its operands are on disk.

use crate::field::Field;
use crate::files::Effects;
use crate::host::Host;
use crate::model::{Access, TreeChange};
use crate::path::TextPath;
use crate::repository::git_root;

/// How many words of an unknown program are looked up on disk.
const MAX_HANDED: usize = 32;

/// Parts of the names of options whose value is a pattern, text, or a file of settings or keys
/// that the program uses without showing it.
#[rustfmt::skip]
const UNSHOWN: [&str; 23] = [
    "env", "key", "cert", "tls", "ssl", "identity", "credential", "account", "config", "var-file",
    "netrc", "exclude", "ignore", "skip", "pattern", "glob", "regex", "match", "message", "title",
    "name", "watch", "secret-file",
];

/// Endings of files that stand in for private ones, and are meant to be read.
const PUBLIC: [&str; 7] = ["example", "sample", "template", "dist", "defaults", "schema", "pub"];

/// The effects so far reach into whatever is not a plain file.
pub fn deepen(effects: &mut Effects) {
    for effect in &mut effects.call.effects {
        effect.recursive =
            !effect.path.is_known() || !effects.disk.host.is_file(effect.path.text.as_ref());
    }
}

/// `touch` leaves what exists as it is.
pub fn create(effects: &mut Effects, paths: &[Field]) {
    for path in paths {
        if !effects.files().is_plain_file(path) && !effects.files().is_folder(path) {
            effects.touch(path);
        }
    }
}

/// A program that rewrites its operands leaves the rest alone if all are plain files.
pub fn alter(effects: &mut Effects, paths: &[Field]) {
    if effects.call.tree != TreeChange::Rewrites {
        return;
    }
    if !paths.is_empty() && paths.iter().all(|path| effects.files().is_plain_file(path)) {
        effects.call.tree = TreeChange::Untouched;
    }
    for path in paths {
        if effects.files().is_folder(path) {
            write_into(effects, path);
        } else {
            effects.touch(path);
        }
    }
}

/// Unpacks into the last of the folders, which may lie outside every working tree.
pub fn fill(effects: &mut Effects, folders: &[Field]) {
    let Some(folder) = folders.last() else { return };
    write_into(effects, folder);
    let files = effects.files();
    let is_apart = |folder: &str| {
        let overlaps = |tree: &&str| {
            TextPath::new(folder).is_inside(tree) || TextPath::new(tree).is_inside(folder)
        };
        ![files.disk.start.as_str(), files.worktree()].iter().any(overlaps)
            && git_root(files.host(), folder.into()).is_none()
    };
    if files.absolute(folder).as_known().is_some_and(is_apart) {
        effects.call.tree = TreeChange::Untouched;
    }
}

/// Fits `folder/*`. A recursive effect would claim every file that is there already.
fn write_into(effects: &mut Effects, folder: &Field) {
    if let Some(effect) = effects.touch(folder) {
        effect.path.alias(&TextPath::new(&effect.path.text).join(""));
    }
}

/// A program of which nothing is known may read the files that it is handed.
pub fn guess_reads(effects: &mut Effects, words: &[Field]) {
    let mut before = "";
    for word in words.iter().take(MAX_HANDED) {
        let text = word.as_known().unwrap_or_default();
        let (option, name) = match text.split_once('=') {
            Some(pair) if text.starts_with('-') => pair,
            _ => (before, text),
        };
        before = if text.contains('=') { "" } else { text };
        let path = Field::known(name);
        if may_be_private_file(name)
            && !is_unshown(option)
            && effects.files().is_plain_file(&path)
            && let Some(effect) = effects.add(Access::Read, &path, None)
        {
            effect.guessed = true;
        }
    }
}

/// A bare word such as `build` is a subcommand far more often than a file.
fn may_be_private_file(word: &str) -> bool {
    let path = TextPath::new(word);
    (path.has_separator() || word.contains(['.', '_']))
        && !word.starts_with('-')
        && !path.file_name().split('.').skip(1).any(|part| PUBLIC.contains(&part))
}

fn is_unshown(option: &str) -> bool {
    let option = option.to_ascii_lowercase();
    option.starts_with('-') && UNSHOWN.iter().any(|part| option.contains(part))
}

/// A runner whose operands all lie in another working tree works there.
pub fn work_within(effects: &mut Effects, paths: &[Field]) {
    let files = effects.files();
    let root_of = |path: &Field| {
        let whole = files.absolute(path);
        let whole = whole.as_known().filter(|_| !files.state.remote)?;
        git_root(files.host(), whole.into()).map(ToOwned::to_owned)
    };
    let mut roots = paths.iter().take(MAX_HANDED).map(root_of);
    if let Some(Some(root)) = roots.next()
        && roots.all(|other| other.as_ref() == Some(&root))
        && root != files.worktree()
    {
        effects.call.cwd = Some(root);
    }
}
