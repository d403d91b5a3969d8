//! Functions that work out paths, and those that find them on disk.

use super::Arguments;
use super::names::Path;
use crate::code::machine::Machine;
use crate::code::value::{Known, Value};
use crate::field::Field;
use crate::host::temporary;
use crate::path::TextPath;
use crate::shell::expand_glob;

/// Among the tools that a path has come from, this marks a search.
pub const SEARCH: &str = "find";

/// How many folders above a path are known.
const MAX_PARENTS: usize = 8;

/// A path that a search of a whole tree comes to.
fn searched(written: &str, shapes: Vec<String>) -> Field {
    let mut path = Field::shaped(written, shapes);
    path.provenance_mut().tools.push(SEARCH.into());
    path
}

/// An attribute of Python's `Path`.
pub fn attribute(path: &Field, name: &str) -> Value {
    let file_name = path.file_name();
    let (stem, suffix) = match file_name.tail().rfind('.').filter(|_| file_name.head() != ".") {
        Some(dot) => {
            let at = file_name.text.len() - file_name.tail().len() + dot;
            (Some(file_name.slice(0..at)), Some(file_name.after(at)))
        }
        None if file_name.holes.is_empty() => (Some(file_name.clone()), Some(Field::default())),
        None => (None, None),
    };
    let found = match name {
        "parent" => Some(path.folder().map(Value::text).unwrap_or_default().into_path()),
        "parents" => {
            let folders = std::iter::successors(path.folder(), Field::folder).take(MAX_PARENTS);
            Some(Value::list(folders.map(Value::path).collect()))
        }
        "name" => Some(Value::text(file_name)),
        "stem" => stem.map(Value::text),
        "suffix" => suffix.map(Value::text),
        _ => None,
    };
    found.unwrap_or_default()
}

impl Machine<'_> {
    pub(super) fn home(&self) -> Field {
        let home = self.files.disk.home.filter(|_| !self.files.state.remote);
        home.map_or_else(|| Field::any("~"), |home| Field::known(home.as_str()))
    }

    fn temporary_folder(&self) -> Field {
        Field::known(temporary::folder(self.files.host()))
    }

    pub(super) fn path_call(&mut self, name: &str, function: Path, arguments: &Arguments) -> Value {
        let first = arguments.given.first().map_or_else(|| Field::known("."), Value::field);
        let joined = || {
            let rest = arguments.given.iter().skip(1);
            rest.fold(first.clone(), |path, part| path.followed_by(&part.field()))
        };
        let path = match function {
            Path::Object => return Value::path(joined()),
            Path::Join => Some(joined()),
            Path::Append => return Value::joined(&arguments.given, "/"),
            Path::Absolute => Some(self.absolute(&joined())),
            Path::Folder => first.folder(),
            Path::Name => (arguments.given.len() == 1).then(|| first.file_name()),
            Path::ExpandHome => Some(self.expand_home(first)),
            Path::Home => Some(self.home()),
            Path::Current => Some(self.absolute(&Field::known("."))),
            Path::Enter => {
                self.folder = Some(self.absolute(&first));
                None
            }
            Path::TemporaryFolder => Some(self.temporary_folder()),
            // Wherever it is, it holds only what the code puts there.
            Path::NewTemporary => {
                let name = Field::shaped("tmp.XXXXXX", vec!["tmp.??????".into()]);
                Some(self.temporary_folder().child(&name))
            }
            Path::Beside => {
                let folder = arguments.at(1).as_field().and_then(Field::folder);
                folder.map(|folder| folder.followed_by(&first))
            }
            Path::Glob => return self.glob(&first),
            Path::List if arguments.has("recursive") => None,
            Path::List => {
                let paths = self.glob(&first.child(&Field::known("*")));
                return self.rounds(&paths, &mut |_, path| Value::text(path.field().file_name()));
            }
            Path::Walk => {
                let mut shapes = first.shapes();
                shapes.extend(first.child(&Field::any("*")).shapes());
                let folder = Value::text(searched(&first.text, shapes));
                return Value::many(Value::list(vec![folder, Value::default(), Value::default()]));
            }
        };
        let result = path.map(Value::text).unwrap_or_default();
        if name.contains("Path.") { result.into_path() } else { result }
    }

    fn expand_home(&self, path: Field) -> Field {
        let is_whole = |sign: &&&str| {
            path.is(sign) || path.head().strip_prefix(**sign).is_some_and(|it| it.starts_with('/'))
        };
        match ["~", "$HOME", "${HOME}"].iter().find(is_whole) {
            Some(sign) => Field::joined(&[self.home(), path.after(sign.len())], ""),
            None if path.head().contains('$') => Value::default().field(),
            None => path,
        }
    }

    /// The paths that fit a pattern: those on disk, or their shape, as for a glob of the shell.
    pub(super) fn glob(&self, pattern: &Field) -> Value {
        let pattern = if self.folder.is_some() { self.absolute(pattern) } else { pattern.clone() };
        let mut shape = String::new();
        for (index, (_, text)) in pattern.stretches().enumerate() {
            shape.extend([if index > 0 { "*" } else { "" }, text]);
        }
        if shape.contains("**") {
            let shapes = ["", "*/"].map(|folders| shape.replace("**/", folders).replace("**", "*"));
            // The leading star of a shape would stand for the whole disk.
            let start = if TextPath::new(&shape).is_absolute() { "" } else { "./" };
            let shapes = shapes.map(|shape| format!("{start}{shape}"));
            return Value::many(Value::text(searched(&pattern.text, shapes.into())));
        }
        let has_wildcard = shape.contains(['*', '?', '[']);
        match &expand_glob(self.files, pattern.clone(), vec![shape])[..] {
            [only] if !only.holes.is_empty() => Value::many(Value::text(only.clone())),
            // The shell hands on a pattern that fits nothing. The code may yet make such files.
            [only] if *only == pattern && has_wildcard => {
                Value::many(Value::text(Field::shaped(&only.text, vec![only.text.clone()])))
            }
            found => Value::list(found.iter().cloned().map(Value::text).collect()),
        }
    }

    /// The methods of Python's `Path` that no function stands for.
    pub(super) fn path_method(&mut self, path: &Field, name: &str, given: &Value) -> Option<Value> {
        let pattern = match name {
            "glob" => given.field(),
            "rglob" => Field::known("**").child(&given.field()),
            "iterdir" => Field::known("*"),
            "as_posix" => return Some(Value::text(path.clone())),
            "with_name" => return Some(Value::path(path.folder()?.followed_by(&given.field()))),
            "with_suffix" => {
                let name = Value::joined(&[attribute(path, "stem"), given.clone()], "");
                return Some(Value::path(path.folder()?.followed_by(&name.field())));
            }
            _ => return None,
        };
        let found = self.glob(&path.followed_by(&pattern));
        Some(match found.known {
            Known::List(_) => {
                Value::list(found.items().into_iter().map(Value::into_path).collect())
            }
            _ => Value::many(found.item().into_path()),
        })
    }
}
