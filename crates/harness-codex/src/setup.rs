//! Registering the hook.

use agentltl_coding::harness::{Moment, protocol};
use agentltl_setup::plugin::{self, Plugin};
use agentltl_setup::{
    Change, CommandLine, Files, Layout, Listed, Place, Problem, Scope, Setup, SetupError,
    TIMEOUT_SECONDS, toml_settings,
};
use camino::{Utf8Path, Utf8PathBuf};
use serde_json::{Value, json};

use crate::{Codex, trust};

impl Setup for Codex {
    fn program(&self) -> &'static str {
        "codex"
    }

    fn hook_file(&self, place: &Place, scope: Scope) -> Utf8PathBuf {
        place.folder(scope, ".codex").join("hooks.json")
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
            ("Stop", Moment::Finish),
        ]
    }

    fn entry(&self, _event: &str, command: &CommandLine) -> Value {
        json!({"type": "command", "command": command.native(), "timeout": TIMEOUT_SECONDS})
    }

    fn follow(&self, place: &Place, change: &Change, files: &mut Files) -> Result<(), SetupError> {
        files.edit(&config(place), |text| trust::follow(text, change))
    }

    fn distrust(&self, place: &Place, scope: Scope, ours: &[Listed]) -> Option<Problem> {
        let settings = toml_settings(&config(place));
        let file = self.hook_file(place, scope);
        let trusts =
            |folder: &Utf8Path| settings["projects"][folder.as_str()]["trust_level"] == "trusted";
        if !ours.iter().all(|hook| trust::is_trusted(&settings, &file, hook)) {
            let fix = format!(
                "run `{}`, or review it with /hooks in Codex",
                scope.install_command("codex")
            );
            Some(Problem::new(
                format!("Codex does not trust the hook in {file}, so it skips it"),
                fix,
            ))
        } else if scope == Scope::Project && !place.project.ancestors().any(trusts) {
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

    fn obstacles(&self, place: &Place) -> Vec<Problem> {
        let switched_off = |file: Utf8PathBuf| {
            let settings = toml_settings(&file);
            let switch =
                ["hooks", "codex_hooks"].into_iter().find(|s| settings["features"][s] == false)?;
            Some(Problem::new(
                "hooks are switched off",
                format!("remove `features.{switch}` from {file}"),
            ))
        };
        let files = [config(place), place.project.join(".codex/config.toml")];
        let mut problems: Vec<_> = files.into_iter().filter_map(switched_off).collect();
        if self.has_plugin(place) && !trust::plugin_was_reviewed(&toml_settings(&config(place))) {
            problems.push(Problem::new(
                "Codex skips the plugin's hooks until you have reviewed them",
                "start Codex and trust them with /hooks",
            ));
        }
        problems
    }

    fn has_plugin(&self, place: &Place) -> bool {
        plugin::is_enabled(&toml_settings(&config(place))["plugins"])
    }

    fn sample_payload(&self, cwd: &Utf8Path, command: &str) -> Value {
        protocol::sample_payload(cwd, command)
    }

    fn plugin(&self, folder: &str) -> Plugin {
        let listing = json!({
            "name": plugin::NAME, "source": {"source": "local", "path": folder},
            "policy": {"installation": "AVAILABLE"}, "category": "Coding",
        });
        let marketplace = json!({"name": plugin::NAME, "plugins": [listing]});
        Plugin {
            root_variable: "PLUGIN_ROOT",
            hooks: "hooks/hooks.json",
            manifest: (
                ".codex-plugin/plugin.json",
                plugin::manifest(json!({"skills": "./skills/"})),
            ),
            marketplace: Some((".agents/plugins/marketplace.json", marketplace)),
        }
    }
}

fn config(place: &Place) -> Utf8PathBuf {
    place.user_dir.join("config.toml")
}
