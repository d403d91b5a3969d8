//! What a line's status and output say of each test run on it.

use std::collections::BTreeMap;

use cli_to_tools::{Ending, Flow, Line, Origin, OutputFilter, Proof, Specs, Tracker};

use super::record::TestResult;
use crate::harness::Outcome;

/// What the output shows of each run. After a gap, only the end can show a pass.
pub(super) fn proofs(line: &Line, specs: &Specs, output: &str) -> Vec<(usize, Proof)> {
    let mut proofs = line.proofs_with(specs, output);
    let last_gap = || memchr::memmem::find_iter(output.as_bytes(), Outcome::GAP).last();
    let Some(gap) = line.calls.iter().any(|call| call.runs_tests).then(last_gap).flatten() else {
        return proofs;
    };
    let mut cut = line.clone();
    let runs = cut.calls.iter_mut().filter(|call| call.runs_tests);
    runs.for_each(|run| run.output_filters.push(OutputFilter::Tail(0)));
    proofs.retain(|(_, proof)| *proof == Proof::Failed);
    for (call, proof) in cut.proofs_with(specs, &output[gap + Outcome::GAP.len()..]) {
        if proofs.iter().all(|(failed, _)| *failed != call) {
            proofs.push((call, proof));
        }
    }
    proofs
}

/// A run of a test runner, with the calls around it that count as that run too.
pub(super) struct Run {
    pub call: usize,
    /// The outermost first.
    pub wrappers: Vec<usize>,
}

impl Run {
    pub fn all_on(line: &Line) -> Vec<Self> {
        let mut runs = Vec::new();
        find_runs(line, &line.flow, &mut Vec::new(), &mut runs);
        runs
    }

    pub fn calls(&self) -> impl Iterator<Item = usize> + Clone {
        self.wrappers.iter().copied().chain([self.call])
    }

    /// The call that the agent has typed, and would type again.
    pub fn typed(&self, line: &Line) -> usize {
        let on_line = |call: &usize| line.calls[*call].origin == Origin::Line;
        self.calls().find(on_line).unwrap_or(self.call)
    }
}

fn find_runs(line: &Line, flow: &Flow, wrappers: &mut Vec<usize>, runs: &mut Vec<Run>) {
    let depth = wrappers.len();
    if let Flow::Call(index) | Flow::Wrap(index, _) = flow
        && let Some(call) = line.calls.get(*index).filter(|call| call.runs_tests)
    {
        runs.extend(
            call.selection.is_some().then(|| Run { call: *index, wrappers: wrappers.clone() }),
        );
        wrappers.push(*index);
    }
    flow.parts().iter().for_each(|flow| find_runs(line, flow, wrappers, runs));
    wrappers.truncate(depth);
}

struct Endings<'a>(&'a Line);

impl Tracker for Endings<'_> {
    type State = BTreeMap<usize, bool>;

    fn start(&mut self, _: &mut Self::State, _: usize) {}

    fn end(&mut self, state: &mut Self::State, call: usize, succeeded: bool) {
        if self.0.calls.get(call).is_some_and(|call| call.runs_tests) {
            state.insert(call, succeeded);
        }
    }

    fn join(&mut self, state: &mut Self::State, other: Self::State) {
        state.retain(|call, succeeded| other.get(call) == Some(succeeded));
    }
}

/// The test runs of a line that has ended, and what is known of them.
pub(super) struct EndedRuns<'a> {
    pub line: &'a Line,
    proofs: &'a [(usize, Proof)],
    runs: Vec<Run>,
    /// For each call that is known to have ended in one way, whether it succeeded.
    pub endings: BTreeMap<usize, bool>,
}

impl<'a> EndedRuns<'a> {
    /// `None` unless the line has come to its end.
    pub fn of(line: &'a Line, ending: &'a Ending) -> Option<Self> {
        let Ending::Ended { proofs, .. } = ending else { return None };
        let endings = line.flow.settle(&mut Endings(line), BTreeMap::new(), ending);
        Some(Self { line, proofs, runs: Run::all_on(line), endings })
    }

    /// The runs that a call is, or wraps.
    pub fn within(&self, call: usize) -> impl Iterator<Item = &Run> {
        self.runs.iter().filter(move |run| run.calls().any(|own| own == call))
    }

    pub fn ran_no_test(&self, run: &Run) -> bool {
        self.proofs.contains(&(run.call, Proof::NoneRan))
    }

    /// The runs that are known to have passed or failed, in order.
    pub fn results(&self) -> Vec<TestResult> {
        let Self { line, runs, endings, .. } = self;
        let has_failed = |call: &usize| endings.get(call) == Some(&false);
        // If a task has failed and no run in it is known to have, any of them may be the cause.
        let is_unexplained = |task: &usize| {
            has_failed(task)
                && !runs.iter().any(|run| run.wrappers.contains(task) && has_failed(&run.call))
        };
        let result = |run: &Run| {
            let passed = match endings.get(&run.call) {
                _ if self.ran_no_test(run) => return None,
                Some(passed) => *passed,
                None if run.wrappers.iter().any(is_unexplained) => false,
                None => return None,
            };
            Some(TestResult {
                calls: run.calls().collect(),
                selection: line.calls[run.call].selection.clone()?,
                command: line.calls[run.typed(line)].source.clone(),
                passed,
            })
        };
        runs.iter().filter_map(result).collect()
    }
}
