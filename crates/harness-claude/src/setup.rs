//! Registering the hook. The forms of entries and payloads are the trait's defaults.

use agentltl_coding::harness::Moment;
use agentltl_setup::plugin::{self, Plugin};
use agentltl_setup::{Locations, Problem, Scope, Setup, json_settings, switched_off};
use camino::Utf8PathBuf;
use serde_json::json;

use crate::{ClaudeCode, decode};

impl Setup for ClaudeCode {
    fn program(&self) -> &'static str {
        "claude"
    }

    fn hook_file(&self, locations: &Locations, scope: Scope) -> Utf8PathBuf {
        locations.folder(scope, ".claude").join("settings.json")
    }

    fn events(&self) -> &'static [(&'static str, Moment)] {
        decode::VARIANT.events
    }

    fn obstacles(&self, locations: &Locations) -> Vec<Problem> {
        self.settings_files(locations).iter().filter_map(|file| switched_off(file)).collect()
    }

    fn has_plugin(&self, locations: &Locations) -> bool {
        let mut enabled = serde_json::Map::new();
        for file in self.settings_files(locations) {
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
        let [user, project] = Scope::ALL.map(|scope| self.hook_file(locations, scope));
        let local = project.with_file_name("settings.local.json");
        [user, project, local]
    }
}
