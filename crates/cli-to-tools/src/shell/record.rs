//! What has been found on a line so far.

use std::ops::Range;

use crate::flow::Flow;
use crate::model::{Call, Detour, Line, Opaque, OutputFilter};
use crate::stream::Stream;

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
