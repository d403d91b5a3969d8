//! What PowerShell and `cmd` share: paths with backslashes.

use std::borrow::Cow;

/// Whether each backslash in the text may be a separator, as it is not in code or in a pattern.
pub fn is_path_like(text: &str) -> bool {
    !text.contains(['\n', '|', ';', '"', '<', '>', '^', '+', '{', '[']) && !text.contains(r"\(")
}

/// A path with the separator that rules and specs use.
pub fn with_slashes(text: &str) -> Cow<'_, str> {
    if !text.contains('\\') {
        return text.into();
    }
    let plain = match text.strip_prefix(r"\\?\") {
        Some(rest) => rest.strip_prefix(r"UNC\").map_or(rest.into(), |share| format!("//{share}")),
        None => text.into(),
    };
    plain.replace('\\', "/").into()
}
