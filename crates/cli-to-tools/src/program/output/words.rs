//! The single words that small utilities print. `written` is the command, which stands for a word
//! that is not known.

use crate::arguments::Arguments;
use crate::field::Field;
use crate::files::Files;
use crate::glob::Glob;
use crate::host::temporary;
use crate::path::TextPath;

pub fn hash(written: &str) -> Field {
    Field::shaped(written, vec!["[0-9a-f]*[0-9a-f][0-9a-f][0-9a-f][0-9a-f]".into()])
}

pub fn real_path(files: Files, path: &Field) -> Field {
    let whole = files.absolute(path);
    whole.as_known().map_or(whole.clone(), |path| Field::known(files.host().resolve(path.into())))
}

pub fn basename(operands: &[Field]) -> Option<Field> {
    match operands {
        [path] => Some(path.file_name()),
        [path, suffix] => {
            let name = TextPath::new(path.as_known()?).file_name();
            let stem = name.strip_suffix(suffix.as_known()?).filter(|stem| !stem.is_empty());
            Some(Field::known(stem.unwrap_or(name)))
        }
        _ => None,
    }
}

/// Any line that `ls` prints for these operands, if none of them is a folder.
pub fn listed(files: Files, operands: &[Field], written: &str) -> Option<Field> {
    let name = |path: &Field| {
        let text = path.as_known().filter(|_| !files.is_folder(path))?;
        if path.provenance().pattern.is_some() || files.is_plain_file(path) {
            return Some(path.clone());
        }
        // A glob that matches nothing now may match by the time that it runs.
        text.contains(['*', '?']).then(|| Field::shaped(text, vec![text.to_owned()]))
    };
    let names: Vec<Field> = operands.iter().map(name).collect::<Option<_>>()?;
    (!names.is_empty()).then(|| Field::one_of(written, &names))
}

/// The path that `mktemp` makes.
pub fn temporary(files: Files, args: &Arguments, template: Option<&Field>) -> Field {
    let mut name = temporary_name(template);
    if let Some(suffix) = args.last("_suffix") {
        name.push(suffix);
    }
    // A bare `--tmpdir` has the value `true`.
    if let Some(folder) = args.last("_folder").filter(|folder| !folder.is("true")) {
        return folder.child(&name);
    }
    if template.is_some() && !args.has_any(&["_temporary", "_folder"]) {
        return name;
    }
    if let Some(folder) = files.state.variable("TMPDIR").and_then(|it| it.values.first()) {
        return folder.child(&name);
    }
    Field::known(temporary::folder(files.host())).child(&name)
}

/// The last run of `X` in a template is random. BSD adds one if there is none.
fn temporary_name(template: Option<&Field>) -> Field {
    let random = |count| Field::shaped("XXXXXX", vec!["[0-9A-Za-z]".repeat(count)]);
    let Some(template) = template else {
        return Field::joined(&[Field::known("tmp"), random(10)], ".");
    };
    let tail = template.tail();
    let Some(at) = tail.rfind("XXX") else {
        return Field::joined(&[template.clone(), random(8)], ".");
    };
    let count = tail[..at + 3].bytes().rev().take_while(|byte| *byte == b'X').count();
    let end = template.text.len() - tail.len() + at + 3;
    Field::joined(&[template.slice(0..end - count), random(count), template.after(end)], "")
}

/// What `date +FORMAT` prints, for a format of numbers only.
pub fn date(format: &str, written: &str) -> Option<Field> {
    let mut pieces = format.strip_prefix('+')?.split('%');
    let mut shape = Glob::literal(pieces.next()?).as_str().to_owned();
    for piece in pieces {
        let rest = piece.strip_prefix(['Y', 'y', 'm', 'd', 'H', 'M', 'S', 's', 'F', 'T', 'j'])?;
        shape.extend(["[0-9]*[0-9]", Glob::literal(rest).as_str()]);
    }
    Some(Field::shaped(written, vec![shape]))
}
