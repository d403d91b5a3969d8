//! Long output: reading it where an agent has saved it, and marking what is lost.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};

use camino::Utf8Path;

use super::Outcome;

/// The most that is read of one output.
pub const LIMIT: u64 = 64 << 20;

/// The text of a saved output; of one above [`LIMIT`], its start and its end. Anything but a
/// readable plain file has none.
pub fn saved(path: &Utf8Path) -> Option<String> {
    read_within(path, LIMIT).ok()
}

fn read_within(path: &Utf8Path, limit: u64) -> io::Result<String> {
    // Opening a pipe would wait for a writer.
    let size = Some(path.metadata()?).filter(|m| m.is_file()).ok_or(io::ErrorKind::NotFound)?.len();
    let mut file = File::open(path)?;
    let mut bytes = Vec::with_capacity(size.min(limit) as usize + Outcome::GAP.len());
    if size > limit {
        (&file).take(limit / 2).read_to_end(&mut bytes)?;
        bytes.extend(Outcome::GAP.bytes());
        file.seek(SeekFrom::Start(size - limit / 2))?;
        file.take(limit / 2).read_to_end(&mut bytes)?;
    } else {
        file.take(size).read_to_end(&mut bytes)?;
    }
    Ok(String::from_utf8(bytes)
        .unwrap_or_else(|torn| String::from_utf8_lossy(torn.as_bytes()).into_owned()))
}

/// The text with [`Outcome::GAP`] in the place of each of the marks that an agent leaves where it
/// cuts. In a mark, `#` stands for a number, and a last `*` for the rest of the line.
pub fn with_gaps(mut text: String, marks: &[&str]) -> String {
    for mark in marks {
        let opening = mark.split(['#', '*']).next().unwrap_or(mark);
        let (mut marked, mut copied) = (String::new(), 0);
        for at in memchr::memmem::find_iter(text.as_bytes(), opening) {
            let unread = text.get(at..).filter(|_| at >= copied);
            if let Some(rest) = unread.and_then(|unread| after_mark(unread, mark)) {
                marked.extend([&text[copied..at], Outcome::GAP]);
                copied = text.len() - rest.len();
            }
        }
        if copied > 0 {
            text = marked + &text[copied..];
        }
    }
    text
}

fn after_mark<'a>(text: &'a str, mark: &str) -> Option<&'a str> {
    let mut words = mark.trim_end_matches('*').split('#');
    let mut rest = text.strip_prefix(words.next()?)?;
    for word in words {
        let number = rest.strip_prefix(|first: char| first.is_ascii_digit())?;
        rest = number.trim_start_matches(|c: char| c.is_ascii_digit() || c == ',');
        rest = rest.strip_prefix(word)?;
    }
    Some(if mark.ends_with('*') { rest.trim_start_matches(|c| c != '\n') } else { rest })
}

#[cfg(test)]
mod tests {
    use super::*;

    const GAP: &str = Outcome::GAP;

    #[test]
    fn a_file_above_the_limit_gives_its_start_and_its_end() {
        let folder = tempfile::tempdir().unwrap();
        let folder = Utf8Path::from_path(folder.path()).unwrap();
        let file = folder.join("output");
        std::fs::write(&file, b"start\xff middle end").unwrap();
        assert_eq!(read_within(&file, 17).unwrap(), "start\u{fffd} middle end");
        assert_eq!(read_within(&file, 6).unwrap(), format!("sta{GAP}end"));
        assert_eq!((saved(folder), saved(&folder.join("gone"))), (None, None));
    }

    #[test]
    fn only_whole_marks_become_gaps() {
        let marked = |text: &str| with_gaps(text.into(), &["…# cut…", "[# of # lost*"]);
        assert_eq!(marked("a……12 cut…b…3 cut…"), format!("a…{GAP}b{GAP}"));
        assert_eq!(marked("a\n[1,024 of 2,048 lost, sorry]\nb"), format!("a\n{GAP}\nb"));
        assert_eq!(marked("… cut… …1 cu [1 of"), "… cut… …1 cu [1 of");
    }
}
