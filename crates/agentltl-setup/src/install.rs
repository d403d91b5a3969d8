//! Adding our entries to an agent's hook file, and taking them out.

use std::fs;

use camino::Utf8Path;

use crate::command::our_program;
use crate::layout::Entry;
use crate::report::Section;
use crate::{Files, HookFileChange, ListedHook, Report, Request, Setup, SetupError, receipt};

/// Registers the hook. It is safe to repeat, and it replaces entries that run another copy of us.
pub fn install(agents: &[&dyn Setup], request: &Request) -> Result<Report, SetupError> {
    apply(agents, request, plan_install, |agent, section| {
        let locations = request.locations(agent);
        if section.facts.is_empty() {
            section.facts.push(format!(
                "already registered in {}",
                agent.hook_file(&locations, request.scope())
            ));
        } else {
            section
                .facts
                .push("the hook is registered, and guards sessions that start from now on".into());
        }
        section.facts.extend(agent.advice(request.scope()).map(String::from));
        section.problems = agent.obstacles(&locations);
    })
}

/// Takes the hook out again. A file that nobody has changed since is restored byte for byte.
pub fn uninstall(agents: &[&dyn Setup], request: &Request) -> Result<Report, SetupError> {
    apply(agents, request, plan_uninstall, |agent, section| {
        let locations = request.locations(agent);
        let file = agent.hook_file(&locations, request.scope());
        if section.facts.is_empty() {
            section.facts.push(format!("not registered in {file}"));
        } else {
            section.facts.push("the hook is removed".into());
            let ours =
                |folder: &&Utf8Path| *folder != locations.user_dir && *folder != locations.project;
            // Only an empty folder can be removed, so a failure is the usual case.
            let _ = file.ancestors().skip(1).take(2).take_while(ours).try_for_each(fs::remove_dir);
        }
        if agent.has_plugin(&locations) {
            section.facts.push("the plugin is still installed; remove it in the agent".into());
        }
    })
}

/// Plans every agent's changes before it makes any, so that a broken file leaves all untouched.
fn apply(
    agents: &[&dyn Setup],
    request: &Request,
    plan: fn(&dyn Setup, &Request) -> Result<Files, SetupError>,
    describe: impl Fn(&dyn Setup, &mut Section),
) -> Result<Report, SetupError> {
    let agents = request.choose(agents)?;
    let plans = agents.iter().map(|agent| plan(*agent, request)).collect::<Result<Vec<_>, _>>()?;
    let mut report = Report::default();
    for (agent, files) in agents.into_iter().zip(plans) {
        let saved = files
            .save()?
            .into_iter()
            .filter(|path| !path.starts_with(receipt::folder(&request.home)));
        let facts =
            saved.map(|path| format!("{} {path}", if path.exists() { "wrote" } else { "removed" }));
        let mut section =
            Section { agent: agent.name(), facts: facts.collect(), problems: Vec::new() };
        describe(agent, &mut section);
        report.sections.push(section);
    }
    Ok(report)
}

fn plan_install(agent: &dyn Setup, request: &Request) -> Result<Files, SetupError> {
    let command = request.command(agent.name());
    let entries: Vec<_> =
        agent.events().iter().map(|(event, _)| (*event, agent.entry(event, &command))).collect();
    let on_disk = Files::default();
    let mut installed = with_entries(agent, request, &entries, on_disk.clone())?;
    let bare_before = with_entries(agent, request, &[], on_disk.clone())?;
    let bare_after = with_entries(agent, request, &[], installed.clone())?;
    for (path, bare) in &bare_after.pending {
        let original = on_disk.get(path)?;
        // A file that already had our entries keeps the receipt of the first install.
        if original == bare_before.get(path)? {
            receipt::keep(
                &mut installed,
                &request.home,
                path,
                original.as_deref(),
                bare.as_deref(),
            );
        }
    }
    Ok(installed)
}

fn plan_uninstall(agent: &dyn Setup, request: &Request) -> Result<Files, SetupError> {
    let mut files = with_entries(agent, request, &[], Files::default())?;
    for (path, bare) in files.pending.clone() {
        if bare != crate::files::read(&path)? {
            receipt::redeem(&mut files, &request.home, &path)?;
        }
    }
    Ok(files)
}

/// The files once our entries are exactly `wanted`.
fn with_entries(
    agent: &dyn Setup,
    request: &Request,
    wanted: &[Entry],
    mut files: Files,
) -> Result<Files, SetupError> {
    let (locations, layout) = (request.locations(agent), agent.layout());
    let file = agent.hook_file(&locations, request.scope());
    let ours_and_others = |text: &str| -> Result<(Vec<ListedHook>, Vec<ListedHook>), String> {
        let is_ours =
            |hook: &ListedHook| our_program(hook, agent.name(), &request.binary).is_some();
        Ok(layout.list(text)?.into_iter().partition(is_ours))
    };
    let mut change = HookFileChange { file: file.clone(), ..HookFileChange::default() };
    files.edit(&file, |text| {
        let (ours, others) = ours_and_others(text)?;
        let has =
            |(event, entry): &Entry| ours.iter().any(|h| h.event == *event && h.entry == *entry);
        if ours.len() == wanted.len() && wanted.iter().all(has) {
            change.present = ours;
            return Ok(text.into());
        }
        let text = layout.add(&layout.remove(text, &ours)?, wanted)?;
        let (present, others_now) = ours_and_others(&text)?;
        change.moved = others.into_iter().zip(others_now).filter(|(from, to)| from != to).collect();
        (change.removed, change.present) = (ours, present);
        Ok(text)
    })?;
    agent.update_other_files(&locations, &change, &mut files)?;
    Ok(files)
}
