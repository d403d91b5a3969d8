//! `{a,b}` and `**/`, which a glob gains by standing for several plain ones.
//!
//! This happens once, when a rule loads, so that matching and the comparison of two globs need know
//! nothing of either.

use super::globs::Globs;

/// The most globs that one may stand for.
const MAX_GLOBS: usize = 1024;

/// More `**/` than this in one glob each need a folder.
const MAX_DOUBLE_STARS: usize = 6;

/// The plain globs of some texts together.
pub(super) fn globs_of(texts: impl IntoIterator<Item = String>) -> Result<Globs, String> {
    let all: Result<Vec<_>, _> = texts.into_iter().map(|text| plain_globs(&text)).collect();
    Ok(all?.concat().into_iter().collect())
}

/// The plain globs that a text stands for. It is the first of them itself, so a value with braces
/// still fits.
fn plain_globs(text: &str) -> Result<Vec<String>, String> {
    let mut globs = vec![text.to_owned()];
    globs.extend(choices(text)?.iter().flat_map(|own| spelt_out(own)).filter(|own| own != text));
    Ok(globs)
}

/// The texts that `{a,b}` offers. Braces without a comma are plain.
pub(super) fn choices(text: &str) -> Result<Vec<String>, String> {
    let (mut open, mut done) = (vec![text.to_owned()], Vec::new());
    while let Some(text) = open.pop() {
        let Some(cuts) = first_choice(&text) else {
            done.push(text);
            continue;
        };
        let (start, end) = (&text[..cuts[0]], &text[cuts[cuts.len() - 1] + 1..]);
        let choice = |cut: &[usize]| format!("{start}{}{end}", &text[cut[0] + 1..cut[1]]);
        open.extend(cuts.windows(2).rev().map(choice));
        if open.len() + done.len() > MAX_GLOBS {
            return Err(format!("its braces stand for more than {MAX_GLOBS} patterns"));
        }
    }
    Ok(done)
}

/// The places of the braces and commas of the choice that closes first.
fn first_choice(text: &str) -> Option<Vec<usize>> {
    let mut open: Vec<Vec<usize>> = Vec::new();
    for (at, sign) in text.match_indices(['{', ',', '}']) {
        match sign {
            "{" => open.push(vec![at]),
            "," => open.last_mut().into_iter().for_each(|cuts| cuts.push(at)),
            _ => {
                if let Some(cuts) = open.pop().filter(|cuts| cuts.len() > 1) {
                    return Some([cuts, vec![at]].concat());
                }
            }
        }
    }
    None
}

/// The glob, and the same without each `**/`, which may be no folder at all.
pub(super) fn spelt_out(glob: &str) -> Vec<String> {
    let mut globs = vec![glob.to_owned()];
    let starts_part = |at: &usize| *at == 0 || glob[..*at].ends_with('/');
    let places = glob.rmatch_indices("**/").map(|(at, _)| at).filter(starts_part);
    for at in places.take(MAX_DOUBLE_STARS) {
        let without = globs.iter().map(|own| format!("{}{}", &own[..at], &own[at + 3..]));
        globs.extend(without.filter(|own| !own.is_empty()).collect::<Vec<_>>());
    }
    globs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_glob_stands_for_each_choice_with_and_without_its_folders() {
        let globs = |text| plain_globs(text).unwrap()[1..].join(" ");
        assert_eq!(globs("a/**/*.{b,c}"), "a/**/*.b a/*.b a/**/*.c a/*.c");
        assert_eq!(globs("{a,b{c,}}d"), "ad bcd ad bd");
        assert_eq!(globs("**/a/**/b"), "**/a/b a/**/b a/b");
        assert_eq!(globs("a**/b{c}${d"), "");
        assert!(plain_globs(&"{a,b}".repeat(40)).unwrap_err().contains("1024"));
    }
}
