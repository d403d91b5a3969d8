//! Which of a project's rule files are trusted, and what was kept for it under other names.
//!
//! A project's state was once kept under the folder of its nearest rule file, as the agent spelt
//! it. The first look at a project gathers all of that. Every step can be repeated, and the list of
//! trusted folders is written last, so its absence says that the gathering has to be done.

use std::collections::BTreeSet;
use std::io;

use camino::{Utf8Path, Utf8PathBuf};
use cli_to_tools::{Host, System};

use super::Installation;
use crate::clock::Deadline;
use crate::disk::{read_or_create, write_whole};
use crate::harness::files::entries;
use crate::project::Project;
use crate::store::{Journal, StoreError, absorb};

const LIST: &str = "trusted.json";

/// The file that holds an old root, if that was trusted.
const OLD_MARKER: &str = "trusted";

/// The file with the ids of the statements that the user does not want as rules.
pub const DECLINED: &str = "declined";

/// What is known of a project before its rules are read.
#[derive(Default)]
pub(crate) struct Trust {
    /// The trusted folders, named from the root; the root itself is the empty path.
    pub folders: Vec<Utf8PathBuf>,
    /// Why some of its older history has not been gathered.
    pub trouble: Option<String>,
}

impl Installation {
    pub(crate) fn trust_in(&self, project: &Project) -> Trust {
        let list = self.project_folder(project).join(LIST);
        if let Ok(bytes) = std::fs::read(&list) {
            return Trust {
                folders: serde_json::from_slice(&bytes).unwrap_or_default(),
                trouble: None,
            };
        }
        let old = self.older_folders(project);
        let trusted = old.iter().filter(|(folder, _)| folder.join(OLD_MARKER).exists());
        let folders: Vec<Utf8PathBuf> =
            trusted.filter_map(|(_, root)| project.name_of(root, &System)).collect();
        let trouble = self.gather(project, &old).err().map(|error| error.to_string());
        if trouble.is_none() && self.state.join("projects").exists() {
            // If this fails, the next event tries again. A list that a user has just written stays.
            let _ = serde_json::to_vec(&folders).map(|bytes| read_or_create(&list, &bytes));
        }
        Trust { folders, trouble }
    }

    /// Gives or takes back the trust in the rule file nearest to the working directory and in all
    /// below it that have been found. Returns those files.
    pub fn set_trust(&self, project: &Project, trusted: bool) -> io::Result<Vec<Utf8PathBuf>> {
        let Trust { folders, trouble } = self.trust_in(project);
        trouble.map_or(Ok(()), |trouble| Err(io::Error::other(trouble)))?;
        let nearest = project.nested.iter().find(|own| Some(&own.path) == project.file.as_ref());
        let (from, repository) = match nearest {
            Some(nearest) => (nearest.folder.path.clone(), nearest.folder.repository.as_ref()),
            None if project.file.is_some() => (Utf8PathBuf::new(), None),
            None => (project.name_of(&project.cwd, &System).unwrap_or_default(), None),
        };
        // Another repository has other authors, so its files are trusted from within.
        let nested = (project.nested.iter())
            .filter(|own| !trusted || own.folder.repository.as_ref() == repository)
            .map(|own| (&own.path, own.folder.path.clone()));
        let all = project.top_file.iter().map(|file| (file, Utf8PathBuf::new())).chain(nested);
        let (files, names): (Vec<_>, Vec<_>) =
            all.filter(|(_, name)| name.starts_with(&from)).unzip();
        let mut folders = BTreeSet::from_iter(folders);
        match trusted {
            true => folders.extend(names),
            false => folders.retain(|name| !name.starts_with(&from)),
        }
        write_whole(&self.project_folder(project).join(LIST), &serde_json::to_vec(&folders)?)?;
        Ok(files.into_iter().cloned().collect())
    }

    /// The folders in the store that are this project's, each with the root that it was kept for.
    fn older_folders(&self, project: &Project) -> Vec<(Utf8PathBuf, Utf8PathBuf)> {
        let known = project.files().filter_map(Utf8Path::parent).chain([&*project.root]);
        let known: Vec<&Utf8Path> = known.collect();
        let with_root = |folder: Utf8PathBuf| {
            let marked = || std::fs::read_to_string(folder.join(OLD_MARKER)).ok().map(Into::into);
            let recorded = || Some(Journal::peek(&folder)?.0.project);
            let named = known.iter().map(|root| root.to_path_buf());
            let mut roots = named.chain(marked()).chain(recorded());
            let root = roots.find(|root| self.folder_for(root) == folder)?;
            project.includes(&root).then(|| (folder, System.resolve(&root)))
        };
        entries(&self.state.join("projects")).into_iter().filter_map(with_root).collect()
    }

    fn gather(
        &self,
        project: &Project,
        old: &[(Utf8PathBuf, Utf8PathBuf)],
    ) -> Result<(), StoreError> {
        let (own, deadline) = (self.project_folder(project), Deadline::after(self.time_limit / 4));
        for (folder, _) in old.iter().filter(|(folder, _)| *folder != own) {
            absorb(&own, &project.identity, folder, deadline)?;
            if let Ok(declined) = std::fs::read_to_string(folder.join(DECLINED)) {
                let ours = std::fs::read_to_string(own.join(DECLINED)).unwrap_or_default();
                write_whole(&own.join(DECLINED), (ours + &declined).as_bytes())
                    .map_err(|error| StoreError::Io(own.clone(), error))?;
            }
        }
        Ok(())
    }
}
