//! Commands that the shell carries out itself.

use super::{Launcher, Request};
use crate::field::Field;
use crate::flow::Flow;
use crate::shell::Shell;

/// `builtin NAME WORDS`: does what that builtin of bash does, as `Set-Location` does what `cd` does.
pub struct Builtin;

impl Launcher for Builtin {
    fn launch(&self, shell: &mut Shell, request: &mut Request) -> Option<Flow> {
        let (name, words) = request.operands.split_first()?;
        run_builtin(shell, request.call, &name.text, words)
    }
}

/// What the builtin does as part of this call, or nothing if `name` is none.
pub fn run_builtin(shell: &mut Shell, call: usize, name: &str, words: &[Field]) -> Option<Flow> {
    let flow = shell.builtin(name, words)?;
    if let ("eval" | "source" | ".", Some(code)) = (name, words.first()) {
        shell.effects(call).note_code_sources(code);
    }
    Some(flow)
}
