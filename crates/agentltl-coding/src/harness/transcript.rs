//! Reading transcripts: files of JSON lines that may be huge, and that end in a torn line while
//! the agent runs.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek, SeekFrom};

use camino::{Utf8Path, Utf8PathBuf};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::payload::{self, repair_unicode};
use super::{ToolUse, files};

impl ToolUse {
    /// The use that a recorded result belongs to.
    pub fn with_id(id: Option<String>) -> Self {
        Self { id, ..Self::default() }
    }
}

/// Hands each line to `read`, and returns how many were unreadable.
///
/// `read` should look for a telling piece of text before it parses: most lines are of no use.
pub fn each_line(
    transcript: &mut dyn BufRead,
    mut read: impl FnMut(&str) -> serde_json::Result<()>,
) -> io::Result<usize> {
    let (mut bytes, mut unreadable) = (Vec::new(), 0);
    while transcript.read_until(b'\n', &mut bytes)? > 0 {
        let line = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes).trim_ascii();
        let readable = line.starts_with(b"{")
            && line.ends_with(b"}")
            && (str::from_utf8(line).is_ok_and(|line| read(line).is_ok())
                || read(&repair_unicode(line)).is_ok());
        unreadable += usize::from(!readable && !line.is_empty());
        bytes.clear();
    }
    Ok(unreadable)
}

/// A session that is saved as one JSON object, as lines: its `opening`, then each of its `messages`.
pub fn messages_as_lines(
    path: &Utf8Path,
    opening: impl FnOnce(&Value) -> Value,
) -> io::Result<Box<dyn BufRead>> {
    let session: Value =
        payload::parse(&fs::read(path)?, &[]).map_err(|bad| io::Error::other(bad.cause))?;
    let opening = opening(&session);
    let lines = [&opening].into_iter().chain(session["messages"].as_array().into_iter().flatten());
    Ok(Box::new(Cursor::new(String::from_iter(lines.map(|line| format!("{line}\n"))))))
}

/// The last `length` bytes of a file, as text. Anything but a readable plain file has none.
pub fn tail(path: &Utf8Path, length: u64) -> String {
    let read = || -> io::Result<Vec<u8>> {
        // Opening a pipe would wait for a writer.
        let size =
            Some(path.metadata()?).filter(|m| m.is_file()).ok_or(io::ErrorKind::NotFound)?.len();
        let mut file = File::open(path)?;
        file.seek(SeekFrom::Start(size.saturating_sub(length)))?;
        let mut bytes = Vec::with_capacity(size.min(length) as usize);
        file.take(length).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    String::from_utf8(read().unwrap_or_default())
        .unwrap_or_else(|torn| String::from_utf8_lossy(torn.as_bytes()).into_owned())
}

/// What `read` makes of the shortest tail that is enough for it. It is given whole lines, and
/// whether they are all that there is to be had.
pub fn search_tail<T>(path: &Utf8Path, mut read: impl FnMut(&str, bool) -> Option<T>) -> Option<T> {
    const LENGTHS: [u64; 3] = [16 << 10, 256 << 10, 8 << 20];
    for length in LENGTHS {
        let text = tail(path, length);
        if (text.len() as u64) < length {
            return read(&text, true);
        }
        let lines = text.split_once('\n').map_or("", |(_torn, lines)| lines);
        if let Some(found) = read(lines, length == LENGTHS[2]) {
            return Some(found);
        }
    }
    None
}

/// Whether the model scheduled this prompt, in a line that has one of `schedulers`. Such a prompt
/// arrives with exactly the payload of a typed one.
pub fn was_scheduled(text: &str, transcript: &Utf8Path, schedulers: &[&str]) -> bool {
    const RECENT: u64 = 64 << 10;
    const THOROUGH: u64 = 64 << 20;

    let text = text.trim();
    let approves = text.len() < 40 && text.to_ascii_lowercase().contains("approve");
    let tail = tail(transcript, if approves { THOROUGH } else { RECENT });
    let schedules = |line: &&str| schedulers.iter().any(|scheduler| line.contains(scheduler));
    let prompts = |line| value_after::<String>(line, r#""prompt":"#);
    tail.lines().filter(schedules).filter_map(prompts).any(|prompt| prompt.trim() == text)
}

/// What `read` makes of the last line that it can make anything of.
pub fn last<T>(tail: &[u8], read: impl FnMut(&str) -> Option<T>) -> Option<T> {
    tail.rsplit(|byte| *byte == b'\n').filter_map(|line| str::from_utf8(line).ok()).find_map(read)
}

/// The value after the first `key` (with its quotes and colon) in JSON text, at any depth.
///
/// The quotes inside a string are escaped, so text that only looks like the key cannot match.
pub fn value_after<T: DeserializeOwned>(json: &str, key: &str) -> Option<T> {
    serde_json::Deserializer::from_str(json.split_once(key)?.1).into_iter().next()?.ok()
}

/// Those of `transcripts` whose first `key` names a folder in `project`, oldest first.
pub fn of_project(
    transcripts: impl IntoIterator<Item = Utf8PathBuf>,
    key: &str,
    project: &Utf8Path,
) -> Vec<Utf8PathBuf> {
    const HEAD: u64 = 4 << 20;
    let cwd = |path: &Utf8PathBuf| {
        let lines = BufReader::new(File::open(path).ok()?.take(HEAD)).lines();
        lines.map_while(Result::ok).find_map(|line| value_after(&line, key))
    };
    let is_inside = files::inside(project);
    oldest_first(transcripts).into_iter().filter(|path| cwd(path).is_some_and(&is_inside)).collect()
}

/// Those of `transcripts` that are plain files, oldest first.
pub fn oldest_first(transcripts: impl IntoIterator<Item = Utf8PathBuf>) -> Vec<Utf8PathBuf> {
    let dated = |path: Utf8PathBuf| {
        Some((path.metadata().ok().filter(|m| m.is_file())?.modified().ok()?, path))
    };
    let mut found: Vec<_> = transcripts.into_iter().filter_map(dated).collect();
    found.sort();
    found.into_iter().map(|(_, path)| path).collect()
}

/// Milliseconds since 1970 of a time such as `2027-01-02T03:41:14.543Z`.
pub fn millis(time: &str) -> Option<u64> {
    time.parse::<jiff::Timestamp>().ok()?.as_millisecond().try_into().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_read() {
        assert_eq!(millis("2027-01-02T03:41:14.523Z"), Some(1_798_861_274_523));
        assert_eq!(millis("2024-03-01T00:00:00Z"), Some(1_709_251_200_000));
        assert_eq!(millis("2024-03-01T01:00:00.5+01:00"), Some(1_709_251_200_500));
        assert_eq!(millis("1969-13-00T"), None);
    }

    #[test]
    fn torn_and_foreign_lines_are_counted_and_the_rest_is_read() {
        let mut read = Vec::new();
        let unreadable = each_line(
            &mut &b"\xef\xbb\xbf{\"a\":1}\r\n\nprose\n{]}\n{\"a\":2}\n{\"a\""[..],
            |line| {
                read.push(serde_json::from_str::<serde_json::Value>(line)?["a"].clone());
                Ok(())
            },
        );
        assert_eq!((unreadable.unwrap(), read), (3, vec![1.into(), 2.into()]));
    }
}
