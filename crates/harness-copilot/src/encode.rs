//! Replies.

use agentltl_coding::harness::{Decision, Moment, Output, Reply, protocol};
use serde_json::{Map, json};

/// Opens the reason for sending the agent back, which Copilot then submits as a user's prompt.
pub(crate) const SENT_BACK: &str = "[From the AgentLTL hook, not from the user]";

pub(crate) fn output(moment: Moment, reply: &Reply) -> Output {
    let mut fields = Map::new();
    match (moment, &reply.decision) {
        (Moment::Before, decision) => fields = protocol::permission(decision),
        (Moment::Finish, Decision::SendBack(reason)) => {
            let reason = protocol::with_context(reason, reply);
            fields.insert("decision".into(), json!("block"));
            fields.insert("reason".into(), json!(format!("{SENT_BACK}\n{reason}")));
        }
        _ => {}
    }
    if let Some(context) = reply.context.as_ref().filter(|_| moment != Moment::Finish) {
        fields.insert("additionalContext".into(), json!(context));
    }
    let mut output = protocol::output(fields);
    if let Some(notice) = &reply.notice {
        output
            .stdout
            .insert_str(0, &format!("{}\n", json!({"type": "progress", "message": notice})));
    }
    output
}
