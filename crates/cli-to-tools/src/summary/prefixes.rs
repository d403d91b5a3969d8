//! Takes off the names that task runners put before each line of a task: `api:test: 3 passed`.

use std::borrow::Cow;

use memchr::{memchr3, memmem, memrchr};

const MAX_PREFIX: usize = 128;

/// A prefix has no blank before its mark, and ends at the first blank after it.
pub fn strip<'t>(text: &'t str, marks: &[&str]) -> Cow<'t, str> {
    let bytes = text.as_bytes();
    let mut prefixes = Vec::new();
    for mark in marks {
        let places = memmem::find_iter(bytes, mark);
        prefixes.extend(places.filter_map(|at| prefix_around(bytes, at, at + mark.len())));
    }
    if prefixes.is_empty() {
        return text.into();
    }
    prefixes.sort();
    let (mut plain, mut copied) = (String::with_capacity(text.len()), 0);
    for (start, end) in prefixes {
        if start >= copied {
            plain.push_str(&text[copied..start]);
            copied = end;
        }
    }
    plain.push_str(&text[copied..]);
    plain.into()
}

/// The start and end of the prefix whose mark is at `from..to`.
fn prefix_around(bytes: &[u8], from: usize, to: usize) -> Option<(usize, usize)> {
    let earliest = from.saturating_sub(MAX_PREFIX);
    let start = match memrchr(b'\n', &bytes[earliest..from]) {
        Some(at) => earliest + at + 1,
        None => (earliest == 0).then_some(0)?,
    };
    if bytes[start..from].contains(&b' ') {
        return None;
    }
    let end = to + memchr3(b' ', b'\n', b'\r', &bytes[to..bytes.len().min(to + MAX_PREFIX)])?;
    Some((start, end + usize::from(bytes[end] == b' ')))
}
