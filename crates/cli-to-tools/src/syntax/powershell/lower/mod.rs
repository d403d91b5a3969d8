//! Says PowerShell's statements in the terms that the shell interprets.

mod commands;
mod conditions;
mod dotnet;
mod filters;
mod names;
mod statements;
mod values;
mod variables;

use std::collections::BTreeSet;

use super::tree::Script;
use crate::syntax::{Command, Compound, List, Simple, Statement, Word, name_length};

/// What is known of a script from the text before the current place.
#[derive(Default)]
struct Lowering {
    /// The functions, and the variables that hold a script block, by their names as functions.
    functions: BTreeSet<String>,
    /// The variables that were last given a list, so that `+=` adds an item and not text.
    lists: BTreeSet<String>,
    /// The variables that the current function assigns.
    assigned: Vec<String>,
    /// The names that stand anywhere after an `@`, in lower case.
    splatted: BTreeSet<String>,
    reads_exit_code: bool,
}

pub fn whole(script: &Script, text: &str) -> List {
    let names = text.split('@').skip(1).map(|after| after[..name_length(after)].to_lowercase());
    let mut lowering = Lowering {
        splatted: names.collect(),
        reads_exit_code: conditions::reads_exit_code(text),
        ..Lowering::default()
    };
    match script.parameters.is_empty() {
        true => lowering.block(&script.body),
        false => list_of(lowering.script(script, false)),
    }
}

fn list_of(command: Command) -> List {
    vec![Statement::of(command)]
}

fn compound(compound: Compound) -> Command {
    Command::Compound(compound.into(), None)
}

/// A command with a fixed name.
fn call(name: &str, arguments: impl IntoIterator<Item = Word>, source: &str) -> Command {
    let words = [Word::quoted(name)].into_iter().chain(arguments).collect();
    Command::Simple(Simple { words, source: source.into(), ..Simple::default() })
}
