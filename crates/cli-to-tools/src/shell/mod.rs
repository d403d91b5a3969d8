//! Walks a syntax tree as bash would, and records the calls instead of making them.

mod builtins;
mod command;
mod condition;
mod control;
mod loops;
mod lowering;
mod state;
mod stream;

use std::collections::BTreeMap;
use std::rc::Rc;

use camino::Utf8PathBuf;
use state::{Setting, Variable, reach};
pub use state::{State, Switch};
pub use stream::{Content, Stream};

use crate::expand::Field;
use crate::syntax::{self, List};
use crate::{Call, Flow, Line, Opaque, Origin, Place, Sieve, Specs};

const MAX_LINE: usize = 4 << 20;
const MAX_DEPTH: usize = 64;
const MAX_WALK: usize = 500_000;
const TOO_MUCH: &str = "it expands to too many commands or too much text";
const MAX_OPAQUE: usize = 64;

/// Translates a bash line. What cannot be read is listed in [`Line::opaque`].
pub fn translate(line: &str, specs: &Specs, place: &Place) -> Line {
    Shell::new(specs, place).line(line, syntax::parse)
}

/// Translates a PowerShell line, as far as it consists of plain commands.
pub fn translate_powershell(line: &str, specs: &Specs, place: &Place) -> Line {
    Shell { powershell: true, ..Shell::new(specs, place) }.line(line, syntax::powershell::parse)
}

/// What is left of the work that one line may cause.
pub struct Budget {
    commands: usize,
    bytes: usize,
    /// Folder entries for globs to look at.
    pub entries: usize,
    /// Times that the rest of a list may be read once for each status of a command.
    forks: usize,
    spent: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ScopeKind {
    Shell,
    Function,
    Loop,
    Round,
}

struct Scope {
    kind: ScopeKind,
    /// The state on the ways that have left it early.
    left: Option<State>,
    /// What its `local` variables hide.
    hidden: Vec<(String, Option<Rc<Variable>>)>,
    /// The code to run when a shell exits.
    trap: Option<Field>,
}

/// A file that the line has written.
#[derive(Clone)]
pub struct Written {
    pub stream: Stream,
    /// The stream comes after what is on disk.
    pub appended: bool,
}

pub struct Shell<'a> {
    pub specs: &'a Specs,
    pub place: Place<'a>,
    pub state: State,
    pub calls: Vec<Call>,
    opaque: Vec<Opaque>,
    pub budget: Budget,
    pub origin: Origin,
    pub powershell: bool,
    /// The command being read, as written.
    pub source: Rc<str>,
    pub stdin: Rc<Stream>,
    pub stdout: Stream,
    pub files: BTreeMap<String, Written>,
    pub resolved: BTreeMap<String, Utf8PathBuf>,
    /// The holes of text that is being read as code.
    pub marks: Vec<Field>,
    /// The functions, scripts and aliases that are being followed.
    active: Vec<String>,
    /// How many commands could not be read, those in scripts included.
    pub unread: usize,
    /// The flows of the substitutions in the words being expanded.
    substitutions: Vec<Flow>,
    scopes: Vec<Scope>,
    depth: usize,
    /// The status is being tested, so `set -e` does not apply.
    tested: bool,
    /// Whether the commands run at all depends on a status.
    uncertain: bool,
}

impl<'a> Shell<'a> {
    fn new(specs: &'a Specs, place: &Place<'a>) -> Self {
        let cwd = Rc::new(Field::known(crate::place::normalise(place.cwd.as_str())));
        Self {
            specs,
            place: *place,
            state: State { cwd, ..State::default() },
            calls: Vec::new(),
            opaque: Vec::new(),
            budget: Budget {
                commands: 10_000,
                bytes: 32 << 20,
                entries: 20_000,
                forks: 4,
                spent: false,
            },
            origin: Origin::Line,
            powershell: false,
            source: "".into(),
            stdin: Rc::default(),
            stdout: Stream::default(),
            files: BTreeMap::new(),
            resolved: BTreeMap::new(),
            marks: Vec::new(),
            active: Vec::new(),
            unread: 0,
            substitutions: Vec::new(),
            scopes: Vec::new(),
            depth: 0,
            tested: false,
            uncertain: false,
        }
    }

