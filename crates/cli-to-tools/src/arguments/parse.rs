//! Walks a command's words once: options, subcommands, and then the positionals.

use super::{Arguments, Given};
use crate::field::Field;
use crate::spec::Specs;
use crate::spec::node::{Node, Param, Role, Style, Takes, identifier};
use crate::spec::step::Verb;

pub(super) struct Parser<'s> {
    pub args: Arguments<'s>,
    specs: &'s Specs,
    /// The global options of the commands above.
    pub inherited: Vec<Param<'s>>,
}

impl<'s> Arguments<'s> {
    /// Matches words against `node`, the spec under `key`. A program without a spec has none.
    pub fn parse(specs: &'s Specs, key: String, node: Option<Node<'s>>, words: Vec<Field>) -> Self {
        let args = Self {
            tool: node.as_ref().map_or(&*key, |node| node.tool).to_owned(),
            node: node.unwrap_or(Node { argv: true, ..Node::default() }),
            roles: vec![Role::Word; words.len()],
            words,
            key,
            operands: Vec::new(),
            filled: Vec::new(),
            given: Vec::new(),
            slots: Vec::new(),
            extra: Vec::new(),
            tail: 0,
            undeclared: None,
        };
        let mut parser = Parser { args, specs, inherited: Vec::new() };
        parser.read_words();
        parser.args
    }
}

impl<'s> Parser<'s> {
    fn read_words(&mut self) {
        let (mut positionals, mut dashed, mut late_options) = (Vec::new(), Vec::new(), Vec::new());
        let (mut reads_options, mut after_dashes) = (true, false);
        let mut next = 0;
        while next < self.args.words.len() {
            let at = next;
            next += 1;
            if reads_options && self.ends_options(at) {
                (reads_options, after_dashes) = (false, true);
                self.note_undeclared(at, self.args.words[at].clone());
                continue;
            }
            if reads_options && let Some(after) = self.option(at) {
                next = after;
                continue;
            }
            if reads_options || !self.args.words[at].text.starts_with('-') {
                self.args.operands.push(at);
            } else {
                late_options.push(at);
            }
            if reads_options && positionals.is_empty() && self.subcommand(at) {
                continue;
            }
            if after_dashes && !self.args.node.after_dashdash.is_empty() {
                dashed.push(at);
            } else if !self.key_value(at) {
                positionals.push(at);
                reads_options &= self.takes_options_after(positionals.len());
            }
        }
        self.distribute(&positionals, &dashed);
        for at in late_options {
            let passed_on = !after_dashes
                || self.args.roles[at] == Role::Command
                || self.is_kept_from_program(at);
            let flag = self.args.words[at].clone();
            self.args.given.push(Given { at, flag, param: None, values: Vec::new(), passed_on });
        }
    }

    /// Whether a word after `--` would be the program's own option before it, as in
    /// `cargo run -- --release`. To a runner of scripts, a rule may mean either.
    fn is_kept_from_program(&self, at: usize) -> bool {
        let launches = self.args.node.steps.iter().any(|step| matches!(step.verb, Verb::Launch(_)));
        !launches && self.find(|own| self.args.words[at].is(own)).is_some()
    }

    /// To `echo`, `--` is a word like any other.
    fn ends_options(&self, at: usize) -> bool {
        let node = &self.args.node;
        self.args.words[at].is("--") && (node.style != Style::Literal || !node.posix)
    }

    fn takes_options_after(&self, positionals: usize) -> bool {
        let node = &self.args.node;
        let takes_rest = node.positionals.last().is_some_and(|last| last.takes == Takes::Rest);
        !(node.posix || takes_rest && positionals >= node.positionals.len())
    }

    /// Takes the word as a subcommand, if it is one.
    fn subcommand(&mut self, at: usize) -> bool {
        let args = &mut self.args;
        if !args.node.has_subcommands || args.undeclared.is_some() {
            return false;
        }
        let child = format!("{} {}", args.key, args.words[at].text);
        if let Some((node, alias_of)) = self.specs.node(&child) {
            args.key = alias_of.map_or(child, str::to_owned);
            args.tool = node.tool.to_owned();
            let parent = std::mem::replace(&mut args.node, node);
            self.inherited.splice(..0, parent.options.into_iter().filter(|option| option.global));
        } else if args.node.names_subcommands && args.node.positionals.is_empty() {
            args.undeclared = Some(at);
            let name = args.words[at].as_known().map(identifier);
            if let Some(name) = name.filter(|name| !name.is_empty()) {
                args.tool = format!("{}_{name}", args.tool);
            }
            args.node.argv = true;
            args.node.options.retain(|option| option.global);
        } else {
            return false;
        }
        args.tail = at + 1;
        true
    }

    /// Takes the word as `key=value`, if the program reads such words.
    fn key_value(&mut self, at: usize) -> bool {
        let args = &mut self.args;
        let pair = args.node.key_value.then(|| args.words[at].split_once("=")).flatten();
        let Some((key, value)) = pair else { return false };
        let name = identifier(&key.text);
        let declared = args.node.options.iter().find(|option| option.name == name);
        let role = declared.map_or(Role::Word, |option| option.role);
        args.slot(name, Takes::Str, role).values.push(value);
        true
    }

    /// Gives single positionals one word each, and a list the words between them.
    fn distribute(&mut self, mut words: &[usize], dashed: &[usize]) {
        let mut params = std::mem::take(&mut self.args.node.positionals);
        params.retain(|param| !param.flags.split('|').any(|other| self.args.has(other)));
        for (index, param) in params.iter().enumerate() {
            let count = match param.takes {
                Takes::Str => {
                    let continues = |at: &&usize| self.args.words[**at].provenance().continues_list;
                    1 + words.iter().skip(1).take_while(continues).count()
                }
                Takes::Pair => 2,
                _ => words.len().saturating_sub(params.len() - index - 1).max(1),
            };
            let (own, later) = words.split_at(count.min(words.len()));
            words = later;
            self.fill(*param, own);
        }
        let args = &mut self.args;
        if !args.node.argv {
            args.extra.extend(words.iter().map(|at| args.words[*at].clone()));
        }
        let name = args.node.after_dashdash;
        let declared = params.iter().chain(&args.node.options).find(|param| param.name == name);
        let usual = if name == "paths" { Role::Path } else { Role::Word };
        let role = declared.map_or(usual, |param| param.role);
        self.fill(Param { name, takes: Takes::List, role, ..Param::default() }, dashed);
    }

    fn fill(&mut self, param: Param<'s>, mut words: &[usize]) {
        let args = &mut self.args;
        if param.role == Role::Command && words.first().is_some_and(|at| args.words[*at].is("--")) {
            words = &words[1..];
        }
        args.filled.extend(words.first().zip(words.last()).map(|(from, to)| (param, *from..=*to)));
        for at in words {
            args.roles[*at] = param.role;
            let word = args.words[*at].clone();
            args.slot(param.name, param.takes, param.role).values.push(word);
        }
    }
}
