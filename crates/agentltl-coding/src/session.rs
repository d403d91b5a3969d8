//! A guard whose history is on disk, for hooks: each event is a process of its own.
//!
//! Every event goes the same way, under one deadline. It locks the session and finds the rules, the
//! guard says which facts it will need, those are gathered with the lock let go, and then the event
//! is judged once and recorded. Most events need no facts, and keep the lock from start to end.

mod briefing;
mod exposure;
mod in_force;
mod transaction;

use camino::Utf8PathBuf;
use cli_to_tools::{CachedHost, System};

use crate::clock::now;
use crate::digest::digest;
use crate::guard::{LabelledLine, Reported};
use crate::harness::{Event, Harness, Hook, Outcome, Reply, Start, Status, ToolUse};
use crate::installation::Installation;
use crate::log::Channel;
use crate::reminders::Pace;
use crate::rules::{FILE_NAME, Tag};
use crate::secrets::Masker;
use crate::text::add_paragraph;
use crate::{calls, tidy};
use briefing::Reminder;
use in_force::Lapse;
use transaction::{Stakes, Transaction};

/// One agent's session at the time of one event.
pub struct Session<'a> {
    installation: &'a Installation,
    harness: &'a dyn Harness,
    hook: &'a Hook,
    folder: Utf8PathBuf,
    masker: Masker,
    /// Finding the project, translating and each rule all ask about the same few paths.
    disk: CachedHost<'static>,
    stated_tokens: Option<u64>,
}

impl<'a> Session<'a> {
    /// The session that `hook` belongs to. Nothing is read yet.
    pub fn new(installation: &'a Installation, harness: &'a dyn Harness, hook: &'a Hook) -> Self {
        Self {
            folder: installation.session_folder(harness.name(), &hook.session),
            masker: Masker::stored(installation.state.join("key")),
            disk: CachedHost::new(&System),
            stated_tokens: None,
            installation,
            harness,
            hook,
        }
    }

    /// The same with [`Harness::stated_tokens`], by which reminders are timed.
    #[must_use]
    pub fn with_stated_tokens(self, stated_tokens: Option<u64>) -> Self {
        Self { stated_tokens, ..self }
    }

    /// Answers the hook's own event.
    pub fn answer(&self) -> Reply {
        self.answer_to(&self.hook.event)
    }

    fn answer_to(&self, event: &Event) -> Reply {
        match event {
            Event::Start(start) => self.start(*start),
            Event::Prompt { text, from_person } => self.prompt(text, *from_person),
            Event::Before(tool_use) => self.before(tool_use),
            Event::After(tool_use, outcome) => self.after(tool_use, outcome),
            Event::Detached { tool_use, job } => {
                let running = Outcome { status: Status::Running, output: String::new() };
                self.report(Reported::Detached(tool_use, job), &running)
            }
            Event::JobsEnded { jobs, carrier } => {
                let of_jobs =
                    jobs.iter().map(|(job, outcome)| self.report(Reported::Job(job), outcome));
                self.answer_after(of_jobs.collect(), carrier)
            }
            Event::Late { untold, carrier } => {
                self.answer_after(untold.iter().map(|own| self.answer_to(own)).collect(), carrier)
            }
            Event::Finish => self.finish(),
            Event::Other => Reply::default(),
        }
    }

    /// Answers an event that has brought news of `earlier` ones, and passes their texts on.
    fn answer_after(&self, earlier: Vec<Reply>, carrier: &Event) -> Reply {
        earlier.into_iter().fold(self.answer_to(carrier), with_texts_of)
    }

    /// The session begins, or goes on after a pause or a compaction.
    pub fn start(&self, start: Start) -> Reply {
        match start {
            Start::Fresh => tidy::tidy(self.installation, now()),
            Start::Compact => self.depth().restart(),
            Start::Resume => {}
        }
        let mut transaction = Transaction::begin(self, &[], Lapse::None);
        // It may go on under another user, or on another machine.
        transaction.note_whereabouts(start == Start::Resume);
        let mut written = self.instructions();
        let unread = std::mem::take(&mut written.unread);
        let written = (start != Start::Fresh).then_some(written);
        transaction.consult(|guard| {
            guard.ask_ahead_of_turn();
            written.iter().for_each(|_| guard.ask_ahead_of_reminder());
        });
        transaction.gather_facts();
        let misnamed = transaction.in_force.project.misnamed_file();
        let mut reply = transaction.conclude(Stakes::Turn, |transaction| {
            transaction.note(|guard| guard.baselines(&[]));
            let context = transaction.consult(|guard| self.briefing(guard, written.as_ref()));
            Reply { context, ..Reply::default() }
        });
        for trouble in unread {
            add_paragraph(&mut reply.notice, &format!("AgentLTL: {trouble}"));
        }
        if let Some(file) = misnamed {
            add_paragraph(
                &mut reply.notice,
                &format!("AgentLTL ignores {file}: name it {FILE_NAME}."),
            );
        }
        reply
    }

    /// A message has come. Only a person's lifts a stop, approves a call or starts a turn.
    pub fn prompt(&self, text: &str, from_person: bool) -> Reply {
        let mut transaction =
            Transaction::begin(self, &[], if from_person { Lapse::All } else { Lapse::None });
        if from_person {
            transaction.consult(|guard| guard.ask_ahead_of_turn());
        }
        let reminder = self.plan_reminder(&transaction, Pace::Prompt);
        transaction.gather_facts();
        transaction.conclude(Stakes::Turn, |transaction| {
            let mut reply = Reply::default();
            if from_person {
                reply.context = transaction.decide(|guard| guard.prompt(text)).map(|code| {
                    transaction.log_approval(&code, Channel::Message);
                    format!(
                        "AgentLTL: the user has approved {code}. Make that same call again, once."
                    )
                });
                transaction.note(|guard| guard.baselines(&[]));
            }
            self.remind(transaction, &reminder, &mut reply);
            reply
        })
    }

