//! Uses of an agent's own tool that may fit a selector.

use agentltl_coding::matching::{Check, Derived, Key, Selector};
use serde_json::{Map, Value};

use super::command_line::quoted;
use super::{combinations, sample};

pub(super) fn spellings(tool: &str, selector: &Selector) -> Vec<String> {
    let tool = sample::of_glob(tool);
    let fields = |(key, check): &(Key, Check)| {
        let field = |value| Some((argument(&tool, key)?, value));
        let texts = sample::of_check(check).into_iter().map(Value::from);
        match check {
            Check::Present(true) => vec![field(true.into())],
            Check::List(items) => vec![field(items.clone().into())],
            _ => texts.map(field).chain([None]).collect(),
        }
    };
    let lists: Vec<_> = selector.checks.iter().map(fields).collect();
    let steps = |fields: Vec<Option<(String, Value)>>| {
        let mut input = Map::from_iter(fields.into_iter().flatten());
        if ["Read", "Edit", "Write"].contains(&tool.as_str()) {
            input.entry("file_path").or_insert("x".into());
        }
        let by_shell = shell_equivalent(&tool, &input);
        let own = format!("{tool} {}", Value::from(input));
        let chained = by_shell.as_ref().map(|line| format!("{line} && true"));
        if tool == "Bash" { [by_shell, chained, Some(own)] } else { [Some(own), by_shell, None] }
    };
    combinations(&lists).into_iter().flat_map(steps).flatten().collect()
}

/// The part of the tool's input from which the values under a key come.
fn argument(tool: &str, key: &Key) -> Option<String> {
    let is_line = ["Bash", "PowerShell"].contains(&tool);
    let name = match key {
        Key::Given(name) if name == "content" && tool == "Edit" => "new_string",
        Key::Given(name) if name == "new_string" && tool == "Write" => "content",
        Key::Given(name) => name,
        Key::Derived(Derived::Everything | Derived::Normalised) if is_line => "command",
        Key::Derived(Derived::Everything | Derived::Effects(_)) => "file_path",
        Key::Derived(Derived::Added | Derived::Resulting) if tool == "Edit" => "new_string",
        Key::Derived(Derived::Added | Derived::Resulting) => "content",
        Key::Derived(_) => return None,
    };
    Some(name.to_owned())
}

fn shell_equivalent(tool: &str, input: &Map<String, Value>) -> Option<String> {
    let text = |name: &str| input.get(name).and_then(Value::as_str);
    let content = quoted(text("content").or(text("new_string")).unwrap_or("x"));
    Some(match tool {
        "Bash" => text("command").unwrap_or("true").to_owned(),
        "Read" => format!("cat {}", quoted(text("file_path")?)),
        "Edit" => format!("echo {content} >> {}", quoted(text("file_path")?)),
        "Write" => format!("echo {content} > {}", quoted(text("file_path")?)),
        _ => return None,
    })
}
