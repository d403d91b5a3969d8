//! The agents under test.

pub use agentltl::AGENTS;
use agentltl_coding::harness::{Event, ToolUse};

/// The event itself, without the news of jobs that it may bring.
pub fn carrier(event: &Event) -> &Event {
    if let Event::JobsEnded { carrier, .. } = event { carrier } else { event }
}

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
        Event::Detached { tool_use, .. } => format!("Detached{}", calls(tool_use)),
        Event::JobsEnded { jobs, carrier } => {
            let statuses: Vec<_> = jobs.iter().map(|(_, outcome)| outcome.status).collect();
            format!("{}, with jobs {statuses:?}", describe(carrier))
        }
        other => format!("{other:?}"),
    }
}
