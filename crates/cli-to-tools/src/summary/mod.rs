//! Reads test runners' summaries, for when a pipe has hidden their exit status.
//!
//! A false pass lets broken code through, and a missed one costs only a rerun. So wherever a
//! summary may be cut off, or may be another command's, the run gets no proof. What each runner
//! prints is data in its spec; no runner is named here.

mod lines;
mod report;
mod runs;
mod template;
mod verdict;

use std::collections::{BTreeMap, BTreeSet};

use crate::flow::Proof;
use crate::model::{Arg, Call, Line, OutputFilter};
use crate::spec::Specs;
use report::{Output, Report};
use runs::Wrapper;

impl Line {
    /// [`Line::proofs_with`] the bundled specs alone.
    pub fn proofs(&self, output: &str) -> Vec<(usize, Proof)> {
        self.proofs_with(&Specs::default(), output)
    }

    /// What `output` says of the line's test runs, by the summaries in `specs`. A run whose summary
    /// may be cut off, or may come from something else, gets no proof.
    pub fn proofs_with(&self, specs: &Specs, output: &str) -> Vec<(usize, Proof)> {
        let is_shown =
            |call: &Call| call.runs_tests && !call.output_filters.contains(&OutputFilter::Hidden);
        if !self.calls.iter().any(is_shown) {
            return Vec::new();
        }
        let wrappers = runs::wrappers(self);
        let wrapping: BTreeSet<usize> = wrappers.iter().map(|wrapper| wrapper.call).collect();
        let is_run = |index: &usize| is_shown(&self.calls[*index]) && !wrapping.contains(index);
        let runs: Vec<usize> = (0..self.calls.len()).filter(is_run).collect();

        let reading = Reading { line: self, specs, output: Output::read(specs, output), runs };
        let mut proofs = reading.prove_runs();
        for wrapper in &wrappers {
            let proof = reading.prove_wrapper(wrapper, &proofs);
            proofs.extend(proof.map(|proof| (wrapper.call, proof)));
        }
        proofs.into_iter().collect()
    }
}

/// Whether a text that the line itself prints could be taken for a summary.
pub fn may_be_summary(specs: &Specs, text: &str) -> bool {
    Output::read(specs, text).reports.iter().any(|report| !report.results.is_empty())
}

/// An output beside the line that printed it.
struct Reading<'a> {
    line: &'a Line,
    specs: &'a Specs,
    output: Output<'a>,
    /// The innermost test runs whose output is shown.
    runs: Vec<usize>,
}

impl Reading<'_> {
    /// The place among the reports of the one that goes by this call's spec.
    fn report_index(&self, call: usize) -> Option<usize> {
        let call = &self.line.calls[call];
        let words = call.arg("words").map_or(&[][..], Arg::values);
        let encoded = self.specs.summary_of(&call.tool, words.iter().map(|word| &*word.text))?;
        self.output.reports.iter().position(|report| report.encoded == encoded)
    }

    fn judge(&self, report: &Report, runs: &[usize]) -> Vec<Option<Proof>> {
        let calls: Vec<&Call> = runs.iter().map(|run| &self.line.calls[*run]).collect();
        self.output.judge(report, &calls)
    }

    /// Whether the runner has refused its words, and nothing shows that a test ran.
    fn never_started(&self, run: usize) -> bool {
        let reports = &self.output.reports;
        let own = self.report_index(run).map(|at| &reports[at]);
        let refused = match own.filter(|report| !report.is_of_task_runner()) {
            Some(report) => report.not_started,
            None => reports.iter().any(|report| report.not_started),
        };
        let mut results = reports.iter().flat_map(|report| &report.results);
        refused && results.all(|result| *result == Proof::NoneRan)
    }

    fn prove_runs(&self) -> BTreeMap<usize, Proof> {
        let reports = &self.output.reports;
        if let [run] = self.runs[..]
            && self.never_started(run)
        {
            return BTreeMap::from([(run, Proof::NoneRan)]);
        }
        // The runs of each runner, and those that may start any runner, as a script does.
        let (mut known, mut unknown) = (vec![Vec::new(); reports.len()], Vec::new());
        for run in &self.runs {
            match self.report_index(*run).filter(|at| !reports[*at].is_of_task_runner()) {
                Some(at) => known[at].push(*run),
                None => unknown.push(*run),
            }
        }
        let mut proofs = BTreeMap::new();
        for (report, own) in reports.iter().zip(&known) {
            // A result may be that of an unknown run, unless there are enough for both.
            if unknown.is_empty() || own.len() < report.results.len() {
                let verdicts = own.iter().zip(self.judge(report, own));
                proofs.extend(verdicts.filter_map(|(run, proof)| Some((*run, proof?))));
            }
        }
        // A single unknown run gets the reports of the runners that the line does not name.
        if let [run] = unknown[..] {
            let unclaimed = reports.iter().zip(&known).filter(|(_, own)| own.is_empty());
            let spoken =
                unclaimed.filter(|(report, _)| report.trouble || !report.results.is_empty());
            let verdicts: Vec<_> =
                spoken.flat_map(|(report, _)| self.judge(report, &[run])).collect();
            let proof = self.output.judge_around(&self.line.calls[run], &verdicts);
            proofs.extend(proof.map(|proof| (run, proof)));
        }
        proofs
    }

    fn prove_wrapper(&self, wrapper: &Wrapper, proofs: &BTreeMap<usize, Proof>) -> Option<Proof> {
        let mut verdicts: Vec<_> =
            wrapper.inner.iter().map(|run| proofs.get(run).copied()).collect();
        if verdicts.contains(&None) && self.last_pass_speaks_for_all(wrapper) {
            verdicts = vec![Some(Proof::Passed)];
        }
        // The wrapper may complain of its runner's status, but has run no test either.
        if verdicts.iter().all(|verdict| *verdict == Some(Proof::NoneRan)) {
            return Some(Proof::NoneRan);
        }
        // A failure inside reaches the wrapper through the flow, unless the recipe ignores it.
        let proof = self.output.judge_around(&self.line.calls[wrapper.call], &verdicts);
        proof.filter(|proof| *proof != Proof::Failed)
    }

    /// Whether the wrapper would have stopped at a failure, and its last run has passed.
    fn last_pass_speaks_for_all(&self, wrapper: &Wrapper) -> bool {
        let reports = &self.output.reports;
        let report_of = |call| self.report_index(call).map(|at| &reports[at]);
        let passed = |run: &usize| {
            report_of(*run).is_some_and(|it| self.judge(it, &[*run]) == [Some(Proof::Passed)])
        };
        wrapper.inner == self.runs
            && report_of(wrapper.call).is_some_and(|report| report.format.stops_at_failure)
            && runs::heeds_failures(self.line, wrapper.call)
            && !reports.iter().any(Report::has_failed)
            && wrapper.inner.last().is_some_and(passed)
    }
}
