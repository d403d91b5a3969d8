//! Saved sessions: `projects/FOLDER/SESSION.jsonl`, and those of subagents below that.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::{self, BufRead};

use agentltl_coding::harness::transcript::{each_line, last, millis, of_project, value_after};
use agentltl_coding::harness::{Event, Outcome, Recorded, Start, Status, ToolUse, files, payload};
use camino::{Utf8Path, Utf8PathBuf};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::jobs::{self, News};
use crate::output;
use crate::tools::{self, Caveats};

const COMPACTED: &str = r#""subtype":"compact_boundary""#;
/// A notification that arrives during a turn is no message, but an attachment.
const NOTIFIED: &str = r#""commandMode":"task-notification""#;

/// The name of the folder in which Claude Code keeps what it knows of a project.
pub(crate) fn folder_name(project: &Utf8Path) -> String {
    let letter = |unit| u8::try_from(unit).ok().filter(u8::is_ascii_alphanumeric);
    project.as_str().encode_utf16().map(|unit| letter(unit).map_or('-', char::from)).collect()
}

pub(crate) fn saved(user_dir: &Utf8Path, project: &Utf8Path) -> Vec<Utf8PathBuf> {
    // A longer name is cut here and given a hash.
    const LONGEST_NAME: usize = 200;
    let prefixes = files::spellings(project).map(|path| {
        let mut name = folder_name(&path);
        name.truncate(LONGEST_NAME);
        name
    });
    let folders = files::entries(&user_dir.join("projects")).into_iter().filter(|folder| {
        prefixes
            .iter()
            .any(|prefix| folder.file_name().is_some_and(|name| name.starts_with(prefix)))
    });
    of_project(folders.flat_map(|folder| files::below(&folder, ".jsonl")), r#""cwd":"#, project)
}

pub(crate) fn context_tokens(tail: &[u8]) -> Option<u64> {
    last(tail, |line| {
        if line.contains(COMPACTED) {
            return Some(value_after(line, r#""postTokens":"#).unwrap_or(0));
        }
        if !line.contains(r#""type":"assistant""#) || line.contains(r#""isSidechain":true"#) {
            return None;
        }
        let usage: Value = value_after(line, r#""usage":"#)?;
        let parts = ["input", "cache_creation_input", "cache_read_input", "output"];
        let counts = parts.iter().filter_map(|part| usage[format!("{part}_tokens")].as_u64());
        // A message that Claude Code makes up, for an error, has used nothing.
        Some(counts.fold(0, u64::saturating_add)).filter(|tokens| *tokens > 0)
    })
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Line<'a> {
    #[serde(rename = "type")]
    kind: &'a str,
    subtype: Option<&'a str>,
    timestamp: Option<&'a str>,
    cwd: Option<Utf8PathBuf>,
    message: Option<Message<'a>>,
    #[serde(default)]
    is_sidechain: bool,
    #[serde(default)]
    is_meta: bool,
    #[serde(default)]
    is_compact_summary: bool,
    tool_use_result: Option<&'a RawValue>,
    tool_denial_kind: Option<IgnoredAny>,
    attachment: Option<Attachment>,
}

#[derive(Deserialize)]
struct Attachment {
    #[serde(default)]
    prompt: Value,
}

/// The tools of the open calls that run commands or look at jobs, by id.
type Commands = HashMap<Option<String>, String>;

#[derive(Deserialize)]
struct Message<'a> {
    #[serde(borrow)]
    content: &'a RawValue,
    stop_reason: Option<&'a str>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Block<'a> {
    #[serde(rename = "type")]
    kind: &'a str,
    #[serde(borrow)]
    text: Cow<'a, str>,
    #[serde(alias = "tool_use_id")]
    id: Option<String>,
    name: String,
    input: Value,
    content: Value,
    is_error: bool,
}

pub(crate) fn read(
    transcript: &mut dyn BufRead,
    each: &mut dyn FnMut(Recorded),
) -> io::Result<usize> {
    let mut commands = Commands::new();
    each_line(transcript, |text| {
        let is_message = text.contains(r#""message":{"#) && !text.starts_with(r#"{"type":"api-"#);
        if is_message || text.contains(COMPACTED) || text.contains(NOTIFIED) {
            let line: Line = serde_json::from_str(text)?;
            let time = line.timestamp.and_then(millis);
            for event in line.events(&mut commands)? {
                each(Recorded { time, cwd: line.cwd.clone(), event });
            }
        }
        Ok(())
    })
}

impl Line<'_> {
    fn events(&self, commands: &mut Commands) -> serde_json::Result<Vec<Event>> {
        let message = match (self.kind, &self.message) {
            ("user" | "assistant", Some(message)) => message,
            _ if self.subtype == Some("compact_boundary") => {
                return Ok(vec![Event::Start(Start::Compact)]);
            }
            _ => return Ok(self.attached_notification().into_iter().collect()),
        };
        let content = message.content.get();
        let blocks: Vec<Block> = if content.starts_with('"') {
            vec![Block { kind: "text", text: serde_json::from_str(content)?, ..Block::default() }]
        } else {
            serde_json::from_str(content)?
        };
        let (mut events, mut words) = (Vec::new(), Vec::new());
        for block in blocks {
            match block.kind {
                "text" => words.push(block.text),
                "tool_use" => {
                    if News::may_come_from(&block.name) {
                        commands.insert(block.id.clone(), block.name.clone());
                    }
                    let calls = tools::calls(block.name, block.input);
                    events.push(Event::Before(ToolUse { id: block.id, calls, cwd: None }));
                }
                "tool_result" => events.push(self.after(commands.remove(&block.id), block)),
                _ => {}
            }
        }
        if events.is_empty() && !words.is_empty() && !self.is_sidechain {
            if self.kind == "user" && !self.is_meta && !self.is_compact_summary {
                let text = words.join("\n");
                let from_person = !payload::opens_with_agent_tag(&text)
                    && !text.starts_with("[Request interrupted");
                events.push(jobs::notified(Event::Prompt { text, from_person }));
            } else if message.stop_reason == Some("end_turn") {
                events.push(Event::Finish);
            }
        }
        Ok(events)
    }

    fn attached_notification(&self) -> Option<Event> {
        let text = self.attachment.as_ref()?.prompt.as_str()?.to_owned();
        Some(jobs::notified(Event::Prompt { text, from_person: false }))
    }

    fn after(&self, command_tool: Option<String>, block: Block) -> Event {
        let (used, shown) = (ToolUse::with_id(block.id), payload::all_text(block.content));
        let status = self.status(block.is_error, &shown);
        let Some(tool) = command_tool else {
            return Event::After(used, Outcome { status, output: shown });
        };
        let result = self.tool_use_result.and_then(|raw| serde_json::from_str(raw.get()).ok());
        let result: Value = result.unwrap_or_default();
        let news = News::of(&tool, &result);
        let output = match result.get("persistedOutputPath") {
            Some(_) => output::of_result(result),
            None => output::of_text(shown),
        };
        let event = Event::After(used, Outcome { status, output });
        match news {
            Some(news) => news.told_in(event),
            None => event,
        }
    }

    fn status(&self, is_error: bool, output: &str) -> Status {
        const NEVER_STARTED: [&str; 3] =
            ["<tool_use_error>", "PreToolUse:", "The user doesn't want to proceed"];
        if !is_error {
            let result = self.tool_use_result.map(RawValue::get).filter(|raw| raw.starts_with('{'));
            let caveats = result.and_then(|raw| serde_json::from_str::<Caveats>(raw).ok());
            caveats.unwrap_or_default().status()
        } else if self.tool_denial_kind.is_some()
            || NEVER_STARTED.iter().any(|s| output.starts_with(s))
        {
            Status::NotRun
        } else {
            tools::failure(output)
        }
    }
}
