//! Saved sessions: `sessions/YEAR/MONTH/DAY/rollout-*.jsonl`.
//!
//! A call has three lines: the model's request, an item that says how it ended, and the output for
//! the model. A call that was refused has no item; one made by a script has only the item.

use std::collections::HashMap;
use std::io::{self, BufRead};

use agentltl_coding::harness::transcript::{
    each_line, last, millis, of_project, tail, value_after,
};
use agentltl_coding::harness::{
    Event, Outcome, Recorded, Start, Status, ToolCall, ToolUse, files, payload,
};
use camino::{Utf8Path, Utf8PathBuf};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::tools;

pub(crate) fn saved(user_dir: &Utf8Path, project: &Utf8Path) -> Vec<Utf8PathBuf> {
    let folders = ["sessions", "archived_sessions"].map(|name| user_dir.join(name));
    of_project(
        folders.iter().flat_map(|folder| files::below(folder, ".jsonl")),
        r#""cwd":"#,
        project,
    )
}

pub(crate) fn context_tokens(tail: &[u8]) -> Option<u64> {
    last(tail, |line| match kind(line)? {
        "compacted" => Some(0),
        "token_count" => {
            value_after::<Value>(line, r#""last_token_usage":"#)?["total_tokens"].as_u64()
        }
        _ => None,
    })
}

/// How a command ended. Its item is nearly always the last line, but that holds all its output.
pub(crate) fn outcome(transcript: &Utf8Path, id: &str) -> Option<Outcome> {
    const TAILS: [u64; 3] = [8 << 10, 256 << 10, 8 << 20];
    let mark = format!(r#""id":{}"#, json!(id));
    let is_its_item = |line: &&str| kind(line) == Some("item_completed") && line.contains(&mark);
    TAILS.into_iter().find_map(|length| {
        let tail = tail(transcript, length);
        let mut line: Line = serde_json::from_str(tail.lines().rfind(is_its_item)?).ok()?;
        Some(line.payload.item.outcome())
    })
}

/// The type of a line's payload, or else that of the line.
fn kind(line: &str) -> Option<&str> {
    let (outer, rest) = line.split_once(r#""type":""#)?.1.split_once('"')?;
    let inner = rest.strip_prefix(r#","payload":{"type":""#).and_then(|rest| rest.split_once('"'));
    Some(inner.map_or(outer, |(inner, _)| inner))
}

#[derive(Deserialize)]
struct Line<'a> {
    timestamp: Option<&'a str>,
    payload: Payload,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Payload {
    cwd: Option<Utf8PathBuf>,
    source: Value,
    call_id: Option<String>,
    name: String,
    namespace: Option<String>,
    arguments: String,
    input: Value,
    output: Value,
    item: Item,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Item {
    #[serde(rename = "type")]
    kind: String,
    id: String,
    status: Value,
    exit_code: Option<i64>,
    aggregated_output: Option<String>,
    command: Value,
    changes: Value,
    server: Value,
    tool: Value,
    arguments: Value,
    content: Value,
}

impl Item {
    fn status(&self) -> Status {
        match (self.exit_code, self.status.as_str()) {
            (_, Some("declined")) => Status::NotRun,
            (Some(0), _) | (None, Some("completed")) => Status::Succeeded,
            (Some(_), _) | (None, Some("failed")) => Status::Failed,
            (None, _) => Status::Unknown,
        }
    }

    fn outcome(&mut self) -> Outcome {
        let output = tools::output(self.aggregated_output.take().unwrap_or_default());
        Outcome { status: self.status(), output }
    }

    fn calls(&mut self) -> Vec<ToolCall> {
        if let (Some(server), Some(tool)) = (self.server.as_str(), self.tool.as_str()) {
            let name = format!("mcp__{server}__{tool}").replace('-', "_");
            return tools::calls(&name, self.arguments.take());
        }
        if self.command.is_array() {
            return tools::calls("shell", json!({"command": self.command.take()}));
        }
        let call = |(path, change): (&String, &Value)| {
            let tool = match change["type"].as_str() {
                Some("add") => "Write",
                Some("delete") => "Delete",
                _ => "Edit",
            };
            ToolCall::new(tool, [("file_path", path.clone())])
        };
        self.changes.as_object().into_iter().flatten().map(call).collect()
    }
}

#[derive(Default)]
struct Reader {
    cwd: Option<Utf8PathBuf>,
    subagent: bool,
    /// The calls that have not ended, and whether each is a command.
    open: HashMap<String, bool>,
}

pub(crate) fn read(
    transcript: &mut dyn BufRead,
    each: &mut dyn FnMut(Recorded),
) -> io::Result<usize> {
    let mut reader = Reader::default();
    each_line(transcript, |text| {
        let read: fn(&mut Reader, Payload) -> Vec<Event> = match kind(text) {
            Some("session_meta" | "turn_context") => Reader::settings,
            Some("function_call" | "custom_tool_call") => Reader::request,
            Some("function_call_output" | "custom_tool_call_output") => Reader::output,
            Some("item_completed") => Reader::item,
            Some("compacted") => |_, _| vec![Event::Start(Start::Compact)],
            Some("task_complete") if !reader.subagent => |_, _| vec![Event::Finish],
            _ => return Ok(()),
        };
        let line: Line = serde_json::from_str(text)?;
        for event in read(&mut reader, line.payload) {
            each(Recorded {
                time: line.timestamp.and_then(millis),
                cwd: reader.cwd.clone(),
                event,
            });
        }
        Ok(())
    })
}

impl Reader {
    fn settings(&mut self, settings: Payload) -> Vec<Event> {
        self.cwd = settings.cwd.or(self.cwd.take());
        self.subagent |= settings.source.get("subagent").is_some();
        Vec::new()
    }

    fn request(&mut self, request: Payload) -> Vec<Event> {
        let input = serde_json::from_str(&request.arguments).unwrap_or(request.input);
        let cwd = input["workdir"].as_str().map(|to| self.cwd.clone().unwrap_or_default().join(to));
        let calls = match request.namespace.filter(|namespace| namespace.starts_with("mcp__")) {
            Some(server) => tools::calls(&format!("{server}__{}", request.name), input),
            None => tools::calls(&request.name, input),
        };
        let used = ToolUse { id: request.call_id, calls, cwd };
        self.open.extend(used.id.clone().map(|id| (id, used.is_command())));
        vec![Event::Before(used)]
    }

    fn item(&mut self, Payload { mut item, .. }: Payload) -> Vec<Event> {
        if item.kind == "UserMessage" {
            let text = payload::all_text(item.content);
            let from_person = !self.subagent && !payload::opens_with_agent_tag(&text);
            return vec![Event::Prompt { text, from_person }];
        }
        if !matches!(item.kind.as_str(), "CommandExecution" | "FileChange" | "McpToolCall") {
            return Vec::new();
        }
        let mut events = Vec::new();
        // Nothing has told of a script's call yet, nor of the files of a patch in a command.
        let open = self.open.remove(&item.id);
        if open.is_none_or(|is_command| is_command && item.kind == "FileChange") {
            let id = Some(format!("{}-item", item.id));
            let used = ToolUse { id, calls: item.calls(), cwd: None };
            events.extend([Event::Before(used.clone()), Event::After(used, item.outcome())]);
        }
        if open.is_some() {
            let outcome = item.outcome();
            events.push(Event::After(ToolUse::with_id(Some(item.id)), outcome));
        }
        events
    }

    /// Ends a call that had no item.
    fn output(&mut self, result: Payload) -> Vec<Event> {
        let Some(id) = result.call_id.filter(|id| self.open.contains_key(id)) else {
            return Vec::new();
        };
        let output = payload::all_text(result.output);
        let mut heading = output.lines().take_while(|line| *line != "Output:").take(5);
        if heading.clone().any(|line| line.starts_with("Process running with session ID")) {
            return Vec::new();
        }
        let code = heading.find_map(|line| {
            line.strip_prefix("Process exited with code ").or(line.strip_prefix("Exit code: "))
        });
        let refused = output.contains(" blocked by PreToolUse hook")
            || output.starts_with("apply_patch verification failed");
        let status = match (code, self.open.remove(&id)) {
            (Some("0"), _) => Status::Succeeded,
            (Some(_), _) => Status::Failed,
            (None, _) if refused => Status::NotRun,
            (None, Some(true)) => Status::Unknown,
            (None, _) => Status::Succeeded,
        };
        vec![Event::After(
            ToolUse::with_id(Some(id)),
            Outcome { status, output: tools::output(output) },
        )]
    }
}
