//! Follows a tracker's state along all the ways through a flow.

use super::{Ending, Flow, Proof, Tracker};

/// Rounds of a loop of unknown length, by how many loops surround it.
const ROUNDS: [usize; 3] = [8, 2, 2];

impl Flow {
    /// Visits every call that can be reached, with the state that holds on all ways to it.
    pub fn explore<T: Tracker>(&self, tracker: &mut T, state: T::State) {
        Walk::new(tracker, &[]).line(self, state);
    }

    /// The state that holds on all the ways that fit `ending`.
    pub fn settle<T: Tracker>(
        &self,
        tracker: &mut T,
        state: T::State,
        ending: &Ending,
    ) -> T::State {
        let Ending::Ended { succeeded, proofs } = ending else {
            let mut walk = Walk::new(tracker, &[]);
            walk.background = *ending == Ending::Open;
            walk.anywhere = Some(state.clone());
            walk.line(self, state.clone());
            return walk.anywhere.unwrap_or(state);
        };
        // Where status and output disagree, a reported failure wins, then the status.
        let bad: Vec<_> = proofs.iter().copied().filter(|p| p.1 != Proof::Passed).collect();
        let readings = [(*succeeded, &proofs[..]), (*succeeded, &bad), (None, &bad), (None, &[])];
        for (succeeded, proofs) in readings {
            let mut walk = Walk::new(tracker, proofs);
            let Exits { ok, failed } = walk.line(self, state.clone());
            let ways = match succeeded {
                Some(true) => ok,
                Some(false) => failed,
                None => walk.unite(ok, failed),
            };
            // A call that printed its summary did run: take the ways that pass the most of them.
            if let Some((_, state)) = ways.into_iter().max_by_key(|(proven, _)| *proven) {
                return state;
            }
        }
        state
    }
}

/// The states at one point, kept apart by how many proven calls lie behind them.
type Ways<S> = Vec<(usize, S)>;

struct Exits<S> {
    ok: Ways<S>,
    failed: Ways<S>,
}

impl<S> Exits<S> {
    fn none() -> Self {
        Self { ok: Vec::new(), failed: Vec::new() }
    }

    fn flipped(self) -> Self {
        Self { ok: self.failed, failed: self.ok }
    }
}

struct Walk<'a, T: Tracker> {
    tracker: &'a mut T,
    proofs: &'a [(usize, Proof)],
    /// For each open scope, the ways that have left it.
    left: Vec<Exits<T::State>>,
    loops: usize,
    background: bool,
    /// When set, gathers what holds wherever the line is cut.
    anywhere: Option<T::State>,
}

impl<'a, T: Tracker> Walk<'a, T> {
    fn new(tracker: &'a mut T, proofs: &'a [(usize, Proof)]) -> Self {
        Self { tracker, proofs, left: Vec::new(), loops: 0, background: false, anywhere: None }
    }

    fn line(&mut self, flow: &Flow, state: T::State) -> Exits<T::State> {
        self.scope(flow, vec![(0, state)])
    }

    fn run(&mut self, flow: &Flow, ways: Ways<T::State>) -> Exits<T::State> {
        if ways.is_empty() {
            return Exits::none();
        }
        match flow {
            Flow::Succeed => Exits { ok: ways, failed: Vec::new() },
            Flow::Fail => Exits { ok: Vec::new(), failed: ways },
            Flow::Unknown => Exits { ok: ways.clone(), failed: ways },
            Flow::Call(call) => self.call(*call, &Flow::Unknown, ways),
            Flow::Wrap(call, inner) => self.call(*call, inner, ways),
            Flow::Seq(steps) => {
                steps.iter().fold(Exits { ok: ways, failed: Vec::new() }, |exits, step| {
                    let ways = self.unite(exits.ok, exits.failed);
                    self.run(step, ways)
                })
            }
            Flow::And(steps) => self.chain(steps, ways, |exits| exits),
            Flow::Or(steps) => self.chain(steps, ways, Exits::flipped).flipped(),
            Flow::Pipefail(stages) => {
                stages.iter().fold(Exits { ok: ways, failed: Vec::new() }, |exits, stage| {
                    let clean = self.run(stage, exits.ok);
                    let spoilt = self.run(stage, exits.failed);
                    let failed = self.unite(spoilt.ok, spoilt.failed);
                    Exits { ok: clean.ok, failed: self.unite(clean.failed, failed) }
                })
            }
            Flow::Either(branches) => branches.iter().fold(Exits::none(), |exits, branch| {
                let more = self.run(branch, ways.clone());
                self.merge(exits, more)
            }),
            Flow::Not(inner) => self.run(inner, ways).flipped(),
            Flow::If(parts) => {
                let [condition, then, otherwise] = &**parts;
                let tested = self.run(condition, ways);
                let then = self.run(then, tested.ok);
                let otherwise = self.run(otherwise, tested.failed);
                self.merge(then, otherwise)
            }
            Flow::While(parts) => self.repeat(&parts[0], &parts[1], ways),
            Flow::Background(inner) => {
                let outer = std::mem::replace(&mut self.background, true);
                let exits = self.scope(inner, ways.clone());
                self.background = outer;
                let started = self.unite(exits.ok, exits.failed);
                Exits { ok: self.unite(ways, started), failed: Vec::new() }
            }
            Flow::Scope(inner) => self.scope(inner, ways),
            Flow::Leave(more, status) => {
                let exits = self.run(status, ways);
                let scope = self.left.len().saturating_sub(more.saturating_add(1));
                let earlier = std::mem::replace(&mut self.left[scope], Exits::none());
                self.left[scope] = self.merge(earlier, exits);
                Exits::none()
            }
        }
    }

