//! `@change`, `@committed`, `together`, a commit's `files` and `when: {changed}`.

use serde_json::{Value, json};

use crate::project::Project;

pub const NO_SKIPS: &str =
    "never: {tool: '@change', where: {file_path: 'tests/*'}, matches: {added: '^@skip'}}";

/// A project with one rule, `r`, and some committed files. Its session has not begun.
pub fn project(rule: &str) -> Project {
    let project = Project::new(&format!("rules: [{{id: r, {rule}}}]"));
    project.write(".gitignore", "*.log\n");
    project.write("tests/a.py", "def one\ndef two\n");
    project.write("tests/old.py", "@skip\ndef old\ndef older\n");
    project.write("src/a.py", "a\n");
    project.write("docs/a.md", "a\n");
    project.commit();
    project
}

pub fn started(rule: &str) -> Project {
    let project = project(rule);
    project.start("startup");
    project
}

fn edit(project: &Project, name: &str, old: &str, new: &str) -> Value {
    project.tool(
        "Edit",
        json!({"file_path": project.path(name), "old_string": old, "new_string": new}),
    )
}

#[test]
fn a_change_is_judged_at_a_commit_a_push_and_the_finish() {
    let project = started(NO_SKIPS);
    project.write("tests/a.py", "def one\n@skip\ndef two\n");
    project.run("ls").is("allow");
    project.run("git commit -am x").is("deny").says("tests/a.py:2");
    project.run("git push").is("deny");
    project.finish().is("block").says("tests/a.py:2");
    project.finish().is("block");
    project.finish().is("allow").says("tests/a.py:2");
    project.run("git restore tests && git commit -am x").is("allow");
    project.git("restore tests");
    project.prompt("go on");
    project.finish().is("allow").lacks("tests/a.py");
}

#[test]
fn what_is_put_right_on_the_disk_must_be_so_in_the_commit() {
    let project = started(NO_SKIPS);
    project.write("tests/a.py", "@skip\n");
    project.git("add tests");
    project.write("tests/a.py", "fine\n");
    project.run("git commit -m x").is("deny");
    project.run("git commit -am x").is("allow");
    project.git("commit -qm x");
    project.run("git push").is("deny");
    project.run("git commit -am x && git push").is("allow");
}

#[test]
fn moved_lines_line_endings_and_renames_add_nothing() {
    let project = started(NO_SKIPS);
    project.write("tests/old.py", "\u{feff}def older\r\n@skip\r\ndef old\r\n");
    project.finish().is("allow");
    project.git("mv tests/old.py tests/new.py");
    project.finish().is("allow");
    project.write("tests/new.py", "@skip\ndef old\ndef older\n@skip\n");
    project.finish().is("block").says("tests/new.py:4");
}

#[test]
fn the_users_earlier_edits_are_not_the_agents_and_are_not_stored() {
    let project = project(NO_SKIPS);
    project.write("tests/a.py", "@skip # hunter2\ndef one\n");
    project.write("tests/draft.py", "@skip # hunter2\n");
    // No start event is needed.
    project.run("ls");
    project.write("tests/a.py", "@skip # hunter2\ndef one\ndef more\n");
    project.run("git add -A && git commit -m x").is("allow");
    project.commit();
    project.finish().is("allow");
    project.write("tests/draft.py", "@skip # hunter2\n@skip # hunter2\n");
    project.run("git commit -am x").is("deny").says("tests/draft.py:2");
    for file in project.stored("") {
        assert!(
            !String::from_utf8_lossy(&std::fs::read(&file).unwrap()).contains("hunter2"),
            "{file:?}"
        );
    }
}

#[test]
fn a_known_edit_is_judged_beforehand_but_its_undoing_is_not() {
    let project = started("never: {tool: '@change', matches: {removed: ^def}}");
    project
        .call(&edit(&project, "tests/a.py", "def one\n", ""))
        .is("deny")
        .says("line 1 of tests/a.py");
    project.run("rm -r tests").is("deny").says("tests/old.py");
    project.run("sed -i /two/d tests/a.py").is("deny");
    project.run("mv tests spec").is("allow");
    project.write("tests/a.py", "def one\ndef two\ndef mine\n");
    project.write("run.log", "def ignored\n");
    project.call(&edit(&project, "tests/a.py", "def mine\n", "")).is("allow");
    project.run("rm run.log").is("allow");
}

#[cfg(unix)]
#[test]
fn an_ordinary_call_or_edit_starts_no_git() {
    let mut project = started(NO_SKIPS);
    project.wrap_git("echo >> ~/ran");
    project.call(&edit(&project, "tests/a.py", "one", "three")).is("allow");
    project.run("ls > list; pytest").is("allow");
    project.prompt("go on");
    assert!(!project.path("~/ran").exists());
}

#[test]
fn lines_are_counted_across_files() {
    let project = started("never: {tool: '@change', matches: {lost: ^def}}");
    project.write("tests/a.py", "def renamed\n");
    project.write("tests/old.py", "@skip\ndef old\ndef older\ndef two\n");
    project.finish().is("allow");
    project.write("tests/a.py", "");
    project.finish().is("block").says("tests/a.py");
}

