//! What the translator may learn about the machine.
//!
//! Every look at the disk goes through [`Host`], so that a line can be read against a stand-in disk
//! or none, as when a transcript is replayed. A host only reads, and runs nothing.

mod cached;
mod case;
mod draft;
mod names;
mod system;
pub mod temporary;

use camino::{Utf8Path, Utf8PathBuf};

use crate::path::TextPath;
pub use cached::CachedHost;
pub(crate) use case::as_stored;
pub use case::ignores_case;
pub use draft::Draft;
pub use names::{decode_names, is_stand_in, on_disk};
pub use system::System;

const MAX_LINKS: usize = 40;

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

    /// The last name of a path as the disk has it, if the disk finds it in another case too.
    fn stored_name(&self, path: &Utf8Path) -> Option<String> {
        let (folder, name) = case::found_in_other_case(self, path)?;
        case::StoredNames::list(self, folder).find(name)
    }

    /// When the file or folder itself was written and made.
    fn times(&self, _path: &Utf8Path) -> Option<FileTimes> {
        None
    }

    /// An environment variable.
    fn var(&self, _name: &str) -> Option<String> {
        None
    }
}

/// In milliseconds since 1970.
#[derive(Clone, Copy, Debug)]
pub struct FileTimes {
    /// When it was last written.
    pub modified: u64,
    /// When it was made. Not every file system keeps this.
    pub created: Option<u64>,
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

/// Resolves a path with one question for each part that exists.
fn follow_links(host: &dyn Host, path: &Utf8Path) -> Utf8PathBuf {
    let mut real = String::with_capacity(path.as_str().len());
    walk(host, &mut real, TextPath::new(path), &mut 0);
    real.into()
}

/// Walks `path` from `real`.
fn walk(host: &dyn Host, real: &mut String, path: TextPath, links: &mut usize) {
    if path.is_absolute() {
        real.replace_range(.., &path.plain_root());
    }
    let go_up = |real: &mut String| {
        let own = TextPath::new(real);
        real.truncate(own.parent().map_or(own.root(), TextPath::as_str).len());
    };
    // How many of the last parts of `real` do not exist.
    let mut missing = 0usize;
    for name in path.names() {
        if name == ".." {
            go_up(real);
            missing = missing.saturating_sub(1);
            continue;
        }
        if !real.is_empty() && !real.ends_with('/') {
            real.push('/');
        }
        real.push_str(name);
        if missing > 0 || *links >= MAX_LINKS {
            missing += 1;
            continue;
        }
        match host.link(Utf8Path::new(real)) {
            Link::To(target) => {
                *links += 1;
                go_up(real);
                walk(host, real, TextPath::new(&target), links);
            }
            Link::Plain => {}
            Link::Missing => missing = 1,
        }
    }
}
