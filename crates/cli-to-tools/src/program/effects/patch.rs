//! The files that a patch changes.

use crate::arguments::Arguments;
use crate::field::Field;
use crate::files::Effects;
use crate::model::{Access, FileTool, TreeChange};
use crate::spec::node::Role;

/// Applies the patches in these files, or the one on standard input.
pub fn apply(effects: &mut Effects, args: &Arguments, files: &[Field]) {
    let stdin = [Field::known("-")];
    let strip = args.last("strip").and_then(|count| count.text.parse().ok());
    // A `directory` that the program works in has been entered already.
    let root = args.slots().iter().find(|slot| slot.name == "directory" && slot.role != Role::Cwd);
    let root = root.and_then(|slot| slot.values.last());
    for file in if files.is_empty() { &stdin } else { files } {
        let inline = file.text.starts_with("*** Begin Patch").then(|| file.clone());
        let Some(patch) = inline.or_else(|| effects.files().read(file)) else {
            effects.call.tree = TreeChange::Rewrites;
            continue;
        };
        for (access, like, path) in changes(&patch.text, strip, args.has("reverse")) {
            let path = Field::known(path);
            effects.add(access, &root.map_or(path.clone(), |root| root.child(&path)), like);
        }
    }
}

/// The files that a unified diff, or a patch in Codex's format, names.
fn changes(
    patch: &str,
    strip: Option<usize>,
    reverse: bool,
) -> Vec<(Access, Option<FileTool>, &str)> {
    let (created, edited, deleted) = (
        (Access::Write, Some(FileTool::Write)),
        (Access::Write, Some(FileTool::Edit)),
        (Access::Delete, None),
    );
    let (created, deleted) = if reverse { (deleted, created) } else { (created, deleted) };
    let headers = [
        ("*** Add File: ", created),
        ("*** Update File: ", edited),
        ("*** Delete File: ", deleted),
        ("*** Move to: ", created),
        ("rename from ", deleted),
        ("rename to ", created),
        ("copy to ", created),
    ];
    let mut changes = Vec::new();
    let mut previous = "";
    for line in patch.lines() {
        let change = match (previous.strip_prefix("--- "), line.strip_prefix("+++ ")) {
            (Some(old), Some(new)) => match (file_name(old, strip), file_name(new, strip)) {
                (None, new) => new.map(|path| (created, path)),
                (Some(old), None) => Some((deleted, old)),
                (_, Some(new)) => Some((edited, new)),
            },
            _ => headers
                .iter()
                .find_map(|(header, change)| Some((*change, line.strip_prefix(header)?.trim()))),
        };
        changes.extend(change.map(|((access, like), path)| (access, like, path)));
        previous = line;
    }
    changes
}

/// The path in a header, less `strip` folders. A diff writes `/` on every system.
fn file_name(header: &str, strip: Option<usize>) -> Option<&str> {
    let path = header.split('\t').next()?.trim().trim_matches('"');
    let strip = strip.unwrap_or(usize::from(path.starts_with("a/") || path.starts_with("b/")));
    path.splitn(strip.saturating_add(1), '/').last().filter(|_| path != "/dev/null")
}
