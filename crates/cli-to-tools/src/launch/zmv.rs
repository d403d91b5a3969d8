//! zsh's `zmv`, which renames every file that fits a pattern.

use super::{Launcher, Request};
use crate::field::Field;
use crate::flow::Flow;
use crate::glob::Glob;
use crate::shell::{Shell, expand_glob};
use crate::syntax::name_length;
use crate::syntax::zsh::Modifier;

/// With more files than this, the command is read once, for any of them.
const MAX_FILES: usize = 64;

/// `zmv PATTERN TARGET`: gives a `mv`, `cp` or `ln` for each file. The new name is only a shape.
pub struct Zmv;

impl Launcher for Zmv {
    fn launch(&self, shell: &mut Shell, request: &mut Request) -> Option<Flow> {
        let [pattern, target] = &request.operands[..] else { return None };
        let programs = [("_copy", "cp"), ("_link", "ln")];
        let program = programs.iter().find(|(option, _)| request.args.has(option));
        let program = Field::known(program.map_or("mv", |(_, program)| *program));
        let mut sources = match pattern.as_known().map(as_glob) {
            Some(glob) => expand_glob(shell.files(), Field::known(&*glob), vec![glob]),
            None => vec![pattern.clone()],
        };
        if sources.len() > MAX_FILES {
            sources = vec![Field::shaped(&pattern.text, vec![as_glob(&pattern.text)])];
        }
        let shape = target.as_known().map_or_else(|| "*".into(), target_shape);
        let target = Field::shaped(&target.text, vec![shape]);
        let run =
            |source| shell.nested(|shell| shell.run(vec![program.clone(), source, target.clone()]));
        Some(Flow::Pipefail(sources.into_iter().map(run).collect()))
    }
}

/// The pattern without its groups. One with alternatives stands for anything.
fn as_glob(pattern: &str) -> String {
    let piece = |piece: &str| if piece.contains('|') { "*".to_owned() } else { piece.to_owned() };
    pattern.split(['(', ')']).map(piece).collect()
}

/// The target with a star for each `$1`, `${f:r}` and, as `-W` has them, each wildcard.
fn target_shape(target: &str) -> String {
    let literal = |text: &str| {
        text.split('*')
            .map(|it| Glob::literal(it).as_str().to_owned())
            .collect::<Vec<_>>()
            .join("*")
    };
    let mut pieces = target.split('$');
    let mut shape = literal(pieces.next().unwrap_or_default());
    for piece in pieces {
        let rest = match piece.strip_prefix('{') {
            Some(braced) => braced.rsplit_once('}').map_or("", |(_, rest)| rest),
            None => piece[name_length(piece)..].trim_start_matches(|c: char| c.is_ascii_digit()),
        };
        shape.extend(["*", &literal(Modifier::leading(rest).1)]);
    }
    shape
}
