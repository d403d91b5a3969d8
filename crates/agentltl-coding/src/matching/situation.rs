//! What matching may learn of the world around a call.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use camino::{Utf8Path, Utf8PathBuf};
use cli_to_tools::{Host, NoHost, Place, TextPath, git_root};

use crate::facts::{Authorship, Facts};
use crate::secrets::Masker;

/// Folders of other people's files, which are not searched for what a deletion takes with it.
pub(crate) const VENDORED: [&str; 7] =
    [".git", "node_modules", "target", ".venv", "venv", "vendor", "__pycache__"];

/// How many names are looked at in one folder that is deleted or moved, and in all of one event.
const NAMES_IN_A_FOLDER: usize = 2000;
const NAMES_IN_AN_EVENT: usize = 100_000;

/// Where a call is made, and the ways to learn more.
#[derive(Clone, Copy)]
pub(crate) struct Situation<'a> {
    /// The agent's working directory.
    pub cwd: &'a Utf8Path,
    pub home: Option<&'a Utf8Path>,
    /// The folders that a rule's relative paths start from. The first is the project.
    pub roots: &'a [Utf8PathBuf],
    /// The roots of the project's worktrees, as far as they matter now.
    pub trees: &'a [Utf8PathBuf],
    pub host: &'a dyn Host,
    pub folders: &'a FolderContents,
    pub facts: &'a Facts,
    pub authorship: &'a Authorship,
    pub masker: &'a Masker,
    pub tense: Tense,
    /// Milliseconds since 1970.
    pub now: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tense {
    /// The call is being made.
    Present,
    /// The call comes from a journal, so its content and the disk of that time are not known.
    Past,
}

impl<'a> Situation<'a> {
    pub fn place(&self, cwd: &'a Utf8Path) -> Place<'a> {
        Place { cwd, home: self.home, host: self.host }
    }

    /// The top of the working tree that holds a folder. Outside git it is the project, or the folder.
    pub fn tree_at<'f>(&self, folder: &'f Utf8Path) -> &'f Utf8Path
    where
        'a: 'f,
    {
        let project =
            || self.roots.first().map(Utf8PathBuf::as_path).filter(|root| folder.starts_with(root));
        git_root(self.host, folder).or_else(project).unwrap_or(folder)
    }

    /// The same, for paths that are taken by their text alone.
    pub fn place_without_disk(&self, cwd: &'a Utf8Path) -> Place<'a> {
        Place { cwd, home: self.home, host: &NoHost }
    }
}

/// What folders hold. Each is walked once, however many rules ask.
#[derive(Default)]
pub(crate) struct FolderContents {
    known: RefCell<BTreeMap<String, Rc<[String]>>>,
    names_seen: Cell<usize>,
}

impl FolderContents {
    /// The paths below a folder, the shallowest first, as far as the limits allow.
    pub fn below(&self, folder: &str, host: &dyn Host) -> Rc<[String]> {
        if let Some(paths) = self.known.borrow().get(folder) {
            return Rc::clone(paths);
        }
        let limit = NAMES_IN_A_FOLDER.min(NAMES_IN_AN_EVENT - self.names_seen.get());
        let paths: Rc<[String]> = walk(folder.into(), host, limit).into();
        self.names_seen.set(self.names_seen.get() + paths.len());
        self.known.borrow_mut().insert(folder.to_owned(), Rc::clone(&paths));
        paths
    }
}

fn walk(top: Utf8PathBuf, host: &dyn Host, limit: usize) -> Vec<String> {
    let (mut paths, mut folders) = (Vec::new(), VecDeque::from([top]));
    while let Some(folder) = folders.pop_front().filter(|_| paths.len() < limit) {
        if folder.file_name().is_some_and(|name| VENDORED.contains(&name)) {
            continue;
        }
        let room = limit - paths.len();
        for (name, is_folder) in host.list_with_folders(&folder, room).into_iter().take(room) {
            let path = Utf8PathBuf::from(TextPath::new(&folder).join(&name));
            if is_folder {
                folders.push_back(path.clone());
            }
            paths.push(path.into_string());
        }
    }
    paths
}
