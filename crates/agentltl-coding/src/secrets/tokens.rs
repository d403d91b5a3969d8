//! Finds credentials of known formats and in settings, in one pass and without compiling anything.

use std::ops::Range;

use super::settings::{assigned_at, url_password_at};

const PRIVATE_KEY: &str = "a private key";

/// A kind of token: its prefixes, the least length of the rest, and the punctuation it may hold.
struct Format(&'static str, &'static [&'static str], usize, &'static [u8]);

const FORMATS: [Format; 28] = [
    Format("an AWS access key", &["AKIA", "ASIA"], 16, b""),
    Format("a GitHub token", &["ghp_", "gho_", "ghu_", "ghs_", "ghr_"], 36, b""),
    Format("a GitHub token", &["github_pat_"], 22, b"_"),
    Format("a GitLab token", &["glpat-", "gldt-", "glrt-", "glptt-"], 20, b"-_."),
    Format(
        "a Slack token",
        &["xoxb-", "xoxp-", "xoxa-", "xoxr-", "xoxs-", "xoxe-", "xapp-"],
        10,
        b"-",
    ),
    Format("a Slack webhook", &["hooks.slack.com/services/"], 30, b"/"),
    Format("a Stripe key", &["sk_live_", "rk_live_", "whsec_"], 16, b""),
    Format("a Google API key", &["AIza"], 35, b"-_"),
    Format("a Google token", &["ya29.", "GOCSPX-"], 24, b"-_."),
    Format("an Anthropic key", &["sk-ant-"], 20, b"-_"),
    Format("an OpenAI key", &["sk-proj-", "sk-svcacct-", "sk-admin-"], 20, b"-_"),
    Format("an OpenAI key", &["sk-"], 32, b""),
    Format("an npm token", &["npm_"], 36, b""),
    Format("a PyPI token", &["pypi-AgE"], 40, b"-_"),
    Format("a Hugging Face token", &["hf_"], 34, b""),
    Format("a SendGrid key", &["SG."], 64, b"-_."),
    Format("a DigitalOcean token", &["dop_v1_", "doo_v1_", "dor_v1_"], 64, b""),
    Format("a model provider's key", &["gsk_", "xai-", "sk-or-v1-", "pplx-"], 40, b""),
    Format("a Supabase key", &["sbp_", "sb_secret_"], 30, b"-_"),
    Format("a Vault token", &["hvs.", "hvb."], 24, b"-_"),
    Format("a Docker token", &["dckr_pat_", "dckr_oat_"], 26, b"-_"),
    Format("a Shopify token", &["shpat_", "shpss_", "shpca_"], 32, b""),
    Format("a Linear key", &["lin_api_"], 40, b""),
    Format("a Doppler token", &["dp.st.", "dp.pt.", "dp.sa."], 40, b"-_."),
    Format("a Sentry token", &["sntrys_", "sntryu_"], 60, b"+/=_"),
    Format("a Tailscale key", &["tskey-"], 30, b"-"),
    Format("a RubyGems key", &["rubygems_"], 48, b""),
    Format("an age key", &["AGE-SECRET-KEY-1"], 58, b""),
];

const KEY_BLOCK: &str = "-BEGIN ";

const AWS_SECRET_NAMES: [&str; 3] =
    ["aws_secret_access_key", "AWS_SECRET_ACCESS_KEY", "SecretAccessKey"];

/// How the names of settings that hold a credential end, or nearly.
const NAME_ENDINGS: [&str; 5] = ["KEY", "TOKEN", "SECRET", "PASS", "CREDENTIALS"];

/// What points to the credentials that have no entry in `FORMATS`.
const OTHER_STARTS: [&[&str]; 3] = [&[KEY_BLOCK, "://"], &AWS_SECRET_NAMES, &NAME_ENDINGS];

/// The kinds of credential that `text` holds, such as "a GitHub token", each once.
pub fn credential_kinds(text: &str) -> Vec<&'static str> {
    let mut kinds = Vec::new();
    for (_, kind) in credentials(text) {
        if !kinds.contains(&kind) {
            kinds.push(kind);
        }
    }
    kinds
}

/// Each credential that is no example, with its kind.
pub(super) fn credentials(text: &str) -> impl Iterator<Item = (&str, &'static str)> {
    let all = tokens(text).into_iter().map(|(kind, span)| (&text[span], kind));
    all.filter(|(token, _)| !is_placeholder(token))
}

fn is_placeholder(token: &str) -> bool {
    let lowered = token.to_ascii_lowercase();
    let words = token.split(['-', '_']).count() > 3
        && token.bytes().all(|b| !b.is_ascii_digit())
        && lowered == token;
    words
        || lowered.ends_with("example")
        || ["xxxxxxxx", "your-", "your_"].iter().any(|sign| lowered.contains(sign))
}

/// For each byte and each of three places, the groups of prefixes that have it there.
///
/// A test run's output can be megabytes, and a hook cannot afford to build a searcher. This table
/// is made at compile time, and rules out nearly every place with one lookup.
static STARTS: [[u32; 3]; 256] = {
    let mut table = [[0; 3]; 256];
    let mut group = 0;
    while group < FORMATS.len() + OTHER_STARTS.len() {
        let prefixes = if group < FORMATS.len() {
            FORMATS[group].1
        } else {
            OTHER_STARTS[group - FORMATS.len()]
        };
        let mut letter = 0;
        while letter < 3 * prefixes.len() {
            let byte = prefixes[letter / 3].as_bytes()[letter % 3];
            table[byte as usize][letter % 3] |= 1 << group;
            letter += 1;
        }
        group += 1;
    }
    table
};

