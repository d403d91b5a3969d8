//! Command patterns that nobody would type.

use cli_to_tools::{WordPart, split_words};

use super::names::{Names, is_agent_tool, is_slip, mistaken_path};

/// Words that give a sentence away.
const PROSE: [&str; 14] = [
    "the", "to", "of", "on", "in", "into", "an", "any", "without", "with", "before", "after",
    "files", "directly",
];

/// What people leave `git` out of.
const GIT_VERBS: [&str; 7] = ["push", "commit", "rebase", "amend", "stash", "checkout", "merge"];

pub(super) fn doubt(pattern: &str, names: &Names) -> Option<String> {
    let words = split_words(pattern)?;
    let first = words.iter().position(|word| !word.contains('='))?;
    let words = &words[first..];
    let invocation = names.specs.invocation(words);
    if names.specs.synopsis(&invocation.program).is_none() || is_agent_tool(&words[0]) {
        return doubt_program(pattern, words, names);
    }
    let mut command = invocation.program.clone();
    for word in invocation.words.iter().map(|word| &word.value.text) {
        if names.specs.subcommands(&command).contains(&word.as_str()) {
            command = format!("{command} {word}");
            continue;
        }
        // After `pnpm`, any word may be the name of a script.
        let is_free = invocation.words.iter().any(|own| own.part == WordPart::Filler);
        let near = names.near_subcommand(&command, word).filter(|_| !is_free || word.len() > 5);
        if let Some(near) = near {
            return Some(format!("`{command} {word}` is not known; did you mean `{near}`?"));
        }
        break;
    }
    let known = names.specs.synopsis(&command)?.options;
    let undeclared = invocation.options.iter().filter(|own| !own.passed_on).map(|own| &own.flags);
    let mut undeclared = undeclared.filter(|flag| known.iter().all(|own| own.flag != **flag));
    let slip = undeclared
        .find_map(|flag| Some((flag, &known.iter().find(|own| is_slip(flag, &own.flag))?.flag)));
    (slip.map(|(flag, near)| format!("`{command}` has no `{flag}`; did you mean `{near}`?")))
        .or_else(|| is_prose(&words[1..], 2).then(|| not_a_command(pattern, "git push main")))
}

fn doubt_program(pattern: &str, words: &[String], names: &Names) -> Option<String> {
    let program = words[0].as_str();
    if let Some(tool) = ["Read", "Edit", "Write"].iter().find(|it| it.eq_ignore_ascii_case(program))
        && words.len() > 1
    {
        let path = words[1..].join(" ");
        return Some(format!(
            "`{pattern}` is taken for a command; for files, write `{tool}({path})`"
        ));
    }
    let verb = words.iter().take(2).find(|word| GIT_VERBS.contains(&word.as_str()));
    match verb.filter(|verb| *verb == program || program == "force") {
        Some(verb) if program == "force" => {
            Some(not_a_command(pattern, &format!("git {verb} --force")))
        }
        Some(verb) => Some(not_a_command(pattern, &format!("git {verb}"))),
        None if is_prose(&words[1..], 1) => Some(not_a_command(pattern, "cargo publish")),
        None if program.contains('*') && words.len() > 1 => None,
        None if program.contains(['/', '.']) => mistaken_path(program),
        None => names.misspelt(program),
    }
}

/// Whether one of these words, before the last, belongs in a sentence; or the last is `files`.
fn is_prose(words: &[String], least: usize) -> bool {
    let is_plain = words.iter().all(|word| !word.starts_with('-'));
    let Some((last, before)) = words.split_last() else { return false };
    let gives_away = before.iter().any(|word| PROSE.contains(&word.as_str()));
    is_plain
        && words.len() > least
        && (gives_away || ["files", "directly"].contains(&last.as_str()))
}

fn not_a_command(pattern: &str, example: &str) -> String {
    format!("`{pattern}` is no command; write it as it is typed, such as `{example}`")
}
