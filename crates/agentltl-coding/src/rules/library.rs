//! The packaged entries, and the items of `use` that name them.

use agentltl_core::Mode;

use super::limits::Limits;
use super::read::{read_changed_files, read_citation};
use super::settings::{Defaults, read_mode, read_scope};
use super::{Citation, Kind, Rule, Scope, Since, Source};
use crate::facts::FileFilter;
use crate::yaml::{self, Node, Parsed, Position, unknown};

/// One entry of the library.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The name that `use` takes.
    pub name: &'static str,
    /// Its file.
    pub text: &'static str,
    /// What it does, in a sentence.
    pub summary: String,
    /// Words to find it by.
    pub tags: Vec<String>,
    /// The agents that it is for; none means all.
    pub harnesses: Vec<String>,
    /// The other entries that it switches on.
    pub include: Vec<String>,
    /// The `except` and `when` with which it includes each of them.
    pub(super) limits: Vec<Limits>,
    /// Its own rules.
    pub rules: Vec<Rule>,
    /// How statements begin that it enforces, as stems: `force push`, `test before push`.
    pub cues: Vec<String>,
}

impl Entry {
    /// Every entry, in the order of the names.
    pub fn all() -> impl Iterator<Item = Entry> {
        agentltl_library::ENTRIES.iter().filter_map(|(name, _)| Self::named(name).ok())
    }

    /// The entry of that name, or a message that names the nearest one.
    pub fn named(name: &str) -> Result<Entry, String> {
        Self::read(name, Position::default(), &Defaults::default())
            .map_err(|fault| super::with_upgrade_hint(fault.message))
    }

    /// Whether it switches anything on for this agent.
    pub fn is_for(&self, agent: &str) -> bool {
        self.harnesses.is_empty() || self.harnesses.iter().any(|own| own == agent)
    }

    pub(super) fn read(name: &str, at: Position, defaults: &Defaults) -> Parsed<Entry> {
        let entries = agentltl_library::ENTRIES;
        let Some((name, text)) = entries.iter().find(|(own, _)| *own == name) else {
            return Err(at.fault(unknown("library entry", name, entries.iter().map(|e| e.0))));
        };
        let read = || -> Parsed<Entry> {
            let node = yaml::parse(text)?;
            let fields =
                node.fields(&["summary", "tags", "harnesses", "cues", "include", "rules"])?;
            let rule =
                |node: &Node| Rule::read(node, defaults, Source::Library((*name).to_owned()));
            let included = fields.list("include", |node| Use::read(node, defaults))?;
            Ok(Entry {
                name,
                text,
                summary: fields.need("summary")?.text()?.trim().to_owned(),
                tags: fields.list("tags", Node::string)?,
                harnesses: fields.list("harnesses", Node::string)?,
                cues: fields.list("cues", Node::string)?,
                include: included.iter().map(|own| own.name.clone()).collect(),
                limits: included.into_iter().map(|own| own.limits).collect(),
                rules: fields.list("rules", rule)?,
            })
        };
        read().map_err(|f| at.fault(format!("in `{name}`, line {}: {}", f.at.line, f.message)))
    }
}

/// The options of an item of `use`.
pub const USE_KEYS: [&str; 6] = ["mode", "scope", "from", "changes", "except", "when"];

/// One item of a file's `use`.
#[derive(Clone, Debug, Default)]
pub(super) struct Use {
    pub name: String,
    pub at: Position,
    mode: Option<Mode>,
    scope: Option<Scope>,
    from: Vec<Citation>,
    /// The files that its `since: changes` is to look at instead.
    pub changes: Option<FileFilter>,
    pub limits: Limits,
}

impl Use {
    pub fn read(node: &Node, defaults: &Defaults) -> Parsed<Self> {
        let (name, options) = match node.entries() {
            Ok([field]) => (field.key.clone(), &field.node),
            Ok(_) => {
                return Err(node.fault("expected NAME, or `NAME: {mode: ...}`, as a list item"));
            }
            Err(_) => (node.string()?, &Node::default()),
        };
        let options = defaults.lists.expanded(options);
        let fields = options.fields(&USE_KEYS)?;
        Ok(Self {
            name,
            at: node.at,
            mode: fields.read("mode", read_mode)?,
            scope: fields.read("scope", read_scope)?,
            from: fields.list("from", read_citation)?,
            changes: fields.read("changes", read_changed_files)?,
            limits: Limits::read(fields, defaults.vocabulary())?,
        })
    }

    /// Whether it makes a packaged rule ask at least what `other` does, apart from their limits.
    pub fn is_as_strict_as(&self, other: &Self, rule: &Rule) -> bool {
        let mode = |item: &Self| item.mode.unwrap_or(rule.mode);
        let scope = |item: &Self| item.scope.unwrap_or(rule.scope);
        let is_same_history = !rule.needs_history() || scope(self) == scope(other);
        let is_same_files = rule.kind.files().is_none() || self.changes == other.changes;
        mode(self) >= mode(other) && is_same_history && is_same_files
    }

    /// A packaged rule with this item's options, but not yet its limits.
    pub fn adapted(&self, mut rule: Rule) -> Rule {
        if let Some(changes) = &self.changes
            && let Kind::Before { since: Some(Since::Changes(files)), .. }
            | Kind::Finally { since: Some(Since::Changes(files)), .. } = &mut rule.kind
        {
            files.clone_from(changes);
        }
        Rule {
            mode: self.mode.unwrap_or(rule.mode),
            scope: self.scope.unwrap_or(rule.scope),
            from: self.from.clone(),
            at: self.at,
            ..rule
        }
    }
}
