//! A guard whose history is on disk, for hooks: each event is a process of its own.

mod in_force;
mod work;

use camino::Utf8PathBuf;

use crate::git::Repositories;
use crate::guard::Guard;
use crate::harness::{Event, Harness, Hook, Outcome, Reply, Start, ToolUse};
use crate::reminders::{Depth, Instructions, Pace, Reminded, ReminderSettings};
use crate::rules::{FILE_NAME, Rules};
use crate::secrets::{Masker, credential_kinds};
use crate::store::now;
use crate::{Installation, Project, log};
use work::{Needs, Work};

/// How many things owed one reminder lists.
const MAX_OWED: usize = 6;

/// One agent's session at the time of one event.
pub struct Session<'a> {
    installation: &'a Installation,
    harness: &'a dyn Harness,
    hook: &'a Hook,
    folder: Utf8PathBuf,
    masker: Masker,
    git: Repositories,
}

impl<'a> Session<'a> {
    /// The session that `hook` belongs to. Nothing is read yet.
    pub fn new(installation: &'a Installation, harness: &'a dyn Harness, hook: &'a Hook) -> Self {
        Self {
            folder: installation.session_folder(harness.name(), &hook.session),
            masker: Masker::stored(installation.state.join("key")),
            git: Repositories::watching(installation.state.join("trees")),
            installation,
            harness,
            hook,
        }
    }

    /// Answers the hook's own event.
    pub fn answer(&self) -> Reply {
        match &self.hook.event {
            Event::Start(start) => self.start(*start),
            Event::Prompt { text, from_person } => self.prompt(text, *from_person),
            Event::Before(tool_use) => self.before(tool_use),
            Event::After(tool_use, outcome) => self.after(tool_use, outcome),
            Event::Finish => self.finish(),
            Event::Other => Reply::default(),
        }
    }

    /// The session begins, or goes on after a pause or a compaction.
    pub fn start(&self, start: Start) -> Reply {
        let written = (start != Start::Fresh).then(|| Instructions::find(&self.hook.cwd));
        match start {
            Start::Fresh => crate::records::tidy(self.installation, now()),
            Start::Compact => self.depth().restart(),
            Start::Resume => {}
        }
        let mut reply = self.transact(Needs::default(), |work| {
            work.run(|guard| ((), guard.baselines(&[])));
            Reply {
                context: work.run(|guard| (self.briefing(guard, written.as_ref()), Vec::new())),
                ..Reply::default()
            }
        });
        if let Some(file) =
            Project::find(&self.hook.cwd, self.hook.project.as_deref()).misnamed_file()
        {
            add(&mut reply.notice, format!("AgentLTL ignores {file}: name it {FILE_NAME}."));
        }
        reply
    }

    /// A message has come. Only a person's lifts a stop, approves a call or starts a turn.
    pub fn prompt(&self, text: &str, from_person: bool) -> Reply {
        let tokens = self.depth().tokens();
        let needs = Needs { user_wrote: from_person, ..Needs::default() };
        self.transact(needs, |work| {
            let mut reply = Reply::default();
            if from_person {
                let approved = work.run(|guard| {
                    let (records, code) = guard.prompt(text);
                    (code, records)
                });
                reply.context = approved.map(|code| {
                    format!(
                        "AgentLTL: the user has approved {code}. Make that same call again, once."
                    )
                });
                work.run(|guard| ((), guard.baselines(&[])));
            }
            self.remind(work, tokens, Pace::Prompt, &mut reply);
            reply
        })
    }

    /// A tool is about to run.
    pub fn before(&self, tool_use: &ToolUse) -> Reply {
        let is_shell = tool_use.calls.iter().any(|call| call.input.contains_key("command"));
        let tags = if is_shell { Instructions::find(&self.hook.cwd).tags() } else { Vec::new() };
        self.transact(Needs { tags: &tags, must_record: true, ..Needs::default() }, |work| {
            let verdict = work.run(|guard| guard.before(tool_use));
            work.entry = self
                .installation
                .log
                .as_ref()
                .and_then(|_| log::Entry::of(work.records(), &verdict));
            verdict.reply(self.hook.abilities, work.rules().settings().report as usize)
        })
    }

