//! Values that are written in another notation than their key takes.

use crate::matching::{Check, Key};

/// Arguments that hold a whole text, of which people mean a part.
const LONG_TEXTS: [&str; 6] =
    ["content", "new_string", "old_string", "added", "removed", "resulting"];

/// Arguments that hold paths, in which no star is meant as one.
const PATHS: [&str; 7] = ["file_path", "paths", "files", "reads", "writes", "deletes", "touches"];

pub(super) fn doubt(key: &Key, check: &Check) -> Option<String> {
    let name = key.name();
    match check {
        Check::Globs(globs) => globs.texts().find_map(|glob| doubt_glob(name, glob)),
        Check::Equals(text) if text.contains('*') && text.len() > 1 || is_folder(name, text) => {
            Some(format!(
                "`with` takes `{text}` as it stands; write `where: {{{name}: \"{text}\"}}`"
            ))
        }
        _ => None,
    }
}

fn is_folder(key: &str, text: &str) -> bool {
    PATHS.contains(&key) && text.len() > 1 && text.ends_with('/')
}

fn doubt_glob(key: &str, glob: &str) -> Option<String> {
    let is_regex = glob.starts_with('^')
        || glob.len() > 1 && glob.ends_with('$')
        || ["\\.", "\\w", "\\d", "\\s", "\\b", "/.+", "[^"].iter().any(|sign| glob.contains(sign))
        || glob.split_once('(').is_some_and(|(_, rest)| rest.contains('|')) && PATHS.contains(&key);
    let is_fixed = !glob.contains(['*', '?', '[']);
    let is_path = PATHS.contains(&key);
    Some(match glob.strip_prefix('!') {
        Some(rest) if is_path => {
            format!("a glob is not negated by `!`; put `{rest}` under `except`")
        }
        _ if is_regex => {
            format!("`{glob}` is read as a glob; for a regular expression, write `matches`")
        }
        _ if is_path && glob.contains('\\') => {
            format!("globs have forward slashes: write `{}`", glob.replace('\\', "/"))
        }
        _ if is_path && glob.contains(", ") && !glob.contains('{') => {
            format!("`{glob}` is one glob; for several, write a list")
        }
        _ if is_fixed && LONG_TEXTS.contains(&key) => {
            format!("`{glob}` must be all of `{key}`; to find it there, write `*{glob}*`")
        }
        _ => return None,
    })
}
