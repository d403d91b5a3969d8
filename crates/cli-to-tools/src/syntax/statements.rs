//! Finds the commands, operators and keywords of a script, and hands them to the grammar.

use super::grammar::Skeleton;
use super::scan::{SYNTAX, Scanned, Scanner, TOO_DEEP};
use super::{Command, List, Simple, Statement, Word};

/// The grammar reads a faulty `case` arm twice, so the cost doubles with each level.
const MAX_CASE_DEPTH: usize = 6;
/// Each recovery may scan the rest of the text again.
const MAX_RECOVERIES: usize = 8;

pub const KEYWORDS: [&str; 18] = [
    "if", "then", "elif", "else", "fi", "while", "until", "for", "select", "do", "done", "case",
    "esac", "{", "}", "!", "time", "function",
];

/// Parses a script. What cannot be read becomes [`Command::Unreadable`].
pub fn parse(text: &str) -> List {
    let mut scanner = Scanner::new(text, 0);
    let mut list = Vec::new();
    let (mut recoveries, mut second_readings) = (0, 0);
    while scanner.at < text.len() {
        let (start, before) = (scanner.at, scanner.clone());
        let mut skeleton = Skeleton::default();
        let (reason, end) = match scanner.statement(&mut skeleton, false) {
            Ok(()) => match skeleton.build(&mut list) {
                Ok(()) => continue,
                Err(reason) => (reason, scanner.at),
            },
            Err(reason) => {
                recoveries += 1;
                let line_end = text[start..].find('\n').filter(|_| recoveries < MAX_RECOVERIES);
                scanner = Scanner::new(text, 0);
                scanner.at = line_end.map_or(text.len(), |end| start + end + 1);
                (reason, scanner.at)
            }
        };
        if !before.zsh && reason == SYNTAX && second_readings < MAX_RECOVERIES {
            second_readings += 1;
            let (mut zsh, mut skeleton) = (Scanner { zsh: true, ..before }, Skeleton::default());
            if zsh.statement(&mut skeleton, false).and_then(|()| skeleton.build(&mut list)).is_ok()
            {
                scanner = zsh;
                continue;
            }
        }
        let source = text[start..end].trim().to_owned();
        list.push(Statement::of(Command::Unreadable { source, reason }));
    }
    list
}

