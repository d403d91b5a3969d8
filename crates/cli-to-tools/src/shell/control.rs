//! Lists, pipelines and branches.

use std::rc::Rc;

use super::redirections::Subject;
use super::{ScopeKind, Shell, TOO_DEEP};
use crate::field::add_names;
use crate::flow::{Flow, Statuses};
use crate::model::{Detour, TreeChange};
use crate::state::{Function, Setting, State, reach};
use crate::syntax::{Arm, Command, Compound, List, Pipeline, Statement, Word};

/// Each change between `&&` and `||`, and each `elif`, nests the flow one level deeper.
const MAX_LINKS: usize = 100;

impl Shell<'_> {
    pub(super) fn list(&mut self, list: &[Statement]) -> Flow {
        let mut steps = Vec::new();
        let mut rest = list;
        let outer = self.uncertain;
        while let [statement, later @ ..] = rest {
            rest = later;
            let mut flow = self.statement(statement);
            let dependent = status_dependents(rest);
            if dependent > 0
                && flow.statuses() == Statuses::BOTH
                && (dependent == 1 || self.budget.take_fork())
            {
                // What follows depends on `$?`, so read it once for each status.
                let (dependent, later) = rest.split_at(dependent);
                flow =
                    self.branch(flow, |shell| shell.list(dependent), |shell| shell.list(dependent));
                rest = later;
            }
            let goes_on = flow.can_end();
            self.state.succeeded = flow.statuses().certain();
            self.uncertain |= flow.leaves() && self.state.errexit != Setting::On;
            steps.push(flow);
            if !goes_on || self.record.exhausted {
                break;
            }
        }
        self.uncertain = outer;
        Flow::seq(steps)
    }

    fn statement(&mut self, statement: &Statement) -> Flow {
        if statement.background {
            let flow =
                self.uncertain_if(true, |shell| shell.subshell(|shell| shell.chain(statement)));
            return Flow::Background(Box::new(flow));
        }
        self.chain(statement)
    }

    /// `a && b || c`
    fn chain(&mut self, statement: &Statement) -> Flow {
        if statement.rest.is_empty() {
            return self.pipeline(&statement.first);
        }
        let mut flow = self.testing(|shell| shell.pipeline(&statement.first));
        // The states after a failure and after a success.
        let mut ways: [Option<State>; 2] = [None, None];
        let mut certain = self.file_ways(&flow, &mut ways);
        let mut links = 0;
        for (index, (on_success, pipeline)) in statement.rest.iter().enumerate() {
            let Some(state) = ways[usize::from(*on_success)].take() else { continue };
            self.state = state.after(*on_success);
            let last = index + 1 == statement.rest.len();
            let next = self.uncertain_if(!(certain && *on_success), |shell| {
                if last {
                    shell.pipeline(pipeline)
                } else {
                    shell.testing(|shell| shell.pipeline(pipeline))
                }
            });
            certain &= self.file_ways(&next, &mut ways) && *on_success;
            match (&mut flow, on_success) {
                (Flow::And(steps), true) | (Flow::Or(steps), false) => steps.push(next),
                (_, true) => (flow, links) = (Flow::And(vec![flow, next]), links + 1),
                (_, false) => (flow, links) = (Flow::Or(vec![flow, next]), links + 1),
            }
            if links > MAX_LINKS {
                return Flow::Seq(vec![flow, self.record.give_up(&self.source, TOO_DEEP)]);
            }
        }
        let [mut end, ok] = ways;
        ok.iter().for_each(|state| reach(&mut end, state));
        self.resume(end);
        flow
    }

    /// Files the current state under the ways in which `flow` can end. Returns whether it is
    /// expected to succeed, as `cd` is.
    fn file_ways(&mut self, flow: &Flow, ways: &mut [Option<State>; 2]) -> bool {
        self.budget.spend(self.state.cost_of_copy());
        let Statuses { success: ok, failure: failed } = flow.statuses();
        for (way, reached) in ways.iter_mut().zip([failed, ok]) {
            if reached {
                reach(way, &self.state);
            }
        }
        !failed || matches!(flow, Flow::Call(call) if self.record.calls[*call].tool == "cd")
    }

    pub(super) fn resume(&mut self, state: Option<State>) {
        if let Some(state) = state {
            self.state = state;
        }
    }

    pub(super) fn testing(&mut self, run: impl FnOnce(&mut Self) -> Flow) -> Flow {
        let outer = std::mem::replace(&mut self.tested, true);
        let flow = run(self);
        self.tested = outer;
        flow
    }

    fn pipeline(&mut self, pipeline: &Pipeline) -> Flow {
        if pipeline.timed {
            let call = self.start_call("time".into(), TreeChange::ReadOnly);
            self.record.calls[call].source = "time".into();
            return Flow::Seq(vec![
                Flow::Wrap(call, Box::new(Flow::Succeed)),
                self.untimed(pipeline),
            ]);
        }
        self.untimed(pipeline)
    }

    fn untimed(&mut self, pipeline: &Pipeline) -> Flow {
        if pipeline.negated {
            // `!` shields from `set -e` only if that is on already.
            let run = |shell: &mut Self| shell.stages(pipeline);
            return Flow::Not(Box::new(if self.state.errexit == Setting::On {
                self.testing(run)
            } else {
                run(self)
            }));
        }
        let flow = self.stages(pipeline);
        // `set -e` looks at the commands inside a compound, not at the compound.
        let compound = match &pipeline.stages[..] {
            [Command::Compound(inner, _)] => !matches!(**inner, Compound::Subshell(_)),
            _ => false,
        };
        if self.state.errexit == Setting::Off || self.tested || compound || !flow.statuses().failure
        {
            return flow;
        }
        let shell = self.nearest(ScopeKind::Shell).unwrap_or(0);
        let exit = self.leave(shell, Flow::Fail);
        let certain = self.state.errexit == Setting::On;
        Flow::Or(vec![flow, if certain { exit } else { Flow::Either(vec![exit, Flow::Fail]) }])
    }

    fn stages(&mut self, pipeline: &Pipeline) -> Flow {
        let stages = &pipeline.stages[..];
        if let [only] = stages {
            return self.command(only);
        }
        let outer = Rc::clone(&self.stdin);
        let mut flows = Vec::with_capacity(stages.len());
        let first = self.record.calls.len();
        for (index, stage) in stages.iter().enumerate() {
            let reader = self.record.calls.len();
            let (flow, mut stream) = self.capture(|shell| match pipeline.same_shell {
                true => shell.command(stage),
                false => shell.subshell(|shell| shell.command(stage)),
            });
            if reader < self.record.calls.len() && !self.budget.is_spent() {
                self.budget.spend(reader - first);
                self.record.divert(first..reader, &Detour::Pipe(reader));
            }
            flows.push(flow);
            let mut tools = self.stdin.tools.clone();
            add_names(&mut tools, &stream.tools);
            stream.tools = tools;
            stream.calls.sort();
            stream.calls.dedup();
            if index + 1 < stages.len() { self.stdin = Rc::new(stream) } else { self.print(stream) }
        }
        self.stdin = outer;
        match self.state.pipefail {
            _ if pipeline.fails_with_any => Flow::Pipefail(flows),
            Setting::On => Flow::Pipefail(flows),
            Setting::Off => Flow::Seq(flows),
            Setting::Either => Flow::And(vec![Flow::Seq(flows), Flow::Unknown]),
        }
    }

    pub(super) fn command(&mut self, command: &Command) -> Flow {
        self.nested(|shell| match command {
            Command::Simple(simple) => shell.simple(simple),
            Command::Compound(compound, None) => shell.compound(compound),
            Command::Compound(compound, Some(redirects)) => {
                shell.source = shell.placeholders.as_written(&redirects.source).into();
                shell.expanding(|shell| {
                    let redirections = shell.expand_redirections(&redirects.redirects);
                    shell.redirected(redirections, Subject::Other, |shell| shell.compound(compound))
                })
            }
            Command::Function(name, body) => {
                let function = Function { body: Rc::clone(body), origin: shell.origin.clone() };
                Rc::make_mut(&mut shell.state.functions)
                    .insert(name.as_str().into(), Rc::new(function));
                Flow::Succeed
            }
            Command::Throw => shell.throw(),
            Command::Unreadable { source, reason } => {
                shell.source = shell.placeholders.as_written(source).into();
                shell.unknowable(reason)
            }
        })
    }

    pub(super) fn compound(&mut self, compound: &Compound) -> Flow {
        match compound {
            Compound::Group(list) => self.list(list),
            Compound::Subshell(list) => self.subshell(|shell| shell.list(list)),
            Compound::If { branches, otherwise } => self.conditional(branches, otherwise),
            Compound::While { condition, body, until } => self.while_loop(condition, body, *until),
            Compound::For { name, words, body } => self.for_loop(name, words.as_deref(), body),
            Compound::Case { subject, arms } => self.expanding(|shell| shell.case(subject, arms)),
            Compound::EachItem { name, body, keeps } => {
                self.each_item(name, body, keeps.as_deref())
            }
            Compound::Script { parameters, locals, body } => self.script(parameters, locals, body),
            Compound::Try { body, handlers, finally } => self.attempt(body, handlers, finally),
        }
    }

    fn conditional(&mut self, branches: &[(List, List)], otherwise: &List) -> Flow {
        let [(condition, body), later @ ..] = branches else { return self.list(otherwise) };
        let condition = self.testing(|shell| shell.list(condition));
        self.branch(
            condition,
            |shell| shell.list(body),
            |shell| shell.nested(|shell| shell.conditional(later, otherwise)),
        )
    }

    /// Reads the branches that `condition` can lead to, each from the current state.
    pub(super) fn branch(
        &mut self,
        condition: Flow,
        then: impl FnOnce(&mut Self) -> Flow,
        otherwise: impl FnOnce(&mut Self) -> Flow,
    ) -> Flow {
        let Statuses { success: ok, failure: failed } = condition.statuses();
        let (start, mut end) = (self.state.clone(), None);
        let mut flows = [condition, Flow::Succeed, Flow::Succeed];
        if ok {
            flows[1] = self.way(start.clone().after(true), failed, &mut end, then);
        }
        if failed {
            flows[2] = self.way(start.after(false), ok, &mut end, otherwise);
        }
        self.resume(end);
        Flow::If(Box::new(flows))
    }

    /// Reads one branch from `start`, and adds the state after it to `end`.
    fn way(
        &mut self,
        start: State,
        uncertain: bool,
        end: &mut Option<State>,
        run: impl FnOnce(&mut Self) -> Flow,
    ) -> Flow {
        self.state = start;
        self.budget.spend(self.state.cost_of_copy());
        let flow = self.uncertain_if(uncertain, run);
        if flow.can_end() {
            reach(end, &self.state);
        }
        flow
    }

    fn case(&mut self, subject: &Word, arms: &[Arm]) -> Flow {
        let subject = self.expand_text(subject);
        let mut reachable = Vec::new();
        let mut exhaustive = false;
        for (index, arm) in arms.iter().enumerate() {
            let fits: Vec<_> =
                arm.patterns.iter().map(|word| subject.fits(&self.expand_pattern(word)?)).collect();
            if fits.iter().any(|fits| *fits != Some(false)) {
                reachable.push(index);
            }
            if fits.contains(&Some(true)) {
                exhaustive = true;
                break;
            }
        }
        let (start, uncertain) = (self.state.clone(), reachable.len() > 1 || !exhaustive);
        let mut end = (!exhaustive).then(|| start.clone());
        let mut flows: Vec<Flow> = (!exhaustive).then_some(Flow::Succeed).into_iter().collect();
        for index in reachable {
            if self.record.exhausted {
                flows.push(Flow::Unknown);
                break;
            }
            flows.push(self.way(start.clone(), uncertain, &mut end, |shell| {
                let mut steps = vec![shell.list(&arms[index].body)];
                for arm in arms[index + 1..].iter().filter(|_| arms[index].goes_on) {
                    steps.push(shell.repeat(|_| Flow::Unknown, |shell| shell.list(&arm.body)));
                }
                Flow::seq(steps)
            }));
        }
        self.resume(end);
        Flow::Either(flows)
    }
}

/// How many of these statements depend on the status of the command before them.
fn status_dependents(list: &[Statement]) -> usize {
    let Some(simple) = list.first().and_then(Statement::leading) else { return 0 };
    let reads = || simple.source.contains("$?") || simple.source.contains("${?}");
    match simple.words.first().map(Word::as_bare) {
        None if reads() => list.len(),
        Some(Some("local" | "declare" | "export")) if reads() => list.len(),
        Some(Some("[" | "[[" | "test" | "let")) => usize::from(reads()),
        Some(Some("exit" | "return")) => usize::from(simple.words.len() == 1 || reads()),
        _ => 0,
    }
}
