//! The reader's place in the text, and what lies between tokens.

mod commands;
mod expressions;
mod statements;
mod strings;

use super::tree::{Script, Statement, StatementKind};

const MAX_DEPTH: usize = 40;
const SYNTAX_ERROR: &str = "it has a syntax error";

/// The error says why the text cannot be read.
type Read<T> = Result<T, &'static str>;

struct Reader<'t> {
    text: &'t str,
    at: usize,
    depth: usize,
}

pub fn script(text: &str) -> Script<'_> {
    let mut reader = Reader { text: text.trim_start_matches('\u{feff}'), at: 0, depth: 0 };
    let mut script = Script::default();
    while reader.separators() {
        let start = reader.at;
        if let Err(reason) = reader.script_item(&mut script) {
            // Going on from the error, and not from the statement's start, keeps the time linear.
            reader.take_while(|c| !matches!(c, ';' | '\n'));
            let (kind, source) = (StatementKind::Unreadable(reason), reader.since(start));
            script.body.push(Statement { kind, source });
        }
    }
    script
}

impl<'t> Reader<'t> {
    fn rest(&self) -> &'t str {
        &self.text[self.at..]
    }

    fn since(&self, start: usize) -> &'t str {
        self.text[start..self.at].trim_end()
    }

    fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    fn next(&mut self) -> Option<char> {
        self.peek().inspect(|c| self.at += c.len_utf8())
    }

    fn eat(&mut self, prefix: &str) -> bool {
        self.eat_any(&[prefix]).is_some()
    }

    fn eat_any(&mut self, prefixes: &[&str]) -> Option<&'t str> {
        let length = prefixes.iter().find(|prefix| self.rest().starts_with(**prefix))?.len();
        self.at += length;
        Some(&self.text[self.at - length..self.at])
    }

    /// Takes a token that must come next, perhaps on a later line.
    fn expect(&mut self, token: &str) -> Read<()> {
        self.blank_lines();
        self.eat(token).then_some(()).ok_or(SYNTAX_ERROR)
    }

    fn take_while(&mut self, test: impl Fn(char) -> bool) -> &'t str {
        let rest = self.rest();
        let length = rest.find(|c| !test(c)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    /// Skips white space and comments up to the end of the line.
    fn blanks(&mut self) {
        loop {
            self.take_while(|c| c.is_whitespace() && c != '\n');
            if self.eat("<#") {
                self.at += self.rest().find("#>").map_or(self.rest().len(), |end| end + 2);
            } else if self.eat("#") {
                self.take_while(|c| c != '\n');
            } else if self.eat_any(&["`\n", "`\r\n"]).is_none() {
                return;
            }
        }
    }

    fn blank_lines(&mut self) {
        self.blanks();
        while self.eat("\n") {
            self.blanks();
        }
    }

    /// Skips what parts statements, and says whether any text is left.
    fn separators(&mut self) -> bool {
        self.blank_lines();
        while self.eat(";") {
            self.blank_lines();
        }
        self.peek().is_some()
    }

    fn at_statement_end(&mut self) -> bool {
        self.blanks();
        self.peek().is_none_or(|c| matches!(c, ';' | '\n' | ')' | '}'))
    }

    /// Takes one of these keywords, in any case, if it comes next on this or a later line.
    fn keyword(&mut self, keywords: &[&'static str]) -> Option<&'static str> {
        let start = self.at;
        self.blank_lines();
        let word = self.take_while(|c| is_name_char(c) || "-./\\:".contains(c));
        let found = keywords.iter().copied().find(|own| own.eq_ignore_ascii_case(word));
        if found.is_none() {
            self.at = start;
        }
        found
    }

    fn deeper<T>(&mut self, read: impl FnOnce(&mut Self) -> Read<T>) -> Read<T> {
        let outer = self.depth;
        let result = self.descend().and_then(|()| read(self));
        self.depth = outer;
        result
    }

    fn descend(&mut self) -> Read<()> {
        self.depth += 1;
        (self.depth <= MAX_DEPTH).then_some(()).ok_or("it is nested too deeply")
    }
}

fn is_name_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}
