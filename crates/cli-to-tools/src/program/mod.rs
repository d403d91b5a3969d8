//! From expanded words to a call: its spec, its arguments, its effects and what it runs in turn.

mod arguments;
mod effects;
mod filters;
mod find;
mod git;
mod inline;
mod just;
mod make;
mod output;
mod packages;
mod patch;
mod reach;
mod scripts;
mod steps;
mod wrappers;

use std::collections::BTreeSet;

use arguments::{Parsed, Slot};
pub use effects::is_device;

use crate::expand::{Field, add_names};
use crate::place::base_name;
use crate::shell::{Content, Shell};
use crate::spec::node::{Node, Role, Takes, Verb};
use crate::{Arg, Call, Flow, Glob, TreeChange, Value, ValueKind, tool_name};

/// With more secrets on a line, all its free text is taken for secret instead of being searched.
const MAX_SECRETS: usize = 32;

impl<'a> Shell<'a> {
    /// Records the call that these words make, and the calls that it makes in turn.
    pub fn run(&mut self, mut words: Vec<Field>) -> Flow {
        if words.is_empty() {
            return Flow::Succeed;
        }
        self.spend(words.iter().map(|word| word.text.len() + 32).sum());
        let program = words.remove(0);
        let Some(name) = program_name(&program) else {
            return if program.trail().setup {
                Flow::Unknown
            } else {
                self.unknowable("the program is only known at run time")
            };
        };
        let key = match name.as_str() {
            "." => "source".into(),
            ":" => "true".into(),
            "[" => "test".into(),
            name => tool_name(name),
        };
        let specs = self.specs;
        let alias = self.powershell.then(|| specs.node(&format!("powershell_{key}"))).flatten();
        let mut found = alias.or_else(|| specs.node(&key));
        // A project's `scripts/install` is not the system's `install`; `./gradlew` is gradle.
        let bundled = found.as_ref().is_some_and(|(node, _)| {
            node.steps.iter().any(|step| step.verb == Verb::Tests) || node.has_subcommands
        });
        let script =
            (program.text.contains('/') && !bundled).then(|| self.script_at(&program)).flatten();
        if script.is_some() && !specs.is_added(&key) {
            found = None;
        }
        let (node, alias_of) = found.unwrap_or((Node { argv: true, ..Node::default() }, None));
        let mut parsed = Parsed::new(specs, alias_of.map_or(key, str::to_owned), node, words);
        if let Some(script) = script {
            // A script need not know `--help`.
            parsed.slots.retain(|slot| slot.role != Role::Inert || !parsed.node.tool.is_empty());
            return self.call(parsed, |shell, call, parsed| {
                Some(shell.run_script(call, &program, script, &parsed.words))
            });
        }
        let builtin = !program.text.contains('/');
        self.call(parsed, |shell, call, parsed| {
            let name = if shell.powershell { &parsed.tool } else { &name };
            let flow = builtin.then(|| shell.builtin(name, &parsed.words))??;
            if let "eval" | "source" | "." = name.as_str() {
                shell.note_sources(call, &parsed.words);
            }
            Some(flow)
        })
    }

    /// Starts a call with what the shell knows of it.
    pub fn record_call(&mut self, tool: String, tree: TreeChange) -> usize {
        let exported = self.state.variables.iter().filter(|(_, variable)| variable.exported);
        let env: Vec<_> = exported
            .filter_map(|(name, variable)| {
                Some((name.to_string(), variable.values.first()?.to_value(ValueKind::Word)))
            })
            .collect();
        self.spend(
            self.source.len() + env.iter().map(|(_, value)| 32 + value.text.len()).sum::<usize>(),
        );
        self.calls.push(Call {
            tool,
            source: self.source.to_string(),
            cwd: self.state.cwd.as_known().filter(|_| !self.state.remote).map(Into::into),
            env,
            branch: self.switched().map(|branch| branch.to_value(ValueKind::Word)),
            tree,
            origin: self.origin.clone(),
            remote: self.state.remote,
            ..Call::default()
        });
        self.calls.len() - 1
    }

