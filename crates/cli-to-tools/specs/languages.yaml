# The tools of Ruby, Perl, the JVM, .NET and other languages.
# docs/shell.md explains the format.

ruby:
  posix: true
  argv: true
  options:
    - {flags: [-e], dest: code, type: list, role: text}
    - {flags: [-i], dest: in_place, type: attached}
    - {flags: [-v], dest: version, type: bool}
    - {flags: [-c], dest: syntax_only, type: bool, role: inert}
  other_options: [-r, -I, -C]
  positionals:
    - {name: script, unless: code}
    - {name: paths, nargs: "*", role: word}
  does:
    - code $code if code
    - code unless code or script
    - code if script=-
    - evaluate other $script
    - edit $paths if in_place
    - handed $paths unless in_place
    - tests if script=*_test.rb|*/test_*.rb
  summary: &minitest
    lines:
      - {line: "{passed} runs, {number} assertions, {failed} failures, {failed} errors, {skipped} skips"}
      - {line: "{passed} tests, {number} assertions, {failed} failures, {failed} errors, {any}"}
  selection: {operands: paths, neutral: [--seed=], filters: [-n|--name=, -e|--exclude=]}

perl:
  posix: true
  options:
    - {flags: [-p], dest: print_loop, type: bool}
    - {flags: [-n], dest: loop, type: bool}
    - {flags: [-l], dest: line_endings, type: bool}
    - {flags: [-a], dest: autosplit, type: bool}
    - {flags: [-w], dest: warnings, type: bool}
    - {flags: [-e, -E], dest: expression, type: list, role: text}
    - {flags: [-M, -m], dest: modules, type: list}
    - {flags: [-i], dest: in_place, type: attached}
    - flags: ["-0", "-1", "-2", "-3", "-4", "-5", "-6", "-7"]
      dest: _separator
      type: bool
      extra: true
  other_options: [-I, -F]
  positionals:
    - {name: script, unless: expression}
    - {name: paths, nargs: "*", role: path}
  does:
    - code $expression if expression
    - code unless expression or script
    - code if script=-
    - evaluate other $script
    - edit $paths if in_place
    - read $paths if print_loop or loop unless in_place
    - handed $paths unless print_loop or loop or in_place

osascript:
  argv: true
  options: [{flags: [-e], dest: code, type: list, role: text}]
  does: [code $code]

bundle bundler:
  words: true
  argv: true
  options: [{flags: [-v], dest: version, type: bool, role: inert}]
  does: [run bundle install $argv unless words]
  subcommands:
    exec: {positionals: [{name: _command, nargs: "...", role: command}], does: [run $_command]}
    add remove update lock: {does: [rewrites]}
    list show outdated info: {does: [readonly]}

gem:
  tree: untouched
  words: true
  argv: true
  options:
    - {flags: [--explain], type: bool, role: inert}
    - {flags: [--otp], role: secret}
  other_options: [-v, --version, -k, --key, --host, -s, --source]

appraisal spring:
  posix: true
  argv: true
  positionals: [{name: _command, nargs: "...", role: command}]
  does: [try $_command unless _command=install|update|clean|list|status|stop]

rspec parallel_rspec turbo_tests:
  argv: true
  options:
    - {flags: [--dry-run, --init], type: bool, role: inert}
    - {flags: [-h], dest: help, type: bool, role: inert}
    - {flags: [-v], dest: version, type: bool, role: inert}
  positionals: [{name: _paths, nargs: "*"}]
  does: [tests, within $_paths]
  summary:
    lines:
      - {line: "{number} example{any}, {number} failure{any}error{any}", says: failed}
      - {line: "{passed} example{any}, {failed} failure{any}"}
  selection:
    operands: paths
    neutral: [-f|--format=, -o|--out=, -r|--require=, -I=, --seed=, --order=]
    filters: [-e|--example= -E|--example-matches=, -t|--tag=, --only-failures,
      -n|--next-failure, -P|--pattern=, --exclude-pattern=]

cucumber:
  argv: true
  options:
    - {flags: [--dry-run], type: bool, role: inert}
    - {flags: [-h], dest: help, type: bool, role: inert}
    - {flags: [-v], dest: version, type: bool, role: inert}
  positionals: [{name: _paths, nargs: "*"}]
  does: [tests, within $_paths]
  summary:
    lines:
      - {line: "{number} scenario{any} ({any}failed{any})", says: failed}
      - {line: "{number} scenario{any} ({any}undefined{any})", says: failed}
      - {line: "{number} scenario{any} ({passed} passed)"}

