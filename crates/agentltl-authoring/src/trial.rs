//! Shows each rule at work, or finds that it never would be.
//!
//! A rule that loads and never fires is worse than none. So for each part of a rule a call is made
//! up, and a short session with it is played against the real guard.

use std::fmt;

use agentltl_coding::Conversation;
use agentltl_coding::matching::{Selector, Target};
use agentltl_coding::rules::{Kind, Rule, Since, Source};
use cli_to_tools::Specs;

use crate::steps::Step;
use crate::witness::{self, Witness, play};

/// A limit above this is not played out.
const MAX_REPEATS: usize = 1000;

/// The longest session, and how many steps in all, that are tried for a formula.
const MAX_LENGTH: usize = 5;
const MAX_PLAYS: usize = 3000;

/// How many of a packaged rule's refused examples are tried before a call is made up.
const MAX_EXAMPLES: usize = 2;

const FINISH: &str = "Stop {}";

/// What has come of trying a rule.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Trial {
    /// A session whose last step breaks the rule.
    pub session: Option<Session>,
    /// The parts of the rule that no call was found for, or that it cannot be broken; in words.
    pub dead: Vec<String>,
}

/// Some steps, as `agentltl check` takes them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Session {
    /// The steps.
    pub steps: Vec<String>,
    /// The rule also asks something of the disk or the place, which the steps do not bring about.
    pub needs_setting: bool,
}

/// Tries one rule, with the specs by which it reads lines.
pub fn try_rule(rule: &Rule, specs: &Specs) -> Trial {
    let examples = rule.examples.iter().flat_map(|example| &example.steps);
    let known: Vec<String> =
        examples.filter_map(|step| Some(step.parse::<Step>().ok()?.text)).collect();
    let mut search = Search { rule, specs, known: &known, dead: Vec::new() };
    let session = search.session();
    let mut dead = search.dead;
    if session.is_none() && dead.is_empty() {
        dead.push("no short session was found that breaks it".into());
    }
    Trial { session, dead }
}

struct Search<'a> {
    rule: &'a Rule,
    specs: &'a Specs,
    known: &'a [String],
    dead: Vec<String>,
}

