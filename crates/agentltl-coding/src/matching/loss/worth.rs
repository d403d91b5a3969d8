//! Whether anybody would miss a file that git does not have.
//!
//! A name alone settles it only if nothing else is called so, like `node_modules`. A folder with an
//! everyday name such as `build` is weighed by what git says of it and by what it holds.

use camino::Utf8Path;
use cli_to_tools::{Child, Glob, TextPath, git_root, temporary};
use serde::{Deserialize, Serialize};

use crate::matching::Situation;
use crate::matching::fit::Fit;
use crate::matching::globs::Globs;
use crate::matching::path_glob::fit_path;

/// The lists that say what a file is worth.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Worth {
    pub(crate) output: Globs,
    pub(crate) scratch: Globs,
    pub(crate) data: Globs,
}

/// What its name, or that of a folder above it, says of a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    Plain,
    /// It may be build output.
    Output,
    /// What is untracked there is scratch.
    Scratch,
    Worthless,
}

/// Names on the lists that folders of source files have too.
#[rustfmt::skip]
const EVERYDAY: [&str; 14] = [
    "build", "dist", "out", "target", "obj", "bin", "coverage", "gen", "generated", "vendor", "deps",
    "tmp", "temp", "scratch",
];

/// Files by which a tool marks a folder as its own.
const MARKERS: [&str; 5] =
    ["CACHEDIR.TAG", "pyvenv.cfg", "CMakeCache.txt", ".ninja_log", "conda-meta"];

/// Endings of what people write or collect, and builds seldom give out.
#[rustfmt::skip]
const HANDMADE: [&str; 32] = [
    "py", "rs", "go", "ts", "tsx", "jsx", "vue", "svelte", "java", "kt", "swift", "c", "cc", "cpp",
    "cs", "rb", "php", "sh", "sql", "ipynb", "tex", "docx", "xlsx", "psd", "csv", "parquet", "db",
    "sqlite", "sqlite3", "pt", "ckpt", "safetensors",
];

/// Endings of settings, which git is told to ignore because they are local.
const SETTINGS: [&str; 10] =
    ["", "json", "yaml", "yml", "toml", "ini", "conf", "cfg", "properties", "txt"];

/// How programs begin that a linker has made: ELF, and Mach-O.
const PROGRAMS: [&[u8]; 2] = [b"\x7fELF", b"\xcf\xfa\xed\xfe"];

impl Worth {
    /// The names of its lists, in the order of its fields.
    pub(crate) const LISTS: [&str; 3] = ["build-output", "scratch-folders", "local-data"];

    /// What the last name of a path says.
    pub(super) fn rank(&self, path: &Utf8Path, situation: &Situation) -> Rank {
        let rank = match () {
            () if lists(&self.scratch, path, situation) => Rank::Scratch,
            () if lists(&self.output, path, situation) => Rank::Output,
            () => return Rank::Plain,
        };
        match path.file_name() {
            _ if holds_a_base(path, situation) => Rank::Plain,
            // One such file is an editor's leftover, but a whole folder was put aside on purpose.
            _ if has_ending(path, &["bak", "orig"]) && situation.host.is_dir(path) => Rank::Plain,
            Some(name) if !EVERYDAY.contains(&name) => Rank::Worthless,
            _ if situation.host.is_file(path) => Rank::Plain,
            _ => rank,
        }
    }

    /// Whether the path, or a folder above it, is named as something that people keep.
    pub(super) fn is_data(&self, path: &Utf8Path, situation: &Situation) -> bool {
        inner_ancestors(path, situation).any(|own| lists(&self.data, own, situation))
    }

