//! Branches, loops and `try`.

use std::collections::BTreeSet;

use crate::code::machine::Machine;
use crate::code::tree::{Exit, Expr};
use crate::code::value::{Known, Value};

/// A longer list is read once, for any item.
const MAX_ROUNDS: usize = 128;

impl Machine<'_> {
    pub(super) fn branch(&mut self, [condition, then, otherwise]: &[Expr; 3]) -> Value {
        match self.evaluate(condition).holds() {
            Some(true) => self.evaluate(then),
            Some(false) => self.evaluate(otherwise),
            None => {
                let value = self.either(&mut |machine, holds| {
                    machine.assume(condition, holds);
                    machine.evaluate(if holds { then } else { otherwise })
                });
                if then.leaves() {
                    self.assume(condition, false);
                }
                value
            }
        }
    }

    /// Reads two ways of which one is taken, and keeps what holds after both.
    pub fn either(&mut self, way: &mut dyn FnMut(&mut Self, bool) -> Value) -> Value {
        if self.leaving.is_some() {
            return Value::default();
        }
        let (mut values, mut changes, mut folders) = (Vec::new(), Vec::new(), Vec::new());
        let (start, mut exits) = (self.folder.clone(), Vec::new());
        self.conditions += 1;
        for is_first in [true, false] {
            let mark = self.scopes.mark();
            let value = way(self, is_first);
            let changed = self.scopes.undo(mark);
            self.files.budget.spend(64 * changed.len());
            let folder = std::mem::replace(&mut self.folder, start.clone());
            let exit = self.leaving.take().map(|(exit, result)| {
                self.returned.extend((exit == Exit::Function).then_some(result));
                exit
            });
            // What a way has set before it left a loop is still there after the loop.
            if exit <= Some(Exit::Loop) {
                changes.push(changed);
                folders.push(folder);
            }
            values.extend(exit.is_none().then_some(value));
            exits.push(exit);
        }
        self.conditions -= 1;
        self.may_have_left = exits.iter().copied().chain([self.may_have_left]).max().flatten();
        self.folder = folders.into_iter().rfind(|folder| *folder != start).unwrap_or(start);
        for place in changes.iter().flat_map(|changed| changed.keys()).collect::<BTreeSet<_>>() {
            let found = changes.iter().filter_map(|own| own.get(place).or(self.scopes.at(place)));
            let joined = Value::one_of(&found.cloned().collect::<Vec<_>>());
            self.files.budget.spend(joined.weight());
            self.scopes.put(place.clone(), joined);
        }
        Value::one_of(&values)
    }

    /// Reads something that may not run.
    pub fn perhaps(&mut self, read: &mut dyn FnMut(&mut Self) -> Value) -> Value {
        let mut result = Value::default();
        self.either(&mut |machine, runs| {
            if runs {
                result = read(machine);
            }
            Value::default()
        });
        result
    }

    pub(super) fn for_each(&mut self, [pattern, items, body]: &[Expr; 3]) -> Value {
        let items = self.evaluate(items);
        self.rounds(&items, &mut |machine, item| {
            machine.assign(pattern, item, true);
            machine.evaluate(body)
        })
    }

    /// Reads `body` for each item, and gives the list of its values.
    pub fn rounds(
        &mut self,
        items: &Value,
        body: &mut dyn FnMut(&mut Self, Value) -> Value,
    ) -> Value {
        let mut results = Vec::new();
        let known = match &items.known {
            Known::List(items) if items.len() <= MAX_ROUNDS => Some(&items[..]),
            _ => None,
        };
        let mut left = known.unwrap_or_default();
        let mut is_exact = true;
        while let [item, rest @ ..] = left
            && (self.is_thorough() || rest.is_empty())
        {
            let value = body(self, item.clone());
            results.extend(self.leaving.is_none().then_some(value));
            is_exact &= self.may_have_left.is_none();
            self.end(Exit::Round);
            left = if self.leaving.is_some() { &[] } else { rest };
        }
        if known.is_none() || !left.is_empty() {
            let item = known.map_or_else(|| items.item(), |_| Value::one_of(left));
            results.push(self.perhaps(&mut |machine| body(machine, item.clone())));
            is_exact = false;
        }
        self.end(Exit::Loop);
        if is_exact { Value::list(results) } else { Value::many(Value::one_of(&results)) }
    }

    pub(super) fn attempt(&mut self, body: &Expr) -> Value {
        self.conditions += 1;
        self.evaluate(body);
        self.conditions -= 1;
        // The handlers and `finally` are still to be read.
        if let Some((exit, result)) = self.leaving.take() {
            self.returned.extend((exit == Exit::Function).then_some(result));
            self.may_have_left = self.may_have_left.max(Some(exit));
        }
        Value::default()
    }

    /// The end of what `exit` leaves. Returns the value that it was left with.
    pub(super) fn end(&mut self, exit: Exit) -> Option<Value> {
        self.may_have_left.take_if(|own| *own <= exit);
        self.leaving.take_if(|(own, _)| *own <= exit).map(|(_, value)| value)
    }
}
