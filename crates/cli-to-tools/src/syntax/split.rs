//! The words of one command, for callers that compare spellings and need no tree.

use super::scan::Scanner;
use super::statements::KEYWORDS;
use super::words::Context;
use super::{Part, Word};

/// The words of one simple command, in order, with quotes removed and nothing expanded.
///
/// Assignments count as words. A redirection gives two: its operator (`>`, `2>&`) and its target.
/// The command may end in `;` or `&`. Anything more, such as a pipe, a second command, a compound
/// command or a syntax error, gives `None`.
///
/// ```
/// use cli_to_tools::split_words;
///
/// assert_eq!(split_words("rm 'a b' $c >log").unwrap(), ["rm", "a b", "$c", ">", "log"]);
/// assert_eq!(split_words("a | b"), None);
/// ```
pub fn split_words(text: &str) -> Option<Vec<String>> {
    let mut scanner = Scanner::new(text, 0);
    scanner.blank_lines().ok()?;
    if KEYWORDS.contains(&scanner.ahead()) && scanner.ahead() != "time" {
        return None;
    }
    let mut words = Vec::new();
    loop {
        let start = scanner.at;
        if scanner.redirect_operator().is_some() {
            words.push(text[start..scanner.at].to_owned());
            scanner.blanks();
        } else if scanner.at_command_end() {
            break;
        }
        let start = scanner.at;
        let word = scanner.word().ok()?;
        words.push(unquoted(&word, &text[start..scanner.at]));
        scanner.blanks();
    }
    let _ = scanner.eat(";") || scanner.eat("&");
    scanner.blank_lines().ok()?;
    scanner.peek().is_none().then_some(words)
}

/// The words of a text in which only quotes and blanks are special, such as an alias of git's.
/// Nothing if a quote is not closed.
pub fn split_at_blanks(text: &str) -> Option<Vec<String>> {
    let mut scanner = Scanner::new(text, 0);
    let mut words = Vec::new();
    loop {
        scanner.at = text.len() - scanner.rest().trim_start().len();
        if scanner.peek().is_none() {
            return Some(words);
        }
        let word = scanner.parts(Context::Blanks).ok()?;
        words.push(word.parts.iter().map(Part::written).collect());
    }
}

fn unquoted(word: &Word, written: &str) -> String {
    match word.parts.last() {
        Some(Part::Array(_)) => written.to_owned(),
        _ => word.parts.iter().map(Part::written).collect(),
    }
}
