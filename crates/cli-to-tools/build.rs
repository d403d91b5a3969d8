//! Compiles and checks `specs/*.yaml`, so that a wrong spec fails the build and a look-up at run
//! time parses nothing.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

#[path = "src/spec/compile.rs"]
mod compile;
#[path = "src/spec/names.rs"]
mod names;
#[path = "src/spec/node.rs"]
#[expect(dead_code, reason = "only the library asks about roles")]
mod node;
#[path = "src/spec/selection.rs"]
mod selection;
#[path = "src/spec/sentence.rs"]
mod sentence;
#[path = "src/spec/step.rs"]
mod step;
#[path = "src/spec/summary.rs"]
mod summary;
#[path = "src/spec/usage.rs"]
mod usage;
#[path = "src/spec/written.rs"]
#[expect(dead_code, reason = "only the library lists the keys")]
mod written;

/// Keeps the verbs of the list of launchers, whose code is not built yet.
macro_rules! launchers {
    ($($verb:literal => $launcher:expr,)*) => { &[$($verb),*] };
}
const LAUNCHERS: &[&str] = include!("src/launch/list.rs");

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=specs");
    let mut compiler = compile::Compiler {
        existing: &|_| None,
        program_key: node::identifier,
        launchers: LAUNCHERS,
        table: compile::Table::new(),
    };
    for entry in fs::read_dir("specs")? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "yaml") {
            let in_file = |error: &dyn Error| format!("{}: {error}", path.display());
            let specs: BTreeMap<String, written::Spec> =
                serde_saphyr::from_str(&fs::read_to_string(&path)?).map_err(|e| in_file(&e))?;
            for (names, spec) in &specs {
                compiler.add(names, spec).map_err(|e| in_file(&e))?;
            }
        }
    }
    write_table(&compiler.table, &PathBuf::from(env::var("OUT_DIR")?))
}

/// Writes the files that `src/spec/bundled.rs` includes.
fn write_table(table: &compile::Table, out: &Path) -> Result<(), Box<dyn Error>> {
    // Offsets and not pointers: the loader would have to relocate every pointer at each start.
    let (mut keys, mut nodes, mut index) = (String::new(), Vec::new(), String::from("&[(0, 0),"));
    let mut summaries = Vec::new();
    for (key, node) in table {
        let summary = postcard::from_bytes::<node::Node>(node)?.summary;
        summaries.extend((!summary.is_empty()).then_some((key, summary)));
        keys.push_str(key);
        nodes.extend_from_slice(node);
        write!(index, "({}, {}),", keys.len(), nodes.len())?;
    }
    let digest = xxhash_rust::xxh3::xxh3_64(&postcard::to_stdvec(table)?);
    fs::write(out.join("keys.txt"), keys)?;
    fs::write(out.join("nodes.bin"), nodes)?;
    fs::write(out.join("index.rs"), index + "]")?;
    fs::write(out.join("summaries.bin"), postcard::to_stdvec(&summaries)?)?;
    fs::write(out.join("digest.rs"), digest.to_string())?;
    Ok(())
}
