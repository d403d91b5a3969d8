//! Keeps a line's secrets and written content out of messages and journals.
//!
//! Only words that are known to be harmless are kept. Within those, such as paths, what is known to
//! be secret is hidden too, wherever on the line it was given.

use std::borrow::Cow;
use std::ops::Range;

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use camino::Utf8Path;
use cli_to_tools::{
    Access, Arg, Call, Detour, Glob, Line, Selection, ToolKind, Value, ValueKind, split_words,
    tool_name,
};

use super::harmless::{Harmless, is_for_password, is_name};
use super::masker::Masker;
use super::scan;
use crate::text::shorten;

/// What only looks like a secret and is shorter than this would be hidden in too many other words.
const MIN_SPOTTED: usize = 6;

/// Values longer than this are not stored.
const MAX_VALUE: usize = 1024;

/// How much of a line is searched for secrets that its commands then pass around.
const MAX_SEARCHED: usize = 16 << 10;

/// How much of a command is quoted.
const MAX_QUOTE: usize = 200;

/// After these, a line names a program.
const OPERATORS: [&str; 5] = ["|", "&&", "||", ";", "&"];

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

/// A masker for the texts of one line, which also hides what its specs mark secret.
pub(crate) struct LineMasker {
    masker: Masker,
    /// Finds all the line's secrets in one pass. Most lines have none.
    secrets: Option<AhoCorasick>,
    harmless: Harmless,
    /// Content reaches a file through pipes and wrappers too, whose words then hold it.
    writes_text: bool,
}

/// The values that a spec or their names mark secret.
fn marked_secrets(call: &Call) -> impl Iterator<Item = &str> {
    let arguments =
        call.args.iter().flat_map(|(key, arg)| arg.values().iter().map(move |value| (key, value)));
    let variables = call.env.iter().map(|(name, value)| (name, value));
    let marked = arguments.chain(variables).filter(|(key, value)| is_secret(key, value));
    marked.map(|(_, value)| value.text.as_str())
}

/// What looks secret in a command's text, and what is fed to a command that logs in.
fn spotted_secrets(call: &Call) -> impl Iterator<Item = &str> {
    let text = match call.arg("command") {
        Some(Arg::One(line)) => &line.text[..line.text.floor_char_boundary(MAX_SEARCHED)],
        _ => "",
    };
    let takes_secret =
        || ["secret", "login", "token", "passw"].iter().any(|word| call.source.contains(word));
    let fed = call.arg("stdin").and_then(|stdin| stdin.values().first()).filter(|_| takes_secret());
    let spotted = scan::secret_spans(text).into_iter().map(|span| &text[span]);
    // A program may take it for a path, which would be kept.
    let announced = call.invocation.iter().flat_map(|own| {
        let places = own.options.iter().filter(|option| is_for_password(option));
        places.filter_map(|option| Some(own.words.get(option.next_word?)?.value.text.as_str()))
    });
    let announced = announced.filter(|word| !is_name(word) && !word.contains(['/', '.']));
    (spotted.chain(announced).chain(fed.map(|value| value.text.trim())))
        .filter(|text| (MIN_SPOTTED..=MAX_VALUE).contains(&text.len()))
}

impl LineMasker {
    pub fn new(masker: &Masker, line: &Line) -> Self {
        let all = line.calls.iter().flat_map(|c| marked_secrets(c).chain(spotted_secrets(c)));
        let mut secrets: Vec<&str> =
            all.filter(|text| !text.is_empty() && !text.starts_with('$')).collect();
        secrets.sort_unstable();
        secrets.dedup();
        // It searches a few short texts, so the automaton that is quickest to build is best. That
        // only fails past two thousand million states, which no line has room for.
        let build = || {
            let kind = Some(AhoCorasickKind::NoncontiguousNFA);
            AhoCorasick::builder().kind(kind).prefilter(false).build(&secrets).ok()
        };
        let writes_text = line.calls.iter().any(|call| {
            call.arg("code").is_some() || call.effects.iter().any(|effect| effect.content.is_some())
        });
        let secrets = (!secrets.is_empty()).then(build).flatten();
        Self { masker: masker.clone(), secrets, harmless: Harmless::in_line(line), writes_text }
    }

    fn secrets_in(&self, text: &str) -> impl Iterator<Item = Range<usize>> {
        let found = self.secrets.iter().flat_map(move |all| all.find_overlapping_iter(text));
        found.map(|found| found.range())
    }

    pub fn mask<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let mut spans = scan::secret_spans(text);
        spans.extend(self.secrets_in(text));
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

