//! A session's folder: `logs/session/unified/SESSION`.
//!
//! `CURRENT` names a generation, whose manifest lists the chunks of the history in order.

use std::fs;
use std::io::{self, BufRead, BufReader, Cursor, Read};

use agentltl_coding::harness::files;
use agentltl_coding::harness::transcript::{of_project, tail, value_after};
use camino::{Utf8Path, Utf8PathBuf};
use serde_json::{Value, json};

/// The file that stands for a session: it has the working directory and the context's size.
pub(crate) const SUMMARY: &str = "meta.json";
const CWD: &str = r#""working_directory":"#;

pub(crate) fn saved(user_dir: &Utf8Path, project: &Utf8Path) -> Vec<Utf8PathBuf> {
    let sessions = files::entries(&user_dir.join("logs/session/unified"));
    of_project(sessions.into_iter().map(|session| session.join(SUMMARY)), CWD, project)
}

/// Whether a message is the prompt of one of the session's timers.
pub(crate) fn is_scheduled(session: &Utf8Path, message: &str) -> bool {
    let timers = serde_json::from_str(&tail(&session.join("scheduled-loops.json"), 1 << 20));
    let timers: Value = timers.unwrap_or_default();
    let mut prompts =
        timers["loops"].as_array().into_iter().flatten().filter_map(|t| t["prompt"].as_str());
    prompts.any(|prompt| prompt.trim() == message.trim())
}

/// A session, given by its folder or its summary, as lines of `{"cwd", "folder", "entries"}`.
pub(crate) fn open(path: &Utf8Path) -> io::Result<Box<dyn BufRead>> {
    let session = if path.is_dir() { path } else { path.parent().unwrap_or(path) };
    let read =
        |file: Utf8PathBuf| -> io::Result<Value> { Ok(serde_json::from_slice(&fs::read(file)?)?) };
    let current = read(session.join("CURRENT"))?;
    let generation =
        session.join("generations").join(current["generation"].as_str().unwrap_or_default());
    let manifest = read(generation.join("manifest.json"))?;
    let names = manifest["projection_state"]["chunks"].as_array().into_iter().flatten();
    let chunks =
        names.filter_map(Value::as_str).map(|name| session.join(format!("chunks/{name}.json")));
    let cwd: Option<String> = value_after(&tail(&session.join(SUMMARY), 1 << 20), CWD);
    Ok(Box::new(BufReader::new(Chunks {
        unread: chunks.collect::<Vec<_>>().into_iter(),
        opening: format!(r#"{{"cwd":{},"folder":{},"entries":"#, json!(cwd), json!(session)),
        line: Cursor::default(),
    })))
}

/// Reads one chunk at a time, each as one line.
struct Chunks {
    unread: std::vec::IntoIter<Utf8PathBuf>,
    opening: String,
    line: Cursor<Vec<u8>>,
}

impl Read for Chunks {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.line.fill_buf()?.is_empty()
            && let Some(chunk) = self.unread.next()
        {
            // A chunk that has gone makes an unreadable line, which is counted.
            let entries = fs::read(chunk).unwrap_or_default();
            self.line =
                Cursor::new([self.opening.as_bytes(), entries.trim_ascii(), b"}\n"].concat());
        }
        self.line.read(buffer)
    }
}
