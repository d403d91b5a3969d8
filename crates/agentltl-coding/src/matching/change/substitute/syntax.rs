//! Reads the scripts of sed and Perl. Whatever is not certain to be understood gives `None`.

use fancy_regex::{Regex, RegexBuilder};

use super::{Action, Address, Command};

/// How often a pattern may step back on one line.
const STEP_LIMIT: usize = 100_000;

#[derive(Clone, Copy, PartialEq)]
enum Dialect {
    Basic,
    Extended,
    Perl,
}

struct Parser<'a> {
    rest: &'a str,
    dialect: Dialect,
}

pub(super) fn sed(script: &str, is_extended: bool) -> Option<Vec<Command>> {
    let dialect = if is_extended { Dialect::Extended } else { Dialect::Basic };
    Parser { rest: script, dialect }.commands()
}

pub(super) fn perl(script: &str) -> Option<Vec<Command>> {
    Parser { rest: script, dialect: Dialect::Perl }.commands()
}

/// The part of a replacement that is the same for every match.
pub(super) fn without_groups(replacement: &str) -> String {
    let plain = |part: &str| -> String {
        let mut pieces = part.split("${");
        let first = pieces.next();
        first.into_iter().chain(pieces.filter_map(|piece| Some(piece.split_once('}')?.1))).collect()
    };
    Vec::from_iter(replacement.split("$$").map(plain)).join("$")
}

impl<'a> Parser<'a> {
    fn commands(mut self) -> Option<Vec<Command>> {
        let mut commands = Vec::new();
        loop {
            self.take_while(|c| c.is_whitespace() || c == ';');
            if self.rest.is_empty() {
                return Some(commands);
            }
            let from = self.address()?;
            let to = if self.eat(',') { Some(self.address()??) } else { None };
            self.take_while(|c| c == ' ');
            let action = match self.next()? {
                's' => self.replacement()?,
                _ if self.dialect == Dialect::Perl => return None,
                'd' => Action::Delete,
                'a' => Action::Append(self.text()),
                'i' => Action::Insert(self.text()),
                'c' => Action::Change(self.text()),
                _ => return None,
            };
            commands.push(Command { from, to, action });
            self.take_while(|c| c == ' ');
            self.rest.chars().next().is_none_or(|c| c == ';' || c == '\n').then_some(())?;
        }
    }

    /// The inner `None` is no address.
    fn address(&mut self) -> Option<Option<Address>> {
        Some(match self.rest.chars().next()? {
            _ if self.dialect == Dialect::Perl => None,
            '$' => self.next().map(|_| Address::Last),
            '0'..='9' => {
                let number = self.take_while(|c| c.is_ascii_digit()).parse().ok();
                Some(Address::Line(number.filter(|number| *number > 0)?))
            }
            '/' => {
                self.next();
                let pattern = self.until('/')?;
                Some(Address::Fitting(self.compile(&pattern, "")?))
            }
            _ => None,
        })
    }

    fn replacement(&mut self) -> Option<Action> {
        let open = self.next().filter(|c| !c.is_alphanumeric() && !"\\\n([<'".contains(*c))?;
        let close = if open == '{' { '}' } else { open };
        let pattern = self.until(close)?;
        (open == close || self.eat(open)).then_some(())?;
        let with = self.until(close)?;
        let flags = self.take_while(|c| c.is_ascii_alphanumeric()).to_ascii_lowercase();
        flags.chars().all(|flag| "gimsx".contains(flag)).then_some(())?;
        Some(Action::Replace {
            pattern: self.compile(&pattern, &flags.replace('g', ""))?,
            with: self.template(&with)?,
            times: usize::from(!flags.contains('g')),
        })
    }

    /// The lines after `a`, `i` or `c`.
    fn text(&mut self) -> String {
        self.take_while(|c| c == ' ');
        if self.eat('\\') {
            self.eat('\n');
        }
        let mut text = String::new();
        while !self.rest.starts_with('\n')
            && let Some(letter) = self.next()
        {
            text.extend(if letter == '\\' { self.next().map(unescaped) } else { Some(letter) });
        }
        text + "\n"
    }

    fn compile(&self, pattern: &str, flags: &str) -> Option<Regex> {
        let source = match self.dialect {
            _ if pattern.is_empty() => return None,
            Dialect::Perl => perl_pattern(pattern, flags.contains('m'))?,
            _ => posix_pattern(pattern, self.dialect == Dialect::Basic)?,
        };
        let source = if flags.is_empty() { source } else { format!("(?{flags}){source}") };
        RegexBuilder::new(&source).backtrack_limit(STEP_LIMIT).build().ok()
    }

