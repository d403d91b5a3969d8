//! Labels the calls of a line for one rule.

use agentltl_core::Label;
use camino::Utf8Path;
use cli_to_tools::{Access, Call, Effect, Line, TreeChange};

use super::record::{Phase, Reading};
use super::{Scene, is_envelope};
use crate::git::worktree;
use crate::rules::rule::{Files, Kind, Since, role};
use crate::rules::{Rule, Rules};
use crate::secrets::LineMasker;
use crate::target::{Fit, Found, Subject, Target, file_tool_name, topic};

/// The label that makes a formula's monitor step over a call that fits none of its atoms.
const ANY_CALL: u16 = u16::MAX;

/// The rules that may care about a line.
pub(super) fn candidates<'r>(rules: &'r Rules, line: &Line) -> Vec<&'r Rule> {
    let mut topics = vec![topic::EVERY_CALL];
    for call in &line.calls {
        topics.push(&call.tool);
        topics.extend((call.tool == "Monitor").then_some("Bash"));
        topics.extend(call.runs_tests.then_some(topic::TESTS));
        topics.extend((call.tree == TreeChange::Rewrites).then_some(topic::REWRITES));
        for effect in &call.effects {
            topics.extend(effect.like.map(file_tool_name));
            topics.push(match effect.access {
                Access::Read => topic::READS,
                Access::Write => topic::WRITES,
                Access::Delete => topic::DELETES,
            });
        }
    }
    rules.about(topics)
}

/// The working tree that a folder belongs to.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Tree<'a> {
    pub root: &'a Utf8Path,
    /// It has a fingerprint. Otherwise known writes count as its changes.
    pub watched: bool,
}

impl<'a> Tree<'a> {
    pub fn of(folder: &'a Utf8Path, scene: &Scene<'a>) -> Self {
        match worktree(folder, scene.host) {
            Some(root) => Self { root, watched: scene.git.watches_trees() },
            None => {
                let project = scene.roots.first().filter(|root| folder.starts_with(root));
                Self { root: project.map_or(folder, |root| root), watched: false }
            }
        }
    }

    /// Each tree counts for itself, so it is one more bound value.
    pub fn key(self, values: &str) -> String {
        format!("{}\n{values}", self.root)
    }

    /// The root and the other values in a key.
    pub fn split(key: &str) -> (Option<&Utf8Path>, &str) {
        key.rsplit_once('\n').map_or((None, key), |(root, values)| (Some(root.into()), values))
    }
}

pub(super) struct Reader<'a> {
    pub line: &'a Line,
    pub scene: &'a Scene<'a>,
    pub masker: &'a LineMasker<'a>,
}

