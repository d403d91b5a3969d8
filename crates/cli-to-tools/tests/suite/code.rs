//! What inline code and new scripts do.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::support::Project;

fn project() -> Project {
    Project::with(&[("data/a.tmp", ""), ("data/b.txt", ""), ("a.txt", ""), (".env", "")])
}

/// Each program, given to the interpreter as a heredoc, has exactly these effects.
fn assert_effects(interpreter: &str, cases: &[(&str, &str)]) {
    let project = project();
    project.assert_each(cases, |code, _| {
        project.effects(&project.line(&format!("{interpreter} <<'END'\n{code}\nEND")))
    });
}

#[test]
fn python_paths_are_followed() {
    assert_effects(
        "python3 -",
        &[
            ("import shutil as s\nd = 'da' + 'ta'\ns.rmtree(d)", "delete data deep"),
            ("from shutil import *\nrmtree(path='data')", "delete data deep"),
            (
                "from os import remove as r, path\nr(path.join('data', f'{\"a\"}.tmp'))",
                "delete data/a.tmp",
            ),
            ("__import__('os').unlink('%s/%s' % ('data', 'x'))", "delete data/x"),
            ("open('{}/{n}'.format('data', n='x'), mode='a')", "write/Edit data/x"),
            (
                "from pathlib import Path\n(Path.home() / '.x' / 'y').write_text('')",
                "write/Write ~/.x/y",
            ),
            ("import os\nos.remove(os.path.expanduser('~/x'))", "delete ~/x"),
            ("os.remove(os.environ['HOME'] + '/x')", "delete ~/x"),
            ("Path('data/a.tmp').with_suffix('.bak').touch()", "write data/a.bak"),
            ("os.chdir('data')\nos.remove('x')", "delete data/x"),
            ("os.rename('a.txt', 'b.txt')", "delete a.txt; write/Write b.txt"),
            ("shutil.copy('a.txt', 'data')", "read a.txt; write/Write data/a.txt"),
            (
                "with open('a.txt') as f:\n  s = f.read()\nopen('a.txt', 'w').write(s)",
                "write/Edit a.txt",
            ),
            ("open(f'data/{n()}.log', 'w')", "write/Write <data/*.log>"),
            ("open(name(), 'w'); os.remove(f'{a()}/{b()}')", ""),
            ("shutil.rmtree(name())", "delete <*> deep"),
            ("shutil.rmtree(tempfile.mkdtemp())", "delete </tmp/tmp.??????> deep"),
            ("print('os.remove(\"a.txt\")')  # shutil.rmtree('data')", ""),
            (
                "def open(a, b): pass\nopen('a.txt', 'w')\n'a.txt'.replace('a', 'b')\n['x'].remove('x')",
                "",
            ),
            (
                "getattr(os, 'remove')('x'); os.open('y', os.O_WRONLY | os.O_TRUNC)",
                "write/Edit y; delete x",
            ),
            ("exec(\"import os; os.remove('x')\")", "delete x"),
            ("\u{feff}import os\r\nif 1:\r\n\tos.remove('x')\r", "delete x"),
        ],
    );
}

#[test]
fn python_control_flow_is_followed() {
    assert_effects(
        "python3",
        &[
            ("for n in ['a', 'b']:\n  os.remove(n + '.log')", "delete a.log; delete b.log"),
            ("for n, t in {'a': '1'}.items():\n  Path(n).write_text(t)", "write/Write a"),
            ("[os.remove(n) for n in 'a b'.split() if n != 'a']", "delete b"),
            (
                "for n in os.listdir('data'):\n  if not n.endswith('.tmp'): continue\n  os.remove(f'data/{n}')",
                "delete data/a.tmp",
            ),
            ("for p in Path('data').glob('*.txt'): p.unlink()", "delete data/b.txt"),
            (
                "for p in Path('.').rglob('__pycache__'): shutil.rmtree(p)",
                "delete <*/__pycache__|__pycache__> deep",
            ),
            (
                "for r, ds, fs in os.walk('data'):\n  for f in fs:\n    if not f.endswith('.tmp'): continue\n    os.remove(os.path.join(r, f))",
                "delete <data/*.tmp|data/*/*.tmp> deep",
            ),
            (
                "for d in names():\n  if d in ('a', 'b'): shutil.rmtree('data/' + d)",
                "delete <data/a|data/b> deep",
            ),
            (
                "def f(a, b='y'):\n  os.remove(a + b)\ndef unused():\n  os.remove('z')\nf('x')",
                "delete xy",
            ),
            ("def name(): return 'x'\nif __name__ == '__main__':\n  os.remove(name())", "delete x"),
            ("DRY = True\nif not DRY: os.remove('x')", ""),
            ("p = 'a'\nif f(): p = 'b'\nos.remove(p)", "delete <a|b>"),
            (
                "try:\n  f()\n  sys.exit(0)\nexcept E:\n  os.remove('x')\nfinally:\n  os.remove('y')",
                "delete x; delete y",
            ),
            ("sys.exit()\nos.remove('x')", ""),
            (
                "class A:\n  def __init__(self, p): self.p = p\n  def go(self): os.remove(self.p)\nA('x').go()",
                "delete x",
            ),
            ("def f(): f(); os.remove('x')\nf()", "delete x"),
            ("list(map(os.remove, ['x']))", "delete x"),
        ],
    );
}

