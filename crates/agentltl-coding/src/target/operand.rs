//! The values that a check looks at, and how one of them compares with a pattern.

use std::borrow::Cow;

use camino::{Utf8Path, Utf8PathBuf};
use cli_to_tools::{Access, Arg, Effect, FileTool, Glob, Value, ValueKind};

use super::{Fit, Globs, Regex, Subject, line};
use crate::guard::is_envelope;

/// Arguments that every call has, worked out from its others.
#[rustfmt::skip]
pub(crate) const DERIVED_KEYS: [&str; 19] = [
    "*", "reads", "writes", "deletes", "touches", "phrase", "added", "resulting", "written",
    "printed", "filtered", "via", "native", "earlier",
    "normalised", "compound", "is_in_project_tree", "is_ephemeral_scratch", "is_recoverable",
];

/// Arguments that hold the raw words of a program, any of which may be a path.
const RAW_WORDS: [&str; 5] = ["argv", "extra_args", "script_args", "command", "words"];

/// Lists of what a command acts on. Like paths, all of them must fit a `require` or an `except`.
const OBJECTS: [&str; 7] =
    ["refspecs", "branches", "names", "packages", "urls", "volumes", "releases"];

/// Folders of other people's files, which are not searched for what a deletion takes with it.
const VENDORED: [&str; 7] =
    [".git", "node_modules", "target", ".venv", "venv", "vendor", "__pycache__"];

/// How many names of a deleted folder are looked at.
const MAX_NAMES: usize = 2000;

/// How far back on its line a call's `earlier` reaches.
const MAX_EARLIER: usize = 8;

#[derive(Clone, Debug)]
pub(super) struct Operand<'a> {
    pub value: Cow<'a, Value>,
    effect: Option<&'a Effect>,
    /// It is a plain word that may be a path.
    loose: bool,
    /// The effect that it belongs to is only a guess.
    pub guessed: bool,
    /// It is a path, or something else that the command acts on.
    pub is_object: bool,
}

pub(crate) fn file_tool_name(tool: FileTool) -> &'static str {
    match tool {
        FileTool::Read => "Read",
        FileTool::Edit => "Edit",
        FileTool::Write => "Write",
    }
}

pub(super) fn unknown(kind: ValueKind) -> Value {
    Value { shapes: vec![Glob::new("*")], kind, ..Value::default() }
}

pub(super) fn is_effect_key(key: &str) -> bool {
    matches!(key, "reads" | "writes" | "deletes" | "touches")
}

