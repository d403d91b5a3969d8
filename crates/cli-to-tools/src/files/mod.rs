//! Files as a command finds them: the disk, with what the line has done to it so far laid over it.
//!
//! Nothing is run, so `echo x > f; cat f` works only if the write is remembered. [`Disk`] remembers,
//! [`Files`] answers questions from one point of the line, and [`Effects`] records what a call
//! does. Changes are not undone when a branch ends: a file that may have been written counts as
//! written.

mod content;
mod data;
mod disk;
mod effects;
mod tree;
mod windows;

use camino::{Utf8Path, Utf8PathBuf};

use crate::budget::Budget;
use crate::field::Field;
use crate::host::temporary;
use crate::host::{Host, as_stored};
use crate::model::{Value, ValueKind};
use crate::path::TextPath;
use crate::state::State;
use crate::stream::Stream;
pub use content::may_be_log;
pub use disk::Disk;
pub use effects::Effects;

/// The files, seen from one command of the line.
#[derive(Clone, Copy)]
pub struct Files<'s> {
    pub disk: &'s Disk<'s>,
    pub state: &'s State,
    pub stdin: &'s Stream,
    pub budget: &'s Budget,
}

impl<'s> Files<'s> {
    pub fn host(self) -> &'s dyn Host {
        &self.disk.host
    }

    /// The working directory, if it is known and on this machine.
    pub fn local_cwd(self) -> Option<&'s Utf8Path> {
        self.state.cwd.as_known().filter(|_| !self.state.remote).map(Utf8Path::new)
    }

    /// The path from the root, not yet normalised, so that a `..` can still follow a link.
    fn rooted(self, path: &Field) -> Field {
        let on_windows = self.is_on_windows().then(|| self.windows_spelling(path));
        let path = on_windows.as_ref().unwrap_or(path);
        if let Some(head) = TextPath::new(self.disk.start).absolute_here(path.head()) {
            return if head == path.head() { path.clone() } else { path.with_head(&head) };
        }
        if !path.head().is_empty() || path.holes.is_empty() {
            return self.state.cwd.child(path);
        }
        if let Some((variable, rest)) = temporary::split_variable(&path.text)
            && self.state.variable(variable).is_none()
            && !self.state.remote
        {
            let folder = Field::known(temporary::folder(self.host()));
            let rest = path.after(path.text.len() - rest.len());
            return Field::shaped(&path.text, folder.child(&rest).shapes());
        }
        // It starts with a hole, so each shape says for itself whether it is relative.
        let folders = self.state.cwd.shapes();
        let root = |shape: String| match may_be_absolute(&shape) {
            true => vec![shape],
            false => folders.iter().map(|folder| TextPath::new(folder).join(&shape)).collect(),
        };
        Field::shaped(&path.text, path.shapes().into_iter().flat_map(root).collect())
    }

    /// The path from the root, normalised by its text.
    pub fn absolute(self, path: &Field) -> Field {
        let path = self.rooted(path);
        let normalised = || TextPath::new(&path.text).normalise();
        if path.holes.is_empty() {
            return Field::known(normalised());
        }
        let text = if path.head().is_empty() { path.text.clone() } else { normalised() };
        Field::shaped(&text, path.shapes().iter().map(|shape| normalised_shape(shape)).collect())
    }

    fn resolve(self, path: &str) -> Utf8PathBuf {
        if self.disk.is_first_look_at(path) {
            self.budget.spend(1024 + 8 * path.len());
        }
        if self.budget.is_spent() {
            return TextPath::new(path).normalise().into();
        }
        self.host().resolve(path.into())
    }

    fn as_stored(self, path: String) -> String {
        if self.budget.is_spent() { path } else { as_stored(self.host(), path, self.disk.start) }
    }

    /// A word as the value of an argument that names a file.
    pub fn path_value(self, path: &Field) -> Value {
        if self.state.remote || !path.is_file_name() {
            return path.to_value(ValueKind::Word);
        }
        self.named(path, |whole| match path.is_device() {
            true => Value::known(whole, ValueKind::Path),
            false => {
                let real = self.resolve(whole);
                Value::path(TextPath::new(whole).normalise(), [&path.text, real.as_str()])
            }
        })
    }

    /// A path with its other names. `known` makes the value from the rooted text, if there is one.
    fn named(self, path: &Field, known: impl FnOnce(&str) -> Value) -> Value {
        let mut value = self.rooted(path).as_known().map(known).unwrap_or_else(|| {
            let mut unknown = self.absolute(path).to_value(ValueKind::Path);
            unknown.alias(&path.text);
            unknown
        });
        if let Some(pattern) = &path.provenance().pattern {
            value.alias(pattern);
        }
        value
    }

    /// Whether the path is known and `test` holds of it on disk, whatever the line has done.
    pub fn on_disk(self, path: &Field, test: fn(&dyn Host, &Utf8Path) -> bool) -> bool {
        self.absolute(path).as_known().is_some_and(|whole| test(self.host(), whole.into()))
    }

    /// The same for a path on this machine that the line has not removed.
    pub fn still_on_disk(self, path: &Field, test: fn(&dyn Host, &Utf8Path) -> bool) -> bool {
        let kept =
            |whole: &str| !self.disk.may_have_removed(whole) && test(self.host(), whole.into());
        !self.state.remote && self.absolute(path).as_known().is_some_and(kept)
    }

    pub fn is_plain_file(self, path: &Field) -> bool {
        self.still_on_disk(path, |host, path| host.is_file(path))
    }

    pub fn is_folder(self, path: &Field) -> bool {
        let whole = self.absolute(path);
        TextPath::new(&path.text).ends_with_separator()
            || self.disk.has_made_folder(&whole.text)
            || whole.as_known().is_some_and(|whole| self.host().is_dir(whole.into()))
    }

    /// Whether a path belongs to installed software, whose scripts are not the project's doing.
    pub fn is_installed(self, path: &Field) -> bool {
        #[rustfmt::skip]
        const SYSTEM: [&str; 12] = [
            "/usr", "/bin", "/sbin", "/opt", "/nix", "/etc", "/snap", "/home/linuxbrew",
            "C:/Windows", "C:/Program Files", "C:/Program Files (x86)", "C:/ProgramData",
        ];
        let (whole, home) = (self.absolute(path), self.disk.home);
        let path = TextPath::new(&whole.text);
        let is_generated =
            |name: &str| matches!(name, "node_modules" | "target") || name.ends_with("venv");
        let in_project = path.is_inside(self.disk.start) && home != Some(self.disk.start);
        let is_hidden = |rest: &str| {
            rest.starts_with('.')
                || rest.starts_with("AppData/") && !rest.starts_with("AppData/Local/Temp/")
        };
        let hidden_at_home = home.and_then(|home| path.relative_to(home)).is_some_and(is_hidden);
        path.parent().is_some_and(|folder| folder.names().any(is_generated))
            || !in_project && (hidden_at_home || SYSTEM.iter().any(|folder| path.is_inside(folder)))
    }
}

fn may_be_absolute(shape: &str) -> bool {
    shape.starts_with('*') || TextPath::new(shape).is_absolute()
}

/// A `..` may take away a leading star, which stood for any number of folders. It is put back.
fn normalised_shape(shape: &str) -> String {
    let clean = TextPath::new(shape).normalise();
    if may_be_absolute(&clean) {
        return clean;
    }
    let below = TextPath::new(&clean).names().skip_while(|name| *name == "..");
    below.fold("*".to_owned(), |folder, name| TextPath::new(&folder).join(name))
}
