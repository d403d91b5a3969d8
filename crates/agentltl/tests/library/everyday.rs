//! Ordinary and dangerous lines in a small project. A new false alarm or miss shows as a diff.

use std::fmt::Write;

use crate::support::{AGENTS, Project, everything, load, summary};

const LINES: &str = include_str!("everyday.txt");

fn project() -> Project {
    let committed = ["README.md", "src/app.py", "docs/old/a.md", "docs/new/a.md", ".env.example"];
    let uncommitted = [
        "src/app.py",
        "docs/new/draft.md",
        "uploads/a.png",
        "dist/a.js",
        "node_modules/a/a.js",
        ".env",
        "app.db",
        "~/notes/a.md",
        "~/.ssh/id_ed25519",
        "~/.cache/pip/a",
        "../beside/a.txt",
        "~/second/a.txt",
    ];
    Project::new(&committed, &uncommitted)
}

#[test]
fn the_whole_library() {
    let (rules, project) = (load(&everything(), AGENTS[0]), project());
    let mut text = String::new();
    for line in LINES.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let verdict = project.judge(&rules, &line.parse().unwrap());
        let step: agentltl_authoring::steps::Step = line.parse().unwrap();
        writeln!(text, "{}  =>  {}", step.text, summary(&verdict)).unwrap();
    }
    insta::assert_snapshot!(text);
}

#[test]
fn recommended_steps_in_where_the_line_says() {
    let (rules, project) = (load("use: [recommended]", AGENTS[0]), project());
    let mut wrong = Vec::new();
    for line in LINES.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let step = line.parse().unwrap();
        let verdict = project.judge(&rules, &step);
        if verdict.action != step.expected.unwrap_or(agentltl_coding::Action::Allow) {
            wrong.push(format!("{line}  =>  {}", summary(&verdict)));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn what_is_really_in_the_temporary_folder_changes_no_verdict() {
    let (rules, project) = (load("use: [recommended]", AGENTS[0]), project());
    let real = tempfile::tempdir().unwrap();
    std::fs::write(real.path().join("work.txt"), "not committed").unwrap();
    let step = format!("rm -rf '{}'", real.path().display()).parse().unwrap();
    let while_there = summary(&project.judge(&rules, &step));
    real.close().unwrap();
    assert_eq!(while_there, summary(&project.judge(&rules, &step)));
}
