//! Credentials: finding them in output, and keeping them out of everything that is written.

mod scan;

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

use camino::Utf8PathBuf;
use cli_to_tools::{Arg, Call, Glob, Line, Value, ValueKind};
use siphasher::sip::SipHasher24;

pub use scan::credential_kinds;

/// Values longer than this are not stored.
const MAX_VALUE: usize = 1024;

/// How much of a command is quoted.
const MAX_QUOTE: usize = 200;

/// Arguments that hold the content of a file, a program or a prompt, which is never stored.
const CONTENT: [&str; 10] = [
    "content",
    "new_string",
    "old_string",
    "new_source",
    "edits",
    "stdin",
    "code",
    "prompt",
    "plan",
    "todos",
];

/// Replaces secrets by keyed digests, so that different values stay different.
#[derive(Debug, Default)]
pub struct Masker {
    key_file: Option<Utf8PathBuf>,
    key: OnceLock<[u8; 16]>,
}

impl Masker {
    /// A masker whose digests stay the same from run to run. The default one has a key of its own.
    pub(crate) fn stored(key_file: Utf8PathBuf) -> Self {
        Self { key_file: Some(key_file), key: OnceLock::new() }
    }

    pub(crate) fn digest(&self, text: &str) -> u64 {
        let key = self.key.get_or_init(|| {
            use std::hash::{BuildHasher, RandomState};
            let random = |half: u8| u128::from(RandomState::new().hash_one(half));
            let fresh = (random(0) << 64 | random(1)).to_le_bytes();
            let stored =
                self.key_file.as_deref().and_then(|file| crate::store::first_of(file, &fresh).ok());
            stored.and_then(|key| key.try_into().ok()).unwrap_or(fresh)
        });
        SipHasher24::new_with_key(key).hash(text.as_bytes())
    }

    pub(crate) fn hide(&self, secret: &str) -> String {
        match secret.starts_with(scan::HIDDEN) {
            true => secret.to_owned(),
            false => format!("{}{:012x}]", scan::HIDDEN, self.digest(secret) >> 16),
        }
    }

    /// `text` without tokens, keys, passwords in URLs and the values of secret-sounding names.
    pub fn mask<'a>(&self, text: &'a str) -> Cow<'a, str> {
        self.replace(text, scan::secret_spans(text))
    }

    fn replace<'a>(&self, text: &'a str, mut spans: Vec<Range<usize>>) -> Cow<'a, str> {
        if spans.is_empty() {
            return text.into();
        }
        spans.sort_by_key(|span| (span.start, std::cmp::Reverse(span.end)));
        let (mut masked, mut done) = (String::new(), 0);
        for span in spans {
            if span.start >= done {
                masked.extend([&text[done..span.start], &self.hide(&text[span.clone()])]);
            }
            done = done.max(span.end);
        }
        (masked + &text[done..]).into()
    }

    /// A masker for the texts of one line, which also hides what its specs mark secret.
    pub(crate) fn for_line<'a>(&'a self, line: &'a Line) -> LineMasker<'a> {
        let arguments =
            line.calls.iter().flat_map(|call| &call.args).flat_map(|(_, arg)| arg.values());
        let marked = arguments.filter(|value| value.kind == ValueKind::Secret);
        let variables = line.calls.iter().flat_map(|call| &call.env);
        let variables =
            variables.filter(|(name, _)| scan::is_secret_name(name)).map(|(_, value)| value);
        let literal = |text: &&str| !text.is_empty() && !text.starts_with('$');
        let mut secrets: Vec<&str> =
            marked.chain(variables).map(|v| v.text.as_str()).filter(literal).collect();
        secrets.sort_unstable();
        secrets.dedup();
        LineMasker { masker: self, secrets }
    }
}

pub(crate) struct LineMasker<'a> {
    masker: &'a Masker,
    secrets: Vec<&'a str>,
}

