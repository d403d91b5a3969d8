//! OpenCode keeps its sessions in SQLite. `opencode db` is asked for them, which spares every hook
//! the weight of a database engine.
//!
//! It takes a second to start, so one query fetches all of a project's sessions. A session then
//! goes by the database's path with its id behind it.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Seek};
use std::process::{Command, Stdio};
use std::sync::{Mutex, PoisonError};

use agentltl_coding::harness::files;
use agentltl_coding::harness::payload::variable;
use agentltl_coding::harness::transcript::value_after;
use camino::{Utf8Path, Utf8PathBuf};
use serde_json::json;

/// One line of JSON for each part of a message, without copies of output and what was read.
const QUERY: &str = "select json_object(\
    'session', s.id, 'cwd', s.directory, 'parent', s.parent_id, 'time', p.time_created, \
    'role', m.data ->> 'role', 'summary', m.data -> 'summary', \
    'part', json_remove(p.data, '$.state.metadata.output', '$.state.metadata.preview', \
    '$.state.metadata.diff', '$.state.attachments')) as line \
    from session s join message m on m.session_id = s.id join part p on p.message_id = m.id \
    where p.data ->> 'type' in ('text', 'tool', 'step-finish', 'compaction') and (IN_PROJECT) \
    order by s.time_created, s.id, m.time_created, m.id, p.id";

/// Each session's lines, or why the database could not be read.
static FETCHED: Mutex<BTreeMap<Utf8PathBuf, Result<String, String>>> = Mutex::new(BTreeMap::new());

pub(crate) fn sessions(
    home: &Utf8Path,
    project: &Utf8Path,
    servers: Vec<String>,
) -> Vec<Utf8PathBuf> {
    let folder = files::user_dir("XDG_DATA_HOME", home, ".local/share").join("opencode");
    let database = folder.join(variable("OPENCODE_DB").unwrap_or("opencode.db".into()));
    if !database.is_file() {
        return Vec::new();
    }
    let (mut fetched, mut paths) =
        (FETCHED.lock().unwrap_or_else(PoisonError::into_inner), Vec::new());
    let mut keep = |path: Utf8PathBuf, lines| {
        paths.push(path.clone());
        fetched.insert(path, lines);
    };
    match fetch(&database, home, project) {
        Ok(sessions) => {
            let opening = json!({"servers": servers});
            for (id, lines) in sessions {
                keep(database.join(id), Ok(format!("{opening}\n{lines}")));
            }
        }
        Err(cause) => keep(database, Err(format!("`opencode db` could not read it: {cause}"))),
    }
    paths
}

/// Opens one of [`sessions`], or a file with the lines of one.
pub(crate) fn open(path: &Utf8Path) -> io::Result<Box<dyn BufRead>> {
    match FETCHED.lock().unwrap_or_else(PoisonError::into_inner).remove(path) {
        Some(lines) => Ok(Box::new(Cursor::new(lines.map_err(io::Error::other)?))),
        None => Ok(Box::new(BufReader::new(File::open(path)?))),
    }
}

fn fetch(
    database: &Utf8Path,
    home: &Utf8Path,
    project: &Utf8Path,
) -> io::Result<Vec<(String, String)>> {
    let conditions = files::spellings(project).map(|folder| is_in(&folder));
    let query = QUERY.replace("IN_PROJECT", &conditions.join(" or "));
    // It may end before a pipe has taken all that it wrote.
    let mut rows = tempfile::tempfile()?;
    let program =
        agentltl_setup::installed("opencode").ok_or(io::Error::other("it is not on PATH"))?;
    let status = Command::new(program)
        .args(["db", "--pure", "--format", "tsv", &query])
        .envs([("OPENCODE_DB", database.as_str()), ("OPENCODE_DISABLE_MODELS_FETCH", "1")])
        .env("HOME", home)
        .stdin(Stdio::null())
        .stdout(rows.try_clone()?)
        .stderr(Stdio::null())
        .status()?;
    if !status.success() {
        return Err(io::Error::other(status.to_string()));
    }
    rows.rewind()?;
    let mut sessions: Vec<(String, String)> = Vec::new();
    for line in BufReader::new(rows).lines() {
        let line = line? + "\n";
        let Some(id) = value_after::<String>(&line, r#"{"session":"#) else { continue };
        match sessions.last_mut() {
            Some((last, lines)) if *last == id => *lines += &line,
            _ => sessions.push((id, line)),
        }
    }
    Ok(sessions)
}

/// The condition that a session ran in `folder` or below it. In hexadecimal, a name stays a name.
fn is_in(folder: &Utf8Path) -> String {
    let folder = format!("{}/", folder.as_str().replace('\\', "/").trim_end_matches('/'));
    let digits: String = folder.bytes().map(|byte| format!("{byte:02x}")).collect();
    format!("instr(replace(s.directory, char(92), '/') || '/', cast(x'{digits}' as text)) = 1")
}
