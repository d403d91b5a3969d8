//! The machine as an example with files sees it.

use camino::{Utf8Path, Utf8PathBuf};
use cli_to_tools::{Draft, Host, System};

/// The disk without the environment, so that an example means the same in everyone's shell.
pub(super) struct DiskOnly;

impl Host for DiskOnly {
    fn read(&self, path: &Utf8Path) -> Option<String> {
        System.read(path)
    }

    fn peek(&self, path: &Utf8Path, limit: usize) -> Option<(u64, Vec<u8>)> {
        System.peek(path, limit)
    }

    fn exists(&self, path: &Utf8Path) -> bool {
        System.exists(path)
    }

    fn is_dir(&self, path: &Utf8Path) -> bool {
        System.is_dir(path)
    }

    fn resolve(&self, path: &Utf8Path) -> Utf8PathBuf {
        System.resolve(path)
    }

    fn draft(&self, path: &Utf8Path) -> Option<Draft> {
        System.draft(path)
    }

    fn list(&self, folder: &Utf8Path, limit: usize) -> Vec<String> {
        System.list(folder, limit)
    }
}
