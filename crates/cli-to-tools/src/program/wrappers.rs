//! Programs that run other commands.

use std::rc::Rc;

use super::arguments::Parsed;
use crate::expand::Field;
use crate::shell::{Content, Shell, State, Stream};
use crate::spec::node::{Role, Step, Verb};
use crate::syntax::name_length;
use crate::{Flow, tool_name};

/// `xargs -I` runs its command once for each known line, up to this many.
const MAX_RUNS: usize = 64;

/// How a wrapper runs its command.
#[derive(Clone, Copy, Default)]
pub struct Inner {
    pub remote: bool,
    pub background: bool,
}

impl Shell<'_> {
    /// The flow of what a step runs, or nothing if it runs nothing that is known.
    pub(super) fn run_inner(
        &mut self,
        call: usize,
        parsed: &Parsed,
        step: &Step,
        inner: Inner,
    ) -> Option<Flow> {
        let outer = self.state.clone();
        if inner.remote {
            self.state = State { cwd: Rc::new(Field::any(".")), remote: true, ..State::default() };
        }
        let settings =
            parsed.slots.iter().filter(|slot| slot.role == Role::Env).flat_map(|slot| &slot.values);
        settings.for_each(|setting| _ = self.export_setting(setting));
        let operands = parsed.operands(step.operands);
        let flow = match step.verb {
            Verb::Run | Verb::Try => self.run_words(parsed, operands, step.verb == Verb::Try),
            Verb::Shell if operands.is_empty() => None,
            Verb::Shell => {
                self.note_sources(call, &operands);
                Some(self.new_shell(|shell| shell.eval(&Field::joined(&operands, " "))))
            }
            Verb::Powershell if operands.is_empty() => {
                Some(self.unknowable("PowerShell runs text that is only known at run time"))
            }
            Verb::Powershell => Some(self.new_shell(|shell| {
                shell.powershell = true;
                shell.code(&Field::joined(&operands, " "))
            })),
            Verb::Interpret => self.interpret(call, parsed, &operands),
            Verb::Xargs => self.xargs(parsed, operands),
            Verb::Make => self.make(parsed, &operands),
            Verb::Just => self.just(parsed, &operands),
            Verb::Script => self.package_script(parsed, operands),
            _ => self.git_alias(parsed),
        };
        // These two run a builtin in the current shell.
        if !matches!(&*parsed.tool, "command" | "builtin") {
            self.state = State {
                branch: if inner.remote { outer.branch.clone() } else { self.state.branch.take() },
                ..outer
            };
        }
        // `ssh host true` and `sudo -n true` fail when the wrapper does.
        let probes = inner.remote || parsed.has("_no_prompt");
        flow.map(|flow| {
            if inner.background {
                Flow::Seq(vec![Flow::Background(Box::new(flow)), Flow::Unknown])
            } else if probes && flow.exits() == (true, false) {
                Flow::And(vec![Flow::Unknown, flow])
            } else {
                flow
            }
        })
    }

    /// Exports `NAME=value`, if the word is one.
    pub(super) fn export_setting(&mut self, word: &Field) -> bool {
        let name = &word.text[..name_length(word.head())];
        let assigns = !name.is_empty() && word.head()[name.len()..].starts_with('=');
        if assigns {
            self.state.export(name, vec![word.after(name.len() + 1)]);
        }
        assigns
    }

    /// With `if_known`, the words may not be a command at all, so only a known program counts.
    pub(super) fn run_words(
        &mut self,
        parsed: &Parsed,
        mut words: Vec<Field>,
        if_known: bool,
    ) -> Option<Flow> {
        let mut settings = 0;
        while let [word, rest @ ..] = &words[settings..] {
            // `env $(cat .env) program`
            let loaded = parsed.tool == "env"
                && word.head().is_empty()
                && !word.tail().contains('/')
                && word.text.starts_with("$(")
                && !rest.is_empty()
                && word.shapes() == ["*"];
            if !loaded && !self.export_setting(word) {
                break;
            }
            settings += 1;
        }
        words.drain(..settings);
        let program = words.first_mut()?;
        if parsed.node.words {
            *program = package_program(program);
        }
        if if_known
            && (!program.holes.is_empty()
                || program.text.starts_with('-')
                || self.specs.node(&tool_name(&program.text)).is_none())
        {
            return None;
        }
        Some(self.step(|shell| shell.run(words)))
    }

    /// Runs a command for items that come from its input, from after `:::`, or from a search.
    fn xargs(&mut self, parsed: &Parsed, mut command: Vec<Field>) -> Option<Flow> {
        command.pop_if(|last| last.is(";"));
        let listed = command.iter().position(|word| word.is(":::")).map(|at| command.split_off(at));
        let input = match (listed, parsed.last("_file")) {
            (Some(items), _) => Stream::of(Content::Text(Field::joined(&items[1..], "\n"))),
            (_, Some(file)) => self.open(file),
            _ if parsed.has("_exec") => {
                Stream::of(Content::Lines(super::output::files(parsed, &[])))
            }
            _ => (*self.stdin).clone(),
        };
        let mentions_braces = command.iter().any(|word| word.text.contains("{}"));
        let braces = (parsed.has("_braces") || parsed.tool != "xargs" && mentions_braces)
            .then(|| parsed.last("_braces_suffix").map_or("{}", |own| &own.text));
        let marker = parsed.last("_replace").map(|marker| &*marker.text).or(braces);
        let marker = marker.filter(|marker| !marker.is_empty());
        // GNU parallel gives its command to a shell.
        if command.first()?.text.contains(' ') && parsed.tool == "parallel" {
            let code = Field::joined(&command, " ");
            command = vec![Field::known("sh"), Field::known("-c"), code];
        }
        let known = match &input.content {
            Content::Text(text) if !parsed.has("_delimiter") => {
                text.as_known().filter(|text| !text.contains(['\'', '"', '\\', '\0']))
            }
            _ => None,
        };
        let batch = parsed
            .last("_count")
            .and_then(|count| count.text.parse().ok())
            .filter(|count| *count > 0);
        let runs: Option<Vec<Vec<Field>>> = known.map(|text| match marker {
            Some(_) => text.lines().map(|line| vec![Field::known(line.trim_start())]).collect(),
            None => {
                let items: Vec<Field> = text.split_whitespace().map(Field::known).collect();
                items.chunks(batch.unwrap_or(usize::MAX)).map(<[_]>::to_vec).collect()
            }
        });
        let run = |shell: &mut Self, items: &[Field]| {
            let words = match marker {
                Some(marker) => {
                    command.iter().map(|word| word.replace(marker, &items[0])).collect()
                }
                None => [&command, items].concat(),
            };
            let stdin = Stream { tools: input.tools.clone(), ..Stream::default() };
            shell.with_stdin(stdin, |shell| shell.step(|shell| shell.run(words)))
        };
        Some(match runs.filter(|runs| (1..=MAX_RUNS).contains(&runs.len())) {
            // It fails if any run does.
            Some(runs) => Flow::Pipefail(runs.iter().map(|items| run(self, items)).collect()),
            None => any_number_of(self.uncertain_if(true, |shell| run(shell, &[input.line("{}")]))),
        })
    }
}

/// A flow that may run never or often, and whose status is lost.
pub fn any_number_of(flow: Flow) -> Flow {
    Flow::Seq(vec![Flow::While(Box::new([Flow::Unknown, flow])), Flow::Unknown])
}

/// The program of a package: `prisma@latest`, `@angular/cli`, `ruff==0.5`.
fn package_program(package: &Field) -> Field {
    let head = package.head();
    let version =
        head.char_indices().skip(1).find(|(_, c)| matches!(c, '@' | '=')).map(|(at, _)| at);
    let Some(name) = version
        .map(|at| &head[..at])
        .or(package.as_known())
        .filter(|name| !name.starts_with(['.', '/']))
    else {
        return package.clone();
    };
    Field::known(match name.strip_prefix('@').and_then(|scoped| scoped.split_once('/')) {
        Some((scope, "cli" | "test")) => scope,
        Some((_, name)) => name,
        None => name,
    })
}
