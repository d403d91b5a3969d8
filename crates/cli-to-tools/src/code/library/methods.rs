//! The methods of texts, lists, records, paths and open files.

use super::Arguments;
use crate::code::Language;
use crate::code::machine::Machine;
use crate::code::value::{Known, Value};
use crate::field::Field;

/// They tell something about a text without showing it.
#[rustfmt::skip]
const HIDING: [&str; 17] = [
    "keys", "count", "find", "index", "indexOf", "includes", "startswith", "startsWith", "endswith",
    "endsWith", "test", "some", "every", "has", "hexdigest", "digest", "wait",
];

/// Methods of data frames, images and workbooks that write the file that they are given.
const SAVING: [&str; 7] =
    ["to_csv", "to_json", "to_excel", "to_parquet", "savefig", "save", "toFile"];

/// A longer text is content, and no path or command.
const MAX_EDITED: usize = 4096;

impl Machine<'_> {
    pub fn method(&mut self, object: &Value, name: &str, arguments: &Arguments) -> Value {
        let first = arguments.at(0);
        let found = match &object.known {
            Known::Path(path) => (self
                .library_call(&format!("Path.{name}"), &arguments.after(object)))
            .or_else(|| self.path_method(path, name, &first)),
            Known::Text(text) if text.text.len() <= MAX_EDITED => {
                let result = text_method(self.program.language, text, name, arguments);
                result.map(|it| {
                    if it.holds().is_some() && it.as_field().is_none() {
                        it
                    } else {
                        it.with([object])
                    }
                })
            }
            Known::List(items) => list_method(object, items, name, &first),
            Known::Record(entries) => record_method(object, entries, name, &first),
            Known::Output { .. } => {
                if name.starts_with("write") || name == "end" && !arguments.given.is_empty() {
                    self.write_to(Some(object), &first);
                }
                Some(Value::default())
            }
            Known::Database(client) => {
                self.database_method(client, name, &first);
                Some(object.clone())
            }
            Known::Global(_) if name == "get" => {
                Some(self.variable(first.as_str(), arguments.given.get(1)))
            }
            // Code that goes through the environment's variables picks some of them.
            Known::Global(_) if name != "copy" => Some(Value::default()),
            _ => None,
        };
        found.unwrap_or_else(|| self.any_method(object, name, arguments))
    }

    fn any_method(&mut self, object: &Value, name: &str, arguments: &Arguments) -> Value {
        let first = arguments.at(0);
        match name {
            // The name before the `=` of a setting is no secret.
            "split" | "partition" if first.as_str() == Some("=") => {
                let rest = vec![object.blurred(); if name == "split" { 1 } else { 2 }];
                Value::list([vec![Value::default()], rest].concat())
            }
            "items" | "entries" => {
                Value::many(Value::list(vec![Value::default(), object.blurred()]))
            }
            "pipe" => {
                self.write_to(Some(&first), &object.blurred());
                first
            }
            "join" | "format" | "concat" => object.blurred().with(&arguments.given),
            _ if HIDING.contains(&name) => Value::default(),
            _ if SAVING.contains(&name)
                && first.as_field().is_some_and(|it| it.tail().contains('.')) =>
            {
                self.create(name, &first, false, None);
                Value::default()
            }
            _ => object.blurred(),
        }
    }
}

