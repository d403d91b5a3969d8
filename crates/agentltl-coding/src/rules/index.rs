//! Which rules a call or an event may concern.

use std::collections::HashMap;

use cli_to_tools::{Access, Call, Glob, ToolKind};
use serde::{Deserialize, Serialize};

use super::{Kind, Rule};
use crate::digest::digest;
use crate::matching::clue::{self, Clue};
use crate::matching::{Globs, Tense, topic};

/// The tool name that fits every tool but a whole shell line.
const ANY_TOOL: &str = "*";

/// The digest of a topic, the place of a list of clues and the number of a rule, each as big-endian
/// bytes.
type Row = [[u8; 4]; 3];

type ClueBytes = [u8; size_of::<Clue>()];

/// What ends a list of clues. It is no digest, which is odd, nor an excerpt, which is ASCII.
const END: Clue = Clue::MAX - 1;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Index {
    /// Sorted. As bytes they load at once, which a thousand rows of numbers would not.
    /// They are saved by themselves, which spares a copy.
    #[serde(skip)]
    pub rows: Vec<u8>,
    /// Lists of clues, of which a call must show one. Rows share them, and they are saved likewise.
    #[serde(skip)]
    pub clues: Vec<u8>,
    /// The globs by which rules name tools, each with the place of its clues and its rule.
    globs: (Globs, Vec<(u32, u32)>),
}

impl Index {
    pub fn of(rules: &[Rule]) -> Self {
        let (mut rows, mut globs) = (Vec::<Row>::new(), Vec::new());
        let (mut all_clues, mut places) = (Vec::new(), HashMap::new());
        let mut place_of = |clues: Vec<Clue>| {
            *places.entry(clues).or_insert_with_key(|clues| {
                let place = all_clues.len() as u32;
                all_clues.extend(clues.iter().chain([&END]).map(|clue| clue.to_le_bytes()));
                place
            })
        };
        for (rule, number) in rules.iter().zip(0u32..) {
            let mut add =
                |topic: &[u8], clues| rows.push([key(topic), clues, number].map(u32::to_be_bytes));
            for (topics, clues) in entries(rule) {
                let clues = place_of(clues);
                for topic in topics {
                    match topic != ANY_TOOL && topic.contains(['*', '?', '[']) {
                        true => globs.push((topic, (clues, number))),
                        false => add(topic.as_bytes(), clues),
                    }
                }
            }
            if rule.needs_history() {
                add(&rule.signature.to_le_bytes(), place_of(vec![clue::ANY]));
            }
        }
        rows.sort_unstable();
        rows.dedup();
        globs.dedup();
        let (globs, rules): (Vec<&str>, _) = globs.into_iter().unzip();
        let rows = rows.as_flattened().as_flattened().to_vec();
        Self { rows, clues: all_clues.into_flattened(), globs: (Globs::from_iter(globs), rules) }
    }

    /// The numbers of the rules that may care about a call, some of them twice.
    pub fn concerning(&self, call: &Call, tense: Tense, numbers: &mut Vec<usize>) {
        let is_shown = &clue::shown_by(call, tense);
        let mut topics: Vec<&str> = topic::of_call(call).collect();
        topics.sort_unstable();
        topics.dedup();
        for topic in topics {
            numbers.extend(self.listed(topic.as_bytes(), is_shown));
        }
        if call.kind != ToolKind::ShellLine {
            numbers.extend(self.by_glob(&call.tool, is_shown));
        }
    }

    /// The numbers of the rules that may care about a tool's name or another topic.
    pub fn about(&self, topic: &str, numbers: &mut Vec<usize>) {
        numbers.extend(self.listed(topic.as_bytes(), |_| true));
        if !topic.starts_with('@') {
            numbers.extend(self.by_glob(topic, |_| true));
        }
    }

    pub fn has_any(&self, topic: &str) -> bool {
        self.listed(topic.as_bytes(), |_| true).next().is_some()
    }

    /// The numbers of the rules that may have this signature.
    pub fn signed(&self, signature: u64) -> impl Iterator<Item = usize> {
        self.listed(&signature.to_le_bytes(), |_| true)
    }

    fn by_glob(
        &self,
        tool: &str,
        is_shown: impl Fn(Clue) -> bool + Copy,
    ) -> impl Iterator<Item = usize> {
        // Most of these globs begin with a program's name.
        let may_fit = move |glob: &Glob<&str>| {
            glob.as_str().bytes().next().is_some_and(|first| {
                !first.is_ascii_alphabetic() || tool.as_bytes().first() == Some(&first)
            })
        };
        let (globs, rules) = &self.globs;
        let fitting = (globs.iter().zip(rules))
            .filter(move |(glob, _)| may_fit(glob) && glob.matches(tool))
            .filter(move |(_, (clues, _))| self.clues_at(*clues).any(is_shown));
        self.listed(ANY_TOOL.as_bytes(), is_shown)
            .chain(fitting.map(|(_, (_, number))| *number as usize))
    }

    fn listed<F: Fn(Clue) -> bool>(
        &self,
        topic: &[u8],
        is_shown: F,
    ) -> impl Iterator<Item = usize> + use<'_, F> {
        let rows: &[Row] = self.rows.as_chunks().0.as_chunks().0;
        let wanted = key(topic).to_be_bytes();
        let from = rows.partition_point(|[own, ..]| *own < wanted);
        (rows[from..].iter().take_while(move |[own, ..]| *own == wanted))
            .filter(move |[_, clues, _]| self.clues_at(u32::from_be_bytes(*clues)).any(&is_shown))
            .map(|[.., number]| u32::from_be_bytes(*number) as usize)
    }

    fn clues_at(&self, place: u32) -> impl Iterator<Item = Clue> {
        let all: &[ClueBytes] = self.clues.as_chunks().0;
        let from_here = all.iter().skip(place as usize).map(|bytes| Clue::from_le_bytes(*bytes));
        from_here.take_while(|clue| *clue != END)
    }
}

fn key(topic: &[u8]) -> u32 {
    digest(topic) as u32
}

/// The topics of a rule, in groups with the clues of which a call must show one as well.
fn entries(rule: &Rule) -> Vec<(Vec<&str>, Vec<Clue>)> {
    let selectors = rule.kind.targets().flat_map(|target| &target.0);
    let mut entries = Vec::from_iter(selectors.map(|own| (own.topics(), own.clues())));
    let mut events = rule.tree_topics().to_vec();
    if rule.kind.files().is_some() {
        events.extend([Access::Write, Access::Delete].map(topic::of_access));
        events.push(topic::REWRITES);
        events.extend(rule.is_finally().then_some(topic::BASELINE));
    }
    let mut selectors = rule.kind.targets().flat_map(|target| &target.0);
    events.extend(selectors.any(|own| own.any_worth().is_some()).then_some(topic::LOSS));
    events.extend(rule.is_owed_after_work().then_some(topic::EVERY_CALL));
    events.extend(match rule.kind {
        Kind::Formula { .. } => Some(topic::EVERY_CALL),
        Kind::Finally { .. } => Some(topic::FINISH),
        Kind::Together { .. } => Some(topic::TOGETHER),
        Kind::Before { .. } => Some(topic::OWED),
        Kind::Never(_) | Kind::Require(_) | Kind::AtMost { .. } => None,
    });
    entries.push((events, vec![clue::ANY]));
    entries
}
