//! An append-only file of JSON lines, locked while it is open.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::time::{Duration, Instant};

use camino::{Utf8Path, Utf8PathBuf};
use serde::{Deserialize, Serialize};

use super::{StoreError, open_private, read_at, write_at};
use crate::guard::Record;

/// The format that this version writes, and the newest that it reads.
const FORMAT: u64 = 1;

/// How long to wait for another hook: well inside the agents' time for this one.
const PATIENCE: Duration = Duration::from_secs(8);

const FILE: &str = "journal.jsonl";

/// The first line of a journal.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Header {
    pub format: u64,
    pub agent: String,
    pub session: String,
    pub project: Utf8PathBuf,
}

impl Header {
    pub fn is_newer(&self) -> bool {
        self.format > FORMAT
    }
}

pub(crate) struct Journal {
    file: File,
    path: Utf8PathBuf,
    len: u64,
    /// It is known to be of our format and to end with a whole line.
    checked: bool,
}

impl Journal {
    /// The journal in `folder`, if there is one.
    pub fn open(folder: &Utf8Path) -> Result<Option<Self>, StoreError> {
        let path = folder.join(FILE);
        match OpenOptions::new().read(true).write(true).open(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            opened => Self::lock(opened, path).map(Some),
        }
    }

    pub fn create(folder: &Utf8Path) -> Result<Self, StoreError> {
        let path = folder.join(FILE);
        Self::lock(open_private(&path, OpenOptions::new().read(true).write(true)), path)
    }

    /// The header of the journal in `folder` and when it was last written, without waiting for it.
    pub fn peek(folder: &Utf8Path) -> Option<(Header, u64)> {
        let path = folder.join(FILE);
        let written = path.metadata().ok().filter(|meta| meta.is_file())?.modified().ok()?;
        Some((read_header(&File::open(path).ok()?).unwrap_or_default(), super::millis(written)))
    }

    fn lock(opened: io::Result<File>, path: Utf8PathBuf) -> Result<Self, StoreError> {
        let locked = opened.and_then(|file| {
            let (started, mut pause) = (Instant::now(), Duration::from_micros(100));
            loop {
                match file.try_lock() {
                    Ok(()) => break,
                    Err(TryLockError::WouldBlock) if started.elapsed() < PATIENCE => {
                        std::thread::sleep(pause)
                    }
                    Err(TryLockError::WouldBlock) => {
                        return Err(io::Error::other("another process keeps it locked"));
                    }
                    Err(TryLockError::Error(error)) => return Err(error),
                }
                pause = (pause * 2).min(Duration::from_millis(10));
            }
            let meta = file.metadata()?;
            if meta.is_file() {
                Ok((file, meta.len()))
            } else {
                Err(io::Error::other("it is no regular file"))
            }
        });
        match locked {
            Ok((file, len)) => Ok(Self { file, path, len, checked: false }),
            Err(error) => Err(StoreError::Io(path, error)),
        }
    }

    pub fn len(&self) -> u64 {
        self.len
    }

    /// A snapshot of this build has seen it end where it ends now.
    pub fn vouch(&mut self) {
        self.checked = true;
    }

    pub fn damaged(&self, how: impl Into<String>) -> StoreError {
        StoreError::Damaged(self.path.clone(), how.into())
    }

    fn failed(&self, error: io::Error) -> StoreError {
        StoreError::Io(self.path.clone(), error)
    }

    /// Checks the format, and drops a last line that a dying process has left half written.
    fn check(&mut self) -> Result<(), StoreError> {
        if self.checked || self.len == 0 {
            return Ok(());
        }
        let ours = format!("{{\"format\":{FORMAT},");
        let mut start = vec![0; self.len.min(ours.len() as u64) as usize];
        read_at(&self.file, 0, &mut start).map_err(|error| self.failed(error))?;
        if !ours.as_bytes().starts_with(&start) {
            return Err(match (&self.file).rewind().ok().and_then(|()| read_header(&self.file)) {
                Some(header) if header.is_newer() => {
                    StoreError::Newer(self.path.clone(), header.format)
                }
                _ => self.damaged("its first line is no header"),
            });
        }
        let whole = self.end_of_last_line().map_err(|error| self.failed(error))?;
        if whole < self.len {
            self.file.set_len(whole).map_err(|error| self.failed(error))?;
        }
        (self.len, self.checked) = (whole, true);
        Ok(())
    }

    fn end_of_last_line(&self) -> io::Result<u64> {
        let (mut end, mut block) = (self.len, [0; 512]);
        while end > 0 {
            let start = end.saturating_sub(block.len() as u64);
            let block = &mut block[..(end - start) as usize];
            read_at(&self.file, start, block)?;
            if let Some(at) = memchr::memrchr(b'\n', block) {
                return Ok(start + at as u64 + 1);
            }
            end = start;
        }
        Ok(0)
    }

    /// Reads the records from this offset on.
    pub fn read(&mut self, from: u64, mut each: impl FnMut(Record)) -> Result<(), StoreError> {
        self.check()?;
        if from >= self.len {
            return Ok(());
        }
        (&self.file).seek(SeekFrom::Start(from)).map_err(|error| self.failed(error))?;
        let (mut reader, mut line, mut at) =
            (BufReader::with_capacity(1 << 16, &self.file), Vec::new(), from);
        while reader.read_until(b'\n', &mut line).map_err(|error| self.failed(error))? > 0 {
            if at > 0 {
                let record = serde_json::from_slice(&line);
                each(
                    record
                        .map_err(|_| self.damaged(format!("the line at byte {at} is no record")))?,
                );
            }
            at += line.len() as u64;
            line.clear();
        }
        Ok(())
    }

    /// Adds whole lines, or nothing.
    pub fn append(&mut self, header: &dyn Fn() -> Header, lines: &[u8]) -> Result<(), StoreError> {
        self.check()?;
        let mut bytes = std::borrow::Cow::Borrowed(lines);
        if self.len == 0 {
            let header =
                serde_json::to_vec(&Header { format: FORMAT, ..header() }).unwrap_or_default();
            bytes = [&header[..], b"\n", lines].concat().into();
        }
        if let Err(error) = write_at(&self.file, self.len, &bytes) {
            // If this fails too, the next reader drops the torn line.
            let _ = self.file.set_len(self.len);
            return Err(self.failed(error));
        }
        (self.len, self.checked) = (self.len + bytes.len() as u64, true);
        Ok(())
    }
}

fn read_header(file: &File) -> Option<Header> {
    serde_json::from_str(&BufReader::new(file.take(1 << 16)).lines().next()?.ok()?).ok()
}
