//! Functions that read, write, move and delete files.

use super::names::File;
use super::paths::SEARCH;
use super::{Arguments, known_words};
use crate::code::action::Deed;
use crate::code::machine::Machine;
use crate::code::value::{Known, Value};
use crate::field::Field;

/// The names under which Python's functions take their first and their second path.
const FIRST: [&str; 5] = ["file", "path", "src", "filename", "name"];
const SECOND: [&str; 2] = ["dst", "target"];

/// The path in a value, unless nothing is known of it. Code computes most of its paths in ways
/// that are not followed, and each of those would be a maybe for every rule about files.
fn path_in(value: &Value) -> Option<Field> {
    let path = value.as_field()?;
    let says_something = |shape: &String| shape.contains(char::is_alphanumeric);
    (path.holes.is_empty() || path.shapes().iter().all(says_something)).then(|| path.clone())
}

/// A mode such as `"w"`, or the first of the flags of `os.open`.
fn mode_in(value: &Value) -> &str {
    match &value.known {
        Known::Global(flag) if flag.contains(".O_") && !flag.ends_with("RDONLY") => "r+",
        _ => value.as_str().unwrap_or("r"),
    }
}

impl Machine<'_> {
    pub(super) fn file_call(&mut self, name: &str, function: File, arguments: &Arguments) -> Value {
        let path = arguments.find(0, &FIRST).cloned().unwrap_or_default();
        let appends = arguments.has("append")
            || ["flag", "flags", "mode"].iter().any(|it| {
                arguments.option(it).and_then(Value::as_str).is_some_and(|it| it.starts_with('a'))
            })
            || matches!(&arguments.at(2).known, Known::Global(flag) if &**flag == "FILE_APPEND");
        match function {
            File::Open => {
                let mode = arguments.find(1, &["mode", "flags"]).map(mode_in);
                return self.open(name, &path, mode.unwrap_or("r"));
            }
            File::PerlOpen => return self.perl_open(name, arguments),
            File::Read => return self.read(name, &path),
            File::Create => return self.create(name, &path, appends, None),
            File::Write | File::Append => {
                let appends = appends || function == File::Append;
                let file = self.create(name, &path, appends, Some(Field::default()));
                self.write_to(
                    Some(&file),
                    &arguments.find(1, &["data"]).cloned().unwrap_or_default(),
                );
            }
            File::InPlace => return self.edit_in_place(name, arguments),
            File::Dump => match arguments.find(1, &["fp", "stream"]) {
                Some(file) => self.write_to(Some(file), &path.blurred()),
                None => return path.blurred(),
            },
            File::Each(words) => {
                let is_path = |it: &&Value| {
                    matches!(it.known, Known::List(_) | Known::Many(_)) || it.as_field().is_some()
                };
                for paths in arguments.given.iter().filter(is_path) {
                    let paths = if paths.as_field().is_some() {
                        vec![paths.clone()]
                    } else {
                        paths.items()
                    };
                    paths.iter().for_each(|path| self.act_like(name, words, &[path]));
                }
            }
            File::One("rm" | "rmdir") if arguments.has("recursive") => {
                self.act_like(name, "rm -r", &[&path])
            }
            // Deleting all that a search finds takes as much with it as `-r` does.
            File::One("rm") if path.field().provenance().tools.iter().any(|it| it == SEARCH) => {
                self.act_like(name, "rm -r", &[&path]);
            }
            File::One(words) => self.act_like(name, words, &[&path]),
            File::Two(words) => {
                let target = arguments.find(1, &SECOND).cloned().unwrap_or_default();
                self.act_like(name, words, &[&path, &target]);
            }
            File::Empty => {
                let inside = self.glob(&path.field().child(&Field::known("*")));
                inside.items().iter().for_each(|path| self.act_like(name, "rm -r", &[path]));
            }
        }
        Value::default()
    }

    /// A tree that is deleted counts even where nothing is known of it, as it does in the shell.
    fn act_like(&mut self, name: &str, command: &str, paths: &[&Value]) {
        let known: Vec<Option<Field>> = paths.iter().map(|path| path_in(path)).collect();
        match (command, &known[..]) {
            ("rm -r", _) => {}
            (_, [None] | [None, None]) => return,
            (_, [None, Some(_)]) => return drop(self.create(name, paths[1], false, None)),
            ("cp" | "cp -r" | "cp -r -T", [Some(_), None]) => {
                return drop(self.read(name, paths[0]));
            }
            (_, [Some(_), None]) if command.starts_with("ln") => return,
            _ => {}
        }
        let mut words = known_words(command);
        let is_like_option = |path: &&Value| path.field().head().starts_with('-');
        words.extend(paths.iter().any(is_like_option).then(|| Field::known("--")));
        words.extend(paths.iter().map(|path| path.field()));
        self.act(name, Deed::Like(words));
    }

    pub(super) fn read(&mut self, name: &str, path: &Value) -> Value {
        Value::read_by(path_in(path).and_then(|path| self.act(name, Deed::Read(path))))
    }

    fn open(&mut self, name: &str, path: &Value, mode: &str) -> Value {
        if mode.contains(['w', 'x', 'a']) {
            return self.create(name, path, mode.contains('a'), Some(Field::default()));
        }
        let content = self.read(name, path);
        if mode.contains('+') {
            self.create(name, path, false, None);
        }
        content
    }

    /// `open(F, ">", "path")` and `open(F, ">path")`, or else Ruby's `open("path", "w")`.
    fn perl_open(&mut self, name: &str, arguments: &Arguments) -> Value {
        let (first, second) = (arguments.at(0), arguments.at(1));
        if first.as_field().is_some() {
            return self.open(name, &first, second.as_str().unwrap_or("r"));
        }
        let given = second.field();
        let sign = given.head().len() - given.head().trim_start_matches(['<', '>', '+', ' ']).len();
        let path =
            arguments.given.get(2).cloned().unwrap_or_else(|| Value::text(given.after(sign)));
        match given.text[..sign].trim() {
            ">>" => self.create(name, &path, true, None),
            ">" | "+>" => self.create(name, &path, false, None),
            "+<" => self.open(name, &path, "r+"),
            _ => self.read(name, &path),
        }
    }

    /// What the code prints goes to these files, so their lines are not shown.
    fn edit_in_place(&mut self, name: &str, arguments: &Arguments) -> Value {
        let given = arguments.find(0, &["files"]).cloned().unwrap_or_default();
        let paths = if given.as_field().is_some() { vec![given] } else { given.items() };
        if !arguments.has("inplace") {
            let contents: Vec<Value> = paths.iter().map(|path| self.read(name, path)).collect();
            return Value::default().with(&contents);
        }
        paths.iter().filter_map(path_in).for_each(|path| _ = self.act(name, Deed::Edit(path)));
        Value::default()
    }

    /// Opens a file for writing. One that the code has read is changed, and not replaced.
    pub(super) fn create(
        &mut self,
        name: &str,
        path: &Value,
        appends: bool,
        text: Option<Field>,
    ) -> Value {
        let Some(path) = path_in(path) else { return Value::default() };
        let was_read = |deed: &Deed| matches!(deed, Deed::Read(own) if *own == path);
        let deed = match !appends && self.actions.iter().any(|action| was_read(&action.deed)) {
            true => Deed::Edit(path),
            false => Deed::Write { path, appends, text },
        };
        let conditions = self.conditions;
        self.act(name, deed)
            .map_or(Known::Unknown, |action| Known::Output { action, conditions })
            .into()
    }

    /// Code that is not seen may write anything to the open files that it is handed.
    pub fn hand_over(&mut self, arguments: &Arguments) {
        for file in arguments.all().filter(|it| matches!(it.known, Known::Output { .. })) {
            self.write_to(Some(file), &Value::default());
        }
    }

    /// Writes to an open file; without one, to the standard output.
    pub(super) fn write_to(&mut self, file: Option<&Value>, data: &Value) {
        match file.map(|file| &file.known) {
            None => self.show(data),
            Some(Known::Global(stream)) if stream.contains(".std") => self.show(data),
            Some(Known::Output { action: index, conditions }) => {
                let more = data.as_field().filter(|_| self.conditions <= *conditions);
                if let Deed::Write { text, .. } = &mut self.actions[*index].deed {
                    match (text.as_mut(), more) {
                        (Some(text), Some(more)) => text.push(more),
                        _ => *text = None,
                    }
                }
            }
            Some(_) => {}
        }
    }
}
