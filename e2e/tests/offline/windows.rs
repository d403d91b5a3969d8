//! Registering a program of Windows. Its path is all that differs, so these run anywhere.

use agentltl_e2e::AGENTS;
use agentltl_setup::{Request, install, json_settings, toml_settings, uninstall};
use serde_json::{Value, json};

use crate::scratch::{Scratch, in_scratch};

fn request(scratch: &Scratch, agent: &str, binary: &str) -> Request {
    Request { binary: binary.into(), ..scratch.request(agent) }
}

/// What is registered for Claude Code, Codex, Vibe and Copilot's PowerShell.
fn commands(scratch: &Scratch, binary: &str) -> [Value; 4] {
    for agent in AGENTS {
        install(&AGENTS, &request(scratch, agent.name(), binary)).unwrap();
    }
    let json = |file: &str| json_settings(&scratch.home.join(file))["hooks"].clone();
    [
        json(".claude/settings.json")["Stop"][0]["hooks"][0]["command"].clone(),
        json(".codex/hooks.json")["Stop"][0]["hooks"][0]["command"].clone(),
        toml_settings(&scratch.home.join(".vibe/hooks.toml"))["hooks"][0]["command"].clone(),
        json(".copilot/hooks/agentltl.json")["agentStop"][0]["powershell"].clone(),
    ]
}

#[test]
fn a_folder_with_spaces_is_quoted_for_every_shell_that_the_agent_may_take() {
    in_scratch(|scratch| {
        assert_eq!(
            commands(&scratch(), r"\\?\C:\Users\Pat O'Neil\agentltl.exe"),
            [
                r#"C:/Users/"Pat O'Neil"/agentltl.exe hook claude-code"#,
                r#"C:/Users/"Pat O'Neil"/agentltl.exe hook codex"#,
                r#"C:/Users/"Pat O'Neil"/agentltl.exe hook mistral-vibe"#,
                "& 'C:/Users/Pat O''Neil/agentltl.exe' hook copilot-cli",
            ]
        );
        assert_eq!(
            commands(&scratch(), r"D:\$tools\agentltl.exe")[..2],
            ["'D:/$tools/agentltl.exe' hook claude-code", "& 'D:/$tools/agentltl.exe' hook codex"]
        );
    });
}

#[test]
fn what_was_installed_is_known_again_and_files_keep_their_bytes() {
    in_scratch(|scratch| {
        for binary in [r"C:\Program Files (x86)\Guard.EXE", r"C:\O'Neil’s $x\agentltl.exe"] {
            for agent in AGENTS {
                let scratch = scratch();
                scratch.write(".claude/settings.json", "\u{feff}{\r\n  \"model\": \"a\"\r\n}\r\n");
                scratch.write(".codex/config.toml", "\u{feff}model = \"a\"\r\n");
                scratch.write(".vibe/hooks.toml", "\u{feff}# mine\r\n");
                let (request, before) =
                    (request(&scratch, agent.name(), binary), scratch.everything());
                install(&AGENTS, &request).unwrap();
                let installed = scratch.everything();
                install(&AGENTS, &request).unwrap();
                assert_eq!(scratch.everything(), installed);
                uninstall(&AGENTS, &request).unwrap();
                assert_eq!(scratch.everything(), before);
            }
        }
    });
}

#[test]
fn an_entry_that_the_user_wrote_is_ours_in_any_spelling() {
    in_scratch(|scratch| {
        let line = |program: &str| json!({"command": format!("{program} hook claude-code")});
        for (entry, is_ours) in [
            (line(r"C:\bin\agentltl.exe"), true),
            (line(r#""C:\my bin\AgentLTL.EXE""#), true),
            (line(r#"& "C:\my bin\agentltl.exe""#), true),
            (line(r"&'C:\O''Neil\agentltl.exe'"), true),
            (line(r"%USERPROFILE%\.cargo\bin\agentltl"), true),
            (json!({"command": r"C:\my bin\agentltl.exe", "args": ["hook", "claude-code"]}), true),
            (line(r"C:\agentltl\other.exe"), false),
        ] {
            let scratch = scratch();
            let settings = json!({"model": "a", "hooks": {"Stop": [{"hooks": [entry]}]}});
            let file = scratch.write(".claude/settings.json", &settings.to_string());
            uninstall(&AGENTS, &request(&scratch, "claude", r"C:\agentltl.exe")).unwrap();
            assert_eq!(json_settings(&file)["hooks"].is_null(), is_ours, "{entry}");
        }
    });
}

#[cfg(unix)]
#[test]
fn sh_takes_its_own_half_of_a_plugins_command() {
    in_scratch(|scratch| {
        let scratch = scratch();
        scratch.write("plugin/hook.sh", "echo \"$1\"; cat");
        let files = agentltl_setup::plugin::files(&AGENTS).unwrap();
        let hooks: Value =
            serde_json::from_str(&files["plugins/claude-code/hooks/hooks.json"]).unwrap();
        let ran = std::process::Command::new("sh")
            .args(["-c", hooks["hooks"]["Stop"][0]["hooks"][0]["command"].as_str().unwrap()])
            .env("CLAUDE_PLUGIN_ROOT", scratch.home.join("plugin"))
            .stdin(std::fs::File::open(scratch.write("payload", "{}")).unwrap())
            .output()
            .unwrap();
        assert_eq!((&ran.stdout[..], &ran.stderr[..]), (&b"Stop\n{}"[..], &b""[..]));
    });
}
