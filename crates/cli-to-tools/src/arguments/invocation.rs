//! Turns matched words into an [`Invocation`].

use super::{Arguments, Given};
use crate::model::{GivenOption, Invocation, Value, ValueKind, Word, WordPart};
use crate::spec::Specs;
use crate::spec::node::{Node, Role, Style, Takes};
use crate::spec::step::Verb;

/// The launchers of scripts that may be started with or without this subcommand.
const SCRIPTS: [Verb; 2] = [Verb::Launch("script"), Verb::Launch("turbo")];
const RUN: &str = "run";

impl Arguments<'_> {
    pub fn invocation(&self, specs: &Specs) -> Invocation {
        let mut commands = self.key.split(' ');
        let program = commands.next().unwrap_or_default();
        let subcommand = |name: &str| word(name, WordPart::Subcommand);
        let mut words: Vec<Word> = commands.map(subcommand).collect();
        let declared = words.len();
        let operands = &self.operands[declared.min(self.operands.len())..];
        words.extend(operands.iter().map(|at| self.word_at(*at)));
        let unwritten = usize::from(self.mark_optional_run(specs, program, &mut words))
            + usize::from(self.spell_out_subcommand(declared, &mut words));

        let mut options = Vec::with_capacity(self.given.len());
        for given in self.given.iter().filter(|given| !is_subcommand(given)) {
            self.add_options(given, &mut options);
            let next = operands.binary_search(&(given.at + 1)).ok();
            if let (Some(next), Some(last), None) = (next, options.last_mut(), given.param)
                && last.values.is_empty()
            {
                let next = unwritten + declared + next;
                last.next_word = Some(next);
                if words[next].part == WordPart::Choice {
                    words[next].part = WordPart::Detail;
                }
            }
        }
        let takes_subcommand = self.node.names_subcommands && self.undeclared.is_none();
        let (program, has_spec) = (program.to_owned(), self.has_spec());
        Invocation { program, has_spec, words, options, takes_subcommand, ..Invocation::default() }
    }

    fn word_at(&self, at: usize) -> Word {
        let role = self.roles[at];
        let positional = self.filled.iter().find(|(_, places)| places.contains(&at));
        let part = match positional.map(|(param, _)| param) {
            _ if self.undeclared == Some(at) => WordPart::Subcommand,
            None => WordPart::Choice,
            Some(param) if param.takes == Takes::List => WordPart::Item,
            Some(param) if param.name.starts_with('_') || role == Role::Command => WordPart::Choice,
            Some(_) => WordPart::Detail,
        };
        Word { value: self.words[at].to_value(ValueKind::Word), part, is_path: role.is_path() }
    }

    fn add_options(&self, given: &Given, options: &mut Vec<GivenOption>) {
        let passed_on = given.passed_on || given.param.is_none() && self.is_for_module(given.at);
        let Some(param) = given.param else {
            let flag = given.flag.to_value(ValueKind::Word);
            let found = match self.node.style {
                Style::Go => vec![GivenOption::undeclared_with_either_dash(&flag)],
                _ => GivenOption::undeclared(&flag),
            };
            return options.extend(found.into_iter().map(|own| GivenOption { passed_on, ..own }));
        };
        options.push(GivenOption {
            flags: param.spellings_of(&given.flag.text).to_owned(),
            argument: param.is_named_by(&given.flag.text).then(|| param.name.to_owned()),
            values: given.values.iter().map(|value| value.to_value(ValueKind::Word)).collect(),
            next_word: None,
            passed_on,
        });
    }

    /// Whether the word comes after an option such as python's `-m`.
    fn is_for_module(&self, at: usize) -> bool {
        at >= self.tail && self.slots.iter().any(|slot| slot.takes == Takes::Last)
    }

    /// Gives `vitest --run` the words of `vitest run`. Returns whether it has added one.
    fn spell_out_subcommand(&self, at: usize, words: &mut Vec<Word>) -> bool {
        let option = self.given.iter().find(|given| is_subcommand(given));
        let name = option.map(|given| given.flag.text.trim_start_matches('-'));
        let name = name.filter(|name| words.get(at).is_none_or(|own| own.value.text != *name));
        name.inspect(|name| words.insert(at, word(name, WordPart::Detail))).is_some()
    }

    /// Gives `pnpm lint` and `pnpm run lint` the same words. Returns whether it has added one.
    fn mark_optional_run(&self, specs: &Specs, program: &str, words: &mut Vec<Word>) -> bool {
        let runs_script = |node: &Node| node.steps.iter().any(|step| SCRIPTS.contains(&step.verb));
        match &mut words[..] {
            _ if !runs_script(&self.node) => false,
            [run, script, ..] if run.part == WordPart::Subcommand && run.value.text == RUN => {
                // `npm run publish` is not `npm publish`.
                let command = specs.node(&format!("{program} {}", script.value.text));
                if command.is_none_or(|(node, _)| runs_script(&node)) {
                    run.part = WordPart::Filler;
                }
                false
            }
            [first, ..] if first.value.text != RUN && self.node.words => {
                words.insert(0, word(RUN, WordPart::Filler));
                true
            }
            _ => false,
        }
    }
}

fn is_subcommand(given: &Given) -> bool {
    given.param.is_some_and(|param| param.role == Role::Subcommand)
}

fn word(text: &str, part: WordPart) -> Word {
    Word { value: Value::known(text, ValueKind::Word), part, is_path: false }
}
