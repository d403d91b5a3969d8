//! The commands that a person runs.

use anyhow::{Result, ensure};
use serde_json::Value;

use crate::Programs;
use crate::agents::{AGENTS, long_transcript};
use crate::hooks::{ALLOWED, Hooks, REFUSED};
use crate::scratch::{Scratch, whole_library};
use crate::timing::{Case, table};

pub fn commands(programs: &Programs) -> Result<()> {
    let scratch = Scratch::new(&whole_library())?;
    let hooks = Hooks::new(&programs.ours, &scratch)?;
    (0..100).try_for_each(|_| hooks.allowed("", ALLOWED)?.once().map(drop))?;
    hooks.refused("", REFUSED)?.once()?;
    scratch.write("trace.json", r#"["a", "b"]"#)?;
    let commands: [&[&str]; 19] = [
        &["--version"],
        &["status"],
        &["check", REFUSED],
        &["translate", ALLOWED],
        &["validate"],
        &["test"],
        &["tools"],
        &["library"],
        &["use", "no-force-push"],
        &["trace"],
        &["explain"],
        &["stats"],
        &["report", "-o", "-"],
        &["replay"],
        &["memory", "scan"],
        &["verify", "trace.json", "-f", "called(\"a\")"],
        &["schema"],
        &["install", "claude-code"],
        &["doctor", "claude-code"],
    ];
    let case = |words: &&[&str]| {
        Case::new(
            format!("`{}`", words[0]),
            &scratch,
            &[&[programs.ours.as_str()], *words].concat(),
        )
    };
    let cases: Vec<Case> =
        std::iter::once(Case::empty(&scratch)).chain(commands.iter().map(case)).collect();
    table(&cases, 30).map(drop)
}

pub fn replay(programs: &Programs) -> Result<()> {
    let scratch = Scratch::new("use: [recommended, tests-before-push]")?;
    scratch.write("all.yaml", &whole_library())?;
    let mut cases = Vec::new();
    for agent in AGENTS {
        let path = long_transcript(agent, &scratch, 100_000_000)?;
        for (what, file) in
            [("as `init` writes them", "AGENTLTL.yaml"), ("the whole library", "all.yaml")]
        {
            let command =
                [programs.ours.as_str(), "replay", "--agent", agent.name(), "--rules", file, &path];
            let summary: Value = serde_json::from_slice(
                &scratch.command(command[0]).args(&command[1..]).arg("--json").output()?.stdout,
            )?;
            ensure!(summary["calls"].as_u64() > Some(10_000), "{}: {summary}", agent.name());
            cases.push(Case::new(
                format!("100 MB of {}, {} calls; {what}", agent.name(), summary["calls"]),
                &scratch,
                &command,
            ));
        }
    }
    let speeds: Vec<String> =
        table(&cases, 3)?.iter().map(|millis| format!("{:.0}", 100_000.0 / millis)).collect();
    println!("That is {} MB a second.", speeds.join(", "));
    Ok(())
}
