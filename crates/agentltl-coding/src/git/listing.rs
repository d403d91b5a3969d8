//! Finds files by their name in a whole repository.

use camino::{Utf8Path, Utf8PathBuf};
use cli_to_tools::Child;

use super::process::Git;
use crate::clock::Deadline;

/// The files of that name in a tree and its submodules, unless git ignores them. `None` outside git.
pub(crate) fn files_named(
    name: &str,
    root: &Utf8Path,
    home: &Utf8Path,
) -> Option<Vec<Utf8PathBuf>> {
    let git = Git { root, is_home: root == home, deadline: Deadline::after(Deadline::USUAL) };
    let pattern = format!("*/{name}");
    let list = |options: &[&str]| {
        git.start(&[&["ls-files", "-z"], options, &["--", &pattern]].concat(), String::new()).ok()
    };
    let tracked = root.child(".git").exists().then(|| list(&["--recurse-submodules"]))??;
    let others = (!git.is_home).then(|| list(&["--others", "--exclude-standard"])).flatten();
    let others = others.and_then(|others| others.output().ok()).unwrap_or_default();
    let printed = [tracked.output().ok()?, others].concat();
    Some(
        String::from_utf8_lossy(&printed)
            .split_terminator('\0')
            .map(|own| root.child(own))
            .collect(),
    )
}
