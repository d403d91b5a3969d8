//! Programs that pass on some of the lines that they read.

use crate::arguments::Arguments;
use crate::field::Field;
use crate::files::Effects;
use crate::glob::Glob;
use crate::model::{FileTool, OutputFilter};
use crate::spec::step::LineFilter;
use crate::stream::{Content, Stream};

/// Behind more filters than this, a test run counts as hidden.
const MAX_FILTERS: usize = 16;
const MAX_PATTERN: usize = 512;
const MAX_BRANCHES: usize = 64;

/// What comes out when the files, or else the standard input, pass through a filter.
pub fn pass(effects: &mut Effects, kind: LineFilter, args: &Arguments, paths: &[Field]) -> Stream {
    let mut stream = Stream::default();
    if kind == LineFilter::Tee || paths.is_empty() {
        stream = effects.files().open(&Field::known("-"));
    }
    // `Set-Content` may be given its text as an argument.
    if kind == LineFilter::Tee && args.has("value") {
        stream = Stream::of(Content::Text(Field::joined(args.values("value"), "\n")));
    }
    for path in paths {
        if effects.budget.is_spent() {
            break;
        } else if kind == LineFilter::Tee {
            tee(effects, path, &stream, args.has("append"));
        } else {
            stream.append(effects.files().open(path));
        }
    }
    // Each line from a folder has its file's name before it, so none looks like a summary.
    let omits_names = || {
        args.words
            .iter()
            .any(|it| it.text.starts_with('-') && it.text.contains('h') || it.is("--no-filename"))
    };
    if kind == LineFilter::Grep && args.has("recursive") && !paths.is_empty() && !omits_names() {
        stream.mixed &= paths.iter().any(|path| effects.files().is_plain_file(path));
    }
    let Some(filter) = output_filter(kind, args) else { return stream };
    let shown = filter != OutputFilter::Hidden;
    let whole_lines =
        shown && !args.has_any(&["bytes", "line_number", "count"]) && paths.len() <= 1;
    stream.content = match stream.content {
        Content::Text(_) | Content::Lines(_) if whole_lines => Content::Lines(stream.line("{}")),
        _ => Content::Unknown,
    };
    stream.tests.retain(|(_, filters)| shown && filters.len() < MAX_FILTERS);
    stream.tests.iter_mut().for_each(|(_, filters)| filters.push(filter.clone()));
    stream
}

/// Saving a program's output is not like the agent writing a file; saving given text is.
fn tee(effects: &mut Effects, path: &Field, stream: &Stream, appends: bool) {
    let given = stream.tests.is_empty()
        && matches!(stream.content, Content::Text(_) | Content::File(_) | Content::Empty);
    let like = if appends { FileTool::Edit } else { FileTool::Write };
    effects.write(path, given.then_some(like), stream.clone(), appends);
}

/// Nothing if the text passes unchanged.
fn output_filter(kind: LineFilter, args: &Arguments) -> Option<OutputFilter> {
    let lines = args.last("lines").map_or("10", |count| &count.text);
    // `tail -n +3` counts from the start.
    let count = lines.parse().ok().filter(|_| !args.has("bytes") && !lines.starts_with('+'));
    Some(match kind {
        LineFilter::Cat | LineFilter::Tee if args.extra.is_empty() && !args.has("number") => {
            return None;
        }
        LineFilter::Cat | LineFilter::Tee => OutputFilter::Hidden,
        LineFilter::Head => count.map_or(OutputFilter::Hidden, OutputFilter::Head),
        LineFilter::Tail => OutputFilter::Tail(count.unwrap_or(0)),
        LineFilter::Grep => grep_filter(args),
        LineFilter::Sed => sed_head(args).map_or(OutputFilter::Hidden, OutputFilter::Head),
        LineFilter::Reordered => OutputFilter::Head(usize::MAX),
    })
}

/// The 20 of `sed -n 1,20p`.
fn sed_head(args: &Arguments) -> Option<usize> {
    let script = args.last("script").filter(|_| args.has("quiet"))?;
    script.text.strip_prefix("1,")?.strip_suffix('p')?.parse().ok()
}

fn grep_filter(args: &Arguments) -> OutputFilter {
    if args.has_any(&[
        "count",
        "only_matching",
        "files_with_matches",
        "quiet",
        "max_count",
        "pattern_file",
    ]) {
        return OutputFilter::Hidden;
    }
    let drops = args.has("invert_match");
    let mut globs = Vec::new();
    for pattern in args.values("regexp").iter().chain(args.values("pattern")) {
        let extended =
            args.has_any(&["extended_regexp", "_extended"]) || !pattern.text.contains('\\');
        let regex = if extended {
            pattern.text.clone()
        } else {
            pattern.text.replace("\\|", "|").replace("\\(", "(").replace("\\)", ")")
        };
        // It is enough to know some of the lines that are kept.
        let regex = if drops { regex } else { regex.replace(r"\s*", "(| |  )") };
        for branch in branches(&regex) {
            let glob = pattern.as_known().and_then(|_| glob_of(&branch));
            let glob =
                glob.map(
                    |it| if args.has("ignore_case") { Glob::any_case(&it) } else { Glob::new(it) },
                );
            // What is not understood keeps nothing, and drops anything.
            match glob.filter(|glob| glob.as_str() != "*") {
                None if drops => globs.push(Glob::new("*")),
                glob => globs.extend(glob),
            }
        }
    }
    if drops { OutputFilter::Drop(globs) } else { OutputFilter::Keep(globs) }
}

/// The alternatives of a regular expression, with its groups multiplied out.
fn branches(regex: &str) -> Vec<String> {
    let mut depth = 0i32;
    let splits = |c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        c == '|' && depth == 0
    };
    let mut waiting: Vec<String> = regex.split(splits).map(str::to_owned).collect();
    waiting.reverse();
    let mut found = Vec::new();
    for _ in 0..MAX_BRANCHES {
        let Some(branch) = waiting.pop_if(|branch| branch.len() <= MAX_PATTERN) else { break };
        // The first group to close has none inside. One that is repeated stays as it is.
        let group = branch.split_once(')').and_then(|(start, after)| {
            let (before, group) = start.rsplit_once('(')?;
            let is_plain = !before.ends_with('\\') && !after.starts_with(['*', '+', '?', '{']);
            is_plain.then_some((before, group, after))
        });
        match group {
            Some((before, group, after)) => {
                let items = group.rsplit('|').take(MAX_BRANCHES + 1);
                waiting.extend(items.map(|item| format!("{before}{item}{after}")));
            }
            None => found.push(branch),
        }
    }
    // What is left over is not understood.
    found.extend(waiting.pop().map(|_| "(".to_owned()));
    found.sort();
    found.dedup();
    found
}

/// The glob for the lines that hold a match, if the expression is no more than text and dots.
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
