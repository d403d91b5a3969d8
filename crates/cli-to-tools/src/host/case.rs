//! Disks that take a name in any case. The disk is asked, since every system has both kinds.

use std::collections::BTreeSet;

use camino::Utf8Path;

use super::Host;
use crate::path::{TextPath, same_in_any_case};

/// In a larger folder, a name may keep the case in which it was written.
const MAX_NAMES: usize = 20_000;

/// The names in one folder, as the disk has them.
pub(super) struct StoredNames(BTreeSet<String>);

impl StoredNames {
    pub fn list(host: &(impl Host + ?Sized), folder: &Utf8Path) -> Self {
        Self(host.list(folder, MAX_NAMES).into_iter().collect())
    }

    /// The entry that `name` opens.
    pub fn find(&self, name: &str) -> Option<String> {
        self.0.get(name).or_else(|| self.0.iter().find(|own| same_in_any_case(own, name))).cloned()
    }
}

/// The folder and the name of a path, if the name is found there in the opposite case too. On a
/// disk that minds case, this one question is nearly always the last.
pub(super) fn found_in_other_case<'p>(
    host: &(impl Host + ?Sized),
    path: &'p Utf8Path,
) -> Option<(&'p Utf8Path, &'p str)> {
    let path = TextPath::new(path);
    let (folder, name) = (path.parent()?, path.file_name());
    let other = Some(opposite(name)).filter(|other| other != name)?;
    let is_found = host.exists(folder.join(&other).as_ref()) && host.exists(path.as_str().into());
    is_found.then_some((folder.as_str().into(), name))
}

/// Whether the disk that holds a path, or would hold it, takes names in any case.
pub fn ignores_case(host: &dyn Host, path: &str) -> bool {
    let path = TextPath::new(path);
    let has_letters = |own: &TextPath| opposite(own.file_name()) != own.file_name();
    let mut there =
        path.ancestors().filter(has_letters).filter(|own| host.exists(own.as_str().into()));
    let Some((own, folder)) = there.next().and_then(|own| Some((own, own.parent()?))) else {
        return path.is_from_windows();
    };
    // A disk that minds case may hold both spellings.
    let other = folder.join(&opposite(own.file_name()));
    let stored = host.stored_name(own.as_str().into());
    stored.is_some() && stored == host.stored_name(other.as_ref())
}

/// A normalised path with each name as the disk has it. The folder `known` is spelt so already.
pub(crate) fn as_stored(host: &dyn Host, path: String, known: &Utf8Path) -> String {
    let whole = TextPath::new(&path);
    let shared = TextPath::new(known).ancestors().find(|folder| {
        path.strip_prefix(folder.as_str())
            .is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    });
    let mut stored = shared.map_or(whole.root(), TextPath::as_str).to_owned();
    for name in TextPath::new(&path[stored.len()..]).names() {
        let written = TextPath::new(&stored).join(name);
        stored = match host.stored_name(written.as_ref()) {
            Some(own) => TextPath::new(&stored).join(&own),
            None => written,
        };
    }
    stored
}

fn opposite(name: &str) -> String {
    let flipped = |c: char| match c.is_lowercase() {
        true => c.to_ascii_uppercase(),
        false => c.to_ascii_lowercase(),
    };
    name.chars().map(flipped).collect()
}
