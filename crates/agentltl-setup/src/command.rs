//! The command that an agent runs as its hook: writing it, and knowing it again.

use std::borrow::Cow;
use std::env;

use camino::{Utf8Path, Utf8PathBuf};

use crate::ListedHook;

pub(crate) const PROGRAM: &str = "agentltl";

/// One command, for each kind of shell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CommandLine {
    /// For `sh` and its kin, Git Bash among them.
    pub posix: String,
    /// For PowerShell.
    pub powershell: String,
}

impl CommandLine {
    pub(crate) fn new(program: &str, agent: &str) -> Self {
        let program = if cfg!(windows) { program.replace('\\', "/") } else { program.into() };
        let posix = format!("{} hook {agent}", quote(&program));
        let powershell = match quote(&program) {
            Cow::Borrowed(_) => posix.clone(),
            Cow::Owned(_) => format!("& '{}' hook {agent}", program.replace('\'', "''")),
        };
        Self { posix, powershell }
    }

    /// The form for this platform's own shell.
    pub fn native(&self) -> &str {
        if cfg!(windows) { &self.powershell } else { &self.posix }
    }
}

/// A word as a POSIX shell reads it.
pub fn quote(word: &str) -> Cow<'_, str> {
    shlex::try_quote(word).unwrap_or_else(|_holds_nul| "''".into())
}

/// The program of an entry that runs our hook for `agent`, or `None` for anyone else's entry.
/// It is ours if it has the usual name, or that of the running `binary`.
pub(crate) fn our_program(hook: &ListedHook, agent: &str, binary: &Utf8Path) -> Option<String> {
    let line = ["command", "bash"].iter().find_map(|field| hook.entry[field].as_str())?;
    let words = cli_to_tools::split_words(line.trim_start_matches("& "))?;
    let [program, verb, name] = <[String; 3]>::try_from(words).ok()?;
    let stem = Utf8Path::new(&program).file_stem();
    let ours = stem == Some(PROGRAM) || stem == binary.file_stem();
    (ours && verb == "hook" && name == agent).then_some(program)
}

/// Where a program is, on `PATH` or else in one of `further`.
pub(crate) fn on_path(program: &str, further: &[Utf8PathBuf]) -> Option<Utf8PathBuf> {
    let suffixes: &[&str] = if cfg!(windows) { &[".exe", ".cmd"] } else { &[""] };
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = env::split_paths(&path).filter_map(|folder| Utf8PathBuf::try_from(folder).ok());
    let folders = folders.filter(|folder| folder.is_absolute()).chain(further.iter().cloned());
    folders
        .flat_map(|folder| {
            suffixes.iter().map(move |suffix| folder.join(format!("{program}{suffix}")))
        })
        .find(|file| file.is_file())
}
