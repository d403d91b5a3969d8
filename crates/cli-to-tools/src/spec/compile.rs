//! Turns a written spec into encoded nodes, and checks it on the way.
//!
//! The build script runs this on the bundled specs, and [`Specs::add`](super::Specs::add) on a
//! user's, so both mean the same and get the same errors. A spec is checked after it is merged with
//! the one that it extends, so its steps may name that one's arguments.

use std::collections::BTreeMap;

use super::names::Names;
use super::node::{Node, Param, identifier};
use super::selection::Selecting;
use super::sentence::Sentence;
use super::step::{Change, Step, Verb};
use super::summary::Summary;
use super::written::{Declared, Fields, Spec, SpecError};

/// Encoded nodes by key.
pub type Table = BTreeMap<String, Vec<u8>>;

pub struct Compiler<'a> {
    /// Finds the node that a spec extends.
    pub existing: &'a dyn Fn(&str) -> Option<Node<'a>>,
    /// Gives the key of a program.
    pub program_key: fn(&str) -> String,
    /// The verbs that run other commands.
    pub launchers: &'a [&'a str],
    pub table: Table,
}

/// The command above a subcommand.
struct Parent<'p> {
    key: &'p str,
    node: &'p Node<'p>,
    /// Its options and those of the commands above it.
    options: &'p [Param<'p>],
    /// Its spec says `argv`, so its subcommands do too, and go by its name.
    argv: bool,
}

impl Compiler<'_> {
    /// Adds `names`, which is `a b` for two programs with one spec and `a|b` for an alias.
    pub fn add(&mut self, names: &str, spec: &Spec) -> Result<(), SpecError> {
        self.add_below(None, names, &spec.0)
    }

    fn add_below(
        &mut self,
        parent: Option<&Parent>,
        names: &str,
        spec: &Fields,
    ) -> Result<(), SpecError> {
        let program_key = self.program_key;
        let key_of = |name: &str| match parent {
            Some(parent) => format!("{} {name}", parent.key),
            None => program_key(name),
        };
        for group in names.split_whitespace() {
            let mut names = group.split('|').chain(spec.aliases.iter().map(String::as_str));
            let name = names.next().unwrap_or_default();
            let mut key = key_of(name);
            if let Some(alias) = (self.existing)(&key).filter(|node| !node.alias_of.is_empty()) {
                key = alias.alias_of.to_owned();
            }
            for alias in names.map(key_of).filter(|alias| *alias != key) {
                self.store(&alias, &Node { alias_of: &key, ..Node::default() })?;
            }
            match &spec.same_as {
                Some(alias_of) => self.store(&key, &Node { alias_of, ..Node::default() })?,
                None => self.add_command(parent, &key, name, spec)?,
            }
        }
        Ok(())
    }

    fn add_command(
        &mut self,
        parent: Option<&Parent>,
        key: &str,
        name: &str,
        spec: &Fields,
    ) -> Result<(), SpecError> {
        let fail = |problem| SpecError { command: key.to_owned(), problem };
        let tool = match (&spec.tool, parent) {
            (Some(tool), _) => tool.clone(),
            (None, Some(parent)) if parent.argv => parent.node.tool.to_owned(),
            (None, Some(parent)) => format!("{}_{}", parent.node.tool, identifier(name)),
            (None, None) => key.to_owned(),
        };
        let argv = spec.argv.unwrap_or(parent.is_some_and(|parent| parent.argv));
        let above = parent.map_or(&[][..], |parent| parent.options);
        let params = spec.params().map_err(fail)?;
        let summary = spec.summary.as_ref().map(encode_summary).transpose().map_err(fail)?;
        let selection = spec.selection.as_ref().map(encode_selection).transpose().map_err(fail)?;

        let extended = (self.existing)(key).filter(|_| spec.extend != Some(false));
        let mut node = extended.or(parent.map(|parent| inherited(parent.node))).unwrap_or_default();
        node.tool = &tool;
        node.argv |= argv;
        node.summary = summary.as_deref().unwrap_or(node.summary);
        node.selection = selection.as_deref().unwrap_or(node.selection);
        apply_settings(&mut node, spec);
        apply_params(&mut node, &params, argv);
        let names = Names::of(&node, above);
        check_unless(&params, &names).map_err(fail)?;
        node.steps.extend(read_steps(spec, names, self.launchers).map_err(fail)?);
        self.store(key, &node)?;

        let options = [&node.options, above].concat();
        let parent = Parent { key, node: &node, options: &options, argv };
        let mut subcommands = spec.subcommands.iter();
        subcommands.try_for_each(|(names, spec)| self.add_below(Some(&parent), names, &spec.0))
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

/// What a new subcommand takes over from the command above it.
fn inherited<'a>(parent: &Node<'a>) -> Node<'a> {
    let Node { style, tree, words, selection, .. } = *parent;
    Node { style, tree, words, selection, ..Node::default() }
}

