//! What the guard asks of a git repository. It runs only plumbing that starts no code of the
//! project: no filters, no hooks, no file system monitor.

mod fingerprint;

use std::cell::{Cell, RefCell};
use std::collections::{BTreeSet, HashMap};
use std::io::Write;
use std::process::{Command, Stdio};
use std::rc::Rc;
use std::time::Duration;

use agentltl_core::Stamp;
use camino::{Utf8Path, Utf8PathBuf};
use cli_to_tools::{Host, System};

use crate::rules::rule::Files;
use fingerprint::Fingerprint;

/// How long git may take: well inside the agents' time for a hook.
const TIMEOUT: Duration = Duration::from_secs(10);

/// A folder with more files than this is not checked for being restorable.
const MAX_RESTORABLE: usize = 5000;

/// Slow facts about working trees. The defaults know of no repository.
pub(crate) trait Git {
    /// Whether [`Git::stamp`] works. If not, known writes count as changes.
    fn watches_trees(&self) -> bool {
        false
    }

    /// The content of some files of the tree at `root`.
    fn stamp(&self, _root: &Utf8Path, _files: &Files) -> Result<Stamp, String> {
        Ok(Stamp::default())
    }

    /// Those files that differ from what they were at `since`, with the time of their change.
    fn changed(&self, _root: &Utf8Path, _files: &Files, _since: Stamp) -> Vec<(String, u64)> {
        Vec::new()
    }

    /// Whether any of those files is at or below `path`, which is relative to the tree.
    fn holds(&self, _root: &Utf8Path, _files: &Files, _path: &Utf8Path) -> bool {
        true
    }

    fn ignores(&self, _root: &Utf8Path, _path: &Utf8Path) -> bool {
        false
    }

    /// Whether everything at `path` is committed as it is.
    fn can_restore(&self, _path: &Utf8Path) -> bool {
        false
    }
}

pub(crate) struct NoGit;

impl Git for NoGit {}

/// The top of the working tree that holds `path`.
pub(crate) fn worktree<'a>(path: &'a Utf8Path, host: &dyn Host) -> Option<&'a Utf8Path> {
    path.ancestors().find(|folder| host.exists(&folder.join(".git")))
}

/// The real repositories. Each fact is gathered once.
#[derive(Default)]
pub(crate) struct Repositories {
    /// Where fingerprints are kept. Without it, trees are not watched.
    cache: Option<Utf8PathBuf>,
    trees: RefCell<HashMap<Utf8PathBuf, Result<Rc<Fingerprint>, String>>>,
    answers: RefCell<HashMap<(&'static str, Utf8PathBuf), bool>>,
    hurried: Cell<bool>,
    missed: Cell<bool>,
}

impl Repositories {
    pub fn watching(cache: Utf8PathBuf) -> Self {
        Self { cache: Some(cache), ..Self::default() }
    }

    /// Runs `work` on the facts already gathered, as while a lock is held. `None` means that it
    /// asked for another one, so its result is void.
    pub fn without_waiting<T>(&self, work: impl FnOnce() -> T) -> Option<T> {
        self.hurried.set(true);
        let result = work();
        self.hurried.set(false);
        (!self.missed.take()).then_some(result)
    }

    fn may_gather(&self) -> bool {
        self.missed.set(self.missed.get() || self.hurried.get());
        !self.hurried.get()
    }

    fn tree(&self, root: &Utf8Path) -> Result<Rc<Fingerprint>, String> {
        if let Some(known) = self.trees.borrow().get(root) {
            return known.clone();
        }
        let cache = self.cache.as_deref().filter(|_| self.may_gather()).ok_or_else(String::new)?;
        let tree = Fingerprint::take(root, cache).map(Rc::new);
        self.trees.borrow_mut().insert(root.to_owned(), tree.clone());
        tree
    }

    fn answer(&self, question: &'static str, path: &Utf8Path, ask: impl FnOnce() -> bool) -> bool {
        let key = (question, path.to_owned());
        let known = self.answers.borrow().get(&key).copied();
        known.unwrap_or_else(|| {
            self.may_gather() && *self.answers.borrow_mut().entry(key).or_insert_with(ask)
        })
    }
}

impl Git for Repositories {
    fn watches_trees(&self) -> bool {
        self.cache.is_some()
    }

