//! Finds the rules that a team has written as prose, so that they can become enforced ones.

mod cues;
mod draft;
mod order;
mod prose;
mod quoted;
mod reading;
mod ready;
mod split;
mod stale;
mod statement;

use std::collections::BTreeSet;
use std::io;
use std::sync::Arc;

use agentltl_coding::disk::{read_text, write_whole};
use agentltl_coding::harness::{InstructionFile, ToolUse};
use agentltl_coding::rules::{Citation, Entry, Rules};
use agentltl_coding::secrets::Masker;
use agentltl_coding::{Conversation, DECLINED, Installation, Project, Workspace};
use camino::{Utf8Path, Utf8PathBuf};
use cli_to_tools::Child;
use serde::Serialize;

use reading::{Demand, Firmness};
pub use statement::{Quoted, QuotedCall, Statement, Status};

/// Words that forbid something, and words that ask for something.
const FORBIDDING: [&str; 9] =
    ["never", "don't", "do not", "avoid", "must not", "mustn't", "should not", "forbidden", "no"];
const DEMANDING: [&str; 11] = [
    "always",
    "must",
    "only",
    "before",
    "after",
    "should",
    "required",
    "ask",
    "instead",
    "ensure",
    "make sure",
];

/// How many commands of one statement are translated.
const MAX_COMMANDS: usize = 8;

/// What a scan has found.
#[derive(Clone, Debug, Serialize)]
pub struct Scan {
    /// The files that were read.
    pub sources: Vec<Source>,
    /// Their statements, in order.
    pub statements: Vec<Statement>,
    /// The rules whose statements are no longer what they cite.
    pub stale: Vec<Stale>,
    /// Why some files could not be read.
    pub unread: Vec<String>,
}

/// A file of written rules.
#[derive(Clone, Debug, Serialize)]
pub struct Source {
    /// Where it is.
    pub path: Utf8PathBuf,
    /// Whose rule file its rules belong in: "user" or "project".
    pub target: &'static str,
}

/// A rule whose statement has changed or gone.
#[derive(Clone, Debug, Serialize)]
pub struct Stale {
    /// The rule's id.
    pub rule: String,
    /// What it cites.
    pub from: Citation,
    /// The id of the statement that has probably taken its place.
    pub changed_to: Option<String>,
}

/// Reads instruction files against some rules.
pub struct Scanner<'a> {
    /// The rules in force.
    pub rules: &'a Arc<Rules>,
    /// The project.
    pub workspace: &'a Workspace,
    /// The agent whose library entries may be suggested.
    pub agent: &'a str,
    /// The ids of the statements that the user has declined.
    pub declined: &'a BTreeSet<String>,
}

