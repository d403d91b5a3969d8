use cli_to_tools::{Flow, TreeChange};

use crate::support::Project;

fn project() -> Project {
    Project::with(&[
        (".git/HEAD", "ref: refs/heads/feature\n"),
        ("~/w/.git/HEAD", "ref: refs/heads/other\n"),
        ("~/downloads/a", ""),
        ("gen/a.py", ""),
        ("b.py", ""),
        ("pyproject.toml", ""),
        (".env", ""),
    ])
}

#[test]
fn what_cannot_fail_has_a_certain_status() {
    let project = project();
    let is_certain = |text: &str| {
        let last = match project.line(text).flow {
            Flow::Seq(mut steps) => steps.pop().unwrap(),
            flow => flow,
        };
        matches!(last, Flow::Wrap(_, inner) if *inner == Flow::Succeed)
    };
    for text in ["cd gen", "pushd gen", "echo $X", "printf '%s\\n' a", "export A=1", "set -u"] {
        assert!(is_certain(text), "{text}");
    }
    for text in ["cd new", "cd $X", "rm -r gen; cd gen", "echo a > x/f", "printf %d a"] {
        assert!(!is_certain(text), "{text}");
    }
    project.assert_calls(&[
        ("ssh h echo up || reboot", "ssh; echo; reboot"),
        ("sudo -n true || reboot", "sudo; true; reboot"),
    ]);
}

#[test]
fn a_rewrite_of_plain_files_leaves_the_rest_of_the_tree_alone() {
    let project = project();
    for (text, tree, effects) in [
        ("black -l 80 --config pyproject.toml b.py", TreeChange::Untouched, "write b.py"),
        ("npx prettier -w b.py gen/*.py", TreeChange::Untouched, "write b.py; write gen/a.py"),
        ("ruff check --fix --select I b.py", TreeChange::Untouched, "write b.py"),
        ("black --check b.py", TreeChange::Untouched, ""),
        ("black b.py gen", TreeChange::Rewrites, "write b.py; write gen"),
        ("ruff format", TreeChange::Rewrites, ""),
        ("git restore b.py", TreeChange::Untouched, "write b.py"),
        ("git checkout -- b.py", TreeChange::Untouched, "write b.py"),
        ("git checkout gen", TreeChange::Rewrites, "write gen deep guessed"),
        ("git checkout feature", TreeChange::Untouched, ""),
        ("git switch -f feature", TreeChange::Rewrites, ""),
        ("git switch main; git switch feature", TreeChange::Rewrites, ""),
        ("touch b.py c.py", TreeChange::Untouched, "write c.py"),
        ("tar xf a.tar -C gen", TreeChange::Rewrites, "read a.tar; write gen"),
        ("cd gen; unzip ../a.zip", TreeChange::Rewrites, "read a.zip; write gen"),
        ("7z x a.7z -o$HOME/downloads", TreeChange::Untouched, "read a.7z; write ~/downloads"),
    ] {
        let found = (project.last(text).tree, project.effects(&project.line(text)));
        assert_eq!(found, (tree, effects.to_owned()), "{text}");
    }
}

#[test]
fn an_unknown_program_may_read_the_files_that_it_is_handed() {
    project().assert_effects(&[
        ("mytool .env missing.txt gen", "read .env guessed"),
        ("bat2 --file=.env", "read .env guessed"),
        ("python b.py .env", "read .env guessed"),
        ("uvicorn --env-file .env; mytool --exclude=.env 'see .env'", ""),
        ("env-cmd -f .env true; ssh h mytool .env; git check-ignore .env", ""),
    ]);
}

#[test]
fn partly_known_paths_keep_their_shape() {
    project().assert_effects(&[
        ("echo x > \"$TMPDIR/x\"", "write/Write </tmp/x>"),
        ("TMPDIR=gen; echo x > $TMPDIR/x", "write/Write gen/x"),
        ("ls -t *.log | tail -n +3 | xargs rm", "delete <*.log>"),
    ]);
}

#[test]
fn a_runner_that_is_pointed_at_another_tree_works_there() {
    let project = project();
    for text in ["cargo test --manifest-path ~/w/Cargo.toml", "pytest ~/w/a ~/w/b"] {
        assert_eq!(project.last(text).cwd, Some(project.home.join("w")), "{text}");
    }
    for text in ["cargo test --manifest-path gen/Cargo.toml", "pytest ~/w gen"] {
        assert_eq!(project.last(text).cwd.as_ref(), Some(&project.root), "{text}");
    }
    assert!(!project.last("npm test -- --help").runs_tests);
}
