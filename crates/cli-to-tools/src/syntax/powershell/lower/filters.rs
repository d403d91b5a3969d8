//! The names of the files that a `Where-Object` can let through.

use crate::syntax::powershell::tree::{Expression, ExpressionKind, Statement};

/// Globs, of which the name fits one if the block is true. Nothing if it may be any name.
pub fn names(block: &[Statement]) -> Option<Vec<String>> {
    let [only] = block else { return None };
    of_test(only.as_value()?)
}

fn of_test(test: &Expression) -> Option<Vec<String>> {
    let (first, rest) = match &test.kind {
        ExpressionKind::Nested(block) => return names(block),
        ExpressionKind::Operation(first, rest) => (&**first, rest),
        _ => return None,
    };
    let mut operands = [first].into_iter().chain(rest.iter().map(|(_, operand)| operand));
    let all_are = |name: &str| rest.iter().all(|(operator, _)| operator.eq_ignore_ascii_case(name));
    match &rest[..] {
        _ if all_are("-and") => operands.find_map(of_test),
        _ if all_are("-or") => Some(operands.map(of_test).collect::<Option<Vec<_>>>()?.concat()),
        [(_, wanted)] if ["-eq", "-like", "-in"].into_iter().any(all_are) => {
            let start = match &*first.source.to_lowercase() {
                "$_.name" => "",
                "$_.extension" => "*",
                _ => return None,
            };
            Some(texts(wanted)?.into_iter().map(|text| format!("{start}{text}")).collect())
        }
        _ => None,
    }
}

fn texts<'e>(value: &'e Expression) -> Option<Vec<&'e str>> {
    match &value.kind {
        ExpressionKind::List(items) => items.iter().map(Expression::as_text).collect(),
        ExpressionKind::Nested(block) if let [only] = &block[..] => texts(only.as_value()?),
        _ => value.as_text().map(|text| vec![text]),
    }
}
