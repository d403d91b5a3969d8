//! Commands in the background. Beside the output of each, Qwen keeps a file with its status.

use agentltl_coding::harness::transcript::{millis, search_tail, value_after};
use agentltl_coding::harness::{Outcome, Status, files, output};
use agentltl_coding::sha256;
use camino::{Utf8Path, Utf8PathBuf};
use serde::Deserialize;

/// A job that has ended.
pub(crate) struct Ended {
    pub time: u64,
    output: Utf8PathBuf,
    status: Status,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct StatusFile {
    status: String,
    end_time: String,
    exit_code: Option<i64>,
}

impl Ended {
    /// The job with this output file, unless it goes on.
    pub fn of(output: &Utf8Path) -> Option<Self> {
        let file = output::saved(&output.with_extension("status"))?;
        let file: StatusFile = serde_json::from_str(&file).ok()?;
        let status = match (&*file.status, file.exit_code) {
            ("completed", Some(0)) => Status::Succeeded,
            ("completed", None) => Status::Unknown,
            ("completed" | "failed", _) => Status::Failed,
            _ => Status::Interrupted,
        };
        Some(Self { time: millis(&file.end_time)?, output: output.into(), status })
    }

    /// Its name and its outcome.
    pub fn news(self) -> (String, Outcome) {
        let output = output::saved(&self.output).unwrap_or_else(|| Outcome::GAP.into());
        (self.output.into(), Outcome { status: self.status, output })
    }
}

/// The jobs of a session that have ended since a hook last looked, and perhaps a little before.
pub(crate) fn newly_ended(
    transcript: &Utf8Path,
    project: &Utf8Path,
    session: &str,
) -> Vec<(String, Outcome)> {
    // The transcript is `projects/PROJECT/chats/SESSION.jsonl` in Qwen's folder.
    let Some(top) = transcript.ancestors().nth(4) else { return Vec::new() };
    let project = if cfg!(windows) { project.as_str().to_lowercase() } else { project.to_string() };
    let folder = top.join("tmp").join(sha256(&project)).join("background-shells").join(session);
    let outputs = files::entries(&folder).into_iter().filter(|it| it.extension() == Some("output"));
    let mut ended: Vec<_> = outputs.filter_map(|output| Ended::of(&output)).collect();
    if !ended.is_empty() {
        let since = before_last_look(transcript).unwrap_or(0);
        ended.retain(|job| job.time >= since);
    }
    ended.sort_by_key(|job| job.time);
    ended.into_iter().map(Ended::news).collect()
}

/// When the model asked for the last call that has run. A hook has looked since then.
fn before_last_look(transcript: &Utf8Path) -> Option<u64> {
    /// Qwen notes an end a moment before it writes the file.
    const MARGIN: u64 = 1000;
    search_tail(transcript, |lines, _| {
        let mut lines = lines.lines().rev();
        lines.find(|line| line.contains(r#""executionStatus":"success""#))?;
        let answer = lines.find(|line| line.contains(r#""type":"assistant""#))?;
        millis(&value_after::<String>(answer, r#""timestamp":"#)?)?.checked_sub(MARGIN)
    })
}
