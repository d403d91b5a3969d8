//! Decides whether what an output shows can be trusted of a call.
//!
//! A failure needs no caution. A pass counts only if a failure would have been shown as well, past
//! every `head`, `tail` and `grep` between the runner and the output.

use super::lines::any_fits;
use super::report::{Output, Report};
use crate::flow::Proof;
use crate::model::{Call, OutputFilter};
use crate::spec::summary::WithoutFirst;

/// Agents trim the blank lines with which most runners end.
const TRIMMED_LINES: usize = 2;

impl Output<'_> {
    /// A verdict for each of these runs of one runner, in order.
    pub fn judge(&self, report: &Report, runs: &[&Call]) -> Vec<Option<Proof>> {
        let (results, failed) = (&report.results, report.has_failed());
        let passes = results.iter().filter(|proof| **proof == Proof::Passed).count();
        let mixed = runs.iter().any(|run| run.output_filters.contains(&OutputFilter::Mixed));
        let is_summed_up = |it: &Report| it.format.overall && !it.results.is_empty();
        let in_order =
            report.format.overall || !self.had_prefixes && !self.reports.iter().any(is_summed_up);
        let pairs_up =
            in_order && !report.format.several && !report.trouble && results.len() == runs.len();
        let verdict = |(index, run): (usize, &&Call)| {
            let proof = match runs {
                _ if mixed && (!failed || passes > 0) => return None,
                [_] if failed => Proof::Failed,
                _ if !failed && passes >= runs.len() => Proof::Passed,
                [_] if !results.is_empty() => self.without_passes(report, run)?,
                _ if pairs_up => results[index],
                _ => return None,
            };
            (proof == Proof::Failed || self.shows_failures(report, run)).then_some(proof)
        };
        runs.iter().enumerate().map(verdict).collect()
    }

    /// Whether a `tail` may have cut the start off the call's output.
    pub fn may_be_cut(&self, call: &Call) -> bool {
        let is_thinned = call.output_filters.len() > 1;
        call.output_filters.iter().any(|filter| {
            matches!(filter, OutputFilter::Tail(count) if is_thinned || self.lines + TRIMMED_LINES >= *count)
        })
    }

    /// Every result says that no test ran, but earlier ones may be cut off.
    fn without_passes(&self, report: &Report, call: &Call) -> Option<Proof> {
        let cuts = |(at, filter)| {
            matches!(filter, &OutputFilter::Tail(_)) && !self.is_whole(report, call, at)
        };
        if !report.format.several || !call.output_filters.iter().enumerate().any(cuts) {
            return Some(Proof::NoneRan);
        }
        let stage = report.format.last_stage.as_ref()?;
        // Any word after the subcommand is a filter, which may have left no test to pass.
        let runs_all = call.values("words").len() == 1
            && !call.values("argv").iter().any(|word| stage.skipped_by.contains(&&*word.text));
        let is_there =
            || any_fits(&stage.starts, &self.text) || !any_fits(&stage.others, &self.text);
        (runs_all && is_there()).then_some(Proof::Passed)
    }

    /// Whether the `head` or `tail` at this place among the call's filters has cut nothing.
    fn is_whole(&self, report: &Report, call: &Call, at: usize) -> bool {
        // After a `grep`, the number of lines says nothing of how many there were.
        let thinned = call.output_filters[at..]
            .iter()
            .any(|it| matches!(it, OutputFilter::Keep(_) | OutputFilter::Drop(_)));
        let trimmed = if report.format.ends_at_result { 0 } else { TRIMMED_LINES };
        match call.output_filters[at] {
            OutputFilter::Head(usize::MAX) => true,
            OutputFilter::Head(count) => !thinned && self.lines < count,
            OutputFilter::Tail(count) => !thinned && self.lines + trimmed < count,
            _ => false,
        }
    }

    fn shows_failures(&self, report: &Report, call: &Call) -> bool {
        let format = &report.format;
        let fails_early =
            format.fails_early || format.fails_early_with.iter().any(|it| call.arg(it).is_some());
        let survives = |example: &&str| {
            call.output_filters.iter().enumerate().all(|(at, filter)| match filter {
                OutputFilter::Keep(_) | OutputFilter::Drop(_) => !filter.rejects(example),
                OutputFilter::Head(_) => self.is_whole(report, call, at),
                OutputFilter::Tail(_) => {
                    self.is_whole(report, call, at) || !report.partial && !fails_early
                }
                OutputFilter::Hidden | OutputFilter::Mixed => false,
            })
        };
        // The two lines together count every failure.
        let has_both_parts = format.without_first == WithoutFirst::Partial && !report.partial;
        has_both_parts
            || format.failure_examples.is_empty()
            || format.failure_examples.iter().any(survives)
    }
}
