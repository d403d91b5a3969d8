//! A JSON Schema of the rule file, for editors.

use agentltl_coding::matching::{self, Condition};
use agentltl_coding::rules::{Entry, keys};
use agentltl_core::{Action, Mode};
use serde_json::{Map, Value, json};

/// An object with exactly the keys that the reader takes, so that the two cannot drift apart.
fn object(keys: &[&str], described: Value) -> Value {
    let properties: Map<String, Value> =
        keys.iter().map(|key| ((*key).to_owned(), described[key].clone())).collect();
    json!({"type": "object", "additionalProperties": false, "properties": properties})
}

fn needing(mut schema: Value, keys: &[&str]) -> Value {
    schema["required"] = json!(keys);
    schema
}

fn to(name: &str) -> Value {
    json!({"$ref": format!("#/definitions/{name}")})
}

fn about(description: &str, schema: Value) -> Value {
    json!({"description": description, "allOf": [schema]})
}

fn one_or_many(schema: Value) -> Value {
    json!({"anyOf": [schema, {"type": "array", "items": schema}, {"type": "null"}]})
}

/// The schema of `AGENTLTL.yaml`.
pub fn schema() -> Value {
    let entry = |entry: Entry| json!({"const": entry.name, "description": entry.summary});
    let options = object(
        &keys::USE,
        json!({
            "mode": to("mode"), "scope": to("scope"), "from": to("from"), "changes": to("texts"),
            "except": about("Calls that its rules leave alone.", to("target")), "when": to("when"),
        }),
    );
    let used = json!({"anyOf": [
        to("entry"),
        {"type": "object", "maxProperties": 1, "propertyNames": to("entry"), "additionalProperties": options},
    ]});
    let text = json!({"type": "string"});
    let citation = object(
        &["file", "line", "id", "text"],
        json!({"file": text, "line": {"type": "integer"}, "id": to("scalar"), "text": text}),
    );
    let top = object(
        &keys::FILE,
        json!({
            "version": {"description": "Ignored."},
            "requires": {"description": "The versions of agentltl that can read this file: \">=0.2\".", "type": ["string", "number"]},
            "extends": about("Other rule files to take in.", one_or_many(pack())),
            "settings": settings(),
            "rules": about("The file's own rules.", one_or_many(to("rule"))),
            "use": about("Library entries to switch on.", one_or_many(used)),
            "disable": about("The ids of rules to switch off.", one_or_many(text)),
            "lists": {"description": "Globs to add to the lists that `@NAME` stands for.", "type": "object", "additionalProperties": to("texts")},
            "tools": {"description": "Specs for your own commands, by program.", "type": "object"},
        }),
    );
    let mut schema =
        json!({"$schema": "http://json-schema.org/draft-07/schema#", "title": "AGENTLTL.yaml"});
    schema
        .as_object_mut()
        .into_iter()
        .for_each(|schema| schema.extend(top.as_object().cloned().unwrap_or_default()));
    schema["definitions"] = json!({
        "mode": {"description": "How a rule answers a call that breaks it.", "enum": Mode::NAMES.map(|(name, _)| name)},
        "scope": {"description": "Which history a rule reads.", "enum": ["session", "project"]},
        "scalar": {"type": ["string", "number", "boolean"]},
        "texts": {"anyOf": [to("scalar"), {"type": "array", "minItems": 1, "items": to("texts")}]},
        "span": {"type": "string", "pattern": "^([0-9]+ ?[smhd] ?)+$"},
        "with": {"description": "Arguments and their values; `$name` binds a variable.", "type": "object"},
        "where": {"description": "Arguments and their globs.", "type": "object", "additionalProperties": to("texts")},
        "when": object(&Condition::KEYS, json!({
            "branch": to("texts"), "cwd": to("texts"), "kube_context": to("texts"), "terraform_workspace": to("texts"),
            "changed": about("The agent has changed such a file.", to("texts")),
            "env": {"type": "object", "additionalProperties": to("texts")},
        })),
        "from": about("The written statements that it enforces.", one_or_many(json!({"anyOf": [to("scalar"), citation]}))),
        "since": {"anyOf": [to("target"), object(&["changes", "except"], json!({"changes": to("texts"), "except": to("texts")}))]},
        "target": target(),
        "rule": rule(),
        "entry": {"anyOf": Entry::all().map(entry).collect::<Vec<_>>()},
    });
    schema
}

fn pack() -> Value {
    let text = |description: &str| json!({"type": "string", "description": description});
    let mut item = object(
        &keys::EXTENDS,
        json!({
            "path": text("A rule file, from this file's folder."),
            "git": text("The URL or the path of a repository."),
            "ref": about("A tag, a branch or a commit.", to("scalar")),
            "file": text("The rule file in the repository; by default AGENTLTL.yaml."),
            "mode": to("mode"), "except": about("Calls that its rules leave alone.", to("target")), "when": to("when"),
        }),
    );
    item["oneOf"] = json!([{"required": ["path"]}, {"required": ["git", "ref"]}]);
    json!({"anyOf": [{"type": "string"}, item]})
}

