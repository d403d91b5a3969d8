//! The history of a saved session, as [`store::open`](crate::store::open) gives it.

use std::collections::HashMap;
use std::io::{self, BufRead};

use agentltl_coding::harness::protocol::{REPLACED, SENT_BACK};
use agentltl_coding::harness::transcript::{each_line, millis};
use agentltl_coding::harness::{Event, Outcome, Recorded, Start, Status, ToolUse, payload};
use camino::Utf8PathBuf;
use serde::Deserialize;
use serde_json::Value;

use crate::{jobs, shell, tools};

/// Only an answer that the model has just given has this, and not a copy of one.
pub(crate) const ANSWERED: &str = r#""tokens":{"input":"#;
/// It follows the summary, and copies of the messages that are kept.
pub(crate) const COMPACTED: &str = r#"{"$patch":{"removeIds""#;

#[derive(Default, Deserialize)]
struct Place {
    cwd: Option<Utf8PathBuf>,
    file: Utf8PathBuf,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Message {
    pub id: String,
    pub tool_calls: Vec<Call>,
    #[serde(rename = "type")]
    kind: String,
    timestamp: String,
    content: Value,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Call {
    /// Null until it has ended.
    pub result: Value,
    id: String,
    name: String,
    display_name: String,
    args: Value,
    status: String,
    timestamp: String,
    result_display: Value,
}

impl Message {
    pub fn tool_use(&self, call: &Call) -> ToolUse {
        // An MCP tool's own name does not show where its server's ends.
        let of_server = call.display_name.strip_suffix(" MCP Server)");
        let mcp = of_server.and_then(|both| both.split_once(" ("));
        let name = mcp.map_or(call.name.clone(), |(tool, server)| tools::mcp_name(server, tool));
        let id = Some(format!("{} {}", self.id, call.id));
        ToolUse { id, calls: tools::calls(&name, call.args.clone()), cwd: None }
    }
}

impl Call {
    fn outcome(&self, used: &ToolUse) -> Outcome {
        let response = &self.result[0]["functionResponse"]["response"];
        let shown = payload::all_text(response.clone());
        let status = match (shown.strip_prefix(REPLACED), &*self.status) {
            (Some(result), _) => return shell::outcome(used, result.into()),
            (None, "success") => return self.outcome_of_success(used, shown),
            (None, "cancelled") => Status::Interrupted,
            // A command that has run is a success to Gemini, whatever its status.
            _ if used.is_command() || was_refused(&shown) => Status::NotRun,
            _ => Status::Failed,
        };
        Outcome { status, output: shown }
    }

    fn outcome_of_success(&self, used: &ToolUse, shown: String) -> Outcome {
        let cut = shown.strip_prefix("Output too large.").and_then(|rest| rest.split_once('\n'));
        let Some((_, both_ends)) = cut else { return shell::outcome(used, shown) };
        let outcome = shell::outcome(used, both_ends.into());
        // What the user was shown is whole, unless it is the picture of a terminal.
        let whole = self.result_display.as_str().filter(|whole| whole.len() > shown.len());
        Outcome { output: whole.map_or(outcome.output, Into::into), ..outcome }
    }
}

fn was_refused(error: &str) -> bool {
    let openings = ["Tool execution blocked", "Tool execution denied", "Agent execution stopped"];
    openings.iter().any(|opening| error.starts_with(opening))
}

#[derive(Default)]
struct Reader {
    place: Place,
    is_subagent: bool,
    time: Option<u64>,
    /// It counts once the model answers, since a compaction writes old ones again.
    prompt: Option<Event>,
    /// The latest answer had no calls so far. Any follow in a line of their own.
    may_finish: bool,
    /// Whether each call has ended, by id.
    calls: HashMap<Option<String>, bool>,
}

pub(crate) fn read(
    transcript: &mut dyn BufRead,
    each: &mut dyn FnMut(Recorded),
) -> io::Result<usize> {
    let mut reader = Reader::default();
    let unreadable = each_line(transcript, |line| reader.line(line, each))?;
    reader.finish(each);
    Ok(unreadable)
}

impl Reader {
    fn line(&mut self, line: &str, each: &mut dyn FnMut(Recorded)) -> serde_json::Result<()> {
        if line.starts_with(r#"{"cwd":"#) {
            self.place = serde_json::from_str(line)?;
        } else if line.starts_with(r#"{"sessionId":"#) {
            self.is_subagent = line.contains(r#""kind":"subagent""#);
        } else if line.starts_with(COMPACTED) {
            self.prompt = None;
            self.tell(Event::Start(Start::Compact), each);
        } else if line.starts_with(r#"{"id":"#) {
            let message: Message = serde_json::from_str(line)?;
            if message.kind == "user" {
                self.user_message(message, each);
            } else if line.contains(ANSWERED) || !message.tool_calls.is_empty() {
                self.answer(&message, each);
            }
        }
        Ok(())
    }

    fn user_message(&mut self, message: Message, each: &mut dyn FnMut(Recorded)) {
        let text = message.content[0]["text"].as_str().or(message.content.as_str());
        let Some(text) = text.map(tools::typed).filter(|text| !text.is_empty()) else { return };
        self.finish(each);
        if !self.is_subagent && !text.starts_with(SENT_BACK) {
            let from_person =
                !payload::opens_with_agent_tag(text) && !text.starts_with(jobs::UPDATE);
            self.prompt = Some(Event::Prompt { text: text.into(), from_person });
        }
    }

    fn answer(&mut self, message: &Message, each: &mut dyn FnMut(Recorded)) {
        self.time = millis(&message.timestamp);
        if let Some(prompt) = self.prompt.take() {
            self.tell(prompt, each);
        }
        self.may_finish = message.tool_calls.is_empty() && !self.is_subagent;
        for call in &message.tool_calls {
            let mut used = message.tool_use(call);
            used.run_in(tools::FOLDER, self.place.cwd.as_deref().unwrap_or("".into()));
            let has_ended = !call.result.is_null();
            let had_ended = self.calls.insert(used.id.clone(), has_ended);
            if had_ended.is_none() {
                self.tell(Event::Before(used.clone()), each);
            }
            if has_ended && had_ended != Some(true) {
                self.time = millis(&call.timestamp).or(self.time);
                let outcome = call.outcome(&used);
                self.tell(jobs::told_in(Event::After(used, outcome), &self.place.file), each);
            }
        }
    }

    fn finish(&mut self, each: &mut dyn FnMut(Recorded)) {
        if std::mem::take(&mut self.may_finish) {
            self.tell(Event::Finish, each);
        }
    }

    fn tell(&self, event: Event, each: &mut dyn FnMut(Recorded)) {
        each(Recorded { time: self.time, cwd: self.place.cwd.clone(), event });
    }
}