    /// A tool has run.
    pub fn after(&self, tool_use: &ToolUse, outcome: &Outcome) -> Reply {
        let tokens = self.depth().tokens();
        let found = std::cell::OnceCell::new();
        self.transact(Needs { reported: Some(tool_use), ..Needs::default() }, |work| {
            work.run(|guard| ((), guard.unannounced(tool_use, outcome).into_iter().collect()));
            work.run(|guard| ((), guard.after(tool_use, outcome).into_iter().collect()));
            let mut reply = Reply::default();
            if work.has_rule_files() && work.rules().settings().scan_output {
                let kinds = found.get_or_init(|| credential_kinds(&outcome.output).join(" and "));
                if !kinds.is_empty() {
                    reply.notice = Some(format!("AgentLTL: that output held a credential ({kinds}). It is in the transcript now; consider replacing it."));
                    reply.context = Some(format!("AgentLTL: that output held a credential ({kinds}). Do not repeat, store or send it, and tell the user that it was exposed."));
                }
            }
            self.remind(work, tokens, Pace::Call, &mut reply);
            reply
        })
    }

    /// The agent is about to end its turn.
    pub fn finish(&self) -> Reply {
        self.transact(Needs::default(), |work| {
            let verdict = work.run(|guard| guard.finish());
            let mut reply = verdict
                .reply_at_finish(self.hook.abilities, work.rules().settings().report as usize);
            if !self.hook.abilities.send_back {
                reply.context.clone_from(&reply.notice);
            }
            reply
        })
    }

    fn depth(&self) -> Depth<'_> {
        Depth {
            folder: &self.folder,
            transcript: self.hook.transcript.as_deref(),
            harness: self.harness,
        }
    }

    /// Adds a reminder if the context has grown deep enough since the last one.
    fn remind(&self, work: &mut Work, tokens: Option<u64>, pace: Pace, reply: &mut Reply) {
        let Some(tokens) = tokens else { return };
        let settings = self.reminder_settings(work.rules());
        if tokens < settings.first_fire {
            return;
        }
        let mut last = self.depth().last();
        if last.as_ref().is_none_or(|last| last.is_due(tokens, pace, &settings)) {
            let written = Instructions::find(&self.hook.cwd);
            let Some(text) = work.run(|guard| (self.briefing(guard, Some(&written)), Vec::new()))
            else {
                return;
            };
            add(&mut reply.context, text);
            last = Some(Reminded::at(tokens));
        } else if let Some(last) = &mut last {
            last.count(pace, &settings);
        }
        work.reminded = last;
    }

    fn reminder_settings(&self, rules: &Rules) -> ReminderSettings {
        rules
            .settings()
            .reminders
            .or_else(|| ReminderSettings::find(&self.hook.cwd))
            .unwrap_or_default()
    }

    /// The written rules, the enforced ones, and what is owed now.
    fn briefing(&self, guard: Guard, written: Option<&Instructions>) -> Option<String> {
        let settings = guard.rules.settings();
        let mut parts: Vec<String> = written
            .and_then(|written| written.reminder(&self.reminder_settings(guard.rules)))
            .into_iter()
            .collect();
        parts.extend(
            settings.announce.then(|| guard.rules.listing()).filter(|list| !list.is_empty()),
        );
        let owed = written.map(|_| guard.owed()).unwrap_or_default();
        let owed: Vec<String> = owed
            .iter()
            .take(MAX_OWED)
            .map(|v| format!("\n- {}: {}", v.rule, v.account()))
            .collect();
        parts.extend(
            (!owed.is_empty())
                .then(|| format!("As things stand, these would be refused:{}", owed.concat())),
        );
        (!parts.is_empty()).then(|| parts.join("\n\n"))
    }
}

fn add(text: &mut Option<String>, more: String) {
    *text = Some(text.take().map_or_else(|| more.clone(), |text| format!("{text}\n\n{more}")));
}
