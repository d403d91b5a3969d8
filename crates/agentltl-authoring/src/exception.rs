//! The narrowest exception that lets a refused call through.
//!
//! It is made from what the journal has kept of the call. Where that is too little to tell the call
//! from others, there is none, since a wider one would switch the rule off unnoticed.

use agentltl_coding::matching::topic;
use agentltl_coding::{Violation, has_hidden_secret};
use camino::Utf8Path;
use cli_to_tools::{Access, Arg, Call, Effect, Glob, TextPath, ToolKind, ValueKind, split_words};
use serde_json::{Map, Value, json};

/// Arguments that say nothing of what a call is.
const INCIDENTAL: [&str; 6] =
    ["description", "piped_from", "timeout", "words", "subcommand", "whole"];

/// `folder` is where the rule file's globs start; `None` for a file that holds in every project.
pub fn narrowest(
    violation: &Violation,
    calls: &[Call],
    folder: Option<&Utf8Path>,
) -> Option<Value> {
    if violation.is_of_change {
        let glob = path_glob(Utf8Path::new(violation.path.as_ref()?), folder);
        return Some(
            json!({"tool": [topic::CHANGE, topic::COMMITTED], "where": {"file_path": glob}}),
        );
    }
    let Some(call) = calls.get(violation.call?) else {
        // The rule is about the line as a whole.
        let line = Some(&violation.part).filter(|line| is_complete(line))?;
        return Some(json!({"tool": "Bash", "with": {"command": line}}));
    };
    let is_its_path = |effect: &&Effect| {
        let mut names = [&effect.path.text].into_iter().chain(&effect.path.aliases);
        effect.path.is_known() && names.any(|name| Some(name) == violation.path.as_ref())
    };
    let only_effect = || call.effects.first().filter(|_| call.kind == ToolKind::Agent);
    if let Some(effect) = call.effects.iter().find(is_its_path).or_else(only_effect) {
        return Some(for_path(call, effect, folder));
    }
    let is_known = call.args.iter().flat_map(|(_, arg)| arg.values()).all(|value| value.is_known());
    let is_spelt_out = !call.source.contains(['$', '`']) || !is_known;
    let mut exception = match call.kind {
        ToolKind::Program if is_spelt_out && !call.stand_in => for_command(call)?,
        _ => for_arguments(call)?,
    };
    if let (None, Some(cwd)) = (folder, &call.cwd) {
        exception["when"] = json!({"cwd": path_glob(cwd, None)});
    }
    Some(exception)
}

/// Whether a stored text is as it was written, with nothing cut or hidden.
pub fn is_complete(text: &str) -> bool {
    !text.contains('…') && !has_hidden_secret(text)
}

fn for_path(call: &Call, effect: &Effect, folder: Option<&Utf8Path>) -> Value {
    let glob = path_glob(Utf8Path::new(&effect.path.text), folder);
    let key = match effect.access {
        Access::Read => "reads",
        Access::Write => "writes",
        Access::Delete => "deletes",
    };
    match effect.like {
        Some(tool) => json!({"tool": tool, "where": {"file_path": glob}}),
        None => json!({"tool": call.tool, "where": {key: glob}}),
    }
}

fn path_glob(path: &Utf8Path, folder: Option<&Utf8Path>) -> String {
    let inside = folder.and_then(|folder| path.strip_prefix(folder).ok());
    let path = inside.map_or(path.as_str(), |rest| if rest == "" { "." } else { rest.as_str() });
    let start = if TextPath::new(path).is_from_windows() { "" } else { "/" };
    format!("{start}{}", Glob::literal(path).as_str().replace('{', "[{]"))
}

fn for_command(call: &Call) -> Option<Value> {
    let words = split_words(&call.source).filter(|_| is_complete(&call.source))?;
    let is_redirection =
        |word: &String| word.trim_start_matches(['1', '2', '&']).starts_with(['>', '<']);
    let mut words: Vec<String> =
        words.into_iter().take_while(|word| !is_redirection(word)).collect();
    // What a push leaves unsaid is said here, so that the exception is for this branch alone.
    let refspecs = call.values("refspecs").iter().filter(|own| !words.contains(&own.text));
    let unsaid: Vec<String> = refspecs.map(|own| own.text.clone()).collect();
    let remote = (!unsaid.is_empty() && call.arg("remote").is_none()).then(|| "origin".to_owned());
    words.extend(remote.into_iter().chain(unsaid));
    let word = |word: &String| match word.as_str() {
        "*" => "[*]".to_owned(),
        _ if word.contains([' ', '\'', '"', ';', '|', '&', '(', ')', '#', '\\'])
            || word.is_empty() =>
        {
            shlex::try_quote(word).unwrap_or_default().into()
        }
        _ => word.clone(),
    };
    Some(json!({"command": words.iter().map(word).collect::<Vec<_>>().join(" "), "exact": true}))
}

fn for_arguments(call: &Call) -> Option<Value> {
    let mut with = Map::new();
    for (name, arg) in call.args.iter().filter(|(name, _)| !INCIDENTAL.contains(&name.as_str())) {
        let is_kept = |value: &cli_to_tools::Value| {
            value.is_known() && value.kind != ValueKind::Secret && is_complete(&value.text)
        };
        let value = match arg {
            // Prompts and other long texts are worded anew each time.
            _ if !arg.values().iter().all(is_kept) && call.kind == ToolKind::Agent => continue,
            _ if !arg.values().iter().all(is_kept) => return None,
            Arg::Flag => json!(true),
            Arg::Number(number) => json!(number),
            Arg::One(value) => json!(value.text),
            Arg::Many(values) => values.iter().map(|value| value.text.as_str()).collect(),
        };
        with.insert(name.clone(), value);
    }
    match with.is_empty() {
        true => call.args.is_empty().then(|| json!({"tool": call.tool})),
        false => Some(json!({"tool": call.tool, "with": with})),
    }
}
