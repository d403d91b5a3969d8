//! What a program runs in turn: a wrapper's command, a Makefile's recipe, a script.
//!
//! Each way of running commands is a [`Launcher`] in a module of its own, with one line in
//! `list.rs` that gives it a verb. A spec's step then names it: `make $_goals`. A launcher finds
//! the commands and hands them to the shell, so their calls and effects need nothing more. The
//! verbs are text and not an enum, which costs a short search at each launch.

mod builtin;
mod cmd;
mod code;
mod find;
mod git_alias;
mod just;
mod make;
mod packages;
mod powershell;
mod push;
mod rake;
mod script_file;
mod shells;
mod tasks;
mod terminals;
mod unknown;
mod wrappers;
mod xargs;
mod zmv;

use crate::arguments::Arguments;
use crate::field::Field;
use crate::flow::{Flow, Statuses};
use crate::shell::{BASH, Shell};
use crate::spec::Specs;
use crate::spec::node::Role;
use crate::spec::step::Mode;
use crate::state::State;
use crate::stream::Stream;
pub use builtin::run_builtin;
pub use code::evaluate_plainly;
pub use script_file::ScriptFile;
pub use unknown::find_command;

/// One way in which programs run other commands.
pub trait Launcher {
    /// Reads the commands through `shell`, and returns their flow; nothing if it runs none that
    /// are known. What it changes in `shell.state` is undone afterwards.
    fn launch(&self, shell: &mut Shell, request: &mut Request) -> Option<Flow>;

    /// Corrects the arguments before they are recorded, where a spec cannot describe them.
    fn correct(&self, _args: &mut Arguments) {}

    /// Whether it is for the subcommands that a spec does not declare, and for those alone.
    fn takes_undeclared(&self) -> bool {
        false
    }
}

/// The call that a launcher works for.
pub struct Request<'r> {
    /// Its index in the shell's record.
    pub call: usize,
    pub args: &'r Arguments<'r>,
    /// The values of the step's operands.
    pub operands: Vec<Field>,
    pub specs: &'r Specs,
    /// What the program itself prints, if the launcher knows.
    pub printed: Option<Stream>,
}

macro_rules! launchers {
    ($($verb:literal => $launcher:expr,)*) => { &[$(($verb, &$launcher)),*] };
}
const LAUNCHERS: &[(&str, &dyn Launcher)] = include!("list.rs");

pub fn verbs() -> Vec<&'static str> {
    LAUNCHERS.iter().map(|(verb, _)| *verb).collect()
}

pub fn named(verb: &str) -> Option<&'static dyn Launcher> {
    LAUNCHERS.iter().find(|(own, _)| *own == verb).map(|(_, launcher)| *launcher)
}

/// Launches with the environment that the call's arguments give, and in these modes.
pub fn run(
    launcher: &dyn Launcher,
    shell: &mut Shell,
    request: &mut Request,
    modes: &[Mode],
) -> Option<Flow> {
    let remote = modes.contains(&Mode::Remote);
    let outer = shell.state.clone();
    if remote {
        shell.state = State::at(Field::any("."));
        shell.state.remote = true;
    }
    for setting in request.args.with_role(Role::Env) {
        shell.state.export_setting(setting);
    }
    // A program knows nothing of the builtins of the shell that has started it.
    let language = std::mem::replace(&mut shell.language, BASH);
    let outer_tasks = std::mem::take(&mut shell.record.tasks);
    let flow = launcher.launch(shell, request);
    let tasks = std::mem::replace(&mut shell.record.tasks, outer_tasks);
    shell.record.calls[request.call].tasks.extend(tasks);
    shell.language = language;
    if remote {
        shell.state = outer;
    } else if !modes.contains(&Mode::SameShell) {
        shell.state.go_back_to(outer);
    }

    let flow = flow?;
    // `ssh host true` and `sudo -n true` are there to fail when the wrapper does.
    let probes = remote || request.args.has("_no_prompt");
    Some(if modes.contains(&Mode::Background) {
        Flow::Seq(vec![Flow::Background(Box::new(flow)), Flow::Unknown])
    } else if probes && flow.statuses() == Statuses::SUCCESS {
        Flow::And(vec![Flow::Unknown, flow])
    } else {
        flow
    })
}
