//! What an output says in the words of each runner.

use std::borrow::Cow;

use super::lines::{LineFinder, any_fits};
use super::prefixes;
use super::template::fit;
use crate::flow::Proof;
use crate::spec::Specs;
use crate::spec::summary::{Outcome, Part, Summary, WithoutFirst};

/// How far before a result the line that `starts_after` names is looked for.
const MAX_LOOK_BACK: usize = 64 << 10;

/// An output, read for every runner that has a spec: a script may start any of them.
pub struct Output<'a> {
    pub text: Cow<'a, str>,
    /// Its lines came from several tasks, in no fixed order.
    pub had_prefixes: bool,
    pub lines: usize,
    pub reports: Vec<Report<'a>>,
}

/// What the output says if it comes from one runner.
pub struct Report<'a> {
    /// The encoding of `format`, by which a call's runner is recognised.
    pub encoded: &'a [u8],
    pub format: Summary<&'a str>,
    pub results: Vec<Proof>,
    /// There is a sign of failure outside the results.
    pub trouble: bool,
    /// The runner has said that it did not start.
    pub not_started: bool,
    /// A result lacks its start, where failures are counted.
    pub partial: bool,
    /// The first line of a result whose second has not come yet.
    first_part: Option<Proof>,
}

impl<'a> Output<'a> {
    pub fn read(specs: &'a Specs, text: &'a str) -> Self {
        let mut reports: Vec<Report> =
            specs.summaries().into_iter().filter_map(Report::new).collect();
        let mut marks: Vec<&str> =
            reports.iter().flat_map(|it| it.format.prefixes.clone()).collect();
        marks.sort_unstable();
        marks.dedup();
        let text = prefixes::strip(text, &marks);
        let frames: String = reports.iter().map(|report| report.format.frame).collect();
        let mut finder = LineFinder::new(&frames);
        for (index, Report { format, .. }) in reports.iter().enumerate() {
            let results = format.lines.iter().map(|result| &result.line);
            let signs = format.failures.iter().chain(&format.not_started);
            results.chain(signs).for_each(|template| finder.add(index, template));
        }
        let lines = finder.find(&text, |line, offset, groups| {
            for (index, report) in reports.iter_mut().enumerate() {
                if groups.contains(index) {
                    report.read(line, &text[..offset]);
                }
            }
        });
        for report in &mut reports {
            report.trouble |= report.first_part == Some(Proof::Failed);
        }
        Self { had_prefixes: matches!(text, Cow::Owned(_)), text, lines, reports }
    }
}

impl<'a> Report<'a> {
    fn new(encoded: &'a [u8]) -> Option<Self> {
        let format = postcard::from_bytes(encoded).ok()?;
        Some(Self {
            encoded,
            format,
            results: Vec::new(),
            trouble: false,
            not_started: false,
            partial: false,
            first_part: None,
        })
    }

    /// A task runner, such as make, only ever reports a failure.
    pub fn is_of_task_runner(&self) -> bool {
        self.format.lines.is_empty()
    }

    /// Whether the results of any other runner may be its own.
    pub fn starts_others(&self) -> bool {
        self.is_of_task_runner() || self.format.overall
    }

    pub fn has_failed(&self) -> bool {
        self.trouble || self.results.contains(&Proof::Failed)
    }

    /// `before` is the output up to this line.
    fn read(&mut self, mut line: &str, before: &str) {
        let format = &self.format;
        if !format.frame.is_empty() {
            line = line.trim_matches(|c| c == ' ' || format.frame.contains(c));
        }
        if format.not_started.iter().any(|template| fit(template, line).is_some()) {
            self.not_started = true;
            return;
        }
        if format.failures.iter().any(|template| fit(template, line).is_some()) {
            self.trouble = true;
            return;
        }
        let result = format.lines.iter().find_map(|result| {
            let counted = fit(result.line, line)?.proof(&format.labels)?;
            Some((result.part, result.says.map_or(counted, proof_of)))
        });
        let Some((part, proof)) = result else { return };
        if self.results.is_empty() && !format.starts_after.is_empty() {
            let near =
                &before[before.ceil_char_boundary(before.len().saturating_sub(MAX_LOOK_BACK))..];
            self.partial |= !any_fits(&format.starts_after, near);
        }
        match part {
            None => self.results.push(proof),
            Some(Part::First) => {
                // Tasks that run side by side mix their lines.
                self.trouble |= self.first_part.replace(proof) == Some(Proof::Failed);
            }
            Some(Part::Second) => self.complete(proof),
        }
    }

    /// Adds the result of two lines, given what the second says.
    fn complete(&mut self, second: Proof) {
        let result = match (self.first_part.take(), second) {
            (_, Proof::Failed) => Proof::Failed,
            (Some(Proof::Passed), _) => second,
            (Some(first), _) => first,
            (None, _) if self.format.without_first == WithoutFirst::Ignored => return,
            (None, _) => {
                self.partial |= self.format.without_first == WithoutFirst::Partial;
                second
            }
        };
        self.results.push(result);
    }
}

fn proof_of(outcome: Outcome) -> Proof {
    match outcome {
        Outcome::Passed => Proof::Passed,
        Outcome::Failed => Proof::Failed,
        Outcome::NoneRan => Proof::NoneRan,
    }
}
