//! Which project a folder belongs to, and where its rule files are.
//!
//! A hook cannot walk a tree, so it looks for nested files only along the folders that a call
//! names. The command line, which has the time, asks git for all of them.

mod nested;
mod trees;

use camino::{Utf8Path, Utf8PathBuf};
use cli_to_tools::{Child, Host, System, git_root};

use crate::rules::FILE_NAME;
pub(crate) use nested::NestedFile;

/// The project that a folder belongs to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Project {
    /// The top of its working tree. Outside git, the highest folder with a rule file.
    pub root: Utf8PathBuf,
    /// The rule file nearest to the working directory.
    pub file: Option<Utf8PathBuf>,
    /// What its history and trust are kept under: the root of its main worktree.
    pub(crate) identity: Utf8PathBuf,
    /// The working directory, with its links resolved like every path here.
    pub(crate) cwd: Utf8PathBuf,
    /// The rule file for all of it.
    pub(crate) top_file: Option<Utf8PathBuf>,
    pub(crate) nested: Vec<NestedFile>,
    /// The folders that relative paths in rules start from. The first is `root`, and the last is
    /// where the agent has started.
    pub(crate) roots: Vec<Utf8PathBuf>,
    /// Those of them that are its worktrees.
    pub(crate) trees: Vec<Utf8PathBuf>,
}

impl Project {
    /// The project of `cwd`. Without a rule file there, that of the folder `started_in`.
    pub fn find(cwd: &Utf8Path, started_in: Option<&Utf8Path>) -> Self {
        Self::recall(cwd, started_in.or(Some(cwd)), &[], &System)
    }

    /// The same, where the project files `known` count even if they have vanished.
    pub(crate) fn recall(
        cwd: &Utf8Path,
        started_in: Option<&Utf8Path>,
        known: &[&Utf8Path],
        host: &dyn Host,
    ) -> Self {
        let (cwd, start) = (host.resolve(cwd), started_in.map(|start| host.resolve(start)));
        let is_there = |file: &Utf8Path| known.contains(&file) || host.exists(file);
        let first_met = known.first().and_then(|file| file.parent()).map(|own| host.resolve(own));
        let origins = [start.as_deref(), first_met.as_deref()];
        let root = trees::root_for(&cwd, origins, &is_there, host).to_owned();
        let identity = trees::identity(&root, host);
        // A worktree lacks a file that is not committed.
        let top_file = [&root, &identity]
            .map(|own| own.child(FILE_NAME))
            .into_iter()
            .find(|file| is_there(file));
        let mut project = Self {
            roots: Vec::new(),
            trees: Vec::new(),
            file: top_file.clone(),
            nested: Vec::new(),
            cwd: cwd.clone(),
            root,
            identity,
            top_file,
        };
        project
            .roots
            .extend(git_root(host, &cwd).filter(|top| *top != project.root).map(Into::into));
        project.roots.push(start.clone().unwrap_or_else(|| project.root.clone()));
        project.roots.insert(0, project.root.clone());
        project.roots.dedup();
        project.trees.push(project.root.clone());
        project.add_tree(&project.identity.clone());
        project.find_first_files(start.as_deref(), known, host);
        project
    }

    /// A file at its top that is probably meant as the rule file, but is named otherwise.
    pub fn misnamed_file(&self) -> Option<Utf8PathBuf> {
        let meant = |name: &String| {
            let name = name.trim_start_matches('.').to_ascii_lowercase();
            ["agentltl.yaml", "agentltl.yml", "agentltl.yaml.txt"].contains(&name.as_str())
        };
        let mut folders = self.cwd.ancestors().take_while(|own| own.starts_with(&self.root));
        folders.find_map(|folder| {
            let lacks_file = !System.exists(&folder.child(FILE_NAME));
            let names = lacks_file.then(|| System.list(folder, 10_000))?;
            names.into_iter().find(meant).map(|name| folder.child(name))
        })
    }

    /// Whether something that was recorded for the folder `old` is this project's.
    pub(crate) fn includes(&self, old: &Utf8Path) -> bool {
        Self::find(old, None).identity == self.identity
    }

    /// The roots of all its worktrees.
    pub(crate) fn worktrees(&self, host: &dyn Host) -> Vec<Utf8PathBuf> {
        let linked = trees::linked_worktrees(&self.identity, host);
        [self.root.clone(), self.identity.clone()].into_iter().chain(linked).collect()
    }

    /// Lets rules know the calls that were made in its other worktrees.
    pub(crate) fn add_worktrees(&mut self, host: &dyn Host) {
        self.worktrees(host).iter().for_each(|root| self.add_tree(root));
    }

    fn add_tree(&mut self, root: &Utf8Path) {
        if !self.trees.iter().any(|own| own == root) {
            self.trees.push(root.to_owned());
            // The first and the last keep their meaning, even where they are one.
            self.roots.extend((self.roots.len() == 1).then(|| self.root.clone()));
            self.roots.insert(1, root.to_owned());
        }
    }
}
