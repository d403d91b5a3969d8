//! One event's work on the store: lock and load, get the facts, decide, write.

mod conclusion;
mod logging;

use camino::Utf8PathBuf;
use cli_to_tools::Call;

use super::Session;
use super::in_force::{InForce, Lapse};
use crate::clock::{Deadline, now};
use crate::facts::{Authorship, Facts, GitUse};
use crate::git;
use crate::guard::{Guard, History, Keeping, Memory, Record, SessionState, Trouble, What};
use crate::log::LogLine;
use crate::matching::{FolderContents, Situation, Tense};
use crate::rules::{Rules, Scope, Tag};
use crate::store::{Journal, StoreError, StoredHistory};
pub(super) use conclusion::Stakes;

/// The shares of the time left that a step may use. Reading the history holds a
/// lock that other hooks wait for, and after git the lock has to be got again.
const FOR_HISTORY: f32 = 0.5;
const FOR_GIT: f32 = 0.75;

pub(super) struct Transaction<'a> {
    session: &'a Session<'a>,
    deadline: Deadline,
    now: u64,
    pub in_force: InForce,
    facts: Facts,
    folders: FolderContents,
    memory: Memory,
    /// Those that are locked now, by scope.
    stored: [Option<StoredHistory>; 2],
    records: Vec<Record>,
    log: Vec<LogLine>,
}

impl<'a> Transaction<'a> {
    /// Locks the session's history, and finds the rules in force.
    pub fn begin(session: &'a Session<'a>, tags: &[Tag], lapse: Lapse) -> Self {
        let (deadline, now) = (Deadline::after(session.installation.time_limit), now());
        let (stored, memory, in_force) = open(session, (tags, &[], lapse), deadline, now);
        let (facts, folders, records) =
            (Facts::new(GitUse::Watching), FolderContents::default(), Vec::new());
        let stored = [stored, None];
        let mut transaction = Self {
            session,
            deadline,
            now,
            in_force,
            facts,
            folders,
            memory,
            stored,
            records,
            log: Vec::new(),
        };
        transaction.catch_up();
        transaction.note_rule_files();
        transaction
    }

    /// Takes in the nested rule files that hold for these calls. Returns whether there were any,
    /// and so whether the calls have to be labelled again.
    pub fn meet_files(&mut self, calls: &[Call], tags: &[Tag]) -> bool {
        if !self.in_force.falls_short_of(calls, &self.session.disk) {
            return false;
        }
        // A store that fails now fails again at the end, where that is reported.
        let _ = self.save();
        let news = std::mem::take(&mut self.in_force.news);
        (self.stored[Scope::Session as usize], self.memory, self.in_force) =
            open(self.session, (tags, calls, Lapse::None), self.deadline, self.now);
        self.in_force.news.retain(|own| !news.contains(own));
        self.in_force.news.splice(..0, news);
        self.catch_up();
        self.note_rule_files();
        true
    }

    /// The same for the folders in which git has found changes, which no call may have named.
    pub fn meet_files_of_change(&mut self, calls: &[Call], tags: &[Tag]) -> bool {
        let folders = self.facts.changed_folders().into_iter();
        let visits: Vec<Call> =
            folders.map(|folder| Call { cwd: Some(folder), ..Call::default() }).collect();
        !visits.is_empty() && self.meet_files(&[calls, &visits].concat(), tags)
    }

    pub fn rules(&self) -> &Rules {
        &self.in_force.rules
    }

    /// Consults the guard.
    pub fn consult<T>(&self, question: impl FnOnce(Guard) -> T) -> T {
        question(Guard {
            rules: self.rules(),
            memory: &self.memory,
            situation: &self.situation(),
            abilities: self.session.hook.abilities,
            now: self.now,
            session: self.session.digest(),
            keeping: Keeping::OnDisk,
            broken_files: self.in_force.broken.as_ref(),
        })
    }

    /// Consults the guard, and remembers what it records.
    pub fn decide<T>(&mut self, event: impl FnOnce(Guard) -> (T, Vec<Record>)) -> T {
        let (result, records) = self.consult(event);
        self.remember(records);
        result
    }

    /// Remembers what the guard records.
    pub fn note<R: IntoIterator<Item = Record>>(&mut self, event: impl FnOnce(Guard) -> R) {
        self.remember(self.consult(event));
    }

    /// From now until the facts are gathered, the walk of a large folder is one of them.
    pub fn let_walks_wait(&self) {
        self.facts.let_walks_wait();
    }

    /// Gets the answers to all that the guard has asked so far. Other hooks are let in meanwhile.
    /// Returns whether it had asked anything.
    pub fn gather_facts(&mut self) -> bool {
        let mut questions = self.facts.take_questions();
        if questions.is_empty() {
            return false;
        }
        // A store that fails now fails again at the end, where that is reported.
        let _ = self.save();
        let Session { installation, harness, disk, folder, masker, .. } = self.session;
        let own_paths = [installation.state.clone(), harness.user_dir(&installation.home)];
        let machine = git::Machine {
            host: disk,
            home: Some(&installation.home),
            fingerprints: Some(&installation.state.join("trees")),
            own_paths: &Vec::from_iter(own_paths.into_iter().chain(installation.log.clone())),
            sights: git::Sights::Folder(folder),
            masker,
        };
        let walks = std::mem::take(&mut questions.walks);
        let ask_git = || git::answer(questions, machine, self.deadline.share(FOR_GIT));
        self.facts.learn(self.folders.walk_during(&walks, ask_git));
        self.lock_again();
        true
    }

