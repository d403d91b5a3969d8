//! Measures the library on a file of real commands, one `{"command": ...}` a line:
//! `CORPUS=FILE cargo test -p agentltl --test library corpus -- --ignored --nocapture`.
//! `USE=NAME` picks one entry, and `EXISTS=1` takes every path to exist.

use std::collections::BTreeMap;
use std::env::var;
use std::sync::Arc;

use agentltl_coding::Conversation;
use agentltl_coding::harness::ToolUse;

use crate::support::{Disk, Project, everything, load};

#[test]
#[ignore = "needs a file of commands"]
fn interruptions_by_rule() {
    let file = var("USE").map_or_else(|_| everything(), |name| format!("use: [{name}]"));
    let rules = load(&file, "claude-code");
    let mut project = Project::new(&["README.md"], &[]);
    let corpus = std::fs::read_to_string(var("CORPUS").unwrap()).unwrap();
    let (mut by_rule, mut interrupted) = (BTreeMap::<String, Vec<String>>::new(), 0);
    for line in corpus.lines() {
        let line: serde_json::Value = serde_json::from_str(line).unwrap();
        let command = line["command"].as_str().unwrap();
        // A branch must not pass for a file.
        let full = var("EXISTS").is_ok() && !command.contains("checkout");
        project.workspace.host = Arc::new(Disk { full });
        let mut conversation = Conversation::new(Arc::clone(&rules), project.workspace.clone());
        let verdict = conversation.before(&ToolUse::shell(command));
        interrupted += usize::from(!verdict.action.lets_run());
        for broken in verdict.broken {
            by_rule.entry(broken.rule).or_default().push(broken.part);
        }
    }
    for (rule, parts) in &by_rule {
        println!("## {rule}: {}", parts.len());
        parts.iter().for_each(|part| println!("{}", part.replace('\n', "\\n")));
    }
    let total = corpus.lines().count();
    println!("## interrupted: {interrupted} of {total}");
    if var("USE").is_ok_and(|name| name == "recommended") {
        assert!(interrupted * 100 <= total);
    }
}
