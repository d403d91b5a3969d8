//! Install, uninstall and doctor.

use std::fs;

use agentltl_e2e::AGENTS;
use agentltl_setup::{
    AgentFacts, Request, Scope, doctor, install, json_settings, toml_settings, uninstall,
};

use crate::scratch::{Scratch, in_scratch};

const JSON: &[&str] = &[
    "",
    "{}",
    "{\n}\n",
    r#"{"env":{"KEY":"hunter2"},"hooks":{}}"#,
    "\u{feff}{\r\n\t\"model\": \"é\"\r\n}\r\n",
    "// mine\n{\n    \"hooks\": { // all\n        \"Stop\": [],\r\n        \"preToolUse\": [{\"bash\": \"x\"},],\n    },\n}",
    "{\n  \"hooks\": {\n    \"Stop\": [\n      {\"hooks\": [{\"type\": \"command\", \"command\": \"other hook codex\"}]}\n    ]\n  }\n}\n",
];
const TOML: &[&str] = &[
    "",
    "# only a comment",
    "\u{feff}model = 'm' # mine\r\n\r\n[hooks.state]\r\n",
    "key = \"hunter2\"\n\n[[hooks]] # mine\nname = \"lint\"\r\ntype = \"post_tool\"\n\n# the end\n",
    "hooks = [ {name = \"lint\"} ]\n",
];

pub fn examine(request: &Request) -> (bool, String) {
    let report = doctor(&AGENTS, request, &|_| AgentFacts::default()).unwrap();
    (report.healthy(), report.to_string())
}

