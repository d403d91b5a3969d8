//! This checkout, seen at the place where a transcript had its project.

use std::sync::Arc;

use agentltl_coding::Workspace;
use camino::{Utf8Path, Utf8PathBuf};
use cli_to_tools::{Child, Host, System, TextPath};

/// The workspace of a session that started in `cwd`, with the files of the checkout `ours`.
pub(super) fn workspace(ours: &Workspace, cwd: &Utf8Path) -> Workspace {
    let root = project_folder(&ours.root, cwd);
    let home = if root.starts_with(&ours.root) { None } else { home_above(&root) };
    Workspace {
        home: home.or_else(|| ours.home.clone()),
        host: Arc::new(Checkout { real: ours.root.clone(), seen_at: root.clone() }),
        ..Workspace::detached(root)
    }
}

/// A session may have started below the root of its project.
fn project_folder(checkout: &Utf8Path, cwd: &Utf8Path) -> Utf8PathBuf {
    let cwd = TextPath::new(cwd);
    let fitting: Vec<_> = cwd
        .ancestors()
        .filter_map(|folder| {
            let below = Utf8Path::new(cwd.relative_to(folder.as_str())?);
            checkout.child(below).is_dir().then(|| (folder, below.components().count()))
        })
        .collect();
    let by_path = fitting.iter().find(|(folder, _)| folder.as_str() == checkout);
    let by_name =
        || fitting.iter().find(|(folder, _)| Some(folder.file_name()) == checkout.file_name());
    // One name proves little: a project often holds a package that is named like its folder.
    let by_folders = || fitting.iter().rfind(|(_, depth)| *depth > 1);
    by_path.or_else(by_name).or_else(by_folders).map_or(cwd, |(folder, _)| *folder).as_str().into()
}

fn home_above(project: &Utf8Path) -> Option<Utf8PathBuf> {
    let is_home = |folder: &TextPath| {
        matches!(folder.names().collect::<Vec<_>>()[..], ["home" | "Users", _] | ["root"])
    };
    TextPath::new(project).ancestors().find(is_home).map(|home| home.as_str().into())
}

/// Knows nothing outside the project, and nothing in `.git`: today's branch is not the session's.
struct Checkout {
    real: Utf8PathBuf,
    seen_at: Utf8PathBuf,
}

impl Checkout {
    fn find(&self, path: &Utf8Path) -> Option<Utf8PathBuf> {
        let path = TextPath::new(path).normalise();
        let below = Utf8Path::new(TextPath::new(&path).relative_to(&self.seen_at)?);
        let is_in_git = below.iter().rev().skip(1).any(|folder| folder == ".git");
        (!is_in_git).then(|| self.real.child(below))
    }
}

impl Host for Checkout {
    fn read(&self, path: &Utf8Path) -> Option<String> {
        System.read(&self.find(path)?)
    }

    fn exists(&self, path: &Utf8Path) -> bool {
        self.find(path).is_some_and(|path| System.exists(&path))
    }

    fn is_dir(&self, path: &Utf8Path) -> bool {
        self.find(path).is_some_and(|path| System.is_dir(&path))
    }

    fn list(&self, folder: &Utf8Path, limit: usize) -> Vec<String> {
        self.find(folder).map(|folder| System.list(&folder, limit)).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_project_is_found_above_where_a_session_started() {
        let scratch = tempfile::tempdir().unwrap();
        let checkout = Utf8Path::from_path(scratch.path()).unwrap().join("shop");
        for folder in ["packages/api", "store", "shop"] {
            std::fs::create_dir_all(checkout.join(folder)).unwrap();
        }
        for (cwd, project) in [
            (checkout.join("shop").as_str(), checkout.as_str()),
            ("/home/ann/shop/store", "/home/ann/shop"),
            ("/home/ann/fork/packages/api", "/home/ann/fork"),
            ("/home/ann/store", "/home/ann/store"),
        ] {
            assert_eq!(project_folder(&checkout, cwd.into()).as_str(), project);
        }
    }
}
