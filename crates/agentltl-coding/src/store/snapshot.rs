//! The file that holds what a journal adds up to.

use std::fs::{File, OpenOptions};
use std::io;

use camino::{Utf8Path, Utf8PathBuf};
use serde::{Deserialize, Serialize};

use crate::cache::{seal, unseal};
use crate::disk::{open_private, write_at};
use crate::guard::{History, SessionState};
use crate::harness::files::entries;

pub(super) const FILE: &str = "snapshot";

/// Snapshots are padded to a multiple of this, so that rewriting one rarely changes its size.
const PAGE: usize = 2048;

/// Which state of the other files a snapshot goes with.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Coverage {
    /// How much of the journal it covers.
    pub journal_len: u64,
    /// Where the latest append began. A power cut may take that one, but no more.
    pub last_append: u64,
    pub values_len: u64,
}

pub(super) struct SnapshotFile {
    path: Utf8PathBuf,
    file: Option<File>,
    /// Its size without the checksum, if it could be read.
    size: Option<usize>,
}

impl SnapshotFile {
    pub fn open(folder: &Utf8Path) -> (Self, Option<(Coverage, SessionState, History)>) {
        let path = folder.join(FILE);
        let file = OpenOptions::new().read(true).write(true).open(&path).ok();
        if file.is_none() {
            // Values are no use without it, and the first release kept one for each set of rules.
            let _ = remove_snapshots(folder);
        }
        let bytes = file.as_ref().and_then(unseal);
        let content = bytes.as_deref().and_then(|bytes| postcard::from_bytes(bytes).ok());
        (Self { path, file, size: bytes.map(|bytes| bytes.len()) }, content)
    }

    /// Until the next write, nobody believes it.
    pub fn void(&mut self) -> io::Result<()> {
        self.size = None;
        self.file.as_ref().map_or(Ok(()), |file| file.set_len(0))
    }

    pub fn write(self, content: (Coverage, &SessionState, &History)) -> io::Result<()> {
        let file = self
            .file
            .map_or_else(|| open_private(&self.path, OpenOptions::new().write(true)), Ok)?;
        let room = Vec::with_capacity(self.size.unwrap_or(PAGE) + size_of::<u64>());
        let mut bytes = postcard::to_extend(&content, room).map_err(io::Error::other)?;
        bytes.resize(bytes.len().next_multiple_of(PAGE), 0);
        let may_shrink = self.size.is_none_or(|size| bytes.len() < size);
        let bytes = seal(bytes);
        // In place, since the lock keeps readers out and the checksum shows a torn write.
        write_at(&file, 0, &bytes)?;
        if may_shrink { file.set_len(bytes.len() as u64) } else { Ok(()) }
    }
}

/// The snapshot in a folder with its values, and any that the first release has left there.
pub(crate) fn snapshots(folder: &Utf8Path) -> Vec<Utf8PathBuf> {
    let is_one = |file: &Utf8PathBuf| file.file_name().is_some_and(|name| name.starts_with(FILE));
    entries(folder).into_iter().filter(is_one).collect()
}

pub(crate) fn remove_snapshots(folder: &Utf8Path) -> io::Result<()> {
    snapshots(folder).into_iter().try_for_each(std::fs::remove_file)
}
