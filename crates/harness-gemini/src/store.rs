//! Saved sessions: `tmp/PROJECT/chats/session-*.jsonl`, and those of subagents below that.
//!
//! Older releases wrote each as one `.json`. A resumed one gets a `.jsonl` beside it, with all of it.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Cursor, Read};

use agentltl_coding::harness::files;
use agentltl_coding::harness::transcript::{messages_as_lines, oldest_first};
use camino::{Utf8Path, Utf8PathBuf};
use serde_json::json;

pub(crate) fn saved(user_dir: &Utf8Path, project: &Utf8Path) -> Vec<Utf8PathBuf> {
    let is_inside = files::inside(project);
    let mut folders = files::entries(&user_dir.join("tmp"));
    folders.retain(|folder| cwd_of(folder).is_some_and(&is_inside));
    let all = folders.iter().flat_map(|folder| files::below(&folder.join("chats"), ""));
    oldest_first(all.filter(|file| match file.extension() {
        Some("json") => !file.with_extension("jsonl").exists(),
        other => other == Some("jsonl"),
    }))
}

fn cwd_of(folder: &Utf8Path) -> Option<Utf8PathBuf> {
    Some(fs::read_to_string(folder.join(".project_root")).ok()?.trim().into())
}

/// The transcript after a line with its working directory and its own path.
pub(crate) fn open(path: &Utf8Path) -> io::Result<Box<dyn BufRead>> {
    let place = json!({"cwd": path.ancestors().skip(1).take(3).find_map(cwd_of), "file": path});
    let lines: Box<dyn BufRead> = match path.extension() {
        Some("json") => messages_as_lines(
            path,
            |session| json!({"sessionId": session["sessionId"], "kind": session["kind"]}),
        )?,
        _ => Box::new(BufReader::with_capacity(1 << 18, File::open(path)?)),
    };
    Ok(Box::new(Cursor::new(format!("{place}\n")).chain(lines)))
}
