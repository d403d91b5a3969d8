//! Which words choose a runner's tests, as its spec says under `selection`.
//!
//! These lists stand apart from `options`, because a runner has many more such options than rules
//! need names for. The build script shares this file.

use serde::{Deserialize, Serialize};

/// Each list holds items between blanks. An item is an option (`--lf`), one with a value
/// (`-t|--name=`), or a glob for an operand (`*Test`).
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Selecting<Text: Default> {
    /// The family of runners that find the same tests. Without it, the tool's name.
    pub runner: Text,
    pub operands: Operands,
    /// What it runs when it is given no operand, if that is not everything.
    pub default: Text,
    /// They leave the choice of tests alone.
    pub neutral: Vec<Text>,
    /// They narrow the run. Those of one entry add to each other, as `--lib --bins` do.
    pub filters: Vec<Text>,
    /// They name a package or project.
    pub packages: Vec<Text>,
    /// They name a file or folder.
    pub paths: Vec<Text>,
    /// They leave out a path, or a package if `operands` are no paths.
    pub excludes: Vec<Text>,
    /// They add tests that a plain run leaves out.
    pub adds: Vec<Text>,
    /// They add all that the others of `adds` could.
    pub adds_all: Vec<Text>,
    /// They choose another suite.
    pub suites: Vec<Text>,
    /// They name the project's folder, or a file in it.
    pub folder: Vec<Text>,
    /// They name tasks.
    pub tasks: Vec<Text>,
    /// The environment variables that narrow the run.
    pub variables: Vec<Text>,
    /// The filters whose tests it cannot run.
    pub lacks: Vec<Text>,
    /// The file that says which packages a run covers.
    pub manifest: Option<Manifest>,
}

/// What a runner takes its operands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Operands {
    /// A task, and then words for it. What they mean is not known, so options narrow it too.
    #[default]
    Task,
    /// Several tasks, and settings such as `A=b`.
    Tasks,
    /// Files, folders and the tests in them.
    Paths,
    /// Folders without those below, unless they end in `/...`.
    Trees,
    Packages,
    Filters,
    Ignored,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Manifest {
    Cargo,
}

impl Selecting<String> {
    pub fn check(&self) -> Result<(), String> {
        let lists = [
            &self.neutral,
            &self.filters,
            &self.packages,
            &self.paths,
            &self.excludes,
            &self.adds,
            &self.adds_all,
            &self.suites,
            &self.folder,
            &self.tasks,
        ];
        let mut items = lists.into_iter().flatten().flat_map(|entry| entry.split_whitespace());
        let is_wrong = |item: &&str| {
            let spellings = item.strip_suffix('=').unwrap_or(item);
            item.starts_with('-')
                && spellings.split('|').any(|flag| !flag.starts_with('-') || flag.contains('='))
        };
        match items.find(is_wrong) {
            Some(item) => Err(format!(
                "in `selection`: write `{item}` like `--quick`, or like `-t|--name=` if it takes a value"
            )),
            None => Ok(()),
        }
    }
}
