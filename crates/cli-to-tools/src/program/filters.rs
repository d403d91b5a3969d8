//! Programs that pass on some of the lines that they read.

use super::arguments::Parsed;
use super::effects::any_case;
use crate::expand::Field;
use crate::shell::{Content, Shell, Stream};
use crate::{FileTool, Glob, Sieve};

impl Shell<'_> {
    pub(super) fn filter(
        &mut self,
        call: usize,
        parsed: &Parsed,
        kind: &str,
        paths: &[Field],
    ) -> Stream {
        let mut stream = Stream::default();
        if kind == "tee" || paths.is_empty() {
            stream = self.open(&Field::known("-"));
        }
        for path in paths {
            if self.is_spent() {
                break;
            } else if kind == "tee" {
                let appends = parsed.has("append");
                let captured = !stream.tests.is_empty()
                    || !matches!(
                        stream.content,
                        Content::Text(_) | Content::File(_) | Content::Empty
                    );
                let like = if appends { FileTool::Edit } else { FileTool::Write };
                self.write(call, path, (!captured).then_some(like), stream.clone(), appends);
            } else {
                stream.append(self.open(path));
            }
        }
        let count = parsed.last("lines").map_or(Some(10), |count| count.text.parse().ok());
        let sieve = match kind {
            "cat" | "tee" if parsed.extra.is_empty() && !parsed.has("number") => return stream,
            "tail" if parsed.holds("bytes") || parsed.holds("lines=+*") => Sieve::Tail(0),
            "tail" => Sieve::Tail(count.unwrap_or(0)),
            "head" if let Some(count) = count.filter(|_| !parsed.has("bytes")) => {
                Sieve::Head(count)
            }
            "grep" => grep_sieve(parsed),
            "sed" => {
                let range = parsed.last("script").and_then(|script| {
                    script.text.strip_prefix("1,")?.strip_suffix('p')?.parse().ok()
                });
                range.filter(|_| parsed.has("quiet")).map_or(Sieve::Hidden, Sieve::Head)
            }
            "lines" => Sieve::Head(usize::MAX),
            _ => Sieve::Hidden,
        };
        let whole_lines =
            sieve != Sieve::Hidden && !parsed.holds("bytes|line_number|count") && paths.len() <= 1;
        stream.content = match stream.content {
            Content::Text(_) | Content::Lines(_) if whole_lines => {
                Content::Lines(stream.line("{}"))
            }
            _ => Content::Unknown,
        };
        stream.tests.retain(|(_, sieves)| sieve != Sieve::Hidden && sieves.len() < 16);
        stream.tests.iter_mut().for_each(|(_, sieves)| sieves.push(sieve.clone()));
        stream
    }
}

fn grep_sieve(parsed: &Parsed) -> Sieve {
    if parsed.holds("count|only_matching|files_with_matches|quiet|max_count|pattern_file") {
        return Sieve::Hidden;
    }
    let drops = parsed.has("invert_match");
    let mut globs = Vec::new();
    for pattern in parsed.values("regexp").iter().chain(parsed.values("pattern")) {
        let extended =
            parsed.has("extended_regexp") || parsed.tool == "rg" || !pattern.text.contains('\\');
        let regex = if extended {
            pattern.text.clone()
        } else {
            pattern.text.replace("\\|", "|").replace("\\(", "(").replace("\\)", ")")
        };
        for branch in branches(&regex) {
            let glob = pattern.as_known().and_then(|_| glob_of(&branch));
            let glob = glob
                .map(|glob| if parsed.has("ignore_case") { any_case(&glob) } else { glob })
                .filter(|glob| glob != "*" || drops);
            // What is not understood keeps nothing, and drops anything.
            globs.extend(glob.or(drops.then(|| "*".into())).map(Glob::new));
        }
    }
    if drops { Sieve::Drop(globs) } else { Sieve::Keep(globs) }
}

/// The alternatives of a regular expression, with one level of groups multiplied out.
fn branches(regex: &str) -> Vec<String> {
    let mut depth = 0i32;
    let splits = |c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        c == '|' && depth == 0
    };
    let multiply = |branch: &str| match branch
        .split_once('(')
        .and_then(|(before, rest)| Some((before, rest.split_once(')')?)))
    {
        Some((before, (group, after))) => {
            group.split('|').take(32).map(|item| format!("{before}{item}{after}")).collect()
        }
        None => vec![branch.to_owned()],
    };
    regex.split(splits).take(32).flat_map(multiply).collect()
}

fn glob_of(regex: &str) -> Option<String> {
    let (start, regex) = regex.strip_prefix('^').map_or(("*", regex), |rest| ("", rest));
    let (end, regex) = regex.strip_suffix('$').map_or(("*", regex), |rest| ("", rest));
    let mut glob = String::from(start);
    let mut chars = regex.chars().peekable();
    while let Some(c) = chars.next() {
        match c {
            '.' if chars.next_if_eq(&'*').is_some() => glob.push('*'),
            '.' => glob.push('?'),
            '\\' => glob.push_str(
                Glob::literal(&chars.next().filter(|c| !c.is_alphanumeric())?.to_string()).as_str(),
            ),
            '*' | '+' | '?' | '[' | '{' | '(' | ')' | '|' => return None,
            _ => glob.push(c),
        }
    }
    Some(glob + end)
}
