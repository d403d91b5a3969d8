//! The disk as one event sees it.
//!
//! Finding the project, translating and each rule all ask about the same few paths, and a system
//! call costs as much as judging a rule. So each answer is remembered until the event is over.

use std::cell::RefCell;
use std::collections::BTreeMap;

use camino::{Utf8Path, Utf8PathBuf};
use cli_to_tools::{Host, System};

#[derive(Default)]
pub(crate) struct RememberedDisk {
    texts: Remembered<Option<String>>,
    existing: Remembered<bool>,
    folders: Remembered<bool>,
    resolved: Remembered<Utf8PathBuf>,
}

#[derive(Default)]
struct Remembered<T>(RefCell<BTreeMap<String, T>>);

impl<T: Clone> Remembered<T> {
    fn get(&self, path: &Utf8Path, ask: impl FnOnce(&System, &Utf8Path) -> T) -> T {
        let known = self.0.borrow().get(path.as_str()).cloned();
        known.unwrap_or_else(|| {
            let answer = ask(&System, path);
            self.0.borrow_mut().insert(path.to_string(), answer.clone());
            answer
        })
    }
}

impl RememberedDisk {
    pub fn forget(&self) {
        self.texts.0.take();
        self.existing.0.take();
        self.folders.0.take();
        self.resolved.0.take();
    }
}

impl Host for RememberedDisk {
    fn read(&self, path: &Utf8Path) -> Option<String> {
        self.texts.get(path, System::read)
    }

    fn exists(&self, path: &Utf8Path) -> bool {
        self.existing.get(path, System::exists)
    }

    fn is_dir(&self, path: &Utf8Path) -> bool {
        self.folders.get(path, System::is_dir)
    }

    fn is_file(&self, path: &Utf8Path) -> bool {
        System.is_file(path)
    }

    fn resolve(&self, path: &Utf8Path) -> Utf8PathBuf {
        self.resolved.get(path, System::resolve)
    }

    fn list(&self, folder: &Utf8Path, limit: usize) -> Vec<String> {
        System.list(folder, limit)
    }

    fn var(&self, name: &str) -> Option<String> {
        System.var(name)
    }
}
