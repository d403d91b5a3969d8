//! The shape of the workspace's own source.

#![cfg(test)]

mod circles;
mod source;

use std::process::Command;

use agentltl_coding::harness::files;
use camino::{Utf8Path, Utf8PathBuf};
use serde_json::Value;

/// The root file of each library and program, and that of each test and example if `all`.
fn crate_roots(all: bool) -> Vec<Utf8PathBuf> {
    let output = Command::new(env!("CARGO"))
        .args(["metadata", "--no-deps", "--offline", "--format-version=1"])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    let metadata: Value = serde_json::from_slice(&output.stdout).unwrap();
    let packages = metadata["packages"].as_array().unwrap();
    let roots: Vec<_> = packages
        .iter()
        .flat_map(|package| package["targets"].as_array().unwrap())
        .filter(|target| all || target["kind"][0] == "lib" || target["kind"][0] == "bin")
        .map(|target| target["src_path"].as_str().unwrap().into())
        .collect();
    assert!(roots.len() >= packages.len(), "{roots:?}");
    roots
}

#[test]
fn no_crate_has_a_circle_between_its_top_level_modules() {
    let workspace = Utf8Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let found: Vec<_> = crate_roots(false).iter().flat_map(|root| circles::find(root)).collect();
    assert!(found.is_empty(), "\n{}", found.join("\n").replace(&format!("{workspace}/"), ""));
}

/// Editors, searches and backups skip a folder of that name as build output.
#[test]
fn no_source_folder_is_called_target() {
    let roots = crate_roots(true);
    // A build script is beside the manifest, where real build output may be.
    let folders = roots.iter().filter_map(|root| root.parent());
    let folders = folders.filter(|folder| !folder.join("Cargo.toml").exists());
    let found: Vec<_> = folders.flat_map(called_target).collect();
    assert!(found.is_empty(), "rename {found:?}");
}

fn called_target(folder: &Utf8Path) -> Vec<Utf8PathBuf> {
    let inner = files::entries(folder).into_iter().filter(|path| path.is_dir());
    inner
        .flat_map(|path| if path.ends_with("target") { vec![path] } else { called_target(&path) })
        .collect()
}

#[test]
fn a_folder_called_target_is_found_at_any_depth() {
    let scratch = tempfile::tempdir().unwrap();
    let source = Utf8Path::from_path(scratch.path()).unwrap();
    std::fs::create_dir_all(source.join("a/target")).unwrap();
    std::fs::create_dir_all(source.join("targets")).unwrap();
    std::fs::write(source.join("target"), "").unwrap();
    assert_eq!(called_target(source), [source.join("a/target")]);
}
