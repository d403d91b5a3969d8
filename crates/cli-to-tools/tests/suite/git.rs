use crate::support::Project;

fn repository(config: &str) -> Project {
    Project::with(&[
        (".git/HEAD", "ref: refs/heads/main\n"),
        (".git/config", config),
        (".git/refs/heads/main", ""),
        (".git/refs/heads/fix/a", ""),
        (".git/packed-refs", "0 refs/heads/docs\n"),
        (".git/worktrees/w/HEAD", "ref: refs/heads/side\n"),
        (".git/worktrees/w/commondir", "../..\n"),
        ("w/.git", "gitdir: ../.git/worktrees/w\n"),
        ("docs/a.md", ""),
        ("src/a", ""),
        ("msg", "From a file"),
        ("~/.gitconfig", "[include]\n path = more\n"),
        ("~/more", "[alias]\n\tpf = push --force # danger\n"),
    ])
}

#[test]
fn a_push_is_judged_by_where_it_lands() {
    let project = repository("");
    project.assert_calls(&[
        ("git push", "git_push +branches=main +refspecs=main"),
        (
            "git push o +a b:c HEAD:refs/heads/d HEAD refs/tags/v1",
            "git_push +force +branches=a,c,d,main",
        ),
        ("git push o :old", "git_push +delete +!force +branches=old"),
        ("git push --tags", "git_push +!branches"),
        ("git push --all", "git_push +branches=docs,fix/a,main"),
        ("git push --mirror", "git_push +force"),
        (
            "git push --forc; git push -f --no-force; git push --force-with-lease=a",
            "git_push +force; git_push +!force; git_push +force_with_lease +!force",
        ),
        ("git checkout -b n && git push -u o HEAD", "git_checkout; git_push +branches=n"),
        (
            "git switch -c n; git switch -; git push",
            "git_switch; git_switch; git_push +branches=main",
        ),
        ("a && git switch n; git push", "a; git_switch; git_push +branches=<main|n>"),
        ("git -C w switch n; git push", "git_switch; git_push +branches=main"),
        ("git -C w push", "git_push +branches=side"),
    ]);
    let call = project.last("git push o main:backup \"$X:main\"");
    let refspecs = call.arg("refspecs").unwrap().values();
    assert_eq!(
        (&refspecs[0].aliases[..], &refspecs[1].aliases[..]),
        (&["backup".to_owned()][..], &["main".to_owned()][..])
    );
    assert_eq!(project.place().branch().as_deref(), Some("main"));
    repository("[push]\ndefault = upstream\n[branch \"main\"]\nmerge = refs/heads/trunk")
        .assert_calls(&[("git push", "git_push +branches=trunk")]);
}

#[test]
fn aliases_are_expanded_from_the_files() {
    repository("[alias]\nundo = reset --hard HEAD~1\nwipe = \"!f() { git clean -f $1; }; f\"\nlg = log --format=%h;(%s)\nme = me\n").assert_calls(&[
        ("git undo", "git_undo; git_reset +hard"),
        ("git -C w wipe x", "git_wipe; git_clean +force +paths=w/x"),
        ("git -c a.b=c pf o", "git_pf; git_push +force +remote=o +config=a.b=c"),
        ("git -c alias.x='push -f' x", "git_x; git_push +force"),
        ("git lg; git me", "git_lg; git_log; git_me; git_me"),
        ("git notes add -m x", "git_notes +argv=notes,add,-m,x"),
    ]);
}

#[test]
fn what_discards_work_is_named() {
    repository("").assert_calls(&[
        ("git checkout .", "git_checkout +paths=."),
        (
            "git checkout src; git checkout gone.py",
            "git_checkout +paths=src; git_checkout +paths=gone.py",
        ),
        ("git checkout main src", "git_checkout +paths=src"),
        ("git checkout docs; git checkout v1.2", "git_checkout +!paths; git_checkout +!paths"),
        (
            "git restore src; git restore src -S; git restore -SW src",
            "git_restore +worktree; git_restore +!worktree; git_restore +worktree",
        ),
        (
            "git branch -d -f x; git branch -d x",
            "git_branch +force_delete; git_branch +!force_delete",
        ),
    ]);
}

#[test]
fn a_message_is_found_wherever_it_comes_from() {
    repository("").assert_calls(&[
        ("git commit -anm a -m b", "git_commit +no_verify +message=a,b"),
        ("git commit -F msg --trailer By=me", "git_commit +message=From a file,By: me"),
        ("git commit -m \"$(cat msg)\"", "cat; git_commit +message=From a file"),
        ("echo a > m; git tag -F m v1", "echo; git_tag +message=a\n"),
        ("git commit -F - <<< \"a $X\"", "git_commit +message=a $X\n"),
        ("gh pr create -F msg", "gh_pr_create +body=From a file"),
        ("git -c core.hooksPath=x commit", "git_commit +config=core.hooksPath=x"),
    ]);
}
