//! What the translator may learn about the machine.
//!
//! Every look at the disk goes through [`Host`], so that a line can be read against a stand-in disk
//! or none, as when a transcript is replayed. A host only reads, and runs nothing.

mod cached;
mod draft;

use std::fs;
use std::io::{ErrorKind, Read};

use camino::{Utf8Component, Utf8Path, Utf8PathBuf};

use crate::path::TextPath;
pub use cached::CachedHost;
pub use draft::Draft;

/// The disk and the environment. Every method has a default that knows nothing.
pub trait Host {
    /// The text of a regular file of at most 1 MiB.
    fn read(&self, _path: &Utf8Path) -> Option<String> {
        None
    }

    /// The size of a regular file however large, and at most `limit` of its first bytes.
    fn peek(&self, _path: &Utf8Path, _limit: usize) -> Option<(u64, Vec<u8>)> {
        None
    }

    /// Whether something is at this path.
    fn exists(&self, _path: &Utf8Path) -> bool {
        false
    }

    /// Whether the path leads to a folder.
    fn is_dir(&self, _path: &Utf8Path) -> bool {
        false
    }

    /// Whether the path leads to something other than a folder.
    fn is_file(&self, path: &Utf8Path) -> bool {
        self.exists(path) && !self.is_dir(path)
    }

    /// The absolute `path` with its links resolved. Its tail need not exist.
    fn resolve(&self, path: &Utf8Path) -> Utf8PathBuf {
        TextPath::new(path).normalise().into()
    }

    /// What the path leads to. A host can override this to answer `is_dir` and `is_file` at once.
    fn kind(&self, path: &Utf8Path) -> Option<FileKind> {
        if self.is_dir(path) {
            return Some(FileKind::Folder);
        }
        self.is_file(path).then_some(FileKind::File)
    }

    /// Whether a path whose folders are resolved is a link. A host can override this so that paths
    /// in one folder share the work of `resolve`.
    fn link(&self, path: &Utf8Path) -> Link {
        match self.resolve(path) {
            real if real == path => Link::Plain,
            real => Link::To(real),
        }
    }

    /// The names in a folder, in any order; at most `limit` of them.
    fn list(&self, _folder: &Utf8Path, _limit: usize) -> Vec<String> {
        Vec::new()
    }

    /// The same, each with whether it is a folder and no link to one. A host can override this to
    /// spare a question for each name.
    fn list_with_folders(&self, folder: &Utf8Path, limit: usize) -> Vec<(String, bool)> {
        let is_folder = |path: &Utf8Path| self.is_dir(path) && self.resolve(path) == path;
        let entry = |name: String| (name.clone(), is_folder(&folder.join(name)));
        self.list(folder, limit).into_iter().map(entry).collect()
    }

    /// Whether a file was written in the last day, and is not as git has it.
    fn draft(&self, _path: &Utf8Path) -> Option<Draft> {
        None
    }

    /// An environment variable.
    fn var(&self, _name: &str) -> Option<String> {
        None
    }
}

/// What a path leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// Anything but a folder.
    File,
    /// A folder.
    Folder,
}

/// The answer of [`Host::link`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Link {
    /// It is no link.
    Plain,
    /// It is a link with this target, which may be relative to its folder.
    To(Utf8PathBuf),
    /// Nothing is there.
    Missing,
}

/// A machine of which nothing is known.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoHost;

impl Host for NoHost {}

/// The machine that this process runs on.
#[derive(Clone, Copy, Debug, Default)]
pub struct System;

const MAX_FILE: u64 = 1 << 20;
const MAX_LINKS: usize = 40;

impl Host for System {
    fn read(&self, path: &Utf8Path) -> Option<String> {
        // Look before opening: opening a pipe would wait for its writer.
        let size = fs::metadata(path).ok().filter(fs::Metadata::is_file)?.len();
        if size > MAX_FILE {
            return None;
        }
        let mut bytes = Vec::with_capacity(size as usize);
        fs::File::open(path).ok()?.take(size).read_to_end(&mut bytes).ok()?;
        Some(
            String::from_utf8(bytes)
                .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned()),
        )
    }

    fn peek(&self, path: &Utf8Path, limit: usize) -> Option<(u64, Vec<u8>)> {
        let size = fs::metadata(path).ok().filter(fs::Metadata::is_file)?.len();
        let mut start = Vec::new();
        fs::File::open(path).ok()?.take(limit as u64).read_to_end(&mut start).ok()?;
        Some((size, start))
    }

    fn exists(&self, path: &Utf8Path) -> bool {
        fs::symlink_metadata(path).is_ok()
    }

    fn is_dir(&self, path: &Utf8Path) -> bool {
        path.is_dir()
    }

    fn is_file(&self, path: &Utf8Path) -> bool {
        self.kind(path) == Some(FileKind::File)
    }

    fn kind(&self, path: &Utf8Path) -> Option<FileKind> {
        Some(if fs::metadata(path).ok()?.is_dir() { FileKind::Folder } else { FileKind::File })
    }

    fn resolve(&self, path: &Utf8Path) -> Utf8PathBuf {
        follow_links(self, path)
    }

    fn link(&self, path: &Utf8Path) -> Link {
        match path.read_link_utf8() {
            Ok(target) => Link::To(target),
            Err(error) if error.kind() == ErrorKind::InvalidInput => Link::Plain,
            Err(_) => Link::Missing,
        }
    }

    fn list(&self, folder: &Utf8Path, limit: usize) -> Vec<String> {
        self.list_with_folders(folder, limit).into_iter().map(|(name, _)| name).collect()
    }

    fn list_with_folders(&self, folder: &Utf8Path, limit: usize) -> Vec<(String, bool)> {
        let named = |entry: fs::DirEntry| {
            let is_folder = entry.file_type().is_ok_and(|kind| kind.is_dir());
            Some((entry.file_name().into_string().ok()?, is_folder))
        };
        fs::read_dir(folder).into_iter().flatten().flatten().take(limit).filter_map(named).collect()
    }

    fn draft(&self, path: &Utf8Path) -> Option<Draft> {
        draft::draft(&self.resolve(path))
    }

    fn var(&self, name: &str) -> Option<String> {
        std::env::var(name).ok()
    }
}

/// Resolves a path with one question for each part that exists.
fn follow_links(host: &dyn Host, path: &Utf8Path) -> Utf8PathBuf {
    let mut real = Utf8PathBuf::with_capacity(path.as_str().len());
    walk(host, &mut real, path, &mut 0);
    real
}

/// Walks `path` from `real`.
fn walk(host: &dyn Host, real: &mut Utf8PathBuf, path: &Utf8Path, links: &mut usize) {
    // How many of the last parts of `real` do not exist.
    let mut missing = 0usize;
    for part in path.components() {
        match part {
            Utf8Component::CurDir => {}
            Utf8Component::ParentDir => {
                real.pop();
                missing = missing.saturating_sub(1);
            }
            Utf8Component::RootDir | Utf8Component::Prefix(_) => real.push(part),
            Utf8Component::Normal(name) => {
                real.push(name);
                if missing > 0 || *links >= MAX_LINKS {
                    missing += 1;
                    continue;
                }
                match host.link(real) {
                    Link::To(target) => {
                        *links += 1;
                        real.pop();
                        walk(host, real, &target, links);
                    }
                    Link::Plain => {}
                    Link::Missing => missing = 1,
                }
            }
        }
    }
}
