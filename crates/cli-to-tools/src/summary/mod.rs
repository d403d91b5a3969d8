//! Reads test runners' summaries, for when a pipe has hidden their exit status.

mod runner;
mod signs;

use std::borrow::Cow;

use self::runner::{RUNNERS, Runner};
use self::signs::{SCANNERS, Sign};
use crate::flow::{Flow, Proof};
use crate::model::{Arg, Call, Line, OutputFilter};

/// What the output says of each runner.
#[derive(Default)]
struct Reports {
    summaries: [Vec<Proof>; RUNNERS],
    /// Signs of failure outside a summary.
    trouble: [bool; RUNNERS],
    /// The first half of a summary of two lines.
    pending: [Option<Proof>; RUNNERS],
    /// A summary lacks its start, where failures are counted.
    beheaded: [bool; RUNNERS],
    doc_tests: bool,
    /// cargo has named a test binary, or has filtered tests out.
    other_tests: bool,
    lines: usize,
}

impl Line {
    /// What `output` says of the line's test runs. A run whose summary may be cut off, or may come
    /// from something else, gets no proof.
    pub fn proofs(&self, output: &str) -> Vec<(usize, Proof)> {
        let shown = |call: &Call| call.runs_tests && !call.sieves.contains(&OutputFilter::Hidden);
        if !self.calls.iter().any(shown) {
            return Vec::new();
        }
        let mut wrappers = Vec::new();
        self.test_runs(&self.flow, &mut wrappers);
        let is_wrapper = |index: &usize| wrappers.iter().any(|(wrapper, _)| wrapper == index);
        let runs: Vec<usize> = (0..self.calls.len())
            .filter(|index| shown(&self.calls[*index]) && !is_wrapper(index))
            .collect();
        let runner = |index: usize| Runner::of(&self.calls[index]);
        let reports = Reports::read(output);

        let mut proofs = Vec::new();
        let mut unclaimed = Vec::new();
        for (kind, _) in SCANNERS {
            let own: Vec<usize> =
                runs.iter().copied().filter(|run| runner(*run) == Some(kind)).collect();
            if own.is_empty() {
                unclaimed.push(kind);
            } else if !runs.iter().any(|run| runner(*run).is_none())
                || own.len() < reports.summaries[kind as usize].len()
            {
                proofs.extend(reports.judge(self, kind, &own));
            }
        }
        let unknown: Vec<usize> =
            runs.iter().copied().filter(|run| runner(*run).is_none()).collect();
        if let [run] = unknown[..] {
            let verdicts = unclaimed.iter().filter(|kind| reports.mentions(**kind));
            let verdicts: Vec<_> = verdicts
                .map(|kind| reports.judge(self, *kind, &[run]).pop().map(|(_, proof)| proof))
                .collect();
            proofs.extend(reports.around(&self.calls[run], &verdicts).map(|proof| (run, proof)));
        }
        for (wrapper, inner) in wrappers {
            let proof_of =
                |run: &usize| proofs.iter().find(|(own, _)| own == run).map(|(_, proof)| *proof);
            let mut verdicts: Vec<_> = inner.iter().map(proof_of).collect();
            // These stop at a step that fails, and say so, so the last summary speaks for all.
            if matches!(&*self.calls[wrapper].tool, "make" | "gmake" | "just")
                && verdicts.contains(&None)
                && inner == runs
                && self.heeds_failures(&self.flow, wrapper, false)
                && inner.last().is_some_and(|last| reports.ends_well(self, *last))
            {
                verdicts = vec![Some(Proof::Passed)];
            }
            // A failure inside reaches the wrapper through the flow, unless the recipe ignores it.
            let proof = reports
                .around(&self.calls[wrapper], &verdicts)
                .filter(|proof| *proof != Proof::Failed);
            proofs.extend(proof.map(|proof| (wrapper, proof)));
        }
        proofs.sort_by_key(|(call, _)| *call);
        proofs
    }

    /// Whether every failing test run inside `wrapper` makes it fail.
    fn heeds_failures(&self, flow: &Flow, wrapper: usize, inside: bool) -> bool {
        let heeds = |flow: &Flow| self.heeds_failures(flow, wrapper, inside);
        let untested = |flow: &Flow| self.test_runs(flow, &mut Vec::new()).is_empty();
        match flow {
            Flow::Call(_) => true,
            Flow::Wrap(call, inner) => {
                self.heeds_failures(inner, wrapper, inside || *call == wrapper)
            }
            Flow::Scope(inner) => heeds(inner),
            Flow::And(steps) | Flow::Pipefail(steps) | Flow::Either(steps) => {
                steps.iter().all(heeds)
            }
            Flow::Seq(steps) if !inside => steps.iter().all(heeds),
            Flow::Seq(steps) if let [earlier @ .., last] = &steps[..] => {
                earlier.iter().all(untested) && heeds(last)
            }
            _ => untested(flow),
        }
    }

