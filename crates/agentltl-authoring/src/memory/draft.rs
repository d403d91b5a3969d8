//! A suggested rule, and its text.

use serde_json::{Value, json};

use super::Statement;
use super::order::Moment;
use super::reading::Firmness;
use crate::edit::flow;

/// A rule before it has its id and its words.
pub(super) struct Draft {
    pub name: String,
    pub kind: (&'static str, Value),
    pub firmness: Firmness,
    /// Steps with the verdicts that prove it; `deny` is any objection.
    pub proof: Vec<String>,
}

pub(super) fn one_or_all(items: impl Iterator<Item = Value>) -> Value {
    let mut items: Vec<Value> = items.collect();
    if items.len() == 1 { items.remove(0) } else { items.into() }
}

impl Draft {
    pub fn never(name: &str, target: Value, proof: Vec<String>) -> Self {
        Self { name: name.into(), kind: ("never", target), firmness: Firmness::Always, proof }
    }

    pub fn first(command: &str, moment: Moment) -> Self {
        let first = json!({"command": command, "succeeded": true});
        let before =
            |then: &str| ("before", json!({"first": first, "then": then, "since": "changes"}));
        let (event, kind, step) = match moment {
            Moment::Commit => ("commit", before("git commit"), "git commit -m a"),
            Moment::Push => ("push", before("git push"), "git push"),
            Moment::PullRequest => ("pr", before("gh pr create"), "gh pr create"),
            Moment::Finish => {
                ("finishing", ("finally", json!({"call": first, "since": "changes"})), "Stop {}")
            }
        };
        let proof = [
            "sed -i s/a/b/ a.c".into(),
            format!("deny: {step}"),
            command.into(),
            format!("allow: {step}"),
        ];
        let words: Vec<&str> =
            command.split(' ').filter(|word| !word.starts_with('-')).take(4).collect();
        Self {
            name: format!("{}-before-{event}", words.join("-")),
            kind,
            firmness: Firmness::Always,
            proof: proof.into(),
        }
    }

    pub fn yaml(&self, statement: &Statement) -> String {
        let words =
            self.name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|own| !own.is_empty());
        let mode = match self.firmness {
            Firmness::Always => "",
            Firmness::UnlessAsked => ", mode: ask",
            Firmness::Preferably => ", mode: warn",
        };
        format!(
            "{{id: {}, {}: {}{mode}, why: {}, from: {}}}",
            words.collect::<Vec<_>>().join("-").to_lowercase(),
            self.kind.0,
            flow(&self.kind.1),
            json!(statement.in_short()),
            flow(&json!({"file": statement.file, "id": statement.id})),
        )
    }
}
