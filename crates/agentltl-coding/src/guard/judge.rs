//! Before a call: the verdict.

use std::sync::Arc;

use agentltl_core::{Action, Broken, Mode, Shortfall, Stamp};
use camino::Utf8Path;
use cli_to_tools::{Access, Call, Line, Opaque, Origin, TreeChange};

use super::act::is_shell;
use super::reading::{Reader, Tree, candidates};
use super::record::{Attempt, Reading, Ruling, Stage};
use super::{BrokenFiles, Guard, Record, Verdict, Violation, What, is_envelope, translate};
use crate::digest::digest_of;
use crate::harness::ToolUse;
use crate::rules::Rule;
use crate::rules::rule::{Kind, role};
use crate::target::{Fit, Found, Target};

/// A second registration of the hook repeats an event within this many milliseconds.
const ECHO: u64 = 5000;

/// A line, what the rules make of it, and what they object to.
pub(super) struct Examined {
    pub line: Line,
    pub readings: Vec<Reading>,
    verdict: Verdict,
}

impl Guard<'_> {
    pub fn before(&self, tool_use: &ToolUse) -> (Verdict, Vec<Record>) {
        let id = self.id_of(tool_use);
        let Examined { line, readings, mut verdict } = self.examine(tool_use, Some(id));
        let mut records = self.baselines(&line.calls);
        let control = &self.memory.control;
        verdict.stopped_by = control.escalation.stopped_by().map(str::to_owned);
        let objects = verdict != Verdict::default();
        let identity = if objects { self.identity_of(tool_use) } else { 0 };

        let mut escalation = control.escalation.clone();
        let broken = verdict.broken.iter().map(|v| Broken {
            rule: &v.rule,
            mode: v.mode,
            certain: v.certain,
        });
        let name = if objects { format!("{identity:x}") } else { String::new() };
        let by_modes =
            escalation.decide(&name, &broken.collect::<Vec<_>>(), self.rules.settings().retries);
        verdict.action = verdict.action.max(by_modes);
        let mut approval = None;
        if objects {
            let now = self.scene.now;
            verdict.code =
                code_of(digest_of(&(identity, id, now, control.rulings.last().map(|r| &r.code))));
            let mut rulings = control.rulings.iter().rev();
            let echoed = rulings.clone().find(|ruled| {
                tool_use.id.is_some()
                    && (ruled.id, ruled.identity) == (id, identity)
                    && now.abs_diff(ruled.time) < ECHO
            });
            let approved =
                rulings.find(|ruled| ruled.lets_through(identity, verdict.grounds(), now));
            if let Some(ruled) = approved.filter(|_| !verdict.action.lets_run()) {
                (verdict.action, approval) = (Action::Allow, Some(ruled.code.clone()));
                escalation.clone_from(&control.escalation);
            } else if let Some(ruled) = echoed {
                return (
                    Verdict { action: ruled.action, code: ruled.code.clone(), ..verdict },
                    records,
                );
            }
        }
        if escalation != control.escalation {
            records.push(self.scene.record(What::Modes(escalation)));
        }
        let stage = match verdict.action {
            _ if self.in_hindsight => Stage::Started,
            Action::Allow | Action::Note => Stage::Started,
            Action::Ask if self.scene.abilities.ask => Stage::Asked,
            _ => Stage::Refused,
        };
        let ruling = objects.then(|| Ruling { identity, verdict: verdict.clone(), approval });
        let readings = if stage == Stage::Refused { Vec::new() } else { readings };
        records.push(self.attempt(tool_use, stage, line, readings, ruling));
        (verdict, records)
    }

    pub(super) fn attempt(
        &self,
        tool_use: &ToolUse,
        stage: Stage,
        line: Line,
        readings: Vec<Reading>,
        ruling: Option<Ruling>,
    ) -> Record {
        self.scene.record(What::Call(Box::new(Attempt {
            id: self.id_of(tool_use),
            anonymous: tool_use.id.is_none(),
            stage,
            cwd: self.scene.cwd.to_owned(),
            line: Arc::new(line),
            readings,
            ruling,
        })))
    }

    pub(super) fn id_of(&self, tool_use: &ToolUse) -> u64 {
        tool_use.id_in(self.scene.session, self.scene.masker)
    }

    fn identity_of(&self, tool_use: &ToolUse) -> u64 {
        let cwd = tool_use.cwd.as_deref().unwrap_or(self.scene.cwd);
        self.scene.masker.digest(&format!("{cwd}\0{}", canonical(tool_use)))
    }

    /// With `judged`, the id of the line, it is also judged.
    pub(super) fn examine(&self, tool_use: &ToolUse, judged: Option<u64>) -> Examined {
        let mut examined =
            Examined { line: Line::default(), readings: Vec::new(), verdict: Verdict::default() };
        // A line without an id may be running twice at once, so its twin is not left out.
        let own = judged.filter(|_| tool_use.id.is_some());
        for (dialect, specs) in self.rules.dialects().iter().enumerate() {
            let line = translate(tool_use, specs, self.scene);
            let masker = self.scene.masker.for_line(&line);
            let reader = Reader { line: &line, scene: self.scene, masker: &masker };
            for rule in
                candidates(self.rules, &line).into_iter().filter(|rule| rule.dialect == dialect)
            {
                let mut reading = reader.read(rule);
                self.stamp(rule, &mut reading);
                let violation = judged.and_then(|_| self.violation(rule, &reader, &reading, own));
                examined.verdict.broken.extend(violation);
                if rule.needs_history()
                    && examined.readings.iter().all(|known| known.rule != rule.signature)
                {
                    reading.flow =
                        (dialect > 0 && line.flow != examined.line.flow).then(|| line.flow.clone());
                    examined.readings.push(reading);
                }
            }
            if examined.verdict.opaque.is_empty() {
                self.weigh_opaque(&reader, &mut examined.verdict);
            }
            drop(masker);
            if dialect == 0 {
                examined.line = line;
            }
        }
        let Examined { line, verdict, .. } = &mut examined;
        verdict.broken.sort_by_key(|broken| std::cmp::Reverse((broken.mode, broken.certain)));
        let mut named = std::collections::BTreeSet::new();
        verdict.broken.retain(|broken| named.insert(broken.rule.clone()));
        if let Some(files) = self.broken {
            let action = files.answer(line);
            verdict.file_errors = (action != Action::Allow).then(|| files.errors.clone());
            verdict.action = verdict.action.max(action);
        }
        examined
    }

    /// Gives labels the state of their tree, but only if some verdict or record will depend on it.
    fn stamp(&self, rule: &Rule, reading: &mut Reading) {
        if rule.kind.files().is_none() || !reading.has(role::FIRST) && !reading.has(role::TRIGGER) {
            return;
        }
        if !reading.has(role::FIRST)
            && self.memory.history(rule.scope).follow(rule, None).1.entries() == 0
        {
            return;
        }
        for (.., label) in reading.labels.iter_mut().filter(|(.., label)| label.id <= role::FIRST) {
            label.stamp =
                label.keys.first().map(|key| self.stamp_of(rule, key)).unwrap_or_default();
        }
    }

    /// A tree that cannot be read equals no earlier one.
    pub(super) fn stamp_of(&self, rule: &Rule, key: &str) -> Stamp {
        let tree =
            Tree::split(key).0.map(|root| Tree::of(root, self.scene)).filter(|tree| tree.watched);
        let stamp =
            tree.zip(rule.kind.files()).map(|(tree, files)| self.scene.git.stamp(tree.root, files));
        stamp.unwrap_or(Ok(Stamp::default())).unwrap_or(Stamp { digest: self.scene.now, serial: 0 })
    }

    fn violation(
        &self,
        rule: &Rule,
        reader: &Reader,
        reading: &Reading,
        own: Option<u64>,
    ) -> Option<Violation> {
        let judges = |id| id == role::TRIGGER || (role::FIRST_ATOM..u16::MAX).contains(&id);
        let judged = reading.labels.iter().find(|(.., label)| judges(label.id));
        let part = |index: usize| {
            let call = &reader.line.calls[index];
            let part = match call.arg("command").and_then(|command| command.values().first()) {
                Some(line) if is_envelope(call) => line_name(reader, &line.text),
                _ => reader.masker.name(call),
            };
            let subject = match &call.origin {
                Origin::Line => format!("`{part}`"),
                Origin::Script(file) | Origin::Recipe(file) => format!("`{part}` (in {file})"),
            };
            (part, subject)
        };
        if let Some(trouble) =
            self.memory.trouble[rule.scope as usize].as_ref().filter(|_| rule.needs_history())
        {
            let (part, subject) = part(judged?.0);
            let problem = format!("{subject} cannot be judged without the history, and {trouble}");
            let mode =
                if matches!(rule.mode, Mode::Log | Mode::Ask) { rule.mode } else { Mode::Block };
            let fix = "Ask the user to run `agentltl doctor`.".to_owned();
            return Some(Violation { mode, fix, ..Violation::of(rule, part, problem) });
        }
        if judged.is_none() && !rule.is_formula() {
            return None;
        }
        let (follower, state) = self.memory.history(rule.scope).follow(rule, own);
        let broken = follower.judge(&reader.line.flow, &reading.labels, state, self.scene.now)?;
        let view = reader.subject(broken.call);
        if Fit::all(rule.when.iter().map(|condition| condition.fit(&view))) == Fit::No {
            return None;
        }
        let (part, subject) = part(broken.call);
        let shortfalls = &broken.breach.shortfalls;
        let object = |target: &Target| match target.find(&view) {
            Found { object: Some(object), .. }
                if !part.ends_with(object.rsplit('/').next().unwrap_or(&object)) =>
            {
                format!(" ({})", reader.masker.quote(&object))
            }
            _ => String::new(),
        };
        let (problem, evidence) = match &rule.kind {
            Kind::Never(target) => {
                let objection = match rule.mode {
                    _ if !broken.certain => "may not be allowed",
                    Mode::Ask => "needs the user's consent",
                    Mode::Warn | Mode::Log => "is advised against",
                    Mode::Retry | Mode::Block | Mode::Stop => "is not allowed",
                };
                (format!("{subject} {objection}{}", object(target)), Vec::new())
            }
            Kind::Require(target) => (
                format!("{subject} does not fit {}{}", target.exceptions(), object(target)),
                Vec::new(),
            ),
            _ => self.explain(rule, &subject, shortfalls),
        };
        let certain = broken.certain && !matches!(shortfalls[..], [(_, Shortfall::Unknown)]);
        let shape = reader.scene.masker.shape(view.call);
        Some(Violation { certain, evidence, shape, ..Violation::of(rule, part, problem) })
    }

    fn weigh_opaque(&self, reader: &Reader, verdict: &mut Verdict) {
        let settings = self.rules.settings();
        let setting = if self.scene.abilities.unattended {
            settings.unparseable_unattended
        } else {
            settings.unparseable
        };
        let action = match self.rules.opaque_mode() {
            None => Action::Allow,
            Some(Mode::Log) => setting.min(Action::Note),
            Some(_) => setting,
        };
        if action > Action::Allow && !reader.line.opaque.is_empty() {
            let quoted = |opaque: &Opaque| Opaque {
                source: reader.masker.quote(&opaque.source),
                reason: reader.masker.quote(&opaque.reason),
            };
            verdict.opaque = reader.line.opaque.iter().take(8).map(quoted).collect();
            verdict.action = action;
        }
    }
}

