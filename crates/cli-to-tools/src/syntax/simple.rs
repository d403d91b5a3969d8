//! Reads one simple command: its words, its redirections and the bodies of its heredocs.

use std::rc::Rc;

use super::scan::{Heredoc, Scanned, Scanner};
use super::words::Context;
use super::{Part, Redirect, Simple, Target, Word};

impl<'a> Scanner<'a> {
    pub fn simple(&mut self) -> Scanned<Simple> {
        let (start, mut end) = (self.at, self.at);
        let mut simple = Simple::default();
        if self.eat_keyword("[[") {
            self.extended_test(&mut simple)?;
            end = self.at;
        }
        loop {
            self.blanks();
            if !self.redirect(&mut simple)? {
                if self.at_command_end() || self.zsh && self.ahead() == "}" {
                    break;
                }
                let word = self.word()?;
                let assigns = word.assigns && simple.words.is_empty();
                if assigns { &mut simple.assignments } else { &mut simple.words }.push(word);
            }
            end = self.at;
        }
        simple.source = self.text[start..end].to_owned();
        Ok(simple)
    }

    fn extended_test(&mut self, simple: &mut Simple) -> Scanned<()> {
        simple.words.push(Word::bare("[["));
        loop {
            self.blank_lines()?;
            if self.eat_keyword("]]") {
                simple.words.push(Word::bare("]]"));
                return Ok(());
            }
            let before = simple.words.last().and_then(Word::as_bare);
            if matches!(before, Some("=" | "==" | "!=")) && self.zsh {
                simple.words.push(self.pattern(true)?);
                continue;
            }
            let regex = before == Some("=~");
            let mut operators = ["&&", "||", "(", ")", "<", ">"].into_iter();
            let word = match operators.find(|operator| !regex && self.eat(operator)) {
                Some(operator) => Word::bare(operator),
                None if regex => self.parts(Context::Regex)?,
                None => self.pattern(false)?,
            };
            simple.words.push(word);
        }
    }

    pub fn at_command_end(&self) -> bool {
        matches!(self.peek(), None | Some(b'\n' | b';' | b'&' | b'|' | b')'))
    }

    /// Takes the operator of a redirection, and returns the descriptor before it and the operator.
    pub fn redirect_operator(&mut self) -> Option<(&'a str, &'static str)> {
        const OPERATORS: [&str; 12] =
            ["&>>", "&>", "<<<", "<<-", "<<", "<>", "<&", "<", ">>", ">|", ">&", ">"];
        let rest = self.rest();
        let (descriptor, after) = rest.split_at(match self.peek()? {
            b'<' | b'>' | b'&' => 0,
            b'0'..=b'9' => rest.bytes().take_while(u8::is_ascii_digit).count(),
            b'{' if rest[1 + super::name_length(&rest[1..])..].starts_with('}') => {
                super::name_length(&rest[1..]) + 2
            }
            _ => return None,
        });
        let operator = OPERATORS.into_iter().find(|operator| after.starts_with(operator))?;
        // `<(` starts a word, and `&>` takes no descriptor.
        if after[1..].starts_with('(') || !descriptor.is_empty() && operator.starts_with('&') {
            return None;
        }
        self.at += descriptor.len() + operator.len();
        Some((descriptor, operator))
    }

    /// Adds the redirection ahead, if there is one.
    pub fn redirect(&mut self, simple: &mut Simple) -> Scanned<bool> {
        let Some((descriptor, operator)) = self.redirect_operator() else { return Ok(false) };
        if matches!(operator, ">" | ">>" | "&>" | "&>>" | ">&") {
            self.eat_clobber();
        }
        self.blanks();
        let start = self.at;
        let word = self.word()?;
        let target = match operator {
            "<" => Target::Read(word),
            ">" | ">|" | "&>" => Target::Overwrite(word),
            ">>" | "&>>" | "<>" => Target::Append(word),
            ">&" => Target::Duplicate(word),
            "<&" => Target::Read(Word::bare("/dev/stdin")),
            "<<<" => Target::HereString(word),
            _ => {
                let body = Rc::default();
                self.heredocs.push(Heredoc {
                    end: word.parts.iter().map(Part::written).collect(),
                    strip_tabs: operator == "<<-",
                    expands: !self.text[start..self.at].contains(['\'', '"', '\\']),
                    body: Rc::clone(&body),
                });
                Target::Heredoc(body)
            }
        };
        let descriptor = (!descriptor.is_empty()).then(|| descriptor.parse().unwrap_or(u32::MAX));
        simple.redirects.push(Redirect { descriptor, target });
        Ok(true)
    }

    /// Reads the bodies of the heredocs that the line just ended has announced.
    pub fn heredoc_bodies(&mut self) -> Scanned<()> {
        for heredoc in std::mem::take(&mut self.heredocs) {
            let mut text = String::new();
            for whole in self.rest().split_inclusive('\n') {
                let line = if heredoc.strip_tabs { whole.trim_start_matches('\t') } else { whole };
                match line.strip_prefix(&heredoc.end) {
                    Some("" | "\n" | "\r\n") => {
                        self.at += whole.len();
                        break;
                    }
                    // Inside `$(...)`, bash lets the bracket follow the end word at once.
                    Some(after) if self.depth > 0 && after.starts_with(')') => {
                        self.at += whole.len() - after.len();
                        break;
                    }
                    _ => {
                        self.at += whole.len();
                        text.push_str(line);
                    }
                }
            }
            let body = if heredoc.expands {
                let mut inner = Scanner::new(&text, self.depth);
                inner.descend()?;
                inner
                    .parts(Context::Heredoc)
                    .unwrap_or_else(|reason| Word::unreadable(&text, reason))
            } else {
                Word { parts: vec![Part::Quoted(text)], assigns: false }
            };
            heredoc.body.get_or_init(|| body);
        }
        Ok(())
    }
}
