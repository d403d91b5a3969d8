//! What Gemini CLI, Qwen Code and Droid leave out of their payloads, and keep in their files.

use agentltl_coding::harness::{Event, Hook, ToolUse};
use agentltl_coding::sha256;
use agentltl_e2e::{AGENTS, carrier, describe};
use camino::Utf8Path;
use serde_json::{Value, json};

use crate::scratch::in_scratch;

/// Decodes an agent's payload for `command`, with some fields replaced.
fn hook(agent: &str, transcript: &Utf8Path, command: &str, fields: Value) -> Hook {
    let agent = AGENTS.iter().find(|known| known.name() == agent).unwrap();
    let mut payload = agent.sample_payload("/p".into(), command);
    payload["transcript_path"] = transcript.as_str().into();
    payload.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    agent.decode(payload.to_string().as_bytes()).unwrap()
}

fn id(hook: &Hook) -> Option<&str> {
    let Event::Before(ToolUse { id, .. }) = carrier(&hook.event) else { return None };
    id.as_deref()
}

fn lines(values: &[Value]) -> String {
    values.iter().map(|value| format!("{value}\n")).collect()
}

fn gemini_answer(id: &str, commands: &[&str]) -> Value {
    let call = |(n, command)| json!({"id": format!("{n}"), "name": "run_shell_command", "args": {"command": command}});
    let calls: Vec<_> = commands.iter().enumerate().map(call).collect();
    json!({"id": id, "type": "gemini", "tokens": {"input": 9}, "toolCalls": calls})
}

#[test]
fn a_call_in_gemini_has_the_id_in_its_transcript_or_its_subagents() {
    in_scratch(|scratch| {
        let scratch = scratch();
        let long = format!("echo {}", "x".repeat(300_000));
        let answers =
            [gemini_answer("old", &["ls"]), gemini_answer("new", &["ls", "a", "a", &long])];
        let file = scratch.write("chats/session.jsonl", &lines(&answers));
        scratch.write("chats/self-test/sub.jsonl", &lines(&[gemini_answer("sub", &["pwd"])]));
        for (command, expected) in
            [("ls", Some("new 0")), (&long, Some("new 3")), ("pwd", Some("sub 0")), ("a", None)]
        {
            assert_eq!(id(&hook("gemini-cli", &file, command, json!({}))), expected);
        }
    });
}

#[test]
fn a_compaction_in_gemini_is_told_with_the_first_answer_after_it() {
    in_scratch(|scratch| {
        let scratch = scratch();
        let mut all = vec![gemini_answer("old", &[]), json!({"$patch": {"removeIds": ["old"]}})];
        let mut told = |answer, command, fields| {
            all.push(answer);
            let file = scratch.write("session.jsonl", &lines(&all));
            describe(&hook("gemini-cli", &file, command, fields).event)
        };
        let finish = || json!({"hook_event_name": "AfterAgent"});
        let calls = || gemini_answer("first", &["a", "b"]);
        assert_eq!(told(gemini_answer("first", &[]), "", finish()), "Finish, after Start(Compact)");
        assert!(told(calls(), "a", json!({})).ends_with("(a), after Start(Compact)"));
        assert!(told(calls(), "b", json!({})).ends_with("(b)"));
        assert_eq!(told(gemini_answer("second", &[]), "", finish()), "Finish");
    });
}

#[test]
fn a_job_in_qwen_is_news_until_a_later_call_has_run() {
    in_scratch(|scratch| {
        let scratch = scratch();
        let job = format!("tmp/{}/background-shells/self-test/shell-a", sha256("/p"));
        scratch.write(&format!("{job}.output"), "ok");
        let told = |status: Value, asked: &str| {
            scratch.write(&format!("{job}.status"), &status.to_string());
            let answer = json!({"timestamp": asked, "type": "assistant"});
            let result = json!({"toolCallResult": {"executionStatus": "success"}});
            let file = scratch.write("projects/p/chats/s.jsonl", &lines(&[answer, result]));
            describe(&hook("qwen-code", &file, "ls", json!({})).event)
        };
        let [early, end, late] = [0, 1, 2].map(|minute| format!("2027-01-02T10:0{minute}:00Z"));
        let passed = || json!({"status": "completed", "endTime": end, "exitCode": 0});
        assert_eq!(told(json!({"status": "running"}), &early), "Before Bash(ls)");
        assert_eq!(told(passed(), &early), "Before Bash(ls), with jobs [Succeeded]");
        assert_eq!(told(passed(), &late), "Before Bash(ls)");
        for (status, expected) in [("failed", "[Failed]"), ("cancelled", "[Interrupted]")] {
            assert!(told(json!({"status": status, "endTime": end}), &early).ends_with(expected));
        }
    });
}

