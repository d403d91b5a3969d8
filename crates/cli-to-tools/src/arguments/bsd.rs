//! Options that take a word on a Mac and none on Linux.
//!
//! A transcript may be replayed on the other system, and a Mac may have GNU's programs. So the
//! words decide, not the system.

use crate::field::Field;
use crate::spec::node::Param;

const USUAL_SUFFIXES: [&str; 8] = [".bak", ".orig", ".old", ".backup", "bak", "_bak", "-bak", "~"];

/// Whether the first of the `following` words is the suffix of a backup, as in `sed -i .bak`.
pub fn is_suffix(option: Param, following: &[Field], has_script: bool) -> bool {
    let [suffix, later @ ..] = following else { return false };
    let Some(text) = suffix.as_known() else { return false };
    // No script starts with a dot, but GNU's `sed -i .env -e SCRIPT` names its file there.
    let ends_in_file = matches!(later, [.., before, _] if !before.is("-e") && !before.is("-f"));
    let is_dotted = text.starts_with('.') && !text.contains('/') && !has_script && ends_in_file;
    text.is_empty()
        || option.name == "in_place"
            && (is_dotted || USUAL_SUFFIXES.contains(&text) && !later.is_empty())
}

/// Whether an option that the spec marks by its name is GNU's, which takes no value: `stat -f .`.
pub fn takes_no_value(option: Param, following: &[Field]) -> bool {
    let next = || following.first().and_then(Field::as_known);
    match option.name {
        "_bsd_format" => next().is_some_and(|text| !text.contains('%')),
        "_bsd_number" => next().is_some_and(|text| text.parse::<u32>().is_err()),
        _ => false,
    }
}
