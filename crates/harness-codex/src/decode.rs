//! What Codex means by the payloads of Claude Code's protocol.

use agentltl_coding::harness::payload::{self, Environment};
use agentltl_coding::harness::protocol::{Payload, Variant};
use agentltl_coding::harness::{Abilities, Moment, Outcome, Status, ToolUse};
use serde_json::Value;

use crate::{tools, transcript};

pub(crate) const VARIANT: Variant = Variant {
    events: &[
        ("SessionStart", Moment::Start),
        ("UserPromptSubmit", Moment::Prompt),
        ("PreToolUse", Moment::Before),
        ("PostToolUse", Moment::After),
        ("Stop", Moment::Finish),
    ],
    calls: |name, input| Some(tools::calls(&name, input)),
    outcome,
    failure: |_| Status::Failed,
    made_up: |_, _| false,
    abilities,
    // A command's `cwd` is its own, which may be anywhere. The hook runs in the session's.
    project: |_| std::env::current_dir().ok()?.try_into().ok(),
};

fn outcome(payload: &Payload, used: &ToolUse, result: Value) -> Outcome {
    let shown = payload::all_text(result);
    if !used.is_command() {
        // Other tools are only reported when they succeed.
        return Outcome { status: Status::Succeeded, output: shown };
    }
    // Of a command that took a while, the payload has only what came since the model last looked.
    let logged = payload.transcript_path.as_deref().zip(used.id.as_deref());
    logged.and_then(|(path, id)| transcript::outcome(path, id)).unwrap_or_else(|| Outcome {
        status: Status::Unknown,
        output: Outcome::GAP.to_owned() + &tools::output(shown),
    })
}

fn abilities(payload: &Payload, moment: Moment, _: Environment) -> Abilities {
    let mode = payload.permission_mode.as_deref();
    Abilities {
        ask: false,
        stop: false,
        send_back: moment == Moment::Finish,
        context: !matches!(moment, Moment::Finish | Moment::Other),
        redact: matches!(moment, Moment::After | Moment::AfterFailure),
        unattended: matches!(mode, Some("bypassPermissions" | "dontAsk")),
    }
}
