//! Paths, and what calls do to them.

use camino::{Utf8Path, Utf8PathBuf};

use super::arguments::Parsed;
use crate::expand::Field;
use crate::place::{base_name, named, normalise, touched};
use crate::shell::{Content, Shell, Stream, Written};
use crate::spec::node::{Role, Verb};
use crate::{Access, Effect, FileTool, Glob, Origin, Value, ValueKind};

/// Starts of a path in the folder for temporary files, which is no part of a project.
const TEMPORARY: [&str; 3] = ["$TMPDIR/", "${TMPDIR}/", "${TMPDIR:-/tmp}/"];

/// A name that stands for a stream, so that no file is touched. A disk is not one.
pub fn is_device(path: &Field) -> bool {
    let stream = |name: &str| {
        matches!(
            name,
            "null" | "zero" | "random" | "urandom" | "stdin" | "stdout" | "stderr" | "tty" | "full"
        ) || ["fd/", "tcp/", "udp/"].iter().any(|prefix| name.starts_with(prefix))
    };
    path.head().strip_prefix("/dev/").is_some_and(stream) || path.trail().content.is_some()
}

/// `host:path` or a URL.
pub fn is_elsewhere(path: &Field) -> bool {
    path.find_all(":").next().is_some_and(|colon| !path.text[..colon].contains('/'))
}

fn is_file_name(path: &Field) -> bool {
    !(path.is("") || path.is("-") || path.head().contains("://"))
}

