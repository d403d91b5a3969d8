# JavaScript and TypeScript: runtimes, package managers, test runners, linters and generators.
# docs/shell.md explains the format.

node tsx ts-node:
  posix: true
  argv: true
  options:
    - {flags: [-e, --eval, -p, --print, -pe], dest: code, role: text}
    - {flags: [--test], dest: _test, type: bool}
    - {flags: [--watch], dest: _watch, type: bool}
    - {flags: [-v], dest: version, type: bool, role: inert}
    - {flags: [-c, --check], dest: syntax_only, type: bool, role: inert}
    - {flags: [--run], dest: _script}
  other_options: [-r, --require, --import, --loader, --env-file, --test-reporter,
    --test-name-pattern, --input-type]
  positionals:
    - {name: script}
    - {name: script_args, nargs: "*"}
  does:
    - handed $script_args
    - tests if _test unless _watch
    - code $code if code
    - code unless code or script
    - code if script=-
    - script $_script if _script
    - try $script $script_args if script=*node_modules/.bin/*
    - run jest $script_args if script=*node_modules/jest/bin/jest.js
    - run vitest $script_args if script=*node_modules/vitest/vitest.mjs
    - evaluate javascript $script $script_args unless _test
    - tests if _script=test|test:*
    - tests if script=ace and script_args=test
    - tests if script=run[-_]*tests.*|*/run[-_]*tests.* unless script_args=--help|-h|--watch
  summary:
    lines:
      - {line: "# pass {passed}", part: first}
      - {line: "ℹ pass {passed}", part: first}
      - {line: "# fail {failed}", part: second}
      - {line: "ℹ fail {failed}", part: second}
    not_started: ["Could not find '{any}'"]
    failures: ["# cancelled {nonzero}", "ℹ cancelled {nonzero}"]
  selection:
    runner: node
    operands: paths
    neutral: [--test-concurrency=, --test-timeout=, --test-reporter-destination=]
    filters: [--test-name-pattern=, --test-skip-pattern=, --test-only, --test-shard=]
    suites: [--run=]

npm:
  words: true
  argv: true
  options:
    - {flags: [-v], dest: version, type: bool, role: inert}
    - {flags: [--prefix, -C], dest: _folder, role: cwd, global: true}
    - {flags: [-w, --workspace], dest: _members, type: list, global: true}
    - {flags: [--workspaces, -ws], dest: _every, type: bool, global: true}
    - {flags: [-g, --global], type: bool, global: true}
    - {flags: [-D, --save-dev], dest: _dev, type: bool, global: true}
    - {flags: [-E, --save-exact], dest: _exact, type: bool, global: true}
    - {flags: [-f, --force], dest: _force, type: bool, global: true}
    - {flags: [--location], dest: _location, global: true}
    - {flags: [-h], dest: help, type: bool, role: inert, global: true}
    - {flags: [--ignore-scripts], dest: _ignore_scripts, type: bool, global: true}
    - {flags: [--otp], role: secret, global: true}
  other_global_options: [--registry, --loglevel, --tag, --access, --cache, --userconfig, --omit,
    --include]
  summary:
    not_started: ['npm error Missing script: "test{any}', 'npm ERR! Missing script: "test{any}',
      "npm error enoent Could not read package.json{any}"]
    failures: ["npm ERR!{any}", "npm error{any}"]
    fails_early_with: [--workspaces, -ws]
  subcommands:
    run|run-script|rum|urn:
      positionals:
        - {name: _name}
        - {name: _arguments, nargs: "*"}
      does:
        - &test_script
          tests if _name=test|test:*|test-*|tests unless _name=*watch*|*:ui or
          _arguments=--watch|--watchAll|--help|-h|--version|--listTests
        - script $_name $_arguments
    test|t|tst:
      positionals: [{name: _arguments, nargs: "*"}]
      does:
        - tests unless _arguments=--watch|--watchAll|--help|-h|--version|--listTests
        - script test $_arguments
    start: {positionals: [{name: _arguments, nargs: "*"}], does: [script start $_arguments]}
    stop: {positionals: [{name: _arguments, nargs: "*"}], does: [script stop $_arguments]}
    exec|x:
      options: [{flags: [-c, --call], dest: _code, role: command}]
      other_options: [-p, --package, --registry, --cache]
      positionals: [{name: _command, nargs: "...", role: command}]
      does: [shell $_code, run $_command]
    install|i|add uninstall|remove|rm|un update|up|upgrade:
      options: [{flags: [--dry-run], type: bool, role: inert}]
      positionals: [{name: packages, nargs: "*"}]
      does:
        - set global if _location=global
        - rewrites if packages unless global
    ci publish unpublish deprecate pack prune dedupe:
      options: [{flags: [--dry-run], type: bool, role: inert}]
      does: [untouched]
    version:
      positionals: [{name: _bump}]
      does:
        - readonly
        - rewrites if _bump
    ls|list view|info|show outdated why|explain whoami root prefix search help: {does: [readonly]}
  selection: &package_script
    runner: npm
    neutral: [run|run-script|rum|urn|workspace, --prefix|-C|--dir|--cwd=, --if-present,
      --loglevel=, --stream, --parallel]
    packages: [--filter|-F|--workspace=]
    adds: [--workspaces|-ws|-r|--recursive]

