//! Finding an agent's files. They belong to the agent and may be missing or unreadable, so nothing
//! here fails: what cannot be read is not there.

use camino::{Utf8Path, Utf8PathBuf};
use cli_to_tools::{System, git_root};

use super::InstructionFile;
use super::payload::{Environment, variable};

/// The user's home as an agent finds it. On Windows that is not `HOME`, which Git Bash sets.
pub fn home(environment: Environment) -> Option<Utf8PathBuf> {
    environment(if cfg!(windows) { "USERPROFILE" } else { "HOME" }).map(Utf8PathBuf::from)
}

/// An agent's own folder: what `moved_by` says if that variable is set, else `name` in `home`.
pub fn user_dir(moved_by: &str, home: &Utf8Path, name: &str) -> Utf8PathBuf {
    variable(moved_by).map_or_else(|| home.join(name), Utf8PathBuf::from)
}

/// A folder as it is given and with its links resolved. An agent may have recorded either.
pub fn spellings(folder: &Utf8Path) -> [Utf8PathBuf; 2] {
    [folder.into(), folder.canonicalize_utf8().unwrap_or_else(|_| folder.into())]
}

/// Tells whether a folder that an agent has recorded is `project`, or lies in it.
pub fn inside(project: &Utf8Path) -> impl Fn(Utf8PathBuf) -> bool {
    let spellings = spellings(project);
    move |folder| spellings.iter().any(|project| folder.starts_with(project))
}

/// What a folder holds, by name. A folder that cannot be read holds nothing.
pub fn entries(folder: &Utf8Path) -> Vec<Utf8PathBuf> {
    let entries = folder.read_dir_utf8().into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(camino::Utf8DirEntry::into_path).collect();
    paths.sort();
    paths
}

/// The files in a folder and below it whose names end in `suffix`.
pub fn below(folder: &Utf8Path, suffix: &str) -> Vec<Utf8PathBuf> {
    // Links are followed, as the agents do, so a loop of them has to end somewhere.
    const DEPTH: usize = 6;
    let mut found = Vec::new();
    let mut folders = vec![folder.to_owned()];
    for _ in 0..DEPTH {
        let (inner, files) = folders.iter().flat_map(|f| entries(f)).partition(|p| p.is_dir());
        folders = inner;
        found.extend(files.into_iter().filter(|file| file.as_str().ends_with(suffix)));
    }
    found
}

/// The paths in a folder that a name of [`InstructionNames`](super::InstructionNames) stands for.
pub fn named(folder: &Utf8Path, name: &str) -> Vec<Utf8PathBuf> {
    match name.split_once("/*") {
        Some((inner, suffix)) => below(&folder.join(inner), suffix),
        None => vec![folder.join(name)],
    }
}

/// The folders from the repository's root down to `project`, or only that one outside git.
pub fn from_git_root(project: &Utf8Path) -> Vec<&Utf8Path> {
    let root = git_root(&System, project).unwrap_or(project);
    let mut folders: Vec<_> = project.ancestors().take_while(|at| at.starts_with(root)).collect();
    folders.reverse();
    folders
}

/// Those of the user's and the project's instruction files that exist, each once.
pub fn instructions(
    user: impl IntoIterator<Item = Utf8PathBuf>,
    project: impl IntoIterator<Item = Utf8PathBuf>,
) -> Vec<InstructionFile> {
    let user = user.into_iter().map(|path| InstructionFile { path, user: true });
    let project = project.into_iter().map(|path| InstructionFile { path, user: false });
    let mut seen = std::collections::HashSet::new();
    let is_new = |file: &InstructionFile| {
        file.path.is_file() && file.path.canonicalize().is_ok_and(|real| seen.insert(real))
    };
    user.chain(project).filter(is_new).collect()
}
