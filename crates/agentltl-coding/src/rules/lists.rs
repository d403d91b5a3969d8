//! Named lists of globs, such as `@secret-files`, which entries share and a rule file can extend.
//!
//! A name is replaced by its list before a rule is read, so rules and matching know nothing of it.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::matching::{Worth, loss};
use crate::yaml::{self, Node, Parsed, Yaml};

/// The keys of a rule under which no glob stands.
const WORDS: [&str; 6] = ["id", "why", "fix", "examples", "from", "reason"];

static PACKAGED: LazyLock<Lists> = LazyLock::new(|| {
    let mut lists = Lists(BTreeMap::new());
    // A test holds the file valid.
    let _ = yaml::parse(agentltl_library::LISTS).and_then(|node| lists.extend(&node));
    lists
});

/// The globs under each name.
#[derive(Clone, Debug)]
pub struct Lists(BTreeMap<String, Vec<String>>);

/// Those of the library.
impl Default for Lists {
    fn default() -> Self {
        PACKAGED.clone()
    }
}

impl Lists {
    /// Their names, without the `@`.
    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.0.keys().map(String::as_str)
    }

    /// Adds the `lists` of a file to those of the same names.
    pub(super) fn extend(&mut self, node: &Node) -> Parsed<()> {
        for field in node.entries()? {
            let globs = crate::matching::read_globs(&self.expanded(&field.node))?;
            let list = self.0.entry(field.key.trim_start_matches('@').to_owned()).or_default();
            list.extend(globs.texts().map(str::to_owned));
        }
        Ok(())
    }

    /// The node with each `@name` that is a list's replaced by that list.
    pub(super) fn expanded(&self, node: &Node) -> Node {
        let mut node = node.clone();
        self.expand(&mut node);
        node
    }

    fn expand(&self, node: &mut Node) {
        match &mut node.value {
            Yaml::Text(text) => {
                if let Some(globs) = text.strip_prefix('@').and_then(|name| self.0.get(name)) {
                    let item =
                        |glob: &String| Node { at: node.at, value: Yaml::Text(glob.clone()) };
                    node.value = Yaml::List(globs.iter().map(item).collect());
                }
            }
            Yaml::List(items) => items.iter_mut().for_each(|item| self.expand(item)),
            Yaml::Map(fields) => {
                let is_target = fields.iter().any(|own| ["tool", "command"].contains(&&*own.key));
                let loses = fields.iter_mut().filter(|own| is_target && own.key == loss::KEY);
                loses.for_each(|field| name_lists_after(&mut field.node));
                let others = fields.iter_mut().filter(|field| !WORDS.contains(&field.key.as_str()));
                others.for_each(|field| self.expand(&mut field.node));
            }
            Yaml::Null | Yaml::Bool(_) | Yaml::Number(_) => {}
        }
    }
}

/// `loses` depends on some lists without naming them.
fn name_lists_after(node: &mut Node) {
    let names =
        Worth::LISTS.map(|name| Node { at: node.at, value: Yaml::Text(format!("@{name}")) });
    if node.text().is_ok() || node.bool().is_ok() {
        node.value = Yaml::List([node.clone()].into_iter().chain(names).collect());
    }
}
