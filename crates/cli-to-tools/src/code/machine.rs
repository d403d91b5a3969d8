//! The state of a program that is being evaluated.

use std::collections::BTreeSet;

use super::Program;
use super::action::{Action, Deed};
use super::parse::TOO_LONG;
use super::scopes::Scopes;
use super::tree::{Exit, Function};
use super::value::Value;
use crate::field::Field;
use crate::files::Files;

/// After this many steps a loop is read once, and a function only once more.
const THOROUGH_STEPS: usize = 50_000;
const MAX_ACTIONS: usize = 2000;

pub struct Machine<'m> {
    pub program: &'m Program<'m>,
    pub files: Files<'m>,
    pub scopes: Scopes,
    pub actions: Vec<Action>,
    /// The modules of `from module import *`.
    pub open_modules: Vec<String>,
    /// The folder that the code has moved to.
    pub folder: Option<Field>,
    /// What is being left, and with which value.
    pub leaving: Option<(Exit, Value)>,
    /// The widest exit that may have been taken, so that what follows it may not run.
    pub may_have_left: Option<Exit>,
    /// The values that the current function may have returned already.
    pub returned: Vec<Value>,
    /// How many branches and `try` blocks lie around this point.
    pub conditions: usize,
    /// The functions that are being read, and those read since the steps ran short.
    pub active: Vec<*const Function>,
    pub read_once: BTreeSet<*const Function>,
    pub steps: usize,
    pub depth: usize,
    pub passed_limit: Option<&'static str>,
}

impl<'m> Machine<'m> {
    pub fn new(program: &'m Program, files: Files<'m>) -> Self {
        Self {
            program,
            files,
            scopes: Scopes::new(),
            actions: Vec::new(),
            open_modules: Vec::new(),
            folder: None,
            leaving: None,
            may_have_left: None,
            returned: Vec::new(),
            conditions: 0,
            active: Vec::new(),
            read_once: BTreeSet::new(),
            steps: 0,
            depth: 0,
            passed_limit: None,
        }
    }

    pub fn finish(self) -> Result<Vec<Action>, &'static str> {
        self.passed_limit.map_or(Ok(self.actions), Err)
    }

    pub fn is_thorough(&self) -> bool {
        self.steps < THOROUGH_STEPS && self.actions.len() < MAX_ACTIONS / 2
    }

    /// Notes an action, and returns its index.
    pub fn act(&mut self, function: &str, deed: Deed) -> Option<usize> {
        if self.actions.len() >= MAX_ACTIONS {
            self.passed_limit = Some(TOO_LONG);
            return None;
        }
        self.actions.push(Action {
            deed,
            function: function.to_owned(),
            folder: self.folder.clone(),
            is_certain: self.conditions == 0 && self.may_have_left.is_none(),
            is_shown: false,
        });
        Some(self.actions.len() - 1)
    }

    /// The value is printed.
    pub fn show(&mut self, value: &Value) {
        value.sources.iter().for_each(|source| self.actions[*source].is_shown = true);
    }

    /// A path from the root, as the code would find it now.
    pub fn absolute(&self, path: &Field) -> Field {
        match &self.folder {
            Some(folder) => self.files.absolute(&folder.followed_by(path)),
            None => self.files.absolute(path),
        }
    }
}
