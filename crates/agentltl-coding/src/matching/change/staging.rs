//! Plays the git commands that decide what a commit holds.

use camino::Utf8Path;
use cli_to_tools::{Call, Child, Glob, TextPath, Value};

use super::outlook::Outlook;
use crate::calls::pushes::PUSH;
use crate::facts::{FileState, Version};
use crate::matching::Situation;

/// The tool name of a commit.
pub(crate) const COMMIT: &str = "git_commit";

/// The files that a git command names. With none named, it is about all.
#[derive(Default)]
pub(crate) struct Pathspecs {
    /// As absolute paths.
    included: Vec<Value>,
    excluded: Vec<Value>,
}

impl Outlook<'_> {
    pub fn play_git(&mut self, call: &Call) {
        if call.inert.is_some() || !self.is_here(call) {
            return;
        }
        let has = |flag| call.arg(flag).is_some();
        let from_head = |name| call.values(name).iter().all(|commit| commit.text == "HEAD");
        match call.tool.as_str() {
            "git_add" | "git_stage"
                if has("paths") || has("all") || has("update") || has("patch") =>
            {
                let specs = self.pathspecs(call, "paths");
                let only_tracked = has("update") || has("patch");
                self.assume_changed(&specs, has("force"));
                self.for_each(&specs, |file| {
                    _ = (!only_tracked || !file.is_untracked).then(|| stage(file))
                });
            }
            "git_rm" if has("cached") => self.untrack(&self.pathspecs(call, "paths")),
            "git_rm" | "git_mv" => self.for_each(&self.pathspecs(call, "paths"), stage),
            "git_reset" if !has("soft") => {
                let mut specs = self.pathspecs(call, "paths");
                specs.included.extend(self.pathspecs(call, "targets").included);
                specs.included.retain(|spec| TextPath::new(&spec.text).file_name() != "HEAD");
                self.for_each(&specs, |file| restore(file, true, has("hard")));
            }
            "git_restore" if from_head("source") => {
                let is_reset = has("staged") || has("source");
                self.for_each(&self.pathspecs(call, "paths"), |file| {
                    restore(file, is_reset, has("worktree"))
                });
            }
            "git_checkout" if has("paths") && from_head("targets") => {
                self.for_each(&self.pathspecs(call, "paths"), |file| {
                    restore(file, has("targets"), true)
                });
            }
            COMMIT => self.commit(call),
            PUSH => {
                let commits = self.state.files.values_mut().flat_map(|file| &mut file.commits);
                commits.for_each(|revision| revision.is_pushed = true);
            }
            _ => {}
        }
    }

    fn commit(&mut self, call: &Call) {
        let mut specs = self.pathspecs(call, "paths");
        self.assume_changed(&specs, false);
        if call.arg("paths").or(call.arg("all")).is_some() {
            self.for_each(&specs, |file| _ = (!file.is_untracked).then(|| stage(file)));
        }
        // Named files are committed alone, unless what is staged is included.
        let includes = |word: &Value| ["-i", "--include"].contains(&&*word.text);
        if call.arg("include").is_some() || call.values("extra_args").iter().any(includes) {
            specs = Pathspecs::default();
        }
        for (path, file) in &mut self.state.files {
            if !specs.fit(self.root.child(path).as_str()) {
                continue;
            }
            let revision = file.revision(&file.staged);
            (file.head, file.merging) = (file.staged.clone(), None);
            if !revision.is_empty() {
                file.commits.push(revision);
                self.committed.push(path.clone());
            }
        }
    }

    /// A file that is named has changed, if that cannot be seen: git ignores it, or the line has run
    /// a program that may have written it.
    fn assume_changed(&mut self, specs: &Pathspecs, is_forced: bool) {
        for whole in specs.files(self) {
            let Some(path) =
                self.relative(&whole).filter(|path| !self.state.files.contains_key(path))
            else {
                continue;
            };
            let old = self.current(whole.as_str().into());
            let file =
                if is_forced && self.situation.facts.ignores(self.root, whole.as_str().into()) {
                    FileState {
                        first: old.clone(),
                        now: old,
                        is_untracked: true,
                        ..FileState::default()
                    }
                } else if self.is_blind {
                    let now = Version {
                        id: Version::unknown(&format!("{whole} anew")).id,
                        ..Version::unknown("")
                    };
                    FileState { now, is_untracked: false, ..FileState::settled(old) }
                } else {
                    continue;
                };
            self.state.files.insert(path, file);
        }
    }

    fn untrack(&mut self, specs: &Pathspecs) {
        let host = self.situation.host;
        let below = |spec: &Value| self.situation.folders.below(&spec.text, host).to_vec();
        let inside =
            specs.included.iter().flat_map(below).filter(|path| !host.is_dir(path.as_str().into()));
        for whole in Vec::from_iter(inside.chain(specs.files(self))) {
            self.relative(&whole).and_then(|path| self.file(&path));
        }
        self.for_each(specs, |file| (file.staged, file.is_untracked) = (Version::default(), true));
    }

    fn for_each(&mut self, specs: &Pathspecs, act: impl Fn(&mut FileState)) {
        let named = self
            .state
            .files
            .iter_mut()
            .filter(|(path, _)| specs.fit(self.root.child(path).as_str()));
        named.for_each(|(_, file)| act(file));
    }

    fn pathspecs(&self, call: &Call, argument: &str) -> Pathspecs {
        Pathspecs::of(call, argument, self.root, self.situation)
    }
}

