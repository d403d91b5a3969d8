//! What the functions and objects of each language's library do.
//!
//! `names` maps full names to a few kinds of function, so a new one is a word in a table. A
//! function that is not there gives an unknown value that holds nothing of its arguments: a key
//! that is handed to a client is not printed with the client's answer.

mod files;
mod methods;
mod names;
mod paths;
mod processes;

use super::action::Deed;
use super::machine::Machine;
use super::tree::Exit;
use super::value::{Known, Value};
use super::{Language, parse};
use crate::field::Field;
use crate::syntax::split_at_blanks;
use names::Function;

/// No known function has a longer name.
const MAX_NAME: usize = 100;

#[derive(Default)]
pub struct Arguments {
    pub given: Vec<Value>,
    pub named: Vec<(String, Value)>,
}

impl Arguments {
    pub fn of(given: Vec<Value>) -> Self {
        Self { given, named: Vec::new() }
    }

    pub fn at(&self, index: usize) -> Value {
        self.given.get(index).cloned().unwrap_or_default()
    }

    pub fn all(&self) -> impl Iterator<Item = &Value> {
        self.given.iter().chain(self.named.iter().map(|(_, value)| value))
    }

    pub fn named(&self, name: &str) -> Option<&Value> {
        self.named.iter().find(|(own, _)| own == name).map(|(_, value)| value)
    }

    /// An argument by its place, or by one of its names.
    fn find(&self, index: usize, names: &[&str]) -> Option<&Value> {
        self.given.get(index).or_else(|| names.iter().find_map(|name| self.named(name)))
    }

    /// A keyword argument, or an entry of an object of options.
    fn option(&self, name: &str) -> Option<&Value> {
        self.named(name).or_else(|| self.given.iter().find_map(|value| value.entry(name)))
    }

    /// Whether an option is given and may be true.
    fn has(&self, name: &str) -> bool {
        self.option(name).is_some_and(|value| value.holds() != Some(false))
    }

    /// The arguments of a method as those of a function.
    fn after(&self, object: &Value) -> Self {
        let given = [object].into_iter().chain(&self.given).cloned().collect();
        Self { given, named: self.named.clone() }
    }
}

fn global(name: &str) -> Value {
    if name.len() > MAX_NAME { Value::default() } else { Known::Global(name.into()).into() }
}

fn known_words(words: &str) -> Vec<Field> {
    words.split(' ').map(Field::known).collect()
}

