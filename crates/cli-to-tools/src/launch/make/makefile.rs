//! Reads a Makefile's rules and plain variables. Conditionals are not decided: what is inside one
//! may or may not hold.

use std::collections::BTreeMap;

use crate::field::Field;
use crate::shell::Shell;
use crate::spec::usual_program;

const MAX_INCLUDES: usize = 16;
const MAX_VARIABLE_DEPTH: usize = 8;

#[derive(Default)]
pub struct Makefile {
    /// Nothing for a variable whose value depends on a conditional.
    pub variables: BTreeMap<String, Option<String>>,
    pub rules: BTreeMap<String, Rule>,
    /// The first ordinary target.
    pub first: Option<String>,
    includes: usize,
}

#[derive(Default)]
pub struct Rule {
    pub prerequisites: String,
    /// Each line, and whether it is inside a conditional.
    pub recipe: Vec<(String, bool)>,
}

/// What `$@`, `$<` and `$^` stand for in a recipe.
#[derive(Clone, Copy)]
pub struct Making<'m> {
    pub target: &'m str,
    pub prerequisites: &'m str,
}

impl Makefile {
    pub fn read(&mut self, shell: &Shell, text: &str) {
        let text = text.replace("\r\n", "\n").replace("\\\n", " ");
        let (mut targets, mut conditionals, mut defining) = (Vec::<String>::new(), 0usize, false);
        for line in text.lines() {
            if let Some(command) = line.strip_prefix('\t').filter(|_| !defining) {
                shell.budget.spend(command.len() * targets.len());
                for target in targets.iter().filter(|_| !shell.budget.is_spent()) {
                    let rule = self.rules.entry(target.clone()).or_default();
                    rule.recipe.push((command.to_owned(), conditionals > 0));
                }
                continue;
            }
            let line = line.split('#').next().unwrap_or(line).trim();
            let (keyword, rest) = line.split_once([' ', '\t']).unwrap_or((line, ""));
            match keyword {
                "define" | "endef" => defining = keyword == "define",
                _ if defining || line.is_empty() => {}
                "ifeq" | "ifneq" | "ifdef" | "ifndef" => conditionals += 1,
                "endif" => conditionals = conditionals.saturating_sub(1),
                "else" => {}
                "include" | "-include" => self.include(shell, rest),
                "export" | "override" => self.define(rest, conditionals > 0),
                _ => match split_rule(line) {
                    Some((names, rest)) => targets = self.declare(shell, names, rest),
                    None => self.define(line, conditionals > 0),
                },
            }
        }
    }

    /// Only Makefiles are read. Other included files, such as `.env`, may hold secrets.
    fn include(&mut self, shell: &Shell, names: &str) {
        let is_makefile = |name: &&str| name.ends_with(".mk") || name.contains("Makefile");
        for name in names.split_whitespace().filter(is_makefile) {
            self.includes += 1;
            if self.includes <= MAX_INCLUDES
                && let Some(text) = shell.files().read(&Field::known(name))
            {
                self.read(shell, &text.text);
            }
        }
    }

    fn define(&mut self, line: &str, conditional: bool) {
        let Some((left, value)) = line.split_once('=') else { return };
        let name = left.trim_end_matches([':', '?', '+', '!']).trim().to_owned();
        let value = Some(value.trim().to_owned()).filter(|_| !conditional && !left.ends_with('!'));
        let value = match (self.variables.remove(&name), left.chars().last()) {
            (Some(earlier), Some('?')) => earlier,
            (Some(earlier), Some('+')) => {
                earlier.zip(value).map(|(earlier, more)| earlier + " " + &more)
            }
            _ => value,
        };
        self.variables.insert(name, value);
    }

