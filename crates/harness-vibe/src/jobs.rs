//! Commands in the background, which Vibe's `process` tools start, read and stop.

use agentltl_coding::harness::output::{LIMIT, saved};
use agentltl_coding::harness::{Event, Outcome, Status, ToolUse, files};
use camino::Utf8Path;
use serde_json::Value;

/// What the result of a tool says of jobs.
pub(crate) enum News {
    Started(String),
    Ended(Vec<(String, Outcome)>),
}

impl News {
    /// `session` is the session's folder, if it is saved.
    pub fn of(tool: &str, result: &Value, session: Option<&Utf8Path>) -> Self {
        let processes = match (tool, result["processId"].as_str()) {
            ("process.start", Some(job)) => return Self::Started(job.into()),
            ("process.output" | "process.stop", _) => std::slice::from_ref(result),
            ("process.list", _) => result["processes"].as_array().map_or(&[][..], Vec::as_slice),
            _ => &[],
        };
        Self::Ended(processes.iter().filter_map(|process| ended(process, session)).collect())
    }

    /// The event of the result, with this news.
    pub fn told_after(self, tool_use: ToolUse, outcome: Outcome) -> Event {
        match self {
            Self::Started(job) => Event::Detached { tool_use, job },
            Self::Ended(jobs) => Event::After(tool_use, outcome).with_ended(jobs),
        }
    }
}

fn ended(process: &Value, session: Option<&Utf8Path>) -> Option<(String, Outcome)> {
    let job = process["processId"].as_str()?;
    let status = match (process["status"].as_str()?, process["exitCode"].as_i64()) {
        ("completed", Some(0)) => Status::Succeeded,
        ("completed", None) => Status::Unknown,
        ("completed" | "failed", _) => Status::Failed,
        ("stopped" | "orphaned", _) => Status::Interrupted,
        _ => return None,
    };
    let kept = session.and_then(|session| kept_output(&session.join("processes").join(job)));
    Some((job.into(), Outcome { status, output: kept.unwrap_or_else(|| page(process)) }))
}

/// Vibe keeps the output in files of 8 MiB, each named by the place where it starts.
fn kept_output(process: &Utf8Path) -> Option<String> {
    const FILES_AT_EACH_END: usize = (LIMIT >> 24) as usize;
    let mut segments = files::entries(&process.join("segments"));
    if segments.len() > 2 * FILES_AT_EACH_END {
        segments.drain(FILES_AT_EACH_END..segments.len() - FILES_AT_EACH_END);
    }
    let (mut output, mut end) = (String::new(), 0);
    for segment in &segments {
        let start: u64 = segment.file_stem()?.parse().ok()?;
        output += if start == end { "" } else { Outcome::GAP };
        output += &saved(segment)?;
        end = start.saturating_add(segment.metadata().ok()?.len());
    }
    (!segments.is_empty()).then_some(output)
}

/// The part of the output that a result shows.
fn page(result: &Value) -> String {
    let Some(shown) = result["output"].as_str() else { return Outcome::GAP.into() };
    let lacks_start = result["truncatedBefore"] == true
        || result["nextCursor"].as_u64() > Some(shown.len() as u64);
    let gap = |is_missing| if is_missing { Outcome::GAP } else { "" };
    [gap(lacks_start), shown, gap(result["hasMore"] == true)].concat()
}