npx bunx pnpx:
  words: true
  argv: true
  options: [{flags: [-c, --call], dest: _code, role: command}]
  other_options: [-p, --package, --registry, --cache]
  positionals: [{name: _command, nargs: "...", role: command}]
  does: [shell $_code, run $_command]

pnpm:
  posix: true
  words: true
  argv: true
  options:
    - {flags: [-C, --dir], dest: _folder, role: cwd, global: true}
    - {flags: [-F, --filter], dest: _members, type: list, global: true}
    - {flags: [-r, --recursive], dest: _every, type: bool, global: true}
    - {flags: [-E, --save-exact], dest: _exact, type: bool, global: true}
    - {flags: [-w, --workspace-root], dest: _root, type: bool, global: true}
    - {flags: [-g, --global], type: bool, global: true}
    - {flags: [-D, --save-dev], dest: _dev, type: bool, global: true}
    - {flags: [--otp], role: secret, global: true}
  other_global_options: [--reporter, --registry, --loglevel]
  positionals:
    - {name: _name}
    - {name: _arguments, nargs: "...", role: command}
  does:
    - &other_test_script
      tests if _name=test:*|test-*|tests unless _name=*watch*|*:ui or
      _arguments=--watch|--watchAll|--help|-h|--version|--listTests
    - script $_name $_arguments
    - try $_name $_arguments
  summary:
    frame: "\u2009"  # It pads these words with thin spaces.
    failures: ["ELIFECYCLE{any}", "ERR_PNPM_RECURSIVE{any}"]
    not_started: ["ERR_PNPM_NO_SCRIPT{any}", "No projects matched the filters{any}"]
    prefixes: [" test:"]
    stops_at_failure: true
    fails_early_with: [-r, --recursive]
  subcommands:
    run|run-script:
      posix: true
      positionals:
        - {name: _name}
        - {name: _arguments, nargs: "*"}
      does:
        - *test_script
        - script $_name $_arguments
    test|t: &test
      style: literal
      positionals: [{name: _arguments, nargs: "..."}]
      does:
        - tests unless _arguments=--watch|--watchAll|--help|-h|--version|--listTests
        - script test $_arguments
    exec dlx:
      options: [{flags: [-c, --call], dest: _code, role: command}]
      other_options: [-p, --package, --registry, --cache]
      positionals: [{name: _command, nargs: "...", role: command}]
      does: [shell $_code, run $_command]
    install|i|add remove|rm|uninstall update|up:
      options: [{flags: [--dry-run], type: bool, role: inert}]
      positionals: [{name: packages, nargs: "*"}]
      does: [rewrites if packages unless global]
    ? publish unpublish pack prune dedupe store env link unlink patch config set init create deploy
      import rebuild audit
    :
      options: [{flags: [--dry-run], type: bool, role: inert}]
    ls|list view|info outdated why whoami root bin help: {does: [readonly]}
  selection: *package_script

