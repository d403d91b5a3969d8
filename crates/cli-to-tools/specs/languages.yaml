# Interpreters, package managers, build tools, test runners, linters and formatters.

python pypy py:
  posix: true
  usage: module:-m=. code:-c=./text unbuffered:-u -V|--version/inert help:-h/inert _:-W|-X= script script_args*
  does:
    - run $module $_tail if module
    - handed $script_args if !module
    - code $code if code
    - code if !code|module|script
    - code if !code|module script=-
    - tests if script=manage.py|*/manage.py script_args=test script_args!=--help|-h
pip:
  tree: untouched
  words: true
  globals: help:-h/inert _:--python|--proxy|--timeout|--cache-dir|--log|--retries=
  subcommands:
    install: -r|--requirement=* -e|--editable=* -U|--upgrade --user --pre --no-deps -q|--quiet -i|--index-url=
      --extra-index-url=* --dry-run/inert _:-c|--constraint|-t|--target|--prefix|-f|--find-links|--no-binary|--only-binary|--trusted-host= packages*
    uninstall: -y|--yes -r|--requirement=* packages*
    show: packages*; readonly
    freeze list check: ; readonly
pytest py.test: exitfirst:-x|--exitfirst -v|--verbose# -q|--quiet no_capture:-s keyword:-k=/text marker:-m=/text workers:-n|--numprocesses=
  last_failed:--lf|--last-failed --maxfail= --cov=* help:-h/inert version:-V|--version/inert _watch:-f|--looponfail
  collect_only:--collect-only|--co|--collectonly|--fixtures|--markers|--setup-plan|--setup-only|--fixtures-per-test/inert
  _:-p|-c|-o|-W|-r|--tb|--rootdir|--ignore|--deselect|--durations|--timeout|--junitxml|--junit-xml|--cov-report|--cov-fail-under|--color|--dist|--log-level|--capture|--basetemp=
  paths*/path; tests if !_watch; within $paths
unittest nose2 nosetests behave ward: help:-h/inert; tests
tox: -e|--env=* list:-l|-a|--listenvs|--listenvs-all|--notest|--showconfig/inert help:-h/inert _command*;
  tests if !env _command!=list|l|config|c|devenv|d|exec|e|quickstart; tests if env=*py*|*test*|ALL|3*
nox: -s|--session|--sessions|-e=+ list:-l|--list|--list-sessions|--install-only/inert help:-h/inert; tests if !session; tests if session=*test*|unit*
manage.py django-admin django: {words: true, usage: "help:-h/inert _:--settings=; tests if subcommand=test"}
coverage:
  words: true
  subcommands:
    run: _module:-m=. _:--source|--rcfile|--include|--omit|--data-file= _words.../command; run $_module $_tail if _module; run python $_words
uv:
  words: true
  globals: help:-h/inert _folder:--directory=/cwd _:--project|-p|--python|--cache-dir|--config-file|--index|--index-url|--color=
  subcommands:
    run: _module:-m|--module
      _:--with|-w|--with-requirements|--with-editable|--extra|--group|--only-group|--no-group|--package|--env-file|--extra-index-url=
      _command.../command; run python -m $_command if _module; run $_command
    tool:
      subcommands:
        run: &uvx _:--from|--with|-w|--with-requirements|-p|--python|--index|--index-url= _command.../command; run $_command
    add remove lock init version format: --dry-run/inert _check:--check; rewrites if !_check
    sync pip venv: --dry-run/inert; untouched
    publish: --dry-run/inert token:-t|--token|--password=/secret; untouched
    tree: ; readonly
uvx: {words: true, usage: *uvx}
pipx:
  words: true
  subcommands:
    run: _:--spec|--python|--pip-args= _command.../command; run $_command
poetry pipenv pdm hatch rye pixi:
  words: true
  globals: _folder:-C|--directory=/cwd _:-P|--project|-e|--environment=
  subcommands:
    run: _command.../command; tests if _command=test|test:*|*:test _command!=*.py; run $_command if _command!=test|test:*|*:test; run $_command if _command=*.py
    test: ; tests
    add remove lock update: --dry-run/inert _check:--check; rewrites if !_check
    install sync: --dry-run/inert; untouched
    publish: --dry-run/inert password:-p|--password=/secret; untouched
    show: ; readonly
conda mamba micromamba:
  words: true
  usage: -d|--dry-run/inert _:-n|--name|-p|--prefix|-c|--channel=
  subcommands:
    run: _:-n|--name|-p|--prefix= _folder:--cwd=/cwd _command.../command; run $_command