fn settings() -> Value {
    let count = |least: u32, description: &str| json!({"type": "integer", "minimum": least, "description": description});
    let switch = |description: &str| json!({"type": "boolean", "description": description});
    let answer =
        json!({"enum": Action::NAMES[..4].iter().map(|(name, _)| name).collect::<Vec<_>>()});
    let reminder = |key: &&str| match *key {
        "mode" => ((*key).to_owned(), json!({"enum": ["auto", "block", "full"]})),
        _ => ((*key).to_owned(), json!({"type": "integer", "minimum": 0})),
    };
    object(
        &keys::SETTINGS,
        json!({
            "mode": to("mode"),
            "scope": to("scope"),
            "retries": count(1, "The try on which a `retry` rule asks the user."),
            "retry_counting": {"enum": ["cumulative", "consecutive", "hybrid"]},
            "report": count(1, "How many broken rules one refusal lists."),
            "finish_retries": count(0, "How often in a turn rules send the agent back from its finish."),
            "unparseable": about(
                "The answer to a command that cannot be known.",
                json!({"anyOf": [answer, object(&["interactive", "auto"], json!({"interactive": answer, "auto": answer}))]}),
            ),
            "tests": about("What `@tests` and the library take for the tests.", to("target")),
            "announce": switch("List the rules when a session starts."),
            "scan_output": switch("Look for credentials in output."),
            "redact_output": switch("Withhold those credentials from the model."),
            "memory_first": switch("Warn when a rule is about to be saved as prose."),
            "reminders": object(&keys::REMINDERS, keys::REMINDERS.iter().map(reminder).collect()),
        }),
    )
}

fn target() -> Value {
    let switch = |description: &str| json!({"type": "boolean", "description": description});
    let mut selector = object(
        &matching::KEYS,
        json!({
            "tool": about("Tool names or globs.", to("texts")),
            "command": about("Commands as they are typed; `*` is any words.", to("texts")),
            "exact": switch("The command has no other words or options."),
            "synonyms": switch("With false, `mvn test` does not fit `./mvnw test`."),
            "until": {"description": "The last day on which it holds, in UTC.", "type": "string", "pattern": "^[0-9]{4}-[0-9]{2}-[0-9]{2}$"},
            "reason": {"description": "Why the exception is there.", "type": "string"},
            "with": to("with"),
            "where": to("where"),
            "matches": {"description": "Arguments and their regular expressions.", "type": "object", "additionalProperties": to("texts")},
            "exists": switch("The matched path exists."),
            "restorable": switch("Git could restore the matched path."),
            "loses": switch("The call would lose work that exists nowhere else."),
            "succeeded": switch("The call is known to have succeeded, or failed."),
            "certain": {"description": "Which possible matches count.", "enum": [true, false, "hinted"]},
            "when": to("when"),
            "except": about("Calls that do not count.", to("target")),
        }),
    );
    selector["oneOf"] = json!([{"required": ["tool"]}, {"required": ["command"]}]);
    json!({"anyOf": [{"type": "string"}, selector, {"type": "array", "minItems": 1, "items": to("target")}]})
}

fn rule() -> Value {
    let text = |description: &str| json!({"type": "string", "description": description});
    let before = object(
        &["first", "then", "since", "within"],
        json!({"first": to("target"), "then": to("target"), "since": to("since"), "within": to("span")}),
    );
    let at_most = object(
        &["call", "times", "per"],
        json!({
            "call": to("target"), "times": {"type": "integer", "minimum": 0}, "per": {"anyOf": [{"const": "turn"}, to("span")]},
        }),
    );
    let finally = object(&["call", "since"], json!({"call": to("target"), "since": to("since")}));
    let together =
        object(&["changed", "needs"], json!({"changed": to("texts"), "needs": to("texts")}));
    let pair = json!({"type": "array", "minItems": 2, "maxItems": 2, "items": to("target")});
    let mut rule = needing(
        object(
            &keys::RULE,
            json!({
                "id": to("scalar"),
                "why": text("Why the team wants it."),
                "fix": text("What to do instead."),
                "ref": text("Where to read more."),
                "mode": to("mode"), "scope": to("scope"), "from": to("from"), "when": to("when"), "with": to("with"), "where": to("where"),
                "except": about("Calls that the rule leaves alone.", to("target")),
                "shows_secrets": {"description": "Approving a call also agrees to show the credentials in its output.", "type": "boolean"},
                "examples": {"description": "Lists of steps, as `agentltl check` takes them.", "type": "array"},
                "never": about("This is never called.", to("target")),
                "require": about("Every call of these tools fits this.", to("target")),
                "before": about("`then` comes only after `first`.", json!({"anyOf": [pair, needing(before, &["first", "then"])]})),
                "at_most": about("This runs at most so many times.", needing(at_most, &["call", "times"])),
                "finally": about("This has run when a turn ends.", json!({"anyOf": [to("target"), needing(finally, &["call"])]})),
                "together": about("If a file that fits `changed` changes, one that fits `needs` does too.", needing(together, &["changed", "needs"])),
                "ltl": text("A formula as text."),
                "formula": {"description": "A formula as {type, args}.", "type": "object"},
            }),
        ),
        &["id"],
    );
    rule["oneOf"] = keys::KINDS.map(|kind| json!({"required": [kind]})).into();
    rule
}
