//! `replay`

use std::io::Read;
use std::process::ExitCode;

use agentltl_authoring::replay::{Replay, Skipped};
use agentltl_coding::harness::{Event, Harness};
use anyhow::{Context, Result};
use camino::{Utf8Path, Utf8PathBuf};

use super::Outcome;
use super::progress::Progress;
use crate::cli::{Replaying, RuleFiles};
use crate::here::Here;
use crate::style::{self, STRONG, counted, inert, local_time, say};

/// How much of a transcript is read to tell whose it is.
const SAMPLE: u64 = 2 << 20;

/// How many objections of each rule are listed without `--all`.
const LISTED: usize = 5;

/// What a replay does besides counting.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Extra {
    Nothing,
    ReadFiles,
    KeepStory,
}

pub(super) fn run(here: &Here, request: &Replaying) -> ExitCode {
    match summarise(here, request) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => fail(&error),
    }
}

/// A script must be able to tell an error from a refusal. A closed pipe is neither.
pub(super) fn fail(error: &anyhow::Error) -> ExitCode {
    if style::fail(error) == ExitCode::SUCCESS { ExitCode::SUCCESS } else { ExitCode::from(2) }
}

fn summarise(here: &Here, request: &Replaying) -> Outcome {
    let extra = if request.files { Extra::ReadFiles } else { Extra::Nothing };
    let summary = play(here, &request.transcripts, &request.rule_files, extra)?.summary;
    if request.json {
        return style::json(&summary).map(|()| summary.refused == 0);
    }
    if summary.transcripts == 0 {
        say!("No agent has saved a transcript for {}.", here.project.root);
        return Ok(true);
    }
    say!(
        "{} in {}: {} would have been asked about or refused.",
        counted(summary.calls, "call"),
        counted(summary.transcripts, "transcript"),
        summary.refused
    );
    let mut rules: Vec<_> = summary.rules.iter().collect();
    rules.sort_by_key(|(_, objections)| std::cmp::Reverse(objections.refused));
    for (rule, objections) in rules {
        say!(
            "\n{STRONG}{}{STRONG:#}: {} asked or refused, {} noted",
            inert(rule),
            objections.refused,
            objections.noted
        );
        let listed = if request.all { usize::MAX } else { LISTED };
        for example in objections.examples.iter().take(listed) {
            let time = if example.time == 0 {
                String::new()
            } else {
                local_time(example.time, "%F %H:%M ")
            };
            say!("  {time}{} {}", style::action(example.action), inert(&example.problem));
        }
        if objections.examples.len() > listed {
            say!("  and {} more, which --all lists", objections.examples.len() - listed);
        }
    }
    for skipped in &summary.skipped {
        say!("\n{}", inert(&skip_notice(skipped)));
    }
    if summary.unreadable_lines > 0 {
        say!("\nSkipped {} that could not be read.", counted(summary.unreadable_lines, "line"));
    }
    say!("\nA replay cannot know:\n  - {}", inert(&summary.cannot_know.join("\n  - ")));
    Ok(summary.refused == 0)
}

pub(super) fn skip_notice(Skipped { transcript, cause }: &Skipped) -> String {
    format!("Skipped {transcript}: {cause}.")
}

/// It is an error if there are transcripts and none can be read.
pub(super) fn play(
    here: &Here,
    named: &[Utf8PathBuf],
    files: &RuleFiles,
    extra: Extra,
) -> Result<Replay> {
    let (home, root) = (&here.installation.home, &here.project.root);
    let saved = |harness: &'static dyn Harness| {
        harness.transcripts(home, root).into_iter().map(move |path| (harness, path))
    };
    let mut transcripts: Vec<_> =
        here.agents().filter(|_| named.is_empty()).flat_map(saved).collect();
    transcripts.sort_by_key(|(_, path)| path.metadata().and_then(|meta| meta.modified()).ok());
    let mut skipped = Vec::new();
    let mut skip = |path: &Utf8Path, cause: String| {
        skipped.push(Skipped { transcript: path.to_string(), cause });
    };
    for path in named {
        match owner(here, path) {
            Ok(harness) => transcripts.push((harness, path.clone())),
            Err(cause) => skip(path, cause.to_string()),
        }
    }
    let rules_of = |harness| Here { harness, ..here.clone() }.rules(files);
    let mut current = transcripts.first().map_or(here.harness, |(harness, _)| *harness);
    let start = if extra == Extra::ReadFiles { Replay::with_files } else { Replay::new };
    let mut replay = start(rules_of(current)?, root, home, extra == Extra::KeepStory);
    let mut progress = Progress::of_files(transcripts.len());
    for (harness, path) in &transcripts {
        if harness.name() != current.name() {
            current = *harness;
            replay.switch_to(rules_of(current)?);
        }
        let opened = harness.open_transcript(path);
        let read =
            opened.and_then(|file| replay.read(*harness, path.as_str(), &mut progress.watch(file)));
        read.unwrap_or_else(|cause| skip(path, cause.to_string()));
    }
    progress.finish();
    if replay.summary.transcripts == 0 && !skipped.is_empty() {
        let notices: Vec<_> = skipped.iter().map(skip_notice).collect();
        anyhow::bail!("no transcript could be read\n{}", notices.join("\n"));
    }
    replay.summary.skipped = skipped;
    Ok(replay)
}

/// The agent that makes the most calls of the start of a transcript.
fn owner(here: &Here, path: &Utf8Path) -> Result<&'static dyn Harness> {
    // Otherwise a file that is missing or forbidden would only seem to be nobody's.
    if path.metadata()?.is_file() {
        std::fs::File::open(path)?;
    }
    let calls = |harness: &&dyn Harness| {
        let (mut calls, mut others) = (0, 0);
        let mut count = |recorded: agentltl_coding::harness::Recorded| {
            *if let Event::Before(_) = recorded.event { &mut calls } else { &mut others } += 1
        };
        let _ = harness
            .open_transcript(path)
            .and_then(|file| harness.read_transcript(&mut file.take(SAMPLE), &mut count));
        (calls, others)
    };
    let best =
        here.agents().map(|harness| (calls(&harness), harness)).max_by_key(|(calls, _)| *calls);
    let best = best.filter(|(calls, _)| here.chosen || *calls > (0, 0)).map(|(_, harness)| harness);
    best.context("it is no transcript of an agent that is known; name the agent with --agent")
}
