//! Runs a task in several packages, after the tasks that it depends on, as turbo and nx do.

use std::collections::BTreeSet;

use serde_json::Value;

use super::workspace::Package;
use crate::field::Field;
use crate::flow::Flow;
use crate::shell::Shell;
use crate::task_names::is_test_task;

/// What differs between the runners.
pub trait Rules {
    /// The tasks that come first: `build`, `^build` in the package's dependencies, or `api#build`.
    fn dependencies(&self, package: &Package, task: &str) -> Vec<String>;

    /// Nothing if the package has no such task.
    fn run(
        &self,
        shell: &mut Shell,
        package: &Package,
        task: &str,
        words: &[Field],
    ) -> Option<Flow>;
}

pub struct Graph<'g> {
    rules: &'g dyn Rules,
    packages: &'g [Package],
    done: BTreeSet<(&'g str, String)>,
    flows: Vec<Flow>,
    /// The tasks that some package had.
    ran: Vec<String>,
}

impl<'g> Graph<'g> {
    pub fn new(rules: &'g dyn Rules, packages: &'g [Package]) -> Self {
        Self { rules, packages, done: BTreeSet::new(), flows: Vec::new(), ran: Vec::new() }
    }

    pub fn run(&mut self, shell: &mut Shell, package: &'g Package, task: &str, words: &[Field]) {
        if !self.done.insert((package.folder.as_str(), task.to_owned())) {
            return;
        }
        // This bounds the depth and the work, as for any command.
        let flow = shell.nested(|shell| {
            for dependency in self.rules.dependencies(package, task) {
                self.run_dependency(shell, package, &dependency);
            }
            let flow = self.rules.run(shell, package, task, words);
            self.ran.extend(flow.is_some().then(|| task.to_owned()));
            shell.record.tasks.extend(flow.is_some().then(|| task.to_owned()));
            flow.unwrap_or(Flow::Succeed)
        });
        self.flows.extend((flow != Flow::Succeed).then_some(flow));
    }

    fn run_dependency(&mut self, shell: &mut Shell, package: &'g Package, dependency: &str) {
        let all = self.packages.iter();
        let (packages, task): (Vec<&Package>, &str) =
            match (dependency.strip_prefix('^'), dependency.split_once('#')) {
                (Some(task), _) => (all.filter(|it| package.depends_on(it)).collect(), task),
                (_, Some((name, task))) => (all.filter(|it| it.name == name).collect(), task),
                _ => (vec![package], dependency),
            };
        for package in packages {
            self.run(shell, package, task, &[]);
        }
    }

    /// The flow of all that ran. The runner's `call` runs tests only if one of its tasks does.
    pub fn finish(self, shell: &mut Shell, call: usize) -> Option<Flow> {
        if self.flows.is_empty() {
            return None;
        }
        let (runner, launched) = shell.record.calls[call..].split_first_mut()?;
        runner.runs_tests &= self.ran.iter().any(|task| is_test_task(task));
        runner.runs_tests |= launched.iter().any(|inner| inner.runs_tests);
        Some(Flow::Pipefail(self.flows))
    }
}

/// The texts in a `dependsOn` list. nx may write one as a table.
pub fn depends_on(task: &Value) -> Vec<String> {
    let text = |item: &Value| match item["target"].as_str() {
        Some(target) if item["dependencies"] == true => Some(format!("^{target}")),
        target => target.or(item.as_str()).map(str::to_owned),
    };
    task["dependsOn"].as_array().into_iter().flatten().filter_map(text).collect()
}
