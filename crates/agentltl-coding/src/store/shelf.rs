//! The bound values that monitors have spilt, such as every file read so far.
//!
//! On disk it is a hash table that only grows: a directory of chains, then the entries, each
//! pointing to the one before it in its chain. A lookup reads a few of them, however many there are.

use std::collections::HashMap;
use std::fs::{File, OpenOptions};
use std::io;
use std::sync::Arc;

use agentltl_core::Entry;
use camino::Utf8PathBuf;

use super::write_at;

const CHAINS: u64 = 1 << 16;
const DIRECTORY: u64 = CHAINS * 8;

/// Before each entry: the place of the one before it, its name and its length.
const PREFIX: usize = 8 + 16 + 4;

/// How many values a snapshot holds for one rule before they come here.
const KEPT_IN_SNAPSHOT: usize = 16;

#[derive(Clone, Debug, Default)]
pub(crate) struct Shelf {
    unwritten: HashMap<u128, Entry>,
    /// Without a path it lives in memory.
    path: Option<Utf8PathBuf>,
    file: Option<Arc<File>>,
    len: u64,
}

impl Shelf {
    /// `None` if the file is not as long as it was left.
    pub fn open(path: Utf8PathBuf, len: u64) -> Option<Self> {
        let mut shelf = Self { len, ..Self::default() };
        if len > 0 {
            let file = OpenOptions::new().read(true).write(true).open(&path).ok()?;
            shelf.file = Some(Arc::new((file.metadata().ok()?.len() == len).then_some(file)?));
        }
        Some(Self { path: Some(path), ..shelf })
    }

    pub fn patience(&self) -> usize {
        if self.path.is_some() { KEPT_IN_SNAPSHOT } else { 0 }
    }

    pub fn put(&mut self, rule: u64, slot: usize, key: &str, entry: Entry) {
        self.unwritten.insert(name(rule, slot, key), entry);
    }

    pub fn get(&self, rule: u64, slot: usize, key: &str) -> Option<Entry> {
        let name = name(rule, slot, key);
        self.unwritten.get(&name).cloned().or_else(|| self.look_up(self.file.as_deref()?, name))
    }

    fn look_up(&self, file: &File, name: u128) -> Option<Entry> {
        let mut at = u64::from_le_bytes(read_at(file, chain_of(name)).ok()?);
        while at != 0 {
            let prefix: [u8; PREFIX] = read_at(file, at).ok()?;
            let (previous, rest) = prefix.split_first_chunk()?;
            let (own, length) = rest.split_first_chunk()?;
            if u128::from_le_bytes(*own) == name {
                let mut bytes = vec![
                    0;
                    u64::from(u32::from_le_bytes(*length.first_chunk()?)).min(self.len)
                        as usize
                ];
                super::read_at(file, at + PREFIX as u64, &mut bytes).ok()?;
                return postcard::from_bytes(&bytes).ok();
            }
            at = Some(u64::from_le_bytes(*previous)).filter(|previous| *previous < at)?;
        }
        None
    }

    pub fn has_news(&self) -> bool {
        !self.unwritten.is_empty()
    }

    /// Writes what is new, and gives the length of the file.
    pub fn flush(&mut self) -> io::Result<u64> {
        let Some(path) = self.path.as_ref().filter(|_| self.has_news()) else {
            return Ok(self.len);
        };
        let file = match self.file.take() {
            Some(file) => file,
            None => Arc::new(super::open_private(
                path,
                OpenOptions::new().read(true).write(true).truncate(true),
            )?),
        };
        let (start, mut heads, mut bytes) = (self.len.max(DIRECTORY), HashMap::new(), Vec::new());
        for (name, entry) in self.unwritten.drain() {
            let previous = match heads.insert(chain_of(name), start + bytes.len() as u64) {
                Some(previous) => previous.to_le_bytes(),
                None if self.len == 0 => [0; 8],
                None => read_at(&file, chain_of(name))?,
            };
            let entry = postcard::to_stdvec(&entry).map_err(io::Error::other)?;
            bytes.extend(
                [&previous[..], &name.to_le_bytes(), &(entry.len() as u32).to_le_bytes(), &entry]
                    .concat(),
            );
        }
        write_at(&file, start, &bytes)?;
        heads
            .into_iter()
            .try_for_each(|(chain, head)| write_at(&file, chain, &head.to_le_bytes()))?;
        (self.file, self.len) = (Some(file), start + bytes.len() as u64);
        Ok(self.len)
    }
}

fn name(rule: u64, slot: usize, key: &str) -> u128 {
    xxhash_rust::xxh3::xxh3_128_with_seed(key.as_bytes(), rule.wrapping_add(slot as u64))
}

fn chain_of(name: u128) -> u64 {
    name as u64 % CHAINS * 8
}

fn read_at<const N: usize>(file: &File, at: u64) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    super::read_at(file, at, &mut bytes).map(|()| bytes)
}
