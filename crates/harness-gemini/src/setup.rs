//! Registering the hook.

use agentltl_coding::harness::{Moment, payload};
use agentltl_setup::{
    Absence, CommandLine, ListedHook, Locations, ManagedFolders, Problem, Scope, Setup,
    TIMEOUT_SECONDS, Tolerance, is_trusted_in, json_settings, last_switch, texts,
};
use camino::{Utf8Path, Utf8PathBuf};
use serde_json::{Value, json};

use crate::{GeminiCli, decode};

/// What Gemini shows while the hook runs, and what `/hooks disable` takes.
const NAME: &str = "agentltl";

impl Setup for GeminiCli {
    fn program(&self) -> &'static str {
        "gemini"
    }

    fn hook_file(&self, locations: &Locations, scope: Scope) -> Utf8PathBuf {
        locations.folder(scope, ".gemini").join("settings.json")
    }

    fn managed_folders(&self) -> Option<ManagedFolders> {
        Some(ManagedFolders {
            linux: "/etc/gemini-cli",
            macos: "/Library/Application Support/GeminiCli",
            windows: "C:/ProgramData/gemini-cli",
        })
    }

    fn managed_pin(&self) -> Option<(&'static [&'static str], bool)> {
        Some((&["hooksConfig", "enabled"], true))
    }

    fn tolerance(&self) -> Tolerance {
        Tolerance { comments: true, checked_events: &["BeforeTool"], ..Tolerance::PLAIN_JSON }
    }

    fn events(&self) -> &'static [(&'static str, Moment)] {
        decode::VARIANT.events
    }

    fn entry(&self, _event: &str, command: &CommandLine) -> Value {
        json!({
            "name": NAME, "type": "command", "command": command.preferring_powershell(),
            "timeout": TIMEOUT_SECONDS * 1000,
        })
    }

    fn absence(&self) -> Absence {
        Absence::OnStderrAtAnyEvent
    }

    /// In a folder that is not trusted it runs no hook at all.
    fn distrust(&self, locations: &Locations, _: Scope, _: &[ListedHook]) -> Option<Problem> {
        let [defaults, user, _, managed] = self.settings_files(locations);
        let files = [defaults, user, managed];
        let asks = last_switch(&files, "/security/folderTrust/enabled").is_none_or(|(on, _)| on);
        let decisions = payload::variable("GEMINI_CLI_TRUSTED_FOLDERS_PATH")
            .map_or_else(|| locations.user_dir.join("trustedFolders.json"), Utf8PathBuf::from);
        let is_trusted = match payload::variable("GEMINI_CLI_TRUST_WORKSPACE").as_deref() {
            Some("true") => true,
            Some("false") => false,
            _ => !asks || is_trusted_in(&decisions, &locations.project) == Some(true),
        };
        let what = "Gemini CLI does not trust this project, so it runs no hooks here";
        (!is_trusted).then(|| Problem::new(what, "start Gemini CLI here and trust the folder"))
    }

    fn obstacles(&self, locations: &Locations, _: Scope) -> Vec<Problem> {
        let files = self.settings_files(locations);
        let off = last_switch(&files, "/hooksConfig/enabled").filter(|(is_on, _)| !is_on);
        let off = off.map(|(_, file)| Problem::switched_off("hooksConfig.enabled", file));
        let names_us = |file: &&Utf8PathBuf| {
            texts(&json_settings(file)["hooksConfig"]["disabled"]).any(|name| name == NAME)
        };
        let disabled = |file| {
            let fix = format!("remove `{NAME}` from `hooksConfig.disabled` in {file}");
            Problem::new("the hook is switched off", fix)
        };
        off.into_iter().chain(files.iter().filter(names_us).map(disabled)).collect()
    }

    fn sample_payload(&self, cwd: &Utf8Path, command: &str) -> Value {
        json!({
            "session_id": "self-test", "cwd": cwd, "hook_event_name": "BeforeTool",
            "tool_name": "run_shell_command", "tool_input": {"command": command},
        })
    }
}

impl GeminiCli {
    /// The files that apply, each overriding those before it.
    fn settings_files(self, locations: &Locations) -> [Utf8PathBuf; 4] {
        let [user, project, managed] = Scope::ALL.map(|scope| self.hook_file(locations, scope));
        [managed.with_file_name("system-defaults.json"), user, project, managed]
    }
}
