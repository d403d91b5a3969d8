//! Works on batches on all cores, and hands the results back in the order of the batches.

use std::collections::VecDeque;
use std::thread::{Scope, ScopedJoinHandle};

const MAX_THREADS: usize = 8;

pub(super) struct InOrder<'scope, 'env, T> {
    scope: &'scope Scope<'scope, 'env>,
    running: VecDeque<ScopedJoinHandle<'scope, T>>,
    /// Asking for it costs a few system calls, and most reads are too short to need a thread.
    cores: std::cell::OnceCell<usize>,
}

impl<'scope, 'env, T: Send + 'scope> InOrder<'scope, 'env, T> {
    pub fn new(scope: &'scope Scope<'scope, 'env>) -> Self {
        Self { scope, running: VecDeque::new(), cores: Default::default() }
    }

    /// Starts on a batch. Once every core is busy, this waits for the oldest result.
    pub fn push(&mut self, work: impl FnOnce() -> T + Send + 'scope) -> Option<T> {
        let count = || std::thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS);
        self.running.push_back(self.scope.spawn(work));
        (self.running.len() > *self.cores.get_or_init(count)).then(|| self.next()).flatten()
    }
}

impl<T> Iterator for InOrder<'_, '_, T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        let result = self.running.pop_front()?.join();
        Some(result.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }
}
