//! Reads one rule file with its packs.
//!
//! What any of them declares (specs, lists, the tests) serves the rules of all. So a project can
//! tell a pack what its tests are, as it tells a library entry.

use std::collections::HashMap;

use cli_to_tools::{SPEC_KEYS, Spec, Specs};

use super::bundles::Used;
use super::extends::{Adaptation, check_version, with_upgrade_hint};
use super::library::Use;
use super::pack::Part;
use super::settings::Defaults;
use super::{Lists, Owner, Problem, Problems, Rule, RuleText, Settings, Source};
use crate::matching::Target;
use crate::yaml::{self, Fault, Field, Node, Parsed, Position, unknown};

/// The keys at the top of a rule file.
pub const KEYS: [&str; 9] =
    ["version", "requires", "extends", "settings", "rules", "use", "disable", "lists", "tools"];

/// The content of a rule file and its packs, before it is merged with others.
#[derive(Default)]
pub(crate) struct RuleFile {
    /// Those of its packs, and last its own.
    pub settings: Vec<Node>,
    pub tests: Option<Target>,
    pub rules: Vec<Rule>,
    pub used: Vec<String>,
    pub disabled: Vec<Disabled>,
    pub tools: Vec<(String, Spec)>,
    /// What it says in vain, whatever the other files say; each with the name of its file.
    pub doubts: Vec<(String, Fault)>,
}

/// One item of a `disable`.
#[derive(Clone, PartialEq)]
pub(crate) struct Disabled {
    pub id: String,
    pub file: String,
    pub at: Position,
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
        let mut whole = Self::default();
        let mut readers: Vec<Reader> = text.parts().map(Reader::new).collect();
        readers.iter_mut().for_each(|reader| reader.declare(declared, &mut whole));
        let tests = tests.filter(|_| imposed).or(whole.tests.as_ref()).or(tests).cloned();
        let mut parts: Vec<Self> = Vec::new();
        for reader in &mut readers {
            let Declared { specs, lists } = declared.clone();
            let defaults =
                Defaults { tests: tests.clone(), specs, lists, ..reader.defaults.clone() };
            let mut part = reader.content(&defaults, agent, &parts);
            whole.used.append(&mut part.used);
            whole.doubts.append(&mut part.doubts);
            parts.push(part);
        }
        let Self { mut rules, disabled, .. } = parts.pop().unwrap_or_default();
        rules.iter_mut().for_each(|rule| rule.owner = Some(text.owner));
        let lists = readers.last().and_then(|own| own.top.get("lists"));
        let is_above_all = matches!(text.owner, Owner::User | Owner::Administrator);
        if let Some(lists) = lists.filter(|_| rules.is_empty() && !is_above_all) {
            let message = "these lists hold only for the entries and rules of this file and of \
                those below it, and it has none; add the entries to its `use`";
            whole.doubts.push((text.name.clone(), lists.fault(message)));
        }
        let problems: Vec<Problem> =
            readers.into_iter().flat_map(Reader::problems).take(20).collect();
        if problems.is_empty() {
            Ok(Self { rules, disabled, ..whole })
        } else {
            Err(Problems(problems))
        }
    }

    /// `earlier`, with what the file sets replaced.
    pub fn settings_over(&self, earlier: &Settings) -> Settings {
        // The file was read without a fault, so its settings apply cleanly.
        let overlay = |under: Settings, node| under.overlaid(node).unwrap_or(under);
        self.settings.iter().fold(earlier.clone(), overlay)
    }
}

/// Goes on after a fault where it can, so that one run shows them all.
struct Reader<'a> {
    part: Part<'a>,
    /// Empty if the text is not even a mapping with the right keys.
    top: Node,
    defaults: Defaults,
    faults: Vec<Fault>,
}

