//! Whether a command spells the pattern of a guard tag, such as `git push --force` or `rm * data/*`.
//!
//! The pattern's words must come in order, with only options between them unless a `*` stands
//! there. Its options may be anywhere. Messages, search patterns and other text do not count.

use cli_to_tools::{Arg, Call, Glob, TextPath, ToolKind, ValueKind, split_words};

/// Arguments whose text is run, not just mentioned.
const RUN_TEXT: [&str; 2] = ["command", "execute"];

/// No pattern needs more of a command than this.
const MAX_WORDS: usize = 400;

pub(super) fn spells(pattern: &str, call: &Call, earlier: &[Call]) -> bool {
    if call.kind != ToolKind::Program {
        // What cannot be read as commands is searched as words.
        let mut unread = call.values("opaque").iter();
        return unread.any(|part| {
            let call = Call {
                source: part.text.replace(['{', '}', '(', ')', ';', '"', '\''], " "),
                ..Call::default()
            };
            spells(pattern, &call, earlier)
        });
    }
    let pattern = pattern.to_lowercase();
    let mut commands =
        pattern.rsplit(['|', ';', '&']).filter(|part| !part.trim_matches([' ', '*']).is_empty());
    let mut earlier = earlier.iter().rev();
    commands.next().is_some_and(|last| spells_one(last, call))
        && commands.all(|part| earlier.any(|call| spells_one(part, call)))
}

fn spells_one(pattern: &str, call: &Call) -> bool {
    // A `*` inside a word may also reach across words.
    let pattern = &pattern.replace("*-", "* -").replace("./", "").replace(">>", ">");
    let spread = pattern.replace('*', "* * *");
    [as_written(call), as_understood(call)].iter().any(|words| {
        [pattern, &spread].iter().any(|pattern| {
            let (options, rest): (Vec<&str>, Vec<&str>) =
                pattern.split_whitespace().partition(|word| word.starts_with('-'));
            options.iter().all(|option| has_option(option, words, call)) && in_order(&rest, words)
        })
    })
}

fn as_written(call: &Call) -> Vec<String> {
    let text = call
        .args
        .iter()
        .flat_map(|(_, arg)| arg.values())
        .filter(|value| value.kind == ValueKind::Text);
    let text: Vec<&str> = text.map(|value| value.text.as_str()).take(MAX_WORDS).collect();
    // What cannot be read as a command is taken word by word.
    let words = split_words(&call.source)
        .unwrap_or_else(|| call.source.split_whitespace().map(str::to_owned).collect());
    // To a pattern, every redirection of output is `>`.
    let words = words.into_iter().map(|word| match word.trim_start_matches(char::is_numeric) {
        ">" | ">>" | ">|" | "&>" | "&>>" => ">".to_owned(),
        _ => word,
    });
    let is_text = |(at, word): &(usize, String)| {
        *at > 0
            && (word.contains([' ', '\n'])
                || text.contains(&word.as_str())
                    && !call.effects.iter().any(|effect| effect.path.aliases.contains(word)))
    };
    words
        .take(MAX_WORDS)
        .enumerate()
        .filter(|word| !is_text(word))
        .map(|(_, word)| word.to_lowercase())
        .collect()
}

/// The same after variables and aliases, and with the statements given to a database client.
fn as_understood(call: &Call) -> Vec<String> {
    let listed = call.arg("argv").is_some();
    let name = call.tool.split('_').take(if listed { 1 } else { usize::MAX });
    let own = call.args.iter().filter(|(key, _)| {
        if listed {
            key == "argv" || RUN_TEXT.contains(&key.as_str())
        } else {
            !["words", "branches", "piped_from", "variables", "cwd"].contains(&key.as_str())
        }
    });
    let values = own.flat_map(|(key, arg)| {
        let runs = RUN_TEXT.contains(&key.as_str());
        arg.values().iter().flat_map(move |value| match value.kind {
            ValueKind::Text if runs => value.text.split_whitespace().take(MAX_WORDS).collect(),
            ValueKind::Word if !value.text.contains(' ') => vec![value.text.as_str()],
            ValueKind::Path => value
                .aliases
                .iter()
                .filter(|name| !TextPath::new(name).is_absolute())
                .take(1)
                .map(String::as_str)
                .collect(),
            _ => Vec::new(),
        })
    });
    name.chain(values).take(MAX_WORDS).map(str::to_lowercase).collect()
}

fn has_option(option: &str, words: &[String], call: &Call) -> bool {
    let is_short = |word: &str| word.starts_with('-') && !word.starts_with("--");
    let bundled = |letter| words.iter().any(|word| is_short(word) && word.contains(letter));
    let by_name = call.arg(&option.trim_start_matches('-').replace('-', "_")) == Some(&Arg::Flag);
    by_name
        || words.iter().any(|word| fits(option, word))
        || is_short(option) && option.len() <= 4 && option[1..].chars().all(bundled)
}

fn in_order(pattern: &[&str], words: &[String]) -> bool {
    let is_option = |word: &String| word.starts_with(['-', '+']);
    // `reached[i]`: the pattern so far can end just before word `i`.
    let mut reached = vec![true; words.len() + 1];
    for (index, part) in pattern.iter().enumerate() {
        // A word that stands alone may be the start of an argument: `prod` in `production`.
        let alone = index + 1 == pattern.len() && (index == 0 || pattern[index - 1] == "*");
        let longer = format!("{part}*");
        let mut next = vec![false; reached.len()];
        for (at, word) in words.iter().enumerate() {
            let skippable = is_option(word)
                || at > 0 && is_option(&words[at - 1]) && !words[at - 1].contains('=');
            reached[at + 1] |= reached[at] && (skippable || *part == "*");
            next[at + 1] = reached[at]
                && fits(if alone && at > 0 && part.len() > 3 { &longer } else { part }, word);
        }
        if *part != "*" {
            reached = next;
        }
    }
    reached.contains(&true)
}

/// Whether a word of the pattern is this word, or a part of it between punctuation.
fn fits(part: &str, word: &str) -> bool {
    let word = if word.starts_with('-') && !part.starts_with('-') {
        word.split_once('=').map_or("", |(_, value)| value)
    } else {
        word
    };
    let body: Vec<String> =
        part.split('*').map(|text| Glob::literal(text).as_str().to_owned()).collect();
    let open = |edge: Option<char>| edge.is_some_and(|c| !c.is_alphanumeric() && c != '-');
    let before = if open(part.chars().next()) { "*" } else { "*[!a-z0-9_-]" };
    let after = if open(part.chars().last()) { "*" } else { "[!a-z0-9_]*" };
    !word.is_empty()
        && Glob::new(format!("{before}{}{after}", body.join("*"))).matches(&format!(" {word} "))
}
