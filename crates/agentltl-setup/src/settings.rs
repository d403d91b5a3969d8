//! Looking into an agent's settings. A file that is missing or broken says nothing.

use camino::Utf8Path;
use serde_json::Value;

use crate::{Problem, files, layout};

/// The content of a JSON file, which may have comments.
pub fn json_settings(path: &Utf8Path) -> Value {
    let root = layout::json::parse(&text(path)).ok();
    root.and_then(|root| root.to_serde_value()).unwrap_or_default()
}

/// The content of a TOML file.
pub fn toml_settings(path: &Utf8Path) -> Value {
    toml_edit::de::from_str(&text(path)).unwrap_or_default()
}

/// The problem with a JSON file that sets `disableAllHooks`.
pub fn switched_off(path: &Utf8Path) -> Option<Problem> {
    (json_settings(path)["disableAllHooks"] == true).then(|| {
        Problem::new("hooks are switched off", format!("remove `disableAllHooks` from {path}"))
    })
}

fn text(path: &Utf8Path) -> String {
    files::plain(&files::read(path).ok().flatten().unwrap_or_default())
}
