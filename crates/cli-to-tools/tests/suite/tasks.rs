//! Task runners other than make and just, and other ways to push.

use crate::support::Project;

const API: &str = r#"{"name": "@shop/api", "dependencies": {"lib": "*"},
    "scripts": {"test": "vitest run", "build": "tsc", "release": "npm publish"}}"#;
const LIB: &str = r#"{"name": "lib", "scripts": {"test": "jest", "build": "rollup"}}"#;

fn workspace(more: &[(&str, &str)]) -> Project {
    let files = [
        ("package.json", r#"{"workspaces": ["packages/*"], "scripts": {"test": "turbo test"}}"#),
        ("packages/api/package.json", API),
        ("packages/lib/package.json", LIB),
    ];
    Project::with(&[&files, more].concat())
}

fn is_test_run(project: &Project, text: &str) -> bool {
    project.line(text).calls.iter().any(|call| call.runs_tests)
}

#[test]
fn turbo_runs_scripts_after_their_dependencies() {
    let config = "\u{feff}{\r\n// tasks\r\n\"tasks\": {\"test\": {\"dependsOn\": [\"^build\"]},}}";
    let project = workspace(&[("turbo.json", config)]);
    project.assert_calls(&[
        ("npm test", "npm +whole; turbo +whole; rollup; vitest; jest"),
        ("turbo run test --filter=lib -- a", "turbo +!whole; jest +argv=a"),
        ("turbo run test -F ./packages/api --only", "turbo; vitest"),
        ("cd packages/lib && turbo build", "cd; turbo; rollup"),
        ("turbo run lib#build release", "turbo; rollup; npm +words=publish"),
        ("turbo run test --filter=...[main]", "turbo +!whole"),
        ("turbo run release --dry-run", "turbo"),
        ("lerna run test --scope lib", "lerna; jest"),
        ("lerna run build", "lerna; tsc; rollup"),
    ]);
    assert!(!is_test_run(&project, "turbo run test:e2e build"));
}

#[test]
fn nx_runs_scripts_and_plain_commands() {
    let targets = r#"{"name": "app", "targets": {"e2e": {"executor": "@nx/cypress:cypress"},
        "ship": {"executor": "nx:run-commands", "options": {"commands": ["git push -f"]}}}}"#;
    let config = r#"{"targetDefaults": {"release": {"dependsOn": ["build"]}}}"#;
    workspace(&[("nx.json", config), ("apps/app/project.json", targets)]).assert_calls(&[
        ("nx run-many -t lint,test", "nx +whole; vitest; jest"),
        ("nx run-many -t test -p lib", "nx; jest"),
        ("nx run @shop/api:release", "nx; tsc; npm"),
        ("nx ship app", "nx; git_push +force"),
        ("nx e2e app", "nx"),
        ("nx affected -t test", "nx +!whole"),
    ]);
}

#[test]
fn mise_and_task_are_followed() {
    let mise = "[tasks]\nlint = 'ruff check'\nloop = 'mise run loop'\n\
        [tasks.test]\ndepends = ['lint']\nalias = 'u'\ndir = 'py'\nrun = ['mypy', 'pytest']\n";
    let taskfile = "\u{feff}version: '3'\r\nvars: {TO: origin}\r\nincludes: {db: ./db}\r\ntasks:\r\n  \
        default: {deps: [db:reset], cmds: [{task: test}]}\r\n  test: pytest {{.CLI_ARGS}}\r\n  \
        ship:\r\n    cmds: ['git push {{.TO}} {{.REF}}']\r\n";
    Project::with(&[
        ("mise.toml", mise),
        ("mise-tasks/db/drop", "#!/bin/sh\ndropdb shop\n"),
        ("Taskfile.yml", taskfile),
        ("db/Taskfile.yml", "tasks: {reset: {deps: [stop], cmd: dropdb shop}, stop: pkill db}"),
    ])
    .assert_calls(&[
        ("mise run test -k a", "mise +!whole; ruff; mypy; pytest +keyword=a"),
        ("mise run test -- a.py", "mise; ruff; mypy; pytest +paths=py/a.py"),
        ("mise lint ::: db:drop", "mise; ruff; drop; dropdb"),
        ("mise run loop", "mise; mise"),
        ("mise tasks info test", "mise"),
        ("task", "task; pkill; dropdb; pytest +whole"),
        ("task test -- a.py", "task +!whole; pytest +paths=a.py"),
        ("task ship REF=main", "task; git_push +remote=origin +branches=main"),
        ("task --dry ship", "task"),
    ]);
}

