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
use crate::path::TextPath;

/// In a larger workspace, reading every manifest would cost too much.
const MAX_MEMBERS: usize = 64;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Package {
    name: String,
    scripts: BTreeMap<String, Value>,
    workspaces: Value,
    #[serde(skip)]
    pub folder: Utf8PathBuf,
}

impl Package {
    /// A manifest that cannot be parsed still marks a package, which has no scripts.
    pub fn read(files: Files, folder: &Utf8Path) -> Option<Self> {
        let text = files.read(&Field::known(folder.join("package.json")))?;
        let package = serde_json::from_str(text.text.trim_start_matches('\u{feff}'));
        Some(Self { folder: folder.into(), ..package.unwrap_or_default() })
    }

    pub fn script(&self, name: &str) -> Option<&str> {
        self.scripts.get(name)?.as_str()
    }

    /// A filter is a glob for the name, with or without its scope, or for the folder.
    fn fits(&self, filter: &str, cwd: &Utf8Path) -> bool {
        let unscoped = self.name.split_once('/').map_or(&*self.name, |(_, name)| name);
        let folder = TextPath::new(&TextPath::new(cwd).join(filter)).normalise();
        [&self.name, unscoped].iter().any(|name| Glob::borrowed(filter).matches(name))
            || Glob::new(folder).matches(self.folder.as_str())
    }
}

/// The packages that the options choose; nothing for a filter by dependencies or by changes.
pub fn chosen_members(files: Files, args: &Arguments, cwd: &Utf8Path) -> Option<Vec<Package>> {
    let (root, patterns) =
        cwd.ancestors().find_map(|folder| Some((folder, member_patterns(files, folder)?)))?;
    if !args.has_any(&["_members", "_every"]) {
        return Some(vec![Package::read(files, root)?]);
    }
    let is_plain = |text: &&str| !text.contains("...") && !text.contains(['!', '[', '{']);
    let filters = args.values("_members").iter().map(|filter| filter.as_known().filter(is_plain));
    let filters: Vec<&str> = filters.collect::<Option<_>>()?;
    let is_chosen =
        |package: &Package| filters.is_empty() || filters.iter().any(|it| package.fits(it, cwd));
    let folders = member_folders(files.host(), root, &patterns)?;
    Some(
        folders
            .iter()
            .filter_map(|folder| Package::read(files, folder))
            .filter(is_chosen)
            .collect(),
    )
}

/// The globs for a workspace's members, if `folder` is its root.
fn member_patterns(files: Files, folder: &Utf8Path) -> Option<Vec<String>> {
    if let Some(file) = files.read(&Field::known(folder.join("pnpm-workspace.yaml"))) {
        let lines = file.text.lines().skip_while(|line| !line.starts_with("packages:")).skip(1);
        let items = lines.take_while(|line| !line.starts_with(char::is_alphabetic));
        let items = items.filter_map(|line| line.trim().strip_prefix("- ")?.split(" #").next());
        return Some(items.map(|item| item.trim_matches([' ', '"', '\'']).to_owned()).collect());
    }
    let workspaces = Package::read(files, folder)?.workspaces;
    let list = workspaces.get("packages").unwrap_or(&workspaces).as_array()?;
    Some(list.iter().filter_map(Value::as_str).map(str::to_owned).collect())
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
            let excluded = Glob::new(root.join(excluded));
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
                names.map(|name| folder.join(name)).collect::<Vec<_>>()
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
