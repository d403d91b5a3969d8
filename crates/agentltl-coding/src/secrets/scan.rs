//! Finds credentials in text, in one pass and without compiling anything.

use std::ops::Range;

/// How a masked secret begins.
pub(super) const HIDDEN: &str = "[secret:";

const PRIVATE_KEY: &str = "a private key";

/// A kind of token: its prefixes, the least length of the rest, and the punctuation it may hold.
struct Format(&'static str, &'static [&'static str], usize, &'static [u8]);

const FORMATS: [Format; 14] = [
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
];

/// The kinds of credential that `text` holds, such as "a GitHub token", each once.
pub fn credential_kinds(text: &str) -> Vec<&'static str> {
    let mut kinds = Vec::new();
    for (kind, span) in tokens(text) {
        if !kinds.contains(&kind) && !is_placeholder(&text[span]) {
            kinds.push(kind);
        }
    }
    kinds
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

fn tokens(text: &str) -> impl Iterator<Item = (&'static str, Range<usize>)> {
    let bytes = text.as_bytes();
    let mut at = 0;
    std::iter::from_fn(move || {
        while at + 3 <= bytes.len() {
            let start = at;
            at += 1;
            #[rustfmt::skip]
            let may_start = matches!(&bytes[start..start + 2],
                b"AK" | b"AS" | b"AI" | b"gh" | b"gi" | b"gl" | b"xo" | b"xa" | b"ho" | b"sk" | b"rk"
                | b"wh" | b"ya" | b"GO" | b"np" | b"py" | b"-B" | b"aw" | b"AW" | b"Se");
            if may_start && let Some((kind, span)) = token_at(text, start) {
                at = span.end.max(at);
                return Some((kind, span));
            }
        }
        None
    })
}

fn token_at(text: &str, start: usize) -> Option<(&'static str, Range<usize>)> {
    let (before, rest) = (&text.as_bytes()[..start], &text[start..]);
    if rest.starts_with("-BEGIN ") {
        return private_key(rest).map(|length| (PRIVATE_KEY, start..start + length));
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
    FORMATS.iter().find_map(|Format(kind, prefixes, least, punctuation)| {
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

/// The letters, digits and given punctuation at the start of `text`.
fn run<'a>(text: &'a str, punctuation: &[u8]) -> &'a str {
    let length = text.bytes().take_while(|b| b.is_ascii_alphanumeric() || punctuation.contains(b));
    &text[..length.count()]
}

fn aws_secret(text: &str) -> Option<Range<usize>> {
    let names = ["aws_secret_access_key", "AWS_SECRET_ACCESS_KEY", "SecretAccessKey"];
    let value = names.iter().find_map(|name| text.strip_prefix(name))?;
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

pub(super) fn is_secret_name(name: &str) -> bool {
    const ENDINGS: [&str; 19] = [
        "storepass",
        "keypass",
        "signature",
        "session",
        "token",
        "secret",
        "password",
        "passwd",
        "passphrase",
        "_pass",
        "_pwd",
        "apikey",
        "_key",
        "-key",
        "credential",
        "credentials",
        "authorization",
        "cookie",
        "_auth",
    ];
    let ends = |ending: &&str| {
        let tail = name.len().checked_sub(ending.len()).and_then(|at| name.as_bytes().get(at..));
        tail.is_some_and(|tail| tail.eq_ignore_ascii_case(ending.as_bytes()))
    };
    ENDINGS.iter().any(ends)
}

/// Everything in `text` that should not be kept: wider than [`credential_kinds`], since hiding too
/// much costs little.
pub(super) fn secret_spans(text: &str) -> Vec<Range<usize>> {
    let mut spans: Vec<Range<usize>> = tokens(text).map(|(_, span)| span).collect();
    let bytes = text.as_bytes();
    let is_name = |b: &&u8| b.is_ascii_alphanumeric() || b"-_.".contains(b);
    let mut done = 0;
    for at in memchr::memchr3_iter(b'=', b':', b' ', bytes) {
        if at < done {
            continue;
        }
        let head = text[..at].trim_end_matches(['"', '\'', '\\']);
        let name = &head[head.len() - head.as_bytes().iter().rev().take_while(is_name).count()..];
        let rest = &text[at + 1..];
        let span = if let Some(url) = rest.strip_prefix("//") {
            url_password(url).map(|span| span.start + 2..span.end + 2)
        } else if bytes[at] == b' ' {
            let is_quoted = rest.starts_with(['\'', '"']);
            let announces = name.contains(['-', '_', '.']) && name.split('.').any(is_secret_name)
                || ["Bearer", "AUTH"].contains(&name)
                || is_quoted
                    && ["password", "by"].iter().any(|word| word.eq_ignore_ascii_case(name));
            let announces = announces && !rest.starts_with(['-', '|', '&', '>', '<']);
            announces.then(|| value_at(rest)).flatten()
        } else {
            ((is_secret_name(name) || head.ends_with("?key") || head.ends_with("&key"))
                && !text[..at + 1].ends_with(HIDDEN))
            .then(|| value_at(rest))
            .flatten()
        };
        if let Some(span) = span {
            done = at + 1 + span.end;
            spans.push(at + 1 + span.start..done);
        }
    }
    spans.retain(|span| !text[span.clone()].starts_with(['$', '[']));
    spans
}

fn url_password(rest: &str) -> Option<Range<usize>> {
    let authority = rest.split(['/', ' ', '\n', '"', '\'']).next()?;
    let end = authority.rfind('@')?;
    // A long name without a password is a token.
    let start = authority[..end].find(':').map(|colon| colon + 1).or((end >= 12).then_some(0))?;
    Some(start..end).filter(|span| !span.is_empty())
}

fn value_at(text: &str) -> Option<Range<usize>> {
    let mut value = text.trim_start_matches([' ', '\\']);
    // A quote with a space after it closes what came before.
    if value.starts_with("' ") || value.starts_with("\" ") {
        return None;
    }
    let quote = value.chars().next().filter(|c| matches!(c, '"' | '\''));
    value = &value[quote.map_or(0, char::len_utf8)..];
    let schemes = ["Bearer ", "Basic ", "token ", "Token "];
    value = schemes.iter().find_map(|scheme| value.strip_prefix(scheme)).unwrap_or(value);
    let ends = |c: char| quote.map_or(c.is_whitespace() || "\"'&;".contains(c), |quote| c == quote);
    let start = text.len() - value.len();
    Some(start..start + value.find(ends).unwrap_or(value.len())).filter(|span| !span.is_empty())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::secrets::Masker;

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

    #[test]
    fn masking_hides_values_and_keeps_the_rest() {
        let masker = Masker::default();
        for text in [
            "psql postgres://app:hunter2@db/shop",
            "curl -H 'Authorization: Bearer hunter2' x",
            "DB_PASSWORD='a hunter2' run",
            "tool --api-key hunter2 go",
            r#"curl -d '{"password": "hunter2"}'"#,
            "curl https://x/?access_token=hunter2&a=b",
        ] {
            let masked = masker.mask(text);
            assert!(!masked.contains("hunter2"), "{masked}");
            assert_eq!(masker.mask(&masked), masked, "masking twice changes nothing");
        }
        for text in ["git push origin a:b", "curl https://x:8443/a@b", "login --token $TOKEN"] {
            assert_eq!(masker.mask(text), text);
        }
        assert_ne!(masker.mask("token=a"), masker.mask("token=b"));
    }

    proptest! {
        #![proptest_config(crate::seeded(2000))]

        #[test]
        fn no_text_breaks_the_scanner(text in "(token|://|[=:@ '\"\\\\é]|-BEGIN |PRIVATE KEY-----|sk-|AKIA|\\PC){0,12}") {
            let masked = Masker::default().mask(&text).into_owned();
            prop_assert!(credential_kinds(&masked).is_empty());
        }
    }
}
