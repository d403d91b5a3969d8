//! Shells and shell scripts.

use std::rc::Rc;

use camino::Utf8Path;

use super::arguments::Parsed;
use crate::expand::Field;
use crate::place::base_name;
use crate::shell::{Content, ScopeKind, Shell, Stream};
use crate::{Access, Flow, Origin};

/// A longer script on disk is generated, as `configure` is, and would pass every other limit.
const MAX_SCRIPT: usize = 128 << 10;
const UNKNOWN_CODE: &str = "the shell runs text that is only known at run time";

impl Shell<'_> {
    /// Whether a path belongs to installed software, whose scripts are not the project's doing.
    fn is_installed(&self, path: &Field) -> bool {
        let system =
            ["/usr/", "/bin/", "/sbin/", "/opt/", "/nix/", "/etc/", "/snap/", "/home/linuxbrew/"];
        let in_project = Utf8Path::new(&path.text).starts_with(self.place.cwd)
            && self.place.home != Some(self.place.cwd);
        let dotted = self
            .place
            .home
            .and_then(|home| path.text.strip_prefix(home.as_str()))
            .is_some_and(|rest| rest.starts_with("/."));
        ["/node_modules/", "venv/", "/target/"].iter().any(|folder| path.text.contains(folder))
            || !in_project && (dotted || system.iter().any(|folder| path.text.starts_with(folder)))
    }

    /// The stream of the shell script at `program`, if it is one to follow.
    pub(super) fn script_at(&mut self, program: &Field) -> Option<Stream> {
        let written = self.written(program).is_some();
        if self.state.remote || !written && self.is_installed(&self.absolute(program)) {
            return None;
        }
        let stream = self.open(program);
        let named = program.text.ends_with(".sh") || program.text.ends_with(".bash");
        let Some(text) = self.text_of(&stream) else { return (written && named).then_some(stream) };
        let is_shell = match text.text.lines().next()?.strip_prefix("#!") {
            Some(line) => line
                .split_whitespace()
                .any(|word| matches!(base_name(word), "sh" | "bash" | "zsh" | "dash" | "ksh")),
            None => named || written,
        };
        is_shell.then_some(Stream { content: Content::Text(text), ..stream })
    }

    pub(super) fn run_script(
        &mut self,
        call: usize,
        path: &Field,
        script: Stream,
        arguments: &[Field],
    ) -> Flow {
        self.note_sources(call, std::slice::from_ref(path));
        self.new_shell(|shell| {
            if let Content::Text(text) = &script.content
                && let Some(line) = text.head().strip_prefix("#!")
            {
                let words = line
                    .lines()
                    .take(1)
                    .flat_map(str::split_whitespace)
                    .skip_while(|word| !word.starts_with('-'));
                shell.shell_options(&words.map(Field::known).collect::<Vec<_>>());
            }
            shell.start_script(path, &script, arguments)
        })
    }

    fn start_script(&mut self, path: &Field, script: &Stream, arguments: &[Field]) -> Flow {
        self.state.script = Some(Rc::new(path.clone()));
        self.state.arguments = Rc::new(arguments.to_vec());
        self.follow_file(path, script)
    }

    fn follow_file(&mut self, path: &Field, script: &Stream) -> Flow {
        let whole = self.absolute(path).text;
        match self.text_of(script) {
            Some(text) if path.trail().content.is_some() => self.code(&text),
            Some(text)
                if !self.is_active(&whole)
                    && (text.text.len() <= MAX_SCRIPT || self.written(path).is_some()) =>
            {
                self.follow(Origin::Script(whole.as_str().into()), &whole, |shell| {
                    shell.code(&text)
                })
            }
            None if !matches!(script.content, Content::File(_) | Content::Setup)
                && !self.state.remote =>
            {
                self.unknowable(UNKNOWN_CODE)
            }
            _ => {
                self.print(Stream::of(Content::Unknown));
                Flow::Unknown
            }
        }
    }

    /// Reads commands that are written elsewhere. What a recipe starts is part of that recipe.
    pub(super) fn follow(
        &mut self,
        origin: Origin,
        name: &str,
        run: impl FnOnce(&mut Self) -> Flow,
    ) -> Flow {
        let origin = if matches!((&self.origin, &origin), (Origin::Recipe(_), Origin::Script(_))) {
            self.origin.clone()
        } else {
            origin
        };
        let outer = std::mem::replace(&mut self.origin, origin);
        let flow = self.following(name, run);
        self.origin = outer;
        flow
    }

    /// A shell that is given `-c` and code, a script, or its input.
    pub(super) fn interpret(
        &mut self,
        call: usize,
        parsed: &Parsed,
        operands: &[Field],
    ) -> Option<Flow> {
        let from_stdin = parsed.has("_stdin") || operands.first().is_none_or(|first| first.is("-"));
        if from_stdin && matches!(self.stdin.content, Content::Empty) {
            return None;
        }
        if !from_stdin {
            self.note_sources(call, operands);
        }
        if !from_stdin && !parsed.has("_code") {
            self.affect(call, Access::Read, &operands[0], None);
            if self.written(&operands[0]).is_none()
                && self.is_installed(&self.absolute(&operands[0]))
            {
                return None;
            }
        }
        Some(self.new_shell(|shell| {
            if !shell.state.remote || !operands.is_empty() {
                shell.shell_options(&parsed.words);
            }
            match operands {
                [code, rest @ ..] if parsed.has("_code") => {
                    shell.state.script = rest.first().cloned().map(Rc::new);
                    shell.state.arguments = Rc::new(rest.get(1..).unwrap_or_default().to_vec());
                    shell.eval(code)
                }
                [path, arguments @ ..] if !from_stdin => {
                    let script = shell.open(path);
                    shell.start_script(path, &script, arguments)
                }
                _ => {
                    let script = Rc::clone(&shell.stdin);
                    shell.state.arguments =
                        Rc::new(operands.iter().skip_while(|word| word.is("-")).cloned().collect());
                    shell.with_stdin(Stream::default(), |shell| match &script.content {
                        Content::Text(code) => shell.code(code),
                        Content::File(path) => shell.follow_file(path, &script),
                        _ => shell.unknowable(UNKNOWN_CODE),
                    })
                }
            }
        }))
    }

    /// `source`. Only scripts are followed: other files set variables, often to secrets.
    pub fn source_file(&mut self, words: &[Field]) -> Flow {
        let [path, arguments @ ..] = words else { return Flow::Fail };
        let on_line = self.written(path).is_some() || super::is_device(path);
        let is_script = path.text.ends_with(".sh") || path.text.ends_with(".bash");
        if !on_line && (!is_script || self.is_installed(&self.absolute(path))) {
            return Flow::Unknown;
        }
        let (script, before) = (self.open(path), self.state.clone());
        self.state.script = Some(Rc::new(path.clone()));
        if !arguments.is_empty() {
            self.state.arguments = Rc::new(arguments.to_vec());
        }
        let flow = self.scope(ScopeKind::Function, |shell| shell.follow_file(path, &script));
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
