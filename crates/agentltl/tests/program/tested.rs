//! `tests-before-push`: what is pushed is what was tested, and nothing is tested twice.

use serde_json::json;

use crate::project::{Project, Said};

const FAILED: &str = "1 failed, 40 passed in 1.20s\n";
const PASSED: &str = "2 passed in 0.10s\n";

fn project() -> Project {
    with_rules("use: [tests-before-push]")
}

fn with_rules(rules: &str) -> Project {
    let project = Project::new(rules);
    for file in ["src/app.py", "README.md", "tests/test_cart.py", "tests/test_tax.py"] {
        project.write(file, "one");
    }
    project.commit();
    project
}

/// The same with a remote that has all of it.
fn published() -> Project {
    let project = project();
    project.git("init -q --bare ../remote");
    project.git("remote add origin ../remote");
    project.git("push -qu origin topic");
    project
}

fn agent_writes(project: &Project, name: &str, text: &str) {
    let call = project.tool("Write", json!({"file_path": project.path(name), "content": text}));
    project.before(&call).is("allow");
    project.write(name, text);
    project.after(&call, 0, "");
}

/// The verdict on a line that then does not run.
fn tries(project: &Project, line: &str) -> Said {
    project.before(&project.bash(line))
}

#[test]
fn a_failure_stands_until_as_much_has_passed() {
    let project = project();
    project.ran("uv run pytest -q", 1, FAILED, &[]);
    project.ran("pytest tests/test_tax.py", 0, PASSED, &[]);
    project.run("git push").is("deny").says("failure of `uv run pytest -q`, so run that again");
    project.run("pytest tests/test_tax.py && git push").is("deny");
    project.run("cargo test && git push").is("deny");
    project.run("pytest && git push").is("allow");
    project.write("src/app.py", "two");
    project.run("pytest tests/test_tax.py && git push").is("allow");
}

#[test]
fn each_failure_is_made_up_for_by_itself() {
    let project = project();
    project.ran("pytest tests/test_cart.py", 1, FAILED, &[]);
    project.ran("pytest tests/test_tax.py::test_rate", 1, FAILED, &[]);
    project.run("pytest tests/test_cart.py; pytest tests/test_tax.py && git push").is("deny");
    project.ran("pytest tests/test_cart.py", 0, PASSED, &[]);
    project.run("git push").is("deny").says("test_rate");
    project.ran("pytest tests/test_tax.py", 0, PASSED, &[]);
    project.run("git push").is("allow");
}

#[test]
fn a_failure_on_the_line_itself_counts() {
    project().run("pytest; pytest tests/test_tax.py && git push").is("deny");
    project().run("pytest || pytest && git push").is("allow");
}

#[test]
fn a_failure_outlasts_the_snapshot_and_stays_in_its_worktree() {
    let project = project();
    project.git("worktree add -q ../other");
    project.ran("pytest", 1, FAILED, &[]);
    project.drop_snapshots();
    project.run("pytest tests/test_tax.py && git push").is("deny");
    project.run("cd ../other && pytest tests/test_tax.py && git push").is("allow");
}

#[test]
fn a_run_of_no_test_is_neither_a_pass_nor_a_failure() {
    let project = project();
    let missing = "ERROR: file or directory not found: tests/x.py\n\nno tests ran in 0.01s\n";
    project.ran("uv run pytest tests/x.py", 4, missing, &[]);
    project.run("git push").is("deny");
    project.run("pytest tests/test_tax.py");
    project.ran("uv run pytest tests/x.py", 4, missing, &[]);
    project.run("git push").is("allow");
}

#[test]
fn a_status_that_the_line_prints_settles_the_run() {
    let project = project();
    project.ran("uv run pytest >/dev/null; true", 0, "", &[]);
    project.run("git push").is("deny").says("`> /dev/null` hid the result").lacks("pipefail");
    project.ran("uv run pytest >/dev/null; echo $?", 0, "1\n", &[]);
    project.ran("pytest tests/test_tax.py", 0, PASSED, &[]);
    project.run("git push").is("deny").says("so run that again");
    project.ran("uv run pytest >/dev/null; echo $?", 0, "0\n", &[]);
    project.run("git push").is("allow");
}

