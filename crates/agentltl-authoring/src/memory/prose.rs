//! Sentences as tokens, and the few fixed phrases by which they are read.
//!
//! This is no parser of English. It knows some ways in which a rule is commonly worded, and a
//! sentence that is worded otherwise, or that has a condition, is simply not understood.

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token {
    /// In lower case.
    Word(String),
    /// What stands between backticks.
    Code(String),
    Comma,
    /// The words in brackets.
    Aside(Vec<Token>),
}

/// No rule is worded at such length, and reading it would take the square of that.
const MAX_TOKENS: usize = 150;

pub(super) type Tokens<'a> = &'a [Token];

#[rustfmt::skip]
pub(super) const FORBIDS: [&str; 17] = [
    "never", "don't", "dont", "do not", "must not", "must never", "mustn't", "should not",
    "should never", "shouldn't", "may not", "avoid", "forbidden", "prohibited", "banned",
    "are not allowed to", "no",
];

#[rustfmt::skip]
pub(super) const OPENERS: [&str; 14] = [
    "you", "we", "agents", "the agent", "claude", "and", "so", "but", "important", "critical",
    "note", "warning", "absolutely", "strictly",
];
#[rustfmt::skip]
pub(super) const URGING: [&str; 13] = [
    "always", "must", "should", "need to", "make sure to", "make sure you", "be sure to",
    "remember to", "ensure you", "first", "then", "only", "instead",
];

/// Words that change nothing of what is asked.
#[rustfmt::skip]
pub(super) const EMPHASIS: [&str; 29] = [
    "ever", "manually", "directly", "by hand", "yourself", "here", "at all", "again", "anywhere",
    "under any circumstances", "for any reason", "in this repo", "in this repository", "locally",
    "in this project", "in this codebase", "in this monorepo", "automatically", "proactively",
    "on your own", "etc", "please", "also", "just", "simply", "try to", "attempt to", "hand",
    "unprompted",
];

/// Words after which a rule holds only sometimes.
#[rustfmt::skip]
pub(super) const CONDITIONS: [&str; 12] = [
    "if", "when", "whenever", "while", "unless", "except", "until", "without", "but", "during",
    "where", "only",
];

/// Words for a person's say, which turn a ban into a question.
#[rustfmt::skip]
const CONSENT: [&str; 12] = [
    "ask", "approv", "permission", "confirm", "consent", "instruct", "request", "told", "tell",
    "authori", "sign", "direct",
];

impl Token {
    pub fn word(&self) -> Option<&str> {
        if let Self::Word(word) = self { Some(word) } else { None }
    }

    pub fn code(&self) -> Option<&str> {
        if let Self::Code(code) = self { Some(code) } else { None }
    }
}

/// What follows the longest of these phrases with which the tokens begin.
pub(super) fn after<'a>(tokens: Tokens<'a>, phrases: &[&str]) -> Option<Tokens<'a>> {
    let after_one = |phrase: &&str| {
        phrase.split(' ').try_fold(tokens, |rest, word| match rest.split_first()? {
            (first, rest) if first.word() == Some(word) => Some(rest),
            _ => None,
        })
    };
    phrases.iter().filter_map(after_one).min_by_key(|rest| rest.len())
}

/// The tokens without any of these phrases at their start.
pub(super) fn skip<'a>(mut tokens: Tokens<'a>, phrases: &[&[&str]]) -> Tokens<'a> {
    while let Some(rest) = phrases.iter().find_map(|some| after(tokens, some)) {
        tokens = rest;
    }
    tokens
}

/// What stands before and after the first of these phrases.
pub(super) fn split<'a>(tokens: Tokens<'a>, phrases: &[&str]) -> Option<(Tokens<'a>, Tokens<'a>)> {
    (0..tokens.len()).find_map(|at| Some((&tokens[..at], after(&tokens[at..], phrases)?)))
}

pub(super) fn has(tokens: Tokens, phrases: &[&str]) -> bool {
    let in_aside = |token: &Token| matches!(token, Token::Aside(inner) if has(inner, phrases));
    split(tokens, phrases).is_some() || tokens.iter().any(in_aside)
}

/// Whether the tokens begin like "unless you are asked" or "without approval".
pub(super) fn leaves_it_to_a_person(tokens: Tokens) -> bool {
    let is_consent = |word: &str| {
        word != "directly"
            && !word.starts_with("director")
            && CONSENT.iter().any(|stem| word.starts_with(stem))
    };
    after(tokens, &["unless", "without", "until"])
        .is_some_and(|rest| rest.iter().take(7).filter_map(Token::word).any(is_consent))
}

/// Cuts a text at full stops, colons and dashes.
pub(super) fn sentences(text: &str) -> Vec<Vec<Token>> {
    let text = text.replace('’', "'").replace(['❌', '🚫', '⛔'], " never ").replace("``", "`");
    let text = text.replace(['—', '–'], " ; ");
    let mut reader = Reader::default();
    for (part, is_code) in text.split('`').zip([false, true].into_iter().cycle()) {
        match is_code {
            true => reader.push(Token::Code(part.split_whitespace().collect::<Vec<_>>().join(" "))),
            false => part.split_whitespace().for_each(|word| reader.word(word)),
        }
    }
    reader.close_aside();
    reader.end();
    reader.sentences
}

#[derive(Default)]
struct Reader {
    sentences: Vec<Vec<Token>>,
    open: Vec<Token>,
    aside: Option<Vec<Token>>,
}

impl Reader {
    fn word(&mut self, written: &str) {
        let written = written.trim_matches(['*', '_', '"']).to_lowercase();
        if written.starts_with('(') && self.aside.is_none() {
            self.aside = Some(Vec::new());
        }
        let is_inner = |c: char| c.is_alphanumeric() || c == '/';
        let body = written.trim_end_matches(|c| !is_inner(c));
        let word = body.trim_start_matches(|c| !is_inner(c) && !"-.".contains(c));
        // `force-push` is two words, `--no-verify` one.
        let parts = word.split(|c| c == '-' && !word.starts_with('-'));
        parts.filter(|part| !part.is_empty()).for_each(|part| self.push(Token::Word(part.into())));
        for mark in written[body.len()..].chars() {
            match mark {
                ',' => self.push(Token::Comma),
                ')' => self.close_aside(),
                '.' if ["e.g", "i.e"].contains(&word) => {}
                // "Never run: ..." goes on after its colon.
                ':' if after(&self.open, &FORBIDS).is_some_and(|verb| verb.len() <= 1) => {}
                ':' if after(&self.open, &["before", "after"]).is_some() => self.push(Token::Comma),
                '.' | '!' | '?' | ';' | ':' | '|' | '→' => self.end(),
                '-' if word.is_empty() => self.end(),
                _ => {}
            }
        }
    }

    fn push(&mut self, token: Token) {
        let tokens = self.aside.as_mut().unwrap_or(&mut self.open);
        if tokens.len() < MAX_TOKENS {
            tokens.push(token);
        }
    }

    fn close_aside(&mut self) {
        self.open.extend(self.aside.take().map(Token::Aside));
    }

    fn end(&mut self) {
        if self.aside.is_none() && !self.open.is_empty() {
            self.sentences.push(std::mem::take(&mut self.open));
        }
    }
}
