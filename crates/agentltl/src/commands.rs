//! One module for each group of commands.

mod allow;
mod check;
mod diff;
mod health;
mod history;
mod import;
mod init;
mod library;
mod lists;
mod memory;
mod progress;
mod replay;
mod report;
mod stats;
mod tools;
mod trust;
mod update;
mod validate;
mod verify;

use std::process::ExitCode;

use agentltl_coding::log::Logged;
use anyhow::Result;

use crate::cli::{Cli, Command, Import, RuleFiles};
use crate::here::Here;
use crate::{App, hook, style};

/// Whether all was well.
type Outcome = Result<bool>;

pub(crate) fn run(cli: Cli, app: &App) -> Result<ExitCode> {
    let here = match Here::new(&app.harnesses, cli.agent.as_deref()) {
        Err(error) if matches!(cli.command, Command::Replay(_)) => return Ok(replay::fail(&error)),
        here => &here?,
    };
    let well = match cli.command {
        Command::Hook { of } => {
            return Ok(hook::run(Here::new(&app.harnesses, Some(&of))?.harness, &app.harnesses));
        }
        Command::Setup(request) => health::set_up(here, &app.setups, request),
        Command::Init => init::run(here),
        Command::Install(request) => {
            health::install(here, &app.setups, request, agentltl_setup::install)
        }
        // Under `sudo` the home may be the user's, where a new log would belong to root.
        Command::Uninstall(request) if request.managed => {
            health::install(here, &app.setups, request, agentltl_setup::uninstall)
        }
        Command::Uninstall(request) => {
            let done = health::install(here, &app.setups, request, agentltl_setup::uninstall);
            done.inspect(|_| here.log(Logged::Uninstall, |_| {}))
        }
        Command::Doctor { only } => health::doctor(here, &app.setups, only),
        Command::Status => health::status(here, &app.setups),
        Command::Validate { files, strict } => validate::run(here, &RuleFiles::only(files), strict),
        Command::Check { steps, files, auto, json } => {
            check::steps(here, &steps, &files, auto, json)
        }
        Command::Test { files } => check::examples(here, &RuleFiles::only(files)),
        Command::Diff(request) => return Ok(diff::run(here, &request)),
        Command::Translate { command, json } => tools::translate(here, &command, json),
        Command::Tools { pattern } => tools::list(here, &pattern),
        Command::Library { name, json } => library::run(here, name.as_deref(), json),
        Command::Use { edit, mode, from } => lists::switch_on(here, &edit, mode, &from),
        Command::Unuse(edit) => lists::remove(here, &edit, Logged::Unuse),
        Command::Disable(edit) => lists::disable(here, &edit),
        Command::Enable(edit) => lists::remove(here, &edit, Logged::Enable),
        Command::Update { files, check } => update::run(here, &files, check),
        Command::Trust { revoke } => trust::run(here, !revoke),
        Command::Approve { code } => history::approve(here, code.as_deref()),
        Command::Allow(request) => allow::run(here, &request),
        Command::Resume(which) => history::resume(here, &which),
        Command::Explain { code } => history::explain(here, code.as_deref()),
        Command::Trace(which) => history::trace(here, &which),
        Command::Reset { which, project } => history::reset(here, &which, project),
        Command::Stats { logs, since, all, json } => stats::run(here, &logs, since, all, json),
        Command::Replay(request) => return Ok(replay::run(here, &request)),
        Command::Report { logs, since, output, .. } if !logs.is_empty() => {
            report::of_logs(here, &logs, since, &output)
        }
        Command::Report { which, replay, files, output, .. } => {
            report::run(here, &which, replay.as_deref(), &files, &output)
        }
        Command::Verify { trace, constraints, formula, min, json } => {
            verify::run(&trace, constraints.as_deref(), &formula, min, json)
        }
        Command::Memory(command) => memory::run(here, command),
        Command::Import(Import::Watches { path, output }) => {
            import::watches(&path, output.as_deref())
        }
        Command::Schema => style::json(&agentltl_authoring::schema::schema()).map(|()| true),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut app.parser(), "agentltl", &mut script);
            std::io::Write::write_all(&mut std::io::stdout(), &script)?;
            Ok(true)
        }
        Command::Man => {
            Ok(clap_mangen::Man::new(app.parser()).render(&mut std::io::stdout()).map(|()| true)?)
        }
    };
    Ok(if well? { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
