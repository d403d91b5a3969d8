//! MCP tools that read, write, move or delete the files that they are given.

use cli_to_tools::{Access, Effect, FileTool, Place};
use serde_json::Value as Json;

use super::{Name, argument, texts};
use crate::harness::ToolCall;

#[rustfmt::skip]
const PATHS: [&str; 11] = [
    "file_path", "notebook_path", "path", "paths", "file", "files", "file_paths", "filename",
    "relative_path", "path_in_project", "target_file",
];
const SOURCES: [&str; 5] = ["source", "source_path", "src", "from", "old_path"];
const DESTINATIONS: [&str; 6] =
    ["destination", "destination_path", "dest", "dst", "to", "new_path"];

/// A tool with one of these in its name works on files.
#[rustfmt::skip]
const LOCAL: [&str; 10] = [
    "file", "files", "filesystem", "fs", "directory", "folder", "commander", "serena", "jetbrains", "editor",
];

/// With one of these in its name, or among its arguments, the files are on another system.
#[rustfmt::skip]
const ELSEWHERE: [&str; 24] = [
    "github", "gitlab", "gitea", "bitbucket", "drive", "gdrive", "onedrive", "dropbox", "box", "s3",
    "ssh", "sftp", "remote", "sandbox", "container", "slack", "figma", "obsidian", "repo",
    "repository", "owner", "project_id", "bucket", "host",
];

#[derive(Clone, Copy, PartialEq)]
enum Job {
    Delete,
    Move,
    Copy,
    Send,
    Like(FileTool),
}

const JOBS: [(&[&str], Job); 7] = [
    (&["delete", "remove", "rm", "unlink"], Job::Delete),
    (&["move", "rename"], Job::Move),
    (&["copy"], Job::Copy),
    (
        &["edit", "update", "append", "replace", "insert", "patch", "modify"],
        Job::Like(FileTool::Edit),
    ),
    (&["write", "create", "save", "overwrite"], Job::Like(FileTool::Write)),
    (&["upload"], Job::Send),
    (&["read", "view", "cat", "content", "contents", "text"], Job::Like(FileTool::Read)),
];

/// Where the name does not say that the files are this machine's, the effects are guesses.
pub(crate) fn effects(call: &ToolCall, place: &Place) -> Vec<Effect> {
    let Some(name) = Name::of(&call.tool) else { return Vec::new() };
    let Some((_, job)) = JOBS.iter().find(|(verbs, _)| name.tool_has(verbs)) else {
        return Vec::new();
    };
    let is_local =
        name.has(&LOCAL) && !name.has(&ELSEWHERE) && argument(call, &ELSEWHERE).is_none();
    let effect = |access, like: Option<FileTool>, path: &str| {
        let effect = place.effect(access, path);
        let recursive = like.is_none() && place.host.is_dir(effect.path.text.as_str().into());
        Effect { like: like.filter(|_| is_local), guessed: !is_local, recursive, ..effect }
    };
    let paths =
        |keys: &[&str]| texts(argument(call, keys)).into_iter().filter(|it| !it.contains("://"));
    let each =
        |access, like| paths(&PATHS).map(|path| effect(access, like, path)).collect::<Vec<_>>();
    match *job {
        // What goes is a part of the file.
        Job::Delete if name.tool_has(&["line", "lines", "symbol", "cell", "text"]) => {
            each(Access::Write, Some(FileTool::Edit))
        }
        Job::Delete => each(Access::Delete, None),
        Job::Send => each(Access::Read, None),
        Job::Move | Job::Copy => {
            let access = if *job == Job::Move { Access::Delete } else { Access::Read };
            let sources = paths(&SOURCES).map(|path| effect(access, None, path));
            let written = |path| effect(Access::Write, Some(FileTool::Write), path);
            sources.chain(paths(&DESTINATIONS).map(written)).filter(|_| is_local).collect()
        }
        Job::Like(FileTool::Read) => each(Access::Read, Some(FileTool::Read)),
        Job::Like(_) if name.tool_has(&["directory", "folder"]) => Vec::new(),
        Job::Like(like) => {
            let appends = argument(call, &["mode"]).is_some_and(|mode| mode == "append");
            let content = new_text(call).filter(|_| is_local);
            let effects = each(Access::Write, Some(if appends { FileTool::Edit } else { like }));
            effects
                .into_iter()
                .map(|effect| Effect { content: content.clone(), ..effect })
                .collect()
        }
    }
}

fn new_text(call: &ToolCall) -> Option<String> {
    let mut all =
        texts(argument(call, &["content", "contents", "text", "new_string", "new_text", "body"]));
    let edits = argument(call, &["edits"]).and_then(Json::as_array).into_iter().flatten();
    all.extend(edits.filter_map(|edit| edit["newText"].as_str().or(edit["new_string"].as_str())));
    (!all.is_empty()).then(|| all.join("\n"))
}
