//! Reads one rule from its YAML.

use agentltl_core::{Formula, Monitor, Pattern, Summary};

use super::change::{check_file_targets, read_example_file, read_together};
use super::kind::{Kind, Per, Since, role};
use super::limits::Limits;
use super::settings::{Defaults, read_mode, read_scope};
use super::{Citation, Example, Rule, Source, Span};
use crate::digest::digest_of;
use crate::facts::FileFilter;
use crate::matching::{Target, read_globs};
use crate::yaml::{Fields, Node, Parsed, Yaml};

/// The keys of which a rule has exactly one.
pub const KINDS: [&str; 8] =
    ["never", "before", "require", "at_most", "finally", "together", "ltl", "formula"];

/// The keys of a rule.
#[rustfmt::skip]
pub const KEYS: [&str; 21] = [
    "id", "why", "fix", "mode", "scope", "from", "ref", "examples", "when", "except", "with",
    "where", "never", "before", "require", "at_most", "finally", "together", "ltl", "formula",
    "shows_secrets",
];

impl Rule {
    pub(crate) fn read(node: &Node, defaults: &Defaults, source: Source) -> Parsed<Self> {
        let node = &defaults.lists.expanded(node);
        let fields = node.fields(&KEYS)?;
        let words = |key| Ok(fields.read(key, Node::text)?.unwrap_or_default().trim().to_owned());
        let id = words("id")?;
        if id.is_empty() {
            return Err(node.fault("the rule needs an `id`"));
        }
        let kind = KindReader { rule: fields, defaults }.read(node)?;
        if let Kind::Finally { since: None | Some(Since::Changes(_)), .. } = kind
            && let Some(except) = fields.get("except")
        {
            return Err(except.fault("this rule judges no calls, so none can be excepted"));
        }
        let mut rule = Self::new(id, kind, source);
        Limits::read(fields, defaults.vocabulary())?.apply_to(&mut rule);
        rule.why = words("why")?;
        rule.fix = words("fix")?;
        rule.reference = words("ref")?;
        rule.mode = fields.read("mode", read_mode)?.unwrap_or(defaults.mode);
        rule.written_mode = rule.mode;
        rule.scope = fields.read("scope", read_scope)?.unwrap_or(defaults.scope);
        rule.shows_secrets = fields.read("shows_secrets", Node::bool)?.unwrap_or_default();
        rule.from = fields.list("from", read_citation)?;
        rule.examples = fields.list("examples", read_example)?;
        rule.at = node.at;
        Ok(rule)
    }

    /// A rule with the default mode and scope, and no words of its own.
    pub fn new(id: String, kind: Kind, source: Source) -> Self {
        Self {
            monitor: Monitor::new(&kind.formula()),
            signature: digest_of(&kind),
            id,
            kind,
            source,
            why: String::new(),
            fix: String::new(),
            reference: String::new(),
            mode: Default::default(),
            written_mode: Default::default(),
            owner: None,
            pack: None,
            brought_by: None,
            shows_secrets: false,
            scope: Default::default(),
            from: Vec::new(),
            examples: Vec::new(),
            at: Default::default(),
            when: Vec::new(),
            file: String::new(),
            exceptions: Target::default(),
            reach: Default::default(),
            spec_set: 0,
            number: 0,
        }
    }
}

struct KindReader<'a> {
    rule: Fields<'a>,
    defaults: &'a Defaults,
}

