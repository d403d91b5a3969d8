//! The files that a patch changes.

use super::arguments::Parsed;
use crate::expand::Field;
use crate::shell::Shell;
use crate::{Access, FileTool, TreeChange};

impl Shell<'_> {
    /// Applies the patches in these files, or the one on standard input.
    pub(super) fn apply_patches(&mut self, call: usize, parsed: &Parsed, files: &[Field]) {
        let stdin = [Field::known("-")];
        let strip = parsed.last("strip").and_then(|count| count.text.parse().ok());
        for file in if files.is_empty() { &stdin } else { files } {
            let inline = file.text.starts_with("*** Begin Patch").then(|| file.clone());
            let Some(patch) = inline.or_else(|| self.read_file(file)) else {
                self.calls[call].tree = TreeChange::Rewrites;
                continue;
            };
            for (access, like, path) in changes(&patch.text, strip, parsed.has("reverse")) {
                let path = Field::known(path);
                let path = parsed
                    .last("directory")
                    .filter(|_| parsed.tool != "patch")
                    .map_or(path.clone(), |root| root.child(&path));
                self.affect(call, access, &path, like);
            }
        }
    }
}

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

fn file_name(header: &str, strip: Option<usize>) -> Option<&str> {
    let path = header.split('\t').next()?.trim().trim_matches('"');
    let strip = strip.unwrap_or(usize::from(path.starts_with("a/") || path.starts_with("b/")));
    path.splitn(strip.saturating_add(1), '/').last().filter(|_| path != "/dev/null")
}
