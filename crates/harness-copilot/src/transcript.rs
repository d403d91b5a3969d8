//! Saved sessions: `session-state/SESSION/events.jsonl`, with the subagents' events among them.

use std::collections::HashSet;
use std::io::{self, BufRead};

use agentltl_coding::harness::transcript::{each_line, last, millis, of_project, value_after};
use agentltl_coding::harness::{Event, Outcome, Recorded, Start, Status, ToolUse};
use camino::{Utf8Path, Utf8PathBuf};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use crate::folder::Folder;
use crate::{decode, tools};

pub(crate) fn saved(folder: &Folder, project: &Utf8Path) -> Vec<Utf8PathBuf> {
    of_project(folder.transcripts(), r#""cwd":"#, project)
}

pub(crate) fn context_tokens(tail: &[u8]) -> Option<u64> {
    last(tail, |line| match kind(line)? {
        "session.compaction_complete" => value_after(line, r#""postCompactionTokens":"#),
        "session.usage_record" if line.contains(r#""conversation-agent""#) => {
            value_after(line, r#""inputTokens":"#)
        }
        _ => None,
    })
}

fn kind(line: &str) -> Option<&str> {
    Some(line.strip_prefix(r#"{"type":""#)?.split_once('"')?.0)
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Line<'a> {
    data: Data,
    timestamp: Option<&'a str>,
    agent_id: Option<IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Data {
    context: Option<Context>,
    content: String,
    source: Option<IgnoredAny>,
    tool_call_id: Option<String>,
    tool_name: String,
    arguments: Value,
    tool_requests: Vec<IgnoredAny>,
    success: bool,
    result: Option<Text>,
    error: Option<Text>,
    shell_execution: Value,
}

#[derive(Deserialize)]
struct Context {
    cwd: Option<Utf8PathBuf>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Text {
    #[serde(alias = "message")]
    content: String,
    code: Option<String>,
}

#[derive(Default)]
struct Reader {
    cwd: Option<Utf8PathBuf>,
    running_commands: HashSet<String>,
}

pub(crate) fn read(
    transcript: &mut dyn BufRead,
    each: &mut dyn FnMut(Recorded),
) -> io::Result<usize> {
    const USEFUL: [&str; 7] = [
        "session.start",
        "session.resume",
        "session.compaction_complete",
        "user.message",
        "assistant.message",
        "tool.execution_start",
        "tool.execution_complete",
    ];
    let mut reader = Reader::default();
    each_line(transcript, |text| {
        if let Some(kind) = kind(text).filter(|kind| USEFUL.contains(kind)) {
            let line: Line = serde_json::from_str(text)?;
            let event = reader.event(kind, line.data, line.agent_id.is_some());
            if event != Event::Other {
                each(Recorded {
                    time: line.timestamp.and_then(millis),
                    cwd: reader.cwd.clone(),
                    event,
                });
            }
        }
        Ok(())
    })
}

impl Reader {
    fn event(&mut self, kind: &str, mut data: Data, subagent: bool) -> Event {
        if let Some(cwd) = data.context.take().and_then(|context| context.cwd) {
            self.cwd = Some(cwd);
        }
        match kind {
            "tool.execution_start" => {
                if tools::is_shell(&data.tool_name) {
                    self.running_commands.extend(data.tool_call_id.clone());
                }
                let calls = tools::calls(&data.tool_name, data.arguments, &Vec::new);
                Event::Before(ToolUse { id: data.tool_call_id, calls, cwd: None })
            }
            "tool.execution_complete" => self.after(data),
            _ if subagent => Event::Other,
            "session.start" => Event::Start(Start::Fresh),
            "session.resume" => Event::Start(Start::Resume),
            "session.compaction_complete" if data.success => Event::Start(Start::Compact),
            "user.message" => decode::prompt(data.content, data.source.is_some()),
            "assistant.message" if data.tool_requests.is_empty() => Event::Finish,
            _ => Event::Other,
        }
    }

    fn after(&mut self, data: Data) -> Event {
        let is_command =
            data.tool_call_id.as_ref().is_some_and(|id| self.running_commands.remove(id));
        let Text { content: output, code } = data.result.or(data.error).unwrap_or_default();
        let status = match (data.success, data.shell_execution["exitCode"].as_i64()) {
            (false, _) if matches!(code.as_deref(), Some("denied" | "rejected")) => Status::NotRun,
            (true, None) if is_command => tools::shell_status(without_hook_context(&output)),
            (true, None | Some(0)) => Status::Succeeded,
            _ => Status::Failed,
        };
        Event::After(ToolUse::with_id(data.tool_call_id), Outcome { status, output })
    }
}

fn without_hook_context(output: &str) -> &str {
    output.rsplit_once("\n\nTool \"").map_or(output, |(own, _)| own)
}
