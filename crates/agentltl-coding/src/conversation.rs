//! A guard that keeps its history in memory.

mod branch;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use camino::Utf8PathBuf;
use cli_to_tools::{Host, Line, NoHost};

use crate::clock::{Deadline, now};
use crate::facts::{Facts, Foretold, GitUse, TreeState};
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
    /// Whether git may be asked what it could restore, and what has changed.
    pub asks_git: bool,
    /// Nobody is watching, so `unparseable` takes its `auto` setting.
    pub unattended: bool,
}

impl Workspace {
    /// A project at `root` of which nothing else is known: no file is read and no program is run.
    pub fn detached(root: impl Into<Utf8PathBuf>) -> Self {
        let root = Utf8PathBuf::from(cli_to_tools::TextPath::new(&root.into()).normalise());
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
    /// Its calls do not really run.
    is_rehearsal: bool,
    /// Its first sight of each working tree.
    sights: BTreeMap<String, Vec<u8>>,
    /// The trees that only known writes change.
    foretold: Foretold,
    /// The call that was judged last, and what it would make of such a tree.
    expected: Option<(ToolUse, (Utf8PathBuf, TreeState))>,
}

/// What is learnt of the workspace during one event.
struct Look {
    facts: Facts,
    folders: FolderContents,
}

impl Conversation {
    /// A conversation with an empty history.
    pub fn new(rules: Arc<Rules>, workspace: Workspace) -> Self {
        let (time, memory, masker, is_rehearsal, sights, foretold, expected) = Default::default();
        let keeping = Keeping::InMemory;
        Self {
            rules,
            workspace,
            time,
            keeping,
            memory,
            masker,
            is_rehearsal,
            sights,
            foretold,
            expected,
        }
    }

    /// The same for calls of the past, which count as run whatever their verdicts are.
    pub fn in_hindsight(rules: Arc<Rules>, workspace: Workspace) -> Self {
        Self { keeping: Keeping::InHindsight, is_rehearsal: true, ..Self::new(rules, workspace) }
    }

    /// Says that its calls are only tried out. The rules on a change then go by what those would
    /// write, stage and commit, as they do in a workspace that does not ask git.
    pub fn rehearse(&mut self) {
        self.is_rehearsal = true;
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
        let look = self.look_after(|guard| guard.ask_ahead_of_turn());
        self.remember(self.consult(&look, |guard| guard.prompt(text).1));
    }

    /// Lifts a stop, without starting a turn.
    pub fn resume(&mut self) {
        self.memory.state.escalation.resume();
    }

    /// Judges the end of a turn. [`Action::Deny`](crate::Action::Deny) sends the agent back.
    pub fn finish(&mut self) -> Verdict {
        let look = self.look_after(|guard| guard.ask_ahead_of_finish());
        let (verdict, records) = self.consult(&look, |guard| guard.finish());
        self.remember(records);
        verdict
    }

    /// Begins another session in the same project: only the project's history is kept.
    pub fn next_session(&mut self) {
        self.memory =
            Memory { project: std::mem::take(&mut self.memory.project), ..Memory::default() };
        self.sights.clear();
        self.foretold.clear();
    }

    /// The calls that the rules would see.
    pub fn translate(&self, tool_use: &ToolUse) -> Line {
        self.consult(&self.look(), |Guard { rules, situation, .. }| {
            let place = situation.place(situation.cwd);
            calls::commands_only(calls::translate(tool_use, rules.current_specs(), &place))
        })
    }

    fn judge(&mut self, tool_use: &ToolUse) -> (Verdict, LabelledLine) {
        if self.foretold.is_empty() {
            let untouched = self.foretell(None);
            self.adopt(untouched);
        }
        let mut look = self.look();
        let mut line = self.consult(&look, |guard| guard.label(tool_use));
        self.consult(&look, |guard| guard.ask_ahead_of_call(&line));
        self.complete(&mut look, &mut line);
        let (verdict, records) = self.consult(&look, |guard| guard.before(tool_use, &line));
        self.remember(records);
        // Once the call has really run, the disk no longer shows what it has replaced.
        self.expected = self.foretell(Some(line.line())).map(|tree| (tool_use.clone(), tree));
        (verdict, line)
    }

    fn report(&mut self, reported: Reported, outcome: &Outcome) {
        let expected = self.expected.take();
        if let Some(tool_use) = reported.tool_use().filter(|_| outcome.status != Status::NotRun) {
            let tree = match expected {
                Some((judged, tree)) if judged == *tool_use => Some(tree),
                _ if self.foretold.is_empty() => None,
                _ => self.foretell(Some(&self.translate(tool_use))),
            };
            self.adopt(tree);
        }
        let mut look = self.look();
        if let Some(mut line) =
            self.consult(&look, |guard| guard.ask_ahead_of_report(reported, outcome))
        {
            self.complete(&mut look, &mut line);
            self.remember(self.consult(&look, |guard| guard.late_start(reported, outcome, &line)));
        }
        self.remember(self.consult(&look, |guard| guard.after(reported, outcome)));
    }

    /// Works out the agent's tree after a call, if git will not show it.
    fn foretell(&mut self, line: Option<&Line>) -> Option<(Utf8PathBuf, TreeState)> {
        if !self.is_rehearsal && self.workspace.asks_git {
            return None;
        }
        let calls = line.map_or(&[][..], |line| &line.calls);
        let look = self.look_after(|guard| drop(guard.foretell(calls)));
        self.consult(&look, |guard| guard.foretell(calls))
    }

    fn adopt(&mut self, tree: Option<(Utf8PathBuf, TreeState)>) {
        self.foretold.extend(tree.map(|(root, state)| (root, Arc::new(state))));
    }

    /// Asks git what the labels are waiting for.
    fn complete(&mut self, look: &mut Look, line: &mut LabelledLine) {
        while self.gather(look) {
            self.consult(look, |guard| guard.complete(line));
        }
    }

    /// A look with the answers to all that `ask` notes.
    fn look_after(&mut self, ask: impl Fn(Guard)) -> Look {
        let mut look = self.look();
        self.consult(&look, &ask);
        while self.gather(&mut look) {
            self.consult(&look, &ask);
        }
        look
    }

    /// Returns whether there was any question.
    fn gather(&mut self, look: &mut Look) -> bool {
        let questions = look.facts.take_questions();
        if questions.is_empty() {
            return false;
        }
        let sights = RefCell::new(std::mem::take(&mut self.sights));
        let Workspace { host, home, .. } = &self.workspace;
        let machine = git::Machine {
            host: &**host,
            home: home.as_deref(),
            fingerprints: None,
            own_paths: &[],
            sights: git::Sights::Memory(&sights),
            masker: &self.masker,
        };
        look.facts.learn(git::answer(questions, machine, Deadline::after(Deadline::USUAL)));
        self.sights = sights.into_inner();
        true
    }

    fn look(&self) -> Look {
        let git = if self.workspace.asks_git { GitUse::Restoring } else { GitUse::None };
        Look {
            facts: Facts::new(git).with(self.foretold.clone()),
            folders: FolderContents::default(),
        }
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
                authorship: &self.memory.state.authorship,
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
