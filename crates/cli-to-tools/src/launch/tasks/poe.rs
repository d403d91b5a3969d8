//! The tasks of Poe the Poet.

use camino::Utf8PathBuf;
use serde_json::Value;

use super::run::Run;
use super::{Step, Task, Tasks, find_file, items, needs};
use crate::field::Field;
use crate::files::Files;
use crate::flow::Flow;
use crate::launch::{Launcher, Request};
use crate::shell::Shell;

/// `poe NAME ARGUMENTS`
pub struct Poe;

impl Launcher for Poe {
    fn launch(&self, shell: &mut Shell, request: &mut Request) -> Option<Flow> {
        let names = ["pyproject.toml", "poe_tasks.toml", "poe_tasks.yaml", "poe_tasks.json"];
        let (path, data) = find_file(shell.files(), &names, |data| tasks(data).is_object())?;
        Run::new(&File { path, data }).words(shell, &request.operands)
    }
}

fn tasks(data: &Value) -> &Value {
    data.pointer("/tool/poe/tasks").unwrap_or(&data["tasks"])
}

struct File {
    path: Utf8PathBuf,
    data: Value,
}

impl Tasks for File {
    fn task(&self, _: Files, name: &str) -> Option<Task> {
        let task = tasks(&self.data).get(name)?;
        let mut steps: Vec<Step> = needs(&task["deps"]).collect();
        let list = task.get("sequence").or(task.get("parallel")).unwrap_or(task);
        if !list.is_array() {
            steps.push(task.as_str().map_or_else(|| step(task), command));
        }
        for item in items(list).iter().filter(|_| list.is_array()) {
            let step = match item.as_str() {
                Some(code) if task["default_item_type"] == "cmd" => Step::Code(Field::known(code)),
                Some(name) => Step::Needs(name.to_owned()),
                None => step(item),
            };
            let is_ignored = task["ignore_fail"] == true || task["ignore_fail"] == "return_zero";
            steps.push(if is_ignored { Step::MayFail(step.into()) } else { step });
        }
        Some(Task::new(&self.path, steps).in_folder(&task["cwd"]))
    }
}

fn step(task: &Value) -> Step {
    let shell = task["shell"].as_str().filter(|_| task["interpreter"] != "python");
    match (task["cmd"].as_str(), shell, task["ref"].as_str()) {
        (Some(code), ..) => command(code),
        (_, Some(code), _) => Step::Code(Field::known(code)),
        (.., Some(name)) => Step::Calls(name.to_owned()),
        _ => Step::Unknown,
    }
}

/// One command, which may go on over several lines, each with a comment.
fn command(text: &str) -> Step {
    let lines = text.lines().filter(|line| !line.trim_start().starts_with('#'));
    let lines: Vec<&str> = lines.filter_map(|line| line.split(" #").next()).collect();
    Step::Command(Field::known(lines.join(" ").replace("\\ ", " ")))
}
