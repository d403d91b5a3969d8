//! How often the library interrupts real commands, rule by rule. Nothing is run.

use std::collections::BTreeMap;
use std::env::var;
use std::sync::Arc;

use agentltl_coding::harness::ToolUse;
use agentltl_coding::rules::{Owner, RuleText, Surroundings};
use agentltl_coding::{Conversation, Rules, Workspace};
use anyhow::{Context, Result};
use camino::Utf8Path;
use cli_to_tools::{Host, NoHost};
use serde_json::Value;

use crate::Programs;

/// A disk on which every path but a repository exists, so that every command has something to lose.
struct FullDisk;

impl Host for FullDisk {
    fn exists(&self, path: &Utf8Path) -> bool {
        path.file_name() != Some(".git")
    }

    fn is_file(&self, _: &Utf8Path) -> bool {
        false
    }
}

pub fn interruptions(_: &Programs) -> Result<()> {
    let corpus = std::fs::read_to_string(var("CORPUS").context("CORPUS names no file")?)?;
    let rules = load(&var("USE").unwrap_or_else(|_| "recommended".into()))?;
    let (mut by_rule, mut interrupted) = (BTreeMap::<String, Vec<String>>::new(), 0);
    for line in corpus.lines() {
        let line: Value = serde_json::from_str(line)?;
        let command = line["command"].as_str().context("a line has no `command`")?;
        let mut conversation = Conversation::new(Arc::clone(&rules), workspace(command));
        let verdict = conversation.before(&ToolUse::shell(command));
        interrupted += usize::from(!verdict.action.lets_run());
        for broken in verdict.broken {
            by_rule.entry(broken.rule).or_default().push(broken.part);
        }
    }
    for (rule, parts) in &by_rule {
        println!("{rule}: {}", parts.len());
        parts.iter().for_each(|part| println!("    {}", part.replace('\n', "\\n")));
    }
    println!("\nInterrupted: {interrupted} of {}", corpus.lines().count());
    Ok(())
}

fn load(entries: &str) -> Result<Arc<Rules>> {
    let file = RuleText::new("USE", format!("use: [{entries}]"), Owner::User);
    let around = Surroundings { agent: "claude-code".into(), ..Surroundings::default() };
    Ok(Arc::new(Rules::load(&[file], &around)?))
}

fn workspace(command: &str) -> Workspace {
    // A branch must not pass for a file.
    let is_full = var("EXISTS").is_ok() && !command.contains("checkout");
    Workspace {
        home: Some("/home/dev".into()),
        host: if is_full { Arc::new(FullDisk) } else { Arc::new(NoHost) },
        ..Workspace::detached("/home/dev/project")
    }
}
