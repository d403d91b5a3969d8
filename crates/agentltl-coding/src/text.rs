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
