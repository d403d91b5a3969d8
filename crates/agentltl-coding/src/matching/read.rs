//! Reads a target from its YAML.

use agentltl_core::Term;
use cli_to_tools::{ToolKind, tool_name};

use super::globs::Globs;
use super::key::Key;
use super::regex::Regex;
use super::target::{Certainty, Check, Selector, Target};
use super::topic;
use super::when::Condition;
use crate::calls::tools;
use crate::yaml::{Fields, Node, Parsed, Position, Yaml};

/// The keys of a target in a rule file.
#[rustfmt::skip]
pub const KEYS: [&str; 10] = [
    "tool", "with", "where", "matches", "exists", "restorable", "succeeded", "certain", "when",
    "except",
];

impl Target {
    /// `tests` is what `@tests` stands for; without it, that is any run of a known test runner.
    pub(crate) fn read(node: &Node, tests: Option<&Target>) -> Parsed<Self> {
        let selector = match &node.value {
            Yaml::Null => return Err(node.fault("expected a tool name or a target")),
            Yaml::List(items) if items.is_empty() => return Err(node.fault("the list is empty")),
            Yaml::List(items) if items.iter().any(|item| item.text().is_err()) => {
                let targets = node.each(|item| Self::read(item, tests))?;
                return Ok(Self(targets.into_iter().flat_map(|target| target.0).collect()));
            }
            Yaml::Map(_) => read_selector(node, tests)?,
            _ => Selector::of_tools(node.each(Node::string)?, node.at),
        };
        Ok(match tests {
            Some(tests) => selector.with_tests(tests),
            None => Self(vec![selector]),
        })
    }

    /// Adds a rule's own `with` and `where` to each selector.
    pub(crate) fn narrow(&mut self, rule: Fields) -> Parsed<()> {
        for selector in &mut self.0 {
            let checks = selector.keyed(read_checks(rule)?);
            let is_glob = |check: &Check| matches!(check, Check::Globs(_));
            selector.checks.retain(|(key, own)| {
                matches!(own, Check::Matches(_))
                    || !checks
                        .iter()
                        .any(|(other, new)| other == key && is_glob(new) == is_glob(own))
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
    pub(crate) fn of_tools(mut names: Vec<String>, at: Position) -> Self {
        let written_tools = names.len();
        let normalised = names.iter().map(|name| normalised(name));
        let normalised: Vec<String> = normalised.filter(|name| !names.contains(name)).collect();
        names.extend(normalised);
        Self { tools: names.into_iter().collect(), written_tools, at, ..Self::default() }
    }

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

/// The name under which calls of a tool arrive.
fn normalised(name: &str) -> String {
    let canonical = tools::canonical(name);
    let is_agents = tools::purpose(canonical).is_some() || tools::mcp_tool(name).is_some();
    match name {
        _ if is_agents || name == topic::TESTS || name.contains('[') => canonical.to_owned(),
        _ if name.contains(['*', '?']) && tools::kind_of_name(name) != ToolKind::Program => {
            name.into()
        }
        _ if name.contains(['*', '?']) => name.replace(['-', ' ', '.'], "_"),
        // Also with a capital, as `Rscript` has. If an agent has such a tool, it fits as written.
        _ => name.split_whitespace().map(tool_name).collect::<Vec<_>>().join("_"),
    }
}

fn read_selector(node: &Node, tests: Option<&Target>) -> Parsed<Selector> {
    let fields = node.fields(&KEYS)?;
    let tools = fields.need("tool")?;
    let names = flat_texts(tools)?;
    if names.is_empty() || names.iter().any(String::is_empty) {
        return Err(tools.fault("expected a tool name, or a list of them"));
    }
    let certainty = |node: &Node| match node.text() {
        Ok("hinted") => Ok(Certainty::Hinted),
        _ if node.bool()? => Ok(Certainty::Certain),
        _ => Ok(Certainty::Possible),
    };
    let mut checks = read_checks(fields)?;
    for field in fields.read("matches", Node::entries)?.unwrap_or_default() {
        let regex = |node: &Node| Regex::new(node.text()?).map_err(|error| node.fault(error));
        checks.push((field.key.clone(), Check::Matches(not_empty(&field.node)?.each(regex)?)));
    }
    let selector = Selector::of_tools(names, node.at);
    Ok(Selector {
        checks: selector.keyed(checks),
        exists: fields.read("exists", Node::bool)?,
        restorable: fields.read("restorable", Node::bool)?,
        succeeded: fields.read("succeeded", Node::bool)?,
        certainty: fields.read("certain", certainty)?.unwrap_or_default(),
        when: fields.read("when", Condition::read_all)?.unwrap_or_default(),
        except: fields.read("except", |node| Target::read(node, tests))?.unwrap_or_default(),
        ..selector
    })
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
    Ok(flat_texts(not_empty(node)?)?.into_iter().collect())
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