impl<'a> Subject<'a> {
    pub(super) fn operands(&self, key: &str) -> Vec<Operand<'a>> {
        let call = self.call;
        let effects = |access: Option<Access>| {
            let wanted =
                move |effect: &&Effect| access.is_none_or(|access| effect.access == access);
            call.effects.iter().filter(wanted).map(Operand::of_effect)
        };
        let text = |text: Option<String>| match text {
            Some(text) => vec![Operand::owned(Value::known(text, ValueKind::Text))],
            None if self.scene.live => Vec::new(),
            None => vec![Operand::owned(unknown(ValueKind::Text))],
        };
        let word = |text: &str| Operand::owned(Value::known(text, ValueKind::Word));
        let flag = |set: bool| set.then(|| word("true")).into_iter().collect();
        let whole_line =
            || self.text("command").filter(|text| is_envelope(call) && !text.is_empty());
        match (key, self.effect) {
            // An agent's tool may have an argument of the same name as a derived one.
            (_, None) if !is_effect_key(key) && call.arg(key).is_some() => self.given(key),
            ("printed", _) => flag(!call.captured),
            ("filtered", _) => flag(call.filtered),
            ("via", _) => {
                let gate = self.earlier.iter().rfind(|earlier| !earlier.remote);
                gate.filter(|_| call.remote).map(|gate| word(&gate.tool)).into_iter().collect()
            }
            ("earlier", _) => {
                let nearest = self.earlier.iter().rev().take(MAX_EARLIER);
                nearest.flat_map(|call| text(Some(call.source.clone()))).collect()
            }
            ("native", _) => flag(super::is_agent_tool(&call.tool) || call.source.is_empty()),
            ("normalised", _) => text(whole_line().map(line::normalised)),
            ("compound", _) => flag(whole_line().is_some_and(line::is_compound)),
            ("is_in_project_tree" | "is_ephemeral_scratch" | "is_recoverable", _) => {
                flag(whole_line().is_some_and(|text| line::removes_only(key, text, self.scene)))
            }
            ("file_path", Some(effect)) => vec![Operand::of_effect(effect)],
            ("content" | "new_string", Some(effect)) if call.arg(key).is_none() => {
                text(effect.content.clone())
            }
            ("added", Some(_)) => text(self.added()),
            ("resulting", Some(effect)) => text(self.resulting(effect)),
            ("reads", _) => effects(Some(Access::Read)).collect(),
            ("writes", _) => effects(Some(Access::Write)).collect(),
            ("deletes", _) => effects(Some(Access::Delete)).collect(),
            ("touches", _) => effects(None).collect(),
            ("written", _) => text(Some(call.source.clone()).filter(|_| self.scene.live)),
            ("phrase", _) => vec![Operand::owned(self.phrase())],
            ("*", Some(effect)) if !super::is_agent_tool(&call.tool) => {
                vec![Operand::of_effect(effect)]
            }
            ("*", _) => {
                let own =
                    |key: &&str| !["stdin", "piped_from", "variables", "branches"].contains(key);
                let keys = call.args.iter().map(|(key, _)| key.as_str()).filter(own);
                keys.flat_map(|key| self.given(key)).chain(effects(None)).collect()
            }
            _ => self.given(key),
        }
    }

    fn given(&self, key: &str) -> Vec<Operand<'a>> {
        let word = |text: String| vec![Operand::owned(Value::known(text, ValueKind::Word))];
        let operand = |value: &'a Value| Operand {
            value: Cow::Borrowed(value),
            effect: (self.call.effects.iter())
                .find(|effect| effect.recursive && effect.path.text == value.text),
            loose: value.kind == ValueKind::Word && (RAW_WORDS.contains(&key) || self.call.remote),
            guessed: false,
            is_object: value.kind == ValueKind::Path
                || OBJECTS.contains(&key)
                || self.call.remote && key == "paths",
        };
        match self.call.arg(key) {
            None | Some(Arg::Flag) => Vec::new(),
            Some(Arg::Number(number)) => word(number.to_string()),
            Some(arg) => arg.values().iter().map(operand).collect(),
        }
    }

    /// Whether something is at the path, or is moved there earlier on the line.
    pub(super) fn finds_at(&self, path: &Utf8Path) -> bool {
        let moves_there = |call: &cli_to_tools::Call| {
            let with = |access| call.effects.iter().filter(move |effect| effect.access == access);
            with(Access::Write).any(|effect| Utf8Path::new(&effect.path.text).starts_with(path))
                && with(Access::Delete)
                    .any(|effect| self.scene.host.exists(effect.path.text.as_str().into()))
        };
        self.scene.host.exists(path) || self.earlier.iter().any(moves_there)
    }

    /// The words that are no options, as one text: `ec2 terminate-instances`.
    fn phrase(&self) -> Value {
        let words = self.call.arg("words").or_else(|| self.call.arg("argv"));
        let words =
            words.map(Arg::values).unwrap_or_default().iter().map(|word| word.text.as_str());
        let words: Vec<&str> = words.filter(|word| !word.starts_with('-')).collect();
        Value::known(words.join(" "), ValueKind::Text)
    }

    fn text(&self, key: &str) -> Option<&'a str> {
        self.call
            .arg(key)?
            .values()
            .first()
            .filter(|value| value.is_known())
            .map(|v| v.text.as_str())
    }

    /// The lines that a write or an edit brings in.
    fn added(&self) -> Option<String> {
        let effect = self.effect?;
        let old = match self.text("old_string") {
            Some(old) => Cow::Borrowed(old),
            None => {
                self.scene.host.read(Utf8Path::new(&effect.path.text)).unwrap_or_default().into()
            }
        };
        let old: std::collections::HashSet<&str> = old.lines().map(str::trim).collect();
        let new = effect.content.as_deref()?.lines().filter(|line| !old.contains(line.trim()));
        Some(new.collect::<Vec<_>>().join("\n"))
    }

    /// The whole file after a write or an edit; only the new text if the file cannot be read.
    fn resulting(&self, effect: &Effect) -> Option<String> {
        let new = effect.content.as_deref()?;
        let edited = effect.like == Some(FileTool::Edit);
        let file = edited.then(|| self.scene.host.read(Utf8Path::new(&effect.path.text))).flatten();
        Some(match (file, self.text("old_string")) {
            (Some(file), Some(old)) if self.call.arg("replace_all").is_some() => {
                file.replace(old, new)
            }
            (Some(file), Some(old)) if file.contains(old) => file.replacen(old, new, 1),
            (file, _) => file.unwrap_or_default() + new,
        })
    }
}

