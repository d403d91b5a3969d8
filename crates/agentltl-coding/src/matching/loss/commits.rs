//! The commits and stashes that a git command lets go of.
//!
//! The reflog keeps a commit for a while, but a deleted branch takes its own along, and few people
//! know how to look. So a commit on no ref counts as lost.

use camino::Utf8Path;
use cli_to_tools::{Call, Child, Value};

use super::discards::is_stash_push;
use super::toll::{Doubt, Kind, Loss};
use super::transfers::content_id;
use super::worth::is_temporary;
use crate::facts::{Release, Released};
use crate::matching::change::COMMIT;
use crate::matching::subject::Subject;

const HEAD: &str = "HEAD";

pub(super) fn released_by(subject: &Subject, root: &Utf8Path) -> Result<Vec<Loss>, Doubt> {
    let call = subject.call;
    let has = |flag| call.arg(flag).is_some();
    let line = Line { subject, root };
    match call.tool.as_str() {
        _ if is_temporary(root, subject.situation) => Ok(Vec::new()),
        "git_reset" if has("hard") => line.reset(call.values("targets")),
        "git_branch" if has("remotes") => Ok(Vec::new()),
        "git_branch" if has("force_delete") => line.branches(call.values("branches"), &[]),
        "git_branch" if has("force") && !has("move") => {
            let (moved, start) = call.values("branches").split_at_checked(1).unwrap_or_default();
            line.branches(moved, start)
        }
        "git_checkout" => line.branches(call.values("reset_branch"), call.values("targets")),
        "git_switch" => line.branches(call.values("force_create"), call.values("branch")),
        "git_stash_drop" => line.stash_entry(call.values("stash")),
        "git_stash_clear" => line.stash(None),
        "git_worktree" if has("force") && !call.values("path").iter().all(Value::is_known) => {
            Err(Doubt::RunTime)
        }
        _ => Ok(Vec::new()),
    }
}

struct Line<'l, 'a> {
    subject: &'l Subject<'a>,
    root: &'l Utf8Path,
}

impl Line<'_, '_> {
    fn reset(&self, targets: &[Value]) -> Result<Vec<Loss>, Doubt> {
        let mut kept = revisions(targets)?;
        if kept.iter().all(|target| target == HEAD || target == "@") {
            return Ok(Vec::new());
        }
        // What came after the last commit on the line has given it another name.
        let mut since_commit = self.earlier().rev().take_while(|call| call.tool != COMMIT);
        if since_commit.any(names_head) {
            return Ok(Vec::new());
        }
        if self.earlier().any(|call| call.tool == COMMIT) {
            return Err(Doubt::Missing("the line itself commits before it".into()));
        }
        kept.extend(self.kept_earlier());
        let current = self.subject.situation.place(self.root).branch();
        match &self.subject.call.branch {
            Some(switched) => self.commits(revisions(std::slice::from_ref(switched))?, None, kept),
            None => self.commits(Vec::from_iter(current), Some(HEAD), kept),
        }
    }

    /// The branches are deleted, or set to `start`.
    fn branches(&self, names: &[Value], start: &[Value]) -> Result<Vec<Loss>, Doubt> {
        let names = revisions(names)?;
        if names.is_empty() {
            return Ok(Vec::new());
        }
        let mut kept = revisions(start)?;
        let stays_on_head =
            self.subject.call.tool != "git_branch" || self.subject.call.branch.is_none();
        kept.extend((kept.is_empty() && stays_on_head).then(|| HEAD.to_owned()));
        kept.extend(self.kept_earlier());
        self.commits(names, None, kept)
    }

    fn commits(
        &self,
        mut dropped: Vec<String>,
        tip: Option<&str>,
        kept: Vec<String>,
    ) -> Result<Vec<Loss>, Doubt> {
        let tips = match tip {
            Some(tip) => vec![tip.to_owned()],
            None => dropped.iter().map(|name| format!("refs/heads/{name}")).collect(),
        };
        let deleted = self.earlier().filter(|call| call.arg("force_delete").is_some());
        dropped
            .extend(deleted.flat_map(|call| call.values("branches")).map(|own| own.text.clone()));
        let release =
            Release { root: self.root.into(), what: Released::Commits { tips, dropped, kept } };
        Ok(Loss::all(Kind::Commit, &self.subject.situation.facts.orphans(&release)?.subjects))
    }

