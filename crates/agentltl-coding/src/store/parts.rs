//! A cache file of numbered parts, each read and checked only when it is wanted.
//!
//! It holds where each part begins, then the parts, each with its own checksum.

use std::fs::File;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering};

use camino::{Utf8Path, Utf8PathBuf};

use super::{read_at, seal, unseal, write_whole};

#[derive(Debug)]
pub(crate) struct Parts {
    file: File,
    path: Utf8PathBuf,
    failed: AtomicBool,
}

/// No part is larger; a larger size is damage.
const MAX_PART: u32 = 64 << 20;

impl Parts {
    pub fn write(path: &Utf8Path, parts: Vec<Vec<u8>>) -> io::Result<()> {
        let directory = 4 * (parts.len() + 1);
        let (mut starts, mut body) = (vec![directory], Vec::new());
        for (number, mut part) in parts.into_iter().enumerate() {
            part.extend((number as u32).to_le_bytes());
            body.extend(seal(part));
            starts.push(directory + body.len());
        }
        let starts = starts.into_iter().flat_map(|start| (start as u32).to_le_bytes());
        write_whole(path, &starts.chain(body).collect::<Vec<u8>>())
    }

    pub fn open(path: Utf8PathBuf) -> Option<Self> {
        Some(Self { file: File::open(&path).ok()?, path, failed: AtomicBool::new(false) })
    }

    /// `None` if the part is damaged. The file is then removed, and [`Self::failed`] says so.
    pub fn get(&self, number: usize) -> Option<Vec<u8>> {
        let part = self.read(number);
        if part.is_none() && !self.failed.swap(true, Ordering::Relaxed) {
            let _ = std::fs::remove_file(&self.path);
        }
        part
    }

    pub fn failed(&self) -> bool {
        self.failed.load(Ordering::Relaxed)
    }

    fn read(&self, number: usize) -> Option<Vec<u8>> {
        let mut bounds = [[0; 4]; 2];
        read_at(&self.file, 4 * number as u64, bounds.as_flattened_mut()).ok()?;
        let [start, end] = bounds.map(u32::from_le_bytes);
        let mut bytes = vec![0; end.checked_sub(start).filter(|size| *size <= MAX_PART)? as usize];
        read_at(&self.file, start.into(), &mut bytes).ok()?;
        let mut part = unseal(bytes)?;
        part.truncate(part.strip_suffix(&(number as u32).to_le_bytes())?.len());
        Some(part)
    }
}
