//! Makes up a call that fits a target, so that a finding can be shown and tried.

use std::sync::Arc;

use agentltl_coding::matching::{Check, Key, Selector, Target, kind_of_name, topic};
use agentltl_coding::rules::{Kind, Rule, Rules, Source};
use agentltl_coding::{Conversation, Workspace};
use cli_to_tools::{Specs, ToolKind};

use crate::steps::Step;

/// A call that fits the target, checked against the real matcher; else the target in words.
pub(crate) fn witness(target: &Target, specs: &Specs) -> String {
    let Some(selector) = target.0.first() else { return String::new() };
    let lone = Target(vec![Selector {
        succeeded: None,
        exists: None,
        when: Vec::new(),
        ..selector.clone()
    }]);
    let probe = Rule::new("probe".into(), Kind::Never(lone), Source::BuiltIn);
    let rules = Arc::new(Rules::of(vec![probe], specs.clone()));
    let fits = |text: &String| {
        let mut conversation =
            Conversation::new(Arc::clone(&rules), Workspace::detached("/project"));
        text.parse::<Step>().is_ok_and(|step| !step.play(&mut conversation).broken.is_empty())
    };
    spellings(selector).into_iter().find(fits).unwrap_or_else(|| selector.to_string())
}

/// Guesses at how a call that fits is written: each value as an option, or on its own.
fn spellings(selector: &Selector) -> Vec<String> {
    let tool = selector.tools.texts().next().unwrap_or_default();
    let value = |(key, check): &(Key, Check)| {
        let text = match check {
            Check::Present(true) => None,
            Check::Equals(text) => Some(text.clone()),
            Check::List(texts) => Some(texts.join(" ")),
            Check::Globs(globs) => Some(globs.texts().next()?.replace(['*', '?'], "x")),
            Check::Binds(_) => Some("x".into()),
            _ => return None,
        };
        Some((key.to_string(), text))
    };
    let values: Vec<(String, Option<String>)> =
        selector.checks.iter().filter_map(value).take(6).collect();
    if kind_of_name(tool) != ToolKind::Program {
        let input = values
            .into_iter()
            .map(|(key, text)| (key, text.map_or(true.into(), serde_json::Value::from)));
        return vec![format!("{} {}", tool.replace('*', "x"), serde_json::Value::from_iter(input))];
    }
    let tool = tool.replace(topic::TESTS, "pytest").replace('*', "x");
    let names = [tool.replace('_', " "), tool.replacen('_', " ", 1).replace('_', "-"), tool];
    let spell = |name: &String, bare: usize| {
        let words = values.iter().enumerate().map(|(at, (key, text))| match text {
            Some(text) if bare >> at & 1 == 1 => text.clone(),
            _ => format!("--{} {}", key.replace('_', "-"), text.as_deref().unwrap_or_default())
                .trim_end()
                .to_owned(),
        });
        std::iter::once(name.clone()).chain(words).collect::<Vec<_>>().join(" ")
    };
    names
        .iter()
        .flat_map(|name| (0..1 << values.len()).rev().map(move |bare| (name, bare)))
        .map(|(name, bare)| spell(name, bare))
        .collect()
}
