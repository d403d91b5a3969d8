//! Programs whose operands are a command: `sudo`, `env`, `npx`.

use std::mem::take;

use camino::Utf8Path;

use super::unknown::{is_command_line, read_line};
use super::{Launcher, Request};
use crate::field::Field;
use crate::flow::Flow;
use crate::path::{Child, TextPath};
use crate::shell::Shell;
use crate::spec::tool_name;

/// `run WORDS`
pub struct Run;

impl Launcher for Run {
    fn launch(&self, shell: &mut Shell, request: &mut Request) -> Option<Flow> {
        let words = command(shell, request)?;
        Some(shell.nested(|shell| shell.run(words)))
    }
}

/// `try WORDS`: the words may be no command at all, so only a program with a spec counts, or one
/// that the project has installed for its package manager to start.
pub struct Try;

impl Launcher for Try {
    fn launch(&self, shell: &mut Shell, request: &mut Request) -> Option<Flow> {
        let words = command(shell, request)?;
        let program = words[0].as_known().filter(|name| !name.starts_with('-'))?;
        let is_installed = || {
            let files = shell.files();
            let mut folders = files.local_cwd().into_iter().flat_map(Utf8Path::ancestors);
            request.args.node.words
                && folders
                    .any(|it| files.host().exists(&it.child("node_modules/.bin").child(program)))
        };
        if request.specs.node(&tool_name(program)).is_none() && !is_installed() {
            return None;
        }
        Some(shell.nested(|shell| shell.run(words)))
    }
}

/// `each WORDS`: each word that starts like a command is a shell line of its own.
pub struct Each;

impl Launcher for Each {
    fn launch(&self, shell: &mut Shell, request: &mut Request) -> Option<Flow> {
        let lines = request.operands.iter().filter(|it| is_command_line(request.specs, it));
        let flows: Vec<Flow> = lines.map(|line| read_line(shell, line)).collect();
        // The other words may be commands too.
        shell.record.unread += 1;
        (!flows.is_empty()).then_some(Flow::Seq(flows))
    }
}

/// `env WORDS`: like `run`, but the `$(...)` in `env $(cat .env) program` is taken for settings.
pub struct Env;

impl Launcher for Env {
    fn launch(&self, shell: &mut Shell, request: &mut Request) -> Option<Flow> {
        let prints_settings = |word: &Field| {
            word.head().is_empty()
                && word.text.starts_with("$(")
                && !TextPath::new(word.tail()).has_separator()
                && word.shapes() == ["*"]
        };
        let (_program, before) = request.operands.split_last()?;
        let settings =
            before.iter().take_while(|it| prints_settings(it) || shell.state.export_setting(it));
        request.operands.drain(..settings.count());
        Run.launch(shell, request)
    }
}

/// The words from the program on, once the settings before it are exported.
fn command(shell: &mut Shell, request: &mut Request) -> Option<Vec<Field>> {
    let mut words = take(&mut request.operands);
    let settings = words.iter().take_while(|word| shell.state.export_setting(word)).count();
    words.drain(..settings);
    let program = words.first_mut()?;
    // The programs that have `words` are runners and package managers, which take a package.
    if request.args.node.words
        && let Some(name) = package_program(program)
    {
        *program = Field::known(name);
    }
    Some(words)
}

/// The program of a package: `prisma@latest`, `@angular/cli`, `ruff==0.5`.
fn package_program(package: &Field) -> Option<&str> {
    let head = package.head();
    let version = head.char_indices().skip(1).find(|(_, c)| matches!(c, '@' | '='));
    let name = version.map(|(at, _)| &head[..at]).or(package.as_known())?;
    if name.starts_with('.') || TextPath::new(name).is_absolute() {
        return None;
    }
    Some(match name.strip_prefix('@').and_then(|scoped| scoped.split_once('/')) {
        Some((scope, "cli" | "test")) => scope,
        Some((_, name)) => name,
        None => name,
    })
}
