//! A guard that keeps its history in memory.

use std::sync::Arc;

use camino::Utf8PathBuf;
use cli_to_tools::{Host, Line, NoHost};

use crate::clock::{Deadline, now};
use crate::facts::{Facts, GitUse};
use crate::guard::{Guard, Keeping, LabelledLine, Memory, Record, Reported, Verdict};
use crate::harness::{Abilities, Outcome, Status, ToolUse};
use crate::matching::{FolderContents, Situation, Tense};
use crate::rules::Rules;
use crate::secrets::Masker;
use crate::story::Happening;
use crate::{calls, git};

/// The place in which a [`Conversation`] happens.
#[derive(Clone)]
pub struct Workspace {
    /// The folder that relative paths in calls start from.
    pub cwd: Utf8PathBuf,
    /// The folder that relative paths in rules start from.
    pub root: Utf8PathBuf,
    /// What `~` stands for.
    pub home: Option<Utf8PathBuf>,
    /// The disk and the environment.
    pub host: Arc<dyn Host + Send + Sync>,
    /// Whether git may be asked what it could restore.
    pub asks_git: bool,
    /// Nobody is watching, so `unparseable` takes its `auto` setting.
    pub unattended: bool,
}

impl Workspace {
    /// A project at `root` of which nothing else is known: no file is read and no program is run.
    pub fn detached(root: impl Into<Utf8PathBuf>) -> Self {
        let root = root.into();
        Self {
            cwd: root.clone(),
            root,
            home: None,
            host: Arc::new(NoHost),
            asks_git: false,
            unattended: false,
        }
    }
}

/// One session of one agent, guarded in memory. It writes no file and shares nothing but its
/// [`Rules`], so any number can run on any threads. For `since: changes`, known writes count.
#[derive(Clone)]
pub struct Conversation {
    rules: Arc<Rules>,
    /// Where it happens. The working directory may change between calls.
    pub workspace: Workspace,
    /// The time of the next events, in milliseconds since 1970, instead of the clock's.
    pub time: Option<u64>,
    keeping: Keeping,
    memory: Memory,
    masker: Masker,
}

/// What is learnt of the workspace during one event.
struct Look {
    facts: Facts,
    folders: FolderContents,
}

impl Conversation {
    /// A conversation with an empty history.
    pub fn new(rules: Arc<Rules>, workspace: Workspace) -> Self {
        let (time, memory, masker) = Default::default();
        Self { rules, workspace, time, keeping: Keeping::InMemory, memory, masker }
    }

    /// The same for calls of the past, which count as run whatever their verdicts are.
    pub fn in_hindsight(rules: Arc<Rules>, workspace: Workspace) -> Self {
        Self { keeping: Keeping::InHindsight, ..Self::new(rules, workspace) }
    }

    /// Goes on under other rules. Those that both sets have keep their history.
    pub fn switch_to(&mut self, rules: Arc<Rules>) {
        self.rules = rules;
    }

    /// Judges a call. Unless it is refused, report it with [`Self::after`].
    pub fn before(&mut self, tool_use: &ToolUse) -> Verdict {
        self.judge(tool_use).0
    }

    /// The same, with the call as a story would tell it.
    pub fn before_with_story(&mut self, tool_use: &ToolUse) -> Happening {
        let (verdict, line) = self.judge(tool_use);
        Happening::of_calls(self.time.unwrap_or_else(now), &line.storable().calls, verdict)
    }

    /// Notes how a call went.
    pub fn after(&mut self, tool_use: &ToolUse, outcome: &Outcome) {
        self.report(Reported::Call(tool_use), outcome);
    }

    /// Notes that a call goes on in the background. Report its end with [`Self::job_ended`].
    pub fn detach(&mut self, tool_use: &ToolUse, job: &str) {
        let running = Outcome { status: Status::Running, output: String::new() };
        self.report(Reported::Detached(tool_use, job), &running);
    }

