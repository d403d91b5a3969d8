//! What programs print, as far as later words of the line depend on it.

use super::arguments::Parsed;
use super::effects::{below, last_part, may_be_log};
use crate::expand::{Field, unescape};
use crate::place::base_name;
use crate::repository::Repository;
use crate::shell::{Content, Shell, Stream};
use crate::{Access, FileTool};

const MAX_PRINTF: usize = 4 << 20;

impl Shell<'_> {
    /// The output of a `print` step, whose first operand says what kind it is.
    pub(super) fn output(&mut self, call: usize, parsed: &Parsed, step: &str) -> Stream {
        let (kind, operands) = step.split_once(' ').unwrap_or((step, ""));
        let operands = parsed.operands(operands);
        let written = self.source.clone();
        let value = match (kind, &operands[..]) {
            ("echo" | "printf", _) => return self.authored(parsed, kind),
            ("cat" | "tee" | "head" | "tail" | "grep" | "sed" | "lines", _) => {
                return self.filter(call, parsed, kind, &operands);
            }
            ("setup", _) => return Stream::of(Content::Setup),
            ("nothing", _) => return Stream::default(),
            ("files", _) => return Stream::of(Content::Lines(files(parsed, &operands))),
            ("names", [_, ..])
                if let Some(names) =
                    operands.iter().map(|path| self.listed(path)).collect::<Option<Vec<_>>>() =>
            {
                return Stream::of(Content::Lines(Field::one_of(&written, &names)));
            }
            ("numbers", _) => return Stream::of(Content::Lines(Field::number(&written))),
            ("number", _) => Some(Field::number(&written)),
            ("hash", _) => Some(Field::shaped(
                &written,
                vec!["[0-9a-f]*[0-9a-f][0-9a-f][0-9a-f][0-9a-f]".into()],
            )),
            ("pwd", _) => Some((*self.state.cwd).clone()),
            ("absolute", [path]) => Some(self.real_path(path)),
            ("dirname", [path]) => folder_of(path),
            ("basename", [path]) => Some(last_part(path)),
            ("basename", [path, suffix]) => {
                path.as_known().zip(suffix.as_known()).map(|(path, suffix)| {
                    Field::known(
                        base_name(path)
                            .strip_suffix(suffix)
                            .filter(|stem| !stem.is_empty())
                            .unwrap_or(base_name(path)),
                    )
                })
            }
            ("which", [name]) => Some(Field::any(&written).child(name)),
            ("temporary", _) => Some(self.temporary(parsed, operands.first())),
            ("date", [format]) => format.as_known().and_then(|format| date_shape(format, &written)),
            ("root", _) => {
                self.repository().map(|repository| Field::known(repository.root.as_str()))
            }
            ("branch", _) => Some(self.current_branch()),
            _ => None,
        };
        Stream::of(value.map_or(Content::Unknown, |mut line| {
            line.push(&Field::known("\n"));
            Content::Text(line)
        }))
    }

    pub(super) fn unknown_output(&self, call: usize, parsed: &Parsed) -> Stream {
        let sets_up = |word: &Field| {
            matches!(
                &*word.text,
                "init"
                    | "hook"
                    | "shellenv"
                    | "activate"
                    | "completion"
                    | "completions"
                    | "env"
                    | "docker-env"
            )
        };
        let setup = parsed.node.argv
            && parsed.words.iter().take(2).any(sets_up)
            && self.stdin.tools.is_empty();
        let mut reads = self.calls[call]
            .effects
            .iter()
            .filter(|effect| effect.like == Some(FileTool::Read) && effect.access == Access::Read);
        let mixed = self.stdin.mixed || reads.any(|effect| may_be_log(&effect.path.text));
        Stream { mixed, ..Stream::of(if setup { Content::Setup } else { Content::Unknown }) }
    }

    pub(super) fn repository(&self) -> Option<Repository> {
        Repository::find(
            self.place.host,
            self.state.cwd.as_known().filter(|_| !self.state.remote)?.into(),
        )
    }

    fn real_path(&self, path: &Field) -> Field {
        let whole = self.absolute(path);
        whole
            .as_known()
            .map_or(whole.clone(), |path| Field::known(self.place.host.resolve(path.into())))
    }

    fn authored(&mut self, parsed: &Parsed, kind: &str) -> Stream {
        let text = if kind == "printf" {
            printf(
                parsed
                    .values("_format")
                    .split_at(usize::from(parsed.words.first().is_some_and(|word| word.is("--"))))
                    .1,
            )
        } else {
            let mut text = Field::joined(parsed.values("words"), " ");
            if parsed.has("escapes") {
                text = map_known(&text, unescape);
            }
            text.push(&Field::known(if parsed.has("no_newline") { "" } else { "\n" }));
            Some(text)
        };
        if let Some(variable) = parsed.last("_into") {
            self.state.assign(
                &variable.text,
                vec![text.unwrap_or_else(|| Field::any(&format!("${}", variable.text)))],
            );
            return Stream::default();
        }
        let mixed = text.as_ref().is_some_and(|text| crate::summary::may_be_summary(&text.text));
        let tools = text.iter().flat_map(|text| text.trail().tools.clone()).collect();
        Stream { mixed, tools, ..Stream::of(text.map_or(Content::Unknown, Content::Text)) }
    }

    /// What `ls` prints for an operand that is no folder.
    fn listed(&self, path: &Field) -> Option<Field> {
        let text = path.as_known().filter(|_| !self.is_folder(path))?;
        if path.trail().pattern.is_some() || self.is_plain_file(path) {
            return Some(path.clone());
        }
        // A glob that matches nothing now may match by the time that it runs.
        text.contains(['*', '?']).then(|| Field::shaped(text, vec![text.to_owned()]))
    }

    fn temporary(&self, parsed: &Parsed, template: Option<&Field>) -> Field {
        let random = |count| Field::shaped("XXXXXX", vec!["[0-9A-Za-z]".repeat(count)]);
        let mut name = match template {
            None => Field::joined(&[Field::known("tmp."), random(10)], ""),
            Some(template) => match template.tail().rfind("XXX") {
                Some(at) => {
                    let end = template.text.len() - template.tail().len() + at + 3;
                    let count = template.tail()[..at + 3]
                        .bytes()
                        .rev()
                        .take_while(|byte| *byte == b'X')
                        .count();
                    Field::joined(
                        &[template.slice(0..end - count), random(count), template.after(end)],
                        "",
                    )
                }
                None => Field::joined(&[template.clone(), random(8)], "."),
            },
        };
        parsed.last("_suffix").into_iter().for_each(|suffix| name.push(suffix));
        let set = self.state.variables.get("TMPDIR").and_then(|variable| variable.values.first());
        match parsed.last("_folder").filter(|folder| !folder.is("true")) {
            Some(folder) => folder.child(&name),
            None if template.is_some() && !parsed.holds("_temporary|_folder") => name,
            None => {
                let system = self.place.host.var("TMPDIR").unwrap_or_else(|| "/tmp".into());
                set.cloned()
                    .unwrap_or_else(|| Field::known(system.trim_end_matches('/')))
                    .child(&name)
            }
        }
    }
}

