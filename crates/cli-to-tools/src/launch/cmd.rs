//! `cmd /c`, and what its `start` runs.

use super::{Launcher, Request};
use crate::field::Field;
use crate::flow::Flow;
use crate::shell::{CMD, Shell};

/// `cmd WORDS`: the words are put together again as the line that Windows hands to `cmd`.
pub struct Cmd;

impl Launcher for Cmd {
    fn launch(&self, shell: &mut Shell, request: &mut Request) -> Option<Flow> {
        let line = match &request.operands[..] {
            [] => return None,
            [only] => only.clone(),
            words => without_outer_quotes(Field::joined(
                &words.iter().map(as_passed).collect::<Vec<_>>(),
                " ",
            )),
        };
        shell.effects(request.call).note_code_sources(&line);
        Some(shell.new_shell(|shell| {
            shell.language = CMD;
            shell.code(&line)
        }))
    }
}

/// `cmd_start WORDS`: a first word that is empty or has a blank is the title of the window.
pub struct Start;

impl Launcher for Start {
    fn launch(&self, shell: &mut Shell, request: &mut Request) -> Option<Flow> {
        let is_title = |word: &Field| word.is("") || word.text.contains(' ');
        let has_title = is_title(request.operands.first()?);
        let words = request.operands.drain(usize::from(has_title)..);
        let words: Vec<_> = words
            .skip_while(|word| word.text.starts_with('/') && word.text.len() <= "/wait".len())
            .collect();
        (!words.is_empty()).then(|| shell.nested(|shell| shell.run(words)))
    }
}

fn as_passed(word: &Field) -> Field {
    let quote = Field::known("\"");
    if word.text.contains(' ') || word.is("") {
        Field::joined(&[quote.clone(), word.clone(), quote], "")
    } else {
        word.clone()
    }
}

/// `cmd` drops a quote at the start and the last one, unless they are around a program's path.
fn without_outer_quotes(line: Field) -> Field {
    let last = line.find_all("\"").last().filter(|last| *last > 0 && line.head().starts_with('"'));
    let is_program = |inner: &Field| {
        [".exe", ".cmd", ".bat"].iter().any(|own| inner.text.to_lowercase().ends_with(own))
    };
    match last.map(|last| (line.slice(1..last), line.after(last + 1))) {
        Some((inner, rest)) if !is_program(&inner) => Field::joined(&[inner, rest], ""),
        _ => line,
    }
}
