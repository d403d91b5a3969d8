//! The scripts of a `package.json`, and of the members of its workspace.

use std::collections::BTreeMap;
use std::rc::Rc;

use camino::{Utf8Path, Utf8PathBuf};
use serde::Deserialize;
use serde_json::Value;

use super::arguments::Parsed;
use crate::expand::Field;
use crate::place::{base_name, normalise};
use crate::shell::Shell;
use crate::{Flow, Glob, Origin};

/// In a larger workspace, reading every manifest would cost too much.
const MAX_MEMBERS: usize = 64;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Package {
    name: String,
    scripts: BTreeMap<String, Value>,
    workspaces: Value,
    #[serde(skip)]
    folder: Utf8PathBuf,
}

impl Shell<'_> {
    /// Runs the script that the first operand names, in the nearest package or the chosen ones.
    pub(super) fn package_script(
        &mut self,
        parsed: &Parsed,
        mut operands: Vec<Field>,
    ) -> Option<Flow> {
        operands.retain(|word| !word.is("--"));
        // `yarn workspace web run build`
        let verb =
            usize::from(parsed.has("_members") && operands.len() > 1 && operands[0].is("run"));
        let (name, arguments) = operands[verb..].split_first()?;
        let name = name.as_known()?;
        let cwd = Utf8PathBuf::from(self.state.cwd.as_known().filter(|_| !self.state.remote)?);
        let packages = match parsed.holds("_members|_every|_root") {
            true => self.chosen_members(parsed, &cwd)?,
            false => vec![cwd.ancestors().find_map(|folder| self.package(folder))?],
        };
        let run = |package: &Package| self.run_package_script(parsed, package, name, arguments);
        let mut flows: Vec<Flow> = packages.iter().filter_map(run).collect();
        if flows.len() > 1 { Some(Flow::Pipefail(flows)) } else { flows.pop() }
    }

    fn package(&mut self, folder: &Utf8Path) -> Option<Package> {
        let text = self.read_file(&Field::known(folder.join("package.json").as_str()))?;
        let package = serde_json::from_str(text.text.trim_start_matches('\u{feff}'));
        Some(Package { folder: folder.into(), ..package.unwrap_or_default() })
    }

    /// Nothing for a filter that goes by dependencies or by changes.
    fn chosen_members(&mut self, parsed: &Parsed, cwd: &Utf8Path) -> Option<Vec<Package>> {
        let (root, patterns) =
            cwd.ancestors().find_map(|folder| Some((folder, self.member_patterns(folder)?)))?;
        if !parsed.holds("_members|_every") {
            return Some(vec![self.package(root)?]);
        }
        let filters = parsed.values("_members").iter().map(|filter| {
            filter
                .as_known()
                .filter(|text| !text.contains("...") && !text.contains(['!', '[', '{']))
        });
        let filters: Vec<&str> = filters.collect::<Option<_>>()?;
        let chosen = |package: &Package| {
            let fits = |filter: &&str| {
                [&package.name, base_name(&package.name)]
                    .iter()
                    .any(|name| Glob::new(*filter).matches(name))
                    || Glob::new(normalise(cwd.join(filter).as_str()))
                        .matches(package.folder.as_str())
            };
            filters.is_empty() || filters.iter().any(fits)
        };
        let folders = self.member_folders(root, &patterns)?;
        Some(folders.iter().filter_map(|folder| self.package(folder)).filter(chosen).collect())
    }

    /// The globs for a workspace's members, if `folder` is its root.
    fn member_patterns(&mut self, folder: &Utf8Path) -> Option<Vec<String>> {
        if let Some(file) =
            self.read_file(&Field::known(folder.join("pnpm-workspace.yaml").as_str()))
        {
            let lines = file.text.lines().skip_while(|line| !line.starts_with("packages:")).skip(1);
            let items = lines.take_while(|line| !line.starts_with(char::is_alphabetic));
            let items = items.filter_map(|line| line.trim().strip_prefix("- ")?.split(" #").next());
            return Some(
                items.map(|item| item.trim_matches([' ', '"', '\'']).to_owned()).collect(),
            );
        }
        let workspaces = self.package(folder)?.workspaces;
        let list = workspaces.get("packages").unwrap_or(&workspaces).as_array()?;
        Some(list.iter().filter_map(Value::as_str).map(str::to_owned).collect())
    }

    /// `**` is taken as one level.
    fn member_folders(&self, root: &Utf8Path, patterns: &[String]) -> Option<Vec<Utf8PathBuf>> {
        let mut members = Vec::new();
        for pattern in patterns.iter().take(MAX_MEMBERS) {
            if let Some(excluded) = pattern.strip_prefix('!') {
                let excluded = Glob::new(root.join(excluded).as_str());
                members.retain(|member: &Utf8PathBuf| !excluded.matches(member.as_str()));
                continue;
            }
            let mut folders = vec![root.to_owned()];
            for part in pattern.split('/').filter(|part| !matches!(*part, "" | ".")) {
                let inside = |folder: &Utf8PathBuf| {
                    let names = match part.contains('*') {
                        true => self.place.host.list(folder, MAX_MEMBERS + 1),
                        false => vec![part.to_owned()],
                    };
                    let names = names.iter().filter(|name| Glob::new(part).matches(name));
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

    fn run_package_script(
        &mut self,
        parsed: &Parsed,
        package: &Package,
        name: &str,
        arguments: &[Field],
    ) -> Option<Flow> {
        let script = |name: &str| package.scripts.get(name)?.as_str();
        let (manifest, main) = (package.folder.join("package.json"), script(name)?);
        let key = format!("{manifest} {name}");
        if self.is_active(&key) {
            return None;
        }
        let hook = |prefix| {
            script(&format!("{prefix}{name}"))
                .filter(|_| !parsed.has("_ignore_scripts"))
                .map(str::to_owned)
        };
        let main = if arguments.is_empty() { main.to_owned() } else { format!("{main} \"$@\"") };
        let folder = Rc::new(Field::known(package.folder.as_str()));
        Some(self.follow(Origin::Recipe(manifest), &key, |shell| {
            let run = |code: String| {
                shell.new_shell(|shell| {
                    shell.state.cwd = Rc::clone(&folder);
                    shell.state.arguments = Rc::new(arguments.to_vec());
                    shell.code(&Field::known(code))
                })
            };
            let mut steps: Vec<Flow> =
                [hook("pre"), Some(main), hook("post")].into_iter().flatten().map(run).collect();
            if steps.len() == 1 { steps.remove(0) } else { Flow::And(steps) }
        }))
    }
}
