//! Hook payloads. The kind of an event follows from the fields that it has.

use agentltl_coding::harness::payload::{self, Environment, required};
use agentltl_coding::harness::{
    Abilities, BadPayload, Event, Hook, Moment, Outcome, Start, Status, ToolUse, protocol,
};
use camino::Utf8PathBuf;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use crate::folder::Folder;
use crate::shell::ShellTool;
use crate::{author, notified, tools};

const MARKERS: &[(&str, Moment)] = &[
    ("\"toolResult\":", Moment::After),
    ("\"toolName\":", Moment::Before),
    ("\"stopReason\":", Moment::Finish),
    ("\"source\":", Moment::Start),
    ("\"prompt\":", Moment::Prompt),
];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Payload {
    session_id: String,
    cwd: Utf8PathBuf,
    parent_agent_id: Option<String>,
    source: Option<String>,
    trigger: Option<IgnoredAny>,
    prompt: Option<String>,
    stop_reason: Option<IgnoredAny>,
    tool_name: Option<String>,
    tool_args: Option<Value>,
    tool_result: Option<ToolResult>,
    error: Option<Value>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ToolResult {
    result_type: String,
    #[serde(default)]
    text_result_for_llm: String,
}

pub(crate) fn hook(payload: &[u8], environment: Environment) -> Result<Hook, BadPayload> {
    let mut payload: Payload = payload::parse(payload, MARKERS)?;
    let has_result = payload.tool_result.is_some();
    let folder = Folder::of_hook(environment);
    let folder = folder.as_ref();
    let outranked = folder.is_some_and(|folder| folder.is_outranked(environment));
    let event = if outranked { Event::Other } else { payload.event(folder)? };
    let session = match (payload.parent_agent_id, folder) {
        (Some(parent), Some(folder)) => folder.session_above(parent, &payload.cwd),
        (parent, _) => parent.unwrap_or(payload.session_id),
    };
    // Only the interactive program runs under a loader. A wrong guess is safe either way, since
    // Copilot denies a question that it cannot put.
    let interactive = environment("COPILOT_LOADER_PID").is_some();
    let moment = event.moment();
    let transcript = folder.map(|folder| folder.transcript(&session));
    let looks = moment == Moment::Before || !outranked && payload.stop_reason.is_some();
    let ended = transcript.as_deref().filter(|_| looks).map(notified::newly_ended);
    Ok(Hook {
        transcript,
        session,
        cwd: payload.cwd,
        project: environment("COPILOT_PROJECT_DIR").map(Utf8PathBuf::from),
        abilities: Abilities {
            ask: interactive && moment == Moment::Before,
            stop: false,
            send_back: moment == Moment::Finish,
            context: !matches!(event, Event::Start(Start::Compact) | Event::Finish | Event::Other),
            redact: has_result,
            unattended: !interactive,
        },
        event: event.with_ended(ended.unwrap_or_default()),
    })
}

impl Payload {
    fn event(&mut self, folder: Option<&Folder>) -> Result<Event, BadPayload> {
        let subagent = self.parent_agent_id.is_some();
        Ok(if self.tool_name.is_some() || self.tool_args.is_some() {
            self.tool_event(folder)?
        } else if let Some(text) = self.prompt.take() {
            author::prompt(text, subagent)
        } else if subagent {
            Event::Other
        } else if self.stop_reason.is_some() {
            Event::Finish
        } else if self.trigger.is_some() {
            // Nothing follows a compaction, so its announcement stands in for it.
            Event::Start(Start::Compact)
        } else {
            let source = required(self.source.as_deref(), "toolName", Moment::Before)?;
            Event::Start(protocol::start(Some(source)))
        })
    }

    fn tool_event(&mut self, folder: Option<&Folder>) -> Result<Event, BadPayload> {
        let ended = self.tool_result.is_some() || self.error.is_some();
        let moment = if ended { Moment::After } else { Moment::Before };
        let name = required(self.tool_name.take(), "toolName", moment)?;
        let arguments = required(self.tool_args.take(), "toolArgs", moment)?;
        let servers = || folder.map(Folder::mcp_servers).unwrap_or_default();
        let used = ToolUse { id: None, calls: tools::calls(&name, arguments, &servers), cwd: None };
        let shell_tool = ShellTool::of(&name, &used.calls);
        let subagent = self.parent_agent_id.as_ref().map(|_| self.session_id.as_str());
        let outcome = match (self.tool_result.take(), self.error.take()) {
            (Some(ToolResult { result_type, text_result_for_llm: output }), _) => {
                let status = match (result_type.as_str(), shell_tool) {
                    ("success", Some(tool)) => return Ok(tool.event(used, output, subagent)),
                    ("success", None) => Status::Succeeded,
                    ("denied" | "rejected", _) => Status::NotRun,
                    _ => Status::Failed,
                };
                Outcome { status, output }
            }
            (None, Some(error)) => {
                Outcome { status: Status::Failed, output: payload::all_text(error) }
            }
            (None, None) => return Ok(Event::Before(used)),
        };
        Ok(Event::After(used, outcome))
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use serde_json::json;

    use super::*;

    struct Scratch(tempfile::TempDir);

    impl Scratch {
        fn write(&self, name: &str, text: &str) {
            let path = self.0.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }

        fn decode(&self, extra: (&str, &str), variables: &[(&str, &str)]) -> Hook {
            let environment = |name: &str| match name {
                "COPILOT_HOME" => self.0.path().to_str().map(String::from),
                _ => variables.iter().find(|(set, _)| *set == name).map(|(_, to)| (*to).into()),
            };
            let mut payload =
                json!({"sessionId": "s", "cwd": "/p", "toolName": "ls", "toolArgs": {}});
            payload[extra.0] = extra.1.into();
            hook(payload.to_string().as_bytes(), &environment).unwrap()
        }
    }

    fn scratch() -> Scratch {
        Scratch(tempfile::tempdir().unwrap())
    }

    #[test]
    fn only_the_highest_registration_reports_a_call() {
        let folder = scratch();
        let heard = || {
            [
                &[("COPILOT_HOOK_DIR", "/home/.copilot/hooks")][..],
                &[("COPILOT_HOOK_DIR", "/plugin"), ("COPILOT_PLUGIN_ROOT", "/plugin")],
                &[("COPILOT_HOOK_DIR", "/p/.github/hooks")],
            ]
            .map(|variables| folder.decode(("", ""), variables).event != Event::Other)
        };
        assert_eq!(heard(), [true, true, true]);
        folder.write("settings.json", r#"{"enabledPlugins": {"agentltl@agentltl": true}}"#);
        assert_eq!(heard(), [true, true, false]);
        folder.write("hooks/agentltl.json", r#"{"hooks": {"preToolUse": [{"bash": "agentltl"}]}}"#);
        assert_eq!(heard(), [true, false, false]);
        folder
            .write("hooks/agentltl.json", r#"{"hooks": {"preToolUse": [{"bash": "agentltl"},]}}"#);
        assert_eq!(heard(), [true, true, false]);
    }

    #[test]
    fn a_subagent_at_any_depth_belongs_to_the_session() {
        let folder = scratch();
        folder.write("session-state/root/workspace.yaml", "id: root\ncwd: /p\n");
        folder.write("session-state/other/workspace.yaml", "id: other\ncwd: /elsewhere\n");
        for parent in ["root", "a-subagent"] {
            assert_eq!(folder.decode(("parentAgentId", parent), &[]).session, "root");
        }
    }

    #[test]
    fn only_the_interactive_program_asks() {
        assert!(scratch().decode(("", ""), &[("COPILOT_LOADER_PID", "7")]).abilities.ask);
        assert!(!scratch().decode(("", ""), &[]).abilities.ask);
    }

    #[test]
    fn a_known_server_says_where_an_mcp_name_divides() {
        let folder = scratch();
        let tool = || match folder.decode(("toolName", "my-tracker-close-ticket"), &[]).event {
            Event::Before(used) => used.calls[0].tool.clone(),
            other => panic!("{other:?}"),
        };
        assert_eq!(tool(), "mcp__my-tracker-close__ticket");
        folder.write("mcp-config.json", r#"{"mcpServers": {"my": {}, "my-tracker": {}}}"#);
        assert_eq!(tool(), "mcp__my-tracker__close-ticket");
    }
}
