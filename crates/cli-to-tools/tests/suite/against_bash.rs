//! Generated lines run in real bash. Their only programs are two stand-ins that log their words:
//! `ok` succeeds and `no` fails. One of the runs that we predict must be what bash did.

use std::collections::BTreeSet;
use std::process::{Command, Stdio};

use cli_to_tools::{Call, Ending, Line, Tracker, Value};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::support::Project;

const STAND_INS: &str = r#"
log() { local IFS=$'\x1f'; printf '%s\x1e' "${*//$'\n'/\\n}" >> "$LOG"; }
ok() { log ok "$@"; return 0; }
no() { log no "$@"; return 1; }
export -f log ok no
"#;
const START: &str = "a='x y'; b=p.q/r.s; c=; l=(m 'n o'); set -- u 'v w'; ";

fn word() -> impl Strategy<Value = String> {
    let pieces = [
        "k",
        "'s t'",
        "\"\"",
        "\\ ",
        "$a",
        "\"$a\"",
        "${b}",
        "$c",
        "\"$c\"",
        "$OUTSIDE",
        "${c:-d}",
        "${a:+e}",
        "${c-f}",
        "${b%.*}",
        "${b##*/}",
        "${b/q/z}",
        "${#a}",
        "\"${l[@]}\"",
        "${l[1]}",
        "\"${l[*]}\"",
        "\"$@\"",
        "$1",
        "$#",
        "{g,h}",
        "{1..2}",
        "*.txt",
        "?.md",
        "[^a].txt",
        "$'\\x41'",
        "$(echo $a)",
        "\"$(printf %s- $a)\"",
        "`echo i`",
        "$(basename $b)",
        "$(dirname $b)",
        "$((1+1))",
    ];
    prop::collection::vec(select(pieces.to_vec()), 1..3).prop_map(|pieces| pieces.concat())
}

fn script() -> impl Strategy<Value = String> {
    let call = (select(vec!["ok", "ok", "no"]), prop::collection::vec(word(), 0..3))
        .prop_map(|(name, words)| format!("{name} {}", words.join(" ")));
    let builtins = [
        "true",
        "false",
        "exit",
        "exit 0",
        "exit 3",
        "set -e",
        "set +e",
        "set -o pipefail",
        "a=j",
        "c=$a",
        "unset a",
        "a+=z",
        "shift",
        "l+=(q)",
        "[ $? -eq 0 ]",
        "[ -n \"$c\" ]",
        "[[ $b == p* ]]",
        "c=$(no)",
    ];
    let leaf = prop_oneof![3 => call, 2 => select(builtins.to_vec()).prop_map(str::to_owned)];
    leaf.prop_recursive(4, 12, 3, |inner| {
        let forms = vec![
            "@1; @2",
            "@1; @2; @3",
            "@1\n@2",
            "{ @1; } && { @2; }",
            "{ @1; } || { @2; }",
            "{ @1; } && { @2; } || { @3; }",
            "{ @1; } | { @2; }",
            "! { @1; }",
            "( @1 ); @2",
            "if @1; then @2; fi",
            "if @1; then @2; else @3; fi",
            "for c in 1 2; do @1; done",
            "for i in 1 2; do { @1; } || break; @2; done",
            "for i in 1 2; do { @1; } && continue; @2; done",
            "case $a in j) @1;; x*) @2;; esac",
            "f#() { local a=in; { @1; } || return; @2; }; f# $b; @3",
            "while no; do @1; done; @2",
            "@1; r=$?; @2; [ $r = 0 ]",
            "c=$( @1 ); c=; @2",
        ];
        (select(forms), inner.clone(), inner.clone(), inner).prop_map(
            |(form, first, second, third)| {
                // A name of its own keeps a function from calling itself.
                let form = form.replace("f#", &format!("f{}", first.len() + second.len()));
                form.replace("@1", &first).replace("@2", &second).replace("@3", &third)
            },
        )
    })
}

