//! A file of weighted formulas, for scoring finished traces.

use agentltl_coding::rules::{Problem, Problems, RuleText, read_structure};
use agentltl_coding::yaml::{self, Node, Parsed};
use agentltl_core::Constraint;

/// Reads a list of `{name, weight, ltl}` or `{name, weight, formula}`, alone or under `constraints`.
pub fn constraints(text: &RuleText) -> Result<Vec<Constraint>, Problems> {
    let list = yaml::parse(&text.text).and_then(|top| {
        top.get("constraints").or(top.get("rules")).unwrap_or(&top).each(constraint)
    });
    list.map_err(|fault| Problems(vec![Problem::new(&text.name, &text.text, fault)]))
}

fn constraint(node: &Node) -> Parsed<Constraint> {
    let fields = node.fields(&[
        "name",
        "id",
        "weight",
        "ltl",
        "formula",
        "description",
        "repair",
        "why",
        "fix",
    ])?;
    let formula = read_structure(fields.get("formula").map_or_else(|| fields.need("ltl"), Ok)?)?;
    let name = fields
        .get("name")
        .or(fields.get("id"))
        .map_or_else(|| Ok(formula.to_string()), Node::string)?;
    let weight = fields.read("weight", |node| {
        let weight =
            node.text()?.parse().ok().filter(|weight: &f64| weight.is_finite() && *weight >= 0.0);
        weight.ok_or_else(|| node.fault("expected a number, 0 or more"))
    })?;
    Ok(Constraint { weight: weight.unwrap_or(1.0), ..Constraint::new(name, formula) })
}
