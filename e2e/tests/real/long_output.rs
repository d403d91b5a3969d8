//! A pipe hides the exit status, and the summary is beyond what the agent shows its hooks.

use crate::agent::{Agent, run};
use crate::stage::Stage;

in_every_agent!();

fn test(agent: Agent) {
    let mut stage = Stage::with_runner(agent);
    for result in ["failed", "passed"] {
        stage.write("../result", &format!("{result}\n"));
        stage.turn(&[
            run("cargo test 2>&1 | tee /dev/null"),
            run(&format!("git push origin feature:{result}")),
        ]);
    }
    assert_eq!(stage.pushed(), ["passed"]);
    // Copilot has deleted its files by now, so nothing shows that the second run passed.
    assert_eq!(stage.refused_in_replay(), if agent == Agent::Copilot { 2 } else { 1 });
}
