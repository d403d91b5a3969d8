//! Saved sessions: `session-state/SESSION/events.jsonl`, with the subagents' events among them.

use std::collections::HashMap;
use std::io::{self, BufRead};

use agentltl_coding::harness::transcript::{each_line, last, millis, of_project, value_after};
use agentltl_coding::harness::{Event, Outcome, Recorded, Start, Status, ToolUse};
use camino::{Utf8Path, Utf8PathBuf};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use crate::folder::Folder;
use crate::shell::{self, ShellTool};
use crate::{author, tools};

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

pub(crate) fn kind(line: &str) -> Option<&str> {
    Some(line.strip_prefix(r#"{"type":""#)?.split_once('"')?.0)
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Line<'a> {
    data: Data,
    timestamp: Option<&'a str>,
    agent_id: Option<String>,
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
    shell_uses: HashMap<String, ShellTool>,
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
            let event = reader.event(kind, line.data, line.agent_id.as_deref());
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
    fn event(&mut self, kind: &str, mut data: Data, subagent: Option<&str>) -> Event {
        if let Some(cwd) = data.context.take().and_then(|context| context.cwd) {
            self.cwd = Some(cwd);
        }
        match kind {
            "tool.execution_start" => {
                let calls = tools::calls(&data.tool_name, data.arguments, &Vec::new);
                let tool = ShellTool::of(&data.tool_name, &calls);
                self.shell_uses.extend(data.tool_call_id.clone().zip(tool));
                Event::Before(ToolUse { id: data.tool_call_id, calls, cwd: None })
            }
            "tool.execution_complete" => self.after(data, subagent),
            _ if subagent.is_some() => Event::Other,
            "session.start" => Event::Start(Start::Fresh),
            "session.resume" => Event::Start(Start::Resume),
            "session.compaction_complete" if data.success => Event::Start(Start::Compact),
            "user.message" => author::prompt(data.content, data.source.is_some()),
            "assistant.message" if data.tool_requests.is_empty() => Event::Finish,
            _ => Event::Other,
        }
    }

    fn after(&mut self, data: Data, subagent: Option<&str>) -> Event {
        let shell_tool = data.tool_call_id.as_ref().and_then(|id| self.shell_uses.remove(id));
        let used = ToolUse::with_id(data.tool_call_id);
        let Text { content: output, code } = data.result.or(data.error).unwrap_or_default();
        let status = match (data.success, shell_tool) {
            (true, Some(tool)) => {
                let event = tool.event(used, without_hook_context(output), subagent);
                return with_exit_code(event, data.shell_execution["exitCode"].as_i64());
            }
            (true, None) => Status::Succeeded,
            _ if matches!(code.as_deref(), Some("denied" | "rejected")) => Status::NotRun,
            _ => Status::Failed,
        };
        Event::After(used, Outcome { status, output })
    }
}

/// A transcript has the exit status also where the text has lost Copilot's remark.
fn with_exit_code(mut event: Event, exit_code: Option<i64>) -> Event {
    if let (Event::After(_, Outcome { status: status @ Status::Unknown, .. }), Some(code)) =
        (&mut event, exit_code)
    {
        *status = if code == 0 { Status::Succeeded } else { Status::Failed };
    }
    event
}

fn without_hook_context(mut output: String) -> String {
    // The context follows Copilot's own remark. Before that, the same words are a command's.
    if let Some((own, context)) = output.rsplit_once(">\n\nTool \"")
        && !shell::ends_with_remark(context)
    {
        output.truncate(own.len() + 1);
    }
    output
}
