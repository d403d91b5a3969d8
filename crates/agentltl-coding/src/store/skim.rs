//! Tells from a record's text whether it can matter, which is some twenty times quicker than
//! parsing it.
//!
//! A quote inside a JSON string is escaped, so a key with its quotes cannot be mistaken for data.
//! Whatever does not look exactly as we write it is left to the parser, which reports damage.

use cli_to_tools::Access;
use memchr::memmem::Finder;

use crate::matching::topic;

/// How far into a record its kind is named.
const OPENING: usize = 80;

#[derive(PartialEq)]
pub(super) enum Skimmed {
    Call,
    End,
    /// Any other record, or one that is laid out in another way.
    Other,
}

pub(super) struct Skimmer {
    what: Finder<'static>,
    intervention: Finder<'static>,
    labellings: Finder<'static>,
    tool: Finder<'static>,
    /// The text by which a stored call has a topic other than its name.
    signs: Vec<(Finder<'static>, &'static str)>,
}

impl Skimmer {
    pub fn new() -> Self {
        let signs = [
            (r#""access":"read""#, topic::of_access(Access::Read)),
            (r#""access":"write""#, topic::of_access(Access::Write)),
            (r#""access":"delete""#, topic::of_access(Access::Delete)),
            (r#""like":"Read""#, "Read"),
            (r#""like":"Edit""#, "Edit"),
            (r#""like":"Write""#, "Write"),
            (r#""tool":"Monitor""#, "Bash"),
            (r#""runs_tests":true"#, topic::TESTS),
            (r#""tree":"rewrites""#, topic::REWRITES),
            (r#""tool":""#, topic::EVERY_CALL),
        ];
        Self {
            what: Finder::new(r#","what":{""#),
            intervention: Finder::new(r#""ruling":"#),
            labellings: Finder::new(r#"},"readings":[{"rule":"#),
            // It ends the keys `tool` and `script_tool`.
            tool: Finder::new(r#"tool":""#),
            signs: signs.map(|(sign, topic)| (Finder::new(sign), topic)).into(),
        }
    }

    /// From now on, only these topics are looked for beside the names of tools.
    pub fn look_for(&mut self, is_wanted: impl Fn(&str) -> bool) {
        self.signs.retain(|(_, topic)| is_wanted(topic));
    }

    pub fn kind(&self, json: &[u8]) -> Skimmed {
        let opening = &json[..json.len().min(OPENING)];
        let kind = self.what.find(opening).map(|at| &json[at + self.what.needle().len()..]);
        // A crash of the system leaves zeros in a file.
        match kind.filter(|_| json.ends_with(b"}}}\n") && memchr::memchr(0, json).is_none()) {
            Some(kind) if kind.starts_with(br#"call":{""#) => Skimmed::Call,
            Some(kind) if kind.starts_with(br#"end":{""#) => Skimmed::End,
            _ => Skimmed::Other,
        }
    }

    pub fn has_intervention(&self, call: &[u8]) -> bool {
        self.intervention.find(call).is_some()
    }

    /// A call's text up to the end of its line, and the labels that rules have given it.
    pub fn split_at_labels<'a>(&self, call: &'a [u8]) -> Option<(&'a [u8], &'a [u8])> {
        self.labellings.find(call).map(|at| call.split_at(at + 1))
    }

    /// Whether a call has a topic that is looked for, or a tool that `is_wanted`.
    pub fn concerns(&self, call: &[u8], mut is_wanted: impl FnMut(&str) -> bool) -> bool {
        let has_wanted_name = |at: usize| {
            let rest = &call[at + self.tool.needle().len()..];
            let end = memchr::memchr2(b'"', b'\\', rest).filter(|end| rest[*end] == b'"');
            end.and_then(|end| str::from_utf8(&rest[..end]).ok()).is_none_or(&mut is_wanted)
        };
        self.signs.iter().any(|(sign, _)| sign.find(call).is_some())
            || self.tool.find_iter(call).any(has_wanted_name)
    }
}

#[cfg(test)]
mod tests {
    use cli_to_tools::{NoHost, Place, Specs};

    use super::*;
    use crate::harness::{ToolCall, ToolUse};

    #[test]
    fn a_stored_call_shows_exactly_the_topics_that_it_has() {
        let shell = [
            "cat a",
            "sed -i s/a/b/ a",
            "echo > a",
            "rm a",
            "pytest",
            "cargo fmt",
            "ls",
            "sh a.sh",
        ];
        let monitor = ToolUse::of(ToolCall::new("Monitor", [("command", "ls".to_owned())]));
        let place = Place { cwd: "/project".into(), home: None, host: &NoHost };
        let lines = (shell.map(ToolUse::shell).into_iter().chain([monitor]))
            .map(|tool_use| crate::calls::translate(&tool_use, &Specs::default(), &place));
        let lines: Vec<_> = lines.collect();
        fn topics_of(calls: &[cli_to_tools::Call]) -> Vec<&str> {
            calls.iter().flat_map(topic::of_call).collect()
        }
        for wanted in lines.iter().flat_map(|line| topics_of(&line.calls)) {
            let mut skimmer = Skimmer::new();
            skimmer.look_for(|topic| topic == wanted);
            for line in &lines {
                let json = serde_json::to_vec(line).unwrap();
                let found = skimmer.concerns(&json, |tool| tool == wanted);
                assert_eq!(found, topics_of(&line.calls).contains(&wanted), "{wanted} in {line:?}");
            }
        }
    }
}
