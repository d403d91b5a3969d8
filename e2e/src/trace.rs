//! The requests that a scripted model received, and what they told it.

use serde_json::Value;

use crate::conversation::{Conversation, Role};
use crate::script::call_id;

/// The requests that a scripted model received, oldest first.
#[derive(Debug, Default)]
pub struct Trace {
    requests: Vec<Conversation>,
}

impl Trace {
    /// Reads a trace file: one request body a line.
    pub fn parse(lines: &str) -> serde_json::Result<Self> {
        let bodies = lines.lines().map(serde_json::from_str).collect::<Result<Vec<Value>, _>>()?;
        Ok(Self::of(&bodies))
    }

    pub(crate) fn of(bodies: &[Value]) -> Self {
        Self { requests: bodies.iter().map(Conversation::read).collect() }
    }

    /// Whether the agent put `text` before the model, in any request. The model's own words do
    /// not count.
    pub fn told(&self, text: &str) -> bool {
        self.requests.iter().any(|request| mentions(request, text) > 0)
    }

    /// How often `text` occurs in what the last request with tools put before the model.
    pub fn last_told(&self, text: &str) -> usize {
        let last = self.requests.iter().rfind(|request| !request.tools.is_empty());
        last.map_or(0, |request| mentions(request, text))
    }

    /// How many times the model was asked what to do next.
    pub fn rounds(&self) -> usize {
        self.requests.iter().filter(|request| !request.tools.is_empty()).count()
    }

    /// What the model got back for a step of the script, with all that the agent added before
    /// the model's next answer. It is `None` if the model was never called after that step.
    pub fn result(&self, turn: usize, step: usize) -> Option<String> {
        let role = Role::Result(call_id(turn, step));
        self.requests.iter().find_map(|request| {
            let at = request.messages.iter().position(|message| message.role == role)?;
            let answered = request.messages[..at].iter().rposition(|m| m.role == Role::Model)?;
            let added =
                request.messages[answered + 1..].iter().take_while(|m| m.role != Role::Model);
            Some(added.map(|message| message.text.as_str()).collect::<Vec<_>>().join("\n"))
        })
    }
}

fn mentions(request: &Conversation, text: &str) -> usize {
    let told = request.messages.iter().filter(|message| message.role != Role::Model);
    told.map(|message| message.text.matches(text).count()).sum()
}
