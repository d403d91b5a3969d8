//! Reads many versions of files from git's store with two processes: sizes first, so that a huge
//! one is never loaded.

use std::collections::BTreeMap;

use super::files::{BUDGET, starts_binary};
use crate::facts::{MAX_READ, Version};
use crate::git::names::{decode, on_disk};
use crate::git::process::{Git, GitError, Running};
use crate::git::push::next_blob;
use crate::secrets::Masker;

/// The names that git is to be asked for, each with the path of its file.
#[derive(Default)]
pub(in crate::git) struct Objects(BTreeMap<String, String>);

pub(in crate::git) struct Loading<'a> {
    git: Git<'a>,
    wanted: Objects,
    sizes: Option<Running>,
}

#[derive(Default)]
pub(in crate::git) struct Loaded {
    ids: BTreeMap<String, String>,
    versions: BTreeMap<String, Version>,
}

impl Objects {
    pub fn want(&mut self, name: &str, path: &str) {
        // Git reads one name a line.
        if !name.is_empty() && !name.contains(['\n', '\r']) {
            self.0.insert(name.into(), path.into());
        }
    }

    pub fn load(self, git: Git) -> Result<Loading, GitError> {
        let names: String = self.0.keys().flat_map(|name| [name, "\n"]).collect();
        let args = ["cat-file", "--buffer", "--batch-check"];
        let sizes = (!names.is_empty()).then(|| git.start(&args, names)).transpose()?;
        Ok(Loading { git, wanted: self, sizes })
    }
}

impl Loading<'_> {
    pub fn finish(self, masker: &Masker) -> Result<Loaded, GitError> {
        let mut loaded = Loaded::default();
        let sizes = decode(self.sizes.map(Running::output).transpose()?.unwrap_or_default());
        let (mut to_read, mut left) = (Vec::new(), BUDGET);
        for ((name, path), line) in self.wanted.0.into_iter().zip(sizes.lines()) {
            let Some((id, size)) = line.split_once(" blob ") else { continue };
            let Ok(size) = size.parse::<u64>() else { continue };
            loaded.ids.insert(name, id.into());
            if loaded.versions.contains_key(id) {
                continue;
            }
            let is_read = size <= MAX_READ.min(left);
            let is_binary = !is_read && starts_binary(&on_disk(self.git.root, &path));
            loaded.versions.insert(id.into(), Version::huge(size, is_binary));
            if is_read {
                left -= size;
                to_read.push(id);
            }
        }
        if to_read.is_empty() {
            return Ok(loaded);
        }
        let args = ["cat-file", "--buffer", "--batch=%(objectsize)"];
        let blobs = self.git.start(&args, to_read.join("\n") + "\n")?.output()?;
        let mut rest = &blobs[..];
        for (id, bytes) in to_read.into_iter().zip(std::iter::from_fn(|| next_blob(&mut rest))) {
            loaded.versions.insert(id.into(), Version::of_bytes(bytes, masker));
        }
        Ok(loaded)
    }
}

impl Loaded {
    /// A name that git does not know stands for no file.
    pub fn get(&self, name: &str) -> Version {
        self.ids.get(name).and_then(|id| self.versions.get(id)).cloned().unwrap_or_default()
    }
}
