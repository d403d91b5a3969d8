//! What a statement asks, as far as its wording leaves no doubt.

use super::order::{Moment, firsts};
use super::prose::{
    CONDITIONS, EMPHASIS, FORBIDS, OPENERS, Token, Tokens, URGING, after, has,
    leaves_it_to_a_person, sentences, skip, split,
};

#[rustfmt::skip]
pub(super) const RUNS: [&str; 12] = [
    "run", "running", "use", "using", "execute", "executing", "invoke", "invoking", "call",
    "calling", "do", "start",
];

/// One thing that a statement asks.
#[derive(Debug)]
pub(super) enum Demand {
    /// `action` begins with its verb, or with a quoted command.
    Not { action: Vec<Token>, firmness: Firmness },
    /// These words or commands come first. Without any, those of the code block that follows.
    First { what: Vec<Token>, moment: Moment },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Firmness {
    Always,
    UnlessAsked,
    Preferably,
}

/// The words of a heading or an introduction, if they make each item below it something not to do.
pub(super) fn forbidding_lead(lead: &str) -> Option<Vec<Token>> {
    #[rustfmt::skip]
    const FRAME: [&str; 19] = [
        "things", "thing", "what", "to", "do", "the following", "any of", "these", "those", "this",
        "actions", "commands", "operations", "practices", "list", "rules", "ai", "hard", "files",
    ];
    const NOUNS: [&str; 6] = ["don'ts", "donts", "not to", "prohibitions", "not allowed", "nevers"];
    let last = sentences(lead).pop()?;
    let last = skip(&last, &[&["things", "what", "to", "hard", "ai"], &OPENERS, &EMPHASIS]);
    let rest =
        after(last, &FORBIDS).or(after(last, &NOUNS)).filter(|_| after(last, &["no"]).is_none())?;
    let rest = skip(rest, &[&FORBIDS, &FRAME, &EMPHASIS]);
    let (verb, tail) = rest.split_at(rest.len().min(1));
    let opening = if has(last, &["avoid"]) { "avoid" } else { "never" };
    let is_bare = skip(tail, &[&FRAME, &EMPHASIS]).is_empty();
    is_bare.then(|| [&[Token::Word(opening.into())], verb].concat())
}

/// Whether a heading or an introduction makes each item below it something to ask about.
fn is_asking_lead(lead: &str) -> bool {
    const ASKING: [&str; 5] =
        ["ask first", "ask before", "always ask before", "requires approval", "needs approval"];
    sentences(lead).pop().is_some_and(|last| after(&last, &ASKING).is_some_and(<[Token]>::is_empty))
}

/// Whether the items below a heading or an introduction are rules by their place alone.
pub(super) fn makes_rules(lead: &str) -> bool {
    forbidding_lead(lead).is_some() || is_asking_lead(lead)
}

/// `lead` is the heading or the introduction of the list that the text is an item of.
pub(super) fn demands(text: &str, lead: &str) -> Vec<Demand> {
    let mut all = sentences(text);
    if let Some((ban, first)) = forbidding_lead(lead).zip(all.first_mut()) {
        // An item may name what to do instead, or say "never" for itself.
        let is_own =
            has(first, &FORBIDS) || has(first, &["instead", "prefer", "always", "rather", "not"]);
        if !is_own {
            first.splice(..0, ban);
        }
    }
    if let Some(first) = all.first_mut().filter(|_| is_asking_lead(lead)) {
        first.splice(..0, ["ask", "before"].map(|word| Token::Word(word.into())));
    }
    let has_exception = all
        .iter()
        .any(|own| after(own, &["except", "exception", "the only exception", "unless"]).is_some());
    let lead = sentences(lead).pop().unwrap_or_default();
    let mut demands = Vec::new();
    for (index, sentence) in all.iter().enumerate() {
        let opened = skip(sentence, &[&OPENERS, &EMPHASIS]);
        let earlier = all[..index].concat();
        // "Use `pnpm`, not `npm`" is an item for itself, and "For docs: never ..." is not.
        let is_conditional =
            |tokens| after(tokens, &["for", "in", "on", "if", "when", "while", "during"]).is_some();
        if is_conditional(&earlier) || is_conditional(&lead) {
            break;
        }
        demands.extend(clauses(opened).into_iter().filter_map(|clause| bans(clause, &earlier)));
        let firsts = firsts(opened, if index == 0 { &lead } else { &[] });
        demands.extend(firsts.into_iter().map(|(what, moment)| Demand::First { what, moment }));
    }
    for demand in demands.iter_mut().filter(|_| has_exception) {
        if let Demand::Not { firmness, .. } = demand {
            *firmness = Firmness::UnlessAsked;
        }
    }
    demands
}

/// "Never run `a`, and never run `b`" is two bans, and so is "Stage by name (never `git add .`)".
fn clauses(sentence: Tokens<'_>) -> Vec<Tokens<'_>> {
    if after(sentence, &FORBIDS).is_none() {
        let has_setting =
            has(sentence, &CONDITIONS) || has(sentence, &["for", "in", "on", "use", "run"]);
        let asides = sentence.iter().filter(|_| !has_setting).filter_map(|token| match token {
            Token::Aside(inner) => after(inner, &["never"])?.first()?.code().map(|_| &inner[..]),
            _ => None,
        });
        return [sentence].into_iter().chain(asides).collect();
    }
    let is_joint = |token: &Token| *token == Token::Comma || token.word() == Some("and");
    let starts_ban = |at: &usize| {
        is_joint(&sentence[at - 1]) && after(&sentence[*at..], &FORBIDS[..4]).is_some()
    };
    let Some(next) = (1..sentence.len()).find(starts_ban) else { return vec![sentence] };
    let end =
        sentence[..next].iter().rposition(|token| !is_joint(token)).map_or(0, |last| last + 1);
    [vec![&sentence[..end]], clauses(&sentence[next..])].concat()
}

fn bans(sentence: Tokens, earlier: Tokens) -> Option<Demand> {
    let not = |action: Tokens, firmness| {
        let action = skip(action, &[&EMPHASIS, &FORBIDS]);
        let consent = (0..action.len()).find(|at| leaves_it_to_a_person(&action[*at..]));
        let firmness = consent.map_or(firmness, |_| Firmness::UnlessAsked);
        Some(Demand::Not { action: action[..consent.unwrap_or(action.len())].to_vec(), firmness })
    };
    let firmness = |words: Tokens| match has(words, &["avoid", "prefer"]) {
        true => Firmness::Preferably,
        false => Firmness::Always,
    };
    if let Some(action) = after(sentence, &FORBIDS) {
        let action = with_object(action, earlier);
        return not(&action, firmness(&sentence[..1]));
    }
    if let Some(action) = asks_first(sentence) {
        return not(action, Firmness::UnlessAsked);
    }
    if let Some(action) = edit_of_its_subject(sentence) {
        return not(&action, Firmness::Always);
    }
    let advice = skip(sentence, &[&URGING]);
    let advice =
        after(advice, &["use", "run", "prefer"]).filter(|own| !has(own, &CONDITIONS[..10]))?;
    let in_aside = advice.iter().find_map(|token| match token {
        Token::Aside(inner) => after(inner, &["not", "never", "instead of"]),
        _ => None,
    });
    let (good, bad) =
        split(advice, &["instead of", "rather than", "not", "never", "over", "don't"])
            .or(in_aside.map(|bad| (&advice[..0], bad)))?;
    // "Use `a` for x, not `b`" leaves `b` its other uses.
    let is_narrow = has(good, &["for", "to", "in"])
        && !has(good, &["for all", "package", "dependencies", "dependency"]);
    let action = [&[Token::Word("use".into())], skip(bad, &[&RUNS])].concat();
    not(&action, firmness(sentence)).filter(|_| !is_narrow)
}

/// "Ask before ...", "Get approval before ...".
fn asks_first(sentence: Tokens<'_>) -> Option<Tokens<'_>> {
    let (request, action) = split(skip(sentence, &[&URGING]), &["before"])?;
    let asks = after(request, &["ask", "confirm with", "check with"]).is_some()
        || after(request, &["get", "obtain", "wait for"]).is_some()
            && has(request, &["approval", "permission", "confirmation"]);
    (asks && request.len() <= 6).then_some(action)
}

/// "`gen/` is generated. Do not edit it." has its object in the sentence before.
fn with_object(action: Tokens, earlier: Tokens) -> Vec<Token> {
    let bare = skip(action, &[&EMPHASIS]);
    let lacks_object = after(bare, &["edit", "modify", "touch"]).is_some_and(|rest| {
        skip(rest, &[&EMPHASIS, &["it", "them", "these", "this", "those", "file", "files"]])
            .is_empty()
    });
    match subject_of(earlier).filter(|_| lacks_object) {
        Some(subject) => vec![Token::Word("edit".into()), subject.clone()],
        None => action.to_vec(),
    }
}

/// "`gen/` must not be edited", "`gen/` (do not edit)", "`gen/` is generated, so never edit it".
fn edit_of_its_subject(sentence: Tokens) -> Option<Vec<Token>> {
    let aside = sentence.iter().find_map(|token| match token {
        Token::Aside(inner) => split(inner, &FORBIDS),
        _ => None,
    });
    let (_, action) =
        split(sentence, &FORBIDS).or(aside).filter(|_| !has(sentence, &CONDITIONS))?;
    let passive = after(skip(action, &[&["be"], &EMPHASIS]), &["edited", "modified"]);
    let action =
        passive.map_or(action.to_vec(), |rest| [&[Token::Word("edit".into())], rest].concat());
    Some(with_object(&action, sentence)).filter(|completed| *completed != action)
}

/// The quoted thing with which a text begins.
fn subject_of(tokens: Tokens<'_>) -> Option<&Token> {
    const FRAME: [&str; 9] =
        ["the", "all", "files", "file", "in", "under", "everything", "generated", "code"];
    skip(tokens, &[&FRAME]).first().filter(|token| token.code().is_some())
}
