//! The machine, and what the line has changed on it so far.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound;

use camino::Utf8Path;

use crate::host::CachedHost;
use crate::model::Value;
use crate::path::TextPath;
use crate::place::Place;
use crate::stream::Stream;
use crate::text_map::TextMap;

/// No system takes a longer path, and looking up each of its folders costs its length squared.
const MAX_PATH: usize = 4096;

/// All paths here are absolute and normalised. One that is not known is kept as it was written.
pub struct Disk<'a> {
    pub host: CachedHost<'a>,
    /// The folder in which the line starts.
    pub start: &'a Utf8Path,
    pub home: Option<&'a Utf8Path>,
    pub(super) written: BTreeMap<String, Written>,
    made_folders: BTreeSet<String>,
    removed: TextMap<()>,
    removed_unknown: bool,
    /// The paths whose look-up has been paid for.
    looked_at: RefCell<TextMap<()>>,
}

/// A file that the line has written.
#[derive(Clone)]
pub struct Written {
    pub stream: Stream,
    /// The stream comes after what is on disk.
    pub appended: bool,
}

impl<'a> Disk<'a> {
    pub fn new(place: &Place<'a>) -> Self {
        Self {
            host: CachedHost::new(place.host),
            start: place.cwd,
            home: place.home,
            written: BTreeMap::new(),
            made_folders: BTreeSet::new(),
            removed: TextMap::default(),
            removed_unknown: false,
            looked_at: RefCell::default(),
        }
    }

    pub fn has_written(&self, path: &str) -> bool {
        self.written.contains_key(path)
    }

    /// The names of the files that the line has written directly into a folder.
    pub fn written_into(&self, folder: &str) -> impl Iterator<Item = &str> {
        let prefix = TextPath::new(folder).join("");
        let from = self.written.range::<str, _>((Bound::Included(&*prefix), Bound::Unbounded));
        let below = from.map_while(move |(path, _)| path.strip_prefix(&prefix));
        below.filter(|name| !TextPath::new(name).has_separator())
    }

    /// Forgets the output of the test runs from call `first` on, which are being read again.
    pub fn forget_test_runs(&mut self, first: usize) {
        for file in self.written.values_mut() {
            file.stream.tests.retain(|(call, _)| *call < first);
        }
    }

    pub(super) fn note_folder(&mut self, path: String) {
        self.made_folders.insert(path);
    }

    /// Whether the line has made this folder, or one below it.
    pub(super) fn has_made_folder(&self, path: &str) -> bool {
        let prefix = TextPath::new(path).join("");
        let mut from =
            self.made_folders.range::<str, _>((Bound::Included(&*prefix), Bound::Unbounded));
        self.made_folders.contains(path)
            || from.next().is_some_and(|next| next.starts_with(&prefix))
    }

    pub(super) fn note_removal(&mut self, path: &Value) {
        self.removed_unknown |= !path.is_known();
        self.removed.insert(path.text.clone(), ());
    }

    pub(super) fn may_have_removed(&self, path: &str) -> bool {
        let is_gone = |folder: TextPath| self.removed.contains_key(folder.as_str());
        self.removed_unknown
            || !self.removed.is_empty()
                && (path.len() > MAX_PATH || TextPath::new(path).ancestors().any(is_gone))
    }

    pub(super) fn is_first_look_at(&self, path: &str) -> bool {
        self.looked_at.borrow_mut().insert(path.to_owned(), ()).is_none()
    }
}
