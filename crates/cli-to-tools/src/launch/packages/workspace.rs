//! Finds packages, and the members of a workspace.

use std::collections::BTreeMap;

use camino::{Utf8Path, Utf8PathBuf};
use serde::Deserialize;
use serde_json::Value;

use crate::arguments::Arguments;
use crate::field::Field;
use crate::files::Files;
use crate::glob::Glob;
use crate::host::Host;
use crate::path::{Child, TextPath};

/// In a larger workspace, reading every manifest would cost too much.
const MAX_MEMBERS: usize = 64;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Package {
    pub name: String,
    scripts: BTreeMap<String, Value>,
    workspaces: Value,
    dependencies: Value,
    #[serde(rename = "devDependencies")]
    dev_dependencies: Value,
    #[serde(skip)]
    pub folder: Utf8PathBuf,
}

impl Package {
    /// A manifest that cannot be parsed still marks a package, which has no scripts.
    pub fn read(files: Files, folder: &Utf8Path) -> Option<Self> {
        let text = files.read(&Field::known(folder.child("package.json")))?;
        let package = serde_json::from_str(text.text.trim_start_matches('\u{feff}'));
        Some(Self { folder: folder.into(), ..package.unwrap_or_default() })
    }

    pub fn script(&self, name: &str) -> Option<&str> {
        self.scripts.get(name)?.as_str()
    }

    pub fn script_names(&self) -> impl Iterator<Item = &str> {
        self.scripts.keys().map(String::as_str)
    }

    pub fn depends_on(&self, other: &Package) -> bool {
        self.dependencies.get(&other.name).or(self.dev_dependencies.get(&other.name)).is_some()
    }

    /// A filter is a glob for the name, with or without its scope, or for the folder.
    pub fn fits(&self, filter: &str, cwd: &Utf8Path) -> bool {
        let unscoped = self.name.split_once('/').map_or(&*self.name, |(_, name)| name);
        let folder = TextPath::new(&TextPath::new(cwd).join(filter)).normalise();
        [&self.name, unscoped].iter().any(|name| Glob::borrowed(filter).matches(name))
            || Glob::new(folder).matches(self.folder.as_str())
    }
}

pub struct Workspace {
    pub root: Utf8PathBuf,
    /// The globs for its members.
    pub patterns: Vec<String>,
}

impl Workspace {
    pub fn find(files: Files, cwd: &Utf8Path) -> Option<Self> {
        cwd.ancestors().find_map(|folder| Self::at(files, folder))
    }

    /// The workspace whose root is `folder`.
    pub fn at(files: Files, folder: &Utf8Path) -> Option<Self> {
        let settings = match files.read_data(&folder.child("pnpm-workspace.yaml")) {
            Some(settings) => settings,
            None => Package::read(files, folder)?.workspaces,
        };
        let list = settings.get("packages").unwrap_or(&settings).as_array()?;
        let patterns = list.iter().filter_map(Value::as_str).map(str::to_owned).collect();
        Some(Self { root: folder.into(), patterns })
    }

    /// Nothing if there are too many.
    pub fn folders(&self, host: &dyn Host) -> Option<Vec<Utf8PathBuf>> {
        member_folders(host, &self.root, &self.patterns)
    }

    pub fn members(&self, files: Files) -> Option<Vec<Package>> {
        let folders = self.folders(files.host())?;
        Some(folders.iter().filter_map(|folder| Package::read(files, folder)).collect())
    }
}

/// The packages that the options choose; nothing for a filter by dependencies or by changes.
pub fn chosen_members(files: Files, args: &Arguments, cwd: &Utf8Path) -> Option<Vec<Package>> {
    let workspace = Workspace::find(files, cwd)?;
    if !args.has_any(&["_members", "_every"]) {
        return Some(vec![Package::read(files, &workspace.root)?]);
    }
    let filters = plain_filters(args.values("_members"))?;
    let mut members = workspace.members(files)?;
    members.retain(|it| filters.is_empty() || filters.iter().any(|filter| it.fits(filter, cwd)));
    Some(members)
}

/// The names, paths and globs in these words; nothing if one of them says more than that.
pub fn plain_filters(words: &[Field]) -> Option<Vec<&str>> {
    let is_plain = |text: &&str| !text.contains("...") && !text.contains(['!', '[', '{']);
    let lists: Vec<&str> =
        words.iter().map(|word| word.as_known().filter(is_plain)).collect::<Option<_>>()?;
    Some(lists.into_iter().flat_map(|list| list.split(',')).collect())
}

/// `**` is taken as one level.
fn member_folders(
    host: &dyn Host,
    root: &Utf8Path,
    patterns: &[String],
) -> Option<Vec<Utf8PathBuf>> {
    let mut members = Vec::new();
    for pattern in patterns.iter().take(MAX_MEMBERS) {
        if let Some(excluded) = pattern.strip_prefix('!') {
            let excluded = Glob::new(root.child(excluded));
            members.retain(|member: &Utf8PathBuf| !excluded.matches(member.as_str()));
            continue;
        }
        let mut folders = vec![root.to_owned()];
        for part in TextPath::new(pattern).names() {
            let inside = |folder: &Utf8PathBuf| {
                let names = match part.contains('*') {
                    true => host.list(folder, MAX_MEMBERS + 1),
                    false => vec![part.to_owned()],
                };
                let names = names.iter().filter(|name| Glob::borrowed(part).matches(name));
                names.map(|name| folder.child(name)).collect::<Vec<_>>()
            };
            folders = folders.iter().flat_map(inside).collect();
            if members.len() + folders.len() > MAX_MEMBERS {
                return None;
            }
        }
        members.extend(folders);
    }
    members.sort();
    members.dedup();
    Some(members)
}
