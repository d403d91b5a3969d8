//! What git's own files say. Running git would cost more than a whole hook, and run project code.
//! The price is that refs in a reftable, and most conditional includes, are not seen.

use std::cell::RefCell;

use camino::{Utf8Path, Utf8PathBuf};

use crate::glob::Glob;
use crate::host::Host;
use crate::path::TextPath;

/// The root of the working tree that holds `path`: the nearest folder with a `.git`.
pub fn git_root<'a>(host: &dyn Host, path: &'a Utf8Path) -> Option<&'a Utf8Path> {
    path.ancestors().find(|folder| host.exists(&folder.join(".git")))
}

/// [`git_root`] for many files in turn, most of which lie in the folder of the one before.
#[derive(Default)]
pub struct GitRoots {
    /// The last file's folder, and the length of its root.
    last: RefCell<(String, Option<usize>)>,
}

impl GitRoots {
    /// The top of the working tree that holds `path`.
    pub fn of<'a>(&self, host: &dyn Host, path: &'a Utf8Path) -> Option<&'a Utf8Path> {
        let text = path.as_str();
        let folder = text.rfind('/').filter(|_| !host.is_dir(path)).map(|end| &text[..=end]);
        let Some(folder) = folder else { return git_root(host, path) };
        let mut last = self.last.borrow_mut();
        if last.0 != folder {
            let root = path.parent().and_then(|parent| git_root(host, parent));
            *last = (folder.to_owned(), root.map(|root| root.as_str().len()));
        }
        last.1.map(|length| text[..length].into())
    }
}

/// The folder in which git keeps the state of the working tree that holds `path`.
pub fn git_folder(host: &dyn Host, path: &Utf8Path) -> Option<Utf8PathBuf> {
    Repository::find(host, path).map(|repository| repository.git)
}

/// The URL of `origin`, or else of the first remote, of the repository that holds `path`.
pub fn remote_url(host: &dyn Host, path: &Utf8Path) -> Option<String> {
    let config = Config::load(host, None, Some(&Repository::find(host, path)?));
    let is_url = |key: &str| key.starts_with("remote.") && key.ends_with(".url");
    let first = config.0.iter().find(|(key, _)| is_url(key)).map(|(_, url)| url.as_str());
    config.all("remote.origin.url").next().or(first).map(str::to_owned)
}

/// A working tree and its git folder.
pub(crate) struct Repository {
    pub root: Utf8PathBuf,
    git: Utf8PathBuf,
}

impl Repository {
    pub fn find(host: &dyn Host, from: &Utf8Path) -> Option<Self> {
        let root = git_root(host, from)?;
        let mut git = root.join(".git");
        if let Some(pointer) = host.read(&git) {
            git = root.join(pointer.strip_prefix("gitdir:")?.trim());
        }
        Some(Self { root: root.to_owned(), git })
    }

    pub fn branch(&self, host: &dyn Host) -> Option<String> {
        let head = host.read(&self.git.join("HEAD"))?;
        let name = head.trim().strip_prefix("ref: refs/heads/")?;
        // The placeholder of a repository whose refs are in a reftable.
        (name != ".invalid").then(|| name.to_owned())
    }

    /// The folder that all worktrees share.
    fn common(&self, host: &dyn Host) -> Utf8PathBuf {
        match host.read(&self.git.join("commondir")) {
            Some(path) => self.git.join(path.trim()),
            None => self.git.clone(),
        }
    }

    /// The local branches.
    pub fn branches(&self, host: &dyn Host) -> Vec<String> {
        const LIMIT: usize = 1000;
        let common = self.common(host);
        let packed = host.read(&common.join("packed-refs")).unwrap_or_default();
        let packed = packed.lines().filter_map(|line| line.split_once(" refs/heads/"));
        let mut names: Vec<String> = packed.map(|(_, name)| name.to_owned()).collect();
        let mut folders = vec![String::new()];
        for _ in 0..LIMIT {
            let Some(prefix) = folders.pop() else { break };
            let folder = common.join("refs/heads").join(&prefix);
            for name in host.list(&folder, LIMIT) {
                if host.is_dir(&folder.join(&name)) {
                    folders.push(format!("{prefix}{name}/"));
                } else {
                    names.push(format!("{prefix}{name}"));
                }
            }
        }
        names.sort();
        names.dedup();
        names
    }

