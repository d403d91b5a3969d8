//! What programs print, as far as later words of the line depend on it.

mod filters;
mod printf;
mod words;

use super::items;
use crate::arguments::Arguments;
use crate::field::Field;
use crate::files::may_be_log;
use crate::model::{Access, FileTool};
use crate::shell::Shell;
use crate::spec::step::Printed;
use crate::stream::{Content, Stream};
use crate::syntax::unescape;

/// Subcommands with which tools print the code that sets them up in a shell: `pyenv init -`.
#[rustfmt::skip]
const SETUP_WORDS: [&str; 10] = [
    "init", "hook", "shell-hook", "shellenv", "activate", "completion", "completions", "env",
    "docker-env", "print-dev-env",
];

/// Works out what one call prints.
pub struct Printer<'p, 'a> {
    pub shell: &'p mut Shell<'a>,
    pub call: usize,
    pub args: &'p Arguments<'p>,
}

impl Printer<'_, '_> {
    /// The output that a `print` step describes.
    pub fn print(&mut self, kind: Printed, operands: &[Field]) -> Stream {
        let (files, args, written) = (self.shell.files(), self.args, &*self.shell.source);
        let line = |word: Option<Field>| {
            word.map_or(Content::Unknown, |mut word| {
                word.push(&Field::known("\n"));
                Content::Text(word)
            })
        };
        let only = operands.first().filter(|_| operands.len() == 1);
        Stream::of(match kind {
            Printed::Echo if args.has_any(&["_otherwise", "_changed"]) => {
                return self.print_text(None);
            }
            Printed::Echo => return self.print_text(Some(echo(args))),
            Printed::Printf => return self.print_text(printf::format(args.values("_format"))),
            Printed::Lines(filter) => {
                return filters::pass(&mut self.shell.effects(self.call), filter, args, operands);
            }
            Printed::Setup => Content::Setup,
            Printed::Nothing => Content::Empty,
            Printed::Files if args.has("_listing") => {
                return Stream::listing(args.any_found_in(operands));
            }
            Printed::Files => Content::Lines(args.any_found_in(operands)),
            Printed::Names => {
                words::listed(files, operands, written).map_or(Content::Unknown, Content::Lines)
            }
            Printed::Children => return Stream::listing(items::children(files, args, operands)),
            Printed::Paths => {
                let paths: Vec<_> = operands.iter().map(|path| files.absolute(path)).collect();
                line(Some(Field::joined(&paths, "\n")))
            }
            Printed::Joined => line(Some(Field::joined(operands, "/"))),
            Printed::Numbers => Content::Lines(Field::number(written)),
            Printed::Number => line(Some(Field::number(written))),
            Printed::Hash => line(Some(words::hash(written))),
            Printed::Pwd => line(Some((*files.state.cwd).clone())),
            Printed::Absolute => line(only.map(|path| words::real_path(files, path))),
            Printed::Dirname => line(only.and_then(Field::folder)),
            Printed::Basename => line(words::basename(operands)),
            Printed::Which => line(only.map(|name| Field::any(written).child(name))),
            Printed::Temporary => line(Some(words::temporary(files, args, operands.first()))),
            Printed::Date => line(only.and_then(|format| words::date(format.as_known()?, written))),
            Printed::Root => {
                line(files.repository().map(|repository| Field::known(repository.root)))
            }
            Printed::Branch => line(Some(files.current_branch())),
        })
    }

    /// The output of a call whose spec does not describe it.
    pub fn unknown(&self) -> Stream {
        let (args, stdin) = (self.args, &self.shell.stdin);
        let sets_up = args.node.argv
            && args.words.iter().take(2).any(|word| SETUP_WORDS.contains(&&*word.text))
            && stdin.tools.is_empty();
        let effects = self.shell.record.calls[self.call].effects.iter();
        let mut shown =
            effects.filter(|it| it.access == Access::Read && it.like == Some(FileTool::Read));
        let mixed = stdin.mixed || shown.any(|effect| may_be_log(&effect.path.text));
        let content = if sets_up { Content::Setup } else { Content::Unknown };
        Stream { mixed, listed: stdin.listed, echoed: stdin.echoed.clone(), ..Stream::of(content) }
    }

    /// Text that the line itself gives. `printf -v` puts it in a variable instead.
    fn print_text(&mut self, text: Option<Field>) -> Stream {
        if let Some(variable) = self.args.last("_into") {
            match text {
                Some(text) => self.shell.state.assign(&variable.text, vec![text]),
                None => self.shell.state.forget(&variable.text),
            }
            return Stream::default();
        }
        let Some(text) = text else { return Stream::of(Content::Unknown) };
        let echoed = vec![text.text.as_str().into()];
        Stream { echoed, tools: text.provenance().tools.clone(), ..Stream::of(Content::Text(text)) }
    }
}

fn echo(args: &Arguments) -> Field {
    let mut text = Field::joined(args.values("words"), if args.has("_lines") { "\n" } else { " " });
    if args.has("escapes") {
        text = text.map_known(unescape);
    }
    text.push(&Field::known(if args.has("no_newline") { "" } else { "\n" }));
    text
}
