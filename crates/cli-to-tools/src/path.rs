//! Paths as text: everything that can be said of one without asking the disk.
//!
//! `std::path` follows the system that the program was built for, but a line may come from another
//! one (a transcript, a container), and a path here may hold glob characters. So a [`TextPath`]
//! carries its [`PathStyle`], and every operation is written in terms of the style's answers on
//! separators, roots and case. The cost is that links are not seen: `a/link/..` is taken for `a`.
//! Only the host, which asks the disk, knows better.

use std::fmt;

/// The rules by which a system spells its paths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PathStyle {
    /// `/` is the separator and the only root, and case matters.
    Posix,
}

impl PathStyle {
    /// The separator that is written between names.
    pub fn separator(self) -> char {
        match self {
            Self::Posix => '/',
        }
    }

    /// Whether the character is read as a separator.
    pub fn is_separator(self, c: char) -> bool {
        match self {
            Self::Posix => c == '/',
        }
    }

    /// The length of the root or drive with which `text` starts; 0 for a relative path.
    fn root_length(self, text: &str) -> usize {
        match self {
            Self::Posix => usize::from(text.starts_with('/')),
        }
    }

    /// Whether two names, or two roots, stand for the same thing.
    pub fn same_name(self, a: &str, b: &str) -> bool {
        match self {
            Self::Posix => a == b,
        }
    }
}

/// A borrowed path with its style. Building one costs nothing.
///
/// Two paths are equal when they have the same root and names, whatever spare separators and `.`
/// parts they hold. Only [`normalise`](Self::normalise) works out `..`.
///
/// ```
/// use cli_to_tools::TextPath;
///
/// let file = TextPath::new("/project/src/lib.rs");
/// assert_eq!(file.file_name(), "lib.rs");
/// assert_eq!(file.relative_to("/project/"), Some("src/lib.rs"));
/// assert!(!file.is_inside("/pro"));
/// assert_eq!(TextPath::new("/project/src/../a").normalise(), "/project/a");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct TextPath<'a> {
    text: &'a str,
    style: PathStyle,
}

impl<'a> TextPath<'a> {
    /// The path with this text. This is the one place where a style is chosen.
    pub fn new(text: &'a (impl AsRef<str> + ?Sized)) -> Self {
        Self { text: text.as_ref(), style: PathStyle::Posix }
    }

