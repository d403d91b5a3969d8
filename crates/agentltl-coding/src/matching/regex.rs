//! Regular expressions that cost nothing until a text could match.
//!
//! Compiling one takes longer than the rest of a hook. So each carries a few literals, one of
//! which any match must hold, and is compiled only for a text that has one.

use std::sync::OnceLock;

use regex_automata::meta;
use regex_syntax::hir::literal::Extractor;
use regex_syntax::hir::{Hir, HirKind};
use serde::{Deserialize, Serialize};

/// How often a pattern with lookaround or backreferences may step back on one text.
const STEP_LIMIT: usize = 3_000_000;

/// One step of lookaround may scan the whole text, so on a longer one the time is limited too.
const SHORT: usize = 4096;
const TIME_LIMIT: std::time::Duration = std::time::Duration::from_millis(500);

/// A regular expression, with lookaround and backreferences.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Regex {
    source: String,
    /// For each of these groups, a match holds one of its lines, in lower case.
    needles: Vec<String>,
    /// For any text, and for ASCII text, where it needs none of the Unicode tables.
    #[serde(skip)]
    compiled: [OnceLock<Option<Engine>>; 2],
}

#[derive(Clone, Debug)]
enum Engine {
    Linear(meta::Regex),
    /// For lookaround and backreferences.
    Backtracking(Box<fancy_regex::Regex>),
}

impl Regex {
    /// The error says what is wrong with the pattern.
    pub fn new(source: &str) -> Result<Self, String> {
        let hir = parse(source, true);
        // Only a counted repetition can make a pattern that parses too large to compile.
        if hir.is_none() || source.contains('{') {
            compile(source, true)
                .map_err(|error| format!("invalid regular expression: {error}"))?;
        }
        let hir = hir.or_else(|| parse(&without_lookaround(source)?, true));
        let needles = hir.as_ref().map(needles).unwrap_or_default();
        Ok(Self { source: source.to_owned(), needles, ..Self::default() })
    }

    /// Literals in lower case, one of which any match holds.
    pub(super) fn needles(&self) -> Option<Vec<&str>> {
        self.needles.first().map(|group| group.split('\n').collect())
    }

    /// Whether it begins by ruling out how a relative path starts, as `^(?!src/)` does.
    pub(super) fn rules_out_relative_start(&self) -> bool {
        self.source.strip_prefix("^(?!").is_some_and(|rest| !rest.starts_with(['/', '~']))
    }

    /// Its structure, for making up a text that matches. What must follow or precede a match is
    /// part of it, and what must not is left out.
    pub fn outline(&self) -> Option<Hir> {
        parse(&self.source, true).or_else(|| {
            let asserted = self.source.replace("(?=", "(?:").replace("(?<=", "(?:");
            parse(&without_lookaround(&asserted)?, true)
        })
    }

    /// How many lines of `text` it is found in. `lowered` is `text` in ASCII lower case.
    pub fn count_lines(&self, text: &str, lowered: &str) -> usize {
        // One look at the whole text leaves few needles, or none, to look for in each line.
        let mut groups: Vec<Vec<&str>> = Vec::new();
        for group in &self.needles {
            let present = Vec::from_iter(group.split('\n').filter(|own| holds(lowered, own)));
            if present.is_empty() {
                return 0;
            }
            groups.push(present);
        }
        let fits = |(line, lowered): &(&str, &str)| {
            groups.iter().all(|group| group.iter().any(|needle| holds(lowered, needle)))
                && self.search(line) == Some(true)
        };
        text.lines().zip(lowered.lines()).filter(fits).count()
    }

    /// `None` if the pattern ran out of steps. `lowered` is `text` in ASCII lower case.
    pub fn is_match(&self, text: &str, lowered: &str) -> Option<bool> {
        let present = |group: &String| group.split('\n').any(|needle| holds(lowered, needle));
        if self.needles.iter().all(present) { self.search(text) } else { Some(false) }
    }