rake:
  words: true
  argv: true
  options:
    - {flags: [-n, --dry-run, -T, --tasks], type: bool, role: inert}
    - {flags: [-f, --rakefile], dest: _file}
    - {flags: [-C, --directory], dest: _folder, role: cwd}
    - {flags: [-D, --describe, -P, --prereqs, -W, --where], dest: _lists, type: bool}
    - {flags: [-h, -H], dest: help, type: bool, role: inert}
    - {flags: [-V], dest: version, type: bool, role: inert}
  other_options: [-r|--require, -I]
  positionals: [{name: _tasks, nargs: "*"}]
  does: [tests if words=test|spec|test:*|spec:*, rake $_tasks unless _lists]
  summary: {failures: ["rake aborted{any}"]}

rails:
  words: true
  argv: true
  options:
    - {flags: [-h], dest: help, type: bool, role: inert, global: true}
  positionals: [{name: _tasks, nargs: "*"}]
  does: [tests if words=test|spec|test:*|spec:*]
  subcommands:
    test|t: {does: [tests]}
    generate|g destroy|d:
      options: [{flags: [-p, --pretend], type: bool, role: inert}]
      does: [rewrites]
    dbconsole|db: {other_options: [-e|--environment], does: [sql command]}
    server|s console|c runner|r new: {other_options: [-e|--environment]}
  selection:
    operands: paths
    neutral: [test|t, --seed=]
    filters: [-n|--name=, -i|--include=, -e|--exclude=]
    suites: [test:*, spec]
    variables: [TEST]
  summary: *minitest

rubocop standardrb:
  argv: true
  options:
    - flags: [-a, --autocorrect, -A, --autocorrect-all, -x, --fix-layout, --auto-correct, --fix]
      dest: _fix
      type: bool
  other_options: [-c, --config, --only, --except, -f, --format, -r, --require]
  positionals: [{name: _paths, nargs: "*"}]
  does:
    - untouched
    - rewrites if _fix
    - alter $_paths

mix:
  words: true
  argv: true
  options:
    - {flags: [--check-formatted], dest: _check, type: bool}
    - {flags: [--dry-run], type: bool, role: inert}
  does:
    - tests if subcommand=test|test.*|coveralls|coveralls.* unless
      subcommand=test.watch|test.coverage|test.reset|test.setup
    - rewrites if subcommand=format unless _check
    - mix $argv
  selection:
    operands: paths
    neutral: [test|coveralls|coveralls.*, --seed=, --max-failures=, --max-cases=, --timeout=]
    filters: [--only=, --exclude=, --failed, --stale, --partitions=]
    adds: [--include=]
  summary:
    lines:
      - {line: "{passed} test{any}, {failed} failure{any}, {skipped} excluded, {skipped} skipped"}
      - {line: "{passed} test{any}, {failed} failure{any}, {skipped} excluded"}
      - {line: "{passed} test{any}, {failed} failure{any}"}
      - {line: "{passed} doctest{any}, {failed} failure{any}"}
      - {line: "{passed} propert{any}, {failed} failure{any}"}
    several: true
    not_started: ["Paths given to \"mix test\" did not match{any}"]
    failures:
      - "{number} {any} failure{any}, {nonzero} invalid{any}"
      - "== Compilation error{any}"

iex elixir:
  argv: true
  options: [{flags: [-S], dest: _script, type: last, role: command}]
  does: [handed $argv, run $_script $_tail if _script]

zig stack cabal dune: &build_tool
  words: true
  argv: true
  options:
    - {flags: [-l, --list-tests], dest: list, type: bool, role: inert}
    - {flags: [--dry-run], type: bool, role: inert}
  does:
    - tests if subcommand=test|runtest unless words=list
    - tests if subcommand=build and words=test
    - rewrites if subcommand=format|fmt unless argv=--check

swift:
  <<: *build_tool
  selection:
    operands: ignored
    filters: [--filter=, --skip=]
    folder: [--package-path=]
  summary:
    frame: "✔✘\U0010105B\U00100884"  # The last two are macOS's own signs for these.
    lines:
      - {line: "Executed {passed} test{any}, with {skipped} test{any} skipped and {failed} failure{any}"}
      - {line: "Executed {passed} test{any}, with {failed} failure{any}"}
      - {line: "Test run with {any} failed after {any}", says: failed}
      - {line: "Test run with {passed} test{any} passed after {any}"}
    several: true
    fails_early: true
    failures:
      - "Test Suite '{any}' failed at {any}"
      - "error: fatalError"
      - "error: Exited with unexpected signal{any}"
    failure_examples:
      - "Executed 2 tests, with 1 failure (0 unexpected)"
      - "✘ Test run with 2 tests failed after"

