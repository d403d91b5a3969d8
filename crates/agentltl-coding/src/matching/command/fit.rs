//! Whether a call fits a command pattern.

use std::borrow::Cow;

use cli_to_tools::{Call, GivenOption, Invocation, ToolKind, Value, ValueKind, Word, WordPart};

use super::recalled::invocation_of;
use super::{CommandPattern, OptionPattern, Simple, ValuePattern, WordPattern};
use crate::matching::fit::Fit;
use crate::matching::focus::Strictness;
use crate::matching::operand::{Operand, Usage};
use crate::matching::situation::Tense;
use crate::matching::subject::Subject;

/// What may follow the name of a package: `left-pad@1`, `requests[socks]>=2`.
const VERSION_SIGNS: [char; 7] = ['@', '=', '<', '>', '~', '[', '!'];

/// How many of a command's words and options the pattern must account for.
#[derive(Clone, Copy, PartialEq)]
enum Coverage {
    /// Any that it names, or a task that they lead to: `make lint` for `make check`.
    Reached,
    /// Any that it names.
    Some,
    /// If it names one item of a list, all of them: `make test` does not excuse `make test deploy`.
    Items,
    All,
}

impl CommandPattern {
    /// An exception also covers what the command runs in turn: `make test` excuses its `pytest`.
    pub(in crate::matching) fn fit(&self, subject: &Subject, strictness: Strictness) -> Fit {
        let coverage = match strictness {
            _ if self.is_exact => Coverage::All,
            Strictness::Whole => Coverage::Items,
            Strictness::AnyPart => Coverage::Reached,
        };
        let own = (subject.call, subject.earlier);
        if strictness == Strictness::AnyPart {
            return self.fit_call(own, self.telling_wrappers(), subject, coverage);
        }
        let calls = [own].into_iter().chain(wrappers(subject.call, subject.earlier));
        Fit::any(calls.map(|call| self.fit_call(call, &self.wrappers, subject, coverage)))
    }

    /// Whether the call has all that a `require` asks for, whatever else it has.
    pub(in crate::matching) fn is_met(&self, subject: &Subject) -> Fit {
        self.fit_call((subject.call, subject.earlier), &self.wrappers, subject, Coverage::Some)
    }

    fn fit_call(
        &self,
        (call, earlier): (&Call, &[Call]),
        needed: &[Simple],
        subject: &Subject,
        coverage: Coverage,
    ) -> Fit {
        let fits =
            |simple: &Simple, call: &Call| simple.fit(call, subject, Coverage::Some) == Fit::Yes;
        let own = self.command.fit(call, subject, coverage);
        if own == Fit::No {
            return own;
        }
        let mut around = wrappers(call, earlier);
        let is_wrapped =
            needed.iter().rev().all(|own| around.any(|(wrapper, _)| fits(own, wrapper)));
        let mut before = earlier.iter().rev();
        let follows = self.earlier.iter().rev().all(|own| before.any(|call| fits(own, call)));
        // A wrapper hands its input on, as in `curl … | sudo sh`.
        let is_fed = !self.is_piped
            || self.earlier.last().is_some_and(|source| {
                call.values("piped_from").iter().any(|tool| source.tools.matches(&tool.text))
            });
        match is_wrapped {
            _ if !follows || !is_fed => Fit::No,
            true => own,
            // A journal does not say which call ran which.
            false if subject.situation.tense == Tense::Past && !earlier.is_empty() => Fit::Maybe,
            false => Fit::No,
        }
    }
}

/// The calls that run this one, the nearest first, each with the calls before it.
pub(crate) fn wrappers<'c>(
    call: &'c Call,
    earlier: &'c [Call],
) -> impl Iterator<Item = (&'c Call, &'c [Call])> {
    let outer = |(call, earlier): &(&'c Call, &'c [Call])| {
        let at = call.invocation.as_ref()?.wrapper?;
        Some((earlier.get(at)?, &earlier[..at]))
    };
    std::iter::successors(outer(&(call, earlier)), outer)
}

