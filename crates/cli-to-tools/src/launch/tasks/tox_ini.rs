//! Reads a `tox.ini` into the shape that tox's TOML has.

use serde_json::{Map, Value, json};

/// More environments than this are not followed.
pub const MAX_ENVIRONMENTS: usize = 64;

pub fn read(text: &str) -> Value {
    let mut config = json!({"env": {}});
    for (section, settings) in sections(&text.replace("\\\n", " ")) {
        if section == "tox" {
            let lines = settings.get("env_list").or(settings.get("envlist"));
            let lines = lines.and_then(Value::as_array).into_iter().flatten();
            config["env_list"] = lines.filter_map(Value::as_str).flat_map(names).collect();
        } else if section == "testenv" {
            config["env_run_base"] = settings.into();
        } else if let Some(list) = section.strip_prefix("testenv:") {
            for name in names(list) {
                config["env"][name] = settings.clone().into();
            }
        }
    }
    config
}

/// Each setting is a list of its lines.
fn sections(text: &str) -> Vec<(String, Map<String, Value>)> {
    let mut sections: Vec<(String, Map<String, Value>)> = Vec::new();
    let mut key = "";
    for line in text.lines().filter(|line| !line.trim_start().starts_with(['#', ';'])) {
        if let Some(name) = line.trim_end().strip_prefix('[').and_then(|it| it.strip_suffix(']')) {
            sections.push((name.to_owned(), Map::new()));
            continue;
        }
        let mut value = line.trim();
        if let Some((name, first)) = line.split_once('=').filter(|_| !line.starts_with([' ', '\t']))
        {
            (key, value) = (name.trim(), first.trim());
        }
        if let Some((_, settings)) = sections.last_mut()
            && let Value::Array(lines) = settings.entry(key).or_insert_with(|| json!([]))
        {
            lines.extend((!value.is_empty()).then(|| value.into()));
        }
    }
    sections
}

/// The names in a list such as `lint, py{311,312}-unit`.
pub fn names(list: &str) -> Vec<String> {
    let mut inside = false;
    let ends_name = |c| {
        inside = c == '{' || inside && c != '}';
        c == ',' && !inside
    };
    let mut waiting: Vec<String> = list.split(ends_name).map(|it| it.trim().to_owned()).collect();
    waiting.reverse();
    let mut names = Vec::new();
    while let Some(name) = waiting.pop().filter(|_| names.len() <= MAX_ENVIRONMENTS) {
        match name.split_once('{').and_then(|(start, rest)| Some((start, rest.split_once('}')?))) {
            Some((start, (choices, end))) => {
                waiting.extend(choices.rsplit(',').map(|it| format!("{start}{}{end}", it.trim())));
            }
            None => names.push(name),
        }
    }
    names.retain(|name| !name.is_empty());
    names
}