twine: {words: true, tree: untouched, usage: "password:-p|--password=/secret _:-u|--username|-r|--repository|--repository-url="}
ruff:
  words: true
  globals: _:--config|--select|--extend-select|--ignore|--exclude|--extend-exclude|--line-length|--target-version|--output-format=
  tree: untouched
  subcommands:
    format: _check:--check|--diff _paths*; rewrites if !_check; alter $_paths
    check: _fix:--fix|--fix-only|--add-noqa _check:--diff _paths*; rewrites if _fix !_check; alter $_paths
black isort stylua: _check:--check|--check-only|--diff|--dry-run
  _:-l|--line-length|-t|--target-version|--config|--config-path|--include|--exclude|--extend-exclude|--force-exclude|--profile|--settings-path|--settings-file|--sp|-s|--skip|--skip-glob=
  _paths*; untouched; rewrites if !_check; alter $_paths
ufmt csharpier: _check:--check|--check-only|--diff|--dry-run; untouched; rewrites if !_check
# It also formats the modules that a file declares.
rustfmt: _check:--check _:--edition|--config|--config-path|--emit= _paths*; untouched; rewrites if !_check; touch $_paths if !_check
autopep8 autoflake yapf docformatter clang-format: _write:-i|--in-place _:--style|-style|--max-line-length|--exclude|--ignore|--select|--config=
  _paths*; untouched; rewrites if _write; alter $_paths
pyupgrade: _paths*; rewrites; alter $_paths
? mypy pyright basedpyright ty flake8 pylint bandit pycodestyle shellcheck hadolint yamllint actionlint staticcheck govulncheck tflint gitleaks
  py_compile compileall
: ; untouched
json.tool: _:--indent= input/read output/output; readonly

node tsx ts-node:
  posix: true
  usage: code:-e|--eval|-p|--print|-pe=/text _test:--test _watch:--watch version:-v/inert syntax_only:-c|--check/inert _script:--run=
    _:-r|--require|--import|--loader|--env-file|--test-reporter|--test-name-pattern|--input-type= script script_args*;
    handed $script_args; tests if _test !_watch; code $code if code; code if !code|script; code if script=-; script $_script if _script; tests if _script=test|test:*
npm:
  words: true
  globals: _folder:--prefix|-C=/cwd _members:-w|--workspace=* _every:--workspaces|-ws global:-g|--global help:-h/inert
    _ignore_scripts:--ignore-scripts _:--registry|--loglevel|--tag|--access|--cache|--userconfig|--omit|--include= otp:--otp=/secret
  usage: version:-v/inert
  subcommands:
    run|run-script|rum|urn:
      usage: _name _arguments*
      does: &script
        - tests if _name=test|test:*|test-*|tests _name!=*watch*|*:ui _arguments!=--watch|--watchAll|--help|-h|--version|--listTests
        - script $_name $_arguments
    test|t|tst:
      usage: _arguments*
      does: &test
        - tests if _arguments!=--watch|--watchAll|--help|-h|--version|--listTests
        - script test $_arguments
    start: _arguments*; script start $_arguments
    stop: _arguments*; script stop $_arguments
    exec|x: &npx _code:-c|--call=/command _:-p|--package|--registry|--cache= _command.../command; shell $_code; run $_command
    install|i|add uninstall|remove|rm|un update|up|upgrade: &add --dry-run/inert packages*; rewrites if packages !global
    ci publish unpublish deprecate pack prune dedupe: --dry-run/inert; untouched
    version: _bump; readonly; rewrites if _bump
    ls|list view|info|show outdated why|explain whoami root prefix search help: ; readonly
npx bunx pnpx: {words: true, usage: *npx}
pnpm:
  words: true
  globals: _folder:-C|--dir=/cwd _members:-F|--filter=* _every:-r|--recursive _root:-w|--workspace-root global:-g|--global
    _:--reporter|--registry|--loglevel= otp:--otp=/secret
  usage: &implied _name _arguments.../command
  posix: true
  does: &script-or-program
    - tests if _name=test:*|test-*|tests _name!=*watch*|*:ui _arguments!=--watch|--watchAll|--help|-h|--version|--listTests
    - script $_name $_arguments
    - try $_name $_arguments
  subcommands:
    run|run-script: {usage: _name _arguments*, posix: true, does: *script}
    test|t: {usage: _arguments..., style: literal, does: *test}
    exec dlx: *npx
    install|i|add remove|rm|uninstall update|up: *add
    publish unpublish pack prune dedupe store env link unlink patch config set init create deploy import rebuild audit: --dry-run/inert
    ls|list view|info outdated why whoami root bin help: ; readonly
