//! The scripts of a `composer.json`.

use camino::Utf8PathBuf;
use serde_json::Value;

use super::run::Run;
use super::{Step, Task, Tasks, find_file, items};
use crate::field::Field;
use crate::files::Files;
use crate::flow::Flow;
use crate::launch::{Launcher, Request};
use crate::shell::Shell;

/// `composer WORDS`: perhaps `run`, then a script and its arguments.
pub struct Composer;

impl Launcher for Composer {
    fn launch(&self, shell: &mut Shell, request: &mut Request) -> Option<Flow> {
        let words = match &request.operands[..] {
            [run, rest @ ..] if run.is("run") || run.is("run-script") => rest,
            words => words,
        };
        let (path, data) = find_file(shell.files(), &["composer.json"], |_| true)?;
        Run::new(&File { path, data }).words(shell, words)
    }
}

struct File {
    path: Utf8PathBuf,
    data: Value,
}

impl Tasks for File {
    fn task(&self, _: Files, name: &str) -> Option<Task> {
        let script = self.data["scripts"].get(name)?;
        Some(Task::new(&self.path, items(script).iter().filter_map(step).collect()))
    }
}

fn step(line: &Value) -> Option<Step> {
    let Some(line) = line.as_str() else { return Some(Step::Unknown) };
    let code = |text: &str| Step::Command(Field::known(text));
    Some(match line.split(' ').next().unwrap_or_default() {
        "@putenv" | r"Composer\Config::disableProcessTimeout" => return None,
        "@php" | "@composer" => code(&line[1..]),
        first if first.starts_with('@') => Step::Calls(line[1..].to_owned()),
        // A method of a PHP class.
        first if first.contains("::") => Step::Unknown,
        _ => code(line),
    })
}
