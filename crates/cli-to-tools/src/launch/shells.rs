//! Programs that hand code to a shell, and shells themselves.

use std::rc::Rc;

use super::{Launcher, Request};
use crate::field::Field;
use crate::flow::Flow;
use crate::shell::Shell;
use crate::stream::Content;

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
        let script = match given {
            None if matches!(shell.stdin.content, Content::Empty) => return None,
            None => None,
            Some(code) if args.has("_code") => {
                shell.effects(request.call).note_code_sources(code);
                None
            }
            Some(path) => {
                shell.record.note_script(request.call, path);
                Some(shell.open_script(request.call, path)?)
            }
        };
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
                [path, arguments @ ..] if let Some(script) = &script => {
                    shell.start_script(path, script, arguments)
                }
                _ => {
                    let arguments = operands.iter().skip_while(|word| word.is("-"));
                    shell.state.arguments = Rc::new(arguments.cloned().collect());
                    shell.read_input()
                }
            }
        }))
    }
}
