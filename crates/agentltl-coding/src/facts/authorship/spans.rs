//! When the agent's calls ran.
//!
//! Every event loads and saves all the spans of a turn, and only a question of loss reads them. So
//! they stay the bytes that they are saved as.

use serde::{Deserialize, Serialize};

const MAX_SPANS: usize = 400;

/// A span's start and length as little-endian numbers, and whether it is creating.
type Packed = [u8; 2 * NUMBER + 1];

/// Enough bytes for the milliseconds of 8,000 years.
const NUMBER: usize = 6;

/// When a call ran that may have written files.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Span {
    pub start: u64,
    pub length: u64,
    pub acts: Acts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Acts {
    /// The files that appear while it runs are its own.
    Creating,
    /// They may be somebody else's, as those of a stash are.
    Restoring,
}

/// The latest spans, oldest first.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Spans(#[serde(with = "serde_bytes")] Vec<u8>);

impl Spans {
    pub const NONE: Self = Self(Vec::new());

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = Span> {
        self.0.as_chunks().0.iter().map(Span::unpacked)
    }

    pub fn push(&mut self, span: Span) {
        self.0.drain(..self.0.len().saturating_sub((MAX_SPANS - 1) * size_of::<Packed>()));
        self.0.extend(span.packed());
    }

    /// From now on, the files that appeared in them may be somebody else's.
    pub fn disown(&mut self) {
        let disowned = self.iter().map(|span| Span { acts: Acts::Restoring, ..span });
        self.0 = disowned.flat_map(Span::packed).collect();
    }
}

impl Span {
    fn packed(self) -> Packed {
        let mut bytes = Packed::default();
        bytes[..NUMBER].copy_from_slice(&self.start.to_le_bytes()[..NUMBER]);
        bytes[NUMBER..2 * NUMBER].copy_from_slice(&self.length.to_le_bytes()[..NUMBER]);
        bytes[2 * NUMBER] = u8::from(self.acts == Acts::Creating);
        bytes
    }

    fn unpacked(bytes: &Packed) -> Self {
        let number = |at: usize| {
            let mut whole = [0; 8];
            whole[..NUMBER].copy_from_slice(&bytes[at..at + NUMBER]);
            u64::from_le_bytes(whole)
        };
        let acts = if bytes[2 * NUMBER] == 1 { Acts::Creating } else { Acts::Restoring };
        Self { start: number(0), length: number(NUMBER), acts }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_latest_spans_come_back_as_they_were() {
        let span = |number: u64| Span {
            start: 1_800_000_000_000 + 1000 * number,
            length: number << 24,
            acts: if number.is_multiple_of(3) { Acts::Restoring } else { Acts::Creating },
        };
        let mut spans = Spans::NONE;
        (0..1000).map(span).for_each(|span| spans.push(span));
        assert!(spans.iter().eq((600..1000).map(span)));

        spans.disown();
        let disowned = |number| Span { acts: Acts::Restoring, ..span(number) };
        assert!(spans.iter().eq((600..1000).map(disowned)));
    }
}
