//! Brace expansion: `a{b,c}` and `{1..3}`.

use crate::syntax::Part;

const MAX_WORDS: usize = 1024;
const MAX_ATOMS: usize = 1 << 18;

/// An unquoted character, or a part that braces do not look into.
#[derive(Clone, Copy)]
pub enum Atom<'a> {
    Char(char),
    Part(&'a Part),
    /// Any number of a range too long to spell out.
    Number,
}

impl Atom<'_> {
    pub fn as_char(&self) -> Option<char> {
        if let Self::Char(c) = self { Some(*c) } else { None }
    }
}

pub fn may_expand(parts: &[Part]) -> bool {
    let has = |needle: &str| {
        parts.iter().any(|part| matches!(part, Part::Bare(text) if text.contains(needle)))
    };
    has("{") && (has(",") || has(".."))
}

/// The words, or nothing if there are too many.
pub fn expand(parts: &[Part]) -> Option<Vec<Vec<Atom<'_>>>> {
    let mut word = Vec::new();
    for part in parts {
        match part {
            Part::Bare(text) => word.extend(text.chars().map(Atom::Char)),
            _ => word.push(Atom::Part(part)),
        }
    }
    let (mut done, mut pending, mut work) = (Vec::new(), vec![word], 0);
    while let Some(word) = pending.pop() {
        let Some((open, close, choices)) = first_group(&word) else {
            done.push(word);
            continue;
        };
        work += word.len() * choices.len();
        if work > MAX_ATOMS || done.len() + pending.len() + choices.len() > MAX_WORDS {
            return None;
        }
        pending.extend(
            choices.iter().rev().map(|choice| [&word[..open], choice, &word[close + 1..]].concat()),
        );
    }
    Some(done)
}

/// The leftmost pair of braces that expands, and what it stands for.
fn first_group<'a>(word: &[Atom<'a>]) -> Option<(usize, usize, Vec<Vec<Atom<'a>>>)> {
    // For each open brace, its place and those of its commas.
    let mut open: Vec<Vec<usize>> = Vec::new();
    let mut best: Option<Vec<usize>> = None;
    for (at, atom) in word.iter().enumerate() {
        match atom {
            Atom::Char('{') => open.push(vec![at]),
            Atom::Char(',') => open.last_mut().into_iter().for_each(|cuts| cuts.push(at)),
            Atom::Char('}') => {
                let Some(mut cuts) = open.pop() else { continue };
                let leftmost = best.as_ref().is_none_or(|best| cuts[0] < best[0]);
                if leftmost && (cuts.len() > 1 || range(&word[cuts[0] + 1..at]).is_some()) {
                    cuts.push(at);
                    best = Some(cuts);
                }
            }
            _ => {}
        }
    }
    let cuts = best?;
    let choices = match cuts[..] {
        [open, close] => range(&word[open + 1..close])?,
        _ => cuts.windows(2).map(|pair| word[pair[0] + 1..pair[1]].to_vec()).collect(),
    };
    Some((cuts[0], *cuts.last()?, choices))
}

fn range<'a>(atoms: &[Atom]) -> Option<Vec<Vec<Atom<'a>>>> {
    if atoms.len() > 40 {
        return None;
    }

    let text: String = atoms.iter().map(Atom::as_char).collect::<Option<_>>()?;
    let (first, rest) = text.split_once("..")?;
    let (last, step) = rest.split_once("..").unwrap_or((rest, "1"));
    let step = i64::from(step.parse::<i32>().ok()?).abs().max(1);
    let letters =
        [first, last].iter().all(|end| end.len() == 1 && end.as_bytes()[0].is_ascii_alphabetic());
    let value = |end: &str| {
        if letters {
            Some(i64::from(end.as_bytes()[0]))
        } else {
            end.parse::<i32>().ok().map(i64::from)
        }
    };
    let (from, to) = (value(first)?, value(last)?);
    let count = (to - from).abs() / step + 1;
    if count > MAX_WORDS as i64 / 2 {
        return Some(vec![vec![Atom::Number]]);
    }
    let padded = [first, last].iter().any(|end| end.len() > 1 && end.starts_with('0'));
    let width = if padded { first.len().max(last.len()) } else { 0 };
    let item = |index: i64| match from + index * step * (to - from).signum() {
        letter if letters => vec![Atom::Char(char::from(letter as u8))],
        number => format!("{number:0width$}").chars().map(Atom::Char).collect(),
    };
    Some((0..count).map(item).collect())
}
