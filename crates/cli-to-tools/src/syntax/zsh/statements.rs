//! Short loops, anonymous functions and `always`, each handed to the grammar in bash's words.

use crate::syntax::grammar::Skeleton;
use crate::syntax::scan::{SYNTAX, Scanned, Scanner};
use crate::syntax::{Expansion, Part, Word, name_length};

/// Among the open constructs: a loop without `do`, which ends with its one statement.
const SHORT_LOOP: &str = "short loop";
/// Among the open constructs: a function without a name, which is called once its body is read.
const ANONYMOUS: &str = "(anonymous)";
const ROUND: &str = "__round";

type Open = Vec<&'static str>;

impl Scanner<'_> {
    /// Reads the start or the end of a construct that only zsh has, if one is ahead.
    pub fn zsh_construct(&mut self, out: &mut Skeleton, open: &mut Open) -> Scanned<bool> {
        match open.last().copied() {
            Some(SHORT_LOOP) if self.at_statement_end() => self.end_loop(out, open, SHORT_LOOP)?,
            Some(ANONYMOUS) => self.call_anonymous(out, open)?,
            _ if self.peek() == Some(b'r') && self.at_repeat() => self.repeat(out, open)?,
            _ if !self.zsh => return Ok(false),
            Some("end") if self.eat_keyword("end") => self.end_loop(out, open, "end")?,
            Some("}") if self.eat_keyword("}") => self.end_group(out, open)?,
            _ if self.eat_keyword("foreach") => self.short_for(out, open, true)?,
            _ if self.eat_keyword("for") => self.short_for(out, open, false)?,
            _ if self.eat_all(&["(", ")", "{"]) || self.eat_all(&["function", "{"]) => {
                self.start_anonymous(out, open)?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Takes what follows the `&` of `&!` and `&|`, which also disown the job.
    pub fn eat_disown(&mut self) {
        let Some(after) = self.rest().strip_prefix(['!', '|']) else { return };
        // To bash, `a &! b` negates `b`.
        let next = after.trim_start_matches([' ', '\t']).chars().next();
        if self.peek() == Some(b'|') || next.is_none_or(|c| "\r\n;)}#".contains(c)) {
            self.at += 1;
            self.blanks();
            self.eat(";");
        }
    }

    /// Takes the `!` of `>! file`, which writes in spite of `noclobber`.
    pub fn eat_clobber(&mut self) {
        let Some(after) = self.rest().strip_prefix(['!', '|']) else { return };
        let next = after.trim_start_matches([' ', '\t']).chars().next();
        self.at += usize::from(next.is_some_and(|c| !"\r\n;&|()<>".contains(c)));
    }

    /// Takes the pieces, with any blanks between them, or else nothing.
    fn eat_all(&mut self, pieces: &[&str]) -> bool {
        let start = self.at;
        let found = pieces.iter().all(|piece| {
            self.blanks();
            self.eat(piece)
        });
        self.at = if found { self.at } else { start };
        found
    }

    fn at_statement_end(&self) -> bool {
        let goes_on = ["&&", "&>", "|"].iter().any(|link| self.rest().starts_with(link));
        self.at_command_end() && !goes_on || self.ahead() == "}"
    }

    /// In bash, `repeat` may be a function or a program.
    fn at_repeat(&self) -> bool {
        let count = self.rest().strip_prefix("repeat ").filter(|_| !self.defines_repeat);
        count.is_some_and(|count| count.starts_with(|c: char| c.is_ascii_digit() || c == '$'))
    }

    fn repeat(&mut self, out: &mut Skeleton, open: &mut Open) -> Scanned<()> {
        self.eat_keyword("repeat");
        self.blanks();
        let count = self.word()?;
        let rounds = match count.as_bare().map(str::parse::<u32>) {
            Some(Ok(0)) => Word::default(),
            Some(Ok(count)) => Word::bare(&format!("{{1..{count}}}")),
            Some(Err(_)) => return Err(SYNTAX),
            None => Word::any_number_of(count),
        };
        loop_header(out, Word::bare(ROUND), vec![rounds]);
        self.loop_body(out, open)
    }

    /// `for name (words)`, or any of bash's headers; the body need not start with `do`.
    fn short_for(&mut self, out: &mut Skeleton, open: &mut Open, to_end: bool) -> Scanned<()> {
        self.blanks();
        let (start, name) = (self.at, &self.rest()[..name_length(self.rest())]);
        // Further names take items in turn. Here one takes them all, and the others stay unknown.
        while !matches!(self.ahead(), "in" | "do") && name_length(self.rest()) > 0 {
            self.at += name_length(self.rest());
            self.blanks();
        }
        if !name.is_empty() && self.eat("(") {
            let mut words = Vec::new();
            self.blank_lines()?;
            while !self.eat(")") {
                words.push(self.word()?);
                self.blank_lines()?;
            }
            loop_header(out, Word::bare(name), words);
        } else {
            // bash's header follows the last name.
            let last = self.text[start..self.at].trim_end().rfind([' ', '\t']);
            self.at = last.map_or(start, |blank| start + blank);
            self.for_header(out)?;
        }
        if !to_end {
            return self.loop_body(out, open);
        }
        self.eat_all(&[";"]);
        out.keyword("do");
        self.open(open, "end")
    }

    fn loop_body(&mut self, out: &mut Skeleton, open: &mut Open) -> Scanned<()> {
        self.eat_all(&[";"]);
        self.blank_lines()?;
        out.keyword("do");
        let closer = if self.eat_keyword("do") { "done" } else { SHORT_LOOP };
        self.open(open, closer)
    }

    fn end_loop(&mut self, out: &mut Skeleton, open: &mut Open, closer: &str) -> Scanned<()> {
        open.pop_if(|last| *last == closer);
        open.push("done");
        out.operator("\n");
        self.close(out, open, "done")
    }

    /// zsh needs no `;` before the brace. The block after `always` is read as more of the group.
    fn end_group(&mut self, out: &mut Skeleton, open: &mut Open) -> Scanned<()> {
        out.operator("\n");
        if self.eat_all(&["always", "{"]) { Ok(()) } else { self.close(out, open, "}") }
    }

    fn start_anonymous(&mut self, out: &mut Skeleton, open: &mut Open) -> Scanned<()> {
        out.keyword("{");
        out.word(Word::bare(ANONYMOUS));
        out.operator("(");
        out.operator(")");
        out.keyword("{");
        self.open(open, ANONYMOUS)?;
        self.open(open, "}")
    }

    fn call_anonymous(&mut self, out: &mut Skeleton, open: &mut Open) -> Scanned<()> {
        let mut call = self.simple()?;
        call.words
            .splice(..0, [Word::bare(ANONYMOUS)].into_iter().chain(call.assignments.drain(..)));
        out.operator(";");
        out.simple(call);
        out.operator(";");
        open.pop();
        open.push("}");
        self.close(out, open, "}")
    }
}

fn loop_header(out: &mut Skeleton, name: Word, items: Vec<Word>) {
    out.keyword("for");
    out.word(name);
    out.keyword("in");
    // So that an empty list differs from none.
    out.word(Word::default());
    items.into_iter().for_each(|item| out.word(item));
    out.operator(";");
}

impl Word {
    /// An unknown word, which to a loop is any number of items.
    fn any_number_of(count: Word) -> Self {
        let kind = Box::new(Expansion::Arithmetic(count));
        let part = Part::Expansion { kind, source: ROUND.into(), quoted: true };
        Self { parts: vec![part], assigns: false }
    }
}
