//! The `apply_patch` format of OpenAI's models, as one call for each file.
//!
//! Rules are about files and their text, so hunks are not applied: a call has the lines that the
//! patch removes and adds, without their context.

use std::collections::BTreeSet;

use super::ToolCall;

/// The calls that a patch stands for. A move deletes one file and writes another.
///
/// A patch that names no file stays a call of `apply_patch`.
pub fn calls(patch: &str) -> Vec<ToolCall> {
    let mut files: Vec<FilePatch> = Vec::new();
    for line in patch.lines() {
        // The agents accept an indented header, so one that is missed here would hide a file.
        let header = line.trim().strip_prefix("*** ").and_then(|header| header.split_once(':'));
        match (header, files.last_mut()) {
            (Some((action @ ("Add File" | "Update File" | "Delete File"), path)), _) => {
                files.push(FilePatch { action, path: path.trim(), ..FilePatch::default() });
            }
            (Some(("Move to", path)), Some(file)) => file.moved_to = Some(path.trim()),
            (_, Some(file)) => match line.split_at_checked(1) {
                Some(("+", added)) => file.added.extend([added, "\n"]),
                Some(("-", removed)) => file.removed.extend([removed, "\n"]),
                _ => {}
            },
            (_, None) => {}
        }
    }
    if files.is_empty() {
        return vec![ToolCall::new("apply_patch", [("input", patch.into())])];
    }
    // A model rewrites a file by deleting and adding it.
    let added = files.iter().filter(|file| file.action == "Add File");
    let added: BTreeSet<&str> = added.map(|file| file.path).collect();
    files.into_iter().flat_map(|file| file.calls(&added)).collect()
}

#[derive(Default)]
struct FilePatch<'a> {
    action: &'a str,
    path: &'a str,
    moved_to: Option<&'a str>,
    removed: String,
    added: String,
}

impl FilePatch<'_> {
    fn calls(self, added: &BTreeSet<&str>) -> Vec<ToolCall> {
        let file = |path: &str| ("file_path", path.to_owned());
        let delete = match self.moved_to.or(added.get(self.path).copied()) {
            Some(path) => ToolCall::new("Delete", [file(self.path), ("goes_on_as", path.into())]),
            None => ToolCall::new("Delete", [file(self.path)]),
        };
        let write = |path, content| ToolCall::new("Write", [file(path), ("content", content)]);
        match (self.action, self.moved_to) {
            ("Add File", _) => vec![write(self.path, self.added)],
            ("Delete File", _) => vec![delete],
            (_, Some(target)) => {
                let source = ("moved_from", self.path.to_owned());
                let input =
                    [file(target), ("content", self.added), ("old_string", self.removed), source];
                vec![delete, ToolCall::new("Write", input)]
            }
            (_, None) => vec![ToolCall::new(
                "Edit",
                [file(self.path), ("old_string", self.removed), ("new_string", self.added)],
            )],
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    #[test]
    fn each_file_of_a_patch_is_a_call() {
        let patch = "*** Begin Patch\r\n*** Update File: a.txt\r\n@@\r\n same\r\n-old\r\n+new\r\n\
                     *** Add File: b c.txt\n+*** Delete File: only-text\n  *** Delete File: d\n\
                     *** Update File: e\n*** Move to: f\n+moved\n*** End Patch";
        let calls: Value = super::calls(patch).iter().map(|c| json!([c.tool, c.input])).collect();
        let expected = json!([
            ["Edit", {"file_path": "a.txt", "old_string": "old\n", "new_string": "new\n"}],
            ["Write", {"file_path": "b c.txt", "content": "*** Delete File: only-text\n"}],
            ["Delete", {"file_path": "d"}],
            ["Delete", {"file_path": "e", "goes_on_as": "f"}],
            ["Write", {"file_path": "f", "content": "moved\n", "old_string": "", "moved_from": "e"}],
        ]);
        assert_eq!(calls, expected);
    }
}
