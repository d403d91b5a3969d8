//! From the words of a simple command to a call: finds the program's spec, and carries it out.
//!
//! No program is named here. What a call's arguments, effects and output are comes from the steps
//! of its spec, so a user's program is read as well as a bundled one. The cost is that a kind of
//! behaviour for which there is no verb needs code, here or as a launcher.

mod call;
mod effects;
mod gather;
mod items;
mod output;
mod secrets;
mod selection;
mod unknown_runner;

use crate::arguments::Arguments;
use crate::field::Field;
use crate::flow::Flow;
use crate::glob::Glob;
use crate::launch::ScriptFile;
use crate::model::{Invocation, ValueKind};
use crate::path::TextPath;
use crate::shell::{Programs, Shell};
use crate::spec::node::Node;
use crate::spec::step::{Property, Verb};
use crate::spec::{Specs, tool_name, usual_program};
use crate::summary;
use call::{Kind, PendingCall};
pub use secrets::mark_secrets;

impl Programs for Specs {
    fn run(&self, shell: &mut Shell, program: Field, words: Vec<Field>) -> Flow {
        let Some(name) = program_name(&program) else {
            if program.provenance().setup {
                return Flow::Unknown;
            }
            return shell.unknowable("the program is only known at run time");
        };
        let key = spec_key(&name);
        let prefixed =
            shell.language.spec_prefix.and_then(|prefix| self.node(&format!("{prefix}{key}")));
        let mut found = prefixed.or_else(|| self.node(&key));

        let is_path = TextPath::new(&program.text).has_separator()
            || found.is_none() && ScriptFile::is_named_by(&program);
        let kind = if !is_path {
            Kind::Named(name)
        } else if found.as_ref().is_some_and(|(node, _)| is_build_tool(node)) {
            Kind::AtPath
        } else {
            ScriptFile::at(shell.files(), self, &program)
                .map_or(Kind::AtPath, |it| Kind::Script(it.into()))
        };
        // A project's `scripts/install` is not the system's `install`, and need not know `--help`.
        let is_script =
            matches!(&kind, Kind::Script(script) if matches!(**script, ScriptFile::Shell(_)));
        if is_script && !self.is_added(&key) {
            found = None;
        }
        let (node, alias_of) = found.unzip();
        let mut args =
            Arguments::parse(self, alias_of.flatten().map_or(key, str::to_owned), node, words);
        if is_script && !args.has_spec() {
            args.unset_inert();
        }
        let may_test =
            !args.has_spec() && unknown_runner::is_asked_to_test(shell.files(), &args, &program);
        let index = shell.record.calls.len();
        let flow = PendingCall::run(shell, self, args, kind, may_test);
        shell.record.calls[index].program_path = is_path.then(|| program.to_value(ValueKind::Path));
        flow
    }

    fn may_be_summary(&self, text: &str) -> bool {
        summary::may_be_summary(self, text)
    }
}

impl Specs {
    /// What each of a command's words is to its program, which is the first of them. Unlike a
    /// translation, this expands nothing and fills nothing in.
    pub fn invocation(&self, words: &[String]) -> Invocation {
        let Some((program, words)) = words.split_first() else { return Invocation::default() };
        let key = spec_key(program);
        let (node, alias_of) = self.node(&key).unzip();
        let key = alias_of.flatten().map_or(key, str::to_owned);
        Arguments::parse(self, key, node, words.iter().map(Field::known).collect()).invocation(self)
    }
}

/// The builtins whose names are only punctuation go by their other names.
fn spec_key(name: &str) -> String {
    match name {
        "." => "source".into(),
        ":" => "true".into(),
        "[" => "test".into(),
        name => tool_name(name),
    }
}

/// Such a tool is often started through a script of its own name, as `./gradlew` is.
fn is_build_tool(node: &Node) -> bool {
    node.has_subcommands || node.steps.iter().any(|step| step.verb == Verb::Is(Property::Tests))
}

/// The program's name is enough: its folder may be unknown, as in `$(go env GOPATH)/bin/x`.
fn program_name(program: &Field) -> Option<String> {
    let tail = TextPath::new(program.tail());
    if program.holes.is_empty() || tail.has_separator() {
        return Some(tail.file_name().to_owned());
    }
    if let Some(name) = usual_value(program) {
        return Some(name.to_owned());
    }
    let shapes = program.shapes();
    let mut names = shapes.iter().map(|shape| TextPath::new(shape).file_name());
    let name = names.next()?;
    let plain = Glob::literal(name).as_str() == name;
    (plain && names.all(|other| tool_name(other) == tool_name(name))).then(|| name.to_owned())
}

/// What a variable of the environment stands for as a program: its default in `${PYTHON:-python3}`,
/// or the program that it is named after.
fn usual_value(program: &Field) -> Option<&str> {
    let [variable] = &program.provenance().variables[..] else { return None };
    let name = program.text.strip_prefix('$')?.trim_matches(['{', '}']);
    match name.strip_prefix(variable)? {
        "" => usual_program(variable),
        rest => (rest.strip_prefix(":-").or(rest.strip_prefix('-')))
            .filter(|it| it.chars().all(|c| c.is_alphanumeric() || "-_./".contains(c)))
            .map(|default| TextPath::new(default).file_name()),
    }
}
