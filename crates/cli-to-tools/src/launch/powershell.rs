//! The ways in which PowerShell is given code, and in which it starts a program.

use base64::Engine;

use super::{Launcher, Request};
use crate::field::Field;
use crate::flow::Flow;
use crate::shell::{POWERSHELL, Shell};
use crate::stream::Content;
use crate::syntax::split_at_blanks;

/// `powershell CODE`: the words, or else the input, are code for the shell that is running.
pub struct Code;

impl Launcher for Code {
    fn launch(&self, shell: &mut Shell, request: &mut Request) -> Option<Flow> {
        let code = Field::joined(&request.operands, " ");
        shell.effects(request.call).note_code_sources(&code);
        shell.language = POWERSHELL;
        Some(if request.operands.is_empty() { run_input(shell) } else { shell.eval(&code) })
    }
}

/// `pwsh WORDS`: a new PowerShell, which is given code, a script or its input.
pub struct Start;

impl Launcher for Start {
    fn launch(&self, shell: &mut Shell, request: &mut Request) -> Option<Flow> {
        let (args, operands) = (request.args, &request.operands[..]);
        let script = args.last("file").map(|path| (path, operands)).or_else(|| {
            operands
                .split_first()
                .filter(|(first, _)| !args.has("_inline") && POWERSHELL.names_script(first))
        });
        let code = match (args.last("encoded"), script, operands) {
            (Some(encoded), ..) => decode(encoded),
            (_, Some((path, arguments)), _) => {
                let script = shell.open_script(request.call, path)?;
                return Some(shell.new_shell(|shell| {
                    shell.language = POWERSHELL;
                    shell.start_script(path, &script, arguments)
                }));
            }
            (.., []) if matches!(shell.stdin.content, Content::Empty) => return None,
            _ => Field::joined(operands, " "),
        };
        shell.effects(request.call).note_code_sources(&code);
        Some(shell.new_shell(|shell| {
            shell.language = POWERSHELL;
            if code.is("") || code.is("-") { run_input(shell) } else { shell.eval(&code) }
        }))
    }
}

/// `start_process PROGRAM WORDS`: the words are joined, and the program splits them again.
pub struct StartProcess;

impl Launcher for StartProcess {
    fn launch(&self, shell: &mut Shell, request: &mut Request) -> Option<Flow> {
        let (program, arguments) = request.operands.split_first()?;
        let split = |word: &Field| match word.as_known().and_then(split_at_blanks) {
            Some(words) => words.into_iter().map(Field::known).collect(),
            None => vec![word.clone()],
        };
        let words = [program.clone()].into_iter().chain(arguments.iter().flat_map(split)).collect();
        Some(shell.nested(|shell| shell.run(words)))
    }
}

/// `starship init powershell | iex` only sets the shell up.
fn run_input(shell: &mut Shell) -> Flow {
    if matches!(shell.stdin.content, Content::Setup) { Flow::Unknown } else { shell.read_input() }
}

/// The code of `-EncodedCommand`, which is UTF-16 in Base64.
fn decode(encoded: &Field) -> Field {
    let text = encoded.as_known().and_then(|text| {
        let bytes = base64::engine::general_purpose::STANDARD.decode(text).ok()?;
        let units: Vec<u16> =
            bytes.as_chunks().0.iter().map(|pair| u16::from_le_bytes(*pair)).collect();
        String::from_utf16(&units).ok()
    });
    text.map_or_else(|| Field::any(&encoded.text), Field::known)
}
