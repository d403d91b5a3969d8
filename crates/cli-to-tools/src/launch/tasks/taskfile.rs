//! The tasks of a Taskfile, and of the files that it includes.

use camino::{Utf8Path, Utf8PathBuf};
use serde_json::Value;

use super::run::Run;
use super::template::fill;
use super::{ARGUMENTS, Step, Task, Tasks, find_file, items};
use crate::field::Field;
use crate::files::Files;
use crate::flow::Flow;
use crate::launch::{Launcher, Request};
use crate::path::Child;
use crate::shell::Shell;

const FILES: [&str; 6] = [
    "Taskfile.yml",
    "taskfile.yml",
    "Taskfile.yaml",
    "taskfile.yaml",
    "Taskfile.dist.yml",
    "Taskfile.dist.yaml",
];

/// `task WORDS`: tasks and settings. `_arguments` are the words after `--`.
pub struct Taskfile;

impl Launcher for Taskfile {
    fn launch(&self, shell: &mut Shell, request: &mut Request) -> Option<Flow> {
        let files = shell.files();
        let (path, data) = match request.args.last("_file") {
            Some(given) => read(files, Utf8Path::new(files.absolute(given).as_known()?))?,
            None => find_file(files, &FILES, |_| true)?,
        };
        let (settings, mut goals): (Vec<_>, Vec<_>) =
            request.operands.iter().cloned().partition(|word| word.head().contains('='));
        if goals.is_empty() {
            goals.push(Field::known("default"));
        }
        let file = File { path, data, settings: &settings, namespace: "" };
        let names: Vec<&str> = goals.iter().map(Field::as_known).collect::<Option<_>>()?;
        names.iter().try_for_each(|name| file.task(files, name).map(drop))?;
        let mut run = Run::new(&file);
        let arguments = request.args.values("_arguments");
        let flows = names.iter().map(|name| run.task(shell, name, arguments));
        let flow = Flow::And(flows.map(|flow| flow.unwrap_or(Flow::Unknown)).collect());
        shell.record.count_test_task(request.call);
        Some(flow)
    }
}

/// The file at `path`, or the Taskfile in that folder.
fn read(files: Files, path: &Utf8Path) -> Option<(Utf8PathBuf, Value)> {
    let mut paths = [path.to_owned()].into_iter().chain(FILES.map(|name| path.child(name)));
    paths.find_map(|path| files.read_data(&path).map(|data| (path, data)))
}

struct File<'f> {
    path: Utf8PathBuf,
    data: Value,
    /// `NAME=value` from the command line.
    settings: &'f [Field],
    /// What the names of its tasks start with, if it is included.
    namespace: &'f str,
}

impl Tasks for File<'_> {
    fn task(&self, files: Files, name: &str) -> Option<Task> {
        self.own_task(name, self.path.parent()?).or_else(|| self.included_task(files, name))
    }
}

impl File<'_> {
    fn included_task(&self, files: Files, name: &str) -> Option<Task> {
        let (namespace, name) = name.split_once(':')?;
        let (include, root) = (&self.data["includes"][namespace], self.path.parent()?);
        let (path, data) =
            read(files, &root.child(include.as_str().or(include["taskfile"].as_str())?))?;
        let folder = include["dir"].as_str().map_or(root.to_owned(), |it| root.child(it));
        let namespace = &format!("{namespace}:");
        File { path, data, settings: self.settings, namespace }.own_task(name, &folder)
    }

    fn own_task(&self, name: &str, folder: &Utf8Path) -> Option<Task> {
        let tasks = self.data["tasks"].as_object()?;
        let has_alias = |task: &&Value| items(&task["aliases"]).iter().any(|alias| alias == name);
        let task = tasks.get(name).or_else(|| tasks.values().find(has_alias))?;
        let commands =
            if task.is_object() { task.get("cmds").unwrap_or(&task["cmd"]) } else { task };

        let needed = |item: &Value| match item.as_str().or(item["task"].as_str()) {
            Some(name) => Step::Needs(self.full_name(name)),
            None => Step::Unknown,
        };
        let mut steps: Vec<Step> = items(&task["deps"]).iter().map(needed).collect();
        steps.extend(items(commands).iter().map(|command| self.step(task, command)));
        let task_in =
            |folder: &Utf8Path| Task::new(&self.path, steps).in_folder(&folder.as_str().into());
        Some(task_in(folder).in_folder(&task["dir"]))
    }

    /// A name that starts with `:` is one of the first file.
    fn full_name(&self, name: &str) -> String {
        name.strip_prefix(':').map_or_else(|| format!("{}{name}", self.namespace), str::to_owned)
    }

    fn step(&self, task: &Value, command: &Value) -> Step {
        let code = command.as_str().or(command["cmd"].as_str()).or(command["defer"].as_str());
        let mut step = match (code, command["task"].as_str()) {
            (Some(code), _) => {
                // Task's shell stops at a failure.
                let start = if code.trim().contains(['\n', ';']) { "set -e\n" } else { "" };
                let code = format!("{start}{code}");
                Step::Code(fill(&code, ("{{", "}}"), |name| self.variable(task, name)))
            }
            (None, Some(name)) => Step::Calls(self.full_name(name)),
            (None, None) => Step::Unknown,
        };
        if task["ignore_error"] == true || command["ignore_error"] == true {
            step = Step::MayFail(step.into());
        }
        let is_set = |key: &&str| task.get(key).or(command.get(key)).is_some();
        if ["if", "status", "platforms", "for"].iter().any(is_set) {
            step = Step::Optional(step.into());
        }
        step
    }

    fn variable(&self, task: &Value, name: &str) -> Option<String> {
        let name = name.strip_prefix('.')?;
        if name == "CLI_ARGS" {
            return Some(ARGUMENTS.to_owned());
        }
        let mut settings = self.settings.iter().filter_map(|word| word.split_once("="));
        let value = match (task["vars"].get(name), settings.find(|(own, _)| own.is(name))) {
            (Some(value), _) => value.as_str()?.to_owned(),
            (None, Some((_, value))) => value.as_known()?.to_owned(),
            (None, None) => self.data["vars"][name].as_str()?.to_owned(),
        };
        (!value.contains("{{")).then_some(value)
    }
}
