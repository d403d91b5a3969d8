//! The commands of tox's environments.

use camino::{Utf8Path, Utf8PathBuf};
use serde_json::Value;

use super::run::Run;
use super::template::fill;
use super::tox_ini::{self, MAX_ENVIRONMENTS};
use super::{ARGUMENTS, Step, Task, Tasks, items, quoted};
use crate::field::Field;
use crate::files::Files;
use crate::flow::Flow;
use crate::launch::{Launcher, Request};
use crate::path::Child;
use crate::shell::Shell;

/// `tox ENVIRONMENTS`, or else those of its list. `_arguments` are the words after `--`.
pub struct Tox;

impl Launcher for Tox {
    fn launch(&self, shell: &mut Shell, request: &mut Request) -> Option<Flow> {
        let (files, arguments) = (shell.files(), request.args.values("_arguments"));
        let (path, data) = files.local_cwd()?.ancestors().find_map(|folder| read(files, folder))?;
        let mut names = Vec::new();
        for list in &request.operands {
            names.extend(tox_ini::names(list.as_known()?));
        }
        if names.is_empty() {
            names.extend(items(&data["env_list"]).iter().filter_map(Value::as_str).map(Into::into));
        }
        if names.is_empty() {
            names.push("py".into());
        } else if names.len() > MAX_ENVIRONMENTS {
            return None;
        }
        let file = File { path, data, has_arguments: !arguments.is_empty() };
        let mut run = Run::new(&file);
        let flows = names.iter().map(|name| run.task(shell, name, arguments));
        Some(Flow::Pipefail(flows.map(|flow| flow.unwrap_or(Flow::Unknown)).collect()))
    }
}

fn read(files: Files, folder: &Utf8Path) -> Option<(Utf8PathBuf, Value)> {
    let [ini, project, toml] = ["tox.ini", "pyproject.toml", "tox.toml"].map(|it| folder.child(it));
    if let Some(text) = files.read_text(&ini) {
        return Some((ini, tox_ini::read(&text)));
    }
    match files.read_data(&project).as_ref().and_then(|data| data.pointer("/tool/tox")) {
        Some(data) => {
            let legacy = data["legacy_tox_ini"].as_str().map(tox_ini::read);
            Some((project, legacy.unwrap_or_else(|| data.clone())))
        }
        None => files.read_data(&toml).map(|data| (toml, data)),
    }
}

struct File {
    path: Utf8PathBuf,
    data: Value,
    has_arguments: bool,
}

impl Tasks for File {
    fn task(&self, _: Files, name: &str) -> Option<Task> {
        let setting =
            |key| self.data["env"][name].get(key).unwrap_or(&self.data["env_run_base"][key]);
        let stages = ["commands_pre", "commands", "commands_post"].map(setting);
        let steps = stages.into_iter().flat_map(items).filter_map(|it| self.step(name, it));
        let settings = vec![Field::known(format!("TOX_ENV_NAME={name}"))];
        let task = Task { settings, ..Task::new(&self.path, steps.collect()) };
        let folder = ["change_dir", "changedir"].map(setting).into_iter().flat_map(items).next();
        Some(task.in_folder(folder.unwrap_or(&Value::Null)))
    }
}

impl File {
    /// Nothing for a line that is for other environments: `lint: ruff check`.
    fn step(&self, environment: &str, command: &Value) -> Option<Step> {
        let Some(mut line) = command.as_str() else {
            let words: Option<Vec<String>> =
                items(command).iter().map(|it| self.word(it)).collect();
            return Some(words.map_or(Step::Unknown, |words| self.code(&words.join(" "))));
        };
        if let Some((factors, rest)) = line.split_once(": ").filter(|it| !it.0.contains([' ', '[']))
        {
            tox_ini::names(factors).iter().find(|wanted| has_factors(environment, wanted))?;
            line = rest;
        }
        Some(match line.strip_prefix('-') {
            Some(line) => Step::MayFail(self.code(line).into()),
            None => self.code(line),
        })
    }

    /// One word of a command in TOML.
    fn word(&self, word: &Value) -> Option<String> {
        match word.as_str() {
            Some(text) if text.contains('{') => Some(text.to_owned()),
            Some(_) => quoted(std::slice::from_ref(word)),
            None if word["replace"] != "posargs" => None,
            None if self.has_arguments => Some(ARGUMENTS.to_owned()),
            None => quoted(items(&word["default"])),
        }
    }

    fn code(&self, line: &str) -> Step {
        Step::Code(fill(line, ("{", "}"), |name| {
            match name.split_once(':').unwrap_or((name, "")) {
                ("posargs", _) if self.has_arguments => Some(ARGUMENTS.to_owned()),
                ("posargs", default) => (!default.contains('{')).then(|| default.to_owned()),
                ("envpython" | "env_python", _) => Some("python".into()),
                ("toxinidir" | "tox_root", _) => self.path.parent().map(Utf8Path::to_string),
                _ => None,
            }
        }))
    }
}

/// Whether `py312-unit` has all the factors of `unit-!py311`.
fn has_factors(environment: &str, wanted: &str) -> bool {
    let has = |factor: &str| environment.split('-').any(|own| own == factor);
    wanted.split('-').all(|factor| factor.strip_prefix('!').map_or(has(factor), |it| !has(it)))
}
