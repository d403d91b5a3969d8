//! Warnings for tools and arguments that can never match.

use agentltl_core::nearest;
use cli_to_tools::{ArgType, COMMON_ARGUMENTS, Specs, ToolKind};

use super::merge::Merged;
use super::{Problem, RuleText, Source};
use crate::matching::{Check, Key, Selector, kind_of_name};
use crate::yaml::unknown;

/// The agents' own tools, with their arguments where those are the same in every agent.
const AGENT_TOOLS: [(&str, &[&str]); 16] = [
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

/// What the files say that can have no effect.
pub(super) fn lint(merged: &Merged, texts: &[RuleText]) -> Vec<Problem> {
    let mut warnings = merged.warnings.clone();
    let linter = Linter { specs: &merged.spec_sets[0], known: std::cell::OnceCell::new() };
    for rule in &merged.rules {
        let Source::File(name) = &rule.source else { continue };
        let text = texts.iter().find(|text| text.name == *name).map_or("", |text| &text.text);
        let mut selectors: Vec<&Selector> =
            rule.kind.targets().flat_map(|target| &target.0).collect();
        while let Some(selector) = selectors.pop().filter(|selector| selector.at.line > 0) {
            selectors.extend(&selector.except.0);
            for message in linter.selector(selector) {
                let warning = Problem::new(
                    name,
                    text,
                    selector.at.fault(format!("rule {}: {message}", rule.id)),
                );
                if !warnings.contains(&warning) {
                    warnings.push(warning);
                }
            }
        }
    }
    warnings.sort_by(|a, b| (&a.file, a.at.line).cmp(&(&b.file, b.at.line)));
    warnings
}

fn is_agent_tool(name: &str) -> bool {
    kind_of_name(name) != ToolKind::Program
}

struct Linter<'a> {
    specs: &'a Specs,
    known: std::cell::OnceCell<Vec<String>>,
}

impl Linter<'_> {
    fn selector(&self, selector: &Selector) -> Vec<String> {
        let names = selector.tools.texts();
        let plain =
            |name: &&str| !name.contains(['*', '?', '[', '@']) && !name.starts_with("mcp__");
        let normal = |name: &&str| is_agent_tool(name) || cli_to_tools::tool_name(name) == *name;
        let tools: Vec<&str> = names.clone().filter(plain).filter(normal).collect();
        let mut messages: Vec<String> =
            tools.iter().filter_map(|tool| self.misspelt(tool)).collect();
        let arguments: Option<Vec<_>> = tools.iter().map(|tool| self.arguments(tool)).collect();
        let Some(arguments) =
            arguments.filter(|_| messages.is_empty() && names.clone().all(|name| plain(&name)))
        else {
            return messages;
        };
        let arguments = arguments.concat();
        for (key, check) in &selector.checks {
            let Key::Given(key) = key else { continue };
            let mut types =
                arguments.iter().filter(|(name, _)| name == key).map(|(_, kind)| *kind).peekable();
            if types.peek().is_none() {
                let hint =
                    unknown("argument", key, arguments.iter().map(|(name, _)| name.as_str()));
                let undeclared = tools
                    .iter()
                    .all(|tool| !is_agent_tool(tool) && self.specs.tool(tool).is_none());
                let advice = if undeclared {
                    " (it has no spec: use `argv`, or declare it under `tools`)"
                } else {
                    ""
                };
                messages.push(
                    format!("`{}` has an {hint}{advice}", tools.join("`, `"))
                        .replace("has an unknown argument", "has no argument"),
                );
            } else if matches!(check, Check::Globs(_) | Check::Matches(_))
                && types.all(|kind| kind == ArgType::Flag)
            {
                messages.push(format!(
                    "`{key}` is a flag, which no pattern fits; write `with: {{{key}: true}}`"
                ));
            }
        }
        messages
    }

    /// Any program can be named without a spec, so only a near miss of a known name is doubted.
    fn misspelt(&self, tool: &str) -> Option<String> {
        if self.specs.tool(tool).is_some() || AGENT_TOOLS.iter().any(|(name, _)| *name == tool) {
            return None;
        }
        let programs = self
            .known
            .get_or_init(|| self.specs.tools().into_iter().map(|tool| tool.name).collect());
        let known = programs.iter().map(String::as_str).chain(AGENT_TOOLS.map(|(name, _)| name));
        let near = nearest(tool, known)?;
        let close = near.eq_ignore_ascii_case(tool)
            || tool.len() >= 6
                && (!self.specs.has_program(tool)
                    || tool.rsplit('_').next().is_some_and(|word| word.len() > 3))
                && strsim::osa_distance(tool, near) == 1
            || is_agent_tool(tool) && is_agent_tool(near) && strsim::osa_distance(tool, near) == 1;
        close.then(|| format!("no tool `{tool}` is known; did you mean `{near}`?"))
    }

    /// `None` if the tool may have any.
    fn arguments(&self, tool: &str) -> Option<Vec<(String, ArgType)>> {
        if is_agent_tool(tool) {
            let (_, names) =
                AGENT_TOOLS.iter().find(|(name, names)| *name == tool && !names.is_empty())?;
            return Some(names.iter().map(|name| ((*name).to_owned(), ArgType::Text)).collect());
        }
        // An undeclared subcommand has the options of its program.
        let own = match self.specs.tool(tool) {
            Some(info) => info.arguments,
            None if self.specs.has_program(tool) => {
                let mut parents =
                    tool.rmatch_indices('_').filter_map(|(at, _)| self.specs.tool(&tool[..at]));
                let lists = ["argv", "words"].map(|name| (name.to_owned(), ArgType::List));
                parents
                    .next()
                    .map(|parent| parent.arguments)
                    .unwrap_or_default()
                    .into_iter()
                    .chain(lists)
                    .collect()
            }
            None => vec![("argv".to_owned(), ArgType::List)],
        };
        Some(
            own.into_iter()
                .chain(COMMON_ARGUMENTS.iter().map(|(name, kind)| ((*name).to_owned(), *kind)))
                .collect(),
        )
    }
}
