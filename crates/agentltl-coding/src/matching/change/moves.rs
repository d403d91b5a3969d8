//! Files that were renamed, and lines that went from one file to another.

use std::collections::{BTreeMap, HashMap};

use super::delta::{ChangedLine, Delta, Status};

/// A line that more new files have says nothing of where a file has gone.
const MAX_HOLDERS: usize = 16;

/// A renamed file is still deleted at one path and added at another, but only the added side has
/// lines: those that really differ.
pub(super) fn find_moves(deltas: &mut [Delta]) {
    for (from, to) in renames(deltas) {
        let Ok([old, new]) = deltas.get_disjoint_mut([from, to]) else { continue };
        (old.renamed, new.renamed) = (Some(new.path.clone()), Some(old.path.clone()));
        new.removed = std::mem::take(&mut old.removed);
        mark_moved(std::slice::from_mut(new));
        let is_same = old.old == new.new;
        new.added.retain(|line| !line.has_moved && !is_same);
        new.removed.retain(|line| !line.has_moved);
    }
    mark_moved(deltas);
}

/// Pairs each deleted file with an added one that is equal, or else shares most of its lines.
fn renames(deltas: &[Delta]) -> Vec<(usize, usize)> {
    let with = |status| deltas.iter().enumerate().filter(move |(_, own)| own.status == status);
    if with(Status::Deleted).next().is_none() {
        return Vec::new();
    }
    let (mut by_content, mut by_line) = (HashMap::<_, Vec<_>>::new(), HashMap::<_, Vec<_>>::new());
    for (place, added) in with(Status::Added) {
        by_content.entry(added.new.id).or_default().push(place);
        for line in filled(&added.added) {
            let holders = by_line.entry(line).or_default();
            holders.extend((holders.last() != Some(&place)).then_some(place));
        }
    }
    let mut pairs = BTreeMap::new();
    let mut unpaired = Vec::new();
    for (place, deleted) in with(Status::Deleted) {
        match by_content.get_mut(&deleted.old.id).and_then(Vec::pop) {
            Some(equal) => _ = pairs.insert(equal, place),
            None => unpaired.push((place, deleted)),
        }
    }
    for (place, deleted) in unpaired {
        let mut shared = BTreeMap::<usize, usize>::new();
        let holders = filled(&deleted.removed).filter_map(|line| by_line.get(line));
        for holder in holders.filter(|all| all.len() <= MAX_HOLDERS).flatten() {
            *shared.entry(*holder).or_default() += 1;
        }
        let free = shared.into_iter().filter(|(holder, _)| !pairs.contains_key(holder));
        let Some((best, lines)) = free.max_by_key(|(_, lines)| *lines) else { continue };
        if 2 * lines > filled(&deleted.removed).count().max(filled(&deltas[best].added).count()) {
            pairs.insert(best, place);
        }
    }
    pairs.into_iter().map(|(to, from)| (from, to)).collect()
}

fn filled(lines: &[ChangedLine]) -> impl Iterator<Item = &str> {
    lines.iter().map(|line| line.text.trim()).filter(|text| !text.is_empty())
}

/// Pairs added lines with equal removed ones.
fn mark_moved(deltas: &mut [Delta]) {
    let mut removed = HashMap::<String, Vec<&mut ChangedLine>>::new();
    let mut added = Vec::new();
    for delta in deltas {
        added.push(&mut delta.added);
        for line in &mut delta.removed {
            removed.entry(line.text.trim().to_owned()).or_default().push(line);
        }
    }
    for line in added.into_iter().flatten() {
        if let Some(twin) = removed.get_mut(line.text.trim()).and_then(Vec::pop) {
            (line.has_moved, twin.has_moved) = (true, true);
        }
    }
}
