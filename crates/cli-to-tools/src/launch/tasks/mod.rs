//! Task runners that keep named commands in a file.
//!
//! Each module here turns its runner's file into [`Task`]s, and `run` follows them.

mod cargo;
mod composer;
mod deno;
mod mise;
mod mix;
mod poe;
mod python_scripts;
mod run;
mod taskfile;
mod template;
mod tox;
mod tox_ini;

use camino::{Utf8Path, Utf8PathBuf};
use serde_json::Value;

use crate::field::Field;
use crate::files::Files;
use crate::path::{Child, TextPath};
pub use cargo::CargoAlias;
pub use composer::Composer;
pub use deno::DenoTask;
pub use mise::Mise;
pub use mix::Mix;
pub use poe::Poe;
pub use python_scripts::PythonScript;
pub use taskfile::Taskfile;
pub use tox::Tox;

/// The shell's word for the arguments that a task was given.
const ARGUMENTS: &str = "\"$@\"";

/// The tasks of one project.
trait Tasks {
    fn task(&self, files: Files, name: &str) -> Option<Task>;
}

struct Task {
    /// Where it is written.
    file: Utf8PathBuf,
    /// Where it runs.
    folder: Field,
    /// `NAME=value` for its commands.
    settings: Vec<Field>,
    steps: Vec<Step>,
}

enum Step {
    /// Shell code that says itself where the task's arguments go, if anywhere.
    Code(Field),
    /// Shell code, to whose end they are added.
    Command(Field),
    /// Another task, which runs only once, with words of its own: `build --release`.
    Needs(String),
    /// Another task, which gets this one's arguments too.
    Calls(String),
    /// Its failure is ignored.
    MayFail(Box<Step>),
    /// It may be left out.
    Optional(Box<Step>),
    /// Something other than shell code.
    Unknown,
}

impl Task {
    /// A task that runs in the folder of its file.
    fn new(file: &Utf8Path, steps: Vec<Step>) -> Self {
        let folder = Field::known(file.parent().unwrap_or(file).as_str());
        Self { file: file.into(), folder, settings: Vec::new(), steps }
    }

    /// Moves it to the folder that a setting names, if there is one.
    fn in_folder(mut self, setting: &Value) -> Self {
        match setting.as_str() {
            Some(path) if path.contains(['{', '$', '~']) => self.folder = Field::any(path),
            Some(path) => {
                let joined = TextPath::new(&self.folder.text).join(path);
                self.folder = Field::known(TextPath::new(&joined).normalise());
            }
            None => {}
        }
        self
    }
}

/// The nearest file with one of these names whose content `fits`.
fn find_file(
    files: Files,
    names: &[&str],
    fits: impl Fn(&Value) -> bool,
) -> Option<(Utf8PathBuf, Value)> {
    let folders = files.local_cwd()?.ancestors();
    let paths = folders.flat_map(|folder| names.iter().map(move |name| folder.child(name)));
    paths.filter_map(|path| files.read_data(&path).map(|data| (path, data))).find(|it| fits(&it.1))
}

/// The items of a list, or a single value as a list of one.
fn items(value: &Value) -> &[Value] {
    match value {
        Value::Null => &[],
        Value::Array(items) => items,
        one => std::slice::from_ref(one),
    }
}

/// The tasks that a list of dependencies names, plainly or under `task`.
fn needs(list: &Value) -> impl Iterator<Item = Step> {
    items(list).iter().map(|item| match item.as_str().or(item["task"].as_str()) {
        Some(name) => Step::Needs(name.to_owned()),
        None => Step::Unknown,
    })
}

/// A command that is given as a list of words.
fn quoted(words: &[Value]) -> Option<String> {
    let quote = |word: &Value| Some(format!("'{}'", word.as_str()?.replace('\'', r"'\''")));
    Some(words.iter().map(quote).collect::<Option<Vec<_>>>()?.join(" "))
}
