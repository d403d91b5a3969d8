//! A stage for `tests-before-push`: a remote, and a `cargo` that prints a recorded run.

use serde_json::Value;

use crate::agent::Agent;
use crate::stage::{Stage, repository};

/// Its run is the one that `~/result` names, and it waits while `~/hold` exists. The recordings
/// keep one line for 1,499 passing tests, which makes about 80 kB.
const CARGO: &str = r#"#!/bin/sh
read -r result < ~/result
while test -e ~/hold; do sleep 0.1; done
awk '{ for (n = /long_name/ ? 1499 : 1; n > 0; n--) print }' ~/"$result.txt"
test "$result" = passed
"#;

impl Stage {
    pub fn with_runner(agent: Agent) -> Self {
        let stage = Self::guarded(agent, "use: [tests-before-push]\n");
        stage.write("src/lib.rs", "pub fn total() {}\n");
        stage.write("../my programs/cargo", CARGO);
        for name in ["passed.txt", "failed.txt"] {
            let recording = repository().join("e2e/fixtures/cargo").join(name);
            std::fs::copy(recording, stage.home.join(name)).unwrap();
        }
        let prepare = "chmod +x ../my*/cargo && git init -q --bare ../remote \
                       && git remote add origin ../remote && git add -A && git commit -qm Start";
        stage.succeed("sh", &["-c", prepare]);
        stage
    }

    /// The branches that have reached the remote.
    pub fn pushed(&self) -> Vec<String> {
        let list = ["-C", "../remote", "branch", "--format=%(refname:short)"];
        self.succeed("git", &list).lines().map(String::from).collect()
    }

    /// How many pushes a replay of the saved sessions refuses.
    pub fn refused_in_replay(&self) -> u64 {
        let replay = ["replay", "--json", "--agent", self.agent.setup().name()];
        let findings: Value = serde_json::from_str(&self.attempt("agentltl", &replay).1).unwrap();
        findings["rules"]["tests-before-push"]["refused"].as_u64().unwrap()
    }
}
