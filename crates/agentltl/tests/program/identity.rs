//! One history and one trust for a project, in all its worktrees and under all its names.

use std::path::{Path, PathBuf};

use crate::project::Project;

fn at_most(times: u32) -> String {
    format!("rules: [{{id: few, scope: project, at_most: {{call: deploy, times: {times}}}}}]")
}

fn with_worktree(project: &Project) -> PathBuf {
    project.git("add -A");
    project.git("commit -qm first --allow-empty");
    project.git("worktree add -q ../side");
    project.path("~/side")
}

/// A new session, started in that folder.
fn start_in(project: &mut Project, folder: &Path) {
    (project.cwd, project.session) = (folder.into(), format!("{}+", project.session));
    project.env.push(("CLAUDE_PROJECT_DIR", folder.display().to_string()));
}

/// Where earlier versions kept what they knew of the project whose rule file is in `root`.
fn old_folder(project: &Project, root: &Path) -> PathBuf {
    let name = xxhash_rust::xxh3::xxh3_128(root.to_str().unwrap().as_bytes());
    project.path(&format!("~/.local/state/agentltl/projects/{name:032x}"))
}

/// Leaves a journal with one `deploy` as an earlier version would have, for each of these roots.
fn deploy_under_old_names(project: &mut Project, roots: &[&Path]) -> Vec<(PathBuf, String)> {
    let mut journals = Vec::new();
    for root in roots {
        start_in(project, root);
        project.run("deploy").is("allow");
        let text = std::fs::read_to_string(project.project_journal()).unwrap();
        let header = serde_json::json!({"agent": "claude-code", "project": root}).to_string();
        let text = format!("{{\"format\":1,{}\n{}", &header[1..], text.split_once('\n').unwrap().1);
        journals.push((old_folder(project, root).join("journal.jsonl"), text));
        std::fs::remove_dir_all(project.path("~/.local/state/agentltl/projects")).unwrap();
    }
    journals.iter().for_each(|(path, text)| project.write(path.to_str().unwrap(), text));
    journals
}

#[test]
fn a_worktree_shares_the_history_the_trust_and_a_file_that_is_not_committed() {
    let mut project = Project::bare();
    project.write("web/AGENTLTL.yaml", at_most(2));
    let (root, side) = (project.root.clone(), with_worktree(&project));
    project.write("AGENTLTL.yaml", "{disable: [own], rules: [{id: no-wget, never: wget}]}");
    project.write("~/.config/agentltl/AGENTLTL.yaml", "rules: [{id: own, never: curl}]");
    project.run("cd web && deploy").is("allow");
    project.run("cd ../side/web && deploy").is("allow");
    start_in(&mut project, &side);
    project.run("cd web && deploy").is("deny");
    project.run("wget a").is("deny");
    project.run("curl a").is("deny");
    project.cli(&["trust"]).is("0");
    project.run("curl a").is("allow");
    start_in(&mut project, &root);
    project.run("curl a").is("allow");

    // A copy is no worktree, whatever its `.git` says.
    project.write("~/copy/.git", project.read("~/side/.git"));
    project.write("~/copy/AGENTLTL.yaml", "disable: [own]");
    let copy = project.path("~/copy");
    start_in(&mut project, &copy);
    project.run("curl a").is("deny");
}

#[cfg(unix)]
#[test]
fn history_under_older_names_counts_once_even_after_a_crash() {
    let mut project = Project::new(&at_most(5));
    project.write("web/AGENTLTL.yaml", "rules: []");
    let (root, web, link) = (project.root.clone(), project.path("web"), project.path("~/link"));
    let side = with_worktree(&project);
    std::os::unix::fs::symlink(&root, &link).unwrap();
    let journals = deploy_under_old_names(&mut project, &[&root, &web, &side, &link]);
    let stranger = old_folder(&project, &project.path("~/other")).join("journal.jsonl");
    let theirs =
        journals[2].1.replace("/side", "/other").replace("\"session\":", "\"session\":0,\"was\":");
    project.write(stranger.to_str().unwrap(), &theirs);
    project.run("ls").is("allow");
    assert!(journals[1..].iter().all(|(path, _)| !path.exists()) && stranger.exists());

    // As if it had died after writing the new journal, before removing an old one.
    std::fs::write(&journals[2].0, &journals[2].1).unwrap();
    std::fs::remove_file(old_folder(&project, &root).join("trusted.json")).unwrap();
    project.run("deploy").is("allow");
    project.run("deploy").is("deny").says("5 ran");
}

#[test]
fn a_nested_files_own_history_and_trust_are_kept() {
    let mut project = Project::bare();
    project.write("web/AGENTLTL.yaml", format!("disable: [own]\n{}", at_most(9)));
    project.write("~/.config/agentltl/AGENTLTL.yaml", "rules: [{id: own, never: curl}]");
    let (root, web) = (project.root.clone(), project.path("web"));
    let side_web = with_worktree(&project).join("web");
    deploy_under_old_names(&mut project, &[&web, &side_web]);
    let marker = old_folder(&project, &side_web).join("trusted");
    project.write(marker.to_str().unwrap(), side_web.to_str().unwrap());
    project.write("web/AGENTLTL.yaml", format!("disable: [own]\n{}", at_most(2)));
    start_in(&mut project, &root);
    project.run("cd web && deploy").is("deny").says("2 ran");
    project.run("cd web && curl a").is("allow");
    project.run("curl a").is("deny");
    project.cli(&["trust", "--revoke"]).is("0");
    project.run("cd web && curl a").is("deny");
}
