//! Other guards on the same lines. Each has a scratch home and its own starting rules.

use agentltl_coding::harness::Moment;
use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::Programs;
use crate::hooks::{ALLOWED, BUILD, Hooks, REFUSED};
use crate::scratch::{Scratch, whole_library};
use crate::timing::{Case, table};

/// A few days of an agent's work in one project.
const MANY_CALLS: usize = 2000;

pub fn termaxa(programs: &Programs) -> Result<()> {
    let termaxa = programs.peers.join("termaxa/bin/termaxa");
    for (line, refuses) in [(BUILD, false), (ALLOWED, false), (REFUSED, true)] {
        // Both guards remember, so no line meets what another has left behind.
        let (usual, whole) = (Scratch::new("use: [recommended]")?, Scratch::new(&whole_library())?);
        let theirs = Scratch::new("rules: []")?;
        let set_up = theirs.command(termaxa.as_str()).args(["init", "--claude-code"]).output()?;
        ensure!(set_up.status.success(), "termaxa init: {set_up:?}");
        theirs.commit()?;
        let of_ours = |rules: &str, scratch| {
            let (hooks, name) =
                (Hooks::new(&programs.ours, scratch)?, format!("AgentLTL, {rules}"));
            if refuses { hooks.refused(&name, line) } else { hooks.allowed(&name, line) }
        };
        let name = format!("termaxa 0.21.7, `{}`", line.replace('|', "\\|"));
        let cases = [
            of_ours("`recommended`", &usual)?,
            of_ours("the whole library", &whole)?,
            Case {
                input: Hooks::new(&termaxa, &theirs)?.payloads.at(Moment::Before, line)?,
                refuses: Some(refuses),
                ..Case::new(name, &theirs, &[termaxa.as_str(), "hook"])
            },
        ];
        table(&cases, 300)?;
        if line == BUILD {
            println!("The same when each has judged {MANY_CALLS} more calls:\n");
            (0..MANY_CALLS)
                .try_for_each(|_| cases.iter().try_for_each(|own| own.once().map(drop)))?;
            table(&cases, 300)?;
        }
    }
    Ok(())
}

/// The peers that run in an interpreter.
pub fn interpreted(programs: &Programs) -> Result<()> {
    let (ours, theirs) = (Scratch::new(&whole_library())?, Scratch::new("rules: []")?);
    let (python, node) = (
        programs.peers.join("python/bin/agentltl"),
        programs.peers.join("node_modules/.bin/cc-safety-net"),
    );
    let listed: Value = serde_json::from_slice(
        &theirs.command(python.as_str()).args(["library", "--json"]).output()?.stdout,
    )?;
    let names: Vec<&Value> = listed
        .as_array()
        .context("the Python package lists no library")?
        .iter()
        .map(|entry| &entry["name"])
        .collect();
    theirs.write("AGENTLTL.yaml", &json!({"use": names}).to_string())?;
    let (hooks, their_hooks) =
        (Hooks::new(&programs.ours, &ours)?, Hooks::new(&programs.ours, &theirs)?);
    for (what, line, refuses) in [("allowed", ALLOWED, false), ("refused", REFUSED, true)] {
        let name = format!("AgentLTL hook, {what}");
        let peer = |name: &str, command: &[&str]| Case {
            refuses: Some(refuses),
            ..Case::new(name, &theirs, command)
        };
        let cases = [
            if refuses { hooks.refused(&name, line)? } else { hooks.allowed(&name, line)? },
            peer("agentltl-coding 0.2.6, `check`", &[python.as_str(), "check", line]),
            Case {
                input: their_hooks.payloads.at(Moment::Before, line)?,
                ..peer("cc-safety-net 2.4.5, hook", &[node.as_str(), "hook", "--claude-code"])
            },
        ];
        table(&cases, 40)?;
    }
    Ok(())
}
