//! Reads test runners' summaries, for when a pipe has hidden their exit status.
//!
//! A false pass lets broken code through, and a missed one costs only a rerun. So wherever a
//! summary may be cut off, or may be another command's, the run gets no proof. What each runner
//! prints is data in its spec; no runner is named here.

mod around;
mod echoed;
mod lines;
mod missing;
mod prefixes;
mod report;
mod runs;
mod template;
mod verdict;

use std::collections::{BTreeMap, BTreeSet};

use crate::flow::Proof;
use crate::model::{Call, Line, OutputFilter};
use crate::spec::Specs;
use report::{Output, Report};

impl Line {
    /// [`Line::proofs_with`] the bundled specs alone.
    pub fn proofs(&self, output: &str) -> Vec<(usize, Proof)> {
        self.proofs_with(&Specs::default(), output)
    }

    /// What `output` says of the line's test runs, by the summaries in `specs`. A run whose summary
    /// may be cut off, or may come from something else, gets no proof.
    pub fn proofs_with(&self, specs: &Specs, output: &str) -> Vec<(usize, Proof)> {
        if !self.calls.iter().any(|call| call.runs_tests) {
            return Vec::new();
        }
        let mut proofs = self.summed_up(specs, output);
        // A summary says more than a status, which is the same whether or not a test ran.
        if proofs.values().all(|proof| *proof == Proof::Passed) {
            proofs.extend(echoed::statuses(self, output));
        }
        proofs.into_iter().collect()
    }

    fn summed_up(&self, specs: &Specs, output: &str) -> BTreeMap<usize, Proof> {
        let is_shown =
            |call: &Call| call.runs_tests && !call.output_filters.contains(&OutputFilter::Hidden);
        if !self.calls.iter().any(is_shown) {
            return BTreeMap::new();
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
        proofs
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
        let words = call.values("words");
        let encoded = self.specs.summary_of(&call.tool, words.iter().map(|word| &*word.text))?;
        self.output.reports.iter().position(|report| report.encoded == encoded)
    }

    fn report_of(&self, call: usize) -> Option<&Report<'_>> {
        self.report_index(call).map(|at| &self.output.reports[at])
    }

    fn judge(&self, report: &Report, runs: &[usize]) -> Vec<Option<Proof>> {
        let calls: Vec<&Call> = runs.iter().map(|run| &self.line.calls[*run]).collect();
        self.output.judge(report, &calls)
    }

    /// Whether the runner is missing or has refused its words, and nothing shows that a test ran.
    fn never_started(&self, run: usize) -> bool {
        let reports = &self.output.reports;
        let refused = match self.report_of(run).filter(|report| !report.starts_others()) {
            Some(report) => report.not_started,
            None => reports.iter().any(|report| report.not_started),
        };
        let mut results = reports.iter().flat_map(|report| &report.results);
        let is_missing = missing::was_not_found(&self.line.calls[run], &self.output.text);
        (refused || is_missing) && results.all(|result| *result == Proof::NoneRan)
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
            match self.report_index(*run).filter(|at| !reports[*at].starts_others()) {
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
        let unclaimed = reports.iter().zip(&known).filter(|(_, own)| own.is_empty());
        let spoken =
            unclaimed.map(|(report, _)| report).filter(|it| it.trouble || !it.results.is_empty());
        proofs.extend(self.prove_unknown(&unknown, &spoken.collect::<Vec<_>>()));
        proofs
    }
}