yarn:
  posix: true
  words: true
  argv: true
  options:
    - {flags: [--cwd], dest: _folder, role: cwd, global: true}
    - {flags: [--otp], role: secret, global: true}
    - {flags: [-v], dest: version, type: bool, role: inert}
    - {flags: [-h], dest: help, type: bool, role: inert}
  positionals:
    - {name: _name}
    - {name: _arguments, nargs: "...", role: command}
  does:
    - run yarn install if _folder unless _name
    - run yarn install $argv unless _name
    - *other_test_script
    - script $_name $_arguments
    - try $_name $_arguments
  summary: {failures: ["error Command failed{any}"]}
  subcommands:
    run:
      posix: true
      positionals:
        - {name: _name}
        - {name: _arguments, nargs: "...", role: command}
      does:
        - *test_script
        - script $_name $_arguments
        - try $_name $_arguments
    test: *test
    exec dlx:
      options: [{flags: [-c, --call], dest: _code, role: command}]
      other_options: [-p, --package, --registry, --cache]
      positionals: [{name: _command, nargs: "...", role: command}]
      does: [shell $_code, run $_command]
    workspace:
      positionals:
        - {name: _members}
        - {name: _command, nargs: "...", role: command}
      does:
        - tests if _command=test|test:*
        - script $_command
        - try $_command unless _command=test|install|set|link|info|env
    install add remove up|upgrade:
      options: [{flags: [--dry-run], type: bool, role: inert}]
      positionals: [{name: packages, nargs: "*"}]
      does: [rewrites if packages]
    workspaces: {does: [tests if words=foreach|run and words=test|test:*]}
    publish pack npm global config set init create link unlink patch dedupe audit version cache:
      options: [{flags: [--dry-run], type: bool, role: inert}]
    list info outdated why bin help: {does: [readonly]}
  selection: *package_script

bun:
  posix: true
  words: true
  argv: true
  options:
    - {flags: [-e, --eval, -p, --print], dest: code, role: text}
    - {flags: [--cwd], dest: _folder, role: cwd, global: true}
    - {flags: [-F, --filter], dest: _members, type: list, global: true}
    - {flags: [-g, --global], type: bool, global: true}
    - {flags: [--watch], dest: _watch, type: bool}
  positionals:
    - {name: _name}
    - {name: _arguments, nargs: "...", role: command}
  does:
    - code $code if code
    - code if _name=- unless code
    - *other_test_script
    - evaluate javascript $_name $_arguments if code
    - script $_name $_arguments
    - try $_name $_arguments
    - evaluate javascript $_name $_arguments unless code
  summary:
    failures: ["error: script{any}", "Exited with code {nonzero}"]
    prefixes: [" test:"]
    stops_at_failure: true
  subcommands:
    run:
      posix: true
      positionals:
        - {name: _name}
        - {name: _arguments, nargs: "...", role: command}
      does:
        - tests if _name=test|test:*|test-*|tests unless _name=*watch*|*:ui or
          _arguments=--watch|--help|-h
        - script $_name $_arguments
        - try $_name $_arguments
        - code if _name=-
        - evaluate javascript $_name $_arguments
    test:
      options: [{flags: [--watch], dest: _watch, type: bool}]
      does: [tests unless _watch]
      summary:
        lines:
          - {line: "{passed} pass", part: first}
          - {line: "{failed} fail", part: second}
        without_first: enough
        not_started:
          - "The following filters did not match any test files{any}"
          - "No tests found!"
          - "error: regex {any} matched 0 tests{any}"
        failures: ["{nonzero} error", "{nonzero} errors"]
      selection:
        runner: bun test
        operands: paths
        neutral: [--timeout=, --preload=, --reporter=, --reporter-outfile=, --rerun-each=,
          --coverage-reporter=, --max-concurrency=]
        filters: [-t|--test-name-pattern=, --only, --changed, --shard=, --path-ignore-patterns=]
    x:
      options: [{flags: [-c, --call], dest: _code, role: command}]
      other_options: [-p, --package, --registry, --cache]
      positionals: [{name: _command, nargs: "...", role: command}]
      does: [shell $_code, run $_command]
    install|i|add|a remove|rm update:
      options: [{flags: [--dry-run], type: bool, role: inert}]
      positionals: [{name: packages, nargs: "*"}]
      does: [rewrites if packages unless global]
    publish build init create link unlink patch pm upgrade audit:
      options: [{flags: [--dry-run], type: bool, role: inert}]
    outdated why info: {does: [readonly]}
  selection: *package_script

