//! What a rule that holds in a part of the project sees of each call.

use std::borrow::Cow;

use camino::{Utf8Path, Utf8PathBuf};
use cli_to_tools::{
    Access, Arg, Call, Child, Effect, Line, Selection, TextPath, ToolKind, Value, ValueKind,
};

use super::working_tree::{WorkingTree, is_linked_worktree};
use crate::calls::places;
use crate::calls::pushes::PUSH;
use crate::matching::{Condition, Fit, Situation, Subject};
use crate::rules::Rule;

/// One rule's part of the project, on this machine.
pub(super) struct Confines<'a> {
    rule: &'a Rule,
    line: &'a Line,
    situation: &'a Situation<'a>,
    /// Its folder in each tree of the project; none if it is a rule for the whole project.
    folders: Vec<Utf8PathBuf>,
    waived: Vec<Utf8PathBuf>,
}

/// What a call is to a rule.
#[derive(Clone, Copy)]
pub(super) struct Standing {
    /// The rule holds for it.
    pub is_judged: bool,
    /// It can be the rule's `first`.
    pub can_satisfy: bool,
    /// It runs in the rule's folder, or changes something there.
    pub works_there: bool,
}

impl Standing {
    pub const FULL: Self = Self { is_judged: true, can_satisfy: true, works_there: true };
}

/// Whether the `when` of a rule as a whole may hold for a call. Its globs start at its folder.
pub(super) fn meets_when(
    rule: &Rule,
    call: &Call,
    earlier: &[Call],
    situation: &Situation,
) -> bool {
    let folders = rule.folder().map(|folder| folder.under(situation.trees));
    let situation =
        Situation { roots: folders.as_deref().unwrap_or(situation.roots), ..*situation };
    Condition::fit_all(&rule.when, &Subject::new(call, earlier, &situation)) > Fit::No
}

fn is_in(path: &Utf8Path, folders: &[Utf8PathBuf]) -> bool {
    folders.iter().any(|folder| TextPath::new(path).is_inside(folder))
}

impl<'a> Confines<'a> {
    pub fn new(rule: &'a Rule, line: &'a Line, situation: &'a Situation<'a>) -> Self {
        let roots = situation.trees;
        let folders = rule.folder().map(|folder| folder.under(roots)).unwrap_or_default();
        let waived = rule.reach.waived_in.iter();
        let waived = waived.flat_map(|path| roots.iter().map(move |root| root.child(path)));
        Self { rule, line, situation, folders, waived: waived.collect() }
    }

