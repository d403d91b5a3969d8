//! Registering the hook.

use agentltl_coding::harness::{Moment, protocol};
use agentltl_setup::plugin::{self, Plugin};
use agentltl_setup::{
    CommandLine, Layout, Place, Problem, Scope, Setup, TIMEOUT_SECONDS, json_settings, switched_off,
};
use camino::{Utf8Path, Utf8PathBuf};
use serde_json::{Value, json};

use crate::ClaudeCode;

impl Setup for ClaudeCode {
    fn program(&self) -> &'static str {
        "claude"
    }

    fn hook_file(&self, place: &Place, scope: Scope) -> Utf8PathBuf {
        place.folder(scope, ".claude").join("settings.json")
    }

    fn layout(&self) -> Layout {
        Layout::Groups
    }

    fn events(&self) -> &'static [(&'static str, Moment)] {
        &[
            ("SessionStart", Moment::Start),
            ("UserPromptSubmit", Moment::Prompt),
            ("PreToolUse", Moment::Before),
            ("PostToolUse", Moment::After),
            ("PostToolUseFailure", Moment::AfterFailure),
            ("PermissionDenied", Moment::Other),
            ("Stop", Moment::Finish),
        ]
    }

    fn entry(&self, _event: &str, command: &CommandLine) -> Value {
        json!({"type": "command", "command": command.posix, "timeout": TIMEOUT_SECONDS})
    }

    fn obstacles(&self, place: &Place) -> Vec<Problem> {
        self.settings_files(place).iter().filter_map(|file| switched_off(file)).collect()
    }

    fn has_plugin(&self, place: &Place) -> bool {
        let mut enabled = serde_json::Map::new();
        for file in self.settings_files(place) {
            enabled.extend(
                json_settings(&file)["enabledPlugins"].as_object().cloned().unwrap_or_default(),
            );
        }
        plugin::is_enabled(&enabled.into())
    }

    fn sample_payload(&self, cwd: &Utf8Path, command: &str) -> Value {
        protocol::sample_payload(cwd, command)
    }

    fn plugin(&self, folder: &str) -> Plugin {
        Plugin {
            root_variable: "CLAUDE_PLUGIN_ROOT",
            hooks: "hooks/hooks.json",
            manifest: (".claude-plugin/plugin.json", plugin::manifest(json!({}))),
            marketplace: Some((".claude-plugin/marketplace.json", plugin::marketplace(folder))),
        }
    }
}

impl ClaudeCode {
    /// The files that apply, each overriding those before it.
    fn settings_files(self, place: &Place) -> [Utf8PathBuf; 3] {
        let [user, project] = Scope::ALL.map(|scope| self.hook_file(place, scope));
        let local = project.with_file_name("settings.local.json");
        [user, project, local]
    }
}
