//! The real disk and environment.

use std::fs;
use std::io::Read;
use std::time::{SystemTime, UNIX_EPOCH};

use camino::{Utf8Path, Utf8PathBuf};

use super::{Draft, FileKind, FileTimes, Host, Link, decode_names, draft, follow_links, on_disk};

/// The machine that this process runs on.
#[derive(Clone, Copy, Debug, Default)]
pub struct System;

const MAX_FILE: u64 = 1 << 20;

impl Host for System {
    fn read(&self, path: &Utf8Path) -> Option<String> {
        // Look before opening: opening a pipe would wait for its writer.
        let size = fs::metadata(on_disk(path)).ok().filter(fs::Metadata::is_file)?.len();
        if size > MAX_FILE {
            return None;
        }
        let mut bytes = Vec::with_capacity(size as usize);
        fs::File::open(on_disk(path)).ok()?.take(size).read_to_end(&mut bytes).ok()?;
        Some(
            String::from_utf8(bytes)
                .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned()),
        )
    }

    fn peek(&self, path: &Utf8Path, limit: usize) -> Option<(u64, Vec<u8>)> {
        let size = fs::metadata(on_disk(path)).ok().filter(fs::Metadata::is_file)?.len();
        let mut start = Vec::new();
        fs::File::open(on_disk(path)).ok()?.take(limit as u64).read_to_end(&mut start).ok()?;
        Some((size, start))
    }

    fn exists(&self, path: &Utf8Path) -> bool {
        fs::symlink_metadata(on_disk(path)).is_ok()
    }

    fn is_dir(&self, path: &Utf8Path) -> bool {
        on_disk(path).is_dir()
    }

    fn is_file(&self, path: &Utf8Path) -> bool {
        self.kind(path) == Some(FileKind::File)
    }

    fn kind(&self, path: &Utf8Path) -> Option<FileKind> {
        Some(if fs::metadata(on_disk(path)).ok()?.is_dir() {
            FileKind::Folder
        } else {
            FileKind::File
        })
    }

    fn resolve(&self, path: &Utf8Path) -> Utf8PathBuf {
        follow_links(self, path)
    }

    /// Windows has more second names than links: junctions, `PROGRA~1`, substituted drives.
    #[cfg(windows)]
    fn link(&self, path: &Utf8Path) -> Link {
        // An agent may give its working directory as Git Bash does.
        let on_drive = crate::TextPath::new("C:/").join(path.as_str());
        if on_drive != path.as_str() && crate::TextPath::new(&on_drive).root() == on_drive {
            return Link::To(on_drive.into());
        }
        let plain = |real: Utf8PathBuf| crate::TextPath::new(&real).normalise();
        match path.canonicalize_utf8().or_else(|_| path.read_link_utf8()).map(plain) {
            Ok(real) if real != path.as_str() => Link::To(real.into()),
            Err(_) if !self.exists(path) => Link::Missing,
            _ => Link::Plain,
        }
    }

    #[cfg(not(windows))]
    fn link(&self, path: &Utf8Path) -> Link {
        match fs::read_link(on_disk(path)) {
            Ok(target) => Link::To(name_of(target.into()).into()),
            Err(error) if error.kind() == std::io::ErrorKind::InvalidInput => Link::Plain,
            Err(_) => Link::Missing,
        }
    }

    fn list(&self, folder: &Utf8Path, limit: usize) -> Vec<String> {
        self.list_with_folders(folder, limit).into_iter().map(|(name, _)| name).collect()
    }

    fn list_with_folders(&self, folder: &Utf8Path, limit: usize) -> Vec<(String, bool)> {
        let named = |entry: fs::DirEntry| {
            let is_folder = entry.file_type().is_ok_and(|kind| kind.is_dir());
            (name_of(entry.file_name()), is_folder)
        };
        fs::read_dir(on_disk(folder))
            .into_iter()
            .flatten()
            .flatten()
            .take(limit)
            .map(named)
            .collect()
    }

    fn draft(&self, path: &Utf8Path) -> Option<Draft> {
        draft::draft(&self.resolve(path))
    }

    fn times(&self, path: &Utf8Path) -> Option<FileTimes> {
        let found = fs::symlink_metadata(on_disk(path)).ok()?;
        let millis =
            |time: SystemTime| Some(time.duration_since(UNIX_EPOCH).ok()?.as_millis() as u64);
        let modified = found.modified().ok().and_then(millis).unwrap_or_default();
        Some(FileTimes { modified, created: found.created().ok().and_then(millis) })
    }

    fn var(&self, name: &str) -> Option<String> {
        std::env::var(name).ok()
    }
}

fn name_of(name: std::ffi::OsString) -> String {
    decode_names(name.into_encoded_bytes())
}
