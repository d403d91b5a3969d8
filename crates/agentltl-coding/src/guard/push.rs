//! A push, for a rule that compares working trees: what is pushed must be what was tested.
//!
//! The working tree only stands for a push of what is checked out, with all the agent's work
//! committed. So the label of a push gets the stamp of what it really sends, or goes altogether if
//! it sends none of the rule's files.

use agentltl_core::{Label, Stamp};
use camino::Utf8Path;
use cli_to_tools::{Call, Child, Line, TreeChange};

use super::Guard;
use super::record::{CallLabel, Labelling};
use super::reply::some_of;
use super::working_tree::WorkingTree;
use crate::calls::pushes::{PUSH, files_sent_inline};
use crate::facts::{Cause, Detail, FileFilter, FileState, PushedRef};
use crate::matching::change::{COMMIT, Outlook};
use crate::rules::{Rule, role};

/// A push of more refs than this is not looked into.
const MAX_REFS: usize = 32;

/// One push on a line, as one rule sees it.
struct Push<'a> {
    guard: &'a Guard<'a>,
    rule: &'a Rule,
    filter: &'a FileFilter,
    root: &'a Utf8Path,
    call: &'a Call,
    earlier: &'a [Call],
}

impl Guard<'_> {
    /// Notes what the stamps of the pushes on a line will need.
    pub(super) fn ask_for_push_stamps(&self, rule: &Rule, line: &Line, labelling: &Labelling) {
        for push in labelling.labels.iter().filter_map(|own| Push::of(self, rule, line, own)) {
            push.refs().iter().for_each(|pushed| drop(self.situation.facts.differences(pushed)));
            drop(push.uncommitted());
        }
    }

    /// Notes what tells whether the pushes on a line send any of a rule's files.
    pub(super) fn ask_what_is_sent(&self, rule: &Rule, line: &Line, labelling: &Labelling) {
        let pushes = labelling.labels.iter().filter_map(|own| Push::of(self, rule, line, own));
        for push in pushes.filter(Push::is_known_by_its_refs) {
            push.refs().iter().for_each(|pushed| drop(self.situation.facts.outgoing(pushed)));
            drop(push.uncommitted());
        }
    }

    /// The labels must have the stamp of the working tree.
    pub(super) fn account_for_pushes(&self, rule: &Rule, line: &Line, labelling: &mut Labelling) {
        let changes =
            labelling.labels.iter().filter(|own| own.is(role::UNLESS) && !own.awaits_end());
        let first_change = changes.map(|own| own.call).min();
        labelling.labels.retain_mut(|own| {
            let Some(push) = Push::of(self, rule, line, own) else { return true };
            if first_change.is_none_or(|change| change > own.call) && push.sends_nothing_watched() {
                return false;
            }
            if let Err(cause) = push.stamp(&mut own.label) {
                push.mismatch(&mut own.label, format!("what is pushed cannot be told ({cause})"));
            }
            true
        });
    }
}

impl<'a> Push<'a> {
    fn of(guard: &'a Guard, rule: &'a Rule, line: &'a Line, label: &CallLabel) -> Option<Self> {
        let (earlier, call) = (&line.calls[..label.call], &line.calls[label.call]);
        let filter = rule.kind.files().filter(|_| label.is(role::TRIGGER) && call.tool == PUSH)?;
        let tree = WorkingTree::of(call.cwd.as_deref()?, guard.situation);
        (tree.is_watched && !call.remote).then_some(Self {
            guard,
            rule,
            filter,
            root: tree.root,
            call,
            earlier,
        })
    }

    /// The refs that it names. Without any, or with one that is not known, it is what is checked out.
    fn refs(&self) -> Vec<PushedRef> {
        let remote = self.call.values("remote").first().map_or("origin", |remote| &remote.text);
        let switched_to = self.call.branch.as_ref().map(|branch| branch.text.as_str());
        let named = |refspec: &cli_to_tools::Value| {
            let text = refspec.text.trim_start_matches('+');
            let (source, destination) = text.split_once(':').unwrap_or((text, text));
            let branch = match (destination, self.call.values("branches")) {
                ("HEAD" | "@", [only]) => &only.text,
                _ => destination.trim_start_matches("refs/heads/"),
            };
            let source =
                if refspec.is_known() && Some(source) != switched_to { source } else { "HEAD" };
            let tracking = Some(format!("refs/remotes/{remote}/{branch}"));
            (!source.is_empty()).then(|| PushedRef {
                root: self.root.into(),
                source: source.into(),
                tracking,
            })
        };
        match self.call.values("refspecs") {
            refspecs @ [_, ..] if refspecs.len() <= MAX_REFS => {
                refspecs.iter().filter_map(named).collect()
            }
            _ => vec![PushedRef { root: self.root.into(), source: "HEAD".into(), tracking: None }],
        }
    }

