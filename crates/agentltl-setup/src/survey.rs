//! Every place where the hook is registered with an agent, and whether the agent runs it from there.
//!
//! It only reads files, so a status bar can afford it. `doctor`, `status`, `install` and
//! `uninstall` all speak from it, and cannot disagree.

use agentltl_coding::harness::Moment;
use camino::{Utf8Path, Utf8PathBuf};

use crate::command::PROGRAM;
use crate::layout::shim;
use crate::program::{Program, installed, is_launcher, on_path};
use crate::{ListedHook, Locations, Problem, Request, Scope, Setup, entries, launcher};

pub(crate) struct Registration {
    /// The hook file. There is none for the plugin.
    pub file: Option<Utf8PathBuf>,
    pub scope: Scope,
    /// What it runs, unless that is missing.
    pub program: Option<Utf8PathBuf>,
    /// The settings that make the agent drop it.
    pub obstacles: Vec<Problem>,
    /// Why the agent does not trust it.
    pub distrust: Option<Problem>,
    /// What is wrong with the entries or the way to the program.
    pub faults: Vec<Problem>,
    sees_every_call: bool,
}

impl Registration {
    /// Whether calls are judged through it.
    pub fn is_live(&self) -> bool {
        let is_run = self.obstacles.is_empty() && self.distrust.is_none();
        is_run && self.sees_every_call && self.program.is_some()
    }
}

/// What was found for one agent.
#[derive(Default)]
pub(crate) struct Survey {
    pub registrations: Vec<Registration>,
    /// The hook files that could not be read.
    pub unreadable: Vec<Problem>,
}

impl Survey {
    pub fn of(agent: &dyn Setup, request: &Request) -> Self {
        let surveyor = Surveyor { agent, request, locations: request.locations(agent) };
        let mut survey = Self::default();
        for (scope, file) in surveyor.files() {
            match entries::found(agent, &file, &request.binary) {
                Ok(ours) => survey.registrations.extend(surveyor.in_file(scope, file, ours)),
                Err(error) => survey.unreadable.push(Problem::plain(error.to_string())),
            }
        }
        survey.registrations.extend(surveyor.plugin());
        survey
    }

    pub fn is_live(&self) -> bool {
        self.registrations.iter().any(Registration::is_live)
    }
}

/// The agents on this machine by name, each with whether the hook judges its calls in the project.
pub fn guarded(agents: &[&dyn Setup], request: &Request) -> Vec<(&'static str, bool)> {
    let found = request.choose(agents, &|agent| is_here(agent, request)).unwrap_or_default();
    found.into_iter().map(|agent| (agent.name(), Survey::of(agent, request).is_live())).collect()
}

/// Whether an agent is on this machine.
pub(crate) fn is_here(agent: &dyn Setup, request: &Request) -> bool {
    agent.user_dir(&request.home).is_dir() || installed(agent.program()).is_some()
}

/// The problem with a file of hooks that we can read and the agent cannot.
pub(crate) fn dropped_file(agent: &dyn Setup, file: &Utf8Path) -> Option<Problem> {
    let cause = agent.tolerance().fault_in(file, agent.layout_of(file))?;
    let what = format!("{} runs no hook of {file}: {cause}", agent.name());
    Some(Problem::new(what, "correct that in the file"))
}

struct Surveyor<'a> {
    agent: &'a dyn Setup,
    request: &'a Request,
    locations: Locations,
}

