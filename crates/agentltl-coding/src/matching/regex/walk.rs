//! Tries a parsed pattern without compiling it, by carrying the set of offsets that each part can
//! end at. For one short search that is far cheaper than building an automaton.

use regex_syntax::hir::{Class, Hir, HirKind, Look, Repetition};

/// About as much work as compiling takes.
const BUDGET: usize = 100_000;

/// `None` if it would take too long, or the pattern has an assertion that is not handled here.
pub(super) fn finds(hir: &Hir, text: &str) -> Option<bool> {
    let mut first = [false; 256];
    let anywhere = mark_first_bytes(hir, &mut first);
    let may_start =
        |at: &usize| anywhere || text.as_bytes().get(*at).is_some_and(|b| first[*b as usize]);
    let starts = (0..=text.len()).filter(may_start).filter(|at| text.is_char_boundary(*at));
    let starts = starts.take(BUDGET).collect();
    Walk { text, budget: BUDGET }.ends(hir, starts).map(|ends| !ends.is_empty())
}

/// Returns whether the pattern can also match nothing.
fn mark_first_bytes(hir: &Hir, first: &mut [bool; 256]) -> bool {
    let mut mark = |from: u32, to: u32| {
        first[from.min(128) as usize..=if to < 128 { to as usize } else { 255 }].fill(true);
    };
    match hir.kind() {
        HirKind::Empty | HirKind::Look(_) => return true,
        HirKind::Literal(literal) => {
            literal.0.iter().take(1).for_each(|b| first[*b as usize] = true)
        }
        HirKind::Class(Class::Bytes(class)) => {
            class.iter().for_each(|range| mark(range.start().into(), range.end().into()));
        }
        HirKind::Class(Class::Unicode(class)) => {
            class.iter().for_each(|range| mark(range.start().into(), range.end().into()));
        }
        HirKind::Capture(group) => return mark_first_bytes(&group.sub, first),
        HirKind::Repetition(part) => return mark_first_bytes(&part.sub, first) || part.min == 0,
        HirKind::Concat(parts) => return parts.iter().all(|part| mark_first_bytes(part, first)),
        HirKind::Alternation(parts) => {
            return parts.iter().filter(|part| mark_first_bytes(part, first)).count() > 0;
        }
    }
    false
}

struct Walk<'a> {
    text: &'a str,
    budget: usize,
}

impl Walk<'_> {
    fn ends(&mut self, hir: &Hir, mut offsets: Vec<usize>) -> Option<Vec<usize>> {
        if offsets.is_empty() {
            return Some(offsets);
        }
        self.budget = self.budget.checked_sub(offsets.len() + 4)?;
        let text = self.text;
        let mut advance = |width: &dyn Fn(usize) -> Option<usize>| {
            offsets.retain_mut(|at| width(*at).map(|width| *at += width).is_some());
        };
        match hir.kind() {
            HirKind::Empty => {}
            HirKind::Literal(literal) => advance(&|at| {
                text.as_bytes().get(at..)?.starts_with(&literal.0).then_some(literal.0.len())
            }),
            HirKind::Class(class) => advance(&|at| {
                text.get(at..)?.chars().next().filter(|c| holds(class, *c)).map(char::len_utf8)
            }),
            HirKind::Look(look) => {
                let test = assertion(*look)?;
                advance(&|at| {
                    let (before, after) = text.split_at_checked(at)?;
                    test(before.chars().next_back(), after.chars().next()).then_some(0)
                });
            }
            HirKind::Capture(group) => return self.ends(&group.sub, offsets),
            HirKind::Repetition(repetition) => return self.repeat(repetition, offsets),
            HirKind::Concat(parts) => {
                return parts.iter().try_fold(offsets, |offsets, part| self.ends(part, offsets));
            }
            HirKind::Alternation(parts) => {
                let starts = std::mem::take(&mut offsets);
                for part in parts {
                    offsets.extend(self.ends(part, starts.clone())?);
                }
                offsets.sort_unstable();
                offsets.dedup();
            }
        }
        Some(offsets)
    }

    fn repeat(&mut self, repetition: &Repetition, mut offsets: Vec<usize>) -> Option<Vec<usize>> {
        for _ in 0..repetition.min {
            offsets = self.ends(&repetition.sub, offsets)?;
        }
        let mut reached: std::collections::BTreeSet<usize> = offsets.iter().copied().collect();
        for _ in repetition.min..repetition.max.unwrap_or(u32::MAX) {
            self.budget = self.budget.checked_sub(4 * offsets.len())?;
            offsets = self.ends(&repetition.sub, offsets)?;
            offsets.retain(|at| reached.insert(*at));
            if offsets.is_empty() {
                break;
            }
        }
        Some(reached.into_iter().collect())
    }
}

fn holds(class: &Class, c: char) -> bool {
    match class {
        Class::Bytes(class) => {
            class.iter().any(|r| (r.start().into()..=r.end().into()).contains(&c))
        }
        Class::Unicode(class) => {
            let ranges = class.ranges();
            ranges.get(ranges.partition_point(|r| r.end() < c)).is_some_and(|r| r.start() <= c)
        }
    }
}

/// A test of the characters on either side of an offset.
type Assertion = fn(Option<char>, Option<char>) -> bool;

fn assertion(look: Look) -> Option<Assertion> {
    fn word(c: Option<char>) -> bool {
        c.is_some_and(regex_syntax::is_word_character)
    }
    Some(match look {
        Look::Start => |before, _| before.is_none(),
        Look::End => |_, after| after.is_none(),
        Look::StartLF => |before, _| before.is_none_or(|c| c == '\n'),
        Look::EndLF => |_, after| after.is_none_or(|c| c == '\n'),
        Look::WordAscii | Look::WordUnicode => |before, after| word(before) != word(after),
        Look::WordAsciiNegate | Look::WordUnicodeNegate => {
            |before, after| word(before) == word(after)
        }
        _ => return None,
    })
}
