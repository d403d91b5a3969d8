//! Registering the hook. Codex skips one that it does not trust, so its trust is recorded too.

use agentltl_coding::harness::Moment;
use agentltl_setup::plugin::{self, Plugin};
use agentltl_setup::{
    CommandLine, Files, HookFileChange, ListedHook, Locations, Problem, Scope, Setup, SetupError,
    TIMEOUT_SECONDS, toml_settings,
};
use camino::{Utf8Path, Utf8PathBuf};
use serde_json::{Value, json};

use crate::{Codex, decode, trust};

impl Setup for Codex {
    fn program(&self) -> &'static str {
        "codex"
    }

    fn hook_file(&self, locations: &Locations, scope: Scope) -> Utf8PathBuf {
        locations.folder(scope, ".codex").join("hooks.json")
    }

    fn events(&self) -> &'static [(&'static str, Moment)] {
        decode::VARIANT.events
    }

    fn entry(&self, _event: &str, command: &CommandLine) -> Value {
        json!({"type": "command", "command": command.preferring_powershell(), "timeout": TIMEOUT_SECONDS})
    }

    fn update_other_files(
        &self,
        locations: &Locations,
        change: &HookFileChange,
        files: &mut Files,
    ) -> Result<(), SetupError> {
        files.edit(&config(locations), |text| trust::follow(text, change))
    }

    fn distrust(
        &self,
        locations: &Locations,
        scope: Scope,
        ours: &[ListedHook],
    ) -> Option<Problem> {
        let settings = toml_settings(&config(locations));
        let file = self.hook_file(locations, scope);
        let trusts = |folder: &Utf8Path| trust::trusts_folder(&settings, folder.as_str());
        if !ours.iter().all(|hook| trust::is_trusted(&settings, &file, hook)) {
            let fix = format!(
                "run `{}`, or review it with /hooks in Codex",
                scope.install_command("codex")
            );
            Some(Problem::new(
                format!("Codex does not trust the hook in {file}, so it skips it"),
                fix,
            ))
        } else if scope == Scope::Project && !locations.project.ancestors().any(trusts) {
            Some(Problem::new(
                "Codex does not trust this project, so it skips its hooks",
                "start Codex here and trust the folder",
            ))
        } else {
            None
        }
    }

    fn advice(&self, scope: Scope) -> Option<&'static str> {
        (scope == Scope::Project).then_some(
            "Codex runs a project's hooks once you trust the folder; teammates review them with /hooks.",
        )
    }

    fn obstacles(&self, locations: &Locations) -> Vec<Problem> {
        let switched_off = |file: Utf8PathBuf| {
            let settings = toml_settings(&file);
            let switch =
                ["hooks", "codex_hooks"].into_iter().find(|s| settings["features"][s] == false)?;
            Some(Problem::new(
                "hooks are switched off",
                format!("remove `features.{switch}` from {file}"),
            ))
        };
        let files = [config(locations), locations.project.join(".codex/config.toml")];
        let mut problems: Vec<_> = files.into_iter().filter_map(switched_off).collect();
        if self.has_plugin(locations)
            && !trust::plugin_was_reviewed(&toml_settings(&config(locations)))
        {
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
            powershell_field: Some("commandWindows"),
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