    fn stamp(&self, root: &Utf8Path, files: &Files) -> Result<Stamp, String> {
        self.tree(root).map(|tree| tree.stamp(files))
    }

    fn changed(&self, root: &Utf8Path, files: &Files, since: Stamp) -> Vec<(String, u64)> {
        self.tree(root).map(|tree| tree.changed(files, since)).unwrap_or_default()
    }

    fn holds(&self, root: &Utf8Path, files: &Files, path: &Utf8Path) -> bool {
        self.tree(root).map_or(true, |tree| tree.holds(files, path))
    }

    fn ignores(&self, root: &Utf8Path, path: &Utf8Path) -> bool {
        // With a slash, a folder that does not exist yet fits a pattern like `build/`.
        let ask =
            || run(root, &["check-ignore", "--", path.as_str(), &format!("{path}/")], &[]).is_ok();
        self.answer("ignored", path, ask)
    }

    fn can_restore(&self, path: &Utf8Path) -> bool {
        let root = worktree(path, &System).filter(|root| *root != path);
        root.is_some_and(|root| {
            self.answer("restorable", path, || is_committed(root, path).is_some())
        })
    }
}

fn is_committed(root: &Utf8Path, path: &Utf8Path) -> Option<()> {
    let inside = format!(":(literal){}", path.strip_prefix(root).ok()?);
    let listed = |args: &[&str]| String::from_utf8(run(root, args, &[]).ok()?).ok();
    let untracked = listed(&["ls-files", "-z", "--others", "--", &inside])?;
    if untracked
        .split_terminator('\0')
        .any(|name| !name.ends_with(".pyc") && !name.ends_with(".DS_Store"))
    {
        return None;
    }
    let committed = listed(&["ls-tree", "-r", "-z", "HEAD", "--", &inside])?;
    let staged = listed(&["ls-files", "-z", "--", &inside])?;
    let mut blobs = BTreeSet::new();
    for entry in committed.split_terminator('\0') {
        let (about, name) = entry.split_once('\t').filter(|(about, _)| about.contains(" blob "))?;
        blobs.insert((name, about.rsplit(' ').next()?));
    }
    let on_disk =
        |name: &&str| root.join(name).symlink_metadata().is_ok_and(|meta| !meta.is_symlink());
    let names: Vec<&str> = staged.split_terminator('\0').filter(on_disk).collect();
    if blobs.is_empty() || names.len() > MAX_RESTORABLE {
        return None;
    }
    let hashed =
        run(root, &["hash-object", "--no-filters", "--stdin-paths"], names.join("\n").as_bytes());
    let hashed = String::from_utf8(hashed.ok()?).ok()?;
    let same = names.iter().copied().zip(hashed.lines()).filter(|pair| blobs.contains(pair));
    (same.count() == names.len()).then_some(())
}

fn run(root: &Utf8Path, args: &[&str], input: &[u8]) -> Result<Vec<u8>, String> {
    let mut git = Command::new("git");
    git.args(["-c", "core.fsmonitor=false", "-c", "safe.directory=*", "-C", root.as_str()])
        .args(args);
    for inherited in ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"] {
        git.env_remove(inherited);
    }
    git.env("GIT_OPTIONAL_LOCKS", "0").env("GIT_NO_LAZY_FETCH", "1");
    git.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = git.spawn().map_err(|error| format!("git cannot be started: {error}"))?;
    if let Some(mut stdin) = child.stdin.take().filter(|_| !input.is_empty()) {
        let input = input.to_owned();
        std::thread::spawn(move || stdin.write_all(&input));
    }
    let (done, output) = std::sync::mpsc::channel();
    std::thread::spawn(move || done.send(child.wait_with_output()));
    match output.recv_timeout(TIMEOUT) {
        Ok(Ok(output)) if output.status.success() => Ok(output.stdout),
        Ok(Ok(output)) => {
            Err(format!("git failed: {}", String::from_utf8_lossy(&output.stderr).trim()))
        }
        Ok(Err(error)) => Err(format!("git failed: {error}")),
        Err(_) => Err(format!("git did not answer in {} seconds", TIMEOUT.as_secs())),
    }
}