deno:
  words: true
  argv: true
  subcommands:
    test:
      options:
        - {flags: [--watch], dest: _watch, type: bool}
        - {flags: [--no-run], type: bool, role: inert}
      does: [tests unless _watch]
      selection:
        runner: deno test
        operands: paths
        neutral: [--reporter=, -c|--config=]
        filters: [--filter=]
        excludes: [--ignore=]
        adds: [--doc]
      summary:
        lines:
          - {line: "ok | {counts}"}
          - {line: "FAILED | {any}", says: failed}
        not_started: ["error: No test modules found"]
        failures: ["error: Test failed{any}"]
    task:
      options:
        - {flags: [--cwd], dest: _folder, role: cwd}
        - {flags: [-r, --recursive], dest: _elsewhere, type: bool}
        - {flags: [-f, --filter, -c, --config], dest: _other}
      positionals: [{name: _name}, {name: _arguments, nargs: "..."}]
      does:
        - tests if _name=test|test:* unless _name=*watch*
        - deno_task $_name $_arguments unless _elsewhere or _other
        - script $_name $_arguments unless _elsewhere or _other
    eval: {positionals: [{name: _code, role: text}], does: [code $_code, evaluate javascript]}
    run:
      posix: true
      other_options: [-c|--config, --import-map]
      positionals: [{name: _script}, {name: _arguments, nargs: "*"}]
      does: [code if _script=-, evaluate javascript $_script $_arguments]
    fmt:
      options: [{flags: [--check], dest: _check, type: bool}]
      does:
        - untouched
        - rewrites unless _check
    lint check:
      options: [{flags: [--fix], dest: _fix, type: bool}]
      does:
        - untouched
        - rewrites if _fix
    publish:
      options: [{flags: [--dry-run], type: bool, role: inert}]

turbo:
  words: true
  argv: true
  after_dashdash: _arguments
  options:
    - {flags: [--dry-run, --dry], type: bool, role: inert, global: true}
    - {flags: [--graph], dest: _graph, type: optional, role: inert, global: true}
    - {flags: [-F, --filter], dest: _members, type: list, global: true}
    - {flags: [--cwd], dest: _folder, role: cwd, global: true}
    - {flags: [--only], dest: _only, type: bool, global: true}
    - {flags: [--affected], dest: _affected, type: bool, global: true}
  other_global_options: [--concurrency, --output-logs, --log-order, --log-prefix, --ui, --cache,
    --cache-dir, --env-mode]
  positionals: [{name: _tasks, nargs: "*"}]
  does: &turbo
    - tests if _tasks=test|test:*|*:test|*#test unless _tasks=*watch*|*:ui
    - turbo $_tasks unless _affected
  selection:
    operands: tasks
    neutral: [--force, --concurrency=, --continue, --output-logs=, --ui=, --log-order=, --parallel,
      --log-prefix=, --cache=, --env-mode=, --cwd=, --only, --summarize, --no-daemon]
    packages: [--filter|-F=]
  subcommands:
    run: {after_dashdash: _arguments, positionals: [{name: _tasks, nargs: "*"}], does: *turbo}
    watch prune ls query gen generate login logout link unlink daemon telemetry info: {}
  summary:
    lines:
      - {line: "Tasks: {passed} successful, {total} total"}
    overall: true
    prefixes: [":test:"]
    not_started: ["x No package found with name {any}", "x Could not find task {any}"]
    failures: ["ERROR  run failed{any}"]

