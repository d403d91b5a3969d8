//! Finds the rules that a team has written as prose, so that they can become enforced ones.

mod split;

use std::collections::BTreeSet;
use std::io;
use std::sync::Arc;

use agentltl_coding::disk::{read_text, write_whole};
use agentltl_coding::harness::{InstructionFile, ToolUse};
use agentltl_coding::rules::{Citation, Entry, Rules};
use agentltl_coding::secrets::Masker;
use agentltl_coding::{Conversation, Installation, Workspace};
use camino::{Utf8Path, Utf8PathBuf};
use serde::Serialize;
use serde_json::{Map, Value};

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
}

/// A file of written rules.
#[derive(Clone, Debug, Serialize)]
pub struct Source {
    /// Where it is.
    pub path: Utf8PathBuf,
    /// Whose rule file its rules belong in: "user" or "project".
    pub target: &'static str,
}

/// A list item, paragraph or table row.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Statement {
    /// A digest of its words, which stays the same when it moves or is formatted anew.
    pub id: String,
    /// Its file, as a rule's `from` should name it.
    pub file: String,
    /// Its first line.
    pub line: usize,
    /// Its text, with secrets masked.
    pub text: String,
    /// The headings above it.
    pub section: String,
    /// The code blocks that follow it.
    pub code: String,
    /// As in [`Source`].
    pub target: &'static str,
    /// Its words that forbid or demand.
    pub modality: Vec<&'static str>,
    /// The commands that it quotes.
    pub commands: Vec<Quoted>,
    /// It reads like a rule.
    pub candidate: bool,
    /// What has become of it.
    pub status: Status,
    /// The rules that cite it.
    pub rules: Vec<String>,
    /// The library entries that seem to enforce it, the best first.
    pub library: Vec<&'static str>,
}

/// What has become of a statement.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// Nothing yet.
    #[default]
    New,
    /// A rule cites it.
    Covered,
    /// The user does not want a rule for it.
    Declined,
}

/// A command in a statement.
#[derive(Clone, Debug, Serialize)]
pub struct Quoted {
    /// As written.
    pub text: String,
    /// Its calls.
    pub calls: Vec<QuotedCall>,
    /// Those of its tools that have no spec.
    pub needs_spec: Vec<String>,
}

/// A call of a [`Quoted`] command.
#[derive(Clone, Debug, Serialize)]
pub struct QuotedCall {
    /// The tool.
    pub name: String,
    /// Its arguments.
    pub args: Map<String, Value>,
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
    /// `complete` says that `files` are all there are, so a statement that is in none has gone.
    pub fn scan(&self, files: &[InstructionFile], complete: bool) -> io::Result<Scan> {
        let entries: Vec<Entry> = Entry::all()
            .filter(|entry| entry.is_for(self.agent) && entry.include.is_empty())
            .collect();
        let packaged = entries
            .iter()
            .flat_map(|entry| entry.rules.iter().filter(|rule| !rule.needs_history()).cloned());
        let library = Arc::new(Rules::of(packaged.collect(), Default::default()));
        let (mut sources, mut statements) = (Vec::new(), Vec::new());
        for InstructionFile { path, user } in files {
            let target = if *user { "user" } else { "project" };
            for statement in self.statements_of(path)? {
                let mut statement = self.examine(Statement { target, ..statement });
                statement.library = self.fitting(&statement, &entries, &library);
                statements.push(statement);
            }
            sources.push(Source { path: path.clone(), target });
        }
        Ok(Scan { stale: self.stale(&statements, complete), sources, statements })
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
                || statement.text.contains("[guard:");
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

    /// The entries whose cues it has, then those that refuse a command that it forbids.
    fn fitting(
        &self,
        statement: &Statement,
        entries: &[Entry],
        library: &Arc<Rules>,
    ) -> Vec<&'static str> {
        let words = words_of(&statement.text);
        let has = |cue: &&String| {
            words_of(cue).iter().all(|stem| words.iter().any(|word| word.starts_with(stem)))
        };
        let forbids =
            statement.modality.iter().any(|word| FORBIDDING.contains(word) || *word == "ask");
        let refusing: Vec<String> = (statement.commands.iter().filter(|_| forbids))
            .flat_map(|quoted| {
                Conversation::new(Arc::clone(library), self.workspace.clone())
                    .before(&ToolUse::shell(&quoted.text))
                    .broken
            })
            .map(|broken| broken.rule)
            .collect();
        let score = |entry: &Entry| {
            let cued =
                entry.cues.iter().filter(has).map(|cue| 1 + words_of(cue).len()).max().unwrap_or(0);
            cued + usize::from(entry.rules.iter().any(|rule| refusing.contains(&rule.id)))
        };
        let mut scored: Vec<_> = entries
            .iter()
            .map(|entry| (score(entry), entry.name))
            .filter(|(score, _)| *score > 0 && statement.candidate)
            .collect();
        scored.sort_by_key(|(score, _)| std::cmp::Reverse(*score));
        scored.into_iter().take(3).map(|(_, name)| name).collect()
    }

    /// `scanned` are the statements at hand; a citation that names its file is checked against that.
    pub fn stale(&self, scanned: &[Statement], complete: bool) -> Vec<Stale> {
        let check = |rule: &str, from: &Citation| {
            let place = cli_to_tools::Place {
                cwd: &self.workspace.root,
                home: self.workspace.home.as_deref(),
                host: &cli_to_tools::NoHost,
            };
            let own = from.file.as_ref().map(|file| {
                self.statements_of(Utf8Path::new(&place.path(file).text)).unwrap_or_default()
            });
            let mut all = own.iter().flatten().chain(scanned);
            let unnamed = from.id.is_none() && from.text.is_none() && from.line.is_none();
            if own.is_none() && !complete || all.any(|statement| unnamed || cites(from, statement))
            {
                return None;
            }
            let likeness = |statement: &Statement| match &from.text {
                Some(text) => {
                    strsim::sorensen_dice(&text.to_lowercase(), &statement.text.to_lowercase())
                }
                None => f64::from(
                    from.line.is_some_and(|line| line as usize == statement.line) && own.is_some(),
                ),
            };
            let closest = own
                .as_deref()
                .unwrap_or(scanned)
                .iter()
                .max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
            let changed_to = closest
                .filter(|statement| likeness(statement) > 0.5)
                .map(|statement| statement.id.clone());
            Some(Stale { rule: rule.to_owned(), from: from.clone(), changed_to })
        };
        self.rules
            .iter()
            .flat_map(|rule| rule.from.iter().filter_map(|from| check(&rule.id, from)))
            .collect()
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
pub fn declined(installation: &Installation, root: &Utf8Path) -> io::Result<BTreeSet<String>> {
    match std::fs::read_to_string(installation.project_folder(root).join("declined")) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(BTreeSet::new()),
        read => Ok(read?.lines().map(str::to_owned).collect()),
    }
}

/// Replaces them.
pub fn set_declined(
    installation: &Installation,
    root: &Utf8Path,
    ids: &BTreeSet<String>,
) -> io::Result<()> {
    let text: String = ids.iter().flat_map(|id| [id, "\n"]).collect();
    write_whole(&installation.project_folder(root).join("declined"), text.as_bytes())
}
