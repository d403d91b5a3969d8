//! A few bytes that a command's text must hold for a glob or a regular expression to fit it.
//!
//! Rules on the text of any command concern every line, and nearly every line lacks those bytes. It
//! is the same with a rule on one word of a common program, such as `mvn deploy`, or on some files.

use std::cell::OnceCell;

use cli_to_tools::{Access, Call, Effect, ToolKind, Value};

use super::clue::Clue;
use super::globs::Globs;
use super::key::{Derived, Key};
use super::regex::Regex;
use super::target::Check;
use crate::calls::line_text;

/// All of a clue but the byte that says which text is meant.
const LENGTH: usize = size_of::<Clue>() - 1;

/// Nearly every call has a shorter part of a name.
const MIN_NAME: usize = 3;

/// A longer text is left to the rules themselves.
const MAX_SEARCHED: usize = 4096;

/// The arguments that hold a command's words.
const WORDS: [&str; 2] = ["argv", "words"];

/// The argument of a file tool, which stands for the path of an effect too.
const FILE_PATH: &str = "file_path";

pub(super) struct Excerpt {
    /// In lower case, and filled up with zeros.
    bytes: [u8; LENGTH],
    of: Text,
}

/// Even and not zero, to tell an excerpt from other clues.
#[derive(Clone, Copy)]
enum Text {
    /// `written`
    Call = 2,
    /// The `command` of a shell tool.
    Line = 4,
    /// One of a command's words.
    Word = 6,
    /// The path of one of a call's effects.
    Path = 8,
}

const TEXTS: [Text; 4] = [Text::Call, Text::Line, Text::Word, Text::Path];

/// The texts of one call in lower case, each made when it is first searched. `None` stands for one
/// that may hold anything.
pub(super) struct Texts<'a> {
    call: &'a Call,
    lowered: [OnceCell<Option<String>>; TEXTS.len()],
}

/// One for each pattern of the check, if each has one.
pub(super) fn clues(key: &Key, check: &Check) -> Option<Vec<Clue>> {
    match (key, check) {
        (_, Check::Command(pattern)) => {
            pattern.needed_words().filter_map(|globs| of_names(globs, Text::Word)).last()
        }
        (Key::Given(name), Check::Globs(globs)) if WORDS.contains(&&**name) => {
            of_names(globs, Text::Word)
        }
        (Key::Given(name), Check::Globs(globs)) if name == FILE_PATH => of_names(globs, Text::Path),
        (Key::Derived(Derived::Effects(_)), Check::Globs(globs)) => of_names(globs, Text::Path),
        (Key::Derived(Derived::Written), _) => of_patterns(check, Text::Call),
        (Key::Given(name), _) if name == "command" => of_patterns(check, Text::Line),
        _ => None,
    }
}

fn of_patterns(check: &Check, of: Text) -> Option<Vec<Clue>> {
    let literals: Vec<&str> = match check {
        Check::Globs(globs) => globs.texts().map(|glob| longest_literal(glob, &[])).collect(),
        Check::Matches(all) => all.iter().map(Regex::needles).collect::<Option<Vec<_>>>()?.concat(),
        _ => return None,
    };
    literals.into_iter().map(|literal| Some(Excerpt::of(literal, of)?.to_clue())).collect()
}

/// For globs that may be tried on paths. Whichever folder one starts from, the names in it are
/// those of the path. That is not so for `..`, nor for `tmp` on Windows.
fn of_names(globs: &Globs, of: Text) -> Option<Vec<Clue>> {
    let clue = |glob: &str| {
        let name = longest_literal(glob, &['/', '\\']);
        let is_spelt = name.len() >= MIN_NAME && name != "tmp";
        Some(Excerpt::of(name, of).filter(|_| is_spelt)?.to_clue())
    };
    globs.texts().map(clue).collect()
}

fn longest_literal<'a>(glob: &'a str, separators: &[char]) -> &'a str {
    // What follows a bracket may be a set.
    let plain = glob.split('[').next().unwrap_or_default();
    let literals =
        plain.split(|letter| ['*', '?'].contains(&letter) || separators.contains(&letter));
    literals.max_by_key(|literal| literal.len()).unwrap_or_default()
}

impl Excerpt {
    /// The part of a literal with the fewest letters, which is likely the rarest.
    fn of(literal: &str, of: Text) -> Option<Self> {
        let is_common = |byte: &&u8| byte.is_ascii_alphabetic() || **byte == b' ';
        let parts = literal.as_bytes().windows(literal.len().clamp(1, LENGTH));
        let parts = parts.filter(|part| part.is_ascii() && !part.contains(&0));
        let part = parts.min_by_key(|part| part.iter().filter(is_common).count())?;
        let mut bytes = [0; LENGTH];
        bytes[..part.len()].copy_from_slice(&part.to_ascii_lowercase());
        Some(Self { bytes, of })
    }

