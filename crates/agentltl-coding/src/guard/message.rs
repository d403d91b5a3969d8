//! A verdict in words: which rule, why, which part of the line, and what to do next.

use std::fmt::Write;

use agentltl_core::{Action, Mode, Shortfall, Stamp};

use super::reading::Tree;
use super::{Evidence, Guard, Verdict, Violation};
use crate::harness::{Abilities, Decision, Reply};
use crate::rules::rule::Kind;
use crate::rules::{Rule, Span};
use crate::secrets::shorten;

/// How many changed files or missing values one message names.
const NAMED: usize = 3;

impl Violation {
    pub(super) fn of(rule: &Rule, part: String, problem: String) -> Self {
        Self {
            rule: rule.id.clone(),
            mode: rule.mode,
            certain: true,
            part,
            shape: String::new(),
            problem,
            evidence: Vec::new(),
            why: rule.why.clone(),
            fix: rule.fix.clone(),
            unlock: unlock(rule),
            reference: rule.reference.clone(),
        }
    }

    /// The problem with its evidence, as one sentence without its full stop.
    pub fn account(&self) -> String {
        let evidence: Vec<&str> = self.evidence.iter().map(|item| item.text.as_str()).collect();
        match evidence[..] {
            [] => self.problem.clone(),
            _ => format!("{}: {}", self.problem, evidence.join("; ")),
        }
    }
}

impl Guard<'_> {
    /// Says how `shortfalls` break a rule with history; `subject` is what breaks it.
    pub(super) fn explain(
        &self,
        rule: &Rule,
        subject: &str,
        shortfalls: &[(String, Shortfall)],
    ) -> (String, Vec<Evidence>) {
        let values = shortfalls
            .iter()
            .map(|(key, _)| Tree::split(key).1)
            .filter(|values| !values.is_empty());
        let values: Vec<String> =
            values.map(|values| shorten(values, 200).replace(",,", ",")).collect();
        let values =
            if values.is_empty() { String::new() } else { format!(" for {}", some_of(&values)) };
        let problem = match (&rule.kind, shortfalls.last()) {
            (Kind::AtMost { .. }, Some((_, Shortfall::Spent(count)))) => {
                format!(
                    "{subject} is one too many{values}: the limit is {}, and {count} ran or may have",
                    rule.to_string().trim_start_matches("at most ")
                )
            }
            (Kind::Before { first, .. }, _) => format!("{subject} needs {first} first{values}"),
            (Kind::Finally { call, .. }, _) => format!("{subject} needs {call} first{values}"),
            _ => format!("{subject} breaks {rule}"),
        };
        let of_mark =
            |mark: &agentltl_core::Mark| Evidence { time: mark.time, text: mark.note.clone() };
        let mut evidence = Vec::new();
        for (key, shortfall) in shortfalls.iter().take(NAMED) {
            match shortfall {
                Shortfall::Cancelled(mark) => evidence.push(of_mark(mark)),
                Shortfall::Expired(mark) => {
                    let limit = if let Kind::Before { within: Some(limit), .. } = rule.kind {
                        limit
                    } else {
                        0
                    };
                    evidence.push(Evidence {
                        text: format!("{} more than {} ago", mark.note, Span(limit)),
                        ..of_mark(mark)
                    });
                }
                Shortfall::Stale(mark) => {
                    evidence.extend((!mark.note.is_empty()).then(|| of_mark(mark)));
                    evidence.push(self.changes_since(rule, key, mark.stamp));
                }
                Shortfall::Unknown | Shortfall::Missing | Shortfall::Spent(_) => {}
            }
        }
        evidence.sort_by_key(|item| item.time);
        evidence.dedup();
        (problem, evidence)
    }

    fn changes_since(&self, rule: &Rule, key: &str, since: Stamp) -> Evidence {
        let (git, now) = (self.scene.git, self.scene.now);
        let Some((root, files)) = Tree::split(key).0.zip(rule.kind.files()) else {
            return Evidence { time: now, text: "files changed".into() };
        };
        if let Err(cause) = git.stamp(root, files) {
            return Evidence {
                time: now,
                text: format!("the working tree cannot be read ({cause})"),
            };
        }
        let changed = git.changed(root, files, since);
        let names: Vec<String> =
            changed.iter().map(|(name, _)| self.scene.masker.mask(name).into()).collect();
        let names = if names.is_empty() { "files".to_owned() } else { some_of(&names) };
        Evidence {
            time: changed.iter().map(|(_, time)| *time).max().unwrap_or(now),
            text: format!("{names} changed"),
        }
    }
}

fn unchecked(opaque: &cli_to_tools::Opaque) -> String {
    format!("`{}` cannot be checked against the rules: {}", opaque.source, opaque.reason)
}

fn unlock(rule: &Rule) -> String {
    match &rule.kind {
        Kind::Before { first, .. } => format!("Run {first}, then try again."),
        Kind::Finally { call, .. } => format!("Run {call}, then finish."),
        Kind::Require(target) => format!("Call it as {}.", target.exceptions()),
        Kind::AtMost { per: Some(per), .. } => format!("Go on without it; the count is per {per}."),
        Kind::Never(_) | Kind::AtMost { .. } | Kind::Formula { .. } => String::new(),
    }
}

