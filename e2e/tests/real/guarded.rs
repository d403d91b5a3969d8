//! A stage with the real `agentltl` on it.

use std::os::unix::fs::symlink;

use crate::agent::Agent;
use crate::stage::{Stage, variable};

impl Stage {
    /// A stage whose project has `rules`, with `agentltl` on `PATH` and no hook yet.
    pub fn with_rules(agent: Agent, rules: &str) -> Self {
        let mut stage = Self::new(agent);
        stage.write("AGENTLTL.yaml", rules);
        let folder = stage.home.join("my programs");
        std::fs::create_dir(&folder).unwrap();
        symlink(variable("AGENTLTL_BIN"), folder.join("agentltl")).unwrap();
        stage.path.push(folder);
        stage
    }

    /// The same, with the hook installed.
    pub fn guarded(agent: Agent, rules: &str) -> Self {
        let stage = Self::with_rules(agent, rules);
        stage.agentltl("install", &[]);
        stage
    }

    /// Runs one of the commands that take an agent's name.
    #[track_caller]
    pub fn agentltl(&self, command: &str, options: &[&str]) -> String {
        self.succeed("agentltl", &[&[command, self.agent.setup().name()], options].concat())
    }
}