impl<'a> Reader<'a> {
    pub fn subject(&self, index: usize) -> Subject<'a> {
        let calls = &self.line.calls;
        Subject { call: &calls[index], earlier: &calls[..index], scene: self.scene, effect: None }
    }

    pub fn read(&self, rule: &Rule) -> Reading {
        let mut labels = Vec::new();
        for index in 0..self.line.calls.len() {
            let mut add = |phase, label| labels.push((index, phase, label));
            self.label_call(rule, &self.subject(index), &mut add);
        }
        if let Some(files) = rule.kind.files() {
            self.label_changes(rule, files, &mut labels);
            labels.sort_by_key(|(index, ..)| *index);
        }
        Reading { rule: rule.signature, labels, flow: None }
    }

    fn label_call(&self, rule: &Rule, subject: &Subject, add: &mut dyn FnMut(Phase, Label)) {
        let call = subject.call;
        if let Kind::Formula { atoms, .. } = &rule.kind {
            if !is_envelope(call) {
                add(Phase::Start, Label::new(ANY_CALL));
                for (atom, id) in atoms.iter().zip(role::FIRST_ATOM..) {
                    self.label(rule, call, id, atom.find(subject))
                        .into_iter()
                        .for_each(|l| add(Phase::Start, l));
                }
            }
            return;
        }
        let mut put = |phase, id, found: Found, words: Option<(&str, &str)>| {
            let Some(mut label) = self.label(rule, call, id, found) else { return };
            if let Some((before, after)) = words {
                label.note = format!("{before}`{}`{after}", self.masker.name(call));
            }
            add(phase, label);
        };
        if let Some(target) = rule.kind.trigger() {
            let [always, succeeded, failed] = by_outcome(target, subject);
            for (phase, found) in [(Phase::Succeeded, succeeded), (Phase::Failed, failed)] {
                put(
                    Phase::Foreseen,
                    role::TRIGGER,
                    Found { fit: found.fit.min(Fit::Maybe), ..found.clone() },
                    None,
                );
                put(phase, role::TRIGGER, found, None);
            }
            put(Phase::Start, role::TRIGGER, always, None);
        }
        if let Some(Since::Calls(target)) = rule.kind.since() {
            let tied =
                rule.kind.targets().flat_map(Target::variables).any(|bound| !bound.is_empty());
            let phases = [Phase::Start, Phase::Succeeded, Phase::Failed];
            for (phase, mut found) in phases.into_iter().zip(by_outcome(target, subject)) {
                if rule.is_finally() {
                    put(phase, role::OWES, found.clone(), None);
                }
                found.any_key |= tied && found.keys.iter().any(String::is_empty);
                put(phase, role::UNLESS, found, Some(("none has run since ", "")));
            }
        }
        // A run in a folder that is not known speaks for no tree.
        let placed = call.cwd.is_some() || call.remote || rule.kind.files().is_none();
        if let Some(target) = rule.kind.first().filter(|_| placed) {
            let [always, succeeded, failed] = by_outcome(target, subject);
            if succeeded.fit == Fit::Yes {
                put(
                    Phase::Failed,
                    role::UNLESS,
                    succeeded.clone(),
                    Some(("", " failed, or its result did not show")),
                );
            }
            put(Phase::Ended, role::FIRST, always, Some(("", " ran")));
            put(Phase::Succeeded, role::FIRST, succeeded, Some(("", " passed")));
            put(Phase::Failed, role::FIRST, failed, Some(("", " failed")));
        }
    }

    fn label(&self, rule: &Rule, call: &Call, id: u16, found: Found) -> Option<Label> {
        let Found { fit, keys, any_key, .. } = found;
        if fit == Fit::No {
            return None;
        }
        let mut keys: Vec<String> = keys.into_iter().map(|key| self.masker.key(key)).collect();
        keys.sort_unstable();
        keys.dedup();
        if rule.kind.files().is_some() {
            let tree = self.tree_of(call);
            keys.iter_mut().for_each(|key| *key = tree.key(key));
        }
        Some(Label { id, sure: fit == Fit::Yes, keys, any_key, ..Label::default() })
    }

    fn tree_of(&self, call: &'a Call) -> Tree<'a> {
        Tree::of(call.cwd.as_deref().unwrap_or(self.scene.cwd), self.scene)
    }

    /// A fingerprint tells of changes between lines. Labels tell of those within one, and of all
    /// where there is no fingerprint.
    fn label_changes(&self, rule: &Rule, files: &Files, labels: &mut Vec<(usize, Phase, Label)>) {
        let last = labels.last().map(|(index, ..)| &self.line.calls[*index]);
        let tree =
            last.map_or_else(|| Tree::of(self.scene.cwd, self.scene), |call| self.tree_of(call));
        if tree.watched && last.is_none() {
            return;
        }
        let tied = rule.kind.targets().flat_map(Target::variables).any(|bound| !bound.is_empty());
        let own: Vec<usize> =
            labels.iter().filter(|(.., l)| l.id == role::FIRST).map(|(i, ..)| *i).collect();
        for (index, call) in self.line.calls.iter().enumerate() {
            // `tee` behind a test run only keeps its output, as a redirection would.
            let keeps_output = call.tool == "tee"
                && call.arg("piped_from").is_some()
                && own.iter().any(|i| *i < index);
            let here =
                || !call.remote && call.cwd.as_ref().is_none_or(|cwd| cwd.starts_with(tree.root));
            let phase = match call.tree {
                _ if keeps_output => continue,
                _ if call.effects.iter().any(|effect| self.changes(effect, tree, files)) => {
                    Phase::Foreseen
                }
                _ if call.inert.is_some() || !here() => continue,
                TreeChange::Rewrites => Phase::Foreseen,
                TreeChange::Unknown if tree.watched && !own.is_empty() && !own.contains(&index) => {
                    Phase::Suspected
                }
                _ => continue,
            };
            let note =
                format!("`{}` changes files, and none has run after it", self.masker.name(call));
            let label = Label {
                id: role::UNLESS,
                keys: vec![tree.key("")],
                any_key: tied,
                note,
                ..Label::default()
            };
            if !tree.watched && rule.is_finally() {
                labels.push((index, Phase::Start, Label { id: role::OWES, ..label.clone() }));
            }
            labels.push((index, if tree.watched { phase } else { Phase::Start }, label));
        }
    }

    fn changes(&self, effect: &Effect, tree: Tree, files: &Files) -> bool {
        if effect.access == Access::Read {
            return false;
        }
        if !effect.path.is_known() {
            let inside = cli_to_tools::Glob::new(format!(
                "{}/*",
                cli_to_tools::Glob::literal(tree.root.as_str()).as_str()
            ));
            return effect.path.shapes.iter().any(|shape| shape.overlaps(&inside));
        }
        let mut names = std::iter::once(&effect.path.text).chain(&effect.path.aliases);
        names.find_map(|name| Utf8Path::new(name).strip_prefix(tree.root).ok()).is_some_and(
            |path| {
                if tree.watched && effect.access == Access::Delete {
                    return self.scene.git.holds(tree.root, files, path);
                }
                !path.starts_with(".git")
                    && (effect.recursive || files.include(path.as_str()))
                    && !(tree.watched && self.scene.git.ignores(tree.root, &tree.root.join(path)))
            },
        )
    }
}

/// What the selectors find that ask for no outcome, for success, and for failure.
fn by_outcome(target: &Target, subject: &Subject) -> [Found; 3] {
    let mut found: [Found; 3] = Default::default();
    for selector in &target.0 {
        found[selector.succeeded.map_or(0, |ok| if ok { 1 } else { 2 })]
            .add(selector.find(subject));
    }
    found
}