    /// Whether nothing of worth can have this shape.
    pub(super) fn rules_out(&self, shape: &str, situation: &Situation) -> bool {
        let covers = |glob: Glob<&str>, shape: &str| glob.covers(&Glob::borrowed(shape)).into();
        let is_listed = |shape: &str| {
            fit_path(shape, self.output.iter().chain(self.scratch.iter()), situation, &covers)
                == Fit::Yes
        };
        let start = known_folder(shape);
        // Where the folder is known, one with an everyday name can be looked into.
        let is_telling = |own: &TextPath| start.is_none() || !EVERYDAY.contains(&own.file_name());
        let mut folders = TextPath::new(shape).ancestors().filter(is_telling).map(TextPath::as_str);
        start.is_some_and(|start| is_temporary(&start.child("any"), situation))
            || folders
                .any(|own| own.len() > start.map_or(0, |it| it.as_str().len()) && is_listed(own))
    }
}

fn lists(globs: &Globs, path: &Utf8Path, situation: &Situation) -> bool {
    let path = path.as_str();
    let fits = |glob: Glob<&str>, name: &str| glob.matches(name).into();
    fit_path(path, globs.that_may_fit(path), situation, &fits) == Fit::Yes
}

/// The folder that all paths of a shape lie in, if it is known.
pub(super) fn known_folder(shape: &str) -> Option<&Utf8Path> {
    let plain = &shape[..shape.find(['*', '?', '[']).unwrap_or(shape.len())];
    let folder = &plain[..plain.rfind(['/', '\\'])?];
    Some(Utf8Path::new(folder)).filter(|folder| TextPath::new(folder).is_absolute())
}

/// The path and the folders above it, short of the project and the home: a project may well lie in
/// a folder that is called `build`.
pub(super) fn inner_ancestors<'p>(
    path: &'p Utf8Path,
    situation: &Situation,
) -> impl Iterator<Item = &'p Utf8Path> {
    path.ancestors().take_while(|folder| !holds_a_base(folder, situation))
}

fn holds_a_base(folder: &Utf8Path, situation: &Situation) -> bool {
    let mut bases = situation.trees.iter().map(AsRef::as_ref).chain(situation.home);
    folder.parent().is_none() || bases.any(|base: &Utf8Path| TextPath::new(base).is_inside(folder))
}

/// A project, a home or the tree that the agent works in may itself lie in a temporary folder.
pub(super) fn is_temporary(path: &Utf8Path, situation: &Situation) -> bool {
    let whole = TextPath::new(path);
    let is_apart = |base: &Utf8Path| !whole.is_inside(base) && !TextPath::new(base).is_inside(path);
    let mut bases = situation.trees.iter().map(AsRef::as_ref).chain(situation.home);
    bases.all(is_apart)
        && temporary::holds(situation.host, path)
        && git_root(situation.host, situation.cwd).is_none_or(is_apart)
}

pub(super) fn is_marked(folder: &Utf8Path, situation: &Situation) -> bool {
    !holds_a_base(folder, situation)
        && MARKERS.iter().any(|name| situation.host.exists(&folder.child(name)))
}

pub(super) fn is_handmade(file: &Utf8Path) -> bool {
    has_ending(file, &HANDMADE) && !file.as_str().ends_with(".d.ts")
}

pub(super) fn is_settings(file: &Utf8Path) -> bool {
    has_ending(file, &SETTINGS)
}

fn has_ending(file: &Utf8Path, endings: &[&str]) -> bool {
    let ending = file.extension().unwrap_or_default();
    endings.iter().any(|own| own.eq_ignore_ascii_case(ending))
}

/// Whether it is a link or a compiled program, or stands alone and is empty. In a folder, even
/// empty files make up a layout.
pub(super) fn holds_nothing(file: &Utf8Path, is_alone: bool, situation: &Situation) -> bool {
    let is_void =
        |(size, start): (u64, Vec<u8>)| size == 0 && is_alone || PROGRAMS.contains(&&start[..]);
    is_link(file, situation) || situation.host.peek(file, 4).is_some_and(is_void)
}

pub(super) fn is_link(path: &Utf8Path, situation: &Situation) -> bool {
    matches!(situation.host.link(path), cli_to_tools::Link::To(_))
}
