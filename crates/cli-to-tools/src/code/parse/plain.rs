//! Reads the plain calls of Perl, Ruby and PHP: a name, and then strings or variables.
//!
//! This is no parser for any of them. It knows strings, comments, patterns and brackets, so that a
//! word inside one is not taken for a call. Conditions are not read, so every call may or may not
//! run.

use super::source::Source;
use crate::code::tree::Expr;

/// Words at which the arguments of a call without brackets end.
const KEYWORDS: [&str; 14] = [
    "if", "unless", "or", "and", "for", "foreach", "while", "do", "then", "else", "end", "my",
    "our", "not",
];

pub fn read(source: &Source) -> Expr {
    let mut reader = Reader { source, rest: &source.text };
    let mut statements = Vec::new();
    while !reader.rest.is_empty() && !source.is_too_deep() {
        statements.extend(reader.group());
    }
    Expr::Block(statements).maybe()
}

struct Reader<'s> {
    source: &'s Source,
    rest: &'s str,
}

impl<'s> Reader<'s> {
    fn skip(&mut self, characters: usize) {
        let end = self.rest.char_indices().nth(characters).map_or(self.rest.len(), |(at, _)| at);
        self.rest = &self.rest[end..];
    }

    /// The next character that is no blank and no part of a comment.
    fn peek(&mut self) -> Option<char> {
        self.rest = self.rest.trim_start_matches([' ', '\t']);
        if self.rest.starts_with('#') || self.rest.starts_with("// ") {
            self.rest = &self.rest[self.rest.find('\n').unwrap_or(self.rest.len())..];
        }
        self.rest.chars().next()
    }