/// The paths that a search lists: those below its operands whose names fit its `include` globs.
pub(super) fn files(parsed: &Parsed, operands: &[Field]) -> Field {
    let globs = parsed.values("include").iter().filter(|glob| !glob.text.starts_with('!'));
    let plain = |glob: &Field| {
        glob.as_known().filter(|glob| !glob.contains('{')).map_or("*", base_name).to_owned()
    };
    let mut names: Vec<String> = globs.take(64).map(plain).collect();
    let extensions = parsed.values("extension").iter().take(64);
    names.extend(extensions.map(|extension| format!("*{}", plain(extension))));
    if names.is_empty() {
        names.push("*".into());
    }
    let here = [Field::known(".")];
    let mut shapes = Vec::new();
    for root in if operands.is_empty() { &here } else { operands } {
        match root.as_known() {
            Some(pathspec) if pathspec.starts_with(':') => shapes.push("*".into()),
            Some(pathspec) if pathspec.contains('*') => shapes.push(format!("./{pathspec}")),
            _ => shapes.extend(names.iter().flat_map(|name| below(root, name))),
        }
    }
    Field::shaped("{}", shapes)
}

fn folder_of(path: &Field) -> Option<Field> {
    let tail = path.tail().trim_end_matches('/');
    match (tail.rfind('/'), path.text.len() - path.tail().len()) {
        (Some(0), 0) => Some(Field::known("/")),
        (Some(slash), start) => Some(path.slice(0..start + slash)),
        (None, _) => {
            path.as_known().map(|path| Field::known(if path.starts_with('/') { "/" } else { "." }))
        }
    }
}

fn date_shape(format: &str, written: &str) -> Option<Field> {
    let mut pieces = format.strip_prefix('+')?.split('%');
    let mut shape = crate::Glob::literal(pieces.next()?).as_str().to_owned();
    for piece in pieces {
        let rest = piece.strip_prefix(['Y', 'y', 'm', 'd', 'H', 'M', 'S', 's', 'F', 'T', 'j'])?;
        shape.extend(["[0-9]*[0-9]", crate::Glob::literal(rest).as_str()]);
    }
    Some(Field::shaped(written, vec![shape]))
}

fn map_known(field: &Field, map: fn(&str) -> String) -> Field {
    let mut result = Field::default();
    let mut holes = field.holes.iter();
    for (_, text) in field.stretches() {
        result.push(&Field::known(map(text)));
        holes.next().into_iter().for_each(|hole| result.push(&field.slice(hole.range.clone())));
    }
    result
}

/// The output of `printf`, for formats with no more than `%s`, `%b`, `%d` and `%%`.
fn printf(words: &[Field]) -> Option<Field> {
    let (format, mut arguments) = words.split_first()?;
    if !format.holes.is_empty() {
        return arguments.is_empty().then(|| map_known(format, unescape));
    }
    let mut text = Field::default();
    loop {
        let (left, mut rest) = (arguments.len(), format.text.as_str());
        while let Some((before, after)) = rest.split_once('%') {
            text.push(&Field::known(unescape(before)));
            let conversion = after.bytes().next()?;
            let argument = if conversion == b'%' { None } else { arguments.split_off_first() };
            match (conversion, argument) {
                (b'%', _) => text.push(&Field::known("%")),
                (b's', Some(argument)) => text.push(argument),
                (b'd', Some(argument))
                    if argument
                        .text
                        .parse::<u32>()
                        .is_ok_and(|n| n.to_string() == argument.text) =>
                {
                    text.push(argument)
                }
                (b'b', Some(argument)) => text.push(&map_known(argument, unescape)),
                (b's' | b'b', None) => {}
                _ => return None,
            }
            rest = &after[1..];
        }
        text.push(&Field::known(unescape(rest)));
        if arguments.is_empty() || arguments.len() == left {
            return Some(text);
        } else if text.text.len() > MAX_PRINTF {
            return None;
        }
    }
}
