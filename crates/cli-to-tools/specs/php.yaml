# PHP: the interpreter, test runners, frameworks and their containers.
# docs/shell.md explains the format.

php:
  posix: true
  argv: true
  options: [{flags: [-r], dest: code, role: text}]
  other_options: [-d, -c, -S, -t]
  positionals:
    - {name: script}
    - {name: script_args, nargs: "*"}
  does:
    - handed $script_args
    - code $code if code
    - code unless code or script
    - try $script $script_args if
      script=artisan|*/artisan|*bin/console|*phpunit|*pest|*paratest|*behat|*codecept|*composer.phar
    - evaluate other $script

phpunit|simple-phpunit pest paratest:
  argv: true
  options:
    - {flags: [--list-tests, --list-groups, --list-suites], dest: list, type: bool, role: inert}
    - {flags: [-h], dest: help, type: bool, role: inert}
  does: [tests]
  selection: &php_tests
    runner: phpunit
    operands: paths
    neutral: [test, -d=, --log-junit=, --coverage-html=,
      --coverage-clover=, --processes=]
    filters: [--filter=, --group=, --exclude-group=, --testsuite=, --exclude-testsuite=,
      --dirty, --shard=]
    suites: [-c|--configuration=]
  summary:
    lines:
      - {line: "OK ({passed} test{any}"}
      - {line: "OK, but {any}", part: first}
      - {line: "FAILURES!", part: first, says: failed}
      - {line: "ERRORS!", part: first, says: failed}
      - {line: "WARNINGS!", part: first, says: failed}
      - {line: "Tests: {passed}, Assertions: {any}", part: second}
      - {line: "No tests executed!", says: none_ran}
      - {line: "Tests: {counts} assertions)"}
    not_started: ["Cannot open file {any}", "Test file {any} not found"]
    failures: ["Tests: {any}Failures: {nonzero}{any}", "Tests: {any}Errors: {nonzero}{any}"]
    labels: {others: [skipped, risky, deprecated, warning, incomplete, todo, notice]}

composer|composer.phar:
  words: true
  argv: true
  options:
    - {flags: [--dry-run], type: bool, role: inert, global: true}
    - {flags: [-d, --working-dir], dest: _folder, role: cwd, global: true}
  positionals: [{name: _words, nargs: "*"}]
  does:
    - tests if words=test|tests|test:*|test-* and subcommand=test|tests|test:*|test-*|run|run-script
    - composer $_words
  subcommands:
    require|r|req remove|rm|uninstall update|u|upgrade:
      positionals: [{name: _packages, nargs: "*"}]
      does: [rewrites]
    install|i show|info dump-autoload|dumpautoload validate: {}
  selection:
    neutral: [run|run-script, -d|--working-dir=]

behat:
  argv: true
  options: [{flags: [--dry-run, --init, --definitions], dest: dry_run, type: bool, role: inert}]
  does: [tests]
  selection: {operands: paths, filters: [--tags=, --name=, -s|--suite=]}

codecept:
  words: true
  argv: true
  does: [tests if subcommand=run]

artisan:
  words: true
  argv: true
  options:
    - {flags: [--env]}
    - {flags: [--pretend], type: bool, role: inert}
    - {flags: [-h], dest: help, type: bool, role: inert}
  does: [handed $argv, tests if subcommand=test|dusk]
  selection: {<<: *php_tests, suites: [-c|--configuration=, dusk]}

# Symfony's `bin/console`.
console:
  words: true
  argv: true
  options:
    - {flags: [-e, --env]}
    - {flags: [--dry-run], type: bool, role: inert}
  does: [handed $argv]

symfony:
  posix: true
  argv: true
  positionals: [{name: _verb, role: command}, {name: _words, nargs: "...", role: command}]
  does:
    - run $_words if _verb=run
    - run $_verb $_words if _verb=console|php|composer

sail:
  posix: true
  argv: true
  positionals: [{name: _verb, role: command}, {name: _words, nargs: "...", role: command}]
  does:
    - run docker compose $_verb $_words if _verb=up|down|stop|restart|build|ps|logs|exec
    - remote
    - run artisan $_words if _verb=art|a
    - run artisan $_verb $_words if _verb=test|dusk|tinker
    - run $_words if _verb=bin|run
    - try $_verb $_words

ddev lando:
  argv: true
  options: [{flags: [-O, --omit-snapshot], type: bool}]
  subcommands:
    exec|.:
      other_options: [-s|--service, -d|--dir, -u|--user]
      positionals: [{name: _command, nargs: "...", role: command}]
      does: [remote, shell $_command]
    ssh:
      options: [{flags: [-c, --command], dest: _code, role: command}]
      does: [remote, shell $_code]
    artisan composer console drush wp php phpunit npm npx yarn pnpm mysql psql:
      style: literal
      positionals: [{name: _words, nargs: "...", role: command}]
      does: [remote, run $_subcommand $_words]
