//! Events that need facts from git, beside `git status` in the same repository.

use std::time::Duration;

use anyhow::Result;

use crate::Programs;
use crate::hooks::Hooks;
use crate::scratch::Scratch;
use crate::timing::{Case, slow_table, table};

/// Git and the fingerprint both read a file again if it has only just changed.
fn let_files_age() {
    std::thread::sleep(Duration::from_secs(3));
}

pub fn tree(programs: &Programs) -> Result<()> {
    let scratch = Scratch::new("use: [tests-before-push]")?;
    for n in 0..50_000 {
        scratch.write(
            format!("src/area{}/part{}/file{n}.py", n % 50, n / 50 % 40),
            &format!("value = {n}\n").repeat(60),
        )?;
    }
    scratch.commit()?;
    let_files_age();
    let hooks = Hooks::new(&programs.ours, &scratch)?;
    println!(
        "The first fingerprint, which reads every file, took {:.0} ms.\n",
        hooks.allowed("", "pytest")?.once()?
    );
    let status = Case::new("`git status` in 50,000 files", &scratch, &["git", "status"]);
    table(
        &[
            status.clone(),
            hooks.allowed("a push, nothing changed", "git push")?,
            hooks.allowed("a call that needs no fingerprint", "ls")?,
        ],
        30,
    )?;
    let mut changing = hooks.refused("a push, one file changed just before", "git push")?;
    let script = format!("echo $$ >> src/app.py; exec {} hook claude-code", programs.ours);
    changing.command = vec!["/bin/sh".into(), "-c".into(), script];
    table(&[status, changing], 30).map(drop)
}

pub fn delete(programs: &Programs) -> Result<()> {
    for folders in [600, 1800] {
        let scratch = Scratch::new("use: [recommended]")?;
        for n in 0..folders {
            scratch
                .write(format!("packages/p{n}/package.json"), &format!(r#"{{"name": "p{n}"}}"#))?;
            scratch
                .write(format!("packages/p{n}/src/index.js"), &format!("export default {n};"))?;
        }
        scratch.commit()?;
        let_files_age();
        let hooks = Hooks::new(&programs.ours, &scratch)?;
        let refused = |line| hooks.refused(&format!("`{line}`"), line);
        let names: String = (0..folders).map(|n| format!(" packages/p{n}")).collect();
        let by_name = format!("rm -rf{names} && git push --force");
        let cases = [
            Case::new(format!("`git status`, {folders} folders"), &scratch, &["git", "status"]),
            // Allowing it takes git's word that every folder can be restored. A glob of very many
            // names may be left unexpanded, and then a question is right too.
            Case {
                refuses: (folders == 600).then_some(false),
                ..hooks.allowed("`rm -rf packages/*`", "rm -rf packages/*")?
            },
            Case { says: "no-force-push", ..refused("rm -rf packages/* && git push --force")? },
            Case { says: "no-force-push", ..hooks.refused("the same, each by name", &by_name)? },
        ];
        slow_table(&cases, 40)?;
    }
    Ok(())
}