yarn:
  words: true
  globals: _folder:--cwd=/cwd otp:--otp=/secret
  usage: *implied
  posix: true
  does: *script-or-program
  subcommands:
    run: {usage: *implied, posix: true, does: *script-or-program}
    test: {usage: _arguments..., style: literal, does: *test}
    exec dlx: *npx
    workspace: _members _command.../command; tests if _command=test|test:*; script $_command; try $_command if _command!=test|install|set|link|info|env
    install add remove up|upgrade: *add
    publish pack npm global config set init create link unlink patch dedupe audit version cache workspaces: --dry-run/inert
    list info outdated why bin help: ; readonly
bun:
  words: true
  globals: _folder:--cwd=/cwd _members:-F|--filter=* global:-g|--global
  usage: code:-e|--eval|-p|--print=/text _name _arguments.../command; code $code if code
  posix: true
  does: *script-or-program
  subcommands:
    run: {usage: *implied, posix: true, does: [ "tests if _name=test|test:*|test-*|tests _name!=*watch*|*:ui _arguments!=--watch|--help|-h", "script $_name $_arguments", "try $_name $_arguments"]}
    test: _watch:--watch; tests if !_watch
    x: *npx
    install|i|add|a remove|rm update: *add
    publish build init create link unlink patch pm upgrade audit: --dry-run/inert
    outdated why info: ; readonly
deno:
  words: true
  subcommands:
    test: _watch:--watch --no-run/inert; tests if !_watch
    task: _name; tests if _name=test|test:*
    eval: _code/text; code $_code
    fmt: _check:--check; untouched; rewrites if !_check
    lint check: _fix:--fix; untouched; rewrites if _fix
    publish: --dry-run/inert
turbo nx lerna: {words: true, usage: "dry_run:--dry-run|--dry/inert _targets:-t|--target|--targets=+; tests if words=test|test:*|*:test; tests if _targets=test"}
corepack: _command.../command; try $_command if _command=npm|pnpm|yarn _command!=enable|disable|prepare|use|install
jest: list:--listTests|--showConfig|--init|--clearCache/inert help:-h/inert _watch:--watch|--watchAll _update:-u|--updateSnapshot
  _text:-t|--testNamePattern=/text _project:--rootDir=; tests if !_watch; rewrites if _update; within $_project
vitest:
  words: true
  usage: help:-h/inert _watch:-w|--watch|--ui _update:-u|--update _text:-t|--testNamePattern=/text _project:-r|--root=; within $_project;
    tests if !_watch subcommand!=watch|dev|bench|init|list; inert list if subcommand=list; rewrites if _update
mocha ava tap jasmine: --dry-run/inert help:-h/inert _watch:-w|--watch; tests if !_watch
playwright: {words: true, usage: "--list/inert _watch:--ui; tests if subcommand=test !_watch"}
cypress: {words: true, usage: "; tests if subcommand=run"}
react-scripts ng: {words: true, usage: "; tests if subcommand=test"}
nyc c8: _:-r|--reporter|-x|--exclude|-n|--include= _command.../command; try $_command
prettier: _write:-w|--write _:--config|--ignore-path|--parser|--plugin|--log-level|--print-width|--tab-width|--trailing-comma|--prose-wrap|--end-of-line|--cache-location=
  _paths*; untouched; rewrites if _write; alter $_paths
eslint oxlint stylelint markdownlint markdownlint-cli2: _fix:--fix
  _:-c|--config|--ext|-f|--format|--rule|--max-warnings|-i|--ignore|--ignore-path|--ignore-pattern|--cache-location= _paths*;
  untouched; rewrites if _fix; alter $_paths
golangci-lint swiftlint ktlint sqlfluff: _verb;
  untouched; rewrites if argv=--fix|-F; rewrites if _verb=fmt|fix|format argv!=--diff|-d
biome: _write:--write|--fix|--apply|--apply-unsafe|--unsafe _:--config-path= _verb _paths*; untouched; rewrites if _write; alter $_paths
dprint taplo: {words: true, usage: "_check:--check; untouched; rewrites if subcommand=fmt|format !_check"}
tsc vue-tsc: _check:--noEmit; untouched if _check
prisma drizzle-kit sqlc buf wire: {words: true, usage: "; rewrites if subcommand=generate|format|gen"}
protoc mockgen mockery openapi-generator openapi-generator-cli graphql-codegen stringer: ; rewrites

