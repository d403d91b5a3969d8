//! Benchmarks and comparisons. `bench/run` builds what they need and starts this.

mod agents;
mod compare;
mod hooks;
mod layout;
mod parts;
mod scratch;
mod timing;

use anyhow::{Context, Result};
use camino::Utf8PathBuf;

/// The programs under test.
struct Programs {
    ours: Utf8PathBuf,
    /// The folder in which the peers are installed.
    peers: Utf8PathBuf,
}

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
    let named = |wanted: &String| {
        let mut all = parts::USUAL.iter().chain(parts::ON_REQUEST).copied();
        all.find(|(name, _)| name == wanted).with_context(|| format!("there is no part `{wanted}`"))
    };
    let chosen: Vec<_> = wanted.iter().map(named).collect::<Result<_>>()?;
    for (name, part) in if chosen.is_empty() { parts::USUAL } else { &chosen } {
        println!("\n## {name}\n");
        part(&programs)?;
    }
    Ok(())
}
