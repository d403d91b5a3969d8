//! The agents under test.

pub use agentltl::AGENTS;
use agentltl_coding::harness::{Event, ToolUse};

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
