//! A field as a path that may be partly unknown.

use super::Field;
use crate::glob::Glob;
use crate::path::TextPath;

impl Field {
    /// Whether it can name a file at all: it is not empty, `-` or a URL.
    pub fn is_file_name(&self) -> bool {
        !(self.is("") || self.is("-") || self.head().contains("://"))
    }

    /// Whether it stands for a stream, so that no file is touched. A disk is not one.
    pub fn is_device(&self) -> bool {
        const STREAMS: [&str; 9] =
            ["null", "zero", "random", "urandom", "stdin", "stdout", "stderr", "tty", "full"];
        let is_stream = |name: &str| {
            STREAMS.contains(&name) || ["fd/", "tcp/", "udp/"].iter().any(|it| name.starts_with(it))
        };
        self.head().strip_prefix("/dev/").is_some_and(is_stream)
            || self.provenance().content.is_some()
    }

    /// Whether it is `host:path` or a URL. `C:/a` is on a drive, and `c:/a` on a host.
    pub fn is_elsewhere(&self) -> bool {
        let head = self.head();
        let is_drive = TextPath::new(head).is_from_windows()
            && (head.starts_with(char::is_uppercase) || head.contains('\\'));
        let colon = self.find_all(":").next().filter(|_| !is_drive);
        colon.is_some_and(|colon| !TextPath::new(&self.text[..colon]).has_separator())
    }

    /// The same with other text before its first hole.
    pub fn with_head(&self, head: &str) -> Self {
        let mut path = Self::known(head);
        path.push(&self.after(self.head().len()));
        path
    }

    /// `self/name`
    pub fn child(&self, name: &Field) -> Self {
        let mut path = self.clone();
        path.text.push(TextPath::new(&self.text).style().separator());
        path.push(name);
        path
    }

    /// The same, except that an absolute `rest` stands for itself, as in Python's `join`.
    pub fn followed_by(&self, rest: &Field) -> Self {
        if self.is("") || self.is(".") || TextPath::new(rest.head()).is_absolute() {
            return rest.clone();
        }
        self.child(rest)
    }

    /// The last name, also of `host:name`.
    pub fn file_name(&self) -> Self {
        let tail = TextPath::new(self.tail());
        if self.holes.is_empty() || tail.parent().is_some() {
            let name = tail.file_name();
            return Self::known(name.rsplit_once(':').map_or(name, |(_, name)| name));
        }
        // A star may hold separators, so only what follows the last one is certain.
        let shape = |shape: &String| {
            let name = TextPath::new(shape).file_name();
            name.rfind('*').map_or(name, |star| &name[star..]).to_owned()
        };
        let shapes = self.shapes().iter().map(shape).collect();
        Self::shaped(TextPath::new(&self.text).file_name(), shapes)
    }

    /// What `dirname` gives, if that does not depend on a hole.
    pub fn folder(&self) -> Option<Self> {
        let tail = TextPath::new(self.tail());
        if self.holes.is_empty() {
            let alone = if tail.is_absolute() { tail.root() } else { "." };
            return Some(Self::known(tail.parent().map_or(alone, TextPath::as_str)));
        }
        let known = tail.parent()?.without_end_separators();
        Some(self.slice(0..self.text.len() - self.tail().len() + known.len()))
    }

    /// The shapes of this path and of those below it, as far as their last name fits `name`.
    pub fn shapes_below(&self, name: &str) -> Vec<String> {
        let mut shapes = Vec::new();
        for folder in self.shapes() {
            let folder = TextPath::new(&folder);
            shapes.push(folder.join(name));
            // A leading star reaches any depth by itself.
            if !name.starts_with('*') {
                shapes.push(TextPath::new(&folder.join("*")).join(name));
            }
        }
        let own_name = TextPath::new(&self.text).file_name();
        if self.holes.is_empty() && own_name != "." && Glob::borrowed(name).matches(own_name) {
            shapes.extend(self.shapes());
        }
        shapes
    }
}