    /// The same for a command, of which only the harmless words are kept.
    pub fn command(&self, text: &str) -> String {
        let text = &text[..text.floor_char_boundary(16 * MAX_VALUE)];
        let is_quoted = text.contains(['"', '\'', '\\', '<', '>', '(']);
        let words = (is_quoted.then(|| split_words(text)).flatten())
            .unwrap_or_else(|| text.split_whitespace().map(str::to_owned).collect());
        let mut is_program = true;
        let mut shortened = |word: &String| {
            let names_program = is_program && !word.contains('=');
            is_program = is_program && !names_program || OPERATORS.contains(&word.as_str());
            let bare = word.trim_matches(['"', '\'', ';', '(', ')']);
            let is_kept =
                || names_program && is_name(bare) || self.harmless.holds(&tool_name(word));
            self.harmless.shortened(bare).filter(|_| !is_kept())
        };
        let shortened: Vec<Option<String>> = words.iter().map(&mut shortened).collect();
        if shortened.iter().all(Option::is_none) {
            return self.quote(text);
        }
        let mut words: Vec<String> =
            shortened.into_iter().zip(words).map(|(short, word)| short.unwrap_or(word)).collect();
        words.dedup_by(|a, b| a == "…" && b == "…");
        self.quote(&words.join(" "))
    }

    /// Whether a value of the line may be named in a message.
    pub fn may_show(&self, value: &str) -> bool {
        self.harmless.holds(value)
    }

    /// A bound value, hidden if it holds one of the line's secrets, or nested data.
    pub fn key(&self, key: String) -> String {
        let tells = |found: Range<usize>| found.len() == key.len() || found.len() >= MIN_SPOTTED;
        if key.starts_with('{') || self.secrets_in(&key).any(tells) {
            self.masker.hide(&key)
        } else {
            key
        }
    }

    /// A few words that name a call, with none of the content that it writes.
    pub fn name(&self, call: &Call) -> String {
        if !self.spells_content(call) {
            return match call.invocation {
                Some(_) => self.command(&call.source),
                None => self.quote(&call.source),
            };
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
        call.kind == ToolKind::Program
            && written.into_iter().any(|(key, arg)| {
                arg.values().iter().any(|value| self.is_content(call, key, value))
            })
    }

    fn is_content(&self, call: &Call, key: &str, value: &Value) -> bool {
        let prints = matches!(call.tool.as_str(), "echo" | "printf");
        let quotes_code = || key == "argv" && value.text.contains([' ', '\n', '(']);
        let holds_text = CONTENT.contains(&key)
            || call.arg("in_place").is_some()
            || call.kind == ToolKind::ShellLine && ["command", "opaque"].contains(&key)
            || call.tool.starts_with("mcp__") && self.writes_text
            || call.kind != ToolKind::Program && value.text.starts_with(['{', '[']);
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
            program_path: call.program_path.as_ref().map(|it| self.storable_value("", it, false)),
            script_tool: call.script_tool.as_ref().map(|tool| self.mask(tool).into()),
            tasks: call.tasks.iter().map(|task| self.mask(task).into()).collect(),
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
            selection: call.selection.as_ref().map(|selection| self.storable_selection(selection)),
            detours: call.detours.iter().map(|detour| self.storable_detour(detour)).collect(),
            output_filters: call.output_filters.clone(),
            invocation: None,
            ..*call
        }
    }

    pub fn storable_selection(&self, selection: &Selection) -> Selection {
        let masked = |texts: &[String]| texts.iter().map(|text| self.mask(text).into()).collect();
        let Selection { runner, folder, names, implied, excluded, filters, additions, lacks } =
            selection;
        Selection {
            runner: self.mask(runner).into(),
            folder: folder.clone(),
            names: masked(names),
            implied: masked(implied),
            excluded: masked(excluded),
            filters: masked(filters),
            additions: masked(additions),
            lacks: lacks.clone(),
        }
    }

    fn storable_detour(&self, detour: &Detour) -> Detour {
        match detour {
            Detour::Redirection(text) => Detour::Redirection(self.quote(text)),
            Detour::Pipe(_) => detour.clone(),
        }
    }

    fn storable_value(&self, key: &str, value: &Value, is_content: bool) -> Value {
        if is_content || value.text.len() > MAX_VALUE {
            return Value { shapes: vec![Glob::new("*")], kind: value.kind, ..Value::default() };
        }
        if is_secret(key, value) {
            return Value::known(self.masker.hide(&value.text), value.kind);
        }
        if value.kind != ValueKind::Path && self.harmless.shortened(&value.text).is_some() {
            let (text, shapes) = (self.masker.hide(&value.text), vec![Glob::new("*")]);
            return Value { text, shapes, kind: value.kind, ..Value::default() };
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
