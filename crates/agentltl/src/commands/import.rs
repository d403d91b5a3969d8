//! `import`: another guard's rules as a rule file.

use std::io::Write;

use agentltl_authoring::watches::Import;
use anyhow::{Context, Result};
use camino::{Utf8Path, Utf8PathBuf};

use super::Outcome;
use crate::style::{counted, inert};

pub(super) fn watches(path: &Utf8Path, output: Option<&Utf8Path>) -> Outcome {
    let mut import = Import::default();
    for file in sets(path)? {
        match std::fs::read_to_string(&file) {
            _ if file.as_str().ends_with(".disabled") && file != path => {
                import.notes.push(format!("{file}: the set is switched off, and was left out"));
            }
            _ if file.extension() == Some("yaml") && file != path => {
                import
                    .notes
                    .push(format!("{file}: only *.yml files are sets; name it to import it"));
            }
            Ok(text) => import.add(file.as_str(), &text),
            Err(error) => import.lost.push(format!("{file}: the whole set: {error}")),
        }
    }
    match output {
        Some(file) => std::fs::File::create_new(file)
            .and_then(|mut new| new.write_all(import.text().as_bytes()))
            .with_context(|| format!("{file} cannot be created"))?,
        None => std::io::stdout().write_all(import.text().as_bytes())?,
    }
    let mut errors = std::io::stderr();
    for (label, lines) in [("note", &import.notes), ("not imported", &import.lost)] {
        lines.iter().try_for_each(|line| writeln!(errors, "{label}: {}", inert(line)))?;
    }
    writeln!(errors, "Imported {}.", counted(import.carried, "rule"))?;
    Ok(import.lost.is_empty())
}

/// The file itself, or the sets in a folder or in its `watches`, in the order of their names.
fn sets(path: &Utf8Path) -> Result<Vec<Utf8PathBuf>> {
    if path.is_file() {
        return Ok(vec![path.to_owned()]);
    }
    let folder = Some(path.join("watches")).filter(|inner| inner.is_dir()).unwrap_or(path.into());
    let names = folder.read_dir_utf8().and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let names = names.with_context(|| format!("{folder} cannot be read"))?;
    let is_set = |file: &Utf8PathBuf| {
        [".yml", ".yaml", ".yml.disabled"].iter().any(|end| file.as_str().ends_with(end))
    };
    let mut files: Vec<_> = names.into_iter().map(|name| name.into_path()).filter(is_set).collect();
    anyhow::ensure!(!files.is_empty(), "{folder} holds no *.yml sets");
    files.sort();
    Ok(files)
}
