//! Which library entries enforce what a statement asks.
//!
//! A cue is the start of what a statement forbids, as stems in order: `force push`. One with
//! `before`, `after` or `limit` is the start of what it demands: `test before push`.

use agentltl_coding::rules::Entry;

use super::order::Moment;
use super::prose::{CONDITIONS, EMPHASIS, FORBIDS, Token, Tokens, after, has, sentences, skip};
use super::reading::{Demand, RUNS};

/// Words that may stand before and between those of a cue.
#[rustfmt::skip]
const FILLER: [&str; 36] = [
    "a", "an", "the", "any", "all", "new", "your", "to", "on", "onto", "of", "as", "git", "yourself",
    "perform", "existing", "full", "ai", "claude", "straight", "changes", "code", "commits",
    "actual", "real", "raw", "additional", "extra", "third", "party", "external", "pre", "commit",
    "with", "contents", "pass",
];

/// Verbs that only introduce the thing that a cue names.
const INTRODUCING: [&str; 5] = ["add", "include", "mention", "put", "append"];

/// Words that may follow a cue without making it about something else.
#[rustfmt::skip]
const HARMLESS: [&str; 22] = [
    "branch", "branches", "file", "files", "flag", "command", "commands", "line", "lines", "by",
    "trailer", "trailers", "in commit", "in commits", "message", "messages", "npm", "pypi", "origin",
    "first", "shared", "collaborative",
];

/// The entries, the best first.
pub(super) fn fitting(text: &str, demands: &[Demand], entries: &[Entry]) -> Vec<&'static str> {
    let mut asked: Vec<(bool, Vec<Token>)> = Vec::new();
    for demand in demands {
        match demand {
            Demand::Not { action, .. } if !has(action, &CONDITIONS) => {
                asked.extend(alternatives(action).into_iter().map(|own| (true, own)));
            }
            Demand::Not { action, .. } if has(action, &["without"]) => {
                asked.push((true, in_words(action)))
            }
            Demand::Not { .. } => {}
            Demand::First { what, moment } => {
                let then = match moment {
                    Moment::Push => "push",
                    Moment::Finish => "finish",
                    Moment::Commit | Moment::PullRequest => continue,
                };
                let then = ["before", then].map(|word| Token::Word(word.into()));
                asked.push((false, [what, &then[..]].concat()));
            }
        }
    }
    let is_plain = |own: &Vec<Token>| !has(own, &FORBIDS) && !has(own, &CONDITIONS);
    for sentence in sentences(text).into_iter().filter(is_plain) {
        asked.push((false, in_words(skip(&sentence, &[&["you", "always", "must"]]))));
    }
    let mut found = Vec::new();
    for (is_forbidden, words) in &asked {
        let length = |cue: &String| {
            let stems = in_words(&[Token::Code(cue.clone())]);
            let is_demand = has(&stems, &["before", "after", "limit"]);
            (is_demand != *is_forbidden && begins_with(words, &stems)).then_some(stems.len())
        };
        // Of two entries for one thing, the strict `watch-` ones are the second choice.
        let score = |entry: &Entry| {
            let longest = entry.cues.iter().filter_map(length).max()?;
            Some((longest, !entry.name.starts_with("watch-"), std::cmp::Reverse(entry.name)))
        };
        let best = entries.iter().filter_map(score).max().map(|(.., name)| name.0);
        found.extend(best.filter(|name| !found.contains(name)));
    }
    found
}

/// "push to main, or force-push" is two things.
fn alternatives(action: Tokens) -> Vec<Vec<Token>> {
    let is_break =
        |token: &Token| *token == Token::Comma || matches!(token.word(), Some("or" | "nor"));
    let mut parts = action.split(is_break).filter(|part| !part.is_empty());
    let first = parts.next();
    // What follows a comma may as well be advice: "never merge, use a rebase".
    let has_list = action.iter().any(|token| matches!(token.word(), Some("or" | "nor")));
    let is_listed =
        |part: &Tokens| has_list && !has(part, &["use", "instead", "always", "it", "they"]);
    first.into_iter().chain(parts.take_while(is_listed)).map(in_words).collect()
}

/// With quoted commands as plain words, and without asides.
fn in_words(tokens: Tokens) -> Vec<Token> {
    let of_token = |token: &Token| match token {
        Token::Code(code) => {
            let parts = |word: &str| -> Vec<Token> {
                let parts = word.split(|c| c == '-' && !word.starts_with('-'));
                parts.map(|part| Token::Word(part.trim_end_matches(':').to_lowercase())).collect()
            };
            code.split(' ').flat_map(parts).collect()
        }
        Token::Aside(_) => Vec::new(),
        other => vec![other.clone()],
    };
    tokens.iter().flat_map(of_token).collect()
}

fn begins_with(words: Tokens, stems: Tokens) -> bool {
    let Some((stem, later)) = stems.split_first() else {
        let rest = skip(words, &[&FILLER, &EMPHASIS, &HARMLESS]);
        const ENDS: [&str; 7] = ["because", "since", "it", "repo", "repos", "main", "master"];
        return rest.first().is_none_or(|next| *next == Token::Comma)
            || after(rest, &ENDS).is_some();
    };
    let is_stem = |word: &str| {
        let ending = stem.word().and_then(|stem| word.strip_prefix(stem));
        // `-f` is not the start of `-fd`, nor `.env` of `.env.example`.
        ending.is_some_and(|end| {
            end.is_empty()
                || !word.starts_with(['-', '.'])
                    && end.len() <= 4
                    && end.chars().all(char::is_alphabetic)
        })
    };
    let passed = [&FILLER[..], &EMPHASIS, &RUNS, &INTRODUCING]
        .into_iter()
        .find_map(|some| after(words, some));
    words.first().and_then(Token::word).is_some_and(is_stem) && begins_with(&words[1..], later)
        || passed.is_some_and(|rest| begins_with(rest, stems))
}
