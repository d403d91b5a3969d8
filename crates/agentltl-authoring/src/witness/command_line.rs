//! Shell lines that may fit a selector.

use agentltl_coding::matching::{Check, Derived, Key, Selector, topic};
use cli_to_tools::{Access, Specs, Synopsis};

use super::{combinations, sample};

/// How many of the commands that share a tool's name are tried.
const MAX_COMMANDS: usize = 3;

/// What one check adds to a line, in the order in which the parts are written.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Before(String),
    /// It takes the place of the program and its subcommands.
    Command(String),
    /// An option between the program and its subcommands.
    Global(String),
    Subcommand(String),
    Option(String),
    /// An operand, which is this many places after the first.
    Operand(usize, String),
    After(String),
    Nothing,
}

pub(super) fn spellings(tool: &str, selector: &Selector, specs: &Specs) -> Vec<String> {
    let mut lines = Vec::new();
    for synopsis in commands(tool, specs).into_iter().take(MAX_COMMANDS) {
        let parts = |(key, check): &(Key, Check)| parts(key, check, &synopsis, tool == "*");
        let mut lists: Vec<Vec<Part>> = selector.checks.iter().map(parts).collect();
        // An exception may cover the bare command.
        lists.push(vec![Part::Nothing, Part::Operand(usize::MAX, "y".into())]);
        lines.extend(combinations(&lists).into_iter().map(|parts| line(&synopsis.command, parts)));
    }
    lines
}

/// The ways to type a tool's name.
fn commands(tool: &str, specs: &Specs) -> Vec<Synopsis> {
    let bare = |command: &str| Synopsis { command: command.to_owned(), ..Synopsis::default() };
    if tool == topic::TESTS {
        return specs.synopses("pytest");
    }
    let name = sample::of_glob(tool);
    let is_glob = name != tool && tool != "*";
    let mut fitting = if is_glob { specs.tools() } else { Vec::new() };
    fitting.retain(|own| cli_to_tools::Glob::borrowed(tool).matches(&own.name));
    let known = specs.synopses(fitting.first().map_or(&name, |own| &own.name));
    if is_glob {
        let program = bare(tool.split(['_', '*']).next().unwrap_or_default());
        return known.into_iter().take(1).chain([program, bare(&name)]).collect();
    } else if !known.is_empty() {
        return known;
    }
    // An undeclared subcommand has the options of its program.
    let below = |(at, _): (usize, &str)| {
        let parent = specs.synopses(&name[..at]).into_iter().next()?;
        let command = format!("{} {}", parent.command, name[at + 1..].replace('_', " "));
        let hyphenated = format!("{} {}", parent.command, name[at + 1..].replace('_', "-"));
        let of = |command: String| {
            specs.synopsis(&command).unwrap_or(Synopsis { command, ..parent.clone() })
        };
        Some(vec![of(hyphenated), of(command), bare(&name)])
    };
    name.rmatch_indices('_').find_map(below).unwrap_or_else(|| vec![bare(&name)])
}

fn line(command: &str, mut parts: Vec<Part>) -> String {
    if !parts.iter().any(|part| matches!(part, Part::Command(_))) {
        parts.push(Part::Command(command.to_owned()));
    }
    parts.sort();
    parts.dedup();
    let (mut words, mut operands) = (Vec::new(), 0);
    for part in parts {
        match part {
            Part::Operand(place, text) => {
                let skipped = if place == usize::MAX { 0 } else { place.saturating_sub(operands) };
                words.extend(std::iter::repeat_n("y".to_owned(), skipped).chain([text]));
                operands += skipped + 1;
            }
            Part::Before(text) | Part::Command(text) | Part::Subcommand(text) => words.push(text),
            Part::Option(text) | Part::After(text) => words.push(text),
            Part::Global(option) => {
                words
                    .last_mut()
                    .into_iter()
                    .for_each(|own| *own = own.replacen(' ', &format!(" {option} "), 1));
            }
            Part::Nothing => {}
        }
    }
    words.join(" ")
}

/// The parts that may make a line pass one check, the likeliest first.
fn parts(key: &Key, check: &Check, synopsis: &Synopsis, is_any_tool: bool) -> Vec<Part> {
    let mut parts = match check {
        Check::Command(pattern) => of_pattern(&pattern.text),
        Check::Spells(pattern) => of_pattern(pattern),
        Check::Present(wanted) => for_presence(key, *wanted, synopsis),
        Check::List(items) => {
            let words: Vec<String> = items.iter().map(|item| quoted(item)).collect();
            vec![Part::Operand(0, words.join(" "))]
        }
        _ => {
            let each = |value: String| match key {
                Key::Given(name) => for_argument(name, &value, synopsis),
                Key::Derived(derived) => for_derived(*derived, &value, synopsis, is_any_tool),
            };
            sample::of_check(check).into_iter().flat_map(each).collect()
        }
    };
    parts.retain(|part| !matches!(part, Part::Operand(_, text) if text.is_empty()));
    parts.push(Part::Nothing);
    parts
}