    /// The name that comes next, with its package: `File.delete`, `File::Path::rmtree`, `$path`.
    fn word(&self) -> &'s str {
        let is_part = |(at, c): &(usize, char)| match c {
            '$' | '@' => *at == 0,
            '.' => *at > 0 && self.rest.starts_with(char::is_alphabetic),
            ':' => self.rest[*at..].starts_with("::") || self.rest[..*at].ends_with(':'),
            _ => c.is_alphanumeric() || *c == '_',
        };
        let end = self.rest.char_indices().find(|it| !is_part(it));
        &self.rest[..end.map_or(self.rest.len(), |(at, _)| at)]
    }

    /// All values up to a closing bracket, and past it.
    fn group(&mut self) -> Vec<Expr> {
        let mut all = Vec::new();
        while self.peek().is_some_and(|c| !")]}".contains(c)) && !self.source.is_too_deep() {
            let before = self.rest.len();
            all.extend(self.list());
            if self.rest.len() == before {
                self.skip(self.word().len().max(1));
            }
        }
        self.skip(1);
        all
    }

    /// Values with commas between them.
    fn list(&mut self) -> Vec<Expr> {
        let mut values = Vec::new();
        while let Some(value) = self.value() {
            values.push(value);
            if self.peek() != Some(',') {
                break;
            }
            self.rest = self.rest[1..].trim_start();
        }
        values
    }

    /// Terms with signs between them, of which only `.` and `+` are understood.
    fn value(&mut self) -> Option<Expr> {
        let (mut terms, mut is_text, mut wants_term) = (Vec::new(), true, true);
        while let Some(next) = self.peek().filter(|c| !",;\n)]}".contains(*c)) {
            if KEYWORDS.contains(&self.word()) || self.source.is_too_deep() {
                break;
            }
            let is_term = next.is_alphanumeric() || "_$@'\"`([{".contains(next);
            if is_term || next == '/' && wants_term {
                is_text &= wants_term;
                let source = self.source;
                terms.push(source.nested(|| self.term(next)));
                wants_term = false;
            } else {
                is_text &= ".+".contains(next);
                wants_term = true;
                self.skip(1);
            }
        }
        match terms.len() {
            0 | 1 => terms.pop(),
            _ if is_text => Some(Expr::Template(terms)),
            _ => Some(Expr::Unknown(terms)),
        }
    }

    fn term(&mut self, first: char) -> Expr {
        match first {
            '\'' => self.source.literal(self.delimited(), false),
            '"' => self.interpolated(),
            '`' => self.command(),
            '/' => {
                self.delimited();
                Expr::UNKNOWN
            }
            '(' | '[' => match <[Expr; 1]>::try_from(self.bracketed()) {
                Ok([only]) => only,
                Err(items) => Expr::List(items),
            },
            '{' => Expr::Block(self.bracketed()).maybe(),
            _ => self.named(),
        }
    }

    fn bracketed(&mut self) -> Vec<Expr> {
        self.skip(1);
        self.group()
    }

    fn named(&mut self) -> Expr {
        let before = &self.source.text[..self.source.text.len() - self.rest.len()];
        let (word, is_after_percent) = (self.word(), before.ends_with('%'));
        self.rest = &self.rest[word.len()..];
        if self.rest.starts_with(['/', '|', '#', '!', '~', '{', '(', '['])
            && let Some(quoted) = self.quoted(word, is_after_percent)
        {
            return quoted;
        }
        let (name, is_variable) = (self.source.name(word), word.starts_with(['$', '@']));
        match self.peek() {
            Some('=') if !self.rest[1..].starts_with(['=', '~', '>']) => {
                self.skip(1);
                Expr::declare(name, self.value().unwrap_or(Expr::UNKNOWN))
            }
            _ if is_variable => name,
            Some('(') => Expr::call(name, self.bracketed()),
            Some(c) if c.is_alphabetic() || "$@%'\"`".contains(c) => Expr::call(name, self.list()),
            _ => name,
        }
    }

    /// What follows one of Perl's words for quotes, or one of Ruby's after its `%`.
    fn quoted(&mut self, word: &str, is_after_percent: bool) -> Option<Expr> {
        Some(match (word, is_after_percent) {
            ("q", _) => self.source.literal(self.delimited(), false),
            ("qq", false) | ("Q", true) => self.interpolated(),
            ("qx", false) | ("x", true) => self.command(),
            ("qw", false) | ("w", true) => {
                let words = self.delimited().split_whitespace();
                Expr::List(words.map(|word| self.source.literal(word, false)).collect())
            }
            ("m" | "qr", false) | ("r", true) => self.pattern(false),
            ("s" | "y" | "tr", false) => self.pattern(true),
            _ => return None,
        })
    }

    fn command(&mut self) -> Expr {
        Expr::call(Expr::Name("shell_exec".into()), vec![self.interpolated()])
    }

    /// Passes over `/a/`, or `/a/b/`.
    fn pattern(&mut self, has_replacement: bool) -> Expr {
        let (start, is_braced) = (self.rest, self.rest.starts_with(['{', '(', '[']));
        let length = self.delimited().len();
        if has_replacement {
            self.rest = if is_braced { self.rest } else { &start[1 + length..] };
            self.delimited();
        }
        Expr::UNKNOWN
    }

    /// The text between the next character and its partner.
    fn delimited(&mut self) -> &'s str {
        let closer = self.rest.chars().next().map(|opener| match opener {
            '{' => '}',
            '(' => ')',
            '[' => ']',
            same => same,
        });
        self.skip(1);
        let mut is_escaped = false;
        let end = self.rest.find(|c| {
            let closes = !is_escaped && Some(c) == closer;
            is_escaped = !is_escaped && c == '\\';
            closes
        });
        let (inside, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        self.rest = rest;
        self.skip(1);
        inside
    }

    /// A string in which `$name` and `#{name}` stand for values.
    fn interpolated(&mut self) -> Expr {
        let (mut rest, mut parts) = (self.delimited(), Vec::new());
        let starts_value = |text: &str, at: usize| {
            let is_name = |c: char| c.is_alphabetic() || "_{".contains(c);
            text[at..].starts_with("#{")
                || text[at..].strip_prefix('$').is_some_and(|it| it.starts_with(is_name))
        };
        while let Some((at, _)) =
            rest.match_indices(['$', '#']).find(|(at, _)| starts_value(rest, *at))
        {
            parts.push(self.source.literal(&rest[..at], true));
            let mut name = Reader { source: self.source, rest: &rest[at..] }.word();
            rest = &rest[at + name.len().max(1)..];
            // `${name}`, `#{name}`, `$ENV{HOME}`
            if let Some(braced) = rest.strip_prefix('{') {
                let (inside, after) = braced.split_once('}').unwrap_or((braced, ""));
                (name, rest) = (if name.is_empty() { inside } else { "" }, after);
            }
            parts.push(self.source.name(name));
        }
        parts.push(self.source.literal(rest, true));
        Expr::Template(parts)
    }
}
