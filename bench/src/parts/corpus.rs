//! How often the library interrupts real commands, rule by rule. Nothing is run.
//!
//! Each command is the first of a session in a scratch checkout with some uncommitted work.

use std::collections::BTreeMap;
use std::env::var;
use std::sync::Arc;

use agentltl_coding::harness::ToolUse;
use agentltl_coding::rules::{Owner, RuleText, Surroundings};
use agentltl_coding::{Conversation, Rules, Workspace};
use anyhow::{Context, Result};
use camino::Utf8PathBuf;
use cli_to_tools::{Access, Line, System};
use serde_json::Value;

use crate::Programs;
use crate::scratch::Scratch;

/// The home folder in the corpus.
const HOME: &str = "/Users/dev";

#[rustfmt::skip]
const COMMITTED: [&str; 7] = [
    "README.md", "CHANGELOG.md", "package.json", "Cargo.toml", "Cargo.lock", "go.mod", "docs/guide.md",
];

#[rustfmt::skip]
const UNCOMMITTED: [&str; 8] = [
    "README.md", "CHANGELOG.md", "Cargo.lock", "src/app.py", "docs/plans/next.md", ".env",
    "dist/index.js", "node_modules/a/index.js",
];

pub fn interruptions(_: &Programs) -> Result<()> {
    let corpus = std::fs::read_to_string(var("CORPUS").context("CORPUS names no file")?)?;
    let rules = load(&var("USE").unwrap_or_else(|_| "recommended".into()))?;
    let scratch = checkout()?;
    let workspace = Workspace {
        home: Some(scratch.home.clone()),
        host: Arc::new(System),
        asks_git: true,
        ..Workspace::detached(&scratch.project)
    };
    let (mut by_rule, mut interrupted) = (BTreeMap::<String, Vec<String>>::new(), 0);
    for line in corpus.lines() {
        let line: Value = serde_json::from_str(line)?;
        let command = line["command"].as_str().context("a line has no `command`")?;
        let call = ToolUse::shell(&in_checkout(command).replace(HOME, scratch.home.as_str()));
        let mut conversation = Conversation::new(Arc::clone(&rules), workspace.clone());
        let made =
            var("EXISTS").map(|_| put_work_at_stake(&conversation.translate(&call), &scratch));
        let verdict = conversation.before(&call);
        made.iter().flatten().try_for_each(std::fs::remove_file)?;
        interrupted += usize::from(!verdict.action.lets_run());
        for (rule, account) in verdict.objections() {
            by_rule.entry(rule.into()).or_default().push(account);
        }
    }
    for (rule, accounts) in &by_rule {
        println!("{rule}: {}", accounts.len());
        accounts.iter().for_each(|account| println!("    {}", account.replace('\n', "\\n")));
    }
    let all = corpus.lines().count();
    println!(
        "\nInterrupted: {interrupted} of {all} ({:.2}%)",
        100.0 * interrupted as f64 / all as f64
    );
    Ok(())
}

fn load(entries: &str) -> Result<Arc<Rules>> {
    let file = RuleText::new("USE", format!("use: [{entries}]"), Owner::User);
    let around = Surroundings { agent: "claude-code".into(), ..Surroundings::default() };
    Ok(Arc::new(Rules::load(&[file], &around)?))
}

fn checkout() -> Result<Scratch> {
    let scratch = Scratch::new("")?;
    scratch.write(".gitignore", ".env\ndist/\nnode_modules/\n")?;
    COMMITTED.iter().try_for_each(|name| scratch.write(name, "committed\n"))?;
    scratch.commit()?;
    scratch.git(&["update-ref", "refs/remotes/origin/main", "HEAD"])?;
    scratch.write("docs/guide.md", "stashed\n")?;
    scratch.git(&["stash", "-q"])?;
    UNCOMMITTED.iter().try_for_each(|name| scratch.write(name, "API_KEY=uncommitted\n"))?;
    Ok(scratch)
}

/// Many lines begin by entering their project, which here is the checkout.
fn in_checkout(command: &str) -> String {
    let rest = command.strip_prefix("cd ").and_then(|rest| rest.strip_prefix(HOME));
    let rest = rest.and_then(|rest| Some(&rest[rest.find([' ', ';', '\n'])?..]));
    rest.map_or_else(|| command.into(), |rest| format!("cd .{rest}"))
}

/// Puts an uncommitted file at each free path that the line writes or deletes, and returns those.
fn put_work_at_stake(line: &Line, scratch: &Scratch) -> Vec<Utf8PathBuf> {
    let effects = line.calls.iter().flat_map(|call| &call.effects);
    let changes = effects.filter(|effect| effect.access != Access::Read && effect.path.is_known());
    let files = changes.map(|effect| {
        let path = Utf8PathBuf::from(&effect.path.text);
        if effect.recursive { path.join("work.py") } else { path }
    });
    let is_free = |file: &Utf8PathBuf| file.starts_with(&scratch.home) && !file.exists();
    files.filter(is_free).filter(|file| scratch.write(file, "work\n").is_ok()).collect()
}
