//! The `except` of a rule, an entry or a bundle: calls that those rules leave alone.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::read::Vocabulary;
use super::target::{Certainty, Target};
use crate::yaml::{Node, Parsed};

/// The last day on which an exception holds, in UTC.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LastDay {
    /// As in `2027-03-01`.
    pub date: String,
    /// When it ends, in milliseconds since 1970.
    end: u64,
}

impl LastDay {
    pub(super) fn read(node: &Node) -> Parsed<Self> {
        let end =
            |date: Date| date.tomorrow().ok()?.to_zoned_datetime(jiff::tz::TimeZone::UTC).ok();
        let date = node.text()?.parse::<Date>().ok();
        let Some((date, end)) = date.and_then(|date| Some((date, end(date)?))) else {
            return Err(node.fault("expected a date, such as 2027-03-01"));
        };
        let end = end.timestamp().as_millisecond().max(0).unsigned_abs();
        Ok(Self { date: date.to_string(), end })
    }

    /// Whether it is over at this time, in milliseconds since 1970.
    pub fn has_passed(&self, now: u64) -> bool {
        now >= self.end
    }
}

impl Target {
    /// A call that only may fit an exception is not excused.
    pub(crate) fn read_exceptions(node: &Node, vocabulary: Vocabulary) -> Parsed<Self> {
        let mut exceptions = Self::read(node, vocabulary)?;
        exceptions.0.iter_mut().for_each(|selector| selector.certainty = Certainty::Certain);
        Ok(exceptions)
    }

    pub(crate) fn leave_out(&mut self, exceptions: &Target) {
        self.0.iter_mut().for_each(|selector| selector.except.0.extend_from_slice(&exceptions.0));
    }
}