    /// Adds the rule `names: rest`, and returns its targets.
    fn declare(&mut self, shell: &Shell, names: &str, rest: &str) -> Vec<String> {
        let names = self.expand(shell, names, None).text;
        let targets: Vec<String> = names.split_whitespace().map(str::to_owned).collect();
        shell.budget.spend(rest.len() * targets.len());
        let (prerequisites, command) =
            rest.split_once(';').map_or((rest, None), |(needs, command)| (needs, Some(command)));
        // `target: NAME = value` only sets a variable.
        if prerequisites.contains('=') || shell.budget.is_spent() {
            return targets;
        }
        for target in &targets {
            if self.first.is_none() && !target.starts_with('.') && !target.contains('%') {
                self.first = Some(target.clone());
            }
            let rule = self.rules.entry(target.clone()).or_default();
            rule.prerequisites.extend([" ", &prerequisites.replace('|', " ")]);
            rule.recipe.extend(command.map(|command| (command.to_owned(), false)));
        }
        targets
    }

    pub fn is_phony(&self, target: &str) -> bool {
        let phony = self.rules.get(".PHONY");
        phony.is_some_and(|rule| rule.prerequisites.split_whitespace().any(|name| name == target))
    }

    /// Expands make's variables. Functions, and variables from elsewhere, become holes.
    pub fn expand(&self, shell: &Shell, text: &str, making: Option<Making>) -> Field {
        self.expand_at(0, shell, text, making)
    }

    fn expand_at(
        &self,
        depth: usize,
        shell: &Shell,
        mut text: &str,
        making: Option<Making>,
    ) -> Field {
        let mut result = Field::default();
        shell.budget.spend(64 + text.len());
        while let Some(start) = text.find('$').filter(|_| !shell.budget.is_spent()) {
            let end = start + 1 + reference_length(&text[start + 1..]);
            let name = text[start + 1..end].trim_matches(['(', ')', '{', '}']);
            result.push(&Field::known(&text[..start]));
            result.push(&match (name, self.variables.get(name), making) {
                ("$", ..) => Field::known("$"),
                ("@", _, Some(making)) => Field::known(making.target),
                ("<", _, Some(making)) => {
                    Field::known(making.prerequisites.split_whitespace().next().unwrap_or(""))
                }
                ("^", _, Some(making)) => Field::known(making.prerequisites.trim()),
                (_, Some(Some(value)), _) if depth < MAX_VARIABLE_DEPTH => {
                    let value = self.expand_at(depth + 1, shell, value, making);
                    let is_unknown = !value.holes.is_empty() && value.shapes() == ["*"];
                    match usual_program(name).filter(|_| is_unknown) {
                        Some(program) => value.child(&Field::known(program)),
                        None => value,
                    }
                }
                ("MAKE", None, _) => Field::known("make"),
                ("RM", None, _) => Field::known("rm -f"),
                ("CURDIR" | "PWD", None, _) => (*shell.state.cwd).clone(),
                ("HOME", None, _) => shell.lookup("HOME", "$HOME").pop().unwrap_or_default(),
                _ if let Some(program) = located_program(name).or(usual_program(name)) => {
                    Field::any(&text[start..end]).child(&Field::known(program))
                }
                _ => Field::any(&text[start..end]),
            });
            text = &text[end..];
        }
        result.push(&Field::known(text));
        result
    }
}

/// The program whose path `$(shell which go)` gives.
fn located_program(reference: &str) -> Option<&str> {
    let asked =
        ["shell which ", "shell command -v "].iter().find_map(|it| reference.strip_prefix(it));
    let program = asked?.trim_end_matches("2>/dev/null").trim();
    program.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c)).then_some(program)
}

/// The targets of a rule and what follows them, unless the line sets a variable: `a := b`.
fn split_rule(line: &str) -> Option<(&str, &str)> {
    let (names, rest) = line.split_once(':')?;
    let rest = rest.trim_start_matches(':');
    (!names.contains('=') && !rest.starts_with('=')).then_some((names, rest))
}

/// The length of what follows a `$`: one character, or a pair of brackets.
fn reference_length(text: &str) -> usize {
    let mut open = 0usize;
    for (at, c) in text.char_indices() {
        match c {
            '(' | '{' => open += 1,
            ')' | '}' => open = open.saturating_sub(1),
            _ => {}
        }
        if open == 0 {
            return at + c.len_utf8();
        }
    }
    text.len()
}
