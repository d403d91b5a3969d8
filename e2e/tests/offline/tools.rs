//! Tools, endings and prompts that the recorded sessions do not have.

use agentltl_e2e::{AGENTS, describe};
use serde_json::{Value, json};

use crate::scratch::isolated;

/// Decodes an agent's payload for `ls`, with some fields replaced. Null stands for an absent one.
#[track_caller]
fn expect(agent: &str, cases: &[(Value, &str)]) {
    let agent = AGENTS.iter().find(|known| known.name() == agent).unwrap();
    for (fields, expected) in cases {
        let mut payload = agent.sample_payload("/p".into(), "ls");
        payload.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        let hook = agent.decode(payload.to_string().as_bytes()).unwrap();
        assert_eq!(describe(&hook.event), *expected, "{fields}");
    }
}

#[test]
fn claude_code() {
    isolated(|| {
        let tool = |name, input: Value| json!({"tool_name": name, "tool_input": input});
        let ran =
            |result: Value| json!({"hook_event_name": "PostToolUse", "tool_response": result});
        let failed = |error, interrupt| json!({"hook_event_name": "PostToolUseFailure", "error": error, "is_interrupt": interrupt});
        expect(
            "claude-code",
            &[
                (tool("MultiEdit", json!({"file_path": "a", "edits": []})), "Before Edit(a)"),
                (
                    tool("NotebookEdit", json!({"notebook_path": "a"})),
                    "Before Edit(a) NotebookEdit()",
                ),
                (tool("Task", json!({"prompt": "Look"})), "Before Agent(Look)"),
                (
                    json!({"hook_event_name": "PostToolUse", "tool_name": "Monitor"}),
                    "Running Monitor(ls)",
                ),
                (
                    ran(json!({"backgroundTaskId": "b", "timedOutAfterMs": 1000})),
                    "Detached Bash(ls)",
                ),
                (ran(json!({"interrupted": true})), "Interrupted Bash(ls)"),
                (
                    failed("Exit code 143\nCommand timed out after 1s", false),
                    "Interrupted Bash(ls)",
                ),
                (failed("Exit code 130", true), "Interrupted Bash(ls)"),
                (json!({"hook_event_name": "PermissionDenied"}), "NotRun Bash(ls)"),
                (json!({"hook_event_name": "SessionStart", "source": "compact"}), "Start(Compact)"),
                (json!({"hook_event_name": "SubagentStop"}), "Other"),
            ],
        );
    });
}

#[test]
fn copilot_cli() {
    isolated(|| {
        let tool = |name, input: Value| json!({"toolName": name, "toolArgs": input});
        let ran = |text| json!({"toolResult": {"resultType": "success", "textResultForLlm": text}});
        let prompt = |text| json!({"toolName": null, "toolArgs": null, "prompt": text});
        expect(
            "copilot-cli",
            &[
                (
                    tool(
                        "apply_patch",
                        json!("*** Begin Patch\n*** Add File: a\n+x\n*** Delete File: b"),
                    ),
                    "Before Write(a) Delete(b)",
                ),
                (tool("bash", json!(r#"{"command": "ls"}"#)), "Before Bash(ls)"),
                (
                    tool("str_replace_editor", json!({"command": "view", "path": "a"})),
                    "Before Read(a)",
                ),
                (
                    tool("grep", json!({"pattern": "x", "paths": ["a", "b"]})),
                    "Before Grep() Grep()",
                ),
                (
                    ran(
                        "<shellId: 0 completed with exit code 0>\n<shellId: 0 completed with exit code 1>",
                    ),
                    "Failed Bash(ls)",
                ),
                (ran("all tests passed"), "Unknown Bash(ls)"),
                (json!({"error": "Path does not exist"}), "Failed Bash(ls)"),
                (
                    prompt("[Scheduled prompt #1]\napprove k3x9"),
                    "Prompt by agent: [Scheduled prompt #1]",
                ),
            ],
        );
    });
}

#[test]
fn codex() {
    isolated(|| {
        expect(
            "codex",
            &[
                (
                    json!({"hook_event_name": "PostToolUse", "tool_response": "Exit code: 0"}),
                    "Unknown Bash(ls)",
                ),
                (json!({"tool_input": {"command": ["bash", "-lc", "rm a"]}}), "Before Bash(rm a)"),
                (json!({"tool_input": {"command": ["rm", "a b"]}}), "Before Bash(rm 'a b')"),
            ],
        );
    });
}

#[test]
fn mistral_vibe() {
    isolated(|| {
        let ran = |result: Value| json!({"hook_event_name": "post_tool", "tool_status": "success", "tool_output": result});
        expect(
            "mistral-vibe",
            &[
                (
                    json!({"tool_name": "mcp_tracker.close", "tool_input": {}}),
                    "Before mcp__tracker__close()",
                ),
                (
                    json!({"tool_name": "process.start", "tool_input": {"command": "ls", "cwd": "a"}}),
                    "Before Bash(ls) in /p/a",
                ),
                (ran(json!({"returncode": -9, "timed_out": true})), "Interrupted Bash(ls)"),
                (ran(Value::Null), "Unknown Bash(ls)"),
                (
                    json!({"hook_event_name": "pre_agent", "input_kind": "context", "prompt": ""}),
                    "Prompt by agent: ",
                ),
            ],
        );
    });
}
