//! Reads one set. A fault costs only the rule that it is in.

use agentltl_coding::yaml::{self, Fault, Node, Parsed, unknown};

const SET_FIELDS: [&str; 4] = ["name", "filter", "extensions", "rules"];
const EXEMPTIONS: [&str; 3] = ["except", "unless_regex", "unless_condition"];
const RULE_FIELDS: [&str; 8] =
    ["name", "pattern", "reason", "ref", "target", EXEMPTIONS[0], EXEMPTIONS[1], EXEMPTIONS[2]];

const INPUTS: [(&str, Input); 3] =
    [("bash", Input::Command), ("file-content", Input::Content), ("file-path", Input::Path)];

/// Each predicate, and the argument of `Bash` that stands for it.
const PREDICATES: [(&str, &str); 4] = [
    ("is_in_project_tree", "is_in_project_tree"),
    ("is_relative_to_cwd", "is_in_project_tree"),
    ("is_ephemeral_scratch", "is_ephemeral_scratch"),
    ("is_recoverable", "is_recoverable"),
];

/// A set, with its patterns in our syntax.
pub(super) struct Set {
    pub name: String,
    pub filter: Option<String>,
    pub extensions: Vec<String>,
    pub watches: Vec<Watch>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Input {
    #[default]
    Command,
    Content,
    Path,
}

#[derive(Default)]
pub(super) struct Watch {
    pub name: String,
    pub pattern: String,
    pub reason: String,
    pub reference: String,
    pub input: Input,
    pub asks: bool,
    pub exemptions: Vec<String>,
    pub predicates: Vec<&'static str>,
}

pub(super) struct Report<'a> {
    pub file: &'a str,
    pub lost: &'a mut Vec<String>,
    pub notes: &'a mut Vec<String>,
}

impl Report<'_> {
    fn lose(&mut self, what: &str, fault: Fault) {
        self.lost.push(format!("{}:{}: {what}: {}", self.file, fault.at.line, fault.message));
    }

    fn note(&mut self, node: &Node, message: &str) {
        self.notes.push(format!("{}:{}: {message}", self.file, node.at.line));
    }

    fn note_others(&mut self, node: &Node, known: &[&str]) -> Parsed<()> {
        for field in node.entries()?.iter().filter(|field| !known.contains(&&*field.key)) {
            self.note(&field.node, &unknown("field", &field.key, known.iter().copied()));
        }
        Ok(())
    }
}

impl Set {
    pub fn read(text: &str, report: &mut Report) -> Option<Self> {
        let set = yaml::parse(text).and_then(|node| Self::of(&node, report));
        set.map_err(|fault| report.lose("the whole set", fault)).ok()
    }

    fn of(node: &Node, report: &mut Report) -> Parsed<Self> {
        report.note_others(node, &SET_FIELDS)?;
        let filter = given(node, "filter").filter(|filter| !filter.text().is_ok_and(str::is_empty));
        let mut set = Self {
            name: need(node, "name")?.string()?,
            filter: filter.map(pattern).transpose()?,
            extensions: list(node, "extensions", Node::string)?,
            watches: Vec::new(),
        };
        let rules = need(node, "rules")?;
        for field in
            rules.entries()?.iter().filter(|field| !["block", "ask"].contains(&&*field.key))
        {
            let message = "only `block` and `ask` are lists of rules";
            report.lose(&format!("the rules under `{}`", field.key), field.node.fault(message));
        }
        for (key, asks) in [("block", false), ("ask", true)] {
            for rule in given(rules, key).map(Node::items).unwrap_or_default() {
                let name = rule.get("name").and_then(|name| name.text().ok()).unwrap_or("?");
                match Watch::of(rule, asks, report) {
                    Ok(watch) if watch.input == Input::Content && set.extensions.is_empty() => {
                        report.note(
                            rule,
                            &format!("`{name}` never applied: its set has no `extensions`"),
                        );
                    }
                    Ok(watch) => set.watches.push(watch),
                    Err(fault) => report.lose(&format!("rule `{name}`"), fault),
                }
            }
        }
        Ok(set)
    }
}

impl Watch {
    fn of(node: &Node, asks: bool, report: &mut Report) -> Parsed<Self> {
        report.note_others(node, &RULE_FIELDS)?;
        let input = given(node, "target").map(|target| target.choice("target", &INPUTS));
        let mut watch = Self {
            name: need(node, "name")?.string()?,
            pattern: pattern(need(node, "pattern")?)?,
            reason: need(node, "reason")?.string()?,
            reference: given(node, "ref").map(Node::string).transpose()?.unwrap_or_default(),
            input: input.transpose()?.unwrap_or_default(),
            asks,
            ..Self::default()
        };
        if asks {
            watch.exemptions =
                [list(node, "except", pattern)?, list(node, "unless_regex", pattern)?].concat();
            watch.predicates =
                list(node, "unless_condition", |name| name.choice("predicate", &PREDICATES))?;
        }
        for key in EXEMPTIONS.into_iter().filter(|key| !asks && given(node, key).is_some()) {
            report.note(node, &format!("`{key}` has no effect on the block rule `{}`", watch.name));
        }
        Ok(watch)
    }
}

fn given<'a>(node: &'a Node, key: &str) -> Option<&'a Node> {
    node.get(key).filter(|value| !value.is_null())
}

fn need<'a>(node: &'a Node, key: &str) -> Parsed<&'a Node> {
    given(node, key).ok_or_else(|| node.fault(format!("`{key}` is missing")))
}

fn list<T>(node: &Node, key: &str, read: impl FnMut(&Node) -> Parsed<T>) -> Parsed<Vec<T>> {
    given(node, key).map_or(Ok(Vec::new()), |items| items.each(read))
}

fn pattern(node: &Node) -> Parsed<String> {
    super::pattern::from_python(node.text()?).map_err(|problem| node.fault(problem))
}
