//! Globs as in Python's `fnmatch`, which also describe values that are only partly known.
//!
//! A glob is matched straight from its text: a hook meets each one once, so compiling would cost
//! more than it saves, and no glob crate can compare two globs with each other.

use serde::{Deserialize, Serialize};

/// A pattern in which `*` is any text (`/` included), `?` any character and `[a-z]` or `[!a-z]`
/// one of a set. Braces and backslashes are plain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Glob<Text = String>(Text);

#[derive(Clone, Copy, PartialEq)]
enum Token<'a> {
    Star,
    Any,
    Char(char),
    Set(&'a str),
}

impl Glob {
    /// The glob with this text. Every text is a valid glob.
    pub fn new(pattern: impl Into<String>) -> Self {
        Self(pattern.into())
    }

    /// The glob that fits only `text`.
    pub fn literal(text: &str) -> Self {
        let mut pattern = String::with_capacity(text.len());
        for c in text.chars() {
            match c {
                '*' | '?' | '[' => pattern.extend(['[', c, ']']),
                _ => pattern.push(c),
            }
        }
        Self(pattern)
    }

    /// A glob for what `pattern` fits, in any case. With a set in it, it fits anything.
    pub(crate) fn any_case(pattern: &str) -> Self {
        if pattern.contains('[') {
            return Self::new("*");
        }
        let either = |c: char| match c.is_ascii_alphabetic() {
            true => format!("[{}{}]", c.to_ascii_lowercase(), c.to_ascii_uppercase()),
            false => c.to_string(),
        };
        Self(pattern.chars().map(either).collect())
    }
}

impl<'a> Glob<&'a str> {
    /// The glob with this text, without a copy of it.
    pub fn borrowed(pattern: &'a str) -> Self {
        Self(pattern)
    }
}

impl<Text: AsRef<str>> Glob<Text> {
    /// The text of the glob.
    pub fn as_str(&self) -> &str {
        self.0.as_ref()
    }

    /// Whether `text` fits.
    pub fn matches(&self, text: &str) -> bool {
        let (mut pattern, mut text) = (self.as_str(), text);
        // Most globs that do not fit differ in their last character.
        if pattern
            .as_bytes()
            .last()
            .is_some_and(|last| !b"*?]".contains(last) && text.as_bytes().last() != Some(last))
        {
            return false;
        }
        let mut last_star: Option<(&str, &str)> = None;
        loop {
            let mut chars = text.chars();
            match (split_token(pattern), chars.next()) {
                (None, None) | (Some((Token::Star, "")), _) => return true,
                (Some((Token::Star, rest)), _) => {
                    let Some(next) = next_start(rest, text) else { return false };
                    (pattern, text) = (rest, next);
                    last_star = Some((rest, text));
                }
                (Some((token, rest)), Some(c)) if token.accepts(c) => {
                    (pattern, text) = (rest, chars.as_str());
                }
                _ => {
                    let Some((after_star, tried)) = last_star else { return false };
                    let mut chars = tried.chars();
                    let next = chars.next().and_then(|_| next_start(after_star, chars.as_str()));
                    let Some(next) = next else { return false };
                    (pattern, text) = (after_star, next);
                    if let Some((Token::Char(wanted), _)) = split_token(pattern) {
                        let Some(at) = text.find(wanted) else { return false };
                        text = &text[at..];
                    }
                    last_star = Some((pattern, text));
                }
            }
        }
    }

    /// Whether `text` fits as it is, or once both are in lower case and `ignores_case` agrees.
    pub fn matches_or_folds(&self, text: &str, ignores_case: impl FnOnce() -> bool) -> bool {
        let has_capital = |text: &str| text.chars().any(char::is_uppercase);
        self.matches(text)
            || (has_capital(self.as_str()) || has_capital(text))
                && Glob::new(self.as_str().to_lowercase()).matches(&text.to_lowercase())
                && ignores_case()
    }

    /// Whether some text fits both globs.
    pub fn overlaps(&self, other: &Glob<impl AsRef<str>>) -> bool {
        self.aligns(other, true, |a, b| match (a, b) {
            (Token::Char(c), token) | (token, Token::Char(c)) => token.accepts(c),
            _ => true,
        })
    }

    /// Whether every text that fits `other` fits this glob too.
    pub fn covers(&self, other: &Glob<impl AsRef<str>>) -> bool {
        self.aligns(other, false, |mine, theirs| match theirs {
            Token::Char(c) => mine.accepts(c),
            _ => mine == Token::Any || mine == theirs,
        })
    }

    /// The characters that every fitting text has, in order: `.env` for `.env*`.
    pub fn known_part(&self) -> String {
        let known = |token| match token {
            Token::Char(c) => Some(c),
            _ => None,
        };
        self.tokens().filter_map(known).collect()
    }

