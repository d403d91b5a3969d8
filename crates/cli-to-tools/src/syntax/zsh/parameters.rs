//! Flags, modifiers and nesting within `${...}`.

use super::{Change, Changed, Modifier, Subject};
use crate::syntax::scan::{SYNTAX, Scanned, Scanner};
use crate::syntax::words::Context;
use crate::syntax::{Expansion, Operation, Part, Word, name_length};

impl Scanner<'_> {
    /// What follows `${`, if only zsh gives it a meaning.
    pub fn zsh_braced(&mut self, quoted: bool) -> Scanned<Option<Expansion>> {
        let start = self.at;
        if !matches!(self.peek(), Some(b'(' | b'=' | b'~' | b'^' | b'"')) && !self.at_nested() {
            return Ok(None);
        }
        self.descend()?;
        let (mut flags, mut separate) = (Vec::new(), !quoted);
        if self.eat("(") {
            separate |= self.flags(&mut flags)?;
        }
        while let Some(sign @ (b'=' | b'~' | b'^')) = self.peek() {
            self.at += 1;
            flags.extend((sign == b'=').then_some(Change::Split(None)));
            flags.extend((sign == b'~' && !quoted).then_some(Change::Glob));
        }
        let (subject, mut changes) = self.flagged_subject(start - 2, quoted)?;
        self.depth -= 1;
        // In whatever order they are written, zsh joins first and matches files last.
        flags.sort_by_key(|flag| (!matches!(flag, Change::Join(_)), matches!(flag, Change::Glob)));
        separate |= flags.iter().any(|flag| matches!(flag, Change::Split(_)));
        changes.append(&mut flags);
        Ok(Some(Expansion::Zsh(Changed { subject: Subject::Values(subject), changes, separate })))
    }

    fn at_nested(&self) -> bool {
        self.rest().starts_with("${") || self.rest().starts_with("$(")
    }

    /// Reads flags up to their `)`, and returns whether `@` is among them.
    fn flags(&mut self, changes: &mut Vec<Change>) -> Scanned<bool> {
        let mut separate = false;
        loop {
            let flag = self.rest().chars().next().ok_or(SYNTAX)?;
            self.at += flag.len_utf8();
            match flag {
                ')' => return Ok(separate),
                '@' => separate = true,
                'f' => changes.push(Change::Split(Some("\n".into()))),
                'F' => changes.push(Change::Join("\n".into())),
                's' => changes.push(Change::Split(Some(self.flag_argument()?))),
                'j' => changes.push(Change::Join(self.flag_argument()?)),
                'L' => changes.push(Change::Modify(Modifier::Lower)),
                'U' => changes.push(Change::Modify(Modifier::Upper)),
                'o' | 'O' | 'u' | 'n' | 'i' => changes.push(Change::Some),
                // This one runs the substitutions that a value holds.
                'e' => changes.push(Change::Other(Word::unreadable("${(e)...}", EVALUATES))),
                _ => changes.push(Change::Other(Word::default())),
            }
        }
    }

    /// The `,` of `s:,:` or `s[,]`.
    fn flag_argument(&mut self) -> Scanned<String> {
        let mut chars = self.rest().chars();
        let closer = match chars.next().ok_or(SYNTAX)? {
            '(' => ')',
            '[' => ']',
            '{' => '}',
            '<' => '>',
            same => same,
        };
        let (argument, after) = chars.as_str().split_once(closer).ok_or(SYNTAX)?;
        self.at = self.text.len() - after.len();
        Ok(argument.to_owned())
    }

    /// Reads from after the flags to the end of the expansion that began at `start`.
    fn flagged_subject(&mut self, start: usize, quoted: bool) -> Scanned<(Word, Vec<Change>)> {
        let mut subject = Word::default();
        if self.eat("\"") {
            subject = self.parts(Context::DoubleQuotes)?;
            self.at += 1;
        } else if self.at_nested() {
            self.dollar(&mut subject, quoted)?;
        } else {
            let is_named = name_length(self.rest()) > 0;
            let mut kind = self.braced(quoted)?;
            // An array's name stands for all its items.
            if let Expansion::Parameter { index: index @ None, operation, .. } = &mut kind
                && is_named
                && !matches!(operation, Operation::Length)
            {
                *index = Some(Word::bare("@"));
            }
            subject.parts.push(self.expansion(kind, start, true));
            return Ok((subject, Vec::new()));
        }
        let rest = self.parts(Context::Braces { until: b'}', quoted })?;
        let changes = match rest.as_bare().or(rest.as_quoted()).map(Modifier::leading) {
            _ if rest.parts.is_empty() => Vec::new(),
            Some((modifiers, "")) => modifiers.into_iter().map(Change::Modify).collect(),
            _ => vec![Change::Other(rest)],
        };
        if self.eat("}") { Ok((subject, changes)) } else { Err(SYNTAX) }
    }
}

const EVALUATES: &str = "zsh runs the commands in a value";

impl Word {
    /// The text of a word that is all within quotes and has no expansions.
    pub fn as_quoted(&self) -> Option<&str> {
        match &self.parts[..] {
            [Part::Quoted(text)] => Some(text),
            _ => None,
        }
    }
}
