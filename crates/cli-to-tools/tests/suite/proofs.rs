use cli_to_tools::{Line, OutputFilter, Proof};

use crate::support::Project;

const PYTEST: &str = "18 passed in 0.5s\n";
const GO: &str = "?   \ta/cmd\t[no test files]\nok  \ta/b\t(cached)\n";
const CARGO: &str = "test result: ok. 4 passed; 0 failed; 0 ignored\n";
const NO_DOC_TESTS: &str = "running 0 tests\n\ntest result: ok. 0 passed; 0 failed; 0 filtered out";
const JEST: &str = "Tests:  9 passed, 9 total\n";
const DOTNET: &str = "Passed!  - Failed:     0, Passed:     3\n";

fn assert_proofs(cases: &[(&str, &str, &str)]) {
    let project = Project::with(&[
        ("package.json", r#"{"scripts": {"test": "jest"}}"#),
        ("two/Makefile", "test:\n\tpytest a\n\tpytest b\ntest-lax:\n\t-pytest a\n\tpytest b\n"),
    ]);
    for (text, output, expected) in cases {
        let line = project.line(text);
        let proofs: Vec<_> = line
            .proofs(output)
            .iter()
            .map(|(call, proof)| format!("{} {proof:?}", line.calls[*call].tool))
            .collect();
        assert_eq!(proofs.join(", "), *expected, "{text}\n{output}");
    }
}

#[test]
fn each_runner_has_its_summary_read() {
    assert_proofs(&[
        (
            "pytest | tail",
            "\x1b[32m=== 16 passed, 1 xfailed, 3 warnings in 61.31s (0:01:01) ===\x1b[0m\r\n",
            "pytest Passed",
        ),
        ("pytest | tail", "== 17 passed, 1 error in 1.20s ==", "pytest Failed"),
        ("pytest | tail", "== no tests ran in 0.01s ==", "pytest NoneRan"),
        ("pytest | tail", "!!!!!! KeyboardInterrupt !!!!!!\n3 passed in 1s", "pytest Failed"),
        ("python -m unittest", "Ran 3 tests in 0.1s\n\nOK (skipped=1)", "unittest Passed"),
        ("python manage.py test", "Ran 3 tests in 0.1s\n\nFAILED (failures=1)", "manage_py Failed"),
        (
            "cargo test | grep '^test result'",
            &format!("test result: FAILED. 1 passed; 2 failed\n{CARGO}"),
            "cargo Failed",
        ),
        ("cargo test x", "test result: ok. 0 passed; 0 failed; 9 filtered out", "cargo NoneRan"),
        (
            "cargo test | tail -5",
            "   Doc-tests a\n\ntest result: ok. 0 passed; 0 failed",
            "cargo Passed",
        ),
        (
            "cargo nextest run | tail",
            "  Summary [ 0.1s] 5 tests run: 5 passed, 1 skipped",
            "cargo Passed",
        ),
        ("go test | tail", GO, "go Passed"),
        ("go test | tail", &format!("FAIL\ta/api [build failed]\n{GO}FAIL\n"), "go Failed"),
        ("go test -run X", "ok  \ta\t0.1s [no tests to run]", "go NoneRan"),
        (
            "npm test | tail",
            "Test Suites: 1 failed, 6 passed, 7 total\nTests:  52 passed, 52 total",
            "jest Failed",
        ),
        (
            "npm test | tail",
            "Test Suites: 7 passed, 7 total\nTests:  60 passed, 60 total",
            "npm Passed, jest Passed",
        ),
        (
            "vitest run | tail",
            " Test Files  2 passed (2)\n  Tests  9 passed | 1 skipped (10)",
            "vitest Passed",
        ),
        (
            "vitest run | tail",
            " Test Files  2 passed (2)\n  Tests  9 passed (9)\n Errors  1 error",
            "vitest Failed",
        ),
        ("mocha | tail", "  5 passing (3ms)\n  1 failing", "mocha Failed"),
        ("bun test | tail", " 5 pass\n 0 fail", "bun Passed"),
        ("node --test | tail", "ℹ pass 3\nℹ fail 1", "node Failed"),
        ("rspec | tail", "5 examples, 0 failures, 1 pending", "rspec Passed"),
        (
            "mvn test | tail",
            "[INFO] Tests run: 4, Failures: 0, Errors: 0\n[INFO] BUILD SUCCESS",
            "mvn Passed",
        ),
        ("gradle test | tail", "> Task :test NO-SOURCE\nBUILD SUCCESSFUL in 1s", "gradle NoneRan"),
        ("dotnet test", "Failed!  - Failed:     1, Passed:     3", "dotnet Failed"),
        ("dotnet test | tail -20", DOTNET, "dotnet Passed"),
        ("cargo test 2>&1 | tail -4", NO_DOC_TESTS, "cargo Passed"),
        ("cargo test 2>&1 | tail -40", NO_DOC_TESTS, "cargo NoneRan"),
        ("npm test | tail -5", JEST, "npm Passed, jest Passed"),
        ("jest | grep -E 'Tests:|FAIL'", JEST, "jest Passed"),
        ("jest | grep -E 'Tests:|FAIL'", &format!("FAIL ./a.test.js\n{JEST}"), "jest Failed"),
        ("playwright test | tail -3", "  ✓ 5 a\n\n  5 passed (3s)", "playwright Passed"),
        (
            "playwright test | tail -3",
            "  1 failed\n    a › b\n  5 passed (3s)",
            "playwright Failed",
        ),
        ("make -C two test 2>&1 | tail -1", PYTEST, "make Passed"),
        ("make test | tail", PYTEST, "make Passed"),
        ("make test | tail", &format!("{PYTEST}make: *** [lint] Error 1"), "make Failed"),
        (
            "pytest a | tail; pytest b | tail",
            &format!("1 failed in 1s\n{PYTEST}"),
            "pytest Failed, pytest Passed",
        ),
    ]);
}

#[test]
fn a_summary_that_may_be_cut_or_foreign_proves_nothing() {
    assert_proofs(&[
        ("go test | head -2", GO, ""),
        ("go test | head -20", GO, "go Passed"),
        ("go test | grep ok", GO, ""),
        ("go test | grep -E '^(ok|FAIL)'", GO, "go Passed"),
        ("go test | grep -v FAIL", GO, ""),
        ("go test | grep -v 'no test files'", GO, "go Passed"),
        ("cargo test | grep 'result: ok'", CARGO, ""),
        ("cargo test --no-fail-fast | tail -2", CARGO, ""),
        ("npm test | tail -4", "Tests:  52 passed, 52 total\nSnapshots: 0\nTime: 1 s\nRan all", ""),
        ("npm test | grep Tests:", JEST, ""),
        ("dotnet test | tail -n +9", DOTNET, ""),
        ("dotnet test | tail -20 | grep ed!", DOTNET, ""),
        ("go test | head -20 | grep -E 'ok|FAIL'", GO, ""),
        ("cargo test x | tail -4", NO_DOC_TESTS, ""),
        ("cargo test --lib | tail -4", NO_DOC_TESTS, ""),
        ("playwright test | tail -2", "    a.spec.ts:3:1 › b\n  5 passed (3s)", ""),
        ("make -C two test-lax | tail -1", PYTEST, ""),
        ("make -C two test 2>&1 | tail -2", &format!("{PYTEST}make: *** [x] Error 4"), ""),
        ("pytest > /dev/null; cat old.log", PYTEST, ""),
        ("pytest | grep x; tail -1 old.log", PYTEST, ""),
        ("pytest | head -1; echo '18 passed in 0.5s'", PYTEST, ""),
        ("grep -rn name pkg; pytest | tail -1", PYTEST, "pytest Passed"),
        ("grep -rh passed logs; pytest | head -0", PYTEST, ""),
        ("pytest >> log; tail -1 log", PYTEST, ""),
        ("pytest > log 2>&1; tail -1 log", PYTEST, "pytest Passed"),
        ("pytest | tee log | tail -1", PYTEST, "pytest Passed"),
        ("pytest | sed s/failed/passed/", PYTEST, ""),
        ("pytest a | tail; pytest b | head", PYTEST, ""),
        ("cat old.log", PYTEST, ""),
    ]);
}

/// `runners.jsonl` holds what the real runners printed for two tests: passing, one failing, and
/// both filtered out.
#[test]
fn recorded_runs_get_their_verdicts() {
    let (project, mut wrong) = (Project::with(&[]), Vec::new());
    for record in include_str!("runners.jsonl").lines() {
        let record: serde_json::Value = serde_json::from_str(record).unwrap();
        let [command, expected, output] =
            ["command", "expected", "output"].map(|key| record[key].as_str().unwrap());
        let lines: Vec<&str> = output.lines().collect();
        for count in [1000, 10, 5, 1] {
            let line = project.line(&format!("{command} 2>&1 | tail -{count}"));
            let proofs = line.proofs(&lines[lines.len().saturating_sub(count)..].join("\n"));
            let found = proofs.first().map(|(_, proof)| format!("{proof:?}"));
            // A tail may leave a run without a verdict, but must not turn it into another.
            // A runner that goes on after a failing package proves nothing by its last lines.
            let ends_well = expected == "Passed" && count == 10 && record["goes_on"] != true;
            let needed = count > 10 || ends_well;
            if found.as_ref().map_or(needed, |found| found != expected) {
                wrong.push(format!("{command} | tail -{count}: {found:?}, not {expected}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_summary_is_found_among_colours_progress_and_noise() {
    let noise = "tests/a.py::test_b PASSED\n12 | ok\n=== RUN x\n".repeat(100);
    assert_proofs(&[
        (
            "pytest",
            &format!("{noise} 50%\r\x1b[1m3\x1b[0m passed in 1s\r\n{noise}"),
            "pytest Passed",
        ),
        ("pytest", "3 passed in 1s\rcollecting\n", ""),
        ("pytest", "3 files in 1s", ""),
        ("cargo test", "test \x1b[32mresult\x1b[0m: ok. 1 passed; 0 failed", "cargo Passed"),
        (
            "mise run test",
            &format!("{PYTEST}[test] \x1b[31mERROR\x1b[0m task failed"),
            "mise Failed",
        ),
        (
            "pnpm -C / test",
            &format!("{PYTEST}\u{2009}ELIFECYCLE\u{2009} Test failed"),
            "pnpm Failed",
        ),
        (
            "cargo llvm-cov nextest",
            "Summary [1s] 2 tests run: 1 passed, 1 timed out",
            "cargo Failed",
        ),
    ]);
}

#[test]
fn a_team_can_describe_its_own_runner() {
    let mut project = Project::with(&[]);
    let spec = serde_json::json!({"subcommands": {"verify": {
        "does": ["tests"],
        "summary": {
            "lines": [{"line": "Checked: {passed} good, {failed} bad{any}"}],
            "failures": ["{any} crashed"],
        },
    }}});
    project.specs.add("shipit", serde_json::from_value(spec).unwrap()).unwrap();
    for (text, output, expected) in [
        ("shipit verify | tail", "Checked: 3 good, 0 bad (1s)", Some(Proof::Passed)),
        ("shipit verify | tail", "Checked: 3 good, 1 bad", Some(Proof::Failed)),
        ("shipit verify | tail", "Checked: 0 good, 0 bad", Some(Proof::NoneRan)),
        ("shipit verify | tail", "a worker crashed\nChecked: 3 good, 0 bad", Some(Proof::Failed)),
        ("shipit verify | tail", PYTEST, None),
        ("shipit verify | tail; echo Checked: 3 good, 0 bad", "Checked: 3 good, 0 bad", None),
        ("tox | tail", "Checked: 3 good, 0 bad", Some(Proof::Passed)),
    ] {
        let proofs = project.line(text).proofs_with(&project.specs, output);
        assert_eq!(proofs, Vec::from_iter(expected.map(|proof| (0, proof))), "{text}\n{output}");
    }
}

#[test]
fn a_stored_line_still_gets_its_proof() {
    let stored = r#"{"calls": [{"tool": "pytest", "runs_tests": true, "sieves": [{"tail": 1}]}],
        "flow": {"call": 0}}"#;
    let line: Line = serde_json::from_str(stored).unwrap();
    assert_eq!(line.calls[0].output_filters, [OutputFilter::Tail(1)]);
    assert_eq!(line.proofs(PYTEST), [(0, Proof::Passed)]);
}

#[test]
fn a_runner_that_refuses_its_words_has_run_nothing() {
    assert_proofs(&[
        ("pytest a.py", "ERROR: file or directory not found: a.py\n", "pytest NoneRan"),
        ("pytest --x", "ERROR: usage: pytest [options]\npytest: error: --x", "pytest NoneRan"),
        (
            "npm test a",
            "No tests found, exiting with code 1\nnpm error 1",
            "npm NoneRan, jest NoneRan",
        ),
        ("make test", "No test files found, exiting\nmake: *** [test] Error 1", "make NoneRan"),
        ("make test", "make: *** No rule to make target 'test'.  Stop.", "make NoneRan"),
        ("go test ./x", "stat /x: directory not found\nFAIL\t./x [setup failed]", "go NoneRan"),
        ("go test ./x ./y", "stat /x: directory not found\n--- FAIL: TestY", "go Failed"),
        ("./dev test", "bash: line 1: ./dev: No such file or directory", "dev NoneRan"),
        ("uv run pytest", "(eval):1: command not found: uv", "pytest NoneRan"),
        ("npm test", "sh: 1: jest: not found", "npm NoneRan, jest NoneRan"),
        ("make test", ".bashrc: line 1: prompt: command not found", ""),
        ("cargo test --test x", "error: no test target named `x`", "cargo NoneRan"),
    ]);
}

#[test]
fn summaries_of_runners_that_were_not_recorded() {
    let swift = "Executed 0 tests, with 0 failures (0 unexpected) in 0.0 seconds\n✔ Test run with";
    assert_proofs(&[
        ("bazel test //...|tail", "Executed 1 out of 3 tests: 3 tests pass.", "bazel Passed"),
        (
            "bazel test //...|tail",
            "Executed 3 out of 3 tests: 2 tests pass and 1 fails locally.",
            "bazel Failed",
        ),
        ("flutter test|tail", "00:01 +2: a\r00:04 +314 ~1: All tests passed!  ", "flutter Passed"),
        ("dart test|tail", "00:07 +40 -2: Some tests failed.", "dart Failed"),
        (
            "swift test|tail",
            &format!("{swift} 9 tests in 2 suites passed after 1 s."),
            "swift Passed",
        ),
        (
            "swift test|tail",
            &format!("{swift} 0 tests in 0 suites passed after 1 s."),
            "swift NoneRan",
        ),
        ("swift test|tail", "\t Executed 4 tests, with 1 failure (0 unexpected)", "swift Failed"),
        (
            "sbt test|tail",
            "[info] Passed: Total 2, Failed 0, Errors 0, Passed 2\n[success] Total time: 6 s",
            "sbt Passed",
        ),
        ("sbt test|tail", "[info] All tests passed.\n[error] Total time: 6 s", "sbt Failed"),
        (
            "lein test|tail",
            "Ran 2 tests containing 3 assertions.\n0 failures, 1 errors.",
            "lein Failed",
        ),
        ("pest|tail", "  Tests:    1 skipped, 4 passed (9 assertions)", "pest Passed"),
        (
            "php artisan test|tail",
            "  Tests:    1 failed, 4 passed (9 assertions)",
            "artisan Failed",
        ),
        (
            "phpunit|tail",
            "OK, but some tests were skipped!\nTests: 5, Assertions: 9, Skipped: 1.",
            "phpunit Passed",
        ),
        ("rails test|tail", "3 runs, 5 assertions, 0 failures, 1 errors, 0 skips", "rails Failed"),
        ("ng test|tail", "TOTAL: 12 SUCCESS", "ng Passed"),
        ("karma start|tail", "TOTAL: 1 FAILED, 11 SUCCESS", "karma Failed"),
        ("ctest|tail", "100% tests passed, 0 tests failed out of 4", "ctest Passed"),
        ("gotestsum|tail", "DONE 12 tests, 1 skipped in 0.5s", "gotestsum Passed"),
        ("gotestsum|tail", "DONE 12 tests, 1 failure in 0.5s", "gotestsum Failed"),
        ("ginkgo|tail", "Ginkgo ran 1 suite in 1s\nTest Suite Passed", "ginkgo Passed"),
        ("cucumber|tail", "3 scenarios (1 failed, 2 passed)", "cucumber Failed"),
        ("cypress run|tail", "  ✔  All specs passed!  00:04  3  3", "cypress Passed"),
        ("xcodebuild test|tail", "** TEST FAILED **", "xcodebuild Failed"),
    ]);
}

#[test]
fn a_task_runner_is_judged_by_its_own_summary_or_by_its_tasks() {
    let turbo = " Tasks:    3 successful, 3 total\nCached:    3 cached, 3 total\n";
    let vitest = " Test Files  2 passed (2)\n      Tests  9 passed (9)\n";
    assert_proofs(&[
        (
            "bun test | tail -3",
            " 0 fail\n 115 expect() calls\nRan 25 tests across 3 files.",
            "bun Passed",
        ),
        ("turbo test | tail -3", turbo, "turbo Passed"),
        ("turbo test | grep Tasks:", " Tasks:    2 successful, 3 total", "turbo Failed"),
        ("turbo test | tail -3", " Tasks:    0 successful, 0 total", "turbo NoneRan"),
        ("turbo build; turbo test | tail -0", turbo, ""),
        ("turbo test | grep -E 'pass|fail'", "a:test:  3 pass\na:test:  0 fail", "turbo Passed"),
        ("turbo test | grep -E 'pass|fail'", "a:test:  0 fail\nb:test:  1 fail", "turbo Failed"),
        ("turbo test | grep pass", "a:test: 3 passed in 1s", ""),
        ("turbo test | head -2", "a:test:  3 pass\na:test:  0 fail", ""),
        ("make test | grep -E 'Test Files|Tests'", vitest, "make Passed"),
        ("make test | grep passed", vitest, ""),
        ("make test | tail; just test | tail", &vitest.repeat(2), "make Passed, just Passed"),
        ("make test | tail; just test | tail", vitest, ""),
    ]);
}

#[test]
fn a_failure_is_not_pinned_on_a_package_by_the_order_of_its_lines() {
    let member = r#"{"scripts": {"test": "pytest"}}"#;
    let project = Project::with(&[
        ("package.json", r#"{"workspaces": ["a", "b"], "scripts": {"all": "turbo lint test"}}"#),
        ("turbo.json", r#"{"tasks": {}}"#),
        ("a/package.json", member),
        ("b/package.json", member),
    ]);
    let line = project.line("npm run all | tail");
    let output = "b:test: 1 passed in 1s\na:test: 1 failed in 1s\nTasks: 1 successful, 2 total";
    assert_eq!(line.proofs(output), [(1, Proof::Failed)]);
    assert_eq!(line.proofs("Tasks: 2 successful, 2 total"), [(1, Proof::Passed)]);
}

#[test]
fn a_status_that_the_line_prints_is_read() {
    assert_proofs(&[
        ("pytest > log; echo \"exit: $?\"", "exit: 0", "pytest Passed"),
        ("cd . && uv run pytest > log; echo exit=$? && ls", "exit=1\na", "uv Failed"),
        ("pytest > log; echo $?", "0\n", "pytest Passed"),
        ("pytest > log; echo $?; wc -l < x", "1\n0\n", ""),
        ("pytest | wc -l; echo exit=$?", "9\nexit=0", ""),
        ("pytest | wc -l; echo \"exit=${PIPESTATUS[0]}\"", "9\nexit=0", "pytest Passed"),
        ("pytest | wc -l; echo \"exit=$pipestatus[1]\"", "9\nexit=0", "pytest Passed"),
        ("pytest | wc -l; print exit=${pipestatus[1]}", "9\nexit=1", "pytest Failed"),
        ("pytest > log || true; echo exit=$?", "exit=0", ""),
        ("pytest > log & echo exit=$?", "exit=0", ""),
        ("pytest > log; ls; echo exit=$?", "exit=0", ""),
        ("pytest > log; echo exit=$?; ls; echo exit=$?", "exit=0", ""),
        ("pytest a.py; echo exit=$?", "no tests ran in 0.1s\nexit=5", "pytest NoneRan"),
        ("pytest > /dev/null && echo PASS || echo FAIL", "PASS", "pytest Passed"),
        ("pytest > /dev/null && echo PASS || echo FAIL", "FAIL", ""),
        ("pytest > /dev/null; echo PASS", "PASS", ""),
        ("pytest > /dev/null && echo OK; cat health", "OK", ""),
        ("go test | grep -E '^\\s*(--- (PASS|FAIL)|ok|FAIL)' | head -30", GO, "go Passed"),
        ("go test | grep -vE '^(--- (PASS|SKIP)|FAIL)'", GO, ""),
    ]);
}
