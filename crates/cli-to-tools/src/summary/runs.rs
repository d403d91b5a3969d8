//! The test runs of a line, and the test runs around them, such as `npm test` around `jest`.

use crate::flow::Flow;
use crate::model::Line;

/// A test run that starts others.
pub struct Wrapper {
    pub call: usize,
    /// The innermost test runs inside it.
    pub inner: Vec<usize>,
}

/// The wrappers of a line, the inner ones first.
pub fn wrappers(line: &Line) -> Vec<Wrapper> {
    let mut found = Vec::new();
    innermost(line, &line.flow, &mut found);
    found
}

/// Whether every failing test run inside `wrapper` makes it fail.
pub fn heeds_failures(line: &Line, wrapper: usize) -> bool {
    heeds(line, &line.flow, wrapper, false)
}

fn heeds(line: &Line, flow: &Flow, wrapper: usize, inside: bool) -> bool {
    let here = |flow: &Flow| heeds(line, flow, wrapper, inside);
    let untested = |flow: &Flow| innermost(line, flow, &mut Vec::new()).is_empty();
    match flow {
        Flow::Call(_) => true,
        Flow::Wrap(call, inner) => heeds(line, inner, wrapper, inside || *call == wrapper),
        Flow::Scope(inner) => here(inner),
        Flow::And(steps) | Flow::Pipefail(steps) | Flow::Either(steps) => steps.iter().all(here),
        Flow::Seq(steps) if !inside => steps.iter().all(here),
        Flow::Seq(steps) if let [earlier @ .., last] = &steps[..] => {
            earlier.iter().all(untested) && here(last)
        }
        _ => untested(flow),
    }
}

/// The innermost test runs in `flow`. Test runs around them are added to `wrappers`.
pub fn innermost(line: &Line, flow: &Flow, wrappers: &mut Vec<Wrapper>) -> Vec<usize> {
    let is_test = |call: &usize| line.calls.get(*call).is_some_and(|call| call.runs_tests);
    match flow {
        Flow::Call(call) => Some(*call).filter(is_test).into_iter().collect(),
        Flow::Wrap(call, inner) => match innermost(line, inner, wrappers) {
            inner if !is_test(call) => inner,
            inner if inner.is_empty() => vec![*call],
            inner => {
                wrappers.push(Wrapper { call: *call, inner: inner.clone() });
                inner
            }
        },
        _ => flow.parts().iter().flat_map(|part| innermost(line, part, wrappers)).collect(),
    }
}