fn of_pattern(pattern: &str) -> Vec<Part> {
    let word = |word: &str| {
        if word.contains('*') || word.ends_with('/') { sample::of_glob(word) } else { word.into() }
    };
    let filled: Vec<String> = pattern.split(' ').map(word).collect();
    let whole = filled.join(" ");
    // A `require` fires on its command without the options.
    let plain = whole.split(" -").next().unwrap_or_default().to_owned();
    // A pattern that ends in an option may lack its value.
    [whole.clone(), whole + " x", pattern.to_owned(), plain].map(Part::Command).into()
}

fn for_presence(key: &Key, is_wanted: bool, synopsis: &Synopsis) -> Vec<Part> {
    match (key, is_wanted) {
        (Key::Derived(Derived::Printed), false) => vec![Part::After("> /dev/null".into())],
        (Key::Derived(Derived::Filtered), true) => vec![Part::After("| grep x".into())],
        (Key::Derived(Derived::Printed), true) => Vec::new(),
        (Key::Given(name), false) if name == "whole" => vec![Part::Operand(0, "x.py".into())],
        (_, false) => Vec::new(),
        (Key::Derived(derived), true) => {
            for_derived(*derived, "x", synopsis, synopsis.command == "x")
        }
        (Key::Given(name), true) => {
            let own =
                synopsis.options.iter().filter(|own| own.argument == *name && !own.takes_value);
            let flags = own.map(|option| Part::Option(option.flag.clone()));
            let by_name = Part::Option(format!("--{}", name.replace('_', "-")));
            let valued = for_argument(name, "x", synopsis);
            flags.chain([Part::Nothing, by_name]).chain(valued).collect()
        }
    }
}

fn for_argument(name: &str, value: &str, synopsis: &Synopsis) -> Vec<Part> {
    let word = quoted(value);
    let declared = synopsis.options.iter().filter(|option| option.argument == name);
    let mut parts: Vec<Part> = Vec::new();
    for flag in declared.map(|option| &option.flag) {
        parts.extend([format!("{flag} {word}"), format!("{flag}={word}")].map(Part::Option));
        parts.push(Part::Global(format!("{flag} {word}")));
    }
    let place = synopsis.positionals.iter().position(|own| own == name);
    parts.extend(place.map(|place| Part::Operand(place, word.clone())));
    match name {
        "redirect_to" | "overwrite_to" => parts.push(Part::After(format!("> {word}"))),
        "redirect_from" => parts.push(Part::After(format!("< {word}"))),
        "stdin" | "code" => parts.push(Part::After(format!("<<< {word}"))),
        "piped_from" => parts.push(Part::Before(format!("{} |", value.replace('_', " ")))),
        "variables" => parts.push(Part::Operand(0, format!("${value}"))),
        "branches" => parts.push(Part::Operand(0, format!("origin {word}"))),
        "subcommand" | "words" | "argv" => parts.push(Part::Subcommand(word)),
        _ if parts.is_empty() => {
            let option = name
                .strip_suffix("_suffix")
                .and_then(|own| synopsis.options.iter().find(|option| option.argument == own));
            parts.extend(option.map(|option| Part::Option(format!("{}={word}", option.flag))));
            parts.extend([
                Part::Operand(0, word),
                Part::Operand(0, quoted(&format!("{name}={value}"))),
            ]);
        }
        _ => {}
    }
    parts
}

fn for_derived(derived: Derived, value: &str, synopsis: &Synopsis, is_any_tool: bool) -> Vec<Part> {
    let word = quoted(value);
    match derived {
        Derived::Effects(access) if is_any_tool => vec![Part::Command(match access {
            Some(Access::Write) => format!("echo x > {word}"),
            Some(Access::Delete) => format!("rm {word}"),
            Some(Access::Read) | None => format!("cat {word}"),
        })],
        Derived::Effects(_) | Derived::Everything => {
            let of_paths = synopsis.options.iter().filter(|option| option.is_path).take(3);
            let options = of_paths.map(|option| Part::Option(format!("{} {word}", option.flag)));
            let redirections = [">", "<"].map(|sign| Part::After(format!("{sign} {word}")));
            let operands = [0, 1].map(|place| Part::Operand(place, word.clone()));
            operands.into_iter().chain(options).chain(redirections).collect()
        }
        Derived::Phrase => vec![Part::Subcommand(value.to_owned())],
        Derived::Written => {
            let before = Part::Before(value.strip_suffix(" x").unwrap_or(value).to_owned());
            vec![Part::Command(value.to_owned()), Part::Operand(0, value.trim().to_owned()), before]
        }
        Derived::Earlier => vec![Part::Before(format!("{value};"))],
        Derived::Via if value == "x" || value == "ssh" => vec![Part::Before("ssh host".into())],
        Derived::Via => vec![Part::Before(format!("{} x", value.replace('_', " ")))],
        _ => Vec::new(),
    }
}

/// A value as one word of a shell line, in which `~/` still stands for the home folder.
pub(super) fn quoted(value: &str) -> String {
    let (home, rest) = value.split_at(if value.starts_with("~/") { 2 } else { 0 });
    format!("{home}{}", shlex::try_quote(rest).unwrap_or_default())
}
