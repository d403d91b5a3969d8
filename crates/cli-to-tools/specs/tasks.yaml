# Task runners and version managers.
# docs/shell.md explains the format.

make gmake:
  words: true
  argv: true
  options:
    - {flags: [-C, --directory], dest: _folder, role: cwd}
    - {flags: [-f, --file, --makefile], role: path}
    - flags: [-n, --dry-run, --just-print, --recon, -q, --question, -t, --touch]
      type: bool
      role: inert
    - {flags: [-k, --keep-going, -i, --ignore-errors], dest: _keep_going, type: bool}
    - {flags: [-j, -l], dest: _jobs, type: attached}
    - {flags: [-h], dest: help, type: bool, role: inert}
    - {flags: [-v], dest: version, type: bool, role: inert}
  other_options: [-I, -o, -W]
  positionals: [{name: _goals, nargs: "*"}]
  does:
    - tests if _goals=test|tests|unittest|test[-_:/]*|*[-_:/]test|*[-_:/]tests unless
      _goals=*watch*|build-test*|test-build|test:build
    - make $_goals
  summary:
    not_started: ["make: *** No rule to make target {any}test{any}'.  Stop."]
    failures: ["make{any}: *** {any}"]
    stops_at_failure: true
  selection:
    runner: make
    operands: tasks
    neutral: [-j|-j1|-j2|-j4|-j8|-j16, -C|--directory=, -k|--keep-going, -B|--always-make, --no-print-directory]

just:
  words: true
  argv: true
  options:
    - {flags: [-n, --dry-run, -l, --list, --summary, -s, --show, --dump], type: bool, role: inert}
    - {flags: [-f, --justfile], dest: _file}
    - {flags: [-d, --working-directory], dest: _directory}
  positionals: [{name: _goals, nargs: "..."}]
  does:
    - tests if _goals=test|tests|unittest|test[-_:/]*|*[-_:/]test|*[-_:/]tests unless
      _goals=*watch*|build-test*|test-build|test:build
    - just $_goals
  summary: {failures: ["error: Recipe{any}"], stops_at_failure: true}

task:
  words: true
  argv: true
  options:
    - flags: [-n, --dry, -l, --list, -a, --list-all, --summary]
      dest: dry_run
      type: bool
      role: inert
    - {flags: [-t, --taskfile], dest: _file}
    - {flags: [-d, --dir], dest: _folder, role: cwd}
    - {flags: [-w, --watch], dest: _watch, type: bool}
    - {flags: [--status], dest: _status, type: bool, role: inert}
  other_options: [-o, --output, -C, --concurrency]
  after_dashdash: _arguments
  positionals: [{name: _goals, nargs: "*"}]
  does:
    - tests if _goals=test|tests|unittest|test[-_:/]*|*[-_:/]test|*[-_:/]tests unless
      _goals=*watch*|build-test*|test-build|test:build or _watch
    - task $_goals
    - python_script pyproject.toml tool.taskipy.tasks $_goals $_arguments
  summary: {failures: ["task: Failed{any}"], stops_at_failure: true}
  selection:
    operands: tasks
    neutral: [-f|--force, -p|--parallel]

mise rtx:
  words: true
  argv: true
  options:
    - {flags: [-C, --cd], dest: _folder, role: cwd, global: true}
    - {flags: [-h], dest: help, type: bool, role: inert, global: true}
  other_global_options: [-E, --env, -j, --jobs]
  positionals: [{name: _goals, nargs: "..."}]
  does:
    - tests if subcommand=test|test:*
    - mise $_goals
  summary: {failures: ["{any}ERROR task failed"], prefixes: ["[test"], stops_at_failure: true}
  subcommands:
    exec|x:
      after_dashdash: _command
      options:
        - {flags: [-c, --command], dest: _code, role: command}
        - {flags: [--command-words], dest: _command, type: list, role: command}
      positionals: [{name: _tools, nargs: "*"}]
      does: [shell $_code, run $_command]
    run|r:
      options: [{flags: [-n, --dry-run], type: bool, role: inert}]
      other_options: [-o, --output, -t, --tool, -s, --shell]
      posix: true
      positionals: [{name: _task}, {name: _arguments, nargs: "..."}]
      does:
        - tests if _task=test|tests|test-*|test_*|test:*|*-test|*-tests|*:test unless
          _task=*watch*|build-test*|test-build|test:build
        - "tests if _arguments=::: and _arguments=test|test:*"
        - mise $_task $_arguments
    tasks|task|t watch|w trust settings config|cfg env|e activate set unset plugins|p generate: {}
    fmt lock outdated uninstall sync cache: {}
    install|i use|u upgrade|up prune:
      options: [{flags: [-n, --dry-run], type: bool, role: inert}]
    ls|list current which where version doctor ls-remote: {does: [readonly]}
  selection:
    neutral: [run|r, -C|--cd=, -j|--jobs=, -f|--force]

poe:
  words: true
  argv: true
  options:
    - {flags: [-d, --dry-run], type: bool, role: inert}
    - {flags: [-h], dest: help, type: bool, role: inert}
    - {flags: [-C, --directory, --root], dest: _folder, role: cwd}
  positionals: [{name: _task, nargs: "..."}]
  does:
    - tests if subcommand=test|tests|test-*|test_*|test:* unless subcommand=*watch*
    - poe $_task
  summary:
    failures: ["Error: Sequence aborted{any}", "Error: Subtask{any}"]

# Their tasks are not followed.
moon mage invoke|inv rush wireit pants mill ant earthly rebar3:
  words: true
  argv: true
  does:
    - handed $argv
    - tests if subcommand=test|tests|test:*|*:test|*.test|+test|eunit|ct
    - tests if subcommand=run and words=test|test:*|*:test

# To these, a first operand `test` is a name or a path, and no task.
? info whatis apropos say espeak cowsay figlet banner whois traceroute subl workon finger passwd
  snyk standard xo semgrep codespell typos vale rmvirtualenv vulture radon pyflakes knip madge
  ncdu dust nvm z zoxide notify-send logger wall
: {argv: true, does: [handed $argv]}

devbox:
  words: true
  argv: true
  subcommands:
    run:
      positionals: [{name: _name, role: command}, {name: _arguments, nargs: "...", role: command}]
      does:
        - tests if _name=test|test:*
        - try $_name $_arguments unless _name=test

asdf pyenv rbenv nodenv fnm volta:
  words: true
  argv: true
  subcommands:
    exec run:
      other_options: [--using, --node]
      positionals: [{name: _command, nargs: "...", role: command}]
      does: [try $_command]

nix:
  words: true
  argv: true
  subcommands:
    develop shell:
      options: [{flags: [-c, --command], dest: _command, type: last, role: command}]
      positionals: [{name: _words, nargs: "*"}]
      does: [run $_command $_tail if _command]

nix-shell:
  argv: true
  options: [{flags: [--run, --command], dest: _code, role: command}]
  does: [shell $_code]