    /// The situation in which the rule's globs start at its folder.
    pub fn situation(&self) -> Situation<'_> {
        starting_at(&self.folders, self.situation)
    }

    /// The call as the rule sees it, and what it is to the rule.
    pub fn view(&self, index: usize) -> (Cow<'a, Call>, Standing) {
        let call = &self.line.calls[index];
        if call.kind == ToolKind::ShellLine && index > 0 {
            let commands: Vec<Standing> = (0..index).map(|own| self.standing(own)).collect();
            let any = |has: fn(&Standing) -> bool| commands.iter().any(has);
            let (is_judged, can_satisfy) = (any(|own| own.is_judged), any(|own| own.can_satisfy));
            return (Cow::Borrowed(call), Standing { is_judged, can_satisfy, works_there: false });
        }
        let standing = self.standing(index);
        let is_from_outside = standing.is_judged && !self.runs_inside(call);
        (
            if is_from_outside { Cow::Owned(self.narrowed(call)) } else { Cow::Borrowed(call) },
            standing,
        )
    }

    fn standing(&self, index: usize) -> Standing {
        let call = &self.line.calls[index];
        let runs_inside = self.runs_inside(call);
        let is_reached = runs_inside
            || self.paths(call).iter().any(|path| is_in(path, &self.folders))
            || call.effects.iter().any(|effect| self.sweeps_folder(effect));
        let changes = |effect: &Effect| {
            effect.access != Access::Read && !self.is_elsewhere(&effect.path, call)
        };
        Standing {
            is_judged: (is_reached || self.may_send_folder(call) || self.is_about_its_files(index))
                && !self.is_waived(call),
            can_satisfy: is_reached || self.covers_folder(index),
            works_there: runs_inside || is_reached && call.effects.iter().any(changes),
        }
    }

    /// A call outside the project counts as made where the agent works, or else has started.
    fn cwd(&self, call: &Call) -> Utf8PathBuf {
        let Situation { cwd, roots, trees, host, .. } = *self.situation;
        let places = call.cwd.as_deref().into_iter().chain([cwd]).map(|own| host.resolve(own));
        let start = || roots.last().map_or(cwd, |start| start).to_owned();
        places.into_iter().find(|place| is_in(place, trees)).unwrap_or_else(start)
    }

    fn runs_inside(&self, call: &Call) -> bool {
        self.folders.is_empty() || is_in(&self.cwd(call), &self.folders)
    }

    fn paths(&self, call: &Call) -> Vec<Utf8PathBuf> {
        let cwd = call.cwd.as_deref().unwrap_or(self.situation.cwd);
        places::named_by(call, cwd, self.situation.host)
    }

    fn holds_folder(&self, path: &str) -> bool {
        self.folders.iter().any(|folder| TextPath::new(folder).is_inside(path))
    }

    fn sweeps_folder(&self, effect: &Effect) -> bool {
        effect.recursive && effect.access == Access::Delete && self.holds_folder(&effect.path.text)
    }

    /// A push from anywhere sends the folder's files. Git tells later whether this one has any.
    fn may_send_folder(&self, call: &Call) -> bool {
        let cwd = call.cwd.as_deref().unwrap_or(self.situation.cwd);
        let is_of_project = || {
            let tree = WorkingTree::of(cwd, self.situation);
            tree.is_watched && self.situation.trees.iter().any(|root| root == tree.root)
        };
        call.tool == PUSH
            && self.rule.kind.watches_pushes()
            && self.rule.folder().is_some_and(|folder| folder.repository.is_none())
            && is_of_project()
    }

    /// A rule that asks what has changed in its folder holds wherever the call runs.
    fn is_about_its_files(&self, index: usize) -> bool {
        let (calls, situation) = (&self.line.calls, self.situation());
        self.rule.waits_for_change()
            || self.rule.looks_at_tree()
                && Subject::new(&calls[index], &calls[..index], &situation).commits_files()
    }

    /// Whether a call from outside may do for the folder what one in it would.
    fn covers_folder(&self, index: usize) -> bool {
        let call = &self.line.calls[index];
        if call.kind == ToolKind::Agent {
            return true;
        }
        // Only the innermost call of a test run knows which tests it picks.
        let runs = self.line.calls[index..].iter().filter_map(|own| own.selection.as_ref());
        let runs: Vec<&Selection> = match &call.selection {
            Some(own) => vec![own],
            None => runs.filter(|_| call.runs_tests).collect(),
        };
        self.holds_folder(self.cwd(call).as_str())
            && (runs.is_empty() || runs.into_iter().any(|run| self.tests_folder(run)))
    }

    fn tests_folder(&self, run: &Selection) -> bool {
        let package = self.folders.first().and_then(|folder| folder.file_name());
        let meets = |path: &str| self.holds_folder(path) || is_in(path.into(), &self.folders);
        let names_it = |name: &String| match TextPath::new(name).is_absolute() {
            true => meets(name),
            false => package
                .and_then(|package| name.strip_suffix(package))
                .is_some_and(|start| !start.ends_with(char::is_alphanumeric)),
        };
        meets(run.folder.as_str())
            && (run.names.is_empty() || run.names.iter().any(names_it))
            && !run.excluded.iter().any(|name| self.holds_folder(name))
    }

    /// Whether all that the call does in the project is in a folder where the rule is waived.
    fn is_waived(&self, call: &Call) -> bool {
        // Sending a command's output there must not free the command.
        let acts_there = |effect: &Effect| {
            (effect.like.is_some() || effect.access == Access::Delete)
                && is_in(effect.path.text.as_str().into(), &self.waived)
        };
        let stays =
            |path: &Utf8PathBuf| is_in(path, &self.waived) || !is_in(path, self.situation.trees);
        !self.waived.is_empty()
            && (is_in(&self.cwd(call), &self.waived) || call.effects.iter().any(acts_there))
            && self.paths(call).iter().all(stays)
    }

    /// Whether it is a path in another part of the project.
    fn is_elsewhere(&self, value: &Value, call: &Call) -> bool {
        let cwd = call.cwd.as_deref().unwrap_or(self.situation.cwd);
        let paths = places::of_value(value, cwd, self.situation.host);
        let is_ours =
            |path: &Utf8PathBuf| is_in(path, &self.folders) || self.holds_folder(path.as_str());
        paths.iter().any(|path| is_in(path, self.situation.trees)) && !paths.iter().any(is_ours)
    }

    /// The call without its paths in other parts of the project, where `*.ts` must not fit.
    fn narrowed(&self, call: &Call) -> Call {
        let stays =
            |value: &Value| value.kind == ValueKind::Text || !self.is_elsewhere(value, call);
        let mut narrowed = call.clone();
        narrowed.effects.retain(|effect| stays(&effect.path));
        narrowed.args.retain_mut(|(_, arg)| match arg {
            Arg::One(value) => stays(value),
            Arg::Many(values) => {
                values.retain(stays);
                !values.is_empty()
            }
            Arg::Flag | Arg::Number(_) => true,
        });
        narrowed
    }
}

/// One rule's part of one working tree, for the files that have changed there.
pub(super) struct Part<'a> {
    situation: &'a Situation<'a>,
    root: &'a Utf8Path,
    /// Its folder, unless it is a rule for the whole project.
    folders: Vec<Utf8PathBuf>,
    waived: Vec<Utf8PathBuf>,
}

impl<'a> Part<'a> {
    pub fn of(rule: &Rule, root: &'a Utf8Path, situation: &'a Situation<'a>) -> Self {
        let around = situation.trees.iter().filter(|tree| root.starts_with(tree));
        let is_linked = is_linked_worktree(root, situation);
        let top = around.max().filter(|_| !is_linked).map_or(root, |tree| tree);
        let folders = rule.folder().map(|folder| top.child(&folder.path)).into_iter().collect();
        let waived = rule.reach.waived_in.iter().map(|path| top.child(path)).collect();
        Self { situation, root, folders, waived }
    }

    /// `path` is from the top of the tree.
    pub fn holds(&self, path: &str) -> bool {
        let is_among =
            |folders: &[_]| !folders.is_empty() && is_in(&self.root.child(path), folders);
        (self.folders.is_empty() || is_among(&self.folders)) && !is_among(&self.waived)
    }

    /// The situation in which the rule's globs start at its folder.
    pub fn situation(&self) -> Situation<'_> {
        starting_at(&self.folders, self.situation)
    }
}

fn starting_at<'a>(folders: &'a [Utf8PathBuf], situation: &Situation<'a>) -> Situation<'a> {
    Situation { roots: if folders.is_empty() { situation.roots } else { folders }, ..*situation }
}
