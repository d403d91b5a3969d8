//! Follows the recipes of a justfile, as far as they are literal.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use camino::Utf8PathBuf;

use super::arguments::Parsed;
use crate::expand::Field;
use crate::shell::Shell;
use crate::{Flow, Origin};

/// Attributes that change neither whether nor how a recipe runs.
const PLAIN_ATTRIBUTES: [&str; 5] = ["private", "group", "doc", "confirm", "no-exit-message"];

type Variables<'t> = BTreeMap<&'t str, Field>;

#[derive(Default)]
struct Justfile<'t> {
    variables: Variables<'t>,
    aliases: BTreeMap<&'t str, &'t str>,
    recipes: Vec<Recipe<'t>>,
}

#[derive(Default)]
struct Recipe<'t> {
    name: &'t str,
    parameters: Vec<&'t str>,
    /// The recipes that run first, then `&&` and those that run afterwards.
    dependencies: &'t str,
    body: Vec<&'t str>,
    unusual: bool,
}

impl<'t> Justfile<'t> {
    /// Nothing if a setting changes how all recipes run.
    fn read(text: &'t str) -> Option<Self> {
        let (mut file, mut unusual, mut in_recipe) = (Self::default(), false, false);
        for line in text.lines().filter(|line| !line.trim().is_empty() && !line.starts_with('#')) {
            if line.starts_with([' ', '\t']) {
                file.recipes
                    .last_mut()
                    .filter(|_| in_recipe)
                    .into_iter()
                    .for_each(|r| r.body.push(line.trim_start()));
                continue;
            }
            in_recipe = false;
            if let Some(attribute) = line.strip_prefix('[') {
                unusual |= !PLAIN_ATTRIBUTES.iter().any(|plain| attribute.starts_with(plain));
            } else if let Some((left, value)) = line.split_once(":=") {
                match left.split_whitespace().collect::<Vec<_>>()[..] {
                    ["set", "working-directory"] => return None,
                    ["set", "shell"] if !["sh\"", "sh'"].iter().any(|end| value.contains(end)) => {
                        return None;
                    }
                    ["alias", name] => _ = file.aliases.insert(name, value.trim()),
                    [name] | ["export", name] => {
                        _ = file.variables.insert(name, literal(value.trim()))
                    }
                    _ => {}
                }
            } else if let Some((head, dependencies)) = line.split(" #").next()?.rsplit_once(':') {
                let mut words = head.trim_start_matches('@').split_whitespace();
                let (name, unusual) =
                    (words.next().unwrap_or_default(), std::mem::take(&mut unusual));
                let parameters = words.collect();
                file.recipes.push(Recipe {
                    name,
                    parameters,
                    dependencies,
                    unusual,
                    body: Vec::new(),
                });
                in_recipe = true;
            }
        }
        Some(file)
    }

    fn recipe(&self, name: &str) -> Option<&Recipe<'t>> {
        let name = self.aliases.get(name).copied().unwrap_or(name);
        self.recipes.iter().find(|recipe| recipe.name == name)
    }
}

/// A quoted string as its text; any other expression is unknown.
fn literal(expression: &str) -> Field {
    let inside = |quote: char| {
        let text = expression.strip_prefix(quote)?.strip_suffix(quote)?;
        (!text.contains([quote, '\\'])).then_some(text)
    };
    inside('"').or(inside('\'')).map_or_else(|| Field::any(expression), Field::known)
}

/// Takes the recipe's arguments from the front of `words`.
fn bind<'t>(recipe: &Recipe<'t>, words: &mut &[Field]) -> Variables<'t> {
    let bind_one = |parameter: &&'t str| {
        let (name, default) = parameter.split_once('=').unwrap_or((parameter, "''"));
        let wanted = if name.starts_with(['*', '+']) { words.len() } else { words.len().min(1) };
        let (own, rest) = words.split_at(wanted);
        *words = rest;
        let value = if own.is_empty() { literal(default) } else { Field::joined(own, " ") };
        (name.trim_start_matches(['*', '+', '$']), value)
    };
    recipe.parameters.iter().map(bind_one).collect()
}

