//! cargo's aliases, from a project's `.cargo/config.toml`.

use super::run::Run;
use super::{Step, Task, Tasks, find_file, quoted};
use crate::field::Field;
use crate::files::Files;
use crate::flow::Flow;
use crate::launch::{Launcher, Request};
use crate::shell::Shell;

/// `cargo_alias WORDS`: perhaps a toolchain, then an alias and its arguments.
pub struct CargoAlias;

impl Launcher for CargoAlias {
    fn launch(&self, shell: &mut Shell, request: &mut Request) -> Option<Flow> {
        let mut words = request.operands.iter();
        let name = words.find(|word| !word.text.starts_with(['+', '-']))?.as_known()?;
        Run::new(self).task(shell, name, words.as_slice())
    }
}

impl Tasks for CargoAlias {
    fn task(&self, files: Files, name: &str) -> Option<Task> {
        let defines = |data: &serde_json::Value| data["alias"].get(name).is_some();
        let (path, data) = find_file(files, &[".cargo/config.toml"], defines)?;
        let alias = &data["alias"][name];
        // No shell reads an alias: a text is only cut at its blanks.
        let words = match alias.as_str() {
            Some(text) => quoted(&Vec::from_iter(text.split_whitespace().map(Into::into))),
            None => quoted(alias.as_array()?),
        };
        let step = Step::Command(Field::known(format!("cargo {}", words?)));
        Some(Task { folder: (*files.state.cwd).clone(), ..Task::new(&path, vec![step]) })
    }
}
