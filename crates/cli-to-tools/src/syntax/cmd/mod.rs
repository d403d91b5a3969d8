//! The lines and batch files of `cmd`, as the same tree that bash gives.
//!
//! Conditions are not decided and `goto` is not followed, so every line of a file is read.

mod words;

use super::{Command, Compound, Expansion, List, Part, Redirect, Simple, Statement, Target, Word};

const MAX_DEPTH: usize = 40;

/// Commands after which a switch needs no blank: `rd/s/q`, `cd..`.
const BUILTINS: [&str; 12] =
    ["cd", "chdir", "copy", "del", "dir", "echo", "erase", "md", "move", "rd", "rmdir", "type"];

struct Reader<'t> {
    rest: &'t str,
    depth: usize,
    /// How many `(` are open, so that a `)` ends a word.
    open_groups: usize,
    /// The letters of the loops around the current place.
    loop_variables: Vec<char>,
    /// A jump may pass any `exit`.
    has_labels: bool,
}

pub fn parse(text: &str) -> List {
    let has_labels = text.lines().any(|line| line.starts_with(':') && !line.starts_with("::"));
    let rest = text.trim_start_matches('\u{feff}');
    Reader { rest, depth: 0, open_groups: 0, loop_variables: Vec::new(), has_labels }.lines()
}

