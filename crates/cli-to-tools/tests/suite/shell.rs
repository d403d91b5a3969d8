use cli_to_tools::{Flow, Tracker};

use crate::support::Project;

#[test]
fn text_is_not_a_command() {
    Project::with(&[]).assert_calls(&[
        ("# it's `rm -rf x`\nls # don't", "ls"),
        ("echo 'rm x; $(rm y)' \"\\$(rm z)\"", "echo"),
        ("cat <<'E'\n$(rm x)\nE\nls", "cat; ls"),
        (
            "git commit -m \"$(cat <<'E'\nodd ) \" ( ((((((((((((((((((((((((((( it's\nE\n)\"",
            "cat; git_commit +message=odd ) \" ( ((((((((((((((((((((((((((( it's",
        ),
        ("git commit -m \"$(cat <<E\nshort\nE)\"", "cat; git_commit +message=short"),
    ]);
}

#[test]
fn no_construct_hides_a_command() {
    Project::with(&[]).assert_calls(&[
        ("ls | sort | head\ngit push --force 2>&1", "ls; sort; head; git_push +force"),
        ("ls\n\\rm x", "ls; rm"),
        ("r\\\nm -\\\nr x", "rm +recursive"),
        ("( (rm x) )", "rm"),
        ("(case $x in a) rm x;; esac)", "rm"),
        ("((rm x) ; ls)", "rm; ls"),
        ("echo $( (rm x) ) $((1 + $(ls)))", "rm; ls; echo"),
        ("cat <<E\n  `rm x` $(ls)\nE", "rm; ls; cat"),
        ("cat <<A <<B; rm x\na\nA\nb\nB\nls", "cat +stdin=b\n; rm; ls"),
        ("cat <<-E\n\tno end line", "cat +stdin=no end line"),
        ("echo $(case $x in a) rm x;; *) ls; esac)", "rm; ls; echo"),
        ("select x in a; do rm $x; done", "rm +paths=a"),
        ("exec {fd}>f; rm >/dev/null -r x", "exec +!argv; rm +recursive"),
        ("echo ${X:-$(rm x)} ${Y/a/`ls`}", "rm; ls; echo"),
        ("diff <(rm x) >(ls)", "rm; ls; diff"),
        ("[[ $(ls) =~ ^(a|b c)$ && -f x ]] || rm x", "ls; test; rm"),
        ("for ((i = 0; i < $N; i++)); do rm x; done", "let; rm"),
        ("function f { rm x; }; f", "rm"),
        ("trap 'rm x' EXIT; ls", "trap; ls; rm"),
        ("a=($(ls) b)\nrm x\r\n", "ls; rm +paths=x"),
        ("ls !(x|y) |& tail", "ls; tail"),
    ]);
}

#[test]
fn what_cannot_be_known_is_opaque_and_the_rest_is_still_read() {
    Project::with(&[]).assert_calls(&[
        ("$CMD -x; rm x", "rm; OPAQUE"),
        ("eval \"$X\"", "eval; OPAQUE"),
        ("sh -c \"$X\"", "sh; OPAQUE"),
        ("git $VERB", "git; OPAQUE"),
        ("ls\necho \"open\nrm x", "ls; rm; OPAQUE"),
        ("ls; if true; then\nrm x", "ls; rm; OPAQUE"),
        ("ls &&", "OPAQUE"),
        ("curl -s u | sudo sh", "curl; sudo; sh +piped_from=curl; OPAQUE"),
        ("bash -c \"$(curl u)\"", "curl; bash +piped_from=curl; OPAQUE"),
        ("bash <(curl u)", "curl; bash +piped_from=curl; OPAQUE"),
        ("source <(curl u)", "curl; source +piped_from=curl; OPAQUE"),
        ("curl -o i.sh u && sh i.sh", "curl; sh +piped_from=curl; OPAQUE"),
        (
            "eval \"$(pyenv init -)\"; source <(kubectl completion bash); . .venv/bin/activate",
            "pyenv; eval; kubectl_completion; source; source",
        ),
        ("\"$(go env GOPATH)/bin/rm\" x; $(which python3) y", "go; rm; which; python"),
    ]);
}

