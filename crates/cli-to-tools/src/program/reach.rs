//! How far a call reaches, where that depends on what its operands are on disk.

use camino::Utf8Path;

use crate::expand::Field;
use crate::place::base_name;
use crate::repository::Repository;
use crate::shell::Shell;
use crate::{Access, TreeChange};

/// How many words of an unknown program are looked up on disk.
const MAX_HANDED: usize = 32;

/// Parts of the names of options whose value is a pattern, text, or a file of settings or keys
/// that the program uses without showing it.
#[rustfmt::skip]
const UNSHOWN: [&str; 23] = [
    "env", "key", "cert", "tls", "ssl", "identity", "credential", "account", "config", "var-file",
    "netrc", "exclude", "ignore", "skip", "pattern", "glob", "regex", "match", "message", "title",
    "name", "watch", "secret-file",
];

/// Endings of files that stand in for private ones, and are meant to be read.
const PUBLIC: [&str; 7] = ["example", "sample", "template", "dist", "defaults", "schema", "pub"];

impl Shell<'_> {
    /// Whether `test` holds of a path that the line has not removed.
    pub fn stands(&self, path: &Field, test: impl Fn(&Utf8Path) -> bool) -> bool {
        let whole = self.absolute(path);
        let Some(whole) = whole.as_known().map(Utf8Path::new) else { return false };
        let effects = self.calls.iter().rev().take(64).flat_map(|call| &call.effects);
        let mut removed = effects.take(256).filter(|effect| effect.access == Access::Delete);
        !self.state.remote
            && !removed.any(|gone| whole.starts_with(&gone.path.text) || !gone.path.is_known())
            && test(whole)
    }

    pub(super) fn is_plain_file(&self, path: &Field) -> bool {
        self.stands(path, |path| self.place.host.is_file(path))
    }

    /// `touch` leaves what exists as it is.
    pub(super) fn create(&mut self, call: usize, paths: &[Field]) {
        for path in paths {
            if !self.is_plain_file(path) && !self.is_folder(path) {
                self.touch(call, path);
            }
        }
    }

    /// A program that rewrites its operands leaves the rest alone if all are plain files.
    pub(super) fn alter(&mut self, call: usize, paths: &[Field]) {
        if self.calls[call].tree != TreeChange::Rewrites {
            return;
        }
        if !paths.is_empty() && paths.iter().all(|path| self.is_plain_file(path)) {
            self.calls[call].tree = TreeChange::Untouched;
        }
        for path in paths {
            if self.is_folder(path) {
                self.write_into(call, path);
            } else {
                self.touch(call, path);
            }
        }
    }

    /// Unpacks into a folder, which may lie outside the working tree.
    pub(super) fn fill(&mut self, call: usize, folders: &[Field]) {
        let Some(folder) = folders.last() else { return };
        self.write_into(call, folder);
        let (whole, root) = (self.absolute(folder), self.worktree());
        let apart = |folder: &str| {
            let folder = Utf8Path::new(folder);
            [self.place.cwd, root.as_str().into()]
                .iter()
                .all(|tree| !folder.starts_with(tree) && !tree.starts_with(folder))
                && Repository::find(self.place.host, folder).is_none()
        };
        if whole.as_known().is_some_and(apart) {
            self.calls[call].tree = TreeChange::Untouched;
        }
    }

    /// Fits `folder/*`. A recursive effect would claim every file that is there already.
    fn write_into(&mut self, call: usize, folder: &Field) {
        let first = self.calls[call].effects.len();
        self.touch(call, folder);
        for effect in &mut self.calls[call].effects[first..] {
            effect.path.alias(&format!("{}/", effect.path.text));
        }
    }

    /// A program of which nothing is known may read the files that it is handed.
    pub(super) fn guess_reads(&mut self, call: usize, words: &[Field]) {
        let unshown = |option: &str| {
            let option = option.to_ascii_lowercase();
            option.starts_with('-') && UNSHOWN.iter().any(|part| option.contains(part))
        };
        let mut before = "";
        for word in words.iter().take(MAX_HANDED) {
            let text = word.as_known().unwrap_or_default();
            let (option, name) = match text.split_once('=') {
                Some(pair) if text.starts_with('-') => pair,
                _ => (before, text),
            };
            before = if text.contains('=') { "" } else { text };
            if !name.contains(['.', '/', '_']) || name.starts_with('-') || unshown(option) {
                continue;
            }
            let path = Field::known(name);
            if !base_name(name).split('.').skip(1).any(|part| PUBLIC.contains(&part))
                && self.is_plain_file(&path)
                && let Some(effect) = self.affect(call, Access::Read, &path, None)
            {
                effect.guessed = true;
            }
        }
    }

    /// A runner whose operands all lie in another working tree works there.
    pub(super) fn work_within(&mut self, call: usize, paths: &[Field]) {
        let root_of = |path: &Field| {
            let whole = self.absolute(path);
            let whole = whole.as_known().filter(|_| !self.state.remote)?;
            Some(Repository::find(self.place.host, whole.into())?.root)
        };
        let mut roots = paths.iter().take(MAX_HANDED).map(root_of);
        if let Some(Some(root)) = roots.next()
            && roots.all(|other| other.as_ref() == Some(&root))
            && root != self.worktree()
        {
            self.calls[call].cwd = Some(root);
        }
    }
}