#[test]
fn python_task_runners_are_followed() {
    let pyproject = "[tool.poe.tasks]\nunit = 'pytest'\nall = ['unit', {shell = 'mypy; twine upload'}]\n\
        [tool.pdm.scripts]\nunit = {cmd = ['pytest', '-x']}\nall = {composite = ['mypy', 'unit']}\n\
        [tool.taskipy.tasks]\nunit = 'pytest'\nall = 'mypy && task unit'\n\
        [tool.hatch.envs.ci.scripts]\ncov = 'pytest {args:tests}'\n";
    let tox = "[tox]\r\nenvlist = py{311,312}, lint\r\n[testenv]\r\ncommands =\r\n  \
        py311: mypy\r\n  pytest {posargs:tests}\r\n[testenv:lint]\r\ncommands = ruff check\r\n";
    let toml = "[env_run_base]\ncommands = [['pytest', {replace = 'posargs', default = ['a']}]]";
    let project = Project::with(&[
        ("pyproject.toml", pyproject),
        ("tox.ini", tox),
        ("new/tox.toml", toml),
        ("Pipfile", "[scripts]\nship = 'git push -f'"),
    ]);
    project.assert_calls(&[
        ("poe all", "poe; pytest; mypy; twine"),
        ("uv run poe unit a.py", "uv; poe; pytest +paths=a.py"),
        ("pdm run all", "pdm; mypy; pytest +exitfirst"),
        ("uv run task all", "uv; task; mypy; task; pytest"),
        ("pdm run pytest", "pdm; pytest"),
        ("hatch run ci:cov", "hatch; pytest +paths=tests"),
        ("hatch run ci:cov a.py", "hatch; pytest +paths=a.py"),
        ("pipenv run ship", "pipenv; git_push +force"),
        ("tox", "tox; mypy; pytest +paths=tests; pytest; ruff"),
        ("tox -e py312 -- a.py", "tox; pytest +paths=a.py"),
        ("cd new; tox", "cd; tox; pytest +paths=new/a"),
    ]);
    let selection = |text| project.last(text).selection.unwrap();
    assert!(!selection("tox -e py311").includes(&selection("tox -e py312")));
}

#[test]
fn deno_and_composer_scripts_are_followed() {
    let deno =
        r#"{"tasks": {"gen": "protoc", "ci": {"command": "deno test", "dependencies": ["gen"]}}}"#;
    let composer = r#"{"scripts": {"test": ["@lint", "phpunit"], "lint": "@php lint.php"}}"#;
    Project::with(&[("deno.jsonc", deno), ("composer.json", composer), ("mise.toml", "[broken")])
        .assert_calls(&[
            ("deno task ci", "deno; protoc; deno +whole"),
            ("composer test", "composer; php; phpunit +whole"),
            ("composer run-script lint", "composer; php"),
            ("mise run test", "mise +whole"),
        ]);
}

#[test]
fn cargos_aliases_are_followed() {
    let config = "[alias]\nquick = 'test --lib'\nq = 'quick'\nship = ['publish']\nloop = 'loop'\n";
    Project::with(&[(".cargo/config.toml", config), ("api/a.rs", "")]).assert_calls(&[
        ("cargo q -p api", "cargo; cargo; cargo +argv=test,--lib,-p,api"),
        ("cd api; cargo +nightly ship", "cd; cargo; cargo +words=publish"),
        ("cargo loop", "cargo; cargo"),
        ("cargo other quick", "cargo"),
    ]);
}

