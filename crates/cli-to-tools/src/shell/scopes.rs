//! Shells, functions and loops: what can be left early, and what keeps its changes to itself.

use std::mem::{replace, take};
use std::rc::Rc;

use super::{BASH, Shell};
use crate::field::Field;
use crate::flow::Flow;
use crate::model::Origin;
use crate::state::{State, Variable, reach};

#[derive(Clone, Copy, PartialEq)]
pub enum ScopeKind {
    Shell,
    Function,
    Loop,
    /// One round of a loop, which `continue` leaves.
    Round,
    /// The body of a `try`, which `throw` leaves.
    Attempt,
}

pub struct Scope {
    pub kind: ScopeKind,
    /// The state on the ways that have left it early.
    left: Option<State>,
    /// What its `local` variables hide.
    pub hidden: Vec<(String, Option<Rc<Variable>>)>,
    /// The code to run when a shell exits.
    pub trap: Option<Field>,
}

impl Shell<'_> {
    /// Runs something that `exit`, `return`, `break` or `continue` can leave.
    pub(super) fn scope(&mut self, kind: ScopeKind, run: impl FnOnce(&mut Self) -> Flow) -> Flow {
        self.scopes.push(Scope { kind, left: None, hidden: Vec::new(), trap: None });
        let flow = run(self);
        self.end_scope(flow)
    }

    fn end_scope(&mut self, mut flow: Flow) -> Flow {
        let Some(mut scope) = self.scopes.pop() else { return flow };
        if scope.left.is_some() {
            if flow.can_end() {
                reach(&mut scope.left, &self.state);
            }
            self.state = scope.left.unwrap_or_default();
        }
        // `Leave` counts scopes, so one that is crossed must stay too.
        if flow.leaves() {
            flow = Flow::Scope(Box::new(flow));
        }
        for (name, variable) in scope.hidden.into_iter().rev() {
            self.state.restore(&name, variable);
        }
        let Some(code) = scope.trap.filter(|_| !self.is_active("trap")) else { return flow };
        // Both branches share the trap's calls, since the status must stay that of the shell.
        let trap = self.following("trap", |shell| shell.subshell(|shell| shell.code(&code)));
        let ending = |status| Flow::Seq(vec![trap.clone(), status]);
        Flow::If(Box::new([flow, ending(Flow::Succeed), ending(Flow::Fail)]))
    }

    /// Leaves the scope at `index` with the status of `status`.
    pub(super) fn leave(&mut self, index: usize, status: Flow) -> Flow {
        reach(&mut self.scopes[index].left, &self.state);
        Flow::Leave(self.scopes.len() - 1 - index, Box::new(status))
    }

    pub(super) fn nearest(&self, kind: ScopeKind) -> Option<usize> {
        self.scopes.iter().rposition(|scope| scope.kind == kind)
    }

    /// Runs something whose changes to the shell do not last. A switch of branch is on disk, so it
    /// does.
    pub fn subshell(&mut self, run: impl FnOnce(&mut Self) -> Flow) -> Flow {
        let outer = self.state.clone();
        let flow = self.scope(ScopeKind::Shell, run);
        self.state.go_back_to(outer);
        flow
    }

    /// Runs something in a bash of its own, which inherits only the exported variables.
    pub fn new_shell(&mut self, run: impl FnOnce(&mut Self) -> Flow) -> Flow {
        let outer = (take(&mut self.tested), replace(&mut self.language, BASH));
        let flow = self.subshell(|shell| {
            shell.state = shell.state.child();
            run(shell)
        });
        (self.tested, self.language) = outer;
        flow
    }

    /// Whether something of this name is being followed, so that following it would go in circles.
    pub fn is_active(&self, name: &str) -> bool {
        self.active.iter().any(|active| active == name)
    }

    /// Runs something under a name for [`Self::is_active`].
    pub fn following(&mut self, name: &str, run: impl FnOnce(&mut Self) -> Flow) -> Flow {
        self.active.push(name.to_owned());
        let flow = run(self);
        self.active.pop();
        flow
    }

    /// The same for commands that are written in a file.
    pub fn following_file(
        &mut self,
        origin: Origin,
        name: &str,
        run: impl FnOnce(&mut Self) -> Flow,
    ) -> Flow {
        let outer = self.origin.clone();
        // A script that a recipe starts is part of that recipe.
        if !matches!((&outer, &origin), (Origin::Recipe(_), Origin::Script(_))) {
            self.origin = origin;
        }
        let flow = self.following(name, run);
        self.origin = outer;
        flow
    }
}