    /// Learns which calls of the project's other sessions have run beside this one's.
    pub fn look_at_other_sessions(&mut self) {
        if self.stored[Scope::Project as usize].is_none() {
            let (.., history) =
                load(Journal::open(&self.project_folder(), self.deadline), self.deadline);
            self.memory.project.calls = history.calls;
        }
    }

    fn situation(&self) -> Situation<'_> {
        let bare = situation(self.session, &self.in_force, &self.facts, &self.folders, self.now);
        Situation { authorship: &self.memory.state.authorship, ..bare }
    }

    fn lock_again(&mut self) {
        let journal = Journal::open(&self.session.folder, self.deadline);
        (self.stored[Scope::Session as usize], self.memory) = load_session(journal, self.deadline);
        self.catch_up();
    }

    /// Locks the project's history too if a rule reads it, and shows the rules what they lack.
    fn catch_up(&mut self) {
        let is_read = !self.rules().reading(Scope::Project).is_empty();
        if let Some(cause) = self.in_force.trust.trouble.clone().filter(|_| is_read) {
            self.memory.project = History::unavailable(Trouble::Unusable(cause));
        } else if is_read {
            let journal = Journal::create(&self.project_folder(), self.deadline).map(Some);
            let (stored, _, history) = load(journal, self.deadline);
            (self.stored[Scope::Project as usize], self.memory.project) = (stored, history);
        }
        let situation =
            situation(self.session, &self.in_force, &self.facts, &self.folders, self.now);
        let deadline = self.deadline.share(FOR_HISTORY);
        for (scope, slot) in Scope::BOTH.into_iter().zip(&mut self.stored) {
            let (rules, history) = (&self.in_force.rules, self.memory.history_mut(scope));
            let Some(stored) = slot else { continue };
            if let Err(error) = stored.catch_up(history, (rules, scope), &situation, deadline) {
                (*slot, *history) =
                    (None, History::unavailable(Trouble::Unusable(error.to_string())));
            }
        }
    }

    fn note_rule_files(&mut self) {
        self.note_whereabouts(false);
        // Without the session's history, what it knows of its files must not be overwritten.
        if self.in_force.files != self.memory.state.files && self.memory.session.trouble.is_none() {
            self.log_rule_files();
            let files = What::Files(self.in_force.files.clone());
            self.note(|guard| [guard.record(files)]);
        }
    }

    fn remember(&mut self, records: impl IntoIterator<Item = Record>) {
        // Without a rule file no history is kept, only what a guard tag or a reminder needs.
        let has_files = self.in_force.has_files;
        let matters = |record: &Record| match &record.what {
            What::Call(attempt) => has_files || attempt.intervention.is_some(),
            What::End(_) | What::Turn => has_files,
            _ => true,
        };
        for record in records.into_iter().filter(matters) {
            self.memory.apply(&record, &self.in_force.rules);
            self.records.push(record);
        }
    }

    fn project_folder(&self) -> Utf8PathBuf {
        self.session.installation.project_folder(&self.in_force.project)
    }
}

/// Locks the session's history and finds the rules. With any, a history is begun.
fn open(
    session: &Session,
    (tags, calls, lapse): (&[Tag], &[Call], Lapse),
    deadline: Deadline,
    now: u64,
) -> (Option<StoredHistory>, Memory, InForce) {
    let find = |memory: &Memory| InForce::find(session, &memory.state, tags, calls, lapse, now);
    let (mut stored, mut memory) = load_session(Journal::open(&session.folder, deadline), deadline);
    let mut in_force = find(&memory);
    let is_unrecorded = stored.is_none() && memory.session.trouble.is_none();
    if is_unrecorded && (in_force.has_files || !tags.is_empty()) {
        (stored, memory) =
            load_session(Journal::create(&session.folder, deadline).map(Some), deadline);
        // Another hook may have begun the session meanwhile.
        if !memory.state.files.is_empty() {
            in_force = find(&memory);
        }
    }
    (stored, memory, in_force)
}

fn situation<'a>(
    session: &'a Session,
    in_force: &'a InForce,
    facts: &'a Facts,
    folders: &'a FolderContents,
    now: u64,
) -> Situation<'a> {
    Situation {
        cwd: &in_force.project.cwd,
        home: Some(session.installation.home.as_path()).filter(|home| !home.as_str().is_empty()),
        roots: &in_force.project.roots,
        trees: &in_force.project.trees,
        host: &session.disk,
        folders,
        facts,
        authorship: Authorship::NONE,
        masker: &session.masker,
        tense: Tense::Present,
        now,
    }
}

type Opened = Result<Option<Journal>, StoreError>;

/// A history that cannot be had is an empty one that says why.
fn load(journal: Opened, deadline: Deadline) -> (Option<StoredHistory>, SessionState, History) {
    let load = |journal| StoredHistory::load(journal, deadline.share(FOR_HISTORY));
    match journal.and_then(|journal| journal.map(load).transpose()) {
        Ok(Some((stored, state, history))) => (Some(stored), state, history),
        Ok(None) => Default::default(),
        Err(error) => (
            None,
            SessionState::default(),
            History::unavailable(Trouble::Unusable(error.to_string())),
        ),
    }
}

fn load_session(journal: Opened, deadline: Deadline) -> (Option<StoredHistory>, Memory) {
    let (stored, state, session) = load(journal, deadline);
    (stored, Memory { state, session, project: History::default() })
}