#[test]
fn binary_and_huge_files() {
    let project = started(NO_SKIPS);
    project.write("tests/a.bin", b"\0\n@skip\n");
    project.write("src/huge.txt", vec![b'a'; 17 << 20]);
    project.finish().is("allow");
    std::fs::rename(project.path("src/huge.txt"), project.path("tests/huge.txt")).unwrap();
    project.finish().is("block").says("too large");
}

#[test]
fn consent_and_a_warning_hold_for_those_lines() {
    let project = started(&format!("mode: ask, {NO_SKIPS}"));
    let skip = edit(&project, "tests/a.py", "def one", "@skip\ndef one");
    project.before(&skip).is("ask");
    project.write("tests/a.py", "@skip\ndef one\ndef two\n");
    project.after(&skip, 0, "");
    project.run("git commit -am x").is("allow");
    project.finish().is("allow");
    project.write("tests/a.py", "@skip\ndef one\n@skip\ndef two\n");
    project.finish().is("block");
    project.finish().is("allow");
    project.run("git commit -am x").is("ask");

    let project = started(&format!("mode: warn, {NO_SKIPS}"));
    project.write("tests/a.py", "@skip\n");
    project.run("git commit -am x").is("deny");
    project.run("git commit -am x").is("allow");
    project.run("git push").is("allow");

    let project = started(&format!("mode: log, {NO_SKIPS}"));
    project.write("tests/a.py", "@skip\n");
    project.finish().is("allow").says("tests/a.py:1");
    project.finish().is("allow").lacks("tests/a.py");
}

#[test]
fn a_commit_is_known_by_its_files() {
    let project = project(
        "never: {tool: git_commit, where: {files: none}}}, {id: s, never: {tool: git_commit, where: {files: 'docs/*'}}",
    );
    project.write("src/a.py", "b\n");
    project.write("docs/new.md", "b\n");
    for (line, decision) in [
        ("git commit -am x", "allow"),
        ("git add -u && git commit -m x", "allow"),
        ("git add . && git commit -m x", "deny"),
        ("git add '*.md' && git commit -m x", "deny"),
        ("git add . ':!docs' && git commit -m x", "allow"),
        ("cd src && git add . && git commit -m x", "allow"),
        ("cd src && git add :/ && git commit -m x", "deny"),
        ("git add -A && git reset docs && git commit -m x", "allow"),
        ("git add -A && git restore --staged docs && git commit -m x", "allow"),
        ("git add -A && git commit -m x src", "allow"),
        ("git add -A && git commit -i -m x src", "deny"),
        ("git add $FILES && git commit -m x", "deny"),
        ("git rm docs/a.md && git commit -m x", "deny"),
        ("git rm -r --cached docs && git commit -m x", "deny"),
        ("git mv docs/a.md a.md && git commit -m x", "deny"),
        ("echo b >> docs/a.md && git commit -am x", "deny"),
        ("echo b >> docs/a.md && git commit -m x src", "allow"),
        ("echo b > docs/a.log && git add docs/*.log src && git commit -m x src", "allow"),
        ("./generate && git add docs/api.md && git commit -m x", "deny"),
        ("git commit --amend -m x", "deny"),
    ] {
        assert_eq!(project.run(line).decision, decision, "{line}");
    }
}

#[test]
fn what_is_committed_counts_whoever_wrote_it() {
    let project = project("never: {tool: '@committed', matches: {added: secret}}");
    project.write("notes", "secret\n");
    project.start("startup");
    project.finish().is("allow");
    project.run("git commit -am x").is("allow");
    project.run("git add . && git commit -m x").is("deny").says("notes:1");
    project.commit();
    project.write("notes", "none\n");
    project.commit();
    project.run("git push").is("deny");
}

#[test]
fn a_large_binary_is_fine_in_lfs() {
    let project = started("never: {tool: '@committed', with: {binary: true, large: true}}");
    project.write("src/model.bin", vec![0; 2 << 20]);
    project.run("git add . && git commit -m x").is("deny").says("src/model.bin");
    project.write(".gitattributes", "*.bin filter=lfs -text\n");
    project.run("git add . && git commit -m x").is("allow");
}

#[test]
fn files_change_together_in_the_session_or_on_the_branch() {
    let mut project = started("together: {changed: 'src/*', needs: 'docs/*'}");
    project.git("branch main");
    project.write("src/a.py", "b\n");
    project.run("git commit -am x").is("allow");
    project.commit();
    project.run("gh pr create --fill").is("deny").says("docs/*");
    project.write("docs/a.md", "b\n");
    project.finish().is("allow");
    project.run("git push").is("deny").says("must be committed too");
    project.run("git commit -am x && git push").is("allow");
    project.commit();

    project.session = "two".into();
    project.start("startup");
    project.write("src/a.py", "c\n");
    project.finish().is("allow");
    project.git("branch -f main");
    project.finish().is("block");
}

