//! The operators that build paths, commands and conditions.

use crate::code::machine::Machine;
use crate::code::tree::{Expr, Operator};
use crate::code::value::{Known, Value};
use crate::field::Field;

impl Machine<'_> {
    pub(super) fn binary(&mut self, operator: Operator, [left, right]: &[Expr; 2]) -> Value {
        let left = self.evaluate(left);
        if matches!(operator, Operator::And | Operator::Or) {
            return self.short_circuit(&left, operator == Operator::Or, right);
        }
        let right = self.evaluate(right);
        let has_text = left.as_field().or(right.as_field()).is_some();
        match (operator, &left.known, &right.known) {
            (Operator::Equal, ..) => Value::truth(left.equals(&right)),
            (Operator::In, ..) => Value::truth(right.contains(&left)),
            (Operator::Add, Known::List(_), _) | (Operator::Add, _, Known::List(_)) => {
                Value::list([left.items(), right.items()].concat())
            }
            (Operator::Add, ..) if has_text => Value::joined(&[left, right], ""),
            (Operator::Divide, ..) if has_text => {
                Value::path(left.field().followed_by(&right.field()))
            }
            (Operator::Format, Known::Text(text), _) => {
                Value::text(percent_format(text, &right)).with([&left, &right])
            }
            _ => Value::default().with([&left, &right]),
        }
    }

    /// `and` and `or`. The left side is the result if it is `decisive`.
    fn short_circuit(&mut self, left: &Value, decisive: bool, right: &Expr) -> Value {
        match left.holds() {
            Some(holds) if holds == decisive => left.clone(),
            Some(_) => self.evaluate(right),
            None => match self.perhaps(&mut |machine| machine.evaluate(right)) {
                right @ Value { known: Known::Bool(holds), .. } if holds == decisive => right,
                right if decisive => Value::one_of(&[left.clone(), right]),
                right => right.blurred(),
            },
        }
    }
}

/// `"%s/%s" % values`
fn percent_format(format: &Field, values: &Value) -> Field {
    let values =
        if matches!(values.known, Known::List(_)) { values.items() } else { vec![values.clone()] };
    let (mut result, mut done, mut values) = (Field::default(), 0, values.into_iter());
    for at in format.find_all("%") {
        let Some(before) = (at >= done).then(|| format.slice(done..at)) else { continue };
        let stretch = format.stretches().take_while(|(start, _)| *start <= at).last();
        let rest = stretch.map_or("", |(start, text)| &text[at - start + 1..]);
        let Some(end) = rest.find(|c: char| c.is_ascii_alphabetic() || c == '%') else { break };
        result.push(&before);
        result.push(&match &rest[..=end] {
            "%" => Field::known("%"),
            "s" | "d" => values.next().unwrap_or_default().field(),
            _ => values.next().unwrap_or_default().blurred().field(),
        });
        done = at + end + 2;
        if result.text.len() > format.text.len() + (64 << 10) {
            return Value::default().field();
        }
    }
    result.push(&format.after(done));
    result
}
