//! Registering the hook. The forms of entries and payloads are the trait's defaults.

use agentltl_coding::harness::{Moment, files};
use agentltl_setup::plugin::{self, Plugin};
use agentltl_setup::{
    Absence, Locations, ManagedFolders, Problem, Scope, Setup, Tolerance, json_settings,
    managed_only, switched_off,
};
use camino::Utf8PathBuf;
use serde_json::{Value, json};

use crate::{ClaudeCode, decode};

const DROP_INS: &str = "managed-settings.d";
/// What `--safe-mode` and `--bare` set. Either leaves only the administrator's hooks.
const MODES_WITHOUT_HOOKS: [&str; 2] = ["CLAUDE_CODE_SAFE_MODE", "CLAUDE_CODE_SIMPLE"];

impl Setup for ClaudeCode {
    fn program(&self) -> &'static str {
        "claude"
    }

    fn hook_file(&self, locations: &Locations, scope: Scope) -> Utf8PathBuf {
        let folder = locations.folder(scope, ".claude");
        match scope {
            Scope::Managed => folder.join(DROP_INS).join("agentltl.json"),
            _ => folder.join("settings.json"),
        }
    }

    fn managed_folders(&self) -> Option<ManagedFolders> {
        Some(ManagedFolders {
            linux: "/etc/claude-code",
            macos: "/Library/Application Support/ClaudeCode",
            windows: "C:/Program Files/ClaudeCode",
        })
    }

    fn other_hook_files(&self, locations: &Locations) -> Vec<(Scope, Utf8PathBuf)> {
        let [.., local] = self.settings_files(locations);
        let ours = self.hook_file(locations, Scope::Managed);
        let managed = managed_files(locations).into_iter().filter(|file| *file != ours);
        managed.map(|file| (Scope::Managed, file)).chain([(Scope::Project, local)]).collect()
    }

    fn tolerance(&self) -> Tolerance {
        Tolerance {
            byte_order_mark: true,
            // At other events it passes over just the hook that is misshapen.
            checked_events: &["PreToolUse", "PermissionRequest"],
            groups_without_hooks: false,
            entry_types: Some(&["command", "prompt", "agent", "http", "mcp_tool"]),
            ..Tolerance::PLAIN_JSON
        }
    }

    fn events(&self) -> &'static [(&'static str, Moment)] {
        decode::VARIANT.events
    }

    fn fail_closed(&self) -> Option<(&'static str, Value)> {
        Some(("onFailure", "block".into()))
    }

    fn absence(&self) -> Absence {
        Absence::InComment
    }

    fn obstacles(&self, locations: &Locations, scope: Scope) -> Vec<Problem> {
        match scope {
            Scope::Managed => switched_off(&managed_files(locations)).into_iter().collect(),
            _ => self.unmanaged_obstacles(locations, false),
        }
    }

    fn plugin_obstacles(&self, locations: &Locations) -> Vec<Problem> {
        self.unmanaged_obstacles(locations, true)
    }

    fn has_plugin(&self, locations: &Locations) -> bool {
        let mut enabled = serde_json::Map::new();
        let is_read = |file: &Utf8PathBuf| self.tolerance().fault_in(file, self.layout()).is_none();
        for file in self.settings_files(locations).into_iter().filter(is_read) {
            enabled.extend(
                json_settings(&file)["enabledPlugins"].as_object().cloned().unwrap_or_default(),
            );
        }
        plugin::is_enabled(&enabled.into())
    }

    fn plugin(&self, folder: &str) -> Option<Plugin> {
        Some(Plugin {
            root_variable: "CLAUDE_PLUGIN_ROOT",
            powershell_field: None,
            hooks: "hooks/hooks.json",
            manifest: (".claude-plugin/plugin.json", plugin::manifest(json!({}))),
            marketplace: Some((".claude-plugin/marketplace.json", plugin::marketplace(folder))),
        })
    }
}

impl ClaudeCode {
    /// The files that apply, each overriding those before it.
    fn settings_files(self, locations: &Locations) -> [Utf8PathBuf; 3] {
        let [user, project] =
            [Scope::User, Scope::Project].map(|scope| self.hook_file(locations, scope));
        let local = project.with_file_name("settings.local.json");
        [user, project, local]
    }

    /// A project cannot switch back on what the user has switched off, nor set these modes.
    fn unmanaged_obstacles(self, locations: &Locations, for_plugin: bool) -> Vec<Problem> {
        let (files, managed) = (self.settings_files(locations), managed_files(locations));
        let (user, settings) = (&files[0], json_settings(&files[0]));
        let mode = |name: &str| {
            if settings["env"][name].as_str().is_some_and(Problem::is_on) {
                return Some(Problem::switched_off(&format!("env.{name}"), user));
            }
            Problem::switched_off_by_variable(name)
        };
        let switches = [&files[..1], &files[1..], &managed].into_iter().filter_map(switched_off);
        switches
            .chain(managed.iter().filter_map(|file| managed_only(file, for_plugin)))
            .chain(MODES_WITHOUT_HOOKS.into_iter().filter_map(mode))
            .collect()
    }
}

/// The administrator's files, each overriding those before it.
fn managed_files(locations: &Locations) -> Vec<Utf8PathBuf> {
    let mut all = files::entries(&locations.managed_dir.join(DROP_INS));
    all.retain(|file| file.extension() == Some("json"));
    all.sort();
    all.insert(0, locations.managed_dir.join("managed-settings.json"));
    all
}
