//! The ends of commands that Copilot tells the model unasked. It follows its notification with a
//! `read_bash` of its own making, which no hook hears of: only the transcript has it.

use std::time::Duration;

use agentltl_coding::harness::transcript::tail;
use agentltl_coding::harness::{Event, Outcome};
use camino::Utf8Path;

use crate::transcript::{kind, read};

/// Copilot writes its transcript once nothing has happened for 100 ms.
const WRITE_DELAY: Duration = Duration::from_millis(150);

/// The commands that have ended since a hook last looked: before a call, or at a turn's end.
pub(crate) fn newly_ended(transcript: &Utf8Path) -> Vec<(String, Outcome)> {
    let news = || {
        since_last_look(transcript).filter(|text| text.contains(r#"{"type":"system.notification""#))
    };
    // The last look may not be written yet, and a new command may since have taken the name of
    // the one whose end it saw.
    let confirmed = news().and_then(|_| {
        std::thread::sleep(WRITE_DELAY);
        news()
    });
    let mut ended = Vec::new();
    // Reading from memory cannot fail.
    let _ = read(&mut confirmed.unwrap_or_default().as_bytes(), &mut |recorded| {
        if let Event::JobsEnded { jobs, .. } = recorded.event {
            ended.extend(jobs);
        }
    });
    ended
}

fn since_last_look(transcript: &Utf8Path) -> Option<String> {
    const TAILS: [u64; 3] = [16 << 10, 256 << 10, 8 << 20];
    const LOOKS: [&str; 2] = [r#""hookType":"preToolUse""#, r#""hookType":"agentStop""#];
    let is_look =
        |line: &str| kind(line) == Some("hook.end") && LOOKS.iter().any(|look| line.contains(look));
    TAILS.into_iter().find_map(|length| {
        let mut text = tail(transcript, length);
        let later = text.split_inclusive('\n').rev().take_while(|line| !is_look(line));
        let start = text.len() - later.map(str::len).sum::<usize>();
        let is_whole_file = (text.len() as u64) < length;
        (start > 0 || is_whole_file).then(|| text.split_off(start))
    })
}

#[cfg(test)]
mod tests {
    use agentltl_coding::harness::Status;
    use serde_json::json;

    use super::*;

    #[test]
    fn an_end_is_news_until_a_hook_has_looked() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let line = |kind: &str, data| format!("{}\n", json!({"type": kind, "data": data}));
        let look = line("hook.end", json!({"hookType": "preToolUse"}));
        let result = json!({"content": "ok\n<shellId: 0 completed with exit code 0>"});
        let ended = [
            look.clone(),
            line("system.notification", json!({})),
            line("tool.execution_start", json!({"toolCallId": "a", "toolName": "read_bash"})),
            line(
                "tool.execution_complete",
                json!({"toolCallId": "a", "success": true, "result": result}),
            ),
            line("assistant.message", json!({"content": "long ".repeat(5000)})),
        ]
        .concat();
        let heard = |text: &str| {
            std::fs::write(&file, text).unwrap();
            newly_ended(file.path().try_into().unwrap())
        };
        let passed = Outcome { status: Status::Succeeded, output: "ok\n".into() };
        assert_eq!(heard(&ended), [("0".into(), passed)]);
        assert_eq!(heard(&(ended + &look)), []);
    }
}