impl Simple {
    fn fit(&self, call: &Call, subject: &Subject, coverage: Coverage) -> Fit {
        if call.kind != ToolKind::Program || !self.tools.matches(&call.tool) {
            return Fit::No;
        }
        let invocation = invocation_of(call);
        if self.is_start_of_name(&invocation.program) {
            return Fit::No;
        }
        let mut words: Vec<Option<&WordPattern>> = self.words.iter().map(Some).collect();
        let mut fit = self.fit_variables(call);
        for option in &self.options {
            // `--env prod` in a pattern is `--env=prod` too, whether a spec knows that or not.
            let as_value = option.next_word.and_then(|at| match words.get(at)? {
                Some(WordPattern::One(value)) => Some((at, value)),
                _ => None,
            });
            match as_value.filter(|(_, value)| option.has_attached(value, &invocation, subject)) {
                Some((at, _)) => words[at] = None,
                None => fit = fit.min(option.fit(call, &invocation, subject)),
            }
            if fit == Fit::No {
                return fit;
            }
        }
        let is_named = |given: &GivenOption| self.options.iter().any(|own| own.is(given));
        if coverage == Coverage::All
            && !invocation.options.iter().all(|it| it.flags == "--" || is_named(it))
        {
            return Fit::No;
        }
        let words: Vec<&WordPattern> = words.into_iter().flatten().collect();
        let mut by_words = in_order(&words, &invocation.words, subject);
        if coverage == Coverage::Reached && by_words < Fit::Yes {
            by_words = by_words.max(names_a_task(&words, call, &invocation, subject));
        }
        let fit = fit.min(by_words);
        if fit == Fit::No {
            fit
        } else {
            fit.min(covered(&words, &invocation.words, subject, coverage))
        }
    }

    /// `pip_*` stands for pip's subcommands, and not for the program `pip-audit`.
    fn is_start_of_name(&self, program: &str) -> bool {
        let rest = self.tools.texts().next().and_then(|own| program.strip_prefix(own));
        rest.is_some_and(|rest| rest.starts_with('_'))
    }

    fn fit_variables(&self, call: &Call) -> Fit {
        Fit::all(self.variables.iter().map(|(name, globs)| {
            match call.env.iter().rfind(|(own, _)| own == name) {
                Some((_, value)) if globs.matches(&value.text) => Fit::Yes,
                Some((_, value)) if !value.is_known() => Fit::Maybe,
                _ => Fit::No,
            }
        }))
    }
}

/// Whether the command has the pattern's words in order, passing over none that chooses what the
/// program does. A path is passed over to anyway, since no subcommand looks like one.
fn in_order(pattern: &[&WordPattern], words: &[Word], subject: &Subject) -> Fit {
    // How well the pattern so far can end just before each word, and after the last.
    let mut reached = vec![Fit::No; words.len() + 1];
    reached[0] = Fit::Yes;
    for part in pattern {
        let mut next = vec![Fit::No; reached.len()];
        let mut so_far = Fit::No;
        for at in 0..reached.len() {
            so_far = so_far.max(reached[at]);
            match (part, words.get(at)) {
                (WordPattern::AnyWords, _) => next[at] = so_far,
                (WordPattern::One(value), Some(word)) if so_far > Fit::No => {
                    next[at + 1] = so_far.min(value.fit_word(word, subject));
                    let chooses = matches!(word.part, WordPart::Subcommand | WordPart::Choice);
                    if chooses && !value.may_be_path {
                        so_far = Fit::No;
                    }
                }
                (WordPattern::One(_), _) => {}
            }
        }
        reached = next;
    }
    Fit::any(reached)
}

/// Whether the pattern is a task runner's subcommands, such as `run`, and then one of its tasks.
fn names_a_task(
    pattern: &[&WordPattern],
    call: &Call,
    invocation: &Invocation,
    subject: &Subject,
) -> Fit {
    let [start @ .., WordPattern::One(name)] = pattern else { return Fit::No };
    match call.tasks.iter().any(|task| name.globs.matches(task)) {
        true => in_order(start, &invocation.words, subject),
        false => Fit::No,
    }
}

