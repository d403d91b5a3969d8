//! Whose settings a hook goes into, and the folders in which those are.

use camino::{Utf8Path, Utf8PathBuf};

use crate::Problem;

/// Whom a registration applies to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scope {
    /// The user, in every project.
    #[default]
    User,
    /// Everyone who works on the project.
    Project,
    /// Everyone on the machine, by the administrator's decision.
    Managed,
}

impl Scope {
    /// All three, the user's first.
    pub const ALL: [Self; 3] = [Self::User, Self::Project, Self::Managed];

    /// The command that does `verb`, which is `install` or `uninstall`, for an agent in this scope.
    pub fn command(self, verb: &str, agent: &str) -> String {
        let option = match self {
            Self::User => "",
            Self::Project => " --project",
            Self::Managed => " --managed",
        };
        format!("agentltl {verb} {agent}{option}")
    }

    /// A problem that a new install mends.
    pub(crate) fn reinstall(self, agent: &str, what: String) -> Problem {
        Problem::new(what, format!("run `{}`", self.command("install", agent)))
    }
}

/// The folders in which an agent's settings are.
#[derive(Clone, Debug)]
pub struct Locations {
    /// The agent's own folder.
    pub user_dir: Utf8PathBuf,
    /// The project's root.
    pub project: Utf8PathBuf,
    /// The administrator's folder for the agent, which is empty if it has none.
    pub managed_dir: Utf8PathBuf,
}

/// The administrator's folder for an agent, on each system.
#[derive(Clone, Copy, Debug)]
pub struct ManagedFolders {
    /// On Linux, and on any system that is not named here.
    pub linux: &'static str,
    /// On macOS.
    pub macos: &'static str,
    /// On Windows.
    pub windows: &'static str,
}

impl ManagedFolders {
    /// The one of this system.
    pub fn here(self) -> &'static Utf8Path {
        Utf8Path::new(match std::env::consts::OS {
            "macos" => self.macos,
            "windows" => self.windows,
            _ => self.linux,
        })
    }
}

impl Locations {
    /// The agent's own folder, its folder `in_project`, or the administrator's.
    pub fn folder(&self, scope: Scope, in_project: &str) -> Utf8PathBuf {
        match scope {
            Scope::User => self.user_dir.clone(),
            Scope::Project => self.project.join(in_project),
            Scope::Managed => self.managed_dir.clone(),
        }
    }
}
