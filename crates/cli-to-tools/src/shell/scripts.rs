//! Commands that bash reads from a file.

use std::rc::Rc;

use super::{ScopeKind, Shell};
use crate::field::Field;
use crate::flow::Flow;
use crate::model::{Access, Origin};
use crate::stream::{Content, Stream};

/// A longer script on disk is generated, as `configure` is, and would pass every other limit.
const MAX_SCRIPT: usize = 128 << 10;
const UNKNOWN_CODE: &str = "the shell runs text that is only known at run time";

impl Shell<'_> {
    /// Notes that a call reads the script at `path`, and opens it unless it is installed software.
    pub fn open_script(&mut self, call: usize, path: &Field) -> Option<Stream> {
        let mut effects = self.effects(call);
        effects.note_code_sources(path);
        effects.add(Access::Read, path, None);
        let files = self.files();
        (files.written(path).is_some() || !files.is_installed(path)).then(|| files.open(path))
    }

    /// Reads the standard input as commands of the current shell.
    pub fn read_input(&mut self) -> Flow {
        let input = Rc::clone(&self.stdin);
        self.with_stdin(Stream::default(), |shell| match &input.content {
            Content::Text(code) => shell.code(code),
            Content::File(path) => shell.read_script(path, &input),
            _ => shell.unknowable(UNKNOWN_CODE),
        })
    }

    /// Reads `script`, the content of `path`, with `$0` and the arguments set for it.
    pub fn start_script(&mut self, path: &Field, script: &Stream, arguments: &[Field]) -> Flow {
        self.state.script = Some(Rc::new(path.clone()));
        self.state.arguments = Rc::new(arguments.to_vec());
        self.read_script(path, script)
    }

    /// Reads code with the arguments added to its end, as npm and git run a script.
    pub fn code_with_arguments(&mut self, code: &str, arguments: &[Field]) -> Flow {
        self.state.arguments = Rc::new(arguments.to_vec());
        let added = if arguments.is_empty() { "" } else { " \"$@\"" };
        self.code(&Field::known(format!("{code}{added}")))
    }

    /// Reads `script`, the content of `path`, as commands of the current shell.
    pub fn read_script(&mut self, path: &Field, script: &Stream) -> Flow {
        let files = self.files();
        let whole = files.absolute(path).text;
        let is_short =
            |text: &Field| text.text.len() <= MAX_SCRIPT || files.written(path).is_some();
        let on_disk = matches!(script.content, Content::File(_));
        match files.text_of(script) {
            // `<(...)` is written on the line itself.
            Some(text) if path.provenance().content.is_some() => self.code(&text),
            Some(text) if !self.is_active(&whole) && is_short(&text) => {
                let origin = Origin::Script(whole.as_str().into());
                self.following_file(origin, &whole, |shell| shell.code(&text))
            }
            None if !on_disk && !matches!(script.content, Content::Setup) && !self.state.remote => {
                self.unknowable(UNKNOWN_CODE)
            }
            _ => {
                self.print(Stream::of(Content::Unknown));
                Flow::Unknown
            }
        }
    }

    /// `source`. Only scripts are followed: other files set variables, often to secrets.
    pub(super) fn source_file(&mut self, words: &[Field]) -> Flow {
        let [path, arguments @ ..] = words else { return Flow::Fail };
        let files = self.files();
        let on_line = files.written(path).is_some() || path.is_device();
        if !on_line && (!self.language.names_script(path) || files.is_installed(path)) {
            return Flow::Unknown;
        }
        let (script, before) = (files.open(path), self.state.clone());
        self.state.script = Some(Rc::new(path.clone()));
        if !arguments.is_empty() {
            self.state.arguments = Rc::new(arguments.to_vec());
        }
        let flow = self.scope(ScopeKind::Function, |shell| shell.read_script(path, &script));
        if !on_line && self.origin == Origin::Line {
            // What the file sets must not end up in the arguments of the line's own calls.
            for (name, ..) in self.state.differences(&before) {
                self.state.restore(&name, None);
            }
        }
        self.state.script = before.script;
        if !arguments.is_empty() {
            self.state.arguments = before.arguments;
        }
        flow
    }
}
