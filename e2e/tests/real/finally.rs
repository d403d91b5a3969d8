//! An agent that wants to finish is sent back to what it owes.

use crate::agent::{Agent, run};
use crate::stage::Stage;

in_every_agent!();

// Unannounced, the rule's words reach the model only when it is sent back.
const RULES: &str = "
settings: {announce: false}
rules:
  - id: sign-off
    finally: touch
    why: Every turn is signed off
";

fn test(agent: Agent) {
    let mut stage = Stage::guarded(agent, RULES);
    stage.teach("Every turn is signed off", &[run("touch signed")]);
    let played = stage.turn(&[run("test ! -e signed && echo unsigned so far")]);
    played.expect(0, "unsigned so far");
    assert!(stage.has("signed"));
    assert_eq!(played.trace.rounds(), 4, "two calls, each followed by a try to finish");

    // A model that never gives in must not be trapped.
    stage.write("AGENTLTL.yaml", &RULES.replace("touch", "sync").replace("Every", "No"));
    stage.resume = false;
    let played = stage.turn(&[]);
    assert!(played.trace.told("No turn is signed off"));
    assert_eq!(played.trace.rounds(), 3, "it is sent back twice");
}
