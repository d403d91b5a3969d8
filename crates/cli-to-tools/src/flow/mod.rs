//! The control flow of a line, and a walk over all the ways in which it can run.
//!
//! A flow is a tree and not a list of ways, of which there may be exponentially many. A walk joins
//! the states wherever ways meet, so it takes time in proportion to the tree, and cannot tell two
//! ways apart once they have met.

mod analysis;
mod walk;

use serde::{Deserialize, Serialize};

pub(crate) use analysis::Statuses;

/// How the calls of a line depend on each other. Calls are indices into `Line::calls`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Flow {
    /// Runs nothing and succeeds.
    #[default]
    Succeed,
    /// Runs nothing and fails.
    Fail,
    /// Runs nothing that is known, and may succeed or fail.
    Unknown,
    /// A call, which may succeed or fail.
    Call(usize),
    /// A call that runs the inner flow and ends as that does: `sudo`, `npm test`. Around
    /// `Succeed` or `Fail` it is a call whose status is certain, such as `true`.
    Wrap(usize, Box<Flow>),
    /// `a; b`
    Seq(Vec<Flow>),
    /// `a && b`
    And(Vec<Flow>),
    /// `a || b`
    Or(Vec<Flow>),
    /// `a | b` under `pipefail`. Without it, a pipe is a `Seq`.
    Pipefail(Vec<Flow>),
    /// Exactly one of these, as in `case`.
    Either(Vec<Flow>),
    /// `! a`
    Not(Box<Flow>),
    /// The condition, the `then` branch and the `else` branch.
    If(Box<[Flow; 3]>),
    /// The body runs any number of times, each after the condition has succeeded.
    While(Box<[Flow; 2]>),
    /// `a &`: the calls may start, and none is known to end.
    Background(Box<Flow>),
    /// What `Leave` leaves: a shell, a function, a loop or one round of it.
    Scope(Box<Flow>),
    /// Leaves the nearest scope and that many more, with the status of the inner flow. Past
    /// the outermost scope it ends the line.
    Leave(usize, Box<Flow>),
}

impl Flow {
    /// The flows directly inside it, in order.
    pub fn parts(&self) -> &[Flow] {
        match self {
            Self::Succeed | Self::Fail | Self::Unknown | Self::Call(_) => &[],
            Self::Seq(all)
            | Self::And(all)
            | Self::Or(all)
            | Self::Pipefail(all)
            | Self::Either(all) => all,
            Self::If(all) => &all[..],
            Self::While(all) => &all[..],
            Self::Wrap(_, one)
            | Self::Not(one)
            | Self::Background(one)
            | Self::Scope(one)
            | Self::Leave(_, one) => std::slice::from_ref(one),
        }
    }
}

/// Follows some state along the ways in which a line can run.
pub trait Tracker {
    /// What is known at one point of the line.
    type State: Clone + PartialEq;

    /// A call starts.
    fn start(&mut self, state: &mut Self::State, call: usize);
    /// A call ends.
    fn end(&mut self, state: &mut Self::State, call: usize, succeeded: bool);
    /// Two ways meet: `state` becomes what holds for both.
    fn join(&mut self, state: &mut Self::State, other: Self::State);
}

/// What a test runner's own output says of its run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Proof {
    /// Tests ran and passed.
    Passed,
    /// Some failed, or did not build.
    Failed,
    /// None ran, so the call counts as neither a success nor a failure.
    NoneRan,
}

/// What is known of how a line ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// It may not have started, or may still be running.
    Open,
    /// It was cut short at an unknown point.
    Interrupted,
    /// It ran to its end.
    Ended {
        /// Whether its exit status was zero, if that is known.
        succeeded: Option<bool>,
        /// What the output says of single calls.
        proofs: Vec<(usize, Proof)>,
    },
}
