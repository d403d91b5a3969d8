//! The bound values that monitors have spilt, as a hash table on disk that only grows.
//!
//! It is a directory of chains, then the entries, each linked to the one before it in its chain. A
//! lookup reads a few of them, however many there are. Every link and entry has a checksum, since a
//! value that seems absent would let a call through that its rule has counted.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry as Slot;
use std::fs::{File, OpenOptions};
use std::io;

use agentltl_core::Entry;
use camino::{Utf8Path, Utf8PathBuf};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::disk::{open_private, read_at, write_at};
use crate::guard::StoredValues;

const CHAINS: u64 = 1 << 15;
const LINK: usize = 8;
const DIRECTORY: u64 = CHAINS * LINK as u64;

/// The directory is read and written in pieces of this size.
const PAGE: u64 = 4096;

/// Before each value: a link, its name and its length, and the checksums of those and of the value.
const PREFIX: usize = LINK + 16 + 4 + 4 + 4;

/// How many of a link's bits are the place that it leads to. The others are its checksum.
const PLACE_BITS: u32 = 40;

#[derive(Debug)]
pub(super) struct ValueFile {
    path: Utf8PathBuf,
    /// `None` while there are no values.
    file: Option<File>,
    len: u64,
}

impl ValueFile {
    pub fn empty(folder: &Utf8Path) -> Self {
        Self {
            path: folder.join(super::snapshot::FILE).with_extension("values"),
            file: None,
            len: 0,
        }
    }

    /// `None` if the file is not as long as it was left.
    pub fn open(folder: &Utf8Path, len: u64) -> Option<Self> {
        let empty = Self::empty(folder);
        if len == 0 {
            return Some(empty);
        }
        let file = OpenOptions::new().read(true).write(true).open(&empty.path).ok()?;
        (file.metadata().ok()?.len() == len).then_some(Self { file: Some(file), len, ..empty })
    }

    /// Adds values, and gives the new length of the file.
    pub fn add(&self, values: &BTreeMap<u128, Entry>) -> io::Result<u64> {
        if values.is_empty() {
            return Ok(self.len);
        }
        let created = self.file.is_none().then(|| self.create()).transpose()?;
        let file = created.as_ref().or(self.file.as_ref()).ok_or(io::ErrorKind::NotFound)?;
        let (start, mut entries, mut pages) =
            (self.len.max(DIRECTORY), Vec::new(), BTreeMap::new());
        for (name, value) in values {
            let chain = chain_of(*name);
            let page = match pages.entry(chain / PAGE * PAGE) {
                Slot::Occupied(page) => page.into_mut(),
                Slot::Vacant(page) => {
                    let bytes = read::<{ PAGE as usize }>(file, *page.key())?;
                    page.insert(Box::new(bytes))
                }
            };
            let head = &mut page[(chain % PAGE) as usize..][..LINK];
            let place = start + entries.len() as u64;
            encode(
                &mut entries,
                place,
                head,
                *name,
                &postcard::to_stdvec(value).map_err(io::Error::other)?,
            );
            head.copy_from_slice(&link(chain, place));
        }
        write_at(file, start, &entries)?;
        pages.iter().try_for_each(|(at, page)| write_at(file, *at, &page[..]))?;
        Ok(start + entries.len() as u64)
    }

    /// Empty chains have checksums too, so a directory that has been zeroed is not an empty one.
    fn create(&self) -> io::Result<File> {
        let file =
            open_private(&self.path, OpenOptions::new().read(true).write(true).truncate(true))?;
        let chains = (0..DIRECTORY).step_by(LINK);
        write_at(&file, 0, Vec::from_iter(chains.map(|chain| link(chain, 0))).as_flattened())?;
        Ok(file)
    }

    fn look_up(&self, file: &File, name: u128) -> io::Result<Option<Entry>> {
        let chain = chain_of(name);
        let mut place = follow(chain, &read::<LINK>(file, chain)?)?;
        while place != 0 {
            let prefix = read::<PREFIX>(file, place)?;
            let (fields, sums) = prefix.split_at(PREFIX - 8);
            let (own, length) = fields[LINK..].split_at(16);
            ensure(checksum(place, fields) == sums[..4])?;
            if own == name.to_le_bytes() {
                let mut value = vec![0; number(length).min(self.len) as usize];
                read_at(file, place + PREFIX as u64, &mut value)?;
                ensure(checksum(place, &value) == sums[4..])?;
                return postcard::from_bytes(&value).map(Some).map_err(io::Error::other);
            }
            place = follow(chain, &fields[..LINK])?;
        }
        Ok(None)
    }
}

impl StoredValues for ValueFile {
    fn get(&self, name: u128) -> Result<Option<Entry>, String> {
        let found = self.file.as_ref().map_or(Ok(None), |file| self.look_up(file, name));
        found.map_err(|error| format!("{} cannot be read: {error}", self.path))
    }
}

fn encode(entries: &mut Vec<u8>, place: u64, previous: &[u8], name: u128, value: &[u8]) {
    let fields = [previous, &name.to_le_bytes(), &(value.len() as u32).to_le_bytes()].concat();
    entries
        .extend([&fields, &checksum(place, &fields)[..], &checksum(place, value), value].concat());
}

/// Where in the directory the chain of a name begins.
fn chain_of(name: u128) -> u64 {
    name as u64 % CHAINS * LINK as u64
}

fn link(chain: u64, place: u64) -> [u8; LINK] {
    let sum = xxh3_64_with_seed(&place.to_le_bytes(), chain) | 1;
    (sum << PLACE_BITS | place).to_le_bytes()
}

/// The place that a link leads to; zero at the end of its chain.
fn follow(chain: u64, bytes: &[u8]) -> io::Result<u64> {
    let place = number(bytes) % (1 << PLACE_BITS);
    ensure(link(chain, place) == bytes).map(|()| place)
}

fn checksum(place: u64, bytes: &[u8]) -> [u8; 4] {
    (xxh3_64_with_seed(bytes, place) as u32).to_le_bytes()
}

fn number(little_endian: &[u8]) -> u64 {
    little_endian.iter().rfold(0, |number, byte| number << 8 | u64::from(*byte))
}

fn ensure(is_sound: bool) -> io::Result<()> {
    is_sound.then_some(()).ok_or_else(|| io::Error::other("it is damaged"))
}

fn read<const N: usize>(file: &File, at: u64) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    read_at(file, at, &mut bytes).map(|()| bytes)
}