impl Shell<'_> {
    pub(super) fn just(&mut self, parsed: &Parsed, operands: &[Field]) -> Option<Flow> {
        let cwd = Utf8PathBuf::from(self.state.cwd.as_known().filter(|_| !self.state.remote)?);
        let usual = cwd
            .ancestors()
            .flat_map(|folder| ["justfile", "Justfile", ".justfile"].map(|name| folder.join(name)));
        let candidates: Vec<Utf8PathBuf> = match parsed.last("_file") {
            Some(file) => vec![self.absolute(file).as_known()?.into()],
            None => usual.collect(),
        };
        let (path, text) = candidates
            .iter()
            .find_map(|path| Some((path, self.read_file(&Field::known(path.as_str()))?)))?;
        let text = text.as_known()?.replace("\r\n", "\n").replace("\\\n", " ");
        let mut file = Justfile::read(&text)?;
        let mut words = operands;
        while let [word, rest @ ..] = words
            && let Some((name, value)) = word.split_once("=")
        {
            *file.variables.get_mut(&*name.text)? = value;
            words = rest;
        }
        let mut goals = Vec::new();
        while let [name, rest @ ..] = words {
            let recipe = file.recipe(name.as_known()?)?;
            words = rest;
            goals.push((recipe, bind(recipe, &mut words)));
        }
        if goals.is_empty() {
            let first = file.recipes.first()?;
            goals.push((first, bind(first, &mut words)));
        }
        let key = format!("{path} {}", Field::joined(operands, " ").text);
        if self.is_active(&key) {
            return None;
        }
        let folder = parsed.last("_directory").map(|folder| self.absolute(folder));
        self.state.cwd = Rc::new(folder.unwrap_or(Field::known(path.parent()?.as_str())));
        let mut done = BTreeSet::new();
        Some(self.follow(Origin::Recipe(path.clone()), &key, |shell| {
            let run = |(recipe, arguments): &(&Recipe, Variables)| {
                shell.just_recipe(&file, recipe, arguments, &mut done)
            };
            Flow::And(goals.iter().map(run).collect())
        }))
    }

    fn just_recipe(
        &mut self,
        file: &Justfile,
        recipe: &Recipe,
        arguments: &Variables,
        done: &mut BTreeSet<String>,
    ) -> Flow {
        done.insert(recipe.name.to_owned());
        let (before, after) =
            recipe.dependencies.split_once("&&").unwrap_or((recipe.dependencies, ""));
        self.step(|shell| {
            let mut steps = shell.just_dependencies(file, before, done);
            steps.extend(shell.just_body(file, recipe, arguments));
            steps.extend(shell.just_dependencies(file, after, done));
            Flow::And(steps)
        })
    }

    /// In `a (b "x")`, the arguments of `b` are taken as unknown.
    fn just_dependencies(
        &mut self,
        file: &Justfile,
        list: &str,
        done: &mut BTreeSet<String>,
    ) -> Vec<Flow> {
        let names = list.split(')').flat_map(|part| {
            let (plain, called) = part.split_once('(').unwrap_or((part, ""));
            let plain = plain.split_whitespace().map(|name| (name, false));
            plain.chain(called.split_whitespace().next().map(|name| (name, true)))
        });
        let run = |(name, has_arguments): (&str, bool)| match file.recipe(name) {
            None => Flow::Unknown,
            Some(recipe) if done.contains(recipe.name) => Flow::Succeed,
            Some(recipe) => {
                let unknown = vec![
                    Field::any("{{}}");
                    if has_arguments { recipe.parameters.len() } else { 0 }
                ];
                self.just_recipe(file, recipe, &bind(recipe, &mut &unknown[..]), done)
            }
        };
        names.map(run).collect()
    }

    fn just_body(&mut self, file: &Justfile, recipe: &Recipe, arguments: &Variables) -> Vec<Flow> {
        let run = |shell: &mut Self, mut text: &str| {
            let mut code = Field::default();
            while let Some((before, rest)) = text.split_once("{{").filter(|_| !shell.is_spent())
                && let Some((name, after)) = rest.split_once("}}")
            {
                let value = arguments.get(name.trim()).or(file.variables.get(name.trim()));
                shell.spend(value.map_or(0, |value| value.text.len()));
                code.push(&Field::known(before));
                code.push(value.unwrap_or(&Field::any("{{}}")));
                text = after;
            }
            code.push(&Field::known(text));
            shell.new_shell(|shell| shell.code(&code))
        };
        let interpreter = recipe.body.first().and_then(|line| line.strip_prefix("#!"));
        let is_shell =
            |line: &str| line.split([' ', '/']).any(|word| matches!(word, "sh" | "bash" | "zsh"));
        if recipe.unusual || interpreter.is_some_and(|line| !is_shell(line)) {
            return vec![self.unknowable("the recipe is not plain shell")];
        } else if interpreter.is_some() {
            return vec![run(self, &recipe.body.join("\n"))];
        }
        let line = |line: &&str| {
            let flow = run(self, line.trim_start_matches(['@', '-']));
            let may_fail = line.trim_start_matches('@').starts_with('-');
            if may_fail { Flow::Seq(vec![flow, Flow::Succeed]) } else { flow }
        };
        recipe.body.iter().map(line).collect()
    }
}
