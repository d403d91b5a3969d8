//! The scripts that Python's project managers keep: pdm, hatch, pipenv, rye and pixi.

use camino::Utf8PathBuf;
use serde_json::Value;

use super::run::Run;
use super::template::fill;
use super::{ARGUMENTS, Step, Task, Tasks, find_file, items, needs, quoted};
use crate::field::Field;
use crate::files::Files;
use crate::flow::Flow;
use crate::launch::{Launcher, Request};
use crate::shell::Shell;

/// `python_script FILE TABLE NAME ARGUMENTS`: the script in that table of the nearest such file.
/// A `*` in the table's path is the environment of `env:NAME`.
pub struct PythonScript;

impl Launcher for PythonScript {
    fn launch(&self, shell: &mut Shell, request: &mut Request) -> Option<Flow> {
        let [file, table, name, arguments @ ..] = &request.operands[..] else { return None };
        let name = name.as_known()?;
        let (environment, name) = match name.split_once(':') {
            Some(parts) if table.text.contains('*') => parts,
            _ => ("default", name),
        };
        let table = format!("/{}", table.text.replace('.', "/").replace('*', environment));
        let (path, data) = find_file(shell.files(), &[&file.text], |_| true)?;
        Run::new(&File { path, scripts: data.pointer(&table)? }).task(shell, name, arguments)
    }
}

struct File<'f> {
    path: Utf8PathBuf,
    scripts: &'f Value,
}

impl Tasks for File<'_> {
    fn task(&self, _: Files, name: &str) -> Option<Task> {
        let script = self.scripts.get(name)?;
        let mut steps: Vec<Step> = needs(&script["depends-on"]).collect();
        let body = ["cmd", "shell", "composite", "chain"].iter().find_map(|key| script.get(key));
        match (body, script["cmd"].as_array()) {
            (_, Some(words)) => {
                steps.push(quoted(words).map_or(Step::Unknown, |it| self.step(name, &it)))
            }
            (None, _) if script.is_object() => {
                steps.extend(script.get("call").map(|_| Step::Unknown))
            }
            _ => {
                let step =
                    |line: &Value| line.as_str().map_or(Step::Unknown, |it| self.step(name, it));
                steps.extend(items(body.unwrap_or(script)).iter().map(step));
            }
        }
        let folder = script.get("working_dir").unwrap_or(&script["cwd"]);
        Some(Task::new(&self.path, steps).in_folder(folder))
    }
}

impl File<'_> {
    /// A line that starts with the name of another script runs that script.
    fn step(&self, own_name: &str, line: &str) -> Step {
        if let Some(line) = line.strip_prefix("- ") {
            return Step::MayFail(self.step(own_name, line).into());
        }
        let first = line.split(' ').next().unwrap_or_default();
        if first != own_name && self.scripts.get(first).is_some() {
            return Step::Calls(line.replace("{args}", ""));
        } else if !line.contains("{args") {
            return Step::Command(Field::known(line));
        }
        Step::Code(fill(line, ("{", "}"), |name| match name.strip_prefix("args:") {
            Some(default) => Some(format!("${{@:-{default}}}")),
            None => (name == "args").then(|| ARGUMENTS.to_owned()),
        }))
    }
}
