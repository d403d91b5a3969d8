//! Settings files as people have them. `real/forms` holds the agents to what is assumed here.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};

use agentltl_e2e::AGENTS;
use agentltl_setup::{Request, guarded, install, json_settings, uninstall};

use crate::scratch::in_scratch;
use crate::setup::{examine, pretend_to_refuse};

const CLAUDE: &str = ".claude/settings.json";
const CODEX: &str = ".codex/hooks.json";

#[test]
fn a_file_that_the_agent_drops_is_not_taken_for_a_guard() {
    in_scratch(|scratch| {
        let flat = r#"{"hooks": {"PreToolUse": [{"type": "command", "command": "lint"}]}}"#;
        let prompt = r#"{"Stop": [{"hooks": [{"type": "prompt", "prompt": "Done?"}]}]}"#;
        for (agent, file, text, cause) in [
            ("claude", CLAUDE, "{\n  // mine\n  \"model\": \"a\"\n}", "line 2"),
            ("claude", CLAUDE, flat, "item 1 of `PreToolUse` has no list of `hooks`"),
            ("codex", CODEX, r#"{"$schema": "a"}"#, "it has the key `$schema`"),
            ("codex", CODEX, r#"{"hooks": {"Stop": [], "Stop": []}}"#, "`Stop` stands twice"),
            ("droid", ".factory/hooks.json", prompt, "whose `type` is not command"),
            ("qwen", ".qwen/settings.json", r#"{"a": [1,]}"#, "Trailing commas"),
        ] {
            let scratch = scratch();
            let request = scratch.request(agent);
            scratch.write(file, text);
            pretend_to_refuse(&scratch);
            let installed = install(&AGENTS, &request).unwrap();
            for (healthy, report) in
                [(installed.healthy(), installed.to_string()), examine(&request)]
            {
                assert!(!healthy && report.contains(cause), "{report}");
            }
            assert!(!guarded(&AGENTS, &request)[0].1, "{text}");
        }
    });
}

#[test]
fn a_byte_order_mark_goes_while_the_hook_is_there_unless_the_agent_reads_it() {
    in_scratch(|scratch| {
        for (agent, file, stays) in [("claude", CLAUDE, true), ("codex", CODEX, false)] {
            let (scratch, original) = (scratch(), "\u{feff}{\"hooks\": {\"Stop\": []}}");
            scratch.write(file, original);
            install(&AGENTS, &scratch.request(agent)).unwrap();
            assert_eq!(scratch.read(file).starts_with('\u{feff}'), stays);
            uninstall(&AGENTS, &scratch.request(agent)).unwrap();
            assert_eq!(scratch.read(file), original);
        }
    });
}

#[test]
fn hooks_that_are_pasted_below_ours_hide_them_until_the_next_install() {
    in_scratch(|scratch| {
        let scratch = scratch();
        let request = scratch.request("claude");
        pretend_to_refuse(&scratch);
        install(&AGENTS, &request).unwrap();
        let theirs = r#""hooks": {"Stop": [{"hooks": [{"type": "command", "command": "x"}]}]}"#;
        let ours = scratch.read(CLAUDE);
        let file = scratch.write(CLAUDE, &format!("{}, {theirs}}}", &ours[..ours.len() - 2]));
        let (healthy, report) = examine(&request);
        assert!(!healthy && report.contains("a key stands twice"), "{report}");

        install(&AGENTS, &request).unwrap();
        assert!(examine(&request).0);
        assert!(json_settings(&file)["hooks"]["PreToolUse"][0].is_object());
        uninstall(&AGENTS, &request).unwrap();
        assert!(!scratch.read(CLAUDE).contains("agentltl"));
        assert_eq!(json_settings(&file)["hooks"]["Stop"][0]["hooks"][0]["command"], "x");
    });
}

#[test]
fn two_agents_that_share_a_file_are_both_registered() {
    in_scratch(|scratch| {
        let scratch = scratch();
        let shared = scratch.write(CLAUDE, "{\"a\": 1}\n");
        symlink(".claude", scratch.home.join(".qwen")).unwrap();
        let request = Request { agent: None, ..scratch.request("") };
        pretend_to_refuse(&scratch);
        install(&AGENTS, &request).unwrap();
        assert_eq!(guarded(&AGENTS, &request), [("claude-code", true), ("qwen-code", true)]);
        uninstall(&AGENTS, &request).unwrap();
        assert_eq!(json_settings(&shared), serde_json::json!({"a": 1}));
    });
}

#[test]
fn a_read_only_file_is_named_before_any_is_changed() {
    in_scratch(|scratch| {
        let scratch = scratch();
        scratch.write(CLAUDE, "{}");
        let locked = scratch.write(CODEX, "{}");
        fs::set_permissions(&locked, fs::Permissions::from_mode(0o444)).unwrap();
        let before = scratch.everything();
        let error = install(&AGENTS, &Request { agent: None, ..scratch.request("") }).unwrap_err();
        assert!(error.to_string().starts_with(&format!("{locked} is read-only")), "{error}");
        assert_eq!(scratch.everything(), before);
    });
}

#[test]
fn a_file_keeps_its_owner_and_its_other_names() {
    in_scratch(|scratch| {
        let scratch = scratch();
        let (owned, linked) = (scratch.write(CLAUDE, "{}"), scratch.write(CODEX, "{}"));
        let _only_as_root = chown(&owned, Some(1234), Some(1234));
        let owner = owned.metadata().unwrap().uid();
        fs::hard_link(linked, scratch.home.join("dotfile")).unwrap();
        install(&AGENTS, &Request { agent: None, ..scratch.request("") }).unwrap();
        assert_eq!(owned.metadata().unwrap().uid(), owner);
        assert!(scratch.read("dotfile").contains("hook codex"));
    });
}
