//! The words of `cmd`: quotes, `^`, and variables between percent signs.

use super::Reader;
use crate::syntax::windows::{is_path_like, with_slashes};
use crate::syntax::{Expansion, OWN_VARIABLE, Part, SCRIPT_FOLDER, Word};

/// No variable has a longer name, and looking further for each `%` would be quadratic.
const MAX_NAME: usize = 128;

pub fn loop_variable(letter: char) -> String {
    format!("{OWN_VARIABLE}loop_{:x}", u32::from(letter))
}

impl Reader<'_> {
    pub(super) fn word(&mut self) -> Word {
        self.eat("");
        self.text(|c| c.is_whitespace())
    }

    /// The target of a redirection.
    pub(super) fn file(&mut self) -> Word {
        let word = self.word();
        let is_nothing =
            matches!(&word.parts[..], [Part::Quoted(name)] if name.eq_ignore_ascii_case("nul"));
        if is_nothing { Word::quoted("/dev/null") } else { word }
    }

    /// What follows `set`, as the words of the command that does the same in bash.
    pub(super) fn setting(&mut self) -> Vec<Word> {
        let is_computed = self.keyword("/a") || self.keyword("/p");
        self.eat("");
        let mut word = self.text(|c| matches!(c, '\n' | '\r'));
        if let Some(Part::Quoted(last)) = word.parts.last_mut() {
            last.truncate(last.trim_end().len());
        }
        let first = word.parts.first().map(Part::written).unwrap_or_default();
        let Some((name, value)) = first.split_once('=') else {
            return vec![Word::quoted("printenv")];
        };
        let start =
            [Part::Bare(format!("{}=", name.trim().to_uppercase())), Part::Quoted(value.into())];
        word.parts.splice(..1, start);
        if is_computed {
            word.parts.truncate(1);
            word.parts.extend(
                Word::expansion(Expansion::Computed { parts: Vec::new(), shows: false }, "set")
                    .parts,
            );
        }
        vec![Word::quoted("export"), word]
    }

    /// Text up to an operator or a character that `ends` it, outside quotes.
    fn text(&mut self, ends: fn(char) -> bool) -> Word {
        let (mut word, mut quoted, start) = (Word::quoted(""), false, self.rest.len());
        while let Some(c) = self.rest.chars().next() {
            let is_operator =
                matches!(c, '&' | '|' | '<' | '>') || c == ')' && self.open_groups > 0;
            // White space of other kinds is a word, so that every word takes something.
            let is_end = ends(c) && self.rest.len() < start || is_operator;
            if c == '\n' || !quoted && is_end {
                break;
            }
            if let Some(variable) = self.variable() {
                word.parts.extend(variable.parts);
                continue;
            }
            self.rest = &self.rest[c.len_utf8()..];
            match c {
                '"' => quoted = !quoted,
                '^' if !quoted => {
                    let escaped = self.rest.trim_start_matches('\r').chars().next().unwrap_or('\n');
                    self.rest = self
                        .rest
                        .trim_start_matches('\r')
                        .get(escaped.len_utf8()..)
                        .unwrap_or_default();
                    word.push_text(escaped.to_string().trim_end_matches('\n'), true);
                }
                _ => word.push_text(c.encode_utf8(&mut [0; 4]), true),
            }
        }
        for part in &mut word.parts {
            if let Part::Quoted(text) = part
                && is_path_like(text)
            {
                *text = with_slashes(text).into_owned();
            }
        }
        word
    }

    /// `%name%`, `!name!`, a loop's `%%x`, or a batch file's `%1`, `%*` and `%~dp0`.
    fn variable(&mut self) -> Option<Word> {
        let (start, sign) =
            (self.rest, self.rest.chars().next().filter(|c| matches!(c, '%' | '!'))?);
        let body = &start[1..];
        let named = body
            .char_indices()
            .take(MAX_NAME)
            .find(|(_, c)| *c == sign || c.is_whitespace() || *c == '"');
        let name = named.filter(|(at, c)| {
            *c == sign
                && *at > 0
                && body.starts_with(|c: char| {
                    c.is_alphabetic() && !(*at == 1 && self.loop_variables.contains(&c))
                })
        });
        let name = name
            .map(|(at, _)| &body[..at])
            .filter(|name| !name.contains(['\\', '/', '.']) || name.contains(':'));
        let (variable, rest) = match name {
            Some(name) => (environment_name(name), &body[name.len() + 1..]),
            None if sign == '%' => self.short_variable(body.strip_prefix('%').unwrap_or(body))?,
            None => return None,
        };
        self.rest = rest;
        let source = &start[..start.len() - rest.len()];
        let mut word = match variable {
            Some(name) => Word::variable(&name, source),
            None => {
                Word::expansion(Expansion::Computed { parts: Vec::new(), shows: false }, source)
            }
        };
        word.parts.extend(source.ends_with("dp0").then(|| Part::Quoted("/".into())));
        Some(word)
    }

    /// The variable of one letter with which `text` starts, if its value is known, and the rest.
    fn short_variable<'t>(&self, text: &'t str) -> Option<(Option<String>, &'t str)> {
        let modified = text.strip_prefix('~');
        let letters = modified.unwrap_or(text);
        let is_variable =
            |c: &char| c.is_ascii_digit() || *c == '*' || self.loop_variables.contains(c);
        let mut near = letters.char_indices().take(if modified.is_some() { 5 } else { 1 });
        let (at, letter) = near.find(|(_, c)| is_variable(c))?;
        let name = match (&letters[..at], letter) {
            ("dp", '0') => Some(SCRIPT_FOLDER.into()),
            ("" | "f", '*') => Some("@".into()),
            ("" | "f", '0'..='9') => Some(letter.into()),
            ("" | "f", _) => Some(loop_variable(letter)),
            _ => None,
        };
        Some((name, &letters[at + letter.len_utf8()..]))
    }
}

/// Nothing for a variable with an operator, such as `%name:a=b%`.
fn environment_name(name: &str) -> Option<String> {
    match &*name.to_uppercase() {
        "USERPROFILE" => Some("HOME".into()),
        "CD" => Some("PWD".into()),
        "ERRORLEVEL" => Some("?".into()),
        name => (!name.contains(':')).then(|| name.into()),
    }
}
