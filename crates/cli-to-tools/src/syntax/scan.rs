//! A place in a script, and the small steps by which the other readers move it on.

use std::cell::OnceCell;
use std::rc::Rc;

use super::Word;

pub type Scanned<T> = Result<T, &'static str>;

pub const SYNTAX: &str = "it has a syntax error";
pub const TOO_DEEP: &str = "it is nested too deeply";
const MAX_DEPTH: usize = 40;

#[derive(Clone)]
pub struct Scanner<'a> {
    pub text: &'a str,
    pub at: usize,
    pub depth: usize,
    /// Those whose bodies start after the next newline.
    pub heredocs: Vec<Heredoc>,
    /// The text has turned out not to be bash, so zsh's forms are read too.
    pub zsh: bool,
    /// It has a function named `repeat`, which is otherwise a loop of zsh.
    pub defines_repeat: bool,
}

#[derive(Clone)]
pub struct Heredoc {
    pub end: String,
    pub strip_tabs: bool,
    pub expands: bool,
    pub body: Rc<OnceCell<Word>>,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str, depth: usize) -> Self {
        Self { text, at: 0, depth, heredocs: Vec::new(), zsh: false, defines_repeat: false }
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    pub fn eat(&mut self, prefix: &str) -> bool {
        let found = self.rest().starts_with(prefix);
        self.at += if found { prefix.len() } else { 0 };
        found
    }

    pub fn descend(&mut self) -> Scanned<()> {
        self.depth += 1;
        if self.depth > MAX_DEPTH { Err(TOO_DEEP) } else { Ok(()) }
    }

    /// Skips spaces, line continuations and a comment.
    pub fn blanks(&mut self) {
        loop {
            match self.peek() {
                Some(b' ' | b'\t') => self.at += 1,
                Some(b'\r') if self.rest().starts_with("\r\n") => self.at += 1,
                Some(b'\\') if self.eat("\\\n") => {}
                Some(b'#') => self.at += self.rest().find('\n').unwrap_or(self.rest().len()),
                _ => return,
            }
        }
    }

    pub fn blank_lines(&mut self) -> Scanned<()> {
        loop {
            self.blanks();
            if !self.eat("\n") {
                return Ok(());
            }
            self.heredoc_bodies()?;
        }
    }

    /// The unquoted word ahead, which may be a keyword.
    pub fn ahead(&self) -> &'a str {
        let ends = |byte| {
            matches!(
                byte,
                b' ' | b'\t' | b'\r' | b'\n' | b';' | b'&' | b'|' | b'(' | b')' | b'<' | b'>'
            )
        };
        let rest = self.rest();
        &rest[..rest.bytes().position(ends).unwrap_or(rest.len())]
    }

    pub fn eat_keyword(&mut self, keyword: &str) -> bool {
        self.blanks();
        self.ahead() == keyword && self.eat(keyword)
    }
}
