//! Where things are on this machine: the user's files, the guard's state, and a project's rules.

use std::io;

use camino::{Utf8Path, Utf8PathBuf};
use cli_to_tools::{Host, System};

use crate::digest::{digest_of, name_of};
use crate::git::worktree;
use crate::harness::Harness;
use crate::harness::payload::variable;
use crate::reminders::Instructions;

use crate::rules::yaml::MAX_BYTES;
use crate::rules::{FILE_NAME, Owner, Position, Problem, Problems, RuleText, Rules, Surroundings};

/// The guard's folders on this machine.
#[derive(Clone, Debug)]
pub struct Installation {
    /// The user's home.
    pub home: Utf8PathBuf,
    /// The folder of the rule file that holds for every agent.
    pub config: Utf8PathBuf,
    /// The folder of the journals and caches.
    pub state: Utf8PathBuf,
    /// The decision log, unless it is switched off.
    pub log: Option<Utf8PathBuf>,
    /// Globs for the files that register the hook, with any agent.
    pub hook_files: Vec<&'static str>,
}

/// The project that a folder belongs to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Project {
    /// Its top: the folder of its rule file, or else of its repository.
    pub root: Utf8PathBuf,
    /// Its rule file.
    pub file: Option<Utf8PathBuf>,
    /// The folders that relative paths in rules start from; the first is `root`.
    pub(crate) roots: Vec<Utf8PathBuf>,
}

impl Installation {
    /// Follows `AGENTLTL_STATE`, `AGENTLTL_LOG` and the XDG variables.
    pub fn from_environment(harnesses: &[&dyn Harness]) -> Self {
        let utf8 = |path| Utf8PathBuf::from_path_buf(path).ok();
        let home = std::env::home_dir().and_then(utf8).unwrap_or_default();
        let path = |text: String| match text.strip_prefix("~/") {
            Some(rest) => home.join(rest),
            None => camino::absolute_utf8(&text).unwrap_or_else(|_| text.into()),
        };
        let folder = |name, default| {
            variable(name).map_or_else(|| home.join(default), path).join("agentltl")
        };
        let state = variable("AGENTLTL_STATE")
            .map_or_else(|| folder("XDG_STATE_HOME", ".local/state"), path);
        let log = match std::env::var("AGENTLTL_LOG") {
            Ok(text)
                if ["", "0", "off", "false", "no", "none"].contains(&&*text.to_lowercase()) =>
            {
                None
            }
            Ok(text) if !["1", "on", "true", "yes"].contains(&&*text.to_lowercase()) => {
                Some(path(text))
            }
            _ => Some(state.join("decisions.jsonl")),
        };
        let hook_files =
            harnesses.iter().flat_map(|harness| harness.hook_files()).copied().collect();
        Self { config: folder("XDG_CONFIG_HOME", ".config"), state, log, hook_files, home }
    }

    /// The user's rule files, whether they exist or not: for every agent, then for this one.
    pub fn user_files(&self, harness: &dyn Harness) -> [Utf8PathBuf; 2] {
        [self.config.join(FILE_NAME), harness.user_dir(&self.home).join(FILE_NAME)]
    }

    /// The rule files that apply in a project, whether the user's exist or not.
    pub(crate) fn rule_paths(
        &self,
        harness: &dyn Harness,
        project: &Project,
    ) -> Vec<(Utf8PathBuf, Owner)> {
        let mut paths: Vec<_> = self.user_files(harness).map(|path| (path, Owner::User)).into();
        if let Some(file) =
            project.file.as_ref().filter(|file| paths.iter().all(|(own, _)| own != *file))
        {
            let owner = if self.trusts(&project.root) {
                Owner::TrustedProject
            } else {
                Owner::UntrustedProject
            };
            paths.push((file.clone(), owner));
        }
        paths
    }

    /// The rule files that exist and apply in a project.
    pub fn rule_texts(
        &self,
        harness: &dyn Harness,
        project: &Project,
    ) -> Result<Vec<RuleText>, Problems> {
        let paths = self.rule_paths(harness, project).into_iter();
        let read =
            |(path, owner): (Utf8PathBuf, _)| is_there(&path).then(|| RuleText::read(&path, owner));
        paths.filter_map(read).collect()
    }

    /// The rules of these files for this agent on this machine.
    pub fn load(&self, harness: &dyn Harness, texts: &[RuleText]) -> Result<Rules, Problems> {
        Rules::load(texts, &self.surroundings(harness))
    }

    /// The same from the cache, and so without their examples. With `tags_in`, the guard tags that
    /// apply in that folder come too.
    pub fn load_cached(
        &self,
        harness: &dyn Harness,
        texts: &[RuleText],
        tags_in: Option<&Utf8Path>,
    ) -> Result<Rules, Problems> {
        let (around, tags) = (
            self.surroundings(harness),
            tags_in.map(|cwd| Instructions::find(cwd).tags()).unwrap_or_default(),
        );
        let cached = self.cache_file(&(texts, &around, &tags));
        let is_whole = |rules: &Rules| rules.iter().count() > 0 && !rules.is_damaged();
        if let Some(rules) = Rules::open(cached.clone()).filter(is_whole) {
            return Ok(rules);
        }
        let rules = Rules::with_tags(texts, &around, &tags)?;
        if !texts.is_empty() {
            // Without the cache the rules are the same, only slower to get.
            let _ = rules.save(&cached);
        }
        Ok(rules)
    }

