//! Adding our entries to an agent's hook file, and taking them out.

use std::fs;

use camino::{Utf8Path, Utf8PathBuf};

use crate::command::PROGRAM;
use crate::program::Program;
use crate::report::Section;
use crate::survey::{Survey, dropped_file, is_here};
use crate::{Files, Report, Request, Scope, Setup, SetupError, entries, plan, receipt};

/// Registers the hook. It is safe to repeat, and it replaces entries that run another copy of us.
///
/// Every agent's changes are tried before any is made, so a broken file leaves all untouched. Each
/// is planned again when its turn comes, since a link may give two agents one file.
pub fn install(agents: &[&dyn Setup], request: &Request) -> Result<Report, SetupError> {
    // An administrator provides for the agents that users may install later.
    let agents = request.choose(agents, &|agent| match request.scope {
        Scope::Managed => !agent.is_managed_only_by_name(&request.locations(agent)),
        _ => is_here(agent, request),
    })?;
    let program = Program::of(request);
    let name = |agent: &dyn Setup| name_for(agent, request, &program);
    let plan = |agent: &dyn Setup| plan::install(agent, request, name(agent));
    agents.iter().try_for_each(|agent| plan(*agent)?.check_writable())?;
    let mut report = Report::default();
    if let Some(copy) = program.keep(&request.binary)? {
        report.notes.push(format!(
            "The hook runs a copy of this program, {copy}. Install again after an upgrade."
        ));
    }
    if request.scope == Scope::Project && agents.iter().any(|agent| name(*agent) != PROGRAM) {
        report.notes.push(format!(
            "The project's hook runs {}, which teammates may lack. Before you commit it, put that \
             folder at the front of PATH and install again.",
            program.path
        ));
    }
    for agent in agents {
        let mut section = section(agent, &save(&plan(agent)?, request)?);
        describe_install(agent, request, &mut section);
        report.sections.push(section);
    }
    Ok(report)
}

/// Takes the hook out again, and says where it remains. A file that nobody has changed since is
/// restored byte for byte.
pub fn uninstall(agents: &[&dyn Setup], request: &Request) -> Result<Report, SetupError> {
    let concerns = |agent: &dyn Setup| {
        request.scope == Scope::Managed
            || is_here(agent, request)
            || !Survey::of(agent, request).registrations.is_empty()
    };
    let agents = request.choose(agents, &concerns)?;
    agents.iter().try_for_each(|agent| plan::uninstall(*agent, request)?.check_writable())?;
    let mut report = Report::default();
    for agent in agents {
        let saved = save(&plan::uninstall(agent, request)?, request)?;
        remove_empty_folders(agent, request, &saved);
        let mut section = section(agent, &saved);
        describe_uninstall(agent, request, &mut section);
        report.sections.push(section);
    }
    let program = Program::of(request);
    let copy = program.copy.filter(|copy| copy.is_file());
    report.notes.push(format!(
        "The program, {}, stays. Without it, a project whose settings have the hook refuses every call.",
        copy.as_ref().unwrap_or(&request.binary)
    ));
    Ok(report)
}

/// What an entry calls the program. A project's settings are shared, so they have the bare name if
/// that is enough to find it, and they keep it once they have it.
fn name_for<'a>(agent: &dyn Setup, request: &Request, program: &'a Program) -> &'a str {
    let has_bare_name = || {
        let file = agent.hook_file(&request.locations(agent), Scope::Project);
        let ours = entries::found(agent, &file, &request.binary).unwrap_or_default();
        ours.iter().any(|(name, _)| name == PROGRAM)
    };
    let is_bare = request.scope == Scope::Project && (program.is_on_path() || has_bare_name());
    if is_bare { PROGRAM } else { program.path.as_str() }
}

/// Returns the files that changed, without our receipts.
fn save(files: &Files, request: &Request) -> Result<Vec<Utf8PathBuf>, SetupError> {
    let mut saved = files.save(request.scope == Scope::Managed)?;
    saved.retain(|path| !path.starts_with(receipt::folder(&request.home)));
    Ok(saved)
}

fn section(agent: &dyn Setup, saved: &[Utf8PathBuf]) -> Section {
    let fact =
        |path: &Utf8PathBuf| format!("{} {path}", if path.exists() { "wrote" } else { "removed" });
    Section { agent: agent.name(), facts: saved.iter().map(fact).collect(), problems: Vec::new() }
}

fn describe_install(agent: &dyn Setup, request: &Request, section: &mut Section) {
    let locations = request.locations(agent);
    let file = agent.hook_file(&locations, request.scope);
    let dropped = dropped_file(agent, &file);
    section.facts.push(match section.facts.is_empty() {
        true => format!("already registered in {file}"),
        false if dropped.is_some() => "the hook is registered, but does not run yet".into(),
        false if !request.root.as_str().is_empty() => "ready to be copied to a machine".into(),
        false => "the hook is registered, and guards sessions that start from now on".into(),
    });
    section.object(dropped);
    section.facts.extend(agent.advice(&locations, request.scope));
    let survey = Survey::of(agent, request);
    if !survey.is_live() {
        section.object(agent.obstacles(&locations, request.scope));
        // The agent asks for trust when it starts, so the install has not failed.
        let distrust = survey.registrations.iter().filter_map(|it| it.distrust.as_ref());
        section.facts.extend(distrust.map(|problem| format!("for now, {}", problem.what)));
    }
    // A hook that cannot find the program refuses calls, whatever else is registered.
    let is_run = survey.registrations.into_iter().filter(|it| it.obstacles.is_empty());
    let lost = is_run.filter(|it| it.program.is_none() && request.scope != Scope::Managed);
    section.object(lost.flat_map(|it| it.faults));
}

fn describe_uninstall(agent: &dyn Setup, request: &Request, section: &mut Section) {
    let locations = request.locations(agent);
    let file = agent.hook_file(&locations, request.scope);
    section.facts.push(match section.facts.is_empty() {
        true => format!("not registered in {file}"),
        false => "the hook is removed from there".into(),
    });
    let survey = Survey::of(agent, request);
    for left in survey.registrations {
        section.facts.push(match left.file {
            None => "the plugin is still installed; remove it in the agent".into(),
            Some(file) if file == agent.hook_file(&locations, left.scope) => {
                let command = left.scope.command("uninstall", agent.name());
                format!("still registered in {file}; `{command}` removes that")
            }
            Some(file) => format!("still registered in {file}; remove that by hand"),
        });
    }
    section.object(survey.unreadable);
}

fn remove_empty_folders(agent: &dyn Setup, request: &Request, saved: &[Utf8PathBuf]) {
    let locations = request.locations(agent);
    let kept =
        [Some(&*locations.user_dir), Some(&locations.project), locations.managed_dir.parent()];
    let is_ours = |folder: &&Utf8Path| !kept.contains(&Some(folder));
    for file in saved {
        // Only an empty folder can be removed, so a failure is the usual case.
        let _ = file.ancestors().skip(1).take(2).take_while(is_ours).try_for_each(fs::remove_dir);
    }
}
