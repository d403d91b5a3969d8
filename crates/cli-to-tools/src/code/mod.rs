//! Works out what a short program does to files and which commands it runs, without running it.
//!
//! Each language is parsed into one small `tree`, so there is one evaluator. It follows the values
//! that are written in the code, and notes an [`Action`] at each call of a function that `library`
//! knows. Everything else gives an unknown value and does nothing. So what is reported is in the
//! code, but what a package does inside is not seen.

mod action;
mod evaluate;
mod language;
mod library;
mod machine;
mod parse;
mod scopes;
mod tree;
mod value;

use crate::field::Field;
use crate::files::Files;
pub use action::{Action, Command, Deed};
pub use language::Language;
use machine::Machine;

/// Code, and how it is started.
pub struct Program<'p> {
    pub language: Language,
    pub text: &'p Field,
    /// The file that holds it.
    pub path: Option<&'p Field>,
    /// Its words, from the script's name on.
    pub arguments: &'p [Field],
    /// The value of its last expression is printed, as by `node -p`.
    pub prints_result: bool,
}

/// What the program does, in order, or the limit that it passes.
pub fn actions(program: &Program, files: Files) -> Result<Vec<Action>, &'static str> {
    let tree = parse::parse(program.language, program.text, files.budget)?;
    let mut machine = Machine::new(program, files);
    let result = machine.evaluate(&tree);
    if program.prints_result {
        machine.show(&result);
    }
    machine.finish()
}
