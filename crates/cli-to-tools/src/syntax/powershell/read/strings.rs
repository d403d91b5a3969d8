//! Strings, here-strings and bare words.

use super::commands::ends_word;
use super::{Read, Reader, is_name_char};
use crate::syntax::powershell::tree::{Expression, ExpressionKind};

const UNCLOSED: &str = "a quote is not closed";

/// PowerShell takes typographic quotes for plain ones.
const SINGLE_QUOTES: [char; 3] = ['\'', '‘', '’'];
const DOUBLE_QUOTES: [char; 3] = ['"', '“', '”'];

/// The pieces of one string, as they grow.
#[derive(Default)]
struct Pieces<'t>(Vec<Expression<'t>>);

impl<'t> Pieces<'t> {
    fn push(&mut self, c: char) {
        match self.0.last_mut() {
            Some(Expression { kind: ExpressionKind::Text(text), .. }) => text.push(c),
            _ => self.0.push(Expression { kind: ExpressionKind::Text(c.into()), source: "" }),
        }
    }

    fn into_kind(self) -> ExpressionKind<'t> {
        match &self.0[..] {
            [] => ExpressionKind::Text(String::new()),
            [only] if let Some(text) = only.as_text() => ExpressionKind::Text(text.into()),
            _ => ExpressionKind::Interpolated(self.0),
        }
    }
}

impl<'t> Reader<'t> {
    pub(super) fn at_quote(&self) -> bool {
        let rest = self.rest();
        rest.starts_with(SINGLE_QUOTES)
            || rest.starts_with(DOUBLE_QUOTES)
            || rest.starts_with("@'")
            || rest.starts_with("@\"")
    }

    pub(super) fn string(&mut self) -> Read<Expression<'t>> {
        let (start, mut pieces) = (self.at, Pieces::default());
        match self.eat_any(&["@'", "@\""]) {
            Some(opening) => self.here_string(opening == "@\"", &mut pieces)?,
            None => self.quoted(&mut pieces)?,
        }
        Ok(self.made(start, pieces.into_kind()))
    }

    pub(super) fn bare_word(&mut self) -> Read<Expression<'t>> {
        let (start, mut pieces) = (self.at, Pieces::default());
        while let Some(c) = self.peek().filter(|c| !ends_word(*c)) {
            if SINGLE_QUOTES.contains(&c) || DOUBLE_QUOTES.contains(&c) {
                self.quoted(&mut pieces)?;
            } else if self.rest().starts_with("`\n") || self.rest().starts_with("`\r") {
                break;
            } else {
                self.expandable(&mut pieces)?;
            }
        }
        Ok(self.made(start, pieces.into_kind()))
    }

    fn quoted(&mut self, pieces: &mut Pieces<'t>) -> Read<()> {
        let expands = self.next().is_some_and(|quote| DOUBLE_QUOTES.contains(&quote));
        let quotes = if expands { DOUBLE_QUOTES } else { SINGLE_QUOTES };
        loop {
            if self.rest().starts_with(quotes) {
                self.next();
                // A doubled quote stands for itself.
                if !self.rest().starts_with(quotes) {
                    return Ok(());
                }
            } else if expands {
                self.expandable(pieces)?;
                continue;
            }
            pieces.push(self.next().ok_or(UNCLOSED)?);
        }
    }

    fn here_string(&mut self, expands: bool, pieces: &mut Pieces<'t>) -> Read<()> {
        let ends = if expands { ["\n\"@", "\r\n\"@"] } else { ["\n'@", "\r\n'@"] };
        self.take_while(|c| matches!(c, ' ' | '\t'));
        if self.eat_any(&ends).is_some() {
            return Ok(());
        }
        self.eat_any(&["\n", "\r\n"]).ok_or("a here-string must start on a new line")?;
        while self.eat_any(&ends).is_none() {
            if expands {
                self.expandable(pieces)?
            } else {
                pieces.push(self.next().ok_or(UNCLOSED)?)
            }
        }
        Ok(())
    }

    /// One character, escape, variable or subexpression.
    fn expandable(&mut self, pieces: &mut Pieces<'t>) -> Read<()> {
        let after_sign = self.rest().strip_prefix('$');
        if after_sign.is_some_and(|rest| rest.starts_with(|c| is_name_char(c) || "({?".contains(c)))
        {
            return self.deeper(Self::primary).map(|value| pieces.0.push(value));
        }
        let c = self.next().ok_or(UNCLOSED)?;
        pieces.push(if c == '`' { unescaped(self.next().ok_or(UNCLOSED)?) } else { c });
        Ok(())
    }
}

fn unescaped(letter: char) -> char {
    match letter {
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        '0' => '\0',
        'e' => '\x1b',
        other => other,
    }
}
