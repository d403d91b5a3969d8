//! What has been found on a line so far.

use std::ops::Range;

use crate::field::Field;
use crate::flow::Flow;
use crate::model::{Call, Detour, Line, Opaque, OutputFilter, TreeChange};
use crate::path::TextPath;
use crate::spec::tool_name;
use crate::stream::Stream;
use crate::task_names::TEST;

const MAX_DETOURS: usize = 8;
const MAX_OPAQUE: usize = 64;
const MAX_OPAQUE_SOURCE: usize = 1000;

#[derive(Default)]
pub struct Record {
    pub calls: Vec<Call>,
    pub(super) opaque: Vec<Opaque>,
    /// How many commands could not be read, those in scripts included.
    pub unread: usize,
    /// How many calls may print something other than the text that they were given.
    pub computed: usize,
    /// The tasks that the innermost task runner has come to so far.
    pub tasks: Vec<String>,
    /// The budget has run out, and the line is marked for it.
    pub(super) exhausted: bool,
}

impl Record {
    /// Makes the line opaque.
    pub fn give_up(&mut self, source: &str, reason: &str) -> Flow {
        let source = &source[..source.floor_char_boundary(MAX_OPAQUE_SOURCE)];
        let opaque = Opaque { source: source.to_owned(), reason: reason.to_owned() };
        if self.opaque.len() < MAX_OPAQUE && !self.opaque.contains(&opaque) {
            self.opaque.push(opaque);
        }
        Flow::Unknown
    }

    /// Makes a task runner's call a test run if it has come to the task `test`, and runs programs
    /// that are not known but no test runner: `make check` then counts as `make test` does.
    pub fn count_test_task(&mut self, call: usize) {
        if self.tasks.iter().any(|task| task == TEST)
            && let [runner, launched @ ..] = &mut self.calls[call..]
        {
            let hides_work =
                self.unread > 0 || launched.iter().any(|inner| inner.tree == TreeChange::Unknown);
            runner.runs_tests |= hides_work && !launched.iter().any(|inner| inner.runs_tests);
        }
    }

    /// Notes the script that an interpreter is given.
    pub fn note_script(&mut self, call: usize, path: &Field) {
        let name = TextPath::new(path.tail());
        if name.extension().is_some() && (path.holes.is_empty() || name.has_separator()) {
            self.calls[call].script_tool = Some(tool_name(name.file_name()));
        }
    }

    /// Notes where the output of the test runs among these calls goes next.
    pub(super) fn divert(&mut self, calls: Range<usize>, detour: &Detour) {
        for run in self.calls[calls].iter_mut().filter(|call| call.runs_tests) {
            let is_in_file = matches!(run.detours.last(), Some(Detour::Redirection(_)));
            if !is_in_file && run.detours.len() < MAX_DETOURS {
                run.detours.push(detour.clone());
            }
        }
    }

    /// Names the command at which the budget ran out. Only the first counts.
    pub(super) fn exhaust(&mut self, source: &str) {
        if !std::mem::replace(&mut self.exhausted, true) {
            self.give_up(source, "it expands to too many commands or too much text");
        }
    }

    /// `shown` is what the line prints. Output is hidden unless it has come that far.
    pub(super) fn into_line(mut self, flow: Flow, shown: Stream) -> Line {
        for call in self.calls.iter_mut().filter(|call| call.runs_tests) {
            call.output_filters = vec![OutputFilter::Hidden];
        }
        for (index, mut filters) in shown.tests {
            filters.extend(shown.mixed.then_some(OutputFilter::Mixed));
            if let Some(call) = self.calls.get_mut(index) {
                call.output_filters = filters;
            }
        }
        for index in shown.calls {
            if let Some(call) = self.calls.get_mut(index) {
                call.captured = false;
            }
        }
        Line { calls: self.calls, flow, opaque: self.opaque }
    }
}