#[test]
fn javascript_is_followed() {
    assert_effects(
        "node",
        &[
            (
                "const {rmSync: r} = require('node:fs'); r('data', {force: true, recursive: true})",
                "delete data deep",
            ),
            (
                "import * as f from 'fs/promises'; await f.rm(`da${'ta'}`, {recursive: true})",
                "delete data deep",
            ),
            ("fs.rmSync('a.txt', {recursive: false})", "delete a.txt"),
            ("import {join} from 'path'; fs.unlinkSync(join(os.homedir(), '/x'))", "delete ~/x"),
            (
                "['a', 'b'].forEach(n => fs.writeFileSync(n + '.json', ''))",
                "write/Write a.json; write/Write b.json",
            ),
            (
                "for (const n of fs.readdirSync('data').filter(n => n.endsWith('.tmp'))) fs.unlinkSync('data/' + n)",
                "delete data/a.tmp",
            ),
            (
                "main(); function main(): void { const p: string = 'x'; fs.appendFileSync(p, 'y') }",
                "write/Edit x",
            ),
            (
                "(async () => { const f = await import('fs'); f.renameSync('a.txt', 'b') })()",
                "delete a.txt; write/Write b",
            ),
            ("fetch(u).then(r => r.text()).then(t => Bun.write('x', t))", "write/Write x"),
            (
                "const p = require('./p.json'); fs.writeFileSync('./p.json', JSON.stringify(p))",
                "write/Edit p.json",
            ),
            ("import('fs').then(({rmSync}) => rmSync('x'))", "delete x"),
            ("await Deno.remove('data', {recursive: true})", "delete data deep"),
            ("let p = 'a'; { let p = 'b' } fs.unlinkSync(p)", "delete a"),
            ("// fs.rmSync('x')\nconsole.log(`fs.rmSync('x')`, /fs.rmSync('x')/)", ""),
        ],
    );
}

#[test]
fn content_is_given_only_if_all_of_it_is_known() {
    let project = project();
    let cases = [
        ("f = open('x', 'w'); f.write('a'); f.write('b')", "ab"),
        ("f = open('x', 'w'); csv.writer(f).writerow(row)", "unknown"),
        ("f = open('x', 'w'); json.dump({}, f)", "unknown"),
        ("f = open('x', 'w'); [f.write('a') for _ in g()]", "unknown"),
    ];
    project.assert_each(&cases, |code, _| {
        let mut call = project.last(&format!("python <<'E'\n{code}\nE"));
        call.effects.remove(0).content.unwrap_or("unknown".into())
    });
}

#[test]
fn other_languages_get_their_plain_calls() {
    project().assert_effects(&[
        ("perl -MFile::Path=remove_tree -e 'remove_tree(\"data\")'", "delete data deep"),
        ("perl -e 'my $d = \"data\"; unlink \"$d/x\", \"y\" or die'", "delete data/x; delete y"),
        ("perl -e 'open(my $f, \">\", \"x\"); open F, \">>y\";'", "write/Write x; write/Edit y"),
        ("perl -pi -e 's/unlink \"x\"/y/; print \"unlink(1)\"' a.txt", "write/Edit a.txt"),
        ("ruby -e 'require \"fileutils\"; FileUtils.rm_rf \"data\"'", "delete data deep"),
        ("ruby -e 'File.write(\"x\", \"y\"); `rm z`'", "write/Write x; delete z"),
        (
            "ruby -e 'FileUtils.rm %w[x y]'; perl -e 'print qx(rm z); unlink q{w}'",
            "delete x; delete y; delete z; delete w",
        ),
        (
            "php -r 'file_put_contents(\"a\" . \"b\", \"\"); unlink(\"x\");'",
            "write/Write ab; delete x",
        ),
    ]);
}

