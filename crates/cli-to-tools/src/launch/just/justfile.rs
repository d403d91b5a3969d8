//! Reads a justfile's recipes, aliases and string variables.

use std::collections::BTreeMap;

use crate::field::Field;

/// Attributes that change neither whether nor how a recipe runs.
const PLAIN_ATTRIBUTES: [&str; 5] = ["private", "group", "doc", "confirm", "no-exit-message"];

pub type Variables<'t> = BTreeMap<&'t str, Field>;

#[derive(Default)]
pub struct Justfile<'t> {
    pub variables: Variables<'t>,
    aliases: BTreeMap<&'t str, &'t str>,
    recipes: Vec<Recipe<'t>>,
}

pub struct Recipe<'t> {
    pub name: &'t str,
    pub parameters: Vec<&'t str>,
    /// The recipes that run first, then `&&` and those that run afterwards.
    pub dependencies: &'t str,
    pub body: Vec<&'t str>,
    /// It has an attribute that is not a plain one.
    pub unusual: bool,
}

impl<'t> Justfile<'t> {
    /// Nothing if a setting changes how all recipes run.
    pub fn read(text: &'t str) -> Option<Self> {
        let (mut file, mut unusual, mut in_recipe) = (Self::default(), false, false);
        for line in text.lines().filter(|line| !line.trim().is_empty() && !line.starts_with('#')) {
            if line.starts_with([' ', '\t']) {
                if let Some(recipe) = file.recipes.last_mut().filter(|_| in_recipe) {
                    recipe.body.push(line.trim_start());
                }
                continue;
            }
            in_recipe = false;
            if let Some(attribute) = line.strip_prefix('[') {
                unusual |= !PLAIN_ATTRIBUTES.iter().any(|plain| attribute.starts_with(plain));
            } else if let Some((left, value)) = line.split_once(":=") {
                file.define(left, value.trim())?;
            } else if let Some((head, dependencies)) = line.split(" #").next()?.rsplit_once(':') {
                let mut words = head.trim_start_matches('@').split_whitespace();
                file.recipes.push(Recipe {
                    name: words.next().unwrap_or_default(),
                    parameters: words.collect(),
                    dependencies,
                    body: Vec::new(),
                    unusual: std::mem::take(&mut unusual),
                });
                in_recipe = true;
            }
        }
        Some(file)
    }

    /// Reads `left := value`. Nothing for a setting under which recipes cannot be followed.
    fn define(&mut self, left: &'t str, value: &'t str) -> Option<()> {
        match left.split_whitespace().collect::<Vec<_>>()[..] {
            ["set", "working-directory"] => return None,
            ["set", "shell"] if !value.contains("sh\"") && !value.contains("sh'") => return None,
            ["alias", name] => _ = self.aliases.insert(name, value),
            [name] | ["export", name] => _ = self.variables.insert(name, literal(value)),
            _ => {}
        }
        Some(())
    }

    pub fn recipe(&self, name: &str) -> Option<&Recipe<'t>> {
        let name = self.aliases.get(name).copied().unwrap_or(name);
        self.recipes.iter().find(|recipe| recipe.name == name)
    }

    /// Applies the leading `name=value` words, and returns the rest. just refuses an unknown name.
    pub fn take_settings<'w>(&mut self, mut words: &'w [Field]) -> Option<&'w [Field]> {
        while let [word, rest @ ..] = words
            && let Some((name, value)) = word.split_once("=")
        {
            *self.variables.get_mut(&*name.text)? = value;
            words = rest;
        }
        Some(words)
    }

    /// The recipes that the words name, or else the first, each with its arguments.
    pub fn goals(&self, mut words: &[Field]) -> Option<Vec<(&Recipe<'t>, Variables<'t>)>> {
        let mut goals = Vec::new();
        while let Some(name) = words.split_off_first() {
            let recipe = self.recipe(name.as_known()?)?;
            goals.push((recipe, recipe.bind(&mut words)));
        }
        if goals.is_empty() {
            let first = self.recipes.first()?;
            goals.push((first, first.bind(&mut words)));
        }
        Some(goals)
    }
}

impl<'t> Recipe<'t> {
    /// Takes its arguments from the front of `words`.
    pub fn bind(&self, words: &mut &[Field]) -> Variables<'t> {
        let bind_one = |parameter: &&'t str| {
            let (name, default) = parameter.split_once('=').unwrap_or((parameter, "''"));
            let wanted =
                if name.starts_with(['*', '+']) { words.len() } else { words.len().min(1) };
            let (own, rest) = words.split_at(wanted);
            *words = rest;
            let value = if own.is_empty() { literal(default) } else { Field::joined(own, " ") };
            (name.trim_start_matches(['*', '+', '$']), value)
        };
        self.parameters.iter().map(bind_one).collect()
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
