# The tools of Rust and Go.
# docs/shell.md explains the format.

cargo:
  words: true
  argv: true
  options:
    - {flags: [+ANY], dest: _toolchain, type: bool}
    - {flags: [-C], dest: _folder, role: cwd}
    - {flags: [-V], dest: version, type: bool, role: inert}
    - {flags: [-h], dest: help, type: bool, role: inert, global: true}
    - {flags: [--manifest-path], dest: _manifest, global: true}
    - {flags: [-r, --release, -q, --quiet, -v, --verbose], dest: _manner, type: bool, global: true}
    - {flags: [--workspace, --all], dest: workspace, type: bool, global: true}
  other_global_options: [-p|--package, -F|--features, --target, --target-dir, --profile, -j,
    --jobs, --color, --config, -Z, --bin, --example, --test, --bench, --exclude, --message-format,
    --registry]
  does: [cargo_alias $argv]
  summary:
    several: true
    lines:
      - {line: "test result: ok. {counts}"}
      - {line: "test result: {any}", says: failed}
    not_started:
      - "error: no test target named {any}"
      - "error: no library targets found{any}"
      - "error: package ID specification {any}"
      - "Usage: cargo test {any}"
      - "error: could not find `Cargo.toml`{any}"
    failures:
      - "error: test failed{any}"
      - "error: doctest failed{any}"
      - "error: could not compile{any}"
      - "error[E{any}"
    failure_examples:
      - "test result: FAILED. 1 passed; 1 failed; 0 ignored; 0 measured; 0 filtered out"
    fails_early_with: [no_fail_fast]
    last_stage:
      starts: ["Doc-tests {any}"]
      others: ["Running {any}", "test result: {any}; {nonzero} filtered out{any}"]
      skipped_by: [--lib, --doc]
  subcommands:
    test|t:
      options:
        - {flags: [--no-run], type: bool, role: inert}
        - {flags: [--no-fail-fast], type: bool}
      positionals: [{name: _filters, nargs: "*"}]
      does:
        - tests
        - within $_manifest
        - inert list if _filters=--list
        - inert help if _filters=--help
      selection: &cargo_tests
        runner: cargo
        operands: filters
        manifest: cargo
        neutral: [--test-threads=, --format=, --retries=, -P=, --status-level=,
          --final-status-level=, --failure-output=, --success-output=, --output-path=, -j=, -Z=,
          --color=]
        packages: [-p|--package=]
        excludes: [--exclude=]
        filters:
          [--lib --bins --bin= --tests --test= --examples --example= --benches --bench= --doc,
          --skip=, --exact, -E|--filterset|--filter-expr=, --partition=]
        adds: [--features|-F=, --workspace|--all, --include-ignored, --run-ignored=]
        adds_all: [--all-features]
        suites: [--ignored, --no-default-features]
        folder: [--manifest-path=]
    nextest:
      summary: &nextest
        lines: [{line: "Summary [{any} run: {counts}"}]
        not_started: ["error: no tests to run{any}"]
        labels: {failed: [timed out, exec failed]}
        failures: ["error: test run failed{any}", "error: could not compile{any}"]
      subcommands:
        run|r:
          options: [{flags: [--no-run], type: bool, role: inert}]
          does: [tests, within $_manifest]
      selection: &nextest_tests {<<: *cargo_tests, lacks: [--doc]}
    llvm-cov:
      options: [{flags: [--no-run], type: bool, role: inert}]
      does:
        - tests unless words=report|clean|show-env
        - within $_manifest
      subcommands:
        nextest:
          options: [{flags: [--no-run], type: bool, role: inert}]
          does: [tests, within $_manifest]
          summary: *nextest
      selection: *nextest_tests
    tarpaulin:
      options: [{flags: [--no-run], type: bool, role: inert}]
      does:
        - tests unless words=report|clean|show-env
        - within $_manifest
      selection: *nextest_tests
    insta:
      does:
        - tests if words=test
        - rewrites if words=accept|review
        - rewrites if argv=--accept
    run|r:
      positionals: [{name: _arguments, nargs: "*"}]
      does:
        - handed $_tail
        - tests if argv=xtask|--package=xtask and _arguments=test
    xtask x make miri hack careful pgrx:
      positionals: [{name: _task}, {name: _arguments, nargs: "*"}]
      does: [tests if _task=test|test:*|test-* unless _task=*watch*]
    fmt:
      does:
        - untouched
        - rewrites unless argv=--check
    clippy:
      options: [{flags: [--fix], dest: _fix, type: bool}]
      does:
        - untouched
        - rewrites if _fix
    fix add remove|rm update init new generate-lockfile:
      options: [{flags: [--dry-run], type: bool, role: inert}]
      does: [rewrites]
    build|b check|c doc|d clean fetch uninstall audit deny bench: {does: [untouched]}
    install:
      options:
        - {flags: [--list], type: bool, role: inert}
        - {flags: [-n, --dry-run], type: bool, role: inert}
      does: [untouched]
    publish package yank:
      options:
        - {flags: [-n, --dry-run], type: bool, role: inert}
        - {flags: [--token], role: secret}
      does: [untouched]
    # Without `--execute`, cargo-release only says what it would do.
    release:
      options: [{flags: [-x, --execute], type: bool}]
      does:
        - rewrites
        - inert dry_run unless execute
    login: {positionals: [{name: token, role: secret}], does: [untouched]}
    tree metadata search info version locate-project pkgid: {does: [readonly]}

