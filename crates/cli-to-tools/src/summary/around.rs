//! Judges the calls that start test runners: scripts, make, turbo.

use std::collections::BTreeMap;

use super::Reading;
use super::report::Report;
use super::runs::{self, Wrapper};
use crate::flow::Proof;
use crate::model::{Call, OutputFilter};

/// How a failure is counted by the runners whose specs give no `failure_examples`.
const USUAL_FAILURES: [&str; 2] = ["1 failed", " 1 fail"];

impl Reading<'_> {
    /// Judges runs that may start any runner, by the reports of those that the line does not name.
    pub(super) fn prove_unknown(&self, runs: &[usize], reports: &[&Report]) -> Vec<(usize, Proof)> {
        if let [run] = *runs {
            return Vec::from_iter(self.prove_one_unknown(run, reports).map(|proof| (run, proof)));
        }
        // Several runs are told apart only if there is exactly one pass for each.
        let results: Vec<&Proof> = reports.iter().flat_map(|report| &report.results).collect();
        let one_each = results.len() == runs.len()
            && results.iter().all(|result| **result == Proof::Passed)
            && !reports.iter().any(|report| report.format.several);
        let passed = |run: &usize| self.prove_one_unknown(*run, reports) == Some(Proof::Passed);
        if !one_each || !runs.iter().all(passed) {
            return Vec::new();
        }
        runs.iter().map(|run| (*run, Proof::Passed)).collect()
    }

    fn prove_one_unknown(&self, run: usize, reports: &[&Report]) -> Option<Proof> {
        let call = &self.line.calls[run];
        let overall: Vec<_> = reports.iter().filter_map(|it| self.overall_proof(it, run)).collect();
        let mut verdicts: Vec<_> = reports.iter().flat_map(|it| self.judge(it, &[run])).collect();
        if verdicts.contains(&Some(Proof::Failed)) {
            return Some(Proof::Failed);
        } else if !overall.is_empty() {
            verdicts = overall.into_iter().map(Some).collect();
        } else if self.may_hide_earlier_failure(run) || reports.iter().any(|it| it.format.overall) {
            return None;
        }
        let keeps_failures = reports.iter().all(|report| keeps_failures(call, report));
        self.judge_around(call, &verdicts, keeps_failures)
    }

    pub(super) fn prove_wrapper(
        &self,
        wrapper: &Wrapper,
        proofs: &BTreeMap<usize, Proof>,
    ) -> Option<Proof> {
        let mut verdicts: Vec<_> =
            wrapper.inner.iter().map(|run| proofs.get(run).copied()).collect();
        // The wrapper may complain of its runner's status, but has run no test either.
        if verdicts.iter().all(|verdict| *verdict == Some(Proof::NoneRan)) {
            return Some(Proof::NoneRan);
        }
        let own = self.report_of(wrapper.call);
        if let Some(proof) = own.and_then(|report| self.overall_proof(report, wrapper.call)) {
            return Some(proof)
                .filter(|it| *it == Proof::Failed || self.overlooks_nothing(wrapper));
        }
        if verdicts.contains(&None) && self.last_pass_speaks_for_all(wrapper) {
            verdicts = vec![Some(Proof::Passed)];
        }
        // A failure inside reaches the wrapper through the flow, unless the recipe ignores it.
        let proof = self.judge_around(&self.line.calls[wrapper.call], &verdicts, false);
        proof.filter(|proof| *proof != Proof::Failed)
    }

    /// Whether the wrapper heeds its runs, or none shows a failure: `jest || true` passes for it.
    fn overlooks_nothing(&self, wrapper: &Wrapper) -> bool {
        let failed = |run: &usize| self.report_of(*run).is_some_and(Report::has_failed);
        runs::heeds_failures(self.line, wrapper.call) || !wrapper.inner.iter().any(failed)
    }

    /// What a runner that sums up all its tasks says of this call. Each call of that runner on the
    /// line prints a result, whether or not it runs tests.
    fn overall_proof(&self, report: &Report, call: usize) -> Option<Proof> {
        if !report.format.overall || report.results.is_empty() {
            return None;
        }
        let is_rival = |other: &usize| {
            *other == call || self.report_of(*other).is_some_and(|it| it.encoded == report.encoded)
        };
        let rivals: Vec<usize> = (0..self.line.calls.len()).filter(is_rival).collect();
        let place = rivals.iter().position(|rival| *rival == call)?;
        self.judge(report, &rivals)[place]
    }

    /// The verdict on a call that runs test runners and perhaps more, given theirs.
    fn judge_around(
        &self,
        call: &Call,
        verdicts: &[Option<Proof>],
        keeps_failures: bool,
    ) -> Option<Proof> {
        let shows_end = call.output_filters.iter().all(|filter| match filter {
            OutputFilter::Head(count) => self.output.lines < *count,
            OutputFilter::Keep(_) | OutputFilter::Drop(_) => keeps_failures,
            other => matches!(other, OutputFilter::Tail(_)),
        });
        let task_failed = self.output.reports.iter().any(|it| it.is_of_task_runner() && it.trouble);
        if verdicts.contains(&Some(Proof::Failed)) {
            Some(Proof::Failed)
        } else if verdicts.is_empty() || verdicts.contains(&None) || !shows_end || task_failed {
            None
        } else if verdicts.contains(&Some(Proof::Passed)) {
            Some(Proof::Passed)
        } else {
            Some(Proof::NoneRan)
        }
    }

    /// Whether the call goes on after one package has failed, and `tail` may have cut that off.
    fn may_hide_earlier_failure(&self, index: usize) -> bool {
        let (call, own) = (&self.line.calls[index], self.report_of(index));
        let words = call.values("argv");
        let is_told_to = own.is_some_and(|report| {
            words.iter().any(|word| report.format.fails_early_with.contains(&&*word.text))
        });
        let reports_at_end = own.is_some_and(|report| report.format.stops_at_failure)
            && call.selection.as_ref().is_some_and(|selection| selection.names.is_empty());
        self.output.may_be_cut(call) && (is_told_to || self.output.had_prefixes && !reports_at_end)
    }

    /// Whether the wrapper would have stopped at a failure, and its last run has passed.
    fn last_pass_speaks_for_all(&self, wrapper: &Wrapper) -> bool {
        let passed = |run: &usize| {
            self.report_of(*run).is_some_and(|it| self.judge(it, &[*run]) == [Some(Proof::Passed)])
        };
        wrapper.inner == self.runs
            && self.report_of(wrapper.call).is_some_and(|report| report.format.stops_at_failure)
            && !self.may_hide_earlier_failure(wrapper.call)
            && runs::heeds_failures(self.line, wrapper.call)
            && !self.output.reports.iter().any(Report::has_failed)
            && wrapper.inner.last().is_some_and(passed)
    }
}

/// Whether a failing run of this runner would get past the call's `grep`.
fn keeps_failures(call: &Call, report: &Report) -> bool {
    let survives =
        |example: &&str| !call.output_filters.iter().any(|filter| filter.rejects(example));
    match &report.format.failure_examples[..] {
        [] => USUAL_FAILURES.iter().any(survives),
        examples => examples.iter().any(survives),
    }
}
