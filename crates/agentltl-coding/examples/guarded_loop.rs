//! A guard in memory around a tool loop, on several threads. It touches no file.

use std::sync::Arc;

use agentltl_coding::harness::{Outcome, Status, ToolUse};
use agentltl_coding::{Conversation, Rules, Workspace};

const RULES: &str = "
use: [tests-before-push]
rules:
  - {id: keep-data, never: {tool: '*', where: {deletes: 'data/*'}}}
";

/// Stands in for an agent's own way to run a tool.
fn run_tool(_line: &str) -> Outcome {
    Outcome { status: Status::Succeeded, output: String::new() }
}

fn session(rules: Arc<Rules>, lines: &[&str]) {
    let mut guard = Conversation::new(rules, Workspace::detached("/project"));
    for line in lines {
        let call = ToolUse::shell(line);
        let verdict = guard.before(&call);
        println!("{:<5} {line}", verdict.action);
        match verdict.action.lets_run() {
            true => guard.after(&call, &run_tool(line)),
            false => println!("{}", verdict.grounds_text(3)),
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let rules = Arc::new(Rules::parse(RULES)?);
    std::thread::scope(|threads| {
        threads.spawn(|| session(Arc::clone(&rules), &["git push", "cargo test", "git push"]));
        threads.spawn(|| session(Arc::clone(&rules), &["cd data && rm old.csv"]));
    });
    Ok(())
}
