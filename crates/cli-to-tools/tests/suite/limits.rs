use cli_to_tools::{Ending, NoHost, Place, Specs, Tracker, translate, translate_powershell};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::support::Project;

#[test]
fn large_ordinary_lines_are_read_in_full() {
    let project = Project::with(&[]);
    let body = "some (text with $VARIABLE, 'quotes' and \"more\n".repeat(24_000);
    for (text, calls) in [
        (format!("cat > f <<'E'\n{body}E\nrm x"), 2),
        (format!("git commit -m \"$(cat <<E\n{body}E\n)\"; rm x"), 3),
        (format!("python - <<'E'\ntext = '''{body}'''\nE\nrm x"), 2),
        (format!("{}rm x", "git add a && ".repeat(1000)), 1001),
        (format!("{}rm x", "cat | ".repeat(1000)), 1001),
        ((0..1000).map(|n| format!("v{n}=a; ls $v{n}\n")).collect::<String>() + "rm x", 1001),
        (format!("rm {}", (0..5000).map(|n| format!("f{n} ")).collect::<String>()), 1),
        ("for i in {1..100000}; do ls $i; done; rm x".into(), 2),
    ] {
        let line = project.line(&text);
        assert_eq!((line.calls.len(), &line.opaque[..]), (calls, &[][..]), "{text:.60}");
        assert_eq!(line.calls[calls - 1].tool, "rm");
    }
}

#[test]
fn explosions_are_opaque() {
    let project =
        Project::with(&[("Makefile", "A = $(A)$(A)$(A)$(A)$(A)$(A)$(A)$(A)$(A)\nx:\n\t$(A)")]);
    let nested =
        |open: &str, close: &str, depth| format!("{}ls{}", open.repeat(depth), close.repeat(depth));
    let functions: String =
        (0..40).map(|n| format!("f{n}() {{ f{}; f{}; }}; ", n + 1, n + 1)).collect();
    for text in [
        nested("$(", ")", 10_000),
        nested("\"$(", ")\"", 10_000),
        nested("( ", " )", 10_000),
        nested("(", "", 10_000),
        nested("{ ", "; }", 10_000),
        nested("if ls; then ", "; fi", 10_000),
        nested("case a in a) ", " ; ; esac", 30),
        nested("${a:-", "}", 10_000),
        nested("a=(", ")", 10_000),
        nested("$((", "))", 10_000),
        nested("sudo ", "", 10_000),
        nested("eval ", "", 10_000),
        nested("a && b || ", "", 10_000),
        nested("for i in 1 2 3 4 5 6 7 8 9; do ", "; done", 12),
        nested("while ", "; do ls; done", 30),
        format!("set -o pipefail; {}", nested("ls | { ", "; }", 30)),
        format!("if a; then b; {} fi", "elif a; then b; ".repeat(5000)),
        format!("echo {}", "{a,b}".repeat(40)),
        format!("a=x; {} ls", "a=$a$a; ".repeat(60)),
        format!("a=$X; {} ls", "a=$a$a; ".repeat(60)),
        format!("a=(x); {} ls", "a=(${a[@]} ${a[@]}); ".repeat(60)),
        format!("{functions} f0"),
        ":(){ :|:& };:".into(),
        "a='eval $a'; eval $a".into(),
        "make x".into(),
        format!("tee {} <<E\n{}\nE", "f ".repeat(5000), "a".repeat(1 << 20)),
        format!("case $x in {} esac", "a) ls;& ".repeat(3000)),
        "a".repeat(5 << 20),
    ] {
        assert!(!project.line(&text).opaque.is_empty(), "{text:.60}");
    }
}

