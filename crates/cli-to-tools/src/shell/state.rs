//! What a shell remembers from one command to the next.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::Origin;
use crate::expand::Field;
use crate::syntax::Command;

/// Cheap to copy, since every branch starts from a copy.
#[derive(Clone, Default)]
pub struct State {
    pub cwd: Rc<Field>,
    /// The stack of `pushd`.
    pub folders: Rc<Vec<Field>>,
    pub variables: Rc<BTreeMap<Rc<str>, Rc<Variable>>>,
    pub functions: Rc<BTreeMap<Rc<str>, Rc<Function>>>,
    pub arguments: Rc<Vec<Field>>,
    /// `$0`
    pub script: Option<Rc<Field>>,
    pub branch: Option<Rc<Switch>>,
    /// How the last command ended.
    pub succeeded: Option<bool>,
    pub errexit: Setting,
    pub pipefail: Setting,
    pub remote: bool,
}

#[derive(Clone, Default, PartialEq, Eq)]
pub struct Variable {
    /// The items of an array; one for a scalar; none when it is unset.
    pub values: Vec<Field>,
    pub exported: bool,
}

/// An option of the shell.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Setting {
    #[default]
    Off,
    On,
    /// It was set on some ways only.
    Either,
}

pub struct Function {
    pub body: Rc<Command>,
    pub origin: Origin,
}

/// A branch that the line has checked out.
#[derive(PartialEq)]
pub struct Switch {
    /// The working tree.
    pub root: String,
    /// The branch before the line.
    pub original: Field,
    pub previous: Field,
    pub current: Field,
}

impl State {
    pub fn assign(&mut self, name: &str, values: Vec<Field>) {
        let exported = self.variables.get(name).is_some_and(|variable| variable.exported);
        self.restore(name, Some(Rc::new(Variable { values, exported })));
    }

    pub fn export(&mut self, name: &str, values: Vec<Field>) {
        self.restore(name, Some(Rc::new(Variable { values, exported: true })));
    }

    pub fn forget(&mut self, name: &str) {
        self.assign(name, vec![Field::any(&format!("${name}"))]);
    }

    pub fn restore(&mut self, name: &str, variable: Option<Rc<Variable>>) {
        let variables = Rc::make_mut(&mut self.variables);
        match variable {
            Some(variable) => variables.insert(name.into(), variable),
            None => variables.remove(name),
        };
    }

    /// The state in which a new shell starts.
    pub fn child(&self) -> Self {
        let exported = self.variables.iter().filter(|(_, variable)| variable.exported);
        Self {
            cwd: Rc::clone(&self.cwd),
            variables: Rc::new(
                exported.map(|(name, variable)| (Rc::clone(name), Rc::clone(variable))).collect(),
            ),
            branch: self.branch.clone(),
            remote: self.remote,
            ..Self::default()
        }
    }

    /// Whether both give words the same meaning.
    pub fn agrees(&self, other: &Self) -> bool {
        self.cwd == other.cwd
            && self.variables == other.variables
            && self.arguments == other.arguments
            && self.branch == other.branch
            && (self.errexit, self.pipefail) == (other.errexit, other.pipefail)
    }

    /// Keeps what holds on both ways. With `widen`, what differs becomes anything, so that a loop
    /// comes to rest.
    pub fn join(&mut self, other: &Self, widen: bool) {
        let merge = |written: &str, fields: &[Field]| {
            if widen { Field::any(written) } else { Field::one_of(written, fields) }
        };
        if self.cwd != other.cwd {
            self.cwd = Rc::new(merge("$PWD", &[(*self.cwd).clone(), (*other.cwd).clone()]));
        }
        if self.folders != other.folders {
            self.folders = Rc::default();
        }
        if self.arguments != other.arguments {
            self.arguments = Rc::new(vec![Field::any("$@")]);
        }
        if !Rc::ptr_eq(&self.variables, &other.variables) {
            for (name, own, theirs) in self.differences(other) {
                let written = format!("${name}");
                let value = match (&own, &theirs) {
                    (Some(own), Some(theirs))
                        if own.values.len() == 1 && theirs.values.len() == 1 =>
                    {
                        merge(&written, &[own.values[0].clone(), theirs.values[0].clone()])
                    }
                    _ => Field::any(&written),
                };
                let exported = own.iter().chain(&theirs).any(|variable| variable.exported);
                self.restore(&name, Some(Rc::new(Variable { values: vec![value], exported })));
            }
        }
        if !Rc::ptr_eq(&self.functions, &other.functions) {
            Rc::make_mut(&mut self.functions).extend(
                other.functions.iter().map(|(name, body)| (Rc::clone(name), Rc::clone(body))),
            );
        }
        if self.branch != other.branch
            && let Some(switch) = self.branch.as_ref().or(other.branch.as_ref())
        {
            let current = |state: &Self| {
                state.branch.as_ref().map_or(&switch.original, |own| &own.current).clone()
            };
            let current = merge("HEAD", &[current(self), current(other)]);
            let (root, original) = (switch.root.clone(), switch.original.clone());
            self.branch =
                Some(Rc::new(Switch { root, original, previous: Field::any("-"), current }));
        }
        self.succeeded = self.succeeded.filter(|_| self.succeeded == other.succeeded);
        for (own, theirs) in
            [(&mut self.errexit, other.errexit), (&mut self.pipefail, other.pipefail)]
        {
            if *own != theirs {
                *own = Setting::Either;
            }
        }
    }

    /// The variables that differ, with their value here and there.
    pub fn differences(&self, other: &Self) -> Vec<Difference> {
        let new = other.variables.keys().filter(|name| !self.variables.contains_key(*name));
        let pairs = self
            .variables
            .keys()
            .chain(new)
            .map(|name| (name, self.variables.get(name), other.variables.get(name)));
        let differing = pairs.filter(|(_, own, theirs)| own != theirs);
        differing
            .map(|(name, own, theirs)| (Rc::clone(name), own.cloned(), theirs.cloned()))
            .collect()
    }
}

type Difference = (Rc<str>, Option<Rc<Variable>>, Option<Rc<Variable>>);

/// Adds a way to those that reach a point.
pub fn reach(point: &mut Option<State>, state: &State) {
    match point {
        Some(own) => own.join(state, false),
        None => *point = Some(state.clone()),
    }
}
