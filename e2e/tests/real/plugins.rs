//! Each plugin, installed from this repository in the agent's own way.

use serde_json::json;

use crate::agent::{Agent, run};
use crate::dialogue::Dialogue;
use crate::stage::{Stage, repository};

in_every_agent!();

const RULES: &str = "
rules:
  - id: two-a-session
    at_most: {call: touch, times: 2}
    why: Two are plenty
";

fn test(agent: Agent) {
    let mut stage = Stage::with_rules(agent, RULES);
    install_plugin(&mut stage);

    let programs = std::mem::take(&mut stage.path);
    let played = stage.turn(&[run("touch unguarded")]);
    assert!(played.trace.told("AgentLTL is NOT guarding this session") && stage.has("unguarded"));
    assert!(played.trace.told("write-rule"), "the model was not offered the skills");
    stage.path = programs;

    two_calls_pass_and_the_third_does_not(&mut stage, "plugin");
    stage.agentltl("install", &[]);
    stage.agentltl("install", &["--project"]);
    two_calls_pass_and_the_third_does_not(&mut stage, "everywhere");
    stage.agentltl("uninstall", &[]);
    two_calls_pass_and_the_third_does_not(&mut stage, "project");
    let report = stage.agentltl("doctor", &[]);
    assert!(report.contains("registered by the plugin"), "{report}");
}

fn two_calls_pass_and_the_third_does_not(stage: &mut Stage, name: &str) {
    stage.resume = false;
    let files = [1, 2, 3].map(|number| format!("{name}-{number}"));
    let played = stage.turn(&files.clone().map(|file| run(&format!("touch {file}"))));
    assert_eq!(files.map(|file| stage.has(&file)), [true, true, false], "{name}");
    played.expect(2, "Two are plenty");
}

fn install_plugin(stage: &mut Stage) {
    // A copy, since the agents may write to a marketplace, or copy all of it.
    let copy = "mkdir ../market && cd \"$0\" && cp -r plugins .agents .claude-plugin .github \"$HOME/market\"";
    stage.succeed("sh", &["-c", copy, repository().as_str()]);
    let (market, program) = (stage.home.join("market"), stage.agent.setup().program());
    let install = match stage.agent {
        Agent::Claude | Agent::Copilot => "install",
        Agent::Codex => "add",
        Agent::Vibe => {
            let copy = "mkdir ~/.vibe/plugins && cp -r ~/market/plugins/mistral-vibe ~/.vibe/plugins/agentltl";
            stage.succeed("sh", &["-c", copy]);
            return;
        }
    };
    stage.succeed(program, &["plugin", "marketplace", "add", market.as_str()]);
    stage.succeed(program, &["plugin", install, "agentltl@agentltl"]);
    if stage.agent == Agent::Codex {
        let (healthy, report) = stage.attempt("agentltl", &["doctor", "codex"]);
        assert!(!healthy && report.contains("/hooks"), "{report}");
        review_in_codex(stage);
    }
}

/// Does what a user does with `/hooks`, who has also trusted the project.
fn review_in_codex(stage: &Stage) {
    let mut codex = Dialogue::open(stage, "app-server");
    codex.request("initialize", json!({"clientInfo": {"name": "e2e", "version": "1"}}));
    let listed = codex.request("hooks/list", json!({}));
    drop(codex);
    let mut settings = stage.read("../.codex/config.toml");
    settings += &format!("\n[projects.{:?}]\ntrust_level = 'trusted'\n", stage.project);
    for hook in listed["data"][0]["hooks"].as_array().unwrap() {
        let (entry, files) = hook["currentHash"].as_str().unwrap().split_once('/').unwrap();
        settings += &format!("\n[hooks.state.{}]\n", hook["key"]);
        settings += &format!("trusted_hash = '{entry}'\ntrusted_content_hash = '{files}'\n");
    }
    stage.write("../.codex/config.toml", &settings);
}