fn text_method(
    language: Language,
    text: &Field,
    name: &str,
    arguments: &Arguments,
) -> Option<Value> {
    let first = arguments.at(0);
    let known = |text: &str| Value::text(Field::known(text));
    let any_fits = |fits: fn(&str, &str) -> bool| {
        let parts = if first.as_field().is_some() { vec![first.clone()] } else { first.items() };
        let each = parts.iter().map(|part| Some(fits(text.as_known()?, part.as_str()?)));
        Value::truth(each.collect::<Option<Vec<bool>>>().map(|answers| answers.contains(&true)))
    };
    Some(match name {
        "toString" | "encode" | "decode" => Value::text(text.clone()),
        "strip" | "trim" if arguments.given.is_empty() => known(text.as_known()?.trim()),
        "lower" | "toLowerCase" => known(&text.as_known()?.to_lowercase()),
        "startswith" | "startsWith" => any_fits(|text, start| text.starts_with(start)),
        "endswith" | "endsWith" => any_fits(|text, end| text.ends_with(end)),
        "includes" => any_fits(|text, part| text.contains(part)),
        "join" if matches!(first.known, Known::List(_)) => {
            Value::joined(&first.items(), text.as_known()?)
        }
        "format" => format(text.as_known()?, arguments),
        "replace" | "replaceAll" if arguments.given.len() == 2 => {
            let (old, new) = (first.as_str().filter(|old| !old.is_empty())?, arguments.at(1));
            let only_first = name == "replace" && language == Language::JavaScript;
            let result = match text.split_once(old) {
                Some((before, after)) if only_first => {
                    Field::joined(&[before, new.field(), after], "")
                }
                _ if new.field().text.len() > MAX_EDITED => return None,
                _ => text.replace(old, &new.field()),
            };
            Value::text(result).with([&new])
        }
        "split"
            if arguments.given.is_empty()
                || !text.holes.is_empty() && first.as_str() == Some(" ") =>
        {
            words(text)
        }
        "split" | "splitlines" if arguments.given.len() <= 1 => {
            let text = text.as_known()?;
            Value::list(match (name, arguments.given.first()) {
                ("splitlines", _) => text.lines().map(known).collect(),
                (_, separator) => text.split(separator?.as_str()?).map(known).collect(),
            })
        }
        _ => return None,
    })
}

/// Divides at blanks. An unknown part stays within one word, as in the shell.
pub fn words(text: &Field) -> Value {
    let blanks = text.stretches().flat_map(|(start, known)| {
        known.match_indices([' ', '\t', '\n']).map(move |(at, _)| start + at)
    });
    let (mut all, mut done) = (Vec::new(), 0);
    for end in blanks.chain([text.text.len()]) {
        all.extend((end > done).then(|| Value::text(text.slice(done..end))));
        done = end + 1;
    }
    Value::list(all)
}

/// Python's `"{}/{name}".format(...)`
fn format(template: &str, arguments: &Arguments) -> Value {
    let (mut parts, mut rest, mut next) = (Vec::new(), template, 0..);
    while let Some((before, (place, after))) =
        rest.split_once('{').and_then(|(before, inside)| Some((before, inside.split_once('}')?)))
    {
        let index = if place.is_empty() { next.next() } else { place.parse().ok() };
        let value = index.map_or(arguments.named(place), |index| arguments.given.get(index));
        parts.extend([Value::text(Field::known(before)), value.cloned().unwrap_or_default()]);
        rest = after;
    }
    parts.push(Value::text(Field::known(rest)));
    Value::joined(&parts, "").with(&arguments.given)
}

fn list_method(list: &Value, items: &[Value], name: &str, first: &Value) -> Option<Value> {
    Some(match (name, &first.known) {
        ("join", _) => Value::joined(items, first.as_str()?),
        ("includes", _) => Value::truth(list.contains(first)),
        ("concat", _) => Value::list([items, &first.items()].concat()),
        ("slice", Known::Number(start)) => {
            Value::list(items.get(usize::try_from(*start).ok()?..).unwrap_or_default().to_vec())
        }
        ("sort" | "reverse" | "copy", _) => list.clone(),
        _ => return None,
    })
}

fn record_method(
    record: &Value,
    entries: &[(String, Value)],
    name: &str,
    first: &Value,
) -> Option<Value> {
    let key =
        |key: &str| if key.is_empty() { Value::default() } else { Value::text(Field::known(key)) };
    let each = entries.iter().map(|(own, value)| (key(own), value.clone()));
    Some(match name {
        "get" => record.entry(first.as_str()?)?.clone(),
        "keys" => Value::list(each.map(|(key, _)| key).collect()),
        "values" => Value::list(each.map(|(_, value)| value).collect()),
        "items" => Value::list(each.map(|(key, value)| Value::list(vec![key, value])).collect()),
        _ => return None,
    })
}
