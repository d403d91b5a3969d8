//! `loses`, for the git commands that discard changes, commits and stashes.

use crate::loss::{RECOMMENDED, checkout, expect};
use crate::project::Project;

/// `topic` is pushed and has one more commit. `spike` has one of its own, and `merged` none.
fn with_branches() -> Project {
    let project = Project::new(RECOMMENDED);
    project.write("a.py", "one\n");
    project.commit();
    project.git("update-ref refs/remotes/origin/topic HEAD");
    project.git("branch merged");
    for (branch, files) in [("spike", &["b.py"][..]), ("squashed", &["c.py", "d.py"])] {
        project.git(&format!("switch -qc {branch} topic"));
        for file in files {
            project.write(file, *file);
            project.git("add -A");
            project.git(&format!("commit -qm {branch}-{file}"));
        }
    }
    project.git("switch -q topic");
    project.git("merge -q --squash squashed");
    project.write("e.py", "more");
    project.commit();
    project
}

#[test]
fn each_discard_takes_its_own_kind_of_change() {
    expect(
        &checkout(RECOMMENDED),
        &[
            ("git reset --hard", "it would lose 2 changed files: src/cart.py, src/staged.py."),
            ("git switch -f topic", "2 changed files"),
            ("git checkout -f", "2 changed files"),
            ("git checkout .", "it would lose 1 changed file: src/cart.py."),
            ("git checkout HEAD src", "2 changed files"),
            ("cd src && git restore -SW .", "2 changed files"),
            ("git checkout -- '*.py'", "1 changed file: src/cart.py."),
            ("git restore -- . ':!src/cart.py'; git restore docs src/staged.py", ""),
            ("git checkout other -- drafts/plan.md", "drafts/plan.md"),
            ("git diff --name-only | xargs git checkout --", "src/cart.py"),
            ("git rm -r src; git rm -rf docs; git rm -rf --cached src", ""),
            ("git rm -rf src", "2 changed files"),
            ("git clean -fd", "it would lose 1 untracked file: drafts/plan.md."),
            ("git clean -f; git clean -fd docs dist; git clean -fd -e drafts; git clean -nd", ""),
            (
                "git clean -fdX",
                "it would lose 3 files that git ignores: .env, config.yaml, uploads/a.bin.",
            ),
            ("git clean -fX -- uploads/cache/a.pyc", "uploads/a.bin"),
            ("git stash -u && git rm -rq . && git clean -fd", ".env"),
            ("git clean -xfd", "drafts/plan.md; 3 files"),
            ("cd /tmp/elsewhere && git reset --hard", ""),
            ("cd \"$DIR\" && git reset --hard", "not known"),
            ("ssh web git reset --hard", "not known"),
        ],
    );
}

#[test]
fn staging_stashing_and_committing_on_the_line_count() {
    expect(
        &checkout(RECOMMENDED),
        &[
            ("git stash && git reset --hard", ""),
            ("git stash && git clean -fd", "drafts/plan.md"),
            ("git stash -u && git clean -fd", ""),
            ("git stash push -u -m wip && git clean -fd", ""),
            (
                "git stash push --keep-index -- src/cart.py && git reset --hard",
                "1 changed file: src/staged.py.",
            ),
            ("git stash && git stash pop && git checkout .", "src/cart.py"),
            ("git stash && git stash drop", "2 changed files"),
            ("git stash && git stash apply && git stash drop", ""),
            ("git commit -m a && git reset --hard", "1 changed file: src/cart.py."),
            ("git commit -am a && git reset --hard", ""),
            ("git commit -am a && git reset --hard HEAD~1", "commits before it"),
            ("git add -A && git reset --hard", "drafts/plan.md"),
            ("git add -A && git checkout . && git clean -fd", ""),
            ("git reset && git checkout .", "2 changed files"),
            ("git diff > ~/work.patch && git checkout .", ""),
        ],
    );
}

