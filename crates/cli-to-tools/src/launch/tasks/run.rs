//! Follows tasks and those that they depend on.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::{ARGUMENTS, Step, Tasks};
use crate::field::Field;
use crate::flow::Flow;
use crate::model::Origin;
use crate::shell::Shell;
use crate::syntax::split_at_blanks;

/// One run of a task runner.
pub struct Run<'t> {
    tasks: &'t dyn Tasks,
    done: BTreeSet<String>,
}

impl<'t> Run<'t> {
    pub(super) fn new(tasks: &'t dyn Tasks) -> Self {
        Self { tasks, done: BTreeSet::new() }
    }

    /// The first word names a task, and the others are its arguments.
    pub fn words(&mut self, shell: &mut Shell, words: &[Field]) -> Option<Flow> {
        let (name, arguments) = words.split_first()?;
        let dashes = arguments.iter().take(1).filter(|word| word.is("--")).count();
        self.task(shell, name.as_known()?, &arguments[dashes..])
    }

    /// Nothing if there is no such task, or if it is running already.
    pub fn task(&mut self, shell: &mut Shell, name: &str, arguments: &[Field]) -> Option<Flow> {
        let task = self.tasks.task(shell.files(), name)?;
        let key = format!("{} task {name}", task.file);
        if shell.is_active(&key) {
            return None;
        }
        self.done.insert(name.to_owned());
        shell.record.tasks.push(name.to_owned());
        Some(shell.following_file(Origin::Recipe(task.file.clone()), &key, |shell| {
            let outer = shell.state.clone();
            shell.state.cwd = Rc::new(task.folder.clone());
            for setting in &task.settings {
                shell.state.export_setting(setting);
            }
            let run = |step| shell.nested(|shell| self.step(shell, step, arguments));
            let flow = Flow::And(task.steps.iter().map(run).collect());
            shell.state.go_back_to(outer);
            flow
        }))
    }

    fn step(&mut self, shell: &mut Shell, step: &Step, arguments: &[Field]) -> Flow {
        match step {
            Step::Code(code) => run_code(shell, code, arguments),
            Step::Command(code) if arguments.is_empty() => run_code(shell, code, arguments),
            Step::Command(code) => {
                let mut code = code.slice(0..code.text.trim_end().len());
                code.push(&Field::known(format!(" {ARGUMENTS}")));
                run_code(shell, &code, arguments)
            }
            Step::Needs(name) if self.done.contains(name) => Flow::Succeed,
            Step::Needs(text) => self.other(shell, text, &[]),
            Step::Calls(text) => self.other(shell, text, arguments),
            Step::MayFail(step) => {
                Flow::Seq(vec![self.step(shell, step, arguments), Flow::Succeed])
            }
            Step::Optional(step) => {
                Flow::Either(vec![Flow::Succeed, self.step(shell, step, arguments)])
            }
            Step::Unknown => shell.unknowable("the task is not plain shell"),
        }
    }

    fn other(&mut self, shell: &mut Shell, text: &str, arguments: &[Field]) -> Flow {
        let own = split_at_blanks(text).unwrap_or_default().into_iter().map(Field::known);
        let words: Vec<Field> = own.chain(arguments.iter().cloned()).collect();
        self.words(shell, &words).unwrap_or_else(|| shell.unknowable("the task is not known"))
    }
}

fn run_code(shell: &mut Shell, code: &Field, arguments: &[Field]) -> Flow {
    shell.new_shell(|shell| {
        shell.state.arguments = Rc::new(arguments.to_vec());
        shell.code(code)
    })
}
