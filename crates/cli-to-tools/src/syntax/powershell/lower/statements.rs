//! Blocks, loops, functions and jumps.

use std::mem::{replace, take};
use std::rc::Rc;

use super::variables::{ITEM, local};
use super::{Lowering, call, compound, list_of};
use crate::syntax::powershell::tree::{self, Expression, Script, StatementKind};
use crate::syntax::{Command, Compound, List, Parameter, Statement, Word};

impl Lowering {
    pub(super) fn block(&mut self, block: &[tree::Statement]) -> List {
        let mut list = Vec::new();
        for (index, statement) in block.iter().enumerate() {
            list.extend(self.before_program(statement));
            list.push(self.statement(statement));
            list.extend(self.status_after(statement, &block[index + 1..]));
        }
        list
    }

    /// A body that `return` leaves. With `own_scope`, what it assigns does not last.
    pub(super) fn script(&mut self, script: &Script, own_scope: bool) -> Command {
        let outer = take(&mut self.assigned);
        let mut parameter = |own: &tree::Parameter| Parameter {
            name: own.name.to_lowercase(),
            variable: local(own.name),
            is_switch: own.is_switch,
            default: own.default.iter().flat_map(|value| self.values(value)).collect(),
        };
        let parameters = script.parameters.iter().map(&mut parameter).collect();
        let body = self.block(&script.body);
        let mut locals = replace(&mut self.assigned, outer);
        if !own_scope {
            self.assigned.append(&mut locals);
        }
        compound(Compound::Script { parameters, locals, body })
    }

    pub(super) fn function(&mut self, name: String, script: &Script) -> Command {
        self.functions.insert(name.clone());
        Command::Function(name, Rc::new(self.script(script, true)))
    }

    pub(super) fn statement(&mut self, statement: &tree::Statement) -> Statement {
        let source = statement.source;
        Statement::of(match &statement.kind {
            StatementKind::Chain { first, rest, background } => {
                let first = self.pipeline(first);
                let rest = rest.iter().map(|(on_success, next)| (*on_success, self.pipeline(next)));
                return Statement { first, rest: rest.collect(), background: *background };
            }
            StatementKind::Assignment { target, operator, value } => {
                self.assignment(target, operator, value, source)
            }
            StatementKind::If { branches, otherwise } => {
                let branches =
                    branches.iter().map(|(test, body)| (self.condition(test), self.block(body)));
                compound(Compound::If {
                    branches: branches.collect(),
                    otherwise: self.block(otherwise),
                })
            }
            StatementKind::While { start, condition, body } => {
                let mut list = self.block(start);
                let condition = condition.iter().flat_map(|test| self.condition(test)).collect();
                list.extend(list_of(compound(Compound::While {
                    condition,
                    body: self.block(body),
                    until: false,
                })));
                Command::group(list)
            }
            StatementKind::Do { body, condition, until } => {
                let mut round = self.block(body);
                round.extend(self.condition(condition));
                compound(Compound::While { condition: round, body: Vec::new(), until: *until })
            }
            StatementKind::ForEach { variable, items, body } => {
                let words = Some(self.results(items));
                compound(Compound::For { name: local(variable), words, body: self.block(body) })
            }
            StatementKind::Switch { subject, arms } => self.switch(subject, arms),
            StatementKind::Try { body, handlers, finally } => compound(Compound::Try {
                body: self.block(body),
                handlers: handlers.iter().map(|handler| self.block(handler)).collect(),
                finally: self.block(finally),
            }),
            StatementKind::Function { name, script } => self.function(name.clone(), script),
            StatementKind::Jump { keyword, value } => self.jump(keyword, value.as_deref(), source),
            StatementKind::Declaration => Command::group(Vec::new()),
            StatementKind::Unreadable(reason) => {
                Command::Unreadable { source: source.into(), reason }
            }
        })
    }

    /// A loop of one round, which `break` leaves, in which any arm may run.
    fn switch(&mut self, subject: &Expression, arms: &[(Expression, tree::Block)]) -> Command {
        let words = Some(vec![self.text(subject)]);
        let mut arm = |(pattern, body): &(Expression, tree::Block)| {
            let test = match pattern.source {
                "0" => Command::equals(Word::variable(ITEM, "$_"), "0"),
                _ => Command::undecided(self.values(pattern)),
            };
            let branches = vec![(list_of(test), self.block(body))];
            Statement::of(compound(Compound::If { branches, otherwise: Vec::new() }))
        };
        compound(Compound::For {
            name: ITEM.into(),
            words,
            body: arms.iter().map(&mut arm).collect(),
        })
    }

    fn jump(&mut self, keyword: &str, value: Option<&tree::Statement>, source: &str) -> Command {
        let (mut list, jump) = match (keyword, value) {
            ("exit", Some(status)) => return call("exit", self.results(status), source),
            ("exit", None) => return call("exit", [Word::quoted("0")], source),
            ("throw", _) => (
                value.map(|error| Statement::of(Command::undecided(self.results(error)))),
                Command::Throw,
            ),
            ("return", _) => {
                (value.map(|result| self.statement(result)), call("return", [], source))
            }
            // A label may name any loop around it. The nearest leaves the most to be read.
            _ => (None, call(keyword, [], source)),
        };
        Command::group(list.take().into_iter().chain(list_of(jump)).collect())
    }
}
