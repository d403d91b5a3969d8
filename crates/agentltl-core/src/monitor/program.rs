//! A normalised formula as numbered nodes, and its progression over one call.

use serde::{Deserialize, Serialize};

use super::ledger::Keyed;
use super::past::{Pass, registers};
use super::residual::{Literal, Residual};
use super::tally::Tally;
use crate::normal::{Split, counts, split};
use crate::{Bindings, Call, Formula, Summary, Truth};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Program {
    /// Operands come before their operator, so the root is last.
    nodes: Vec<Node>,
    pasts: Vec<Formula>,
    summaries: Vec<Summary>,
    pub(super) keyed: Vec<Keyed>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Node {
    op: Op,
    operands: [usize; 2],
    split: Split,
    /// The counts within it, as indices of summaries with their signs.
    counts: Vec<(usize, bool)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Op {
    Past(usize),
    Summary(usize, bool),
    And,
    Or,
    Next,
    Globally,
    Eventually,
    Until,
    Release,
}

/// The state of a [`Program`] after one history.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Progress {
    registers: Vec<u64>,
    tallies: Vec<Tally>,
    /// The nodes that are asked for at the next call.
    due: Vec<usize>,
    /// The obligations that earlier calls have left open.
    open: Vec<(usize, Residual)>,
}

impl Program {
    /// `None` if the formula has no small state.
    pub(super) fn compile(formula: &Formula) -> Option<Self> {
        let mut program = Self::default();
        program.add(formula)?;
        Some(program)
    }

    fn add(&mut self, formula: &Formula) -> Option<usize> {
        let op = match formula {
            _ if formula.is_past() => {
                self.add_keyed(formula);
                self.pasts.push(formula.clone());
                Op::Past(self.pasts.len() - 1)
            }
            Formula::Summary(summary) => Op::Summary(self.summary(summary)?, true),
            Formula::Not(inner) => match &**inner {
                Formula::Summary(summary) => Op::Summary(self.summary(summary)?, false),
                _ => return None,
            },
            Formula::And(..) => Op::And,
            Formula::Or(..) => Op::Or,
            Formula::Next(_) => Op::Next,
            Formula::Globally(_) => Op::Globally,
            Formula::Eventually(_) => Op::Eventually,
            Formula::WeakUntil(..) => Op::Until,
            Formula::Release(..) => Op::Release,
            _ => return None,
        };
        let mut operands = [0; 2];
        if !matches!(op, Op::Past(_) | Op::Summary(..)) {
            for (index, operand) in operands.iter_mut().zip(formula.operands()) {
                *index = self.add(operand)?;
            }
        }
        let counts = counts(formula).into_iter();
        let counts = counts.map(|(count, sign)| Some((self.summary(count)?, sign)));
        let counts = counts.collect::<Option<_>>()?;
        self.nodes.push(Node { op, operands, split: split(formula), counts });
        Some(self.nodes.len() - 1)
    }

    fn add_keyed(&mut self, formula: &Formula) {
        match formula {
            Formula::Backed(backed) => self.keyed.push(Keyed::Backed(backed.clone())),
            Formula::Quota(quota) => self.keyed.push(Keyed::Quota(quota.clone())),
            _ => formula.operands().for_each(|operand| self.add_keyed(operand)),
        }
    }

    fn summary(&mut self, summary: &Summary) -> Option<usize> {
        if matches!(summary, Summary::Returned(..)) {
            return None;
        }
        self.summaries.iter().position(|known| known == summary).or_else(|| {
            self.summaries.push(summary.clone());
            Some(self.summaries.len() - 1)
        })
    }

    pub(super) fn start(&self) -> Progress {
        Progress {
            registers: vec![0; self.pasts.iter().map(registers).sum()],
            tallies: vec![Tally::default(); self.summaries.len()],
            due: vec![self.nodes.len() - 1],
            open: Vec::new(),
        }
    }

    /// Whether `call` newly breaks an obligation.
    pub(super) fn step(&self, state: &mut Progress, call: &Call, keyed: &[bool]) -> bool {
        let mut pass = Pass { call, registers: state.registers.iter_mut(), keyed: keyed.iter() };
        let pasts: Vec<bool> = self.pasts.iter().map(|past| pass.holds(past)).collect();
        let values = |tallies: &[Tally]| -> Vec<Truth> {
            tallies.iter().zip(&self.summaries).map(|(tally, of)| tally.value(of)).collect()
        };
        let before = values(&state.tallies);
        state.tallies.iter_mut().zip(&self.summaries).for_each(|(tally, of)| tally.step(of, call));
        let mut step = Step {
            program: self,
            pasts,
            summaries: values(&state.tallies),
            due: Vec::new(),
            open: Vec::new(),
            broken: false,
        };
        for (node, residual) in &state.open {
            let excused = residual.value(&before).is_broken() && !step.raises_count(*node, call);
            step.keep(*node, residual.advance(|node| step.progress(node)), excused);
        }
        state.due.iter().for_each(|node| step.demand(*node));
        (state.due, state.open) = (as_set(step.due), as_set(step.open));
        step.broken
    }
}

fn as_set<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort_unstable();
    items.dedup();
    items
}

