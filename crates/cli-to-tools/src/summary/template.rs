//! Matches one line of output against a template of a spec.

use crate::flow::Proof;
use crate::spec::summary::{Labels, Number, Piece, split_piece};

/// The numbers that a template has taken from a line.
#[derive(Clone, Copy, Default)]
pub struct Captured<'l> {
    passed: Option<u64>,
    failed: u64,
    skipped: u64,
    total: u64,
    counts: Option<&'l str>,
}

/// The latest piece that takes any text, and how much it takes in the current try.
#[derive(Clone, Copy)]
struct Gap<'t, 'l> {
    is_counts: bool,
    template_after: &'t str,
    line_from: &'l str,
    length: usize,
    captured_before: Captured<'l>,
}

/// Whether the whole line fits. As with a glob, only the latest gap is ever widened, so the work is
/// at most the product of the two lengths.
pub fn fit<'l>(mut template: &str, mut line: &'l str) -> Option<Captured<'l>> {
    let (mut captured, mut gap) = (Captured::default(), None::<Gap>);
    loop {
        let step = match split_piece(template) {
            None if line.is_empty() => return Some(captured),
            None => None,
            Some((Piece::Text(text), rest)) => line.strip_prefix(text).map(|after| (rest, after)),
            Some((Piece::Number(kind), rest)) => {
                captured.number(kind, line).map(|after| (rest, after))
            }
            Some((Piece::Counts, _)) if counted(line).is_none() => None,
            Some((piece, template_after)) => {
                let is_counts = piece == Piece::Counts;
                let length = if template_after.is_empty() { line.len() } else { 0 };
                let new = Gap {
                    is_counts,
                    template_after,
                    line_from: line,
                    length,
                    captured_before: captured,
                };
                Some(gap.insert(new).resume(&mut captured))
            }
        };
        (template, line) = match step {
            Some(next) => next,
            None => {
                let gap = gap.as_mut()?;
                gap.widen()?;
                gap.resume(&mut captured)
            }
        };
    }
}

impl<'t, 'l> Gap<'t, 'l> {
    /// Takes more of the line, up to the next place where the template could go on.
    fn widen(&mut self) -> Option<()> {
        self.length += self.line_from[self.length..].chars().next()?.len_utf8();
        if let Some((Piece::Text(text), _)) = split_piece(self.template_after) {
            self.length += self.line_from[self.length..].find(text.chars().next()?)?;
        }
        Some(())
    }

    /// What is left of the template and of the line after the gap.
    fn resume(&self, captured: &mut Captured<'l>) -> (&'t str, &'l str) {
        let (taken, line) = self.line_from.split_at(self.length);
        *captured = self.captured_before;
        if self.is_counts {
            captured.counts = Some(taken);
        }
        (self.template_after, line)
    }
}

impl<'l> Captured<'l> {
    /// Takes a number from the front of the line, and returns the rest.
    fn number(&mut self, kind: Number, line: &'l str) -> Option<&'l str> {
        let (number, rest) = split_number(line)?;
        match kind {
            Number::Passed => self.passed = Some(number.saturating_add(self.passed.unwrap_or(0))),
            Number::Failed => self.failed = self.failed.saturating_add(number),
            Number::Skipped => self.skipped = self.skipped.saturating_add(number),
            Number::Total => self.total = number,
            Number::Nonzero if number == 0 => return None,
            Number::Nonzero => {}
            Number::Other => {
                let fraction = rest.strip_prefix('.').and_then(split_number);
                return Some(fraction.map_or(rest, |(_, rest)| rest));
            }
        }
        Some(rest)
    }

    /// What the numbers say; nothing if the counts are not this runner's.
    pub fn proof(mut self, labels: &Labels<&str>) -> Option<Proof> {
        if let Some(counts) = self.counts {
            let mut passed = self.passed.unwrap_or(0);
            for (index, (count, label)) in
                counts.split([',', '|', ';']).filter_map(counted).enumerate()
            {
                let among = |words: &[&str]| words.iter().any(|word| label.starts_with(word));
                if among(&["passed"]) || among(&labels.passed) {
                    passed = passed.saturating_add(count);
                } else if among(&["failed", "error"]) || among(&labels.failed) {
                    self.failed = self.failed.saturating_add(count);
                } else if index == 0 && !labels.others.is_empty() && !among(&labels.others) {
                    return None;
                }
            }
            self.passed = Some(passed);
        }
        Some(match (self.passed, self.failed) {
            (_, 1..) => Proof::Failed,
            (Some(passed), _) if passed < self.total => Proof::Failed,
            (Some(passed), _) if passed <= self.skipped => Proof::NoneRan,
            _ => Proof::Passed,
        })
    }
}

fn split_number(text: &str) -> Option<(u64, &str)> {
    let text = text.trim_start_matches(' ');
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Some((digits.parse().ok()?, rest))
}

/// `3 passed` as its number and its label.
fn counted(text: &str) -> Option<(u64, &str)> {
    let (number, rest) = split_number(text)?;
    Some((number, rest.strip_prefix(' ').filter(|label| label.starts_with(char::is_alphabetic))?))
}
