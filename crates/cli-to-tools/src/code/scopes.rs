//! The variables of a program. Every change can be taken back, so that each branch starts alike.

use std::collections::BTreeMap;

use super::value::Value;

/// A variable: its scope and its name.
pub type Place = (usize, String);

pub struct Scopes {
    /// For each scope, the one around it. None is ever removed, since a function may outlive it.
    parents: Vec<Option<usize>>,
    pub current: usize,
    values: Vec<BTreeMap<String, Value>>,
    /// Each change, with the value before it.
    trail: Vec<(Place, Option<Value>)>,
}

impl Scopes {
    pub fn new() -> Self {
        Self { parents: vec![None], current: 0, values: vec![BTreeMap::new()], trail: Vec::new() }
    }

    /// Starts a scope inside `parent`, and returns the one to go back to.
    pub fn enter(&mut self, parent: usize) -> usize {
        self.parents.push(Some(parent));
        self.values.push(BTreeMap::new());
        std::mem::replace(&mut self.current, self.parents.len() - 1)
    }

    fn owner(&self, name: &str) -> Option<usize> {
        std::iter::successors(Some(self.current), |scope| self.parents[*scope])
            .find(|scope| self.values[*scope].contains_key(name))
    }

    pub fn get(&self, name: &str) -> Option<&Value> {
        self.values[self.owner(name)?].get(name)
    }

    pub fn at(&self, (scope, name): &Place) -> Option<&Value> {
        self.values[*scope].get(name)
    }

    pub fn set(&mut self, name: &str, value: Value, declares: bool) {
        let scope = if declares { self.current } else { self.owner(name).unwrap_or(0) };
        self.put((scope, name.to_owned()), value);
    }

    pub fn put(&mut self, place: Place, value: Value) {
        let earlier = self.values[place.0].insert(place.1.clone(), value);
        self.trail.push((place, earlier));
    }

    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    /// Takes back the changes since a mark, and returns the values that they led to.
    pub fn undo(&mut self, mark: usize) -> BTreeMap<Place, Value> {
        let mut changed = BTreeMap::new();
        for (place, earlier) in self.trail.drain(mark..).rev() {
            let values = &mut self.values[place.0];
            let latest = match earlier {
                Some(earlier) => values.insert(place.1.clone(), earlier),
                None => values.remove(&place.1),
            };
            changed.entry(place).or_insert(latest.unwrap_or_default());
        }
        changed
    }
}
