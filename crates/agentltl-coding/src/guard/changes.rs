//! Labels the calls that change a working tree, for `since: changes`.
//!
//! A fingerprint tells of changes between lines. Labels tell of those within one line, and of all
//! changes where there is no fingerprint.

use std::cell::OnceCell;

use agentltl_core::Label;
use cli_to_tools::{Access, Call, Child, Effect, GitRoots, Glob, TextPath, TreeChange};

use super::labeller::Labeller;
use super::record::{CallLabel, Phase};
use super::working_tree::WorkingTree;
use crate::calls::pushes::PUSH;
use crate::facts::{Facts, FileFilter};
use crate::rules::{Rule, role};

/// The files of one tree that a rule looks at.
struct WatchedFiles<'a> {
    tree: WorkingTree<'a>,
    filter: &'a FileFilter,
    facts: &'a Facts,
    /// Their paths in order, unless the tree cannot be read.
    paths: OnceCell<Option<Vec<&'a str>>>,
}

impl Labeller<'_> {
    /// Adds to the labels that the rule's own targets have given.
    pub(super) fn label_changes(
        &self,
        rule: &Rule,
        filter: &FileFilter,
        labels: &mut Vec<CallLabel>,
    ) {
        let tree = match labels.last() {
            Some(last) => self.tree_of(&self.line.calls[last.call]),
            None => WorkingTree::of(self.situation.cwd, self.situation),
        };
        if tree.is_watched && labels.is_empty() {
            return;
        }
        let files =
            WatchedFiles { tree, filter, facts: self.situation.facts, paths: OnceCell::new() };
        let runs: Vec<usize> =
            labels.iter().filter(|own| own.is(role::FIRST)).map(|own| own.call).collect();
        for (index, call) in self.line.calls.iter().enumerate() {
            let is_committed =
                || files.may_change(call) && is_committed_and_pushed(&self.line.calls[index + 1..]);
            let foreseen = (runs.binary_search(&index).is_err()
                && is_committed()
                && rule.kind.watches_pushes())
            .then_some(Phase::Foreseen);
            let Some(phase) = foreseen.or_else(|| files.change_by(call, index, &runs)) else {
                continue;
            };
            let label = Label {
                id: role::UNLESS,
                keys: vec![tree.key("")],
                any_key: rule.kind.binds(),
                note: format!(
                    "`{}` changes files, and none has run after it",
                    self.masker.name(call)
                ),
                ..Label::default()
            };
            let phase = if tree.is_watched { phase } else { Phase::Start };
            if !tree.is_watched && rule.is_finally() {
                let owes = Label { id: role::OWES, ..label.clone() };
                labels.push(CallLabel { call: index, phase, label: owes });
            }
            labels.push(CallLabel { call: index, phase, label });
        }
    }

    /// Notes the files that the agent writes or deletes on purpose. Output that it captures is none.
    pub(super) fn label_writes(&self, rule: &Rule, filter: &FileFilter) -> Vec<CallLabel> {
        let is_meant = |effect: &&Effect| {
            let is_edit = effect.access == Access::Write && effect.like.is_some();
            (is_edit || effect.access == Access::Delete)
                && effect.path.is_known()
                && !effect.guessed
        };
        let roots = GitRoots::default();
        let is_watched = |effect: &&Effect| {
            let root = || roots.of(self.situation.host, effect.path.text.as_str().into());
            let path = || TextPath::new(&effect.path.text).relative_to(root()?);
            self.situation.facts.watches_trees() && path().is_some_and(|path| filter.includes(path))
        };
        let label = |(index, call): (usize, &Call)| {
            let written = call.effects.iter().filter(is_meant).filter(is_watched);
            let keys: Vec<String> =
                written.map(|own| self.situation.masker.mask(&own.path.text).into()).collect();
            let label = (!keys.is_empty()).then(|| Label { keys, ..Label::new(role::WROTE) })?;
            Some(CallLabel { call: index, phase: Phase::Start, label })
        };
        let calls = self.line.calls.iter().enumerate();
        calls.filter(|_| rule.kind.watches_pushes()).filter_map(label).collect()
    }
}

/// Whether these calls take whatever is in the working tree into a commit, and then push.
fn is_committed_and_pushed(calls: &[Call]) -> bool {
    let takes_tree = |call: &Call| match call.tool.as_str() {
        "git_add" => true,
        "git_commit" => call.arg("all").or(call.arg("paths")).is_some(),
        _ => false,
    };
    let mut rest = calls.iter().skip_while(|call| !takes_tree(call));
    rest.any(|call| call.tool == "git_commit") && rest.any(|call| call.tool == PUSH)
}

impl WatchedFiles<'_> {
    fn is_here(&self, call: &Call) -> bool {
        let is_inside = |cwd: &camino::Utf8PathBuf| TextPath::new(cwd).is_inside(self.tree.root);
        call.inert.is_none() && !call.remote && call.cwd.as_ref().is_none_or(is_inside)
    }

    /// Whether it is a program of which nothing is known, and no test run.
    fn may_change(&self, call: &Call) -> bool {
        call.tree == TreeChange::Unknown && !call.runs_tests && self.is_here(call)
    }

    /// How sure it is that a call changes them. `runs` are the places of the rule's `first` calls.
    fn change_by(&self, call: &Call, index: usize, runs: &[usize]) -> Option<Phase> {
        // `tee` behind a test run only keeps its output, as a redirection would.
        let follows_run = runs.first().is_some_and(|run| *run < index);
        if call.tool == "tee" && call.arg("piped_from").is_some() && follows_run {
            return None;
        }
        // Each effect is tried, so that git is asked about all of them at once.
        if call.effects.iter().filter(|effect| self.are_changed_by(effect)).count() > 0 {
            return Some(Phase::Foreseen);
        }
        let is_beside_run = !runs.is_empty() && runs.binary_search(&index).is_err();
        match call.tree {
            _ if !self.is_here(call) => None,
            TreeChange::Rewrites => Some(Phase::Foreseen),
            TreeChange::Unknown if self.tree.is_watched && is_beside_run => Some(Phase::Suspected),
            TreeChange::Unknown | TreeChange::ReadOnly | TreeChange::Untouched => None,
        }
    }

    fn are_changed_by(&self, effect: &Effect) -> bool {
        let WorkingTree { root, is_watched } = self.tree;
        if effect.access == Access::Read {
            return false;
        }
        if !effect.path.is_known() {
            let inside = Glob::new(format!("{}/*", Glob::literal(root.as_str()).as_str()));
            return effect.path.shapes.iter().any(|shape| shape.overlaps(&inside));
        }
        let mut names = std::iter::once(&effect.path.text).chain(&effect.path.aliases);
        match names.find_map(|name| TextPath::new(name).relative_to(root)) {
            None => false,
            Some(path) if is_watched && effect.access == Access::Delete => self.lie_in(path),
            Some(path) => {
                !TextPath::new(path).is_inside(".git")
                    && (effect.recursive || self.filter.includes(path))
                    && !(is_watched && self.facts.ignores(root, &root.child(path)))
            }
        }
    }

    /// Whether any of them is at or below a path of the tree.
    fn lie_in(&self, top: &str) -> bool {
        let paths = || Some(self.facts.tree(self.tree.root).ok()?.paths(self.filter));
        let Some(paths) = self.paths.get_or_init(paths) else { return true };
        let folder = if top.is_empty() { String::new() } else { format!("{top}/") };
        let first_below = paths.get(paths.partition_point(|path| *path < folder.as_str()));
        paths.binary_search(&top).is_ok()
            || first_below.is_some_and(|path| path.starts_with(&folder))
    }
}
