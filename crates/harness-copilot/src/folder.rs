//! Copilot's own folder, which knows what its payloads leave out.

use std::fs;

use agentltl_coding::harness::files;
use agentltl_coding::harness::payload::Environment;
use agentltl_setup::{ManagedFolders, json_settings, plugin};
use camino::{Utf8Path, Utf8PathBuf};
use serde_json::Value;

pub(crate) const MOVED_BY: &str = "COPILOT_HOME";
pub(crate) const NAME: &str = ".copilot";
/// Our file, below this folder or a project's `.github`.
pub(crate) const HOOK_FILE: &str = "hooks/agentltl.json";
pub(crate) const MANAGED: ManagedFolders = ManagedFolders {
    linux: "/etc/github-copilot",
    macos: "/etc/github-copilot",
    windows: "C:/ProgramData/GitHub/Copilot",
};
/// Our file below the administrator's folder.
pub(crate) const POLICY_FILE: &str = "policy.d/agentltl.json";
const EVENTS: &str = "events.jsonl";

pub(crate) struct Folder(pub Utf8PathBuf);

impl Folder {
    pub fn of_hook(environment: Environment) -> Option<Self> {
        let moved = environment(MOVED_BY).map(Utf8PathBuf::from);
        moved.or_else(|| Some(files::home(environment)?.join(NAME))).map(Self)
    }

    pub fn transcript(&self, session: &str) -> Utf8PathBuf {
        self.sessions().join(session).join(EVENTS)
    }

    pub fn transcripts(&self) -> impl Iterator<Item = Utf8PathBuf> {
        files::entries(&self.sessions()).into_iter().map(|session| session.join(EVENTS))
    }

    fn sessions(&self) -> Utf8PathBuf {
        self.0.join("session-state")
    }

    /// The session of a subagent. One that another subagent started names only that one, so it is
    /// taken to belong to the session that was last active in its working directory.
    pub fn session_above(&self, parent: String, cwd: &Utf8Path) -> String {
        if self.sessions().join(&parent).is_dir() {
            return parent;
        }
        let last_active = |session: Utf8PathBuf| {
            let workspace = fs::read_to_string(session.join("workspace.yaml")).ok()?;
            let folder = workspace.lines().find_map(|line| line.strip_prefix("cwd: "))?;
            let events = session.join(EVENTS).metadata().or_else(|_| session.metadata());
            let modified = events.ok()?.modified().ok()?;
            (folder.trim_matches(['"', '\'']) == cwd).then_some((modified, session))
        };
        let latest = files::entries(&self.sessions()).into_iter().filter_map(last_active).max();
        latest.and_then(|(_, session)| session.file_name().map(String::from)).unwrap_or(parent)
    }

    pub fn has_plugin(&self) -> bool {
        plugin::is_enabled(&json_settings(&self.0.join("settings.json"))["enabledPlugins"])
    }

    /// Whether this event also reaches a registration that outranks the one that called us.
    ///
    /// Calls have no ids, so the guard cannot tell that it hears of one twice. The administrator's
    /// hook, which is told no folder, comes first. Then come the user's and the plugin; a project's
    /// is last because Copilot may not trust it.
    pub fn is_outranked(&self, environment: Environment) -> bool {
        let Some(caller) = environment("COPILOT_HOOK_DIR").map(Utf8PathBuf::from) else {
            return false;
        };
        let has_users = || has_hook(&self.0.join(HOOK_FILE));
        let policy = MANAGED.here().join(POLICY_FILE);
        if is_obeyed(&policy) && has_hook(&policy) {
            !caller.starts_with(MANAGED.here())
        } else if environment("COPILOT_PLUGIN_ROOT").is_some_and(|root| caller.starts_with(root)) {
            has_users()
        } else {
            caller.ends_with(".github/hooks") && (has_users() || self.has_plugin())
        }
    }

    /// The names of the MCP servers that the user has set up.
    pub fn mcp_servers(&self) -> Vec<String> {
        let settings = json_settings(&self.0.join("mcp-config.json"));
        settings["mcpServers"].as_object().into_iter().flat_map(|map| map.keys().cloned()).collect()
    }
}

/// It is read as strictly as Copilot reads it, or the other hooks would yield to one that never runs.
fn has_hook(file: &Utf8Path) -> bool {
    let text = fs::read(file).unwrap_or_default();
    let settings: Value = serde_json::from_slice(&text).unwrap_or_default();
    settings["hooks"]["preToolUse"][0].is_object() && settings["disableAllHooks"] != true
}

/// Whether a policy file is there, and nobody but root can change it.
pub(crate) fn is_obeyed(policy: &Utf8Path) -> bool {
    #[cfg(unix)]
    let is_closed = |file: fs::Metadata| {
        use std::os::unix::fs::MetadataExt;
        file.uid() == 0 && file.mode() & 0o022 == 0
    };
    #[cfg(not(unix))]
    let is_closed = |_| true;
    policy.metadata().is_ok_and(is_closed)
}