/// Follows every sequence of stand-in calls that their known statuses allow.
struct Runs<'a>(&'a [Call]);

impl Tracker for Runs<'_> {
    type State = BTreeSet<Vec<usize>>;

    fn start(&mut self, runs: &mut Self::State, call: usize) {
        if matches!(&*self.0[call].tool, "ok" | "no") {
            *runs = runs.iter().map(|run| [&run[..], &[call]].concat()).collect();
        }
    }

    fn end(&mut self, runs: &mut Self::State, call: usize, succeeded: bool) {
        if self.0[call].tool == if succeeded { "no" } else { "ok" } {
            runs.clear();
        }
    }

    fn join(&mut self, runs: &mut Self::State, other: Self::State) {
        runs.extend(other);
    }
}

/// An unknown word may have become any number of words.
fn words_fit(values: &[Value], words: &[&str]) -> bool {
    match values.split_first() {
        None => words.is_empty(),
        Some((value, rest)) if value.is_known() => {
            words.first() == Some(&value.text.as_str()) && words_fit(rest, &words[1..])
        }
        Some((value, rest)) => (0..=words.len()).any(|count| {
            let fits = count != 1 || value.shapes.iter().any(|shape| shape.matches(words[0]));
            fits && words_fit(rest, &words[count..])
        }),
    }
}

/// The stages of a pipe log in any order, so calls are paired up without regard to it.
fn run_fits(line: &Line, run: &[usize], logged: &mut Vec<Vec<&str>>) -> bool {
    let Some((call, later)) = run.split_first() else { return logged.is_empty() };
    let call = &line.calls[*call];
    let values = call.arg("argv").map_or(&[][..], |argv| argv.values());
    (0..logged.len()).any(|at| {
        if logged[at][0] != call.tool
            || !words_fit(values, &logged[at][1..])
            || logged[..at].contains(&logged[at])
        {
            return false;
        }
        let entry = logged.remove(at);
        let fits = run_fits(line, later, logged);
        logged.insert(at, entry);
        fits
    })
}

#[test]
fn what_we_call_certain_is_what_bash_does() {
    let project = Project::with(&[("a.txt", ""), ("b.txt", ""), ("c.md", "")]);
    let log = project.root.join(".log");
    let config = Config { rng_seed: RngSeed::Fixed(1), ..Config::default() };
    let (cases, mut runner, mut exact) = (config.cases, TestRunner::new(config), 0);
    for _ in 0..cases {
        let text = format!("{START}{}", script().new_tree(&mut runner).unwrap().current());
        std::fs::write(&log, "").unwrap();
        let mut bash = Command::new("bash");
        bash.args(["--norc", "-c", &format!("{STAND_INS}{text}")]).current_dir(&project.root);
        bash.env_clear().envs([("LOG", log.as_str()), ("OUTSIDE", "o"), ("PATH", "/usr/bin:/bin")]);
        let succeeded = bash.stdin(Stdio::null()).output().unwrap().status.success();
        let logged = std::fs::read_to_string(&log).unwrap();
        let mut logged: Vec<Vec<&str>> =
            logged.split_terminator('\x1e').map(|entry| entry.split('\x1f').collect()).collect();

        let line = project.line(&text);
        assert_eq!(line.opaque, [], "{text}");
        let ending = Ending::Ended { succeeded: Some(succeeded), proofs: Vec::new() };
        let runs = line.flow.settle(&mut Runs(&line.calls), BTreeSet::from([Vec::new()]), &ending);
        let fits =
            runs.iter().any(|run| run.len() == logged.len() && run_fits(&line, run, &mut logged));
        assert!(fits, "{text}\nbash: {succeeded} {logged:?}\nours: {runs:?} of {:?}", line.flow);
        exact += u32::from(runs.len() == 1);
    }
    assert!(exact * 10 > cases * 8, "only {exact} of {cases} predictions were a single run");
}