nx:
  words: true
  argv: true
  after_dashdash: _arguments
  options:
    - {flags: [--dry-run, --dry], type: bool, role: inert}
    - {flags: [--graph], dest: _graph, type: optional, role: inert}
    - {flags: [-t, --target, --targets], dest: _targets, type: greedy}
    - {flags: [-p, --projects], dest: _members, type: greedy}
    - {flags: [--exclude], dest: _excluded}
    - {flags: [--watch], dest: _watch, type: bool}
  other_options: [--base, --head, --output-style, -c, --configuration]
  positionals: [{name: _words, nargs: "*"}]
  does:
    - tests if subcommand=test|test:*|*:test unless _watch
    - tests if subcommand=run and _words=test|*:test|*:test:* unless _watch
    - tests if subcommand=run-many|affected|affected:test and
      _targets=test|test:*|test,*|*,test|*,test,* unless _watch
    # Any other option goes to the target, and may narrow it.
    - nx $_words unless _excluded or argv=--test*|--spec*|--grep*|--file*|--run*
  selection:
    runner: nx
    neutral: [run, run-many, --parallel, --skip-nx-cache, --skipNxCache, --output-style=, --all,
      --nxBail, --nx-bail]
    packages: [-p|--projects=]
    tasks: [-t|--target|--targets=]
    filters: [affected]
  summary:
    lines:
      - {line: "NX {any}Successfully ran target{any}test{any}"}
      - {line: "NX {any}Running target{any} failed", says: failed}
      - {line: "NX {any}Ran target{any}", says: failed}
      - {line: "NX {any}No tasks were run", says: none_ran}
    overall: true
    frame: ">"
    failures: ["Failed tasks:"]

lerna:
  words: true
  argv: true
  options:
    - {flags: [--dry-run, --dry], type: bool, role: inert, global: true}
    - {flags: [--scope], dest: _members, type: list, global: true}
    - {flags: [--since, --ignore], dest: _narrowed, type: optional, global: true}
  other_global_options: [--concurrency]
  selection: {neutral: [run, --stream, --parallel, --concurrency=], packages: [--scope=]}
  subcommands:
    run:
      positionals: [{name: _name}, {name: _arguments, nargs: "*"}]
      does:
        - set _every
        - tests if _name=test|test:*|*:test unless _name=*watch*
        - script $_name $_arguments unless _narrowed
  summary:
    lines:
      - {line: "Lerna (powered by Nx) {any}Successfully ran target{any}test{any}"}
      - {line: "Lerna (powered by Nx) {any} failed", says: failed}
    overall: true
    frame: ">"
    failures: ["lerna ERR!{any}"]

# It runs a script with the project's own package manager.
nr:
  posix: true
  argv: true
  positionals: [{name: _name}, {name: _arguments, nargs: "..."}]
  does:
    - *test_script
    - script $_name $_arguments

corepack:
  argv: true
  posix: true
  positionals: [{name: _name, role: command}, {name: _arguments, nargs: "...", role: command}]
  does: [try $_name $_arguments if _name=npm|npx|pnpm|pnpx|yarn]

jest:
  argv: true
  options:
    - flags: [--listTests, --showConfig, --init, --clearCache]
      dest: list
      type: bool
      role: inert
    - {flags: [-h], dest: help, type: bool, role: inert}
    - {flags: [--watch, --watchAll], dest: _watch, type: bool}
    - {flags: [-u, --updateSnapshot], dest: _update, type: bool}
    - {flags: [-t, --testNamePattern], dest: _text, role: text}
    - {flags: [--rootDir], dest: _project}
  does:
    - tests unless _watch
    - rewrites if _update
    - within $_project
  summary:
    lines:
      - {line: "Test Suites: {counts}", part: first}
      - {line: "Tests: {counts}", part: second}
    not_started: ["No tests found{any}", "● Unrecognized CLI Parameter{any}"]
    # A suite that does not load is counted only in the first line.
    without_first: partial
    failures: ['Jest: "{any}', "FAIL {any}"]
    failure_examples: ["Test Suites: 1 failed, 1 total", "FAIL ./a"]
    ends_at_result: true
  selection:
    operands: paths
    neutral: [-w|--maxWorkers=, --testTimeout=, --reporters=, --coverageReporters=,
      --coverageDirectory=, --collectCoverageFrom=, --env=, --outputFile=]
    filters: [-t|--testNamePattern=, --testPathPattern|--testPathPatterns=,
      --testPathIgnorePatterns=, -o|--onlyChanged, -f|--onlyFailures, --changedSince=,
      --lastCommit, --findRelatedTests, --shard=, --selectProjects=, --ignoreProjects=,
      --testMatch=]
    suites: [-c|--config=]
    folder: [--rootDir=]

