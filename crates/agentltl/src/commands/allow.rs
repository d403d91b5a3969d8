//! `allow`: from a refusal to an exception in the rule file.

use agentltl_authoring::edit::{add_exception, flow};
use agentltl_authoring::exception::{is_complete, narrowest};
use agentltl_coding::harness::ToolUse;
use agentltl_coding::log::Logged;
use agentltl_coding::rules::{Owner, Rule, RuleText};
use agentltl_coding::{Conversation, Happening, Project, Violation, Workspace};
use agentltl_setup::replace_file;
use anyhow::{Context, Result, bail, ensure};
use camino::Utf8Path;
use cli_to_tools::{Child, ToolKind};
use serde_json::Value;

use super::Outcome;
use super::history::{administrators_alone, refusal};
use crate::cli::{Allowing, RuleFiles};
use crate::here::Here;
use crate::style::{inert, say};

/// How many exceptions one call may need: one for each rule and path.
const MAX_EXCEPTIONS: usize = 50;

/// The rule files while exceptions are added. Nothing is written until all have a place.
struct Draft<'a> {
    here: Here<'a>,
    texts: Vec<RuleText>,
    request: &'a Allowing,
    /// Each exception, with its rule and file.
    added: Vec<(String, String, Value)>,
}

pub(super) fn run(here: &Here, request: &Allowing) -> Outcome {
    let (stored, refused) = refusal(here, request.code.as_deref())?;
    ensure!(refused.verdict.takes_approval(), administrators_alone(here));
    if let Some(Violation { rule, .. }) =
        refused.verdict.to_except().find(|own| own.is_administrators)
    {
        bail!(
            "`{rule}` is in the administrator's file, {}; `agentltl approve` lets that call through once",
            here.installation.administrators_file
        );
    }
    ensure!(
        refused.verdict.takes_exception(),
        "only rules in rule files take exceptions; `agentltl approve` lets that call through once"
    );
    let harness = here.harnesses.iter().find(|own| own.name() == stored.agent);
    let here = Here {
        harness: harness.copied().unwrap_or(here.harness),
        project: Project::find(&stored.project, None),
        ..here.clone()
    };
    let before = here.texts(&RuleFiles::default())?;
    let mut draft = Draft { here, texts: before.clone(), request, added: Vec::new() };
    for violation in refused.verdict.to_except() {
        draft.except(violation, &refused)?;
    }
    for text in draft.texts.iter().filter(|text| !before.contains(text)) {
        let path = Utf8Path::new(&text.name);
        replace_file(path, &text.text).with_context(|| format!("{path} cannot be written"))?;
    }
    if !draft.added.is_empty() {
        draft.here.log_for(&stored, Logged::Allow, |line| {
            (line.code, line.until) = (refused.verdict.code.clone(), request.until.clone());
            line.names = draft.added.iter().map(|(rule, ..)| rule.clone()).collect();
            line.names.dedup();
            draft.added.iter().for_each(|(_, file, _)| line.add_file(file));
        });
    }
    for (rule, file, exception) in &draft.added {
        say!("{}", inert(&format!("{file}: {rule} now leaves alone {}", flow(exception))));
    }
    match draft.added.is_empty() {
        true => say!("The rules have an exception for that call already."),
        false => say!("This holds from your next message to the agent."),
    }
    Ok(true)
}

impl Draft<'_> {
    /// A refusal names one path for each rule. So the command is judged again until none is left.
    fn except(&mut self, violation: &Violation, refused: &Happening) -> Result<()> {
        let (mut violation, mut calls) = (violation.clone(), refused.calls.clone());
        let command = violation.call.and_then(|at| calls.get(at)).cloned();
        let command =
            command.filter(|call| call.kind == ToolKind::Program && is_complete(&call.source));
        while self.add(&violation, &calls)? && violation.path.is_some() {
            let Some((command, Some(cwd))) = command.as_ref().map(|call| (call, &call.cwd)) else {
                break;
            };
            let workspace = Workspace { cwd: cwd.clone(), ..self.here.workspace() };
            let mut conversation = Conversation::new(self.here.load(&self.texts)?, workspace);
            let again = conversation.before_with_story(&ToolUse::shell(&command.source));
            let is_same = |own: &Violation| own.rule == violation.rule && own.path.is_some();
            let Some(next) = again.verdict.broken.into_iter().find(is_same) else { break };
            ensure!(
                self.added.len() < MAX_EXCEPTIONS,
                "that call needs over {MAX_EXCEPTIONS} exceptions; write one with a glob"
            );
            (violation, calls) = (next, again.calls);
        }
        Ok(())
    }

    /// Adds an exception wherever the rule is on, and says whether it was new.
    fn add(&mut self, violation: &Violation, calls: &[cli_to_tools::Call]) -> Result<bool> {
        let id = &violation.rule;
        let rules = self.here.load(&self.texts)?;
        let named = rules.iter().filter(|rule| rule.id == *id && rule.is_in_a_rule_file());
        let mut named: Vec<&Rule> =
            named.filter(|rule| rule.owner != Some(Owner::Administrator)).collect();
        // Another package may have a rule of the same id.
        let call = violation.call.and_then(|at| calls.get(at));
        let is_near = |rule: &&Rule| {
            let paths =
                call.iter().flat_map(|call| &call.effects).map(|own| own.path.text.as_str());
            let mut places = paths.chain(call.and_then(|call| Some(call.cwd.as_ref()?.as_str())));
            let folder = rule.folder().map(|own| self.here.project.root.child(&own.path));
            folder
                .is_none_or(|folder| places.any(|place| Utf8Path::new(place).starts_with(&folder)))
        };
        if named.iter().any(is_near) {
            named.retain(is_near);
        }
        ensure!(!named.is_empty(), "the rule `{id}` is no longer on");
        let known = self.added.len();
        for rule in named {
            let file = rule.brought_by.as_ref().map_or(&rule.file, |by| &by.file);
            let Some(text) = self.texts.iter_mut().find(|text| text.name == *file) else {
                continue;
            };
            let folder = Utf8Path::new(file).parent().filter(|_| text.owner != Owner::User);
            let mut exception = narrowest(violation, calls, folder).with_context(|| {
                format!("too little of `{}` is stored to tell it from other calls; `agentltl approve` lets it through once", violation.part)
            })?;
            for (key, value) in [("until", &self.request.until), ("reason", &self.request.reason)] {
                value.iter().for_each(|value| exception[key] = value.as_str().into());
            }
            let edited = add_exception(&text.text, rule, &exception)?;
            if edited != text.text {
                text.text = edited;
                self.added.push((id.clone(), file.clone(), exception));
            }
        }
        self.here.load(&self.texts)?;
        Ok(self.added.len() > known)
    }
}
