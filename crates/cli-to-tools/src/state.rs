//! What a shell remembers from one command to the next.
//!
//! Every branch starts from a copy of the state, and the copies are joined where branches meet. So
//! its parts are shared until one is changed, and the first change after a copy pays for that part.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use crate::field::Field;
use crate::model::Origin;
use crate::syntax::{Command, name_length};
use crate::text_map::TextMap;

#[derive(Clone, Default)]
pub struct State {
    pub cwd: Rc<Field>,
    /// The stack of `pushd`.
    pub folders: Rc<Vec<Field>>,
    variables: Rc<TextMap<Rc<Variable>, Rc<str>>>,
    /// The names of the exported variables, so that a call need not look at the others.
    exported: Rc<BTreeSet<Rc<str>>>,
    pub functions: Rc<BTreeMap<Rc<str>, Rc<Function>>>,
    pub arguments: Rc<Vec<Field>>,
    /// `$0`
    pub script: Option<Rc<Field>>,
    pub branch: Option<Rc<Switch>>,
    /// How the last command ended.
    pub succeeded: Option<bool>,
    pub errexit: Setting,
    pub pipefail: Setting,
    /// The shell runs in a container or on another host.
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
    pub fn at(cwd: Field) -> Self {
        Self { cwd: Rc::new(cwd), ..Self::default() }
    }

    /// The same state, after a command with this status.
    pub fn after(mut self, succeeded: bool) -> Self {
        self.succeeded = Some(succeeded);
        self
    }

    /// Undoes all changes since `earlier` but a switch of branch, which is on disk.
    pub fn go_back_to(&mut self, earlier: Self) {
        *self = Self { branch: self.branch.take(), ..earlier };
    }

    pub fn variable(&self, name: &str) -> Option<&Rc<Variable>> {
        self.variables.get(name)
    }

    /// What copying or comparing the variables costs, in the bytes of a budget.
    pub fn cost_of_copy(&self) -> usize {
        16 * self.variables.len()
    }

    /// Whether the next assignment has to copy the variables first.
    pub fn shares_variables(&self) -> bool {
        Rc::strong_count(&self.variables) > 1
    }

    /// The exported variables that have a value.
    pub fn environment(&self) -> impl Iterator<Item = (&str, &Field)> {
        let names = self.exported.iter();
        names.filter_map(|name| Some((&**name, self.variables.get(name)?.values.first()?)))
    }

    /// Exports `NAME=value`, if the word is one.
    pub fn export_setting(&mut self, word: &Field) -> bool {
        let name = &word.text[..name_length(word.head())];
        let assigns = !name.is_empty() && word.head()[name.len()..].starts_with('=');
        if assigns {
            self.export(name, vec![word.after(name.len() + 1)]);
        }
        assigns
    }

    pub fn assign(&mut self, name: &str, values: Vec<Field>) {
        let exported = self.variables.get(name).is_some_and(|variable| variable.exported);
        self.restore(name, Some(Rc::new(Variable { values, exported })));
    }

    pub fn export(&mut self, name: &str, values: Vec<Field>) {
        self.restore(name, Some(Rc::new(Variable { values, exported: true })));
    }

    /// Makes the value unknown.
    pub fn forget(&mut self, name: &str) {
        self.assign(name, vec![Field::any(&format!("${name}"))]);
    }

    /// Puts a variable in place as it is, or removes it.
    pub fn restore(&mut self, name: &str, variable: Option<Rc<Variable>>) {
        let exported = variable.as_ref().is_some_and(|variable| variable.exported);
        if exported != self.exported.contains(name) {
            let names = Rc::make_mut(&mut self.exported);
            let _ = if exported { names.insert(name.into()) } else { names.remove(name) };
        }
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
            exported: Rc::clone(&self.exported),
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
        let merge: Merge = if widen { |written, _| Field::any(written) } else { Field::one_of };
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
            self.join_variables(other, merge);
        }
        if !Rc::ptr_eq(&self.functions, &other.functions) {
            Rc::make_mut(&mut self.functions).extend((*other.functions).clone());
        }
        if self.branch != other.branch {
            self.join_branches(other, merge);
        }
        self.succeeded = self.succeeded.filter(|_| self.succeeded == other.succeeded);
        let either = |own, theirs| if own == theirs { own } else { Setting::Either };
        self.errexit = either(self.errexit, other.errexit);
        self.pipefail = either(self.pipefail, other.pipefail);
    }

    fn join_variables(&mut self, other: &Self, merge: Merge) {
        for (name, own, theirs) in self.differences(other) {
            let written = format!("${name}");
            let value = match [&own, &theirs].map(|side| side.as_ref().map(|it| &it.values[..])) {
                [Some([own]), Some([theirs])] => merge(&written, &[own.clone(), theirs.clone()]),
                _ => Field::any(&written),
            };
            let exported = own.iter().chain(&theirs).any(|variable| variable.exported);
            self.restore(&name, Some(Rc::new(Variable { values: vec![value], exported })));
        }
    }

    fn join_branches(&mut self, other: &Self, merge: Merge) {
        let Some(switch) = self.branch.as_ref().or(other.branch.as_ref()) else { return };
        let current = |state: &Self| {
            state.branch.as_ref().map_or(&switch.original, |own| &own.current).clone()
        };
        let current = merge("HEAD", &[current(self), current(other)]);
        let (root, original) = (switch.root.clone(), switch.original.clone());
        self.branch = Some(Rc::new(Switch { root, original, previous: Field::any("-"), current }));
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

/// Makes one field, written as the text, of those on two ways.
type Merge = fn(&str, &[Field]) -> Field;
type Difference = (Rc<str>, Option<Rc<Variable>>, Option<Rc<Variable>>);

/// Adds a way to those that reach a point.
pub fn reach(point: &mut Option<State>, state: &State) {
    match point {
        Some(own) => own.join(state, false),
        None => *point = Some(state.clone()),
    }
}
