//! One event's work on the store: lock, load, decide, write.

use std::sync::Arc;

use agentltl_core::Action;
use camino::Utf8Path;
use cli_to_tools::System;

use super::in_force::InForce;
use super::{Session, add};
use crate::digest::digest;
use crate::guard::{Control, Guard, History, Memory, Record, Scene, What};
use crate::harness::{Decision, Reply, ToolUse};
use crate::reminders::{Reminded, Tag};
use crate::rules::{Rules, Scope};
use crate::store::{Header, Journal, Ledger, StoreError, now};
use crate::{Project, log};

/// What an event asks of the loading and saving around it.
#[derive(Clone, Copy, Default)]
pub(super) struct Needs<'a> {
    pub tags: &'a [Tag],
    /// A person has written, so replaced rules lapse.
    pub user_wrote: bool,
    /// This call has run. If the user let it change the rules, replaced ones lapse.
    pub reported: Option<&'a ToolUse>,
    /// The answer must not stand if it could not be recorded.
    pub must_record: bool,
    /// The cached rules are not to be used.
    pub fresh_rules: bool,
}

pub(super) struct Work<'a> {
    session: &'a Session<'a>,
    project: Project,
    in_force: InForce,
    memory: Memory,
    /// By scope.
    ledgers: [Option<Ledger>; 2],
    records: Vec<Record>,
    now: u64,
    pub entry: Option<log::Entry>,
    pub reminded: Option<Reminded>,
}

impl Session<'_> {
    /// Runs `event` on the session's state, and keeps what it records.
    pub(super) fn transact(&self, needs: Needs, event: impl Fn(&mut Work) -> Reply) -> Reply {
        let mut work = Work::load(self, needs);
        let mut reply = match self.git.without_waiting(|| event(&mut work)) {
            Some(reply) => reply,
            None => {
                // It needs git. Rehearse without the lock, so that other hooks do not wait for that.
                drop(work);
                event(&mut Work { ledgers: [None, None], ..Work::load(self, needs) });
                work = Work::load(self, needs);
                event(&mut work)
            }
        };
        if work.rules().is_damaged() {
            drop(work);
            return self.transact(Needs { fresh_rules: true, ..needs }, event);
        }
        work.tell(&mut reply);
        if let Err(error) = work.save() {
            let cause = error.to_string();
            if needs.must_record && !matches!(reply.decision, Decision::Deny(_) | Decision::Stop(_))
            {
                work.memory.trouble = [Some(cause.clone()), Some(cause.clone())];
                reply = event(&mut work);
            }
            work.memory.trouble[0] = Some(cause);
        }
        let trouble = work.memory.trouble.iter().flatten().next().filter(|_| work.has_rule_files());
        if let Some(cause) = trouble.filter(|_| !needs.must_record && needs.reported.is_none()) {
            add(
                &mut reply.notice,
                format!("AgentLTL cannot keep its history: {cause}. Run `agentltl doctor`."),
            );
        }
        reply
    }

    fn digest(&self) -> u64 {
        digest(self.folder.file_name().unwrap_or_default().as_bytes())
    }
}

impl<'a> Work<'a> {
    fn load(session: &'a Session<'a>, needs: Needs) -> Self {
        let mut memory = Memory::default();
        let open = |journal: Journal| Ledger::of_session(journal, &session.folder);
        let mut opened =
            Journal::open(&session.folder).and_then(|journal| journal.map(open).transpose());
        let (now, nothing) = (now(), Control::default());
        let find = |opened: &Result<Option<(Ledger, Control)>, StoreError>| {
            let control = opened
                .as_ref()
                .ok()
                .and_then(Option::as_ref)
                .map_or(&nothing, |(_, control)| control);
            let reported =
                needs.reported.map(|tool_use| tool_use.id_in(session.digest(), &session.masker));
            let approved = control.rulings.iter().rfind(|ruled| {
                Some(ruled.id) == reported
                    && ruled.edits_rules
                    && matches!(ruled.action, Action::Ask | Action::Allow)
            });
            let lapse_from = needs.user_wrote.then_some(0).or(approved.map(|ruled| ruled.time));
            InForce::find(session, &control.files, needs, lapse_from, now)
        };
        let (mut project, mut in_force) = find(&opened);
        if matches!(opened, Ok(None)) && (in_force.has_files || !needs.tags.is_empty()) {
            opened = Journal::create(&session.folder).and_then(open).map(Some);
            // Another hook may have begun the session meanwhile.
            if matches!(&opened, Ok(Some((ledger, _))) if ledger.journal.len() > 0) {
                (project, in_force) = find(&opened);
            }
        }
        let mut ledgers = [None, None];
        match opened {
            Ok(Some((ledger, control))) => (ledgers[0], memory.control) = (Some(ledger), control),
            Ok(None) => {}
            Err(error) => memory.trouble[0] = Some(error.to_string()),
        }
        let mut work = Self {
            session,
            project,
            in_force,
            memory,
            ledgers,
            records: Vec::new(),
            now,
            entry: None,
            reminded: None,
        };
        work.load_histories();
        if work.in_force.files != work.memory.control.files {
            work.record(What::Files(work.in_force.files.clone()));
        }
        work
    }

