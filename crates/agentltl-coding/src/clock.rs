//! Time: the clock that records are dated by, and the deadline of an event.

use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

/// Milliseconds since 1970.
pub(crate) fn now() -> u64 {
    millis(SystemTime::now())
}

pub(crate) fn millis(time: SystemTime) -> u64 {
    time.duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as u64)
}

/// When waiting and long work have to stop, so that the agent gets its answer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Deadline(Instant);

impl Deadline {
    /// How long an event may take, unless the user says otherwise. Agents wait for 30 seconds.
    pub const USUAL: Duration = Duration::from_secs(8);

    pub fn after(time: Duration) -> Self {
        Self(Instant::now() + time)
    }

    pub fn left(self) -> Duration {
        self.0.saturating_duration_since(Instant::now())
    }

    pub fn has_passed(self) -> bool {
        self.left().is_zero()
    }

    /// The deadline of a step that may use this share of the time left, so that later steps get some.
    pub fn share(self, share: f32) -> Self {
        Self::after(self.left().mul_f32(share))
    }
}
