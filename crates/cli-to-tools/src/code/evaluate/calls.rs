//! Calls: of the code's own functions, of those that it hands to others, and of the library.

use std::mem::take;
use std::rc::Rc;

use crate::code::library::Arguments;
use crate::code::machine::Machine;
use crate::code::tree::{Exit, Expr, Function};
use crate::code::value::{Known, Value};

/// Functions within each other. A deeper call is not read.
const MAX_CALLS: usize = 12;

impl Machine<'_> {
    pub(super) fn call(
        &mut self,
        callee: &Expr,
        given: &[Expr],
        named: &[(String, Expr)],
    ) -> Value {
        let (target, method) = match callee {
            Expr::Member(object, name) => (&**object, Some(name)),
            _ => (callee, None),
        };
        let value = self.evaluate(target);
        let arguments =
            Arguments { given: self.evaluate_all(given), named: self.evaluate_named(named) };
        if self.leaving.is_some() {
            return Value::default();
        }
        let Some(method) = method else { return self.apply(&value, &arguments, None) };
        if let Expr::Name(variable) = target
            && let Some(changed) = changed_by(&value, method, &arguments.given)
        {
            self.files.budget.spend(changed.weight());
            self.scopes.set(variable, changed, false);
        }
        match (&value.known, method.as_str()) {
            (Known::Global(_), _) if self.is_variables(&value) => {
                self.method(&value, method, &arguments)
            }
            (Known::Global(_), name) if name != "then" => {
                let function = self.member(&value, method);
                self.apply(&function, &arguments, None)
            }
            (Known::Record(entries), _) if entries.iter().any(|(key, _)| key == method) => {
                let function = self.member(&value, method);
                self.apply(&function, &arguments, Some(&value))
            }
            (_, "forEach" | "map" | "flatMap") => self.map(&arguments.at(0), &value),
            (_, "then") => {
                let given = Arguments::of(vec![value.clone()]);
                self.perhaps(&mut |machine| machine.apply(&arguments.at(0), &given, None))
            }
            (_, "filter") => self.filter(&arguments.at(0), &value),
            _ => {
                let result = self.method(&value, method, &arguments);
                self.call_back(&arguments, &value);
                result
            }
        }
    }

    /// `owner` is the object whose method it is.
    pub fn apply(&mut self, callee: &Value, arguments: &Arguments, owner: Option<&Value>) -> Value {
        match &callee.known {
            Known::Function(function, scope) => self.enter(function, *scope, arguments, owner).0,
            Known::Global(name) => {
                let result = self.library_call(name, arguments);
                result.unwrap_or_else(|| {
                    self.call_back(arguments, &Value::default());
                    Value::default()
                })
            }
            // A class gives an object with its methods, as its constructor leaves it.
            Known::Record(methods) => {
                let is_constructor = |key: &str| matches!(key, "__init__" | "constructor");
                match methods.iter().find(|(key, _)| is_constructor(key)).map(|(_, it)| &it.known) {
                    Some(Known::Function(function, scope)) => {
                        self.enter(function, *scope, arguments, Some(callee)).1
                    }
                    _ => callee.clone(),
                }
            }
            _ => Value::default(),
        }
    }

    /// Reads the functions among the arguments, which may be called with parts of `data`.
    pub fn call_back(&mut self, arguments: &Arguments, data: &Value) {
        let given = Arguments::of(vec![data.blurred(); 2]);
        self.hand_over(arguments);
        for argument in arguments.all() {
            if matches!(argument.known, Known::Function(..)) || self.is_printer(argument) {
                self.perhaps(&mut |machine| machine.apply(argument, &given, None));
            }
        }
    }

    pub fn map(&mut self, function: &Value, items: &Value) -> Value {
        // A name such as `map` would be called with itself for ever.
        if !matches!(function.known, Known::Function(..)) && !self.can_be_mapped(function) {
            return items.blurred();
        }
        self.rounds(items, &mut |machine, item| {
            machine.apply(function, &Arguments::of(vec![item]), None)
        })
    }

    fn filter(&mut self, test: &Value, items: &Value) -> Value {
        let verdicts = self.map(test, items);
        let verdicts: Option<Vec<bool>> = match &verdicts.known {
            Known::List(verdicts) => verdicts.iter().map(Value::holds).collect(),
            _ => None,
        };
        let Some(verdicts) = verdicts else { return Value::many(items.item()) };
        let kept = items.items().into_iter().zip(verdicts).filter(|(_, holds)| *holds);
        Value::list(kept.map(|(item, _)| item).collect())
    }

    /// Reads a function's body. Returns its result, and its owner as it leaves that.
    fn enter(
        &mut self,
        function: &Rc<Function>,
        scope: usize,
        arguments: &Arguments,
        owner: Option<&Value>,
    ) -> (Value, Value) {
        let identity = Rc::as_ptr(function);
        if self.active.contains(&identity)
            || self.active.len() >= MAX_CALLS
            || !self.is_thorough() && !self.read_once.insert(identity)
        {
            return Default::default();
        }
        self.active.push(identity);
        let (outer, returned) = (self.scopes.enter(scope), take(&mut self.returned));
        let may_have_left = self.may_have_left;
        if let Some(owner) = owner {
            self.scopes.set("self", owner.clone(), true);
        }
        for (at, (pattern, default)) in function.parameters.iter().enumerate() {
            let given = match pattern {
                Expr::Name(name) => arguments.named(name).or(arguments.given.get(at)).cloned(),
                Expr::Spread(_) => {
                    Some(Value::list(arguments.given.get(at..).unwrap_or_default().into()))
                }
                _ => arguments.given.get(at).cloned(),
            };
            let value = given.or_else(|| Some(self.evaluate(default.as_ref()?)));
            self.assign(pattern, value.unwrap_or_default(), true);
        }
        self.evaluate(&function.body);
        let last = self.end(Exit::Function);
        let mut results = std::mem::replace(&mut self.returned, returned);
        results.extend(last);
        let owner = self.scopes.get("self").cloned().unwrap_or_default();
        self.may_have_left = self.may_have_left.max(may_have_left);
        self.scopes.current = outer;
        self.active.pop();
        (Value::one_of(&results), owner)
    }
}

/// What a method that changes its object in place makes of it.
fn changed_by(object: &Value, method: &str, given: &[Value]) -> Option<Value> {
    let added = match (&object.known, method) {
        (Known::List(_) | Known::Many(_) | Known::Unknown, "append" | "push" | "add") => {
            given.to_vec()
        }
        (Known::List(_) | Known::Many(_) | Known::Unknown, "extend") => given.first()?.items(),
        (
            Known::List(_),
            "pop" | "shift" | "unshift" | "insert" | "remove" | "splice" | "clear",
        )
        | (Known::Record(_), "update") => return Some(object.blurred().with(given)),
        _ => return None,
    };
    Some(match &object.known {
        Known::List(items) => Value::list([items, &added[..]].concat()),
        Known::Many(_) => Value::many(Value::one_of(&[vec![object.item()], added].concat())),
        _ => object.blurred().with(given),
    })
}
