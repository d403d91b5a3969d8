//! One simple command: its words, assignments and redirections.

use std::rc::Rc;

use super::state::Function;
use super::{Content, ScopeKind, Shell, Stream, condition};
use crate::expand::Field;
use crate::syntax::{Compound, Expansion, Part, Redirect, Simple, Target, Word, name_length};
use crate::{Access, Arg, FileTool, Flow, TreeChange};

/// The tool of a call that only carries redirections: `> file`, `{ a; b; } > file`.
const CARRIER: &str = "redirect";

/// The redirections of one command, expanded.
#[derive(Default)]
struct Redirections {
    stdin: Option<Stream>,
    inputs: Vec<Field>,
    outputs: Vec<Output>,
    /// Where the standard output goes, if not where it went before.
    stdout: Option<Sink>,
}

struct Output {
    path: Field,
    appends: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Sink {
    Output(usize),
    Elsewhere,
}

impl Shell<'_> {
    /// Runs something that expands words, after the substitutions in those words.
    pub(super) fn expanding(&mut self, run: impl FnOnce(&mut Self) -> Flow) -> Flow {
        let outer = std::mem::take(&mut self.substitutions);
        let flow = run(self);
        let mut steps = std::mem::replace(&mut self.substitutions, outer);
        if steps.is_empty() {
            return flow;
        }
        steps.push(flow);
        Flow::Seq(steps)
    }

