//! Benchmarks and comparisons. `bench/run` builds what they need and starts this.

mod agents;
mod compare;
mod layout;
mod library;
mod processes;
mod scratch;
mod timing;

use anyhow::{Context, Result, bail};
use camino::Utf8PathBuf;

/// The programs under test.
struct Programs {
    ours: Utf8PathBuf,
    /// The folder in which the peers are installed.
    peers: Utf8PathBuf,
}

type Part = fn(&Programs) -> Result<()>;

const PARTS: [(&str, Part); 8] = [
    ("hooks", processes::hooks),
    ("peers", processes::peers),
    ("scale", processes::scale),
    ("sizes", processes::sizes),
    ("tree", processes::tree),
    ("commands", processes::commands),
    ("replay", processes::replay),
    ("library", library::decisions),
];

fn main() -> Result<()> {
    let mut args = std::env::args().skip(1);
    let mut path = || args.next().map(Utf8PathBuf::from).context("start this through bench/run");
    let programs = Programs { ours: path()?, peers: path()? };
    let wanted: Vec<String> = args.collect();
    if wanted == ["compare"] {
        return compare::run(&programs);
    }
    if wanted == ["layout"] {
        return layout::write(&programs);
    }
    if let Some(unknown) = wanted.iter().find(|name| PARTS.iter().all(|(part, _)| part != name)) {
        bail!("there is no part `{unknown}`");
    }
    for (name, part) in
        PARTS.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|own| own == name))
    {
        println!("\n## {name}\n");
        part(&programs)?;
    }
    Ok(())
}
