//! Saved sessions. Each is a folder with a manifest, and a JSON file of messages for each agent.

use std::fs::File;
use std::io::{self, BufRead, BufReader};

use agentltl_coding::harness::transcript::{each_line, messages_as_lines};
use agentltl_coding::harness::{Event, Recorded, ToolUse, files};
use agentltl_setup::json_settings;
use camino::{Utf8Path, Utf8PathBuf};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{prompt, tools};

const MESSAGES: &str = ".messages.json";
const FINISHING_TOOL: &str = "submit_and_exit";

/// A message, or the line that [`open`] puts in front of them.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Line {
    opening: Option<Opening>,
    role: String,
    content: Value,
    ts: Option<u64>,
    metadata: Value,
}

#[derive(Deserialize)]
struct Opening {
    cwd: Option<Utf8PathBuf>,
    is_lead: bool,
}

pub(crate) fn saved(sessions: &Utf8Path, project: &Utf8Path) -> Vec<Utf8PathBuf> {
    let is_inside = files::inside(project);
    let is_here = |session: &Utf8PathBuf| cwd(session).is_some_and(&is_inside);
    // Their names begin with the time.
    let sessions = files::entries(sessions).into_iter().filter(is_here);
    sessions.flat_map(|session| files::below(&session, MESSAGES)).collect()
}

fn cwd(session: &Utf8Path) -> Option<Utf8PathBuf> {
    let manifest = json_settings(&session.join(format!("{}.json", session.file_name()?)));
    manifest["cwd"].as_str().map(Into::into)
}

/// Gives a file of messages as lines of JSON, and any other file as it is.
pub(crate) fn open(path: &Utf8Path) -> io::Result<Box<dyn BufRead>> {
    if !path.as_str().ends_with(MESSAGES) {
        return Ok(Box::new(BufReader::new(File::open(path)?)));
    }
    let cwd = path.parent().and_then(cwd);
    messages_as_lines(
        path,
        |file| json!({"opening": {"cwd": cwd, "is_lead": file["agent"] == "lead"}}),
    )
}

pub(crate) fn read(
    transcript: &mut dyn BufRead,
    each: &mut dyn FnMut(Recorded),
) -> io::Result<usize> {
    let mut session = None;
    each_line(transcript, |line| {
        let mut line: Line = serde_json::from_str(line)?;
        session = line.opening.take().or(session.take());
        if let Some(Opening { cwd, is_lead }) = &session {
            let time = line.ts;
            for event in events(line, *is_lead) {
                each(Recorded { time, cwd: cwd.clone(), event });
            }
        }
        Ok(())
    })
}

fn events(message: Line, is_lead: bool) -> Vec<Event> {
    let parts = match message.content {
        Value::Array(parts) => parts,
        text => vec![json!({"type": "text", "text": text})],
    };
    let is_call = |part: &Value| part["type"] == "tool_use" && part["name"] != FINISHING_TOOL;
    if message.role == "assistant" && !parts.iter().any(is_call) {
        return Vec::from_iter(is_lead.then_some(Event::Finish));
    }
    let event = |part: &Value| {
        let name = part["name"].as_str().unwrap_or_default();
        let id = |key: &str| part[key].as_str().map(String::from);
        match part["type"].as_str()? {
            _ if name == FINISHING_TOOL => None,
            "text" if message.role == "user" && message.metadata["displayRole"].is_null() => {
                let (text, from_person) = prompt::read(part["text"].as_str()?);
                Some(Event::Prompt { text, from_person: from_person && is_lead })
            }
            "tool_use" => {
                let used = tools::tool_use(name, part["input"].clone())?;
                Some(Event::Before(ToolUse { id: id("id"), ..used }))
            }
            "tool_result" => {
                // A result that is no list is saved as JSON in a text.
                let parsed = part["content"].as_str().and_then(|it| serde_json::from_str(it).ok());
                let output: Value = parsed.unwrap_or_else(|| part["content"].clone());
                let result = json!({"output": output, "isError": part["is_error"]});
                Some(Event::After(
                    ToolUse::with_id(id("tool_use_id")),
                    tools::outcome(name, result),
                ))
            }
            _ => None,
        }
    };
    parts.iter().filter_map(event).collect()
}
