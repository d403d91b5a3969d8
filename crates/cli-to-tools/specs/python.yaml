# Python: interpreters, package managers, test runners, linters and formatters.
# docs/shell.md explains the format.

python: &python
  versioned: true
  posix: true
  options:
    - {flags: [-m], dest: module, type: last}
    - {flags: [-c], dest: code, type: last, role: text}
    - {flags: [-u], dest: unbuffered, type: bool}
    - {flags: [-V, --version], type: bool, role: inert}
    - {flags: [-h], dest: help, type: bool, role: inert, extra: true}
  other_options: [-W, -X]
  positionals:
    - {name: script}
    - {name: script_args, nargs: "*"}
  does:
    - run $module $_tail if module
    - handed $script_args unless module
    - code $code if code
    - code unless code or module or script
    - code if script=- unless code or module
    - try $script $script_args if script=manage.py|*/manage.py unless module
    - evaluate python $script $script_args unless module
    - tests if script=runtests.py|*/runtests.py|run_*tests.py|*/run_*tests.py unless
      script_args=--help|-h
    - tests if script=setup.py|x.py|./x.py and script_args=test
  selection:
    runner: django
    operands: packages
    neutral: ["*runtests.py|*run_*tests.py", test, -v|--verbosity=, --parallel=, --settings=]
    filters: [-k=, --tag=, --exclude-tag=, -p|--pattern=]

pypy py: {<<: *python, argv: true}

pip:
  versioned: true
  tree: untouched
  words: true
  options: [{flags: [-h], dest: help, type: bool, role: inert, global: true, extra: true}]
  other_global_options: [--python, --proxy, --timeout, --cache-dir, --log, --retries]
  subcommands:
    install:
      options:
        - {flags: [-r, --requirement], type: list}
        - {flags: [-e, --editable], type: list}
        - {flags: [-U, --upgrade], type: bool}
        - {flags: [--user], type: bool}
        - {flags: [--pre], type: bool}
        - {flags: [--no-deps], type: bool}
        - {flags: [-q, --quiet], type: bool}
        - {flags: [-i, --index-url]}
        - {flags: [--extra-index-url], type: list}
        - {flags: [--dry-run], type: bool, role: inert, extra: true}
      other_options: [-c, --constraint, -t, --target, --prefix, -f, --find-links, --no-binary,
        --only-binary, --trusted-host]
      positionals: [{name: packages, nargs: "*"}]
    uninstall:
      options:
        - {flags: [-y, --yes], type: bool}
        - {flags: [-r, --requirement], type: list}
      positionals: [{name: packages, nargs: "*"}]
    show: {positionals: [{name: packages, nargs: "*"}], does: [readonly]}
    freeze list: {does: [readonly]}
    check: {argv: true, does: [readonly]}

pytest-3: {same_as: pytest}

pytest: &pytest
  options:
    - {flags: [-x, --exitfirst], type: bool}
    - {flags: [-v, --verbose], type: count}
    - {flags: [-q, --quiet], type: bool}
    - {flags: [-s], dest: no_capture, type: bool}
    - {flags: [-k], dest: keyword, role: text}
    - {flags: [-m], dest: marker, role: text}
    - {flags: [-n, --numprocesses], dest: workers}
    - {flags: [--lf, --last-failed], dest: last_failed, type: bool}
    - {flags: [--maxfail]}
    - {flags: [--cov], type: list}
    - {flags: [-h], dest: help, type: bool, role: inert, extra: true}
    - {flags: [-V, --version], type: bool, role: inert, extra: true}
    - {flags: [-f, --looponfail], dest: _watch, type: bool, extra: true}
    - flags: [--collect-only, --co, --collectonly, --fixtures, --markers, --setup-plan,
        --setup-only, --fixtures-per-test]
      type: bool
      role: inert
      extra: true
  other_options: [-p, -c, -o, -W, -r, --tb, --rootdir, --ignore, --deselect, --durations,
    --timeout, --junitxml, --junit-xml, --cov-report, --cov-fail-under, --color, --dist,
    --log-level, --capture, --basetemp]
  positionals: [{name: paths, nargs: "*", role: path}]
  does:
    - tests unless _watch
    - within $paths
  summary:
    frame: "="
    not_started:
      - "ERROR: file or directory not found: {any}"
      - "ERROR: not found: {any}"
      - "ERROR: usage: {any}"
      - "ERROR: Wrong expression passed to {any}"
      - "{any}: No module named pytest"
    lines:
      - {line: "no tests ran in {number}{any}", says: none_ran}
      - {line: "{counts} in {number}s{any}"}
      - {line: "{counts} in {number} s{any}"}
    labels:
      failed: [subtests failed]
      others: [skipped, deselected, xfailed, xpassed, warning]
    failures: ["!!!!!{any}", "FAIL Required test coverage{any}", "INTERNALERROR>{any}"]
  selection:
    runner: pytest
    operands: paths
    neutral: [-r=, -p=, -W=, -n=, --maxprocesses=, --reruns=, --cov-config=, --import-mode=,
      --log-cli-level=, --html=, --asyncio-mode=, --durations-min=, --randomly-seed=,
      --show-capture=]
    filters: [-k=, -m=, --lf|--last-failed, --sw|--stepwise, --ignore-glob=, --testmon,
      --picked, --splits= --group=, --shard-id= --num-shards=]
    excludes: [--ignore=, --deselect=]
    adds: [--doctest-modules, --runslow, --run-slow]
    suites: [-c|--config-file=]
    variables: [PYTEST_ADDOPTS]

