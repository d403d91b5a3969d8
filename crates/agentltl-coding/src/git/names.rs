//! The names that git prints, which need not be UTF-8.

use std::path::PathBuf;

use camino::Utf8Path;
pub(super) use cli_to_tools::decode_names as decode;

/// The file behind a decoded name.
pub(super) fn on_disk(root: &Utf8Path, name: &str) -> PathBuf {
    cli_to_tools::on_disk(&root.join(name)).into_owned()
}