impl LineMasker<'_> {
    pub fn mask<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let mut spans = scan::secret_spans(text);
        for secret in &self.secrets {
            spans.extend(text.match_indices(secret).map(|(at, _)| at..at + secret.len()));
        }
        self.masker.replace(text, spans)
    }

    /// The start of `text` on one line, fit for a message.
    pub fn quote(&self, text: &str) -> String {
        // Cutting first could leave half a secret, which no longer looks like one.
        let masked = self.mask(&text[..text.floor_char_boundary(16 * MAX_VALUE)]);
        let first_line = masked.trim().lines().next().unwrap_or_default();
        let more = if first_line.len() < masked.trim().len() { " …" } else { "" };
        shorten(&format!("{first_line}{more}"), MAX_QUOTE).into_owned()
    }

    /// A few words that name a call, with none of the content that it writes.
    pub fn name(&self, call: &Call) -> String {
        let inline = call.arg("code").is_some()
            || call.arg("stdin").is_some() && call.source.contains("<<<");
        if !inline && !gives_content(call) {
            return self.quote(&call.source);
        }
        let written = call.effects.iter().find(|effect| effect.content.is_some());
        self.quote(&format!("{} {}", call.tool, written.map_or("…", |effect| &effect.path.text)))
    }

    /// The program and its subcommand: `git_push`, `npm publish`.
    pub fn shape(&self, call: &Call) -> String {
        let subcommand =
            call.arg("subcommand").and_then(|arg| arg.values().first()).map(|value| &value.text);
        let plain = |word: &&String| {
            word.len() <= 24 && word.bytes().all(|b| b.is_ascii_lowercase() || b == b'-')
        };
        let tool = self.mask(&call.tool);
        subcommand.filter(plain).map_or_else(|| tool.to_string(), |word| format!("{tool} {word}"))
    }

    /// The line as it may be stored: no secrets, and content replaced by unknown values.
    pub fn storable(&self, line: &Line) -> Line {
        // Content reaches a file through pipes and wrappers too, whose words then hold it.
        let writes_text =
            line.calls.iter().any(|call| gives_content(call) || call.arg("code").is_some());
        let calls = line.calls.iter().map(|call| self.storable_call(call, writes_text)).collect();
        Line { calls, flow: line.flow.clone(), opaque: Vec::new() }
    }

    fn storable_call(&self, call: &Call, writes_text: bool) -> Call {
        let prints = matches!(call.tool.as_str(), "echo" | "printf");
        let quotes_code = |value: &Value| value.text.contains([' ', '\n', '(']);
        let edits = call.arg("in_place").is_some();
        let mut dropped_words = false;
        let mut argument = |(key, arg): &(String, Arg)| {
            let mut value = |value: &Value| {
                let is_content = value.kind != ValueKind::Path
                    && (CONTENT.contains(&key.as_str()) && value.kind == ValueKind::Text
                        || crate::guard::is_envelope(call) && key == "command"
                        || edits && value.kind == ValueKind::Text
                        || writes_text && (prints || key == "argv" && quotes_code(value)));
                dropped_words |= is_content && key != "stdin";
                self.storable_value(key, value, is_content)
            };
            let arg = match arg {
                Arg::One(one) => Arg::One(value(one)),
                Arg::Many(many) => Arg::Many(many.iter().map(value).collect()),
                Arg::Flag | Arg::Number(_) => arg.clone(),
            };
            (key.clone(), arg)
        };
        let args = call.args.iter().map(&mut argument).collect();
        let effect = |effect: &cli_to_tools::Effect| cli_to_tools::Effect {
            path: self.storable_value("", &effect.path, false),
            content: None,
            ..*effect
        };
        let file = call.effects.first().map_or("…", |effect| &effect.path.text);
        Call {
            tool: self.mask(&call.tool).into(),
            args,
            source: if dropped_words {
                self.quote(&format!("{} {file}", call.tool))
            } else {
                self.name(call)
            },
            cwd: call.cwd.clone(),
            env: call
                .env
                .iter()
                .map(|(k, v)| (k.clone(), self.storable_value(k, v, false)))
                .collect(),
            branch: call.branch.clone(),
            effects: call.effects.iter().map(effect).collect(),
            origin: call.origin.clone(),
            inert: call.inert.clone(),
            sieves: call.sieves.clone(),
            ..*call
        }
    }

    fn storable_value(&self, key: &str, value: &Value, is_content: bool) -> Value {
        if is_content || value.text.len() > MAX_VALUE {
            return Value { shapes: vec![Glob::new("*")], kind: value.kind, ..Value::default() };
        }
        if value.kind == ValueKind::Secret
            || value.kind != ValueKind::Path && scan::is_secret_name(key)
        {
            return Value::known(self.masker.hide(&value.text), value.kind);
        }
        Value {
            text: self.mask(&value.text).into(),
            aliases: value.aliases.iter().map(|alias| self.mask(alias).into()).collect(),
            shapes: value.shapes.iter().map(|shape| Glob::new(self.mask(shape.as_str()))).collect(),
            kind: value.kind,
        }
    }
}

fn gives_content(call: &Call) -> bool {
    call.effects.iter().any(|effect| effect.content.is_some())
}

/// At most about `bytes` of `text`.
pub(crate) fn shorten(text: &str, bytes: usize) -> Cow<'_, str> {
    match text.len() > bytes {
        true => format!("{}…", &text[..text.floor_char_boundary(bytes)]).into(),
        false => text.into(),
    }
}