impl<'a> Operand<'a> {
    pub fn owned(value: Value) -> Self {
        Self {
            value: Cow::Owned(value),
            effect: None,
            loose: false,
            guessed: false,
            is_object: false,
        }
    }

    pub fn of_effect(effect: &'a Effect) -> Self {
        Self {
            value: Cow::Borrowed(&effect.path),
            effect: Some(effect),
            loose: false,
            guessed: effect.guessed,
            is_object: true,
        }
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.value.text).chain(&self.value.aliases).map(String::as_str)
    }

    /// Whether both stand for the same thing.
    pub fn is(&self, other: &Operand) -> bool {
        let through_link = |a: &Operand, b: &Operand| a.value.aliases.contains(&b.value.text);
        self.value.text == other.value.text
            || self.value.kind == ValueKind::Path
                && (through_link(self, other) || through_link(other, self))
    }

    /// The path that it names, if it is or may be one.
    pub fn path(&self, subject: &Subject) -> Option<Cow<'_, Value>> {
        let text = &self.value.text;
        let loose =
            self.loose && !text.is_empty() && !text.starts_with('-') && !text.contains("://");
        match self.value.kind {
            ValueKind::Path => Some(Cow::Borrowed(&self.value)),
            _ if loose && !self.value.is_known() => Some(Cow::Borrowed(&self.value)),
            _ if loose => {
                let cwd = subject.call.cwd.as_deref().unwrap_or(subject.scene.cwd);
                let place =
                    cli_to_tools::Place { host: &cli_to_tools::NoHost, ..subject.scene.place(cwd) };
                Some(Cow::Owned(place.path(text)))
            }
            _ => None,
        }
    }

    fn at_best(&self) -> Fit {
        if self.guessed { Fit::Hinted } else { Fit::Yes }
    }

    pub fn fit_text(&self, expected: &str, subject: &Subject) -> Fit {
        if !self.value.is_known() {
            return self.fit_globs(
                &Globs::from_iter([Glob::literal(expected).as_str()]),
                subject,
                true,
            );
        }
        let same_path = || {
            let scene = subject.scene;
            let mut bases = scene.roots.iter().map(Utf8PathBuf::as_path).chain([scene.cwd]);
            bases.any(|base| {
                let place =
                    cli_to_tools::Place { host: &cli_to_tools::NoHost, ..scene.place(base) };
                let expected = place.path(expected).text;
                self.names().any(|name| name == expected)
            })
        };
        let is_path = self.value.kind == ValueKind::Path;
        let equal = match is_path {
            true => self.value.text == expected || same_path(),
            false => self.names().any(|name| name == expected),
        };
        Fit::from(equal).min(self.at_best())
    }

    pub fn fit_regexes(&self, regexes: &[Regex]) -> Fit {
        let of_text = |text: &str| {
            let lowered = text.to_ascii_lowercase();
            Fit::any(
                regexes.iter().map(|r| r.is_match(text, &lowered).map_or(Fit::Hinted, Fit::from)),
            )
        };
        let fit = Fit::any(self.names().map(of_text));
        if self.value.is_known() { fit.min(self.at_best()) } else { fit.max(Fit::Maybe) }
    }

    /// With `wholly`, a folder fits only as a whole, not by something inside it.
    pub fn fit_globs(&self, globs: &Globs, subject: &Subject, wholly: bool) -> Fit {
        let path = self.path(subject);
        let of_name = |name: &str, test: &dyn Fn(Glob<&str>, &str) -> Fit| match path {
            Some(_) => fit_path(name, globs, subject, test),
            None => Fit::any(globs.iter().map(|glob| test(glob, name))),
        };
        if !self.value.is_known() {
            let mut each =
                self.value.shapes.iter().map(|shape| of_name(shape.as_str(), &fit_shape));
            let first = each.next().unwrap_or(Fit::Maybe);
            let unite =
                |all: Fit, one: Fit| if all == one { all } else { all.max(one).min(Fit::Hinted) };
            return each.fold(first, unite).min(self.at_best());
        }
        let fits = |name: &str| of_name(name, &|glob, name| glob.matches(name).into()) == Fit::Yes;
        let as_path = path.as_deref().filter(|_| self.loose);
        let folder = self.effect.filter(|effect| effect.recursive);
        let fit = self.names().any(fits)
            || as_path.is_some_and(|path| fits(&path.text))
            || folder.is_some()
                && self.names().any(|name| name.starts_with('/') && fits(&format!("{name}/")))
            || folder.is_some_and(|effect| {
                !wholly
                    && effect.access != Access::Read
                    && holds_any(&self.value.text, globs, subject, &fits)
            });
        Fit::from(fit).min(self.at_best())
    }
}