cargo-nextest:
  words: true
  argv: true
  options: [{flags: [--no-run], type: bool, role: inert}]
  does: [tests if words=run]
  summary: *nextest
  selection: {<<: *nextest_tests, neutral: [nextest, run, -P=, -j=]}

rustup:
  words: true
  argv: true
  subcommands:
    run:
      positionals:
        - {name: _toolchain}
        - {name: _command, nargs: "...", role: command}
      does: [run $_command]

go:
  style: go
  words: true
  argv: true
  options: [{flags: [-C], dest: _folder, role: cwd, global: true}]
  other_global_options: [-tags, -ldflags, -gcflags, -mod, -p]
  summary:
    several: true
    lines:
      - {line: "?   \t{any}", says: none_ran}
      - {line: "ok  \t{any}[no tests to run]", says: none_ran}
      - {line: "ok  \t{any}"}
      - {line: "--- FAIL:{any}", says: failed}
    not_started: ["stat {any}: directory not found", "no Go files in {any}",
      "pattern {any}: no such file or directory", "pattern {any}: directory prefix {any}"]
    # The last of these is also the last line of a run that fails, so `tail` shows it.
    failures: ["FAIL\t{any}", "FAIL"]
    failure_examples: ["FAIL\tpackage\t0.1s"]
  subcommands:
    test:
      options:
        - {flags: [-c], dest: compile_only, type: bool, role: inert}
        - {flags: [-list], role: inert}
        - {flags: [-n], dest: dry_run, type: bool, role: inert}
        - {flags: [-run], role: text}
      other_options: [-count, -timeout, -bench, -benchtime, -coverprofile, -covermode, -coverpkg,
        -parallel, -cpu, -skip, -o, -fuzz, -fuzztime, -shuffle]
      does:
        - tests unless run=^$
        - inert compile_only if run=^$
      selection: &go_tests
        runner: go
        operands: trees
        default: .
        neutral: [-count=, -timeout=, -parallel=, -p=, -coverprofile=, -covermode=, -coverpkg=,
          -format|-f=, -junitfile=, -jsonfile=]
        filters: [-run|-test.run=, -skip=, -short]
        adds: [-tags=]
    build:
      options: [{flags: [-o], dest: output, role: output}]
      does: [untouched]
    run:
      positionals: [{name: _arguments, nargs: "..."}]
      does:
        - handed $_tail
        - try $_arguments if _arguments=github.com/*|gotest.tools/*|golang.org/*|mvdan.cc/*
    vet install clean: {does: [untouched]}
    fmt generate fix get:
      options: [{flags: [-n], dest: dry_run, type: bool, role: inert}]
      does: [rewrites]
    mod:
      does: [untouched]
      subcommands:
        tidy init edit vendor:
          options: [{flags: [-diff], dest: _check, type: bool}]
          does:
            - untouched
            - rewrites unless _check
    env:
      options: [{flags: [-w, -u], dest: _write, type: bool}]
      does: [readonly unless _write]
    list doc version help: {does: [readonly]}
    tool: {positionals: [{name: _command, nargs: "...", role: command}], does: [try $_command]}

gotestsum:
  argv: true
  options: [{flags: [--watch], dest: _watch, type: bool}]
  does: [tests unless _watch]
  selection: {<<: *go_tests, default: ./..., neutral: [--format|-f=, --junitfile=, --jsonfile=, -count=, -timeout=, -p=]}
  summary:
    lines:
      - {line: "DONE {any} failure{any}", says: failed}
      - {line: "DONE {any} error{any}", says: failed}
      - {line: "DONE {passed} test{any}, {skipped} skipped in {any}"}
      - {line: "DONE {passed} test{any} in {any}"}

ginkgo:
  argv: true
  options: [{flags: [--dry-run], type: bool, role: inert}]
  positionals: [{name: _verb}]
  does: [tests unless _verb=watch|build|bootstrap|generate|help|version]
  summary:
    lines:
      - {line: "Test Suite Passed"}
      - {line: "Test Suite Failed", says: failed}

gofmt goimports gofumpt shfmt golines:
  argv: true
  options: [{flags: [-w, --write], dest: _write, type: bool}]
  other_options: [-r, -i, -m, -local, -ln]
  positionals: [{name: _paths, nargs: "*"}]
  does:
    - readonly
    - rewrites if _write
    - alter $_paths