impl Reader<'_> {
    fn eat(&mut self, prefix: &str) -> bool {
        self.rest = self.rest.trim_start_matches([' ', '\t', '\r']);
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    fn keyword(&mut self, keyword: &str) -> bool {
        self.eat("");
        let Some((start, rest)) = self.rest.split_at_checked(keyword.len()) else { return false };
        let is_whole = rest.chars().next().is_none_or(|c| c.is_whitespace() || c == '(');
        (start.eq_ignore_ascii_case(keyword) && is_whole).then(|| self.rest = rest).is_some()
    }

    fn skip_line(&mut self) {
        self.rest = &self.rest[self.rest.find('\n').unwrap_or(self.rest.len())..];
    }

    /// The lines up to the end of the text or of the group.
    fn lines(&mut self) -> List {
        let mut list = Vec::new();
        while !(self.open_groups > 0 && self.eat(")") || self.rest.is_empty()) {
            if !self.eat("\n") {
                list.extend(self.line());
            }
        }
        list
    }

    fn line(&mut self) -> List {
        let mut list = vec![self.statement()];
        while self.eat("&") {
            list.push(self.statement());
        }
        list
    }

    fn statement(&mut self) -> Statement {
        let mut statement = Statement::of(self.command());
        while let Some(operator) = ["&&", "||", "|"].into_iter().find(|own| self.eat(own)) {
            statement.link(operator, self.command());
        }
        statement
    }

    fn command(&mut self) -> Command {
        while self.eat("@") || self.keyword("call") {}
        if self.depth >= MAX_DEPTH {
            let source = std::mem::take(&mut self.rest).into();
            return Command::Unreadable { source, reason: "it is nested too deeply" };
        }
        self.depth += 1;
        let command = if self.eat(":") || self.keyword("rem") {
            self.skip_line();
            Command::constant(true)
        } else if self.eat("(") {
            self.bracketed()
        } else if self.keyword("if") {
            self.branches()
        } else if self.keyword("for") {
            self.for_loop()
        } else {
            self.simple()
        };
        self.depth -= 1;
        command
    }

    fn bracketed(&mut self) -> Command {
        self.open_groups += 1;
        let list = self.lines();
        self.open_groups -= 1;
        let after = self.words_and_redirects(true);
        Command::Compound(
            Compound::Group(list).into(),
            Some(after).filter(|after| !after.redirects.is_empty()),
        )
    }

    fn branches(&mut self) -> Command {
        self.keyword("/i");
        self.keyword("not");
        let is_unary = ["exist", "defined", "errorlevel"].iter().any(|own| self.keyword(own));
        self.eat("");
        let start = self.rest;
        self.word();
        let first = &start[..start.len() - self.rest.len()];
        if !is_unary && !first.contains("==") && !self.eat("==") {
            let _operator = self.word();
        }
        if !is_unary && (!first.contains("==") || first.ends_with("==")) {
            let _right = self.word();
        }
        let branches = vec![(vec![Statement::of(Command::undecided(Vec::new()))], self.line())];
        let otherwise = if self.keyword("else") { self.line() } else { Vec::new() };
        Command::Compound(Compound::If { branches, otherwise }.into(), None)
    }

    /// `for [/d] [/r [folder]] [/f [options]] %x in (set) do command`
    fn for_loop(&mut self) -> Command {
        let (start, mut options) = (self.rest, Vec::new());
        while !self.at_loop_variable()
            && !self.at_command_end()
            && !self.rest.starts_with(['<', '>'])
        {
            options.push(self.word());
        }
        self.rest = self.rest.trim_start_matches('%');
        let letter = self.rest.chars().next().unwrap_or_default();
        self.rest = self.rest.get(letter.len_utf8()..).unwrap_or_default();
        if !(self.keyword("in") && self.eat("(")) {
            return self.unreadable(start);
        }
        let has = |switch: &str| {
            options.iter().any(|own| {
                own.parts.first().is_some_and(|it| it.written().eq_ignore_ascii_case(switch))
            })
        };
        let (from_text, at_any_depth) = (has("/f"), has("/r"));
        let folder = options.pop().filter(|last| {
            at_any_depth
                && last
                    .parts
                    .first()
                    .is_some_and(|it| it.written().len() != 2 || !it.written().starts_with('/'))
        });
        let words =
            Some(if from_text { self.command_output() } else { self.set(folder, at_any_depth) });
        if !(self.eat(")") && self.keyword("do")) {
            return self.unreadable(start);
        }
        self.loop_variables.push(letter);
        let body = self.line();
        self.loop_variables.pop();
        Command::Compound(
            Compound::For { name: words::loop_variable(letter), words, body }.into(),
            None,
        )
    }

    fn at_loop_variable(&mut self) -> bool {
        self.eat("");
        let name = self.rest.trim_start_matches('%');
        name.len() < self.rest.len() && name.chars().nth(1).is_some_and(char::is_whitespace)
    }

    /// The files of a `for`, as patterns.
    fn set(&mut self, folder: Option<Word>, at_any_depth: bool) -> Vec<Word> {
        self.open_groups += 1;
        let mut words = self.words_and_redirects(false).words;
        self.open_groups -= 1;
        let folder: String =
            folder.iter().flat_map(|own| &own.parts).map(Part::written).chain([""]).collect();
        for word in &mut words {
            for part in &mut word.parts {
                if let Part::Quoted(text) = part {
                    *part = Part::Bare(std::mem::take(text));
                }
            }
            if at_any_depth {
                word.parts.insert(
                    0,
                    Part::Bare(format!("{}/**/", if folder.is_empty() { "." } else { &folder })),
                );
            }
        }
        words
    }

    /// The set of a `for /f`: the lines of a command in quotes, or of some text.
    fn command_output(&mut self) -> Vec<Word> {
        let quote = ['\'', '`'].into_iter().find(|quote| self.eat(quote.encode_utf8(&mut [0; 4])));
        let end = quote.map_or(")".into(), |quote| format!("{quote})"));
        let (code, rest) = self.rest.split_at(self.rest.find(&end).unwrap_or(self.rest.len()));
        self.rest = rest.strip_prefix(quote.unwrap_or_default()).unwrap_or(rest);
        let rest = &*code.replace('^', "");
        let mut inner =
            Reader { rest, open_groups: 0, loop_variables: self.loop_variables.clone(), ..*self };
        let list = if quote.is_some() { inner.lines() } else { Vec::new() };
        let lines = Word::expansion(Expansion::Output { list, separate: true }, code);
        vec![if quote.is_some() {
            lines
        } else {
            Word::expansion(Expansion::Computed { parts: Vec::new(), shows: false }, code)
        }]
    }

    fn unreadable(&mut self, start: &str) -> Command {
        self.skip_line();
        let source = format!("for{}", &start[..start.len() - self.rest.len()]);
        Command::Unreadable { source, reason: "it has a syntax error" }
    }

    fn simple(&mut self) -> Command {
        let start = self.rest;
        let mut simple = Simple::default();
        if self.keyword("set") {
            simple.words = self.setting();
        } else if let Some(name) = self.builtin() {
            simple.words.push(Word::quoted(name));
        }
        let rest = self.words_and_redirects(false);
        simple.words.extend(rest.words);
        simple.redirects = rest.redirects;
        simple.source = start[..start.len() - self.rest.len()].trim().into();
        let name = simple
            .words
            .first()
            .and_then(|word| word.parts.first())
            .map(|it| it.written().to_lowercase());
        match name.as_deref() {
            Some("goto" | "setlocal" | "endlocal" | "pause" | "title") => Command::constant(true),
            Some("exit") if self.has_labels => Command::constant(true),
            Some("exit") => {
                simple.words.retain(|word| {
                    !word.parts.iter().any(|it| it.written().eq_ignore_ascii_case("/b"))
                });
                Command::Simple(simple)
            }
            _ => Command::Simple(simple),
        }
    }

    fn builtin(&mut self) -> Option<&'static str> {
        let name = BUILTINS.into_iter().find(|name| {
            let parted = self.rest.split_at_checked(name.len());
            parted.is_some_and(|(start, rest)| {
                start.eq_ignore_ascii_case(name)
                    && (rest.starts_with(['/', '\\'])
                        || rest.starts_with("..")
                        || *name == "echo" && rest.starts_with('.'))
            })
        })?;
        self.rest = &self.rest[name.len()..];
        Some(name)
    }

    /// The rest of a command; after a group, `only_redirects`.
    fn words_and_redirects(&mut self, only_redirects: bool) -> Simple {
        let mut simple = Simple::default();
        while !self.at_command_end() {
            let descriptor =
                self.rest.strip_prefix(['1', '2']).filter(|rest| rest.starts_with('>')).map(
                    |rest| {
                        let is_error = self.rest.starts_with('2');
                        self.rest = rest;
                        if is_error { 2 } else { 1 }
                    },
                );
            let target = match [">&1", ">&2", ">>", ">", "<"].into_iter().find(|own| self.eat(own))
            {
                Some(">>") => Target::Append(self.file()),
                Some(">") => Target::Overwrite(self.file()),
                Some("<") => Target::Read(self.file()),
                Some(_) => continue,
                None if only_redirects => break,
                None => {
                    simple.words.push(self.word());
                    continue;
                }
            };
            simple.redirects.push(Redirect { descriptor, target });
        }
        simple
    }

    fn at_command_end(&mut self) -> bool {
        self.eat("");
        self.rest
            .chars()
            .next()
            .is_none_or(|c| matches!(c, '\n' | '&' | '|') || c == ')' && self.open_groups > 0)
    }
}
