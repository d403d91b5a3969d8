//! `stats`

use agentltl_authoring::stats::{Group, RuleStats, Stats, logs_in};
use agentltl_coding::Mode;
use agentltl_coding::log::{self, LogLine, UNPARSEABLE, source_of};
use agentltl_coding::rules::{Owner, Source, Span};
use anyhow::{Context, Result, ensure};
use camino::Utf8PathBuf;
use serde_json::json;

use super::Outcome;
use crate::cli::RuleFiles;
use crate::here::Here;
use crate::style::{self, STRONG, counted, inert, local_time, say};

/// How many users, repositories and changes the text lists.
const LISTED: usize = 20;

pub(super) fn run(
    here: &Here,
    logs: &[Utf8PathBuf],
    since: Option<Span>,
    all: bool,
    json: bool,
) -> Outcome {
    let mut stats = read(here, logs, since, all)?;
    // The first release logged no sources.
    let rules = here.rules(&RuleFiles::default()).ok();
    for own in stats.rules.iter_mut().filter(|own| own.source.is_empty()) {
        let rule = rules.iter().flat_map(|rules| rules.iter()).find(|rule| rule.id == own.rule);
        own.source = rule.map(|rule| source_of(rule, &here.project.root)).unwrap_or_default();
    }
    if json {
        let mut json = json!(stats);
        for (entry, rule) in json["rules"].as_array_mut().into_iter().flatten().zip(&stats.rules) {
            entry["quiet"] = remedies(rule).into();
        }
        return style::json(&json).map(|()| true);
    }
    match stats.since {
        Some(_) => show(&stats)?,
        None if all || !logs.is_empty() => say!("No calls are logged yet."),
        None => say!("No calls are logged for this project yet."),
    }
    caveats(&stats).iter().try_for_each(|text| style::line(format_args!("\n{}", inert(text))))?;
    Ok(true)
}

/// The figures of these logs and folders. With none, those of the user's own log.
pub(super) fn read(
    here: &Here,
    logs: &[Utf8PathBuf],
    since: Option<Span>,
    all: bool,
) -> Result<Stats> {
    let mut files = Vec::new();
    for path in logs {
        let found = if path.is_dir() { logs_in(path) } else { vec![path.clone()] };
        ensure!(!found.is_empty(), "{path} holds no *.jsonl file");
        files.extend(found);
    }
    if logs.is_empty() {
        let own = here.installation.log.as_deref();
        let own = own.context("the decision log is switched off by AGENTLTL_LOG")?;
        files.extend(log::parts(own).into_iter().filter(|part| part.is_file()));
    }
    let now = jiff::Timestamp::now().as_millisecond().unsigned_abs();
    let since = since.map_or(0, |Span(back)| now.saturating_sub(back));
    let project = (logs.is_empty() && !all).then_some(&*here.project.root);
    let stats = Stats::read(&files, project, since)?;
    ensure!(logs.is_empty() || stats.not_logs.len() < files.len(), not_a_log(&files[0]));
    Ok(stats)
}

pub(super) fn summary(stats: &Stats) -> String {
    let share = 100.0 * stats.interrupted as f64 / stats.calls.max(1) as f64;
    let since = stats.since.map(|first| format!(" since {}", local_time(first, "%F %H:%M")));
    format!(
        "{}{}; {} asked or refused ({share:.1}%).",
        counted(stats.calls, "call"),
        since.unwrap_or_default(),
        stats.interrupted
    )
}

/// What the figures lack.
pub(super) fn caveats(stats: &Stats) -> Vec<String> {
    let lines = format!("{} of the log could not be read.", counted(stats.unreadable, "line"));
    let files = stats.not_logs.iter().map(|file| not_a_log(file) + ".");
    (stats.unreadable > 0).then_some(lines).into_iter().chain(files).collect()
}

fn not_a_log(file: &Utf8PathBuf) -> String {
    format!("{file} is no decision log: that has one JSON object a line, in UTF-8")
}

/// A command from the log, without its time, user and place.
pub(super) fn deed(line: &LogLine) -> String {
    let mut words = vec![json!(line.event).as_str().unwrap_or_default().to_owned()];
    words.extend((!line.names.is_empty()).then(|| line.names.join(", ")));
    words.extend(line.mode.map(|mode| format!("as {mode}")));
    words.extend(line.until.as_ref().map(|day| format!("until {day}")));
    words.extend((!line.files.is_empty()).then(|| format!("({})", line.files.join(", "))));
    words.join(" ")
}

