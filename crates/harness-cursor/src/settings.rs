//! What a hook reads of Cursor's settings, which only MCP calls and the narrow events need.

use std::collections::BTreeSet;

use agentltl_coding::harness::{files, payload};
use agentltl_setup::{ManagedFolders, json_settings};
use camino::{Utf8Path, Utf8PathBuf};
use serde_json::Value;

/// The folder with its settings, in the home and in a project.
pub(crate) const FOLDER: &str = ".cursor";

pub(crate) const HOOK_FILE: &str = "hooks.json";

pub(crate) const MANAGED: ManagedFolders = ManagedFolders {
    linux: "/etc/cursor",
    macos: "/Library/Application Support/Cursor",
    windows: "C:/ProgramData/Cursor",
};

/// Whether Cursor's own files register our hook for an event.
pub(crate) fn has_hook_for(event: &str, project: &Utf8Path) -> bool {
    let is_ours = |entry: &Value| {
        let command = entry["command"].as_str().unwrap_or_default();
        command.contains("agentltl") && command.contains(" hook cursor")
    };
    let has_entry = |file: Utf8PathBuf| {
        // Cursor passes over a file that is a link.
        !file.is_symlink()
            && json_settings(&file)["hooks"][event]
                .as_array()
                .is_some_and(|all| all.iter().any(is_ours))
    };
    folders(project).chain([MANAGED.here().into()]).map(|own| own.join(HOOK_FILE)).any(has_entry)
}

/// The MCP server, if just one is configured.
pub(crate) fn only_server(project: &Utf8Path) -> Option<String> {
    let settings = Vec::from_iter(folders(project).map(|own| json_settings(&own.join("mcp.json"))));
    let servers = settings.iter().filter_map(|file| file["mcpServers"].as_object());
    let mut names: BTreeSet<&String> = servers.flat_map(|servers| servers.keys()).collect();
    names.pop_first().filter(|_| names.is_empty()).cloned()
}

fn folders(project: &Utf8Path) -> impl Iterator<Item = Utf8PathBuf> {
    [project.into()].into_iter().chain(files::home(&payload::variable)).map(|own| own.join(FOLDER))
}
