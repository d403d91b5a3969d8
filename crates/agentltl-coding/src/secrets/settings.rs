//! Credentials of no known format, told by the name that they are given and by their look.
//!
//! Taking a harmless value out of a file hinders the agent, so the value must look made by a
//! machine, or be a password where one stands in a URL.

use std::ops::Range;

use super::harmless::is_name;
use super::scan;

/// Words of the values that stand in for real ones.
#[rustfmt::skip]
const STAND_INS: [&str; 16] = [
    "example", "sample", "placeholder", "changeme", "change-me", "change_me", "your", "dummy", "fake",
    "test", "xxxx", "1234", "redacted", "password", "secret", "insecure",
];

/// How the names of credentials end.
const ENDINGS: [&str; 8] =
    ["KEY", "TOKEN", "SECRET", "PASSWORD", "PASSWD", "PASS", "PASSPHRASE", "CREDENTIALS"];

/// Parts of names whose values are made to be seen.
const PUBLIC: [&str; 7] =
    ["PUBLIC", "PUBLISHABLE", "ANON", "CACHE", "SITE_KEY", "GPG_KEY", "IDEMPOTENCY"];

const MIN_GENERATED: usize = 16;
const MIN_PASSWORD: usize = 8;

/// Whether a variable's name says that it holds a credential: `STRIPE_SECRET_KEY`, `SSHPASS`.
pub(crate) fn names_credential(name: &str) -> bool {
    let name = name.to_ascii_uppercase();
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '_');
    (ENDINGS.iter().any(|ending| stem.ends_with(ending)) || name.contains("SECRET_KEY"))
        && !PUBLIC.iter().any(|part| name.contains(part))
}

/// Whether a value could be a real password, and is no word, path, number or reference.
pub(super) fn may_be_password(value: &str) -> bool {
    let lowered = value.to_ascii_lowercase();
    let has = |kind: fn(&u8) -> bool| value.as_bytes().iter().any(kind);
    value.len() >= MIN_PASSWORD
        && has(u8::is_ascii_digit)
        && has(u8::is_ascii_alphabetic)
        && !value.starts_with(['/', '.', '~', '$', '%', '<', '[', '{', '('])
        && !value.contains([' ', '(', '{', '<', ']', '…'])
        && !value.contains("...")
        && !value.contains("***")
        && !STAND_INS.iter().any(|word| lowered.contains(word))
}

/// The same, and with letters and digits as mixed as chance leaves them.
fn is_generated(value: &str) -> bool {
    let pairs = value.as_bytes().windows(2);
    let changes = pairs.filter(|pair| pair[0].is_ascii_digit() != pair[1].is_ascii_digit()).count();
    value.len() >= MIN_GENERATED && changes >= 4 && !value.contains("://") && may_be_password(value)
}

/// The value in `NAME=value` or `"NAME": "value"`, where `at` is within a name in capitals.
pub(super) fn assigned_at(text: &str, at: usize) -> Option<Range<usize>> {
    let is_in_name = |c: char| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '_';
    let (before, after) = (&text[text.ceil_char_boundary(at.saturating_sub(64))..at], &text[at..]);
    let start = at - (before.len() - before.trim_end_matches(is_in_name).len());
    let end = at + after.bytes().take(64).take_while(|byte| is_in_name(char::from(*byte))).count();
    let rest = text[end..].trim_start_matches(['"', '\'', '\\', ' ']).strip_prefix(['=', ':'])?;
    let rest = rest.trim_start_matches(['"', '\'', '\\', ' ']);
    let value = rest.split(|c: char| c.is_whitespace() || "\"'\\`,;".contains(c)).next()?;
    let from = text.len() - rest.len();
    (names_credential(&text[start..end]) && is_generated(value)).then_some(from..from + value.len())
}

/// The password of the URL whose `://` is at `at`.
pub(super) fn url_password_at(text: &str, at: usize) -> Option<Range<usize>> {
    let rest = text[at..].strip_prefix("://")?;
    let authority = rest.split(|c: char| c.is_whitespace() || "/\"'".contains(c)).next()?;
    let (user, host) = authority.rsplit_once('@')?;
    let (name, password) = user.split_once(':')?;
    let from = at + "://".len() + name.len() + 1;
    (may_be_password(password) && !host.contains("example")).then_some(from..from + password.len())
}

/// The names and values of a file such as `.env`.
pub(crate) fn assignments(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.trim_start_matches('\u{feff}').lines().filter_map(assignment)
}

/// The name and the value on one of its lines, also if that is commented out.
pub(crate) fn assignment(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.split_once('=')?;
    let name = name.split_whitespace().next_back()?.trim_start_matches('#');
    let value = match value.trim().split_at_checked(1) {
        Some((quote @ ("\"" | "'"), rest)) => rest.split(quote).next()?,
        _ => value.split(" #").next()?.trim(),
    };
    name.bytes()
        .all(|byte| byte.is_ascii_alphanumeric() || b"_.-".contains(&byte))
        .then_some((name, value))
}

/// What may be a credential on one line of a file that is known to hold some: any value but a plain
/// word under an unremarkable name, and any other line but a comment or a heading.
pub(crate) fn secret_on_line(line: &str) -> Option<&str> {
    let line = line.trim();
    let in_yaml_or_json = || {
        let (name, value) = line.split_once(": ")?;
        Some((name.trim_matches(['"', '-', ' ']), value.trim_matches(['"', '\'', ',', ' '])))
    };
    let Some((name, value)) =
        assignment(line).filter(|(_, value)| !value.starts_with('=')).or_else(in_yaml_or_json)
    else {
        return (line.len() > 3 && !line.starts_with(['#', ';', '[']) && !line.ends_with(':'))
            .then_some(line);
    };
    let password = value
        .find("://")
        .and_then(|at| scan::url_password(&value[at + 3..]).map(|span| &value[at + 3..][span]));
    let is_plain =
        value.split(' ').all(is_name) && !names_credential(name) && !scan::is_secret_name(name);
    // The end of a line of base64 looks like a name without a value.
    let is_encoded = value.is_empty() && name.len() > 24 && !is_name(name);
    match value {
        _ if is_encoded => Some(name),
        _ if value.starts_with('$') || ["", "0", "1", "true", "false"].contains(&value) => None,
        _ => password.or((!is_plain).then_some(value)),
    }
}