py.test: {<<: *pytest, argv: true}

unittest:
  argv: true
  options: [{flags: [-h], dest: help, type: bool, role: inert}]
  does: [tests]
  summary:
    lines:
      - {line: "Ran {passed} test{any} in {any}", part: first}
      - {line: "OK", part: second}
      - {line: "OK ({any}", part: second}
      - {line: "NO TESTS RAN", part: second, says: none_ran}
      - {line: "NO TESTS RAN ({any}", part: second, says: none_ran}
      - {line: "FAILED ({any}={any}", part: second, says: failed}
  selection:
    operands: packages
    neutral: [discover, -t|--top-level-directory=]
    paths: [-s|--start-directory=]
    filters: [-k=, -p|--pattern=]

nose2 nosetests|nosetests3 ward doctest:
  argv: true
  options: [{flags: [-h], dest: help, type: bool, role: inert}]
  does: [tests]

behave:
  argv: true
  options:
    - {flags: [-h], dest: help, type: bool, role: inert}
    - {flags: [-d, --dry-run], type: bool, role: inert}
  does: [tests]
  selection: {operands: paths, filters: [-t|--tags=, -n|--name=, -i|--include=, -e|--exclude=]}
  summary:
    lines:
      - {line: "{number} scenario{any} passed, {any}error{any}", says: failed}
      - {line: "{passed} scenario{any} passed, {failed} failed{any}"}

tox:
  argv: true
  options:
    - {flags: [-e, --env], type: list}
    - flags: [-l, -a, --listenvs, --listenvs-all, --notest, --showconfig]
      dest: list
      type: bool
      role: inert
    - {flags: [-h], dest: help, type: bool, role: inert}
    - {flags: [-c, --conf, -m, -f, --root], dest: _elsewhere}
  after_dashdash: _arguments
  positionals: [{name: _command, nargs: "*"}]
  does:
    - tox $env unless _elsewhere or env=ALL or _command=list|l|config|c|devenv|d|exec|e|quickstart
    - tests unless env or _command=list|l|config|c|devenv|d|exec|e|quickstart
    - tests if env=*py*|*test*|unit*|ALL|3*
  summary:
    lines:
      - {line: "congratulations :){any}"}
      - {line: "evaluation failed :({any}", says: failed}
    overall: true
  selection:
    neutral: [run|r|run-parallel|p, -p|--parallel, -r|--recreate]
    packages: [-e|--env=]

nox:
  argv: true
  options:
    - {flags: [-s, --session, --sessions, -e], type: greedy}
    - {flags: [-l, --list, --list-sessions, --install-only], type: bool, role: inert}
    - {flags: [-h], dest: help, type: bool, role: inert}
  does:
    - tests unless session
    - tests if session=*test*|unit*
  selection:
    neutral: [-r|-R|--reuse-existing-virtualenvs]
    packages: [-s|--session|--sessions|-e=]
  summary:
    failures: ["nox > Session {any} failed{any}", "nox > * {any}: failed{any}"]
    stops_at_failure: true

manage.py django-admin django:
  words: true
  argv: true
  options:
    - {flags: [-h], dest: help, type: bool, role: inert}
    - {flags: [--dry-run, --plan], type: bool, role: inert}
  other_options: [--settings]
  does:
    - tests if subcommand=test
    - sql command if subcommand=dbshell
  selection:
    runner: django
    operands: packages
    neutral: [test, -v|--verbosity=, --parallel=]
    filters: [-k=, --tag=, --exclude-tag=, -p|--pattern=]

