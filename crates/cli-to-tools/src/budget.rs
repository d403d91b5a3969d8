//! The work that one line may cause.
//!
//! A short line can expand to any amount of work, and a hook that is late lets its call through.
//! So work is counted and not timed: the same line gives the same answer on every machine, at the
//! cost of a `spend` wherever text is copied. The counters are cells, so that code which only
//! reads can pay too.

use std::cell::Cell;

pub struct Budget {
    commands: Cell<usize>,
    bytes: Cell<usize>,
    /// Folder entries for globs to look at.
    entries: Cell<usize>,
    /// Times that the rest of a list may be read once for each status of a command.
    forks: Cell<usize>,
}

impl Budget {
    pub fn new() -> Self {
        Self {
            commands: 10_000.into(),
            bytes: (32 << 20).into(),
            entries: 20_000.into(),
            forks: 4.into(),
        }
    }

    /// Pays for text that is copied or parsed.
    pub fn spend(&self, bytes: usize) {
        take(&self.bytes, bytes);
    }

    /// Whether no more text can be paid for.
    pub fn is_spent(&self) -> bool {
        self.bytes.get() == 0
    }

    /// Pays for a command, and says whether it may be read.
    pub fn take_command(&self) -> bool {
        take(&self.commands, 1);
        self.commands.get() > 0 && !self.is_spent()
    }

    pub fn entries_left(&self) -> usize {
        self.entries.get()
    }

    pub fn take_entries(&self, count: usize) -> bool {
        take(&self.entries, count)
    }

    pub fn take_fork(&self) -> bool {
        take(&self.forks, 1)
    }
}

/// Whether there was enough.
fn take(counter: &Cell<usize>, amount: usize) -> bool {
    counter.replace(counter.get().saturating_sub(amount)) >= amount
}
