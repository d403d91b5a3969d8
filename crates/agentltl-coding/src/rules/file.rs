//! Reads one rule file.

use std::collections::HashMap;

use cli_to_tools::{SPEC_KEYS, Spec, Specs};

use super::library::Use;
use super::settings::Defaults;
use super::{Lists, Owner, Problem, Problems, Rule, RuleText, Settings, Source};
use crate::matching::Target;
use crate::yaml::{self, Fault, Field, Node, Parsed, Position, unknown};

/// The keys at the top of a rule file.
pub const KEYS: [&str; 7] = ["version", "settings", "rules", "use", "disable", "lists", "tools"];

/// The content of a rule file, before it is merged with others.
#[derive(Default)]
pub(crate) struct RuleFile {
    pub settings: Node,
    pub tests: Option<Target>,
    pub rules: Vec<Rule>,
    pub used: Vec<String>,
    pub disabled: Vec<(String, Position)>,
    pub tools: Vec<(String, Spec)>,
    /// What it says in vain, whatever the other files say.
    pub doubts: Vec<Fault>,
}

/// What a file takes over from the earlier ones, and adds to for the later ones.
#[derive(Clone, Default)]
pub(crate) struct Declared {
    pub specs: Specs,
    pub lists: Lists,
}

impl RuleFile {
    /// `tests` stands for the tests unless the file says otherwise, or always if `imposed`.
    pub fn read(
        text: &RuleText,
        agent: &str,
        tests: Option<&Target>,
        imposed: bool,
        declared: &mut Declared,
    ) -> Result<Self, Problems> {
        let mut reader = Reader {
            name: &text.name,
            agent,
            is_users: text.owner == Owner::User,
            declared,
            faults: Vec::new(),
        };
        let file = reader.file(&text.text, tests, imposed);
        let file = reader.keep(file).filter(|_| reader.faults.is_empty());
        reader.faults.sort_by_key(|fault| fault.at.line);
        let problems = reader.faults.into_iter().take(20);
        file.ok_or_else(|| {
            Problems(problems.map(|f| Problem::new(&text.name, &text.text, f)).collect())
        })
    }
}

/// Goes on after a fault where it can, so that one run shows them all.
struct Reader<'a> {
    name: &'a str,
    agent: &'a str,
    is_users: bool,
    declared: &'a mut Declared,
    faults: Vec<Fault>,
}

impl Reader<'_> {
    fn keep<T>(&mut self, result: Parsed<T>) -> Option<T> {
        result.map_err(|fault| self.faults.push(fault)).ok()
    }

    fn file(&mut self, text: &str, tests: Option<&Target>, imposed: bool) -> Parsed<RuleFile> {
        let top = yaml::parse(text)?;
        let fields = top.fields(&KEYS)?;
        let settings = fields.get("settings").cloned().unwrap_or_default();
        let mut file = RuleFile { settings, ..RuleFile::default() };
        for field in fields.read("tools", Node::entries)?.unwrap_or_default() {
            let spec = read_spec(field, &mut self.declared.specs);
            file.tools.extend(self.keep(spec).map(|spec| (field.key.clone(), spec)));
        }
        let defaults = Settings::default().overlaid(&file.settings);
        let defaults = defaults.and_then(|_| Defaults::read(&file.settings, &self.declared.specs));
        let mut defaults = self.keep(defaults).unwrap_or_default();
        let listed = fields.read("lists", |node| self.declared.lists.extend(node));
        self.keep(listed);
        defaults.lists = self.declared.lists.clone();
        file.tests = defaults.tests.clone();
        if tests.is_some() && (imposed || defaults.tests.is_none()) {
            defaults.tests = tests.cloned();
        }
        for node in fields.get("use").map(Node::items).unwrap_or_default() {
            let used = Use::read(node, &defaults).and_then(|used| {
                used.add_to(&mut file.rules, &defaults, self.agent).map(|()| used.name)
            });
            file.used.extend(self.keep(used));
        }
        let own = self.rules(fields.get("rules").map(Node::items).unwrap_or_default(), &defaults);
        file.rules.retain(|packaged| own.iter().all(|rule| rule.id != packaged.id));
        file.rules.extend(own);
        file.rules.iter_mut().for_each(|rule| rule.file = self.name.to_owned());
        let disabled = fields.list("disable", |node| Ok((node.string()?, node.at)));
        file.disabled = self.keep(disabled).unwrap_or_default();
        if let Some(lists) = fields.get("lists").filter(|_| file.rules.is_empty() && !self.is_users)
        {
            let message = "these lists hold only for the entries and rules of this file and of \
                those below it, and it has none; add the entries to its `use`";
            file.doubts.push(lists.fault(message));
        }
        Ok(file)
    }

    fn rules(&mut self, nodes: &[Node], defaults: &Defaults) -> Vec<Rule> {
        let mut lines = HashMap::new();
        let mut read = |node: &Node| {
            let rule = Rule::read(node, defaults, Source::File(self.name.to_owned()))?;
            match lines.insert(rule.id.clone(), node.at.line) {
                Some(line) => {
                    Err(node.fault(format!("line {line} already has the id `{}`", rule.id)))
                }
                None => Ok(rule),
            }
        };
        let results: Vec<_> = nodes.iter().map(&mut read).collect();
        results.into_iter().filter_map(|rule| self.keep(rule)).collect()
    }
}

fn read_spec(field: &Field, specs: &mut Specs) -> Parsed<Spec> {
    let json = if field.node.is_null() { serde_json::json!({}) } else { field.node.to_json() };
    let spec: Spec = serde_json::from_value(json).map_err(|error| {
        let message = error.to_string();
        let stray = message.strip_prefix("unknown field `").and_then(|rest| rest.split('`').next());
        match stray.and_then(|key| find_key(&field.node, key)) {
            Some(stray) => {
                let others = SPEC_KEYS.iter().copied().filter(|key| *key != stray.key);
                stray.at.fault(unknown("key", &stray.key, others))
            }
            None => field.at.fault(format!("in the spec of `{}`: {message}", field.key)),
        }
    })?;
    let checked = specs.add(&field.key, spec.clone());
    checked.map(|()| spec).map_err(|error| field.at.fault(error.to_string()))
}

fn find_key<'a>(node: &'a Node, key: &str) -> Option<&'a Field> {
    node.items()
        .iter()
        .flat_map(|item| item.entries().unwrap_or_default())
        .find_map(|field| if field.key == key { Some(field) } else { find_key(&field.node, key) })
}
