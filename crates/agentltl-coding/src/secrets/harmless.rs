//! The words of a line that are known to be harmless, and so may be stored and repeated.
//!
//! A list of what secrets look like always misses some. This is the other way round: a word is
//! kept for what it is to its program, if it also looks like a name. A miss only costs a terser
//! message.

use cli_to_tools::{Call, Detour, GivenOption, Invocation, Line, ToolKind, ValueKind, WordPart};

use super::scan::is_secret_name;
use crate::digest::digest;

/// The arguments of agents' and MCP tools that say where a call acts.
#[rustfmt::skip]
const PLACES: [&str; 20] = [
    "owner", "repo", "branch", "branches", "refspecs", "base", "head", "project", "project_id",
    "namespace", "environment", "database", "table", "url", "method", "model", "subagent_type",
    "state", "glob", "skill",
];

/// After one of these, a command is about credentials, and any later word may be one.
#[rustfmt::skip]
const LOGINS: [&str; 14] = [
    "login", "auth", "pass", "secret", "token", "key", "cred", "unlock", "crypt", "user", "otp", "pin",
    "config", "set",
];

/// Tools whose operands are any text at all.
const PRINTERS: [&str; 4] = ["echo", "printf", "export", "expect"];

/// Short options that carry a password in many programs.
const PASSWORD_FLAGS: [&str; 5] = ["-p", "-P", "-w", "-k", "-a"];

/// The digests of the words, sorted.
pub(super) struct Harmless(Vec<u64>);

impl Harmless {
    pub fn in_line(line: &Line) -> Self {
        let runs_tests = line.calls.iter().any(|call| call.runs_tests);
        let mut words = Vec::new();
        let calls = line.calls.iter().enumerate();
        for (place, call) in calls.filter(|(_, call)| call.kind != ToolKind::ShellLine) {
            let mut keep = |word: &str| words.push(digest(word.as_bytes()));
            of_arguments(call, &mut keep);
            match &call.invocation {
                Some(invocation) if call.runs_tests || runs_tests && filters_a_run(line, place) => {
                    of_test_run(invocation, &mut keep)
                }
                // What the line prints of a run's status is compared with its output later.
                Some(_) if runs_tests && call.tool == "echo" && !call.captured => {
                    call.values("words").iter().for_each(|word| keep(&word.text));
                }
                Some(invocation) => of_command(call, invocation, &mut keep),
                None => {}
            }
        }
        words.sort_unstable();
        Self(words)
    }

    /// Whether a word, or the value of an argument, may be kept as it is.
    pub fn holds(&self, word: &str) -> bool {
        is_trivial(word) || self.0.binary_search(&digest(word.as_bytes())).is_ok()
    }

    /// A word of a command with what may not be kept left out: `--token=…`, `-p…`, `NAME=…`.
    /// `None` if all of it may.
    pub fn shortened(&self, word: &str) -> Option<String> {
        match word.split_once('=') {
            _ if self.holds(word) => None,
            Some((name, value)) if is_flag(name) || is_variable_name(name) => {
                (!self.holds(value)).then(|| format!("{name}=…"))
            }
            _ if is_flag(word) => None,
            _ => match word.split_at_checked(2) {
                Some((flag, value)) if is_flag(flag) => {
                    (!self.holds(value)).then(|| format!("{flag}…"))
                }
                _ => Some("…".into()),
            },
        }
    }
}

fn of_arguments(call: &Call, keep: &mut impl FnMut(&str)) {
    keep(&call.tool);
    let effects = call.effects.iter().map(|effect| &effect.path);
    let is_placed = |name: &str| call.invocation.is_none() && PLACES.contains(&name);
    let arguments = call.args.iter().flat_map(|(name, arg)| {
        arg.values().iter().filter(move |value| {
            value.kind == ValueKind::Path
                || ["branches", "refspecs", "piped_from", "variables"].contains(&name.as_str())
                || is_placed(name) && is_name(&value.text)
        })
    });
    for value in arguments.chain(effects) {
        [&value.text].into_iter().chain(&value.aliases).for_each(|name| keep(name));
    }
}

fn filters_a_run(line: &Line, place: usize) -> bool {
    line.calls[..place].iter().rev().take(16).any(|run| run.detours.contains(&Detour::Pipe(place)))
}

/// A refusal tells the agent which run to repeat and what hid its result, so those words are needed.
fn of_test_run(invocation: &Invocation, keep: &mut impl FnMut(&str)) {
    let options = invocation.options.iter().filter(|option| !is_for_password(option));
    let values = options.flat_map(|option| &option.values);
    let words = invocation.words.iter().map(|word| &word.value).chain(values);
    words.filter(|word| !word.text.contains(['=', '@'])).for_each(|word| keep(&word.text));
}

