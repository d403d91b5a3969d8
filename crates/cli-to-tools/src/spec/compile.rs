//! Turns a written spec into encoded nodes. The build script shares this file.

use std::collections::BTreeMap;

use super::node::{Node, Param, Step, Verb, identifier, tool_name};
use super::schema::{Fields, Spec, SpecError};

/// Encoded nodes by key.
pub type Table = BTreeMap<String, Vec<u8>>;

/// What a spec is compiled against.
pub struct Compiler<'a> {
    /// Finds the node that a spec extends.
    pub existing: &'a dyn Fn(&str) -> Option<Node<'a>>,
    pub table: Table,
}

impl Compiler<'_> {
    /// Adds `names`, which is `a b` for two commands with one spec and `a|b` for an alias.
    pub fn add(
        &mut self,
        parent: Option<(&str, &Node, bool)>,
        names: &str,
        spec: &Spec,
    ) -> Result<(), SpecError> {
        let key_of = |name: &str| match parent {
            Some((parent, ..)) => format!("{parent} {name}"),
            None => tool_name(name),
        };
        for group in names.split_whitespace() {
            let mut names = group.split('|').chain(spec.0.aliases.iter().map(String::as_str));
            let name = names.next().unwrap_or_default();
            let mut key = key_of(name);
            if let Some(alias) = (self.existing)(&key).filter(|node| !node.alias_of.is_empty()) {
                key = alias.alias_of.to_owned();
            }
            for alias in names.map(key_of).filter(|alias| *alias != key) {
                self.store(&alias, &Node { alias_of: &key, ..Node::default() })?;
            }
            match &spec.0.same_as {
                Some(alias_of) => self.store(&key, &Node { alias_of, ..Node::default() })?,
                None => self.command(
                    parent.map(|(_, node, _)| node),
                    parent.is_some_and(|parent| parent.2),
                    &key,
                    name,
                    &spec.0,
                )?,
            }
        }
        Ok(())
    }

    fn command(
        &mut self,
        parent: Option<&Node>,
        unnamed: bool,
        key: &str,
        name: &str,
        spec: &Fields,
    ) -> Result<(), SpecError> {
        let fail = |problem| SpecError { command: key.to_owned(), problem };
        let (params, steps) = (spec.params().map_err(fail)?, spec.steps().map_err(fail)?);
        if !matches!(
            spec.tree,
            None | Some(Verb::Readonly | Verb::Untouched | Verb::Rewrites | Verb::Unknown)
        ) {
            return Err(fail("`tree` must be readonly, untouched, rewrites or unknown".into()));
        }
        let base = (self.existing)(key).filter(|_| spec.extend != Some(false));
        let inherited = parent.map(|parent| Node {
            style: parent.style,
            tree: parent.tree,
            words: parent.words,
            ..Node::default()
        });
        let own_name = match (&spec.tool, parent) {
            (Some(tool), _) => tool.clone(),
            (None, Some(parent)) => format!("{}_{}", parent.tool, identifier(name)),
            (None, None) => key.to_owned(),
        };
        let mut node = base.or(inherited).unwrap_or_default();
        let argv = spec.argv.unwrap_or(unnamed);
        node.argv |= argv;
        node.tool = parent.filter(|_| unnamed).map_or(&own_name, |parent| parent.tool);
        node.has_subcommands |= !spec.subcommands.is_empty();
        node.names_subcommands |= !spec.subcommands.is_empty() && !node.argv;
        node.style = spec.style.unwrap_or(node.style);
        node.tree = spec.tree.or(node.tree);
        node.words = spec.words.unwrap_or(node.words);
        node.posix = spec.posix.unwrap_or(node.posix);
        node.key_value = spec.key_value.unwrap_or(node.key_value);
        node.after_dashdash = spec.after_dashdash.as_deref().unwrap_or(node.after_dashdash);

        let declared = |positional: bool| {
            params.iter().filter(move |param| param.positional == positional).map(|param| Param {
                name: &param.name,
                flags: &param.flags,
                takes: param.takes,
                role: param.role,
                global: param.global,
                extra: param.extra && !argv,
            })
        };
        // The first fitting option wins, so that a new one overrides what it extends.
        node.options.splice(..0, declared(false));
        if declared(true).next().is_some() {
            node.positionals = declared(true).collect();
        }
        let steps = steps.into_iter();
        node.steps.extend(steps.map(|(verb, operands, conditions)| Step {
            verb,
            operands,
            conditions,
        }));

        self.store(key, &node)?;
        spec.subcommands
            .iter()
            .try_for_each(|(names, spec)| self.add(Some((key, &node, argv)), names, spec))
    }

    fn store(&mut self, key: &str, node: &Node) -> Result<(), SpecError> {
        let fail = |problem| SpecError { command: key.to_owned(), problem };
        if key.is_empty() {
            return Err(fail("a program's name needs a letter or digit".into()));
        }
        let bytes = postcard::to_stdvec(node).map_err(|error| fail(error.to_string()))?;
        match self.table.insert(key.to_owned(), bytes) {
            Some(_) => Err(fail("it is declared twice".into())),
            None => Ok(()),
        }
    }
}
