//! Tells from a Rakefile whether a task, such as the default one, depends on the tests.
//!
//! A Rakefile is Ruby, so only the plain declarations of tasks are read, and no command is followed.

use std::collections::BTreeSet;

use super::{Launcher, Request};
use crate::field::Field;
use crate::files::Files;
use crate::flow::Flow;
use crate::path::Child;
use crate::shell::Shell;

const FILE_NAMES: [&str; 4] = ["Rakefile", "rakefile", "Rakefile.rb", "rakefile.rb"];
const DEFAULT: &str = "default";
const TEST_TASKS: [&str; 2] = ["test", "spec"];

/// With this line Rails makes the tests the default task.
const RAILS_TASKS: &str = "Rails.application.load_tasks";

/// `rake TASKS`, among which may be settings.
pub struct Rake;

impl Launcher for Rake {
    fn launch(&self, shell: &mut Shell, request: &mut Request) -> Option<Flow> {
        if shell.record.calls[request.call].runs_tests {
            return None;
        }
        let words: Vec<&str> =
            request.operands.iter().map(Field::as_known).collect::<Option<_>>()?;
        let mut tasks = Vec::from_iter(words.into_iter().filter(|word| !word.contains('=')));
        if tasks.is_empty() {
            tasks.push(DEFAULT);
        }
        let file = find_rakefile(shell.files(), request.args.last("_file"))?;
        shell.record.calls[request.call].runs_tests = leads_to_tests(file.as_known()?, tasks);
        None
    }
}

fn find_rakefile(files: Files, given: Option<&Field>) -> Option<Field> {
    if let Some(file) = given {
        return files.read(&files.absolute(file));
    }
    let mut paths =
        files.local_cwd()?.ancestors().flat_map(|it| FILE_NAMES.map(|own| it.child(own)));
    paths.find_map(|path| files.read(&Field::known(path.as_str())))
}

fn leads_to_tests<'t>(rakefile: &'t str, mut open: Vec<&'t str>) -> bool {
    let declarations = declarations(rakefile);
    let mut seen = BTreeSet::new();
    while let Some(task) = open.pop() {
        if task.split(':').next().is_some_and(|name| TEST_TASKS.contains(&name)) {
            return true;
        } else if seen.insert(task) {
            let own = declarations.iter().filter(|(name, _)| *name == task);
            open.extend(own.flat_map(|(_, needed)| needed));
        }
    }
    false
}

/// The tasks outside any namespace, each with those that it depends on.
fn declarations(rakefile: &str) -> Vec<(&str, Vec<&str>)> {
    let mut found: Vec<(&str, Vec<&str>)> = Vec::new();
    let (mut in_list, mut in_namespace) = (false, false);
    for line in rakefile.trim_start_matches('\u{feff}').lines() {
        let code = line.split('#').next().unwrap_or_default();
        in_namespace = code.starts_with("namespace") || in_namespace && !code.starts_with("end");
        let mut words = names(code);
        if let Some((_, needed)) = found.last_mut().filter(|_| in_list) {
            needed.extend(words);
            in_list = !code.contains(']');
        } else if code.trim() == RAILS_TASKS {
            found.push((DEFAULT, vec![TEST_TASKS[0]]));
        } else if code.trim_start().starts_with("Rake::Task") && code.contains(".clear") {
            let cleared = words.nth(1);
            found.retain(|(name, _)| Some(*name) != cleared);
        } else if !in_namespace
            && let Some("task" | "multitask") = words.next()
            && let Some(name) = words.next()
        {
            // `task :ci, [:test]` has arguments, and no dependencies.
            let has_needs = code.contains("=>") || !code.contains(&format!(":{name},"));
            found.push((name, words.take_while(|word| has_needs && *word != "do").collect()));
            in_list = code.contains('[') && !code.contains(']');
        }
    }
    found
}

/// The names in some Ruby up to a block, without the signs of symbols, keys and strings.
fn names(code: &str) -> impl Iterator<Item = &str> {
    let head = code.split(" {").next().unwrap_or_default();
    let words = head.split(|c: char| !c.is_alphanumeric() && !"_-:".contains(c));
    words.map(|word| word.trim_matches(':')).filter(|word| !word.is_empty())
}
