//! The decision log: one line for each judged call, with its shape but never its words.

use std::collections::BTreeMap;
use std::fs::{File, OpenOptions};
use std::io::{self, BufRead, BufReader, Write};

use agentltl_core::{Action, Mode};
use camino::{Utf8Path, Utf8PathBuf};
use serde::{Deserialize, Serialize};

use crate::Verdict;
use crate::guard::{Record, What};
use crate::secrets::Masker;
use crate::store::open_private;

/// Past this size the log is set aside as `.old`, in the place of the one before.
const MAX_BYTES: u64 = 16 << 20;

/// What stands in the place of a rule for a command that cannot be known.
pub const UNPARSEABLE: &str = "(unparseable)";

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Entry {
    time: u64,
    agent: String,
    project: Utf8PathBuf,
    action: Action,
    shape: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    rules: Vec<Objection>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Objection {
    rule: String,
    mode: Mode,
    shape: String,
    certain: bool,
}

impl Entry {
    pub fn of(records: &[Record], verdict: &Verdict) -> Option<Self> {
        let (time, line) = records.iter().find_map(|record| match &record.what {
            What::Call(attempt) => Some((record.time, &attempt.line)),
            _ => None,
        })?;
        let first = line.calls.iter().find(|call| call.tool != "cd").or(line.calls.first())?;
        let shape = Masker::default().shape(first);
        let broken = verdict.broken.iter().map(|v| Objection {
            rule: v.rule.clone(),
            mode: v.mode,
            shape: v.shape.clone(),
            certain: v.certain,
        });
        let opaque = verdict.opaque.first().map(|_| Objection {
            rule: UNPARSEABLE.into(),
            mode: Mode::Ask,
            shape: shape.clone(),
            certain: true,
        });
        let rules = broken.chain(opaque).collect();
        Some(Self {
            time,
            agent: String::new(),
            project: Utf8PathBuf::new(),
            action: verdict.action,
            shape,
            rules,
        })
    }

    /// A log that cannot be written changes no verdict.
    pub fn write(self, path: &Utf8Path, agent: &str, project: &Utf8Path) {
        let mut line =
            serde_json::to_vec(&Self { agent: agent.into(), project: project.into(), ..self })
                .unwrap_or_default();
        line.push(b'\n');
        // With reading too, opening a pipe does not wait.
        let _ = open_private(path, OpenOptions::new().read(true).append(true))
            .and_then(|mut log| log.write_all(&line));
    }
}

fn old_part(path: &Utf8Path) -> Utf8PathBuf {
    format!("{path}.old").into()
}

pub(crate) fn rotate(path: &Utf8Path) {
    if path.metadata().is_ok_and(|meta| meta.len() > MAX_BYTES) {
        let _ = std::fs::rename(path, old_part(path));
    }
}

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
        for part in [old_part(path), path.to_owned()].iter().filter(|part| part.is_file()) {
            for line in BufReader::new(File::open(part)?).split(b'\n') {
                let Ok(entry) = serde_json::from_slice::<Entry>(&line?) else {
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