    fn sends_nothing_watched(&self) -> bool {
        let is_watched = |path: &str| self.filter.includes(path);
        if let Some(paths) = self.earlier.last().and_then(files_sent_inline) {
            return !paths.is_empty() && !paths.iter().any(|path| is_watched(path));
        }
        let has_none = |pushed: &PushedRef| {
            let touched = self.guard.situation.facts.outgoing(pushed).ok().and_then(Option::as_ref);
            touched.is_some_and(|paths| !paths.iter().any(|path| is_watched(path)))
        };
        let commits_none = |files: Vec<Uncommitted>| {
            !files.iter().any(|file| is_watched(&file.path) && file.on_line != Committed::Not)
        };
        self.is_known_by_its_refs()
            && self.refs().iter().all(has_none)
            && self.uncommitted().is_ok_and(commits_none)
    }

    /// Whether git can say, before the line runs, which commits it will send.
    fn is_known_by_its_refs(&self) -> bool {
        self.sends_only_its_refs() && self.earlier.iter().all(keeps_history_plain)
    }

    /// Another program's push, such as `jj git push`, has its own idea of what to send.
    fn sends_only_its_refs(&self) -> bool {
        let refspecs = self.call.values("refspecs");
        !self.call.stand_in
            && ["all", "mirror", "tags"].iter().all(|flag| self.call.arg(flag).is_none())
            && refspecs.len() <= MAX_REFS
            && refspecs.iter().all(|refspec| refspec.is_known() && !refspec.text.contains('*'))
    }

    /// Git is spared unless the line commits, or the agent may have left something out.
    fn uncommitted(&self) -> Result<Vec<Uncommitted>, Cause> {
        let commits = self.earlier.iter().any(|call| call.tool == COMMIT);
        if !commits && !self.guard.memory.history(self.rule.scope).has_writes(self.rule) {
            return Ok(Vec::new());
        }
        let before = self.guard.situation.facts.change(self.root, Detail::Names)?;
        let mut outlook = Outlook::of(self.root, Detail::Names, self.guard.situation)?;
        self.earlier.iter().for_each(|call| outlook.play_git(call));
        let uncommitted = |(path, file): (String, FileState)| {
            let old = before
                .files
                .get(&path)
                .filter(|old| old.now != old.head || old.staged != old.head)?;
            let on_line = match file.head {
                head if head == old.head => Committed::Not,
                head if head == old.now => Committed::Wholly,
                _ => Committed::Partly,
            };
            Some(Uncommitted { path, on_line })
        };
        Ok(outlook.state.files.into_iter().filter_map(uncommitted).collect())
    }

    /// Turns the stamp of the working tree into that of what is pushed.
    fn stamp(&self, label: &mut Label) -> Result<(), Cause> {
        // Without a stamp there has been no run, and the rule objects anyway.
        let (Ok(tree), true) =
            (self.guard.situation.facts.tree(self.root), label.stamp != Stamp::default())
        else {
            return Ok(());
        };
        let (mut digests, mut others) = (Vec::new(), Vec::new());
        for pushed in self.refs() {
            let Some(differences) = self.guard.situation.facts.differences(&pushed)? else {
                digests.push(label.stamp.digest);
                continue;
            };
            digests.push(tree.digest_with(self.filter, differences));
            others.extend((digests.last() != Some(&label.stamp.digest)).then_some(pushed.source));
        }
        digests.dedup();
        let left_out = if others.is_empty() { self.left_out()? } else { Vec::new() };
        let other_files =
            || format!("{} holds other files", self.guard.situation.masker.mask(&some_of(&others)));
        match digests[..] {
            _ if !left_out.is_empty() => {
                let names = some_of(&left_out);
                self.mismatch(label, format!("the push leaves out your changes to {names}, so commit them, or set them aside and test again"));
            }
            [digest] if !others.is_empty() => {
                (label.stamp.digest, label.note) = (digest, other_files())
            }
            [_, _, ..] => self.mismatch(label, other_files()),
            _ => {}
        }
        Ok(())
    }

    /// Makes the label equal no run.
    fn mismatch(&self, label: &mut Label, why: String) {
        (label.stamp.digest, label.note) = (self.guard.now, why);
    }

    /// The files that the agent has written, and that no commit will hold as they are.
    fn left_out(&self) -> Result<Vec<String>, Cause> {
        let (history, masker) =
            (self.guard.memory.history(self.rule.scope), self.guard.situation.masker);
        let is_left_out = |file: &&Uncommitted| {
            self.filter.includes(&file.path)
                && history
                    .has_written(self.rule, &masker.mask(self.root.child(&file.path).as_str()))
                && file.on_line != Committed::Wholly
        };
        Ok(self
            .uncommitted()?
            .iter()
            .filter(is_left_out)
            .map(|file| masker.mask(&file.path).into())
            .collect())
    }
}

/// A file that is not as the last commit has it.
struct Uncommitted {
    path: String,
    /// How much of it the earlier calls of the line commit.
    on_line: Committed,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Committed {
    Not,
    Partly,
    Wholly,
}

/// Whether the commits after a call are those of now, and what it commits from the working tree.
fn keeps_history_plain(call: &Call) -> bool {
    match call.tree {
        TreeChange::ReadOnly => true,
        TreeChange::Untouched => {
            !call.tool.starts_with("git")
                || ["git_add", "git_commit", "git_fetch", PUSH].contains(&&*call.tool)
        }
        TreeChange::Unknown | TreeChange::Rewrites => false,
    }
}
