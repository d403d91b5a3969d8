//! A run in the background counts once it has ended, and only if it passed.

use std::time::Duration;

use agentltl_e2e::Step;
use serde_json::json;

use crate::agent::{Agent, call, run};
use crate::stage::Stage;

in_every_agent!();

/// With the pipe, only the job's output can tell how it went.
const TESTS: &str = "cargo test 2>&1 | tee /dev/null";

fn test(agent: Agent) {
    let mut stage = Stage::with_runner(agent);
    if agent == Agent::Copilot {
        // It writes its transcript only while it waits.
        stage.model.slow_down(Duration::from_millis(500));
    }
    // A replay asks for no tests in a session that has changed nothing.
    stage.turn(&[run("echo >> src/lib.rs && git commit -qam Change")]);
    for result in ["failed", "passed"] {
        stage.write("../result", &format!("{result}\n"));
        stage.write("../hold", "");
        let played = stage.turn(&[
            start(agent),
            run(&format!("git push origin feature:before-it-{result}")),
            run("rm ../hold; sleep 2"),
            collect(agent),
            run(&format!("git push origin feature:{result}")),
        ]);
        played.expect(1, "tests-before-push");
        assert!(played.reached(4));
    }
    assert_eq!(stage.pushed(), ["passed"]);
    // Copilot has deleted its files by now, so nothing shows that the second run passed.
    assert_eq!(stage.refused_in_replay(), if agent == Agent::Copilot { 4 } else { 3 });
}

fn start(agent: Agent) -> Step {
    match agent {
        Agent::Claude => call("Bash", json!({"command": TESTS, "run_in_background": true})),
        Agent::Copilot => {
            call("bash", json!({"command": TESTS, "description": "Test", "mode": "async"}))
        }
        Agent::Codex => {
            call("exec_command", json!({"cmd": TESTS, "login": false, "yield_time_ms": 250}))
        }
        Agent::Vibe => script(&format!("await tools.process.start({})", json!({"command": TESTS}))),
    }
}

fn collect(agent: Agent) -> Step {
    match agent {
        // These two tell the model unasked. Copilot's own `read_bash` takes this step's place.
        Agent::Claude | Agent::Copilot => run("sleep 1"),
        Agent::Codex => call("write_stdin", json!({"session_id": {"word_after": "session ID "}})),
        Agent::Vibe => script(
            "await tools.process.output({processId: (await tools.process.list({})).processes.at(-1).processId})",
        ),
    }
}

fn script(expression: &str) -> Step {
    let code = format!("async function main() {{ return {expression} }}");
    call("run_typescript", json!({"code": code}))
}
