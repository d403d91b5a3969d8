//! Writes `crates/agentltl/hot.ld`: the functions that a hook runs, which the linker then keeps
//! together. Spread over the binary, they cost a page fault every few calls, and a hook
//! takes a sixth longer. `bench/run builds` measures that against a build without the list.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};

use crate::Programs;
use crate::hooks::{BUILD, Hooks};
use crate::parts::events::everyday_cases;
use crate::scratch::{Scratch, whole_library};

const HEADER: &str =
    "/* Written by `bench/run layout`. A stale list only makes the start a little slower. */";

pub fn write(programs: &Programs) -> Result<()> {
    let scratch = Scratch::new(&whole_library())?;
    let profile = scratch.home.join("profile");
    let mut patterns = BTreeSet::new();
    let mut cases = everyday_cases(&programs.ours, &scratch, &scratch)?;
    cases.push(Hooks::new(&programs.ours, &scratch)?.allowed("before a build", BUILD)?);
    for case in cases {
        case.once()?;
        let output = format!("--callgrind-out-file={profile}");
        case.under(&[
            "valgrind",
            "--tool=callgrind",
            "--demangle=no",
            "--compress-strings=no",
            &output,
        ])?;
        let text = std::fs::read_to_string(&profile).context("valgrind wrote no profile")?;
        patterns.extend(text.lines().filter_map(|line| pattern(line.strip_prefix("fn=")?)));
    }
    ensure!(patterns.len() > 100, "the program has no symbols");
    // Another version or source of any crate changes those hashes; then all instances come along.
    let stems = patterns.iter().filter_map(|pattern| pattern.rsplit_once("17h"));
    let generics = stems.filter(|(_, hash)| *hash != "*").map(|(path, _)| format!("{path}17h*"));
    let list = |patterns: &BTreeSet<String>| -> String {
        patterns.iter().map(|pattern| format!("    .text.{pattern}\n")).collect()
    };
    let (exact, loose) = (list(&patterns), list(&generics.collect()));
    let script = format!(
        "{HEADER}\nSECTIONS {{\n  .text.hot : {{ *(\n{exact}  ) *(\n{loose}  ) }}\n}} INSERT BEFORE .text;\n"
    );
    println!("{} functions", patterns.len());
    Ok(std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/agentltl/hot.ld"), script)?)
}

/// A Rust symbol without the hashes that change with the toolchain and the dependencies. A generic
/// function keeps its hash, or all its other instances would come along.
fn pattern(symbol: &str) -> Option<String> {
    let symbol = symbol.split('\'').next()?;
    if symbol.starts_with("_ZN") {
        let (path, hash) = symbol.rsplit_once("17h")?;
        let is_ours = ["agentltl", "cli_to_tools"].iter().any(|name| path.contains(name));
        return Some(format!("{path}17h{}*", if is_ours { "" } else { hash.get(..16)? }));
    }
    let mut parts = symbol.strip_prefix("_R")?.split('.').next()?.split("Cs");
    let first = parts.next()?;
    let rest: String = parts
        .map(|part| format!("Cs*{}", part.split_once('_').map_or("", |(_, rest)| rest)))
        .collect();
    Some(format!("_R{first}{rest}*"))
}