    /// Where the rules that are made from `inputs` are cached.
    pub(crate) fn cache_file(&self, inputs: &impl serde::Serialize) -> Utf8PathBuf {
        self.state.join(format!("cache/{:016x}", digest_of(inputs)))
    }

    pub(crate) fn surroundings(&self, harness: &dyn Harness) -> Surroundings {
        let owned = |globs: &[&str]| globs.iter().map(|glob| (*glob).to_owned()).collect();
        Surroundings {
            agent: harness.name().to_owned(),
            own_paths: [self.state.clone()].into_iter().chain(self.user_files(harness)).collect(),
            hook_files: owned(&self.hook_files),
            memory_files: owned(harness.memory_files()),
        }
    }

    /// Whether the project's rule file may override the user's.
    pub fn trusts(&self, root: &Utf8Path) -> bool {
        self.project_folder(root).join("trusted").exists()
    }

    /// Gives or takes back that trust.
    pub fn set_trust(&self, root: &Utf8Path, trusted: bool) -> io::Result<()> {
        let marker = self.project_folder(root).join("trusted");
        match trusted {
            true => crate::store::write_whole(&marker, root.as_str().as_bytes()),
            false if marker.exists() => std::fs::remove_file(marker),
            false => Ok(()),
        }
    }

    pub(crate) fn project_folder(&self, root: &Utf8Path) -> Utf8PathBuf {
        self.state.join("projects").join(name_of(root.as_str().as_bytes()))
    }

    pub(crate) fn session_folder(&self, agent: &str, session: &str) -> Utf8PathBuf {
        self.state.join("sessions").join(name_of(format!("{agent}\0{session}").as_bytes()))
    }
}

impl Project {
    /// The project of `cwd`. Without a rule file there, that of the folder `started_in`.
    pub fn find(cwd: &Utf8Path, started_in: Option<&Utf8Path>) -> Self {
        Self::recall(cwd, started_in, &[])
    }

    /// The same, where the project files `known` count even if they have vanished.
    pub(crate) fn recall(
        cwd: &Utf8Path,
        started_in: Option<&Utf8Path>,
        known: &[&Utf8Path],
    ) -> Self {
        let nearest = |from: &Utf8Path, top: Option<&Utf8Path>| {
            let folders =
                from.ancestors().take_while(|folder| top.is_none_or(|top| folder.starts_with(top)));
            folders
                .map(|folder| folder.join(FILE_NAME))
                .find(|file| known.contains(&&**file) || is_there(file))
        };
        let tree = worktree(cwd, &System);
        let file = nearest(cwd, tree)
            .or_else(|| {
                started_in
                    .filter(|start| *start != cwd)
                    .and_then(|start| nearest(start, worktree(start, &System)))
            })
            .or_else(|| known.first().map(|file| file.to_path_buf()));
        let root = file
            .as_deref()
            .and_then(Utf8Path::parent)
            .or(tree)
            .or(started_in)
            .unwrap_or(cwd)
            .to_owned();
        let mut roots = vec![root.clone()];
        for other in tree.into_iter().chain(started_in) {
            if !roots.iter().any(|root| root == other) {
                roots.push(other.to_owned());
            }
        }
        Self { root, file, roots }
    }

    /// A file at its top that is probably meant as the rule file, but is named otherwise.
    pub fn misnamed_file(&self) -> Option<Utf8PathBuf> {
        let meant = |name: &String| {
            let name = name.trim_start_matches('.').to_ascii_lowercase();
            ["agentltl.yaml", "agentltl.yml", "agentltl.yaml.txt"].contains(&name.as_str())
        };
        let names = self.file.is_none().then(|| System.list(&self.root, 10_000))?;
        names.into_iter().find(meant).map(|name| self.root.join(name))
    }
}

/// A link that leads nowhere is there too: it is a rule file in trouble, not a missing one.
pub(crate) fn is_there(path: &Utf8Path) -> bool {
    path.symlink_metadata().is_ok()
}

impl RuleText {
    /// Reads a rule file in UTF-8, or in UTF-16 with a byte order mark.
    pub fn read(path: &Utf8Path, owner: Owner) -> Result<Self, Problems> {
        let problem = |error: io::Error| {
            let fault = Position::default().fault(format!("cannot be read: {error}"));
            Problems(vec![Problem::new(path.as_str(), "", fault)])
        };
        Ok(Self { name: path.to_string(), text: read_text(path).map_err(problem)?, owner })
    }
}

/// The text of a file that a person has written.
pub(crate) fn read_text(path: &Utf8Path) -> io::Result<String> {
    // Opening a pipe would wait for a writer.
    let meta = path.metadata()?;
    if !meta.is_file() {
        return Err(io::Error::other("it is no regular file"));
    }
    if meta.len() > MAX_BYTES as u64 {
        return Err(io::Error::other(format!("it is larger than {} MiB", MAX_BYTES >> 20)));
    }
    let bytes = std::fs::read(path)?;
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) if !text.contains('\0') => Ok(text.into_owned()),
        _ => Err(io::Error::other("it is not UTF-8 text; save it as UTF-8")),
    }
}
