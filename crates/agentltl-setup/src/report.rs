//! What setup tells the user.

use std::{fmt, io};

use camino::{Utf8Path, Utf8PathBuf};

/// Why nothing could be done.
#[derive(Debug, thiserror::Error)]
pub enum SetupError {
    /// The request names no agent that we know.
    #[error("there is no agent `{name}`; choose from {known}")]
    UnknownAgent {
        /// The name in the request.
        name: String,
        /// The names that we know.
        known: String,
    },
    /// No agent was named, and none is installed.
    #[error("no coding agent was found; install one, or name one of {known}")]
    NoAgent {
        /// The names that we know.
        known: String,
    },
    /// A settings file makes no sense.
    #[error("{path} is broken, so nothing was changed; repair it and try again: {cause}")]
    Broken {
        /// The file.
        path: Utf8PathBuf,
        /// What is wrong, and where.
        cause: String,
    },
    /// A settings file is not to be changed.
    #[error("{path} is read-only, so nothing was changed; make it writable, or name another agent")]
    ReadOnly {
        /// The file.
        path: Utf8PathBuf,
    },
    /// A file cannot be read or written.
    #[error("cannot {action} {path}: {cause}")]
    Io {
        /// What was tried.
        action: &'static str,
        /// The file.
        path: Utf8PathBuf,
        /// What the system said.
        cause: io::Error,
    },
}

/// Something that keeps the guard from working.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub(crate) what: String,
    fix: Option<String>,
}

impl Problem {
    /// What is wrong, and what to do about it.
    pub fn new(what: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { what: what.into(), fix: Some(fix.into()) }
    }

    /// A setting that switches hooks off.
    pub fn switched_off(setting: &str, file: &Utf8Path) -> Self {
        Self::new("hooks are switched off", format!("remove `{setting}` from {file}"))
    }

    /// A variable that switches hooks off, if it is on in our own environment.
    pub fn switched_off_by_variable(name: &str) -> Option<Self> {
        let is_set = std::env::var(name).is_ok_and(|value| Self::is_on(&value));
        is_set.then(|| Self::new("hooks are switched off", format!("unset {name}")))
    }

    /// Whether agents take such a variable to be on.
    pub fn is_on(value: &str) -> bool {
        ["1", "true", "yes", "on"].contains(&&*value.to_lowercase())
    }

    /// An administrator's setting that drops everyone else's hooks.
    pub fn managed_only(setting: &str, file: &Utf8Path) -> Self {
        let what = format!("`{setting}` in {file} drops the hooks of users and projects");
        Self::new(what, "have the administrator run `agentltl install --managed`")
    }

    /// A project whose hooks an agent skips until its user trusts the folder.
    pub fn untrusted_project(agent: &str) -> Self {
        let what = format!("{agent} does not trust this project, so it skips its hooks");
        Self::new(what, format!("start {agent} here and trust the folder"))
    }

    /// A problem whose own words say what to do.
    pub(crate) fn plain(what: String) -> Self {
        Self { what, fix: None }
    }
}

/// What was done or found, agent by agent.
#[derive(Clone, Debug, Default)]
pub struct Report {
    pub(crate) sections: Vec<Section>,
    /// What is true of no one agent.
    pub(crate) notes: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Section {
    pub agent: &'static str,
    pub facts: Vec<String>,
    pub problems: Vec<Problem>,
}

impl Section {
    /// Adds problems, each once.
    pub fn object(&mut self, problems: impl IntoIterator<Item = Problem>) {
        for problem in problems {
            if !self.problems.contains(&problem) {
                self.problems.push(problem);
            }
        }
    }
}

impl Report {
    /// Whether no problem was found.
    pub fn healthy(&self) -> bool {
        self.sections.iter().all(|section| section.problems.is_empty())
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for section in &self.sections {
            writeln!(out, "{}", section.agent)?;
            for fact in &section.facts {
                writeln!(out, "  {fact}")?;
            }
            for Problem { what, fix } in &section.problems {
                writeln!(out, "  PROBLEM: {}", what.trim_end().replace('\n', "\n    "))?;
                if let Some(fix) = fix {
                    writeln!(out, "    fix: {fix}")?;
                }
            }
        }
        self.notes.iter().try_for_each(|note| writeln!(out, "{note}"))
    }
}
