//! Redirections: where a command's input comes from, and where its output goes.

use std::mem::replace;
use std::rc::Rc;

use super::Shell;
use crate::field::Field;
use crate::flow::Flow;
use crate::model::{Access, Arg, Detour, FileTool, TreeChange, Value};
use crate::stream::{Content, Stream};
use crate::syntax::{Redirect, Target, Word};

/// The tool of a call that only carries redirections: `> file`, `{ a; b; } > file`.
const CARRIER: &str = "redirect";

/// The redirections of one command, expanded.
#[derive(Default)]
pub struct Redirections {
    pub stdin: Option<Stream>,
    inputs: Vec<Field>,
    outputs: Vec<Output>,
    /// Where the standard output goes, if not where it went before.
    stdout: Option<Sink>,
}

struct Output {
    path: Field,
    appends: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Sink {
    /// The output with this index.
    File(usize),
    /// Another descriptor: `>&2`.
    Descriptor,
}

/// What is redirected.
#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    /// A program, whose call takes the redirections.
    Program,
    /// A compound command, a function or nothing, for which a carrier is recorded.
    Other,
}

impl Redirections {
    fn is_empty(&self) -> bool {
        self.stdin.is_none()
            && self.stdout.is_none()
            && self.inputs.is_empty()
            && self.outputs.is_empty()
    }

    fn touch_files(&self) -> bool {
        let outputs = self.outputs.iter().map(|output| &output.path);
        self.inputs.iter().chain(outputs).any(|path| !path.is_device())
    }

    fn add_output(&mut self, redirect: &Redirect, path: Field) {
        let names_descriptor = matches!(redirect.target, Target::Duplicate(_))
            && path
                .as_known()
                .is_none_or(|text| text.bytes().all(|b| b.is_ascii_digit() || b == b'-'));
        let sink = if names_descriptor { Sink::Descriptor } else { Sink::File(self.outputs.len()) };
        if redirect.descriptor.is_none_or(|descriptor| descriptor == 1) {
            self.stdout = Some(sink);
        }
        if !names_descriptor {
            self.outputs
                .push(Output { path, appends: matches!(redirect.target, Target::Append(_)) });
        }
    }
}