impl<'a> Reader<'a> {
    fn new(part: Part<'a>) -> Self {
        let (top, defaults, faults) = Default::default();
        let mut reader = Self { part, top, defaults, faults };
        let top = yaml::parse(part.text).and_then(|top| {
            check_version(&top)?;
            top.fields(&KEYS)?;
            Ok(top)
        });
        reader.top = keep(&mut reader.faults, top).unwrap_or_default();
        reader
    }

    fn declare(&mut self, declared: &mut Declared, whole: &mut RuleFile) {
        let Self { top, faults, .. } = self;
        let tools = top.get("tools").and_then(|tools| keep(faults, tools.entries()));
        for field in tools.unwrap_or_default() {
            let spec = keep(faults, read_spec(field, &mut declared.specs));
            whole.tools.extend(spec.map(|spec| (field.key.clone(), spec)));
        }
        let settings = top.get("settings").cloned().unwrap_or_default();
        let checked = Settings::default().overlaid(&settings);
        let defaults = checked.and_then(|_| Defaults::read(&settings, &declared.specs));
        self.defaults = keep(faults, defaults).unwrap_or_default();
        top.get("lists").and_then(|lists| keep(faults, declared.lists.extend(lists)));
        whole.tests = self.defaults.tests.take().or(whole.tests.take());
        whole.settings.push(settings);
    }

    /// `earlier` holds the content of the packs before it.
    fn content(&mut self, defaults: &Defaults, agent: &str, earlier: &[RuleFile]) -> RuleFile {
        let Self { part, top, faults, .. } = self;
        let items = |key| top.get(key).map(Node::items).unwrap_or_default().iter();
        let mut file = RuleFile::default();
        let mut used = Used::default();
        for node in items("use") {
            let added = Use::read(node, defaults)
                .and_then(|item| used.add(&item, defaults, agent).map(|()| item.name));
            file.used.extend(keep(faults, added));
        }
        file.rules = used.into_rules();
        let own = read_rules(items("rules").as_slice(), defaults, part.name, faults);
        file.rules.retain(|packaged| own.iter().all(|rule| rule.id != packaged.id));
        file.rules.extend(own);
        for rule in &mut file.rules {
            (rule.file, rule.pack) = (part.name.to_owned(), part.address.map(str::to_owned));
        }
        let disabled = |node: &Node| {
            Ok(Disabled { id: node.string()?, file: part.name.to_owned(), at: node.at })
        };
        file.disabled = items("disable").filter_map(|node| keep(faults, disabled(node))).collect();

        let mut packs = Vec::new();
        for (item, node) in items("extends").enumerate() {
            let pack = part.named.get(item).and_then(|place| earlier.get(*place));
            let pack = pack.ok_or_else(|| node.fault("this pack has not been read"));
            packs.extend(keep(faults, Adaptation::read(node, defaults)).zip(keep(faults, pack)));
        }
        file.extend(part.name, &packs);
        if part.address.is_some() {
            file.settle_disabled();
        }
        file
    }

    fn problems(mut self) -> impl Iterator<Item = Problem> {
        self.faults.sort_by_key(|fault| fault.at.line);
        self.faults.into_iter().map(move |Fault { at, message }| {
            Problem::new(self.part.name, self.part.text, at.fault(with_upgrade_hint(message)))
        })
    }
}

fn keep<T>(faults: &mut Vec<Fault>, result: Parsed<T>) -> Option<T> {
    result.map_err(|fault| faults.push(fault)).ok()
}

fn read_rules(
    nodes: &[Node],
    defaults: &Defaults,
    file: &str,
    faults: &mut Vec<Fault>,
) -> Vec<Rule> {
    let mut lines = HashMap::new();
    let read = |node: &Node| {
        let rule = Rule::read(node, defaults, Source::File(file.to_owned()))?;
        match lines.insert(rule.id.clone(), node.at.line) {
            Some(line) => Err(node.fault(format!("line {line} already has the id `{}`", rule.id))),
            None => Ok(rule),
        }
    };
    nodes.iter().map(read).filter_map(|rule| keep(faults, rule)).collect()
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