coverage:
  words: true
  argv: true
  subcommands:
    run:
      options: [{flags: [-m], dest: _module, type: last}]
      other_options: [--source, --rcfile, --include, --omit, --data-file]
      positionals: [{name: _words, nargs: "...", role: command}]
      does:
        - run $_module $_tail if _module
        - run python $_words

uv:
  words: true
  argv: true
  options:
    - {flags: [-h], dest: help, type: bool, role: inert, global: true}
    - {flags: [--directory], dest: _folder, role: cwd, global: true}
    - {flags: [-U, --upgrade], dest: _upgrade, type: bool, global: true}
  other_global_options: [--project, -p, --python, --cache-dir, --config-file, --index, --index-url,
    --color]
  subcommands:
    run:
      options: [{flags: [-m, --module], dest: _module, type: bool}]
      other_options: [--with, -w, --with-requirements, --with-editable, --extra, --group,
        --only-group, --no-group, --package, --env-file, --extra-index-url]
      positionals: [{name: _command, nargs: "...", role: command}]
      does:
        - run python -m $_command if _module
        - run python - if _command=- and _piped unless _command=[!-]*
        - run $_command
    tool:
      subcommands:
        run:
          other_options: [--from, --with, -w, --with-requirements, -p, --python, --index,
            --index-url]
          positionals: [{name: _command, nargs: "...", role: command}]
          does: [run $_command]
    add remove lock init version format:
      options:
        - {flags: [--dry-run], type: bool, role: inert}
        - {flags: [--check], dest: _check, type: bool}
      does: [rewrites unless _check]
    sync pip venv:
      options: [{flags: [--dry-run], type: bool, role: inert}]
      does: [untouched]
    publish:
      options:
        - {flags: [--dry-run], type: bool, role: inert}
        - {flags: [-t, --token, --password], role: secret}
      does: [untouched]
    tree: {does: [readonly]}

uvx:
  words: true
  argv: true
  other_options: [--from, --with, -w, --with-requirements, -p, --python, --index, --index-url]
  positionals: [{name: _command, nargs: "...", role: command}]
  does: [run $_command]

pipx:
  words: true
  argv: true
  subcommands:
    run:
      other_options: [--spec, --python, --pip-args]
      positionals: [{name: _command, nargs: "...", role: command}]
      does: [run $_command]

poetry: &manager
  words: true
  argv: true
  options: [{flags: [-C, --directory], dest: _folder, role: cwd, global: true}]
  other_global_options: [-P, --project, -e, --environment]
  subcommands: &manager_commands
    run:
      posix: true
      positionals: [{name: _name, role: command}, {name: _arguments, nargs: "...", role: command}]
      does:
        - tests if _name=test|test:*|*:test unless _name=*.py
        - run $_name $_arguments unless _name=test|test:*|*:test
        - run $_name $_arguments if _name=*.py
    test: {does: [tests]}
    add remove lock update:
      options:
        - {flags: [--dry-run], type: bool, role: inert}
        - {flags: [--check], dest: _check, type: bool}
      does: [rewrites unless _check]
    install sync:
      options: [{flags: [--dry-run], type: bool, role: inert}]
      does: [untouched]
    publish:
      options:
        - {flags: [--dry-run], type: bool, role: inert}
        - {flags: [-p, --password], role: secret}
      does: [untouched]
    show: {does: [readonly]}
  selection:
    neutral: [run, -C|--directory=]

pipenv:
  <<: *manager
  subcommands:
    <<: *manager_commands
    run:
      posix: true
      positionals: [{name: _name, role: command}, {name: _arguments, nargs: "...", role: command}]
      does:
        - tests if _name=test|test:*|*:test unless _name=*.py
        - python_script Pipfile scripts $_name $_arguments
        - run $_name $_arguments unless _name=test|test:*|*:test
        - run $_name $_arguments if _name=*.py

pdm:
  <<: *manager
  subcommands:
    <<: *manager_commands
    run:
      posix: true
      positionals: [{name: _name, role: command}, {name: _arguments, nargs: "...", role: command}]
      does:
        - tests if _name=test|test:*|*:test unless _name=*.py
        - python_script pyproject.toml tool.pdm.scripts $_name $_arguments
        - run $_name $_arguments unless _name=test|test:*|*:test
        - run $_name $_arguments if _name=*.py

