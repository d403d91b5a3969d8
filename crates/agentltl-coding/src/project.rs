//! Which project a folder belongs to, and where its rule file is.

use camino::{Utf8Path, Utf8PathBuf};
use cli_to_tools::{Host, System, git_root};

use crate::rules::FILE_NAME;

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

impl Project {
    /// The project of `cwd`. Without a rule file there, that of the folder `started_in`.
    pub fn find(cwd: &Utf8Path, started_in: Option<&Utf8Path>) -> Self {
        Self::recall(cwd, started_in, &[], &System)
    }

    /// The same, where the project files `known` count even if they have vanished.
    pub(crate) fn recall(
        cwd: &Utf8Path,
        started_in: Option<&Utf8Path>,
        known: &[&Utf8Path],
        host: &dyn Host,
    ) -> Self {
        let nearest = |from: &Utf8Path, top: Option<&Utf8Path>| {
            let folders =
                from.ancestors().take_while(|folder| top.is_none_or(|top| folder.starts_with(top)));
            folders
                .map(|folder| folder.join(FILE_NAME))
                .find(|file| known.contains(&&**file) || host.exists(file))
        };
        let tree = git_root(host, cwd);
        let file = nearest(cwd, tree)
            .or_else(|| {
                started_in
                    .filter(|start| *start != cwd)
                    .and_then(|start| nearest(start, git_root(host, start)))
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
