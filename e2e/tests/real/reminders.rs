//! Marked rules reach the model again after a resume and after a compaction.

use agentltl_e2e::Trace;
use serde_json::json;

use crate::agent::{Agent, run};
use crate::dialogue::Dialogue;
use crate::stage::Stage;

in_every_agent!();

// The agents load this file themselves. A reminder is told apart by the tag that it leaves out.
const WRITTEN: &str = "<!-- rule-guard:critical -->
- Releases are cut by a person. [guard: cargo publish]
- Keep the changelog.
<!-- /rule-guard:critical -->
";
const REMINDER: &str = "Releases are cut by a person.\n- Keep the changelog.";

fn test(agent: Agent) {
    let mut stage = Stage::guarded(agent, "");
    std::fs::remove_file(stage.project.join("AGENTLTL.yaml")).unwrap();
    stage.write("AGENTS.md", WRITTEN);
    stage.write(".claude/seatbelt.json", r#"{"mode": "block"}"#);

    let first = stage.turn(&[run("cargo publish")]);
    first.expect(0, "Releases are cut by a person");
    assert!(!first.trace.told(REMINDER));
    assert_eq!(stage.turn(&[]).trace.last_told(REMINDER), 1, "after a resume");

    // A resume reminds too, so the compaction has to happen within one run of the agent.
    stage.resume = false;
    if let Some(trace) = compacted_session(&mut stage) {
        assert_eq!(trace.last_told(REMINDER), 1, "after a compaction");
    }
}

fn compacted_session(stage: &mut Stage) -> Option<Trace> {
    const MESSAGES: [&str; 3] = ["Hello.", "/compact", "Go on."];
    match stage.agent {
        Agent::Claude => {
            let mut claude = Dialogue::open(
                stage,
                "-p --verbose --input-format stream-json --output-format stream-json",
            );
            for text in MESSAGES {
                let message = json!({"type": "user", "message": {"role": "user", "content": text}});
                claude.send(&message, |answer| answer["type"] == "result");
            }
            Some(stage.take_trace())
        }
        Agent::Copilot => {
            let mut copilot = Dialogue::open(stage, "--acp");
            copilot.request("initialize", json!({"protocolVersion": 1, "clientCapabilities": {}}));
            let session =
                copilot.request("session/new", json!({"cwd": stage.project, "mcpServers": []}));
            for text in MESSAGES {
                let prompt = json!([{"type": "text", "text": text}]);
                copilot.request(
                    "session/prompt",
                    json!({"sessionId": session["sessionId"], "prompt": prompt}),
                );
            }
            Some(stage.take_trace())
        }
        Agent::Codex => {
            let settings = stage.read("../.codex/config.toml");
            stage.write(
                "../.codex/config.toml",
                &format!("model_auto_compact_token_limit = 15000\n{settings}"),
            );
            // Codex keeps the user's message, so the summary has to end the script.
            stage.teach("summary produced by the other language model", &[]);
            Some(stage.turn(&[run("seq 9000")]).trace)
        }
        // It tells its hooks nothing of a compaction.
        Agent::Vibe => None,
    }
}
