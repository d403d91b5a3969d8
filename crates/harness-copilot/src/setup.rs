//! Registering the hook. Copilot reads every file of a `hooks` folder, so we keep one of our own.

use agentltl_coding::harness::Moment;
use agentltl_setup::plugin::{self, Plugin};
use agentltl_setup::{
    CommandLine, Layout, Locations, Problem, Scope, Setup, TIMEOUT_SECONDS, switched_off,
};
use camino::{Utf8Path, Utf8PathBuf};
use serde_json::{Value, json};

use crate::CopilotCli;
use crate::folder::{Folder, HOOK_FILE};

impl Setup for CopilotCli {
    fn program(&self) -> &'static str {
        "copilot"
    }

    fn hook_file(&self, locations: &Locations, scope: Scope) -> Utf8PathBuf {
        locations.folder(scope, ".github").join(HOOK_FILE)
    }

    fn layout(&self) -> Layout {
        Layout::Lists
    }

    fn events(&self) -> &'static [(&'static str, Moment)] {
        &[
            ("sessionStart", Moment::Start),
            ("userPromptSubmitted", Moment::Prompt),
            ("preToolUse", Moment::Before),
            ("postToolUse", Moment::After),
            ("postToolUseFailure", Moment::AfterFailure),
            ("preCompact", Moment::Other),
            ("agentStop", Moment::Finish),
        ]
    }

    fn entry(&self, _event: &str, command: &CommandLine) -> Value {
        json!({
            "type": "command", "bash": command.posix, "powershell": command.powershell,
            "timeoutSec": TIMEOUT_SECONDS,
        })
    }

    fn advice(&self, scope: Scope) -> Option<&'static str> {
        (scope == Scope::Project)
            .then_some("Copilot runs a project's hooks once you trust the folder.")
    }

    fn obstacles(&self, locations: &Locations) -> Vec<Problem> {
        let shared = [".github/copilot/settings.json", ".github/copilot/settings.local.json"];
        let files = shared.map(|name| locations.project.join(name)).into_iter().chain([
            locations.user_dir.join("settings.json"),
            self.hook_file(locations, Scope::User),
            self.hook_file(locations, Scope::Project),
        ]);
        files.filter_map(|file| switched_off(&file)).collect()
    }

    fn has_plugin(&self, locations: &Locations) -> bool {
        Folder(locations.user_dir.clone()).has_plugin()
    }

    fn sample_payload(&self, cwd: &Utf8Path, command: &str) -> Value {
        json!({"sessionId": "self-test", "cwd": cwd, "toolName": "bash", "toolArgs": {"command": command}})
    }

    fn plugin(&self, folder: &str) -> Option<Plugin> {
        Some(Plugin {
            root_variable: "COPILOT_PLUGIN_ROOT",
            powershell_field: Some("powershell"),
            hooks: "hooks.json",
            manifest: (
                "plugin.json",
                plugin::manifest(json!({"hooks": "hooks.json", "skills": "skills/"})),
            ),
            marketplace: Some((".github/plugin/marketplace.json", plugin::marketplace(folder))),
        })
    }
}
