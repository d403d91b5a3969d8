//! The failed test runs that stand until the same tests, or more, have passed.
//!
//! A monitor only knows the latest result. So while a failure stands, the label of a passing run is
//! turned into one that cancels, with a note that names the command to run again.

use std::collections::BTreeMap;

use cli_to_tools::{Line, Selection, Tracker};
use serde::{Deserialize, Serialize};

use super::record::{CallLabel, Phase, TestResult};
use super::test_results::Run;
use crate::rules::role;
use crate::secrets::LineMasker;

/// How many failures are remembered. The oldest are the widest, as a rule, so those stay.
const MAX_FAILURES: usize = 64;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Failures(Vec<Failure>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Failure {
    /// The tree and the values that the rule has bound.
    key: String,
    #[serde(with = "as_json")]
    selection: Selection,
    command: String,
}

impl Failures {
    /// Takes in the results of a line, and holds back its passes if a failure still stands.
    pub fn settle(&mut self, results: &[TestResult], labels: &mut [CallLabel]) {
        results.iter().for_each(|result| self.note(result, labels));
        let is_run = |call: usize| results.iter().any(|result| result.calls.contains(&call));
        for pass in labels.iter_mut().filter(|own| is_pass(own) && is_run(own.call)) {
            if let Some(command) = self.standing_against(pass) {
                hold_back(pass, &command);
            }
        }
    }

    /// Holds back the passes on a line that has not run, wherever a failure could still stand.
    pub fn foresee(&self, line: &Line, masker: &LineMasker, labels: &mut [CallLabel]) {
        let runs = if labels.iter().any(is_pass) { Run::all_on(line) } else { Vec::new() };
        let result = |run: &Run| {
            let (selection, command) = (
                line.calls[run.call].selection.as_ref()?,
                masker.name(&line.calls[run.typed(line)]),
            );
            let selection = masker.storable_selection(selection);
            Some((
                run.call,
                TestResult { calls: run.calls().collect(), selection, command, passed: true },
            ))
        };
        let runs: BTreeMap<usize, TestResult> = runs.iter().filter_map(result).collect();
        if runs.is_empty() || self.0.is_empty() && runs.len() == 1 {
            return;
        }
        let mut ways = Ways { runs: &runs, labels, standing: BTreeMap::new() };
        line.flow.explore(&mut ways, self.clone());
        for (place, command) in ways.standing {
            hold_back(&mut labels[place], &command);
        }
    }

    fn note(&mut self, result: &TestResult, labels: &[CallLabel]) {
        let passes = labels.iter().filter(|own| is_pass(own) && result.calls.contains(&own.call));
        for key in passes.flat_map(|pass| &pass.label.keys) {
            let TestResult { selection, command, .. } = result.clone();
            if result.passed {
                self.0.retain(|own| own.key != *key || !selection.includes(&own.selection));
            } else {
                self.add(Failure { key: key.clone(), selection, command });
            }
        }
    }

    fn add(&mut self, failure: Failure) {
        let covers = |wide: &Failure, narrow: &Failure| {
            wide.key == narrow.key && wide.selection.includes(&narrow.selection)
        };
        if !self.0.iter().any(|own| covers(own, &failure)) {
            self.0.retain(|own| !covers(&failure, own));
            self.0.truncate(MAX_FAILURES - 1);
            self.0.push(failure);
        }
    }

    fn standing_against(&self, pass: &CallLabel) -> Option<String> {
        let failure = self.0.iter().find(|own| pass.label.keys.contains(&own.key))?;
        Some(failure.command.clone())
    }
}

fn is_pass(label: &CallLabel) -> bool {
    label.phase == Phase::Succeeded && label.is(role::FIRST)
}

fn hold_back(pass: &mut CallLabel, command: &str) {
    let run = pass.label.note.trim_end_matches(" passed");
    pass.label.note =
        format!("{run} does not make up for a failure of `{command}`, so run that again");
    pass.label.id = role::UNLESS;
}

/// Follows the failures that may stand along the ways through a line.
struct Ways<'a> {
    runs: &'a BTreeMap<usize, TestResult>,
    labels: &'a [CallLabel],
    /// For the place of each pass that may come too soon, the command that has failed.
    standing: BTreeMap<usize, String>,
}

impl Tracker for Ways<'_> {
    type State = Failures;

    fn start(&mut self, _: &mut Failures, _: usize) {}

    fn end(&mut self, failures: &mut Failures, call: usize, passed: bool) {
        if let Some(run) = self.runs.get(&call) {
            failures.note(&TestResult { passed, ..run.clone() }, self.labels);
        }
        let is_run = passed && self.runs.values().any(|run| run.calls.contains(&call));
        let own =
            self.labels.iter().enumerate().filter(|(_, own)| own.call == call && is_pass(own));
        for (place, pass) in own.filter(|_| is_run) {
            self.standing.extend(failures.standing_against(pass).map(|command| (place, command)));
        }
    }

    fn join(&mut self, failures: &mut Failures, other: Failures) {
        other.0.into_iter().for_each(|failure| failures.add(failure));
    }
}

/// A selection leaves out its empty fields, which the snapshot's format cannot do.
mod as_json {
    use cli_to_tools::Selection;
    use serde::{Deserialize, Deserializer, Serializer, de, ser};

    pub fn serialize<S: Serializer>(selection: &Selection, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&serde_json::to_string(selection).map_err(ser::Error::custom)?)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Selection, D::Error> {
        serde_json::from_str(&String::deserialize(from)?).map_err(de::Error::custom)
    }
}
