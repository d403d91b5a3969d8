//! What setup needs to know of an agent.
//!
//! [`Setup`] extends [`Harness`], so one value is the whole agent. Its defaults are Claude Code's
//! forms, which most agents have copied: three methods are enough for one of those.

use agentltl_coding::harness::{Harness, Moment, Output, Reply, protocol};
use camino::{Utf8Path, Utf8PathBuf};
use serde_json::{Value, json};

use crate::{
    Absence, CommandLine, Files, Layout, ListedHook, Locations, ManagedFolders, Problem, Scope,
    SetupError, Tolerance,
};

/// How long an agent waits for the hook. When that runs out, most let the call through.
pub const TIMEOUT_SECONDS: u64 = 30;

/// Where and how an agent's hooks are registered.
pub trait Setup: Harness {
    /// The agent's executable, as it is found on `PATH`.
    fn program(&self) -> &'static str;

    /// Other agents that run its hooks and have none of their own. Their names stand for it.
    fn guests(&self) -> &'static [&'static str] {
        &[]
    }

    /// The file that our entries go into.
    fn hook_file(&self, locations: &Locations, scope: Scope) -> Utf8PathBuf;

    /// Where an administrator's settings are, if the agent has such.
    fn managed_folders(&self) -> Option<ManagedFolders> {
        None
    }

    /// Whether a hook can be registered in a scope.
    fn has_scope(&self, scope: Scope) -> bool {
        scope != Scope::Managed || self.managed_folders().is_some()
    }

    /// Whether an administrator has to name the agent to register the hook, since that has a price.
    fn is_managed_only_by_name(&self, _locations: &Locations) -> bool {
        false
    }

    /// The setting, and its value, by which the administrator's JSON file keeps users from
    /// switching all hooks off. It is written with the hook, unless the file has it.
    fn managed_pin(&self) -> Option<(&'static [&'static str], bool)> {
        None
    }

    /// Further files in which someone may have registered the hook by hand.
    fn other_hook_files(&self, _locations: &Locations) -> Vec<(Scope, Utf8PathBuf)> {
        Vec::new()
    }

    /// The shape of these files.
    fn layout(&self) -> Layout {
        Layout::Groups
    }

    /// The shape of one of them, where they differ.
    fn layout_of(&self, _file: &Utf8Path) -> Layout {
        self.layout()
    }

    /// What it puts up with in these files, if they are JSON.
    fn tolerance(&self) -> Tolerance {
        Tolerance::ANY
    }

    /// The events that we listen to, under the agent's names for them.
    fn events(&self) -> &'static [(&'static str, Moment)];

    /// The entry that runs `command` on an event.
    fn entry(&self, _event: &str, command: &CommandLine) -> Value {
        json!({"type": "command", "command": command.preferring_posix(), "timeout": TIMEOUT_SECONDS})
    }

    /// The field and value with which an entry refuses the call when its hook fails.
    fn fail_closed(&self) -> Option<(&'static str, Value)> {
        None
    }

    /// How a refusal can say that the program is missing.
    fn absence(&self) -> Absence {
        Absence::Untold
    }

    /// What an entry prints for [`Absence::InRefusal`].
    fn refusal(&self, reply: &Reply) -> Output {
        self.encode(Moment::Before, reply)
    }

    /// Brings other files into line with a change to the hook file.
    fn update_other_files(
        &self,
        _locations: &Locations,
        _change: &HookFileChange,
        _files: &mut Files,
    ) -> Result<(), SetupError> {
        Ok(())
    }

    /// Why the agent will not run our entries in a scope, if it will not.
    fn distrust(
        &self,
        _locations: &Locations,
        _scope: Scope,
        _ours: &[ListedHook],
    ) -> Option<Problem> {
        None
    }

    /// What the user has to know about a hook in this scope.
    fn advice(&self, _locations: &Locations, _scope: Scope) -> Vec<String> {
        Vec::new()
    }

    /// Settings that keep the hooks of a scope from running.
    fn obstacles(&self, _locations: &Locations, _scope: Scope) -> Vec<Problem> {
        Vec::new()
    }

    /// The same for the hooks of our plugin.
    fn plugin_obstacles(&self, locations: &Locations) -> Vec<Problem> {
        self.obstacles(locations, Scope::User)
    }

    /// Whether our plugin is installed and switched on.
    fn has_plugin(&self, _locations: &Locations) -> bool {
        false
    }

    /// The payload that the agent sends before it runs a shell command.
    fn sample_payload(&self, cwd: &Utf8Path, command: &str) -> Value {
        protocol::sample_payload(cwd, command)
    }

    /// Whether the agent takes this for the refusal of a call.
    fn is_refusal(&self, output: &Output) -> bool {
        output.stdout.contains(r#""deny""#)
    }

    /// The agent's plugin, if it has one, which is kept in `folder` of the marketplace.
    fn plugin(&self, _folder: &str) -> Option<Plugin> {
        None
    }
}

/// What is particular to one agent's plugin.
#[derive(Clone, Debug)]
pub struct Plugin {
    /// The variable in which a hook is given the plugin's folder.
    pub root_variable: &'static str,
    /// The field of an entry that holds its command for Windows, if the agent has one. Without
    /// it, one command serves both `sh` and PowerShell.
    pub powershell_field: Option<&'static str>,
    /// The hook file, in the plugin.
    pub hooks: &'static str,
    /// The manifest and its path in the plugin.
    pub manifest: (&'static str, Value),
    /// The marketplace's manifest and its path in the repository, if the agent has marketplaces.
    pub marketplace: Option<(&'static str, Value)>,
}

/// What an install or uninstall did to a hook file.
#[derive(Clone, Debug, Default)]
pub struct HookFileChange {
    /// Whom the file applies to.
    pub scope: Scope,
    /// The hook file.
    pub file: Utf8PathBuf,
    /// Our entries that were taken out.
    pub removed: Vec<ListedHook>,
    /// The entries of others that moved up as a result, before and after.
    pub moved: Vec<(ListedHook, ListedHook)>,
    /// Our entries that are there now.
    pub present: Vec<ListedHook>,
}
