//! Reads a PowerShell line as far as it consists of plain commands.

use super::{
    Command, Expansion, List, Operation, Part, Redirect, Simple, Statement, Target, Word,
    name_length,
};

const NOT_PLAIN: &str = "it is PowerShell beyond plain commands";

/// Parses a line. A command with script blocks, subexpressions or the like is unreadable.
pub fn parse(text: &str) -> List {
    let mut list: List = Vec::new();
    let mut reader = Reader { rest: text, plain: true };
    let mut joined_by = ";";
    while !reader.rest.is_empty() {
        let command = reader.command();
        let next = ["&&", "||", "|", ";", "\n"].into_iter().find(|separator| reader.eat(separator));
        let Some(command) = command else { continue };
        match (joined_by, list.last_mut()) {
            ("|" | "&&" | "||", Some(last)) => last.link(joined_by, command),
            _ => list.push(Statement::of(command)),
        }
        joined_by = next.unwrap_or(";");
    }
    list
}

struct Reader<'a> {
    rest: &'a str,
    plain: bool,
}

impl Reader<'_> {
    fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    fn next(&mut self) -> Option<char> {
        let mut chars = self.rest.chars();
        let next = chars.next();
        self.rest = chars.as_str();
        next
    }

    fn blanks(&mut self) {
        while [" ", "\t", "\r", "`\n", "`\r\n"].into_iter().any(|blank| self.eat(blank)) {}
        if self.rest.starts_with('#') {
            self.rest = &self.rest[self.rest.find('\n').unwrap_or(self.rest.len())..];
        }
    }

    fn at_separator(&self) -> bool {
        self.rest.is_empty()
            || self.rest.starts_with([';', '\n', '|'])
            || self.rest.starts_with("&&")
    }

    fn command(&mut self) -> Option<Command> {
        self.blanks();
        let start = self.rest;
        self.plain = true;
        let called = !self.at_separator() && self.eat("& ");
        let mut simple = Simple::default();
        loop {
            self.blanks();
            if self.at_separator() {
                break;
            }
            if self.eat("2>&1") || self.eat("*>&1") {
                continue;
            }
            let Some(operator) =
                ["2>>", "*>>", ">>", "2>", "*>", ">"].into_iter().find(|op| self.eat(op))
            else {
                simple.words.push(self.word());
                continue;
            };
            self.blanks();
            let word = if self.eat("$null") { Word::bare("/dev/null") } else { self.word() };
            let target = if operator.ends_with(">>") {
                Target::Append(word)
            } else {
                Target::Overwrite(word)
            };
            simple
                .redirects
                .push(Redirect { descriptor: operator.starts_with('2').then_some(2), target });
        }
        simple.source = start[..start.len() - self.rest.len()].trim().to_owned();
        if simple.source.is_empty() {
            return None;
        }
        match simple.words.first().and_then(|word| word.parts.first()) {
            Some(Part::Expansion { .. }) if !called => self.assignment(&mut simple),
            Some(Part::Quoted(_)) if !called && simple.words.len() == 1 => {
                simple.words.insert(0, Word::bare("echo"))
            }
            _ => {}
        }
        Some(if self.plain {
            Command::Simple(simple)
        } else {
            Command::Unreadable { source: simple.source, reason: NOT_PLAIN }
        })
    }

    /// `$name = 'text'`, `$env:NAME = 'text'` and `$name = Command ...`.
    fn assignment(&mut self, simple: &mut Simple) {
        let mut parts = std::mem::take(&mut simple.words[0].parts).into_iter();
        let Some(Part::Expansion { source, .. }) = parts.next() else { return };
        let mut value: Vec<Part> = parts.collect();
        simple.words.remove(0);
        if value.is_empty() && simple.words.first().and_then(Word::as_bare) == Some("=") {
            value = simple.words.remove(0).parts;
        }
        let name = source.trim_start_matches('$');
        let (exported, name) = name.split_once(':').map_or((false, name), |(_, name)| (true, name));
        match value.first_mut() {
            Some(Part::Bare(text)) if text.starts_with('=') => text.insert_str(0, name),
            _ => return self.plain = false,
        }
        match simple.words.first().and_then(|word| word.parts.first()) {
            Some(Part::Bare(text)) if text.starts_with(char::is_alphabetic) => {
                let source = simple.source.clone();
                let command = Simple {
                    words: std::mem::take(&mut simple.words),
                    source: source.clone(),
                    ..Simple::default()
                };
                let kind =
                    Box::new(Expansion::Command(vec![Statement::of(Command::Simple(command))]));
                value.push(Part::Expansion { kind, source, quoted: true });
            }
            _ if simple.words.len() > 1 => self.plain = false,
            _ => value.extend(simple.words.drain(..).flat_map(|word| word.parts)),
        }
        let word = Word { parts: value, assigns: true };
        if exported {
            simple.words = vec![Word::bare("export"), word]
        } else {
            simple.assignments.push(word)
        }
    }

    fn word(&mut self) -> Word {
        let mut word = Word::default();
        let mut brackets = 0usize;
        while !self.rest.is_empty()
            && (brackets > 0
                || !self.at_separator() && !self.rest.starts_with([' ', '\t', '\r', '>']))
        {
            match self.next() {
                Some(quote @ ('\'' | '"')) => self.quoted(&mut word, quote),
                Some('$') => self.variable(&mut word),
                Some('`') => {
                    word.push_text(self.next().unwrap_or('`').encode_utf8(&mut [0; 4]), true)
                }
                Some('\\') => word.push_text("/", false),
                // A comma separates the items of a list of paths.
                Some(',') if brackets == 0 => break,
                Some('(' | '{') => (brackets, self.plain) = (brackets + 1, false),
                Some(')' | '}') => (brackets, self.plain) = (brackets.saturating_sub(1), false),
                Some('&') => self.plain = false,
                Some(c) => word.push_text(c.encode_utf8(&mut [0; 4]), false),
                None => {}
            }
        }
        word
    }

    fn quoted(&mut self, word: &mut Word, quote: char) {
        word.push_text("", true);
        loop {
            let c = match self.next() {
                None => return self.plain = false,
                Some(c) if c == quote && !self.rest.starts_with(quote) => return,
                Some(c) if c == quote => self.next().unwrap_or(c),
                Some('$') if quote == '"' => {
                    self.variable(word);
                    continue;
                }
                Some('`') if quote == '"' => match self.next() {
                    Some('n') => '\n',
                    Some('t') => '\t',
                    other => other.unwrap_or('`'),
                },
                // A quoted Windows path; a backslash before punctuation belongs to a pattern.
                Some('\\') if self.rest.starts_with(|c: char| c.is_alphanumeric() || c == '.') => {
                    '/'
                }
                Some(c) => c,
            };
            word.push_text(c.encode_utf8(&mut [0; 4]), true);
        }
    }

    fn variable(&mut self, word: &mut Word) {
        let scope = if self.eat("env:") || self.eat("Env:") { "env:" } else { "" };
        let (name, rest) = self.rest.split_at(name_length(self.rest));
        self.rest = rest;
        self.plain &= !name.is_empty() || !rest.starts_with(['(', '{']);
        if matches!(name, "" | "true" | "false") {
            return word.push_text(if name.is_empty() { "$" } else { name }, true);
        }
        let source = format!("${scope}{name}");
        let name = if name == "USERPROFILE" { "HOME" } else { name }.to_owned();
        let kind = Box::new(Expansion::Parameter { name, index: None, operation: Operation::None });
        word.parts.push(Part::Expansion { kind, source, quoted: true });
    }
}