    fn call(&mut self, call: usize, inner: &Flow, mut ways: Ways<T::State>) -> Exits<T::State> {
        let proof = self.proofs.iter().find(|(proven, _)| *proven == call).map(|(_, proof)| *proof);
        for (proven, state) in &mut ways {
            *proven += usize::from(proof.is_some());
            self.tracker.start(state, call);
        }
        self.note(&ways);
        let mut exits = self.run(inner, ways);
        match proof {
            Some(Proof::Passed) => exits.failed.clear(),
            Some(Proof::Failed) => exits.ok.clear(),
            Some(Proof::NoneRan) | None => {}
        }
        if !self.background && proof != Some(Proof::NoneRan) {
            for (ways, succeeded) in [(&mut exits.ok, true), (&mut exits.failed, false)] {
                ways.iter_mut().for_each(|(_, state)| self.tracker.end(state, call, succeeded));
                self.note(ways);
            }
        }
        exits
    }

    /// Runs each step only while the one before went on; `view` says which exit goes on.
    fn chain(
        &mut self,
        steps: &[Flow],
        ways: Ways<T::State>,
        view: fn(Exits<T::State>) -> Exits<T::State>,
    ) -> Exits<T::State> {
        steps.iter().fold(Exits { ok: ways, failed: Vec::new() }, |exits, step| {
            let next = view(self.run(step, exits.ok));
            Exits { ok: next.ok, failed: self.unite(exits.failed, next.failed) }
        })
    }

    fn repeat(&mut self, condition: &Flow, body: &Flow, ways: Ways<T::State>) -> Exits<T::State> {
        let rounds = ROUNDS.get(self.loops).copied().unwrap_or(1);
        self.loops += 1;
        let mut tested = self.run(condition, ways);
        let mut exits = Exits { ok: std::mem::take(&mut tested.failed), failed: Vec::new() };
        for _ in 0..rounds {
            let round = self.run(body, tested.ok.clone());
            // The loop's status is that of its last round.
            let after_ok = self.run(condition, round.ok);
            let after_failed = self.run(condition, round.failed);
            exits = self.merge(exits, Exits { ok: after_ok.failed, failed: after_failed.failed });
            let again = self.unite(after_ok.ok, after_failed.ok);
            if again == tested.ok {
                break;
            }
            tested.ok = again;
        }
        self.loops -= 1;
        exits
    }

    fn scope(&mut self, inner: &Flow, ways: Ways<T::State>) -> Exits<T::State> {
        self.left.push(Exits::none());
        let exits = self.run(inner, ways);
        let left = self.left.pop().unwrap_or_else(Exits::none);
        self.merge(exits, left)
    }

    fn note(&mut self, ways: &Ways<T::State>) {
        if let Some(anywhere) = &mut self.anywhere {
            ways.iter().for_each(|(_, state)| self.tracker.join(anywhere, state.clone()));
        }
    }

    fn merge(&mut self, a: Exits<T::State>, b: Exits<T::State>) -> Exits<T::State> {
        Exits { ok: self.unite(a.ok, b.ok), failed: self.unite(a.failed, b.failed) }
    }

    fn unite(&mut self, mut ways: Ways<T::State>, more: Ways<T::State>) -> Ways<T::State> {
        if ways.is_empty() {
            return more;
        }
        for (proven, state) in more {
            match ways.iter_mut().find(|(own, _)| *own == proven) {
                Some((_, own)) => self.tracker.join(own, state),
                None => ways.push((proven, state)),
            }
        }
        ways
    }
}
