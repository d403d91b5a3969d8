//! The `except` of a rule, an entry or a bundle: calls that those rules leave alone.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::command::CommandPattern;
use super::read::Vocabulary;
use super::target::{Certainty, Check, Selector, Target};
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
        self.0.iter_mut().for_each(|selector| selector.leave_out(exceptions));
    }
}

impl Selector {
    /// An exception that starts like this selector's command has the same synonyms. Any other has
    /// none, or `except: ./mvnw test` would cancel `mvn test`.
    pub(super) fn leave_out(&mut self, exceptions: &Target) {
        let own = self.command().cloned();
        for ways in exceptions.0.chunk_by(Self::is_written_with) {
            let written = ways[0].command();
            let alike = own.as_ref().filter(|own| written.is_some_and(|it| it.starts_like(own)));
            let keeps_interpreter =
                alike.is_none() && written.is_some_and(CommandPattern::names_interpreter);
            let is_meant = |way: &&Self| !keeps_interpreter || way.has_program_of(&ways[0]);
            for mut way in ways.iter().filter(is_meant).cloned() {
                match alike {
                    Some(own) => way.change_command(|pattern| pattern.drop_starter_like(own)),
                    None => way.change_command(CommandPattern::drop_similar_programs),
                }
                self.except.0.push(way);
            }
        }
    }

    fn has_program_of(&self, other: &Self) -> bool {
        self.command().zip(other.command()).is_some_and(|(a, b)| a.has_programs_of(b))
    }

    fn change_command(&mut self, change: impl Fn(&mut CommandPattern)) {
        for (_, check) in &mut self.checks {
            if let Check::Command(pattern) = check {
                change(pattern);
                self.tools = pattern.tools().clone();
            }
        }
    }
}
