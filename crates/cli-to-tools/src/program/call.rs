//! Carries out the steps of a spec for one call.
//!
//! The steps are walked twice. The first walk settles the arguments and the nature of the call. The
//! second touches files, prints and launches, and is left out if the call turns out to be inert.

use std::rc::Rc;

use super::output::Printer;
use super::{effects, gather, items, selection, unknown_runner};
use crate::arguments::Arguments;
use crate::field::{Field, add_names};
use crate::flow::Flow;
use crate::git;
use crate::launch::{self, Launcher, Request, ScriptFile};
use crate::model::{Call, TreeChange};
use crate::shell::Shell;
use crate::spec::Specs;
use crate::spec::node::Role;
use crate::spec::step::{Change, FileVerb, GitVerb, Printed, Property, Step, Tree, Verb};
use crate::stream::{Content, Stream};
use crate::task_names;

/// How far down a pipeline a call's output is followed.
const MAX_READERS: usize = 16;

/// How the program was given.
pub enum Kind {
    /// By this name alone, so it may be a builtin.
    Named(String),
    /// By a path that leads to no script to follow.
    AtPath,
    Script(Box<ScriptFile>),
}

/// A call that is recorded, and is being filled in.
pub struct PendingCall<'c, 'a> {
    shell: &'c mut Shell<'a>,
    specs: &'c Specs,
    args: Arguments<'c>,
    steps: &'c [Step<'c>],
    /// Its place in the shell's record.
    index: usize,
}

