//! Functions that start a process, or hand SQL to a database.

use super::Arguments;
use super::names::{Process, Takes};
use crate::code::action::{Command, Deed};
use crate::code::machine::Machine;
use crate::code::value::{Known, Value};
use crate::field::Field;

/// Other statements lose no data, and an `INSERT` holds content, which is never stored.
const DESTRUCTIVE: [&str; 5] = ["drop", "delete", "truncate", "update", "alter"];

fn words_in(list: &Value) -> Vec<Field> {
    match &list.known {
        Known::List(items) => items.iter().map(Value::field).collect(),
        _ => vec![list.field()],
    }
}

/// The words, and whether they are one shell line.
fn command_in(takes: Takes, arguments: &Arguments) -> (Vec<Field>, bool) {
    let first = arguments.option("cmd").or(arguments.find(0, &["args", "command"]));
    let first = first.cloned().unwrap_or_default();
    let (has_shell, mut words) = (arguments.has("shell"), words_in(&first));
    match takes {
        Takes::Line => (words, true),
        Takes::List if has_shell => (words.into_iter().take(1).collect(), true),
        Takes::List => (words, false),
        Takes::ProgramAndList => {
            let list = arguments.option("args").or(arguments.given.get(1));
            let is_list = |it: &&Value| !matches!(it.known, Known::Record(_) | Known::Function(..));
            words.extend(list.filter(is_list).map(words_in).unwrap_or_default());
            if has_shell { (vec![Field::joined(&words, " ")], true) } else { (words, false) }
        }
        Takes::Words => {
            let words: Vec<Field> = arguments.given.iter().flat_map(words_in).collect();
            // PHP's `exec` takes variables for the output after the line.
            let is_line = words.len() == 1 || first.field().find_all(" ").next().is_some();
            (if is_line { words.into_iter().take(1).collect() } else { words }, is_line)
        }
        Takes::Exec => {
            words.extend(words_in(&arguments.at(1)).into_iter().skip(1));
            (words, false)
        }
    }
}

impl Machine<'_> {
    pub(super) fn start_process(
        &mut self,
        name: &str,
        kind: Process,
        arguments: &Arguments,
    ) -> Value {
        let (words, is_line) = command_in(kind.takes, arguments);
        let setting = |(key, value): &(String, Value)| {
            let name = Field::known(key);
            (!key.is_empty()).then(|| Field::joined(&[name, value.field()], "="))
        };
        let settings = match arguments.option("env").map(|env| &env.known) {
            Some(Known::Record(entries)) => entries.iter().filter_map(setting).collect(),
            _ => Vec::new(),
        };
        let is_true = |name| arguments.option(name).and_then(Value::holds) == Some(true);
        let command = Command {
            words,
            is_line,
            input: arguments.option("input").and_then(Value::as_field).cloned(),
            settings,
            is_checked: kind.is_checked || is_true("check"),
        };
        let index = self.act(name, Deed::Run(command));
        let is_inherited = |name| arguments.option(name).and_then(Value::as_str) == Some("inherit");
        let is_taken = arguments.has("capture_output") || arguments.has("stdout");
        let folder = arguments.option("cwd").filter(|it| it.holds() != Some(false));
        let folder = folder.map(|folder| self.absolute(&folder.field()));
        if let Some(action) = index.map(|index| &mut self.actions[index]) {
            action.is_shown =
                kind.inherits && !is_taken || is_inherited("stdio") || is_inherited("stdout");
            action.folder = folder.or(action.folder.take());
        }
        Value::read_by(index)
    }

    /// A method of a connection or of its cursor, each of which gives the connection again.
    pub(super) fn database_method(&mut self, client: &[Field], name: &str, sql: &Value) {
        let runs = ["exec", "query", "run", "prepare", "sql"].iter().any(|it| name.starts_with(it));
        for statement in sql.as_field().filter(|_| runs).into_iter().flat_map(statements) {
            let verb = statement.head().split_whitespace().next().unwrap_or_default();
            if DESTRUCTIVE.iter().any(|own| own.eq_ignore_ascii_case(verb)) {
                self.act(name, Deed::Like([client, &[statement]].concat()));
            }
        }
    }
}

/// Divides at the semicolons that are outside quotes.
fn statements(sql: &Field) -> Vec<Field> {
    let (mut all, mut done, mut is_quoted) = (Vec::new(), 0, false);
    for (start, text) in sql.stretches() {
        for (at, sign) in text.match_indices([';', '\'']) {
            is_quoted ^= sign == "'";
            if sign == ";" && !is_quoted {
                all.push(sql.slice(done..start + at));
                done = start + at + 1;
            }
        }
    }
    all.push(sql.after(done));
    all
}
