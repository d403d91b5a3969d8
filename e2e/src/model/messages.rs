//! Anthropic's messages API.

use serde_json::{Value, json};

use super::{Envelope, Response};
use crate::script::Answer;

pub(super) fn encode(answer: &Answer, envelope: &Envelope) -> Response {
    let (whole, opening, delta, stop_reason) = match answer {
        Answer::Text(text) => (
            json!({"type": "text", "text": text}),
            json!({"type": "text", "text": ""}),
            json!({"type": "text_delta", "text": text}),
            "end_turn",
        ),
        Answer::Call { id, tool, input } => (
            json!({"type": "tool_use", "id": id, "name": tool, "input": input}),
            json!({"type": "tool_use", "id": id, "name": tool, "input": {}}),
            json!({"type": "input_json_delta", "partial_json": input.to_string()}),
            "tool_use",
        ),
    };
    let usage = json!({"input_tokens": envelope.input_tokens, "output_tokens": 1});
    let message = |content: Value, stop_reason: Option<&str>| {
        json!({
            "id": format!("msg_{}", envelope.number), "type": "message", "role": "assistant",
            "model": envelope.model, "content": content, "stop_reason": stop_reason,
            "stop_sequence": null, "usage": usage,
        })
    };
    if !envelope.streamed {
        return Response::Json(message(json!([whole]), Some(stop_reason)));
    }
    Response::Events(vec![
        json!({"type": "message_start", "message": message(json!([]), None)}),
        json!({"type": "content_block_start", "index": 0, "content_block": opening}),
        json!({"type": "content_block_delta", "index": 0, "delta": delta}),
        json!({"type": "content_block_stop", "index": 0}),
        json!({"type": "message_delta", "delta": {"stop_reason": stop_reason}, "usage": usage}),
        json!({"type": "message_stop"}),
    ])
}
