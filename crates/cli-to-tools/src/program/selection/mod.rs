//! Works out which tests a call runs, from its words and the `selection` of its spec.

mod cargo;
mod words;

use std::collections::BTreeMap;

use camino::Utf8Path;

use crate::arguments::Arguments;
use crate::field::Field;
use crate::files::Files;
use crate::model::{Arg, Call};
use crate::path::TextPath;
use crate::selection::Selection;
use crate::spec::selection::{Manifest, Operands, Selecting};
use crate::task_names::is_test_task;
use words::{Meaning, Word};

/// The variables by which tasks are usually told to run less.
const TASK_VARIABLES: &str =
    "TEST TESTS TESTOPTS TESTARGS TEST_ARGS SPEC FILTER PKG PYTEST_ADDOPTS";
/// It names the environment in which the tests run. A pass in one says nothing of another.
const ENVIRONMENT_VARIABLE: &str = "TOX_ENV_NAME";

/// Gives the first call, a test run, its selection and `whole`. The others are those it launched.
pub fn describe(calls: &mut [Call], own: Selection) {
    let Some((call, launched)) = calls.split_first_mut() else { return };
    if !launched.iter().any(|inner| inner.runs_tests) {
        call.selection = Some(own);
    }
    let runs = launched.iter().chain([&*call]);
    if runs.filter_map(|run| run.selection.as_ref()).all(Selection::is_whole) {
        call.put("whole", Arg::Flag);
    }
}

/// The tests that these words choose.
pub fn read(files: Files, args: &Arguments) -> Selection {
    let spec: Selecting<&str> = postcard::from_bytes(args.node.selection).unwrap_or_default();
    let runner = if spec.runner.is_empty() { &args.tool } else { spec.runner };
    let selection = Selection {
        runner: runner.to_owned(),
        folder: files.state.cwd.text.as_str().into(),
        lacks: spec.lacks.iter().map(|filter| (*filter).to_owned()).collect(),
        ..Selection::default()
    };
    let mut reader = Reader { files, spec: &spec, selection, filters: BTreeMap::new() };
    reader.read_words(words::classify(&spec, args));
    reader.read_variables();
    reader.finish()
}

struct Reader<'r> {
    files: Files<'r>,
    spec: &'r Selecting<&'r str>,
    selection: Selection,
    /// The words of each filter, by its entry in the spec. Operands have none.
    filters: BTreeMap<Option<usize>, Vec<String>>,
}