fn fit_shape(glob: Glob<&str>, shape: &str) -> Fit {
    let shape = Glob::borrowed(shape);
    let known = shape.known_part();
    if !glob.overlaps(&shape) {
        Fit::No
    } else if glob.covers(&shape) {
        Fit::Yes
    } else if !known.is_empty() && !known.ends_with('/') && glob.matches(&known) {
        Fit::Hinted
    } else {
        Fit::Maybe
    }
}

/// Tries a path as it is, from the project, from home, and by its last part.
fn fit_path(
    path: &str,
    globs: &Globs,
    subject: &Subject,
    test: &dyn Fn(Glob<&str>, &str) -> Fit,
) -> Fit {
    let below =
        |folder: &Utf8Path| match path.strip_prefix(folder.as_str().trim_end_matches('/'))? {
            "" => Some("."),
            rest => rest.strip_prefix('/').filter(|rest| !rest.is_empty()),
        };
    let relative: Vec<&str> = subject.scene.roots.iter().filter_map(|root| below(root)).collect();
    let name = path.rsplit('/').next().filter(|name| !name.is_empty() && name.len() < path.len());
    // An unknown start may be any folder, but it does not stand for the last part too.
    let open_start = path.starts_with('*') && name.is_some();
    Fit::any(globs.iter().map(|glob| {
        let text = glob.as_str();
        if let Some(rest) = text.strip_prefix("~/") {
            let from_home = subject.scene.home.and_then(below).or(open_start.then_some(path));
            return test(glob, path)
                .max(from_home.map_or(Fit::No, |p| test(Glob::borrowed(rest), p)));
        }
        let plain = text.strip_prefix("./").map(Glob::borrowed);
        let from_root = relative.iter().map(|form| test(plain.unwrap_or(glob), form));
        let by_name = name.filter(|_| !text.contains('/')).map(|name| test(glob, name));
        Fit::any(by_name.into_iter().chain(from_root).chain([test(glob, path)]))
    }))
}

/// Whether a folder holds something that fits: by the words of a glob, or else on the disk.
fn holds_any(folder: &str, globs: &Globs, subject: &Subject, fits: &dyn Fn(&str) -> bool) -> bool {
    let scene = subject.scene;
    let lies_inside = |glob: Glob<&str>| {
        let fixed = glob.as_str().split(['*', '?', '[']).next().unwrap_or_default();
        let inside = |base: &Utf8Path, rest: &str| base.join(rest).starts_with(folder);
        match fixed.strip_prefix("~/") {
            Some(rest) => scene.home.is_some_and(|home| inside(home, rest)),
            None => fixed.contains('/') && scene.roots.iter().any(|root| inside(root, fixed)),
        }
    };
    if globs.iter().any(lies_inside) {
        return true;
    }
    let one_place = |glob: &str| glob.contains('/') && !glob.contains(['*', '?', '[']);
    if globs.texts().all(one_place) {
        return false;
    }
    let mut folders = std::collections::VecDeque::from([Utf8PathBuf::from(folder)]);
    let mut budget = MAX_NAMES;
    while let Some(folder) = folders.pop_front().filter(|_| budget > 0) {
        if folder.file_name().is_some_and(|name| VENDORED.contains(&name)) {
            continue;
        }
        for name in scene.host.list(&folder, budget) {
            budget = budget.saturating_sub(1);
            let path = folder.join(name);
            if fits(path.as_str()) {
                return true;
            }
            if scene.host.is_dir(&path) && scene.host.resolve(&path) == path {
                folders.push_back(path);
            }
        }
    }
    false
}
