//! Registering the hook. Copilot reads every file of a `hooks` folder, so we keep one of our own.

use agentltl_coding::harness::{Moment, Output, Reply, payload, protocol};
use agentltl_setup::plugin::{self, Plugin};
use agentltl_setup::{
    Absence, CommandLine, Files, HookFileChange, Layout, ListedHook, Locations, ManagedFolders,
    Problem, Scope, Setup, SetupError, TIMEOUT_SECONDS, Tolerance, json_settings, levels_above,
    managed_only, switched_off, texts,
};
use camino::{Utf8Path, Utf8PathBuf};
use serde_json::{Value, json};

use crate::folder::{Folder, HOOK_FILE, MANAGED, POLICY_FILE, is_obeyed};
use crate::{CopilotCli, cloud};

impl Setup for CopilotCli {
    fn program(&self) -> &'static str {
        "copilot"
    }

    fn guests(&self) -> &'static [&'static str] {
        &["vscode"]
    }

    fn hook_file(&self, locations: &Locations, scope: Scope) -> Utf8PathBuf {
        let file = if scope == Scope::Managed { POLICY_FILE } else { HOOK_FILE };
        locations.folder(scope, ".github").join(file)
    }

    fn managed_folders(&self) -> Option<ManagedFolders> {
        Some(MANAGED)
    }

    fn layout(&self) -> Layout {
        Layout::Lists
    }

    fn tolerance(&self) -> Tolerance {
        Tolerance::PLAIN_JSON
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

    fn absence(&self) -> Absence {
        Absence::InRefusal
    }

    fn refusal(&self, reply: &Reply) -> Output {
        // VS Code runs this entry too, and looks only inside `hookSpecificOutput`.
        let mut fields = protocol::permission(&reply.decision);
        fields.extend(protocol::fields(Moment::Before, reply));
        protocol::output(fields)
    }

    fn update_other_files(
        &self,
        locations: &Locations,
        change: &HookFileChange,
        files: &mut Files,
    ) -> Result<(), SetupError> {
        if change.scope != Scope::Project {
            return Ok(());
        }
        let edit = if change.present.is_empty() { cloud::without_step } else { cloud::with_step };
        files.edit(&cloud::workflow(&locations.project), |text| Ok(edit(text)))
    }

    fn distrust(&self, locations: &Locations, scope: Scope, _: &[ListedHook]) -> Option<Problem> {
        let trusts = || {
            let settings = json_settings(&locations.user_dir.join("config.json"));
            levels_above(&locations.project, texts(&settings["trustedFolders"])).is_some()
        };
        let trusts_all = || payload::variable("COPILOT_ALLOW_ALL").is_some_and(|it| it == "true");
        let is_skipped = scope == Scope::Project && !trusts() && !trusts_all();
        is_skipped.then(|| Problem::untrusted_project("Copilot"))
    }

    fn advice(&self, locations: &Locations, scope: Scope) -> Vec<String> {
        let mut advice = Vec::new();
        if scope == Scope::Project {
            advice.extend(cloud::lack(&locations.project));
        }
        // Its entries are digests, made in a way that only Copilot knows.
        let settings = locations.user_dir.join("settings.json");
        if scope != Scope::Managed && json_settings(&settings)["disabledHooks"][0].is_string() {
            advice.push(format!(
                "`disabledHooks` in {settings} may name ours; /plugins in Copilot shows it."
            ));
        }
        advice
    }

    fn obstacles(&self, locations: &Locations, scope: Scope) -> Vec<Problem> {
        let file = self.hook_file(locations, scope);
        if scope != Scope::Managed {
            let mut problems = unmanaged_obstacles(locations, false);
            problems.extend(switched_off(&[file]));
            return problems;
        }
        // Below another root, the files get their owner when they are deployed.
        let is_deployed = locations.managed_dir == MANAGED.here();
        let what = format!("Copilot skips {file}, since others than root can change it");
        let problem = Problem::new(what, "give it to root, with mode 644");
        (is_deployed && file.exists() && !is_obeyed(&file)).then_some(problem).into_iter().collect()
    }

    fn plugin_obstacles(&self, locations: &Locations) -> Vec<Problem> {
        unmanaged_obstacles(locations, true)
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

fn unmanaged_obstacles(locations: &Locations, for_plugin: bool) -> Vec<Problem> {
    // Each overrides those before it. Copilot obeys a project's settings for Claude Code too.
    let mut settings = vec![locations.user_dir.join("settings.json")];
    for folder in [".claude", ".github/copilot"].map(|folder| locations.project.join(folder)) {
        settings.extend(["settings.json", "settings.local.json"].map(|name| folder.join(name)));
    }
    let managed = match cfg!(target_os = "macos") {
        true => "/Library/Application Support/GitHubCopilot".into(),
        false if cfg!(windows) => "C:/Program Files/GitHubCopilot".into(),
        false => locations.managed_dir.clone(),
    };
    let only = managed_only(&managed.join("managed-settings.json"), for_plugin);
    switched_off(&settings).into_iter().chain(only).collect()
}
