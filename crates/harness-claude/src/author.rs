//! Whether a person wrote a prompt. Only then may it approve a call or lift a stop.

use agentltl_coding::harness::protocol::Payload;
use agentltl_coding::harness::transcript;
use camino::Utf8Path;
use serde_json::Value;

pub(crate) fn is_made_up(payload: &Payload, text: &str) -> bool {
    payload.source.as_deref().is_some_and(|source| !matches!(source, "user" | "sdk"))
        || payload.transcript_path.as_ref().is_some_and(|path| was_scheduled(text, path))
}

/// The model can schedule a prompt, and that arrives with exactly the payload of a typed one.
/// Only the transcript shows who wrote it.
pub(crate) fn was_scheduled(text: &str, transcript: &Utf8Path) -> bool {
    const RECENT: u64 = 64 << 10;
    const THOROUGH: u64 = 64 << 20;
    const SCHEDULERS: [&str; 3] =
        [r#""name":"CronCreate""#, r#""name":"ScheduleWakeup""#, r#""scheduled_task_fire""#];

    let text = text.trim();
    let approves = text.len() < 40 && text.to_ascii_lowercase().contains("approve");
    let tail = transcript::tail(transcript, if approves { THOROUGH } else { RECENT });
    let schedules = |line: &&str| SCHEDULERS.iter().any(|scheduler| line.contains(scheduler));
    let prompts = |line| transcript::value_after::<Value>(line, r#""prompt":"#);
    tail.lines()
        .filter(schedules)
        .filter_map(prompts)
        .any(|p| p.as_str().map(str::trim) == Some(text))
}