cargo:
  words: true
  globals: help:-h/inert _manifest:--manifest-path= _:-p|--package|--features|-F|--target|--target-dir|--profile|-j|--jobs|--color|--config|-Z|--bin|--example|--test|--bench|--exclude|--message-format|--registry=
  usage: _toolchain:+ANY _folder:-C=/cwd version:-V/inert
  subcommands:
    test|t: --no-run/inert --no-fail-fast _filters*; tests; within $_manifest; inert list if _filters=--list; inert help if _filters=--help
    nextest:
      subcommands:
        run|r: --no-run/inert; tests; within $_manifest
    llvm-cov tarpaulin: --no-run/inert; tests if words!=report|clean|show-env; within $_manifest
    insta: ; tests if words=test; rewrites if words=accept|review; rewrites if argv=--accept
    run|r: _arguments*; handed $_tail
    fmt: ; untouched; rewrites if argv!=--check
    clippy: _fix:--fix; untouched; rewrites if _fix
    fix add remove|rm update init new generate-lockfile: --dry-run/inert; rewrites
    build|b check|c doc|d clean fetch uninstall audit deny bench: ; untouched
    install: --list/inert -n|--dry-run/inert; untouched
    publish package yank: -n|--dry-run/inert token:--token=/secret; untouched
    login: token/secret; untouched
    tree metadata search info version locate-project pkgid: ; readonly
cargo-nextest: {words: true, usage: "--no-run/inert; tests if words=run"}
rustup:
  words: true
  subcommands:
    run: _toolchain _command.../command; run $_command
go:
  words: true
  style: go
  globals: _folder:-C=/cwd _:-tags|-ldflags|-gcflags|-mod|-p=
  subcommands:
    test: compile_only:-c/inert list:-list=/inert dry_run:-n/inert run:-run=/text
      _:-count|-timeout|-bench|-benchtime|-coverprofile|-covermode|-coverpkg|-parallel|-cpu|-skip|-o|-fuzz|-fuzztime|-shuffle=;
      tests if run!=^$; inert compile_only if run=^$
    build: output:-o=/output; untouched
    run: _arguments...; handed $_tail
    vet install clean: ; untouched
    fmt generate fix get: dry_run:-n/inert; rewrites
    mod:
      usage: ; untouched
      subcommands:
        tidy init edit vendor: _check:-diff; untouched; rewrites if !_check
    env: _write:-w|-u; readonly if !_write
    list doc version help: ; readonly
    tool: _command.../command; try $_command
gotestsum: _watch:--watch; tests if !_watch
ginkgo: --dry-run/inert _verb; tests if _verb!=watch|build|bootstrap|generate|help|version
gofmt goimports gofumpt shfmt golines: _write:-w|--write _:-r|-i|-m|-local|-ln= _paths*; readonly; rewrites if _write; alter $_paths

ruby:
  posix: true
  usage: code:-e=*/text in_place:-i~ _:-r|-I|-C= version:-v syntax_only:-c/inert script!code paths*;
    code $code if code; code if !code|script; code if script=-; edit $paths if in_place; handed $paths if !in_place; tests if script=*_test.rb|*/test_*.rb
perl:
  posix: true
  usage: print_loop:-p loop:-n line_endings:-l autosplit:-a warnings:-w expression:-e|-E=*/text modules:-M|-m=* in_place:-i~
    _separator:-0|-1|-2|-3|-4|-5|-6|-7 _:-I|-F= script!expression paths*/path
  does:
    - code $expression if expression
    - code if !expression|script
    - code if script=-
    - edit $paths if in_place
    - read $paths if print_loop|loop !in_place
    - handed $paths if !print_loop|loop|in_place
php: {posix: true, usage: "code:-r=/text _:-d|-c|-S|-t= script script_args*; handed $script_args; code $code if code; tests if script=artisan script_args=test; tests if script=*phpunit|*pest"}
pwsh powershell:
  style: powershell
  posix: true
  usage: _inline:-Command|-c encoded:-EncodedCommand|-e|-ec=/text file:-File|-f= _:-ExecutionPolicy|-WorkingDirectory= _code*/text;
    code $_code if !file; powershell $_code if _inline
osascript: code:-e=*/text; code $code
bundle bundler:
  words: true
  subcommands:
    exec: _command.../command; run $_command
    add remove update lock: ; rewrites
    list show outdated info: ; readonly
gem: {words: true, tree: untouched, usage: "explain:--explain/inert otp:--otp=/secret _:-v|--version|-k|--key|--host|-s|--source="}
rspec cucumber: --dry-run/inert help:-h/inert version:-v/inert _paths*; tests; within $_paths
rake: {words: true, usage: "dry_run:-n|--dry-run|-T|--tasks/inert; tests if words=test|spec|test:*|spec:*"}
rails: {words: true, usage: "help:-h/inert; tests if subcommand=test|t|spec|test:*; rewrites if subcommand=generate|g|destroy|d"}
rubocop standardrb: _fix:-a|-A|-x|--autocorrect|--autocorrect-all|--auto-correct|--fix _:-c|--config|--only|--except|-f|--format|-r|--require=
  _paths*; untouched; rewrites if _fix; alter $_paths