#[test]
fn the_shell_s_values_reach_the_code() {
    project().assert_effects(&[
        ("python -c 'import sys, os; os.remove(sys.argv[1])' x", "delete x"),
        ("python - x y <<< 'for p in sys.argv[1:]: os.remove(p)'", "delete x; delete y"),
        ("node -e 'fs.unlinkSync(process.argv[1])' x", "delete x"),
        ("P=x python -c 'os.remove(os.getenv(\"P\"))'", "delete x"),
        ("python -c \"os.remove('data/$N.log'); print($N)\"", "delete <data/*.log>"),
        ("uv run - <<< 'os.remove(\"x\")'", "delete x"),
        ("bun -e 'fs.unlinkSync(\"x\")'; deno eval 'Deno.removeSync(\"y\")'", "delete x; delete y"),
        ("ssh web \"python -c \\\"open('x', 'w')\\\"\"", ""),
        ("python -m json.tool <<< 'os.remove(\"x\")'", ""),
    ]);
}

#[test]
fn processes_are_calls() {
    let python = |code: &str| format!("python - <<'E'\n{code}\nE");
    let node = |code: &str| format!("node <<'E'\n{code}\nE");
    let cases = [
        (python("os.system('cd a && git push -f')"), "python; cd; git_push +force"),
        (
            python("c = ['git', 'push']\nif x(): c.append('-f')\nsubprocess.run(c)"),
            "python; git_push +force",
        ),
        (
            python("def git(*a): subprocess.check_call(['git', *a])\ngit('push', '-f')"),
            "python; git_push +force",
        ),
        (
            python("subprocess.run(shlex.split('rm \"a b\"'), cwd='data')"),
            "python; rm +paths=data/a b",
        ),
        (python("subprocess.run(f'git push -f origin {b()}'.split())"), "python; git_push +force"),
        (python("subprocess.run(['echo', 'a; git push'])"), "python; echo"),
        (python("subprocess.run(f'rm {x()}.log', shell=True)"), "python; rm +paths=<*.log>"),
        (python("subprocess.run(command()); os.system(f'{x()} y'); os.system('if')"), "python"),
        (
            python(
                "sqlite3.connect('a.db').cursor().execute('drop table t; insert into t values (1)')",
            ),
            "python; sqlite3 +command=drop table t",
        ),
        (node("require('child_process').execSync('git push -f')"), "node; git_push +force"),
        (node("child_process.spawnSync('git', ['push', '-f'], {})"), "node; git_push +force"),
        (node("import {$} from 'bun'; await $`git push ${'-f'}`"), "node; git_push +force"),
        (node("new Deno.Command('git', {args: ['push', '-f']}).output()"), "node; git_push +force"),
        (node("/a/.exec('git push -f')"), "node"),
        ("perl -e 'system(\"git\", \"push\", \"-f\") if 1'".into(), "perl; git_push +force"),
    ];
    project().assert_calls(&cases.each_ref().map(|(line, calls)| (line.as_str(), *calls)));
}

#[test]
fn a_read_is_printed_only_if_its_content_is() {
    let project = project();
    let cases = [
        ("python -c \"print(open('.env').read())\"", "shown"),
        ("python -c \"for l in open('.env'): print(f'> {l.strip()}')\"", "shown"),
        ("python -c \"print(len(open('.env').read()), 'A=' in open('.env').read())\"", "unseen"),
        ("python -c \"print([l.split('=')[0] for l in open('.env')])\"", "unseen"),
        ("python -c \"print(Client(open('.env').read()).models())\"", "unseen"),
        ("python -c \"print(open('.env').read())\" > x", "unseen"),
        ("python -c \"print(open('.env').read(), file=open('x', 'w'))\"", "unseen"),
        ("python -c \"os.system('cat .env')\"", "shown"),
        ("python -c \"subprocess.check_output(['cat', '.env'])\"", "unseen"),
        (
            "python -c \"print(subprocess.run(['cat', '.env'], capture_output=True).stdout)\"",
            "shown",
        ),
        ("node -p \"fs.readFileSync('.env', 'utf8')\"", "shown"),
        ("node -e \"fs.readFile('.env', (e, d) => console.log(d.toString()))\"", "shown"),
        ("node -e \"console.log(Object.keys(JSON.parse(fs.readFileSync('.env'))))\"", "unseen"),
    ];
    project.assert_each(&cases, |text, _| {
        let reads = |call: &&cli_to_tools::Call| {
            call.effects.iter().any(|it| it.path.text.ends_with(".env"))
        };
        let line = project.line(text);
        let readers: Vec<_> = line.calls.iter().filter(reads).collect();
        assert!(!readers.is_empty(), "{text}");
        if readers.iter().all(|call| call.captured) { "unseen" } else { "shown" }.into()
    });
    project.assert_calls(&[
        ("python -c 'print(os.environ[\"TOKEN\"])'", "python; printenv +names=TOKEN"),
        ("node -p process.env", "node; printenv +!names"),
        ("python -c 'print(bool(os.getenv(\"TOKEN\")), list(os.environ))'", "python"),
    ]);
}