vitest:
  words: true
  argv: true
  options:
    - {flags: [-h], dest: help, type: bool, role: inert}
    - {flags: [--run], dest: _run, type: bool, role: subcommand}
    - {flags: [-w, --watch, --ui], dest: _watch, type: bool}
    - {flags: [-u, --update], dest: _update, type: bool}
    - {flags: [-t, --testNamePattern], dest: _text, role: text}
    - {flags: [-r, --root], dest: _project}
  does:
    - within $_project
    - tests unless _watch or subcommand=watch|dev|bench|init|list
    - inert list if subcommand=list
    - rewrites if _update
  summary:
    lines:
      - {line: "Tests  no tests", says: none_ran}
      - {line: "Test Files {counts}", part: first}
      - {line: "Tests {counts}", part: second}
    without_first: partial
    not_started: ["No test files found{any}", "CACError: Unknown option{any}"]
    failures: ["Errors {counts}", "ERROR: Coverage for{any}", "FAIL  {any}"]
    failure_examples: [" Test Files  1 failed (1)", " FAIL  a"]
  selection:
    operands: paths
    neutral: [run, --reporter=, --pool=, --maxWorkers=, --testTimeout=, --bail=, --retry=,
      --environment=, --outputFile=, --mode=]
    filters: [-t|--testNamePattern=, related, --changed, --shard=, --project=, --exclude=,
      --dir=]
    suites: [-c|--config=]
    folder: [-r|--root=]

mocha|ts-mocha:
  argv: true
  options:
    - {flags: [--dry-run], type: bool, role: inert}
    - {flags: [-h], dest: help, type: bool, role: inert}
    - {flags: [-w, --watch], dest: _watch, type: bool}
  does: [tests unless _watch]
  summary:
    several: true
    lines: [{line: "{passed} passing ({any}"}]
    not_started: ["Error: No test files found{any}"]
    failures: ["{nonzero} failing"]
    failure_examples: ["  1 failing"]
  selection:
    operands: paths
    neutral: [-R|--reporter=, -r|--require=, -t|--timeout=, -u|--ui=, -j|--jobs=, --retries=,
      --extension=]
    filters: [-g|--grep= -f|--fgrep= -i|--invert]
    excludes: [--ignore|--exclude=]
    suites: [--config=]

ava: &small_runner
  argv: true
  options:
    - {flags: [--dry-run], type: bool, role: inert}
    - {flags: [-h], dest: help, type: bool, role: inert}
    - {flags: [-w, --watch], dest: _watch, type: bool}
  does: [tests unless _watch]
  selection:
    operands: paths
    neutral: [run, -R|--reporter=, -T|--timeout=, -c|--concurrency=]
    filters: [-m|--match=, -g|--grep=, --filter=, --only, --changed]
    suites: [--config=]
  summary:
    lines:
      - {line: "{passed} test passed"}
      - {line: "{passed} tests passed"}
    failures:
      - "{nonzero} test failed"
      - "{nonzero} tests failed"
      - "{nonzero} hook{any} failed"
      - "{nonzero} uncaught exception{any}"
      - "{nonzero} unhandled rejection{any}"
      - "{nonzero} test{any} remained pending{any}"
    starts_after: ["─"]
    failure_examples: ["  1 test failed"]
    ends_at_result: true

tap:
  <<: *small_runner
  summary:
    lines:
      - {line: "# { total: {any}fail: {nonzero}{any}", says: failed}
      - {line: "# { total: {number}, pass: {passed}{any}"}
    failures: ["# ERROR: {any}overage{any}"]

tape uvu borp web-test-runner|wtr cucumber-js vscode-test wdio testcafe nightwatch qunit: {<<: *small_runner, summary: null}

jasmine:
  <<: *small_runner
  summary:
    lines:
      - {line: "{passed} spec{any}, {failed} failure{any}"}
    failures: ["Incomplete: {any}"]
    not_started: ["No specs found"]

