//! One simple command: its words and assignments, and the function or program that they name.

use std::rc::Rc;

use super::redirections::{Redirections, Subject};
use super::{ScopeKind, Shell, condition};
use crate::field::Field;
use crate::flow::Flow;
use crate::state::Function;
use crate::syntax::{Expansion, Part, Simple, Word, name_length};

impl Shell<'_> {
    pub(super) fn simple(&mut self, simple: &Simple) -> Flow {
        self.budget.spend(simple.source.len());
        self.source = self.placeholders.as_written(&simple.source).into();
        self.expanding(|shell| {
            let first = simple.words.first().and_then(Word::as_bare);
            if matches!(first, Some("[" | "[[" | "test" | "let")) {
                return shell.test(simple);
            }
            let declares =
                matches!(first, Some("export" | "local" | "declare" | "typeset" | "readonly"));
            let mut words = Vec::with_capacity(simple.words.len());
            for word in &simple.words {
                if declares && word.assigns {
                    words.push(shell.declaration(word, first));
                } else if first == Some("noglob") {
                    words.append(&mut shell.without_globs(word));
                } else {
                    shell.expand_word(word, &mut words);
                }
            }
            let redirections = shell.expand_redirections(&simple.redirects);
            if words.is_empty() {
                shell.without_program(simple, redirections)
            } else {
                shell.with_program(&simple.assignments, words, redirections)
            }
        })
    }

    /// The assignments before a program are exported to it alone.
    fn with_program(
        &mut self,
        assignments: &[Word],
        words: Vec<Field>,
        redirections: Redirections,
    ) -> Flow {
        let mut hidden = Vec::new();
        for word in assignments {
            let (name, values) = self.assignment(word);
            let earlier = self.state.variable(&name).cloned();
            self.state.export(&name, values);
            hidden.push((name, earlier));
        }
        let function = words[0].as_known().and_then(|name| match self.language.ignores_case {
            true => self.state.functions.get(&*name.to_lowercase()).cloned(),
            false => self.state.functions.get(name).cloned(),
        });
        let flow = match function {
            Some(function) => self
                .redirected(redirections, Subject::Other, |shell| shell.function(&function, words)),
            None => self.redirected(redirections, Subject::Program, |shell| shell.run(words)),
        };
        for (name, variable) in hidden.into_iter().rev() {
            self.state.restore(&name, variable);
        }
        flow
    }

    fn without_program(&mut self, simple: &Simple, redirections: Redirections) -> Flow {
        for word in &simple.assignments {
            let (name, values) = self.assignment(word);
            self.state.assign(&name, values);
        }
        // The status is that of the last substitution.
        let status = self.substitutions.pop().unwrap_or(Flow::Succeed);
        if simple.assignments.is_empty()
            && let Some(stdin) = &redirections.stdin
        {
            // `$(< file)`
            self.print(stdin.clone());
        }
        self.redirected(redirections, Subject::Other, |_| status)
    }

    /// `test`, `[`, `[[` and `let`: a call, whose status may be known from its operands.
    fn test(&mut self, simple: &Simple) -> Flow {
        let (name, operands) = (simple.words[0].as_bare(), &simple.words[1..]);
        let (mut words, result) = match name {
            Some("let") => self.arithmetic_test(operands),
            Some("[[") => self.extended_test(&operands[..operands.len().saturating_sub(1)]),
            _ => {
                let mut words = self.expand_words(operands);
                words.pop_if(|last| name == Some("[") && last.is("]"));
                let result = condition::decide(&words, None);
                (words, result)
            }
        };
        words.insert(0, Field::known(if name == Some("let") { "let" } else { "test" }));
        let redirections = self.expand_redirections(&simple.redirects);
        self.redirected(redirections, Subject::Program, |shell| match (shell.run(words), result) {
            (Flow::Call(call), Some(holds)) => {
                Flow::Wrap(call, Box::new(if holds { Flow::Succeed } else { Flow::Fail }))
            }
            (flow, _) => flow,
        })
    }

    fn arithmetic_test(&mut self, mut operands: &[Word]) -> (Vec<Field>, Option<bool>) {
        // The scanner gives `((...))` as `let` with one arithmetic expansion.
        if let [word] = operands
            && let [Part::Expansion { kind, .. }] = &word.parts[..]
            && let Expansion::Arithmetic(inner) = &**kind
        {
            operands = std::slice::from_ref(inner);
        }
        let words: Vec<Field> = operands.iter().map(|word| self.expand_text(word)).collect();
        words.iter().for_each(|word| self.forget_assigned(&word.text));
        let result = words.last().and_then(condition::decide_arithmetic);
        (words, result)
    }

    fn extended_test(&mut self, operands: &[Word]) -> (Vec<Field>, Option<bool>) {
        let words: Vec<Field> = operands.iter().map(|word| self.expand_text(word)).collect();
        // Expanding the pattern again must not run its substitutions again.
        let repeatable =
            |word: &&Word| word.parts.iter().all(|part| !part.written().contains(['(', '`']));
        let pattern = operands.last().filter(repeatable).and_then(|word| self.expand_pattern(word));
        let result = pattern.and_then(|pattern| condition::decide(&words, Some(&pattern)));
        (words, result)
    }

    /// The name and the new values of `name=value`, `name+=value` or `name=(a b)`.
    fn assignment(&mut self, word: &Word) -> (String, Vec<Field>) {
        let field = self.expand_text(word);
        let items = match word.parts.last() {
            Some(Part::Array(items)) => Some(self.expand_words(items)),
            _ => None,
        };
        self.assigned(&field, items)
    }

    pub(super) fn assigned(
        &mut self,
        field: &Field,
        items: Option<Vec<Field>>,
    ) -> (String, Vec<Field>) {
        let (name, rest) = field.head().split_at(name_length(field.head()));
        let written = format!("${name}");
        let values = match (rest.starts_with('='), rest.starts_with("+="), items) {
            (true, _, Some(items)) if !items.iter().any(|item| item.text.starts_with('[')) => items,
            (true, _, None) => vec![field.after(name.len() + 1)],
            (_, true, Some(items)) => [self.lookup(name, &written), items].concat(),
            (_, true, None) => {
                let mut value = self.lookup(name, &written).into_iter().next().unwrap_or_default();
                value.push(&field.after(name.len() + 2));
                vec![value]
            }
            _ => vec![Field::any(&written)],
        };
        self.budget.spend(values.iter().map(|value| 64 + value.text.len()).sum());
        if self.state.shares_variables() {
            self.budget.spend(self.state.cost_of_copy());
        }
        (name.to_owned(), values)
    }

    /// An operand of `local` and its kin. An array is assigned here, as no field can hold it.
    fn declaration(&mut self, word: &Word, builtin: Option<&str>) -> Field {
        if !matches!(word.parts.last(), Some(Part::Array(_))) {
            return self.expand_text(word);
        }
        let (name, values) = self.assignment(word);
        if matches!(builtin, Some("local" | "declare" | "typeset")) {
            self.hide(&name);
        }
        self.state.assign(&name, values);
        Field::known(format!("({name})"))
    }

    fn function(&mut self, function: &Function, mut words: Vec<Field>) -> Flow {
        let name = words.remove(0).text;
        if self.active.iter().filter(|active| **active == name).count() >= 2 {
            return self.unknowable("the function keeps calling itself");
        }
        self.active.push(name);
        let outer = std::mem::replace(&mut self.state.arguments, Rc::new(words));
        let origin = std::mem::replace(&mut self.origin, function.origin.clone());
        let flow = self.scope(ScopeKind::Function, |shell| shell.command(&function.body));
        self.origin = origin;
        self.state.arguments = outer;
        self.active.pop();
        flow
    }
}
