//! A scratch project, and short ways to state what a line should give.

use camino::Utf8PathBuf;
use cli_to_tools::{Arg, Call, Line, Place, Specs, System, Value, translate};

pub struct Project {
    _folder: tempfile::TempDir,
    pub root: Utf8PathBuf,
    pub home: Utf8PathBuf,
    pub specs: Specs,
}

impl Project {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let base = Utf8PathBuf::try_from(folder.path().canonicalize().unwrap()).unwrap();
        let (root, home) = (base.join("project"), base.join("home"));
        for (name, text) in files.iter().chain(&[(".keep", "")]) {
            let path = name.strip_prefix("~/").map_or(root.join(name), |name| home.join(name));
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        Self { _folder: folder, root, home, specs: Specs::default() }
    }

    pub fn place(&self) -> Place<'_> {
        Place { cwd: &self.root, home: Some(&self.home), host: &Disk }
    }

    pub fn line(&self, text: &str) -> Line {
        translate(text, &self.specs, &self.place())
    }

    pub fn last(&self, text: &str) -> Call {
        self.line(text).calls.pop().unwrap_or_else(|| panic!("no call in {text}"))
    }

    /// A known value as its text, another as `<shape|shape>`; paths relative to the project.
    pub fn show(&self, value: &Value) -> String {
        let shapes: Vec<&str> = value.shapes.iter().map(|shape| shape.as_str()).collect();
        let text =
            if value.is_known() { value.text.clone() } else { format!("<{}>", shapes.join("|")) };
        text.replace(&format!("{}/", self.root), "")
            .replace(self.root.as_str(), ".")
            .replace(self.home.as_str(), "~")
    }

    /// `tool flag name=value list=a,b`, with only the arguments named in `like`.
    fn describe(&self, call: &Call, like: &str) -> String {
        let mut text = call.tool.clone();
        for wanted in like.split(" +").skip(1) {
            let name = wanted.split('=').next().unwrap().trim_start_matches('!');
            text += &match call.arg(name) {
                None => format!(" +!{name}"),
                Some(Arg::Flag) => format!(" +{name}"),
                Some(Arg::Number(number)) => format!(" +{name}={number}"),
                Some(arg) => format!(
                    " +{name}={}",
                    arg.values().iter().map(|value| self.show(value)).collect::<Vec<_>>().join(",")
                ),
            };
        }
        text
    }

    /// Each line gives exactly these calls: `tool +flag +!absent +name=value; next_tool`.
    pub fn assert_calls(&self, cases: &[(&str, &str)]) {
        self.assert_each(cases, |text, expected| {
            let line = self.line(text);
            let likes = expected.split("; ").chain(std::iter::repeat(""));
            let calls = line.calls.iter().zip(likes).map(|(call, like)| self.describe(call, like));
            calls.chain(line.opaque.iter().map(|_| "OPAQUE".into())).collect::<Vec<_>>().join("; ")
        });
    }

    /// Each line has exactly these effects: `access[/like] path[ deep][ guessed]`.
    pub fn assert_effects(&self, cases: &[(&str, &str)]) {
        self.assert_each(cases, |text, _| self.effects(&self.line(text)));
    }

    pub fn effects(&self, line: &Line) -> String {
        let effects = line.calls.iter().flat_map(|call| &call.effects).map(|effect| {
            let like = effect.like.map(|like| format!("/{like:?}")).unwrap_or_default();
            let deep = if effect.recursive { " deep" } else { "" };
            let guessed = if effect.guessed { " guessed" } else { "" };
            format!(
                "{}{like} {}{deep}{guessed}",
                format!("{:?}", effect.access).to_lowercase(),
                self.show(&effect.path)
            )
        });
        effects.collect::<Vec<_>>().join("; ")
    }

    pub fn assert_each(&self, cases: &[(&str, &str)], actual: impl Fn(&str, &str) -> String) {
        let wrong = cases.iter().filter_map(|(text, expected)| {
            let actual = actual(text, expected);
            (actual != *expected)
                .then(|| format!("{text}\n  expected {expected}\n  actual   {actual}\n"))
        });
        let wrong: String = wrong.collect();
        assert!(wrong.is_empty(), "\n{wrong}");
    }
}

/// The real disk without the environment of whoever runs the tests.
struct Disk;

impl cli_to_tools::Host for Disk {
    fn read(&self, path: &camino::Utf8Path) -> Option<String> {
        System.read(path)
    }

    fn exists(&self, path: &camino::Utf8Path) -> bool {
        System.exists(path)
    }

    fn is_dir(&self, path: &camino::Utf8Path) -> bool {
        System.is_dir(path)
    }

    fn is_file(&self, path: &camino::Utf8Path) -> bool {
        System.is_file(path)
    }

    fn resolve(&self, path: &camino::Utf8Path) -> Utf8PathBuf {
        System.resolve(path)
    }

    fn draft(&self, path: &camino::Utf8Path) -> Option<cli_to_tools::Draft> {
        System.draft(path)
    }

    fn list(&self, folder: &camino::Utf8Path, limit: usize) -> Vec<String> {
        System.list(folder, limit)
    }
}