impl Scanner<'_> {
    /// A file that cannot be read is only noted. `complete` says that `files` are all there are, so a statement that is in none has gone.
    pub fn scan(&self, files: &[InstructionFile], complete: bool) -> Scan {
        let entries: Vec<Entry> = Entry::all()
            .filter(|entry| entry.is_for(self.agent) && entry.include.is_empty())
            .collect();
        let (mut sources, mut statements, mut unread) = (Vec::new(), Vec::new(), Vec::new());
        for InstructionFile { path, user } in files {
            let target = if *user { "user" } else { "project" };
            match self.statements_of(path) {
                Ok(found) => {
                    let examine = |own| self.examine(Statement { target, ..own });
                    let mut found: Vec<Statement> = found.into_iter().map(examine).collect();
                    self.suggest(&mut found, &entries);
                    statements.append(&mut found);
                    sources.push(Source { path: path.clone(), target });
                }
                Err(error) => unread.push(error.to_string()),
            }
        }
        let stale = self.stale(&statements, complete && unread.is_empty());
        Scan { stale, sources, statements, unread }
    }

    /// Adds the entries and rules that enforce the statements of one file.
    fn suggest(&self, statements: &mut [Statement], entries: &[Entry]) {
        let commands = statements.iter().flat_map(|statement| &statement.commands);
        let shown: Vec<String> = commands.map(|quoted| quoted.text.clone()).collect();
        let programs = quoted::Programs { specs: self.rules.current_specs() };
        let writer = ready::Writer { programs, shown: &shown, workspace: self.workspace };
        let mut ids = BTreeSet::new();
        for statement in statements {
            let demands = statement.demands();
            let is_listed_ban = reading::makes_rules(&statement.lead);
            statement.library =
                cues::fitting(if is_listed_ban { "" } else { &statement.text }, &demands, entries);
            statement.unless_asked = demands.iter().any(|demand| {
                matches!(demand, Demand::Not { firmness: Firmness::UnlessAsked, .. })
            });
            statement.ready = writer.rules(statement, &demands, &mut ids);
            statement.candidate |= !statement.library.is_empty() || !statement.ready.is_empty();
        }
    }

    fn statements_of(&self, path: &Utf8Path) -> io::Result<Vec<Statement>> {
        let text = read_text(path).map_err(|error| {
            io::Error::new(error.kind(), format!("{path} cannot be read: {error}"))
        })?;
        let from_home =
            || Some(format!("~/{}", path.strip_prefix(self.workspace.home.as_ref()?).ok()?));
        let file = path
            .strip_prefix(&self.workspace.root)
            .ok()
            .map(Utf8Path::to_string)
            .or_else(from_home);
        let file = file.unwrap_or_else(|| path.to_string()).replace('\\', "/");
        let masker = Masker::default();
        let named = |statement: Statement| Statement {
            // Masking moves the text.
            inner_items: match masker.mask(&statement.text) == statement.text {
                true => statement.inner_items.clone(),
                false => Vec::new(),
            },
            file: file.clone(),
            text: masker.mask(&statement.text).into(),
            code: masker.mask(&statement.code).into(),
            ..statement
        };
        Ok(split::statements(&text, path.as_str().contains("/memory/"))
            .into_iter()
            .map(named)
            .collect())
    }

    fn examine(&self, mut statement: Statement) -> Statement {
        let words = format!(" {} ", words_of(&statement.text).join(" "));
        statement.modality = FORBIDDING
            .into_iter()
            .chain(DEMANDING)
            .filter(|word| words.contains(&format!(" {word} ")))
            .collect();
        let spans = statement.text.split('`').skip(1).step_by(2);
        let lines = statement.code.lines().map(|line| line.trim().trim_start_matches("$ "));
        statement.commands =
            spans.chain(lines).filter_map(|text| self.quoted(text)).take(MAX_COMMANDS).collect();
        statement.candidate =
            statement.modality.iter().any(|word| *word != "no" || words.starts_with(" no "))
                || statement.text.contains("[guard:")
                || reading::makes_rules(&statement.lead);
        let citing =
            self.rules.iter().filter(|rule| rule.from.iter().any(|from| cites(from, &statement)));
        statement.rules = citing.map(|rule| rule.id.clone()).collect();
        statement.status = match statement.rules.is_empty() {
            false => Status::Covered,
            true if self.declined.contains(&statement.id) => Status::Declined,
            true => Status::New,
        };
        statement
    }

    fn quoted(&self, text: &str) -> Option<Quoted> {
        let program = text.split_whitespace().next()?;
        let is_name = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "-_./".contains(c);
        if !program.chars().all(is_name) || program.starts_with('-') {
            return None;
        }
        let line = Conversation::new(Arc::clone(self.rules), self.workspace.clone())
            .translate(&ToolUse::shell(text));
        let specs = self.rules.specs();
        let has_spec = |tool: &str| specs.tool(tool).is_some() || specs.has_program(tool);
        let is_command =
            text.contains(' ') || program.starts_with("./") || has_spec(&line.calls.first()?.tool);
        let calls = line
            .calls
            .iter()
            .map(|call| QuotedCall { name: call.tool.clone(), args: call.arguments_json() });
        let needs_spec =
            line.calls.iter().filter(|call| !has_spec(&call.tool)).map(|call| call.tool.clone());
        (is_command && !line.calls.is_empty()).then(|| Quoted {
            text: text.into(),
            calls: calls.collect(),
            needs_spec: needs_spec.collect(),
        })
    }
}

fn cites(from: &Citation, statement: &Statement) -> bool {
    match (&from.id, &from.text) {
        (Some(id), _) => *id == statement.id,
        (None, Some(text)) => split::normal(&statement.text).contains(&split::normal(text)),
        (None, None) => {
            from.file.as_ref() == Some(&statement.file)
                && from.line.is_some_and(|line| line as usize == statement.line)
        }
    }
}

fn words_of(text: &str) -> Vec<String> {
    let text = text.to_lowercase().replace('’', "'");
    let words = text
        .split(|c: char| !c.is_alphanumeric() && !"'.-".contains(c))
        .map(|word| word.trim_end_matches('.'));
    let parts = words.flat_map(|word| word.split(|c| c == '-' && !word.starts_with('-')));
    parts.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// The ids of the statements that the user does not want as rules in this project.
pub fn declined(installation: &Installation, project: &Project) -> io::Result<BTreeSet<String>> {
    match std::fs::read_to_string(installation.project_state(project).child(DECLINED)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(BTreeSet::new()),
        read => Ok(read?.lines().map(str::to_owned).collect()),
    }
}

/// Replaces them.
pub fn set_declined(
    installation: &Installation,
    project: &Project,
    ids: &BTreeSet<String>,
) -> io::Result<()> {
    let text: String = ids.iter().flat_map(|id| [id, "\n"]).collect();
    write_whole(&installation.project_state(project).child(DECLINED), text.as_bytes())
}