const SEEDS: [&str; 16] = [
    "git commit -am \"$(cat <<'E'\né\nE\n)\" && git push -f o +a:b",
    "for f in *.py {a,b}{1..3}; do sed -i.bak \"s/a/${f%.*}/\" \"$f\" || continue 2; done > o 2>&1",
    "f() { local a=(1 \"$@\"); case $1 in a|b) return;& *) shift;; esac; }; f ${x:-é} | tee -a l &",
    "find . \\( -name '*.é' -o ! -path x \\) -exec sh -c 'rm {}' \\; | xargs -I{} -n1 cp {} d/",
    "while read -r l; do [[ $l =~ ^(a)$ ]] && (( n++ > 1 )) && break; done < <(ls `pwd`)",
    "sudo -u é env A=$B timeout 5 bash -ec \"cd $D/é && rm -rf ~/x$'\\x41'\"",
    "python3 - <<-E\n\topen('a/é', \"w\") # '''\n\tE",
    "trap 'rm $t' EXIT; t=$(mktemp -d aXXX); printf '%s\\n' \"${t//a/b}\" $(dirname $t/é/) $(date +%s)",
    "curl -sSo x -d@é -F a=@b -u$U:é u | tar xzf - -Cé; dd if=$A of=é",
    "set -eo pipefail; go test ./... | grep -iE '^(ok|é)\\.' | head -3; rc=$?; exit $rc",
    "cat > Makefile <<'E'\nA += é$(B)\nx: y ; $A $@ $\n\t-@é ${A}\nE\nmake x",
    "echo '{\"scripts\":{\"a\":\"npm run a\"}}' > package.json; npx @a/é@1 && npm run a",
    "git -c alias.a='!é' a; git checkout -t o/é; git apply -p9 <<< '--- a\n+++ é'",
    "ssh h docker exec c kubectl exec p -- psql -f- <<< é; eval \"a=$X\" '[^é]'$Y[^a]",
    "$é = 'a'; $env:A=\"b$c`n\"; Remove-Item -Rec:$true a,b | % { (é) } 2>$null",
    "export A=1 B+=2; declare -a c=(é); unset 'c[0]'; pushd ~a/é; echo -e \"${#c[@]}${c[1]}${!A}\"",
];

struct Count;

impl Tracker for Count {
    type State = usize;

    fn start(&mut self, highest: &mut usize, call: usize) {
        *highest = (call + 1).max(*highest);
    }

    fn end(&mut self, _: &mut usize, _: usize, _: bool) {}

    fn join(&mut self, highest: &mut usize, other: usize) {
        *highest = other.max(*highest);
    }
}

fn mutated() -> impl Strategy<Value = String> {
    let edit = (
        any::<prop::sample::Index>(),
        0..6usize,
        prop::sample::select(&SEEDS[..]),
        any::<prop::sample::Index>(),
        0..12usize,
    );
    (prop::sample::select(&SEEDS[..]), prop::collection::vec(edit, 0..5)).prop_map(
        |(seed, edits)| {
            let mut chars: Vec<char> = seed.chars().collect();
            for (at, removed, donor, from, length) in edits {
                let at = at.index(chars.len() + 1);
                chars.splice(
                    at..chars.len().min(at + removed),
                    donor.chars().skip(from.index(donor.len())).take(length),
                );
            }
            chars.into_iter().collect()
        },
    )
}

proptest! {
    #![proptest_config(Config { cases: Config::default().cases * 16, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn damaged_lines_still_give_a_sound_result(text in mutated()) {
        let place = Place { cwd: "/p".into(), home: Some("/h".into()), host: &NoHost };
        for translate in [translate, translate_powershell] {
            let line = translate(&text, &Specs::default(), &place);
            prop_assert!(line.flow.settle(&mut Count, 0, &Ending::Interrupted) <= line.calls.len());
            prop_assert!(line.proofs(&text).iter().all(|(call, _)| line.calls[*call].runs_tests));
        }
    }
}

#[test]
fn many_assignments_are_no_explosion() {
    let settings: String = (0..10_000).map(|number| format!("TOKEN_{number}=x ")).collect();
    let line = Project::with(&[]).line(&format!("{settings} make"));
    assert_eq!((line.opaque.len(), line.calls[0].env.len()), (0, 10_000));
}
