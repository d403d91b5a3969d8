//! What the user asked for.

use camino::{Utf8Path, Utf8PathBuf};

use crate::command::{CommandLine, PROGRAM, on_path};
use crate::{Locations, Scope, Setup, SetupError};

/// What to install, uninstall or examine.
#[derive(Clone, Debug)]
pub struct Request {
    /// An agent's name or program. Without one, every agent that is found.
    pub agent: Option<String>,
    /// Change the project's settings, not the user's.
    pub project_scope: bool,
    /// The user's home.
    pub home: Utf8PathBuf,
    /// The project's root.
    pub project: Utf8PathBuf,
    /// The absolute path of the program that the hook runs.
    pub binary: Utf8PathBuf,
}

impl Request {
    pub(crate) fn scope(&self) -> Scope {
        if self.project_scope { Scope::Project } else { Scope::User }
    }

    pub(crate) fn locations(&self, agent: &dyn Setup) -> Locations {
        Locations { user_dir: agent.user_dir(&self.home), project: self.project.clone() }
    }

    /// The command to register. A project's settings are shared, so they name the program without
    /// its folder whenever that is enough to find it.
    pub(crate) fn command(&self, agent: &str) -> CommandLine {
        let real = |path: &Utf8Path| path.canonicalize().ok();
        let shareable = self.project_scope
            && on_path(PROGRAM, &[]).is_some_and(|found| real(&found) == real(&self.binary));
        CommandLine::new(if shareable { PROGRAM } else { self.binary.as_str() }, agent)
    }

    /// The agent that was named, or else those on this machine.
    pub(crate) fn choose<'a>(
        &self,
        agents: &[&'a dyn Setup],
    ) -> Result<Vec<&'a dyn Setup>, SetupError> {
        let chosen = |agent: &&dyn Setup| match &self.agent {
            Some(name) => name == agent.name() || name == agent.program(),
            None => agent.user_dir(&self.home).is_dir() || on_path(agent.program(), &[]).is_some(),
        };
        let chosen: Vec<_> = agents.iter().copied().filter(chosen).collect();
        let known = agents.iter().map(|agent| agent.name()).collect::<Vec<_>>().join(", ");
        match &self.agent {
            _ if !chosen.is_empty() => Ok(chosen),
            Some(name) => Err(SetupError::UnknownAgent { name: name.clone(), known }),
            None => Err(SetupError::NoAgent { known }),
        }
    }
}