/// Each credential of a known format, with its kind.
pub(super) fn tokens(text: &str) -> Vec<(&'static str, Range<usize>)> {
    let (mut found, mut done) = (Vec::new(), 0);
    // The groups that fit the last byte as their first, and the last two bytes as their first two.
    let (mut one, mut two) = (0, 0);
    for (at, byte) in text.bytes().enumerate() {
        let [first, second, third] = STARTS[usize::from(byte)];
        if two & third != 0
            && at - 2 >= done
            && let Some((kind, span)) = token_at(text, at - 2)
        {
            done = span.end;
            found.push((kind, span));
        }
        (one, two) = (first, one & second);
    }
    found
}

fn token_at(text: &str, start: usize) -> Option<(&'static str, Range<usize>)> {
    let (before, rest) = (&text.as_bytes()[..start], &text[start..]);
    if rest.starts_with(KEY_BLOCK) {
        return private_key(rest).map(|length| (PRIVATE_KEY, start..start + length));
    }
    if let Some(password) = url_password_at(text, start) {
        return Some(("a password in a URL", password));
    }
    let is_in_name = NAME_ENDINGS.iter().any(|ending| rest.starts_with(ending));
    if let Some(value) = is_in_name.then(|| assigned_at(text, start)).flatten() {
        // Its own format names it better.
        return token_at(text, value.start).or(Some(("a secret setting", value)));
    }
    // A token may follow `\n` in JSON, or the end of a colour code.
    let escaped =
        matches!(before, [.., b'\\', _] | [.., b'0'..=b'9' | b'[', b'm'] | [.., b'%', _, _]);
    if before.last().is_some_and(u8::is_ascii_alphanumeric) && !escaped {
        return None;
    }
    if let Some(secret) = aws_secret(rest) {
        return Some(("an AWS secret key", start + secret.start..start + secret.end));
    }
    formats_starting(rest)?.find_map(|Format(kind, prefixes, least, punctuation)| {
        let prefix = prefixes.iter().find(|prefix| rest.starts_with(**prefix))?;
        let body = run(&rest[prefix.len()..], punctuation);
        let is_key_id = prefix.len() == 4 && *least == 16;
        let fits = match is_key_id {
            true => body.len() == 16 && !body.contains(|c: char| c.is_ascii_lowercase()),
            false => body.len() >= *least,
        };
        fits.then(|| (*kind, start..start + prefix.len() + body.len()))
    })
}

/// The formats that the first three bytes leave possible. Each `PASSED` of a test run comes here.
fn formats_starting(text: &str) -> Option<impl Iterator<Item = &'static Format>> {
    let [first, second, third] = text.as_bytes().first_chunk()?.map(usize::from);
    let groups = STARTS[first][0] & STARTS[second][1] & STARTS[third][2];
    let formats = (groups.trailing_zeros() as usize..FORMATS.len())
        .filter(move |group| groups & 1 << group != 0);
    Some(formats.map(|group| &FORMATS[group]))
}

/// The letters, digits and given punctuation at the start of `text`.
fn run<'a>(text: &'a str, punctuation: &[u8]) -> &'a str {
    let length = text.bytes().take_while(|b| b.is_ascii_alphanumeric() || punctuation.contains(b));
    &text[..length.count()]
}

fn aws_secret(text: &str) -> Option<Range<usize>> {
    let value = AWS_SECRET_NAMES.iter().find_map(|name| text.strip_prefix(name))?;
    let value = value.trim_start_matches([' ', '\t', '=', ':', '"', '\'', '\\']);
    let start = text.len() - value.len();
    (run(value, b"/+").len() == 40 && !value[..40].ends_with("EXAMPLEKEY"))
        .then_some(start..start + 40)
}

/// The length of a key block. A header alone, as in code that looks for one, is no key.
fn private_key(text: &str) -> Option<usize> {
    let label = run(&text[1..], b" ");
    let body =
        text[1 + label.len()..].strip_prefix("-----").filter(|_| label.contains("PRIVATE KEY"))?;
    let next = body.trim_start_matches("\\r").trim_start_matches("\\n").trim_start();
    if next.starts_with(['"', '\'', '`', '.', '<', ')', ',', '-', '[']) {
        return None;
    }
    Some(text.len() - body.len() + body.find("-----END").unwrap_or(body.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_format_is_found_at_the_start_of_a_word_only() {
        for Format(kind, prefixes, least, _) in FORMATS {
            for prefix in prefixes {
                let token = format!("{prefix}{}", "A1".repeat(least.div_ceil(2)));
                for before in ["", "key=", "\"a\\n", "\x1b[32m"] {
                    assert_eq!(credential_kinds(&format!("{before}{token}\n")), [kind], "{token}");
                }
                assert!(credential_kinds(&format!("ta{token}")).is_empty(), "{token}");
            }
        }
    }

    #[test]
    fn examples_and_bare_headers_are_no_credentials() {
        let header = ["-----BEGIN RSA PRIVATE", "KEY-----"].join(" ");
        assert_eq!(credential_kinds(&format!("{header}\nMIIabc\n")), [PRIVATE_KEY]);
        for text in [
            format!("if text.startswith(\"{header}\"):"),
            format!("AKIA{}", "IOSFODNN7EXAMPLE"),
            format!("ghp_{}", "x".repeat(36)),
            "sk-ant-colony-simulation-speedup-branch".to_owned(),
        ] {
            assert!(credential_kinds(&text).is_empty(), "{text}");
        }
    }
}
