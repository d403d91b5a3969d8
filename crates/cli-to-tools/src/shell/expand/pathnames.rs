//! Matches a glob against the disk and against the files that the line has written.

use crate::field::Field;
use crate::files::Files;
use crate::glob::Glob;
use crate::path::TextPath;

const MAX_MATCHES: usize = 10_000;

/// Whether a wildcard finds a name by itself, without a dot before it.
type IsListed = fn(&str) -> bool;

/// What a program of Windows makes of a path, quoted or not. Only `.git` is hidden there.
pub fn expand_wildcards(files: Files, path: Field, with_hidden: bool) -> Vec<Field> {
    if !path.stretches().any(|(_, text)| text.contains(['*', '?'])) {
        return vec![path];
    }
    let wild =
        |shape: &String| shape.replace("[*].[*]", "*").replace("[*]", "*").replace("[?]", "?");
    let shapes = path.shapes().iter().map(wild).collect();
    expand(files, path, shapes, if with_hidden { |_| true } else { |name| name != ".git" })
}

/// What a field with unquoted glob characters expands to. `shapes` are its possible patterns.
pub fn expand_glob(files: Files, field: Field, shapes: Vec<String>) -> Vec<Field> {
    expand(files, field, shapes, |name| !name.starts_with('.'))
}

fn expand(files: Files, field: Field, shapes: Vec<String>, is_listed: IsListed) -> Vec<Field> {
    let unknown = |shapes| vec![Field::shaped(&field.text, shapes)];
    let pattern = match (field.as_known(), &shapes[..]) {
        (Some(_), [pattern]) => pattern,
        // A glob that matches nothing stays as it is, and a set does not fit itself.
        _ if field.text.contains('[') => return unknown([shapes, field.shapes()].concat()),
        _ => return unknown(shapes),
    };
    // In zsh, and in bash with `globstar`, this reaches any depth.
    if pattern.contains("**") {
        return unknown(vec![pattern.replace("**/", "*")]);
    }
    let matched = |path| {
        let mut found = Field::known(path);
        found.provenance_mut().pattern = Some(field.text.clone());
        found
    };
    match matches(files, TextPath::new(pattern), is_listed) {
        Some(paths) if paths.is_empty() => vec![field],
        Some(paths) => paths.into_iter().map(matched).collect(),
        None => unknown(shapes),
    }
}

/// The matches, spelt as the pattern is; nothing if they cannot be known or are too many.
fn matches(files: Files, pattern: TextPath, is_listed: IsListed) -> Option<Vec<String>> {
    let cwd = if pattern.is_absolute() {
        files.disk.start.as_str()
    } else {
        files.state.cwd.as_known()?
    };
    let cwd = Some(TextPath::new(cwd)).filter(|_| !files.state.remote)?;
    let mut paths = vec![String::new()];
    let mut segments = pattern.segments().peekable();
    while let Some(segment) = segments.next() {
        let end = segments.peek().map(|_| pattern.style().separator().to_string());
        let literal = Glob::borrowed(segment).known_part();
        if Glob::literal(&literal).as_str() == segment {
            paths
                .iter_mut()
                .for_each(|path| path.extend([&*literal].into_iter().chain(end.as_deref())));
            // A folder that is missing lists nothing, so only the last name needs a look.
            if end.is_none() {
                paths.retain(|path| exists(files, &cwd.join(path)));
            }
            continue;
        }
        let (end, mut found) = (end.unwrap_or_default(), Vec::new());
        for path in &paths {
            let names = fitting_names(files, &cwd.join(path), segment, is_listed)?;
            found.extend(names.iter().map(|name| format!("{path}{name}{end}")));
        }
        paths = Some(found).filter(|found| found.len() <= MAX_MATCHES)?;
    }
    Some(paths)
}

fn exists(files: Files, path: &str) -> bool {
    files.host().exists(path.into()) || files.disk.has_written(&TextPath::new(path).normalise())
}

/// The names in a folder that fit, in order; nothing if the budget does not reach.
fn fitting_names(
    files: Files,
    folder: &str,
    pattern: &str,
    is_listed: IsListed,
) -> Option<Vec<String>> {
    let mut names = files.host().list(folder.into(), files.budget.entries_left() + 1);
    names.extend(files.disk.written_into(&TextPath::new(folder).normalise()).map(str::to_owned));
    if !files.budget.take_entries(names.len() + 1) {
        return None;
    }
    let is_shown = |name: &str| pattern.starts_with('.') || is_listed(name);
    names.retain(|name| is_shown(name) && Glob::borrowed(pattern).matches(name));
    names.sort();
    names.dedup();
    Some(names)
}
