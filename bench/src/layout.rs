//! Writes `crates/agentltl/hot.ld`: the code and data that a hook touches, which the linker then
//! keeps together. Spread over the binary, they cost a page fault every few calls.
//! `bench/run builds` measures that against a build without the list.

mod link_map;
mod script;

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};

use crate::Programs;
use crate::hooks::{ALLOWED, BUILD, Hooks, REFUSED};
use crate::parts::events::everyday_cases;
use crate::scratch::{Scratch, whole_library};
use crate::timing::Case;
use link_map::{LinkMap, Section};

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/agentltl/hot.ld");

pub fn write(programs: &Programs) -> Result<()> {
    let map = LinkMap::read(&programs.ours.with_extension("map"))?;
    let (usual, whole) = (Scratch::new("use: [recommended]")?, Scratch::new(&whole_library())?);
    let (hooks, all_on) =
        (Hooks::new(&programs.ours, &usual)?, Hooks::new(&programs.ours, &whole)?);
    let before = touched_by(&hooks.allowed("before a build", BUILD)?, &map)?;
    let after = touched_by(&hooks.after("after a build", BUILD)?, &map)?;
    ensure!(before.len() > 100, "the link map is not this program's");

    // The commoner an event, the fewer pages it is to be spread over.
    let mut groups = vec![&before & &after, before, after];
    for case in [
        hooks.allowed("before a search", ALLOWED)?,
        all_on.allowed("before a search, with all rules", ALLOWED)?,
        all_on.refused("a refusal", REFUSED)?,
    ] {
        groups.push(touched_by(&case, &map)?);
    }
    let mut rarer = BTreeSet::new();
    for case in everyday_cases(&programs.ours, &whole, &whole)? {
        rarer.extend(touched_by(&case, &map)?);
    }
    groups.push(rarer);
    Ok(std::fs::write(SCRIPT, script::keeping_together(&groups))?)
}

/// The sections that a case runs, reads or writes once its caches are there.
fn touched_by<'a>(case: &Case, map: &'a LinkMap) -> Result<BTreeSet<&'a Section>> {
    let trace = case.scratch.home.join("trace");
    case.once()?;
    case.under(&["valgrind", "--tool=lackey", "--trace-mem=yes", &format!("--log-file={trace}")])?;
    let accesses = std::fs::read_to_string(&trace).context("valgrind wrote no trace")?;
    // A line is the kind of an access, its address and its size: ` L 0021a058,8`.
    let address = |line: &str| u64::from_str_radix(line.get(3..)?.split_once(',')?.0, 16).ok();
    Ok(map.sections_at(accesses.lines().filter_map(address)))
}