fn some_of(names: &[String]) -> String {
    let shown = names[..names.len().min(NAMED)].join(", ");
    match names.len().saturating_sub(NAMED) {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

impl Verdict {
    /// Each rule that objects, with what is wrong. Commands that cannot be known count as one.
    pub fn objections(&self) -> impl Iterator<Item = (&str, String)> {
        let opaque = self.opaque.first().map(|opaque| (crate::log::UNPARSEABLE, unchecked(opaque)));
        self.broken.iter().map(|broken| (broken.rule.as_str(), broken.account())).chain(opaque)
    }

    /// What is wrong and what to do, naming at most `limit` rules. Empty if nothing is.
    pub fn grounds_text(&self, limit: usize) -> String {
        let mut text = String::new();
        let mut say = |label: &str, words: &str| {
            if !words.is_empty() {
                let _ = writeln!(text, "{label}{words}");
            }
        };
        if let Some(rule) = &self.stopped_by {
            say(
                "",
                &format!(
                    "Rule {rule} has stopped this session: every call is refused until the user writes."
                ),
            );
        }
        if let Some(errors) = &self.file_errors {
            say(
                "The rules cannot be loaded, so only reading is possible until the user has them repaired:\n",
                errors,
            );
        }
        for broken in self.broken.iter().take(limit) {
            say("", &format!("Rule {}: {}.", broken.rule, broken.account()));
            say("  Why: ", &broken.why);
            say("  Next: ", if broken.fix.is_empty() { &broken.unlock } else { &broken.fix });
            if !broken.certain {
                say(
                    "  ",
                    "This depends on something only known at run time. Write the values out, so that they can be checked.",
                );
            }
            say("  See: ", &broken.reference);
        }
        let rest: Vec<String> =
            self.broken.iter().skip(limit).map(|broken| broken.rule.clone()).collect();
        say("Also broken: ", &some_of(&rest));
        for opaque in self.opaque.iter().take(limit) {
            say("", &(unchecked(opaque) + "."));
        }
        if !self.opaque.is_empty() {
            say("  Next: ", "write the command out in full.");
        }
        text.truncate(text.trim_end().len());
        text
    }

    /// The nearest thing to this verdict on a call that the agent obeys.
    pub fn reply(&self, abilities: Abilities, limit: usize) -> Reply {
        let (grounds, code) = (self.grounds_text(limit), &self.code);
        let refusal = |next: &str| {
            format!("AgentLTL refused this call ({code}); none of it ran.\n{grounds}\n{next}")
        };
        let halt =
            "Try nothing else. Tell the user what you wanted to do and why, and end your turn.";
        let only_mode = self
            .broken
            .first()
            .map(|broken| broken.mode)
            .filter(|_| self.opaque.is_empty() && self.file_errors.is_none());
        let decision = match (self.action, only_mode) {
            (Action::Allow, _) => return Reply::default(),
            (Action::Note, _) => {
                let context =
                    Some(format!("AgentLTL let this call through, but take note.\n{grounds}"));
                return Reply { context, ..Reply::default() };
            }
            (Action::Ask, _) if abilities.ask => {
                Decision::Ask(format!("AgentLTL asks you about this call.\n{grounds}"))
            }
            (Action::Ask, _) => Decision::Deny(refusal(&format!(
                "Ask the user. If they answer with just `approve {code}`, make the same call again."
            ))),
            (Action::Stop, _) if abilities.stop => Decision::Stop(refusal(halt)),
            (Action::Stop, _) => Decision::Deny(refusal(halt)),
            (Action::Deny, _) if self.stopped_by.is_some() => Decision::Deny(refusal(halt)),
            (Action::Deny, Some(Mode::Warn)) => Decision::Deny(refusal(
                "This is a warning: if you have good reason, make exactly the same call next.",
            )),
            (Action::Deny, Some(Mode::Retry)) => Decision::Deny(refusal(
                "Look for another way. If you keep trying this one, the user is asked.",
            )),
            (Action::Deny, _) => Decision::Deny(refusal(
                "Do not work around this. If it keeps you from the task, tell the user and name the rule.",
            )),
        };
        let notice = (self.action == Action::Ask && !abilities.ask).then(|| {
            format!("AgentLTL is holding a call back. To allow it once, reply: approve {code}")
        });
        Reply { decision, notice, context: None }
    }

    /// The same for a verdict on the end of a turn.
    pub fn reply_at_finish(&self, abilities: Abilities, limit: usize) -> Reply {
        let text = format!(
            "AgentLTL: something is still owed in this turn.\n{}",
            self.grounds_text(limit)
        );
        match self.action {
            Action::Allow => Reply::default(),
            Action::Deny if abilities.send_back => {
                Reply { decision: Decision::SendBack(text), ..Reply::default() }
            }
            _ => Reply { notice: Some(text), ..Reply::default() },
        }
    }
}