impl<'c> PendingCall<'c, '_> {
    /// Records a call and all that it runs, and returns their flow. `may_test` is for a
    /// program without a spec that seems to be asked for tests.
    pub fn run(
        shell: &mut Shell,
        specs: &Specs,
        mut args: Arguments,
        kind: Kind,
        may_test: bool,
    ) -> Flow {
        let outer_cwd = enter_folders(shell, &args);
        let invocation = args.invocation(specs);
        let mut steps = std::mem::take(&mut args.node.steps);
        steps.retain(|step| applies(step, args.undeclared.is_some()));
        let tree = args.node.tree.map_or(TreeChange::Unknown, tree_change);
        let index = shell.start_call(args.tool.clone(), tree);
        shell.record.calls[index].invocation = Some(invocation);
        let unread = shell.record.unread;

        let mut call = PendingCall { shell, specs, args, steps: &steps, index };
        call.settle();
        let inner = call.act(kind);
        if may_test && call.call().inert.is_none() {
            let launched = &call.shell.record.calls[index + 1..];
            call.call().runs_tests = unknown_runner::may_have_tested(launched);
        }
        let chosen =
            call.call().runs_tests.then(|| selection::read(call.shell.files(), &call.args));
        call.trace_output(inner.is_some());
        let inner = inner.or_else(|| call.is(Property::Succeeds).then_some(Flow::Succeed));

        if let Some(cwd) = outer_cwd {
            shell.state.cwd = cwd;
        }
        let fully_read = shell.record.unread == unread;
        let flow = wrap(&mut shell.record.calls, index, inner, fully_read);
        if let Some(chosen) = chosen.filter(|_| shell.record.calls[index].runs_tests) {
            selection::describe(&mut shell.record.calls[index..], chosen);
        }
        flow
    }

    fn call(&mut self) -> &mut Call {
        &mut self.shell.record.calls[self.index]
    }

    fn takes(&self, verb: Verb) -> bool {
        self.steps.iter().any(|step| step.verb == verb && self.args.allow(step))
    }

    fn is(&self, property: Property) -> bool {
        self.takes(Verb::Is(property))
    }

    /// The first walk. A step sees the arguments as the steps before it have left them.
    fn settle(&mut self) {
        if !matches!(self.shell.stdin.content, Content::Empty) {
            self.args.set("_piped");
        }
        self.call().inert = self.args.inert_option().map(str::to_owned);
        for step in self.steps {
            if self.args.allow(step) {
                self.settle_step(step);
            }
        }
        self.call().args = self.args.publish(self.shell.files());
        if self.takes(Verb::Git(GitVerb::Push)) {
            git::push::name_landings(self.call());
        }
    }

    fn settle_step(&mut self, step: &Step<'c>) {
        let (files, args) = (self.shell.files(), &mut self.args);
        match step.verb {
            Verb::Tree(tree) => self.call().tree = tree_change(tree),
            Verb::Is(Property::Tests) => {
                let runs_tests = !names_a_chore(args, step);
                self.call().runs_tests |= runs_tests;
            }
            Verb::Change(Change::Set, name) => args.set(name),
            Verb::Change(Change::Unset, name) => args.unset(name),
            Verb::Change(Change::Secret, name) => args.conceal(name),
            Verb::Change(Change::Inert, name) => {
                args.set(name);
                self.call().inert = Some(name.to_owned());
            }
            Verb::Change(Change::Message, name) => gather::message(files, args, name, step),
            Verb::Change(Change::Sql, name) => gather::sql(files, args, name, step),
            Verb::Change(Change::Items, name) => items::gather(files, args, name),
            Verb::Code => gather::code(files, args, step),
            Verb::File(FileVerb::Download) => effects::name_downloads(args, &args.operands(step)),
            Verb::Print(Printed::Echo | Printed::Printf) => gather::variables(args),
            Verb::Git(GitVerb::Push) => git::push::complete(self.shell, args),
            Verb::Git(GitVerb::Checkout) => git::checkout::find_paths(files, args),
            Verb::Launch(verb) => launch::named(verb).into_iter().for_each(|it| it.correct(args)),
            Verb::Is(_) | Verb::File(_) | Verb::Git(_) | Verb::Print(_) | Verb::Mode(_) => {}
        }
    }

    /// Does the call's work, and returns the flow of what it runs.
    fn act(&mut self, kind: Kind) -> Option<Flow> {
        if self.call().inert.is_some() {
            self.stay_inert();
            return None;
        }
        if self.args.undeclared.is_some_and(|at| !self.args.words[at].holes.is_empty()) {
            return Some(self.shell.unknowable("the subcommand is only known at run time"));
        }
        effects::of_roles(&mut self.shell.effects(self.index), &self.args);
        let (call, args) = (self.index, &self.args);
        let flow = match kind {
            Kind::AtPath => None,
            Kind::Script(script) => {
                let mut request =
                    Request { call, args, operands: Vec::new(), specs: self.specs, printed: None };
                script.launch(self.shell, &mut request)
            }
            Kind::Named(name) => {
                let name = if self.shell.language.ignores_case { &args.tool } else { &name };
                launch::run_builtin(self.shell, call, name, &args.words)
            }
        };
        flow.or_else(|| self.perform())
    }

    fn stay_inert(&mut self) {
        // A program without a spec may not know `--help`, and do something else.
        let has_spec = self.args.has_spec();
        let call = self.call();
        let only_asks = has_spec && matches!(call.inert.as_deref(), Some("help" | "version"));
        call.tree = if only_asks { TreeChange::ReadOnly } else { TreeChange::Untouched };
        call.runs_tests = false;
        self.shell.print(Stream::of(Content::Unknown));
    }

    /// The second walk. Of the launchers, the first that finds something to run counts.
    fn perform(&mut self) -> Option<Flow> {
        let (shell, call, args) = (&mut *self.shell, self.index, &self.args);
        if !args.has_spec() {
            effects::guess_reads(&mut shell.effects(call), &args.words);
        }
        let (mut flow, mut printed, mut modes) = (None, None, Vec::new());
        let specs = self.specs;
        let request = |operands, printed| Request { call, args, operands, specs, printed };
        if !args.has_spec() {
            flow = launch::find_command(shell, &request(Vec::new(), None));
        }
        let launches = self.steps.iter().any(|step| matches!(step.verb, Verb::Launch(_)));
        for step in self.steps.iter().filter(|step| args.allow(step)) {
            let operands = || args.operands(step);
            match step.verb {
                Verb::File(verb) => {
                    effects::apply(&mut shell.effects(call), verb, args, &operands())
                }
                Verb::Code => {
                    if let Some(source) = args.last("code").or(args.last("script")) {
                        shell.effects(call).note_code_sources(source);
                    }
                    if !launches {
                        flow = launch::evaluate_plainly(shell, &mut request(Vec::new(), None));
                    }
                }
                Verb::Git(GitVerb::Revisions) => {
                    git::checkout::read_revisions(&mut shell.effects(call), &operands());
                }
                Verb::Git(GitVerb::Switch) => {
                    git::checkout::switch(shell, call, args, operands().first())
                }
                Verb::Print(kind) => {
                    printed = Some(Printer { shell, call, args }.print(kind, &operands()))
                }
                Verb::Mode(mode) => modes.push(mode),
                Verb::Launch(verb)
                    if flow.is_none()
                        && let Some(launcher) = launch::named(verb) =>
                {
                    let mut request = request(operands(), printed);
                    flow = launch::run(launcher, shell, &mut request, &modes);
                    printed = request.printed;
                }
                Verb::Launch(_) | Verb::Tree(_) | Verb::Is(_) | Verb::Change(..) | Verb::Git(_) => {
                }
            }
        }
        // A program that has launched others prints what they do.
        if flow.is_none() || printed.is_some() {
            let mut stream = printed.unwrap_or_else(|| Printer { shell, call, args }.unknown());
            add_names(&mut stream.tools, std::slice::from_ref(&args.tool));
            shell.print(stream);
        }
        flow
    }

    /// Notes whose output this call shows. All count as captured until they reach the line's own.
    fn trace_output(&mut self, launched: bool) {
        self.shell.record.computed += usize::from(!self.is(Property::Verbatim));
        if self.call().runs_tests {
            self.shell.stdout.tests.push((self.index, Vec::new()));
        }
        self.call().captured = true;
        self.shell.stdout.calls.push(self.index);
        if self.takes(Verb::Print(Printed::Echo)) || self.takes(Verb::Print(Printed::Printf)) {
            // `echo "$(a)"` shows what `a` printed.
            let Shell { record, stdout, .. } = &mut *self.shell;
            for tool in self.args.words.iter().flat_map(|word| &word.provenance().tools) {
                stdout.calls.extend(record.calls.iter().rposition(|call| call.tool == *tool));
            }
        } else if !launched {
            self.trace_input();
        }
    }

    /// Notes what becomes of the output of the calls upstream.
    fn trace_input(&mut self) {
        let upstream = self.shell.stdin.calls.clone();
        self.shell.budget.spend(self.shell.stdin.cost_of_history());
        let selects = self.is(Property::Selects);
        for index in &upstream {
            let Some(call) = self.shell.record.calls.get_mut(*index) else { continue };
            call.filtered |= selects;
            let readers = call.invocation.iter_mut().map(|own| &mut own.readers);
            readers.filter(|all| all.len() < MAX_READERS).for_each(|all| all.push(self.index));
        }
        // A program that acts on its input, as `docker login` does, is taken not to show it.
        let acts = self.call().tree == TreeChange::Untouched && !self.is(Property::Forwards);
        if !acts && !self.is(Property::Hides) {
            self.shell.stdout.calls.extend(upstream);
        }
    }
}

