//! `use`, `unuse`, `disable` and `enable`: which rules apply.

use agentltl_authoring::edit::List;
use agentltl_coding::log::Logged;
use agentltl_coding::rules::{Entry, FILE_NAME, Owner, RuleText};
use agentltl_coding::{Mode, Project};
use agentltl_setup::replace_file;
use anyhow::{Context, Result, bail, ensure};
use camino::Utf8PathBuf;
use cli_to_tools::Child;
use serde_json::{Value, json};

use super::Outcome;
use crate::cli::{Editing, RuleFiles};
use crate::here::Here;
use crate::style::say;

pub(super) fn switch_on(
    here: &Here,
    edit: &Editing,
    mode: Option<Mode>,
    from: &[String],
) -> Outcome {
    for name in &edit.names {
        let entry = Entry::named(name).map_err(anyhow::Error::msg)?;
        ensure!(
            !here.chosen || entry.is_for(here.harness.name()),
            "`{name}` is for {}",
            entry.harnesses.join(", ")
        );
    }
    change(here, edit, Logged::Use, mode, |list| {
        for name in &edit.names {
            let old = list.items()?.into_iter().find(|(own, _)| own == name);
            let mut options =
                old.and_then(|(_, item)| item[name].as_object().cloned()).unwrap_or_default();
            options.extend(mode.map(|mode| ("mode".to_owned(), json!(mode))));
            options.extend(match from {
                [] => None,
                [id] => Some(("from".to_owned(), json!(id))),
                ids => Some(("from".to_owned(), json!(ids))),
            });
            list.set(name, &if options.is_empty() { json!(name) } else { json!({name: options}) })?;
        }
        Ok(())
    })
}

pub(super) fn disable(here: &Here, edit: &Editing) -> Outcome {
    change(here, edit, Logged::Disable, None, |list| {
        Ok(edit.names.iter().try_for_each(|id| list.set(id, &Value::from(id.as_str())))?)
    })
}

pub(super) fn remove(here: &Here, edit: &Editing, command: Logged) -> Outcome {
    let key = list_of(command);
    change(here, edit, command, None, |list| {
        for name in &edit.names {
            if !list.remove(name)? {
                let advice = if key == "use" {
                    "; `agentltl disable ID` switches off one rule of a bundle"
                } else {
                    ""
                };
                eprintln!("`{name}` is not under `{key}` there{advice}");
            }
        }
        Ok(())
    })
}

/// The key of the list that a command edits.
fn list_of(command: Logged) -> &'static str {
    if matches!(command, Logged::Use | Logged::Unuse) { "use" } else { "disable" }
}

fn change(
    here: &Here,
    edit: &Editing,
    command: Logged,
    mode: Option<Mode>,
    change: impl FnOnce(&mut List) -> Result<()>,
) -> Outcome {
    let (path, key) = (target(here, edit.user), list_of(command));
    let old = match std::fs::read_to_string(&path) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => String::new(),
        Err(error) if error.kind() == std::io::ErrorKind::InvalidData => {
            bail!("{path} cannot be edited, since it is not UTF-8 text; save it as UTF-8")
        }
        read => read.with_context(|| format!("{path} cannot be read"))?,
    };
    let mut list = List::new(path.as_str(), old.clone(), key);
    change(&mut list)?;
    if list.text() != old {
        let text = RuleText::new(path.as_str(), list.text(), Owner::User);
        here.load(&[here.installation.with_packs(text)?])?;
        replace_file(&path, list.text()).with_context(|| format!("{path} cannot be written"))?;
        here.log(command, |line| {
            (line.names, line.mode) = (edit.names.clone(), mode);
            line.add_file(path.as_str());
        });
    }
    let names: Vec<String> = list.items()?.into_iter().map(|(name, _)| name).collect();
    say!(
        "{path}: {key} = {}",
        if names.is_empty() { "(none)".to_owned() } else { names.join(", ") }
    );
    let here = Here { project: Project::find(&here.cwd, None), ..here.clone() };
    super::validate::warn(&*here.rules(&RuleFiles::default())?)?;
    Ok(true)
}

/// For the user: the file of the agent that they name or that has one, else the one for all agents.
fn target(here: &Here, user: bool) -> Utf8PathBuf {
    let [for_all, for_agent] = here.installation.user_files(here.harness);
    match user {
        false => here.project.file.clone().unwrap_or_else(|| here.project.root.child(FILE_NAME)),
        true if here.chosen || for_agent.exists() && !for_all.exists() => for_agent,
        true => for_all,
    }
}
