//! Credentials: finding them in output, and keeping them out of everything that is written.

mod scan;

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

use camino::{Utf8Path, Utf8PathBuf};
use cli_to_tools::{Access, Arg, Call, Glob, Line, Value, ValueKind};
use siphasher::sip::SipHasher24;

pub use scan::credential_kinds;

/// Values longer than this are not stored.
const MAX_VALUE: usize = 1024;

/// How much of a line is searched for secrets that its commands then pass around.
const MAX_SEARCHED: usize = 16 << 10;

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

    /// The program and its subcommand: `git_push`, `npm publish`.
    pub(crate) fn shape(&self, call: &Call) -> String {
        let subcommand =
            call.arg("subcommand").and_then(|arg| arg.values().first()).map(|value| &value.text);
        let plain = |word: &&String| {
            word.len() <= 24 && word.bytes().all(|b| b.is_ascii_lowercase() || b == b'-')
        };
        let tool = self.mask(&call.tool);
        subcommand.filter(plain).map_or_else(|| tool.to_string(), |word| format!("{tool} {word}"))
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
        let arguments = line.calls.iter().flat_map(|call| &call.args);
        let arguments =
            arguments.flat_map(|(key, arg)| arg.values().iter().map(move |value| (key, value)));
        let variables =
            line.calls.iter().flat_map(|call| &call.env).map(|(name, value)| (name, value));
        let marked = arguments.chain(variables).filter(|(key, value)| is_secret(key, value));
        let literal = |text: &&str| !text.is_empty() && !text.starts_with('$');
        let mut secrets: Vec<&str> =
            marked.map(|(_, value)| value.text.as_str()).filter(literal).collect();
        // What looks secret anywhere on the line is hidden wherever its words have been put.
        let texts = line.calls.iter().map(|call| match call.arg("command") {
            Some(Arg::One(line)) => &line.text[..line.text.floor_char_boundary(MAX_SEARCHED)],
            _ => "",
        });
        let spotted = texts
            .flat_map(|text| scan::secret_spans(text).into_iter().map(move |span| &text[span]));
        let takes_secret = |call: &&Call| {
            ["secret", "login", "token", "passw"].iter().any(|word| call.source.contains(word))
        };
        let fed = line.calls.iter().filter(|call| call.arg("stdin").is_some()).filter(takes_secret);
        let fed = fed.filter_map(|call| Some(call.arg("stdin")?.values().first()?.text.trim()));
        secrets.extend(
            spotted.chain(fed).filter(literal).filter(|text| (6..=MAX_VALUE).contains(&text.len())),
        );
        secrets.sort_unstable();
        secrets.dedup();
        let writes_text = line.calls.iter().any(|call| {
            call.arg("code").is_some() || call.effects.iter().any(|effect| effect.content.is_some())
        });
        LineMasker { masker: self, secrets, writes_text }
    }
}

pub(crate) struct LineMasker<'a> {
    masker: &'a Masker,
    secrets: Vec<&'a str>,
    /// Content reaches a file through pipes and wrappers too, whose words then hold it.
    writes_text: bool,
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

    /// A bound value, hidden if it holds one of the line's secrets, or nested data.
    pub fn key(&self, key: String) -> String {
        let holds = |secret: &&str| *secret == key || secret.len() >= 6 && key.contains(secret);
        if key.starts_with('{') || self.secrets.iter().any(holds) {
            self.masker.hide(&key)
        } else {
            key
        }
    }

    /// A few words that name a call, with none of the content that it writes.
    pub fn name(&self, call: &Call) -> String {
        if !self.spells_content(call) {
            return self.quote(&call.source);
        }
        let written =
            call.effects.iter().find(|effect| effect.access == Access::Write).map(|effect| {
                let path = Utf8Path::new(&effect.path.text);
                let path =
                    call.cwd.as_ref().and_then(|cwd| path.strip_prefix(cwd).ok()).unwrap_or(path);
                let sign = match (call.arg("overwrite_to"), call.arg("redirect_to")) {
                    (Some(_), _) => "> ",
                    (None, Some(_)) => ">> ",
                    (None, None) => "",
                };
                format!(" {sign}{path}")
            });
        self.quote(&format!("{} …{}", call.tool, written.unwrap_or_default()))
    }

    /// Whether the command as written holds content. The body of a heredoc is no part of it.
    pub fn spells_content(&self, call: &Call) -> bool {
        let written =
            call.args.iter().filter(|(key, _)| key != "stdin" || call.source.contains("<<<"));
        !crate::target::is_agent_tool(&call.tool)
            && written.into_iter().any(|(key, arg)| {
                arg.values().iter().any(|value| self.is_content(call, key, value))
            })
    }

    fn is_content(&self, call: &Call, key: &str, value: &Value) -> bool {
        let prints = matches!(call.tool.as_str(), "echo" | "printf");
        let quotes_code = || key == "argv" && value.text.contains([' ', '\n', '(']);
        let holds_text = CONTENT.contains(&key)
            || call.arg("in_place").is_some()
            || crate::guard::is_envelope(call) && ["command", "opaque"].contains(&key)
            || crate::target::is_agent_tool(&call.tool) && value.text.starts_with(['{', '[']);
        value.kind == ValueKind::Text && holds_text
            || value.kind != ValueKind::Path && self.writes_text && (prints || quotes_code())
    }

    /// The line as it may be stored: no secrets, and content replaced by unknown values.
    pub fn storable(&self, line: &Line) -> Line {
        let calls = line.calls.iter().map(|call| self.storable_call(call)).collect();
        Line { calls, flow: line.flow.clone(), opaque: Vec::new() }
    }

    fn storable_call(&self, call: &Call) -> Call {
        let argument = |(key, arg): &(String, Arg)| {
            let value =
                |value: &Value| self.storable_value(key, value, self.is_content(call, key, value));
            let arg = match arg {
                Arg::One(one) => Arg::One(value(one)),
                Arg::Many(many) => Arg::Many(many.iter().map(value).collect()),
                Arg::Flag | Arg::Number(_) => arg.clone(),
            };
            (key.clone(), arg)
        };
        let args = call.args.iter().map(argument).collect();
        let effect = |effect: &cli_to_tools::Effect| cli_to_tools::Effect {
            path: self.storable_value("", &effect.path, false),
            content: None,
            ..*effect
        };
        Call {
            tool: self.masker.mask(&call.tool).into(),
            args,
            source: self.name(call),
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
        if is_secret(key, value) {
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

fn is_secret(key: &str, value: &Value) -> bool {
    value.kind == ValueKind::Secret || value.kind != ValueKind::Path && scan::is_secret_name(key)
}

/// At most about `bytes` of `text`.
pub(crate) fn shorten(text: &str, bytes: usize) -> Cow<'_, str> {
    match text.len() > bytes {
        true => format!("{}…", &text[..text.floor_char_boundary(bytes)]).into(),
        false => text.into(),
    }
}