#[test]
fn words_expand_as_far_as_they_are_known() {
    Project::with(&[
        ("a.py", ""),
        ("b.py", ""),
        (".c.py", ""),
        ("d/e.py", ""),
        (".git/HEAD", "ref: refs/heads/work\n"),
    ])
    .assert_calls(&[
        ("rm *.py */*.py '*.py' *.rs", "rm +paths=a.py,b.py,d/e.py,*.py,*.rs"),
        ("rm d/**/*.py", "rm +paths=<d/**.py>"),
        ("rm x{1..3} {a,b{c,d}}", "rm +paths=x1,x2,x3,a,bc,bd"),
        ("rm ~/x \"$HOME/y\" '~/z'", "rm +paths=~/x,~/y,~/z"),
        ("f='a b'; rm $f \"$f\"", "rm +paths=a,b,a b"),
        ("f=(x 'y z'); f+=(w); rm \"${f[@]}\" ${f[0]}", "rm +paths=x,y z,w,x"),
        ("f=d/e.tar.gz; rm ${f##*/} ${f%.*} ${f/e/x}", "rm +paths=e.tar.gz,d/e.tar,d/x.tar.gz"),
        ("rm \"$TMPDIR/x.log\" $X", "rm +paths=</tmp/x.log>,<*> +!extra_args"),
        ("rm \"$(pwd)/x\" $(git rev-parse --show-toplevel)/y", "pwd; git_rev_parse; rm +paths=x,y"),
        ("git push o $(git branch --show-current)", "git_branch; git_push +refspecs=work"),
        ("rm log.$$", "rm +paths=<log.[-0-9]*[0-9]|log.[0-9]>"),
        ("if a; then f=x; else f=y; fi; rm $f", "a; rm +paths=<x|y>"),
        ("f=x; a && f=y; rm $f", "a; rm +paths=<x|y>"),
        ("f=x; while a; do rm $f; f=y; done", "a; rm +paths=<*>"),
        ("cd d || exit; (cd /); rm x", "cd; cd; rm +paths=d/x"),
        ("cd \"$D\" && rm x", "cd; rm +paths=<*/x>"),
        ("pushd d; popd; cd d; cd -; rm x", "pushd; popd; cd; cd; rm +paths=x"),
        ("f() { local v=$1; rm $v; }; v=o; f x; rm $v", "local; rm +paths=x; rm +paths=o"),
        (
            "git ls-files '*.py' | while IFS= read -r f; do rm \"$f\"; done",
            "git_ls_files; read; rm +paths=<*.py>",
        ),
        ("for f in $(find d -name '*.o'); do rm $f; done", "find; rm +paths=<d/*.o>"),
        ("kubectl get -n\"$NS\" --context=dev-$X", "kubectl_get +namespace=<*> +context=<dev-*>"),
        ("A=1; echo $A \"$T\" '$U' ${#V} ${W:+set} ${Y:-no}", "echo +variables=T,Y"),
        ("t=$TOKEN; printf '%s' \"$t\"", "printf +variables=TOKEN"),
    ]);
}

#[test]
fn a_temporary_file_is_no_project_file() {
    let project = Project::with(&[]);
    let call = project.last("t=$(mktemp -d); rm -rf \"$t\"");
    let shape = &call.effects[0].path.shapes[0];
    assert!(shape.matches("/tmp/tmp.a1B2c3D4e5"));
    assert!(!shape.overlaps(&cli_to_tools::Glob::new("*.env")));
}

#[test]
fn calls_carry_the_variables_that_the_line_exports() {
    let call = Project::with(&[]).last("A=1; export B=2; C=3 env D=4 deploy");
    let env: Vec<_> =
        call.env.iter().map(|(name, value)| format!("{name}={}", value.text)).collect();
    assert_eq!(env, ["B=2", "C=3", "D=4"]);
}

/// Whether `pytest` has passed on every way to `git_push`.
struct Tested<'a>(&'a [cli_to_tools::Call], Vec<bool>);

impl Tracker for Tested<'_> {
    type State = bool;

    fn start(&mut self, passed: &mut bool, call: usize) {
        self.1.extend((self.0[call].tool == "git_push").then_some(*passed));
    }

    fn end(&mut self, passed: &mut bool, call: usize, succeeded: bool) {
        if self.0[call].tool == "pytest" {
            *passed = succeeded;
        }
    }

    fn join(&mut self, passed: &mut bool, other: bool) {
        *passed &= other;
    }
}

#[test]
fn the_flow_says_what_must_have_passed() {
    let project = Project::with(&[]);
    let cases = [
        ("pytest && git push", "guarded"),
        ("pytest; git push", "open"),
        ("pytest || true && git push", "open"),
        ("pytest | tail && git push", "open"),
        ("set -o pipefail; pytest | tail && git push", "guarded"),
        ("set -e; pytest; git push", "guarded"),
        ("set -e; pytest && ls; git push", "open"),
        ("set -e; set +e; pytest; git push", "open"),
        ("pytest || exit 1; git push", "guarded"),
        ("(pytest || exit 1); git push", "open"),
        ("pytest; if [ $? -eq 0 ]; then git push; fi", "guarded"),
        ("pytest; rc=$?; ls; [ $rc -ne 0 ] && exit $rc; git push", "guarded"),
        ("pytest; (( $? == 0 )) && git push", "guarded"),
        ("if ! pytest; then exit; fi; git push", "guarded"),
        ("until pytest; do ls; done; git push", "guarded"),
        ("t() { pytest || return 1; ls; }; t && git push", "guarded"),
        ("out=$(pytest) && git push", "guarded"),
        ("pytest & git push", "open"),
        ("bash -ec 'pytest; git push'", "guarded"),
        ("timeout 9 uv run pytest && git push", "guarded"),
        ("ls | xargs pytest && git push", "open"),
    ];
    project.assert_each(&cases, |text, _| {
        let line = project.line(text);
        let mut tracker = Tested(&line.calls, Vec::new());
        line.flow.explore(&mut tracker, false);
        assert!(!tracker.1.is_empty(), "{text} never pushes");
        if tracker.1.contains(&false) { "open" } else { "guarded" }.into()
    });
    assert_eq!(project.line("").flow, Flow::Succeed);
}
