//! The targets of nx, as far as they are package scripts or plain commands.

use std::collections::BTreeMap;
use std::rc::Rc;

use camino::{Utf8Path, Utf8PathBuf};
use serde_json::Value;

use super::graph::{Graph, Rules, depends_on};
use super::run_script;
use super::workspace::{Package, Workspace, plain_filters};
use crate::field::Field;
use crate::files::Files;
use crate::flow::Flow;
use crate::launch::{Launcher, Request};
use crate::model::Origin;
use crate::path::Child;
use crate::shell::Shell;

/// `nx WORDS`: `run PROJECT:TARGET`, `TARGET PROJECT`, or `run-many` with `_targets` and `_members`.
pub struct Nx;

impl Launcher for Nx {
    fn launch(&self, shell: &mut Shell, request: &mut Request) -> Option<Flow> {
        let (files, args) = (shell.files(), request.args);
        let words: Vec<&str> =
            request.operands.iter().map(Field::as_known).collect::<Option<_>>()?;
        let mut filters = plain_filters(args.values("_members"))?;
        let (project, targets) = match words[..] {
            ["run-many"] => (None, plain_filters(args.values("_targets"))?),
            ["run", both] => both.split_once(':').map(|(name, it)| (Some(name), vec![it]))?,
            [target, project] => (Some(project), vec![target]),
            _ => return None,
        };
        filters.extend(project);
        let (nx, packages) = Projects::read(files)?;
        let is_chosen = |it: &&Package| {
            filters.is_empty() || filters.iter().any(|name| it.fits(name, &nx.root))
        };
        let chosen: Vec<&Package> = packages.iter().filter(is_chosen).collect();
        // A plugin or an executor may give a project targets that no file shows.
        let has_plugins = nx.config["plugins"].as_array().is_some_and(|all| !all.is_empty());
        let is_plain = |package: &Package, name: &str| match nx.target(package, name) {
            Some(target) if is_defined(target) => !commands(target).is_empty(),
            _ => package.script(name).is_some() || !has_plugins,
        };
        let all_plain = |package: &&Package| targets.iter().all(|name| is_plain(package, name));
        let is_known = |name: &&str| packages.iter().any(|it| it.fits(name, &nx.root));
        if !chosen.iter().all(all_plain) || !filters.iter().all(is_known) || chosen.is_empty() {
            return None;
        }
        let mut graph = Graph::new(&nx, &packages);
        for target in &targets {
            for package in &chosen {
                graph.run(shell, package, target, args.values("_arguments"));
            }
        }
        graph.finish(shell, request.call)
    }
}

struct Projects {
    root: Utf8PathBuf,
    config: Value,
    /// The `project.json` in each folder that has one.
    files: BTreeMap<Utf8PathBuf, Value>,
}

impl Projects {
    fn read(files: Files) -> Option<(Self, Vec<Package>)> {
        let read = |folder: &Utf8Path| {
            Some((folder.to_owned(), files.read_data(&folder.child("nx.json"))?))
        };
        let (root, config) = files.local_cwd()?.ancestors().find_map(read)?;
        let mut workspace = Workspace::at(files, &root)
            .unwrap_or(Workspace { root: root.clone(), patterns: Vec::new() });
        workspace.patterns.splice(..0, ["apps/*", "libs/*"].map(str::to_owned));

        let mut projects = Self { root, config, files: BTreeMap::new() };
        let mut packages = Vec::new();
        for folder in workspace.folders(files.host())? {
            let (project, package) =
                (files.read_data(&folder.child("project.json")), Package::read(files, &folder));
            if project.is_none() && package.is_none() {
                continue;
            }
            let (project, mut package) = (project.unwrap_or_default(), package.unwrap_or_default());
            if let Some(name) = project["name"].as_str() {
                package.name = name.to_owned();
            }
            package.folder.clone_from(&folder);
            projects.files.insert(folder, project);
            packages.push(package);
        }
        Some((projects, packages))
    }

    fn target(&self, package: &Package, name: &str) -> Option<&Value> {
        self.files.get(&package.folder)?["targets"].get(name)
    }
}

impl Rules for Projects {
    fn dependencies(&self, package: &Package, name: &str) -> Vec<String> {
        let own = self.target(package, name).filter(|target| target.get("dependsOn").is_some());
        depends_on(own.unwrap_or(&self.config["targetDefaults"][name]))
    }

    fn run(
        &self,
        shell: &mut Shell,
        package: &Package,
        name: &str,
        words: &[Field],
    ) -> Option<Flow> {
        let Some(target) = self.target(package, name).filter(|target| is_defined(target)) else {
            return run_script(shell, package, name, words, true);
        };
        let file = package.folder.child("project.json");
        let key = format!("{file} {name}");
        let commands = commands(target);
        if commands.is_empty() || shell.is_active(&key) {
            return Some(Flow::Unknown);
        }
        let filled = |text: &str| {
            text.replace("{projectRoot}", package.folder.as_str())
                .replace("{workspaceRoot}", self.root.as_str())
        };
        let folder = self.root.child(filled(target["options"]["cwd"].as_str().unwrap_or(".")));
        shell.state.cwd = Rc::new(shell.files().absolute(&Field::known(folder)));
        Some(shell.following_file(Origin::Recipe(file), &key, |shell| {
            let run =
                |code| shell.new_shell(|shell| shell.code_with_arguments(&filled(code), words));
            Flow::Pipefail(commands.into_iter().map(run).collect())
        }))
    }
}

/// Whether it says what to run, and does not only add settings to a script.
fn is_defined(target: &Value) -> bool {
    target.get("executor").or(target.get("command")).is_some()
}

fn commands(target: &Value) -> Vec<&str> {
    let options = &target["options"];
    if target.get("executor").is_some_and(|executor| executor != "nx:run-commands") {
        return Vec::new();
    }
    let listed = options["commands"].as_array().into_iter().flatten();
    let all = [&target["command"], &options["command"]].into_iter().chain(listed);
    all.filter_map(|command| command.as_str().or(command["command"].as_str())).collect()
}
