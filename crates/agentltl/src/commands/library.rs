//! `library`

use agentltl_coding::rules::{Entry, Source};
use serde_json::json;

use super::Outcome;
use crate::cli::RuleFiles;
use crate::here::Here;
use crate::style::{self, GOOD, STRONG, say};

pub(super) fn run(here: &Here, name: Option<&str>, json: bool) -> Outcome {
    let entries: Vec<Entry> = match name {
        Some(name) => vec![Entry::named(name).map_err(anyhow::Error::msg)?],
        None => {
            Entry::all().filter(|entry| !here.chosen || entry.is_for(here.harness.name())).collect()
        }
    };
    if let ([entry], Some(_), false) = (&entries[..], name, json) {
        say!("{}", entry.text.trim_end());
        return Ok(true);
    }
    // The list is of use while a rule file is broken, too.
    let rules = here.rules(&RuleFiles::default()).ok();
    let in_use = |entry: &Entry| {
        let source = Source::Library(entry.name.to_owned());
        rules.as_ref().is_some_and(|rules| {
            rules.used().iter().any(|name| name == entry.name)
                || rules.iter().any(|rule| rule.source == source)
        })
    };
    if json {
        let describe = |entry: &Entry| {
            let ids: Vec<&str> = entry.rules.iter().map(|rule| rule.id.as_str()).collect();
            json!({"name": entry.name, "summary": entry.summary, "tags": entry.tags, "in_use": in_use(entry),
                   "rules": ids, "include": entry.include, "harnesses": entry.harnesses})
        };
        style::json(&entries.iter().map(describe).collect::<Vec<_>>())?;
        return Ok(true);
    }
    let width = entries.iter().map(|entry| entry.name.len()).max().unwrap_or(0);
    for entry in &entries {
        let mark = if in_use(entry) { "on" } else { "  " };
        say!(
            "  {GOOD}{mark}{GOOD:#} {STRONG}{:<width$}{STRONG:#}  {}  [{}]",
            entry.name,
            entry.summary,
            entry.tags.join(", ")
        );
    }
    say!("\n`agentltl use NAME` switches one on; `agentltl library NAME` shows it.");
    Ok(true)
}
