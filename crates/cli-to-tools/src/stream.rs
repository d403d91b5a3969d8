//! What flows through pipes, substitutions and the files that a line writes.
//!
//! A stream says as much of its text as is known, and where it has been. The second is what tells
//! whether the agent saw a call's output, and what a test run's summary has passed through.

use std::collections::BTreeSet;
use std::rc::Rc;

use crate::field::{Field, add_names};
use crate::model::OutputFilter;

#[derive(Clone, Default)]
pub enum Content {
    #[default]
    Empty,
    /// The whole text.
    Text(Field),
    /// Any number of lines, each of which fits this.
    Lines(Field),
    /// The content of a file, which is read only if something depends on it.
    File(Field),
    /// Code that sets up a shell.
    Setup,
    Unknown,
}

#[derive(Clone, Default)]
pub struct Stream {
    pub content: Content,
    /// The tools that it came through.
    pub tools: Vec<String>,
    /// It comes from a search for files by their names, such as `find`.
    pub listed: bool,
    /// The calls whose output may be in it.
    pub calls: Vec<usize>,
    /// The test runs whose output is in it, and what that has passed through.
    pub tests: Vec<(usize, Vec<OutputFilter>)>,
    /// It may hold a summary that no test run of this line printed.
    pub mixed: bool,
    /// Texts that the line itself has put into it. Whether one of them looks like a summary is
    /// asked only at the end, and only if the line runs tests.
    pub echoed: Vec<Rc<str>>,
}

impl Stream {
    pub fn of(content: Content) -> Self {
        Self { content, ..Self::default() }
    }

    /// The output of a search, each line of which fits `found`.
    pub fn listing(found: Field) -> Self {
        Self { listed: true, ..Self::of(Content::Lines(found)) }
    }

    pub fn append(&mut self, other: Stream) {
        add_names(&mut self.tools, &other.tools);
        self.calls.extend(other.calls);
        self.tests.extend(other.tests);
        self.mixed |= other.mixed;
        self.listed |= other.listed;
        self.echoed.extend(other.echoed);
        self.content = match (std::mem::take(&mut self.content), other.content) {
            (Content::Empty, content) | (content, Content::Empty) => content,
            (Content::Text(mut text), Content::Text(more)) => {
                text.push(&more);
                Content::Text(text)
            }
            (Content::Lines(own), Content::Lines(more)) => {
                Content::Lines(Field::one_of(&own.text.clone(), &[own, more]))
            }
            _ => Content::Unknown,
        };
    }

    /// What a copy of where it has been costs, in the bytes of a budget.
    pub fn cost_of_history(&self) -> usize {
        self.calls.len() + self.tests.len() + 16 * self.echoed.len()
    }

    /// The echoed texts in order. One that has come by several ways is there once.
    pub fn echoed_text(&self) -> String {
        let mut seen = BTreeSet::new();
        let texts = self.echoed.iter().filter(|text| seen.insert(text.as_ptr()));
        texts.flat_map(|text| [text, "\n"]).collect()
    }

    /// What each line may be.
    pub fn line(&self, written: &str) -> Field {
        let line = match &self.content {
            Content::Lines(line) => line.rewritten(written),
            Content::Text(text) if text.holes.is_empty() => {
                Field::one_of(written, &text.text.lines().map(Field::known).collect::<Vec<_>>())
            }
            Content::Text(text) if text.find_all("\n").eq(text.text.len().checked_sub(1)) => {
                text.slice(0..text.text.len() - 1).rewritten(written)
            }
            _ => Field::any(written),
        };
        line.listed_if(self.listed)
    }

    /// Each line that is not empty, or one item that stands for all of them.
    pub fn into_items(self, written: &str) -> Vec<Field> {
        let whole = self.into_field(written);
        let ends: Vec<usize> = whole.find_all("\n").chain([whole.text.len()]).collect();
        let starts = [0].into_iter().chain(ends.iter().map(|end| end + 1));
        starts
            .zip(&ends)
            .map(|(start, end)| whole.slice(start..*end))
            .filter(|item| !item.is(""))
            .collect()
    }

    /// The value of a substitution with this output.
    pub fn into_field(self, written: &str) -> Field {
        let mut field = match &self.content {
            Content::Empty => Field::default(),
            Content::Text(text) => {
                let newlines = text.tail().len() - text.tail().trim_end_matches('\n').len();
                let text = text.slice(0..text.text.len() - newlines);
                let one_hole =
                    text.holes.len() == 1 && text.head().is_empty() && text.tail().is_empty();
                if one_hole { text.rewritten(written) } else { text }
            }
            _ => self.line(written),
        };
        if !field.holes.is_empty() {
            let provenance = field.provenance_mut();
            provenance.tools = self.tools;
            provenance.setup = matches!(self.content, Content::Setup);
            provenance.file =
                if let Content::File(file) = self.content { Some(file) } else { None };
        }
        field
    }
}
