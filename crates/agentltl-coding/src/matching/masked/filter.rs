//! What `grep`, `cut`, `sed` and their like leave of some lines.

use cli_to_tools::Call;
use fancy_regex::Regex;

use crate::matching::change::{Script, posix_pattern};

pub(super) enum Filter {
    /// `grep`
    Select {
        patterns: Vec<Regex>,
        drops: bool,
        only_matches: bool,
    },
    /// `cut`, with the ranges counted from one; without a delimiter, of characters.
    Cut {
        delimiter: Option<char>,
        ranges: Vec<(usize, usize)>,
    },
    Edit(Script),
    /// Only names or numbers come out.
    NoValues,
}

impl Filter {
    /// `None` if the call is no filter, or is not understood.
    pub fn of(call: &Call) -> Option<Self> {
        let text =
            |name| call.values(name).first().filter(|own| own.is_known()).map(|own| &*own.text);
        match call.tool.as_str() {
            "Grep" if matches!(text("output_mode"), Some("files_with_matches" | "count")) => {
                Some(Self::NoValues)
            }
            "grep" | "rg" if call.arg("count").or(call.arg("quiet")).is_some() => {
                Some(Self::NoValues)
            }
            "grep" | "rg" | "Grep" => Self::of_search(call),
            "cut" => {
                let delimiter = text("fields")
                    .map(|_| text("delimiter").and_then(|own| own.chars().next()).unwrap_or('\t'));
                let ranges = text("fields").or(text("characters")).or(text("bytes"))?;
                let is_plain = call.arg("extra_args").is_none();
                Some(Self::Cut { delimiter, ranges: ranges_of(ranges).filter(|_| is_plain)? })
            }
            "sed" | "gsed" => Script::of_filter(call).map(Self::Edit),
            "awk"
                if text("field_separator") == Some("=") && prints_first_field(text("program")?) =>
            {
                Some(Self::Cut { delimiter: Some('='), ranges: vec![(1, 1)] })
            }
            "jq" if call
                .values("argv")
                .iter()
                .any(|word| word.text.trim_start_matches(['.', '|', ' ']) == "keys") =>
            {
                Some(Self::NoValues)
            }
            _ => None,
        }
    }

    fn of_search(call: &Call) -> Option<Self> {
        let has = |names: &[&str]| names.iter().any(|name| call.arg(name).is_some());
        let shows_more = [
            "context",
            "after_context",
            "before_context",
            "-A",
            "-B",
            "-C",
            "pattern_file",
            "multiline",
        ];
        let given: Vec<_> = call.values("regexp").iter().chain(call.values("pattern")).collect();
        if has(&shows_more) || given.is_empty() {
            return None;
        }
        let is_basic =
            call.tool == "grep" && !has(&["extended_regexp"]) && !call.source.starts_with("egrep");
        let case = if has(&["ignore_case", "smart_case", "-i"]) { "(?i)" } else { "" };
        let is_perl =
            call.tool != "grep" || call.values("extra_args").iter().any(|own| own.text == "-P");
        let pattern = |value: &&cli_to_tools::Value| {
            let source = match &value.text {
                _ if !value.is_known()
                    || value.text.contains(['$', '`']) && !value.text.ends_with('$') =>
                {
                    return None;
                }
                text if has(&["fixed_strings"]) => fancy_regex::escape(text).into_owned(),
                text if is_perl => text.clone(),
                text => posix_pattern(text, is_basic)?,
            };
            Regex::new(&format!("{case}{source}")).ok()
        };
        Some(Self::Select {
            patterns: given.iter().map(pattern).collect::<Option<_>>()?,
            drops: has(&["invert_match"]),
            only_matches: has(&["only_matching", "-o"]),
        })
    }

    /// If the lines are not the real ones, any of them may be what a search finds.
    pub fn apply(&self, text: String, is_real: bool) -> String {
        let by_line =
            |each: &dyn Fn(&str) -> String| text.lines().map(|line| each(line) + "\n").collect();
        match self {
            Self::Select { patterns, only_matches: true, .. } => by_line(&|line| {
                let found = patterns.iter().flat_map(|pattern| pattern.find_iter(line));
                let found: Vec<&str> =
                    found.map(|own| own.map_or(line, |own| own.as_str())).collect();
                if found.is_empty() && !is_real { line.to_owned() } else { found.join("\n") }
            }),
            Self::Select { patterns, drops, .. } if is_real => by_line(&|line| {
                let fits = patterns.iter().any(|pattern| pattern.is_match(line).unwrap_or(!drops));
                if fits == *drops { String::new() } else { line.to_owned() }
            }),
            Self::Select { .. } => text,
            Self::Cut { delimiter, ranges } => by_line(&|line| cut(line, *delimiter, ranges)),
            Self::Edit(script) => script.result(Some(&text)).unwrap_or(text),
            Self::NoValues => String::new(),
        }
    }
}

/// `1,3-5,7-`
fn ranges_of(text: &str) -> Option<Vec<(usize, usize)>> {
    let end = |text: &str, open| if text.is_empty() { Some(open) } else { text.parse().ok() };
    let range = |part: &str| {
        let (from, to) = part.split_once('-').unwrap_or((part, part));
        Some((end(from, 1)?, end(to, usize::MAX)?))
    };
    text.split(',').map(range).collect()
}

fn cut(line: &str, delimiter: Option<char>, ranges: &[(usize, usize)]) -> String {
    let is_kept = |place: usize| ranges.iter().any(|(from, to)| (*from..=*to).contains(&place));
    match delimiter {
        // A line without the delimiter is shown whole.
        Some(delimiter) if !line.contains(delimiter) => line.to_owned(),
        Some(delimiter) => {
            let fields = line.split(delimiter).zip(1..).filter(|(_, place)| is_kept(*place));
            Vec::from_iter(fields.map(|(field, _)| field)).join(&delimiter.to_string())
        }
        None => {
            line.chars().zip(1..).filter(|(_, place)| is_kept(*place)).map(|(c, _)| c).collect()
        }
    }
}

/// Whether an awk program prints `$1`, and of the other fields no more than their lengths.
fn prints_first_field(program: &str) -> bool {
    let program = program
        .replace("length($2)", "")
        .replace("$2==", "")
        .replace("$2 ==", "")
        .replace("$2!=", "");
    let mut prints =
        program.split("print").skip(1).map(|rest| rest.trim_start_matches('f').trim_start());
    program.contains("print")
        && prints.all(|rest| rest.starts_with(['$', '"', '(']))
        && program.split('$').skip(1).all(|field| field.starts_with('1'))
}