    fn to_clue(&self) -> Clue {
        let mut clue = [self.of as u8; LENGTH + 1];
        clue[..LENGTH].copy_from_slice(&self.bytes);
        Clue::from_be_bytes(clue)
    }

    pub fn from_clue(clue: Clue) -> Option<Self> {
        let [bytes @ .., tag] = clue.to_be_bytes();
        Some(Self { bytes, of: TEXTS.into_iter().find(|text| *text as u8 == tag)? })
    }
}

impl<'a> Texts<'a> {
    pub fn of(call: &'a Call) -> Self {
        Self { call, lowered: Default::default() }
    }

    pub fn may_hold(&self, Excerpt { bytes, of }: Excerpt) -> bool {
        let text = self.lowered[of as usize / 2 - 1].get_or_init(|| self.lower(of));
        let wanted = str::from_utf8(&bytes).unwrap_or_default().trim_end_matches('\0');
        text.as_ref().is_none_or(|text| text.contains(wanted))
    }

    fn lower(&self, text: Text) -> Option<String> {
        let call = self.call;
        match text {
            // An agent's tool may have an argument of that name.
            Text::Call if call.kind == ToolKind::Agent || call.arg("written").is_some() => None,
            Text::Call => joined([call.source.as_str()]),
            Text::Line => joined([line_text(call)?]),
            Text::Word => {
                let typed = call.invocation.as_ref()?.words.iter().map(|word| &word.value);
                let words = typed.chain(WORDS.iter().flat_map(|name| call.values(name)));
                let names = self.names(words)?.chain(call.tasks.iter().map(String::as_str));
                // A word may be a path, which also has the names of the folders above it.
                joined(names.chain([call.cwd.as_ref()?.as_str()]))
            }
            Text::Path if call.remote => None,
            Text::Path => {
                let paths = call.effects.iter().map(|effect| &effect.path);
                joined(self.names(paths.chain(call.values(FILE_PATH)))?)
            }
        }
    }

    /// The texts by which the values fit globs, unless they may fit by others.
    fn names(
        &self,
        values: impl Iterator<Item = &'a Value> + Clone,
    ) -> Option<impl Iterator<Item = &'a str>> {
        let is_spelt = |value: &Value| value.is_known() && !value.text.starts_with('~');
        // What changes a folder is judged by the files in it too.
        let reaches_inside = |effect: &Effect| effect.recursive && effect.access != Access::Read;
        let are_all = values.clone().all(is_spelt) && !self.call.effects.iter().any(reaches_inside);
        let names = values.flat_map(|value| [&value.text].into_iter().chain(&value.aliases));
        are_all.then_some(names.map(String::as_str))
    }
}

fn joined<'a>(texts: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let mut all = String::new();
    for text in texts {
        if all.len() + text.len() > MAX_SEARCHED {
            return None;
        }
        all.extend([text, "\0"]);
    }
    all.make_ascii_lowercase();
    Some(all)
}

#[cfg(test)]
mod tests {
    use cli_to_tools::Glob;
    use proptest::prelude::*;

    use super::*;

    fn lets_through(check: &Check, source: &str) -> bool {
        let call = Call { source: source.into(), ..Call::default() };
        let texts = Texts::of(&call);
        let is_shown = |clue| Excerpt::from_clue(clue).is_some_and(|own| texts.may_hold(own));
        let clues = clues(&Key::Derived(Derived::Written), check);
        clues.is_none_or(|clues| clues.into_iter().any(is_shown))
    }

    #[test]
    fn an_ordinary_line_is_ruled_out() {
        let check = Check::Globs(Globs::from_iter(["*://*@*", "export HUSKY=0"]));
        assert!(!lets_through(&check, "export PATH=bin"));
        assert!(lets_through(&check, "curl https://a@b"));
    }

    proptest! {
        #![proptest_config(crate::seeded(3000))]

        #[test]
        fn no_text_that_fits_is_ruled_out(
            glob in r"([aBé=*?]|\[a=\]|\[){0,6}",
            regex in r"(\(\?i\))?([aBé=|]|a\?|\(a=\)\*|\[aB\]|\.){1,5}",
            text in r"[aAbBé=\[]{0,6}",
        ) {
            let is_tried = lets_through(&Check::Globs(Globs::from_iter([&glob])), &text);
            prop_assert!(is_tried || !Glob::borrowed(&glob).matches(&text));
            let regex = Regex::new(&regex).unwrap();
            let fits = regex.is_match(&text, &text.to_ascii_lowercase()) == Some(true);
            prop_assert!(lets_through(&Check::Matches(vec![regex]), &text) || !fits);
        }
    }
}