impl Scanner<'_> {
    /// The commands up to the end, or with `closed` up to and including a `)`.
    pub fn list(&mut self, closed: bool) -> Scanned<List> {
        self.descend()?;
        let outer = std::mem::take(&mut self.heredocs);
        let mut list = Vec::new();
        while !(closed && self.eat(")")) {
            if self.peek().is_none() {
                if closed { return Err(SYNTAX) } else { break }
            }
            let mut skeleton = Skeleton::default();
            self.statement(&mut skeleton, closed)?;
            skeleton.build(&mut list)?;
        }
        let unread = std::mem::replace(&mut self.heredocs, outer);
        self.heredocs.extend(unread);
        self.depth -= 1;
        Ok(list)
    }

    /// Scans up to the first separator outside any compound command.
    fn statement(&mut self, out: &mut Skeleton, closed: bool) -> Scanned<()> {
        // The keyword that closes each open construct.
        let mut open: Vec<&'static str> = Vec::new();
        loop {
            self.blanks();
            if self.zsh_construct(out, &mut open)? {
                continue;
            }
            let Some(byte) = self.peek() else {
                return if open.is_empty() { Ok(()) } else { Err(SYNTAX) };
            };
            match byte {
                b'\n' => {
                    self.blank_lines()?;
                    if open.is_empty() {
                        return Ok(());
                    }
                    out.operator("\n");
                }
                b';' if self.eat(";;&") || self.eat(";&") => self.next_arm(out, &mut open, ";&")?,
                b';' if self.eat(";;") => self.next_arm(out, &mut open, ";;")?,
                b'&' if self.eat("&&") => self.connector(out, "&&")?,
                b'|' if self.eat("||") => self.connector(out, "||")?,
                b'|' if self.eat("|&") || self.eat("|") => self.connector(out, "|")?,
                b';' | b'&' if !self.rest().starts_with("&>") => {
                    self.at += 1;
                    if byte == b'&' {
                        self.eat_disown();
                    }
                    if byte == b'&' || !open.is_empty() {
                        out.operator(if byte == b'&' { "&" } else { ";" });
                    }
                    if open.is_empty() {
                        return Ok(());
                    }
                }
                b')' if open.is_empty() && closed => return Ok(()),
                b')' => {
                    self.at += 1;
                    self.close(out, &mut open, ")")?;
                }
                b'(' => match self.arithmetic_command()? {
                    Some(simple) => out.simple(simple),
                    None => {
                        self.at += 1;
                        self.open(&mut open, ")")?;
                        // Without the newline the grammar takes `( (a) )` for arithmetic.
                        out.operator("(");
                        out.operator("\n");
                    }
                },
                _ => self.command(out, &mut open)?,
            }
        }
    }

    fn connector(&mut self, out: &mut Skeleton, operator: &'static str) -> Scanned<()> {
        out.operator(operator);
        self.blank_lines()?;
        // The grammar would accept an empty pipeline.
        if self.peek().is_none() { Err(SYNTAX) } else { Ok(()) }
    }

    pub fn open(&mut self, open: &mut Vec<&'static str>, closer: &'static str) -> Scanned<()> {
        open.push(closer);
        if open.iter().filter(|closer| **closer == "esac").count() > MAX_CASE_DEPTH {
            return Err(TOO_DEEP);
        }
        self.descend()
    }

    pub fn close(
        &mut self,
        out: &mut Skeleton,
        open: &mut Vec<&str>,
        closer: &'static str,
    ) -> Scanned<()> {
        if open.pop() != Some(closer) {
            return Err(SYNTAX);
        }
        self.depth -= 1;
        if closer == ")" {
            // Without the newline the grammar takes `esac )` for a pattern.
            out.operator("\n");
            out.operator(closer);
        } else {
            out.keyword(closer);
        }
        self.blanks();
        let start = self.at;
        let mut simple = Simple::default();
        while self.redirect(&mut simple)? {
            self.blanks();
        }
        if !simple.redirects.is_empty() {
            simple.source = self.text[start..self.at].trim_end().to_owned();
            out.operator(">");
            out.simple(simple);
        }
        Ok(())
    }

    fn command(&mut self, out: &mut Skeleton, open: &mut Vec<&'static str>) -> Scanned<()> {
        let ahead = self.ahead();
        let Some(keyword) = KEYWORDS.into_iter().find(|keyword| *keyword == ahead) else {
            if !self.function_header(out, false)? {
                out.simple(self.simple()?);
            }
            return Ok(());
        };
        self.at += keyword.len();
        match keyword {
            "time" => {
                self.eat_keyword("-p");
                if !out.in_pipeline() {
                    out.keyword("time");
                }
            }
            "function" => _ = self.function_header(out, true)?,
            "fi" | "done" | "}" => self.close(out, open, keyword)?,
            "esac" => {
                out.operator(";;");
                self.close(out, open, keyword)?;
            }
            "for" | "select" => {
                self.open(open, "done")?;
                self.for_header(out)?;
            }
            "case" => {
                self.open(open, "esac")?;
                self.blanks();
                out.keyword("case");
                out.word(self.word()?);
                self.blank_lines()?;
                if !self.eat_keyword("in") {
                    return Err(SYNTAX);
                }
                out.keyword("in");
                self.patterns(out, open)?;
            }
            _ => {
                out.keyword(keyword);
                match keyword {
                    "if" => self.open(open, "fi")?,
                    "while" | "until" => self.open(open, "done")?,
                    "{" => self.open(open, "}")?,
                    _ => {}
                }
            }
        }
        Ok(())
    }

    fn function_header(&mut self, out: &mut Skeleton, announced: bool) -> Scanned<bool> {
        self.blanks();
        let (start, name) = (self.at, self.ahead());
        self.at += name.len();
        self.blanks();
        let brackets = self.eat("(") && {
            self.blanks();
            self.eat(")")
        };
        if name.is_empty() || name.contains(['=', '$', '"', '\'', '`']) || !(brackets || announced)
        {
            self.at = start;
            return if announced { Err(SYNTAX) } else { Ok(false) };
        }
        if !brackets {
            self.at = start + name.len();
        }
        self.defines_repeat |= name == "repeat";
        out.word(Word::bare(name));
        out.operator("(");
        out.operator(")");
        self.blank_lines()?;
        Ok(true)
    }

    pub fn for_header(&mut self, out: &mut Skeleton) -> Scanned<()> {
        self.blanks();
        if let Some(condition) = self.arithmetic_command()? {
            out.keyword("while");
            out.simple(condition);
        } else {
            out.keyword("for");
            out.word(self.word()?);
            self.blank_lines()?;
            if self.eat_keyword("in") {
                out.keyword("in");
                // So that an empty list differs from none.
                out.word(Word::default());
                self.blanks();
                while !matches!(self.peek(), None | Some(b';' | b'\n')) {
                    out.word(self.word()?);
                    self.blanks();
                }
            }
        }
        self.blanks();
        self.eat(";");
        out.operator(";");
        self.blank_lines()
    }

    fn next_arm(
        &mut self,
        out: &mut Skeleton,
        open: &mut Vec<&str>,
        end: &'static str,
    ) -> Scanned<()> {
        if open.last() != Some(&"esac") {
            return Err(SYNTAX);
        }
        out.operator(end);
        self.patterns(out, open)
    }

    fn patterns(&mut self, out: &mut Skeleton, open: &mut Vec<&str>) -> Scanned<()> {
        self.blank_lines()?;
        if self.eat_keyword("esac") {
            return self.close(out, open, "esac");
        }
        self.eat("(");
        loop {
            self.blanks();
            out.word(self.pattern(false)?);
            self.blanks();
            if self.eat(")") {
                out.operator(")");
                return Ok(());
            } else if !self.eat("|") {
                return Err(SYNTAX);
            }
            out.operator("|");
        }
    }

    fn arithmetic_command(&mut self) -> Scanned<Option<Simple>> {
        let start = self.at;
        Ok(self.arithmetic(start, true)?.map(|part| Simple {
            words: vec![Word::bare("let"), Word { parts: vec![part], assigns: false }],
            source: self.text[start..self.at].to_owned(),
            ..Simple::default()
        }))
    }
}