    /// The text, as it was given.
    pub fn as_str(self) -> &'a str {
        self.text
    }

    /// The rules by which it is read.
    pub fn style(self) -> PathStyle {
        self.style
    }

    /// The root or drive; empty for a relative path.
    pub fn root(self) -> &'a str {
        &self.text[..self.style.root_length(self.text)]
    }

    /// Whether it starts at a root.
    pub fn is_absolute(self) -> bool {
        !self.root().is_empty()
    }

    /// Whether it is more than a bare name: `./a` and `a/`, but not `a`.
    pub fn has_separator(self) -> bool {
        self.text.contains(self.separators())
    }

    /// Whether it is written as a folder: `a/`.
    pub fn ends_with_separator(self) -> bool {
        self.text.ends_with(self.separators())
    }

    /// The text without the separators at its end. Nothing is left of `/`.
    pub fn without_end_separators(self) -> &'a str {
        self.text.trim_end_matches(self.separators())
    }

    /// The texts between separators, empty ones included, so that the path can be put together
    /// again as it was written.
    pub fn segments(self) -> impl DoubleEndedIterator<Item = &'a str> {
        self.text.split(self.separators())
    }

    /// The names after the root, without empty ones and `.`.
    pub fn names(self) -> impl DoubleEndedIterator<Item = &'a str> {
        self.after_root().segments().filter(|name| !matches!(*name, "" | "."))
    }

    /// The first segment, and the rest from its separator on: `~` and `/a` for `~/a`.
    pub fn split_first(self) -> (&'a str, &'a str) {
        self.text.split_at(self.text.find(self.separators()).unwrap_or(self.text.len()))
    }

    /// The last name, as `basename` gives it. It may be `.` or `..`, and is empty for a root.
    pub fn file_name(self) -> &'a str {
        self.with(self.without_end_separators()).segments().next_back().unwrap_or_default()
    }

    /// The name of the program at this path, without `.exe`. Both kinds of slash part it from its
    /// folder in any style, since a shell may start the programs of another system.
    pub fn program_name(self) -> &'a str {
        let name = self.text.rsplit(['/', '\\']).next().unwrap_or(self.text);
        name.strip_suffix(".exe").unwrap_or(name)
    }

    /// What follows the last dot of the file name: `gz` for `a.tar.gz`, and `env` for `.env`.
    pub fn extension(self) -> Option<&'a str> {
        self.file_name().rsplit_once('.').map(|(_, extension)| extension)
    }

    /// The path without its last name. A root and a bare name have none.
    pub fn parent(self) -> Option<Self> {
        let (root, rest) = (self.root(), self.after_root().without_end_separators());
        if rest.is_empty() {
            return None;
        }
        let folders = self.with(&rest[..rest.len() - self.file_name().len()]);
        let length = root.len() + folders.without_end_separators().len();
        (length > 0).then(|| self.with(&self.text[..length]))
    }

    /// The path itself, then each parent in turn.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |path| path.parent())
    }

    /// Where `other` leads from this folder. An absolute `other` stands for itself.
    pub fn join(self, other: &str) -> String {
        if self.text.is_empty() || self.with(other).is_absolute() {
            return other.to_owned();
        }
        let mut joined = String::with_capacity(self.text.len() + 1 + other.len());
        joined.push_str(self.text);
        if !self.ends_with_separator() {
            joined.push(self.style.separator());
        }
        joined + other
    }

    /// The path without `.`, `..` and spare separators. A relative path keeps the `..` with which
    /// it climbs out of its folder, and is `.` if nothing else is left.
    pub fn normalise(self) -> String {
        let root = self.root();
        let mut clean = String::with_capacity(self.text.len());
        clean.push_str(root);
        // The root and the leading `..` cannot be taken back.
        let mut floor = clean.len();
        for name in self.names() {
            if name == ".." && clean.len() > floor {
                let cut = clean[floor..].rfind(self.style.separator()).unwrap_or(0);
                clean.truncate(floor + cut);
            } else if name != ".." || root.is_empty() {
                if clean.len() > root.len() {
                    clean.push(self.style.separator());
                }
                clean.push_str(name);
                if name == ".." {
                    floor = clean.len();
                }
            }
        }
        if clean.is_empty() { ".".to_owned() } else { clean }
    }

    /// The way from `folder` to this path, if it lies there; empty for the folder itself.
    pub fn relative_to(self, folder: &(impl AsRef<str> + ?Sized)) -> Option<&'a str> {
        let folder = TextPath::new(folder);
        if !self.style.same_name(self.root(), folder.root()) {
            return None;
        }
        // Nearly always the folder is spelt in the same way, and one comparison settles it.
        let spelt_alike = self.text.strip_prefix(folder.text);
        if let Some(rest) = spelt_alike.filter(|rest| rest.starts_with(self.separators())) {
            return Some(self.with(rest).at_next_name().text);
        }
        let mut rest = self.after_root().at_next_name();
        for name in folder.names() {
            let (first, later) = rest.split_first();
            if !self.style.same_name(first, name) {
                return None;
            }
            rest = self.with(later).at_next_name();
        }
        Some(rest.text)
    }

    /// Whether this path is `folder` or lies below it.
    pub fn is_inside(self, folder: &(impl AsRef<str> + ?Sized)) -> bool {
        self.relative_to(folder).is_some()
    }

    /// The path with `home` in place of a leading `~`, if it has one.
    pub fn expand_home(self, home: &str) -> Option<String> {
        let (first, rest) = self.split_first();
        (first == "~").then(|| format!("{home}{rest}"))
    }

    fn with(self, text: &str) -> TextPath<'_> {
        TextPath { text, style: self.style }
    }

    fn separators(self) -> impl Fn(char) -> bool + use<> {
        let style = self.style;
        move |c| style.is_separator(c)
    }

    fn after_root(self) -> Self {
        self.with(&self.text[self.root().len()..])
    }

    /// Skips separators and `.` parts.
    fn at_next_name(mut self) -> Self {
        loop {
            self.text = self.text.trim_start_matches(self.separators());
            match self.text.strip_prefix('.') {
                Some(rest) if rest.is_empty() || rest.starts_with(self.separators()) => {
                    self.text = rest
                }
                _ => return self,
            }
        }
    }
}

impl PartialEq for TextPath<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.relative_to(other.text) == Some("")
    }
}

impl Eq for TextPath<'_> {}

impl AsRef<str> for TextPath<'_> {
    fn as_ref(&self) -> &str {
        self.text
    }
}

impl fmt::Display for TextPath<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.text)
    }
}
