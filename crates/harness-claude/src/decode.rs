//! What Claude Code means by its payloads.

use agentltl_coding::harness::payload::Environment;
use agentltl_coding::harness::protocol::{self, Payload, Variant};
use agentltl_coding::harness::{Abilities, BadPayload, Event, Hook, Moment};
use camino::Utf8PathBuf;

use crate::jobs::{self, News};
use crate::{author, output, tools};

pub(crate) const VARIANT: Variant = Variant {
    events: protocol::EVENTS,
    calls: |name, input| input.is_object().then(|| tools::calls(name, input)),
    outcome: |_, used, result| tools::outcome(&used.calls, result),
    failure: tools::failure,
    made_up: author::is_made_up,
    abilities,
    project: |environment| environment("CLAUDE_PROJECT_DIR").map(Utf8PathBuf::from),
};

pub(crate) fn hook(payload: &[u8], environment: Environment) -> Result<Hook, BadPayload> {
    let payload = Payload::parse(payload)?;
    // Copilot CLI also runs the hooks in a project's `.claude` folder. It has a hook of its own.
    let from_copilot = payload.timestamp.is_some() && environment("COPILOT_CLI").is_some();
    let events = if from_copilot { &[] } else { VARIANT.events };
    let news = payload.tool_name.as_ref().and_then(|tool| News::of(tool, &payload.tool_response));
    let has_failed = payload.hook_event_name == "PostToolUseFailure";
    let mut hook = payload.into_hook(&Variant { events, ..VARIANT }, environment)?;
    let is_scheduled =
        |text| hook.transcript.as_ref().is_some_and(|path| author::was_scheduled(text, path));
    let is_notified = matches!(&hook.event, Event::Prompt { text, .. }
        if jobs::is_notification(text) && !is_scheduled(text));
    hook.event = match (hook.event, news) {
        (Event::After(used, mut outcome), _) if has_failed => {
            outcome.output = output::of_text(outcome.output);
            Event::After(used, outcome)
        }
        (event, Some(news)) => news.told_in(event),
        (event, None) if is_notified => jobs::notified(event),
        (event, None) => event,
    };
    Ok(hook)
}

fn abilities(payload: &Payload, moment: Moment, environment: Environment) -> Abilities {
    let mode = payload.permission_mode.as_deref().unwrap_or("default");
    let attended = environment("CLAUDE_CODE_SESSION_ATTENDED").map(|value| value != "0");
    let before = moment == Moment::Before;
    Abilities {
        // Releases that do not say whether anyone attends may settle a question themselves in
        // `auto` mode.
        ask: before && attended.unwrap_or(mode != "auto"),
        stop: before,
        send_back: moment == Moment::Finish,
        // A reply must name the event that it answers, and a run that Claude Code reports as a
        // success may be a failure to us.
        context: moment != Moment::Finish
            && protocol::event_name(moment) == Some(&payload.hook_event_name),
        // It takes no replacement for the text of a failure.
        redact: payload.hook_event_name == "PostToolUse",
        unattended: attended == Some(false)
            || matches!(mode, "auto" | "dontAsk" | "bypassPermissions"),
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