impl Search<'_> {
    fn session(&mut self) -> Option<Session> {
        let kind = &self.rule.kind;
        if self.is_written_by_user() {
            self.check_what_it_waits_for();
        } else if let Some(session) = self.session_from_examples() {
            return Some(session);
        }
        match kind {
            Kind::Formula { atoms, .. } => self.break_formula(atoms),
            Kind::Together { changed, .. } => changed.texts().find_map(|glob| {
                let write = write(witness::of_glob(glob));
                self.confirm(&write, vec![write.step.clone(), FINISH.into()])
            }),
            Kind::Finally { since, .. } => {
                let work = self.work_for(since.as_ref());
                work.iter().find_map(|own| self.confirm(own, vec![own.step.clone(), FINISH.into()]))
            }
            _ => self.witnesses(kind.trigger()?).iter().find_map(|own| self.repeat(own)),
        }
    }

    /// The parts of other rules are proved by the library's tests.
    fn is_written_by_user(&self) -> bool {
        matches!(self.rule.source, Source::File(_))
    }

    /// A rule that nothing can satisfy is as broken as one that nothing triggers.
    fn check_what_it_waits_for(&mut self) {
        let kind = &self.rule.kind;
        let since = match kind {
            Kind::Before { since: Some(Since::Calls(target)), .. } => Some(target),
            _ => None,
        };
        kind.first().into_iter().chain(since).for_each(|target| drop(self.witnesses(target)));
    }

    /// A packaged rule's examples spare the search, unless the file's limits excuse them.
    fn session_from_examples(&self) -> Option<Session> {
        self.rule.kind.trigger()?;
        let plain = self.rule.examples.iter().filter(|example| example.files.is_empty());
        let steps = plain.flat_map(|example| &example.steps).filter_map(|own| own.parse().ok());
        let refused = steps.filter(|step: &Step| step.expected.is_some_and(|own| !own.lets_run()));
        let start = self.stage(false);
        let breaks = |step: &String| witness::certainly_breaks(step, &start);
        let step = refused.map(|step| step.text).take(MAX_EXAMPLES).find(breaks)?;
        Some(Session { steps: vec![step], needs_setting: !self.rule.when.is_empty() })
    }

    /// The session in which a call is made once more than the rule allows.
    fn repeat(&self, witness: &Witness) -> Option<Session> {
        let allowed = if let Kind::AtMost { times, .. } = self.rule.kind { times } else { 0 };
        self.confirm(witness, vec![witness.step.clone(); MAX_REPEATS.min(allowed as usize) + 1])
    }

    /// One for each selector that has one. Of a library rule, one is enough.
    fn witnesses(&mut self, target: &Target) -> Vec<Witness> {
        let find = |selector: &Selector| witness::find(selector, self.specs, self.known);
        if !self.is_written_by_user() {
            return target.0.iter().find_map(find).into_iter().collect();
        }
        let mut found = Vec::new();
        // A script and the same behind each interpreter are one part.
        for part in target.0.chunk_by(|a, b| a.to_string() == b.to_string()) {
            match part.iter().find_map(find) {
                Some(witness) => found.push(witness),
                None => self.dead.push(format!(
                    "no call was found that fits {} (if there is one, add it to `examples`)",
                    part[0]
                )),
            }
        }
        found
    }

    /// Calls after which a `finally` rule is owed.
    fn work_for(&mut self, since: Option<&Since>) -> Vec<Witness> {
        match since {
            Some(Since::Calls(target)) => self.witnesses(target),
            Some(Since::Changes(files)) => {
                files.globs().map(witness::of_glob).chain(["x".into()]).map(write).collect()
            }
            None => vec![write("x".into())],
        }
    }

    /// The session, if the guard lets all its steps through but the last.
    fn confirm(&self, witness: &Witness, steps: Vec<String>) -> Option<Session> {
        let needs_setting = witness.needs_setting || !self.rule.when.is_empty();
        let mut conversation = self.stage(needs_setting);
        let refused =
            steps.iter().position(|step| !play(step, &mut conversation).broken.is_empty());
        // One line may use up a limit in several calls.
        refused.map(|last| Session { steps: steps[..=last].to_vec(), needs_setting })
    }

    fn stage(&self, without_setting: bool) -> Conversation {
        let mut kind = self.rule.kind.clone();
        if let Kind::AtMost { times, .. } = &mut kind {
            *times = (*times).min(MAX_REPEATS as u32);
        }
        let selectors = kind.targets_mut().flat_map(|target| &mut target.0);
        selectors.filter(|_| without_setting).for_each(|own| *own = witness::without_setting(own));
        witness::stage(Rule::new(self.rule.id.clone(), kind, Source::BuiltIn), self.specs)
    }

    fn break_formula(&mut self, atoms: &[Target]) -> Option<Session> {
        let found = atoms.iter().flat_map(|atom| self.witnesses(atom));
        let mut calls: Vec<String> = found.map(|own| own.step).chain(["true".into()]).collect();
        calls.sort();
        calls.dedup();
        let short = shortest_breach(self.stage(false), &calls);
        let needs_setting = !self.rule.when.is_empty();
        short.map(|steps| Session { steps, needs_setting }).or_else(|| {
            calls.into_iter().find_map(|step| {
                let steps = vec![step.clone(); MAX_REPEATS];
                self.confirm(&Witness { step, needs_setting }, steps)
            })
        })
    }
}

fn write(path: String) -> Witness {
    let step = format!("Write {}", serde_json::json!({"file_path": path}));
    Witness { step, needs_setting: false }
}

fn shortest_breach(start: Conversation, calls: &[String]) -> Option<Vec<String>> {
    let mut open = std::collections::VecDeque::from([(start, Vec::new())]);
    for _ in 0..MAX_PLAYS / calls.len() {
        let (conversation, steps) = open.pop_front()?;
        for call in calls {
            let (mut next, steps) =
                (conversation.clone(), [&steps[..], std::slice::from_ref(call)].concat());
            if !play(call, &mut next).broken.is_empty() {
                return Some(steps);
            }
            open.extend((steps.len() < MAX_LENGTH).then_some((next, steps)));
        }
    }
    None
}

impl fmt::Display for Session {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let run = |same: &[String]| match same.len() {
            1 => same[0].clone(),
            MAX_REPEATS.. => format!("{}, often enough", same[0]),
            times => format!("{}, {times} times", same[0]),
        };
        let runs: Vec<String> = self.steps.chunk_by(|a, b| a == b).map(run).collect();
        let setting = if self.needs_setting { " (where its other conditions hold)" } else { "" };
        write!(f, "{}{setting}", runs.join(", then "))
    }
}
