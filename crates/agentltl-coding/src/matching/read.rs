//! Reads a target from its YAML.

use agentltl_core::Term;
use cli_to_tools::Specs;

use super::command::Latitude;
use super::exception::LastDay;
use super::globs::Globs;
use super::key::{Derived, Key};
use super::loss::{self, Worth};
use super::naming::Naming;
use super::regex::Regex;
use super::shorthand::globs_of;
use super::target::{Certainty, Check, Selector, Target};
use super::topic;
use super::when::Condition;
use crate::calls::tools;
use crate::yaml::{Fields, Node, Parsed, Position, Yaml};

/// The keys of a target in a rule file.
#[rustfmt::skip]
pub const KEYS: [&str; 16] = [
    "tool", "command", "exact", "synonyms", "with", "where", "matches", "exists", "restorable",
    loss::KEY, "succeeded", "certain", "when", "except", "until", "reason",
];

/// What the names in a rule file stand for.
#[derive(Clone, Copy)]
pub(crate) struct Vocabulary<'a> {
    /// For `@tests`; without it, that is any run of a known test runner.
    pub tests: Option<&'a Target>,
    /// For the commands.
    pub specs: &'a Specs,
}

impl Target {
    pub(crate) fn read(node: &Node, vocabulary: Vocabulary) -> Parsed<Self> {
        let selectors = match &node.value {
            Yaml::Null => return Err(node.fault("expected a command, a tool name or a target")),
            Yaml::List(items) if items.is_empty() => return Err(node.fault("the list is empty")),
            Yaml::List(items) if items.iter().any(|item| item.text().is_err()) => {
                let targets = node.each(|item| Self::read(item, vocabulary))?;
                return Ok(Self(targets.into_iter().flat_map(|target| target.0).collect()));
            }
            Yaml::Map(_) => read_selectors(node, vocabulary)?,
            _ => Naming { specs: vocabulary.specs, at: node.at, latitude: Latitude::Synonyms }
                .tools(node.each(Node::string)?)?,
        };
        Ok(Self(match vocabulary.tests {
            Some(tests) => selectors.into_iter().flat_map(|own| own.with_tests(tests).0).collect(),
            None => selectors,
        }))
    }

    /// Whether a mapping is a target, and not the keys around one.
    pub(crate) fn is_written_at(node: &Node) -> bool {
        !node.is_map() || node.get("tool").or(node.get("command")).is_some()
    }

    /// Adds a rule's own `with` and `where` to each selector.
    pub(crate) fn narrow(&mut self, rule: Fields) -> Parsed<()> {
        for selector in &mut self.0 {
            let checks = selector.keyed(read_checks(rule)?);
            let is_glob = |check: &Check| matches!(check, Check::Globs(_));
            selector.checks.retain(|(key, own)| {
                matches!(
                    own,
                    Check::Matches(_) | Check::Command(_) | Check::Until(_) | Check::Loses(..)
                ) || !checks.iter().any(|(other, new)| other == key && is_glob(new) == is_glob(own))
            });
            selector.checks.extend(checks);
        }
        Ok(())
    }

    /// The target that an atom of a formula stands for.
    pub(crate) fn of_atom(tool: &str, args: &[(String, Term)], at: Position) -> Self {
        use serde_json::Value as Json;
        let text = |value: &Json| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let check = |term: &Term| match term {
            Term::Value(Json::Bool(present)) => Check::Present(*present),
            Term::Value(Json::Null) => Check::Present(false),
            Term::Value(Json::Array(items)) => Check::List(items.iter().map(text).collect()),
            Term::Value(value) => Check::Equals(text(value)),
            Term::Var(name) => Check::Binds(name.clone()),
        };
        let checks = args.iter().map(|(key, term)| (key.clone(), check(term))).collect();
        let selector = Selector::of_tools(vec![tool.to_owned()], at);
        Self(vec![Selector { checks: selector.keyed(checks), ..selector }])
    }
}

impl Selector {
    /// Decides for each name whether it is an argument or derived. An MCP tool is no shell command
    /// and no file tool, so there `written` or `native` can only be one of its own arguments.
    fn keyed(&self, checks: Vec<(String, Check)>) -> Vec<(Key, Check)> {
        let only_mcp = self.tools.texts().all(|name| tools::mcp_tool(name).is_some());
        let key = |name: String| match Key::from(name.clone()) {
            Key::Derived(derived) if only_mcp && !derived.is_universal() => Key::Given(name),
            key => key,
        };
        checks.into_iter().map(|(name, check)| (key(name), check)).collect()
    }

    /// Puts the project's own tests in the place of `@tests`, under this selector's conditions.
    fn with_tests(mut self, tests: &Target) -> Target {
        if !self.tools.lists(topic::TESTS) {
            return Target(vec![self]);
        }
        let narrowed = |test: &Selector| Selector {
            checks: [&test.checks[..], &self.checks].concat(),
            when: [&test.when[..], &self.when].concat(),
            except: Target([&test.except.0[..], &self.except.0].concat()),
            succeeded: self.succeeded.or(test.succeeded),
            certainty: self.certainty.max(test.certainty),
            at: Position::default(),
            ..test.clone()
        };
        let mut selectors: Vec<Selector> = tests.0.iter().map(narrowed).collect();
        self.tools = self.tools.texts().filter(|tool| *tool != topic::TESTS).collect();
        self.written_tools -= 1;
        selectors.extend((self.written_tools > 0).then_some(self));
        Target(selectors)
    }
}

