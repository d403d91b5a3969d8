//! Walks the tree once, as the program would run.
//!
//! Where a condition is not known, both branches are read and their variables are joined, as the
//! shell does. A function is read at each call, and never if nothing calls it.

mod calls;
mod control;
mod narrowing;
mod operators;

use super::machine::Machine;
use super::parse::{TOO_DEEP, TOO_LONG};
use super::tree::Expr;
use super::value::{Known, Value};

/// Levels of the tree, counted through calls.
const MAX_DEPTH: usize = 250;

/// What a step costs, in the bytes of a budget.
const STEP: usize = 32;

impl Machine<'_> {
    pub fn evaluate(&mut self, expression: &Expr) -> Value {
        if self.files.budget.is_spent() {
            self.passed_limit = Some(TOO_LONG);
        } else if self.depth >= MAX_DEPTH {
            self.passed_limit = Some(TOO_DEEP);
        }
        if self.passed_limit.is_some() || self.leaving.is_some() {
            return Value::default();
        }
        self.steps += 1;
        self.depth += 1;
        let value = self.step(expression);
        self.depth -= 1;
        self.files.budget.spend(STEP + value.weight());
        value
    }

    fn step(&mut self, expression: &Expr) -> Value {
        match expression {
            Expr::Unknown(parts) => Value::default().with(&self.evaluate_all(parts)),
            Expr::Nothing => Known::Nothing.into(),
            Expr::Bool(holds) => Known::Bool(*holds).into(),
            Expr::Number(number) => Known::Number(*number).into(),
            Expr::Text(text) => Value::text(text.clone()),
            Expr::Template(parts) => Value::joined(&self.evaluate_all(parts), ""),
            Expr::List(items) => Value::list(self.evaluate_all(items)),
            Expr::Spread(items) => self.evaluate(items).blurred(),
            Expr::Record(entries) => Value::record(self.evaluate_named(entries)),
            Expr::Name(name) => {
                self.scopes.get(name).cloned().unwrap_or_else(|| self.builtin(name))
            }
            Expr::Module(name) => self.module(name),
            Expr::ImportAll(module) => {
                self.open_modules.push(module.clone());
                Value::default()
            }
            Expr::Member(object, name) => {
                let object = self.evaluate(object);
                self.member(&object, name)
            }
            Expr::Index(sides) => self.index(sides),
            Expr::Binary(operator, sides) => self.binary(*operator, sides),
            Expr::Not(inner) => Value::truth(self.evaluate(inner).holds().map(|holds| !holds)),
            Expr::Call { callee, arguments, named } => self.call(callee, arguments, named),
            Expr::Function(function) => {
                Known::Function(function.clone(), self.scopes.current).into()
            }
            Expr::Assign { sides, declares } => {
                let value = self.evaluate(&sides[1]);
                self.assign(&sides[0], value.clone(), *declares);
                value
            }
            Expr::Block(all) => all.iter().fold(Value::default(), |_, one| self.evaluate(one)),
            Expr::Scope(body) => {
                let outer = self.scopes.enter(self.scopes.current);
                let value = self.evaluate(body);
                self.scopes.current = outer;
                value
            }
            Expr::If(parts) => self.branch(parts),
            Expr::For(parts) => self.for_each(parts),
            Expr::Attempt(body) => self.attempt(body),
            Expr::Leave(exit, value) => {
                let value = self.evaluate(value);
                self.leaving.get_or_insert((*exit, value));
                Value::default()
            }
        }
    }

    fn evaluate_all(&mut self, expressions: &[Expr]) -> Vec<Value> {
        let mut values = Vec::new();
        for expression in expressions {
            let Expr::Spread(items) = expression else {
                values.push(self.evaluate(expression));
                continue;
            };
            let items = self.evaluate(items);
            match &items.known {
                Known::List(items) => values.extend_from_slice(items),
                _ => values.push(items.item()),
            }
        }
        values
    }

    fn evaluate_named(&mut self, entries: &[(String, Expr)]) -> Vec<(String, Value)> {
        entries.iter().map(|(key, value)| (key.clone(), self.evaluate(value))).collect()
    }

    fn index(&mut self, [object, index]: &[Expr; 2]) -> Value {
        let (object, index) = (self.evaluate(object), self.evaluate(index));
        match (&object.known, &index.known, index.as_str()) {
            (Known::Record(_) | Known::Global(_), _, Some(key)) => self.member(&object, key),
            (Known::Global(_), ..) => Value::default(),
            (Known::List(items), Known::Number(at), _) => {
                let from_start = if *at < 0 { at + items.len() as i64 } else { *at };
                let item = usize::try_from(from_start).ok().and_then(|at| items.get(at));
                item.cloned().unwrap_or_default()
            }
            (Known::Many(_), Known::Number(_), _) => object.item(),
            _ => object.blurred(),
        }
    }

    fn assign(&mut self, pattern: &Expr, value: Value, declares: bool) {
        match pattern {
            Expr::Name(name) => self.scopes.set(name, value, declares),
            Expr::List(patterns) => {
                for (at, pattern) in patterns.iter().enumerate() {
                    let item = match (&value.known, pattern) {
                        (Known::List(items), Expr::Spread(_)) => {
                            Value::list(items.get(at..).unwrap_or_default().to_vec())
                        }
                        (Known::List(items), _) => items.get(at).cloned().unwrap_or_default(),
                        _ => value.blurred(),
                    };
                    self.assign(pattern, item, declares);
                }
            }
            Expr::Record(entries) => {
                for (key, pattern) in entries {
                    let entry = self.member(&value, key);
                    self.assign(pattern, entry, declares);
                }
            }
            Expr::Spread(inner) => self.assign(inner, value, declares),
            Expr::Block(inner) => {
                inner.iter().for_each(|it| self.assign(it, value.clone(), declares))
            }
            Expr::Member(object, key) => self.store(object, key, value),
            Expr::Index(sides) => {
                let key = self.evaluate(&sides[1]);
                self.store(&sides[0], key.as_str().unwrap_or_default(), value);
            }
            _ => {}
        }
    }

    /// Puts a value into the record or other object that a variable holds.
    fn store(&mut self, object: &Expr, key: &str, value: Value) {
        let Expr::Name(name) = object else { return };
        let changed = match self.scopes.get(name) {
            None | Some(Value { known: Known::Global(_), .. }) => return,
            Some(Value { known: Known::Record(entries), .. }) if !key.is_empty() => {
                let others = entries.iter().filter(|(own, _)| own != key).cloned();
                Value::record(others.chain([(key.to_owned(), value)]).collect())
            }
            Some(other) => other.blurred().with([&value]),
        };
        self.files.budget.spend(changed.weight());
        self.scopes.set(name, changed, false);
    }
}