    fn search(&self, text: &str) -> Option<bool> {
        let ascii = text.is_ascii();
        match self.compiled[usize::from(ascii)]
            .get_or_init(|| compile(&self.source, ascii).ok())
            .as_ref()?
        {
            Engine::Linear(regex) => Some(regex.is_match(text)),
            Engine::Backtracking(regex) if text.len() <= SHORT => regex.is_match(text).ok(),
            Engine::Backtracking(regex) => {
                let (regex, text) = (regex.clone(), text.to_owned());
                let (sender, receiver) = std::sync::mpsc::channel();
                std::thread::Builder::new()
                    .spawn(move || sender.send(regex.is_match(&text).ok()))
                    .ok()?;
                receiver.recv_timeout(TIME_LIMIT).ok()?
            }
        }
    }
}

/// The faster search takes longer to set up.
fn holds(text: &str, needle: &str) -> bool {
    match text.len() > SHORT {
        true => memchr::memmem::find(text.as_bytes(), needle.as_bytes()).is_some(),
        false => text.contains(needle),
    }
}

fn is_verbose(source: &str) -> bool {
    let has_x = |group: &str| group.chars().take_while(char::is_ascii_lowercase).any(|c| c == 'x');
    source.split("(?").skip(1).any(has_x)
}

/// A pattern that matches wherever `source` does, and so has needles that are good for it too.
fn without_lookaround(source: &str) -> Option<String> {
    let (mut kept, mut dropped, mut class, mut escaped) = (String::new(), 0usize, None, false);
    for (at, c) in source.char_indices() {
        let looks =
            || ["(?=", "(?!", "(?<=", "(?<!"].iter().any(|open| source[at..].starts_with(open));
        match (c, class) {
            _ if std::mem::take(&mut escaped) => {}
            ('\\', _) => escaped = true,
            ('[', Some(_)) => return None,
            ('[', None) => class = Some(at + 1),
            (']', Some(start)) if !matches!(&source[start..at], "" | "^") => class = None,
            ('(', None) if dropped > 0 => dropped += 1,
            ('(', None) if looks() => {
                kept.push_str("(?:");
                dropped = 1;
            }
            (')', None) => dropped = dropped.saturating_sub(1),
            _ => {}
        }
        kept.extend((dropped == 0).then_some(c));
    }
    (!is_verbose(source)).then_some(kept)
}

fn parse(source: &str, unicode: bool) -> Option<Hir> {
    regex_syntax::ParserBuilder::new().utf8(false).unicode(unicode).build().parse(source).ok()
}

fn compile(source: &str, ascii: bool) -> Result<Engine, String> {
    let plain = (ascii && source.is_ascii()).then(|| parse(source, false)).flatten();
    let Some(hir) = plain.or_else(|| parse(source, true)) else {
        let built = fancy_regex::RegexBuilder::new(source).backtrack_limit(STEP_LIMIT).build();
        return built
            .map(|regex| Engine::Backtracking(regex.into()))
            .map_err(|error| error.to_string());
    };
    // It will see a text or two, so whatever only pays off over many is left out.
    let config =
        meta::Config::new().utf8_empty(false).auto_prefilter(false).onepass(false).dfa(false);
    let built = meta::Builder::new().configure(config).build_from_hir(&hir);
    built.map(Engine::Linear).map_err(|_| "it is too large".into())
}

fn needles(hir: &Hir) -> Vec<String> {
    match hir.kind() {
        HirKind::Capture(group) => needles(&group.sub),
        HirKind::Repetition(repeated) if repeated.min > 0 => needles(&repeated.sub),
        HirKind::Alternation(branches) => {
            let best = |branch| needles(branch).into_iter().next();
            let each: Option<Vec<String>> = branches.iter().map(best).collect();
            each.map(|groups| groups.join("\n")).into_iter().collect()
        }
        HirKind::Concat(parts) => {
            // A word without regard to case is a run of small classes; take each run whole.
            let plain = |part: &Hir| matches!(part.kind(), HirKind::Literal(_)) || is_letter(part);
            let of_run = |run: &[Hir]| match run {
                [part] => needles(part),
                _ => prefixes(&Hir::concat(run.to_vec())),
            };
            let runs = parts.chunk_by(|a, b| plain(a) && plain(b));
            let mut groups: Vec<String> = runs.flat_map(of_run).collect();
            groups.sort_by_key(|group| std::cmp::Reverse(group.split('\n').map(str::len).min()));
            groups.truncate(3);
            groups
        }
        _ => prefixes(hir),
    }
}

