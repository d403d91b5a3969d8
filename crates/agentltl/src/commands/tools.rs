//! `translate` and `tools`: the names that rules can use.

use agentltl_coding::Conversation;
use agentltl_coding::harness::ToolUse;
use cli_to_tools::{COMMON_ARGUMENTS, Glob, Line, Origin};
use serde_json::{Value, json};

use super::Outcome;
use crate::cli::RuleFiles;
use crate::here::Here;
use crate::style::{self, DOUBT, STRONG, inert, say};

pub(super) fn calls_json(line: &Line) -> Value {
    line.calls
        .iter()
        .map(|call| json!({"tool_name": call.tool, "arguments": call.arguments_json()}))
        .collect()
}

pub(super) fn translate(here: &Here, command: &str, json: bool) -> Outcome {
    let conversation = Conversation::new(here.rules(&RuleFiles::default())?, here.workspace());
    let line = conversation.translate(&ToolUse::shell(command));
    if json {
        style::json(&json!({"calls": calls_json(&line), "opaque": line.opaque}))?;
        return Ok(true);
    }
    for call in &line.calls {
        let mut notes = Vec::new();
        if let Origin::Script(file) | Origin::Recipe(file) = &call.origin {
            notes.push(format!("in {file}"));
        }
        notes.extend(call.inert.as_ref().map(|flag| format!("{flag}: does nothing")));
        notes.extend(call.remote.then(|| "on another machine".to_owned()));
        notes.extend(call.runs_tests.then(|| "runs tests".to_owned()));
        let notes = if notes.is_empty() {
            String::new()
        } else {
            format!("  ({})", inert(&notes.join(", ")))
        };
        say!("{STRONG}{}{STRONG:#} {}{notes}", call.tool, Value::from(call.arguments_json()));
    }
    for opaque in &line.opaque {
        say!(
            "{DOUBT}opaque:{DOUBT:#} {}",
            inert(&format!("{} ({})", opaque.source, opaque.reason))
        );
    }
    Ok(line.opaque.is_empty())
}

pub(super) fn list(here: &Here, pattern: &str) -> Outcome {
    let (rules, glob) = (here.rules(&RuleFiles::default())?, Glob::new(pattern));
    let describe = |tool: cli_to_tools::ToolInfo| {
        let arguments: Vec<String> =
            tool.arguments.iter().map(|(name, kind)| format!("{name}: {kind}")).collect();
        format!("{}({})", tool.name, arguments.join(", "))
    };
    let tools: Vec<String> = rules
        .current_specs()
        .tools()
        .into_iter()
        .filter(|tool| glob.matches(&tool.name))
        .map(describe)
        .collect();
    match tools.is_empty() {
        true => say!(
            "No spec fits `{pattern}`. A program without one is a tool of its own name, with its words in `argv`."
        ),
        false => say!("{}", tools.join("\n")),
    }
    let common: Vec<&str> = COMMON_ARGUMENTS.iter().map(|(name, _)| *name).collect();
    say!("\nAny call may also have reads, writes, deletes, {}.", common.join(", "));
    say!(
        "The agent's own tools (Read, Edit, Write, WebFetch, mcp__...) have their inputs as arguments."
    );
    Ok(true)
}
