//! tmux and screen, which start a command in a window or type it into one.

use super::unknown::{is_command_line, read_line};
use super::{Launcher, Request};
use crate::field::Field;
use crate::flow::Flow;
use crate::shell::Shell;

/// `tmux WORDS`: one word is a shell line, and several are a command. With `_typed` they are keys.
/// After a `;` comes another of tmux's commands.
pub struct Tmux;

impl Launcher for Tmux {
    fn launch(&self, shell: &mut Shell, request: &mut Request) -> Option<Flow> {
        let own = request.operands.split(|word| word.is(";")).next().unwrap_or_default();
        let first = match own {
            [] => None,
            keys if request.args.has("_typed") => type_keys(shell, request, keys),
            [line] => Some(read_line(shell, line)),
            words => Some(shell.nested(|shell| shell.run(words.to_vec()))),
        };
        let next = request.operands.get(own.len() + 1..).map(|words| {
            shell.nested(|shell| shell.run([&[Field::known("tmux")], words].concat()))
        });
        let flows: Vec<Flow> = first.into_iter().chain(next).collect();
        (!flows.is_empty()).then_some(Flow::Seq(flows))
    }
}

/// `keys WORDS`: the words are typed into a window.
pub struct Keys;

impl Launcher for Keys {
    fn launch(&self, shell: &mut Shell, request: &mut Request) -> Option<Flow> {
        let keys = request.operands.iter().skip_while(|word| word.is("stuff"));
        let keys =
            keys.map(|key| key.map_known(|text| text.replace("\\n", "\n").replace("^M", "\n")));
        type_keys(shell, request, &keys.collect::<Vec<_>>())
    }
}

/// The window may hold any program, so only what starts like a command is taken for one.
fn type_keys(shell: &mut Shell, request: &Request, keys: &[Field]) -> Option<Flow> {
    let typed = |key: &Field| match key.as_known() {
        Some("Enter" | "ENTER" | "C-m" | "C-j" | "KPEnter") => Field::known("\n"),
        Some("Space") => Field::known(" "),
        Some(key) if key == "Escape" || key.len() == 3 && key.starts_with("C-") => Field::default(),
        _ => key.map_known(|text| text.replace('\r', "\n")),
    };
    let line = Field::joined(&keys.iter().map(typed).collect::<Vec<_>>(), "");
    is_command_line(request.specs, &line).then(|| read_line(shell, &line))
}
