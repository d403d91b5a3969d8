//! Registering the hook.

use agentltl_coding::harness::{Moment, protocol};
use agentltl_setup::{
    Absence, ListedHook, Locations, ManagedFolders, Problem, Scope, Setup, Tolerance,
    is_trusted_in, last_switch, switched_off,
};
use camino::{Utf8Path, Utf8PathBuf};
use serde_json::Value;

use crate::{QwenCode, decode};

/// What `--safe-mode` and `--bare` stand for. Either drops the administrator's hooks too.
const MODES_WITHOUT_HOOKS: [&str; 2] = ["QWEN_CODE_SAFE_MODE", "QWEN_CODE_SIMPLE"];

impl Setup for QwenCode {
    fn program(&self) -> &'static str {
        "qwen"
    }

    fn hook_file(&self, locations: &Locations, scope: Scope) -> Utf8PathBuf {
        locations.folder(scope, ".qwen").join("settings.json")
    }

    fn managed_folders(&self) -> Option<ManagedFolders> {
        Some(ManagedFolders {
            linux: "/etc/qwen-code",
            macos: "/Library/Application Support/QwenCode",
            windows: "C:/ProgramData/qwen-code",
        })
    }

    fn managed_pin(&self) -> Option<(&'static [&'static str], bool)> {
        Some((&["disableAllHooks"], false))
    }

    fn tolerance(&self) -> Tolerance {
        Tolerance { trailing_commas: false, checked_events: &["PreToolUse"], ..Tolerance::ANY }
    }

    fn events(&self) -> &'static [(&'static str, Moment)] {
        decode::VARIANT.events
    }

    fn absence(&self) -> Absence {
        Absence::OnStderrOfCmd
    }

    fn distrust(&self, locations: &Locations, scope: Scope, _: &[ListedHook]) -> Option<Problem> {
        let files = [Scope::User, Scope::Managed].map(|scope| self.hook_file(locations, scope));
        let asks = last_switch(&files, "/security/folderTrust/enabled").is_some_and(|(on, _)| on);
        let decisions = locations.user_dir.join("trustedFolders.json");
        let is_skipped = scope == Scope::Project
            && asks
            && is_trusted_in(&decisions, &locations.project) != Some(true);
        is_skipped.then(|| Problem::untrusted_project("Qwen Code"))
    }

    fn obstacles(&self, locations: &Locations, _: Scope) -> Vec<Problem> {
        let defaults = locations.managed_dir.join("system-defaults.json");
        let files = Scope::ALL.map(|scope| self.hook_file(locations, scope));
        let modes = MODES_WITHOUT_HOOKS.into_iter().filter_map(Problem::switched_off_by_variable);
        switched_off(&[&[defaults], &files[..]].concat()).into_iter().chain(modes).collect()
    }

    fn sample_payload(&self, cwd: &Utf8Path, command: &str) -> Value {
        let mut payload = protocol::sample_payload(cwd, command);
        payload["tool_name"] = "run_shell_command".into();
        payload
    }
}
