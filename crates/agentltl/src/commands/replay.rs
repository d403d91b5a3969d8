//! `replay`

use std::io::{self, BufRead, BufReader, IsTerminal, Read, Write};

use agentltl_authoring::replay::Replay;
use agentltl_coding::harness::{Event, Harness};
use anyhow::{Context, Result};
use camino::{Utf8Path, Utf8PathBuf};

use super::Outcome;
use crate::cli::RuleFiles;
use crate::here::Here;
use crate::style::{self, STRONG, counted, inert, local_time, say};

/// How much of a transcript is read to tell whose it is.
const SAMPLE: u64 = 2 << 20;

/// Progress is shown after every so many bytes.
const STRIDE: usize = 16 << 20;

pub(super) fn run(
    here: &Here,
    transcripts: &[Utf8PathBuf],
    files: &RuleFiles,
    json: bool,
) -> Outcome {
    let summary = play(here, transcripts, files, false)?.summary;
    if json {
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
        for example in &objections.examples {
            let time = if example.time == 0 {
                String::new()
            } else {
                local_time(example.time, "%F %H:%M ")
            };
            say!("  {time}{} {}", style::action(example.action), inert(&example.problem));
        }
    }
    if summary.unreadable_lines > 0 {
        say!("\nSkipped {} that could not be read.", counted(summary.unreadable_lines, "line"));
    }
    say!("\nA replay cannot know:\n  - {}", inert(&summary.cannot_know.join("\n  - ")));
    Ok(summary.refused == 0)
}

pub(super) fn play(
    here: &Here,
    named: &[Utf8PathBuf],
    files: &RuleFiles,
    keep_story: bool,
) -> Result<Replay> {
    let (home, root) = (&here.installation.home, &here.project.root);
    let saved = |harness: &'static dyn Harness| {
        harness.transcripts(home, root).into_iter().map(move |path| (harness, path))
    };
    let mut transcripts: Vec<_> =
        here.agents().filter(|_| named.is_empty()).flat_map(saved).collect();
    transcripts.sort_by_key(|(_, path)| path.metadata().and_then(|meta| meta.modified()).ok());
    for path in named {
        transcripts.push((owner(here, path)?, path.clone()));
    }
    let rules_of = |harness| Here { harness, ..here.clone() }.rules(files);
    let mut current = transcripts.first().map_or(here.harness, |(harness, _)| *harness);
    let mut replay = Replay::new(rules_of(current)?, root, home, keep_story);
    let mut progress = Progress {
        shown: io::stderr().is_terminal(),
        total: transcripts.len(),
        ..Progress::default()
    };
    for (harness, path) in &transcripts {
        if harness.name() != current.name() {
            current = *harness;
            replay.switch_to(rules_of(current)?);
        }
        progress.next_file();
        let read = harness.open_transcript(path).and_then(|inner| {
            let mut reader =
                BufReader::with_capacity(1 << 18, Watched { inner, progress: &mut progress });
            replay.read(*harness, path.as_str(), &mut reader)
        });
        read.with_context(|| format!("{path} cannot be read"))?;
    }
    progress.finish();
    Ok(replay)
}

/// The agent that makes the most calls of the start of a transcript.
fn owner(here: &Here, path: &Utf8Path) -> Result<&'static dyn Harness> {
    anyhow::ensure!(path.exists(), "{path} does not exist");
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
    best.with_context(|| {
        format!("{path} is no transcript of an agent that is known; name the agent with --agent")
    })
}

#[derive(Default)]
struct Progress {
    /// In a terminal one line is kept up to date. Elsewhere only a long replay says anything.
    shown: bool,
    file: usize,
    total: usize,
    bytes: usize,
}

impl Progress {
    fn next_file(&mut self) {
        self.file += 1;
        if self.shown {
            self.show();
        }
    }

    fn show(&self) {
        let (start, end) = if self.shown { ("\r", "") } else { ("", "\n") };
        let _ = write!(
            io::stderr(),
            "{start}transcript {} of {}, {} MB read{end}",
            self.file,
            self.total,
            self.bytes / 1_000_000
        );
    }

    fn finish(&self) {
        if self.shown && self.file > 0 {
            let _ = writeln!(io::stderr());
        }
    }
}

struct Watched<'a> {
    inner: Box<dyn BufRead>,
    progress: &'a mut Progress,
}

impl Read for Watched<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.inner.read(buffer)?;
        self.progress.bytes += length;
        if self.progress.bytes % STRIDE < length {
            self.progress.show();
        }
        Ok(length)
    }
}
