//! mise's tasks: those of its configuration files, and the scripts in its task folders.

use camino::{Utf8Path, Utf8PathBuf};
use serde_json::Value;

use super::run::Run;
use super::template::fill;
use super::{Step, Task, Tasks, items, needs};
use crate::field::Field;
use crate::files::Files;
use crate::flow::Flow;
use crate::glob::Glob;
use crate::launch::{Launcher, Request};
use crate::path::Child;
use crate::shell::Shell;

const FILES: [&str; 7] = [
    "mise.local.toml",
    "mise.toml",
    ".mise.toml",
    "mise/config.toml",
    ".mise/config.toml",
    ".config/mise.toml",
    ".config/mise/config.toml",
];
const TASK_FOLDERS: [&str; 5] =
    ["mise-tasks", ".mise-tasks", "mise/tasks", ".mise/tasks", ".config/mise/tasks"];

/// `mise WORDS`: tasks with their arguments, between `:::`.
pub struct Mise;

impl Launcher for Mise {
    fn launch(&self, shell: &mut Shell, request: &mut Request) -> Option<Flow> {
        let project = Project::read(shell.files())?;
        let mut run = Run::new(&project);
        let flows: Vec<Option<Flow>> =
            request.operands.split(|word| word.is(":::")).map(|it| run.words(shell, it)).collect();
        let is_followed = flows.iter().any(Option::is_some);
        let flows = flows.into_iter().map(|flow| flow.unwrap_or(Flow::Unknown));
        is_followed.then(|| Flow::Pipefail(flows.collect()))
    }
}

struct Project {
    cwd: Utf8PathBuf,
    /// The nearest first.
    configurations: Vec<Configuration>,
}

struct Configuration {
    root: Utf8PathBuf,
    file: Utf8PathBuf,
    data: Value,
}

impl Project {
    fn read(files: Files) -> Option<Self> {
        let cwd = files.local_cwd()?;
        let mut configurations = Vec::new();
        for root in cwd.ancestors() {
            for file in FILES.map(|name| root.child(name)) {
                if let Some(data) = files.read_data(&file) {
                    configurations.push(Configuration { root: root.into(), file, data });
                }
            }
        }
        Some(Self { cwd: cwd.into(), configurations })
    }

    /// `lint:*` stands for the tasks that fit it.
    fn fitting(&self, pattern: &str) -> Option<Task> {
        let nearest = self.configurations.first().filter(|_| pattern.contains('*'))?;
        let names = nearest.data["tasks"].as_object()?.keys();
        let names = names.filter(|name| Glob::borrowed(pattern).matches(name));
        let steps: Vec<Step> = names.cloned().map(Step::Needs).collect();
        (!steps.is_empty()).then(|| Task::new(&nearest.file, steps))
    }
}

impl Tasks for Project {
    fn task(&self, files: Files, name: &str) -> Option<Task> {
        let written = self.configurations.iter().find_map(|it| it.task(name));
        written
            .or_else(|| self.fitting(name))
            .or_else(|| self.cwd.ancestors().find_map(|root| script_task(files, root, name)))
    }
}

impl Configuration {
    fn task(&self, name: &str) -> Option<Task> {
        let tasks = self.data["tasks"].as_object()?;
        let has_alias = |task: &&Value| items(&task["alias"]).iter().any(|alias| alias == name);
        let task = tasks.get(name).or_else(|| tasks.values().find(has_alias))?;
        let commands =
            items(if task.is_object() { task.get("run").unwrap_or(&task["file"]) } else { task });

        let mut steps: Vec<Step> = needs(&task["depends"]).collect();
        for (index, command) in commands.iter().enumerate() {
            match command.as_str() {
                Some(code) => steps.push(self.step(code, index + 1 == commands.len())),
                None => steps.extend(needs(command.get("tasks").unwrap_or(command))),
            }
        }
        steps.extend(needs(&task["depends_post"]));
        let folder = Field::known(self.root.as_str());
        Some(Task { folder, ..Task::new(&self.file, steps) }.in_folder(&task["dir"]))
    }

    /// The last command gets the arguments. The shell stops at a failure.
    fn step(&self, code: &str, is_last: bool) -> Step {
        let interpreter = code.trim_start().lines().next().filter(|line| line.starts_with("#!"));
        if interpreter.is_some_and(|line| !line.contains("sh")) || code.contains("{%") {
            return Step::Unknown;
        }
        let value_of = |name: &str| match name.strip_prefix("vars.") {
            Some(name) => self.data["vars"][name].as_str().map(str::to_owned),
            None => (name == "config_root").then(|| self.root.to_string()),
        };
        let stops = interpreter.is_none() && code.trim().contains(['\n', ';']);
        let start = if stops { "set -e\n" } else { "" };
        let code = fill(&format!("{start}{code}"), ("{{", "}}"), value_of);
        if is_last && interpreter.is_none() { Step::Command(code) } else { Step::Code(code) }
    }
}

/// The task `a:b` is the script `a/b` in a task folder.
fn script_task(files: Files, root: &Utf8Path, name: &str) -> Option<Task> {
    let name = name.replace(':', "/");
    let mut paths = TASK_FOLDERS.iter().flat_map(|folder| {
        [name.clone(), format!("{name}.sh"), format!("{name}/_default")]
            .map(|file| root.child(folder).child(file))
    });
    let file = paths.find(|path| files.is_plain_file(&Field::known(path.as_str())))?;
    let step = Step::Command(Field::known(super::quoted(&[file.as_str().into()])?));
    Some(Task { folder: Field::known(root.as_str()), ..Task::new(&file, vec![step]) })
}
