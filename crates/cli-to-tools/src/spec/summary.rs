//! How a test runner reports, as its spec says under `summary`.
//!
//! Lines are described by templates (`Ran {passed} tests in {any}`) and not by regular expressions:
//! anyone can write one from a sample of output, and there is nothing to compile in a process that
//! lives a millisecond. The cost is a template for each variant of a line. The build script shares
//! this file.

use serde::{Deserialize, Serialize};

use super::names::{is_name, unknown};

/// It is written with `String`s, and decoded with `&str`s that borrow from its encoding.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Summary<Text: Default> {
    /// The lines that give a result; the first that fits counts. A task runner has none.
    pub lines: Vec<ResultLine<Text>>,
    /// Lines that show a failure wherever they stand.
    pub failures: Vec<Text>,
    /// Lines with which it refuses to start, as for a mistyped path. They outweigh `failures`.
    pub not_started: Vec<Text>,
    /// Characters around a line that mean nothing.
    pub frame: Text,
    pub labels: Labels<Text>,
    /// One run may print several results, so results cannot be paired with runs.
    pub several: bool,
    pub without_first: WithoutFirst,
    /// Failures are listed between the last of these lines and the result, so a result is whole
    /// only if one of them is shown before it.
    pub starts_after: Vec<Text>,
    /// For a runner that reports failures apart from passes, samples of such reports. A pass counts
    /// only if one of them would have been shown.
    pub failure_examples: Vec<Text>,
    /// A failure may be reported long before the end, where `tail` does not show it.
    pub fails_early: bool,
    /// The arguments with which that is so; for a task runner, the words.
    pub fails_early_with: Vec<Text>,
    /// No blank lines follow the result.
    pub ends_at_result: bool,
    pub last_stage: Option<LastStage<Text>>,
    /// A task runner whose result speaks for all that it has started.
    pub overall: bool,
    /// Marks of the prefix that a task runner puts before each line of a test task: `:test:`.
    pub prefixes: Vec<Text>,
    /// A task runner that stops at a step that fails, and says so.
    pub stops_at_failure: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ResultLine<Text> {
    pub line: Text,
    /// Without this the line's numbers decide, and a line without numbers is a pass.
    pub says: Option<Outcome>,
    /// For a result that takes two lines.
    pub part: Option<Part>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Passed,
    Failed,
    NoneRan,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Part {
    First,
    Second,
}

/// What the second line of a result is worth when the first is not shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WithoutFirst {
    /// Nothing, unless it is a failure.
    #[default]
    Ignored,
    /// As much as both.
    Enough,
    /// It is a result, but the first line counts failures that this one leaves out.
    Partial,
}

/// The words after the numbers of `{counts}`. `passed`, `failed` and `error` need no listing.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Labels<Text: Default> {
    pub passed: Vec<Text>,
    pub failed: Vec<Text>,
    /// If there are any, counts that start with a word of no list are no result.
    pub others: Vec<Text>,
}

/// A stage that the runner reaches only when all before it have passed, and that often has no
/// tests of its own, such as cargo's doc-tests.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LastStage<Text: Default> {
    /// The lines that announce it.
    pub starts: Vec<Text>,
    /// Lines that only the other stages print.
    pub others: Vec<Text>,
    /// Words with which a run does not go through all stages.
    pub skipped_by: Vec<Text>,
}

/// One piece of a template.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Piece<'a> {
    Text(&'a str),
    Any,
    /// A list such as `1 failed, 3 passed`.
    Counts,
    Number(Number),
}

/// What a number in a template is. Spaces may pad it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Number {
    Passed,
    Failed,
    /// It is taken off the passes, which count it too.
    Skipped,
    /// Those of it that have not passed have failed.
    Total,
    Nonzero,
    /// Any, with or without a fraction.
    Other,
}

const PLACEHOLDERS: [(&str, Piece); 8] = [
    ("any", Piece::Any),
    ("counts", Piece::Counts),
    ("passed", Piece::Number(Number::Passed)),
    ("failed", Piece::Number(Number::Failed)),
    ("skipped", Piece::Number(Number::Skipped)),
    ("total", Piece::Number(Number::Total)),
    ("nonzero", Piece::Number(Number::Nonzero)),
    ("number", Piece::Number(Number::Other)),
];

/// The first piece of a template, and the rest. A brace that starts no placeholder is text.
pub fn split_piece(template: &str) -> Option<(Piece<'_>, &str)> {
    let first = template.chars().next()?.len_utf8();
    if let Some((name, rest)) = braced(template)
        && let Some((_, piece)) = PLACEHOLDERS.iter().find(|(own, _)| *own == name)
    {
        return Some((*piece, rest));
    }
    let end = template[first..].find('{').map_or(template.len(), |at| first + at);
    Some((Piece::Text(&template[..end]), &template[end..]))
}

fn braced(text: &str) -> Option<(&str, &str)> {
    text.strip_prefix('{')?.split_once('}')
}

impl Summary<String> {
    pub fn check(&self) -> Result<(), String> {
        if self.lines.is_empty() && self.failures.is_empty() {
            return Err("`summary` needs `lines` or `failures`".into());
        }
        if self.prefixes.iter().any(|mark| mark.trim().is_empty()) {
            return Err("a mark in `prefixes` needs some text, such as `:test:`".into());
        }
        let results = self.lines.iter().map(|result| &result.line);
        let stage = self.last_stage.iter().flat_map(|it| it.starts.iter().chain(&it.others));
        let signs = self.failures.iter().chain(&self.not_started).chain(&self.starts_after);
        for template in results.chain(signs).chain(stage) {
            check_template(template)
                .map_err(|problem| format!("in the summary line `{template}`: {problem}"))?;
        }
        Ok(())
    }
}

fn check_template(template: &str) -> Result<(), String> {
    if template.trim() != template {
        return Err(
            "output is compared without the blanks around each line, so leave them out".into()
        );
    }
    let mut rest = template;
    while let Some((piece, later)) = split_piece(rest) {
        if let (Piece::Text(_), Some((name, _))) = (piece, braced(rest))
            && is_name(name)
        {
            return Err(unknown("placeholder", name, PLACEHOLDERS.iter().map(|(own, _)| *own)));
        }
        rest = later;
    }
    Ok(())
}
