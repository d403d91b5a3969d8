//! Registering the hook. Codex skips one that it does not trust, so its trust is recorded too.

use agentltl_coding::harness::Moment;
use agentltl_setup::plugin::{self, Plugin};
use agentltl_setup::{
    Absence, CommandLine, Files, HookFileChange, ListedHook, Locations, ManagedFolders, Problem,
    Scope, Setup, SetupError, TIMEOUT_SECONDS, Tolerance, toml_settings,
};
use camino::Utf8PathBuf;
use serde_json::{Value, json};

use crate::{Codex, decode, requirements, trust};

impl Setup for Codex {
    fn program(&self) -> &'static str {
        "codex"
    }

    fn hook_file(&self, locations: &Locations, scope: Scope) -> Utf8PathBuf {
        locations.folder(scope, ".codex").join("hooks.json")
    }

    fn managed_folders(&self) -> Option<ManagedFolders> {
        let folder = "/etc/codex";
        Some(ManagedFolders {
            linux: folder,
            macos: folder,
            windows: "C:/ProgramData/OpenAI/Codex",
        })
    }

    fn tolerance(&self) -> Tolerance {
        Tolerance {
            repeated_keys: false,
            keys: Some(&["description", "hooks"]),
            checked_events: &[
                "SessionStart",
                "SessionEnd",
                "UserPromptSubmit",
                "PreToolUse",
                "PermissionRequest",
                "PostToolUse",
                "PreCompact",
                "PostCompact",
                "SubagentStart",
                "SubagentStop",
                "Stop",
            ],
            entry_types: Some(&["command", "mcp_tool", "prompt", "agent"]),
            ..Tolerance::PLAIN_JSON
        }
    }

    fn events(&self) -> &'static [(&'static str, Moment)] {
        decode::VARIANT.events
    }

    fn entry(&self, _event: &str, command: &CommandLine) -> Value {
        json!({"type": "command", "command": command.preferring_powershell(), "timeout": TIMEOUT_SECONDS})
    }

    fn fail_closed(&self) -> Option<(&'static str, Value)> {
        Some(("onFailure", "block".into()))
    }

    fn absence(&self) -> Absence {
        Absence::OnStderr { windows_field: Some(trust::WINDOWS_FIELD) }
    }

    fn update_other_files(
        &self,
        locations: &Locations,
        change: &HookFileChange,
        files: &mut Files,
    ) -> Result<(), SetupError> {
        match change.scope {
            Scope::Managed => files.edit(&requirements::file(locations), |text| {
                requirements::pin_hooks(text, !change.present.is_empty())
            }),
            _ => files.edit(&config(locations), |text| trust::follow(text, change)),
        }
    }

    fn distrust(
        &self,
        locations: &Locations,
        scope: Scope,
        ours: &[ListedHook],
    ) -> Option<Problem> {
        let settings = toml_settings(&config(locations));
        let file = self.hook_file(locations, scope);
        if scope == Scope::Managed {
            None
        } else if !ours.iter().all(|hook| trust::is_trusted(&settings, &file, hook)) {
            let fix = format!(
                "run `{}`, or review it with /hooks in Codex",
                scope.command("install", "codex")
            );
            Some(Problem::new(
                format!("Codex does not trust the hook in {file}, so it skips it"),
                fix,
            ))
        } else if scope == Scope::Project && !trust::trusts_folder(&settings, &locations.project) {
            Some(Problem::untrusted_project("Codex"))
        } else {
            None
        }
    }

    fn advice(&self, _locations: &Locations, scope: Scope) -> Vec<String> {
        let trust = "In Codex, each teammate trusts the folder and reviews the hook with /hooks.";
        (scope == Scope::Project).then(|| trust.into()).into_iter().collect()
    }

    fn obstacles(&self, locations: &Locations, scope: Scope) -> Vec<Problem> {
        let required = requirements::file(locations);
        // The first that sets the feature decides.
        let layers = [
            required.clone(),
            locations.managed_dir.join("managed_config.toml"),
            locations.project.join(".codex/config.toml"),
            config(locations),
            locations.managed_dir.join("config.toml"),
        ];
        let verdict = |file: &Utf8PathBuf| {
            let features = &toml_settings(file)["features"];
            let switch =
                ["hooks", "codex_hooks"].into_iter().find(|it| features[it].is_boolean())?;
            let problem = || Problem::switched_off(&format!("features.{switch}"), file);
            Some((features[switch] == false).then(problem))
        };
        let mut problems = Vec::from_iter(layers.iter().find_map(verdict).flatten());
        let only = "allow_managed_hooks_only";
        if scope != Scope::Managed && toml_settings(&required)[only] == true {
            problems.push(Problem::managed_only(only, &required));
        }
        problems
    }

    fn plugin_obstacles(&self, locations: &Locations) -> Vec<Problem> {
        let mut problems = self.obstacles(locations, Scope::User);
        if !trust::plugin_was_reviewed(&toml_settings(&config(locations))) {
            problems.push(Problem::new(
                "Codex skips the plugin's hooks until you have reviewed them",
                "start Codex and trust them with /hooks",
            ));
        }
        problems
    }

    fn has_plugin(&self, locations: &Locations) -> bool {
        plugin::is_enabled(&toml_settings(&config(locations))["plugins"])
    }

    fn plugin(&self, folder: &str) -> Option<Plugin> {
        let listing = json!({
            "name": plugin::NAME, "source": {"source": "local", "path": folder},
            "policy": {"installation": "AVAILABLE"}, "category": "Coding",
        });
        let marketplace = json!({"name": plugin::NAME, "plugins": [listing]});
        Some(Plugin {
            root_variable: "PLUGIN_ROOT",
            powershell_field: Some(trust::WINDOWS_FIELD),
            hooks: "hooks/hooks.json",
            manifest: (
                ".codex-plugin/plugin.json",
                plugin::manifest(json!({"skills": "./skills/"})),
            ),
            marketplace: Some((".agents/plugins/marketplace.json", marketplace)),
        })
    }
}

fn config(locations: &Locations) -> Utf8PathBuf {
    locations.user_dir.join("config.toml")
}