fn is_letter(hir: &Hir) -> bool {
    let few = || Extractor::new().limit_class(3).extract(hir).is_finite();
    matches!(hir.kind(), HirKind::Class(_)) && few()
}

fn prefixes(hir: &Hir) -> Vec<String> {
    let found = Extractor::new().limit_class(3).limit_total(100).extract(hir);
    let line = |bytes: &[u8]| {
        let text = bytes.utf8_chunks().next()?.valid().split('\n').next()?;
        (!text.is_empty()).then(|| text.to_ascii_lowercase())
    };
    let lines = found.literals().and_then(|all| all.iter().map(|l| line(l.as_bytes())).collect());
    let lines: std::collections::BTreeSet<String> = lines.unwrap_or_default();
    let group = lines.into_iter().collect::<Vec<_>>().join("\n");
    (!group.is_empty()).then_some(group).into_iter().collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_text_without_the_needles_compiles_nothing() {
        let regex = Regex::new(r"(?i)\b(?:drop|truncate)\s+table").unwrap();
        assert_eq!(regex.is_match("drop it", "drop it"), Some(false));
        assert!(regex.compiled.iter().all(|engine| engine.get().is_none()));
        assert_eq!(regex.is_match("DROP  Table", "drop  table"), Some(true));
    }

    #[test]
    fn lookaround_leaves_the_other_needles() {
        let regex = Regex::new(r"(?<![)(])push(?!.*(--dry\)|-n))").unwrap();
        assert_eq!(regex.needles, ["push"]);
        assert_eq!(
            ["push -n", "push"].map(|text| regex.is_match(text, text)),
            [Some(false), Some(true)]
        );
    }

    #[test]
    fn lookahead_over_a_long_line_runs_out_of_time() {
        let text = "a".repeat(500_000);
        assert_eq!(Regex::new("(?=.*b)a").unwrap().is_match(&text, &text), None);
    }

    #[test]
    fn a_slow_pattern_runs_out_of_steps() {
        let text = "a".repeat(60);
        assert_eq!(Regex::new(r"^(a|aa|(?=a)a)+\1b").unwrap().is_match(&text, &text), None);
    }

    proptest! {
        #![proptest_config(crate::seeded(600))]

        #[test]
        fn the_shortcut_for_ascii_changes_no_answer(
            source in r"(\(\?[ims]\))?(\^|\$|\\b|\\B|\||([abéK.]|\\[wsW]|\[\^a\]|\((ab|k\*|B?)\|[ab]+\))([?*+]|\{2\}|\{1,2\})?){1,5}",
            text in "[abkAK \n]{0,8}|[abéÉk \n]{0,8}",
        ) {
            let expected = fancy_regex::Regex::new(&source).unwrap().is_match(&text).ok();
            prop_assert_eq!(Regex::new(&source).unwrap().is_match(&text, &text.to_ascii_lowercase()), expected);
        }

        #[test]
        fn lines_are_counted_as_each_would_be(
            source in r"(\(\?i\))?\^?(([abK]|\[ab\]|\.|\((ab|k|B?)\|[ab]+\))[?*+]?\|?){1,5}",
            text in "[abkABK\n]{0,16}",
        ) {
            let plain = fancy_regex::Regex::new(&source).unwrap();
            let expected = text.lines().filter(|line| plain.is_match(line).unwrap()).count();
            prop_assert_eq!(Regex::new(&source).unwrap().count_lines(&text, &text.to_ascii_lowercase()), expected);
        }

        #[test]
        fn needles_never_hide_a_match(
            source in r"(\(\?i\))?(([abK]|\[ab\]|\.|\((ab|k|B?)\|[ab]+\))[?*+]?\|?){1,5}",
            text in "[abkABK\n]{0,8}",
        ) {
            let expected = fancy_regex::Regex::new(&source).unwrap().is_match(&text).ok();
            prop_assert_eq!(Regex::new(&source).unwrap().is_match(&text, &text.to_ascii_lowercase()), expected);
        }
    }
}
