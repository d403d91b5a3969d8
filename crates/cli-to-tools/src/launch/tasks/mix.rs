//! The aliases of a `mix.exs`, and `mix do`.
//!
//! The file is Elixir, so only plain lists of strings in a function `aliases` are read.

use camino::Utf8PathBuf;

use super::run::Run;
use super::{Step, Task, Tasks};
use crate::field::Field;
use crate::files::Files;
use crate::flow::Flow;
use crate::launch::{Launcher, Request};
use crate::path::Child;
use crate::shell::Shell;

/// `mix WORDS`: a task and its arguments.
pub struct Mix;

impl Launcher for Mix {
    fn launch(&self, shell: &mut Shell, request: &mut Request) -> Option<Flow> {
        // What an alias `test` adds is done to the tests' own database.
        if shell.record.calls[request.call].runs_tests {
            return None;
        }
        let (name, arguments) = request.operands.split_first()?;
        if name.is("do") {
            return Some(run_each(shell, arguments));
        }
        let path = shell.files().local_cwd()?.child("mix.exs");
        let text = shell.files().read_text(&path)?;
        Run::new(&File { path, aliases: aliases(&text)? }).task(shell, name.as_known()?, arguments)
    }
}

/// The tasks of `mix do` are set apart by `+`, or by a comma after a word.
fn run_each(shell: &mut Shell, words: &[Field]) -> Flow {
    let tasks = words.split_inclusive(|word| word.is("+") || word.tail().ends_with(','));
    let run = |task: &[Field]| {
        let bare = |word: &Field| match word.tail().ends_with(',') {
            true => word.slice(0..word.text.len() - 1),
            false => word.clone(),
        };
        let words = task.iter().map(bare).filter(|word| !word.is("+") && !word.is(""));
        let command = [Field::known("mix")].into_iter().chain(words).collect();
        shell.nested(|shell| shell.run(command))
    };
    Flow::And(tasks.map(run).collect())
}

/// The body of the function `aliases`, without its comments.
fn aliases(text: &str) -> Option<String> {
    let opens = |line: &&str| line.starts_with("def") && line.contains(" aliases");
    let mut lines = text.lines().map(str::trim).skip_while(|line| !opens(line));
    lines.next()?;
    let body = lines.take_while(|line| *line != "end").filter(|line| !line.starts_with('#'));
    Some(body.flat_map(|line| [" ", line]).collect())
}

struct File {
    path: Utf8PathBuf,
    aliases: String,
}

impl Tasks for File {
    fn task(&self, _: Files, name: &str) -> Option<Task> {
        let keys =
            [" ", "["].map(|before| [format!("{before}{name}:"), format!("{before}\"{name}\":")]);
        let (_, value) = keys.iter().flatten().find_map(|key| self.aliases.split_once(key))?;
        let value = value.trim_start();
        let tasks = match value.strip_prefix('[') {
            Some(list) => strings(list)?,
            None => vec![value.strip_prefix('"')?.split_once('"')?.0],
        };
        let code = |task: &str| Field::known(format!("mix {task}"));
        // The alias's own arguments go to its last task.
        let (last, others) = tasks.split_last()?;
        let steps = others.iter().map(|task| Step::Code(code(task)));
        Some(Task::new(&self.path, steps.chain([Step::Command(code(last))]).collect()))
    }
}

/// The items up to the end of a list, if all are plain strings.
fn strings(mut list: &str) -> Option<Vec<&str>> {
    let mut found = Vec::new();
    loop {
        list = list.trim_start_matches([' ', ',']);
        if list.starts_with(']') {
            return Some(found);
        }
        let (item, rest) = list.strip_prefix('"')?.split_once('"')?;
        found.push(Some(item).filter(|it| !it.contains(['\\', '#']))?);
        list = rest;
    }
}
