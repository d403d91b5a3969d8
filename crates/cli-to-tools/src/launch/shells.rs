//! Programs that hand code to a shell, and shells themselves.

use std::rc::Rc;

use super::{Launcher, Request};
use crate::field::Field;
use crate::flow::Flow;
use crate::model::Access;
use crate::shell::{Shell, UNKNOWN_CODE};
use crate::stream::{Content, Stream};

/// `shell WORDS`: the words, joined, are code.
pub struct ShellCode;

impl Launcher for ShellCode {
    fn launch(&self, shell: &mut Shell, request: &mut Request) -> Option<Flow> {
        shell.effects(request.call).note_code_sources(request.operands.first()?);
        Some(shell.new_shell(|shell| shell.eval(&Field::joined(&request.operands, " "))))
    }
}

/// `interpret WORDS`: a shell, which is given `-c` and code, a script, or its input.
pub struct Interpret;

impl Launcher for Interpret {
    fn launch(&self, shell: &mut Shell, request: &mut Request) -> Option<Flow> {
        let (args, operands) = (request.args, &request.operands[..]);
        let given = operands.first().filter(|first| !first.is("-") && !args.has("_stdin"));
        match given {
            None if matches!(shell.stdin.content, Content::Empty) => return None,
            None => {}
            Some(code) if args.has("_code") => shell.effects(request.call).note_code_sources(code),
            Some(path) => {
                let mut effects = shell.effects(request.call);
                effects.note_code_sources(path);
                effects.add(Access::Read, path, None);
                if shell.files().written(path).is_none() && shell.files().is_installed(path) {
                    return None;
                }
            }
        }
        Some(shell.new_shell(|shell| {
            if args.tool == "zsh" {
                shell.become_zsh();
            }
            // The options of a bare `ssh host` are not those of the shell that it starts.
            if !shell.state.remote || !operands.is_empty() {
                shell.shell_options(&args.words);
            }
            match operands {
                [code, rest @ ..] if args.has("_code") => {
                    shell.state.script = rest.first().cloned().map(Rc::new);
                    shell.state.arguments = Rc::new(rest.get(1..).unwrap_or_default().to_vec());
                    shell.eval(code)
                }
                [path, arguments @ ..] if given.is_some() => {
                    let script = shell.files().open(path);
                    shell.start_script(path, &script, arguments)
                }
                _ => run_input(shell, operands),
            }
        }))
    }
}

fn run_input(shell: &mut Shell, operands: &[Field]) -> Flow {
    let script = Rc::clone(&shell.stdin);
    let arguments = operands.iter().skip_while(|word| word.is("-"));
    shell.state.arguments = Rc::new(arguments.cloned().collect());
    shell.with_stdin(Stream::default(), |shell| match &script.content {
        Content::Text(code) => shell.code(code),
        Content::File(path) => shell.read_script(path, &script),
        _ => shell.unknowable(UNKNOWN_CODE),
    })
}