dart flutter:
  <<: *build_tool
  selection:
    operands: paths
    neutral: [test, -r|--reporter=, -j|--concurrency=, --timeout=]
    filters: [-n|--name=, -N|--plain-name=, -t|--tags=, -x|--exclude-tags=,
      --shard-index= --total-shards=]
  summary:
    lines:
      - {line: "{number}:{number} +{passed}{any}: All tests passed!"}
      - {line: "{number}:{number} +{any}: Some tests failed.", says: failed}
      - {line: "{number}:{number} +{any}: All tests skipped.", says: none_ran}
      - {line: "🎉 {passed} test{any} passed{any}"}
      - {line: "::error::{any} failed{any}", says: failed}
    not_started: ["No tests ran.", "No tests match {any}"]

sbt:
  words: true
  argv: true
  positionals: [{name: _tasks, nargs: "*"}]
  does:
    - tests if _tasks=test|+test|*/test|*:test|*testOnly*|*testQuick*|testFull unless _tasks=~*
    - rewrites if _tasks=scalafmt|scalafmtAll|scalafixAll
  selection:
    operands: ignored
    packages: ["*/test"]
    filters: ["*testOnly*|*testQuick*"]
  summary:
    lines:
      - {line: "[info] All tests passed.", part: first}
      - {line: "[info] Passed: Total {nonzero}{any}", part: first}
      - {line: "[success] Total time: {any}", part: second}
    failures:
      - "[error] Total time: {any}"
      - "[error] Failed{any}"
      - "[info] *** {any} FAILED ***"

lein:
  <<: *build_tool
  summary:
    lines:
      - {line: "Ran {passed} tests containing {any}", part: first}
      - {line: "{failed} failures, {failed} errors.", part: second}

clojure|clj:
  argv: true
  does: [handed $argv, "tests if argv=-[MXA]*:test|-[MXA]*:test:* unless argv=--watch"]

ninja:
  argv: true
  options: [{flags: [-n], dest: dry_run, type: bool, role: inert}]
  other_options: [-C, -f, -j, -k, -l, -t]
  positionals: [{name: _targets, nargs: "*"}]
  does: [tests if _targets=test]

cmake:
  argv: true
  options: [{flags: [-t, --target], dest: _targets, type: greedy}]
  does: [tests if _targets=test|RUN_TESTS]

# `test` is their subcommand, even beside a folder of that name.
? scala-cli bb gleam forge anchor dbt molecule spin hardhat detox vp wasm-pack cross richgo melos
  craco ember stencil truffle grunt gulp doit maestro opa tuist v nimble dub odin pio platformio
  colcon
: words: true
  argv: true
  options: [{flags: [--dry-run, --no-run, --list], dest: dry_run, type: bool, role: inert}]
  does:
    - handed $argv
    - tests if subcommand=test unless argv=--watch
    - tests if subcommand=run and words=test|test:* unless argv=--watch

busted shellspec robot trial:
  argv: true
  options: [{flags: [--dry-run, --dryrun, --list, --init], dest: dry_run, type: bool, role: inert}]
  does: [tests]

Rscript R julia:
  argv: true
  options: [{flags: [-e, --eval], dest: _code, type: list, role: text}]
  does:
    - handed $argv
    - tests if _code=*devtools::test*|*devtools::check*|*testthat::test_*|*Pkg.test*

crystal:
  words: true
  argv: true
  does: [handed $argv, tests if subcommand=spec]

fastlane:
  words: true
  argv: true
  does: [tests if words=scan|run_tests|test|tests]

fvm:
  posix: true
  argv: true
  positionals: [{name: _command, nargs: "...", role: command}]
  does: [try $_command if _command=flutter|dart]

meson:
  <<: *build_tool
  selection:
    operands: filters
    neutral: [test, -C=, -j=]
    filters: [--suite=, --no-suite=]
  summary:
    lines:
      - {line: "Ok: {passed}", part: first}
      - {line: "Fail: {failed}", part: second}
    failures: ["Timeout: {nonzero}", "Unexpected Pass: {nonzero}"]