/// Applies `-C folder`, and returns the folder to go back to.
fn enter_folders(shell: &mut Shell, args: &Arguments) -> Option<Rc<Field>> {
    let mut outer = None;
    for folder in args.with_role(Role::Cwd) {
        let inner = Rc::new(shell.files().absolute(folder));
        outer.get_or_insert(std::mem::replace(&mut shell.state.cwd, inner));
    }
    outer
}

/// Whether a `tests` step goes by the name of a task, and that is one such as `test-clean`.
fn names_a_chore(args: &Arguments, step: &Step) -> bool {
    let asked = step.conditions.iter().filter(|it| !it.negated).flat_map(|it| &it.tests);
    task_names::are_chores(asked.flat_map(|test| args.fitting(test)).map(|it| it.text.as_str()))
}

/// What a command does by itself says nothing of a subcommand that it does not declare.
fn applies(step: &Step, undeclared: bool) -> bool {
    match step.verb {
        Verb::Change(Change::Inert, _) => true,
        Verb::Launch(verb) => {
            launch::named(verb).is_some_and(|it| it.takes_undeclared() == undeclared)
        }
        _ => !undeclared,
    }
}

/// Ties the call at `index` to the calls after it, which it has launched.
fn wrap(calls: &mut [Call], index: usize, inner: Option<Flow>, fully_read: bool) -> Flow {
    let Some(flow) = inner.filter(|flow| *flow != Flow::Unknown) else { return Flow::Call(index) };
    for launched in calls[index + 1..].iter_mut().flat_map(|call| &mut call.invocation) {
        launched.wrapper.get_or_insert(index);
    }
    // Once all that a wrapper runs is known, the wrapper itself does nothing more.
    if fully_read
        && let [wrapper, launched @ ..] = &mut calls[index..]
        && let Some(first) = launched.first()
    {
        if wrapper.tree == TreeChange::Unknown {
            wrapper.tree = TreeChange::Untouched;
        }
        if wrapper.effects.is_empty() && launched.iter().all(|call| call.inert.is_some()) {
            wrapper.inert.clone_from(&first.inert);
            wrapper.runs_tests = false;
        }
    }
    Flow::Wrap(index, Box::new(flow))
}

fn tree_change(tree: Tree) -> TreeChange {
    match tree {
        Tree::Readonly => TreeChange::ReadOnly,
        Tree::Untouched => TreeChange::Untouched,
        Tree::Rewrites => TreeChange::Rewrites,
        Tree::Unknown => TreeChange::Unknown,
    }
}
