//! Sentences that say what must run before a commit, a push, a pull request or the finish.

use super::prose::{
    CONDITIONS, EMPHASIS, FORBIDS, OPENERS, Token, Tokens, URGING, after, has, skip, split,
};

const COMMITTING: [&str; 7] = [
    "committing",
    "commiting",
    "commit",
    "commits",
    "you commit",
    "creating commit",
    "making commit",
];
const PUSHING: [&str; 5] = ["pushing", "push", "pushes", "you push", "git push"];
const PROPOSING: [&str; 5] = ["pr", "prs", "pull request", "pull requests", "submitting"];
#[rustfmt::skip]
const FINISHING: [&str; 11] = [
    "finishing", "you finish", "completing", "finalizing", "handing", "considering", "declaring",
    "marking", "reporting", "concluding", "ending",
];
#[rustfmt::skip]
const AT_THE_END: [&str; 12] = [
    "at the end of a task", "at the end of each task", "at the end of every task",
    "after making changes", "after making any changes", "after making code changes",
    "after every change", "after each change", "after any change", "after any code change",
    "after code changes", "after changes",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Moment {
    Commit,
    Push,
    PullRequest,
    Finish,
}

/// What a sentence wants run, and when. `lead` may name the moment for it.
pub(super) fn firsts(sentence: Tokens, lead: Tokens) -> Vec<(Vec<Token>, Moment)> {
    let is_doubtful = |own| {
        has(own, &CONDITIONS)
            || has(own, &FORBIDS)
            || has(own, &["consider", "optionally", "can", "may", "large", "relevant"])
    };
    let (opening, body) = match sentence.iter().position(|token| *token == Token::Comma) {
        Some(comma)
            if !moments(&sentence[..comma]).is_empty()
                && after(sentence, &["before", "after"]).is_some() =>
        {
            (&sentence[..comma], &sentence[comma + 1..])
        }
        _ => (lead, sentence),
    };
    let (what, rest) = match (0..body.len()).find(|at| !moments_at(&body[*at..]).is_empty()) {
        Some(at) => body.split_at(at),
        None => (body, opening),
    };
    let what = skip(what, &[&OPENERS, &URGING, &EMPHASIS]);
    let must_pass = split(what, &["must pass", "passes", "pass", "must succeed"])
        .filter(|(_, rest)| rest.is_empty());
    let what = after(what, &["run", "execute"])
        .or(must_pass.map(|(what, _)| skip(what, &[&["ensure", "make sure", "that"]])))
        .or(Some(what).filter(|what| rest == opening && is_only_quoted(what)));
    let Some(what) = what.filter(|_| !is_doubtful(sentence) && !is_doubtful(rest)) else {
        return Vec::new();
    };
    moments(rest).into_iter().map(|moment| (what.to_vec(), moment)).collect()
}

fn is_only_quoted(tokens: Tokens) -> bool {
    matches!(tokens, [Token::Code(_)] | [Token::Code(_), Token::Aside(_)])
}

fn moments(tokens: Tokens) -> Vec<Moment> {
    let mut found: Vec<Moment> =
        (0..tokens.len()).flat_map(|at| moments_at(&tokens[at..])).collect();
    found.dedup();
    found
}

fn moments_at(tokens: Tokens) -> Vec<Moment> {
    #[rustfmt::skip]
    const FRAME: [&str; 14] = [
        "a", "an", "any", "each", "every", "all", "the", "your", "opening", "creating", "making",
        "raising", "you open", "you create",
    ];
    if let Some(rest) = after(tokens, &AT_THE_END) {
        // "after changes to the schema" is about some changes only.
        return Vec::from_iter(
            after(rest, &["to", "in", "that"]).is_none().then_some(Moment::Finish),
        );
    }
    let Some(event) = after(tokens, &["before", "prior to"]).map(|rest| skip(rest, &[&FRAME]))
    else {
        return Vec::new();
    };
    let named = [
        (&COMMITTING[..], Moment::Commit),
        (&PUSHING, Moment::Push),
        (&PROPOSING, Moment::PullRequest),
        (&FINISHING, Moment::Finish),
    ];
    let is_general = |rest: Tokens| {
        const ALL_WORK: [&str; 9] =
            ["changes", "code", "work", "task", "up", "off", "pr", "pull request", "change"];
        let rest = skip(rest, &[&FRAME, &ALL_WORK]);
        rest.first().is_none_or(|next| *next == Token::Comma || matches!(next, Token::Aside(_)))
            || after(
                rest,
                &[
                    "or",
                    "and",
                    "complete",
                    "done",
                    "as",
                    "to ensure",
                    "to catch",
                    "to make",
                    "to avoid",
                    "to verify",
                    "run",
                    "checklist",
                    "so",
                ],
            )
            .is_some()
    };
    let fits =
        |(words, moment): (&[&str], Moment)| is_general(after(event, words)?).then_some(moment);
    named.into_iter().filter_map(fits).collect()
}