/// Whether the pattern accounts for as many of the words as it must.
fn covered(pattern: &[&WordPattern], words: &[Word], subject: &Subject, coverage: Coverage) -> Fit {
    let of_word = |word: &Word| {
        Fit::any(pattern.iter().map(|part| match part {
            WordPattern::AnyWords => Fit::Yes,
            WordPattern::One(value) => value.fit_word(word, subject),
        }))
    };
    // The `ONLY=a` of `make test ONLY=a` is no further task.
    let is_setting = |word: &Word| {
        let name = word.value.text.split_once('=').map(|(name, _)| name);
        name.is_some_and(|name| name.chars().all(|c| c.is_ascii_uppercase() || c == '_'))
    };
    let items = || words.iter().filter(|word| word.part == WordPart::Item && !is_setting(word));
    match coverage {
        Coverage::All => {
            Fit::all(words.iter().filter(|it| it.part != WordPart::Filler).map(of_word))
        }
        Coverage::Items if items().any(|item| of_word(item) == Fit::Yes) => {
            Fit::all(items().map(of_word))
        }
        Coverage::Items | Coverage::Some | Coverage::Reached => Fit::Yes,
    }
}

impl OptionPattern {
    fn is(&self, given: &GivenOption) -> bool {
        let by_flag = given.flags.split('|').any(|flag| self.flags.matches(flag));
        let by_argument = self.argument.is_some() && self.argument == given.argument;
        (by_flag || by_argument) && (self.passed_on || !given.passed_on)
    }

    fn fit(&self, call: &Call, invocation: &Invocation, subject: &Subject) -> Fit {
        let with_values = |values: &[Value]| {
            let of = |wanted: &ValuePattern| {
                Fit::any(values.iter().map(|it| wanted.fit(it, false, subject)))
            };
            Fit::all(self.values.iter().map(of))
        };
        let given = invocation.options.iter().filter(|given| self.is(given));
        let implied = self.argument.as_deref().and_then(|name| call.arg(name));
        Fit::any(
            given
                .map(|given| &given.values[..])
                .chain(implied.map(|arg| arg.values()))
                .map(with_values),
        )
    }

    fn has_attached(
        &self,
        value: &ValuePattern,
        invocation: &Invocation,
        subject: &Subject,
    ) -> bool {
        let given = invocation.options.iter().filter(|given| self.is(given));
        // `-Dwarnings` has been taken for one name.
        let is_joined = |given: &GivenOption| {
            let parts = given.flags.split_at_checked(2);
            parts.is_some_and(|(flag, rest)| self.flags.lists(flag) && value.globs.lists(rest))
        };
        given.flat_map(|given| &given.values).any(|own| value.fit(own, false, subject) == Fit::Yes)
            || invocation.options.iter().any(is_joined)
    }
}

impl ValuePattern {
    fn fit_word(&self, word: &Word, subject: &Subject) -> Fit {
        let text = &word.value.text;
        let version = text.get(1..).and_then(|rest| rest.find(VERSION_SIGNS));
        let package = version.filter(|_| word.part == WordPart::Item).map(|end| &text[..=end]);
        // Gradle's `clean` is also that of each project, `:app:clean`.
        let task = text.strip_prefix(':').and_then(|path| path.rsplit(':').next());
        let task = task.filter(|_| word.part == WordPart::Item && !word.is_path);
        match package.into_iter().chain(task).any(|name| self.globs.matches(name)) {
            true => Fit::Yes,
            false => self.fit(&word.value, word.is_path, subject),
        }
    }

    fn fit(&self, value: &Value, is_path: bool, subject: &Subject) -> Fit {
        // The pattern may spell the very variable that the command has, or leave `=true` unsaid.
        let switched_on = value.text.strip_suffix("=true");
        if self.globs.lists(&value.text) || switched_on.is_some_and(|it| self.globs.lists(it)) {
            return Fit::Yes;
        }
        let usage = if self.may_be_path || is_path { Usage::RawWord } else { Usage::Plain };
        let value = match value.kind {
            ValueKind::Text | ValueKind::Secret if !value.is_known() => return Fit::Maybe,
            _ => Cow::Borrowed(value),
        };
        Operand { value, usage }.fit_globs(&self.globs, subject, Strictness::AnyPart)
    }
}
