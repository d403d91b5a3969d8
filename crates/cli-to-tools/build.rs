//! Compiles `specs/*.yaml` into one sorted table, so that a lookup at run time parses nothing.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

#[path = "src/spec/compile.rs"]
mod compile;
#[path = "src/spec/node.rs"]
mod node;
#[path = "src/spec/schema.rs"]
mod schema;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=specs");
    let mut compiler = compile::Compiler { existing: &|_| None, table: compile::Table::new() };
    for entry in fs::read_dir("specs")? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "yaml") {
            let in_file = |error: &dyn Error| format!("{}: {error}", path.display());
            let specs: BTreeMap<String, schema::Spec> =
                serde_saphyr::from_str(&fs::read_to_string(&path)?).map_err(|e| in_file(&e))?;
            for (names, spec) in &specs {
                compiler.add(None, names, spec).map_err(|e| in_file(&e))?;
            }
        }
    }

    // Offsets and not pointers: the loader would have to relocate every pointer at each start.
    let (mut keys, mut nodes, mut index) = (String::new(), Vec::new(), String::from("&[(0, 0),"));
    for (key, node) in &compiler.table {
        keys.push_str(key);
        nodes.extend_from_slice(node);
        write!(index, "({}, {}),", keys.len(), nodes.len())?;
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("keys.txt"), keys)?;
    fs::write(out.join("nodes.bin"), nodes)?;
    fs::write(out.join("index.rs"), index + "]")?;
    Ok(())
}
