//! Times whole processes. They take turns, so that a slow moment of the machine hits all alike.
//! Processor time and page faults are given too, since other work disturbs them less.

use std::io::Write;
use std::process::{Output, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use crate::agents::RUN;
use crate::scratch::Scratch;

const WARM_UP: usize = 3;

/// How many seconds an agent waits for a hook.
const PATIENCE: &str = "30";

/// The exit status of `timeout` when it has ended its command.
const TIMED_OUT: i32 = 124;

/// A process to time, and what it must say for the path that is named to be the one timed.
#[derive(Clone)]
pub struct Case<'a> {
    pub name: String,
    pub scratch: &'a Scratch,
    pub command: Vec<String>,
    pub input: String,
    /// Inputs for the same command that are sent before and after it, without being timed.
    pub around: [Option<String>; 2],
    /// Whether the output must hold a refusal or a question.
    pub refuses: Option<bool>,
    /// Text that the output must hold.
    pub says: &'static str,
}

/// One process that has ended.
pub struct Run {
    pub millis: f64,
    processor_millis: f64,
    page_faults: f64,
    output: Output,
}

impl Run {
    pub fn said(&self) -> String {
        String::from_utf8_lossy(&self.output.stdout).to_lowercase()
    }

    pub fn refused(&self) -> bool {
        let said = self.said();
        said.contains("deny") || said.contains("\"ask\"")
    }

    /// It was ended, or refused the call without having judged it.
    fn gave_no_verdict(&self) -> bool {
        self.output.status.code() == Some(TIMED_OUT) || self.said().contains("could not check")
    }
}

impl<'a> Case<'a> {
    pub fn new(name: impl Into<String>, scratch: &'a Scratch, command: &[&str]) -> Self {
        Self {
            name: name.into(),
            scratch,
            command: command.iter().map(|word| (*word).to_owned()).collect(),
            input: String::new(),
            around: [None, None],
            refuses: None,
            says: "",
        }
    }

    pub fn empty(scratch: &'a Scratch) -> Self {
        Self::new("empty process (`true`)", scratch, &["/usr/bin/true"])
    }

    /// Runs it, and gives the milliseconds.
    pub fn once(&self) -> Result<f64> {
        Ok(self.to_verdict()?.millis)
    }

    fn to_verdict(&self) -> Result<Run> {
        let run = self.under(&[])?;
        ensure!(!run.gave_no_verdict(), "{}: {:?}", self.name, run.output);
        Ok(run)
    }

    /// Runs it through the command `wrapper`, if there is one, and checks what it says.
    pub fn under(&self, wrapper: &[&str]) -> Result<Run> {
        static RUNS: AtomicUsize = AtomicUsize::new(0);
        let number = RUNS.fetch_add(1, Ordering::Relaxed);
        let [before, after] = &self.around;
        before.as_ref().map(|input| self.send(&[], input, number)).transpose()?;
        let run = self.send(wrapper, &self.input, number)?;
        if run.gave_no_verdict() {
            return Ok(run);
        }
        after.as_ref().map(|input| self.send(&[], input, number)).transpose()?;
        let is_right = self.refuses.is_none_or(|expected| expected == run.refused())
            && run.said().contains(self.says);
        ensure!(is_right, "{}: {:?}", self.name, run.output);
        Ok(run)
    }

    fn send(&self, wrapper: &[&str], input: &str, number: usize) -> Result<Run> {
        let input = input.replace(RUN, &number.to_string());
        let mut words = wrapper.iter().copied().chain(self.command.iter().map(String::as_str));
        let mut command = self.scratch.command(words.next().unwrap_or_default());
        command.args(words).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (processor_before, faults_before) = children_used()?;
        let started = Instant::now();
        let mut child = command
            .spawn()
            .with_context(|| format!("{:?} cannot be started", command.get_program()))?;
        child.stdin.take().map(|mut stdin| stdin.write_all(input.as_bytes())).transpose()?;
        let output = child.wait_with_output()?;
        let millis = started.elapsed().as_secs_f64() * 1e3;
        let (processor, faults) = children_used()?;
        Ok(Run {
            millis,
            processor_millis: processor - processor_before,
            page_faults: faults - faults_before,
            output,
        })
    }

