//! Once a day, removes idle sessions and old caches. Nothing depends on it succeeding.

use camino::Utf8Path;

use crate::clock::millis;
use crate::disk::write_whole;
use crate::harness::files::entries;
use crate::installation::Installation;
use crate::log;
use crate::store::{Journal, remove_snapshots, snapshots};

const DAY: u64 = 86_400_000;

/// How long an idle session, and a cache file, are kept.
const KEPT: u64 = 90 * DAY;

pub(crate) fn tidy(installation: &Installation, now: u64) {
    let age =
        |path: &Utf8Path| Some(now.saturating_sub(millis(path.metadata().ok()?.modified().ok()?)));
    let (state, is_old) = (&installation.state, |path: &Utf8Path| age(path) > Some(KEPT));
    let marker = state.join("tidied");
    if age(&marker).is_some_and(|age| age < DAY)
        || !state.exists()
        || write_whole(&marker, b"").is_err()
    {
        return;
    }
    let is_idle = |folder: &Utf8Path| entries(folder).iter().all(|file| is_old(file));
    for folder in entries(&state.join("sessions")) {
        let is_newer = Journal::peek(&folder).is_some_and(|(header, _)| header.is_newer());
        if !is_newer && is_idle(&folder) {
            let _ = std::fs::remove_dir_all(folder);
        }
    }
    for folder in entries(&state.join("projects")) {
        if snapshots(&folder).iter().all(|file| is_old(file)) {
            let _ = remove_snapshots(&folder);
        }
    }
    for file in ["cache", "trees"].into_iter().flat_map(|name| entries(&state.join(name))) {
        if is_old(&file) {
            let _ = std::fs::remove_file(file);
        }
    }
    installation.log.iter().for_each(|path| log::rotate(path));
}
