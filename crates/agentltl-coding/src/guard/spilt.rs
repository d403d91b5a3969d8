//! The bound values that monitors have handed over, such as every file read so far.
//!
//! A monitor's state is copied for each way through a line and saved at each event, so it must stay
//! small however many values there are.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use agentltl_core::{Archive, Entry, State};

/// Values that earlier events have written down.
pub(crate) trait StoredValues: std::fmt::Debug + Send + Sync {
    /// The error says why it cannot tell whether there is one.
    fn get(&self, name: u128) -> Result<Option<Entry>, String>;
}

/// How many values a state keeps if the rest would go to the disk. Most never have more.
const KEPT_IN_STATE: usize = 16;

#[derive(Clone, Debug, Default)]
pub(crate) struct SpiltValues {
    /// Those that are not written down yet.
    pub unwritten: BTreeMap<u128, Entry>,
    pub stored: Option<Arc<dyn StoredValues>>,
    failure: OnceLock<String>,
}

/// The values of one track.
#[derive(Clone, Copy)]
pub(super) struct TrackValues<'a> {
    pub values: &'a SpiltValues,
    pub track: u64,
}

impl SpiltValues {
    /// Why a value could not be read. From then on no state that used these can be trusted.
    pub fn failure(&self) -> Option<&str> {
        self.failure.get().map(String::as_str)
    }

    pub(super) fn take_from(&mut self, state: &mut State, track: u64) {
        if state.entries() > if self.stored.is_some() { KEPT_IN_STATE } else { 0 } {
            state.spill(|slot, key, entry| {
                self.unwritten.insert(name(track, slot, &key), entry);
            });
        }
    }
}

impl Archive for TrackValues<'_> {
    fn get(&self, slot: usize, key: &str) -> Option<Entry> {
        let (values, name) = (self.values, name(self.track, slot, key));
        values.unwritten.get(&name).cloned().or_else(|| {
            let stored = values.stored.as_ref()?.get(name);
            stored.map_err(|cause| values.failure.set(cause)).ok()?
        })
    }
}

fn name(track: u64, slot: usize, key: &str) -> u128 {
    xxhash_rust::xxh3::xxh3_128_with_seed(key.as_bytes(), track << 16 | slot as u64)
}
