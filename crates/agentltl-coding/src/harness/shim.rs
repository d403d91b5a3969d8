//! The protocol of our shims: the scripts for agents that load JavaScript and run no commands.
//!
//! A shim puts what its agent says into one envelope, and leaves tools and results in the agent's
//! own form. So all that needs judgement stays here, where transcripts are read with the same code.

use camino::{Utf8Path, Utf8PathBuf};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::payload::{self, required};
use super::{
    Abilities, BadPayload, Decision, Event, Hook, Moment, Outcome, Output, Reply, Status, ToolUse,
    protocol,
};

const MARKERS: &[(&str, Moment)] = &[
    (r#""event":"before""#, Moment::Before),
    (r#""event":"after""#, Moment::After),
    (r#""event":"prompt""#, Moment::Prompt),
    (r#""event":"start""#, Moment::Start),
    (r#""event":"finish""#, Moment::Finish),
];

/// What one agent means by the things that its shim sends.
#[derive(Clone, Copy, Debug)]
pub struct Variant {
    /// The use of a tool with this name and input, unless the input is malformed.
    pub tool_use: fn(&Envelope, &str, Value) -> Option<ToolUse>,
    /// How the use of a tool with this name ended, by its result.
    pub outcome: fn(&str, Value) -> Outcome,
    /// What a message says, and whether a person wrote it.
    pub prompt: fn(&Envelope, String) -> (String, bool),
    /// Whether its shim can ask its user, and end the turn.
    pub can_interrupt: bool,
}

/// What a shim sends. The public fields are those that a [`Variant`] may need.
#[derive(Debug, Deserialize)]
pub struct Envelope {
    /// Why a session starts, or where a message comes from.
    pub source: Option<String>,
    /// The names of the MCP servers, if the names of tools do not show where those end.
    #[serde(default)]
    pub servers: Vec<String>,
    event: String,
    session: String,
    cwd: Utf8PathBuf,
    /// The subagent's own id, if it is one's event.
    subagent: Option<String>,
    #[serde(default)]
    unattended: bool,
    /// The shim has no way to pass text on to the model this time.
    #[serde(default)]
    mute: bool,
    /// The agent has already taken the result, so it cannot be replaced.
    #[serde(default)]
    late: bool,
    text: Option<String>,
    id: Option<String>,
    tool: Option<String>,
    input: Option<Value>,
    #[serde(default)]
    result: Value,
}

/// The methods of [`Harness`](super::Harness) that speak this protocol, for an agent's [`Variant`].
#[doc(hidden)]
#[macro_export]
macro_rules! shim_protocol_methods {
    ($variant:expr) => {
        fn decode(
            &self,
            payload: &[u8],
        ) -> Result<$crate::harness::Hook, $crate::harness::BadPayload> {
            $crate::harness::shim::decode(payload, &$variant)
        }

        fn stated_tokens(&self, payload: &[u8]) -> Option<u64> {
            $crate::harness::shim::stated_tokens(payload)
        }

        fn encode(
            &self,
            _: $crate::harness::Moment,
            reply: &$crate::harness::Reply,
        ) -> $crate::harness::Output {
            $crate::harness::shim::encode(reply)
        }

        fn encode_redacted(
            &self,
            _: $crate::harness::Moment,
            reply: &$crate::harness::Reply,
            payload: &[u8],
        ) -> $crate::harness::Output {
            $crate::harness::shim::encode_redacted(reply, payload)
        }
    };
}
#[doc(inline)]
pub use shim_protocol_methods as protocol_methods;

/// Reads what a shim has sent.
pub fn decode(payload: &[u8], variant: &Variant) -> Result<Hook, BadPayload> {
    let mut sent: Envelope = payload::parse(payload, MARKERS)?;
    let event = sent.take_event(variant)?;
    let moment = event.moment();
    let abilities = Abilities {
        ask: variant.can_interrupt && !sent.unattended,
        stop: variant.can_interrupt,
        send_back: moment == Moment::Finish,
        context: !sent.mute && !matches!(moment, Moment::Before | Moment::Finish),
        redact: !sent.late,
        unattended: sent.unattended,
    };
    Ok(Hook {
        session: sent.session,
        cwd: sent.cwd,
        project: None,
        transcript: None,
        abilities,
        event,
    })
}

/// How many tokens the session's context holds, if a shim has said so.
pub fn stated_tokens(payload: &[u8]) -> Option<u64> {
    #[derive(Deserialize)]
    struct Stated {
        tokens: u64,
        subagent: Option<String>,
    }
    let stated: Stated = payload::peek(payload, "\"tokens\"")?;
    // A subagent's context is its own, and must not use up the session's reminder.
    stated.subagent.is_none().then_some(stated.tokens)
}

impl Envelope {
    fn take_event(&mut self, variant: &Variant) -> Result<Event, BadPayload> {
        Ok(match self.event.as_str() {
            "start" => Event::Start(protocol::start(self.source.as_deref())),
            "prompt" => {
                let text = required(self.text.take(), "text", Moment::Prompt)?;
                let (text, from_person) = (variant.prompt)(self, text);
                Event::Prompt { text, from_person: from_person && self.subagent.is_none() }
            }
            "before" => Event::Before(self.take_tool_use(variant, Moment::Before)?),
            "after" => {
                let used = self.take_tool_use(variant, Moment::After)?;
                let tool = self.tool.as_deref().unwrap_or_default();
                Event::After(used, (variant.outcome)(tool, self.result.take()))
            }
            "finish" => Event::Finish,
            _ => required(None, "event", Moment::Before)?,
        })
    }

    fn take_tool_use(&mut self, variant: &Variant, moment: Moment) -> Result<ToolUse, BadPayload> {
        let input = required(self.input.take(), "input", moment)?;
        let tool = required(self.tool.as_deref(), "tool", moment)?;
        let used = required((variant.tool_use)(self, tool, input), "input", moment)?;
        // A subagent's model numbers its calls by itself.
        let id = self.id.take().map(|id| match &self.subagent {
            Some(subagent) => format!("{subagent}:{id}"),
            None => id,
        });
        Ok(ToolUse { id, ..used })
    }
}

/// Writes a reply for a shim.
pub fn encode(reply: &Reply) -> Output {
    protocol::output(fields(reply))
}

/// The same with the `result` in `payload`, once the reply's redactions are made in it.
pub fn encode_redacted(reply: &Reply, payload: &[u8]) -> Output {
    let mut fields = fields(reply);
    fields.insert("result".into(), reply.redactions.apply_to_field(payload, "result"));
    protocol::output(fields)
}

fn fields(reply: &Reply) -> Map<String, Value> {
    let decided = |decision: &str, reason| [Some(decision.into()), Some(reason), None];
    let [decision, reason, context] = match &reply.decision {
        Decision::Pass => [None, None, reply.context.clone()],
        Decision::Ask(reason) => decided("ask", protocol::with_context(reason, reply)),
        Decision::Deny(reason) => decided("deny", protocol::with_context(reason, reply)),
        Decision::Stop(reason) => decided("stop", protocol::with_context(reason, reply)),
        Decision::SendBack(reason) => decided("send back", protocol::sent_back(reason, reply)),
    };
    let texts = [decision, reason, context, reply.notice.clone()];
    let named = ["decision", "reason", "context", "notice"].into_iter().zip(texts);
    named.filter_map(|(name, text)| Some((name.into(), text?.into()))).collect()
}

/// The payload before a call of `tool`, for a self-test.
pub fn sample_payload(cwd: &Utf8Path, tool: &str, input: Value) -> Value {
    json!({
        "event": "before", "session": "self-test", "cwd": cwd, "id": "self-test", "tool": tool,
        "input": input,
    })
}

/// How a call ended of which the agent has only an error. It keeps a refusal as one, too.
pub fn status_of_error(error: &str) -> Status {
    if error.starts_with("AgentLTL") { Status::NotRun } else { Status::Failed }
}