xcodebuild:
  style: go
  words: true
  argv: true
  other_options: [-scheme, -project, -workspace, -destination, -configuration, -sdk,
    -derivedDataPath, -resultBundlePath, -testPlan]
  positionals: [{name: _actions, nargs: "*"}]
  does: [tests if words=test|test-without-building]
  summary:
    lines:
      - {line: "** TEST SUCCEEDED **"}
      - {line: "** TEST EXECUTE SUCCEEDED **"}
      - {line: "** TEST {any}FAILED **", says: failed}
    overall: true

ctest:
  argv: true
  options:
    - {flags: [-N, --show-only], dest: list, type: bool, role: inert}
    - {flags: [--test-dir], dest: _project}
  does: [tests, within $_project]
  selection:
    operands: ignored
    filters: [-R|--tests-regex=, -E|--exclude-regex=, -L|--label-regex=, -LE|--label-exclude=,
      -I|--tests-information=, --rerun-failed]
    neutral: [-j=, -C=]
    suites: [--preset=]
    folder: [--test-dir=]
  summary:
    lines:
      - {line: "{number}% tests passed, {failed} tests failed out of {passed}"}
      - {line: "100% tests passed out of {passed}"}
      - {line: "No tests were found!!!", says: none_ran}
    failures: ["The following tests FAILED:", "Errors while running CTest"]

bats prove:
  argv: true
  options: [{flags: [--count], type: bool, role: inert}]
  does: [tests]
  selection:
    operands: paths
    neutral: [-j|--jobs=, -I=, -F|--formatter=]
    filters: [-f|--filter=, --filter-tags=, --filter-status=]
  summary:
    lines:
      - {line: "Result: PASS"}
      - {line: "Result: FAIL", says: failed}
      - {line: "Result: NOTESTS", says: none_ran}

bazel bazelisk buck2:
  words: true
  argv: true
  options: [{flags: [--nobuild], dest: no_build, type: bool, role: inert}]
  does: [tests if subcommand=test|coverage]
  selection:
    runner: bazel
    operands: trees
    neutral: [test|coverage, --test_output=, --config=, -c=, -j|--jobs=]
    filters: [--test_filter=, --test_tag_filters=, --test_size_filters=, --test_lang_filters=,
      --test_arg=]
  summary:
    lines:
      - {line: "Executed {number} out of {number} test: {passed} test passes."}
      - {line: "Executed {number} out of {number} tests: {passed} tests pass."}
      - {line: "Executed {number} out of {any} fail{any}", says: failed}
    not_started: ["ERROR: No test targets were found{any}"]
    failures: ["ERROR: Build did NOT complete{any}", "FAILED: Build did NOT complete{any}"]

mvn mvnw mvnd:
  words: true
  argv: true
  options:
    - {flags: [-D, --define], dest: _property, type: list}
    - {flags: [-f, --file], dest: _project}
    - {flags: [-h], dest: help, type: bool, role: inert}
    - {flags: [-v], dest: version, type: bool, role: inert}
    - {flags: [-B, --batch-mode], dest: _batch, type: bool}
    - {flags: [-q, --quiet], dest: _quiet, type: bool}
    - {flags: [-o, --offline], dest: _offline, type: bool}
    - {flags: [-U, --update-snapshots], dest: _update, type: bool}
  other_options: [-pl|--projects, -P|--activate-profiles, -s|--settings, -T|--threads,
    -rf|--resume-from]
  positionals: [{name: _goals, nargs: "*"}]
  does:
    - within $_project
    - tests if words=test|verify|package|install|*integration-test|surefire:test|deploy unless
      _property=skipTests|skipTests=true|maven.test.skip|maven.test.skip=true
    - rewrites if words=spotless:apply|fmt:format
  summary:
    lines:
      - {line: "[INFO] Tests run: {passed}, Failures: {any}", part: first}
      - {line: "[WARNING] Tests run: {passed}, Failures: {any}", part: first}
      - {line: "[INFO] No tests to run.", part: first, says: none_ran}
      - {line: "[INFO] Tests are skipped.", part: first, says: none_ran}
      - {line: "[INFO] BUILD SUCCESS", part: second}
      - {line: "[INFO] BUILD FAILURE", part: second, says: failed}
      - {line: "[ERROR] BUILD FAILURE", part: second, says: failed}
    without_first: enough
    failures:
      - "[ERROR] Tests run: {any}"
      - "[INFO] Tests run: {any}Failures: {nonzero}{any}"
      - "[INFO] Tests run: {any}Errors: {nonzero}{any}"
      - "[WARNING] Tests run: {any}Failures: {nonzero}{any}"
      - "[WARNING] Tests run: {any}Errors: {nonzero}{any}"
  selection:
    runner: mvn
    operands: ignored
    neutral: [-T=, -s=]
    packages: [-pl|--projects=]
    filters: [-Dtest=, -Dit.test=, -Dgroups=, -DexcludedGroups=, -DskipITs,
      -rf|--resume-from=, -N|--non-recursive]
    adds: [verify|install|deploy|integration-test, -P=]
    suites: [failsafe:*]
    folder: [-f|--file=]

