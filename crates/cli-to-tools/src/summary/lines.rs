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

/// The groups of templates that a line may fit, one bit for each. Beyond 64, groups share bits.
#[derive(Clone, Copy)]
pub struct Groups(u64);

impl Groups {
    fn bit(group: usize) -> u64 {
        1 << (group % 64)
    }

    pub fn contains(self, group: usize) -> bool {
        self.0 & Self::bit(group) != 0
    }
}

/// Some fixed text of a template, and the bit of its group.
type Clue<'t> = (&'t [u8], u64);

pub struct LineFinder<'t> {
    /// Blanks, and the characters that runners put around a line.
    skipped: [bool; 256],
    /// The fixed starts of templates, by their first byte.
    starts: Vec<Vec<Clue<'t>>>,
    /// For the templates that start with a number, the text after it.
    after_number: Vec<Clue<'t>>,
    /// A word of each template that may start with anything.
    words: Vec<Clue<'t>>,
    /// The groups with a template that has no text by which to dismiss a line.
    always: u64,
}

impl<'t> LineFinder<'t> {
    /// `frames` are the characters that may stand before a template's text.
    pub fn new(frames: &str) -> Self {
        let mut skipped = [false; 256];
        frames.bytes().chain(*b" \t\x0c").for_each(|byte| skipped[usize::from(byte)] = true);
        Self {
            skipped,
            starts: vec![Vec::new(); 256],
            after_number: Vec::new(),
            words: Vec::new(),
            always: 0,
        }
    }

    pub fn add(&mut self, group: usize, template: &'t str) {
        let bit = Groups::bit(group);
        match split_piece(template) {
            Some((Piece::Text(text), _))
                if let start @ [first, ..] = self.skip_lead(text.as_bytes()) =>
            {
                add_start(&mut self.starts[usize::from(*first)], (start, bit));
            }
            Some((Piece::Counts, _)) => add_start(&mut self.after_number, (b" ", bit)),
            Some((Piece::Number(_), rest)) => {
                let text = match split_piece(rest) {
                    // A leading dot would be skipped as part of the number.
                    Some((Piece::Text(text), _)) if !text.starts_with('.') => text,
                    _ => "",
                };
                add_start(&mut self.after_number, (text.as_bytes(), bit));
            }
            _ => match rarest_word(template) {
                Some(word) => self.words.push((word.as_bytes(), bit)),
                None => self.always |= bit,
            },
        }
    }

    /// Gives `visit` each line that may fit, cleaned, with its offset. Returns the number of lines.
    pub fn find(&self, output: &str, mut visit: impl FnMut(&str, usize, Groups)) -> usize {
        let bytes = output.as_bytes();
        let words = self.places_of_words(bytes);
        let (mut words, mut ends) = (&words[..], memchr_iter(b'\n', bytes));
        let has_returns = memchr(b'\r', bytes).is_some();
        let (mut start, mut count) = (0, 0);
        while start < bytes.len() {
            let end = ends.next().unwrap_or(bytes.len());
            if has_returns {
                start += overwritten(&bytes[start..bytes.len().min(end + 1)]);
            }
            let mut groups = self.always | self.groups_by_start(&bytes[start..end]);
            while let [(at, bit), later @ ..] = words
                && *at < end
            {
                (groups, words) = (groups | bit, later);
            }
            if groups != 0 && end - start <= MAX_LINE {
                visit(without_colour(&output[start..end]).trim(), start, Groups(groups));
            }
            (start, count) = (end + 1, count + 1);
        }
        count
    }

    /// Where each of `words` stands in the output, in order.
    fn places_of_words(&self, output: &[u8]) -> Vec<(usize, u64)> {
        let mut places = Vec::new();
        for (word, bit) in &self.words {
            places.extend(memmem::find_iter(output, word).map(|at| (at, *bit)));
        }
        places.sort_unstable();
        places
    }

    fn groups_by_start(&self, line: &[u8]) -> u64 {
        let line = self.skip_lead(line);
        let Some(first) = line.first() else { return 0 };
        let groups = fitting(&self.starts[usize::from(*first)], line);
        if !first.is_ascii_digit() {
            return groups;
        }
        let number = line.iter().take_while(|byte| matches!(byte, b'0'..=b'9' | b'.')).count();
        groups | fitting(&self.after_number, &line[number..])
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

/// Of two starts in one group, one of which begins the other, the shorter is enough.
fn add_start<'t>(starts: &mut Vec<Clue<'t>>, (start, bit): Clue<'t>) {
    starts.retain(|(other, own)| !(*own == bit && other.starts_with(start)));
    if !starts.iter().any(|(other, own)| *own == bit && start.starts_with(other)) {
        starts.push((start, bit));
    }
}

fn fitting(starts: &[Clue], line: &[u8]) -> u64 {
    let mut groups = 0;
    for (start, bit) in starts {
        if may_start_with(line, start) {
            groups |= bit;
        }
    }
    groups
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
    let (mut finder, mut found) = (LineFinder::new(""), false);
    templates.iter().for_each(|template| finder.add(0, template));
    finder.find(output, |line, _, _| {
        found = found || templates.iter().any(|template| fit(template, line).is_some());
    });
    found
}
