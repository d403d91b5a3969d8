//! Which file a hook runs.
//!
//! It is the binary itself, at a path that outlasts upgrades and cleared caches. Where a package
//! manager keeps a link on `PATH`, that is the link. From a folder that may go, we keep a copy.

use std::fs::{self, File};
use std::io::{self, Read};
use std::{env, iter};

use camino::{Utf8Path, Utf8PathBuf};
use cli_to_tools::Child;

use crate::command::PROGRAM;
use crate::replace::write_for_all;
use crate::{Request, Scope, SetupError, files};

/// Where in the home a copy goes. The second is for when another tool has a link or script in the first.
const USERS_FOLDERS: [&str; 2] = [".local/bin", ".local/share/agentltl/bin"];
const MACHINES_FOLDERS: [&str; 2] = match cfg!(windows) {
    true => ["C:/Program Files/AgentLTL", "C:/Program Files/AgentLTL/bin"],
    false => ["/usr/local/bin", "/opt/agentltl/bin"],
};

/// The program that an install registers.
pub(crate) struct Program {
    pub path: Utf8PathBuf,
    /// Where the running binary must be copied first.
    pub copy: Option<Utf8PathBuf>,
}

impl Program {
    pub fn of(request: &Request) -> Self {
        let name = request.binary.file_name().unwrap_or(PROGRAM);
        let copy_in = |[first, second]: [Utf8PathBuf; 2], root: &Utf8Path| {
            let usual = files::under(root, &first.child(name));
            let is_taken = usual.is_symlink() || is_launcher(&usual);
            let path = if is_taken { second } else { first }.child(name);
            Self { copy: Some(files::under(root, &path)), path }
        };
        if request.scope == Scope::Managed {
            return copy_in(MACHINES_FOLDERS.map(Into::into), &request.root);
        }
        match link_to(&request.binary) {
            Some(path) => Self { path, copy: None },
            None if request.binary.parent().is_some_and(may_go) => {
                copy_in(USERS_FOLDERS.map(|folder| request.home.child(folder)), "".into())
            }
            None => Self { path: request.binary.clone(), copy: None },
        }
    }

    /// Whether the bare name leads to it, once the copy is made.
    pub fn is_on_path(&self) -> bool {
        let is_it = |file: &Utf8Path| file == self.path || is_same(file, &self.path);
        let first = candidates(PROGRAM, lasting_path()).find(|file| is_it(file) || file.is_file());
        first.is_some_and(|file| is_it(&file))
    }

    /// Makes the copy, and returns its path unless it was there already.
    pub fn keep(&self, binary: &Utf8Path) -> Result<Option<&Utf8Path>, SetupError> {
        let Some(copy) = &self.copy else { return Ok(None) };
        let failed =
            |action, path: &Utf8Path, cause| SetupError::Io { action, path: path.into(), cause };
        let bytes = fs::read(binary).map_err(|cause| failed("read", binary, cause))?;
        if fs::read(copy).is_ok_and(|there| there == bytes) {
            return Ok(None);
        }
        replace(copy, &bytes).map_err(|cause| failed("write", copy, cause))?;
        Ok(Some(copy))
    }
}

fn replace(program: &Utf8Path, bytes: &[u8]) -> io::Result<()> {
    if cfg!(windows) && program.exists() {
        // A program that is running can be renamed there, but not replaced.
        fs::rename(program, program.with_extension("old"))?;
    }
    write_for_all(program, bytes, 0o755)
}

/// The link to `binary` on `PATH`. Its folder is resolved, since some last only as long as a shell.
fn link_to(binary: &Utf8Path) -> Option<Utf8PathBuf> {
    let link = on_path(PROGRAM, &[]).filter(|file| file.is_symlink() && is_same(file, binary))?;
    Some(link.parent()?.canonicalize_utf8().ok()?.child(link.file_name()?))
}

/// Whether a folder is in a JavaScript package, a Python environment or uv's cache.
fn may_go(folder: &Utf8Path) -> bool {
    folder.iter().any(|name| name == "node_modules" || name == "archive-v0")
        || folder.with_file_name("pyvenv.cfg").is_file()
}

pub(crate) fn is_same(one: &Utf8Path, other: &Utf8Path) -> bool {
    one.canonicalize().is_ok_and(|real| other.canonicalize().is_ok_and(|other| other == real))
}

/// Whether a file is a script, which at best starts the binary.
pub(crate) fn is_launcher(file: &Utf8Path) -> bool {
    let mut start = [0; 2];
    let is_read =
        file.is_file() && File::open(file).and_then(|mut it| it.read_exact(&mut start)).is_ok();
    is_read && (start == *b"#!" || file.extension() == Some("cmd"))
}

/// Where a program is, on `PATH` or else in one of `further`.
pub(crate) fn on_path(program: &str, further: &[Utf8PathBuf]) -> Option<Utf8PathBuf> {
    candidates(program, lasting_path().chain(further.iter().cloned())).find(|file| file.is_file())
}

/// The file by which a program can be started from here, if only for now.
pub fn installed(program: &str) -> Option<Utf8PathBuf> {
    candidates(program, path()).find(|file| file.is_file())
}

/// `PATH` without what `npx` and `uvx` add for one run.
fn lasting_path() -> impl Iterator<Item = Utf8PathBuf> {
    path().filter(|folder| !may_go(folder))
}

fn path() -> impl Iterator<Item = Utf8PathBuf> {
    let folders = Vec::from_iter(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
    let folders = folders.into_iter().filter_map(|folder| Utf8PathBuf::try_from(folder).ok());
    folders.filter(|folder| folder.is_absolute())
}

fn candidates(
    program: &str,
    folders: impl Iterator<Item = Utf8PathBuf>,
) -> impl Iterator<Item = Utf8PathBuf> {
    let endings = iter::once(env::consts::EXE_SUFFIX).chain(cfg!(windows).then_some(".cmd"));
    folders.flat_map(move |folder| {
        endings.clone().map(move |ending| folder.child(format!("{program}{ending}")))
    })
}
