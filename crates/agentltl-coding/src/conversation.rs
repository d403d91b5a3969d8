//! A guard that keeps its history in memory.

use std::sync::Arc;

use camino::Utf8PathBuf;
use cli_to_tools::{Flow, Host, Line, NoHost};

use crate::git::{Git, NoGit, Repositories};
use crate::guard::{Guard, Memory, Record, Scene, Verdict, is_envelope, translate};
use crate::harness::{Abilities, Outcome, ToolUse};
use crate::rules::Rules;
use crate::secrets::Masker;
use crate::store::now;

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
    pub(crate) rules: Arc<Rules>,
    /// Where it happens. The working directory may change between calls.
    pub workspace: Workspace,
    /// The time of the next events, in milliseconds since 1970, instead of the clock's.
    pub time: Option<u64>,
    pub(crate) in_hindsight: bool,
    memory: Memory,
    masker: Arc<Masker>,
}

impl Conversation {
    /// A conversation with an empty history.
    pub fn new(rules: Arc<Rules>, workspace: Workspace) -> Self {
        Self {
            rules,
            workspace,
            time: None,
            in_hindsight: false,
            memory: Memory::default(),
            masker: Arc::default(),
        }
    }

    /// Judges a call. Unless it is refused, report it with [`Self::after`].
    pub fn before(&mut self, tool_use: &ToolUse) -> Verdict {
        self.run(|guard| guard.before(tool_use))
    }

    /// Notes how a call went.
    pub fn after(&mut self, tool_use: &ToolUse, outcome: &Outcome) {
        self.run(|guard| ((), guard.unannounced(tool_use, outcome).into_iter().collect()));
        self.run(|guard| ((), guard.after(tool_use, outcome).into_iter().collect()));
    }

    /// The user has written: a stop is lifted, and a new turn begins.
    pub fn prompt(&mut self, text: &str) {
        self.run(|guard| ((), guard.prompt(text).0));
    }

    /// Lifts a stop, without starting a turn.
    pub fn resume(&mut self) {
        self.memory.control.escalation.resume();
    }

    /// Judges the end of a turn. [`Action::Deny`](crate::Action::Deny) sends the agent back.
    pub fn finish(&mut self) -> Verdict {
        self.run(|guard| guard.finish())
    }

    /// Begins another session in the same project: only the project's history is kept.
    pub fn next_session(&mut self) {
        self.memory =
            Memory { project: std::mem::take(&mut self.memory.project), ..Memory::default() };
    }

    /// The calls that the rules would see.
    pub fn translate(&self, tool_use: &ToolUse) -> Line {
        let mut line = self.consult(|guard| translate(tool_use, self.rules.specs(), guard.scene));
        if let (Some(_), Flow::Wrap(_, inner)) =
            (line.calls.pop_if(|call| is_envelope(call)), &line.flow)
        {
            line.flow = (**inner).clone();
        }
        line
    }

    fn run<T>(&mut self, event: impl FnOnce(Guard) -> (T, Vec<Record>)) -> T {
        let (result, records) = self.consult(event);
        records.iter().for_each(|record| self.memory.apply(record, &self.rules, &self.masker));
        result
    }

    fn consult<T>(&self, question: impl FnOnce(Guard) -> T) -> T {
        let workspace = &self.workspace;
        let repositories = workspace.asks_git.then(Repositories::default);
        let scene = Scene {
            cwd: &workspace.cwd,
            home: workspace.home.as_deref(),
            roots: std::slice::from_ref(&workspace.root),
            host: &*workspace.host,
            git: repositories.as_ref().map_or(&NoGit, |git| git as &dyn Git),
            masker: &self.masker,
            abilities: Abilities {
                ask: true,
                unattended: workspace.unattended,
                ..Abilities::default()
            },
            now: self.time.unwrap_or_else(now),
            session: 0,
            live: true,
        };
        question(Guard {
            rules: &self.rules,
            memory: &self.memory,
            scene: &scene,
            broken: None,
            in_hindsight: self.in_hindsight,
        })
    }
}
