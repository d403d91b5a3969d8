//! Events that need facts from git, beside `git status` in the same repository.

use std::time::Duration;

use anyhow::Result;
use serde_json::json;

use crate::Programs;
use crate::hooks::Hooks;
use crate::scratch::Scratch;
use crate::timing::{Case, slow_table, table};

/// Git and the fingerprint both read a file again if it has only just changed.
fn let_files_age() {
    std::thread::sleep(Duration::from_secs(3));
}

fn source_file(n: usize) -> String {
    format!("src/area{}/part{}/file{n}.py", n % 50, n / 50 % 40)
}

fn repository(rules: &str, files: usize) -> Result<Scratch> {
    let scratch = Scratch::new(rules)?;
    for n in 0..files {
        scratch.write(source_file(n), &format!("value = {n}\n").repeat(60))?;
    }
    scratch.commit()?;
    let_files_age();
    Ok(scratch)
}

pub fn tree(programs: &Programs) -> Result<()> {
    let scratch = repository("use: [tests-before-push]", 50_000)?;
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

pub fn changes(programs: &Programs) -> Result<()> {
    const RULES: &str = "use: [no-weakening-tests, no-silencing-checks, no-committing-secrets, \
        no-committing-conflict-markers, no-committing-large-binaries]";
    for files in [1000, 50_000] {
        let scratch = repository(RULES, files)?;
        let hooks = Hooks::new(&programs.ours, &scratch)?;
        let status =
            Case::new(format!("`git status` in {files} files"), &scratch, &["git", "status"]);
        // Git reads the files of the last moment before a commit again, until it has saved its index.
        status.once()?;
        println!("The first sight took {:.0} ms.\n", hooks.allowed("", "ls")?.once()?);
        let commit = |name| hooks.allowed(name, "git commit -am work");
        let edit = "sed -i s/value/price/ src/area1/part0/file1.py";
        table(
            &[
                status.clone(),
                hooks.allowed("a call that changes nothing", "ls")?,
                hooks.allowed("an edit with `sed -i`", edit)?,
                commit("a commit, nothing changed")?,
            ],
            30,
        )?;
        let change = |from: usize| {
            let text = |n| format!("value = {n}\n").repeat(50) + "price = 1\n";
            (from..from + 20).try_for_each(|n| scratch.write(source_file(n), &text(n)))
        };
        change(0)?;
        table(&[status.clone(), commit("a commit, 20 files changed")?], 30)?;
        scratch.commit()?;
        change(20)?;
        table(
            &[status, hooks.allowed("a push, 20 files committed and 20 changed", "git push")?],
            30,
        )?;
    }
    Ok(())
}

pub fn loss(programs: &Programs) -> Result<()> {
    for files in [1000, 50_000] {
        let scratch = repository("use: [recommended]", files)?;
        (0..20).try_for_each(|n| scratch.write(source_file(n), "value = 0\n"))?;
        (0..20).try_for_each(|n| scratch.write(format!("drafts/{n}.md"), "text\n"))?;
        let_files_age();
        let hooks = Hooks::new(&programs.ours, &scratch)?;
        let asked = |line| {
            Ok::<_, anyhow::Error>(Case {
                says: "would lose",
                ..hooks.refused(&format!("`{line}`"), line)?
            })
        };
        let edit = json!({"file_path": scratch.project.join(source_file(0)), "old_string": "0", "new_string": "1"});
        let cases = [
            Case::new(format!("`git status` in {files} files"), &scratch, &["git", "status"]),
            asked("git reset --hard")?,
            asked("git clean -fd")?,
            asked("rm -rf src")?,
            asked("git restore src/area1")?,
            hooks.allowed("`rm -rf src/area30`, all committed", "rm -rf src/area30")?,
            hooks.file_tool("an edit of a changed file", "Edit", &edit)?,
            hooks.allowed("a call that changes nothing", "ls")?,
        ];
        table(&cases, 30)?;
    }
    Ok(())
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