impl Machine<'_> {
    fn function(&self, name: &str) -> Option<Function> {
        names::function(self.program.language, name)
    }

    fn function_in(&self, value: &Value) -> Option<Function> {
        if let Known::Global(name) = &value.known { self.function(name) } else { None }
    }

    pub fn is_printer(&self, value: &Value) -> bool {
        matches!(self.function_in(value), Some(Function::Print))
    }

    pub fn can_be_mapped(&self, value: &Value) -> bool {
        !matches!(self.function_in(value), None | Some(Function::Map))
    }

    /// Whether it is the object that holds the environment's variables.
    pub fn is_variables(&self, value: &Value) -> bool {
        matches!(&value.known, Known::Global(name) if matches!(&**name, "os.environ" | "process.env" | "Bun.env"))
    }

    pub fn module(&self, name: &str) -> Value {
        global(names::module(name))
    }

    /// A name that the code has not bound.
    pub fn builtin(&mut self, name: &str) -> Value {
        let is_in = |module: &&String| self.function(&format!("{module}.{name}")).is_some();
        match self.open_modules.iter().find(is_in) {
            Some(module) if self.function(name).is_none() => global(&format!("{module}.{name}")),
            _ => self.constant(name),
        }
    }

    /// The value that a full name stands for.
    fn constant(&mut self, name: &str) -> Value {
        let script = || self.program.path.map(|path| self.files.absolute(path));
        let words = |before: &[&str], from: usize| {
            let own = self.program.arguments.iter().skip(from).cloned();
            Value::list(
                before.iter().copied().map(Field::known).chain(own).map(Value::text).collect(),
            )
        };
        let text = match name {
            "sys.argv" => return words(&[], 0),
            "process.argv" | "Bun.argv" => return words(&["node"], 0),
            "Deno.args" => return words(&[], usize::from(self.program.path.is_some())),
            "os.environ" | "process.env" | "Bun.env" => {
                return global(name)
                    .with([&Value::read_by(self.act(name, Deed::Environment(None)))]);
            }
            "__name__" => Some(Field::known("__main__")),
            "sys.executable" => Some(Field::known("python")),
            "process.execPath" => Some(Field::known("node")),
            "os.sep" | "os.path.sep" | "path.sep" => Some(Field::known("/")),
            "__file__" | "__filename" | "import.meta.url" | "import.meta.filename" => script(),
            "__dirname" | "import.meta.dirname" | "import.meta.dir" => {
                script().map_or(Some(Field::known(".")), |script| script.folder())
            }
            _ => return global(name),
        };
        text.map(Value::text).unwrap_or_default()
    }

    pub fn member(&mut self, object: &Value, name: &str) -> Value {
        match &object.known {
            _ if self.is_variables(object) => self.variable(Some(name), None),
            Known::Global(_) if matches!(name, "promises" | "default" | "posix") => object.clone(),
            Known::Global(owner) if matches!(&**owner, "builtins" | "globalThis") => global(name),
            Known::Global(owner) => self.constant(&format!("{owner}.{name}")),
            Known::Record(_) => object.entry(name).cloned().unwrap_or_default(),
            Known::Path(path) => paths::attribute(path, name),
            Known::Text(_) if matches!(name, "name" | "pathname") => object.clone(),
            _ if matches!(name, "length" | "size" | "returncode" | "status" | "exitCode") => {
                Value::default()
            }
            _ => object.blurred(),
        }
    }

    /// Apart from the home, only what the line itself exports is known, as in the shell.
    fn variable(&mut self, name: Option<&str>, default: Option<&Value>) -> Value {
        let Some(name) = name else { return Value::default() };
        let own = self.files.state.variable(name).filter(|variable| variable.exported);
        if let Some(value) = own.and_then(|variable| variable.values.first()) {
            return Value::text(value.clone());
        }
        match name {
            "HOME" | "USERPROFILE" => Value::text(self.home()),
            "PWD" => Value::text(self.absolute(&Field::known("."))),
            _ => {
                let read =
                    Value::read_by(self.act("environment", Deed::Environment(Some(name.into()))));
                Value::text(Field::any(&format!("${name}"))).with([&read]).with(default)
            }
        }
    }

    /// Nothing if the function is not known.
    pub fn library_call(&mut self, name: &str, arguments: &Arguments) -> Option<Value> {
        let first = arguments.at(0);
        Some(match self.function(name)? {
            Function::File(function) => {
                let result = self.file_call(name, function, arguments);
                self.call_back(arguments, &result);
                result
            }
            Function::Path(function) => self.path_call(name, function, arguments),
            Function::Process(function) => {
                let result = self.start_process(name, function, arguments);
                self.call_back(arguments, &result);
                result
            }
            Function::Print => {
                let text = Value::default().with(&arguments.given);
                self.write_to(arguments.named("file"), &text);
                Value::default()
            }
            Function::Same if self.is_variables(&first) => Value::default(),
            Function::Same => first,
            Function::Text => Value::text(first.field()).with([&first]),
            Function::Converts => {
                let result = Value::default().with(&arguments.given);
                self.call_back(arguments, &result);
                result
            }
            Function::Method(method) => self.method(&first, method, &Arguments::default()),
            Function::Member => self.member(&first, arguments.at(1).as_str()?),
            Function::Map => self.map(&first, &arguments.at(1)),
            Function::Enumerate => {
                self.rounds(&first, &mut |_, item| Value::list(vec![Value::default(), item]))
            }
            Function::Import => match first.as_str()? {
                data if data.ends_with(".json") => self.read(name, &first),
                module => self.module(module),
            },
            Function::Variable => self.variable(first.as_str(), arguments.given.get(1)),
            Function::SplitWords if first.as_str().is_none() => methods::words(first.as_field()?),
            Function::SplitWords => {
                let words = split_at_blanks(first.as_str()?)?;
                Value::list(words.into_iter().map(Field::known).map(Value::text).collect())
            }
            Function::Evaluate => self.evaluate_text(first.as_field()?, self.program.language),
            Function::Exit => {
                self.leaving = Some((Exit::Program, Value::default()));
                Value::default()
            }
            Function::Connect(client) => {
                let mut words = known_words(client);
                // A client without an option for its SQL takes a file first.
                words.extend((words.len() == 1).then(|| first.field()));
                Known::Database(words.into()).into()
            }
        })
    }

    fn evaluate_text(&mut self, code: &Field, language: Language) -> Value {
        // The parser's own levels come on top of those that are in use.
        const MAX_DEPTH: usize = 60;
        if self.depth > MAX_DEPTH {
            return Value::default();
        }
        match parse::parse(language, code, self.files.budget) {
            Ok(tree) => self.evaluate(&tree),
            Err(limit) => {
                self.passed_limit = Some(limit);
                Value::default()
            }
        }
    }
}