#[test]
fn a_rule_can_wait_for_a_change() {
    let project = started("when: {changed: 'src/*'}, never: gh_pr_create");
    project.run("gh pr create").is("allow");
    project.run("echo b >> src/a.py && gh pr create").is("deny");
    project.write("src/a.py", "b\n");
    project.commit();
    project.run("gh pr create").is("deny");

    let project = started("when: {changed: 'src/*'}, finally: pytest");
    project.finish().is("allow");
    project.write("src/a.py", "b\n");
    project.finish().is("block");
}

#[test]
fn check_goes_by_what_its_steps_would_write() {
    let project = project("together: {changed: 'src/*', needs: 'docs/*'}");
    project.check(&[
        "allow: Stop {}",
        r#"Edit {"file_path": "src/a.py"}"#,
        "deny: Stop {}",
        "echo b > docs/b.md",
        "allow: Stop {}",
    ]);
    project.write(
        "AGENTLTL.yaml",
        "rules: [{id: r, never: {tool: git_commit, where: {files: uv.lock}}}]",
    );
    project.check(&[
        "git add uv.lock",
        "deny: git commit -m x",
        "git reset",
        "allow: git commit -m x",
    ]);
}

#[test]
fn mistakes_are_named() {
    let project = Project::new("rules: [{id: r, at_most: {call: '@change', times: 3}}]");
    project.cli(&["validate"]).is("2").says("works in `never` and `require`");
    project.write("AGENTLTL.yaml", "rules: [{id: r, never: {tool: '@change', where: {file: a}}}]");
    project.cli(&["validate", "--strict"]).is("1").says("file_path");
}

#[test]
fn exceptions_name_files_or_calls() {
    let except = "except: [{tool: Edit, where: {file_path: '*a.py'}}, {command: git push fork}]";
    for rule in ["never: '@change'", "together: {changed: '*.py', needs: '*.md'}"] {
        let project = started(&format!("{rule}, {except}"));
        project.write("src/a.py", "b\n");
        project.finish().is("allow");
        project.write("src/b.py", "b\n");
        project.run("git push fork").is("allow");
        project.run("git push").is("deny").says("src/b.py").lacks("a.py");
    }
}

#[test]
fn validate_shows_each_form_at_work() {
    for rule in [
        NO_SKIPS,
        "never: {tool: '@change', with: {status: deleted}, matches: {file_path: '^tests/'}}",
        "never: {tool: '@change', where: {renamed_to: '*.off'}}",
        "never: {tool: '@committed', matches: {lost: 'def test'}}",
        "never: {tool: '@committed', with: {binary: true, large: true}}",
        "require: {tool: '@change', where: {file_path: src/}}",
        "never: {tool: git_commit, with: {amend: true}, where: {files: '*.lock'}}",
        "together: {changed: 'src/**/*.ts', needs: docs/}",
        "when: {changed: 'src/*'}, never: gh pr create",
    ] {
        Project::new(&format!("rules: [{{id: r, {rule}}}]")).cli(&["validate", "--strict"]).is("0");
    }
    let dead = Project::new("rules: [{id: r, never: {tool: '@change', with: {status: removed}}}]");
    dead.cli(&["validate", "--strict"]).is("1");
}

#[test]
fn allow_excepts_just_that_file() {
    let project = started(NO_SKIPS);
    project.write("AGENTLTL.yaml", format!("rules:\n  - id: r\n    {NO_SKIPS}\n"));
    project.write("tests/a.py", "@skip\n");
    let code = project.run("git commit -am x").is("deny").code();
    project.cli(&["allow", &code, "--reason", "Flaky."]).is("0");
    project.prompt("go on");
    project.run("git commit -am x").is("allow");
    project.write("tests/b.py", "@skip\n");
    project.run("git commit -am x").is("deny");
}

#[test]
fn a_nested_rule_sees_the_files_of_its_folder_from_anywhere() {
    for (rule, line) in [
        ("never: {tool: '@change', where: {file_path: 'lib/*'}}", "git push"),
        ("never: {tool: '@change', where: {file_path: '*.ts'}}", "git push"),
        ("together: {changed: '*.ts', needs: '*.md'}", "git push"),
        ("never: {tool: git_commit, where: {files: '*.ts'}}", "git add -A && git commit -m x"),
        ("when: {changed: '*.ts'}, never: gh pr create", "gh pr create"),
    ] {
        // The root's rule has the change looked up, and so the nested file found.
        let project = project(
            "never: {tool: '@change', where: {file_path: none}}}, {id: s, together: {changed: none, needs: none}",
        );
        project.write("web/AGENTLTL.yaml", format!("rules: [{{id: web, {rule}}}]"));
        project.commit();
        project.start("startup");
        project.write("lib/a.ts", "a\n");
        project.write("lib/a.md", "a\n");
        assert_eq!(project.run(line).decision, "allow", "{rule}");
        project.write("web/lib/a.ts", "a\n");
        assert_eq!(project.run(line).decision, "deny", "{rule}");
        if line == "git push" {
            project.finish().is("block");
            project.git("add -A");
            project.cli(&["diff", "HEAD"]).is("1").says("web/lib/a.ts");
        }
    }
}
