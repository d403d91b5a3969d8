//! What the translator may learn about the machine.

use std::fs;
use std::io::{ErrorKind, Read};

use camino::{Utf8Component, Utf8Path, Utf8PathBuf};

use crate::place::normalise;

/// The disk and the environment. Every method has a default that knows nothing.
pub trait Host {
    /// The text of a regular file of at most 1 MiB.
    fn read(&self, _path: &Utf8Path) -> Option<String> {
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
        normalise(path.as_str()).into()
    }

    /// The names in a folder, in any order; at most `limit` of them.
    fn list(&self, _folder: &Utf8Path, _limit: usize) -> Vec<String> {
        Vec::new()
    }

    /// An environment variable.
    fn var(&self, _name: &str) -> Option<String> {
        None
    }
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

    fn exists(&self, path: &Utf8Path) -> bool {
        fs::symlink_metadata(path).is_ok()
    }

    fn is_dir(&self, path: &Utf8Path) -> bool {
        path.is_dir()
    }

    fn is_file(&self, path: &Utf8Path) -> bool {
        fs::metadata(path).is_ok_and(|found| !found.is_dir())
    }

    fn resolve(&self, path: &Utf8Path) -> Utf8PathBuf {
        let mut real = Utf8PathBuf::with_capacity(path.as_str().len());
        follow(&mut real, path, &mut 0);
        real
    }

    fn list(&self, folder: &Utf8Path, limit: usize) -> Vec<String> {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten().take(limit);
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }

    fn var(&self, name: &str) -> Option<String> {
        std::env::var(name).ok()
    }
}

/// Walks `path` from `real`, with one system call for each part that exists.
fn follow(real: &mut Utf8PathBuf, path: &Utf8Path, links: &mut usize) {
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
                match real.read_link_utf8() {
                    Ok(target) => {
                        *links += 1;
                        real.pop();
                        follow(real, &target, links);
                    }
                    Err(error) if error.kind() == ErrorKind::InvalidInput => {}
                    Err(_) => missing = 1,
                }
            }
        }
    }
}
