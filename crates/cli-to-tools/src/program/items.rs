//! The files that a cmdlet or a command of `cmd` is about. These match wildcards themselves, take
//! paths from a pipeline, and narrow them by `include`.

use crate::arguments::Arguments;
use crate::field::Field;
use crate::files::Files;
use crate::path::TextPath;
use crate::shell::expand_wildcards;
use crate::spec::node::{Role, Takes};
use crate::stream::Content;

const MAX_ROOTS: usize = 64;

/// Makes the argument `name` hold the files that are meant.
pub fn gather<'s>(files: Files, args: &mut Arguments<'s>, name: &'s str) {
    let role = args.slots().iter().find(|slot| slot.name == name).map(|slot| slot.role);
    let declared =
        || args.node.options.iter().find(|option| option.name == name).map(|option| option.role);
    let role = role.or_else(declared).unwrap_or(Role::Path);
    let mut paths = args.values(name).to_vec();
    if paths.is_empty() && !matches!(files.stdin.content, Content::Empty) {
        paths = files.stdin.clone().into_items("$_");
    }
    paths.retain(|path| !is_on_other_drive(path));
    let searches = args.has("include") || args.has("recursive") && args.has("_by_name");
    let paths = match searches {
        true if !paths.is_empty() => vec![children(files, args, &paths)],
        _ => paths
            .into_iter()
            .flat_map(|path| expand_wildcards(files, path, args.has("force")))
            .collect(),
    };
    if paths.is_empty() {
        args.unset(name)
    } else {
        args.slot(name, Takes::List, role).values = paths
    }
}

/// Any of the items that `Get-ChildItem` lists for these roots. The disk is not searched.
pub fn children(files: Files, args: &Arguments, roots: &[Field]) -> Field {
    let (here, included) = ([Field::known(".")], args.name_patterns());
    let mut shapes = Vec::new();
    for root in if roots.is_empty() { &here } else { &roots[..roots.len().min(MAX_ROOTS)] } {
        let last = TextPath::new(root.tail()).file_name();
        let names_items =
            last.contains(['*', '?']) || args.has("_by_name") && !files.is_folder(root);
        let (folder, names) = match root.folder() {
            Some(folder) if names_items && last != "*" => (folder, vec![last.replace("*.*", "*")]),
            Some(folder) if names_items => (folder, included.clone()),
            _ if files.is_plain_file(root) => {
                shapes.extend(root.shapes());
                continue;
            }
            _ => (root.clone(), included.clone()),
        };
        for name in names {
            match args.has("recursive") {
                true => shapes.extend(folder.shapes_below(&name)),
                false => {
                    shapes.extend(folder.shapes().iter().map(|own| TextPath::new(own).join(&name)))
                }
            }
        }
    }
    Field::shaped("$_", shapes)
}

/// Whether it is on a drive that holds no files, such as `HKCU:` or `Function:`.
fn is_on_other_drive(path: &Field) -> bool {
    const DRIVES: [&str; 9] =
        ["hklm", "hkcu", "registry", "cert", "env", "function", "alias", "variable", "wsman"];
    path.head()
        .split_once(':')
        .is_some_and(|(drive, _)| DRIVES.iter().any(|own| own.eq_ignore_ascii_case(drive)))
}