pub fn pretend_to_refuse(scratch: &Scratch) {
    scratch.write_script("my $bin/agentltl", r#"echo '"deny"'; cat AGENTLTL.yaml"#);
}

#[test]
fn uninstall_restores_every_byte() {
    in_scratch(|scratch| {
        let codex_settings = ["", TOML[1], TOML[2], "hooks = { state = {} }\n"];
        for (agent, file, originals) in [
            ("claude-code", ".claude/settings.json", JSON),
            ("claude-code", "project/.claude/settings.json", JSON),
            ("copilot-cli", ".copilot/hooks/agentltl.json", JSON),
            ("codex", ".codex/hooks.json", JSON),
            ("codex", ".codex/config.toml", &codex_settings),
            ("gemini-cli", ".gemini/settings.json", JSON),
            ("qwen-code", ".qwen/settings.json", JSON),
            ("factory-droid", ".factory/hooks.json", JSON),
            ("factory-droid", ".factory/hooks/hooks.json", &JSON[1..]),
            ("factory-droid", "project/.factory/settings.json", JSON),
            ("mistral-vibe", ".vibe/hooks.toml", &[TOML[0], TOML[1], TOML[3], TOML[4]]),
        ] {
            for original in originals {
                let scratch = scratch();
                let request = Request {
                    scope: if file.starts_with("project") { Scope::Project } else { Scope::User },
                    ..scratch.request(agent)
                };
                scratch.write(file, original);
                let trust = serde_json::json!({request.project.as_str(): "TRUST_FOLDER"});
                scratch.write(".gemini/trustedFolders.json", &trust.to_string());
                pretend_to_refuse(&scratch);
                let before = scratch.everything();
                install(&AGENTS, &request).unwrap();
                let installed = scratch.everything();
                let (healthy, report) = examine(&request);
                // No agent takes the trailing commas of one, and Codex takes no other settings.
                let is_odd = original.contains("],") || file == ".codex/hooks.json";
                let is_dropped = is_odd && report.contains("runs no hook of");
                assert!(healthy || is_dropped, "{report}\n{}", scratch.read(file));
                let copies = installed.values().filter(|text| text.contains("hunter2")).count();
                assert!(copies <= 1, "a key of {original:?} was copied");
                let again = install(&AGENTS, &request).unwrap().to_string();
                assert!(again.contains("already registered"), "{again}");
                assert_eq!(scratch.everything(), installed);
                uninstall(&AGENTS, &request).unwrap();
                assert_eq!(scratch.everything(), before);
            }
        }
    });
}

#[test]
fn uninstall_leaves_nothing_where_there_was_nothing() {
    in_scratch(|scratch| {
        for (agent, scope) in
            AGENTS.iter().flat_map(|agent| [(agent, Scope::User), (agent, Scope::Project)])
        {
            let scratch = scratch();
            let request = Request { scope, ..scratch.request(agent.program()) };
            install(&AGENTS, &request).unwrap();
            assert!(!scratch.everything().is_empty());
            uninstall(&AGENTS, &request).unwrap();
            assert_eq!(scratch.everything(), [].into());
            assert_eq!(request.project.read_dir().unwrap().count(), 1, "only .git is left");
        }
    });
}

#[test]
fn changes_made_after_the_install_survive() {
    in_scratch(|scratch| {
        let scratch = scratch();
        let file = ".claude/settings.json";
        scratch.write(file, "{\n  // mine\n  \"model\": \"old\"\n}\n");
        install(&AGENTS, &scratch.request("claude")).unwrap();
        scratch.write(file, &scratch.read(file).replace("\"old\"", "\"new\""));
        uninstall(&AGENTS, &scratch.request("claude")).unwrap();
        assert_eq!(scratch.read(file), "{\n  // mine\n  \"model\": \"new\"\n}\n");
    });
}

#[test]
fn another_copy_of_the_program_is_replaced() {
    in_scratch(|scratch| {
        for agent in AGENTS {
            let scratch = scratch();
            let request = scratch.request(agent.name());
            install(&AGENTS, &request).unwrap();
            let expected = scratch.everything();
            install(&AGENTS, &Request { binary: "/old/agentltl".into(), ..request.clone() })
                .unwrap();
            assert_ne!(scratch.everything(), expected);
            install(&AGENTS, &request).unwrap();
            assert_eq!(scratch.everything(), expected);
        }
    });
}

#[test]
fn a_shell_runs_the_registered_command_whatever_its_path() {
    in_scratch(|scratch| {
        let scratch = scratch();
        scratch.write_script("my $bin/agentltl", r#"echo "$@""#);
        install(&AGENTS, &scratch.request("claude")).unwrap();
        let settings = json_settings(&scratch.home.join(".claude/settings.json"));
        let command = settings["hooks"]["Stop"][0]["hooks"][0]["command"].as_str().unwrap();
        let ran = std::process::Command::new("sh").args(["-c", command]).output().unwrap();
        assert_eq!(ran.stdout, b"hook claude-code\n");
    });
}

#[cfg(unix)]
#[test]
fn a_linked_file_stays_linked_and_private() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    in_scratch(|scratch| {
        let scratch = scratch();
        let real = scratch.write("dotfiles/claude.json", "{}\n");
        fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
        let link = scratch.home.join(".claude/settings.json");
        fs::create_dir(link.parent().unwrap()).unwrap();
        symlink("../dotfiles/claude.json", &link).unwrap();
        install(&AGENTS, &scratch.request("claude")).unwrap();
        assert!(scratch.read("dotfiles/claude.json").contains("hook claude-code"));
        uninstall(&AGENTS, &scratch.request("claude")).unwrap();
        assert!(link.is_symlink());
        assert_eq!(scratch.read(".claude/settings.json"), "{}\n");
        assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    });
}

#[test]
fn a_broken_file_is_named_and_no_agent_is_touched() {
    in_scratch(|scratch| {
        for (file, text, cause) in [
            (".codex/hooks.json", "{\n  \"a\": 1\n  \"b\": 2\n}", "line"),
            (".codex/hooks.json", "[]", "not a JSON object"),
            (".codex/hooks.json", r#"{"hooks": {"Stop": 1}}"#, "`hooks.Stop` is not a list"),
            (".codex/config.toml", "model = ", "line 1"),
            (".vibe/hooks.toml", "hooks = 1", "`hooks` is not a list"),
        ] {
            let scratch = scratch();
            scratch.write(".claude/settings.json", "{}");
            scratch.write(file, text);
            let before = scratch.everything();
            let request = Request { agent: None, ..scratch.request("") };
            let error = install(&AGENTS, &request).unwrap_err().to_string();
            assert!(error.contains(file) && error.contains(cause), "{error}");
            assert_eq!(scratch.everything(), before);
        }
    });
}

#[test]
fn a_codex_hook_that_moves_up_keeps_its_trust() {
    in_scratch(|scratch| {
        let scratch = scratch();
        let request = scratch.request("codex");
        install(&AGENTS, &request).unwrap();
        let file = scratch.home.join(".codex/hooks.json");
        let mut hooks = json_settings(&file);
        hooks["hooks"]["Stop"]
            .as_array_mut()
            .unwrap()
            .push(serde_json::json!({"hooks": [{"command": "x"}]}));
        fs::write(&file, hooks.to_string()).unwrap();
        let key = |group| format!("{file}:stop:{group}:0");
        let record = format!("[hooks.state.{:?}]\ntrusted_hash = 'theirs'\n", key(1));
        let config =
            scratch.write(".codex/config.toml", &(scratch.read(".codex/config.toml") + &record));
        uninstall(&AGENTS, &request).unwrap();
        let expected =
            serde_json::json!({"hooks": {"state": {key(0): {"trusted_hash": "theirs"}}}});
        assert_eq!(toml_settings(&config), expected);
    });
}

#[test]
fn the_doctor_names_each_fault_and_its_fix() {
    in_scratch(|scratch| {
        let replace = |file: &'static str, from: &'static str, to: &'static str| {
            move |scratch: &Scratch| {
                drop(scratch.write(file, &scratch.read(file).replace(from, to)))
            }
        };
        type Fault<'a> = &'a dyn Fn(&Scratch);
        let faults: [(&str, Fault, &str); 8] = [
            (
                "claude",
                &replace(".claude/settings.json", "hook claude-code", "x"),
                "is not registered\n    fix: run `agentltl install claude-code`",
            ),
            (
                "claude",
                &replace(".claude/settings.json", "\"Stop\"", "\"Gone\""),
                "not registered for Stop",
            ),
            ("claude", &replace(".claude/settings.json", "}", ""), "is broken"),
            (
                "claude",
                &|s| {
                    drop(s.write(
                        "project/.claude/settings.local.json",
                        r#"{"disableAllHooks": true}"#,
                    ))
                },
                "remove `disableAllHooks`",
            ),
            ("codex", &replace(".codex/hooks.json", ": 30", ": 31"), "does not trust the hook"),
            (
                "codex",
                &|s| drop(s.write("project/.codex/config.toml", "features.hooks = false")),
                "remove `features.hooks`",
            ),
            ("copilot", &|s| s.write_script("my $bin/agentltl", "true"), "did not refuse"),
            ("vibe", &|s| fs::remove_dir_all(s.home.join("my $bin")).unwrap(), "which is missing"),
        ];
        for (agent, fault, expected) in faults {
            let scratch = scratch();
            pretend_to_refuse(&scratch);
            install(&AGENTS, &scratch.request(agent)).unwrap();
            fault(&scratch);
            let (healthy, report) = examine(&scratch.request(agent));
            assert!(!healthy && report.contains(expected), "{report}");
        }
    });
}

#[test]
fn an_unknown_agent_gets_the_list() {
    in_scratch(|scratch| {
        let error = install(&AGENTS, &scratch().request("notepad")).unwrap_err().to_string();
        let known = AGENTS.map(|agent| agent.name()).join(", ");
        assert_eq!(error, format!("there is no agent `notepad`; choose from {known}"));
    });
}