#[test]
fn a_commit_is_lost_if_neither_it_nor_its_content_is_elsewhere() {
    let project = with_branches();
    expect(
        &project,
        &[
            ("git branch -D merged squashed missing", ""),
            ("git branch -D merged spike", "1 commit that is nowhere else: \"spike-b.py\""),
            ("git merge spike && git branch -D spike", ""),
            ("git push origin spike && git branch -D spike", ""),
            ("git tag old spike && git branch -D spike", ""),
            ("git branch -D \"$NAME\"", "consent"),
            ("git branch -f spike topic", "spike-b.py"),
            ("git checkout -B spike", "spike-b.py"),
            ("git switch -C new; git checkout -B merged; git checkout -B spike spike", ""),
            ("git reset --hard origin/topic", "1 commit that is nowhere else: \"work\""),
            ("git reset --hard HEAD~1", "\"work\""),
            ("git branch backup && git reset --hard HEAD~1", ""),
            ("git switch merged && git reset --hard spike", ""),
            ("git switch spike && git reset --hard HEAD~1", "spike-b.py"),
            ("git reset --hard unheard-of", "does not know the revision"),
        ],
    );
    project.git("branch twin spike");
    expect(
        &project,
        &[
            ("git branch -D spike", ""),
            ("git branch -D spike twin", "spike-b.py"),
            ("git branch -D spike && git branch -D twin", "spike-b.py"),
        ],
    );
}

#[test]
fn a_stash_may_go_once_its_content_is_in_the_files_or_a_commit() {
    let project = with_branches();
    expect(&project, &[("git stash drop; git stash clear", "")]);
    project.write("new.py", "untracked");
    project.git("stash push -qu -m older");
    project.write("a.py", "two\n");
    project.git("stash push -q -m newer");
    expect(
        &project,
        &[
            ("git stash drop", "1 stash: \"On topic: newer\""),
            ("git stash drop 'stash@{1}'", "older"),
            ("git stash pop && git stash drop", "older"),
            ("git stash clear", "2 stashes"),
            ("git stash apply && git stash drop", ""),
        ],
    );
    project.git("stash apply -q");
    expect(&project, &[("git stash drop", ""), ("git stash clear", "older")]);
    project.commit();
    project.write("a.py", "three\n");
    expect(&project, &[("git stash drop", "")]);
}

#[test]
fn other_trees_and_repositories_are_looked_into() {
    let project = with_branches();
    project.git("worktree add -q ../second spike");
    project.write("~/upstream/a.py", "one");
    project.git("-C ../upstream init -q");
    project.git("-C ../upstream add -A");
    project.git("-C ../upstream commit -qm first");
    project.git("clone -q ../upstream ../clone");
    project.git("-c protocol.file.allow=always submodule add -q ../clone lib/part");
    project.commit();
    let clean =
        "git worktree remove -f ../second; git submodule deinit -f --all; rm -rf lib ../clone";
    expect(&project, &[(clean, "")]);
    project.write("~/second/a.py", "work");
    project.write("lib/part/new.py", "work");
    project.write("a.py", "work");
    project.git("-C ../clone commit -q --allow-empty -m unpushed");
    expect(
        &project,
        &[
            ("git worktree remove ../second", ""),
            ("git worktree remove --force ../second", "second/a.py"),
            ("rm -rf ../second", "second/a.py"),
            (
                "git submodule deinit -f lib/part",
                "it would lose 1 untracked file: lib/part/new.py.",
            ),
            ("rm -rf lib", "lib/part/new.py"),
            ("rm -rf ../clone/.git", "unpushed"),
            ("rm -rf ../clone", "1 commit that is nowhere else: \"unpushed\""),
        ],
    );
}

#[test]
fn on_its_own_the_entry_asks_whatever_the_repository_holds() {
    expect(&checkout("use: [ask-before-discarding-work]"), &[("git restore docs", "consent")]);
}
