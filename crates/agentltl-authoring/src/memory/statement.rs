//! One statement of an instruction file.

use serde::Serialize;
use serde_json::{Map, Value};

use super::reading::{self, Demand};

/// A list item, paragraph or table row.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Statement {
    /// A digest of its words, which stays the same when it moves or is formatted anew.
    pub id: String,
    /// Its file, as a rule's `from` should name it.
    pub file: String,
    /// Its first line.
    pub line: usize,
    /// Its text, with secrets masked.
    pub text: String,
    /// The headings above it.
    pub section: String,
    /// The code blocks that follow it.
    pub code: String,
    /// As in [`Source`](super::Source).
    pub target: &'static str,
    /// Its words that forbid or demand.
    pub modality: Vec<&'static str>,
    /// The commands that it quotes.
    pub commands: Vec<Quoted>,
    /// It reads like a rule.
    pub candidate: bool,
    /// What has become of it.
    pub status: Status,
    /// The rules that cite it.
    pub rules: Vec<String>,
    /// The library entries that enforce it, or a part of it.
    pub library: Vec<&'static str>,
    /// It allows what it forbids once a person agrees, so those entries should only ask.
    pub unless_asked: bool,
    /// Rules that enforce it, each as one line of YAML.
    pub ready: Vec<String>,
    /// The heading or the sentence that introduces its list.
    #[serde(skip)]
    pub(super) lead: String,
    /// Where the items of its inner list begin in `text`.
    #[serde(skip)]
    pub(super) inner_items: Vec<usize>,
}

impl Statement {
    /// Its start, on one line and without emphasis, as the reason for a rule.
    pub(super) fn in_short(&self) -> String {
        const MAX_CHARS: usize = 200;
        let ban = reading::makes_rules(&self.lead).then(|| self.lead.trim_end_matches(['*', ':']));
        let whole = ban.map_or(self.text.clone(), |ban| format!("{ban}: {}", self.text));
        let plain = |(part, index): (&str, usize)| {
            if index % 2 == 0 { part.replace("**", "") } else { part.into() }
        };
        let whole = whole.split('`').zip(0..).map(plain).collect::<Vec<_>>().join("`");
        let mut short = String::new();
        for word in whole.split_whitespace() {
            if short.len() + word.len() > MAX_CHARS {
                return short + "...";
            }
            short.extend([word, " "]);
        }
        short.trim_end().to_owned()
    }

    /// What it asks. Each item of an inner list is read for itself.
    pub(super) fn demands(&self) -> Vec<Demand> {
        if self.text == self.code.trim() {
            return reading::demands("Run these commands.", &self.lead);
        }
        let starts = [0].into_iter().chain(self.inner_items.iter().copied());
        let ends = self.inner_items.iter().copied().chain([self.text.len()]);
        let parts: Vec<&str> =
            starts.zip(ends).filter_map(|(from, to)| self.text.get(from..to)).collect();
        let Some((outer, inner)) = parts.split_first() else { return Vec::new() };
        let inner = inner.iter().flat_map(|item| reading::demands(item, outer));
        reading::demands(outer, &self.lead).into_iter().chain(inner).collect()
    }
}

/// What has become of a statement.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// Nothing yet.
    #[default]
    New,
    /// A rule cites it.
    Covered,
    /// The user does not want a rule for it.
    Declined,
}

/// A command in a statement.
#[derive(Clone, Debug, Serialize)]
pub struct Quoted {
    /// As written.
    pub text: String,
    /// Its calls.
    pub calls: Vec<QuotedCall>,
    /// Those of its tools that have no spec.
    pub needs_spec: Vec<String>,
}

/// A call of a [`Quoted`] command.
#[derive(Clone, Debug, Serialize)]
pub struct QuotedCall {
    /// The tool.
    pub name: String,
    /// Its arguments.
    pub args: Map<String, Value>,
}
