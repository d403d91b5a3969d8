//! Arguments that the tools of a selector do not have.

use agentltl_core::nearest;
use cli_to_tools::{ArgType, COMMON_ARGUMENTS, Specs, tool_name};

use super::names::is_agent_tool;
use crate::matching::{Check, Key, Selector, change, topic};
use crate::yaml::unknown;

/// The agents' own tools, with their arguments where those are the same in every agent.
pub(super) const AGENT_TOOLS: [(&str, &[&str]); 18] = [
    (topic::CHANGE, &change::ARGUMENTS),
    (topic::COMMITTED, &change::ARGUMENTS),
    ("Read", &["file_path", "offset", "limit", "pages"]),
    ("Write", &["file_path", "content", "new_string"]),
    ("Edit", &["file_path", "old_string", "new_string", "replace_all", "edits", "content"]),
    (
        "Bash",
        &["command", "description", "timeout", "run_in_background", "dangerouslyDisableSandbox"],
    ),
    ("WebFetch", &["url", "prompt"]),
    ("MultiEdit", &[]),
    ("NotebookEdit", &[]),
    ("Delete", &[]),
    ("Monitor", &[]),
    ("PowerShell", &[]),
    ("Grep", &[]),
    ("Glob", &[]),
    ("WebSearch", &[]),
    ("Agent", &[]),
    ("Task", &[]),
    ("TodoWrite", &[]),
];

type Arguments = Vec<(String, ArgType)>;

pub(super) fn doubts(selector: &Selector, specs: &Specs) -> Vec<String> {
    let is_normal = |name: &&str| is_agent_tool(name) || tool_name(name) == *name;
    let is_open = |name: &str| {
        name.contains(['*', '?', '[', '@']) && !topic::is_of_files(name)
            || name.starts_with("mcp__")
    };
    let tools: Vec<&str> = selector.tools.texts().filter(is_normal).collect();
    let arguments: Option<Vec<_>> = tools.iter().map(|tool| arguments_of(tool, specs)).collect();
    let Some(arguments) = arguments.filter(|_| !selector.tools.texts().any(is_open)) else {
        return Vec::new();
    };
    let arguments = arguments.concat();
    let doubt = |(key, check): &(Key, Check)| {
        let Key::Given(key) = key else { return None };
        let types: Vec<_> = arguments.iter().filter(|(name, _)| name == key).collect();
        let is_pattern = matches!(check, Check::Globs(_) | Check::Matches(_));
        match types[..] {
            [] => Some(lacks(&tools, key, check, &arguments)),
            _ if is_pattern && types.iter().all(|(_, kind)| *kind == ArgType::Flag) => Some(
                format!("`{key}` is a flag, which no pattern fits; write `with: {{{key}: true}}`"),
            ),
            _ => None,
        }
    };
    selector.checks.iter().filter_map(doubt).collect()
}

fn lacks(tools: &[&str], key: &str, check: &Check, arguments: &Arguments) -> String {
    let known = arguments.iter().map(|(name, _)| name.as_str());
    let program = tools.first().filter(|tool| !is_agent_tool(tool));
    let tools = tools.join("`, `");
    let Some(program) = program.filter(|_| nearest(key, known.clone()).is_none()) else {
        let hint = unknown("argument", key, known).replacen("unknown", "no", 1);
        return format!("`{tools}` has {hint}");
    };
    let value = match check {
        Check::Equals(text) => format!(" {text}"),
        Check::Globs(globs) => format!(" {}", globs.texts().next().unwrap_or_default()),
        _ => String::new(),
    };
    let command = format!("{} --{}{value}", program.replace('_', " "), key.replace('_', "-"));
    format!(
        "`{tools}` has no argument `{key}`; for an option, write `command: {command}`, \
         and `agentltl translate` shows the others"
    )
}

/// `None` if the tool may have any.
fn arguments_of(tool: &str, specs: &Specs) -> Option<Arguments> {
    if is_agent_tool(tool) {
        let (_, names) =
            AGENT_TOOLS.iter().find(|(name, names)| *name == tool && !names.is_empty())?;
        return Some(names.iter().map(|name| ((*name).to_owned(), ArgType::Text)).collect());
    }
    let list = |name: &str| (name.to_owned(), ArgType::List);
    let mut own = match specs.tool(tool) {
        Some(info) => info.arguments,
        // An undeclared subcommand has the options of its program.
        None if specs.has_program(tool) => {
            let parent = tool.rmatch_indices('_').find_map(|(at, _)| specs.tool(&tool[..at]));
            let inherited = parent.map(|parent| parent.arguments).unwrap_or_default();
            inherited.into_iter().chain(["argv", "words"].map(list)).collect()
        }
        None => vec![list("argv")],
    };
    own.extend((tool == change::COMMIT).then(|| list("files")));
    own.extend(COMMON_ARGUMENTS.iter().map(|(name, kind)| ((*name).to_owned(), *kind)));
    Some(own)
}