playwright:
  words: true
  argv: true
  options:
    - {flags: [--list], type: bool, role: inert}
    - {flags: [--ui], dest: _watch, type: bool}
    - {flags: [-u, --update-snapshots], dest: _update, type: optional}
  does: [tests if subcommand=test unless _watch]
  summary:
    lines: [{line: "{passed} passed ({any}"}]
    failures:
      - "{nonzero} failed"
      - "{nonzero} interrupted"
      - "{nonzero} {any} not a part of any test{any}"
    not_started: ["Error: No tests found{any}"]
    starts_after: ["", "✓{any}", "·{any}"]
    failure_examples: ["  1 failed"]
    ends_at_result: true
  selection:
    operands: paths
    neutral: [test, --reporter=, -j|--workers=, --timeout=, --retries=, --trace=,
      --max-failures=, --repeat-each=, --output=]
    filters: [-g|--grep=, --grep-invert=, --project=, --shard=, --last-failed, --only-changed]
    suites: [-c|--config=]

cypress:
  words: true
  argv: true
  does: [tests if subcommand=run]
  summary:
    lines:
      - {line: "✔  All specs passed!{any}"}
      - {line: "✖  {any} failed{any}", says: failed}

react-scripts ng|angular:
  words: true
  argv: true
  does: [tests if subcommand=test]

karma:
  words: true
  argv: true
  does: [tests if subcommand=start|run]
  summary:
    lines:
      - {line: "TOTAL: {nonzero} FAILED{any}", says: failed}
      - {line: "TOTAL: {passed} SUCCESS"}

nyc c8:
  argv: true
  other_options: [-r, --reporter, -x|--exclude, -n|--include]
  positionals: [{name: _command, nargs: "...", role: command}]
  does: [try $_command]

prettier:
  argv: true
  options: [{flags: [-w, --write], dest: _write, type: bool}]
  other_options: [--config, --ignore-path, --parser, --plugin, --log-level, --print-width,
    --tab-width, --trailing-comma, --prose-wrap, --end-of-line, --cache-location]
  positionals: [{name: _paths, nargs: "*"}]
  does:
    - untouched
    - rewrites if _write
    - alter $_paths

eslint oxlint stylelint markdownlint markdownlint-cli2:
  argv: true
  options: [{flags: [--fix], dest: _fix, type: bool}]
  other_options: [-c, --config, --ext, -f, --format, --rule, --max-warnings, -i, --ignore,
    --ignore-path, --ignore-pattern, --cache-location]
  positionals: [{name: _paths, nargs: "*"}]
  does:
    - untouched
    - rewrites if _fix
    - alter $_paths

golangci-lint swiftlint ktlint sqlfluff:
  argv: true
  positionals: [{name: _verb}]
  does:
    - untouched
    - rewrites if argv=--fix|-F
    - rewrites if _verb=fmt|fix|format unless argv=--diff|-d

biome:
  argv: true
  options: [{flags: [--write, --fix, --apply, --apply-unsafe, --unsafe], dest: _write, type: bool}]
  other_options: [--config-path]
  positionals:
    - {name: _verb}
    - {name: _paths, nargs: "*"}
  does:
    - untouched
    - rewrites if _write
    - alter $_paths

dprint taplo:
  words: true
  argv: true
  options: [{flags: [--check], dest: _check, type: bool}]
  does:
    - untouched
    - rewrites if subcommand=fmt|format unless _check

tsc vue-tsc:
  argv: true
  options: [{flags: [--noEmit], dest: _check, type: bool}]
  does: [untouched if _check]

prisma:
  words: true
  argv: true
  options: [{flags: [--file], dest: _file, role: load}]
  other_options: [--schema, --config]
  does:
    - rewrites if subcommand=generate|format
    - sql command $_file if words=execute

changeset|changesets semantic-release release-it np vsce ovsx jsr eas|eas-cli:
  words: true
  argv: true
  options:
    - {flags: [--dry-run, -d, --preview], type: bool, role: inert}
    - {flags: [-h], dest: help, type: bool, role: inert}
    - {flags: [--pat, --token], role: secret}

drizzle-kit sqlc buf wire:
  words: true
  argv: true
  does: [rewrites if subcommand=generate|format|gen]

protoc mockgen mockery openapi-generator openapi-generator-cli graphql-codegen stringer:
  argv: true
  does: [rewrites]
