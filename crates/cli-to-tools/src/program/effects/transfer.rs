//! Files that are copied, moved, linked, sent or fetched.

use crate::arguments::Arguments;
use crate::field::Field;
use crate::files::{Effects, Files};
use crate::model::{Access, FileTool};
use crate::path::TextPath;
use crate::spec::node::{Role, Takes};
use crate::stream::{Content, Stream};

#[derive(Clone, Copy, PartialEq)]
pub enum Transfer {
    Copy,
    Move,
    Link,
}

/// Takes the operands to the last one, or into `destination_dir`.
pub fn transfer(effects: &mut Effects, kind: Transfer, args: &Arguments, operands: &[Field]) {
    let here = Field::known("./");
    let given = args.last("destination_dir");
    let (destination, sources) = match (given, operands) {
        (Some(folder), sources) => (folder, sources),
        (None, [_]) if kind == Transfer::Link => (&here, operands),
        (None, [sources @ .., last]) => (last, sources),
        (None, []) => return,
    };
    let into_folder = given.is_some()
        || sources.len() > 1
        || !args.has("no_target_directory") && effects.files().is_folder(destination);
    let takes_hosts = args.slots().iter().any(|slot| slot.role == Role::Location);
    let is_local = |path: &Field| !(takes_hosts && path.is_elsewhere());
    let deep = kind == Transfer::Move
        || kind == Transfer::Copy && args.has_any(&["recursive", "archive", "_deep"]);
    for source in sources {
        let files = effects.files();
        if files.budget.is_spent() {
            break;
        }
        // To rsync, `folder/` is what is in the folder; to all, `folder/.` is.
        let written = TextPath::new(&source.text);
        let only_contents = args.has("_contents")
            || written.parent().is_some() && written.segments().next_back() == Some(".")
            || takes_hosts && written.ends_with_separator();
        let target = match into_folder && !only_contents {
            // A rename gives a new name within the same folder.
            _ if args.has("_beside") && !TextPath::new(&destination.text).has_separator() => {
                source.folder().unwrap_or_else(|| Field::any(&source.text)).child(destination)
            }
            true => destination.child(&source.file_name()),
            false => destination.clone(),
        };
        let recursive = deep && !is_file(files, source);
        let kept = args.has("no_clobber") && files.on_disk(&target, |host, path| host.exists(path));
        let mut content =
            if is_local(source) { files.open(source) } else { Stream::of(Content::Unknown) };
        content.tools.push(args.tool.clone());

        let first = effects.call.effects.len();
        if kind != Transfer::Link && is_local(source) {
            let access = if kind == Transfer::Move { Access::Delete } else { Access::Read };
            effects.add(access, source, None);
        }
        if is_local(destination) && !kept {
            effects.write(&target, Some(FileTool::Write), content, false);
        }
        effects.call.effects[first..].iter_mut().for_each(|effect| effect.recursive = recursive);
    }
}

fn is_file(files: Files, path: &Field) -> bool {
    let whole = files.absolute(path);
    whole.as_known().is_some_and(|it| files.disk.has_written(it) || files.host().is_file(it.into()))
}

/// Reads the files in values such as `@file`, `name=@file;type=x` and `file://path`.
pub fn upload(effects: &mut Effects, values: &[Field]) {
    for value in values {
        let head = value.head();
        let name = head.find(|c: char| !c.is_alphanumeric() && !"_-[].".contains(c)).unwrap_or(0);
        let signs = [(0, "@"), (name, "=@"), (name, "=<"), (0, "file://"), (0, "fileb://")];
        if let Some((at, sign)) = signs.into_iter().find(|(at, sign)| head[*at..].starts_with(sign))
        {
            effects.add(Access::Read, &before(&value.after(at + sign.len()), ";"), None);
        }
    }
}

/// Puts in `output` the files that are fetched: each URL under its own name, in the folder given.
pub fn name_downloads(args: &mut Arguments, urls: &[Field]) {
    let folder = args.last("output_dir").or(args.last("directory_prefix")).cloned();
    let named = args.values("output").iter().cloned();
    let urls = if args.has("output") && !args.has("remote_name") { &[] } else { urls };
    let names = named.chain(urls.iter().map(|url| before(url, "?").file_name()));
    let place = |name: Field| match &folder {
        Some(folder) if !name.is("-") => folder.child(&name),
        _ => name,
    };
    let files: Vec<Field> = names.map(place).collect();
    if !files.is_empty() {
        let takes = if files.len() > 1 { Takes::List } else { Takes::Str };
        let output = args.slot("output", takes, Role::Output);
        (output.takes, output.values) = (takes, files);
    }
}

fn before(field: &Field, separator: &str) -> Field {
    field.split_once(separator).map_or(field.clone(), |(first, _)| first)
}
