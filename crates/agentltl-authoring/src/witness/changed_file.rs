//! Steps that may fit a selector on changed files, or on the files of a commit.

use agentltl_coding::matching::{Selector, topic};
use cli_to_tools::Specs;
use serde_json::json;

use super::command_line::{self, quoted};
use super::{combinations, sample};

/// What no short step can give a file.
const UNSPELLABLE: [&str; 4] = ["binary", "large", "size", "credential"];

pub(super) fn spellings(tool: &str, selector: &Selector) -> Vec<String> {
    let samples = |names: &[&str], default: &str| {
        let checks = selector.checks.iter().filter(|(key, _)| names.contains(&key.name()));
        let mut texts: Vec<String> =
            checks.flat_map(|(_, check)| sample::of_check(check)).collect();
        texts.push(default.into());
        texts
    };
    // A pattern may give only the start of a path.
    let paths =
        samples(&["file_path"], "x").into_iter().flat_map(|path| [path.clone(), path + "x"]);
    let lists = [
        paths.collect(),
        samples(&["added", "gained"], "new"),
        samples(&["removed", "lost"], "old"),
        samples(&["renamed_from", "renamed_to"], "y"),
    ];
    let steps = |texts: Vec<String>| {
        let [path, new, old, other] = &texts[..] else { return Vec::new() };
        let edit =
            format!("Edit {}", json!({"file_path": path, "old_string": old, "new_string": new}));
        let (path, new, other) = (quoted(path), quoted(new), quoted(other));
        let lines = [
            format!("echo {new} > {path}"),
            format!("rm {path}"),
            format!("mv {path} {other}"),
            format!("mv {other} {path}"),
        ];
        match tool {
            topic::COMMITTED => lines.map(|line| line + " && git add -A && git commit").into(),
            _ => [edit].into_iter().chain(lines).collect(),
        }
    };
    combinations(&lists).into_iter().flat_map(steps).collect()
}

/// A commit's spellings, each after a `git add` if the selector asks for `files`.
pub(super) fn commits(tool: &str, selector: &Selector, specs: &Specs) -> Vec<String> {
    let (files, checks): (Vec<_>, _) =
        selector.checks.iter().cloned().partition(|(key, _)| key.name() == "files");
    let commits = command_line::spellings(tool, &Selector { checks, ..selector.clone() }, specs);
    let paths = files.iter().flat_map(|(_, check)| sample::of_check(check)).chain(["x".into()]);
    let adds = paths.map(|path| format!("git add {} && ", quoted(&path)));
    let starts = Vec::from_iter(files.is_empty().then(String::new).into_iter().chain(adds));
    combinations(&[starts, commits]).into_iter().map(|parts| parts.concat()).collect()
}

/// The selector without what it asks of a file that is already there. `None` if it is about no file.
pub(super) fn without_content(selector: &Selector) -> Option<Selector> {
    let mut checks = selector.checks.clone();
    checks.retain(|(key, _)| !UNSPELLABLE.contains(&key.name()));
    let tools = [topic::CHANGE].into_iter().collect();
    let is_of_files = selector.tools.texts().any(topic::is_of_files);
    is_of_files.then(|| Selector { tools, written_tools: 1, checks, ..selector.clone() })
}
