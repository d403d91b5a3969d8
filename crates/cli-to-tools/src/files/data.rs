//! Reads the files in which projects describe themselves: JSON, TOML and YAML.

use camino::Utf8Path;
use serde_json::Value;

use super::Files;
use crate::field::Field;

impl Files<'_> {
    /// The text of a file, without a byte order mark and with plain line ends.
    pub fn read_text(self, path: &Utf8Path) -> Option<String> {
        let text = self.read(&Field::known(path.as_str()))?;
        Some(text.as_known()?.trim_start_matches('\u{feff}').replace("\r\n", "\n"))
    }

    /// The content of a file, in the format that its name says. One that cannot be parsed is null.
    pub fn read_data(self, path: &Utf8Path) -> Option<Value> {
        let text = self.read_text(path)?;
        let value = match path.extension() {
            Some("json" | "jsonc") => serde_json::from_str(&without_comments(&text)).ok(),
            Some("yml" | "yaml") => serde_saphyr::from_str(&text).ok(),
            _ => toml::from_str(&text).ok(),
        };
        Some(value.unwrap_or_default())
    }
}

/// Plain JSON from JSON with comments and trailing commas.
fn without_comments(mut text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    while let Some(first) = text.chars().next() {
        if let Some(comment) = text.strip_prefix("//") {
            text = comment.split_once('\n').map_or("", |(_, rest)| rest);
        } else if let Some(comment) = text.strip_prefix("/*") {
            text = comment.split_once("*/").map_or("", |(_, rest)| rest);
        } else {
            if matches!(first, '}' | ']') && plain.ends_with(',') {
                plain.pop();
            }
            let length = if first == '"' { string_length(text) } else { first.len_utf8() };
            if !first.is_whitespace() {
                plain.push_str(&text[..length]);
            }
            text = &text[length..];
        }
    }
    plain
}

/// The length of the quoted string with which the text starts.
fn string_length(text: &str) -> usize {
    let mut escaped = false;
    for (at, byte) in text.bytes().enumerate().skip(1) {
        if byte == b'"' && !escaped {
            return at + 1;
        }
        escaped = byte == b'\\' && !escaped;
    }
    text.len()
}