    /// The innermost test runs in `flow`. Test runs around them are added to `wrappers`.
    fn test_runs(&self, flow: &Flow, wrappers: &mut Vec<(usize, Vec<usize>)>) -> Vec<usize> {
        let is_test = |call: &usize| self.calls.get(*call).is_some_and(|call| call.runs_tests);
        let mut all =
            |flows: &[Flow]| flows.iter().flat_map(|flow| self.test_runs(flow, wrappers)).collect();
        match flow {
            Flow::Succeed | Flow::Fail | Flow::Unknown => Vec::new(),
            Flow::Call(call) => Some(*call).filter(is_test).into_iter().collect(),
            Flow::Wrap(call, inner) => match self.test_runs(inner, wrappers) {
                inner if !is_test(call) => inner,
                inner if inner.is_empty() => vec![*call],
                inner => {
                    wrappers.push((*call, inner.clone()));
                    inner
                }
            },
            Flow::Seq(flows)
            | Flow::And(flows)
            | Flow::Or(flows)
            | Flow::Pipefail(flows)
            | Flow::Either(flows) => all(flows),
            Flow::If(parts) => all(&parts[..]),
            Flow::While(parts) => all(&parts[..]),
            Flow::Not(inner)
            | Flow::Background(inner)
            | Flow::Scope(inner)
            | Flow::Leave(_, inner) => self.test_runs(inner, wrappers),
        }
    }
}

/// Whether a text that the line itself prints could be taken for a summary.
pub(crate) fn may_be_summary(text: &str) -> bool {
    let marks = ["pass", "ok", "OK", "BUILD", "Passed", "example"];
    text.len() < 4096
        && marks.iter().any(|mark| text.contains(mark))
        && Reports::read(text).summaries.iter().any(|found| !found.is_empty())
}

impl Reports {
    fn read(output: &str) -> Self {
        let mut reports = Self::default();
        let mut past_progress = false;
        for line in output.lines() {
            reports.lines += 1;
            // A progress line overwrites itself, and no summary is this long.
            let line = line
                .rsplit('\r')
                .next()
                .filter(|line| line.len() <= 1024)
                .map(without_colour)
                .unwrap_or_default();
            let line = line.trim();
            reports.doc_tests |= line.starts_with("Doc-tests ");
            reports.other_tests |= line.starts_with("Running ")
                || line.contains(" filtered out") && !line.contains(" 0 filtered out");
            past_progress |= line.is_empty() || line.starts_with(['✓', '·']);
            for (runner, scan) in SCANNERS {
                let (at, Some(sign)) = (runner as usize, scan(line)) else { continue };
                match sign {
                    Sign::Summary(proof) => {
                        reports.beheaded[at] |= runner == Runner::Playwright && !past_progress;
                        reports.summaries[at].push(proof);
                    }
                    Sign::Opening(proof) => reports.pending[at] = Some(proof),
                    Sign::Closing(proof) => match (reports.pending[at].take(), proof) {
                        (_, Proof::Failed) | (Some(Proof::Failed), _) => {
                            reports.summaries[at].push(Proof::Failed)
                        }
                        (Some(Proof::NoneRan), _) => reports.summaries[at].push(Proof::NoneRan),
                        (Some(Proof::Passed), proof) => reports.summaries[at].push(proof),
                        (None, _) if matches!(runner, Runner::Maven | Runner::Gradle) => {
                            reports.summaries[at].push(proof)
                        }
                        (None, _) if matches!(runner, Runner::Jest | Runner::Vitest) => {
                            reports.beheaded[at] = true;
                            reports.summaries[at].push(proof);
                        }
                        (None, _) => {}
                    },
                    Sign::Trouble => reports.trouble[at] = true,
                }
            }
        }
        for (trouble, pending) in reports.trouble.iter_mut().zip(reports.pending) {
            *trouble |= pending == Some(Proof::Failed);
        }
        reports
    }

    fn mentions(&self, runner: Runner) -> bool {
        self.trouble[runner as usize] || !self.summaries[runner as usize].is_empty()
    }

    fn judge(&self, line: &Line, runner: Runner, runs: &[usize]) -> Vec<(usize, Proof)> {
        let (summaries, trouble) =
            (&self.summaries[runner as usize], self.trouble[runner as usize]);
        let passes = summaries.iter().filter(|proof| **proof == Proof::Passed).count();
        let failed = trouble || summaries.contains(&Proof::Failed);
        let mixed = runs.iter().any(|run| line.calls[*run].sieves.contains(&OutputFilter::Mixed));
        let verdicts = match runs {
            _ if mixed && (!failed || passes > 0) => return Vec::new(),
            [_] if failed => vec![Proof::Failed],
            _ if !failed && passes >= runs.len() => vec![Proof::Passed; runs.len()],
            [run] if !summaries.is_empty() => {
                self.without_passes(&line.calls[*run], runner).into_iter().collect()
            }
            _ if runner.sums_up_once() && !trouble && summaries.len() == runs.len() => {
                summaries.clone()
            }
            _ => Vec::new(),
        };
        let sound = |(run, proof): &(usize, Proof)| {
            *proof == Proof::Failed || self.shows_failures(&line.calls[*run], runner)
        };
        runs.iter().copied().zip(verdicts).filter(sound).collect()
    }

