//! turbo's tasks, which are the scripts of a workspace's members.

use serde_json::Value;

use super::graph::{Graph, Rules, depends_on};
use super::run_script;
use super::workspace::{Package, Workspace, plain_filters};
use crate::arguments::Arguments;
use crate::field::Field;
use crate::flow::Flow;
use crate::launch::{Launcher, Request};
use crate::path::Child;
use crate::shell::Shell;

/// turbo's name for the package at the root.
const ROOT: &str = "//";

/// `turbo TASKS`, in the packages of `_members`. `_arguments` are the words after `--`.
pub struct Turbo;

impl Launcher for Turbo {
    fn launch(&self, shell: &mut Shell, request: &mut Request) -> Option<Flow> {
        let (files, args) = (shell.files(), request.args);
        let cwd = files.local_cwd()?.to_owned();
        let workspace = Workspace::find(files, &cwd);
        let root = workspace.as_ref().map_or(&cwd, |it| &it.root).clone();
        let read = |name| files.read_data(&root.child(name));
        let config = read("turbo.json").or_else(|| read("turbo.jsonc"))?;
        let tasks = Tasks { all: config.get("tasks").unwrap_or(&config["pipeline"]), args };

        let mut packages = workspace.as_ref().map_or(Some(Vec::new()), |it| it.members(files))?;
        let mut root_package = Package::read(files, &root)?;
        if workspace.is_some() {
            root_package.name = ROOT.into();
        }
        packages.push(root_package);
        let filters = plain_filters(args.values("_members"))?;
        // Inside a member, turbo keeps to that member.
        let own = packages.iter().find(|it| it.name != ROOT && cwd.starts_with(&it.folder));
        let is_chosen = |package: &Package| match filters.is_empty() {
            true => own.is_none_or(|own| own.folder == package.folder),
            false => filters.iter().any(|filter| package.fits(filter, &cwd)),
        };

        let names: Vec<&str> =
            request.operands.iter().map(Field::as_known).collect::<Option<_>>()?;
        let mut graph = Graph::new(&tasks, &packages);
        for name in names {
            let (only, task) = name.split_once('#').map_or((None, name), |(a, b)| (Some(a), b));
            let wanted = |it: &&Package| only.map_or(is_chosen(it), |name| name == it.name);
            for package in packages.iter().filter(wanted) {
                graph.run(shell, package, task, args.values("_arguments"));
            }
        }
        graph.finish(shell, request.call)
    }
}

struct Tasks<'t> {
    all: &'t Value,
    args: &'t Arguments<'t>,
}

impl Tasks<'_> {
    /// A script of the root is a task only if it is listed as `//#name`.
    fn settings(&self, package: &Package, task: &str) -> Option<&Value> {
        let own = self.all.get(format!("{}#{task}", package.name));
        own.or(self.all.get(task).filter(|_| package.name != ROOT))
    }
}

impl Rules for Tasks<'_> {
    fn dependencies(&self, package: &Package, task: &str) -> Vec<String> {
        let settings = self.settings(package, task).filter(|_| !self.args.has("_only"));
        settings.map(depends_on).unwrap_or_default()
    }

    fn run(
        &self,
        shell: &mut Shell,
        package: &Package,
        task: &str,
        words: &[Field],
    ) -> Option<Flow> {
        if package.name == ROOT {
            self.settings(package, task)?;
        }
        run_script(shell, package, task, words, true)
    }
}
