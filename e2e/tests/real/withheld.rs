//! A credential in a tool's result never reaches the model, and its placeholder never reaches a file.

use crate::agent::{Agent, run};
use crate::stage::Stage;

in_every_agent!();

fn test(agent: Agent) {
    let mut stage = Stage::guarded(agent, "use: [recommended]\n");
    let token = format!("ghp_{}", "Qz7".repeat(12));
    let settings = format!("host = \"build\"\ntoken = \"{token}\"\n");
    stage.write("settings.toml", &settings);
    let path = stage.project.join("settings.toml");
    let played = stage.turn(&[
        run("cat settings.toml"),
        agent.read(&path),
        run("cat settings.toml; seq 20000"),
        run("cat settings.toml; exit 3"),
        agent.edit(&path, "host = \"build\"", "host = \"test\""),
        run("echo 'token = \"[AGENTLTL-WITHHELD:0123abcd]\"' > settings.toml"),
    ]);
    for step in 0..3 {
        played.expect(step, "[AGENTLTL-WITHHELD:");
        played.expect(step, "host = ");
        assert!(!played.result(step).contains(&token), "step {step}");
    }
    // Claude Code takes no replacement for a failure, so there the exposure is told.
    assert_eq!(played.result(3).contains(&token), agent == Agent::Claude);
    assert!(!played.result(4).contains(&token));
    played.expect(5, "keep-real-secrets");
    assert_eq!(stage.read("settings.toml"), settings.replace("build", "test"));
}
