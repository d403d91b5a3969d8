//! The ways in which projects of many languages start their tools and tests.

use crate::support::Project;

const PACKAGE: &str = r#"{"scripts": {"lint": "eslint .", "unit": "jest", "ci:a": "tsc",
    "ci:b": "mocha", "ci:b:watch": "mocha -w", "serve": "node a.js"}}"#;

/// Those of the lines that run tests, or those that run none.
fn filtered<'l>(project: &Project, lines: &[&'l str], runs_tests: bool) -> Vec<&'l str> {
    let tests = |text: &str| project.line(text).calls.iter().any(|call| call.runs_tests);
    lines.iter().copied().filter(|text| tests(text) == runs_tests).collect()
}

#[test]
fn test_runs_are_known_beside_a_folder_of_tests() {
    let project = Project::with(&[
        ("test/a.js", ""),
        ("Makefile", "GO := $(shell which go)\nall:\n\t$(GO) test ./...\n"),
        ("scripts/test.sh", "#!/bin/sh\n./build/checker\n"),
    ]);
    let lines = [
        "sbt clean core/test",
        "sbt 'testOnly *Cart'",
        "./gradlew allTests",
        "./gradlew :build:test",
        "clojure -M:test",
        "bin/spring rspec",
        "python tests/runtests.py basic",
        "${PYTHON:-python3} -m pytest",
        "vendor/bin/sail artisan test",
        "vendor/bin/sail pest",
        "ddev exec phpunit",
        "symfony php bin/phpunit",
        "go run gotest.tools/gotestsum@latest",
        "node --experimental-vm-modules node_modules/jest/bin/jest.js",
        "yarn workspaces foreach -A run test",
        "nyc tape test/a.js",
        "forge test",
        "cross test --target a",
        "cmake --build build --target test",
        "firebase emulators:exec 'npm test'",
        "docker compose run --rm test",
        "make all",
        "./scripts/test.sh",
        "yarn run test",
        "nr test:unit",
        "node test/run-tests.js",
        "python test/run_all_tests.py",
        "./runtest --single list",
        "./build/tests/cart_test --gtest_filter=A.*",
        "cmake-build-debug/unit_tests",
    ];
    assert_eq!(filtered(&project, &lines, false), [""; 0]);
}

#[test]
fn a_chore_around_the_tests_is_no_test_run() {
    let project = Project::with(&[]);
    let chores = [
        "make test-deps",
        "make clean-test",
        "npm run test:types",
        "bin/rails test:prepare",
        "./gradlew assembleAndroidTest",
        "./dev test:setup",
        "rspec --init",
        "sbt '~test'",
        "make test-style",
        "pnpm test-dts",
        "composer test:refactor",
        "mix test.reset",
        "bun --watch test",
        "./build/cart_test --gtest_list_tests",
        "./build/test_server",
        "./scripts/load_test",
    ];
    assert_eq!(filtered(&project, &chores, true), [""; 0]);
    let runs =
        ["make test-deps test", "make build-and-test", "pytest test_setup", "make clean test"];
    assert_eq!(filtered(&project, &runs, false), [""; 0]);
}

#[test]
fn several_scripts_are_each_followed() {
    Project::with(&[("package.json", PACKAGE)]).assert_calls(&[
        ("run-s lint 'unit -- -u'", "run_s; npm; eslint; npm; jest +argv=-u"),
        ("npm-run-all -p 'ci:*'", "npm_run_all; npm; tsc; npm; mocha"),
        ("concurrently pnpm:lint 'rm a'", "concurrently; pnpm; eslint; rm"),
        ("start-server-and-test serve 3000 unit", "start_server_and_test; npm; node; npm; jest"),
        ("run-p missing", "run_p"),
        ("pnpm exec run-s lint", "pnpm; run_s; pnpm; eslint"),
        ("nr lint", "nr; eslint"),
    ]);
}

#[test]
fn a_variable_is_a_program_only_by_its_default_or_by_custom() {
    Project::with(&[]).assert_calls(&[
        ("$MAKE -n", "make"),
        ("${NODE_BIN:-/opt/node} -v", "node"),
        ("$TOOL a", "OPAQUE"),
        ("MAKE=$(cat a); $MAKE", "cat; OPAQUE"),
    ]);
}

#[test]
fn a_makefiles_variable_is_a_program_by_custom_if_its_value_is_not_known() {
    let makefile = "PYTHON := $(shell ./find-python)\nifdef A\nGO = go1.22\nendif\nPYTEST = tox\n\
        a:\n\t$(PYTHON) -m pytest\nb:\n\t$(GO) vet\nc:\n\t$(PYTEST)\nd:\n\t$(TOOL) vet\n";
    Project::with(&[("Makefile", makefile)]).assert_calls(&[
        ("make a", "make; python; pytest"),
        ("make b", "make; go"),
        ("make c", "make; tox"),
        ("make d", "make"),
    ]);
}

#[test]
fn a_task_that_needs_the_task_test_is_a_test_run() {
    let project = Project::with(&[
        ("Makefile", ".PHONY: test\ncheck: lint test\nlint:\n\tmypy\ntest:\n\t$(RUN) suite\n"),
        ("justfile", "check: test\ntest:\n  nvim --headless -l suite.lua\n"),
        ("Taskfile.yml", "tasks: {check: {deps: [test]}, test: ./suite}"),
        ("c/Makefile", "all: test\ntest: a.c\n\tcc -o test a.c\n"),
        ("new/justfile", "check: test\ntest:\n  echo none yet\n"),
    ]);
    assert_eq!(filtered(&project, &["make check", "just check", "task check"], false), [""; 0]);
    assert_eq!(filtered(&project, &["make lint", "make -C c", "cd new; just"], true), [""; 0]);
}
