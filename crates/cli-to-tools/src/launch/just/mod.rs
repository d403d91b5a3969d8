//! Follows the recipes of a justfile, as far as they are literal.

mod justfile;

use std::collections::BTreeSet;
use std::rc::Rc;

use camino::Utf8PathBuf;

use super::script_file::shell_options;
use super::{Launcher, Request};
use crate::field::Field;
use crate::files::Files;
use crate::flow::Flow;
use crate::model::{Origin, Word, WordPart};
use crate::path::Child;
use crate::shell::Shell;
use crate::spec::Specs;
use justfile::{Justfile, Recipe, Variables};

/// `just WORDS`: settings, then recipes with their arguments.
pub struct Just;

impl Launcher for Just {
    fn launch(&self, shell: &mut Shell, request: &mut Request) -> Option<Flow> {
        // Without the justfile, any word may be a recipe.
        words_of(shell, request).iter_mut().for_each(|word| word.part = WordPart::Detail);
        let (path, text) = find_justfile(shell.files(), request.args.last("_file"))?;
        let text = text.as_known()?.replace("\r\n", "\n").replace("\\\n", " ");
        let mut file = Justfile::read(&text)?;
        let words = file.take_settings(&request.operands)?;
        mark_recipes(&file, words, words_of(shell, request));
        let goals = file.goals(words)?;
        let key = format!("{path} {}", Field::joined(&request.operands, " ").text);
        if shell.is_active(&key) {
            return None;
        }
        let given = request.args.last("_directory").map(|folder| shell.files().absolute(folder));
        shell.state.cwd = Rc::new(given.unwrap_or(Field::known(path.parent()?.as_str())));
        let mut run = Run { file: &file, specs: request.specs, done: BTreeSet::new() };
        let flow = shell.following_file(Origin::Recipe(path), &key, |shell| {
            Flow::And(
                goals.iter().map(|(recipe, values)| run.recipe(shell, recipe, values)).collect(),
            )
        });
        shell.record.count_test_task(request.call);
        Some(flow)
    }
}

fn words_of<'s>(shell: &'s mut Shell, request: &Request) -> &'s mut [Word] {
    let invocation = shell.record.calls[request.call].invocation.as_mut();
    invocation.map_or(&mut [], |own| &mut own.words)
}

/// Tells the recipes of `just build deploy` from the recipe and argument of `just logs deploy`.
fn mark_recipes(file: &Justfile, mut goals: &[Field], words: &mut [Word]) {
    let mut words = words.iter_mut();
    while let Some(name) = goals.split_off_first().and_then(Field::as_known) {
        let Some(word) = words.find(|word| word.value.text == name) else { return };
        // A module or an imported recipe may take any number of words.
        let Some(recipe) = file.recipe(name) else { return };
        let left = goals.len();
        recipe.bind(&mut goals);
        let takes_rest = left > 0 && goals.is_empty();
        word.part = if takes_rest { WordPart::Choice } else { WordPart::Item };
    }
}

fn find_justfile(files: Files, given: Option<&Field>) -> Option<(Utf8PathBuf, Field)> {
    let read =
        |path: Utf8PathBuf| files.read(&Field::known(path.as_str())).map(|text| (path, text));
    let cwd = files.local_cwd()?;
    if let Some(file) = given {
        return read(files.absolute(file).as_known()?.into());
    }
    let names = ["justfile", "Justfile", ".justfile"];
    cwd.ancestors().flat_map(|folder| names.map(|name| folder.child(name))).find_map(read)
}

/// One run of just, in which each dependency runs once.
struct Run<'j> {
    file: &'j Justfile<'j>,
    specs: &'j Specs,
    done: BTreeSet<&'j str>,
}

impl<'j> Run<'j> {
    fn recipe(&mut self, shell: &mut Shell, recipe: &Recipe<'j>, arguments: &Variables) -> Flow {
        self.done.insert(recipe.name);
        shell.record.tasks.push(recipe.name.to_owned());
        let (before, after) =
            recipe.dependencies.split_once("&&").unwrap_or((recipe.dependencies, ""));
        shell.nested(|shell| {
            let mut steps = self.dependencies(shell, before);
            steps.extend(self.body(shell, recipe, arguments));
            steps.extend(self.dependencies(shell, after));
            Flow::And(steps)
        })
    }

    /// In `a (b "x")`, the arguments of `b` are taken as unknown.
    fn dependencies(&mut self, shell: &mut Shell, list: &str) -> Vec<Flow> {
        let names = list.split(')').flat_map(|part| {
            let (plain, called) = part.split_once('(').unwrap_or((part, ""));
            let plain = plain.split_whitespace().map(|name| (name, false));
            plain.chain(called.split_whitespace().next().map(|name| (name, true)))
        });
        let run = |(name, has_arguments): (&str, bool)| match self.file.recipe(name) {
            None => Flow::Unknown,
            Some(recipe) if self.done.contains(recipe.name) => Flow::Succeed,
            Some(recipe) => {
                let count = if has_arguments { recipe.parameters.len() } else { 0 };
                let unknown = vec![Field::any("{{}}"); count];
                self.recipe(shell, recipe, &recipe.bind(&mut &unknown[..]))
            }
        };
        names.map(run).collect()
    }

    /// Each line has a shell of its own, unless the first is a `#!` line.
    fn body(&self, shell: &mut Shell, recipe: &Recipe, arguments: &Variables) -> Vec<Flow> {
        let interpreter = recipe.body.first().and_then(|line| line.strip_prefix("#!"));
        if recipe.unusual
            || interpreter.is_some_and(|line| shell_options(self.specs, line).is_none())
        {
            return vec![shell.unknowable("the recipe is not plain shell")];
        } else if interpreter.is_some() {
            return vec![self.code(shell, &recipe.body.join("\n"), arguments)];
        }
        let run = |line: &&str| {
            let flow = self.code(shell, line.trim_start_matches(['@', '-']), arguments);
            let may_fail = line.trim_start_matches('@').starts_with('-');
            if may_fail { Flow::Seq(vec![flow, Flow::Succeed]) } else { flow }
        };
        recipe.body.iter().map(run).collect()
    }

    /// Runs text with each `{{name}}` filled in.
    fn code(&self, shell: &mut Shell, mut text: &str, arguments: &Variables) -> Flow {
        let mut code = Field::default();
        while let Some((before, rest)) = text.split_once("{{").filter(|_| !shell.budget.is_spent())
            && let Some((name, after)) = rest.split_once("}}")
        {
            let value = arguments.get(name.trim()).or(self.file.variables.get(name.trim()));
            shell.budget.spend(value.map_or(0, |value| value.text.len()));
            code.push(&Field::known(before));
            code.push(value.unwrap_or(&Field::any("{{}}")));
            text = after;
        }
        code.push(&Field::known(text));
        shell.new_shell(|shell| shell.code(&code))
    }
}
