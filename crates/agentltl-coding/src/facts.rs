//! What git has said, as plain data.
//!
//! Running git takes longer than the rest of a hook, and may take any time at all. So nothing here
//! waits: a question that has no answer yet is noted, and answered with "unknown". The caller then
//! has all the noted questions answered together, outside any lock, before anything is judged.

mod file_filter;
mod fingerprint;
mod push;

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use camino::{Utf8Path, Utf8PathBuf};

pub use file_filter::FileFilter;
pub(crate) use fingerprint::{Change, FileDigests, Fingerprint};
pub(crate) use push::{Differences, Outgoing, PushedRef, Uncommitted};

/// Why a question has no answer, as a clause.
pub(crate) type Cause = Rc<str>;

/// What may be asked of git at all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum GitUse {
    /// Nothing, so nothing can be restored.
    #[default]
    None,
    /// What it could restore.
    Restoring,
    /// That, and what working trees hold.
    Watching,
}

#[derive(Debug, Default)]
pub(crate) struct Questions {
    /// The roots of the working trees whose fingerprints are wanted.
    pub trees: BTreeSet<Utf8PathBuf>,
    /// For each root, the paths that may be ignored there.
    pub ignored: BTreeMap<Utf8PathBuf, BTreeSet<Utf8PathBuf>>,
    /// Paths as text, since there may be thousands, and text compares far faster.
    pub restorable: BTreeSet<String>,
    pub outgoing: BTreeSet<PushedRef>,
    pub differences: BTreeSet<PushedRef>,
    /// The roots of the working trees whose uncommitted files are wanted.
    pub uncommitted: BTreeSet<Utf8PathBuf>,
}

#[derive(Default)]
pub(crate) struct Answers {
    pub trees: BTreeMap<Utf8PathBuf, Result<Fingerprint, Cause>>,
    /// For each root, those of its paths that are ignored.
    pub ignored: BTreeMap<Utf8PathBuf, BTreeSet<Utf8PathBuf>>,
    pub restorable: BTreeMap<String, Result<bool, Cause>>,
    pub outgoing: BTreeMap<PushedRef, Result<Outgoing, Cause>>,
    pub differences: BTreeMap<PushedRef, Result<Differences, Cause>>,
    pub uncommitted: BTreeMap<Utf8PathBuf, Result<Vec<Uncommitted>, Cause>>,
}

#[derive(Default)]
pub(crate) struct Facts {
    git: GitUse,
    answers: Answers,
    open: RefCell<Questions>,
    /// Why the latest question went unanswered, until somebody takes note of it.
    gap: Cell<Option<Cause>>,
}

impl Questions {
    pub fn is_empty(&self) -> bool {
        let Self { trees, ignored, restorable, outgoing, differences, uncommitted } = self;
        let of_pushes = outgoing.len() + differences.len() + uncommitted.len();
        trees.len() + ignored.len() + restorable.len() + of_pushes == 0
    }
}

impl Facts {
    pub fn new(git: GitUse) -> Self {
        Self { git, ..Self::default() }
    }

    /// Whether working trees have fingerprints. If not, known writes count as their changes.
    pub fn watches_trees(&self) -> bool {
        self.git == GitUse::Watching
    }

    pub fn take_questions(&mut self) -> Questions {
        self.open.take()
    }

    pub fn learn(&mut self, answers: Answers) {
        let Answers { trees, ignored, restorable, outgoing, differences, uncommitted } = answers;
        self.answers.trees.extend(trees);
        self.answers.ignored.extend(ignored);
        self.answers.restorable.extend(restorable);
        self.answers.outgoing.extend(outgoing);
        self.answers.differences.extend(differences);
        self.answers.uncommitted.extend(uncommitted);
    }

    /// What `work` gives, and why a fact that it asked for is missing, if one is.
    pub fn watch<T>(&self, work: impl FnOnce() -> T) -> (T, Option<Cause>) {
        self.gap.take();
        (work(), self.gap.take())
    }

    pub fn tree(&self, root: &Utf8Path) -> Result<&Fingerprint, Cause> {
        self.look_up(self.answers.trees.get(root), |open| open.trees.insert(root.into()))
    }

    pub fn outgoing(&self, pushed: &PushedRef) -> Result<&Outgoing, Cause> {
        self.look_up(self.answers.outgoing.get(pushed), |open| open.outgoing.insert(pushed.clone()))
    }

    pub fn differences(&self, pushed: &PushedRef) -> Result<&Differences, Cause> {
        if pushed.source == "HEAD" {
            return Ok(&None);
        }
        let answer = self.answers.differences.get(pushed);
        self.look_up(answer, |open| open.differences.insert(pushed.clone()))
    }

    pub fn uncommitted(&self, root: &Utf8Path) -> Result<&[Uncommitted], Cause> {
        let answer = self.answers.uncommitted.get(root);
        self.look_up(answer, |open| open.uncommitted.insert(root.into())).map(Vec::as_slice)
    }

    /// Without an answer the path is not ignored, so a write to it counts as a change.
    pub fn ignores(&self, root: &Utf8Path, path: &Utf8Path) -> bool {
        let ignored = self.answers.ignored.get(root);
        if ignored.is_none() {
            self.note(|open| open.ignored.entry(root.into()).or_default().insert(path.into()));
        }
        ignored.is_some_and(|ignored| ignored.contains(path))
    }

    /// Whether everything at `path` is committed as it is.
    pub fn can_restore(&self, path: &Utf8Path) -> Result<bool, Cause> {
        if self.git == GitUse::None {
            return Ok(false);
        }
        let answer = self.answers.restorable.get(path.as_str());
        self.look_up(answer, |open| open.restorable.insert(path.as_str().into())).copied()
    }

    fn look_up<'a, T>(
        &self,
        answer: Option<&'a Result<T, Cause>>,
        question: impl FnOnce(&mut Questions) -> bool,
    ) -> Result<&'a T, Cause> {
        answer.ok_or_else(|| self.note(question))?.as_ref().map_err(|cause| self.lack(cause))
    }

    fn note(&self, question: impl FnOnce(&mut Questions) -> bool) -> Cause {
        question(&mut self.open.borrow_mut());
        self.lack(&"git was not asked in time".into())
    }

    fn lack(&self, cause: &Cause) -> Cause {
        self.gap.set(Some(Rc::clone(cause)));
        Rc::clone(cause)
    }
}