impl Pathspecs {
    pub fn of(call: &Call, argument: &str, root: &Utf8Path, situation: &Situation) -> Self {
        let mut specs = Self::default();
        let cwd = call.cwd.as_deref().unwrap_or(situation.cwd);
        for value in call.values(argument).iter().filter(|word| !word.text.starts_with('-')) {
            let mut names = std::iter::once(&value.text).chain(&value.aliases);
            let Some(magic) = names.find_map(|name| name.strip_prefix(':')) else {
                let is_word = value.is_known() && !TextPath::new(&value.text).is_absolute();
                specs.included.push(if is_word {
                    situation.place(cwd).path(&value.text)
                } else {
                    value.clone()
                });
                continue;
            };
            let (signs, path) =
                match magic.strip_prefix('(').and_then(|long| long.split_once(')')) {
                    Some(long) => long,
                    None => magic
                        .split_at(magic.len() - magic.trim_start_matches(['!', '^', '/']).len()),
                };
            let start = if signs.contains('/') || signs.contains("top") { root } else { cwd };
            let excludes = signs.contains(['!', '^']) || signs.contains("exclude");
            let list = if excludes { &mut specs.excluded } else { &mut specs.included };
            list.push(situation.place(start).path(&format!("./{path}")));
        }
        specs
    }

    pub fn fit(&self, path: &str) -> bool {
        let names = |spec: &Value| {
            let mut names = std::iter::once(&spec.text).chain(&spec.aliases);
            names.any(|name| TextPath::new(path).is_inside(name))
                || Glob::borrowed(&spec.text).matches(path)
        };
        let may_name = |spec: &Value| {
            let mut folders = TextPath::new(path).ancestors();
            names(spec)
                || !spec.is_known()
                    && folders
                        .any(|own| spec.shapes.iter().any(|shape| shape.matches(own.as_str())))
        };
        (self.included.is_empty() || self.included.iter().any(may_name))
            && !self.excluded.iter().any(names)
    }

    /// Those that name one file each.
    fn files(&self, outlook: &Outlook) -> Vec<String> {
        let is_folder = |path: &str| {
            let inside = outlook.relative(path).unwrap_or_default() + "/";
            let next = outlook.state.files.range(inside.clone()..).next();
            inside == "/"
                || outlook.situation.host.is_dir(path.into())
                || next.is_some_and(|(listed, _)| listed.starts_with(&inside))
        };
        let known = self.included.iter().filter(|spec| spec.is_known()).map(|spec| &spec.text);
        known.filter(|path| !path.contains(['*', '?']) && !is_folder(path)).cloned().collect()
    }
}

fn stage(file: &mut FileState) {
    (file.staged, file.is_untracked) = (file.now.clone(), !file.now.exists());
}

fn restore(file: &mut FileState, in_index: bool, on_disk: bool) {
    let was_tracked = !file.is_untracked || file.head.exists();
    if in_index {
        (file.staged, file.is_untracked) = (file.head.clone(), !file.head.exists());
    }
    if on_disk && was_tracked {
        file.now = file.staged.clone();
    }
}
