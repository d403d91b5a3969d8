//! `memory scan`, `decline` and `forget`.

use std::collections::BTreeSet;
use std::sync::Arc;

use agentltl_authoring::memory::{self, Scan, Scanner, Stale, Statement, Status};
use agentltl_coding::Rules;
use agentltl_coding::harness::InstructionFile;
use agentltl_coding::rules::FILE_NAME;
use anyhow::{Context, Result, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use cli_to_tools::Child;
use serde_json::json;

use super::Outcome;
use crate::cli::{Memory, RuleFiles};
use crate::here::Here;
use crate::style::{self, DOUBT, STRONG, counted, inert, say};

pub(super) fn run(here: &Here, command: Memory) -> Outcome {
    let root = &here.project.root;
    let mut declined = memory::declined(&here.installation, &here.project)
        .context("the declined statements cannot be read")?;
    match command {
        Memory::Scan { files, user, all, json } => {
            return show(scan(here, &files, user, &declined)?, all, json);
        }
        Memory::Decline { ids } => {
            let is_id =
                |id: &String| id.len() == 10 && id.bytes().all(|byte| byte.is_ascii_hexdigit());
            ensure!(
                ids.iter().all(is_id),
                "an id is ten hexadecimal digits, as `agentltl memory scan` shows them"
            );
            declined.extend(ids);
        }
        Memory::Forget { ids } => declined.retain(|id| !ids.contains(id)),
    }
    memory::set_declined(&here.installation, &here.project, &declined)
        .context("the declined statements cannot be saved")?;
    let ids = Vec::from_iter(declined).join(", ");
    say!("Declined for {root}: {}", if ids.is_empty() { "(none)" } else { &ids });
    Ok(true)
}

fn scan(
    here: &Here,
    named: &[Utf8PathBuf],
    user: bool,
    declined: &BTreeSet<String>,
) -> Result<Scan> {
    let mut files: Vec<_> =
        named.iter().map(|path| InstructionFile { path: here.cwd.child(path), user }).collect();
    let mut seen = BTreeSet::new();
    for harness in here.agents().filter(|_| named.is_empty()) {
        let found = harness.instructions(&here.installation.home, &here.cwd).into_iter();
        files.extend(
            found.filter(|file| (file.user || !user) && seen.insert(file.path.canonicalize().ok())),
        );
    }
    let rules = here.rules(&RuleFiles::default())?;
    let scanner = Scanner {
        rules: &rules,
        workspace: &here.workspace(),
        agent: here.harness.name(),
        declined,
    };
    let scan = scanner.scan(&files, named.is_empty() && !user);
    ensure!(named.is_empty() || scan.unread.is_empty(), "{}", scan.unread.join("\n"));
    Ok(scan)
}

fn show(mut scan: Scan, all: bool, json: bool) -> Outcome {
    let proposed = |statement: &Statement| statement.candidate && statement.status == Status::New;
    let count =
        |status| scan.statements.iter().filter(|statement| statement.status == status).count();
    let (total, new, covered, declined) = (
        scan.statements.len(),
        count(Status::New),
        count(Status::Covered),
        count(Status::Declined),
    );
    let candidates = scan.statements.iter().filter(|statement| proposed(statement)).count();
    scan.statements.retain(|statement| all || proposed(statement));
    if json {
        let mut json = json!(scan);
        json["counts"] = json!({"statements": total, "new": new, "covered": covered, "declined": declined, "candidates": candidates});
        return style::json(&json).map(|()| true);
    }
    say!(
        "{}, {}: {candidates} new that may be rules, {covered} covered by a rule, {declined} declined.",
        counted(scan.sources.len(), "file"),
        counted(total, "statement")
    );
    for file in scan.statements.chunk_by(|a, b| a.file == b.file) {
        say!(
            "\n{STRONG}{}{STRONG:#}  (its rules go in {})",
            inert(&file[0].file),
            inert(&destination(&file[0]))
        );
        file.iter().try_for_each(show_statement)?;
    }
    scan.stale.iter().try_for_each(warn)?;
    for trouble in &scan.unread {
        say!("{DOUBT}WARNING{DOUBT:#} {}", inert(trouble));
    }
    Ok(true)
}

/// The instructions of a package belong in that package's rule file.
fn destination(statement: &Statement) -> String {
    let folders = Utf8Path::new(&statement.file).parent().into_iter().flat_map(Utf8Path::iter);
    let folder: Utf8PathBuf = folders.take_while(|name| !name.starts_with(['.', '~'])).collect();
    match statement.target == "user" || folder == "" || folder.is_absolute() {
        true => format!("the {} file", statement.target),
        false => folder.child(FILE_NAME).into(),
    }
}

fn show_statement(statement: &Statement) -> Result<()> {
    let mark = match statement.status {
        Status::Covered => format!(" [covered by {}]", statement.rules.join(", ")),
        Status::Declined => " [declined]".to_owned(),
        Status::New if statement.candidate => String::new(),
        Status::New => " [not a rule]".to_owned(),
    };
    let text: String = statement.text.replace('\n', " ").chars().take(160).collect();
    say!("  {} :{}{}", statement.id, statement.line, inert(&format!("{mark} {text}")));
    for command in &statement.commands {
        let tools: Vec<&str> = command.calls.iter().map(|call| call.name.as_str()).collect();
        let unspecified = if command.needs_spec.is_empty() {
            String::new()
        } else {
            format!("  (no spec: {})", command.needs_spec.join(", "))
        };
        say!("      `{}` -> {}{unspecified}", inert(&command.text), tools.join(", "));
    }
    if statement.status == Status::New {
        for entry in &statement.library {
            let asks = statement.unless_asked && !entry.starts_with("ask-");
            let mode = if asks { " --mode ask" } else { "" };
            say!("      library: agentltl use {entry}{mode} --from {}", statement.id);
        }
        for rule in &statement.ready {
            say!("      rule: {}", inert(rule));
        }
    }
    Ok(())
}

fn warn(stale: &Stale) -> Result<()> {
    let cited: Vec<&str> =
        [&stale.from.file, &stale.from.id].into_iter().flatten().map(String::as_str).collect();
    let fate = stale
        .changed_to
        .as_ref()
        .map_or_else(|| "is gone".to_owned(), |id| format!("has changed; it is now {id}"));
    say!(
        "{DOUBT}WARNING{DOUBT:#} {}",
        inert(&format!(
            "rule {}: the statement that it enforces ({}) {fate}",
            stale.rule,
            cited.join(", ")
        ))
    );
    Ok(())
}

/// Warns of the rules whose citations name a file that no longer says so, and counts them.
pub(super) fn warn_of_stale(here: &Here, rules: &Arc<Rules>) -> Result<usize> {
    let scanner = Scanner {
        rules,
        workspace: &here.workspace(),
        agent: here.harness.name(),
        declined: &BTreeSet::new(),
    };
    let stale = scanner.stale(&[], false);
    stale.iter().try_for_each(warn).map(|()| stale.len())
}