    fn arguments(&mut self, parsed: &Parsed) -> Vec<(String, Arg)> {
        let mut args = Vec::with_capacity(parsed.slots.len() + 1);
        let word = |at: usize| parsed.words[at].to_value(kind_of(parsed.roles[at]));
        if parsed.node.argv && !parsed.words.is_empty() {
            args.push(("argv".to_owned(), Arg::Many((0..parsed.words.len()).map(word).collect())));
        }
        for slot in parsed.slots.iter().filter(|slot| !slot.name.starts_with('_')) {
            args.extend(self.argument(slot).map(|arg| (slot.name.to_string(), arg)));
        }
        if let [first, ..] = parsed.operands[..]
            && parsed.node.words
        {
            args.push(("subcommand".into(), Arg::One(word(first))));
            args.push((
                "words".into(),
                Arg::Many(parsed.operands.iter().map(|at| word(*at)).collect()),
            ));
        }
        if !parsed.node.argv {
            // A secret must be among the arguments, or nothing would hide it in the call's source.
            let unnamed = |slot: &&Slot| slot.role == Role::Secret && slot.name.starts_with('_');
            let secrets = parsed.slots.iter().filter(unnamed).flat_map(|slot| &slot.values);
            let extra: Vec<_> = (parsed.extra.iter().map(|word| word.to_value(ValueKind::Word)))
                .chain(secrets.map(|word| word.to_value(ValueKind::Secret)))
                .collect();
            args.extend((!extra.is_empty()).then(|| ("extra_args".into(), Arg::Many(extra))));
        }
        if let Content::Text(text) = &self.stdin.content
            && !parsed.has("stdin")
        {
            let secret = parsed.holds("password_stdin|with_token|_secret_stdin");
            args.push((
                "stdin".into(),
                Arg::One(text.to_value(if secret { ValueKind::Secret } else { ValueKind::Text })),
            ));
            self.spend(text.text.len());
        }
        if !self.stdin.tools.is_empty() {
            args.push(("piped_from".into(), names(&self.stdin.tools)));
        }
        args
    }

    fn argument(&mut self, slot: &Slot) -> Option<Arg> {
        let mut value = |field: &Field| match slot.role {
            Role::Cwd if !self.state.remote => {
                let mut folder = self.path_value(&self.state.cwd.clone());
                folder.alias(&field.text);
                folder
            }
            Role::Location if effects::is_elsewhere(field) => field.to_value(ValueKind::Word),
            role if role.is_path() => self.path_value(field),
            role => field.to_value(kind_of(role)),
        };
        Some(match slot.takes {
            Takes::Bool | Takes::Attached => Arg::Flag,
            Takes::Count => Arg::Number(slot.count),
            Takes::Int if let Ok(number) = slot.values.last()?.text.parse() => Arg::Number(number),
            Takes::Int | Takes::Str | Takes::Optional | Takes::Last => {
                Arg::One(value(slot.values.last()?))
            }
            _ if slot.values.is_empty() => return None,
            _ => Arg::Many(slot.values.iter().map(value).collect()),
        })
    }

    /// Adds to `piped_from` the tools whose output a call runs as code.
    fn note_sources(&mut self, call: usize, code: &[Field]) {
        let mut tools = self.stdin.tools.clone();
        let before = tools.len();
        for field in code.iter().take(1) {
            let content = field.trail().content.as_ref().unwrap_or(field);
            add_names(&mut tools, &content.trail().tools);
            if let Some(file) = self.written(field) {
                add_names(&mut tools, &file.stream.tools);
            }
        }
        if tools.len() > before {
            self.calls[call].put("piped_from", names(&tools));
        }
    }
}

impl Call {
    fn put(&mut self, name: &str, arg: Arg) {
        match self.args.iter_mut().find(|(own, _)| own == name) {
            Some((_, own)) => *own = arg,
            None => self.args.push((name.to_owned(), arg)),
        }
    }
}

/// A secret is also in the words of the wrappers around its call, and of an `echo` that feeds it.
pub fn mark_secrets(calls: &mut [Call]) {
    let values = calls.iter().flat_map(|call| &call.args).flat_map(|(_, arg)| arg.values());
    let secrets =
        values.filter(|value| value.kind == ValueKind::Secret).map(|value| value.text.trim());
    let secrets: BTreeSet<String> =
        secrets.filter(|text| !text.is_empty()).map(str::to_owned).collect();
    for (_, arg) in calls.iter_mut().flat_map(|call| &mut call.args).filter(|_| !secrets.is_empty())
    {
        let values = match arg {
            Arg::One(value) => std::slice::from_mut(value),
            Arg::Many(values) => values,
            Arg::Flag | Arg::Number(_) => continue,
        };
        for value in values.iter_mut().filter(|value| value.kind == ValueKind::Text) {
            if secrets.len() > MAX_SECRETS
                || secrets.iter().any(|secret| value.text.contains(secret))
            {
                value.kind = ValueKind::Secret;
            }
        }
    }
}

fn names(names: &[String]) -> Arg {
    Arg::Many(names.iter().map(|name| Value::known(name, ValueKind::Word)).collect())
}

fn kind_of(role: Role) -> ValueKind {
    match role {
        // The words of an inner command are judged on its own call.
        Role::Text | Role::Command => ValueKind::Text,
        Role::Secret => ValueKind::Secret,
        _ => ValueKind::Word,
    }
}

/// The program's name is enough: its folder may be unknown, as in `$(go env GOPATH)/bin/x`.
fn program_name(program: &Field) -> Option<String> {
    if program.holes.is_empty() || program.tail().contains('/') {
        return Some(base_name(program.tail()).to_owned());
    }
    let shapes = program.shapes();
    let mut names = shapes.iter().map(|shape| base_name(shape));
    let name = names.next()?;
    let plain = Glob::literal(name).as_str() == name;
    (plain && names.all(|other| tool_name(other) == tool_name(name))).then(|| name.to_owned())
}
