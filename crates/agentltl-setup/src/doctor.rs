//! Finding out whether the guard is alive, and if not, why.

use camino::Utf8PathBuf;

use crate::command::{PROGRAM, on_path, our_program};
use crate::report::Section;
use crate::{
    Locations, Problem, Report, Request, Scope, Setup, SetupError, files, launcher, self_test,
};

/// What the guard itself knows of an agent in this project.
#[derive(Clone, Debug, Default)]
pub struct AgentFacts {
    /// When the hook last ran here, in words.
    pub last_fired: Option<String>,
    /// The rule files that apply.
    pub rule_files: Vec<String>,
    /// What is wrong with the rules or the store, each with its fix.
    pub problems: Vec<String>,
}

/// Examines each agent's registration, and tries the registered program on a scratch project.
///
/// `facts` is given an agent's name.
pub fn doctor(
    agents: &[&dyn Setup],
    request: &Request,
    facts: &dyn Fn(&str) -> AgentFacts,
) -> Result<Report, SetupError> {
    let examine = |agent: &dyn Setup| {
        let section = Section { agent: agent.name(), ..Section::default() };
        let locations = request.locations(agent);
        Examination { agent, request, locations, section }.run(facts(agent.name()))
    };
    Ok(Report { sections: request.choose(agents)?.into_iter().map(examine).collect() })
}

struct Examination<'a> {
    agent: &'a dyn Setup,
    request: &'a Request,
    locations: Locations,
    section: Section,
}

impl Examination<'_> {
    fn run(mut self, facts: AgentFacts) -> Section {
        let mut programs = Vec::new();
        for scope in Scope::ALL {
            match self.registration(scope) {
                Ok(found) => programs.extend(found),
                Err(error) => self.section.problems.push(Problem::plain(error.to_string())),
            }
        }
        programs.extend(self.plugin());
        if programs.is_empty() && self.section.problems.is_empty() {
            self.reinstall("the hook is not registered".into(), Scope::User);
        } else if programs.len() > 1 {
            self.fact("each call counts once, but one registration is enough and is faster".into());
        }
        self.section.problems.extend(self.agent.obstacles(&self.locations));
        programs.dedup();
        for (program, scope) in programs {
            match self_test::run(self.agent, &program, &self.request.home) {
                Ok(()) => self.fact(format!("self-test: {program} refused a forbidden call")),
                Err(fault) => self.reinstall(format!("self-test: {program} {fault}"), scope),
            }
        }
        self.fact(format!("last fired here: {}", facts.last_fired.as_deref().unwrap_or("never")));
        self.fact(match facts.rule_files.as_slice() {
            [] => {
                "rule files: none, so nothing is enforced here; `agentltl init` writes one".into()
            }
            rule_files => format!("rule files: {}", rule_files.join(", ")),
        });
        self.section.problems.extend(facts.problems.into_iter().map(Problem::plain));
        self.section
    }

    /// Examines our entries in a scope, and returns the program that they run.
    fn registration(&mut self, scope: Scope) -> Result<Option<(Utf8PathBuf, Scope)>, SetupError> {
        let (agent, request) = (self.agent, self.request);
        let file = agent.hook_file(&self.locations, scope);
        if scope == Scope::Project && file == agent.hook_file(&self.locations, Scope::User) {
            return Ok(None);
        }
        let text = files::plain(&files::read(&file)?.unwrap_or_default());
        let broken = |cause| SetupError::Broken { path: file.clone(), cause };
        let listed = agent.layout().list(&text).map_err(broken)?.into_iter();
        let (programs, ours): (Vec<_>, Vec<_>) = listed
            .filter_map(|hook| Some((our_program(&hook, agent.name(), &request.binary)?, hook)))
            .unzip();
        let Some(program) = programs.first() else { return Ok(None) };
        self.fact(format!("registered in {file}"));
        let events = agent.events().iter().map(|(event, _)| *event);
        let missing: Vec<_> =
            events.filter(|event| ours.iter().all(|hook| hook.event != *event)).collect();
        if !missing.is_empty() {
            self.reinstall(format!("the hook is not registered for {}", missing.join(", ")), scope);
        }
        self.section.problems.extend(agent.distrust(&self.locations, scope, &ours));
        let homes = ["~/", "$HOME/", "${HOME}/", "%USERPROFILE%/", "$env:USERPROFILE/"];
        let in_home = homes.iter().find_map(|home| program.strip_prefix(home));
        Ok(Some((in_home.map_or_else(|| program.into(), |rest| request.home.join(rest)), scope)))
    }

    fn plugin(&mut self) -> Option<(Utf8PathBuf, Scope)> {
        if !self.agent.has_plugin(&self.locations) {
            return None;
        }
        self.fact("registered by the plugin".into());
        let folders = launcher::FURTHER_FOLDERS.map(|folder| self.request.home.join(folder));
        let program = on_path(PROGRAM, &folders);
        if program.is_none() {
            let fix = format!("put {} on PATH", self.request.binary);
            self.section.problems.push(Problem::new("the plugin cannot find agentltl", fix));
        }
        Some((program?, Scope::User))
    }

    fn fact(&mut self, fact: String) {
        self.section.facts.push(fact);
    }

    fn reinstall(&mut self, what: String, scope: Scope) {
        let fix = format!("run `{}`", scope.install_command(self.agent.name()));
        self.section.problems.push(Problem::new(what, fix));
    }
}