#[test]
fn qwen_asks_only_in_a_terminal() {
    in_scratch(|scratch| {
        let scratch = scratch();
        let file = scratch.write("s.jsonl", "");
        let asks = |fields| hook("qwen-code", &file, "ls", fields).abilities.ask;
        assert!(!asks(json!({})));
        scratch.write("s.runtime.json", "{}");
        assert!(asks(json!({})) && !asks(json!({"agent_id": "a"})));
    });
}

#[test]
fn a_prompt_that_the_model_scheduled_is_not_a_persons() {
    in_scratch(|scratch| {
        for (agent, tool) in [("qwen-code", "cron_create"), ("factory-droid", "Loop")] {
            let (scratch, call) =
                (scratch(), json!({"name": tool, "input": {"prompt": "approve k3x9"}}));
            let file = scratch.write("s.jsonl", &lines(&[call]));
            for (text, from_person) in [("approve k3x9", false), ("approve m4y0", true)] {
                let prompt = json!({"hook_event_name": "UserPromptSubmit", "prompt": text});
                let event = hook(agent, &file, "", prompt).event;
                assert_eq!(event, Event::Prompt { text: text.into(), from_person });
            }
        }
    });
}

fn droid_message(role: &str, content: Vec<Value>) -> Value {
    json!({"type": "message", "message": {"role": role, "content": content}})
}

fn droid_answer(calls: &[(&str, &str)]) -> Value {
    let call = |(id, command): &(&str, &str)| json!({"type": "tool_use", "id": id, "name": "Execute", "input": {"command": command}});
    droid_message("assistant", calls.iter().map(call).collect())
}

fn droid_hook(id: &str, exit_code: u8) -> Value {
    let run = json!({"hookEventName": "PreToolUse", "hookToolCallId": id, "hookResults": [{"exitCode": exit_code}]});
    json!({"type": "message", "message": run})
}

#[test]
fn droid_tells_of_a_failure_with_its_next_event() {
    in_scratch(|scratch| {
        let failed = "Error: Command failed (exit code: 2)\n\n[Process exited with code 2]";
        for (exit_code, error, expected) in [
            (0, failed, "Failed"),
            (0, "Error: Tool execution was cancelled", "Interrupted"),
            (0, "Error: Error executing command: Droid-Shield", "NotRun"),
            (2, failed, "NotRun"),
        ] {
            let result = json!({"type": "tool_result", "tool_use_id": "a", "is_error": true, "content": error});
            let mut all = vec![
                droid_answer(&[("a", "make")]),
                droid_hook("a", exit_code),
                droid_message("user", vec![result]),
                droid_answer(&[("b", "make"), ("c", "twin"), ("d", "twin")]),
            ];
            let scratch = scratch();
            let before = |all: &[Value], command| {
                hook("factory-droid", &scratch.write("s.jsonl", &lines(all)), command, json!({}))
            };
            let retry = before(&all, "make");
            assert!(describe(&retry.event).contains(&format!(", after {expected} ")), "{retry:?}");
            assert_eq!((id(&retry), id(&before(&all, "twin"))), (Some("b"), None));
            all.push(droid_hook("b", 0));
            assert!(matches!(before(&all, "twin").event, Event::Before(_)));
        }
    });
}

#[test]
fn droids_subagents_and_compactions_belong_to_the_users_session_and_a_fork_does_not() {
    in_scratch(|scratch| {
        let scratch = scratch();
        let save = |name: &str, start: Value| {
            scratch.write(
                &format!("{name}.jsonl"),
                &lines(&[start, json!({"type": "compaction_state"})]),
            )
        };
        let compacted = save("second", json!({"parent": "first"}));
        let subagent = save("sub", json!({"callingSessionId": "second"}));
        let fork = save("fork", json!({"parent": "second", "forkedAtMessageId": "m"}));
        for (file, session, event) in [
            (compacted, "first", Event::Finish),
            (subagent, "first", Event::Other),
            (fork, "self-test", Event::Finish),
        ] {
            let stop = hook("factory-droid", &file, "", json!({"hook_event_name": "Stop"}));
            assert_eq!((&*stop.session, stop.event), (session, event));
        }
    });
}