    fn template(&self, written: &str) -> Option<String> {
        let (mut template, is_perl) = (String::new(), self.dialect == Dialect::Perl);
        let mut parser = Parser { rest: written, ..*self };
        while let Some(letter) = parser.next() {
            let (letter, is_escaped) =
                if letter == '\\' { (parser.next()?, true) } else { (letter, false) };
            match (letter, is_escaped) {
                ('0'..='9', true) => template += &format!("${{{letter}}}"),
                ('U' | 'L' | 'u' | 'l' | 'E' | 'x', true) => return None,
                ('&', false) if !is_perl => template += "${0}",
                ('$', false) if is_perl => {
                    let is_braced = parser.eat('{');
                    let group = parser.next().filter(|c| c.is_ascii_digit() || *c == '&')?;
                    (!is_braced || parser.eat('}')).then_some(())?;
                    template += &format!("${{{}}}", if group == '&' { '0' } else { group });
                }
                ('$', _) => template += "$$",
                (_, true) => template.push(unescaped(letter)),
                (_, false) => template.push(letter),
            }
        }
        Some(template)
    }

    /// The text up to a delimiter, in which an escaped one stands for itself.
    fn until(&mut self, delimiter: char) -> Option<String> {
        let mut text = String::new();
        loop {
            match self.next()? {
                letter if letter == delimiter => return Some(text),
                '\\' => {
                    let escaped = self.next()?;
                    let is_plain = escaped == delimiter && self.dialect != Dialect::Perl;
                    text.extend((!is_plain).then_some('\\').into_iter().chain([escaped]));
                }
                letter => text.push(letter),
            }
        }
    }

    fn next(&mut self) -> Option<char> {
        let letter = self.rest.chars().next()?;
        self.rest = &self.rest[letter.len_utf8()..];
        Some(letter)
    }

    fn eat(&mut self, letter: char) -> bool {
        self.rest.strip_prefix(letter).map(|rest| self.rest = rest).is_some()
    }

    fn take_while(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        let (taken, rest) =
            self.rest.split_at(self.rest.find(|c| !test(c)).unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }
}

fn unescaped(letter: char) -> char {
    match letter {
        'n' => '\n',
        't' => '\t',
        _ => letter,
    }
}

/// Perl's `$` also fits before a last line end, and `$name` is a variable.
fn perl_pattern(pattern: &str, is_multiline: bool) -> Option<String> {
    let (mut source, mut letters) = (String::new(), pattern.chars().peekable());
    while let Some(letter) = letters.next() {
        match (letter, letters.peek()) {
            ('\\', Some('<' | '>')) => source.extend(letters.next()),
            ('\\', _) => source.extend([letter, letters.next()?]),
            ('$', Some(next)) if next.is_alphanumeric() || "{_".contains(*next) => return None,
            ('$', None | Some(')' | '|')) if !is_multiline => source += r"(?=\n?\z)",
            _ => source.push(letter),
        }
    }
    Some(source)
}

/// In a basic pattern, the signs for groups and counts are plain unless they are escaped.
pub(crate) fn posix_pattern(pattern: &str, is_basic: bool) -> Option<String> {
    const SIGNS: &str = "(){}+?|";
    let (mut source, mut parser) =
        (String::new(), Parser { rest: pattern, dialect: Dialect::Basic });
    while let Some(letter) = parser.next() {
        let starts = source.is_empty()
            || source.ends_with(['(', '|']) && !source[..source.len() - 1].ends_with('\\');
        let ends = parser.rest.is_empty()
            || parser.rest.starts_with("\\)")
            || parser.rest.starts_with("\\|");
        match letter {
            '[' => source += &bracket(&mut parser)?,
            '\\' => match parser.next()? {
                sign if is_basic && SIGNS.contains(sign) => source.push(sign),
                '<' | '>' => source += r"\b",
                sign if "nstwWSbB123456789.*[]^$\\".contains(sign) || SIGNS.contains(sign) => {
                    source.extend(['\\', sign])
                }
                sign if sign.is_alphanumeric() => return None,
                sign => source.push(sign),
            },
            '^' | '*' if is_basic && starts == (letter == '*') => source.extend(['\\', letter]),
            '$' if is_basic && !ends => source += r"\$",
            _ if is_basic && SIGNS.contains(letter) => source.extend(['\\', letter]),
            _ => source.push(letter),
        }
    }
    Some(source)
}

/// A set of characters, after its `[`. A backslash in it is plain.
fn bracket(parser: &mut Parser) -> Option<String> {
    let mut set = String::from(if parser.eat('^') { "[^" } else { "[" });
    set += if parser.eat(']') { r"\]" } else { "" };
    loop {
        match parser.next()? {
            ']' => return Some(set + "]"),
            '[' if parser.rest.starts_with(':') => {
                set += &format!("[{}]", parser.take_while(|c| c != ']'));
                parser.next()?;
            }
            '\\' if parser.rest.starts_with(['n', 't']) => set.push('\\'),
            sign @ ('\\' | '[' | '&' | '~') => set.extend(['\\', sign]),
            letter => set.push(letter),
        }
    }
}
