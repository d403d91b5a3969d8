//! `verify`

use agentltl_authoring::constraints::constraints;
use agentltl_coding::rules::{Owner, RuleText};
use agentltl_core::{Call, Constraint, score};
use anyhow::{Context, Result, ensure};
use camino::Utf8Path;
use serde_json::{Value, json};

use super::Outcome;
use crate::style::{self, BAD, GOOD, inert, say};

pub(super) fn run(
    trace: &Utf8Path,
    file: Option<&Utf8Path>,
    formulas: &[String],
    min: f64,
    json: bool,
) -> Outcome {
    let mut all = file
        .map(|file| constraints(&RuleText::read(file, Owner::User)?))
        .transpose()?
        .unwrap_or_default();
    for text in formulas {
        all.push(Constraint::new(
            text,
            text.parse().with_context(|| format!("`{text}` is no formula"))?,
        ));
    }
    ensure!(!all.is_empty(), "there is no constraint to verify");
    let calls = read_trace(trace).with_context(|| format!("{trace} cannot be read as a trace"))?;
    let result = score(&all, &calls);
    let outcomes = all.iter().zip(&result.passed);
    if json {
        let each = outcomes.map(|(own, passed)| json!({"name": own.name, "weight": own.weight, "passed": passed, "formula": own.formula.to_string()}));
        style::json(&json!({
            "compliance_score": result.share,
            "compliance_label": result.compliance,
            "tool_sequence": calls.iter().map(|call| &call.tool).collect::<Vec<_>>(),
            "constraints": each.collect::<Vec<_>>(),
        }))?;
    } else {
        for (own, passed) in outcomes {
            let (style, word) = if *passed { (GOOD, "PASS") } else { (BAD, "FAIL") };
            say!("{style}{word}{style:#} {} (weight {})", inert(&own.name), own.weight);
        }
        say!("score {} ({})", result.share, format!("{:?}", result.compliance).to_uppercase());
    }
    Ok(result.share >= min)
}

fn read_trace(path: &Utf8Path) -> Result<Vec<Call>> {
    let text = if path == "-" {
        std::io::read_to_string(std::io::stdin())?
    } else {
        std::fs::read_to_string(path)?
    };
    let mut calls = Vec::new();
    for value in
        serde_json::Deserializer::from_str(text.trim_start_matches('\u{feff}')).into_iter::<Value>()
    {
        let mut value = value?;
        let items = match value.get_mut("tool_calls").map(Value::take).unwrap_or(value) {
            Value::Array(items) => items,
            call => vec![call],
        };
        for item in items {
            let place = format!("call {}", calls.len() + 1);
            let call = item
                .as_str()
                .map(Call::new)
                .map_or_else(|| serde_json::from_value(item), Ok)
                .context(place.clone())?;
            ensure!(!call.tool.is_empty(), "{place} has no `tool_name`");
            calls.push(call);
        }
    }
    Ok(calls)
}
