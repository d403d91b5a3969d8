//! Tells `.venv/bin/python` from any other `python`.
//!
//! A tool's name has no folder. But an exception that names one is there to favour that program, and
//! would otherwise cancel its rule.

use cli_to_tools::{Call, TextPath, tool_name};

use super::recalled::invocation_of;
use super::{CommandPattern, wrappers};
use crate::matching::subject::Subject;

impl CommandPattern {
    /// Whether it starts with a path, and the call or a wrapper is that program from another place.
    pub(in crate::matching) fn is_started_elsewhere(&self, subject: &Subject) -> bool {
        let first = TextPath::new(self.text.split(' ').next().unwrap_or_default());
        if !first.has_separator() || first.as_str().contains(['*', '?', '[', '$', '=', '"', '\'']) {
            return false;
        }
        let name = tool_name(first.file_name());
        let is_program =
            |call: &&Call| without_version(&invocation_of(call).program) == without_version(&name);
        let around = wrappers(subject.call, subject.earlier).map(|(call, _)| call);
        let mut calls = [subject.call].into_iter().chain(around).filter(is_program).peekable();
        calls.peek().is_some() && !calls.any(|call| may_be_at(call, first, subject))
    }
}

fn without_version(name: &str) -> &str {
    name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '_')
}

/// A relative path may start from any folder of the project, since each part may have its `.venv`.
fn may_be_at(call: &Call, wanted: TextPath, subject: &Subject) -> bool {
    let Some(path) = &call.program_path else { return false };
    let Some(cwd) = call.cwd.as_deref().filter(|_| path.is_known()) else { return true };
    let home = subject.situation.home.and_then(|home| wanted.expand_home(home.as_str()));
    let wanted = home.as_deref().unwrap_or(wanted.as_str());
    let folder = |start: &str, path: &str| {
        TextPath::new(&TextPath::new(start).join(&format!("{path}/.."))).normalise()
    };
    let own = folder(cwd.as_str(), &path.text);
    let tree = subject.situation.tree_at(cwd);
    let above = TextPath::new(&own).ancestors().filter(|it| it.relative_to(tree).is_some());
    let mut starts = above.map(TextPath::as_str).chain([cwd.as_str(), tree.as_str()]);
    starts.any(|start| folder(start, wanted) == own)
}
