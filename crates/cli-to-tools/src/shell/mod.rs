//! Walks a syntax tree as bash would, and records the calls instead of making them.
//!
//! This module knows bash and no program: the words of each simple command go to [`Programs`],
//! which may come back here with more code to read. Where a value is known only at run time, both
//! branches are read and their states are joined. That costs precision, and never a call.

mod builtins;
mod command;
mod condition;
mod control;
mod expand;
mod language;
mod loops;
mod objects;
mod placeholders;
mod record;
mod redirections;
mod scopes;
mod scripts;
mod zsh;

use std::mem::{replace, take};
use std::rc::Rc;

use crate::budget::Budget;
use crate::field::Field;
use crate::files::{Disk, Effects, Files};
use crate::flow::Flow;
use crate::model::{Call, Line, Origin, TreeChange, ValueKind};
use crate::path::TextPath;
use crate::place::Place;
use crate::state::State;
use crate::stream::{Content, Stream};
pub use expand::{expand_glob, expand_wildcards};
pub use language::{BASH, CMD, Language, POWERSHELL};
use placeholders::Placeholders;
use record::Record;
use scopes::{Scope, ScopeKind};

const MAX_LINE: usize = 4 << 20;
const MAX_DEPTH: usize = 64;
const MAX_WALK: usize = 500_000;
const TOO_DEEP: &str = "it is nested too deeply";

/// What the shell hands a simple command to, once its words are expanded.
pub trait Programs {
    /// Records the call that the words make, and the calls that it makes in turn.
    fn run(&self, shell: &mut Shell, program: Field, words: Vec<Field>) -> Flow;

    /// Whether a test runner could have printed this text as its summary.
    fn may_be_summary(&self, text: &str) -> bool;
}

pub struct Shell<'a> {
    programs: &'a dyn Programs,
    pub language: Language,
    pub state: State,
    pub disk: Disk<'a>,
    pub budget: Budget,
    pub record: Record,
    /// Where the command being read is written.
    origin: Origin,
    /// That command, as written.
    pub source: Rc<str>,
    pub stdin: Rc<Stream>,
    pub stdout: Stream,
    placeholders: Placeholders,
    /// The functions, scripts and recipes that are being followed.
    active: Vec<String>,
    /// The flows of the substitutions in the words being expanded.
    substitutions: Vec<Flow>,
    scopes: Vec<Scope>,
    depth: usize,
    /// The status is being tested, so `set -e` does not apply.
    tested: bool,
    /// Whether the commands run at all depends on a status.
    uncertain: bool,
    /// The commands are not the line's own words, so one that cannot be known is no fault of it.
    lenient: bool,
}

impl<'a> Shell<'a> {
    pub fn new(programs: &'a dyn Programs, language: Language, place: &Place<'a>) -> Self {
        Self {
            programs,
            language,
            state: State::at(Field::known(TextPath::new(place.cwd).normalise())),
            disk: Disk::new(place),
            budget: Budget::new(),
            record: Record::default(),
            origin: Origin::Line,
            source: "".into(),
            stdin: Rc::default(),
            stdout: Stream::default(),
            placeholders: Placeholders::default(),
            active: Vec::new(),
            substitutions: Vec::new(),
            scopes: Vec::new(),
            depth: 0,
            tested: false,
            uncertain: false,
            lenient: false,
        }
    }

    /// Reads a whole line.
    pub fn line(mut self, text: &str) -> Line {
        let mut flow = if text.len() > MAX_LINE {
            self.record.give_up(text, "it is longer than 4 MiB")
        } else {
            self.scope(ScopeKind::Shell, |shell| shell.list(&(shell.language.parse)(text)))
        };
        if self.budget.is_spent() {
            self.record.exhaust(text);
        }
        if flow.walk_cost(0) > MAX_WALK {
            self.record.give_up(text, "its control flow is too involved to follow");
            let maybe = |call| Flow::Either(vec![Flow::Unknown, Flow::Call(call)]);
            flow = Flow::Seq((0..self.record.calls.len()).map(maybe).collect());
        }
        if !self.stdout.tests.is_empty() && !self.stdout.echoed.is_empty() {
            self.stdout.mixed |= self.programs.may_be_summary(&self.stdout.echoed_text());
        }
        self.record.into_line(flow, self.stdout)
    }

