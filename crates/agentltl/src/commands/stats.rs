//! `stats`

use agentltl_authoring::stats::{RuleStats, Stats};
use agentltl_coding::log::UNPARSEABLE;
use agentltl_coding::rules::{Source, Span};
use agentltl_coding::{Mode, Rules};
use anyhow::Context;
use serde_json::json;

use super::Outcome;
use crate::cli::RuleFiles;
use crate::here::Here;
use crate::style::{self, STRONG, counted, inert, local_time, say};

pub(super) fn run(here: &Here, since: Option<Span>, all: bool, json: bool) -> Outcome {
    let path = here
        .installation
        .log
        .as_deref()
        .context("the decision log is switched off by AGENTLTL_LOG")?;
    let now = jiff::Timestamp::now().as_millisecond().unsigned_abs();
    let since = since.map_or(0, |Span(back)| now.saturating_sub(back));
    let stats = Stats::read(path, (!all).then_some(&here.project.root), since)
        .with_context(|| format!("{path} cannot be read"))?;
    let rules = here.rules(&RuleFiles::default()).ok();
    if json {
        let mut json = json!(stats);
        for (entry, rule) in json["rules"].as_array_mut().into_iter().flatten().zip(&stats.rules) {
            entry["quiet"] = remedies(rule, rules.as_deref()).into();
        }
        return style::json(&json).map(|()| true);
    }
    let Some(first) = stats.since else {
        say!("No calls are logged{} yet.", if all { "" } else { " for this project" });
        return Ok(true);
    };
    let share = 100.0 * stats.interrupted as f64 / stats.calls as f64;
    say!(
        "{} since {}; {} asked or refused ({share:.1}%).",
        counted(stats.calls, "call"),
        local_time(first, "%F %H:%M"),
        stats.interrupted
    );
    for rule in &stats.rules {
        say!(
            "\n{STRONG}{}{STRONG:#}: {} asked, {} denied, {} noted",
            inert(&rule.rule),
            rule.asked,
            rule.denied,
            rule.noted
        );
        for (shape, count) in rule.shapes.iter().take(5) {
            say!("  {count:>6}  {}", inert(shape));
        }
        for remedy in remedies(rule, rules.as_deref()) {
            say!("  to quiet it: {}", inert(&remedy));
        }
    }
    if stats.unreadable > 0 {
        say!("\n{} of the log could not be read.", counted(stats.unreadable, "line"));
    }
    Ok(true)
}

/// The changes that would quiet a rule, the narrowest first.
fn remedies(stats: &RuleStats, rules: Option<&Rules>) -> Vec<String> {
    if stats.rule == UNPARSEABLE {
        return vec!["set `unparseable: note` under `settings`".into()];
    }
    if stats.asked + stats.denied == 0 {
        return Vec::new();
    }
    let softer = if stats.mode > Mode::Warn { Mode::Warn } else { Mode::Log };
    let total = stats.asked + stats.denied + stats.noted;
    let allow =
        "after a false alarm, `agentltl allow` writes an exception for that call".to_owned();
    let (id, source) = (
        &stats.rule,
        rules
            .and_then(|rules| rules.iter().find(|rule| rule.id == stats.rule))
            .map(|rule| &rule.source),
    );
    let mut remedies = match source {
        Some(Source::Library(entry)) => vec![
            allow,
            format!("`agentltl use {entry} --mode {softer}`, or `agentltl disable {id}`"),
        ],
        Some(Source::BuiltIn) => vec![format!("`agentltl disable {id} --user`")],
        None if id.starts_with("[guard:") => vec!["make the tag's pattern narrower".to_owned()],
        _ => vec![allow, format!("give it `mode: {softer}`")],
    };
    if stats.uncertain * 2 >= total {
        remedies.insert(
            0,
            format!(
                "add `certain: true` to its target: {} of {total} only might have matched",
                stats.uncertain
            ),
        );
    }
    remedies
}