gradle gradlew:
  words: true
  argv: true
  options:
    - {flags: [-m, --dry-run], type: bool, role: inert}
    - {flags: [-x, --exclude-task], dest: _excluded, type: list}
    - {flags: [-p, --project-dir], dest: _folder, role: cwd}
    - {flags: [-t, --continuous], dest: _watch, type: bool}
    - {flags: [-h], dest: help, type: bool, role: inert}
  other_options: [--tests, -D, -P, --args, --console, --max-workers, --warning-mode, --include-build,
    -g|--gradle-user-home, -I|--init-script]
  positionals: [{name: _tasks, nargs: "*"}]
  does:
    - tests if words=test|check|build|*:test|*:check|*Test|*allTests unless
      _excluded=test|*:test|check or _watch or subcommand=help
    - rewrites if words=spotlessApply|ktlintFormat
  summary:
    lines:
      - {line: "> Task :test NO-SOURCE", part: first, says: none_ran}
      - {line: "> Task :test SKIPPED", part: first, says: none_ran}
      - {line: "> Task :test", part: first}
      - {line: "> Task :{any}:test", part: first}
      - {line: "BUILD SUCCESSFUL", part: second}
      - {line: "BUILD SUCCESSFUL in {any}", part: second}
      - {line: "BUILD FAILED{any}", part: second, says: failed}
    without_first: enough
  selection:
    runner: gradle
    operands: ignored
    neutral: [test|:test, -D=, -P=, --console=, -p=]
    packages: ["*:test|*:check"]
    filters: [--tests=, -x|--exclude-task=]
    adds: [check|build]
    suites: ["*Test|*allTests"]

dotnet:
  words: true
  argv: true
  options:
    - {flags: [-h], dest: help, type: bool, role: inert, global: true}
    - {flags: [-k, --api-key], role: secret, global: true}
  other_global_options: [-c|--configuration, -f|--framework, -s|--source, --filter]
  summary:
    several: true
    lines:
      - {line: "Passed!{any}Failed: {failed}{any}Passed: {passed}{any}"}
      - {line: "Failed!{any}Failed: {failed}{any}Passed: {passed}{any}"}
      - {line: "Test summary:{any}failed: {failed}{any}succeeded: {passed}{any}"}
    failures:
      - "Build FAILED{any}"
      - "Build failed with{any}"
      - "Test Run Failed{any}"
      - "Test Run Aborted{any}"
    failure_examples: ["Failed!  - Failed:     1, Passed:     1"]
    fails_early: true
  subcommands:
    test:
      options: [{flags: [-t, --list-tests], dest: list, type: bool, role: inert}]
      positionals: [{name: _project}]
      does: [tests, within $_project]
      selection:
        runner: dotnet
        operands: paths
        neutral: [-l|--logger=, -v|--verbosity=, -r|--runtime=, --results-directory=, --collect=,
          -c=]
        paths: [--project=, --solution=]
        filters: [--filter=, -f|--framework=]
    format:
      options: [{flags: [--verify-no-changes], dest: _check, type: bool}]
      does:
        - untouched
        - rewrites unless _check
    add remove new:
      options: [{flags: [--dry-run], type: bool, role: inert}]
      positionals: [{name: _words, nargs: "*"}]
      does: [rewrites]
    build restore clean: {does: [untouched]}
    watch:
      style: literal
      positionals: [{name: _words, nargs: "..."}]
      does: [background, run dotnet $_words if _words=run]
    vstest: {does: [tests]}
    ef:
      options: [{flags: [--dry-run], type: bool, role: inert}]
      other_options: [-p|--project, -s|--startup-project, -c|--context, --connection]
    tool:
      subcommands:
        run: {positionals: [{name: _command, nargs: "...", role: command}], does: [run $_command]}

dotnet-ef:
  style: literal
  argv: true
  positionals: [{name: _words, nargs: "..."}]
  does: [run dotnet ef $_words]

nuget:
  style: go
  words: true
  argv: true
  options: [{flags: [-ApiKey], dest: api_key, role: secret}]