    fn line(mut self, text: &str, parse: fn(&str) -> List) -> Line {
        let mut flow = if text.len() > MAX_LINE {
            self.give_up(text, "it is longer than 4 MiB")
        } else {
            self.scope(ScopeKind::Shell, |shell| shell.list(&parse(text)))
        };
        if self.is_spent() && !self.budget.spent {
            self.give_up(text, TOO_MUCH);
        }
        if flow.walk_cost(0) > MAX_WALK {
            self.give_up(text, "its control flow is too involved to follow");
            let maybe = |call| Flow::Either(vec![Flow::Unknown, Flow::Call(call)]);
            flow = Flow::Seq((0..self.calls.len()).map(maybe).collect());
        }
        self.calls
            .iter_mut()
            .filter(|call| call.runs_tests)
            .for_each(|call| call.sieves = vec![Sieve::Hidden]);
        for (call, mut sieves) in self.stdout.tests {
            sieves.extend(self.stdout.mixed.then_some(Sieve::Mixed));
            if let Some(call) = self.calls.get_mut(call) {
                call.sieves = sieves;
            }
        }
        for call in self.stdout.calls {
            self.calls.get_mut(call).into_iter().for_each(|call| call.captured = false);
        }
        crate::program::mark_secrets(&mut self.calls);
        Line { calls: self.calls, flow, opaque: self.opaque }
    }

    /// Notes a command that cannot be known. In a followed file that is no fault of the line.
    pub fn unknowable(&mut self, reason: &str) -> Flow {
        self.unread += 1;
        self.print(Stream::of(Content::Unknown));
        if self.origin == Origin::Line {
            self.give_up(&Rc::clone(&self.source), reason)
        } else {
            Flow::Unknown
        }
    }

    /// Makes the line opaque.
    pub fn give_up(&mut self, source: &str, reason: &str) -> Flow {
        let source = &source[..source.floor_char_boundary(1000)];
        let opaque = Opaque { source: source.to_owned(), reason: reason.to_owned() };
        if self.opaque.len() < MAX_OPAQUE && !self.opaque.contains(&opaque) {
            self.opaque.push(opaque);
        }
        Flow::Unknown
    }

    /// Accounts for text that is copied or parsed.
    pub fn spend(&mut self, bytes: usize) {
        self.budget.bytes = self.budget.bytes.saturating_sub(bytes);
    }

    pub fn is_spent(&self) -> bool {
        self.budget.bytes == 0
    }

    /// Takes one step deeper, unless a limit is passed.
    pub fn step(&mut self, run: impl FnOnce(&mut Self) -> Flow) -> Flow {
        self.budget.commands = self.budget.commands.saturating_sub(1);
        if self.budget.commands == 0 || self.budget.bytes == 0 {
            if !std::mem::replace(&mut self.budget.spent, true) {
                self.give_up(&Rc::clone(&self.source), TOO_MUCH);
            }
            return Flow::Unknown;
        }
        if self.depth >= MAX_DEPTH {
            return self.give_up(&Rc::clone(&self.source), "it is nested too deeply");
        }
        self.depth += 1;
        let flow = run(self);
        self.depth -= 1;
        flow
    }

    pub fn print(&mut self, mut stream: Stream) {
        if self.uncertain && !matches!(stream.content, Content::Empty | Content::Lines(_)) {
            stream.content = Content::Unknown;
        }
        self.stdout.append(stream);
    }

    /// Runs something that may or may not run.
    pub fn perhaps<T>(&mut self, run: impl FnOnce(&mut Self) -> T) -> T {
        let earlier = self.substitutions.len();
        let result = self.uncertain_if(true, run);
        if self.substitutions.len() > earlier {
            let flow = Flow::seq(self.substitutions.split_off(earlier));
            self.substitutions.push(Flow::Either(vec![Flow::Succeed, flow]));
        }
        result
    }

    pub fn uncertain_if<T>(&mut self, uncertain: bool, run: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.uncertain;
        self.uncertain |= uncertain;
        let result = run(self);
        self.uncertain = outer;
        result
    }

    /// Runs something and takes what it prints.
    pub fn capture(&mut self, run: impl FnOnce(&mut Self) -> Flow) -> (Flow, Stream) {
        let outer = (std::mem::take(&mut self.stdout), std::mem::take(&mut self.uncertain));
        let flow = run(self);
        self.uncertain = outer.1;
        (flow, std::mem::replace(&mut self.stdout, outer.0))
    }

    pub fn with_stdin(&mut self, stdin: Stream, run: impl FnOnce(&mut Self) -> Flow) -> Flow {
        let outer = std::mem::replace(&mut self.stdin, Rc::new(stdin));
        let flow = run(self);
        self.stdin = outer;
        flow
    }

