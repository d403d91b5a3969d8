//! `since: changes`, on a real working tree.

use crate::project::Project;

fn project(since: &str) -> Project {
    let project = Project::new(&format!(
        "rules: [{{id: tested, before: {{first: {{tool: pytest, succeeded: true}}, then: git_push, since: {since}}}}}]"
    ));
    project.write(".gitignore", "*.log\nbuild/\n");
    project.write("src/a.py", "one");
    project.commit();
    project
}

#[test]
fn the_content_counts_and_the_refusal_names_it() {
    let project = project("changes");
    project.run("pytest");
    project.write("src/a.py", "two");
    project.run("git push").is("deny").says("src/a.py changed");
    project.cli(&["explain"]).is("0").says("`pytest` passed at ").says("src/a.py changed at ");
    project.write("src/a.py", "one");
    project.write("out.log", "ignored");
    project.run("git push").is("allow");
}

#[test]
fn a_tracked_file_counts_even_if_it_is_ignored() {
    let project = project("changes");
    project.write("kept.log", "one");
    project.git("add -f kept.log");
    project.run("pytest");
    project.write("kept.log", "two");
    project.run("git push").is("deny");
}

#[test]
fn a_filter_looks_at_some_files_only() {
    let project = project("{changes: src, except: '*.md'}");
    project.run("pytest");
    project.write("docs/a.py", "");
    project.write("src/notes.md", "");
    project.run("rm -rf docs src/gone.py && echo x > docs/b.py && git push").is("allow");
    project.write("src/b.py", "");
    project.run("git push").is("deny").says("src/b.py").lacks("notes.md");
}

#[test]
fn a_write_on_the_line_counts_unless_git_would_not_see_it() {
    project("changes")
        .run("pytest > test.log && rm -rf build && echo x > /tmp/x && git push")
        .is("allow");
    project("changes")
        .run("pytest && cargo fmt && git push")
        .is("deny")
        .says("`cargo fmt` changes files");
}

#[test]
fn a_run_is_void_if_its_own_line_changes_the_tree_afterwards() {
    for (line, written, then) in [
        ("pytest && ./generate", Some("src/a.py"), "deny"),
        ("pytest && ./generate", None, "allow"),
        ("pytest && ruff format", Some("src/a.py"), "deny"),
        ("pytest && ruff format", None, "allow"),
        ("git stash && pytest && git stash pop", None, "deny"),
        ("./generate && pytest", Some("src/a.py"), "allow"),
        ("sed -i s/a/b/ src/a.py && pytest && ./notify", Some("src/a.py"), "allow"),
        ("set -o pipefail; pytest | tee out.txt", Some("out.txt"), "allow"),
    ] {
        let project = project("changes");
        project.ran(line, 0, "", &Vec::from_iter(written.map(|name| (name, "two"))));
        let push = project.run("git commit -am work && git push");
        assert_eq!(push.decision, then, "after {line} wrote {written:?}");
    }
}

#[test]
fn a_run_is_void_if_another_call_changes_the_tree_meanwhile() {
    for (other, then) in [("sed -i s/a/b/ src/a.py", "deny"), ("cat src/a.py", "allow")] {
        let project = project("changes");
        let tests = project.bash("pytest");
        project.before(&tests);
        project.ran(other, 0, "", &[("src/a.py", "two")]);
        project.after(&tests, 0, "");
        assert_eq!(project.run("git push").decision, then, "beside {other}");
    }
}

#[test]
fn each_worktree_counts_for_itself() {
    let project = project("changes");
    project.git("worktree add -q ../other");
    project.run("pytest");
    project.run("cd ../other && git push").is("deny");
    project.run("cd ../other && pytest");
    project.write("src/a.py", "two");
    project.run("git -C ../other push").is("allow");
    project.run("cd \"$SOMEWHERE\" && pytest");
    project.run("git push").is("deny");
}

#[test]
fn outside_git_known_writes_count() {
    let project = project("changes");
    std::fs::rename(project.path(".git"), project.path("~/no-repository")).unwrap();
    project.run("pytest && echo x > /tmp/elsewhere");
    project.run("git push").is("allow");
    project.call(&project.edit("src/a.py"));
    project.run("git push").is("deny");
}

#[test]
fn no_program_of_the_project_is_run() {
    let project = project("changes");
    project.write(".gitattributes", "* filter=mark\n");
    project.write(
        ".git/config",
        project.read(".git/config")
            + "[core]\nfsmonitor = touch ../ran\n[filter \"mark\"]\nclean = touch ../ran\n",
    );
    project.write("src/a.py", "two");
    project.run("pytest");
    project.run("git push").is("allow");
    assert!(!project.path("~/ran").exists());
}

#[test]
fn a_turn_owes_only_for_its_own_changes() {
    let project = Project::new(
        "rules: [{id: tested, finally: {call: {tool: pytest, succeeded: true}, since: changes}}]",
    );
    project.write("a.py", "by the user");
    project.prompt("explain this");
    project.ran("pytest", 1, "", &[]);
    project.finish().is("allow");
    project.prompt("fix it");
    project.ran("./fix", 0, "", &[("a.py", "by the agent")]);
    project.finish().is("block").says("a.py changed");
    project.run("pytest");
    project.finish().is("allow");
}

#[test]
fn a_turn_owes_for_a_linked_worktree_that_it_writes_to() {
    let project = Project::new("rules: [{id: tested, finally: {call: pytest, since: changes}}]");
    project.commit();
    project.git("worktree add -q ../other");
    project.prompt("go");
    project.ran("echo x > ../other/a.py", 0, "", &[("~/other/a.py", "x")]);
    project.finish().is("block").says("a.py changed");
    project.run("cd ../other && pytest");
    project.finish().is("allow");
}
