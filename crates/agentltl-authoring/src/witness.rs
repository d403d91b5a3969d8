//! Makes up a call that fits a target, so that a rule can be shown at work.
//!
//! Reading a target backwards is guesswork: a value may be an option, an operand or a redirection.
//! So this only proposes spellings, and the real guard says which of them fits.

mod changed_file;
mod command_line;
mod sample;
mod tool_input;

use std::sync::Arc;

use agentltl_coding::matching::{Check, Condition, Selector, Target, kind_of_name, topic};
use agentltl_coding::rules::{Kind, Rule, Rules, Source};
use agentltl_coding::{Conversation, Verdict, Workspace};
use cli_to_tools::{Specs, ToolKind};

use crate::steps::Step;
pub(crate) use sample::of_glob;

/// How many spellings are tried for each of a selector's tools.
const MAX_TRIES: usize = 300;

/// How many of a selector's tools are tried.
const MAX_TOOLS: usize = 8;

/// A step that fits a selector.
pub(crate) struct Witness {
    pub step: String,
    /// It fits only without the conditions on its place, which a step cannot bring about.
    pub needs_setting: bool,
}

/// The same as text; without one, the target in words.
pub(crate) fn describe(target: &Target, specs: &Specs) -> String {
    let found = target.0.iter().find_map(|selector| find(selector, specs, &[]));
    found.map_or_else(|| target.to_string(), |witness| witness.step)
}

/// `known` are steps to try as well, such as those of the rule's examples.
pub(crate) fn find(selector: &Selector, specs: &Specs, known: &[String]) -> Option<Witness> {
    let in_place = place(&selector.when).filter(|_| !asks_disk(selector)).and_then(|start| {
        let steps =
            spellings(selector, specs).filter(|step| start.is_empty() || !is_tool_use(step));
        // An exception may hold in the very folder where a session starts.
        let has_placed_exception = selector.except.0.iter().any(|own| !own.when.is_empty());
        let elsewhere = has_placed_exception.then(|| format!("cd x && {start}"));
        let starts: Vec<String> = [start.clone()].into_iter().chain(elsewhere).collect();
        let lines = steps.flat_map(|step| starts.iter().map(move |start| format!("{start}{step}")));
        first_that_fits(selector.clone(), lines, specs)
    });
    let anywhere = || {
        let simpler = changed_file::without_content(selector);
        let steps =
            spellings(simpler.as_ref().unwrap_or(selector), specs).chain(known.iter().cloned());
        let needs_setting =
            [selector].into_iter().chain(&selector.except.0).any(has_setting) || simpler.is_some();
        Some(Witness {
            step: first_that_fits(without_setting(selector), steps, specs)?,
            needs_setting,
        })
    };
    in_place.map(|step| Witness { step, needs_setting: false }).or_else(anywhere)
}

fn has_setting(selector: &Selector) -> bool {
    !selector.when.is_empty() || asks_disk(selector)
}

/// The selector without what it asks of the disk and the place.
pub(crate) fn without_setting(selector: &Selector) -> Selector {
    let selector = &changed_file::without_content(selector).unwrap_or_else(|| selector.clone());
    let mut except = selector.except.clone();
    except.0.retain(|own| !has_setting(own));
    let mut checks = selector.checks.clone();
    checks.retain(|(_, check)| !matches!(check, Check::Loses(..)));
    Selector {
        checks,
        exists: None,
        restorable: None,
        when: Vec::new(),
        except,
        ..selector.clone()
    }
}

fn asks_disk(selector: &Selector) -> bool {
    selector.asks_disk() || selector.worth().is_some()
}

/// A conversation under one rule, in a project of which nothing is known.
pub(crate) fn stage(rule: Rule, specs: &Specs) -> Conversation {
    let workspace =
        Workspace { home: Some("/home/user".into()), ..Workspace::detached("/project") };
    Conversation::new(Arc::new(Rules::of(vec![rule.out_of_shadow()], specs.clone())), workspace)
}

pub(crate) fn play(step: &str, conversation: &mut Conversation) -> Verdict {
    step.parse::<Step>().map(|step| step.play(conversation)).unwrap_or_default()
}

fn first_that_fits(
    selector: Selector,
    mut steps: impl Iterator<Item = String>,
    specs: &Specs,
) -> Option<String> {
    let target = Target(vec![Selector { succeeded: None, ..selector }]);
    let conversation =
        stage(Rule::new("probe".into(), Kind::Never(target), Source::BuiltIn), specs);
    steps.find(|step| certainly_breaks(step, &conversation))
}

pub(crate) fn certainly_breaks(step: &str, start: &Conversation) -> bool {
    play(step, &mut start.clone()).broken.iter().any(|own| own.certain)
}

fn spellings<'a>(selector: &'a Selector, specs: &'a Specs) -> impl Iterator<Item = String> + 'a {
    let of_tool = move |tool: &str| match kind_of_name(tool) {
        _ if topic::is_of_files(tool) => changed_file::spellings(tool, selector),
        ToolKind::Program if tool == "git_commit" => changed_file::commits(tool, selector, specs),
        ToolKind::Program => command_line::spellings(tool, selector, specs),
        ToolKind::Agent | ToolKind::ShellLine => tool_input::spellings(tool, selector),
    };
    selector.tools.texts().take(MAX_TOOLS).flat_map(of_tool)
}

fn is_tool_use(step: &str) -> bool {
    step.parse::<Step>()
        .is_ok_and(|step| step.tool_use.calls.iter().all(|call| call.tool != "Bash"))
}

/// The start of a line that brings these conditions about, if there is one.
fn place(conditions: &[Condition]) -> Option<String> {
    let command = |condition: &Condition| {
        let value = command_line::quoted(sample::of_globs(condition.globs()).first()?);
        Some(match condition.key() {
            ("branch", _) => format!("git switch -c {value} && "),
            ("changed", _) => format!("echo x >> {value} && "),
            ("cwd", _) => format!("cd {value} && "),
            ("env", name) => format!("export {name}={value} && "),
            ("kube_context", _) => format!("kubectl config use-context {value} && "),
            ("terraform_workspace", _) => format!("export TF_WORKSPACE={value} && "),
            _ => return None,
        })
    };
    conditions.iter().map(command).collect()
}

/// Each way to take one item from every list, those with the earliest items first.
fn combinations<T: Clone>(lists: &[Vec<T>]) -> Vec<Vec<T>> {
    let mut all: Vec<(usize, Vec<T>)> = vec![(0, Vec::new())];
    for list in lists {
        let longer = |(rank, start): &(usize, Vec<T>)| {
            let with = |(at, item): (usize, &T)| {
                (rank + at, [&start[..], std::slice::from_ref(item)].concat())
            };
            Vec::from_iter(list.iter().enumerate().map(with))
        };
        all = all.iter().flat_map(longer).collect();
        all.sort_by_key(|(rank, _)| *rank);
        all.truncate(MAX_TRIES);
    }
    all.into_iter().map(|(_, items)| items).collect()
}
