//! Taking credentials out of a tool's result before the model sees it.
//!
//! The guard finds them in a result's text, and only the harness knows the shape in which its agent
//! wants that result back. So a reply carries the replacements, and the harness applies them.

use std::fmt;

use aho_corasick::{AhoCorasick, MatchKind};
use serde_json::Value;

/// Secrets, each with the text that is to stand in its place.
#[derive(Clone, Default, PartialEq)]
pub struct Redactions(pub(crate) Vec<(String, String)>);

impl Redactions {
    /// Whether the result may stay as it is.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The value with the replacements made in every text, at any depth.
    pub fn apply(&self, mut value: Value) -> Value {
        let (secrets, placeholders): (Vec<&str>, Vec<&str>) =
            self.0.iter().map(|(secret, placeholder)| (&**secret, &**placeholder)).unzip();
        let finder = AhoCorasick::builder().match_kind(MatchKind::LeftmostLongest).build(secrets);
        let mut open = vec![&mut value];
        while let Some(value) = open.pop() {
            match (value, &finder) {
                (Value::String(text), Ok(finder)) => {
                    *text = finder.replace_all(text, &placeholders)
                }
                // What cannot be searched is not shown.
                (Value::String(text), Err(_)) => text.clear(),
                (Value::Array(items), _) => open.extend(items),
                (Value::Object(fields), _) => open.extend(fields.values_mut()),
                _ => {}
            }
        }
        value
    }

    /// The same for one field of a payload.
    pub fn apply_to_field(&self, payload: &[u8], name: &str) -> Value {
        let mut payload: Value = super::payload::parse(payload, &[]).unwrap_or_default();
        self.apply(payload.get_mut(name).map(Value::take).unwrap_or_default())
    }
}

impl fmt::Debug for Redactions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.0.iter().map(|(_, placeholder)| placeholder)).finish()
    }
}