fn show(stats: &Stats) -> Result<()> {
    say!("{}", summary(stats));
    for rule in &stats.rules {
        show_rule(rule, stats.users.len() > 1)?;
    }
    show_groups("Users", &stats.users)?;
    show_groups("Repositories", &stats.repositories)?;
    if !stats.disabled.is_empty() {
        say!("\n{STRONG}Switched off{STRONG:#}");
    }
    for own in &stats.disabled {
        say!(
            "  {}",
            one_line(&format!("{} in {}, for {}", own.rule, own.repository, own.users.join(", ")))
        );
    }
    let earlier = stats.changes.len().saturating_sub(LISTED);
    if !stats.changes.is_empty() {
        say!("\n{STRONG}Changes and overrides{STRONG:#}");
    }
    if earlier > 0 {
        say!("  {earlier} earlier; --json has them all");
    }
    for line in &stats.changes[earlier..] {
        let text = format!("{} in {}: {}", line.user, line.place(), deed(line));
        say!("  {}  {}", local_time(line.time, "%F %H:%M"), one_line(&text));
    }
    Ok(())
}

fn show_rule(rule: &RuleStats, is_team: bool) -> Result<()> {
    let mut counts = format!("{} asked, {} denied, {} noted", rule.asked, rule.denied, rule.noted);
    for (count, word) in [(rule.shadowed, "in shadow"), (rule.approved, "approved")] {
        counts.extend((count > 0).then(|| format!(", {count} {word}")));
    }
    counts.extend(is_team.then(|| format!("; {}", counted(rule.users, "user"))));
    counts.extend((!rule.source.is_empty()).then(|| format!(" ({})", rule.source)));
    say!("\n{STRONG}{}{STRONG:#}: {}", one_line(&rule.rule), one_line(&counts));
    for (shape, count) in rule.shapes.iter().take(5) {
        say!("  {count:>6}  {}", one_line(shape));
    }
    for remedy in remedies(rule) {
        say!("  to quiet it: {}", one_line(&remedy));
    }
    Ok(())
}

fn show_groups(title: &str, groups: &[Group]) -> Result<()> {
    if groups.len() < 2 {
        return Ok(());
    }
    say!("\n{STRONG}{title}{STRONG:#}\n     calls  interrupted  in shadow  last seen   version");
    for Group { name, calls, interrupted, shadowed, last, version } in groups.iter().take(LISTED) {
        let (day, name) = (local_time(*last, "%F"), one_line(&format!("{version:<7}  {name}")));
        say!("  {calls:>8}  {interrupted:>11}  {shadowed:>9}  {day}  {name}");
    }
    if groups.len() > LISTED {
        say!("  and {} more; --json has them all", groups.len() - LISTED);
    }
    Ok(())
}

/// Others have written these logs.
fn one_line(text: &str) -> String {
    inert(text).replace('\n', " ")
}

/// The changes that would quiet a rule, the narrowest first.
fn remedies(stats: &RuleStats) -> Vec<String> {
    if stats.rule == UNPARSEABLE {
        return vec!["set `unparseable: note` under `settings`".into()];
    }
    if stats.asked + stats.denied == 0 {
        return Vec::new();
    }
    let softer = if stats.mode > Mode::Warn { Mode::Warn } else { Mode::Log };
    let total = stats.asked + stats.denied + stats.noted + stats.shadowed;
    let allow =
        "after a false alarm, `agentltl allow` writes an exception for that call".to_owned();
    let id = &stats.rule;
    // Without it they edit the project's file, which cannot loosen the user's rules.
    let whose = if stats.layer == Owner::User.layer() { " --user" } else { "" };
    let mut remedies = match stats.source.strip_prefix("library:") {
        _ if stats.layer == Owner::Administrator.layer() => {
            vec![format!("the administrator can give it an exception, or `mode: {softer}`")]
        }
        Some(entry) => vec![
            allow,
            format!(
                "`agentltl use {entry} --mode {softer}{whose}`, or `agentltl disable {id}{whose}`"
            ),
        ],
        _ if stats.source == Source::BuiltIn.to_string() => {
            vec![format!("`agentltl disable {id} --user`")]
        }
        _ if id.starts_with("[guard:") => vec!["make the tag's pattern narrower".to_owned()],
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