impl Shell<'_> {
    pub(super) fn expand_redirections(&mut self, redirects: &[Redirect]) -> Redirections {
        let mut found = Redirections::default();
        for redirect in redirects {
            let stdin = match &redirect.target {
                Target::Heredoc(body) => {
                    let text = body.get().map(|body| self.expand_text(body)).unwrap_or_default();
                    self.budget.spend(text.text.len());
                    Stream::of(Content::Text(text))
                }
                Target::HereString(word) => {
                    let mut text = self.expand_text(word);
                    text.push(&Field::known("\n"));
                    let tools = text.provenance().tools.clone();
                    Stream { tools, ..Stream::of(Content::Text(text)) }
                }
                Target::Read(word) => {
                    let path = self.expand_path(word);
                    let stream = self.files().open(&path);
                    found.inputs.push(path);
                    stream
                }
                Target::Overwrite(word) | Target::Append(word) | Target::Duplicate(word) => {
                    found.add_output(redirect, self.expand_path(word));
                    continue;
                }
            };
            if redirect.descriptor.is_none_or(|descriptor| descriptor == 0) {
                found.stdin = Some(stdin);
            }
        }
        found
    }

    fn expand_path(&mut self, word: &Word) -> Field {
        let fields = self.expand_words(std::slice::from_ref(word));
        Field::one_of(&Field::joined(&fields, " ").text, &fields)
    }

    /// Runs something under redirections.
    pub(super) fn redirected(
        &mut self,
        mut redirections: Redirections,
        subject: Subject,
        run: impl FnOnce(&mut Self) -> Flow,
    ) -> Flow {
        if redirections.is_empty() {
            return run(self);
        }
        let touches_files = redirections.touch_files();
        let start_carrier =
            |shell: &mut Self| shell.start_call(CARRIER.into(), TreeChange::ReadOnly);
        let (cwd, source) = (Rc::clone(&self.state.cwd), Rc::clone(&self.source));
        let mut carrier = (touches_files && subject == Subject::Other).then(|| start_carrier(self));

        let (computed, first) = (self.record.computed, self.record.calls.len());
        let stdin = redirections.stdin.take().map_or_else(|| Rc::clone(&self.stdin), Rc::new);
        let (mut flow, printed) = self.with_stdin(stdin, |shell| shell.capture(run));
        let verbatim = self.record.computed == computed;

        // The files were opened before the command ran, so a `cd` in it does not move them.
        self.source = source;
        let cwd = replace(&mut self.state.cwd, cwd);
        let mut calls = if subject == Subject::Program { wrapped_calls(&flow) } else { Vec::new() };
        if calls.is_empty() && touches_files {
            calls.push(*carrier.get_or_insert_with(|| start_carrier(self)));
        }
        if let Some(call) = calls.first() {
            self.add_redirection_effects(*call, &redirections, &printed, verbatim);
            self.add_redirection_arguments(&calls, &redirections);
        }
        self.state.cwd = cwd;

        match redirections.stdout {
            None => self.print(printed),
            // The standard error is shown too, but is no part of what a pipe or a variable gets.
            Some(Sink::Descriptor) => {
                let Stream { calls, mixed, echoed, .. } = printed;
                self.stdout.append(Stream { calls, mixed, echoed, ..Stream::default() });
            }
            Some(Sink::File(index)) if !printed.tests.is_empty() => {
                let Output { path, appends } = &redirections.outputs[index];
                let written = format!("{} {}", if *appends { ">>" } else { ">" }, path.text);
                self.record.divert(first..self.record.calls.len(), &Detour::Redirection(written));
            }
            Some(Sink::File(_)) => {}
        }
        // A file that cannot be opened fails even `echo`.
        if let Flow::Wrap(call, inner) = &flow
            && subject == Subject::Program
            && touches_files
            && **inner == Flow::Succeed
        {
            flow = Flow::Call(*call);
        }
        match carrier {
            Some(carrier) => Flow::Seq(vec![Flow::Wrap(carrier, Box::new(Flow::Succeed)), flow]),
            None => flow,
        }
    }

    /// Only `verbatim` output is the agent's own text, and so like a write by its file tools.
    fn add_redirection_effects(
        &mut self,
        call: usize,
        redirections: &Redirections,
        printed: &Stream,
        verbatim: bool,
    ) {
        let mut effects = self.effects(call);
        for path in &redirections.inputs {
            effects.add(Access::Read, path, Some(FileTool::Read));
        }
        for (index, Output { path, appends }) in redirections.outputs.iter().enumerate() {
            if redirections.stdout == Some(Sink::File(index)) {
                let like = if *appends { FileTool::Edit } else { FileTool::Write };
                effects.write(path, verbatim.then_some(like), printed.clone(), *appends);
            } else {
                effects.write(path, None, Stream::of(Content::Unknown), *appends);
            }
        }
    }

    fn add_redirection_arguments(&mut self, calls: &[usize], redirections: &Redirections) {
        let (files, outputs) = (self.files(), redirections.outputs.iter());
        let replaced = outputs.clone().filter(|output| !output.appends && !output.path.is_device());
        let arguments: [(&str, Vec<Value>); 3] = [
            ("redirect_to", outputs.map(|output| files.path_value(&output.path)).collect()),
            ("overwrite_to", replaced.map(|output| files.path_value(&output.path)).collect()),
            (
                "redirect_from",
                redirections.inputs.iter().map(|path| files.path_value(path)).collect(),
            ),
        ];
        for (name, paths) in arguments.iter().filter(|(_, paths)| !paths.is_empty()) {
            for call in calls {
                let call = &mut self.record.calls[*call];
                let earlier = call.values(name);
                call.put(name, Arg::Many([earlier, paths].concat()));
            }
        }
    }
}

/// The call that a flow is, and those that it only wraps: `sudo`, then `env`, then `make`.
fn wrapped_calls(mut flow: &Flow) -> Vec<usize> {
    let mut calls = Vec::new();
    while let Flow::Wrap(call, inner) = flow {
        calls.push(*call);
        flow = inner;
    }
    if let Flow::Call(call) = flow {
        calls.push(*call);
    }
    calls
}