#[test]
fn new_scripts_are_read_however_they_are_started() {
    let project = Project::with(&[
        ("a.py", "import os, sys\nos.remove(os.path.join(os.path.dirname(__file__), sys.argv[1]))"),
        ("tool", "#!/usr/bin/env python3\nimport os\nos.remove('x')"),
        ("a.ts", "fs.unlinkSync(process.argv[2])"),
        ("dist/a.js", "fs.unlinkSync('x')"),
        ("loop.py", "os.system('python loop.py')"),
    ]);
    let lines = [
        "python a.py x",
        "uv run a.py x",
        "./tool",
        "python - x < a.py",
        "npx tsx a.ts x",
        "bun a.ts x",
        "deno run -A a.ts x",
    ];
    for line in lines {
        assert!(project.effects(&project.line(line)).ends_with("delete x"), "{line}");
    }
    project.assert_effects(&[
        ("echo 'os.remove(\"x\")' > b.py; python b.py", "write/Write b.py; delete x"),
        ("node dist/a.js; python loop.py; python missing.py; node --check a.ts", ""),
    ]);
}

#[test]
fn code_past_a_limit_is_opaque_and_overflows_nothing() {
    let project = project();
    let deep = 20_000;
    let programs = [
        format!("{}1{}", "(".repeat(deep), ")".repeat(deep)),
        format!("{}1{}", "f([".repeat(deep), "])".repeat(deep)),
        format!("{}1", "a = ".repeat(deep)),
        "x = 1\n".repeat(400_000),
    ];
    for interpreter in ["python", "node", "perl"] {
        for code in &programs {
            let line = project.line(&format!("{interpreter} <<'E'\n{code}\nE"));
            assert_eq!(line.opaque.len(), 1, "{interpreter} {code:.20}");
        }
    }
    let indented: String = (0..600).map(|depth| format!("{}if a:\n", " ".repeat(depth))).collect();
    assert_eq!(project.line(&format!("python <<'E'\n{indented}\nE")).calls.len(), 1);
}

#[test]
fn code_that_would_run_for_long_is_still_read_to_its_end() {
    let rounds =
        "for a in L:\n for b in L:\n  for c in L:\n   for d in L:\n    n = [n, n]; t = t + t";
    let doubling: String =
        (0..40).map(|n| format!("def f{n}(): f{0}(); f{0}(); f{0}()\n", n + 1)).collect();
    let list = format!("L = [{}]; t = 'x'", "'a',".repeat(100));
    assert_effects(
        "python",
        &[
            (&format!("{list}\n{rounds}\nos.remove('x')"), "delete x"),
            (&format!("{doubling}f0()\nos.remove('x')"), "delete x"),
        ],
    );
}

const PIECES: &str = "open( os.remove( Path( fs.rmSync( print( exec( system map( ) ) ( [ ] { } , , . : ; \n \n = % / + \
    ' \" ` '%s/é' \"{}$é#{\" 'a.b' $X é \\ .format( .replace( .split( .stem .parent .with_suffix( s/ f -1 for in if => def";

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn damaged_code_gives_a_call_and_no_panic(
        pieces in prop::collection::vec(prop::sample::select(PIECES.split(' ').collect::<Vec<_>>()), 0..40),
    ) {
        let (project, code) = (project(), pieces.join(" ").replace('`', "\\`"));
        for interpreter in ["python", "node", "ruby"] {
            let line = project.line(&format!("{interpreter} <<E\n{code}\nE"));
            prop_assert!(line.calls.iter().any(|call| call.tool == interpreter) || !line.opaque.is_empty());
        }
    }
}
