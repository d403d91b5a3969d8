//! Decisions inside a process, early in a session and after a million calls.

use std::hint::black_box;
use std::sync::Arc;
use std::time::Instant;

use agentltl_coding::harness::{Outcome, Status, ToolCall, ToolUse};
use agentltl_coding::{Conversation, Rules, Workspace};
use agentltl_core::{Call, Constraint, Enforcer};
use anyhow::Result;

use crate::Programs;
use crate::scratch::generated_rules;
use crate::timing::quantile;

const SAMPLES: usize = 20_000;
const CALLS: usize = 1_000_000;

/// `step` makes one call, and gives the microseconds that its decision took.
fn row(name: &str, mut step: impl FnMut(usize) -> f64) {
    let mut median = |calls: std::ops::Range<usize>| {
        quantile(&mut calls.map(&mut step).collect::<Vec<_>>(), 0.5)
    };
    let early = median(0..SAMPLES);
    median(SAMPLES..CALLS);
    println!("| {name} | {early:.1} | {:.1} |", median(CALLS..CALLS + SAMPLES));
}

fn micros<T>(decide: impl FnOnce() -> T) -> f64 {
    let started = Instant::now();
    black_box(decide());
    started.elapsed().as_secs_f64() * 1e6
}

pub fn decisions(_: &Programs) -> Result<()> {
    println!("| 50 rules, median µs | at first | after a million calls |\n| --- | --: | --: |");
    let with_history = "  - {id: read-first, before: [{tool: Read, with: {file_path: $f}}, {tool: Edit, with: {file_path: $f}}]}\n  - {id: budget, at_most: {call: '*', times: 100000000}}\n";
    let rules = Arc::new(Rules::parse(&(generated_rules(48) + with_history))?);
    type NthCall = fn(usize) -> ToolUse;
    let calls: [(&str, NthCall); 2] = [
        ("`Conversation`, reading a new file", |n| {
            ToolUse::of(ToolCall::new("Read", [("file_path", format!("src/{n}.py"))]))
        }),
        ("`Conversation`, `git status --short`, translation included", |_| {
            ToolUse::shell("git status --short")
        }),
    ];
    for (name, call) in calls {
        let mut conversation =
            Conversation::new(Arc::clone(&rules), Workspace::detached("/project"));
        let outcome = Outcome { status: Status::Succeeded, output: String::new() };
        row(name, |n| {
            let tool_use = ToolUse { id: Some(n.to_string()), ..call(n) };
            let taken = micros(|| conversation.before(&tool_use));
            conversation.after(&tool_use, &outcome);
            taken
        });
    }
    let formula = |n: usize| match n % 3 {
        0 => format!(r#"G(now("b{n}") -> Y O now("a{n}"))"#),
        1 => format!(r#"G(now("a{n}") -> X G !now("c{n}"))"#),
        _ => format!(r#"called_n("c{n}", <= 3)"#),
    };
    let constraints = (0..50)
        .map(|n| Ok(Constraint::new(n.to_string(), formula(n).parse()?)))
        .collect::<Result<_>>()?;
    let mut enforcer = Enforcer::new(constraints);
    row("`Enforcer`, 50 formulas", |n| {
        let call = Call::new(format!("a{}", n % 50));
        let taken = micros(|| enforcer.check(&call));
        enforcer.record(&call);
        taken
    });
    Ok(())
}