phpunit pest paratest: list:--list-tests|--list-groups|--list-suites/inert help:-h/inert; tests
composer: {words: true, usage: "--dry-run/inert _folder:-d|--working-dir=/cwd; tests if words=test subcommand=test|run|run-script; rewrites if subcommand=require|remove|update"}
mix: {words: true, usage: "_check:--check-formatted --dry-run/inert; tests if subcommand=test; rewrites if subcommand=format !_check"}
swift dart flutter zig stack cabal lein sbt meson dune:
  words: true
  usage: list:-l|--list-tests/inert --dry-run/inert; tests if subcommand=test|runtest words!=list; tests if subcommand=build words=test; rewrites if subcommand=format|fmt argv!=--check
xcodebuild: {words: true, style: go, usage: "_:-scheme|-project|-workspace|-destination|-configuration|-sdk=; tests if words=test|test-without-building"}
ctest: list:-N|--show-only/inert _project:--test-dir=; tests; within $_project
bats prove: count:--count/inert; tests
bazel bazelisk buck2: {words: true, usage: "no_build:--nobuild/inert; tests if subcommand=test|coverage"}
mvn mvnw:
  words: true
  usage: _property:-D|--define=* _project:-f|--file= _:-pl|--projects|-P|-s|-T|-rf= help:-h/inert version:-v/inert; within $_project;
    tests if words=test|verify|package|install|integration-test|surefire:test _property!=skipTests|skipTests=true|maven.test.skip|maven.test.skip=true;
    rewrites if words=spotless:apply|fmt:format
gradle gradlew:
  words: true
  usage: -m|--dry-run/inert _excluded:-x|--exclude-task=* _:--tests|-D|-P= _folder:-p|--project-dir=/cwd _watch:-t|--continuous help:-h/inert;
    tests if words=test|check|build|*:test|*:check|*Test _excluded!=test|*:test|check !_watch subcommand!=help; rewrites if words=spotlessApply|ktlintFormat
dotnet:
  words: true
  globals: help:-h/inert _:-c|--configuration|-f|--framework|-s|--source|--filter= api_key:-k|--api-key=/secret
  subcommands:
    test: list:-t|--list-tests/inert _project; tests; within $_project
    format: _check:--verify-no-changes; untouched; rewrites if !_check
    add remove new: --dry-run/inert; rewrites
    build restore clean: ; untouched
nuget: {words: true, style: go, usage: "api_key:-ApiKey=/secret"}

make gmake:
  words: true
  usage: _folder:-C|--directory=/cwd file:-f|--file|--makefile=/path dry_run:-n|--dry-run|--just-print|--recon|-q|--question|-t|--touch/inert
    _keep_going:-k|--keep-going|-i|--ignore-errors _jobs:-j|-l~ _:-I|-o|-W= help:-h/inert version:-v/inert _goals*
  does:
    - &task tests if _goals=test|tests|test-*|test_*|test:*|*-test|*-tests|*:test _goals!=*watch*|build-test*|test-build|test:build
    - make $_goals
just: {words: true, usage: "dry_run:-n|--dry-run|-l|--list|--summary|-s|--show|--dump/inert _file:-f|--justfile= _directory:-d|--working-directory= _goals...", does: [*task, just $_goals]}
task: {words: true, usage: "dry_run:-n|--dry|-l|--list|-a|--list-all|--summary/inert _:-t|--taskfile|-d|--dir= _goals*", does: [*task]}
mise rtx:
  words: true
  globals: _folder:-C|--cd=/cwd _:-E|--env|-j|--jobs= help:-h/inert
  usage: _goals*; tests if subcommand=test|test:*
  subcommands:
    exec|x:
      after_dashdash: _command
      usage: _code:-c|--command=/command _command:--command-words=*/command _tools*; shell $_code; run $_command
    run|r: {usage: "-n|--dry-run/inert _goals*", does: [*task]}
    install|i use|u upgrade|up prune: -n|--dry-run/inert
    ls|list current which where version doctor ls-remote: ; readonly
asdf pyenv rbenv nodenv fnm volta devbox:
  words: true
  subcommands:
    exec run: _:--using|--node= _command.../command; try $_command
nix:
  words: true
  subcommands:
    develop shell: _program:-c|--command=./command _words...; run $_program $_tail if _program
nix-shell: _code:--run|--command=/command; shell $_code
