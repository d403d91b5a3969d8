//! Registering the hook.

use agentltl_coding::harness::{Moment, files};
use agentltl_setup::plugin::{self, Plugin};
use agentltl_setup::{
    CommandLine, Layout, Locations, Scope, Setup, TIMEOUT_SECONDS, json_settings,
};
use camino::{Utf8Path, Utf8PathBuf};
use serde_json::{Value, json};

use crate::MistralVibe;

impl Setup for MistralVibe {
    fn program(&self) -> &'static str {
        "vibe"
    }

    fn hook_file(&self, locations: &Locations, scope: Scope) -> Utf8PathBuf {
        locations.folder(scope, ".vibe").join("hooks.toml")
    }

    fn layout(&self) -> Layout {
        Layout::Tables
    }

    fn events(&self) -> &'static [(&'static str, Moment)] {
        &[
            ("session_start", Moment::Start),
            ("pre_agent", Moment::Prompt),
            ("pre_tool", Moment::Before),
            ("post_tool", Moment::After),
            ("post_agent", Moment::Finish),
        ]
    }

    fn entry(&self, event: &str, command: &CommandLine) -> Value {
        let mut entry = json!({
            "name": format!("agentltl-{}", event.replace('_', "-")), "type": event,
            "command": command.preferring_posix(), "timeout": TIMEOUT_SECONDS,
        });
        // A call that the hook fails to judge is then refused.
        if event == "pre_tool" {
            entry["strict"] = true.into();
        }
        entry
    }

    fn advice(&self, scope: Scope) -> Option<&'static str> {
        (scope == Scope::Project)
            .then_some("Vibe runs a project's hooks once you trust the folder.")
    }

    fn has_plugin(&self, locations: &Locations) -> bool {
        let folders = Scope::ALL.map(|scope| locations.folder(scope, ".vibe").join("plugins"));
        let mut plugins = folders.iter().flat_map(|folder| files::entries(folder));
        plugins.any(|folder| json_settings(&folder.join("plugin.json"))["name"] == plugin::NAME)
    }

    fn sample_payload(&self, cwd: &Utf8Path, command: &str) -> Value {
        json!({
            "session_id": "self-test", "cwd": cwd, "hook_event_name": "pre_tool",
            "tool_name": "file_system.bash", "tool_input": {"command": command},
            "tool_call_id": "self-test",
        })
    }

    fn plugin(&self, _folder: &str) -> Option<Plugin> {
        let manifest = plugin::manifest(json!({
            "$schema": "https://agent-plugins.org/schemas/1.0.0/plugin.schema.json",
            "extensions": {"ai.mistral.vibe": {"schemaVersion": 1}},
        }));
        Some(Plugin {
            root_variable: "PLUGIN_ROOT",
            powershell_field: None,
            hooks: "ai.mistral.vibe/hooks.toml",
            manifest: ("plugin.json", manifest),
            marketplace: None,
        })
    }
}
