//! Texts that pass a check.

use agentltl_coding::matching::{Check, Globs, Regex};
use cli_to_tools::Glob;
use regex_syntax::hir::{Class, Hir, HirKind};

/// How many of a check's alternatives are tried.
const MAX_ALTERNATIVES: usize = 4;

/// What stands for any character, in the order of liking.
const FILLERS: [char; 8] = ['x', ' ', '1', 'X', 'a', '-', '/', '.'];

/// Values that may pass. None for a check that takes no value.
pub(super) fn of_check(check: &Check) -> Vec<String> {
    match check {
        Check::Equals(text) => vec![text.clone()],
        Check::Binds(_) => vec!["x".into()],
        Check::Globs(globs) => of_globs(globs),
        Check::Matches(regexes) => {
            regexes.iter().take(MAX_ALTERNATIVES).flat_map(of_regex).collect()
        }
        _ => Vec::new(),
    }
}

pub(super) fn of_globs(globs: &Globs) -> Vec<String> {
    // A glob with a shorthand comes with the plain ones that it stands for.
    let mut plain: Vec<&str> = globs.texts().collect();
    plain.sort_by_key(|glob| glob.contains("**/") || glob.contains('{'));
    let of_one = |glob: &str| {
        let text = of_glob(glob);
        let rest = text.strip_prefix('/').filter(|rest| !rest.is_empty()).map(str::to_owned);
        rest.into_iter().chain([text])
    };
    plain.into_iter().take(MAX_ALTERNATIVES).flat_map(of_one).collect()
}

/// A text that fits; for a folder, a file in it.
pub(crate) fn of_glob(glob: &str) -> String {
    let (mut text, mut rest) = (String::new(), glob);
    while let Some(first) = rest.chars().next() {
        let set = rest.get(2..).filter(|_| first == '[').and_then(|after| after.find(']'));
        let (token, after) = rest.split_at(set.map_or(first.len_utf8(), |end| end + 3));
        let mut candidates = FILLERS.into_iter().filter(|c| *c != ' ').chain(token.chars());
        if !(token == "*" && after.starts_with('*')) {
            text.extend(candidates.find(|c| Glob::borrowed(token).matches(&c.to_string())));
        }
        rest = after;
    }
    if glob.len() > 1 && glob.ends_with('/') { text + "x" } else { text }
}

fn of_regex(regex: &Regex) -> Vec<String> {
    let Some(hir) = regex.outline() else { return Vec::new() };
    let variant = |choice| {
        let mut text = Vec::new();
        spell(&hir, choice, &mut text);
        String::from_utf8_lossy(&text).into_owned()
    };
    let mut texts: Vec<String> = (0..MAX_ALTERNATIVES).map(variant).collect();
    // One that only says what must not be there is passed by nearly anything.
    texts.iter_mut().filter(|text| text.is_empty()).for_each(|text| text.push('x'));
    texts.dedup();
    texts
}

/// `choice` picks among alternatives, and whether optional parts are there.
fn spell(hir: &Hir, choice: usize, text: &mut Vec<u8>) {
    match hir.kind() {
        HirKind::Empty | HirKind::Look(_) => {}
        HirKind::Literal(literal) => text.extend(&literal.0),
        HirKind::Class(class) => text.extend(member(class).to_string().bytes()),
        HirKind::Repetition(repeated) => {
            let times = repeated.min.max(choice as u32 % 2).min(repeated.max.unwrap_or(u32::MAX));
            (0..times).for_each(|_| spell(&repeated.sub, choice, text));
        }
        HirKind::Capture(group) => spell(&group.sub, choice, text),
        HirKind::Concat(parts) => parts.iter().for_each(|part| spell(part, choice, text)),
        HirKind::Alternation(parts) => spell(&parts[choice / 2 % parts.len()], choice, text),
    }
}

fn member(class: &Class) -> char {
    let ranges: Vec<(char, char)> = match class {
        Class::Unicode(class) => class.iter().map(|own| (own.start(), own.end())).collect(),
        Class::Bytes(class) => {
            class.iter().map(|own| (own.start().into(), own.end().into())).collect()
        }
    };
    let holds = |c: &char| ranges.iter().any(|(low, high)| (low..=high).contains(&c));
    let usual = FILLERS.into_iter().chain('a'..='z').chain(' '..='~').find(holds);
    usual.or(ranges.first().map(|(low, _)| *low)).unwrap_or('x')
}