hatch:
  <<: *manager
  subcommands:
    <<: *manager_commands
    run:
      posix: true
      positionals: [{name: _name, role: command}, {name: _arguments, nargs: "...", role: command}]
      does:
        - tests if _name=test|test:*|*:test unless _name=*.py
        - python_script hatch.toml envs.*.scripts $_name $_arguments
        - python_script pyproject.toml tool.hatch.envs.*.scripts $_name $_arguments
        - run $_name $_arguments unless _name=test|test:*|*:test
        - run $_name $_arguments if _name=*.py

rye:
  <<: *manager
  subcommands:
    <<: *manager_commands
    run:
      posix: true
      positionals: [{name: _name, role: command}, {name: _arguments, nargs: "...", role: command}]
      does:
        - tests if _name=test|test:*|*:test unless _name=*.py
        - python_script pyproject.toml tool.rye.scripts $_name $_arguments
        - run $_name $_arguments unless _name=test|test:*|*:test
        - run $_name $_arguments if _name=*.py

pixi:
  <<: *manager
  subcommands:
    <<: *manager_commands
    run:
      posix: true
      positionals: [{name: _name, role: command}, {name: _arguments, nargs: "...", role: command}]
      does:
        - tests if _name=test|test:*|*:test unless _name=*.py
        - python_script pixi.toml tasks $_name $_arguments
        - python_script pyproject.toml tool.pixi.tasks $_name $_arguments
        - run $_name $_arguments unless _name=test|test:*|*:test
        - run $_name $_arguments if _name=*.py

conda mamba micromamba:
  words: true
  argv: true
  options: [{flags: [-d, --dry-run], type: bool, role: inert}]
  other_options: [-n, --name, -p, --prefix, -c, --channel]
  subcommands:
    run:
      options: [{flags: [--cwd], dest: _folder, role: cwd}]
      other_options: [-n, --name, -p, --prefix]
      positionals: [{name: _command, nargs: "...", role: command}]
      does: [run $_command]

twine maturin:
  tree: untouched
  words: true
  argv: true
  options: [{flags: [-p, --password], role: secret}]
  other_options: [-u, --username, -r, --repository, --repository-url]

ruff:
  tree: untouched
  words: true
  argv: true
  other_global_options: [--config, --select, --extend-select, --ignore, --exclude,
    --extend-exclude, --line-length, --target-version, --output-format]
  subcommands:
    format:
      options: [{flags: [--check, --diff], dest: _check, type: bool}]
      positionals: [{name: _paths, nargs: "*"}]
      does:
        - rewrites unless _check
        - alter $_paths
    check:
      options:
        - {flags: [--fix, --fix-only, --add-noqa], dest: _fix, type: bool}
        - {flags: [--diff], dest: _check, type: bool}
      positionals: [{name: _paths, nargs: "*"}]
      does:
        - rewrites if _fix unless _check
        - alter $_paths

black isort stylua:
  argv: true
  options: [{flags: [--check, --check-only, --diff, --dry-run], dest: _check, type: bool}]
  other_options: [-l, --line-length, -t, --target-version, --config, --config-path, --include,
    --exclude, --extend-exclude, --force-exclude, --profile, --settings-path, --settings-file,
    --sp, -s, --skip, --skip-glob]
  positionals: [{name: _paths, nargs: "*"}]
  does:
    - untouched
    - rewrites unless _check
    - alter $_paths

ufmt csharpier:
  argv: true
  options: [{flags: [--check, --check-only, --diff, --dry-run], dest: _check, type: bool}]
  does:
    - untouched
    - rewrites unless _check

# It also formats the modules that a file declares.
rustfmt:
  argv: true
  options: [{flags: [--check], dest: _check, type: bool}]
  other_options: [--edition, --config, --config-path, --emit]
  positionals: [{name: _paths, nargs: "*"}]
  does:
    - untouched
    - rewrites unless _check
    - touch $_paths unless _check

autopep8 autoflake yapf docformatter clang-format:
  argv: true
  options: [{flags: [-i, --in-place], dest: _write, type: bool}]
  other_options: [--style, -style, --max-line-length, --exclude, --ignore, --select, --config]
  positionals: [{name: _paths, nargs: "*"}]
  does:
    - untouched
    - rewrites if _write
    - alter $_paths

pyupgrade:
  argv: true
  positionals: [{name: _paths, nargs: "*"}]
  does: [rewrites, alter $_paths]

? mypy pyright basedpyright ty flake8 pylint bandit pycodestyle shellcheck hadolint yamllint
  actionlint staticcheck govulncheck tflint gitleaks py_compile compileall
: {argv: true, does: [untouched]}

json.tool:
  argv: true
  other_options: [--indent]
  positionals:
    - {name: input, role: read}
    - {name: output, role: output}
  does: [readonly]
