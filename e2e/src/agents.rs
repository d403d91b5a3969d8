//! The agents under test.

use agentltl_coding::harness::{Event, ToolUse};
use agentltl_harness_claude::ClaudeCode;
use agentltl_harness_codex::Codex;
use agentltl_harness_copilot::CopilotCli;
use agentltl_harness_vibe::MistralVibe;
use agentltl_setup::Setup;

/// Every agent that AgentLTL supports.
pub const AGENTS: [&dyn Setup; 4] = [&ClaudeCode, &CopilotCli, &Codex, &MistralVibe];

/// An event in one line, with only what is the same in every agent.
pub fn describe(event: &Event) -> String {
    let calls = |used: &ToolUse| -> String {
        let described = used.calls.iter().map(|call| {
            let subject =
                ["command", "file_path", "prompt"].iter().find_map(|name| call.text(name));
            format!(" {}({})", call.tool, subject.unwrap_or_default())
        });
        described.chain(used.cwd.iter().map(|cwd| format!(" in {cwd}"))).collect()
    };
    match event {
        Event::Prompt { text, from_person } => {
            let author = if *from_person { "person" } else { "agent" };
            format!("Prompt by {author}: {}", text.lines().next().unwrap_or_default())
        }
        Event::Before(used) => format!("Before{}", calls(used)),
        Event::After(used, outcome) => format!("{:?}{}", outcome.status, calls(used)),
        other => format!("{other:?}"),
    }
}