fn apply_settings<'a>(node: &mut Node<'a>, spec: &'a Fields) {
    node.has_subcommands |= !spec.subcommands.is_empty();
    node.names_subcommands |= !spec.subcommands.is_empty() && !node.argv;
    node.style = spec.style.unwrap_or(node.style);
    node.tree = spec.tree.or(node.tree);
    node.words = spec.words.unwrap_or(node.words);
    node.posix = spec.posix.unwrap_or(node.posix);
    node.key_value = spec.key_value.unwrap_or(node.key_value);
    node.shell = spec.shell.unwrap_or(node.shell);
    node.versioned = spec.versioned.unwrap_or(node.versioned);
    node.after_dashdash = spec.after_dashdash.as_deref().unwrap_or(node.after_dashdash);
}

/// New options go before those that they extend, since the first that fits wins. New positionals
/// replace the old ones.
fn apply_params<'a>(node: &mut Node<'a>, params: &'a [Declared], argv: bool) {
    let compiled = |param: &'a Declared| Param {
        name: &param.name,
        flags: &param.flags,
        takes: param.takes,
        role: param.role,
        global: param.global,
        extra: param.extra && !argv,
    };
    let (positionals, options): (Vec<_>, Vec<_>) = params.iter().partition(|one| one.positional);
    node.options.splice(..0, options.into_iter().map(compiled));
    if !positionals.is_empty() {
        node.positionals = positionals.into_iter().map(compiled).collect();
    }
}

fn encode_summary(summary: &Summary<String>) -> Result<Vec<u8>, String> {
    summary.check()?;
    postcard::to_stdvec(summary).map_err(|error| error.to_string())
}

fn encode_selection(selection: &Selecting<String>) -> Result<Vec<u8>, String> {
    selection.check()?;
    postcard::to_stdvec(selection).map_err(|error| error.to_string())
}

fn check_unless(params: &[Declared], names: &Names) -> Result<(), String> {
    for param in params.iter().filter(|param| param.positional && !param.flags.is_empty()) {
        for name in param.flags.split('|') {
            let within = |problem| format!("in the `unless` of `{}`: {problem}", param.name);
            names.check(name).map_err(within)?;
        }
    }
    Ok(())
}

fn read_steps<'a>(
    spec: &'a Fields,
    mut names: Names,
    launchers: &[&str],
) -> Result<Vec<Step<'a>>, String> {
    let within = |text: &str, problem| format!("in the step `{}`: {problem}", text.trim());
    let mut sentences = Vec::new();
    for text in spec.steps() {
        let sentence = Sentence::read(text, launchers).map_err(|problem| within(text, problem))?;
        if let Verb::Change(Change::Set | Change::Inert | Change::Sql, name) = sentence.verb {
            names.check_new(name).map_err(|problem| within(text, problem))?;
        }
        names.add_made_by(sentence.verb);
        sentences.push((text, sentence));
    }
    let finish = |sentence: Sentence<'a>| {
        if let Verb::Change(_, name) = sentence.verb {
            names.check(name)?;
        }
        sentence.into_step(&names)
    };
    let steps = sentences.into_iter();
    steps
        .map(|(text, sentence)| finish(sentence).map_err(|problem| within(text, problem)))
        .collect()
}
