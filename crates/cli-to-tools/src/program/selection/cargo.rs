//! What `cargo test` covers depends on the manifest where it starts.

use serde_json::Value;

use crate::files::Files;
use crate::path::Child;
use crate::selection::Selection;

const WORKSPACE: &str = "--workspace";

/// Moves a selection to its workspace's root, and notes the packages that it runs unasked.
pub fn place_in_workspace(files: Files, selection: &mut Selection) {
    if files.local_cwd().is_none() {
        return;
    }
    let start = selection.folder.clone();
    let mut manifests = start
        .ancestors()
        .filter_map(|folder| Some((folder, files.read_data(&folder.child("Cargo.toml"))?)));
    let Some((own_folder, own)) = manifests.next() else { return };
    let is_root = |manifest: &Value| manifest.get("workspace").is_some();
    let root = if is_root(&own) { None } else { manifests.find(|(_, it)| is_root(it)) };
    selection.folder = root.as_ref().map_or(own_folder, |(folder, _)| folder).into();

    let runs_all = selection.additions.iter().any(|addition| addition == WORKSPACE);
    selection.additions.retain(|addition| addition != WORKSPACE);
    if runs_all || !selection.names.is_empty() {
        return;
    }
    if let Some(members) = own["workspace"].get("default-members") {
        selection.implied.push(format!("default members {members}"));
    } else if root.is_some() || own["workspace"].get("members").is_some() {
        selection.implied.extend(own["package"]["name"].as_str().map(str::to_owned));
    }
}