    pub fn files(&self) -> Files<'_> {
        Files { disk: &self.disk, state: &self.state, stdin: &self.stdin, budget: &self.budget }
    }

    pub fn effects(&mut self, call: usize) -> Effects<'_, 'a> {
        Effects {
            call: &mut self.record.calls[call],
            disk: &mut self.disk,
            state: &self.state,
            stdin: &self.stdin,
            budget: &self.budget,
        }
    }

    /// Runs words as a program and its arguments.
    pub fn run(&mut self, mut words: Vec<Field>) -> Flow {
        if words.is_empty() {
            return Flow::Succeed;
        }
        self.budget.spend(words.iter().map(|word| word.text.len() + 32).sum());
        let (programs, program) = (self.programs, words.remove(0));
        programs.run(self, program, words)
    }

    /// Reads text as commands of the current shell.
    pub fn code(&mut self, code: &Field) -> Flow {
        self.budget.spend(4 * code.text.len());
        self.nested(|shell| {
            let text = shell.placeholders.insert_into(code, &shell.budget);
            let source = Rc::clone(&shell.source);
            let flow = shell.list(&(shell.language.parse)(&text));
            shell.source = source;
            flow
        })
    }

    /// Starts a call with what the shell knows of it, and returns its index.
    pub fn start_call(&mut self, tool: String, tree: TreeChange) -> usize {
        let setting =
            |(name, value): (&str, &Field)| (name.into(), value.to_value(ValueKind::Word));
        let call = Call {
            tool,
            source: self.source.to_string(),
            cwd: self.files().local_cwd().map(Into::into),
            env: self.state.environment().map(setting).collect(),
            branch: self.files().switched_branch().map(|branch| branch.to_value(ValueKind::Word)),
            tree,
            origin: self.origin.clone(),
            remote: self.state.remote,
            ..Call::default()
        };
        let env: usize = call.env.iter().map(|(_, value)| 32 + value.text.len()).sum();
        self.budget.spend(call.source.len() + env);
        self.record.calls.push(call);
        self.record.calls.len() - 1
    }

    /// Notes a command that cannot be known. In a followed file that is no fault of the line.
    pub fn unknowable(&mut self, reason: &str) -> Flow {
        self.record.unread += 1;
        self.print(Stream::of(Content::Unknown));
        if self.origin == Origin::Line && !self.lenient {
            self.record.give_up(&self.source, reason);
        }
        Flow::Unknown
    }

    /// Reads commands of which only a passed limit makes the line opaque, as in a followed file.
    pub fn without_opaque_parts(&mut self, run: impl FnOnce(&mut Self) -> Flow) -> Flow {
        let outer = replace(&mut self.lenient, true);
        let flow = run(self);
        self.lenient = outer;
        flow
    }

    /// Reads one command, one level deeper, unless a limit is passed.
    pub fn nested(&mut self, run: impl FnOnce(&mut Self) -> Flow) -> Flow {
        if !self.budget.take_command() {
            self.record.exhaust(&self.source);
            return Flow::Unknown;
        }
        if self.depth >= MAX_DEPTH {
            return self.record.give_up(&self.source, TOO_DEEP);
        }
        self.depth += 1;
        let flow = run(self);
        self.depth -= 1;
        flow
    }

    pub fn print(&mut self, mut stream: Stream) {
        // Any number of lines is still any number when they may not be printed at all.
        if self.uncertain && !matches!(stream.content, Content::Empty | Content::Lines(_)) {
            stream.content = Content::Unknown;
        }
        self.stdout.append(stream);
    }

    /// Reads something that, if `uncertain`, may not run at all.
    pub fn uncertain_if<T>(&mut self, uncertain: bool, run: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.uncertain;
        self.uncertain |= uncertain;
        let result = run(self);
        self.uncertain = outer;
        result
    }

    /// Runs something and takes what it prints.
    pub fn capture(&mut self, run: impl FnOnce(&mut Self) -> Flow) -> (Flow, Stream) {
        let (stdout, uncertain) = (take(&mut self.stdout), take(&mut self.uncertain));
        let flow = run(self);
        self.uncertain = uncertain;
        (flow, replace(&mut self.stdout, stdout))
    }

    pub fn with_stdin<T>(
        &mut self,
        stdin: impl Into<Rc<Stream>>,
        run: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = replace(&mut self.stdin, stdin.into());
        let result = run(self);
        self.stdin = outer;
        result
    }
}
