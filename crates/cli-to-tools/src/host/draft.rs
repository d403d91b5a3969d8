//! Tells a script that has just been written from the programs that a project keeps.
//!
//! Nothing records who wrote a file, so this goes by its time and by git's index. The index is read
//! here because running git would cost more than the whole hook, and only for a recent file.

use std::fs;
use std::time::{Duration, UNIX_EPOCH};

use camino::Utf8Path;

/// Longer than a session is likely to be.
const RECENT: Duration = Duration::from_hours(24);
const MAX_INDEX: u64 = 64 << 20;

/// An entry starts with ten numbers: two times of two each, four of no use here, and the size.
const NUMBERS: usize = 40;

/// The answer of [`Host::draft`](super::Host::draft).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Draft {
    /// Git does not track the file.
    New,
    /// Git tracks it, and it has been written since.
    Changed,
}

/// `path` has its links resolved.
pub fn draft(path: &Utf8Path) -> Option<Draft> {
    let file = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    let modified = file.modified().ok()?;
    if modified.elapsed().is_ok_and(|age| age > RECENT) {
        return None;
    }
    let Some(root) = path.ancestors().skip(1).find(|folder| folder.join(".git").exists()) else {
        return Some(Draft::New);
    };
    let mut git = root.join(".git");
    if git.is_file() {
        git = root.join(fs::read_to_string(&git).ok()?.strip_prefix("gitdir:")?.trim());
    }
    let index = match fs::metadata(git.join("index")) {
        Ok(index) if !index.is_file() || index.len() > MAX_INDEX => return None,
        Ok(_) => fs::read(git.join("index")).ok()?,
        Err(_) => return Some(Draft::New),
    };
    let name = path.strip_prefix(root).ok()?.iter().collect::<Vec<_>>().join("/");
    // The index does not say whether its ids are SHA-1 or SHA-256, but only one of them reads.
    let Some(entry) = [20, 32].into_iter().find_map(|id| find(&index, name.as_bytes(), id))? else {
        return Some(Draft::New);
    };
    let time = modified.duration_since(UNIX_EPOCH).ok()?;
    let is_same = number(entry, 8)? == time.as_secs() as u32
        && [0, time.subsec_nanos()].contains(&number(entry, 12)?)
        && number(entry, 36)? == file.len() as u32;
    (!is_same).then_some(Draft::Changed)
}

fn number(bytes: &[u8], at: usize) -> Option<u32> {
    Some(u32::from_be_bytes(*bytes.get(at..)?.first_chunk()?))
}

/// The entry of that name, if there is one; nothing at all if the index cannot be read.
fn find<'i>(index: &'i [u8], wanted: &[u8], id_length: usize) -> Option<Option<&'i [u8]>> {
    let (version, count) = (number(index.strip_prefix(b"DIRC")?, 0)?, number(index, 8)?);
    let (mut rest, mut name) = (index.get(12..)?, Vec::new());
    for _ in 0..count {
        let flags = u16::from_be_bytes(*rest.get(NUMBERS + id_length..)?.first_chunk()?);
        let mut at = NUMBERS + id_length + if flags & 0x4000 == 0 { 2 } else { 4 };
        // Version 4 says how much to take off the name before, and then what to add.
        let dropped = if version == 4 { variable_number(rest, &mut at)? } else { name.len() };
        name.truncate(name.len().checked_sub(dropped)?);
        let end = at + memchr::memchr(0, rest.get(at..)?)?;
        name.extend_from_slice(&rest[at..end]);
        if usize::from(flags & 0xfff) != name.len().min(0xfff) || name.is_empty() {
            return None;
        }
        if name == wanted {
            return Some(Some(rest));
        }
        rest = rest.get(if version == 4 { end + 1 } else { (end + 8) & !7 }..)?;
    }
    // A split index keeps most of its entries in another file.
    (!rest.starts_with(b"link")).then_some(None)
}

fn variable_number(bytes: &[u8], at: &mut usize) -> Option<usize> {
    let mut value = 0usize;
    loop {
        let byte = *bytes.get(*at)?;
        *at += 1;
        value = value.checked_add(usize::from(byte & 0x7f))?;
        if byte & 0x80 == 0 {
            return Some(value);
        }
        value = value.checked_add(1)?.checked_mul(128)?;
    }
}
