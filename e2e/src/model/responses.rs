//! OpenAI's responses API.

use serde_json::{Value, json};

use super::{Envelope, Response};
use crate::script::Answer;

pub(super) fn encode(answer: &Answer, envelope: &Envelope) -> Response {
    let mut item = match answer {
        Answer::Text(text) => json!({
            "type": "message", "role": "assistant",
            "content": [{"type": "output_text", "text": text, "annotations": []}],
        }),
        Answer::Call { id, tool, input: Value::String(input) } => {
            json!({"type": "custom_tool_call", "call_id": id, "name": tool, "input": input})
        }
        Answer::Call { id, tool, input } => {
            let mut call = json!({
                "type": "function_call", "call_id": id, "name": tool, "arguments": input.to_string(),
            });
            if let Some((namespace, name)) = tool.split_once("::") {
                call["namespace"] = namespace.into();
                call["name"] = name.into();
            }
            call
        }
    };
    item["id"] = format!("item_{}", envelope.number).into();
    item["status"] = "completed".into();
    let tokens = envelope.input_tokens;
    let response = |status: &str, output: Value| {
        json!({
            "id": format!("resp_{}", envelope.number), "object": "response", "created_at": 0,
            "model": envelope.model, "status": status, "output": output,
            "usage": {"input_tokens": tokens, "output_tokens": 1, "total_tokens": tokens + 1},
        })
    };
    let completed = response("completed", json!([item]));
    if !envelope.streamed {
        return Response::Json(completed);
    }
    Response::Events(vec![
        json!({"type": "response.created", "response": response("in_progress", json!([]))}),
        json!({"type": "response.output_item.added", "output_index": 0, "item": item}),
        json!({"type": "response.output_item.done", "output_index": 0, "item": item}),
        json!({"type": "response.completed", "response": completed}),
    ])
}