impl Surveyor<'_> {
    /// Each file once: the project's is the user's when the project is the home.
    fn files(&self) -> Vec<(Scope, Utf8PathBuf)> {
        let scopes = Scope::ALL.into_iter().filter(|scope| self.agent.has_scope(*scope));
        let own = scopes.map(|scope| (scope, self.agent.hook_file(&self.locations, scope)));
        let mut files = Vec::from_iter(own.chain(self.agent.other_hook_files(&self.locations)));
        files.dedup_by(|one, other| one.1 == other.1);
        files
    }

    fn in_file(
        &self,
        scope: Scope,
        file: Utf8PathBuf,
        ours: Vec<(String, ListedHook)>,
    ) -> Option<Registration> {
        let (names, ours): (Vec<_>, Vec<_>) = ours.into_iter().unzip();
        let name = names.first()?;
        let (sees_every_call, flaws) = self.flaws(&file, &ours);
        let mut faults =
            Vec::from_iter(flaws.into_iter().map(|it| scope.reinstall(self.agent.name(), it)));
        let program = if name.contains(['/', '\\']) {
            let found = Some(self.in_home(name)).filter(|path| path.is_file());
            let lost = || format!("{file} runs {name}, which is missing");
            faults.extend(found.is_none().then(|| scope.reinstall(self.agent.name(), lost())));
            found
        } else {
            let found = on_path(name.trim_end_matches(".exe"), &[]);
            faults.extend(self.detour(&file, found.as_deref()));
            found
        };
        let mut obstacles = Vec::from_iter(dropped_file(self.agent, &file));
        obstacles.extend(self.agent.obstacles(&self.locations, scope));
        Some(Registration {
            obstacles,
            distrust: self.agent.distrust(&self.locations, scope, &ours),
            file: Some(file),
            scope,
            program,
            faults,
            sees_every_call,
        })
    }

    /// Whether the entries get every call, and what they lack.
    fn flaws(&self, file: &Utf8Path, ours: &[ListedHook]) -> (bool, Vec<String>) {
        let (mut sees_every_call, mut flaws, mut missing) = (true, Vec::new(), Vec::new());
        for (event, moment) in self.agent.events() {
            let hook = ours.iter().find(|hook| hook.event == *event && !hook.is_hidden);
            missing.extend(hook.is_none().then_some(*event));
            if *moment != Moment::Before {
                continue;
            }
            sees_every_call &= hook.is_some_and(|hook| hook.narrowed_by.is_none());
            let Some(hook) = hook else { continue };
            if shim::is_changed(hook) {
                flaws.push(format!("{file} was edited, or written by another version"));
            }
            if let Some(field) = hook.narrowed_by {
                flaws.push(format!("`{field}` in {file} lets calls past the hook"));
            }
            if let Some((field, value)) = self.agent.fail_closed()
                && hook.entry[field] != value
            {
                flaws.push(format!("without `{field}` in {file}, a call runs if the hook fails"));
            }
        }
        if !missing.is_empty() && ours.iter().any(|hook| hook.is_hidden) {
            flaws.push(format!("a key stands twice in {file}, and the second hides the hook"));
        } else if !missing.is_empty() {
            flaws.push(format!("the hook is not registered for {}", missing.join(", ")));
        }
        (sees_every_call, flaws)
    }

    /// What is wrong with the program that a bare name leads to.
    fn detour(&self, file: &Utf8Path, found: Option<&Utf8Path>) -> Option<Problem> {
        let what = match found {
            None => format!("{file} runs `{PROGRAM}`, which is not on PATH"),
            Some(found) if is_launcher(found) => {
                format!("{file} runs {found}, a script that delays every call")
            }
            Some(_) => return None,
        };
        Some(Problem::new(what, self.put_on_path()))
    }

    fn put_on_path(&self) -> String {
        let program = Program::of(&Request { scope: Scope::User, ..self.request.clone() }).path;
        let first = if program.is_file() {
            String::new()
        } else {
            format!("run `{PROGRAM} install`, then ")
        };
        format!("{first}put {} at the front of PATH", program.parent().unwrap_or(&program))
    }

    fn in_home(&self, path: &str) -> Utf8PathBuf {
        let homes = ["~/", "$HOME/", "${HOME}/", "%USERPROFILE%/", "$env:USERPROFILE/"];
        let rest = homes.iter().find_map(|home| path.strip_prefix(home));
        rest.map_or_else(|| path.into(), |rest| self.request.home.join(rest))
    }

    fn plugin(&self) -> Option<Registration> {
        if !self.agent.has_plugin(&self.locations) {
            return None;
        }
        let folders = launcher::FURTHER_FOLDERS.map(|folder| self.request.home.join(folder));
        let program = on_path(PROGRAM, &folders);
        let lost = || Problem::new("the plugin cannot find agentltl", self.put_on_path());
        Some(Registration {
            file: None,
            scope: Scope::User,
            faults: program.is_none().then(lost).into_iter().collect(),
            program,
            obstacles: self.agent.plugin_obstacles(&self.locations),
            distrust: None,
            sees_every_call: true,
        })
    }
}