impl Shell<'_> {
    /// The path from the root, not yet normalised.
    fn rooted(&self, path: &Field) -> Field {
        if path.head().starts_with('/') {
            return path.clone();
        }
        if let Some(rest) = TEMPORARY.iter().find(|name| path.text.starts_with(*name))
            && path.head().is_empty()
            && !self.state.variables.contains_key("TMPDIR")
            && !self.state.remote
        {
            let folder = self.place.host.var("TMPDIR").filter(|folder| folder.starts_with('/'));
            let folder = Field::known(folder.as_deref().unwrap_or("/tmp"));
            return Field::shaped(&path.text, folder.child(&path.after(rest.len())).shapes());
        }
        if path.head().is_empty() && !path.holes.is_empty() {
            let folders = self.state.cwd.shapes();
            let root = |shape: String| match shape.starts_with(['/', '*']) {
                true => vec![shape],
                false => folders.iter().map(|folder| format!("{folder}/{shape}")).collect(),
            };
            return Field::shaped(&path.text, path.shapes().into_iter().flat_map(root).collect());
        }
        self.state.cwd.child(path)
    }

    pub fn absolute(&self, path: &Field) -> Field {
        let path = self.rooted(path);
        if let Some(text) = path.as_known() {
            return Field::known(normalise(text));
        }
        let clean = |shape: &String| match normalise(shape) {
            clean if clean.starts_with(['/', '*']) => clean,
            clean if clean == "." => "*".into(),
            clean => format!("*/{clean}"),
        };
        let text = if path.head().is_empty() { path.text.clone() } else { normalise(&path.text) };
        Field::shaped(&text, path.shapes().iter().map(clean).collect())
    }

    fn resolve(&mut self, path: &Utf8Path) -> Utf8PathBuf {
        if let Some(real) = self.resolved.get(path.as_str()) {
            return real.clone();
        }
        self.spend(1024 + 8 * path.as_str().len());
        if self.is_spent() {
            return normalise(path.as_str()).into();
        }
        let real = self.place.host.resolve(path);
        self.resolved.insert(path.to_string(), real.clone());
        real
    }

    /// A word as the value of an argument that names a file.
    pub fn path_value(&mut self, path: &Field) -> Value {
        if self.state.remote || !is_file_name(path) {
            return path.to_value(ValueKind::Word);
        }
        let mut value = match self.rooted(path).as_known() {
            Some(whole) if is_device(path) => Value::known(whole, ValueKind::Path),
            Some(whole) => {
                named(normalise(whole), [&path.text, self.resolve(whole.into()).as_str()])
            }
            None => self.unknown_path(path),
        };
        path.trail().pattern.iter().for_each(|pattern| value.alias(pattern));
        value
    }

    fn unknown_path(&self, path: &Field) -> Value {
        let mut value = self.absolute(path).to_value(ValueKind::Path);
        value.alias(&path.text);
        value
    }

    pub fn affect(
        &mut self,
        call: usize,
        access: Access,
        path: &Field,
        like: Option<FileTool>,
    ) -> Option<&mut Effect> {
        if self.state.remote || !is_file_name(path) || is_device(path) {
            return None;
        }
        let mut value = match self.rooted(path).as_known() {
            Some(whole) => {
                let (real, plain) =
                    (touched(access, whole.into(), |path| self.resolve(path)), normalise(whole));
                if access == Access::Delete {
                    self.files.remove(&plain);
                } else if access == Access::Write && like != Some(FileTool::Edit) {
                    let stream = Stream {
                        tools: vec![self.calls[call].tool.clone()],
                        ..Stream::of(Content::Unknown)
                    };
                    self.files.insert(plain.clone(), Written { stream, appended: false });
                }
                named(real.into_string(), [&plain, &path.text])
            }
            None => self.unknown_path(path),
        };
        path.trail().pattern.iter().for_each(|pattern| value.alias(pattern));
        let like = like.filter(|_| !matches!(self.origin, Origin::Recipe(_)));
        let effects = &mut self.calls[call].effects;
        effects.push(Effect { like, ..Effect::new(access, value) });
        effects.last_mut()
    }

    /// A write after which the file can still be read as it was: `chmod`.
    pub(super) fn touch(&mut self, call: usize, path: &Field) {
        if let Some(effect) = self.affect(call, Access::Write, path, Some(FileTool::Edit)) {
            effect.like = None;
        }
    }

    /// A write whose content later commands of the line may use.
    pub fn write(
        &mut self,
        call: usize,
        path: &Field,
        like: Option<FileTool>,
        stream: Stream,
        appends: bool,
    ) {
        let key = self.absolute(path).text;
        let earlier = self.files.remove(&key).filter(|_| appends);
        let content = match &stream.content {
            Content::Text(text) => Some(text.text.clone()),
            Content::Empty => Some(String::new()),
            _ => None,
        };
        self.spend(content.as_ref().map_or(0, String::len));
        let Some(effect) = self.affect(call, Access::Write, path, like) else { return };
        effect.content = content;
        let mut file = earlier.unwrap_or(Written { stream: Stream::default(), appended: appends });
        file.stream.append(stream);
        self.files.insert(key, file);
    }

    /// What the line has written to a path. An unknown path is the same one if it is written alike.
    pub fn written(&self, path: &Field) -> Option<&Written> {
        if self.files.is_empty() { None } else { self.files.get(&self.absolute(path).text) }
    }

    /// What reading a path gives.
    pub fn open(&mut self, path: &Field) -> Stream {
        if let Some(content) = &path.trail().content {
            let text = if content.holes.is_empty() { Content::Text } else { Content::Lines };
            let content =
                if content.trail().setup { Content::Setup } else { text(content.clone()) };
            return Stream {
                tools: path.trail().content.iter().flat_map(|c| c.trail().tools.clone()).collect(),
                ..Stream::of(content)
            };
        }
        let stream = match self.written(path) {
            _ if self.is_spent() => Stream::of(Content::Unknown),
            _ if path.is("-") || path.is("/dev/stdin") => (*self.stdin).clone(),
            _ if path.is("/dev/null") => Stream::default(),
            _ if self.state.remote => Stream::of(Content::Unknown),
            Some(file) if !file.appended => file.stream.clone(),
            Some(_) => Stream { mixed: true, ..Stream::of(Content::File(self.absolute(path))) },
            None => Stream {
                mixed: may_be_log(&path.text),
                ..Stream::of(Content::File(self.absolute(path)))
            },
        };
        if let Content::Text(text) = &stream.content {
            self.spend(text.text.len());
        }
        stream
    }

    /// The text of a stream, from the disk if need be.
    pub fn text_of(&mut self, stream: &Stream) -> Option<Field> {
        let text = match &stream.content {
            Content::Empty => Field::default(),
            Content::Text(text) => text.clone(),
            Content::File(path) => {
                let on_disk = path.as_known().and_then(|path| self.place.host.read(path.into()));
                match self
                    .files
                    .get(&path.text)
                    .filter(|file| file.appended)
                    .map(|file| &file.stream.content)
                {
                    Some(Content::Text(more)) => Field::joined(
                        &[Field::known(on_disk.unwrap_or_default()), more.clone()],
                        "",
                    ),
                    _ => Field::known(on_disk?),
                }
            }
            _ => return None,
        };
        self.spend(text.text.len());
        Some(text)
    }

    pub fn read_file(&mut self, path: &Field) -> Option<Field> {
        let stream = self.open(path);
        self.text_of(&stream)
    }

    /// The call reaches into the folders that it touches.
    pub(super) fn deepen(&mut self, call: usize) {
        for effect in &mut self.calls[call].effects {
            effect.recursive = !effect.path.is_known()
                || !self.place.host.is_file(effect.path.text.as_str().into());
        }
    }

    pub(super) fn is_folder(&self, path: &Field) -> bool {
        let whole = self.absolute(path);
        let made = self.calls.iter().rev().take(64).filter(|call| call.tool == "mkdir");
        let mut made = made.filter_map(|call| call.arg("paths")).flat_map(|paths| paths.values());
        path.text.ends_with('/')
            || made.any(|folder| Utf8Path::new(&folder.text).starts_with(&whole.text))
            || whole.as_known().is_some_and(|whole| self.place.host.is_dir(whole.into()))
    }

    /// Copies, moves or links the operands to the last one, or into `destination_dir`.
    pub(super) fn transfer(
        &mut self,
        call: usize,
        verb: Verb,
        parsed: &Parsed,
        mut sources: Vec<Field>,
    ) {
        let given = parsed.last("destination_dir").cloned();
        let only_source = (sources.len() == 1 && verb == Verb::Link).then(|| Field::known("./"));
        let into_folder = given.is_some() || sources.len() > 2;
        let Some(destination) = given.or(only_source).or_else(|| sources.pop()) else { return };
        let into_folder =
            into_folder || !parsed.has("no_target_directory") && self.is_folder(&destination);
        let remote = parsed.slots.iter().any(|slot| slot.role == Role::Location);
        let is_local = |path: &Field| !(remote && is_elsewhere(path));
        let deep =
            verb == Verb::Move || verb == Verb::Copy && parsed.holds("recursive|archive|_deep");
        for source in &sources {
            if self.is_spent() {
                break;
            }
            let contents = parsed.has("_contents")
                || source.text.ends_with("/.")
                || remote && source.text.ends_with('/');
            let target = if into_folder && !contents {
                destination.child(&last_part(source))
            } else {
                destination.clone()
            };
            let whole = self.absolute(source);
            let is_file =
                |path: &str| self.place.host.is_file(path.into()) || self.files.contains_key(path);
            let recursive = deep && !whole.as_known().is_some_and(is_file);
            let mut stream =
                if is_local(source) { self.open(source) } else { Stream::of(Content::Unknown) };
            stream.tools.push(parsed.tool.clone());
            let first = self.calls[call].effects.len();
            match verb {
                Verb::Link => {}
                _ if !is_local(source) => {}
                Verb::Move => _ = self.affect(call, Access::Delete, source, None),
                _ => _ = self.affect(call, Access::Read, source, None),
            }
            let kept = parsed.has("no_clobber")
                && self
                    .absolute(&target)
                    .as_known()
                    .is_some_and(|path| self.place.host.exists(path.into()));
            if is_local(&destination) && !kept {
                self.write(call, &target, Some(FileTool::Write), stream, false);
            }
            self.calls[call].effects[first..]
                .iter_mut()
                .for_each(|effect| effect.recursive = recursive);
        }
    }

    /// Reads the files in values such as `@file`, `name=@file;type=x` and `file://path`.
    pub(super) fn upload(&mut self, call: usize, values: &[Field]) {
        for value in values {
            let name = value
                .head()
                .find(|c: char| !c.is_alphanumeric() && !"_-[].".contains(c))
                .unwrap_or(0);
            let marks = [(0, "@"), (name, "=@"), (name, "=<"), (0, "file://"), (0, "fileb://")];
            if let Some((at, mark)) =
                marks.into_iter().find(|(at, mark)| value.head()[*at..].starts_with(mark))
            {
                let path = value.after(at + mark.len());
                self.affect(
                    call,
                    Access::Read,
                    &path.split_once(";").map_or(path.clone(), |(path, _)| path),
                    None,
                );
            }
        }
    }

    /// Writes each URL to a file of its own name.
    pub(super) fn download(&mut self, call: usize, parsed: &Parsed, urls: &[Field]) {
        for url in urls {
            let name = last_part(&url.split_once("?").map_or(url.clone(), |(path, _)| path));
            let folder = parsed.last("output_dir").or(parsed.last("directory_prefix"));
            self.affect(
                call,
                Access::Write,
                &folder.map_or(name.clone(), |folder| folder.child(&name)),
                None,
            );
        }
    }
}

