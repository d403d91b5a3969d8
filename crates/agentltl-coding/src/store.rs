//! The guard's files: a journal for each session and project, and caches that can be rebuilt.

mod journal;
mod ledger;
mod parts;
mod shelf;

use std::fs::{self, DirBuilder, File, OpenOptions};
use std::io::{self, Write};
use std::sync::OnceLock;
use std::time::{SystemTime, UNIX_EPOCH};

use camino::{Utf8Path, Utf8PathBuf};

use crate::digest::digest_of;
pub(crate) use journal::{Header, Journal};
pub(crate) use ledger::Ledger;
pub(crate) use parts::Parts;
pub(crate) use shelf::Shelf;

/// Why a history cannot be read or kept. Each reads as the end of a sentence.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    /// The system refused.
    #[error("{0} cannot be used: {1}")]
    Io(Utf8PathBuf, #[source] io::Error),
    /// A journal does not hold what was written to it.
    #[error("{0} is damaged: {1}")]
    Damaged(Utf8PathBuf, String),
    /// A later release has written it.
    #[error("{0} was written by a newer version of agentltl (format {1})")]
    Newer(Utf8PathBuf, u64),
}

/// Milliseconds since 1970.
pub(crate) fn now() -> u64 {
    millis(SystemTime::now())
}

pub(crate) fn millis(time: SystemTime) -> u64 {
    time.duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as u64)
}

fn create_folder_of(path: &Utf8Path) -> io::Result<&Utf8Path> {
    let folder = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder).map(|()| folder)
}

/// Opens a file that only the user can read, creating it and its folders if need be.
pub(crate) fn open_private(path: &Utf8Path, options: &mut OpenOptions) -> io::Result<File> {
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(options, 0o600);
    match options.create(true).open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            create_folder_of(path).and_then(|_| options.open(path))
        }
        opened => opened,
    }
}

fn staged(path: &Utf8Path, bytes: &[u8]) -> io::Result<tempfile::NamedTempFile> {
    let mut file = tempfile::NamedTempFile::new_in(create_folder_of(path)?)?;
    file.write_all(bytes).map(|()| file)
}

/// Replaces a private file in one step.
pub(crate) fn write_whole(path: &Utf8Path, bytes: &[u8]) -> io::Result<()> {
    Ok(staged(path, bytes)?.persist(path).map(drop)?)
}

/// What the file holds, which is `bytes` if nobody has written it before.
pub(crate) fn first_of(path: &Utf8Path, bytes: &[u8]) -> io::Result<Vec<u8>> {
    fs::read(path).or_else(|_| {
        let _lost_the_race = staged(path, bytes)?.persist_noclobber(path);
        fs::read(path)
    })
}

/// Tells builds apart, since a cache holds the layout and the specs of the one that wrote it.
fn build() -> u64 {
    static BUILD: OnceLock<u64> = OnceLock::new();
    *BUILD.get_or_init(|| {
        let size = std::env::current_exe().and_then(fs::metadata).map(|binary| binary.len()).ok();
        digest_of(&(env!("CARGO_PKG_VERSION"), agentltl_library::DIGEST, size))
    })
}

/// Adds a checksum that only this build accepts.
fn seal(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.extend(xxhash_rust::xxh3::xxh3_64_with_seed(&bytes, build()).to_le_bytes());
    bytes
}

fn unseal(mut bytes: Vec<u8>) -> Option<Vec<u8>> {
    let (body, sum) = bytes.split_last_chunk()?;
    let length = (xxhash_rust::xxh3::xxh3_64_with_seed(body, build()).to_le_bytes() == *sum)
        .then_some(body.len())?;
    bytes.truncate(length);
    Some(bytes)
}

/// A cache file, unless it is missing, damaged or of another build.
pub(crate) fn read_sealed(path: &Utf8Path) -> Option<Vec<u8>> {
    unseal(fs::read(path).ok()?)
}

#[cfg(unix)]
fn read_at(file: &File, at: u64, bytes: &mut [u8]) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, bytes, at)
}

#[cfg(unix)]
fn write_at(file: &File, at: u64, bytes: &[u8]) -> io::Result<()> {
    std::os::unix::fs::FileExt::write_all_at(file, bytes, at)
}

#[cfg(not(unix))]
fn read_at(mut file: &File, at: u64, bytes: &mut [u8]) -> io::Result<()> {
    io::Seek::seek(&mut file, io::SeekFrom::Start(at))?;
    io::Read::read_exact(&mut file, bytes)
}

#[cfg(not(unix))]
fn write_at(mut file: &File, at: u64, bytes: &[u8]) -> io::Result<()> {
    io::Seek::seek(&mut file, io::SeekFrom::Start(at))?;
    file.write_all(bytes)
}

pub(crate) fn write_sealed(path: &Utf8Path, bytes: Vec<u8>) -> io::Result<()> {
    write_whole(path, &seal(bytes))
}
