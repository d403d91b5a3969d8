//! `install`, `uninstall`, `doctor` and `status`: whether the guard is there and alive.

use agentltl_coding::rules::{FILE_NAME, Source};
use agentltl_coding::{StoreError, Stored};
use agentltl_setup::{AgentFacts, Report, Request, Setup, SetupError};
use anyhow::{Context, Result};
use camino::Utf8PathBuf;

use super::Outcome;
use crate::cli::{Installing, RuleFiles};
use crate::here::Here;
use crate::style::{counted, local_time, say};

type Change = fn(&[&dyn Setup], &Request) -> Result<Report, SetupError>;

fn request(here: &Here, agent: Option<String>, project_scope: bool) -> Result<Request> {
    let binary = Utf8PathBuf::try_from(std::env::current_exe()?)
        .context("this program's path is not UTF-8")?;
    let agent = agent.or_else(|| here.chosen.then(|| here.harness.name().to_owned()));
    Ok(Request {
        agent,
        project_scope,
        home: here.installation.home.clone(),
        project: here.project.root.clone(),
        binary,
    })
}

pub(super) fn install(
    here: &Here,
    agents: &[&dyn Setup],
    what: Installing,
    change: Change,
) -> Outcome {
    show(&change(agents, &request(here, what.only, what.project)?)?)
}

pub(super) fn doctor(here: &Here, agents: &[&dyn Setup], only: Option<String>) -> Outcome {
    show(&agentltl_setup::doctor(agents, &request(here, only, false)?, &|agent| {
        facts(here, agent)
    })?)
}

fn show(report: &Report) -> Outcome {
    say!("{}", report.to_string().trim_end());
    Ok(report.healthy())
}

fn facts(here: &Here, agent: &str) -> AgentFacts {
    let harness = here
        .harnesses
        .iter()
        .copied()
        .find(|harness| harness.name() == agent)
        .unwrap_or(here.harness);
    let Here { installation, project, .. } = here;
    let (mut problems, mut rule_files) = (Vec::new(), Vec::new());
    let loaded = installation.rule_texts(harness, &here.whole_project().0).and_then(|texts| {
        rule_files = texts.iter().map(|text| text.name.clone()).collect();
        installation.load_cached(harness, &texts, None)
    });
    problems.extend(
        loaded.err().map(|errors| {
            format!("{errors}\nRepair that file; `agentltl validate` shows the place.")
        }),
    );
    problems.extend(
        project.misnamed_file().map(|file| format!("{file} is ignored. Name it {FILE_NAME}.")),
    );
    problems.extend(installation.probe().err().map(|error| advice(&error, "")));
    let latest =
        here.sessions().into_iter().find(|stored| stored.agent == agent || stored.agent.is_empty());
    let reset = |stored: &Stored| match stored.session.as_str() {
        "" => "agentltl reset".to_owned(),
        id => format!("agentltl reset --session {}", agentltl_setup::quote(id)),
    };
    problems.extend(
        latest.as_ref().and_then(|stored| Some(advice(&stored.check().err()?, &reset(stored)))),
    );
    let memory = installation.project_memory(project);
    problems.extend(
        memory.and_then(|stored| Some(advice(&stored.check().err()?, "agentltl reset --project"))),
    );
    let last_fired = latest.map(|stored| local_time(stored.last_event, "%Y-%m-%d %H:%M"));
    AgentFacts { last_fired, rule_files, problems }
}

fn advice(error: &StoreError, reset: &str) -> String {
    match error {
        StoreError::Io(..) => format!(
            "{error}. Make room on that disk, make the folder writable, or point AGENTLTL_STATE at another."
        ),
        StoreError::Damaged(..) => format!("{error}. `{reset}` starts that history afresh."),
        StoreError::Newer(..) => format!("{error}. Upgrade agentltl."),
    }
}

pub(super) fn status(here: &Here) -> Outcome {
    let rules = match here.rules(&RuleFiles::default()) {
        Ok(rules) if rules.iter().next().is_none() => "no rules".to_owned(),
        Ok(rules) => {
            counted(rules.iter().filter(|rule| rule.source != Source::BuiltIn).count(), "rule")
        }
        Err(_) => "rule file broken".to_owned(),
    };
    let session = match here.sessions().first().map(|stored| (stored.last_event, stored.standing()))
    {
        None => "not fired here yet".to_owned(),
        Some((_, Err(_))) => "history unreadable".to_owned(),
        Some((_, Ok((Some(rule), _)))) => {
            format!("stopped by {}", crate::style::inert(&rule).replace('\n', " "))
        }
        Some((time, Ok((None, codes)))) if codes.is_empty() => {
            format!("fired {}", local_time(time, "%b %d %H:%M"))
        }
        Some((time, Ok((None, codes)))) => {
            format!("{} refused or asked, fired {}", codes.len(), local_time(time, "%b %d %H:%M"))
        }
    };
    say!("AgentLTL: {rules}, {session}");
    Ok(true)
}