    /// Every summary says that no test ran, but earlier ones may be cut off.
    fn without_passes(&self, call: &Call, runner: Runner) -> Option<Proof> {
        let cut = |(at, sieve)| {
            matches!(sieve, &OutputFilter::Tail(_)) && !self.is_whole(call, at, runner)
        };
        if runner.sums_up_once() || !call.sieves.iter().enumerate().any(cut) {
            return Some(Proof::NoneRan);
        }
        // cargo gets to the doc-tests, of which there are often none, only if all else has passed.
        let words = |name| call.arg(name).map_or(&[][..], Arg::values);
        let one_target = words("argv").iter().any(|word| ["--lib", "--doc"].contains(&&*word.text));
        let at_doc_tests = self.doc_tests || !self.other_tests;
        (runner == Runner::Cargo && at_doc_tests && !one_target && words("words").len() == 1)
            .then_some(Proof::Passed)
    }

    /// Whether the `head` or `tail` at this place among the sieves has cut nothing.
    fn is_whole(&self, call: &Call, at: usize, runner: Runner) -> bool {
        let thinned = call.sieves[at..]
            .iter()
            .any(|sieve| matches!(sieve, OutputFilter::Keep(_) | OutputFilter::Drop(_)));
        // Agents trim the blank lines with which most runners end.
        let trimmed = if matches!(runner, Runner::Jest | Runner::Playwright) { 0 } else { 2 };
        match call.sieves[at] {
            OutputFilter::Head(usize::MAX) => true,
            OutputFilter::Head(count) => !thinned && self.lines < count,
            OutputFilter::Tail(count) => !thinned && self.lines + trimmed < count,
            _ => false,
        }
    }

    fn shows_failures(&self, call: &Call, runner: Runner) -> bool {
        let (reports, beheaded) = (runner.failure_reports(), self.beheaded[runner as usize]);
        let survives = |report: &&str| {
            call.sieves.iter().enumerate().all(|(at, sieve)| match sieve {
                OutputFilter::Keep(globs) => globs.iter().any(|glob| glob.matches(report)),
                OutputFilter::Drop(globs) => !globs.iter().any(|glob| glob.matches(report)),
                OutputFilter::Head(_) | OutputFilter::Tail(_)
                    if self.is_whole(call, at, runner) =>
                {
                    true
                }
                // go repeats a failure on its last line, and cargo stops at one.
                OutputFilter::Tail(_) => {
                    !beheaded && runner != Runner::Dotnet && call.arg("no_fail_fast").is_none()
                }
                OutputFilter::Head(_) | OutputFilter::Hidden | OutputFilter::Mixed => false,
            })
        };
        let complete = matches!(runner, Runner::Jest | Runner::Vitest) && !beheaded;
        complete || reports.is_empty() || reports.iter().any(survives)
    }

    /// Whether the output ends with a pass of `last`, and nothing in it has failed.
    fn ends_well(&self, line: &Line, last: usize) -> bool {
        let failed = self.trouble.contains(&true)
            || self.summaries.iter().any(|found| found.contains(&Proof::Failed));
        let passed = |runner| self.judge(line, runner, &[last]) == [(last, Proof::Passed)];
        !failed && Runner::of(&line.calls[last]).is_some_and(passed)
    }

    /// The verdict on a call that runs test runners and perhaps more.
    fn around(&self, call: &Call, verdicts: &[Option<Proof>]) -> Option<Proof> {
        let whole_end = call.sieves.iter().all(|sieve| match sieve {
            OutputFilter::Head(count) => self.lines < *count,
            other => matches!(other, OutputFilter::Tail(_)),
        });
        if verdicts.contains(&Some(Proof::Failed)) {
            Some(Proof::Failed)
        } else if verdicts.is_empty()
            || verdicts.contains(&None)
            || !whole_end
            || self.trouble[Runner::Wrapper as usize]
        {
            None
        } else if verdicts.contains(&Some(Proof::Passed)) {
            Some(Proof::Passed)
        } else {
            Some(Proof::NoneRan)
        }
    }
}

fn without_colour(line: &str) -> Cow<'_, str> {
    let Some((start, rest)) = line.split_once('\x1b') else { return line.into() };
    let texts = rest.split('\x1b').map(|piece| {
        piece.split_once(|c: char| c.is_ascii_alphabetic()).map_or("", |(_, text)| text)
    });
    [start].into_iter().chain(texts).collect::<String>().into()
}
