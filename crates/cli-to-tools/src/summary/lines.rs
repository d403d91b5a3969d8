//! Finds the few lines of a long output that may fit a template.
//!
//! A verbose run prints megabytes, of which a handful of lines are a summary. Nearly every template
//! starts with fixed text, so a line is dismissed by its first bytes, without being cleaned or
//! copied. A template that starts with `{any}` costs one more pass, to search for a word of it.

use std::borrow::Cow;

use memchr::{memchr, memchr_iter, memmem, memrchr};

use super::template::fit;
use crate::spec::summary::{Piece, split_piece};

/// No summary is this long.
const MAX_LINE: usize = 1024;
const ESCAPE: u8 = 0x1b;

pub struct LineFinder<'t> {
    /// Blanks, and the characters that runners put around a line.
    skipped: [bool; 256],
    /// The fixed starts of templates, by their first byte.
    starts: Vec<Vec<&'t [u8]>>,
    /// For the templates that start with a number, the fixed text after it.
    after_number: Vec<&'t [u8]>,
    /// A word of each template that may start with anything.
    words: Vec<&'t str>,
    /// Some template has no text by which to dismiss a line.
    takes_all: bool,
}

impl<'t> LineFinder<'t> {
    /// `frames` are the characters that may stand before a template's text.
    pub fn new(templates: impl IntoIterator<Item = &'t str>, frames: &str) -> Self {
        let mut finder = Self {
            skipped: [false; 256],
            starts: vec![Vec::new(); 256],
            after_number: Vec::new(),
            words: Vec::new(),
            takes_all: false,
        };
        frames.bytes().chain(*b" \t\x0c").for_each(|byte| finder.skipped[usize::from(byte)] = true);
        templates.into_iter().for_each(|template| finder.add(template));
        finder
    }

    fn add(&mut self, template: &'t str) {
        match split_piece(template) {
            Some((Piece::Text(text), _))
                if let start @ [first, ..] = self.skip_lead(text.as_bytes()) =>
            {
                // Of two starts, one of which begins the other, the shorter is enough.
                let starts = &mut self.starts[usize::from(*first)];
                starts.retain(|other| !other.starts_with(start));
                if !starts.iter().any(|other| start.starts_with(other)) {
                    starts.push(start);
                }
            }
            Some((Piece::Counts, _)) => self.after_number.push(b" "),
            Some((Piece::Number(_), rest)) => self.after_number.push(match split_piece(rest) {
                // A leading dot would be skipped as part of the number.
                Some((Piece::Text(text), _)) if !text.starts_with('.') => text.as_bytes(),
                _ => b"",
            }),
            _ => match rarest_word(template) {
                Some(word) => self.words.push(word),
                None => self.takes_all = true,
            },
        }
    }

    /// Gives `visit` each line that may fit, cleaned, with its offset. Returns the number of lines.
    pub fn find(&self, output: &str, mut visit: impl FnMut(&str, usize)) -> usize {
        let bytes = output.as_bytes();
        let words = self.words.iter().flat_map(|word| memmem::find_iter(bytes, word));
        let mut found: Vec<usize> = words.collect();
        found.sort_unstable();
        let mut found = &found[..];
        let has_returns = memchr(b'\r', bytes).is_some();
        let mut ends = memchr_iter(b'\n', bytes);
        let (mut start, mut count) = (0, 0);
        while start < bytes.len() {
            let end = ends.next().unwrap_or(bytes.len());
            let mut may_fit = self.takes_all;
            while let [at, later @ ..] = found
                && *at < end
            {
                (may_fit, found) = (true, later);
            }
            let whole = &bytes[start..bytes.len().min(end + 1)];
            let shown = if has_returns { overwritten(whole) } else { 0 };
            let line = &bytes[start + shown..end];
            if (may_fit || self.starts_like_template(line)) && line.len() <= MAX_LINE {
                visit(without_colour(&output[start + shown..end]).trim(), start);
            }
            (start, count) = (end + 1, count + 1);
        }
        count
    }

    fn starts_like_template(&self, line: &[u8]) -> bool {
        let line = self.skip_lead(line);
        let Some(first) = line.first() else { return false };
        for start in &self.starts[usize::from(*first)] {
            if may_start_with(line, start) {
                return true;
            }
        }
        first.is_ascii_digit() && {
            let number = line.iter().take_while(|byte| matches!(byte, b'0'..=b'9' | b'.')).count();
            self.after_number.iter().any(|text| may_start_with(&line[number..], text))
        }
    }

    /// Skips blanks, frames and colour codes.
    fn skip_lead<'b>(&self, mut bytes: &'b [u8]) -> &'b [u8] {
        while let [first, rest @ ..] = bytes {
            if self.skipped[usize::from(*first)] {
                bytes = rest;
            } else if *first == ESCAPE {
                bytes = after_code(rest);
            } else {
                break;
            }
        }
        bytes
    }
}

/// A colour code may interrupt the text anywhere.
fn may_start_with(mut line: &[u8], mut start: &[u8]) -> bool {
    while let [wanted, later @ ..] = start {
        match line {
            [byte, rest @ ..] if byte == wanted => (line, start) = (rest, later),
            [ESCAPE, rest @ ..] => line = after_code(rest),
            _ => return false,
        }
    }
    true
}

/// What follows a colour code, which ends at a letter. The escape itself is gone already.
fn after_code(code: &[u8]) -> &[u8] {
    code.iter().position(u8::is_ascii_alphabetic).map_or(&[], |end| &code[end + 1..])
}

fn without_colour(line: &str) -> Cow<'_, str> {
    let Some((start, rest)) = line.split_once(char::from(ESCAPE)) else { return line.into() };
    let texts =
        rest.split(char::from(ESCAPE)).map(|it| &it[it.len() - after_code(it.as_bytes()).len()..]);
    [start].into_iter().chain(texts).collect::<String>().into()
}

/// How much of a line is progress that its end has overwritten.
fn overwritten(line: &[u8]) -> usize {
    memrchr(b'\r', line.strip_suffix(b"\r\n").unwrap_or(line)).map_or(0, |at| at + 1)
}

/// A word is searched for and not a phrase, which colour codes may break up. One in capitals is
/// taken for rarer than one without, and then a long one for rarer than a short one.
fn rarest_word(template: &str) -> Option<&str> {
    let pieces = std::iter::successors(split_piece(template), |(_, rest)| split_piece(rest));
    let texts = pieces
        .filter_map(|(piece, _)| if let Piece::Text(text) = piece { Some(text) } else { None });
    let words = texts.flat_map(str::split_whitespace);
    words.max_by_key(|word| (word.bytes().filter(u8::is_ascii_uppercase).count() > 1, word.len()))
}

/// Whether some line of the output fits one of the templates.
pub fn any_fits(templates: &[&str], output: &str) -> bool {
    let mut found = false;
    LineFinder::new(templates.iter().copied(), "").find(output, |line, _| {
        found = found || templates.iter().any(|template| fit(template, line).is_some());
    });
    found
}