impl Reader<'_> {
    fn read_words(&mut self, words: Vec<Word>) {
        let mut tasks = Vec::new();
        let mut suites = Vec::new();
        let is_task = |word: &Word| word.meaning == Meaning::Task;
        let is_operand = |word: &Word| word.meaning == Meaning::Operand;
        // In `cargo xtask test a`, all up to `test` is the task's name.
        let name_end = match self.spec.operands {
            Operands::Task if !words.iter().any(is_task) => {
                words.iter().position(|word| is_operand(word) && is_test_task(&word.value.text))
            }
            _ => None,
        };
        for (at, word) in words.iter().enumerate() {
            match word.meaning {
                Meaning::Neutral => {}
                Meaning::Filter(entry) => self.filter(Some(entry), word.text()),
                Meaning::Unknown => self.filter(None, word.text()),
                Meaning::Package => self.selection.names.extend(word.items().map(str::to_owned)),
                Meaning::Path => self.selection.names.push(self.path(&word.value)),
                Meaning::Exclusion if self.spec.operands == Operands::Paths => {
                    self.selection.excluded.push(self.path(&word.value));
                }
                Meaning::Exclusion => self.selection.excluded.push(word.value.text.clone()),
                Meaning::Addition => self.selection.additions.extend(word.each_text()),
                Meaning::AllAdditions => self.selection.additions.push(self.all_additions()),
                Meaning::Suite => suites.push(word.text()),
                Meaning::Folder => self.enter(&word.value),
                Meaning::Task => tasks.extend(word.items().filter(|it| is_test_task(it))),
                Meaning::Operand if name_end.is_some_and(|end| at <= end) => {
                    tasks.push(&word.value.text);
                }
                Meaning::Operand => tasks.extend(self.operand(&word.value)),
            }
        }
        suites.sort();
        for part in tasks.into_iter().chain(suites.iter().map(String::as_str)) {
            self.selection.runner.push(' ');
            self.selection.runner.push_str(part);
        }
    }

    /// Takes in an operand, or returns it if it is a task that runs tests.
    fn operand<'w>(&mut self, word: &'w Field) -> Option<&'w str> {
        let text = &word.text;
        match self.spec.operands {
            Operands::Tasks if !text.contains('=') => return is_test_task(text).then_some(text),
            Operands::Task | Operands::Tasks | Operands::Filters => self.filter(None, text.clone()),
            Operands::Paths => self.selection.names.push(self.path(word)),
            Operands::Trees => self.selection.names.push(self.tree(word)),
            Operands::Packages => self.selection.names.push(text.clone()),
            Operands::Ignored => {}
        }
        None
    }

    fn filter(&mut self, entry: Option<usize>, text: String) {
        self.filters.entry(entry).or_default().push(text);
    }

    /// What `--all-features` stands for: any value of the first option of `adds`.
    fn all_additions(&self) -> String {
        let first = self.spec.adds.first().and_then(|entry| entry.split(['|', '=', ' ']).next());
        format!("{} *", first.unwrap_or_default())
    }

    /// A path that is not known stays as written, and so is equal only to itself.
    fn path(&self, word: &Field) -> String {
        match (word.as_known(), self.files.local_cwd()) {
            (Some(text), Some(_)) => {
                let (file, test) = text.split_at(text.find("::").unwrap_or(text.len()));
                self.files.absolute(&Field::known(file)).text + test
            }
            _ => word.text.trim_start_matches("./").trim_end_matches('/').to_owned(),
        }
    }

    /// `./a/...` is the folder, `./a` only its own package, and `//a:b` a target in it.
    fn tree(&self, word: &Field) -> String {
        let text = word.text.strip_prefix("//").unwrap_or(&word.text);
        let is_local = word.text.starts_with(['.', '/']) && word.holes.is_empty();
        match text.strip_suffix("...") {
            _ if !is_local => word.text.clone(),
            Some("" | "./") => self.files.state.cwd.text.clone(),
            Some(folder) => self.path(&Field::known(folder)),
            None => self.path(&Field::known(text)) + "::package",
        }
    }

    fn enter(&mut self, word: &Field) {
        let path = self.files.absolute(word);
        let is_file =
            TextPath::new(&path.text).extension().is_some() && !self.files.is_folder(word);
        let folder = Utf8Path::new(&path.text);
        self.selection.folder = folder.parent().filter(|_| is_file).unwrap_or(folder).into();
    }

    fn read_variables(&mut self) {
        let is_task = matches!(self.spec.operands, Operands::Task | Operands::Tasks);
        let lists = self.spec.variables.iter().copied().chain(is_task.then_some(TASK_VARIABLES));
        let names: Vec<&str> = lists.flat_map(str::split_whitespace).collect();
        for (name, value) in self.files.state.environment() {
            if names.contains(&name) && !value.text.is_empty() {
                self.selection.filters.push(format!("{name}={}", value.text));
            } else if name == ENVIRONMENT_VARIABLE {
                self.selection.additions.push(format!("{name}={}", value.text));
            }
        }
    }

    fn finish(mut self) -> Selection {
        if self.selection.names.is_empty() && !self.spec.default.is_empty() {
            self.selection.implied.push(self.tree(&Field::known(self.spec.default)));
        }
        let mut selection = self.selection;
        if selection.names.iter().any(|name| *name == selection.folder) {
            // `pytest .` names nothing, but `pytest . ../other` does.
            let folder = selection.folder.clone();
            if selection
                .names
                .iter()
                .all(|name| TextPath::new(name).is_inside(&folder) || *name == folder)
            {
                selection.names.clear();
            }
        }
        selection.filters.extend(self.filters.into_values().map(|words| words.join(" ")));
        if self.spec.manifest == Some(Manifest::Cargo) {
            cargo::place_in_workspace(self.files, &mut selection);
        }
        let Selection { names, excluded, filters, additions, .. } = &mut selection;
        for list in [names, excluded, filters, additions] {
            list.sort();
            list.dedup();
        }
        selection
    }
}
