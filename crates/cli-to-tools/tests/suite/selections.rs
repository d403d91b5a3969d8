use cli_to_tools::Selection;

use crate::support::Project;

fn project() -> Project {
    Project::with(&[
        ("package.json", r#"{"name": "shop"}"#),
        ("pnpm-workspace.yaml", "packages:\n  - packages/*\n"),
        ("packages/api/package.json", r#"{"name": "api", "scripts": {"test": "vitest run"}}"#),
        ("packages/web/package.json", r#"{"name": "web", "scripts": {"test": "vitest run"}}"#),
        (
            "rust/Cargo.toml",
            "\u{feff}[package]\r\nname = 'top'\r\n[workspace]\r\nmembers = ['x']\r\n",
        ),
        ("rust/x/Cargo.toml", "[package]\nname = 'x'\n"),
        ("virtual/Cargo.toml", "[workspace]\nmembers = ['x']\n"),
    ])
}

fn selection(project: &Project, text: &str) -> Selection {
    let mut found: Vec<_> =
        project.line(text).calls.into_iter().filter_map(|it| it.selection).collect();
    assert_eq!(found.len(), 1, "{text}");
    found.remove(0)
}

/// `>` is for a run that includes the other, `=` for two that include each other, `|` for neither.
fn assert_relations(project: &Project, cases: &[(&str, &str, &str)]) {
    let mut wrong = String::new();
    for (left, expected, right) in cases {
        let (a, b) = (selection(project, left), selection(project, right));
        let actual = match (a.includes(&b), b.includes(&a)) {
            (true, true) => "=",
            (true, false) => ">",
            (false, true) => "<",
            (false, false) => "|",
        };
        if actual != *expected {
            wrong += &format!("{left} {actual} {right}\n  {a:?}\n  {b:?}\n");
        }
    }
    assert!(wrong.is_empty(), "\n{wrong}");
}

#[test]
fn a_run_includes_the_narrower_ones() {
    assert_relations(
        &project(),
        &[
            ("pytest", "=", "uv run python -m pytest -xvv --tb short -n 4 -p no:cacheprovider ."),
            ("pytest", ">", "cd sub && pytest"),
            ("pytest", "|", "pytest ../other"),
            ("pytest tests/", ">", "pytest tests/a.py"),
            ("pytest tests/a.py", ">", "cd tests; pytest a.py::T::t"),
            ("pytest a.py::t", ">", "pytest 'a.py::t[1]'"),
            ("pytest a.py::t", "|", "pytest a.py::t2"),
            ("pytest a.py b.py", ">", "pytest b.py -xk one"),
            ("pytest -k a", "|", "pytest -k b"),
            ("pytest -m fast", ">", "pytest -m fast -k b"),
            ("pytest", ">", "pytest --lf"),
            ("pytest", ">", "PYTEST_ADDOPTS='-k a' pytest"),
            ("pytest", ">", "pytest $FILES"),
            ("pytest --ignore=e2e", ">", "pytest unit"),
            ("pytest --ignore e2e", "|", "pytest e2e/a.py"),
            ("pytest", "|", "jest"),
            ("docker exec app pytest", ">", "docker exec app pytest tests/a.py"),
            ("pnpm --filter api test", "=", "cd packages/api && npx vitest run --reporter dot"),
            ("pnpm --filter api test", "|", "pnpm --filter web test"),
            ("vitest run", ">", "vitest run --shard=1/2"),
            ("vitest run", "|", "vitest run -c e2e.config.ts"),
            ("jest -t a", "=", "jest --testNamePattern=a --runInBand"),
            ("go test ./...", "=", "go test -race -count=1 -timeout 5m ./..."),
            ("go test ./...", ">", "go test"),
            ("go test ./x/...", ">", "go test ./x/y -run A"),
            ("go test ./x", "|", "go test ./x/y"),
            ("go test ./x", "=", "cd x; go test -v"),
            ("go test -tags e2e ./...", ">", "go test ./..."),
            ("bazel test //...", ">", "bazel test //a:b"),
            ("./gradlew check", ">", "gradle :app:test --tests A"),
            ("mvn verify", ">", "mvn -q test -Dtest=A"),
        ],
    );
}

#[test]
fn cargo_covers_what_its_manifest_says() {
    assert_relations(
        &project(),
        &[
            ("cargo test", "=", "cargo nextest run --release"),
            ("cargo test", "=", "cargo test -q -- --nocapture --test-threads 1"),
            ("cargo test --workspace", ">", "cargo test"),
            ("cargo test --workspace", ">", "cargo test -p x --lib"),
            ("cargo test --lib", ">", "cargo test --lib name"),
            ("cargo test --lib", "|", "cargo test --lib --test big"),
            ("cargo test", "|", "cargo test -- --ignored"),
            ("cargo test --all-features", ">", "cargo test --features a,b"),
            ("cargo test --features a", ">", "cargo test"),
            ("cargo nextest run", "|", "cargo test --doc"),
            ("cd rust; cargo test", "|", "cd rust; cargo test -p x"),
            ("cd rust/x; cargo test", "=", "cd rust; cargo test -p x"),
            ("cd rust; cargo test --all", ">", "cargo test --manifest-path rust/x/Cargo.toml"),
            ("cd virtual; cargo test", "=", "cd virtual; cargo test --workspace"),
        ],
    );
}

#[test]
fn a_task_that_is_not_followed_is_its_own_runner() {
    assert_relations(
        &project(),
        &[
            ("make test", "=", "make -j4 lint test"),
            ("make test", ">", "make test ONLY=a"),
            ("make test", "|", "make test-unit"),
            ("make test", "|", "pytest"),
            ("npm test", "=", "pnpm run test --silent"),
            ("npm test", ">", "npm test -- a.test.js"),
            ("npm test", ">", "npm test -- --onlyChanged"),
            ("npm test", "|", "npm run test:e2e"),
            ("nx run-many -t lint,test", ">", "nx affected -t test"),
        ],
    );
}

#[test]
fn a_run_that_names_nothing_is_whole() {
    project().assert_calls(&[
        ("pytest -q", "pytest +whole"),
        ("pytest a.py", "pytest +!whole"),
        ("pytest --co", "pytest +!whole"),
        ("go test ./...", "go +whole"),
        ("pnpm -F api test", "pnpm +whole; vitest +whole"),
        ("pnpm -F api test -t a", "pnpm +!whole; vitest +!whole"),
    ]);
}

#[test]
fn a_team_says_what_narrows_its_runner() {
    let mut project = project();
    let spec = |filter| {
        let selection = serde_json::json!({"operands": "paths", "filters": [filter]});
        serde_json::from_value(serde_json::json!({"does": ["tests"], "selection": selection}))
    };
    let error = project.specs.add("verify", spec("--only=x").unwrap()).unwrap_err();
    assert!(error.problem.contains("`--only=x`"), "{error}");
    project.specs.add("verify", spec("-o|--only=").unwrap()).unwrap();
    assert_relations(
        &project,
        &[("verify --loud", ">", "verify -o a"), ("verify a", ">", "verify a/b --only c")],
    );
}

#[test]
fn what_hides_a_result_is_named() {
    project().assert_each(
        &[
            ("pytest", ""),
            ("pytest 2>&1 | grep ok | tail -5", "| grep ok | tail -5"),
            ("pytest > /dev/null 2>&1 | cat", "> /dev/null"),
            ("(cd a; pytest) >> log", ">> log"),
        ],
        |text, _| {
            let line = project().line(text);
            let run = line.calls.iter().position(|call| call.runs_tests).unwrap();
            line.hidden_by(run).unwrap_or_default()
        },
    );
}