/// A whole line in a few words, with none of the content that it writes.
fn line_name(reader: &Reader, text: &str) -> String {
    let writer = reader
        .line
        .calls
        .iter()
        .find(|call| reader.masker.spells_content(call) || call.arg("stdin").is_some());
    writer.map_or_else(|| reader.masker.quote(text), |call| reader.masker.name(call))
}

impl BrokenFiles {
    /// Reading passes, a repair goes to the user, and all else waits.
    fn answer(&self, line: &Line) -> Action {
        let is_ours = |name: &String| self.paths.iter().any(|path| path == Utf8Path::new(name));
        let of_call = |call: &Call| {
            let mut changed =
                call.effects.iter().filter(|effect| effect.access != Access::Read).peekable();
            match changed.peek().copied() {
                None if call.tree == TreeChange::ReadOnly || call.inert.is_some() => Action::Allow,
                None => Action::Deny,
                Some(_)
                    if changed
                        .clone()
                        .all(|e| is_ours(&e.path.text) || e.path.aliases.iter().any(is_ours)) =>
                {
                    Action::Ask
                }
                Some(_) => Action::Deny,
            }
        };
        let unknown = if line.opaque.is_empty() { Action::Allow } else { Action::Deny };
        line.calls.iter().map(of_call).fold(unknown, Ord::max)
    }
}

impl ToolUse {
    /// What ties the report of a call to its start.
    pub(crate) fn id_in(&self, session: u64, masker: &crate::secrets::Masker) -> u64 {
        match &self.id {
            Some(id) => xxhash_rust::xxh3::xxh3_64_with_seed(id.as_bytes(), session),
            None => masker.digest(&canonical(self)) ^ session,
        }
    }
}

/// The calls as text, without what a model words anew each time.
fn canonical(tool_use: &ToolUse) -> String {
    let mut text = String::new();
    for call in &tool_use.calls {
        let matters = |(key, _): &(&String, _)| !is_shell(&call.tool) || *key == "command";
        let input: std::collections::BTreeMap<_, _> = call.input.iter().filter(matters).collect();
        text.extend(
            [&call.tool, &serde_json::to_string(&input).unwrap_or_default()].map(String::as_str),
        );
    }
    text
}

/// Six characters that are hard to mistake for each other.
fn code_of(digest: u64) -> String {
    const LETTERS: &[u8; 32] = b"23456789abcdefghijkmnpqrstuvwxyz";
    (0..6).map(|place| char::from(LETTERS[(digest >> (5 * place)) as usize % 32])).collect()
}
