//! A whole shell line as pattern guards see it, for the rules that are imported from them.
//!
//! Their patterns were written for the text of a line, with a few quotes taken out. To give the
//! same verdicts that text must stay as it is, so `normalised` and `is_compound` look only at
//! quotes, and not at what the translator makes of the line.

use camino::{Utf8Path, Utf8PathBuf};
use cli_to_tools::{Child, Host, NoHost, TextPath, split_words};

use super::key::Derived;
use super::situation::Situation;

/// How many words of each command lose their quotes.
const LEADING_WORDS: usize = 4;

const CACHES: [&str; 5] =
    ["__pycache__", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".playwright-mcp"];

#[derive(Clone, Copy, PartialEq)]
enum Quoting {
    Bare,
    Double,
    /// Escaped, inside single quotes, or a quote itself.
    Literal,
}

fn quoting(line: &str) -> impl Iterator<Item = (usize, char, Quoting)> {
    let (mut quote, mut escaped) = (None, false);
    line.char_indices().map(move |(at, c)| {
        match (c, quote) {
            _ if std::mem::take(&mut escaped) => {}
            ('\\', None | Some('"')) => escaped = true,
            ('\'' | '"', None) => quote = Some(c),
            _ if quote == Some(c) => quote = None,
            (_, None) => return (at, c, Quoting::Bare),
            (_, Some('"')) => return (at, c, Quoting::Double),
            _ => {}
        }
        (at, c, Quoting::Literal)
    })
}

/// Whether the line is more than one plain command.
pub(super) fn is_compound(line: &str) -> bool {
    let line = line.trim();
    quoting(line).any(|(at, c, quoting)| {
        let (before, after) = (&line[..at], &line[at + c.len_utf8()..]);
        match (c, quoting) {
            (_, Quoting::Literal) => false,
            ('`', _) => true,
            ('$', _) => after.starts_with('('),
            ('|' | ';' | '\n' | '(', Quoting::Bare) => true,
            ('&', Quoting::Bare) => {
                !(after.is_empty() || after.starts_with('>') || before.ends_with(['>', '<']))
            }
            _ => false,
        }
    })
}

/// The line with each command's leading words unquoted, and its program without a folder.
pub(super) fn normalised(line: &str) -> String {
    let ends_word = |(_, c, quoting): &(usize, char, Quoting)| {
        *quoting == Quoting::Bare && (c.is_whitespace() || "|;&()`".contains(*c))
    };
    let breaks = quoting(line).filter(ends_word).map(|(at, c, _)| (at, Some(c)));
    let (mut result, mut start, mut counted) = (String::with_capacity(line.len()), 0, 0);
    for (end, separator) in breaks.chain([(line.len(), None)]) {
        let word = &line[start..end];
        let bare = word.replace(['\'', '"', '\\'], "");
        let plain = bare.chars().all(|c| c.is_ascii_alphanumeric() || "_./-".contains(c));
        if counted >= LEADING_WORDS || bare.is_empty() || counted == 0 && is_assignment(word) {
            result.push_str(word);
        } else {
            let name = bare.rsplit('/').next().filter(|name| counted == 0 && !name.is_empty());
            let name = name.unwrap_or(&bare);
            result.push_str(if plain { name } else { word });
            counted += usize::from(name != "sudo" && !bare.starts_with('-'));
        }
        result.extend(separator);
        if separator.is_some_and(|c| c == '\n' || !c.is_whitespace()) {
            counted = 0;
        }
        start = end + separator.map_or(0, char::len_utf8);
    }
    result
}

fn is_assignment(word: &str) -> bool {
    word.split_once('=').is_some_and(|(name, _)| {
        !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    })
}

/// Whether the line is one plain `rm`, all of whose operands satisfy the predicate.
pub(super) fn removes_only(predicate: Derived, line: &str, situation: &Situation) -> bool {
    let in_tree = |path: &Utf8Path| {
        let roots = || situation.roots.iter().map(Utf8PathBuf::as_path).chain([situation.cwd]);
        let usable = |root: &&Utf8Path| root.parent().is_some() && Some(*root) != situation.home;
        roots().filter(usable).any(|root| path.starts_with(root))
            && roots().all(|root| path != root)
            && path.components().all(|part| part.as_str() != ".git")
    };
    let qualifies = |operand: &String| {
        let literal = !operand.contains(['~', '$', '`', '*', '?', '['])
            && TextPath::new(operand).names().all(|part| part != "..");
        let path = NoHost.resolve(&situation.cwd.child(operand));
        literal
            && match predicate {
                Derived::IsEphemeralScratch => {
                    path.file_name().is_some_and(|name| CACHES.contains(&name))
                }
                Derived::IsRecoverable => {
                    in_tree(&path) && situation.facts.can_restore(&path) == Ok(true)
                }
                _ => in_tree(&path),
            }
    };
    // Each operand is tried, so that git is asked about all of them at once.
    let operands = removed(line).unwrap_or_default();
    !operands.is_empty()
        && operands.iter().filter(|operand| qualifies(operand)).count() == operands.len()
}

fn removed(line: &str) -> Option<Vec<String>> {
    let words = split_words(line).filter(|_| !is_compound(line))?;
    let mut words = words.into_iter().skip_while(|word| word == "sudo" || is_assignment(word));
    words.next().filter(|program| TextPath::new(program).file_name() == "rm")?;
    let mut options = true;
    let is_operand = |word: &String| {
        let option = options && word.starts_with('-');
        options &= word != "--";
        !option
    };
    Some(words.filter(is_operand).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_leading_words_lose_their_quotes() {
        for (line, expected) in [
            (r#"g\it "push" '--force' origin "main" "x""#, r#"git push --force origin main "x""#),
            (r#"A="b" sudo /usr/bin/'rm' -rf "a b" "c/d""#, r#"A="b" sudo rm -rf "a b" c/d"#),
            (r#"a b c d "e" && "f" '$g'"#, r#"a b c d "e" && f '$g'"#),
            ("echo 'é; \"x\"' \"open", "echo 'é; \"x\"' open"),
        ] {
            assert_eq!(normalised(line), expected);
        }
    }

    #[test]
    fn operators_count_outside_quotes() {
        for line in
            ["a | b", "a; b", "a\nb", "a && b", "a & b", "(a)", "a <(b)", "a \"$(b)\"", "a `b`"]
        {
            assert!(is_compound(line), "{line}");
        }
        for line in
            ["a &", "a 2>&1", "a &> f", "a '|;$(b)'", "a \"b; c\"", r"a \;", "a\n", "a \\\n b"]
        {
            assert!(!is_compound(line), "{line}");
        }
    }
}
