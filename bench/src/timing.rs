//! Times whole processes. They take turns, so that a slow moment of the machine hits all alike.

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use crate::agents::RUN;
use crate::scratch::Scratch;

const WARM_UP: usize = 3;

#[derive(Clone)]
pub struct Case<'a> {
    pub name: String,
    pub scratch: &'a Scratch,
    pub command: Vec<String>,
    pub input: String,
    /// Inputs for the same command that are sent before and after it, without being timed.
    pub around: [Option<String>; 2],
    /// Whether the output must hold a refusal, so that the path that is named is the one timed.
    pub refuses: Option<bool>,
}

impl<'a> Case<'a> {
    pub fn new(name: impl Into<String>, scratch: &'a Scratch, command: &[&str]) -> Self {
        let command = command.iter().map(|word| (*word).to_owned()).collect();
        Self {
            name: name.into(),
            scratch,
            command,
            input: String::new(),
            around: [None, None],
            refuses: None,
        }
    }

    pub fn empty(scratch: &'a Scratch) -> Self {
        Self::new("empty process (`true`)", scratch, &["/usr/bin/true"])
    }

    fn process(&self, wrapper: &[&str]) -> Command {
        let mut words = wrapper.iter().copied().chain(self.command.iter().map(String::as_str));
        let mut command = self.scratch.command(words.next().unwrap_or_default());
        command.args(words).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn send(
        &self,
        wrapper: &[&str],
        input: &str,
        run: usize,
    ) -> Result<(f64, std::process::Output)> {
        let (mut command, input) = (self.process(wrapper), input.replace(RUN, &run.to_string()));
        let started = Instant::now();
        let mut child = command
            .spawn()
            .with_context(|| format!("{:?} cannot be started", command.get_program()))?;
        child.stdin.take().map(|mut stdin| stdin.write_all(input.as_bytes())).transpose()?;
        let output = child.wait_with_output()?;
        Ok((started.elapsed().as_secs_f64() * 1e3, output))
    }

    pub fn once(&self, run: usize) -> Result<f64> {
        self.under(&[], run)
    }

    /// Runs it through another program, and gives the milliseconds.
    pub fn under(&self, wrapper: &[&str], run: usize) -> Result<f64> {
        let [before, after] = &self.around;
        before.as_ref().map(|input| self.send(&[], input, run)).transpose()?;
        let (millis, output) = self.send(wrapper, &self.input, run)?;
        after.as_ref().map(|input| self.send(&[], input, run)).transpose()?;
        let said = String::from_utf8_lossy(&output.stdout).to_lowercase();
        let refused = said.contains("deny") || said.contains("\"ask\"");
        ensure!(
            self.refuses.is_none_or(|expected| expected == refused),
            "{}: {output:?}",
            self.name
        );
        Ok(millis)
    }

    /// The peak memory in megabytes, if GNU time is there to tell.
    fn memory(&self) -> Option<f64> {
        let (_, output) =
            self.send(&["/usr/bin/time", "-f", "%M"], &self.input, usize::MAX).ok()?;
        Some(String::from_utf8(output.stderr).ok()?.lines().last()?.parse::<f64>().ok()? / 1024.0)
    }
}

pub fn quantile(samples: &mut [f64], share: f64) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[((samples.len() - 1) as f64 * share).round() as usize]
}

/// Prints a table in which each case is compared with the first, and gives the medians.
pub fn table(cases: &[Case], runs: usize) -> Result<Vec<f64>> {
    static NEXT_RUN: std::sync::atomic::AtomicUsize = std::sync::atomic::AtomicUsize::new(0);
    let mut samples = vec![Vec::new(); cases.len()];
    let mut order: Vec<usize> = (0..cases.len()).collect();
    let mut random = fastrand::Rng::with_seed(7);
    for round in 0..runs + WARM_UP {
        random.shuffle(&mut order);
        for index in &order {
            let millis =
                cases[*index].once(NEXT_RUN.fetch_add(1, std::sync::atomic::Ordering::Relaxed))?;
            samples[*index].extend((round >= WARM_UP).then_some(millis));
        }
    }
    let figures: Vec<(f64, f64)> =
        samples.iter_mut().map(|own| (quantile(own, 0.5), quantile(own, 0.99))).collect();
    println!(
        "| {runs} runs each | median ms | ratio | p99 ms | ratio | memory MB |\n| --- | --: | --: | --: | --: | --: |"
    );
    for (case, (median, p99)) in cases.iter().zip(&figures) {
        let memory = case.memory().map_or("?".into(), |megabytes| format!("{megabytes:.1}"));
        println!(
            "| {} | {median:.2} | {:.2} | {p99:.2} | {:.2} | {memory} |",
            case.name,
            median / figures[0].0,
            p99 / figures[0].1
        );
    }
    println!();
    Ok(figures.into_iter().map(|(median, _)| median).collect())
}