struct Step<'a> {
    program: &'a Program,
    pasts: Vec<bool>,
    summaries: Vec<Truth>,
    due: Vec<usize>,
    open: Vec<(usize, Residual)>,
    broken: bool,
}

impl Step<'_> {
    fn demand(&mut self, index: usize) {
        let node = &self.program.nodes[index];
        let [a, b] = node.operands;
        match node.split {
            Split::Whole if matches!(node.op, Op::Past(_)) => self.broken |= !self.holds(index),
            Split::Whole => self.keep(index, self.progress(index), false),
            Split::Each if node.op == Op::And => [a, b].into_iter().for_each(|x| self.demand(x)),
            Split::Each => self.demand(a),
            Split::Later => self.due.push(a),
            Split::Unless(side) if self.holds(node.operands[side]) => {}
            Split::Unless(side) => self.demand(node.operands[1 - side]),
            Split::Until if self.holds(b) => {}
            Split::Always | Split::Until => {
                self.demand(a);
                self.due.push(index);
            }
            Split::Release => {
                self.demand(b);
                self.due.extend((!self.holds(a)).then_some(index));
            }
        }
    }

    fn holds(&self, node: usize) -> bool {
        matches!(self.program.nodes[node].op, Op::Past(past) if self.pasts[past])
    }

    fn keep(&mut self, node: usize, residual: Residual, excused: bool) {
        self.broken |= !excused && residual.value(&self.summaries).is_broken();
        let can_break_again = !self.program.nodes[node].counts.is_empty();
        if residual.settled().is_none_or(|holds| !holds && can_break_again) {
            self.open.push((node, residual));
        }
    }

    fn raises_count(&self, node: usize, call: &Call) -> bool {
        self.program.nodes[node].counts.iter().any(|(index, sign)| {
            self.summaries[*index].signed(*sign) == Truth::False
                && matches!(&self.program.summaries[*index],
                    Summary::Count(of, ..) if of.fits(call, &Bindings::new(), false))
        })
    }

    /// What this call leaves of a node that is asked for here.
    fn progress(&self, index: usize) -> Residual {
        let node = &self.program.nodes[index];
        let operand = |side: usize| self.progress(node.operands[side]);
        let again = || Residual::from(Literal::Later(index));
        match node.op {
            Op::Past(past) => self.pasts[past].into(),
            Op::Summary(summary, sign) => Literal::Summary(summary, sign).into(),
            Op::And => operand(0).and(operand(1)),
            Op::Or => operand(0).or(operand(1)),
            Op::Next => Literal::Later(node.operands[0]).into(),
            Op::Globally => operand(0).and(again()),
            Op::Eventually => operand(0).or(again()),
            Op::Until => operand(1).or(operand(0).and(again())),
            Op::Release => operand(1).and(operand(0).or(again())),
        }
    }
}