    fn load_histories(&mut self) {
        if let Some(readers) = self.rules().readers(Scope::Project) {
            let folder = self.session.installation.project_folder(&self.project.root);
            match Ledger::of_project(&folder, readers) {
                Ok(ledger) => self.ledgers[1] = Some(ledger),
                Err(error) => self.memory.trouble[1] = Some(error.to_string()),
            }
        }
        for scope in [Scope::Session, Scope::Project] {
            let Some(mut ledger) = self.ledgers[scope as usize].take() else { continue };
            let (rules, scene) = (self.rules(), self.scene());
            let replay = |history: &mut History, mut record: Record| {
                record.reread(rules, scope, &scene);
                history.apply(&record, rules, scope, &|line| {
                    serde_json::to_string(line).unwrap_or_default()
                });
            };
            match ledger.history(rules.readers(scope), replay) {
                Ok(history) => {
                    (*self.memory.history_mut(scope), self.ledgers[scope as usize]) =
                        (history, Some(ledger))
                }
                Err(error) => self.memory.trouble[scope as usize] = Some(error.to_string()),
            }
        }
    }

    pub fn rules(&self) -> &Rules {
        &self.in_force.rules
    }

    pub fn has_rule_files(&self) -> bool {
        self.in_force.has_files
    }

    pub fn records(&self) -> &[Record] {
        &self.records
    }

    fn scene(&self) -> Scene<'_> {
        let Session { installation, hook, masker, git, .. } = self.session;
        Scene {
            cwd: &hook.cwd,
            home: Some(installation.home.as_path()).filter(|home| *home != Utf8Path::new("")),
            roots: &self.project.roots,
            host: &System,
            git,
            masker,
            abilities: hook.abilities,
            now: self.now,
            session: self.session.digest(),
            live: true,
        }
    }

    /// Consults the guard, and remembers what it records.
    pub fn run<T>(&mut self, event: impl FnOnce(Guard) -> (T, Vec<Record>)) -> T {
        let scene = self.scene();
        let guard = Guard {
            rules: self.rules(),
            memory: &self.memory,
            scene: &scene,
            broken: self.in_force.broken.as_ref(),
            in_hindsight: false,
        };
        let (result, records) = event(guard);
        for record in records {
            // Without a rule file no history is kept, only what a guard tag or a reminder needs.
            let matters = |what: &What| match what {
                What::Call(attempt) => attempt.ruling.is_some(),
                What::End { .. } | What::Turn => false,
                _ => true,
            };
            if self.has_rule_files() || matters(&record.what) {
                self.memory.apply(&record, &self.in_force.rules, &self.session.masker);
                self.records.push(record);
            }
        }
        result
    }

    fn record(&mut self, what: What) {
        self.run(|guard| ((), vec![guard.scene.record(what)]));
    }

    /// Adds the news of the rule files, and holds context back until the agent can take it.
    fn tell(&mut self, reply: &mut Reply) {
        for news in std::mem::take(&mut self.in_force.news) {
            add(&mut reply.context, news.clone());
            add(&mut reply.notice, news);
        }
        let held = self.memory.control.held.clone();
        if self.session.hook.abilities.context && !held.is_empty() {
            add(&mut reply.context, held);
            self.record(What::Held(String::new()));
        } else if let Some(text) = reply.context.take_if(|_| !self.session.hook.abilities.context) {
            let mut all = Some(held)
                .filter(|held| !held.is_empty() && !held.contains(&text) && held.len() < 1 << 14);
            add(&mut all, text);
            self.record(What::Held(all.unwrap_or_default()));
        }
    }

    fn save(&mut self) -> Result<(), StoreError> {
        let Session { installation, harness, hook, masker, folder, .. } = self.session;
        if let Some(reminded) = &self.reminded {
            self.session.depth().keep(reminded);
        }
        if let Some((entry, path)) = self.entry.take().zip(installation.log.as_deref()) {
            entry.write(path, harness.name(), &self.project.root);
        }
        let mut lines = [Vec::new(), Vec::new()];
        for mut record in std::mem::take(&mut self.records) {
            if let What::Call(attempt) = &mut record.what {
                attempt.line = Arc::new(masker.for_line(&attempt.line).storable(&attempt.line));
            }
            let start = lines[0].len();
            serde_json::to_writer(&mut lines[0], &record)
                .map_err(|error| StoreError::Io(folder.clone(), error.into()))?;
            let [session, project] = &mut lines;
            session.push(b'\n');
            if record.what.concerns_project() && self.in_force.has_files {
                project.extend_from_slice(&session[start..]);
            }
        }
        let root = &self.project.root;
        let header = || Header {
            agent: harness.name().into(),
            session: hook.session.clone(),
            project: root.clone(),
            format: 0,
        };
        if self.ledgers[0].is_none() && self.memory.trouble[0].is_none() && !lines[0].is_empty() {
            Journal::create(folder)?.append(&header, &lines[0])?;
        }
        for (scope, lines) in [Scope::Session, Scope::Project].into_iter().zip(&lines) {
            let Some(ledger) = &mut self.ledgers[scope as usize] else { continue };
            ledger.append(&header, lines)?;
            let Memory { control, session, project, .. } = &mut self.memory;
            let (control, history) = if scope == Scope::Session {
                (&*control, session)
            } else {
                (&Control::default(), project)
            };
            ledger.save(control, history, self.in_force.rules.readers(scope));
        }
        if self.in_force.rules.readers(Scope::Project).is_none() && !lines[1].is_empty() {
            // No rule reads it yet, so a failure decides nothing now.
            let _ = Journal::create(&installation.project_folder(root))
                .and_then(|mut journal| journal.append(&header, &lines[1]));
        }
        Ok(())
    }
}