    /// Notes how a call in the background went.
    pub fn job_ended(&mut self, job: &str, outcome: &Outcome) {
        self.report(Reported::Job(job), outcome);
    }

    /// The user has written: a stop is lifted, and a new turn begins.
    pub fn prompt(&mut self, text: &str) {
        self.remember(self.consult(&self.look(), |guard| guard.prompt(text).1));
    }

    /// Lifts a stop, without starting a turn.
    pub fn resume(&mut self) {
        self.memory.state.escalation.resume();
    }

    /// Judges the end of a turn. [`Action::Deny`](crate::Action::Deny) sends the agent back.
    pub fn finish(&mut self) -> Verdict {
        let (verdict, records) = self.consult(&self.look(), |guard| guard.finish());
        self.remember(records);
        verdict
    }

    /// Begins another session in the same project: only the project's history is kept.
    pub fn next_session(&mut self) {
        self.memory =
            Memory { project: std::mem::take(&mut self.memory.project), ..Memory::default() };
    }

    /// The calls that the rules would see.
    pub fn translate(&self, tool_use: &ToolUse) -> Line {
        self.consult(&self.look(), |Guard { rules, situation, .. }| {
            let place = situation.place(situation.cwd);
            calls::commands_only(calls::translate(tool_use, rules.current_specs(), &place))
        })
    }

    fn judge(&mut self, tool_use: &ToolUse) -> (Verdict, LabelledLine) {
        let mut look = self.look();
        let mut line = self.consult(&look, |guard| guard.label(tool_use));
        self.complete(&mut look, &mut line);
        let (verdict, records) = self.consult(&look, |guard| guard.before(tool_use, &line));
        self.remember(records);
        (verdict, line)
    }

    fn report(&mut self, reported: Reported, outcome: &Outcome) {
        let mut look = self.look();
        if let Some(mut line) =
            self.consult(&look, |guard| guard.ask_ahead_of_report(reported, outcome))
        {
            self.complete(&mut look, &mut line);
            self.remember(self.consult(&look, |guard| guard.late_start(reported, outcome, &line)));
        }
        self.remember(self.consult(&look, |guard| guard.after(reported, outcome)));
    }

    /// Asks git what the labels are waiting for.
    fn complete(&self, look: &mut Look, line: &mut LabelledLine) {
        let questions = look.facts.take_questions();
        if !questions.is_empty() {
            let deadline = Deadline::after(Deadline::USUAL);
            let Workspace { host, home, .. } = &self.workspace;
            let machine = git::Machine {
                host: &**host,
                home: home.as_deref(),
                fingerprints: None,
                own_paths: &[],
            };
            look.facts.learn(git::answer(questions, machine, deadline));
            self.consult(look, |guard| guard.complete(line));
        }
    }

    fn look(&self) -> Look {
        let git = if self.workspace.asks_git { GitUse::Restoring } else { GitUse::None };
        Look { facts: Facts::new(git), folders: FolderContents::default() }
    }

    fn remember(&mut self, records: impl IntoIterator<Item = Record>) {
        records.into_iter().for_each(|record| self.memory.apply(&record, &self.rules));
    }

    fn consult<T>(&self, look: &Look, question: impl FnOnce(Guard) -> T) -> T {
        let (workspace, now) = (&self.workspace, self.time.unwrap_or_else(now));
        question(Guard {
            rules: &self.rules,
            memory: &self.memory,
            situation: &Situation {
                cwd: &workspace.cwd,
                home: workspace.home.as_deref(),
                roots: std::slice::from_ref(&workspace.root),
                trees: std::slice::from_ref(&workspace.root),
                host: &*workspace.host,
                folders: &look.folders,
                facts: &look.facts,
                masker: &self.masker,
                tense: Tense::Present,
                now,
            },
            abilities: Abilities {
                ask: true,
                unattended: workspace.unattended,
                ..Abilities::default()
            },
            now,
            session: 0,
            keeping: self.keeping,
            broken_files: None,
        })
    }
}
