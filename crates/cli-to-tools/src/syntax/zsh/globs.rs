//! Brackets within a word: `*.log(N)`, `*.(js|ts)` and `=(command)`.

use std::mem::take;

use super::{Change, Changed, Modifier, Subject};
use crate::syntax::scan::{Scanned, Scanner};
use crate::syntax::words::Context;
use crate::syntax::{Expansion, Part, Word};

/// No real list of qualifiers or alternatives is longer.
const MAX_BRACKETS: usize = 256;

impl Scanner<'_> {
    /// A pattern of `case`, or with `in_test` of `[[ ]]`. What zsh's groups match is not worked out.
    pub fn pattern(&mut self, in_test: bool) -> Scanned<Word> {
        let start = self.at;
        let mut word = if self.zsh && in_test { self.parts(Context::Regex)? } else { self.word()? };
        let is_zshs = |part: &Part| matches!(part, Part::Expansion { kind, .. } if matches!(**kind, Expansion::Zsh(_)));
        if self.zsh && self.text[start..self.at].contains('(') || word.parts.iter().any(is_zshs) {
            word.parts.push(self.expansion(Expansion::Pattern, start, false));
        }
        Ok(word)
    }

    /// Adds the brackets ahead to the word that began at `start`, if zsh gives them a meaning.
    pub fn zsh_brackets(&mut self, word: &mut Word, start: usize) -> Scanned<bool> {
        let before = &self.text[start..self.at];
        if self.zsh && before == "=" {
            self.at += 1;
            let kind = Expansion::Process { list: self.list(true)?, readable: true };
            word.parts = vec![self.expansion(kind, start, true)];
            return Ok(true);
        }
        // To bash, `*(N)` is any number of `N`.
        if !(self.zsh || before.ends_with('*')) || before.is_empty() || before.ends_with('=') {
            return Ok(false);
        }
        let end = self.rest().bytes().take(MAX_BRACKETS).position(|byte| byte == b')');
        let Some(end) = end else { return Ok(false) };
        let (inside, after) = (&self.rest()[1..end], &self.rest()[end + 1..]);
        let is_last =
            after.chars().next().is_none_or(|c| c.is_whitespace() || ";&|)<>".contains(c));
        // Without one of these, `print(x)` is more likely code of another language.
        let names_files = before.contains(['*', '?', '[', '{', '/', '$', '~', '.']);
        if let Some((changes, with_hidden)) =
            qualifiers(inside).filter(|_| is_last && (names_files || inside.starts_with('N')))
        {
            self.at += end + 1;
            let subject = Subject::Glob { pattern: take(word), with_hidden };
            let kind = Expansion::Zsh(Changed { subject, changes, separate: true });
            word.parts.push(self.expansion(kind, start, true));
            return Ok(true);
        }
        let is_plain = |c: char| c.is_alphanumeric() || "|._-*?".contains(c);
        if !(self.zsh && names_files && inside.contains('|') && inside.chars().all(is_plain)) {
            return Ok(false);
        }
        self.at += end + 1;
        let braces = format!("{{{}}}", inside.replace('|', ","));
        match word.parts.last_mut() {
            Some(Part::Bare(text)) => text.push_str(&braces),
            _ => word.parts.push(Part::Bare(braces)),
        }
        Ok(true)
    }
}

/// What a list of glob qualifiers does, and whether it lets hidden files in. Those that run code
/// are not among them.
fn qualifiers(text: &str) -> Option<(Vec<Change>, bool)> {
    let text = text.strip_prefix("#q").unwrap_or(text);
    let (mut rest, modifiers) = text.split_at(text.find(':').unwrap_or(text.len()));
    let (modifiers, "") = Modifier::leading(modifiers) else { return None };
    let (mut changes, mut with_hidden, mut negated) = (Vec::new(), false, false);
    let has_alternatives = !rest.contains('[') && rest.contains(',');
    while let Some(letter) = rest.chars().next() {
        rest = &rest[letter.len_utf8()..];
        match letter {
            'N' => changes.push(Change::MayVanish),
            'D' => with_hidden = true,
            '^' => negated = !negated,
            '-' | 'n' | ',' => {}
            '/' if !has_alternatives => changes.push(Change::Folders(!negated)),
            '.' if !has_alternatives && !negated => changes.push(Change::Folders(false)),
            'o' | 'O' => rest = rest.strip_prefix(['n', 'L', 'l', 'a', 'm', 'c', 'd', 'N'])?,
            '[' => {
                let (range, after) = rest.split_once(']')?;
                range.split(',').try_for_each(|bound| bound.parse::<i32>().map(drop)).ok()?;
                rest = after;
                changes.push(Change::Some);
            }
            'a' | 'm' | 'c' | 'L' | 'l' | 'Y' => {
                let number = rest.trim_start_matches(|c| "MwhmsdkKgG+-".contains(c));
                rest = number.strip_prefix(|c: char| c.is_ascii_digit())?;
                rest = rest.trim_start_matches(|c: char| c.is_ascii_digit());
                changes.push(Change::Some);
            }
            _ if "./@=*%FrwxRWXUG".contains(letter) => changes.push(Change::Some),
            _ => return None,
        }
    }
    changes.extend(modifiers.into_iter().map(Change::Modify));
    (!text.is_empty()).then_some((changes, with_hidden))
}
