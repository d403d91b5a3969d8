//! What a condition says of a name that is not known: after `if d == "__pycache__"`, it is that.
//!
//! Code that searches a tree picks its files this way, where `find` would have `-name`.

use crate::code::machine::Machine;
use crate::code::tree::{Expr, Operator};
use crate::code::value::{Known, Value};
use crate::field::Field;
use crate::glob::Glob;
use crate::path::TextPath;

impl Machine<'_> {
    /// Takes the condition to be true, or false.
    pub(super) fn assume(&mut self, condition: &Expr, holds: bool) {
        match (condition, holds) {
            (Expr::Block(inner), _) if inner.len() == 1 => self.assume(&inner[0], holds),
            (Expr::Not(inner), _) => self.assume(inner, !holds),
            (Expr::Binary(Operator::And, sides), true)
            | (Expr::Binary(Operator::Or, sides), false) => {
                sides.iter().for_each(|side| self.assume(side, holds));
            }
            (Expr::Binary(Operator::Equal, sides), true) => self.narrow(&sides[0], &sides[1], ""),
            // In a text, it would be any part of that.
            (Expr::Binary(Operator::In, sides), true) if !matches!(sides[1], Expr::Template(_)) => {
                self.narrow(&sides[0], &sides[1], "");
            }
            (Expr::Call { callee, arguments, .. }, true) => {
                if let (Expr::Member(object, method), [end]) = (&**callee, &arguments[..])
                    && method.eq_ignore_ascii_case("endswith")
                {
                    self.narrow(object, end, "*");
                }
            }
            _ => {}
        }
    }

    /// The subject, or its last name, is `start` and then one of the texts.
    fn narrow(&mut self, subject: &Expr, texts: &Expr, start: &str) {
        let (variable, start) = match subject {
            Expr::Name(variable) => (variable, start),
            Expr::Member(object, part) => match (&**object, part.as_str()) {
                (Expr::Name(variable), "name") => (variable, start),
                (Expr::Name(variable), "suffix") => (variable, "*"),
                _ => return,
            },
            _ => return,
        };
        let (Some(value), Some(texts)) = (self.scopes.get(variable), self.constants(texts)) else {
            return;
        };
        let own = value.field();
        if own.holes.is_empty()
            || !matches!(value.known, Known::Unknown | Known::Text(_) | Known::Path(_))
        {
            return;
        }
        let mut shapes = Vec::new();
        for (shape, text) in
            own.shapes().iter().flat_map(|it| texts.iter().map(move |text| (it, text)))
        {
            let name = format!("{start}{}", Glob::literal(text).as_str());
            shapes.push(match TextPath::new(shape).parent() {
                Some(folder) if shape.ends_with('*') => folder.join(&name),
                None if shape == "*" => name,
                _ => return,
            });
        }
        let mut field = Field::shaped(&own.text, shapes);
        field.provenance_mut().tools.clone_from(&own.provenance().tools);
        let narrowed = if matches!(value.known, Known::Path(_)) {
            Value::path(field)
        } else {
            Value::text(field)
        };
        self.scopes.set(variable, narrowed.with([value]), false);
    }

    /// The texts that an expression stands for, if it need not be run to know them.
    fn constants(&self, expression: &Expr) -> Option<Vec<String>> {
        let text = |value: &Value| value.as_str().map(str::to_owned);
        match expression {
            Expr::Template(parts) => match &parts[..] {
                [Expr::Text(text)] => Some(vec![text.as_known()?.to_owned()]),
                _ => None,
            },
            Expr::List(items) => Some(
                items.iter().map(|it| self.constants(it)).collect::<Option<Vec<_>>>()?.concat(),
            ),
            Expr::Name(name) => match self.scopes.get(name)? {
                Value { known: Known::List(items), .. } => items.iter().map(text).collect(),
                value => Some(vec![text(value)?]),
            },
            _ => None,
        }
    }
}
