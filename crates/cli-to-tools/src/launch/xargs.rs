//! Programs that run a command for many items: `xargs`, `parallel`, `fd -x`.

use super::{Launcher, Request};
use crate::arguments::Arguments;
use crate::field::Field;
use crate::flow::Flow;
use crate::shell::Shell;
use crate::stream::{Content, Stream};

/// With more runs than this, the command is read once, for any item.
const MAX_RUNS: usize = 64;

/// `xargs WORDS`: the items come from the input, from after `:::`, or from a search.
pub struct Xargs;

impl Launcher for Xargs {
    fn launch(&self, shell: &mut Shell, request: &mut Request) -> Option<Flow> {
        let (args, mut command) = (request.args, std::mem::take(&mut request.operands));
        command.pop_if(|last| last.is(";"));
        let listed = command.iter().position(|word| word.is(":::")).map(|at| command.split_off(at));
        let input = match (listed, args.last("_file")) {
            (Some(items), _) => Stream::of(Content::Text(Field::joined(&items[1..], "\n"))),
            (_, Some(file)) => shell.files().open(file),
            _ if args.has("_exec") => Stream::listing(args.any_found_in(&[])),
            _ => (*shell.stdin).clone(),
        };
        let marker = marker(args, &command);
        if command.first()?.text.contains(' ') && args.has("_through_shell") {
            command = vec![Field::known("sh"), Field::known("-c"), Field::joined(&command, " ")];
        }
        let place_of_all =
            args.last("_all").and_then(|all| command.iter().position(|it| it == all));
        let run = |shell: &mut Shell, items: &[Field]| {
            let words = match marker {
                // BSD's `-J` puts all the items in place of one word.
                _ if let Some(at) = place_of_all => {
                    [&command[..at], items, &command[at + 1..]].concat()
                }
                Some(marker) => {
                    command.iter().map(|word| word.replace(marker, &items[0])).collect()
                }
                None => [&command, items].concat(),
            };
            let stdin = Stream { tools: input.tools.clone(), ..Stream::default() };
            shell.with_stdin(stdin, |shell| shell.nested(|shell| shell.run(words)))
        };
        Some(match known_runs(args, &input, marker.is_some()) {
            // It fails if any run does.
            Some(runs) => Flow::Pipefail(runs.iter().map(|items| run(shell, items)).collect()),
            None => Flow::any_number_of(
                shell.uncertain_if(true, |shell| run(shell, &[input.line("{}")])),
            ),
        })
    }
}

/// The text that stands for an item in the command. Without one, items go at its end.
fn marker<'a>(args: &'a Arguments, command: &[Field]) -> Option<&'a str> {
    let has_braces = || command.iter().any(|word| word.text.contains("{}"));
    let braces = (args.has("_braces") || !args.has("_plain_braces") && has_braces())
        .then(|| args.last("_braces_suffix").map_or("{}", |own| &own.text));
    args.last("_replace").map(|marker| &*marker.text).or(braces).filter(|it| !it.is_empty())
}

/// The items of each run, if the input is known, needs no unquoting and makes few runs.
fn known_runs(args: &Arguments, input: &Stream, by_line: bool) -> Option<Vec<Vec<Field>>> {
    let Content::Text(text) = &input.content else { return None };
    let text = text.as_known().filter(|text| !text.contains(['\'', '"', '\\', '\0']))?;
    let runs: Vec<Vec<Field>> = if args.has("_delimiter") {
        return None;
    } else if by_line {
        text.lines().map(|line| vec![Field::known(line.trim_start())]).collect()
    } else {
        let batch = args.last("_count").and_then(|count| count.text.parse().ok());
        let items: Vec<Field> = text.split_whitespace().map(Field::known).collect();
        items
            .chunks(batch.filter(|count| *count > 0).unwrap_or(usize::MAX))
            .map(<[_]>::to_vec)
            .collect()
    };
    (1..=MAX_RUNS).contains(&runs.len()).then_some(runs)
}
