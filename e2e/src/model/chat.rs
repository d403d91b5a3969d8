//! OpenAI's chat completions API, which Mistral's follows.

use serde_json::{Value, json};

use super::{Envelope, Response};
use crate::script::Answer;

pub(super) fn encode(answer: &Answer, envelope: &Envelope) -> Response {
    let (message, finish) = match answer {
        Answer::Text(text) => (json!({"role": "assistant", "content": text}), "stop"),
        Answer::Call { id, tool, input } => {
            let function = json!({"name": tool, "arguments": input.to_string()});
            let call = json!({"index": 0, "id": id, "type": "function", "function": function});
            (json!({"role": "assistant", "content": null, "tool_calls": [call]}), "tool_calls")
        }
    };
    let tokens = envelope.input_tokens;
    let usage =
        json!({"prompt_tokens": tokens, "completion_tokens": 1, "total_tokens": tokens + 1});
    let completion = |object: &str, choice: Value, usage: &Value| {
        json!({
            "id": format!("chatcmpl-{}", envelope.number), "object": object, "created": 0,
            "model": envelope.model, "choices": [choice], "usage": usage,
        })
    };
    if !envelope.streamed {
        let choice = json!({"index": 0, "message": message, "finish_reason": finish});
        return Response::Json(completion("chat.completion", choice, &usage));
    }
    let chunk = |delta: Value, finish: Option<&str>, usage: &Value| {
        let choice = json!({"index": 0, "delta": delta, "finish_reason": finish});
        completion("chat.completion.chunk", choice, usage)
    };
    Response::Chunks(vec![
        chunk(message, None, &Value::Null),
        chunk(json!({}), Some(finish), &usage),
    ])
}