#[test]
fn a_task_that_fails_stands_for_all_its_runs() {
    let project = project();
    project.write("turbo.json", r#"{"tasks": {"test": {}}}"#);
    project.write("package.json", r#"{"workspaces": ["packages/*"]}"#);
    for name in ["api", "web"] {
        let package = json!({"name": name, "scripts": {"test": "jest"}}).to_string();
        project.write(&format!("packages/{name}/package.json"), &package);
    }
    project.ran("turbo test | tail -4", 0, " Tasks:    1 successful, 2 total\n", &[]);
    project.ran("npm test -w web", 0, "", &[]);
    project.run("git push").is("deny").says("failure of `turbo test`");
    project.ran("npm test -w api", 0, "", &[]);
    project.run("git push").is("allow");
}

#[test]
fn a_pipe_that_hid_the_result_is_named() {
    let project = project();
    project.ran("pytest | grep Warning", 0, "a Warning\n", &[]);
    project
        .run("git push")
        .is("deny")
        .says("grep Warning` hid the result of `pytest`")
        .says("pipefail");
    project.ran("pytest", 1, FAILED, &[]);
    project.run("git push").is("deny").says("`pytest` failed.");
}

#[test]
fn prose_needs_no_run() {
    let project = published();
    agent_writes(&project, "README.md", "two");
    tries(&project, "git commit -am docs && git push").is("allow");
    project.commit();
    agent_writes(&project, "src/app.py", "two");
    tries(&project, "git commit -am code && git push").is("deny");
    tries(&project, "git add src && git commit -m code && git push").is("deny");
    tries(&project, "git merge other && git push").is("deny");
    tries(&project, "git push").is("allow");
    tries(&project, "timeout 60 git push").is("allow");
    tries(&project, "git push --all").is("deny");
    tries(&project, "jj git push").is("deny");
    tries(&project, "gt submit").is("deny");
    project.commit();
    tries(&project, "git push").is("deny");
}

#[test]
fn what_is_new_to_the_branch_that_it_lands_on_needs_a_run() {
    let project = published();
    project.git("push -q origin topic:main");
    project.write("src/app.py", "two");
    project.commit();
    project.git("push -q origin topic");
    tries(&project, "git push origin topic").is("allow");
    tries(&project, "git push origin HEAD:copy").is("allow");
    tries(&project, "git push origin HEAD:main").is("deny");
}

#[test]
fn an_entry_can_be_told_which_files_count() {
    let project = with_rules("use: [{tests-before-push: {changes: '*'}}]");
    project.run("pytest");
    project.write("README.md", "two");
    project.run("git push").is("deny").says("README.md changed");
    project.write("AGENTLTL.yaml", "use: [{no-force-push: {changes: '*'}}]");
    project.cli(&["validate"]).is("2").says("no rule with `since: changes`");
}

#[test]
fn a_file_of_the_agents_must_be_in_the_push_and_one_of_the_users_need_not() {
    let project = project();
    project.write("scratch.py", "the user's");
    agent_writes(&project, "src/tax.py", "new");
    agent_writes(&project, "src/app.py", "import tax");
    project.ran("pytest > out.txt", 0, "", &[("out.txt", PASSED)]);
    project.run("git push").is("deny").says("src/app.py, src/tax.py").lacks("scratch");
    project.run("git commit -am tax && git push").is("deny").says("src/tax.py").lacks("app.py");
    project.run("git add -u && git commit -m tax && git push").is("deny");
    project.git("add src/tax.py");
    project.run("git commit -m tax && git push").is("deny").says("src/app.py").lacks("tax.py");
    project.run("git add src && git commit -m tax && git push").is("allow");
}

#[test]
fn another_ref_is_judged_by_its_own_files() {
    let project = project();
    project.git("branch same");
    project.git("switch -qc spike");
    project.write("src/app.py", "two");
    project.write("src/new.py", "");
    project.git("rm -q tests/test_tax.py");
    project.commit();
    project.run("pytest");
    project.git("switch -q topic");
    project.run("git push origin spike").is("allow");
    project.run("git push origin spike topic").is("deny");
    project.run("git push").is("deny");
    project.run("pytest && git push origin spike").is("deny").says("spike holds other files");
    project.run("pytest && git push origin same topic:copy").is("allow");
    project.run("git tag v1 && git push origin v1").is("allow");
    project.run("git switch spike && pytest && git push origin spike").is("allow");
}

#[test]
fn an_unknown_program_counts_if_its_changes_would_be_committed() {
    let project = project();
    project.run("pytest");
    project.run("./generate && git commit -am x && git push").is("deny").says("`./generate`");
    project.run("./generate && git add . && git commit -m x && git push").is("deny");
    project.run("./notify && git push").is("allow");
    project.run("git commit -am x && ./notify && git push").is("allow");
    project.run("./generate && pytest && git commit -am x && git push").is("allow");
}

#[test]
fn an_edit_by_another_session_voids_the_run() {
    let mut project = project();
    let tests = project.bash("pytest");
    project.before(&tests);
    project.session = "two".into();
    agent_writes(&project, "src/app.py", "two");
    project.session = "one".into();
    project.after(&tests, 0, PASSED);
    project.run("git push").is("deny").says("src/app.py changed");
}

#[cfg(target_os = "linux")]
#[test]
fn a_name_that_is_no_text_is_a_file_like_any_other() {
    use std::os::unix::ffi::OsStrExt;
    let project = project();
    let file = project.root.join(std::ffi::OsStr::from_bytes(b"caf\xe9.py"));
    std::fs::write(&file, "one").unwrap();
    project.run("pytest");
    project.run("git push").is("allow");
    std::fs::write(&file, "two").unwrap();
    project.run("git push").is("deny");
}

#[test]
fn a_tracked_repository_counts_even_without_gitmodules() {
    let project = project();
    for inner in ["vendor/lib", "scratch"] {
        project.write(&format!("{inner}/a.py"), "one");
        project.git(&format!("-C {inner} init -q"));
        project.git(&format!("-C {inner} add a.py"));
        project.git(&format!("-C {inner} commit -qm one"));
    }
    project.git("add --no-warn-embedded-repo vendor/lib");
    project.run("pytest");
    project.write("scratch/a.py", "two");
    project.run("git push").is("allow");
    project.write("vendor/lib/a.py", "two");
    project.run("git push").is("deny").says("vendor/lib/a.py");
}

#[test]
fn the_guards_own_state_is_no_change() {
    let mut inside = project();
    inside.env.push(("AGENTLTL_STATE", "~/project/.state".into()));
    let mut dotfiles = Project::bare();
    dotfiles.git("init -q ..");
    dotfiles.write("~/.config/agentltl/AGENTLTL.yaml", "use: [tests-before-push]");
    dotfiles.cwd = dotfiles.home.clone();
    for project in [inside, dotfiles] {
        project.run("pytest");
        project.write("~/.bash_history", "ls");
        project.run("git push").is("allow");
    }
}

#[test]
fn the_tools_of_a_hosts_mcp_server_push_too() {
    let project = with_rules("use: [tests-before-push, no-push-to-main]");
    let push = |tool: &str, branch: &str, mut input: serde_json::Value| {
        (input["repo"], input["branch"]) = ("shop".into(), branch.into());
        project.call(&project.tool(&format!("mcp__github__{tool}"), input))
    };
    let files = |path: &str| json!({"files": [{"path": path, "content": "x"}]});
    push("push_files", "topic", files("src/app.py")).is("deny").says("tests-before-push");
    push("create_or_update_file", "topic", json!({"path": "a.py"})).is("deny");
    push("create_or_update_file", "topic", json!({"path": "docs/a.md"})).is("allow");
    push("push_files", "topic", files("README.md")).is("allow");
    push("push_files", "main", files("README.md")).is("deny").says("no-push-to-main");
    push("get_file_contents", "main", json!({"path": "a.py"})).is("allow");
}
