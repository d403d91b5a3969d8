//! Where a glob starts when it is tried on a path.
//!
//! A rule does not say whether its glob is absolute, from the project or a mere name, so a path is
//! tried in each of the ways that the glob's first and last characters leave open.

use std::borrow::Cow;

use camino::Utf8Path;
use cli_to_tools::{Child, Glob, TextPath, ignores_case, temporary};

use super::fit::Fit;
use super::situation::Situation;

pub(super) const WILDCARDS: [char; 3] = ['*', '?', '['];

/// Compares a glob with a name, or with the shape of a value that is only partly known.
pub(super) type Comparison<'c> = &'c dyn Fn(Glob<&str>, &str) -> Fit;

/// One path, and its names from the places at which a glob may start.
struct Names<'p> {
    whole: &'p str,
    from_roots: Vec<&'p str>,
    from_home: Option<&'p str>,
    last_part: Option<&'p str>,
}

pub(super) fn fit_path<'g>(
    path: &str,
    globs: impl Iterator<Item = Glob<&'g str>>,
    situation: &Situation,
    compare: Comparison,
) -> Fit {
    let mut globs = globs.peekable();
    if globs.peek().is_none() {
        return Fit::No;
    }
    let names = Names::of(path, situation);
    Fit::any(globs.map(|glob| match with_slashes(glob.as_str()) {
        Cow::Borrowed(glob) => names.fit(glob, compare),
        Cow::Owned(other) => names.fit(glob.as_str(), compare).max(names.fit(&other, compare)),
    }))
}

/// People on Windows write `gen\*`, and mean the same on every system.
fn with_slashes(text: &str) -> Cow<'_, str> {
    if text.contains('\\') { text.replace('\\', "/").into() } else { text.into() }
}

/// The second name of a path in the folder for temporary files of Windows, as Git Bash has it.
pub(super) fn as_temporary(path: &str, situation: &Situation) -> Option<String> {
    temporary::name_in_git_bash(situation.host, situation.home, path)
}

/// The path from each of the project's roots that it lies in.
pub(super) fn from_roots<'p>(path: &'p str, situation: &Situation) -> Vec<&'p str> {
    situation.roots.iter().filter_map(|root| below(path, root, situation)).collect()
}

fn below<'p>(path: &'p str, folder: &Utf8Path, situation: &Situation) -> Option<&'p str> {
    let in_other_case = || {
        let rest = TextPath::new(path).in_any_case().relative_to(folder);
        rest.filter(|_| ignores_case(situation.host, folder.as_str()))
    };
    match TextPath::new(path).relative_to(folder).or_else(in_other_case)? {
        "" => {
            (!TextPath::new(path).ends_with_separator() || path == folder.as_str()).then_some(".")
        }
        rest => Some(rest),
    }
}

impl<'p> Names<'p> {
    fn of(path: &'p str, situation: &Situation) -> Self {
        let last_part = TextPath::new(path).segments().next_back();
        let last_part = last_part.filter(|name| !name.is_empty() && name.len() < path.len());
        // An unknown start may be any folder, but it does not stand for the last part too.
        let may_start_at_home = path.starts_with('*') && last_part.is_some();
        let from_home = situation.home.and_then(|home| below(path, home, situation));
        let from_home = from_home.or(may_start_at_home.then_some(path));
        Self { whole: path, from_roots: from_roots(path, situation), from_home, last_part }
    }

    fn fit(&self, written: &str, compare: Comparison) -> Fit {
        // A path is where its dots lead, unless the glob asks for the dots themselves.
        if self.whole.contains("..") && has_dots(self.whole) && !has_dots(written) {
            return Fit::No;
        }
        let glob = &*with_contents(written);
        let on = |glob: &str, name: &str| compare(Glob::borrowed(glob), name);
        let in_project = |glob: &str| Fit::any(self.from_roots.iter().map(|name| on(glob, name)));
        if let Some(rest) = glob.strip_prefix("~/") {
            return on(glob, self.whole).max(self.from_home.map_or(Fit::No, |name| on(rest, name)));
        }
        if glob.starts_with("//") {
            return match self.whole.starts_with(r"\\") {
                true => on(glob, &with_slashes(self.whole)),
                false => on(&glob[1..], self.whole),
            };
        }
        // The folders above the project are not the rule's business: `**/src/*` in `~/src/shop`.
        if glob.starts_with("**/") && !self.from_roots.is_empty() {
            return in_project(glob);
        }
        let anywhere = match is_folder_name(written) {
            true => in_project(&format!("*/{glob}")),
            false => {
                self.last_part.filter(|_| !glob.contains('/')).map_or(Fit::No, |it| on(glob, it))
            }
        };
        anywhere.max(in_project(from_project(glob))).max(on(glob, self.whole))
    }
}

fn has_dots(path: &str) -> bool {
    TextPath::new(path).segments().any(|segment| segment == "..")
}

/// `gen/` is all that is in that folder.
fn with_contents(glob: &str) -> Cow<'_, str> {
    match glob.ends_with('/') && !glob.trim_matches('/').is_empty() {
        true => format!("{glob}*").into(),
        false => glob.into(),
    }
}

/// `gen/` without another slash is such a folder at any depth, as in a gitignore.
pub(super) fn is_folder_name(glob: &str) -> bool {
    glob.strip_suffix('/')
        .is_some_and(|name| !name.contains('/') && !["", ".", "~"].contains(&name))
}

/// The glob as it reads from the project's root.
pub(super) fn from_project(glob: &str) -> &str {
    let rooted = glob.strip_prefix('/').filter(|rest| !rest.is_empty());
    glob.strip_prefix("./").or(rooted).unwrap_or(glob)
}

/// Whether the plain start of some glob leads into the folder.
pub(super) fn names_place_in(
    folder: TextPath,
    globs: &super::Globs,
    situation: &Situation,
) -> bool {
    let way_from = |base: &Utf8Path| match TextPath::new(base).is_inside(&folder) {
        true => Some(""),
        false => folder.relative_to(base),
    };
    let from_home = situation.home.and_then(way_from);
    let from_roots: Vec<&str> = situation.roots.iter().filter_map(|root| way_from(root)).collect();
    let leads_from_root = |start: &str| {
        let start = TextPath::new(start);
        start.has_separator() && from_roots.iter().any(|way| start.is_inside(way))
    };
    let is_in_project =
        |start: &str| situation.roots.iter().any(|root| situation.host.exists(&root.child(start)));
    // Only a glob that starts from inside the folder can lead there without naming it.
    let holds_a_base = from_home == Some("") || from_roots.contains(&"");
    globs.that_may_name(if holds_a_base { "" } else { folder.file_name() }).any(|glob| {
        let glob = with_slashes(glob.as_str());
        let start = glob.split(WILDCARDS).next().unwrap_or_default();
        match (start.strip_prefix("~/"), start.strip_prefix('/')) {
            (Some(rest), _) => from_home.is_some_and(|way| TextPath::new(rest).is_inside(way)),
            (_, Some(rest)) if rest.starts_with('/') => TextPath::new(rest).is_inside(&folder),
            (_, Some(rest)) => {
                TextPath::new(start).is_inside(&folder)
                    || leads_from_root(rest) && is_in_project(rest)
            }
            _ => TextPath::new(start).is_inside(&folder) || leads_from_root(start),
        }
    })
}