impl KindReader<'_> {
    fn read(&self, rule: &Node) -> Parsed<Kind> {
        let mut given = KINDS.into_iter().filter_map(|key| Some((key, self.rule.get(key)?)));
        let Some((key, node)) = given.next() else {
            return Err(rule.fault(format!("the rule needs one of {}", KINDS.join(", "))));
        };
        if let Some((other, node)) = given.next() {
            return Err(
                node.fault(format!("a rule has one kind, but this has `{key}` and `{other}`"))
            );
        }
        let narrowing = self.rule.get("with").or(self.rule.get("where"));
        if let Some(node) = narrowing.filter(|_| !["never", "require", "at_most"].contains(&key)) {
            return Err(node.fault(format!("in `{key}`, put `with` and `where` on a target")));
        }
        let kind = match key {
            "never" => Kind::Never(self.narrowed(node)?),
            "require" => Kind::Require(self.narrowed(node)?.breach().ok_or_else(|| {
                node.fault("`require` needs an option, a wrapper, `with`, `where` or `matches` on every target")
            })?),
            "before" => self.before(node)?,
            "at_most" => self.at_most(node)?,
            "finally" => self.finally(node)?,
            "together" => read_together(node)?,
            "ltl" => {
                let formula = node.text()?.parse();
                read_formula(node, formula.map_err(|error| node.fault(format!("{error}")))?)?
            }
            _ => read_formula(node, read_structure(node)?)?,
        };
        check_variables(&kind)
            .and(check_file_targets(&kind))
            .map_err(|message| node.fault(message))?;
        Ok(kind)
    }

    fn target(&self, node: &Node) -> Parsed<Target> {
        Target::read(node, self.defaults.vocabulary())
    }

    fn narrowed(&self, node: &Node) -> Parsed<Target> {
        let mut target = self.target(node)?;
        target.narrow(self.rule)?;
        Ok(target)
    }

    fn before(&self, node: &Node) -> Parsed<Kind> {
        if let [first, then] = node.items() {
            let (first, then) = (self.target(first)?, self.target(then)?);
            return Ok(Kind::Before { first, then, since: None, within: None });
        }
        if !node.is_map() {
            return Err(node.fault("expected [FIRST, THEN], or a mapping with `first` and `then`"));
        }
        let fields = node.fields(&["first", "then", "since", "within"])?;
        Ok(Kind::Before {
            first: self.target(fields.need("first")?)?,
            then: self.target(fields.need("then")?)?,
            since: fields.read("since", |node| self.since(node))?,
            within: fields.read("within", read_millis)?,
        })
    }

    fn at_most(&self, node: &Node) -> Parsed<Kind> {
        let fields = node.fields(&["call", "times", "per"])?;
        let per = |node: &Node| match node.text()? {
            "turn" => Ok(Per::Turn),
            _ => read_millis(node).map(Per::Millis),
        };
        Ok(Kind::AtMost {
            call: self.narrowed(fields.need("call")?)?,
            times: fields.need("times")?.count(0)?,
            per: fields.read("per", per)?,
        })
    }

    fn finally(&self, node: &Node) -> Parsed<Kind> {
        if Target::is_written_at(node) {
            return Ok(Kind::Finally { call: self.target(node)?, since: None });
        }
        let fields = node.fields(&["call", "since", "tool", "command"])?;
        let since = fields.read("since", |node| self.since(node))?;
        Ok(Kind::Finally { call: self.target(fields.need("call")?)?, since })
    }

    fn since(&self, node: &Node) -> Parsed<Since> {
        if node.text().is_ok_and(|text| text.eq_ignore_ascii_case("changes")) {
            return Ok(Since::Changes(FileFilter::default()));
        }
        if let Yaml::List(items) = &node.value
            && let Some(item) = items.iter().find(|item| item.text() == Ok("changes"))
        {
            return Err(item.fault("`changes` stands alone: it already covers every edit"));
        }
        if Target::is_written_at(node) {
            return self.target(node).map(Since::Calls);
        }
        read_file_filter(node.fields(&["changes", "except", "tool", "command"])?)
            .map(Since::Changes)
    }
}

/// Reads the keys `changes` and `except`.
fn read_file_filter(fields: Fields) -> Parsed<FileFilter> {
    let globs = |key| Ok(fields.read(key, read_file_globs)?.unwrap_or_default());
    Ok(FileFilter { only: globs("changes")?, except: globs("except")? })
}

/// Reads the `changes` of an item of `use`.
pub(super) fn read_changed_files(node: &Node) -> Parsed<FileFilter> {
    Ok(FileFilter { only: read_file_globs(node)?, except: Vec::new() })
}

fn read_file_globs(node: &Node) -> Parsed<Vec<cli_to_tools::Glob>> {
    Ok(read_globs(node)?.texts().map(folder_glob).collect())
}

/// `./src/` means what is under `src`.
fn folder_glob(text: &str) -> cli_to_tools::Glob {
    let text = text.strip_prefix("./").or(text.strip_prefix('/')).unwrap_or(text);
    cli_to_tools::Glob::new(format!("{text}{}", if text.ends_with('/') { "*" } else { "" }))
}

