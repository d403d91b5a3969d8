//! Turns ClaudeWatch sets into rules that give the same verdicts.

mod pattern;
mod set;

use std::collections::HashSet;
use std::fmt::Write;

use serde_json::{Value, json};

use set::{Input, Set, Watch};

/// A rule file made from some sets, and what did not go into it.
#[derive(Clone, Debug, Default)]
pub struct Import {
    rules: String,
    ids: HashSet<String>,
    /// How many of the sets' rules were carried over.
    pub carried: usize,
    /// The rules and sets that were not, each with its place and the reason.
    pub lost: Vec<String>,
    /// What was left out without changing a verdict.
    pub notes: Vec<String>,
}

impl Import {
    /// Adds the set in `text`. `file` is what messages call it.
    pub fn add(&mut self, file: &str, text: &str) {
        let mut report = set::Report { file, lost: &mut self.lost, notes: &mut self.notes };
        if let Some(set) = Set::read(text, &mut report) {
            set.watches.iter().for_each(|watch| self.add_watch(&set, watch));
        }
    }

    /// The rule file.
    pub fn text(&self) -> String {
        let empty = if self.rules.is_empty() { " []" } else { "" };
        format!(
            "# Made from ClaudeWatch sets by `agentltl import watches`.\nrules:{empty}\n{}",
            self.rules
        )
    }

    fn add_watch(&mut self, set: &Set, watch: &Watch) {
        self.carried += 1;
        let id = format!("{} {}", set.name, watch.name);
        let mut target = target(set, watch);
        if !watch.asks || watch.input != Input::Command {
            return self.push(&id, if watch.asks { "ask" } else { "block" }, &target, watch, "");
        }
        // An agent may approve a chain of commands without showing the question.
        target["with"] = json!({"compound": false});
        self.push(&id, "ask", &target, watch, "");
        target["with"] = json!({"compound": true});
        let fix = "Run this step as a command of its own, so that the user can be asked.";
        self.push(&format!("{id} chained"), "block", &target, watch, fix);
    }

    fn push(&mut self, name: &str, mode: &str, target: &Value, watch: &Watch, fix: &str) {
        let words =
            name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let mut stem = words.collect::<Vec<_>>().join("-").to_ascii_lowercase();
        // The prefix also keeps an id from replacing a built-in rule.
        if !stem.starts_with("watch-") {
            stem.insert_str(0, "watch-");
        }
        let taken = |id: &String| self.ids.contains(id) || is_packaged(id);
        let numbered = (2..).map(|number| format!("{stem}-{number}"));
        let id =
            std::iter::once(stem.clone()).chain(numbered).find(|id| !taken(id)).unwrap_or_default();
        _ = writeln!(self.rules, "  - id: {id}\n    mode: {mode}\n    never:");
        for (key, value) in target.as_object().into_iter().flatten() {
            _ = writeln!(self.rules, "      {key}: {}", flow(value));
        }
        let why = format!("{}: {}", watch.name, watch.reason.trim());
        for (key, text) in [("why", &*why), ("fix", fix), ("ref", &watch.reference)] {
            if !text.is_empty() {
                _ = writeln!(self.rules, "    {key}: {}", quoted(text));
            }
        }
        self.ids.insert(id);
    }
}

/// A file's own rule would replace the library's of the same id.
fn is_packaged(id: &str) -> bool {
    agentltl_library::ENTRIES.iter().any(|(_, text)| text.contains(&format!("- id: {id}\n")))
}

fn target(set: &Set, watch: &Watch) -> Value {
    let (tool, key) = match watch.input {
        Input::Command => (json!("Bash"), "normalised"),
        Input::Content => (json!(["Edit", "Write"]), "resulting"),
        Input::Path => (json!(["Edit", "Write"]), "file_path"),
    };
    let finds = |patterns: Value| json!({"tool": tool, "matches": {key: patterns}});
    let mut target = finds(json!(watch.pattern));
    let mut except: Vec<Value> = Vec::new();
    except.extend((!watch.exemptions.is_empty()).then(|| finds(json!(watch.exemptions))));
    if watch.input == Input::Command {
        except.extend(
            watch.predicates.iter().map(|name| json!({"tool": tool, "with": {*name: true}})),
        );
        except.extend(
            set.filter.iter().map(|filter| json!({"tool": tool, "except": finds(json!(filter))})),
        );
    } else {
        // Otherwise `echo >` and `sed -i` would count too.
        target["with"] = json!({"native": true});
    }
    if watch.input == Input::Content {
        let globs: Vec<String> = set.extensions.iter().map(|suffix| ending_in(suffix)).collect();
        target["where"] = json!({"file_path": globs, "resulting": "?*"});
    }
    if !except.is_empty() {
        target["except"] = except.into();
    }
    target
}

/// A glob for the names that end so, in either case.
fn ending_in(suffix: &str) -> String {
    let either = |c: char| match c {
        '*' | '?' | '[' => format!("[{c}]"),
        _ if c.is_alphabetic() => format!("[{}{}]", c.to_lowercase(), c.to_uppercase()),
        _ => c.to_string(),
    };
    format!("*{}", suffix.chars().map(either).collect::<String>())
}

/// YAML on one line. The keys are ours; all other text is quoted.
fn flow(value: &Value) -> String {
    match value {
        Value::String(text) => quoted(text),
        Value::Array(items) => {
            format!("[{}]", items.iter().map(flow).collect::<Vec<_>>().join(", "))
        }
        Value::Object(fields) => {
            let fields = fields.iter().map(|(key, value)| format!("{key}: {}", flow(value)));
            format!("{{{}}}", fields.collect::<Vec<_>>().join(", "))
        }
        other => other.to_string(),
    }
}

fn quoted(text: &str) -> String {
    let unprintable = |c: char| {
        c.is_control()
            || matches!(c, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
    };
    if !text.contains(unprintable) {
        return format!("'{}'", text.replace('\'', "''"));
    }
    let escaped = |c: char| match c {
        '\n' => "\\n".to_owned(),
        '"' | '\\' => format!("\\{c}"),
        _ if unprintable(c) => format!("\\u{:04x}", u32::from(c)),
        _ => c.to_string(),
    };
    format!("\"{}\"", text.chars().map(escaped).collect::<String>())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 500, rng_seed: proptest::test_runner::RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn text_stays_text(text in "(?s)(.|[\\x00-\\x20'\"\\\\#:&*{\u{85}\u{2028}]){0,12}") {
            let node = agentltl_coding::yaml::parse(&format!("- {}", super::quoted(&text))).unwrap();
            prop_assert_eq!(node.to_json(), serde_json::json!([text]));
        }
    }
}
