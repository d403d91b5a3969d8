//! git as it behaves: where a push lands, what a checkout touches, where a message comes from.

use std::rc::Rc;

use super::arguments::Parsed;
use crate::expand::Field;
use crate::place::base_name;
use crate::repository::Config;
use crate::shell::{Shell, Switch};
use crate::spec::node::{Role, Takes};
use crate::{Access, Arg, Flow, Glob, TreeChange};

impl Shell<'_> {
    pub(super) fn worktree(&self) -> String {
        self.repository()
            .map_or_else(|| self.state.cwd.text.clone(), |repository| repository.root.into_string())
    }

    /// The branch that the line has checked out in the current working tree.
    pub(super) fn switched(&self) -> Option<&Field> {
        let switch = self.state.branch.as_ref()?;
        (switch.root == self.state.cwd.text || switch.root == self.worktree())
            .then_some(&switch.current)
    }

    pub(super) fn current_branch(&self) -> Field {
        let on_disk = || self.repository()?.branch(self.place.host).map(Field::known);
        self.switched().cloned().or_else(on_disk).unwrap_or_else(|| Field::any("HEAD"))
    }

    pub(super) fn switch_branch(&mut self, call: usize, parsed: &Parsed, target: Option<&Field>) {
        let Some(target) = target.filter(|target| !target.is("HEAD")) else { return };
        let (root, previous) = (self.worktree(), self.current_branch());
        let earlier = self.state.branch.as_ref().filter(|switch| switch.root == root);
        let creates = parsed.holds("new_branch|reset_branch|create|force_create|orphan");
        let current = match target.split_once("/") {
            _ if target.is("-") => {
                earlier.map_or_else(|| Field::any("-"), |switch| switch.previous.clone())
            }
            Some((_, branch)) if parsed.has("track") && !creates => branch,
            _ => target.clone(),
        };
        if current.holes.is_empty()
            && previous.is(&current.text)
            && !creates
            && !parsed.has("force")
        {
            self.calls[call].tree = TreeChange::Untouched;
        }
        let original = earlier.map_or(&previous, |switch| &switch.original).clone();
        self.state.branch = Some(Rc::new(Switch { root, original, previous, current }));
    }

    fn git_config(&self, parsed: &Parsed) -> Config {
        if self.state.remote {
            return Config::default();
        }
        let mut config = Config::load(&self.place, self.repository().as_ref());
        // `git config key value` earlier on the line.
        for call in self.calls.iter().rev().take(64).rev().filter(|call| call.tool == "git_config")
        {
            if let (Some(Arg::One(key)), Some(Arg::One(value))) =
                (call.arg("key"), call.arg("value"))
            {
                config.set(&key.text, &value.text);
            }
        }
        for (key, value) in
            parsed.values("config").iter().filter_map(|setting| setting.text.split_once('='))
        {
            config.set(key, value);
        }
        config
    }

    pub(super) fn git_alias(&mut self, parsed: &Parsed) -> Option<Flow> {
        let at = parsed.undeclared?;
        let key = format!("alias.{}", parsed.words[at].text);
        let alias = self.git_config(parsed).get(&key).filter(|_| !self.is_active(&key))?.to_owned();
        // The current folder is already the one of `-C`.
        let is_folder = |at: usize| parsed.roles[at] == Role::Cwd || parsed.words[at].is("-C");
        let options = (0..at).filter(|at| !is_folder(*at)).map(|at| parsed.words[at].clone());
        let (before, after): (Vec<Field>, _) = (options.collect(), parsed.values("_tail"));
        Some(self.following(&key, |shell| {
            shell.new_shell(|shell| {
                shell.state.arguments = Rc::new(after.to_vec());
                let Some(code) = alias.strip_prefix('!') else {
                    shell.state.assign("GIT_OPTIONS", before);
                    return shell.code(&Field::known(format!(
                        "git \"${{GIT_OPTIONS[@]}}\" {} \"$@\"",
                        quote_operators(&alias)
                    )));
                };
                if let Some(repository) = shell.repository() {
                    shell.state.cwd = Rc::new(Field::known(repository.root.as_str()));
                }
                shell.code(&Field::known(if after.is_empty() {
                    code.to_owned()
                } else {
                    format!("{code} \"$@\"")
                }))
            })
        }))
    }

    /// Fills in what a push leaves unsaid, and what its refspecs imply.
    pub(super) fn complete_push(&mut self, parsed: &mut Parsed) {
        let mut refspecs = parsed.values("refspecs").to_vec();
        if refspecs.is_empty() {
            refspecs = self.implied_refspecs(parsed);
        }
        if refspecs.iter().any(|refspec| refspec.text.starts_with('+')) {
            parsed.set("force");
        }
        if refspecs.iter().any(|refspec| {
            refspec.text.len() > 1 && refspec.text.trim_start_matches('+').starts_with(':')
        }) {
            parsed.set("delete");
        }
        let landings = refspecs.iter().map(|refspec| self.landing(refspec)).collect();
        parsed.slot("refspecs".into(), Takes::List, Role::Word).values = refspecs;
        parsed.slot("branches".into(), Takes::List, Role::Word).values = landings;
    }

    fn implied_refspecs(&self, parsed: &Parsed) -> Vec<Field> {
        let every_branch = || {
            let on_disk = self
                .repository()
                .map(|repository| repository.branches(self.place.host))
                .unwrap_or_default();
            let mut branches: Vec<Field> = on_disk.into_iter().map(Field::known).collect();
            let current = self.current_branch();
            if !branches.contains(&current) {
                branches.push(current);
            }
            branches
        };
        if parsed.holds("all|mirror") {
            return every_branch();
        } else if parsed.holds("tags|delete") {
            return Vec::new();
        }
        let (config, branch) = (self.git_config(parsed), self.current_branch());
        let setting = |name: &str| config.get(&format!("branch.{}.{name}", branch.text));
        let remote = parsed.last("remote").map(|remote| &*remote.text);
        let remote = remote
            .or(setting("pushRemote"))
            .or(config.get("remote.pushDefault"))
            .or(setting("remote"));
        let configured: Vec<Field> = config
            .all(&format!("remote.{}.push", remote.unwrap_or("origin")))
            .map(Field::known)
            .collect();
        match (config.get("push.default"), setting("merge")) {
            _ if !configured.is_empty() => configured,
            (Some("nothing"), _) => Vec::new(),
            (Some("matching"), _) => every_branch(),
            (Some("upstream" | "tracking"), Some(upstream)) => {
                vec![Field::known(format!("{}:{upstream}", branch.text))]
            }
            _ => vec![branch],
        }
    }

    /// The branch on which a refspec lands; empty for a tag or another kind of ref.
    fn landing(&self, refspec: &Field) -> Field {
        let refspec = refspec.after(usize::from(refspec.head().starts_with('+')));
        let target = refspec.split_once(":").map_or(refspec.clone(), |(_, target)| target);
        let short =
            ["refs/heads/", "heads/"].into_iter().find(|prefix| target.head().starts_with(prefix));
        let branch = target.after(short.map_or(0, str::len));
        match branch.as_known() {
            Some("HEAD" | "@") => self.current_branch(),
            Some("") => Field::any(":"),
            Some(glob) if glob.contains('*') => Field::shaped(glob, vec![glob.to_owned()]),
            _ if branch.head().starts_with("refs/") => Field::default(),
            _ => branch,
        }
    }

    /// Makes each refspec answer to the name of its landing branch.
    pub(super) fn name_landings(&mut self, call: usize) {
        let call = &mut self.calls[call];
        let landings =
            call.arg("branches").map(|branches| branches.values().to_vec()).unwrap_or_default();
        for (name, arg) in &mut call.args {
            match (name.as_str(), arg) {
                ("branches", Arg::Many(branches)) => {
                    branches.retain(|branch| !branch.text.is_empty())
                }
                ("refspecs", Arg::Many(refspecs)) => {
                    for (refspec, landing) in refspecs
                        .iter_mut()
                        .zip(&landings)
                        .filter(|(_, landing)| !landing.text.is_empty())
                    {
                        refspec.alias(&landing.text);
                        // Once the landing is known, the source no longer matters.
                        if landing.is_known() {
                            refspec.shapes.clear();
                        } else {
                            refspec.shapes.extend(landing.shapes.iter().cloned());
                            refspec.shapes.dedup();
                        }
                    }
                }
                _ => {}
            }
        }
        call.args.retain(|(_, arg)| !matches!(arg, Arg::Many(values) if values.is_empty()));
    }

    /// Moves the `targets` that are files to `paths`, as git does when there is no `--`.
    pub(super) fn split_checkout(&mut self, parsed: &mut Parsed) {
        let targets = parsed.values("targets").to_vec();
        if targets.is_empty() || parsed.holds("paths|new_branch|reset_branch|orphan") {
            return;
        }
        let first_is_path = parsed.holds("ours|theirs") || self.is_pathspec(&targets[0]);
        let paths = &targets[usize::from(!first_is_path)..];
        if !paths.is_empty() {
            parsed.slot("paths".into(), Takes::List, Role::Path).values = paths.to_vec();
        }
    }

    fn is_pathspec(&self, word: &Field) -> bool {
        let Some(text) = word.as_known() else { return word.head().starts_with("./") };
        if text.starts_with(['.', '/', ':']) || text.contains('*') || text.ends_with('/') {
            return true;
        }
        // A deleted file is not on disk, but its extension gives it away.
        let extension = base_name(text).rsplit_once('.').map_or("", |(_, extension)| extension);
        let named_like_file = (1..=5).contains(&extension.len())
            && extension != "x"
            && extension.bytes().all(|b| b.is_ascii_lowercase());
        let exists =
            self.absolute(word).as_known().is_some_and(|path| self.place.host.exists(path.into()));
        (exists || named_like_file)
            && !self
                .repository()
                .is_some_and(|repository| repository.has_branch(self.place.host, text))
    }

    /// Reads the files among revisions: `HEAD:path`, or a path without `--` before it.
    pub(super) fn read_revisions(&mut self, call: usize, words: &[Field]) {
        for word in words {
            let path = match word.split_once(":") {
                Some((_, path)) if path.text.starts_with("./") => path,
                Some((_, path)) => self.repository().map_or(path.clone(), |repository| {
                    Field::known(repository.root.as_str()).child(&path)
                }),
                None if self
                    .absolute(word)
                    .as_known()
                    .is_some_and(|path| self.place.host.is_file(path.into())) =>
                {
                    word.clone()
                }
                None => continue,
            };
            self.affect(call, Access::Read, &path, None);
        }
    }

    /// Gathers into the first operand the text of the files and trailers that the others name.
    pub(super) fn gather_message(&mut self, parsed: &mut Parsed, operands: &str) {
        let Some((name, sources)) = operands.split_once(' ') else { return };
        let mut texts = Vec::new();
        for value in parsed.values(name).iter().cloned() {
            let from_file = value.trail().file.as_ref().and_then(|file| self.read_file(file));
            texts.push(from_file.unwrap_or(value));
        }
        texts.extend(parsed.operands(sources).iter().filter_map(|file| self.read_file(file)));
        for trailer in parsed.values("trailer") {
            let pair =
                trailer.split_once("=").filter(|(key, _)| !Glob::new("*:*").matches(&key.text));
            texts.push(
                pair.map_or(trailer.clone(), |(key, value)| Field::joined(&[key, value], ": ")),
            );
        }
        let declared = parsed.node.options.iter().find(|option| option.name == name).copied();
        if let Some(option) = declared.filter(|_| !texts.is_empty()) {
            let values = if option.takes == Takes::List {
                texts
            } else {
                vec![Field::joined(&texts, "\n\n")]
            };
            parsed.slot(name.to_owned().into(), option.takes, Role::Text).values = values;
        }
    }
}

/// git splits an alias by quotes and spaces only; a shell would see more in it.
fn quote_operators(alias: &str) -> String {
    let (mut quoted, mut quote) = (String::new(), None);
    for c in alias.chars() {
        match (c, quote) {
            ('\'' | '"', None) => quote = Some(c),
            (_, Some(open)) if c == open => quote = None,
            ('$' | '`', Some('"')) => quoted.push('\\'),
            (_, None) if "$`;&|<>()*?[{#~".contains(c) => quoted.push('\\'),
            _ => {}
        }
        quoted.push(c);
    }
    quoted
}