    /// The peak memory in megabytes, if GNU time is there to tell.
    fn memory(&self) -> Option<f64> {
        let errors = self.under(&["/usr/bin/time", "-f", "%M"]).ok()?.output.stderr;
        Some(String::from_utf8(errors).ok()?.lines().last()?.parse::<f64>().ok()? / 1024.0)
    }
}

/// The processor's milliseconds and the page faults of all children that have ended.
#[cfg(unix)]
fn children_used() -> Result<(f64, f64)> {
    use nix::sys::resource::{UsageWho, getrusage};
    use nix::sys::time::TimeValLike;

    let used = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    let micros = (used.user_time() + used.system_time()).num_microseconds();
    Ok((micros as f64 / 1e3, (used.minor_page_faults() + used.major_page_faults()) as f64))
}

#[cfg(not(unix))]
fn children_used() -> Result<(f64, f64)> {
    anyhow::bail!("the benchmarks need Linux")
}

pub fn quantile(samples: &mut [f64], share: f64) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[((samples.len() - 1) as f64 * share).round() as usize]
}

/// Prints a table in which each case is compared with the first, and gives the medians.
pub fn table(cases: &[Case], rounds: usize) -> Result<Vec<f64>> {
    let mut runs: Vec<Vec<Run>> = cases.iter().map(|_| Vec::new()).collect();
    let mut order: Vec<usize> = (0..cases.len()).collect();
    let mut random = fastrand::Rng::with_seed(7);
    for round in 0..WARM_UP + rounds {
        random.shuffle(&mut order);
        for &index in &order {
            let run = cases[index].to_verdict()?;
            runs[index].extend((round >= WARM_UP).then_some(run));
        }
    }
    let figure = |runs: &[Run], of: fn(&Run) -> f64, share| {
        quantile(&mut runs.iter().map(of).collect::<Vec<_>>(), share)
    };
    let millis = |runs: &[Run], share| figure(runs, |run| run.millis, share);
    println!(
        "| {rounds} runs each | median ms | ratio | p99 ms | ratio | processor ms | page faults | memory MB |"
    );
    println!("| --- | --: | --: | --: | --: | --: | --: | --: |");
    for (case, own) in cases.iter().zip(&runs) {
        let [median, p99] = [0.5, 0.99].map(|share| {
            format!(
                "{:.2} | {:.2}",
                millis(own, share),
                millis(own, share) / millis(&runs[0], share)
            )
        });
        let processor = figure(own, |run| run.processor_millis, 0.5);
        let faults = figure(own, |run| run.page_faults, 0.5);
        let memory = case.memory().map_or("?".into(), |megabytes| format!("{megabytes:.1}"));
        println!("| {} | {median} | {p99} | {processor:.2} | {faults} | {memory} |", case.name);
    }
    println!();
    Ok(runs.iter().map(|own| millis(own, 0.5)).collect())
}

/// A [`table`] of cases that may take seconds or never end. Then one run of each has to do.
pub fn slow_table(cases: &[Case], rounds: usize) -> Result<()> {
    const LONG_ROUND_MILLIS: f64 = 2000.0;
    let first_round = cases.iter().map(|case| case.under(&["timeout", PATIENCE]));
    let runs: Vec<Run> = first_round.collect::<Result<_>>()?;
    if runs.iter().map(|run| run.millis).sum::<f64>() < LONG_ROUND_MILLIS {
        return table(cases, rounds).map(drop);
    }
    println!("| one run each | ms | ratio |\n| --- | --: | --: |");
    for (case, run) in cases.iter().zip(&runs) {
        if run.gave_no_verdict() {
            println!("| {} | no verdict after {:.0} | |", case.name, run.millis);
        } else {
            println!("| {} | {:.0} | {:.0} |", case.name, run.millis, run.millis / runs[0].millis);
        }
    }
    println!();
    Ok(())
}
