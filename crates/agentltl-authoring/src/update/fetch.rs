//! Reads files from git repositories, with the user's own git and so with their credentials.
//!
//! Nothing is checked out, so no filter, hook or link of a pack ever takes effect.

use std::collections::BTreeMap;
use std::io;
use std::process::{Command, Stdio};

use agentltl_coding::disk::read_text;
use agentltl_coding::rules::without_login;
use camino::Utf8PathBuf;
use tempfile::TempDir;

/// Fetches each ref of each repository once.
#[derive(Default)]
pub struct Fetcher {
    fetched: BTreeMap<(String, String), (Scratch, String)>,
}

/// A bare repository that is removed when it is dropped.
struct Scratch(TempDir);

impl Fetcher {
    /// The commit that a ref names, and the text of a file in it.
    pub(super) fn file(
        &mut self,
        repository: &str,
        reference: &str,
        file: &str,
    ) -> Result<(String, String), String> {
        let shown = without_login(repository);
        let key = (repository.to_owned(), reference.to_owned());
        if !self.fetched.contains_key(&key) {
            let fetched = Scratch::with(repository, reference).map_err(|error| {
                format!(
                    "{shown} cannot be fetched: {}",
                    error.to_string().replace(repository, &shown)
                )
            })?;
            let missing = || format!("{shown} has no tag, branch or commit `{reference}`");
            self.fetched.insert(key.clone(), fetched.ok_or_else(missing)?);
        }
        let (scratch, commit) = &self.fetched[&key];
        let Ok(bytes) = scratch.git(&["cat-file", "blob", &format!("{commit}:{file}")]) else {
            return Err(format!(
                "{shown} has no file `{file}` at `{reference}`{}",
                scratch.hint(commit)
            ));
        };
        if scratch.is_link(commit, file) {
            let target = String::from_utf8_lossy(&bytes);
            return Err(format!("`{file}` of {shown} is a link to {target:?}; name that file"));
        }
        let text = scratch.decode(&bytes);
        Ok((
            commit.clone(),
            text.map_err(|error| format!("`{file}` of {shown} cannot be read: {error}"))?,
        ))
    }
}

impl Scratch {
    /// One that holds the commit of a ref, with that commit's id. `None` if there is no such ref.
    fn with(repository: &str, reference: &str) -> io::Result<Option<(Self, String)>> {
        let scratch = Self(tempfile::tempdir()?);
        scratch.git(&["init", "--quiet", "--bare", "--template="])?;
        let fetch = ["fetch", "--quiet", "--no-tags", "--no-recurse-submodules"];
        let shallow = ["--depth=1", "--", repository, reference];
        let name = if scratch.git(&[&fetch[..], &shallow].concat()).is_ok() {
            "FETCH_HEAD"
        } else {
            // No server takes a short id, and some take no depth.
            let all = ["--", repository, "+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*"];
            scratch.git(&[&fetch[..], &all].concat())?;
            reference
        };
        let commit = scratch.git(&["rev-parse", "--verify", &format!("{name}^{{commit}}")]).ok();
        Ok(commit.map(|id| (scratch, String::from_utf8_lossy(&id).trim().to_owned())))
    }

    fn is_link(&self, commit: &str, file: &str) -> bool {
        self.git(&["ls-tree", commit, "--", file]).is_ok_and(|entry| entry.starts_with(b"120000 "))
    }

    /// The files that may have been meant.
    fn hint(&self, commit: &str) -> String {
        let listed = self.git(&["ls-tree", "-r", "-z", "--name-only", commit]).unwrap_or_default();
        let listed = String::from_utf8_lossy(&listed);
        let may_be_meant = |name: &&str| {
            !name.starts_with('.') && (name.ends_with(".yaml") || name.ends_with(".yml"))
        };
        match Vec::from_iter(listed.split('\0').filter(may_be_meant).take(10)).join(", ") {
            none if none.is_empty() => none,
            names => format!("; it has {names}"),
        }
    }

    /// Through a file, so that a pack has the encodings and the limit of any rule file.
    fn decode(&self, bytes: &[u8]) -> io::Result<String> {
        let path = Utf8PathBuf::try_from(self.0.path().join("pack")).map_err(io::Error::other)?;
        std::fs::write(&path, bytes)?;
        read_text(&path)
    }

    fn git(&self, args: &[&str]) -> io::Result<Vec<u8>> {
        let mut git = Command::new("git");
        git.args(["-c", "protocol.ext.allow=never", "-c", "maintenance.auto=false"]);
        // A git hook that runs us has these set for the user's repository.
        for inherited in
            ["GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_COMMON_DIR"]
        {
            git.env_remove(inherited);
        }
        git.env("GIT_DIR", self.0.path()).current_dir(self.0.path());
        let ended = git.args(args).stdin(Stdio::null()).output();
        let ended =
            ended.map_err(|error| io::Error::other(format!("git cannot be run: {error}")))?;
        let said = String::from_utf8_lossy(&ended.stderr);
        match ended.status.success() {
            true => Ok(ended.stdout),
            false => Err(io::Error::other(said.trim().split("\n\n").next().unwrap_or_default())),
        }
    }
}