    /// A tool is about to run.
    pub fn before(&self, tool_use: &ToolUse) -> Reply {
        let is_shell = tool_use.calls.iter().any(|call| calls::tools::is_shell(&call.tool));
        let tags = is_shell.then(|| self.instructions().tags());
        let tags = tags.unwrap_or_default();
        let mut transaction = Transaction::begin(self, &tags, Lapse::None);
        transaction.let_walks_wait();
        let mut line = transaction.consult(|guard| guard.label(tool_use));
        if transaction.meet_files(&line.line().calls, &tags) {
            line = transaction.consult(|guard| guard.label(tool_use));
        }
        transaction.consult(|guard| guard.ask_ahead_of_call(&line));
        if !transaction.consult(|guard| guard.settle_if_foregone(tool_use, &mut line)) {
            gather_for_call(&mut transaction, tool_use, &tags, &mut line);
        }
        transaction.conclude(Stakes::Call, |transaction| {
            let has_started = transaction.consult(|guard| guard.has_started(tool_use));
            let verdict = transaction.decide(|guard| guard.before(tool_use, &line));
            if !(has_started && verdict.action.lets_run()) {
                transaction.log_call(line.line(), &verdict);
            }
            verdict.reply(self.hook.abilities, transaction.rules().settings().report as usize)
        })
    }

    /// A tool has run.
    pub fn after(&self, tool_use: &ToolUse, outcome: &Outcome) -> Reply {
        self.report(Reported::Call(tool_use), outcome)
    }

    fn report(&self, reported: Reported, outcome: &Outcome) -> Reply {
        let tool_use = reported.tool_use();
        let mut transaction =
            Transaction::begin(self, &[], tool_use.map_or(Lapse::None, Lapse::IfApproved));
        let mut unannounced =
            transaction.consult(|guard| guard.ask_ahead_of_report(reported, outcome));
        if unannounced.as_ref().is_some_and(|own| transaction.meet_files(&own.line().calls, &[])) {
            unannounced = transaction.consult(|guard| guard.ask_ahead_of_report(reported, outcome));
        }
        // The event that tells of a job does its own reminding, and shows its own output.
        let reminder =
            tool_use.map_or(Reminder::None, |_| self.plan_reminder(&transaction, Pace::Call));
        transaction.gather_facts();
        if let Some(line) = &mut unannounced {
            transaction.consult(|guard| guard.complete(line));
        } else if transaction.consult(|guard| guard.needs_other_sessions(reported, outcome)) {
            transaction.look_at_other_sessions();
        }
        let leak = tool_use.map(|own| self.screen(&transaction, own, &outcome.output));
        transaction.conclude(Stakes::Report, |transaction| {
            if let Some(line) = &unannounced {
                transaction.note(|guard| guard.late_start(reported, outcome, line));
            }
            if let Some(code) = transaction.consult(|guard| guard.consent_behind(reported, outcome))
            {
                transaction.log_approval(&code, Channel::Dialog);
            }
            transaction.note(|guard| guard.after(reported, outcome));
            let mut reply = leak.clone().unwrap_or_default();
            self.remind(transaction, &reminder, &mut reply);
            reply
        })
    }

    /// The agent is about to end its turn.
    pub fn finish(&self) -> Reply {
        let mut transaction = Transaction::begin(self, &[], Lapse::None);
        transaction.consult(|guard| guard.ask_ahead_of_finish());
        while transaction.gather_facts() {
            transaction.meet_files_of_change(&[], &[]);
            transaction.consult(|guard| guard.ask_ahead_of_finish());
        }
        transaction.conclude(Stakes::Turn, |transaction| {
            let (verdict, abilities) =
                (transaction.decide(|guard| guard.finish()), self.hook.abilities);
            transaction.log_finish(&verdict);
            let mut reply =
                verdict.reply_at_finish(abilities, transaction.rules().settings().report as usize);
            if !abilities.send_back {
                reply.context.clone_from(&reply.notice);
            }
            reply
        })
    }

    /// What stands for the session's id in records.
    fn digest(&self) -> u64 {
        digest(self.folder.file_name().unwrap_or_default().as_bytes())
    }
}

/// Gets the facts that a line's verdict needs.
fn gather_for_call(
    transaction: &mut Transaction,
    tool_use: &ToolUse,
    tags: &[Tag],
    line: &mut LabelledLine,
) {
    complete(transaction, line);
    if transaction.meet_files_of_change(&line.line().calls, tags) {
        *line = transaction.consult(|guard| guard.label(tool_use));
        transaction.consult(|guard| guard.ask_ahead_of_call(line));
        complete(transaction, line);
    }
    if transaction.consult(|guard| guard.hangs_on_what_is_pushed(tool_use, line)) {
        transaction.gather_facts();
    }
}

/// An answer may raise another question.
fn complete(transaction: &mut Transaction, line: &mut LabelledLine) {
    while transaction.gather_facts() {
        transaction.consult(|guard| {
            guard.complete(line);
            guard.ask_ahead_of_call(line);
        });
    }
}

fn with_texts_of(mut reply: Reply, other: Reply) -> Reply {
    other.context.iter().for_each(|text| add_paragraph(&mut reply.context, text));
    other.notice.iter().for_each(|text| add_paragraph(&mut reply.notice, text));
    reply
}
