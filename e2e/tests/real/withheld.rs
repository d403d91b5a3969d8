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
        // On a busy machine, OpenCode loses what it has not yet read when a command ends.
        run("cat settings.toml; seq 20000; cat settings.toml; sleep 2"),
        run("cat settings.toml; exit 3"),
        agent.edit(&path, "host = \"build\"", "host = \"test\""),
        run("echo 'token = \"[AGENTLTL-WITHHELD:0123abcd]\"' > settings.toml"),
    ]);
    let is_withheld = |step| {
        played.expect(step, "host = ");
        let result = played.result(step);
        result.contains("[AGENTLTL-WITHHELD:") && !result.contains(&token)
    };
    for step in 0..3 {
        agent.measured("replace a result", is_withheld(step));
    }
    agent.measured("replace a failure", is_withheld(3));
    if is_withheld(0) {
        assert!(!played.result(4).contains(&token));
    }
    if !is_withheld(3) {
        assert!(played.trace.told("tell the user that it was exposed"));
    }
    played.expect(5, "keep-real-secrets");
    assert_eq!(stage.read("settings.toml"), settings.replace("build", "test"));
}