fn of_command(call: &Call, invocation: &Invocation, keep: &mut impl FnMut(&str)) {
    // A wrapper's inner command speaks for its own words.
    let is_text = |text: &str| {
        let mut values = call.args.iter().flat_map(|(_, arg)| arg.values()).take(64);
        values
            .any(|own| matches!(own.kind, ValueKind::Text | ValueKind::Secret) && own.text == text)
    };
    let announces = |word: &str| LOGINS.iter().any(|part| word.contains(part));
    let mut is_open = invocation.has_spec && !PRINTERS.contains(&call.tool.as_str());
    for (at, word) in invocation.words.iter().enumerate() {
        let text = word.value.text.as_str();
        let is_value =
            invocation.options.iter().any(|own| own.next_word == Some(at) && is_for_password(own));
        let is_subcommand = matches!(word.part, WordPart::Subcommand | WordPart::Filler)
            || at == 0
                && word.part == WordPart::Choice
                && call.source.contains(text)
                && !announces(&invocation.program);
        let is_kept = match word.part {
            _ if word.is_path => true,
            _ if is_value || is_text(text) || !is_name(text) => false,
            _ => is_subcommand || is_open || text.contains(['/', '.']),
        };
        if is_kept {
            keep(text);
        }
        is_open &= word.is_path || !announces(text);
    }
    let declared = invocation.options.iter().filter(|own| invocation.has_spec && !own.passed_on);
    let values =
        declared.filter(|option| !is_for_password(option)).flat_map(|option| &option.values);
    values
        .filter(|value| is_name(&value.text) && !is_text(&value.text))
        .for_each(|value| keep(&value.text));
}

pub(super) fn is_for_password(option: &GivenOption) -> bool {
    let is_secret = |flag: &str| {
        is_secret_name(flag)
            || ["pass", "auth", "otp", "pin", "key"].iter().any(|word| flag.ends_with(word))
    };
    // A short flag that a spec pairs with a long one is known by that.
    option.flags.split('|').any(is_secret) || PASSWORD_FLAGS.contains(&option.flags.as_str())
}

/// Whether a text is made of plain words and small numbers, as the names that people give are:
/// `release/1.2`, `@types/node`, `https://example.com/api`.
pub(super) fn is_name(text: &str) -> bool {
    let is_word = |part: &str| {
        let letters = part.trim_end_matches(|c: char| c.is_ascii_digit());
        let mut after_first = letters.chars().skip(1);
        let is_plain =
            after_first.clone().all(char::is_lowercase) || after_first.all(char::is_uppercase);
        let digits = part.len() - letters.len();
        match letters.len() {
            0 => digits <= 5,
            // `s3`, `v12`, `k8s`, `e2e`
            _ if part.len() <= 3 => part.chars().all(char::is_alphanumeric),
            length => {
                length <= 20 && digits == 0 && is_plain && letters.chars().all(char::is_alphabetic)
            }
        }
    };
    let has_password = text.split_once('@').is_some_and(|(user, _)| user.contains(':'));
    text.len() <= 120 && !has_password && text.split(|c| "-_./:@,+*~^${}".contains(c)).all(is_word)
}

/// Too short to be a secret, or a reference to a value and not the value.
fn is_trivial(word: &str) -> bool {
    let variable = word.strip_prefix('$').map(|name| name.trim_matches(['{', '}']));
    word.len() <= 3 && !word.contains('=')
        || ["true", "false", "/dev/null"].contains(&word)
        || variable.is_some_and(is_variable_name)
        || !word.contains(char::is_alphanumeric) && word.len() <= 4
}

fn is_variable_name(name: &str) -> bool {
    let is_in_one_case = !name.contains(char::is_lowercase) || !name.contains(char::is_uppercase);
    name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && is_in_one_case
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

/// An option's name: `--dry-run`, `-rf`, `-delete`.
fn is_flag(word: &str) -> bool {
    let is_plain = |name: &str| name.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'-');
    match (word.strip_prefix("--"), word.strip_prefix('-')) {
        (Some(name), _) => name.len() <= 40 && (is_plain(name) || is_name(name)),
        (None, Some(letters)) => {
            let is_password =
                PASSWORD_FLAGS.iter().any(|flag| word.starts_with(flag)) && letters.len() > 6;
            is_plain(letters) && (letters.len() <= 4 || is_name(letters) && !is_password)
        }
        _ => false,
    }
}
