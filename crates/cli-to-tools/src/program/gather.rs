//! Gathers text that a program is given in several ways into one argument, so that a rule on a
//! commit message or on SQL need not know which way was used.

use crate::arguments::Arguments;
use crate::field::{Field, add_names};
use crate::files::Files;
use crate::spec::node::{Role, Takes};
use crate::spec::step::Step;
use crate::stream::Content;

/// Puts the operands, or else the text on standard input, in `code`.
pub fn code(files: Files, args: &mut Arguments, step: &Step) {
    let operands = args.operands(step);
    let code = match &files.stdin.content {
        _ if !operands.is_empty() => Field::joined(&operands, "\n"),
        Content::Text(text) => text.clone(),
        _ => return,
    };
    args.slot("code", Takes::Str, Role::Text).values = vec![code];
}

/// Adds to the argument `name` the SQL in the operands' files and on standard input.
pub fn sql<'s>(files: Files, args: &mut Arguments<'s>, name: &'s str, step: &Step) {
    let mut texts = given(files, args, name);
    let paths =
        args.operands(step).into_iter().filter(|path| !path.is("-")).chain([Field::known("-")]);
    texts.extend(paths.filter_map(|path| files.read(&path)).filter(|text| !text.text.is_empty()));
    store(args, name, texts, "\n");
}

/// Adds to the argument `name` the text of the operands' files, and each `trailer`.
pub fn message<'s>(files: Files, args: &mut Arguments<'s>, name: &'s str, step: &Step) {
    let mut texts = given(files, args, name);
    texts.extend(args.operands(step).iter().filter_map(|path| files.read(path)));
    for trailer in args.values("trailer") {
        // git writes `key=value` as `key: value`.
        let pair = trailer.split_once("=").filter(|(key, _)| !key.text.contains(':'));
        texts.push(pair.map_or(trailer.clone(), |(key, value)| Field::joined(&[key, value], ": ")));
    }
    store(args, name, texts, "\n\n");
}

/// Lists in `variables` the environment's variables whose values would be printed.
pub fn variables(args: &mut Arguments) {
    if args.has("_into") {
        return;
    }
    let mut names = Vec::new();
    args.words.iter().for_each(|word| add_names(&mut names, &word.provenance().variables));
    args.slot("variables", Takes::List, Role::Word)
        .values
        .extend(names.into_iter().map(Field::known));
}

/// The argument's values, with the text of the file in place of `$(cat file)`.
fn given(files: Files, args: &Arguments, name: &str) -> Vec<Field> {
    let read = |value: &Field| files.read(value.provenance().file.as_ref()?);
    args.values(name).iter().map(|value| read(value).unwrap_or_else(|| value.clone())).collect()
}

/// An option that takes one value gets the texts joined.
fn store<'s>(args: &mut Arguments<'s>, name: &'s str, mut texts: Vec<Field>, separator: &str) {
    if texts.is_empty() {
        return;
    }
    let declared = args.node.options.iter().find(|option| option.name == name);
    let takes = declared.map_or(Takes::List, |option| option.takes);
    if takes != Takes::List {
        texts = vec![Field::joined(&texts, separator)];
    }
    args.slot(name, takes, Role::Text).values = texts;
}
