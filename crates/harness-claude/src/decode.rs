//! Hook payloads.

use agentltl_coding::harness::payload::{self, Environment, required};
use agentltl_coding::harness::{
    Abilities, BadPayload, Event, Hook, Moment, Outcome, Status, ToolUse, protocol,
};
use camino::Utf8PathBuf;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use crate::{author, tools};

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
    #[serde(default)]
    error: Value,
    is_interrupt: Option<bool>,
    /// Only Copilot CLI sends this.
    timestamp: Option<IgnoredAny>,
}

pub(crate) fn hook(payload: &[u8], environment: Environment) -> Result<Hook, BadPayload> {
    let mut payload: Payload = payload::parse(payload, protocol::SIGNS)?;
    // Copilot CLI also runs the hooks in a project's `.claude` folder. It has a hook of its own.
    let borrowed = payload.timestamp.is_some() && environment("COPILOT_CLI").is_some();
    let event = if borrowed { Event::Other } else { payload.event()? };
    Ok(Hook {
        abilities: payload.abilities(event.moment(), environment),
        session: payload.session_id,
        cwd: payload.cwd,
        project: environment("CLAUDE_PROJECT_DIR").map(Utf8PathBuf::from),
        // A subagent's context is not the one in the transcript, and must not use up its reminder.
        transcript: payload.transcript_path.filter(|_| payload.agent_id.is_none()),
        event,
    })
}

impl Payload {
    fn event(&mut self) -> Result<Event, BadPayload> {
        Ok(match self.hook_event_name.as_str() {
            "SessionStart" => Event::Start(protocol::start(self.source.as_deref())),
            "UserPromptSubmit" => {
                let text = required(self.prompt.take(), "prompt", Moment::Prompt)?;
                let from_person = self.agent_id.is_none()
                    && author::is_person(
                        &text,
                        self.source.as_deref(),
                        self.transcript_path.as_deref(),
                    );
                Event::Prompt { text, from_person }
            }
            "PreToolUse" => Event::Before(self.tool_use(Moment::Before)?),
            "PostToolUse" => {
                let used = self.tool_use(Moment::After)?;
                let outcome = tools::outcome(&used.calls, self.tool_response.take());
                Event::After(used, outcome)
            }
            "PostToolUseFailure" => {
                let output = payload::all_text(self.error.take());
                let interrupted = self.is_interrupt == Some(true);
                let status =
                    if interrupted { Status::Interrupted } else { tools::failure(&output) };
                Event::After(self.tool_use(Moment::AfterFailure)?, Outcome { status, output })
            }
            "PermissionDenied" => {
                let outcome = Outcome { status: Status::NotRun, output: String::new() };
                Event::After(self.tool_use(Moment::Other)?, outcome)
            }
            "Stop" => Event::Finish,
            // Every event of Claude Code's is named in this style, those to come too.
            name if name.starts_with(char::is_uppercase) => Event::Other,
            _ => required(None, "hook_event_name", Moment::Before)?,
        })
    }

    fn tool_use(&mut self, moment: Moment) -> Result<ToolUse, BadPayload> {
        let name = required(self.tool_name.take(), "tool_name", moment)?;
        let input = self.tool_input.take().filter(Value::is_object);
        let calls = tools::calls(name, required(input, "tool_input", moment)?);
        Ok(ToolUse { id: self.tool_use_id.take(), calls, cwd: None })
    }

    fn abilities(&self, moment: Moment, environment: Environment) -> Abilities {
        let mode = self.permission_mode.as_deref().unwrap_or("default");
        let attended = environment("CLAUDE_CODE_SESSION_ATTENDED").map(|value| value != "0");
        let before = moment == Moment::Before;
        Abilities {
            // Releases that do not say whether anyone attends may settle a question themselves
            // in `auto` mode.
            ask: before && attended.unwrap_or(mode != "auto"),
            stop: before,
            send_back: moment == Moment::Finish,
            // A reply must name the event that it answers, and a run that Claude Code reports as
            // a success may be a failure to us.
            context: moment != Moment::Finish
                && protocol::event_name(moment) == Some(&self.hook_event_name),
            unattended: attended == Some(false)
                || matches!(mode, "auto" | "dontAsk" | "bypassPermissions"),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn before(extra: (&str, &str), variable: (&str, &str)) -> Hook {
        let payload = json!({
            "session_id": "s", "cwd": "/p", "hook_event_name": "PreToolUse", "tool_name": "Bash",
            "tool_input": {"command": "ls"}, extra.0: extra.1,
        });
        let environment = |name: &str| (name == variable.0).then(|| variable.1.to_owned());
        hook(payload.to_string().as_bytes(), &environment).unwrap()
    }

    #[test]
    fn a_question_needs_a_person() {
        for (mode, attended, ask, unattended) in [
            ("default", None, true, false),
            ("default", Some("0"), false, true),
            ("auto", None, false, true),
            ("auto", Some("1"), true, true),
            ("bypassPermissions", None, true, true),
        ] {
            let variable =
                attended.map_or(("", ""), |value| ("CLAUDE_CODE_SESSION_ATTENDED", value));
            let can = before(("permission_mode", mode), variable).abilities;
            assert_eq!((can.ask, can.unattended), (ask, unattended), "{mode} {attended:?}");
        }
    }

    #[test]
    fn the_project_is_where_the_agent_started() {
        let hook = before(("unknown", "field"), ("CLAUDE_PROJECT_DIR", "/start"));
        assert_eq!(hook.project, Some("/start".into()));
    }

    #[test]
    fn an_event_of_copilot_is_left_to_its_own_hook() {
        let copilot = ("COPILOT_CLI", "1");
        assert_eq!(before(("timestamp", "2027-01-02T03:46:05Z"), copilot).event, Event::Other);
        assert_eq!(before(("started", "by Copilot"), copilot).event.moment(), Moment::Before);
    }
}
