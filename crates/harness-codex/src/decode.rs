//! Hook payloads.

use agentltl_coding::harness::payload::{self, required};
use agentltl_coding::harness::{
    Abilities, BadPayload, Event, Hook, Moment, Outcome, Status, ToolUse, protocol,
};
use camino::Utf8PathBuf;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use crate::{tools, transcript};

#[derive(Deserialize)]
struct Payload {
    hook_event_name: String,
    session_id: String,
    cwd: Utf8PathBuf,
    transcript_path: Option<Utf8PathBuf>,
    permission_mode: Option<String>,
    agent_id: Option<IgnoredAny>,
    source: Option<String>,
    prompt: Option<String>,
    tool_name: Option<String>,
    tool_use_id: Option<String>,
    tool_input: Option<Value>,
    #[serde(default)]
    tool_response: Value,
}

pub(crate) fn hook(payload: &[u8]) -> Result<Hook, BadPayload> {
    let mut payload: Payload = payload::parse(payload, protocol::SIGNS)?;
    let event = payload.event()?;
    let mode = payload.permission_mode.as_deref();
    Ok(Hook {
        session: payload.session_id,
        cwd: payload.cwd,
        // A command's `cwd` is its own, which may be anywhere. The hook runs in the session's.
        project: std::env::current_dir().ok().and_then(|folder| folder.try_into().ok()),
        // A subagent's context is not the one in the transcript, and must not use up its reminder.
        transcript: payload.transcript_path.filter(|_| payload.agent_id.is_none()),
        abilities: Abilities {
            ask: false,
            stop: false,
            send_back: event == Event::Finish,
            context: !matches!(event, Event::Finish | Event::Other),
            unattended: matches!(mode, Some("bypassPermissions" | "dontAsk")),
        },
        event,
    })
}

impl Payload {
    fn event(&mut self) -> Result<Event, BadPayload> {
        Ok(match self.hook_event_name.as_str() {
            "SessionStart" => Event::Start(protocol::start(self.source.as_deref())),
            "UserPromptSubmit" => {
                let text = required(self.prompt.take(), "prompt", Moment::Prompt)?;
                let from_person = self.agent_id.is_none() && !payload::opens_with_agent_tag(&text);
                Event::Prompt { text, from_person }
            }
            "PreToolUse" => Event::Before(self.tool_use(Moment::Before)?),
            "PostToolUse" => {
                let used = self.tool_use(Moment::After)?;
                let status = self.status(&used);
                let output = payload::all_text(self.tool_response.take());
                Event::After(used, Outcome { status, output })
            }
            "Stop" => Event::Finish,
            name if name.starts_with(char::is_uppercase) => Event::Other,
            _ => required(None, "hook_event_name", Moment::Before)?,
        })
    }

    fn tool_use(&mut self, moment: Moment) -> Result<ToolUse, BadPayload> {
        let name = required(self.tool_name.take(), "tool_name", moment)?;
        let calls = tools::calls(&name, required(self.tool_input.take(), "tool_input", moment)?);
        Ok(ToolUse { id: self.tool_use_id.take(), calls, cwd: None })
    }

    fn status(&self, used: &ToolUse) -> Status {
        // Other tools are only reported when they succeed.
        if used.calls.iter().all(|call| call.tool != tools::SHELL) {
            return Status::Succeeded;
        }
        let logged = self.transcript_path.as_deref().zip(used.id.as_deref());
        logged.and_then(|(path, id)| transcript::exit_status(path, id)).unwrap_or(Status::Unknown)
    }
}