    pub fn has_branch(&self, host: &dyn Host, name: &str) -> bool {
        let common = self.common(host);
        host.is_file(&common.join("refs/heads").join(name))
            || host.read(&common.join("packed-refs")).is_some_and(|refs| {
                refs.lines()
                    .any(|line| line.split_once(" refs/heads/").is_some_and(|r| r.1 == name))
            })
    }
}

/// git's settings, weakest first.
#[derive(Default)]
pub(crate) struct Config(Vec<(String, String)>);

impl Config {
    pub fn load(host: &dyn Host, home: Option<&Utf8Path>, repository: Option<&Repository>) -> Self {
        let mut files: Vec<Utf8PathBuf> = Vec::new();
        if let Some(global) = host.var("GIT_CONFIG_GLOBAL") {
            files.push(global.into());
        } else if let Some(home) = home {
            let xdg = host.var("XDG_CONFIG_HOME").map_or_else(|| home.join(".config"), Into::into);
            files.extend([xdg.join("git/config"), home.join(".gitconfig")]);
        }
        files.extend(repository.map(|repository| repository.common(host).join("config")));
        let mut reader =
            ConfigReader { host, home, repository, includes_left: 16, config: Self::default() };
        files.iter().for_each(|file| reader.read(file));
        reader.config
    }

    pub fn set(&mut self, key: &str, value: &str) {
        self.0.push((key.to_owned(), value.to_owned()));
    }

    pub fn all<'a>(&'a self, key: &str) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter(move |(own, _)| own.eq_ignore_ascii_case(key)).map(|(_, v)| &**v)
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.all(key).last()
    }
}

struct ConfigReader<'a> {
    host: &'a dyn Host,
    home: Option<&'a Utf8Path>,
    repository: Option<&'a Repository>,
    /// Files may include each other in a circle.
    includes_left: u8,
    config: Config,
}

impl ConfigReader<'_> {
    fn read(&mut self, file: &Utf8Path) {
        let Some(text) = self.host.read(file) else { return };
        let text = text.replace("\\\n", "");
        let folder = file.parent().unwrap_or(file);
        let mut section = String::new();
        for mut line in text.lines().map(str::trim) {
            if let Some((header, rest)) = line.strip_prefix('[').and_then(|l| l.split_once(']')) {
                section = header.replacen(' ', ".", 1).replace('"', "");
                line = rest.trim();
            }
            let Some((key, value)) = line.split_once('=') else { continue };
            let (key, value) = (key.trim(), unquote(value));
            if key == "path" && self.includes_left > 0 && self.includes(&section) {
                self.includes_left -= 1;
                let path = TextPath::new(folder).join(&self.with_home(&value));
                self.read(TextPath::new(&path).normalise().as_ref());
            } else if !key.starts_with(['#', ';']) {
                self.config.0.push((format!("{section}.{key}"), value));
            }
        }
    }

    /// Whether a section includes another file for this repository.
    fn includes(&self, section: &str) -> bool {
        let condition = section.split_once(".gitdir:").or_else(|| section.split_once(".gitdir/i:"));
        match (condition, self.repository) {
            (Some((_, folder)), Some(repository)) => {
                let git = TextPath::new(&repository.git).normalise();
                Glob::new(format!("*{}*", self.with_home(folder))).matches(&git)
            }
            _ => section.eq_ignore_ascii_case("include"),
        }
    }

    fn with_home(&self, path: &str) -> String {
        let expanded = self.home.and_then(|home| TextPath::new(path).expand_home(home.as_str()));
        expanded.unwrap_or_else(|| path.to_owned())
    }
}

fn unquote(value: &str) -> String {
    let mut text = String::new();
    let mut quoted = false;
    let mut chars = value.trim().chars();
    while let Some(c) = chars.next() {
        match c {
            '"' => quoted = !quoted,
            '#' | ';' if !quoted => break,
            '\\' => text.extend(chars.next().map(|escaped| match escaped {
                'n' => '\n',
                't' => '\t',
                other => other,
            })),
            _ => text.push(c),
        }
    }
    text.trim_end().to_owned()
}
