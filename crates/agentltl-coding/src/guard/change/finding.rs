//! One file that breaks one rule.
//!
//! Verdicts are stored, so a finding gives the number of a line and never its text.

use cli_to_tools::Call;
use serde::Serialize;

use crate::facts::Cause;
use crate::guard::Violation;
use crate::guard::reply::some_of;
use crate::rules::Rule;
use crate::secrets::{LineMasker, Masker};

/// A changed file that breaks a rule.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ChangedFile {
    /// Its path from the top of the working tree.
    pub path: String,
    /// The first of its new lines that break the rule, if single lines do.
    pub line: Option<usize>,
    /// The rule, and what is wrong.
    pub violation: Violation,
}

#[derive(Clone)]
pub(crate) struct Finding {
    pub file: ChangedFile,
    /// A keyed digest for each thing that is wrong, by which it is excused once it has been let through.
    pub marks: Vec<u64>,
}

impl Finding {
    pub(super) fn new(rule: &Rule, path: &str, problem: String) -> Self {
        let violation =
            Violation { is_of_change: true, ..Violation::of(rule, String::new(), problem) };
        Self { file: ChangedFile { path: path.into(), line: None, violation }, marks: Vec::new() }
    }

    pub(super) fn doubt(&mut self, cause: &Cause) {
        let violation = &mut self.file.violation;
        (violation.certain, violation.missing_fact) = (false, Some(cause.to_string()));
    }

    pub(super) fn at_call(mut self, call: &Call, line: &LineMasker, masker: &Masker) -> Self {
        (self.file.violation.part, self.file.violation.shape) =
            (line.name(call), masker.shape(call));
        self
    }

    pub(super) fn is_about_same(&self, other: &Self) -> bool {
        (&self.file.violation.rule, &self.file.path)
            == (&other.file.violation.rule, &other.file.path)
    }

    /// Whether all that is wrong has one of these marks.
    pub fn is_among(&self, has: impl Fn(u64) -> bool) -> bool {
        !self.marks.is_empty() && self.marks.iter().all(|mark| has(*mark))
    }

    /// The findings of one rule as one violation.
    pub(super) fn summary(findings: &[&Self]) -> Option<Violation> {
        let (first, rest) = findings.split_first()?;
        let mut others: Vec<String> = rest.iter().map(|own| own.file.path.clone()).collect();
        others.retain(|path| *path != first.file.path && !path.is_empty());
        others.sort();
        others.dedup();
        let mut violation = first.file.violation.clone();
        if !others.is_empty() {
            violation.problem += &format!("; the same goes for {}", some_of(&others));
        }
        Some(violation)
    }
}