    fn stash_entry(&self, named: &[Value]) -> Result<Vec<Loss>, Doubt> {
        let entry = revisions(named)?.pop().unwrap_or_else(|| "0".into());
        let number = entry.trim_start_matches("stash@{").trim_end_matches('}').parse::<usize>();
        let Ok(mut number) = number else { return self.stash(Some(entry)) };
        // Back through the line, to the place that the entry has now.
        for call in self.earlier().rev() {
            match call.tool.as_str() {
                "git_stash_apply" if stash_number(call) == number => return Ok(Vec::new()),
                "git_stash_drop" | "git_stash_pop" if stash_number(call) <= number => number += 1,
                _ if is_stash_push(call) && number == 0 => return Ok(Vec::new()),
                _ if is_stash_push(call) => number -= 1,
                _ => {}
            }
        }
        self.stash(Some(format!("stash@{{{number}}}")))
    }

    /// An entry that has been applied is in the files, and may go.
    fn stash(&self, entry: Option<String>) -> Result<Vec<Loss>, Doubt> {
        let situation = self.subject.situation;
        let orphans = situation
            .facts
            .orphans(&Release { root: self.root.into(), what: Released::Stash(entry) })?;
        let is_applied = |(path, blob): &(String, String)| {
            let file = self.root.child(path);
            match content_id(&file, situation) {
                _ if blob.starts_with('-') => Ok(true),
                Some(content) => situation.facts.blob(self.root, blob).map(|own| own == content),
                None => Ok(false),
            }
        };
        // All are asked before any answer is needed, so that git runs once.
        let applied = Vec::from_iter(orphans.files.iter().map(is_applied));
        let applied = applied.into_iter().collect::<Result<Vec<bool>, _>>()?;
        Ok(if applied.contains(&false) {
            Loss::all(Kind::Stash, &orphans.subjects)
        } else {
            Vec::new()
        })
    }

    /// The revisions that the line has merged, pushed or given another name.
    fn kept_earlier(&self) -> Vec<String> {
        let kept = self.earlier().flat_map(|call| match call.tool.as_str() {
            "git_merge" => call.values("branches"),
            "git_push" if call.arg("delete").is_none() => call.values("refspecs"),
            "git_branch" if creates(call) => call.values("branches").get(1..).unwrap_or_default(),
            "git_tag" if creates(call) => call.values("names").get(1..).unwrap_or_default(),
            _ => &[],
        });
        let source = |own: &Value| {
            revisions(std::slice::from_ref(own)).ok()?.pop()?.split(':').next().map(str::to_owned)
        };
        kept.filter_map(source).filter(|name| !name.is_empty()).collect()
    }

    fn earlier(&self) -> impl DoubleEndedIterator<Item = &Call> {
        let is_here =
            |call: &&Call| call.cwd.as_ref().is_some_and(|cwd| cwd.starts_with(self.root));
        self.subject
            .earlier
            .iter()
            .filter(|call| call.inert.is_none() && !call.remote)
            .filter(is_here)
    }
}

/// Whether the call leaves another ref at the commit that is checked out.
fn names_head(call: &Call) -> bool {
    let is_at_head = |words: &[Value]| match words {
        [_] => true,
        [_, start] => start.text == HEAD,
        _ => false,
    };
    match call.tool.as_str() {
        "git_branch" => creates(call) && is_at_head(call.values("branches")),
        "git_tag" => creates(call) && is_at_head(call.values("names")),
        "git_checkout" | "git_switch" => call.arg("new_branch").or(call.arg("create")).is_some(),
        _ => false,
    }
}

fn creates(call: &Call) -> bool {
    ["delete", "force_delete", "move", "list"].iter().all(|flag| call.arg(flag).is_none())
}

fn stash_number(call: &Call) -> usize {
    let digits =
        |own: &Value| own.text.trim_matches(|letter: char| !letter.is_ascii_digit()).parse().ok();
    call.values("stash").first().and_then(digits).unwrap_or(0)
}

/// The words as git may be given them: known, and none like an option.
fn revisions(words: &[Value]) -> Result<Vec<String>, Doubt> {
    let revision = |word: &Value| {
        let is_plain = word.is_known() && !word.text.starts_with(['-', '^']);
        is_plain.then(|| word.text.clone()).ok_or(Doubt::RunTime)
    };
    words.iter().map(revision).collect()
}
