//! What the decision log says of each rule, to find the noisy ones.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader};

use agentltl_coding::log::{self, LogLine};
use agentltl_core::{Action, Mode};
use camino::Utf8Path;
use serde::Serialize;

/// What the log says.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Stats {
    /// How many calls were judged.
    pub calls: u64,
    /// How many of them were asked about or refused.
    pub interrupted: u64,
    /// The time of the first, in milliseconds since 1970.
    pub since: Option<u64>,
    /// How many lines could not be read.
    pub unreadable: u64,
    /// The rules that objected, the noisiest first.
    pub rules: Vec<RuleStats>,
}

/// How often one rule objected.
#[derive(Clone, Debug, Default, Serialize)]
pub struct RuleStats {
    /// Its id.
    pub rule: String,
    /// Its mode, the last time.
    pub mode: Mode,
    /// Calls that were put to the user.
    pub asked: u64,
    /// Calls that were refused.
    pub denied: u64,
    /// Calls that ran all the same.
    pub noted: u64,
    /// Calls of all these that only might have matched.
    pub uncertain: u64,
    /// The shapes of the commands with their counts, the most frequent first.
    pub shapes: Vec<(String, u64)>,
}

impl Stats {
    /// Reads the entries from `since` on, of one project or of all.
    pub fn read(path: &Utf8Path, project: Option<&Utf8Path>, since: u64) -> io::Result<Self> {
        let (mut stats, mut rules) =
            (Self::default(), BTreeMap::<String, (RuleStats, BTreeMap<String, u64>)>::new());
        for part in log::parts(path).iter().filter(|part| part.is_file()) {
            for line in BufReader::new(File::open(part)?).split(b'\n') {
                let Ok(entry) = serde_json::from_slice::<LogLine>(&line?) else {
                    stats.unreadable += 1;
                    continue;
                };
                if entry.time < since
                    || project.is_some_and(|project| !entry.project.starts_with(project))
                {
                    continue;
                }
                stats.calls += 1;
                stats.interrupted += u64::from(!entry.action.lets_run());
                stats.since.get_or_insert(entry.time);
                for objection in entry.rules {
                    let (rule, shapes) = rules.entry(objection.rule).or_default();
                    *match entry.action {
                        _ if objection.mode == Mode::Log => &mut rule.noted,
                        Action::Allow | Action::Note => &mut rule.noted,
                        Action::Ask => &mut rule.asked,
                        Action::Deny | Action::Stop => &mut rule.denied,
                    } += 1;
                    (rule.mode, rule.uncertain) =
                        (objection.mode, rule.uncertain + u64::from(!objection.certain));
                    *shapes.entry(objection.shape).or_default() += 1;
                }
            }
        }
        for (rule, (counts, shapes)) in rules {
            let mut shapes: Vec<_> = shapes.into_iter().collect();
            shapes.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
            stats.rules.push(RuleStats { rule, shapes, ..counts });
        }
        stats.rules.sort_by_key(|rule| std::cmp::Reverse((rule.asked + rule.denied, rule.noted)));
        Ok(stats)
    }
}