#[test]
fn mixs_aliases_are_followed() {
    let file = r#"defmodule Shop.MixProject do
      def cli, do: [preferred_envs: [gate: :test]]
      defp aliases do
        [
          # old: ["hex.publish"],
          "db.fresh": ["ecto.drop", "ecto.create"],
          test: ["db.fresh", "test"],
          gate: [
            "format --check-formatted",
            "test"
          ],
          lint: "credo",
          own: ["compile", &own/1]
        ]
      end
    end"#;
    Project::with(&[("mix.exs", file)]).assert_calls(&[
        ("mix gate", "mix; mix +words=format; mix +words=test +whole"),
        ("mix db.fresh", "mix; mix +words=ecto.drop; mix +words=ecto.create"),
        ("mix lint --strict", "mix; mix +argv=credo,--strict"),
        ("mix test; mix old; mix own; mix fresh", "mix; mix; mix; mix"),
        ("mix do compile --force, test", "mix; mix +argv=compile,--force; mix +whole"),
        ("mix do compile + test", "mix; mix +argv=compile; mix +whole"),
    ]);
}

#[test]
fn a_task_called_test_is_a_test_run_but_a_name_is_not() {
    let project = Project::with(&[("say.sh", "echo \"$1\"\n"), ("full/test/a", "")]);
    let runs = "cargo xtask test|./dev test|foo run test|foo test --fast|foo test:unit|moon run :test|\
        nx run-many -t lint,test|nx affected -t test|turbo run lint test|cd full; ./dev test|\
        mise run lint ::: test|poetry run invoke test|pdm run test";
    let others = "mkdir test|cd test|git checkout test|echo test|ls test|kubectl get ns test|\
        createdb test|mkvirtualenv test|./deploy test|./say.sh test|foo -n test|foo open test|\
        foo test/|foo test.txt|cd full; foo test|man test|foo test --help|foo test --watch|\
        target/debug/app test|cargo xtask deploy test|nx g lib test|turbo prune test|psql test|\
        mise run deploy test|poetry run createdb test";
    for text in runs.split('|') {
        assert!(is_test_run(&project, text), "{text}");
    }
    for text in others.split('|') {
        assert!(!is_test_run(&project, text), "{text}");
    }
}

#[test]
fn other_ways_to_push_give_a_git_push() {
    Project::with(&[(".git/HEAD", "ref: refs/heads/topic\n")]).assert_calls(&[
        ("jj git push", "jj; git_push +!force +force_with_lease +!branches +!remote"),
        ("jj git push -b main --remote up", "jj; git_push +branches=main +remote=up"),
        ("jj git push --named main=@-", "jj; git_push +branches=main"),
        ("jj git push -b 'glob:a*'", "jj; git_push +!branches"),
        ("jj git push --dry-run; jj git fetch", "jj; jj"),
        ("gt submit --stack", "gt; git_push +!force +branches=topic"),
        ("gt ss -f", "gt; git_push +force"),
        ("gt stack submit --branch a", "gt; git_push +branches=a"),
        ("gt sync", "gt"),
        ("git subtree push -P dist origin +pages", "git_subtree; git_push +force +branches=pages"),
        ("git town sync", "git_town; git_push +branches=topic"),
        ("git town sync --no-push", "git_town"),
        ("git lfs push origin main", "git_lfs"),
    ]);
}

#[test]
fn a_rake_task_is_a_test_run_if_it_depends_on_the_tests() {
    let runs = |rakefile, line| is_test_run(&Project::with(&[("Rakefile", rakefile)]), line);
    for rakefile in [
        "task default: :test",
        "\u{feff}task :default => [:rubocop, :spec]\r\n",
        "task default: %i[test rubocop]",
        "task(default: 'test:unit')",
        "task ci: [\n  :lint,\n  :spec\n]\ntask default: :ci",
        "require_relative 'config/application'\nRails.application.load_tasks\n",
    ] {
        assert!(runs(rakefile, "rake") && runs(rakefile, "bundle exec rake CI=1"), "{rakefile}");
        for line in ["rake build", "rake -T", "rake -P", "rake --version", "rake -f other.rb"] {
            assert!(!runs(rakefile, line), "{rakefile}: {line}");
        }
    }
    for rakefile in [
        "task default: :build # not :test\ntask :test",
        "# task default: :test",
        "task default: :default",
        "task(:default) { puts 'test' }",
        "namespace :a do\n  task default: :test\nend",
        "Rails.application.load_tasks\nRake::Task[:default].clear\ntask default: :lint",
    ] {
        assert!(!runs(rakefile, "rake"), "{rakefile}");
    }
    assert!(runs("task ci: %w[lint test]", "rake ci"));
}