    pub(super) fn simple(&mut self, simple: &Simple) -> Flow {
        self.spend(simple.source.len());
        self.source = self.unmark(&simple.source).into();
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
                } else {
                    shell.expand_word(word, &mut words);
                }
            }
            let redirections = shell.redirections(&simple.redirects);
            if words.is_empty() {
                return shell.without_program(simple, redirections);
            }
            let mut hidden = Vec::new();
            for word in &simple.assignments {
                let (name, values) = shell.assignment(word);
                hidden.push((shell.state.variables.get(&*name).cloned(), name.clone()));
                shell.state.export(&name, values);
            }
            let function =
                words[0].as_known().and_then(|name| shell.state.functions.get(name)).cloned();
            let flow = shell.redirected(redirections, function.is_none(), |shell| match function {
                Some(function) => shell.function(&function, words),
                None => shell.run(words),
            });
            for (variable, name) in hidden.into_iter().rev() {
                shell.state.restore(&name, variable);
            }
            flow
        })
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
        self.redirected(redirections, false, |_| status)
    }

    fn test(&mut self, simple: &Simple) -> Flow {
        let (name, operands) = (simple.words[0].as_bare(), &simple.words[1..]);
        let arithmetic = match operands.first().map(|word| &word.parts[..]) {
            Some([Part::Expansion { kind, .. }])
                if let Expansion::Arithmetic(inner) = &**kind
                    && operands.len() == 1 =>
            {
                Some(inner)
            }
            _ => None,
        };
        let (mut words, result);
        if name == Some("let") {
            words = arithmetic
                .map_or(operands, std::slice::from_ref)
                .iter()
                .map(|word| self.expand_text(word))
                .collect::<Vec<_>>();
            words.iter().for_each(|word| self.forget_assigned(&word.text));
            result = words.last().and_then(condition::decide_arithmetic);
        } else if name == Some("[[") {
            let operands = &operands[..operands.len().saturating_sub(1)];
            words = operands.iter().map(|word| self.expand_text(word)).collect();
            // Expanding the pattern again must not run its substitutions again.
            let repeatable =
                |word: &&Word| word.parts.iter().all(|part| !part.written().contains(['(', '`']));
            let pattern =
                operands.last().filter(repeatable).and_then(|word| self.expand_pattern(word));
            result = pattern.and_then(|pattern| condition::decide(&words, Some(&pattern)));
        } else {
            words = self.expand_words(operands);
            words.pop_if(|last| name == Some("[") && last.is("]"));
            result = condition::decide(&words, None);
        }
        words.insert(0, Field::known(if name == Some("let") { "let" } else { "test" }));
        let redirections = self.redirections(&simple.redirects);
        self.redirected(redirections, true, |shell| match (shell.run(words), result) {
            (Flow::Call(call), Some(holds)) => {
                Flow::Wrap(call, Box::new(if holds { Flow::Succeed } else { Flow::Fail }))
            }
            (flow, _) => flow,
        })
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
        self.spend(
            values.iter().map(|value| 64 + value.text.len()).sum::<usize>()
                + 16 * self.state.variables.len(),
        );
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

    pub(super) fn redirected_compound(&mut self, compound: &Compound, redirects: &Simple) -> Flow {
        self.source = self.unmark(&redirects.source).into();
        self.expanding(|shell| {
            let redirections = shell.redirections(&redirects.redirects);
            shell.redirected(redirections, false, |shell| shell.compound(compound))
        })
    }

    fn redirections(&mut self, redirects: &[Redirect]) -> Redirections {
        let mut found = Redirections::default();
        for Redirect { descriptor, target } in redirects {
            let stdin = match target {
                Target::Heredoc(body) => {
                    let text = body.get().map(|body| self.expand_text(body)).unwrap_or_default();
                    self.spend(text.text.len());
                    Stream::of(Content::Text(text))
                }
                Target::HereString(word) => {
                    let mut text = self.expand_text(word);
                    text.push(&Field::known("\n"));
                    Stream { tools: text.trail().tools.clone(), ..Stream::of(Content::Text(text)) }
                }
                Target::Read(word) => {
                    let path = self.path_of(word);
                    let stream = self.open(&path);
                    found.inputs.push(path);
                    stream
                }
                Target::Overwrite(word) | Target::Append(word) | Target::Duplicate(word) => {
                    let path = self.path_of(word);
                    let duplicates = matches!(target, Target::Duplicate(_))
                        && (!path.holes.is_empty()
                            || path.text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-'));
                    if descriptor.is_none_or(|descriptor| descriptor == 1) {
                        found.stdout = Some(if duplicates {
                            Sink::Elsewhere
                        } else {
                            Sink::Output(found.outputs.len())
                        });
                    }
                    if !duplicates {
                        found
                            .outputs
                            .push(Output { path, appends: matches!(target, Target::Append(_)) });
                    }
                    continue;
                }
            };
            if descriptor.is_none_or(|descriptor| descriptor == 0) {
                found.stdin = Some(stdin);
            }
        }
        found
    }

    fn path_of(&mut self, word: &Word) -> Field {
        let fields = self.expand_words(std::slice::from_ref(word));
        Field::one_of(&Field::joined(&fields, " ").text, &fields)
    }

    /// Runs something under redirections. They go on its call if it is `a_call`, else on a carrier.
    fn redirected(
        &mut self,
        mut redirections: Redirections,
        a_call: bool,
        run: impl FnOnce(&mut Self) -> Flow,
    ) -> Flow {
        if redirections.stdin.is_none()
            && redirections.outputs.is_empty()
            && redirections.inputs.is_empty()
            && redirections.stdout.is_none()
        {
            return run(self);
        }
        let paths = redirections
            .inputs
            .iter()
            .chain(redirections.outputs.iter().map(|output| &output.path));
        let touches_files = paths.into_iter().any(|path| !crate::program::is_device(path));
        let (cwd, source) = (Rc::clone(&self.state.cwd), Rc::clone(&self.source));
        let mut carrier = (touches_files && !a_call)
            .then(|| self.record_call(CARRIER.into(), TreeChange::ReadOnly));
        let first = self.calls.len();
        let stdin = redirections.stdin.take().map_or_else(|| Rc::clone(&self.stdin), Rc::new);
        let outer = std::mem::replace(&mut self.stdin, stdin);
        let (flow, printed) = self.capture(run);
        self.stdin = outer;
        self.source = source;
        let cwd = std::mem::replace(&mut self.state.cwd, cwd);

        // The call, and those that it only wraps.
        let mut chain: Vec<usize> = carrier.into_iter().collect();
        let mut link = &flow;
        while a_call && let Flow::Call(call) | Flow::Wrap(call, _) = link {
            chain.push(*call);
            link = if let Flow::Wrap(_, inner) = link { inner } else { &Flow::Succeed };
        }
        if chain.is_empty() && touches_files {
            carrier = Some(self.record_call(CARRIER.into(), TreeChange::ReadOnly));
            chain.extend(carrier);
        }
        let authored = self.calls[first..].iter().all(|call| {
            matches!(
                &*call.tool,
                "echo" | "printf" | "cat" | "true" | "write_output" | "sudo" | "command" | CARRIER
            )
        });
        if let Some(call) = chain.first() {
            self.redirect_effects(*call, &redirections, &printed, authored);
        }
        let (into, from) = (redirections.outputs.iter(), redirections.inputs.iter());
        let replaced = into
            .clone()
            .filter(|output| !output.appends && !crate::program::is_device(&output.path));
        for (name, paths) in [
            ("redirect_to", into.map(|output| self.path_value(&output.path)).collect::<Vec<_>>()),
            ("overwrite_to", replaced.map(|output| self.path_value(&output.path)).collect()),
            ("redirect_from", from.map(|path| self.path_value(path)).collect()),
        ] {
            for call in chain.iter().filter(|_| !paths.is_empty()) {
                let args = &mut self.calls[*call].args;
                match args.iter_mut().find(|(own, _)| own == name) {
                    Some((_, Arg::Many(own))) => own.extend(paths.iter().cloned()),
                    _ => args.push((name.to_owned(), Arg::Many(paths.clone()))),
                }
            }
        }
        self.state.cwd = cwd;
        match redirections.stdout {
            None => self.print(printed),
            Some(Sink::Elsewhere) => {
                self.stdout.mixed |= printed.mixed;
                self.stdout.calls.extend(printed.calls);
            }
            Some(Sink::Output(_)) => {}
        }
        // A file that cannot be opened fails even `echo`.
        let flow = match flow {
            Flow::Wrap(call, inner) if a_call && touches_files && *inner == Flow::Succeed => {
                Flow::Call(call)
            }
            flow => flow,
        };
        match carrier {
            Some(carrier) => Flow::Seq(vec![Flow::Wrap(carrier, Box::new(Flow::Succeed)), flow]),
            None => flow,
        }
    }

    fn redirect_effects(
        &mut self,
        call: usize,
        redirections: &Redirections,
        printed: &Stream,
        authored: bool,
    ) {
        for path in &redirections.inputs {
            self.affect(call, Access::Read, path, Some(FileTool::Read));
        }
        for (index, Output { path, appends }) in redirections.outputs.iter().enumerate() {
            let is_stdout = redirections.stdout == Some(Sink::Output(index));
            let like = (authored && is_stdout).then_some(if *appends {
                FileTool::Edit
            } else {
                FileTool::Write
            });
            let stream = if is_stdout { printed.clone() } else { Stream::of(Content::Unknown) };
            self.write(call, path, like, stream, *appends);
        }
    }
}