/// Whether a file may hold the output of an earlier test run.
pub(super) fn may_be_log(path: &str) -> bool {
    base_name(path)
        .rsplit_once('.')
        .is_none_or(|(_, extension)| matches!(extension, "log" | "txt" | "out" | "output" | "tmp"))
}

/// The base name of a path that may be partly unknown.
pub(super) fn last_part(path: &Field) -> Field {
    if path.holes.is_empty() || path.tail().trim_end_matches('/').contains('/') {
        let name = base_name(path.tail());
        return Field::known(name.rsplit_once(':').map_or(name, |(_, name)| name));
    }
    // A star may hold slashes, so only what follows the last one is certain.
    let shape = |shape: &String| {
        let name = base_name(shape);
        name.rfind('*').map_or(name, |star| &name[star..]).to_owned()
    };
    Field::shaped(base_name(&path.text), path.shapes().iter().map(shape).collect())
}

/// A glob for the same text in any case.
pub(super) fn any_case(glob: &str) -> String {
    if glob.contains('[') {
        return "*".into();
    }
    let either = |c: char| match c.is_ascii_alphabetic() {
        true => format!("[{}{}]", c.to_ascii_lowercase(), c.to_ascii_uppercase()),
        false => c.to_string(),
    };
    glob.chars().map(either).collect()
}

/// The shapes of the paths below `folder` whose base name fits `name`.
pub(super) fn below(folder: &Field, name: &str) -> Vec<String> {
    let shapes = |folder: String| {
        let folder = folder.trim_end_matches('/');
        match name.starts_with('*') {
            true => vec![format!("{folder}/{name}")],
            false => vec![format!("{folder}/{name}"), format!("{folder}/*/{name}")],
        }
    };
    let itself = folder
        .as_known()
        .filter(|path| Glob::new(name).matches(base_name(path)) && base_name(path) != ".");
    folder
        .shapes()
        .into_iter()
        .flat_map(shapes)
        .chain(itself.map(|path| Glob::literal(path).as_str().to_owned()))
        .collect()
}
