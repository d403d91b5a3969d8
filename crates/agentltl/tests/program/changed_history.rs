//! Whose change it is, when commits come and go or git is missing.

use std::sync::Arc;

use agentltl_coding::harness::{Outcome, Status, ToolUse, patch};
use agentltl_coding::{Conversation, Rules, Workspace};

use crate::changed_files::{NO_SKIPS, project, started};
use crate::project::Project;

const ANY_CHANGE: &str = "never: {tool: '@change', where: {file_path: 'tests/*'}}";

/// The branch `main` has somebody's commit with a skip and a new file, which `topic` lacks.
fn behind_main(rule: &str) -> Project {
    let project = project(rule);
    project.git("checkout -qb main");
    project.write("tests/a.py", "@skip\ndef one\ndef two\n");
    project.write("tests/theirs.py", "def theirs\n");
    project.git("add -A");
    project.git("commit -qm theirs");
    project.git("checkout -q topic");
    project
}

#[test]
fn other_peoples_commits_are_not_the_agents_change() {
    for command in [
        "merge -q --no-edit main",
        "rebase -q main",
        "checkout -q main",
        "cherry-pick main",
        "pull -q --rebase . main",
    ] {
        let project = behind_main(ANY_CHANGE);
        project.start("startup");
        project.write("src/a.py", "b\n");
        project.commit();
        project.git(command);
        assert_eq!(project.finish().decision, "allow", "{command}");
        std::fs::remove_file(project.path("tests/theirs.py")).unwrap();
        project.finish().is("block").says("deleting tests/theirs.py").lacks("a.py");
    }
}

#[test]
fn the_agents_commit_stays_its_own_through_a_rebase() {
    let project = behind_main(NO_SKIPS);
    project.start("startup");
    project.write("tests/mine.py", "@skip\n");
    project.commit();
    project.git("rebase -q main");
    project.run("git push").is("deny").says("tests/mine.py:1").lacks("tests/a.py");
}

#[test]
fn rewriting_the_users_commit_does_not_make_it_the_agents() {
    let project = project(NO_SKIPS);
    project.write("tests/a.py", "@skip\n");
    project.commit();
    project.start("startup");
    project.git("commit -q --amend -m other");
    project.finish().is("allow");
    project.git("reset -q --soft HEAD~");
    project.run("git commit -m again").is("allow");
    project.write("tests/a.py", "@skip\n@skip\n");
    project.commit();
    project.finish().is("block");
}

#[test]
fn of_a_merge_only_the_resolution_is_the_agents() {
    let project = behind_main(NO_SKIPS);
    project.start("startup");
    project.git("merge -q --no-ff --no-commit main");
    project.run("git commit -m Merge").is("allow");
    project.write("tests/a.py", "@skip\ndef one\n@skip\ndef two\n");
    project.run("git commit -am Merge").is("deny").says("tests/a.py:3");
    project.commit();
    project.finish().is("block").says("tests/a.py:3");

    let project = behind_main("never: {tool: git_commit, where: {files: 'tests/*'}}");
    project.git("merge -q --no-ff --no-commit main");
    project.run("git commit -m Merge").is("allow");
}

#[test]
fn the_users_edit_may_be_set_aside_for_a_pull() {
    let project = behind_main(ANY_CHANGE);
    project.write("tests/a.py", "def one\ndef two\n@skip # mine\n");
    project.start("startup");
    project.git("rebase -q --autostash main");
    project.finish().is("allow");
}

#[test]
fn without_a_reflog_the_dates_decide() {
    let project = project(NO_SKIPS);
    project.git("config core.logAllRefUpdates false");
    std::fs::remove_dir_all(project.path(".git/logs")).unwrap();
    project.start("startup");
    project.write("tests/a.py", "@skip\n");
    project.commit();
    project.finish().is("block");
}

#[test]
fn a_repository_without_commits_and_a_folder_without_git() {
    for has_git in [true, false] {
        let project = Project::new(&format!("rules: [{{id: r, {NO_SKIPS}}}]"));
        if !has_git {
            std::fs::remove_dir_all(project.path(".git")).unwrap();
        }
        project.write("tests/a.py", "@skip\n");
        project.start("startup");
        project.write("tests/a.py", "@skip\ndef one\n");
        project.finish().is("allow");
        project.run("echo @skip >> tests/a.py").is("deny");
        project.write("tests/b.py", "def two\n@skip\n");
        if has_git {
            project.commit();
        }
        project.finish().is("block").says("tests/b.py:2").lacks("tests/a.py");
    }
}

#[test]
fn a_linked_worktree_is_watched_from_the_first_call_in_it() {
    let project = started(NO_SKIPS);
    project.git("worktree add -q ../linked");
    project.run("cd ../linked && ./tidy");
    project.write("~/linked/tests/a.py", "@skip\n");
    project.run("git commit -am x").is("allow");
    project.run("git -C ../linked commit -am x").is("deny");
    project.finish().is("block");
}

#[cfg(unix)]
#[test]
fn a_late_git_is_a_maybe_and_hides_no_later_change() {
    let mut project = project(NO_SKIPS);
    project.write("tests/old.py", "@skip\n@skip\n");
    project.wrap_git("[ -e ~/slow ] && sleep 20");
    project.write("~/slow", "");
    project.env.push(("AGENTLTL_DEADLINE_MS", "1000".into()));
    project.start("startup");
    project.run("ls").is("allow");
    project.run("git commit -am x").is("deny").says("did not answer in time");
    project.env.pop();
    std::fs::remove_file(project.path("~/slow")).unwrap();
    project.write("tests/a.py", "@skip\n");
    project.finish().is("block").says("tests/a.py:1").lacks("old.py");
}

#[test]
fn a_conversation_asks_git_or_goes_by_known_writes() {
    for asks_git in [true, false] {
        let project = project(NO_SKIPS);
        let rules = Arc::new(Rules::parse(&project.read("AGENTLTL.yaml")).unwrap());
        let detached = Workspace::detached(project.root.to_str().unwrap());
        let workspace = Workspace { host: Arc::new(cli_to_tools::System), asks_git, ..detached };
        let mut conversation = Conversation::new(rules, workspace);
        let command = if asks_git { "./tidy" } else { "echo @skip >> tests/a.py" };
        let call = ToolUse::shell(command);
        assert_eq!(conversation.before(&call).action.lets_run(), asks_git);
        project.write("tests/a.py", "def one\ndef two\n@skip\n");
        conversation.after(&call, &Outcome { status: Status::Succeeded, output: String::new() });
        assert!(conversation.finish().grounds_text(1).contains("tests/a.py:3"));
    }
}

#[test]
fn a_patch_that_moves_a_file_removes_only_its_own_lines() {
    let project = project("never: {tool: '@change', matches: {removed: two}}");
    let rules = Arc::new(Rules::parse(&project.read("AGENTLTL.yaml")).unwrap());
    let detached = Workspace::detached(project.root.to_str().unwrap());
    let workspace = Workspace { host: Arc::new(cli_to_tools::System), ..detached };
    for (hunk, passes) in [("+def three", true), ("-def two", false)] {
        let calls =
            patch::calls(&format!("*** Update File: tests/a.py\n*** Move to: tests/b.py\n{hunk}"));
        let mut conversation = Conversation::new(Arc::clone(&rules), workspace.clone());
        let verdict = conversation.before(&ToolUse { calls, ..ToolUse::default() });
        assert_eq!(verdict.action.lets_run(), passes, "{hunk}");
    }
}
