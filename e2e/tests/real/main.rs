//! Tests that drive the real agents. `e2e/run` installs those, and runs these without a network.

#![allow(
    clippy::unwrap_used,
    clippy::expect_used,
    clippy::panic,
    reason = "a helper fails its test"
)]

/// Runs the module's `test` once for each agent.
macro_rules! in_every_agent {
    () => {
        in_every_agent!(claude_code Claude, copilot_cli Copilot, codex Codex, mistral_vibe Vibe);
        in_every_agent!(gemini_cli Gemini, qwen_code Qwen, factory_droid Droid);
        in_every_agent!(opencode OpenCode, pi Pi, cline Cline);
    };
    ($($name:ident $agent:ident),*) => {$(
        #[test]
        #[ignore = "needs the real agents: use e2e/run"]
        fn $name() {
            test(crate::agent::Agent::$agent);
        }
    )*};
}

mod abilities;
mod agent;
mod background;
mod dialogue;
mod finally;
mod forms;
mod guarded;
mod long_output;
mod managed;
mod measured;
mod missing;
mod mixed;
mod plugins;
mod recording;
mod reminders;
mod rollout;
mod runner;
mod shims;
mod skills;
mod stage;
mod story;
mod switches;
mod trust;
mod withheld;