fn read_millis(node: &Node) -> Parsed<u64> {
    node.text()?.parse().map(|Span(millis)| millis).map_err(|message| node.fault(message))
}

/// Tied targets must bind the same variables; a `since` in `before` may also bind none.
fn check_variables(kind: &Kind) -> Result<(), String> {
    if matches!(kind, Kind::Never(_) | Kind::Require(_) | Kind::Formula { .. }) {
        return Ok(());
    }
    let mut all: Vec<&str> = kind.targets().flat_map(Target::variables).flatten().collect();
    all.sort_unstable();
    all.dedup();
    if matches!(kind, Kind::Finally { since: None | Some(Since::Changes(_)), .. })
        && !all.is_empty()
    {
        return Err(format!("${} needs a `since` target that says which values are owed", all[0]));
    }
    let free = match (kind, kind.since()) {
        (Kind::Before { .. }, Some(Since::Calls(target))) => Some(target),
        _ => None,
    };
    for target in kind.targets() {
        let may_bind_none = free.is_some_and(|free| std::ptr::eq(free, target));
        for bound in target.variables().filter(|bound| !(may_bind_none && bound.is_empty())) {
            if let Some(missing) = all.iter().find(|name| !bound.contains(name)) {
                return Err(format!("every target must bind ${missing}, and `{target}` does not"));
            }
        }
    }
    Ok(())
}

/// Reads a formula, given as text or as a `{type, args}` structure.
pub fn read_structure(node: &Node) -> Parsed<Formula> {
    Formula::from_json(&node.to_json()).map_err(|error| {
        let place = error.path.iter().fold(node, |node, key| node.get(key).unwrap_or(node));
        place.fault(error.message)
    })
}

fn read_formula(node: &Node, mut formula: Formula) -> Parsed<Kind> {
    if formula.contains(&|part| matches!(part, Formula::ForAll(_) | Formula::Exists(_))) {
        return Err(
            node.fault("a rule ties values with `$name` in `before`, not with a quantifier")
        );
    }
    if formula.contains(&|part| matches!(part, Formula::Summary(Summary::Returned(..)))) {
        return Err(
            node.fault("outputs are not kept; ask for `succeeded: true` in `before` instead")
        );
    }
    formula.check_enforceable().map_err(|error| {
        node.fault(format!("{error}; for what must be done by the end of a turn, use `finally`"))
    })?;
    let text = formula.to_string();
    let mut atoms = Vec::new();
    formula.visit_patterns(&mut |pattern| {
        if let Pattern::Call { tool, args } = pattern {
            let id = role::FIRST_ATOM + atoms.len() as u16;
            atoms.push(Target::of_atom(tool, args, node.at));
            *pattern = Pattern::Label(id);
        }
    });
    Ok(Kind::Formula { text, formula, atoms })
}

pub(crate) fn read_citation(node: &Node) -> Parsed<Citation> {
    if !node.is_map() {
        return Ok(Citation { id: Some(node.string()?), ..Citation::default() });
    }
    let fields = node.fields(&["file", "line", "id", "text"])?;
    Ok(Citation {
        id: fields.read("id", Node::string)?,
        file: fields.read("file", Node::string)?,
        line: fields.read("line", |node| node.count(0))?,
        text: fields.read("text", Node::string)?,
    })
}

fn read_example(node: &Node) -> Parsed<Example> {
    // Without quotes, YAML reads the step `deny: git push` as a mapping.
    let step = |node: &Node| match node.entries() {
        Ok([field]) => Ok(format!("{}: {}", field.key, field.node.text()?)),
        _ => node.string(),
    };
    if node.get("steps").is_none() {
        return Ok(Example { steps: node.each(step)?, files: Vec::new() });
    }
    let fields = node.fields(&["steps", "files"])?;
    let mut files = Vec::new();
    for field in fields.read("files", Node::entries)?.unwrap_or_default() {
        let plain = |part| matches!(part, camino::Utf8Component::Normal(_));
        if !camino::Utf8Path::new(&field.key).components().all(plain) {
            return Err(field.at.fault("an example's file needs a relative path without `..`"));
        }
        files.push((field.key.clone(), read_example_file(&field.node)?));
    }
    Ok(Example { steps: fields.list("steps", step)?, files })
}
