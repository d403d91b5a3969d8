//! Writes the plugins and marketplace manifests into the repository.

use std::error::Error;
use std::fs;
use std::path::Path;

use agentltl_e2e::AGENTS;

fn main() -> Result<(), Box<dyn Error>> {
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    for (name, text) in agentltl_setup::plugin::files(&AGENTS)? {
        let path = repository.join(name);
        fs::create_dir_all(path.with_file_name(""))?;
        fs::write(path, text)?;
    }
    Ok(())
}
