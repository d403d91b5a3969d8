//! The tasks of a `deno.json`.

use camino::Utf8PathBuf;
use serde_json::Value;

use super::run::Run;
use super::{Step, Task, Tasks, find_file, needs};
use crate::field::Field;
use crate::files::Files;
use crate::flow::Flow;
use crate::launch::{Launcher, Request};
use crate::shell::Shell;

/// `deno_task NAME ARGUMENTS`
pub struct DenoTask;

impl Launcher for DenoTask {
    fn launch(&self, shell: &mut Shell, request: &mut Request) -> Option<Flow> {
        let name = request.operands.first()?.as_known()?;
        let has_task = |data: &Value| data["tasks"].get(name).is_some();
        let (path, data) = find_file(shell.files(), &["deno.json", "deno.jsonc"], has_task)?;
        Run::new(&File { path, data }).words(shell, &request.operands)
    }
}

struct File {
    path: Utf8PathBuf,
    data: Value,
}

impl Tasks for File {
    fn task(&self, _: Files, name: &str) -> Option<Task> {
        let task = self.data["tasks"].get(name)?;
        let code = task.as_str().or(task["command"].as_str());
        let command = code.map(|code| Step::Command(Field::known(code)));
        Some(Task::new(&self.path, needs(&task["dependencies"]).chain(command).collect()))
    }
}
