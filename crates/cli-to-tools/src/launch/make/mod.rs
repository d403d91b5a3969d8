//! Follows the recipes of Makefile targets, as far as they are literal.

mod makefile;

use std::collections::BTreeSet;

use super::{Launcher, Request};
use crate::field::Field;
use crate::flow::Flow;
use crate::model::Origin;
use crate::shell::Shell;
use crate::task_names::TEST;
use makefile::{Makefile, Making, Rule};

/// `make GOALS`
pub struct Make;

impl Launcher for Make {
    fn launch(&self, shell: &mut Shell, request: &mut Request) -> Option<Flow> {
        let usual = ["GNUmakefile", "makefile", "Makefile"].map(Field::known);
        let candidates = request.args.last("file").map_or(&usual[..], std::slice::from_ref);
        let files = shell.files();
        let (path, text) = candidates
            .iter()
            .find_map(|path| Some((files.absolute(path).text, files.read(path)?)))?;
        let mut makefile = Makefile::default();
        makefile.read(shell, &text.text);
        let goals = goals(shell, &mut makefile, &request.operands)?;
        let key = format!("{path} {}", goals.join(" "));
        if shell.is_active(&key) || !goals.iter().any(|goal| makefile.rules.contains_key(goal)) {
            return None;
        }
        let mut run = Run { makefile: &makefile, done: BTreeSet::new() };
        let flow = shell.following_file(Origin::Recipe(path.into()), &key, |shell| {
            Flow::And(goals.iter().map(|goal| run.target(shell, goal)).collect())
        });
        if makefile.is_phony(TEST) {
            shell.record.count_test_task(request.call);
        }
        Some(if request.args.has("_keep_going") { Flow::any_number_of(flow) } else { flow })
    }
}

/// The targets among the operands, or else the default one. The other operands set variables.
fn goals(shell: &mut Shell, makefile: &mut Makefile, operands: &[Field]) -> Option<Vec<String>> {
    let mut goals = Vec::new();
    for operand in operands {
        match operand.split_once("=") {
            Some((name, value)) => {
                makefile.variables.insert(name.text, value.as_known().map(str::to_owned));
                // make exports what its command line sets.
                shell.state.export_setting(operand);
            }
            // The number after `-j`.
            None if operand.text.parse::<u32>().is_ok() => {}
            None => goals.push(operand.as_known()?.to_owned()),
        }
    }
    if goals.is_empty() {
        let chosen = makefile.expand(shell, "$(.DEFAULT_GOAL)", None);
        goals.push(chosen.as_known().map(str::to_owned).or(makefile.first.clone())?);
    }
    Some(goals)
}

/// One run of make, in which each target is made once.
struct Run<'m> {
    makefile: &'m Makefile,
    done: BTreeSet<String>,
}

impl Run<'_> {
    fn target(&mut self, shell: &mut Shell, target: &str) -> Flow {
        let Some(rule) = self.makefile.rules.get(target) else { return Flow::Unknown };
        if !self.done.insert(target.to_owned()) {
            return Flow::Succeed;
        }
        shell.record.tasks.push(target.to_owned());
        shell.nested(|shell| {
            let prerequisites = &self.makefile.expand(shell, &rule.prerequisites, None).text;
            let names = prerequisites.split_whitespace();
            let mut steps: Vec<Flow> = names.map(|name| self.target(shell, name)).collect();
            steps.extend(self.recipe(shell, rule, Making { target, prerequisites }));
            Flow::And(steps)
        })
    }

    fn recipe(&self, shell: &mut Shell, rule: &Rule, making: Making) -> Vec<Flow> {
        let may_be_current = !self.makefile.is_phony(making.target)
            && shell.files().on_disk(&Field::known(making.target), |host, path| host.exists(path));
        let run = |(line, conditional): &(String, bool)| {
            let line = self.makefile.expand(shell, line, Some(making));
            let command = line.head().trim_start_matches(['@', '-', '+', ' ', '\t']);
            let signs = &line.head()[..line.head().len() - command.len()];
            let mut flow = shell.new_shell(|shell| shell.code(&line.after(signs.len())));
            if signs.contains('-') {
                flow = Flow::Seq(vec![flow, Flow::Succeed]);
            }
            if *conditional || may_be_current {
                Flow::Either(vec![Flow::Succeed, flow])
            } else {
                flow
            }
        };
        rule.recipe.iter().map(run).collect()
    }
}