    /// Runs something that `exit`, `return`, `break` or `continue` can leave.
    pub fn scope(&mut self, kind: ScopeKind, run: impl FnOnce(&mut Self) -> Flow) -> Flow {
        self.scopes.push(Scope { kind, left: None, hidden: Vec::new(), trap: None });
        let mut flow = run(self);
        let trap = self.scopes.last_mut().and_then(|scope| scope.trap.take());
        let Some(mut scope) = self.scopes.pop() else { return flow };
        if scope.left.is_some() {
            if flow.exits() != (false, false) {
                reach(&mut scope.left, &self.state);
            }
            self.state = scope.left.unwrap_or_default();
        }
        // `Leave` counts scopes, so one that is crossed must stay too.
        if flow.leaves() {
            flow = Flow::Scope(Box::new(flow));
        }
        for (name, variable) in scope.hidden.into_iter().rev() {
            self.state.restore(&name, variable);
        }
        match trap.filter(|_| !self.is_active("trap")) {
            Some(code) => self.exit_trap(flow, &code),
            None => flow,
        }
    }

    /// Both branches share the trap's calls, since the status must stay that of the shell.
    fn exit_trap(&mut self, flow: Flow, code: &Field) -> Flow {
        let trap = self.following("trap", |shell| shell.subshell(|shell| shell.code(code)));
        let ending = |status| Flow::Seq(vec![trap.clone(), status]);
        Flow::If(Box::new([flow, ending(Flow::Succeed), ending(Flow::Fail)]))
    }

    pub fn is_active(&self, name: &str) -> bool {
        self.active.iter().any(|active| active == name)
    }

    /// Runs something under a name by which a cycle can be noticed.
    pub fn following(&mut self, name: &str, run: impl FnOnce(&mut Self) -> Flow) -> Flow {
        self.active.push(name.to_owned());
        let flow = run(self);
        self.active.pop();
        flow
    }

    /// Leaves the scope at `index` with the status of `status`.
    fn leave(&mut self, index: usize, status: Flow) -> Flow {
        reach(&mut self.scopes[index].left, &self.state);
        Flow::Leave(self.scopes.len() - 1 - index, Box::new(status))
    }

    fn nearest(&self, kind: ScopeKind) -> Option<usize> {
        self.scopes.iter().rposition(|scope| scope.kind == kind)
    }

    /// Runs something whose changes to the shell do not last.
    pub fn subshell(&mut self, run: impl FnOnce(&mut Self) -> Flow) -> Flow {
        let outer = self.state.clone();
        let flow = self.scope(ScopeKind::Shell, run);
        self.state = State { branch: self.state.branch.take(), ..outer };
        flow
    }

    /// Runs something in a shell of its own, which inherits only the exported variables.
    pub fn new_shell(&mut self, run: impl FnOnce(&mut Self) -> Flow) -> Flow {
        let outer = (std::mem::take(&mut self.tested), std::mem::take(&mut self.powershell));
        let flow = self.subshell(|shell| {
            shell.state = shell.state.child();
            run(shell)
        });
        (self.tested, self.powershell) = outer;
        flow
    }

    /// Reads text as commands of the current shell.
    pub fn code(&mut self, code: &Field) -> Flow {
        self.spend(4 * code.text.len());
        self.step(|shell| {
            let text = shell.mark(code);
            let parse = if shell.powershell { syntax::powershell::parse } else { syntax::parse };
            let source = Rc::clone(&shell.source);
            let flow = shell.list(&parse(&text));
            shell.source = source;
            flow
        })
    }

    /// `$(...)`
    pub fn substitute(&mut self, list: &List, written: &str) -> Field {
        let source = Rc::clone(&self.source);
        let (flow, stream) = self.capture(|shell| {
            shell.subshell(|shell| {
                shell.state.errexit = Setting::Off;
                shell.list(list)
            })
        });
        self.source = source;
        self.substitutions.push(flow);
        // What a test run printed may be shown later, but not in a way that can be followed.
        self.stdout.mixed |= !stream.tests.is_empty();
        stream.into_field(written)
    }

    /// `<(...)` and `>(...)`
    pub fn process(&mut self, list: &List, readable: bool, written: &str) -> Field {
        let stdin =
            if readable { Rc::clone(&self.stdin) } else { Rc::new(Stream::of(Content::Unknown)) };
        let outer = std::mem::replace(&mut self.stdin, stdin);
        let content = self.substitute(list, written);
        self.stdin = outer;
        if let Some(flow) = self.substitutions.pop() {
            self.substitutions.push(Flow::Background(Box::new(flow)));
        }
        let mut pipe = Field::shaped(written, vec!["/dev/fd/[0-9][0-9]".into()]);
        pipe.trail_mut().content = Some(content);
        pipe
    }
}