fn read_selectors(node: &Node, vocabulary: Vocabulary) -> Parsed<Vec<Selector>> {
    let fields = node.fields(&KEYS)?;
    let certainty = |node: &Node| match node.text() {
        Ok("hinted") => Ok(Certainty::Hinted),
        _ if node.bool()? => Ok(Certainty::Certain),
        _ => Ok(Certainty::Possible),
    };
    let named = read_names(node, fields, vocabulary.specs)?;
    let mut checks = read_checks(fields)?;
    for field in fields.read("matches", Node::entries)?.unwrap_or_default() {
        let regex = |node: &Node| Regex::new(node.text()?).map_err(|error| node.fault(error));
        checks.push((field.key.clone(), Check::Matches(not_empty(&field.node)?.each(regex)?)));
    }
    // The reason is for whoever reads the file.
    fields.read("reason", Node::text)?;
    let last_day = fields.read("until", LastDay::read)?;
    let last_day = last_day.map(|day| (Key::Derived(Derived::Written), Check::Until(day)));
    let loses =
        fields.read(loss::KEY, read_loses)?.map(|check| (Key::Derived(Derived::Written), check));
    let conditions = Selector {
        exists: fields.read("exists", Node::bool)?,
        restorable: fields.read("restorable", Node::bool)?,
        succeeded: fields.read("succeeded", Node::bool)?,
        certainty: fields.read("certain", certainty)?.unwrap_or_default(),
        when: fields.read("when", Condition::read_all)?.unwrap_or_default(),
        at: node.at,
        ..Selector::default()
    };
    let except = fields.read("except", |node| Target::read(node, vocabulary))?.unwrap_or_default();
    let selector = |named: Selector| {
        let more =
            named.keyed(checks.clone()).into_iter().chain(last_day.clone()).chain(loses.clone());
        let Selector { tools, written_tools, mut checks, .. } = named;
        checks.extend(more);
        let mut selector = Selector { tools, written_tools, checks, ..conditions.clone() };
        selector.leave_out(&except);
        selector
    };
    Ok(named.into_iter().map(selector).collect())
}

/// By now the value has the lists of [`Worth`] after it.
fn read_loses(node: &Node) -> Parsed<Check> {
    let [wanted, output, scratch, data] = node.items() else {
        return Err(node.fault("expected true or false"));
    };
    let (output, scratch, data) = (read_globs(output)?, read_globs(scratch)?, read_globs(data)?);
    Ok(Check::Loses(wanted.bool()?, Worth { output, scratch, data }.into()))
}

/// What `tool` or `command` names.
fn read_names(node: &Node, fields: Fields, specs: &Specs) -> Parsed<Vec<Selector>> {
    let is_exact = fields.read("exact", Node::bool)?.unwrap_or_default();
    let latitude = match fields.read("synonyms", Node::bool)? {
        _ if is_exact => Latitude::Exact,
        Some(false) => Latitude::MoreWords,
        Some(true) | None => Latitude::Synonyms,
    };
    let naming = Naming { specs, at: node.at, latitude };
    let texts = |node: &Node, what: &str| match flat_texts(node)? {
        texts if texts.is_empty() || texts.iter().any(|text| text.trim().is_empty()) => {
            Err(node.fault(format!("expected a {what}, or a list of them")))
        }
        texts => Ok(texts),
    };
    match (fields.get("tool"), fields.get("command")) {
        (Some(_), None) if is_exact => Err(node.fault("`exact` goes with `command`")),
        (Some(tools), None) => naming.tools(texts(tools, "tool name")?),
        (None, Some(commands)) => {
            let patterns = texts(commands, "command")?;
            let selectors = patterns.iter().map(|pattern| naming.command(pattern));
            selectors.collect::<Parsed<Vec<_>>>().map(|all| all.concat())
        }
        (Some(_), Some(commands)) => {
            Err(commands.fault("`command` names its own tool, so leave `tool` out"))
        }
        (None, None) => Err(node.fault("`command` or `tool` is missing")),
    }
}

fn read_checks(fields: Fields) -> Parsed<Vec<(String, Check)>> {
    let mut checks = Vec::new();
    for field in fields.read("with", Node::entries)?.unwrap_or_default() {
        let check = match &field.node.value {
            Yaml::Null => Check::Present(false),
            Yaml::Bool(present) => Check::Present(*present),
            Yaml::List(_) => Check::List(field.node.each(Node::string)?),
            Yaml::Map(_) => Check::Equals(field.node.to_json().to_string()),
            Yaml::Number(text) | Yaml::Text(text) => match variable(text) {
                Some(name) => Check::Binds(name.to_owned()),
                None => Check::Equals(text.clone()),
            },
        };
        checks.push((field.key.clone(), check));
    }
    for field in fields.read("where", Node::entries)?.unwrap_or_default() {
        checks.push((field.key.clone(), Check::Globs(read_globs(&field.node)?)));
    }
    Ok(checks)
}

fn variable(text: &str) -> Option<&str> {
    let name = text.strip_prefix('$')?;
    let is_name = name.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    is_name.then_some(name)
}

pub(crate) fn read_globs(node: &Node) -> Parsed<Globs> {
    globs_of(flat_texts(not_empty(node)?)?).map_err(|message| node.fault(message))
}

fn not_empty(node: &Node) -> Parsed<&Node> {
    match node.items() {
        [] => Err(node.fault("expected a pattern, or a list of them")),
        _ => Ok(node),
    }
}

/// Lists may nest, so that an anchor can add a shared list to another.
fn flat_texts(node: &Node) -> Parsed<Vec<String>> {
    match &node.value {
        Yaml::List(_) => Ok(node.each(flat_texts)?.concat()),
        _ => Ok(vec![node.string()?]),
    }
}
