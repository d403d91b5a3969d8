//! Lists `entries/*.yaml` for `lib.rs`, so that a new entry is just a new file.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::{env, error::Error, fs, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=entries");
    println!("cargo::rerun-if-changed=lists.yaml");
    let mut entries = Vec::new();
    for file in fs::read_dir("entries")? {
        let file = file?;
        if let Some(name) = file.file_name().to_str().and_then(|name| name.strip_suffix(".yaml")) {
            entries.push((name.to_owned(), fs::read_to_string(file.path())?));
        }
    }
    entries.sort();
    let mut digest = DefaultHasher::new();
    (&entries, fs::read_to_string("lists.yaml")?).hash(&mut digest);
    let code = format!("({:#x}, &{entries:?})", digest.finish());
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("entries.rs"), code)?)
}
