//! The events of an ordinary session.

use agentltl_coding::harness::Moment;
use anyhow::{Context, Result};
use camino::Utf8Path;
use serde_json::json;

use crate::Programs;
use crate::agents::AGENTS;
use crate::hooks::{ALLOWED, BUILD, COMMIT, Hooks, LOOP, REFUSED};
use crate::scratch::{Scratch, whole_library};
use crate::timing::{Case, table};

/// Each event of each agent. Those at the edges of a turn happen in `turns`.
pub fn everyday_cases<'a>(
    program: &'a Utf8Path,
    calls: &'a Scratch,
    turns: &'a Scratch,
) -> Result<Vec<Case<'a>>> {
    let mut cases = Vec::new();
    for (index, agent) in AGENTS.iter().enumerate() {
        let (name, hooks) = (agent.name(), Hooks::of(*agent, program, calls)?);
        cases.push(hooks.allowed(&format!("{name}: before, allowed"), ALLOWED)?);
        cases.push(hooks.refused(&format!("{name}: before, refused"), REFUSED)?);
        cases.push(hooks.after(&format!("{name}: after"), ALLOWED)?);
        if index == 0 {
            let file = calls.project.join("src/app.py");
            let edit = json!({"file_path": file, "old_string": "1", "new_string": "total(cart)"});
            cases.push(hooks.file_tool(&format!("{name}: before an edit"), "Edit", &edit)?);
            cases.push(hooks.file_tool(
                &format!("{name}: before a read"),
                "Read",
                &json!({"file_path": file}),
            )?);
            cases.push(hooks.refused(&format!("{name}: before a commit, asked"), COMMIT)?);
            cases.push(hooks.allowed(&format!("{name}: before a loop"), LOOP)?);
        }
        for (event, moment) in
            [("start", Moment::Start), ("prompt", Moment::Prompt), ("finish", Moment::Finish)]
        {
            cases.push(
                Hooks::of(*agent, program, turns)?.event(&format!("{name}: {event}"), moment)?,
            );
        }
    }
    Ok(cases)
}

pub fn hooks(programs: &Programs) -> Result<()> {
    let library = whole_library();
    let (all, plain) = (
        Scratch::new(&library)?,
        Scratch::new(&format!("{library}disable: [tests-before-finishing]\n"))?,
    );
    table(
        &[vec![Case::empty(&all)], everyday_cases(&programs.ours, &all, &plain)?].concat(),
        1000,
    )?;
    let hooks = Hooks::new(&programs.ours, &all)?;
    let fingerprinting = [
        Case::new("`git status`", &all, &["git", "status"]),
        Case::empty(&all),
        hooks.event("prompt, with a fingerprint", Moment::Prompt)?,
        hooks.event("finish, with a fingerprint", Moment::Finish)?,
        hooks.allowed("before a test run", "cargo test 2>&1 | tail")?,
    ];
    table(&fingerprinting, 200).map(drop)
}

/// This build beside the others that `AGENTLTL_OTHERS` lists, to learn what a change buys.
pub fn builds(programs: &Programs) -> Result<()> {
    let others = std::env::var("AGENTLTL_OTHERS").context("AGENTLTL_OTHERS names no build")?;
    let builds: Vec<&Utf8Path> =
        std::iter::once(&*programs.ours).chain(others.split(':').map(Utf8Path::new)).collect();
    // A build accepts only its own caches, so each has a project to itself.
    let rules = whole_library() + "disable: [tests-before-finishing]\n";
    let scratches = builds.iter().map(|_| Scratch::new(&rules)).collect::<Result<Vec<_>>>()?;
    let mut by_event: [Vec<Case>; 4] = Default::default();
    for (build, scratch) in builds.iter().zip(&scratches) {
        let hooks = Hooks::new(build, scratch)?;
        let name = |event| format!("{}: {event}", build.file_name().unwrap_or_default());
        by_event[0].push(hooks.allowed(&name("before, allowed"), BUILD)?);
        by_event[1].push(hooks.refused(&name("before, refused"), REFUSED)?);
        by_event[2].push(hooks.after(&name("after"), BUILD)?);
        by_event[3].push(hooks.event(&name("prompt"), Moment::Prompt)?);
    }
    by_event.iter().try_for_each(|cases| table(cases, 2000).map(drop))
}