    fn tokens(&self) -> impl Iterator<Item = Token<'_>> {
        std::iter::successors(split_token(self.as_str()), |(_, rest)| split_token(rest))
            .map(|(token, _)| token)
    }

    /// Walks both globs in step; `reached[j]` says that this prefix can meet `j` of their tokens.
    fn aligns(
        &self,
        other: &Glob<impl AsRef<str>>,
        both_stars: bool,
        meet: impl Fn(Token, Token) -> bool,
    ) -> bool {
        let theirs: Vec<Token> = other.tokens().collect();
        let mut reached = vec![false; theirs.len() + 1];
        let mut next = reached.clone();
        reached[0] = true;
        let mut tokens = self.tokens();
        loop {
            let mine = tokens.next();
            next.fill(false);
            for j in 0..reached.len() {
                if !reached[j] {
                    continue;
                }
                let their = theirs.get(j).copied();
                let absorbs = mine == Some(Token::Star) || both_stars && their == Some(Token::Star);
                next[j] |= absorbs;
                match (mine, their) {
                    (_, Some(_)) if absorbs => reached[j + 1] = true,
                    (Some(a), Some(b)) if b != Token::Star => next[j + 1] |= meet(a, b),
                    _ => {}
                }
            }
            if mine.is_none() {
                return reached[theirs.len()];
            }
            std::mem::swap(&mut reached, &mut next);
        }
    }
}

impl Token<'_> {
    fn accepts(self, c: char) -> bool {
        match self {
            Self::Star | Self::Any => true,
            Self::Char(own) => own == c,
            Self::Set(set) => match set.strip_prefix('!') {
                Some(members) => !set_holds(members, c),
                None => set_holds(set, c),
            },
        }
    }
}

fn set_holds(members: &str, c: char) -> bool {
    let mut chars = members.chars();
    while let Some(low) = chars.next() {
        let mut ahead = chars.clone();
        let high = match (ahead.next(), ahead.next()) {
            (Some('-'), Some(high)) => {
                chars = ahead;
                high
            }
            _ => low,
        };
        if (low..=high).contains(&c) {
            return true;
        }
    }
    false
}

/// The text from the first place where what follows a star could begin.
fn next_start<'t>(after_star: &str, text: &'t str) -> Option<&'t str> {
    match after_star.as_bytes().first() {
        Some(first) if first.is_ascii() && !b"*?[".contains(first) => {
            Some(&text[text.bytes().position(|byte| byte == *first)?..])
        }
        _ => Some(text),
    }
}

fn split_token(pattern: &str) -> Option<(Token<'_>, &str)> {
    let mut chars = pattern.chars();
    let first = chars.next()?;
    let rest = chars.as_str();
    Some(match first {
        '*' => (Token::Star, rest),
        '?' => (Token::Any, rest),
        '[' => split_set(rest).unwrap_or((Token::Char('['), rest)),
        c => (Token::Char(c), rest),
    })
}

fn split_set(text: &str) -> Option<(Token<'_>, &str)> {
    // The first member may be `]` itself.
    let members = text.strip_prefix('!').unwrap_or(text);
    let first = members.chars().next()?;
    let from = text.len() - members.len() + first.len_utf8();
    let end = from + text[from..].find(']')?;
    let token = if end == first.len_utf8() { Token::Char(first) } else { Token::Set(&text[..end]) };
    Some((token, &text[end + 1..]))
}

#[cfg(test)]
mod tests {
    use super::Glob;

    #[test]
    fn matches_like_fnmatch() {
        for (pattern, text, fits) in [
            ("a/*", "a/b/c", true),
            ("*.env", "x.env.example", false),
            ("*a*b", "xaxbab", true),
            ("[!a-c]?", "dé", true),
            ("[]]", "]", true),
            ("[a", "[a", true),
            ("{a,b}", "a", false),
            (r"\*", r"\x", true),
            ("", "", true),
        ] {
            assert_eq!(Glob::new(pattern).matches(text), fits, "{pattern} on {text}");
        }
        assert!(Glob::literal("a[*]?").matches("a[*]?"));
        assert!(!Glob::literal("a*").matches("ab"));
    }

    #[test]
    fn compares_two_globs() {
        for (a, b, overlaps, covers) in [
            ("*.env", "*/x.log", false, false),
            ("*.log", "*/x.log", true, true),
            ("gen/*", "*.py", true, false),
            ("a?", "a*", true, false),
            ("*", "*", true, true),
            (".env", ".env*", true, false),
        ] {
            let (a, b) = (Glob::new(a), Glob::new(b));
            assert_eq!((a.overlaps(&b), a.covers(&b)), (overlaps, covers), "{a:?} {b:?}");
        }
    }
}
