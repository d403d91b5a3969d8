//! Text for messages.

use std::borrow::Cow;

/// At most about `bytes` of `text`.
pub(crate) fn shorten(text: &str, bytes: usize) -> Cow<'_, str> {
    match text.len() > bytes {
        true => format!("{}…", &text[..text.floor_char_boundary(bytes)]).into(),
        false => text.into(),
    }
}

/// Adds a paragraph to a text that may not have begun.
pub(crate) fn add_paragraph(text: &mut Option<String>, paragraph: &str) {
    match text {
        Some(text) => text.extend(["\n\n", paragraph]),
        None => *text = Some(paragraph.to_owned()),
    }
}

/// Text from an agent or a file, without the characters that a terminal would obey, or that turn
/// the direction of writing round and so make a command read as another.
pub fn inert(text: &str) -> String {
    let is_active = |c: char| {
        c.is_control() && !matches!(c, '\n' | '\t')
            || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.chars().map(|c| if is_active(c) { '\u{fffd}' } else { c }).collect()
}
