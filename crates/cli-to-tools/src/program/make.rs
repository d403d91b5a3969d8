//! Follows the recipes of Makefile targets, as far as they are literal.

use std::collections::{BTreeMap, BTreeSet};

use super::arguments::Parsed;
use crate::expand::Field;
use crate::shell::Shell;
use crate::{Flow, Origin};

const MAX_INCLUDES: usize = 16;
const MAX_VARIABLE_DEPTH: usize = 8;

#[derive(Default)]
struct Makefile {
    /// Nothing for a variable whose value depends on a conditional.
    variables: BTreeMap<String, Option<String>>,
    rules: BTreeMap<String, Rule>,
    first: Option<String>,
    includes: usize,
}

#[derive(Default)]
struct Rule {
    prerequisites: String,
    /// Each line, and whether it is inside a conditional.
    recipe: Vec<(String, bool)>,
}

impl Shell<'_> {
    pub(super) fn make(&mut self, parsed: &Parsed, operands: &[Field]) -> Option<Flow> {
        let usual = ["GNUmakefile", "makefile", "Makefile"].map(Field::known);
        let candidates = parsed.last("file").map_or(&usual[..], std::slice::from_ref);
        let (path, text) = candidates
            .iter()
            .find_map(|path| Some((self.absolute(path).text, self.read_file(path)?)))?;
        let mut makefile = Makefile::default();
        self.read_makefile(&mut makefile, &text.text);
        let mut goals = Vec::new();
        for operand in operands {
            match operand.split_once("=") {
                Some((name, value)) => {
                    makefile.variables.insert(name.text, value.as_known().map(str::to_owned));
                    // make exports what its command line sets.
                    self.export_setting(operand);
                }
                None if operand.text.parse::<u32>().is_ok() => {}
                None => goals.push(operand.as_known()?.to_owned()),
            }
        }
        if goals.is_empty() {
            let chosen = self.make_text(&makefile, "$(.DEFAULT_GOAL)", None, 0);
            goals.push(chosen.as_known().map(str::to_owned).or(makefile.first.clone())?);
        }
        let key = format!("{path} {}", goals.join(" "));
        if self.is_active(&key) || !goals.iter().any(|goal| makefile.rules.contains_key(goal)) {
            return None;
        }
        let mut done = BTreeSet::new();
        let flow = self.follow(Origin::Recipe(path.into()), &key, |shell| {
            Flow::And(
                goals.iter().map(|goal| shell.make_target(&makefile, goal, &mut done)).collect(),
            )
        });
        // These options carry on after a failure.
        Some(if parsed.has("_keep_going") { super::wrappers::any_number_of(flow) } else { flow })
    }

    fn read_makefile(&mut self, makefile: &mut Makefile, text: &str) {
        let text = text.replace("\r\n", "\n").replace("\\\n", " ");
        let (mut targets, mut conditionals, mut defining) = (Vec::<String>::new(), 0usize, false);
        for line in text.lines() {
            if let Some(command) = line.strip_prefix('\t').filter(|_| !defining) {
                self.spend(command.len() * targets.len());
                for target in targets.iter().filter(|_| !self.is_spent()) {
                    makefile
                        .rules
                        .entry(target.clone())
                        .or_default()
                        .recipe
                        .push((command.to_owned(), conditionals > 0));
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
                // Other included files, such as `.env`, hold settings that may be secret.
                "include" | "-include" => {
                    for name in rest
                        .split_whitespace()
                        .filter(|name| name.ends_with(".mk") || name.contains("Makefile"))
                    {
                        makefile.includes += 1;
                        if makefile.includes <= MAX_INCLUDES
                            && let Some(text) = self.read_file(&Field::known(name))
                        {
                            self.read_makefile(makefile, &text.text);
                        }
                    }
                }
                "export" | "override" => makefile.define(rest, conditionals > 0),
                _ => match line.split_once(':').filter(|(names, rest)| {
                    !names.contains('=') && !rest.trim_start_matches(':').starts_with('=')
                }) {
                    Some((names, rest)) => {
                        targets = self
                            .make_text(makefile, names, None, 0)
                            .text
                            .split_whitespace()
                            .map(str::to_owned)
                            .collect();
                        self.spend(rest.len() * targets.len());
                        if !self.is_spent() {
                            makefile.declare(&targets, rest.trim_start_matches(':'));
                        }
                    }
                    None => makefile.define(line, conditionals > 0),
                },
            }
        }
    }

    fn make_target(
        &mut self,
        makefile: &Makefile,
        target: &str,
        done: &mut BTreeSet<String>,
    ) -> Flow {
        let Some(rule) = makefile.rules.get(target) else { return Flow::Unknown };
        if !done.insert(target.to_owned()) {
            return Flow::Succeed;
        }
        self.step(|shell| {
            let prerequisites = shell.make_text(makefile, &rule.prerequisites, None, 0).text;
            let mut steps: Vec<Flow> = prerequisites
                .split_whitespace()
                .map(|name| shell.make_target(makefile, name, done))
                .collect();
            let phony = makefile.rules.get(".PHONY").is_some_and(|rule| {
                rule.prerequisites.split_whitespace().any(|name| name == target)
            });
            let path = shell.absolute(&Field::known(target)).text;
            let may_be_current = !phony && shell.place.host.exists(path.as_str().into());
            for (line, conditional) in &rule.recipe {
                let line = shell.make_text(makefile, line, Some((target, &prerequisites)), 0);
                let signs = line.head().len()
                    - line.head().trim_start_matches(['@', '-', '+', ' ', '\t']).len();
                let mut flow = shell.new_shell(|shell| shell.code(&line.after(signs)));
                if line.text[..signs].contains('-') {
                    flow = Flow::Seq(vec![flow, Flow::Succeed]);
                }
                steps.push(if *conditional || may_be_current {
                    Flow::Either(vec![Flow::Succeed, flow])
                } else {
                    flow
                });
            }
            Flow::And(steps)
        })
    }

    /// Expands make's variables; functions and variables from elsewhere become holes.
    fn make_text(
        &mut self,
        makefile: &Makefile,
        mut text: &str,
        rule: Option<(&str, &str)>,
        depth: usize,
    ) -> Field {
        let mut result = Field::default();
        self.spend(64 + text.len());
        while let Some((before, after)) = text.split_once('$').filter(|_| !self.is_spent()) {
            result.push(&Field::known(before));
            let mut open = 0usize;
            let closes = |(_, c): &(usize, char)| {
                open = (open + usize::from(matches!(c, '(' | '{')))
                    .saturating_sub(usize::from(matches!(c, ')' | '}')));
                open == 0
            };
            let end =
                after.char_indices().find(closes).map_or(after.len(), |(at, c)| at + c.len_utf8());
            let name = after[..end].trim_matches(['(', ')', '{', '}']);
            result.push(&match (name, makefile.variables.get(name), rule) {
                ("$", ..) => Field::known("$"),
                ("@", _, Some((target, _))) => Field::known(target),
                ("<", _, Some((_, needs))) => {
                    Field::known(needs.split_whitespace().next().unwrap_or(""))
                }
                ("^", _, Some((_, needs))) => Field::known(needs.trim()),
                (_, Some(Some(value)), _) if depth < MAX_VARIABLE_DEPTH => {
                    self.make_text(makefile, value, rule, depth + 1)
                }
                ("MAKE", None, _) => Field::known("make"),
                ("RM", None, _) => Field::known("rm -f"),
                ("CURDIR" | "PWD", None, _) => (*self.state.cwd).clone(),
                ("HOME", None, _) => self.lookup("HOME", "$HOME").pop().unwrap_or_default(),
                _ => Field::any(&text[before.len()..before.len() + 1 + end]),
            });
            text = &after[end..];
        }
        result.push(&Field::known(text));
        result
    }
}

impl Makefile {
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

    fn declare(&mut self, targets: &[String], rest: &str) {
        let (prerequisites, command) =
            rest.split_once(';').map_or((rest, None), |(needs, command)| (needs, Some(command)));
        for target in targets.iter().filter(|_| !prerequisites.contains('=')) {
            if self.first.is_none() && !target.starts_with('.') && !target.contains('%') {
                self.first = Some(target.clone());
            }
            let rule = self.rules.entry(target.clone()).or_default();
            rule.prerequisites.extend([" ", &prerequisites.replace('|', " ")]);
            rule.recipe.extend(command.map(|command| (command.to_owned(), false)));
        }
    }
}
